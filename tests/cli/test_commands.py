"""`list`, `roll`, `run`, `test` and `check`."""

import errno
import io
import json
import shutil
import subprocess
import sys
import threading

import pytest

from scathe.api.folders import wait_for_save
from scathe.cli.commands import check
from support import EMBER, GAMES, HEADER

# One rolls with a count that has no minimum, and the others have a field that no rule uses.
WARNED_OF = {
    "scratch-fields.yaml": "table-gap",
    "stress-dice.yaml": "unused",
    "everyday/regiments.yaml": "unused",
}


def test_run_gives_the_sheet_and_conditions_as_json(cli):
    status, out, _ = cli("run", EMBER, "take_hit", "damage=12", "--rolls", "20", "--json")
    result = json.loads(out)
    assert (status, result["sheet"]["health"]) == (0, 0)
    assert result["conditions"] == ["dying", "helpless", "prone"]
    assert result["trace"][0]["text"] == "Take hit (damage 12)"


def test_changing_a_number_in_the_file_changes_play(cli, tmp_path):
    rules = tmp_path / "ember.yaml"
    for dc, field in ((10, "successes"), (11, "failures")):
        rules.write_text(EMBER.read_text().replace("save_dc: 10", f"save_dc: {dc}"))
        assert (
            f"{field} 0 → 1"
            in cli("run", rules, "death_save", "--set", "dying=yes", "--rolls", 10).out
        )


def test_a_save_carries_a_game_from_run_to_run_and_survives_a_failed_one(cli, tmp_path):
    save = tmp_path / "game.yaml"
    assert (
        cli(
            "run", EMBER, "strike", "--as", "Ann", "foe=Bo", "--rolls", "11,5", "--save", save
        ).status
        == 0
    )
    before = save.read_bytes()
    for wrong in (["foe=Bob"], ["foe=Bo", "--rolls", "11"], ["foe=Bo", "--as", "Cy"]):
        status, _, err = cli("run", EMBER, "strike", *wrong, "--save", save)
        assert (status, "-->" in err, save.read_bytes()) == (1, True, before)
    out = cli("run", EMBER, "take_hit", "damage=1", "--as", "Bo", "--save", save, "--json").out
    assert json.loads(out)["sheet"]["health"] == 6


def test_a_file_that_is_no_save_is_never_overwritten(cli, tmp_path):
    rules = shutil.copy(EMBER, tmp_path)
    status, _, err = cli("run", rules, "stabilise", "--save", rules)
    assert (status, "not a scathe save" in err) == (1, True)
    assert (tmp_path / "ember.yaml").read_text() == EMBER.read_text()


@pytest.mark.parametrize(("typed", "fate"), [("maybe\nn\n", "gains dead"), ("\n", "gains stable")])
def test_run_asks_a_choice_at_a_terminal(cli, monkeypatch, typed, fate):
    terminal = io.StringIO(typed)
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", terminal)
    _, out, err = cli("run", EMBER, "fail_saves", "amount=3", "--set", "luck=1")
    assert ("Spend a point of Luck" in err, fate in out) == (True, True)


def test_roll_shows_each_die(cli):
    assert cli("roll", "4d6kh3 + 2", "--rolls", "6,1,3,5").out == "4d6kh3 [6, (1), 3, 5] + 2 = 16\n"
    assert json.loads(cli("roll", "2dF", "--rolls", "-1,0", "--json").out)["result"] == -1


def test_an_expression_may_start_with_a_minus(cli):
    assert json.loads(cli("roll", "-1+d4", "--rolls", 3, "--json").out)["result"] == 2


def test_another_scenarios_input_is_refused(cli):
    status, _, err = cli("odds", EMBER, "bleed_out", "--set", "force=3")
    assert (status, "an input of 'one_hit'" in err) == (1, True)


def test_a_link_to_itself_is_no_crash(cli, tmp_path):
    (tmp_path / "loop.yaml").symlink_to(tmp_path / "loop.yaml")
    assert cli("check", tmp_path / "loop.yaml").status == 1
    assert cli("new", tmp_path / "loop.yaml", "--extends", EMBER).status == 0
    assert cli("check", tmp_path / "loop.yaml").status == 0


def test_list_names_the_bundled_games(cli):
    listed = {
        game["id"]: game["title"] for game in json.loads(cli("list", "--json").out)["rulesets"]
    }
    assert listed["bolt-and-blade"].startswith("Bolt & Blade")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "failures == 2",
            "failures == 3",
            ["expected failures == 3, but failures is 2", "d20 [1]"],
        ),
        ("rolls: [1]", "rolls: [1, 1]", ["too many rolls"]),
        ("rolls: [1]", "rolls: []", ["too few rolls"]),
        ("{spend_luck: false}", "{spend_luck: [false, true]}", ["too many answers"]),
        (
            "examples:",
            "examples:\n  odds: {scenario: bleed_out, odds: {dies: 2/5}}",
            ["2/5, but found 3239/8000"],
        ),
    ],
)
def test_a_wrong_example_fails_with_expected_actual_and_trace(cli, tmp_path, old, new, words):
    assert cli("test", EMBER) == (0, "ember: 4 examples passed\n", "")
    (tmp_path / "wrong.yaml").write_text(EMBER.read_text().replace(old, new))
    status, out, _ = cli("test", tmp_path / "wrong.yaml")
    assert status == 1
    assert all(word in out for word in [*words, "1 failed"])


def test_coverage_lists_what_no_example_reaches(cli):
    status, out, _ = cli("test", EMBER, "--coverage")
    assert status == 1
    assert "row '9-10' of 'trauma'" in out
    assert "row '5-8' of 'trauma'" not in out


def test_check_takes_a_folder_and_finds_no_fault_in_sound_games(cli, tmp_path):
    shutil.copytree(GAMES, tmp_path, dirs_exist_ok=True)
    for game in WARNED_OF:
        (tmp_path / game).unlink()
    status, out, _ = cli("check", tmp_path, "--strict")
    assert (status, out.count("no problems")) == (0, len(list(tmp_path.rglob("*.yaml"))))
    assert out.count("no problems") >= 12


@pytest.mark.parametrize(("game", "code"), WARNED_OF.items())
def test_check_warns_of_the_one_slip_in_a_game(cli, game, code):
    status, out, _ = cli("check", GAMES / game, "--strict", "--json")
    found = [(each["severity"], each["code"]) for each in json.loads(out)["diagnostics"]]
    assert (status, found) == (1, [("warning", code)])


def test_check_fails_on_a_warning_only_when_strict(cli, tmp_path):
    (tmp_path / "spare.yaml").write_text(HEADER + "constants: {spare: 1}")
    assert [cli("check", tmp_path, *flags).status for flags in ([], ["--strict"])] == [0, 1]


def test_check_gives_tables_and_diagnostics_as_json(cli, tmp_path):
    path = tmp_path / "gap.yaml"
    path.write_text(EMBER.read_text().replace("      9-10:", "      10:"))
    status, out, _ = cli("check", path, "--json")
    result = json.loads(out)
    assert (status, [(t["name"], t["rows"]) for t in result["tables"]]) == (
        1,
        [("hit_location", 3), ("trauma", 4)],
    )
    (found,) = result["diagnostics"]
    assert (found["code"], found["file"], found["column"], found["values"]) == (
        "table-gap",
        str(path),
        7,
        [9],
    )


def test_watch_checks_again_when_an_included_file_is_saved(cli, tmp_path, monkeypatch):
    (tmp_path / "main.yaml").write_text(HEADER + "include: [part.yaml]")
    part = tmp_path / "part.yaml"
    part.write_text("formulas: {f: nope}")

    def mend_then_stop(*given):
        if "nope" not in part.read_text():
            raise KeyboardInterrupt
        threading.Timer(0.05, part.write_text, ["formulas: {f: 1}"]).start()
        return wait_for_save(*given)

    monkeypatch.setattr(check, "wait_for_save", mend_then_stop)
    status, out, _ = cli("check", tmp_path / "main.yaml", "--watch")
    assert (status, out.index("1 error") < out.index("no problems")) == (0, True)


@pytest.mark.parametrize(
    "words",
    [[], ["chek"], ["run"], ["run", EMBER, "take_hit", "6"], ["run", EMBER, "x", "--set", "luck"]],
)
def test_misuse_exits_with_2(cli, words):
    status, out, err = cli(*words)
    assert (status, out, "usage:" in err) == (2, "", True)


@pytest.mark.parametrize(
    ("words", "status"),
    [(["run", EMBER, "take_hit", "damage=1"], 0), (["play", EMBER], 0), (["check", "-"], 1)],
)
@pytest.mark.parametrize("closed", [["stdin"], ["stdin", "stdout", "stderr"]])
def test_a_closed_stream_is_an_empty_one(cli, monkeypatch, closed, words, status):
    with monkeypatch.context() as patch:
        for name in closed:
            patch.setattr(sys, name, None)
        assert cli(*words).status == status


def test_output_to_a_full_disk_is_an_error_with_a_message(cli, monkeypatch):
    class Full(io.StringIO):
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Full())
        done = cli("roll", "d6")
    assert done.status == 1
    assert "No space left on device" in done.err


@pytest.mark.parametrize("name", ["", "x" * 300], ids=["empty", "long"])
def test_a_save_that_cannot_be_written_is_refused(cli, name):
    done = cli("run", EMBER, "take_hit", "damage=1", "--save", name)
    assert (done.status, done.out) == (1, "")
    assert "error[file]" in done.err


def test_a_saved_condition_that_is_now_computed_is_explained(cli, tmp_path):
    rules, save = tmp_path / "rules.yaml", tmp_path / "game.save"
    rules.write_text(HEADER + "conditions: {low: {}}\nactions: {go: {do: [{gain: low}]}}")
    assert cli("run", rules, "go", "--save", save).status == 0
    rules.write_text(HEADER + "conditions: {low: {while: 1 > 2}}\nactions: {go: {do: [{say: Hi}]}}")
    assert "compute it with 'while'" in cli("run", rules, "go", "--save", save).err


@pytest.mark.parametrize(
    ("words", "unloaded"),
    [
        (["--help"], ["yaml", "lark", "scathe.model"]),
        (
            ["check", "bolt-and-blade"],
            ["scathe.ir", "scathe.analysis", "scathe.tables", "rich", "soupsieve"],
        ),
        (["odds", "--expr", "d20"], ["yaml", "lark", "bs4", "scathe.play.game"]),
        (["odds", "--expr", "2d6 + 1 >= 8"], ["yaml", "bs4", "scathe.play.game"]),
        (["odds", "bolt-and-blade", "bleed_out"], ["scathe.play.game", "scathe.rulebook"]),
        (["run", "bolt-and-blade", "turn_end"], ["scathe.ir.passes", "scathe.analysis", "rich"]),
    ],
)
def test_a_command_loads_nothing_heavy_that_it_does_not_use(words, unloaded):
    command = [sys.executable, "-X", "importtime", "-m", "scathe", *words]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "scathe.cli.main" in loaded
    assert loaded.isdisjoint([*unloaded, "jsonschema", "wasmtime", "numpy", "matplotlib", "flask"])


def test_run_ends_with_only_the_members_and_shared_fields_that_changed(cli, tmp_path):
    rules = tmp_path / "rules.yaml"
    rules.write_text(
        HEADER + "enums: {place: [head, body]}\n"
        "sheet: {armour: {type: int, per: place, default: 1}, coins: int}\n"
        "shared: {doom: int}\n"
        "actions: {go: {do: ['armour[body] = 3', doom += 2]}}"
    )
    ending = "\nhero – armour: body 3; conditions: none\nshared – doom: 2\n"
    assert cli("run", rules, "go").out.endswith(ending)
