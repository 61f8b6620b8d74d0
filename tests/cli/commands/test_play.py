"""`scathe play`, fed with lines as a game master would type them."""

import io
import os
import re
import shutil
from functools import cache
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

import scathe
from scathe.api.play import Session
from scathe.cli.shell.completion import complete
from scathe.cli.shell.terminal import Terminal
from scathe.cli.shell.words import split
from support import EMBER, HEADER, ROOT


class Keyboard:
    """Standard input. An entry is a line, or something that happens before the next line."""

    def __init__(self, entries):
        self.entries = list(entries)

    def isatty(self):
        return False

    def readline(self):
        while self.entries and callable(self.entries[0]):
            self.entries.pop(0)()
        return self.entries.pop(0) + "\n" if self.entries else ""


def control_c():
    raise KeyboardInterrupt


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*entries, rules=EMBER, options=("--save", "game.yaml", "--seed", 1)):
        monkeypatch.setattr("sys.stdin", Keyboard(entries))
        return cli("play", rules, *options)

    return run


def saved(name="hero", file="game.yaml"):
    return yaml.safe_load(Path(file).read_text())["characters"][name]


def health(name="hero"):
    return saved(name)["sheet"]["health"]


def custom(body):
    Path("rules.yaml").write_text(HEADER + body)
    return "rules.yaml"


@pytest.mark.parametrize(
    "lines",
    [
        ["take_hit 3"],
        ["take_hit damage=3"],
        ["take_hit damage = 1 + 2"],
        ["Take Hit 3"],
        ["take_hit(3)"],
        ["run take_hit 3"],
        ["take_hit d4 + 1 --rolls 2"],
        ["take_hit", "3"],
        ["health -= 3"],
        ["hero.health = 9"],
        ["HERO: do health -= 3"],
    ],
)
def test_ways_to_lose_three_health(play, lines):
    status, out, err = play(*lines)
    assert (status, health()) == (0, 9) and "error" not in err
    assert "health 12 → 9" in out


def test_several_characters(play):
    out = play(
        "add Sir Bors max_health=20 armour={head: 3} prone",
        "strike sir bors --rolls 6,4",
        "sir bors: strike hero --rolls 11,2",
        "switch Sir Bors",
        "take_hit 1",
        "add thief",
        "remove thief",
        "who",
    ).out
    assert (health(), health("Sir Bors")) == (10, 15)
    assert saved("Sir Bors")["sheet"]["armour"] == {"head": 3, "body": 0, "limb": 0}
    assert "  hero      standing\n* Sir Bors  prone\n" in out


def test_the_menu_says_what_is_refused_and_why(play):
    out = play("gain helpless", "actions").out
    can, cannot = out.split("hero can:")[1].split("Not now:")
    assert "take_hit damage" in can and "strike" not in can
    assert re.search(r"strike +Helpless forbids", cannot)


def test_conditions_by_hand_fire_their_triggers(play):
    play("gain dying, dazed", "lose dazed")
    assert sorted(saved()["conditions"]) == ["dying", "prone"]


def test_tables_events_and_questions(play):
    out = play("trauma", "Limb", "? speed + 1", "gain dazed", "turn_end", "turn_end", "sheet").out
    assert "Trauma: 2d6" in out and "31" in out
    assert "dazed" not in saved()["conditions"]
    assert re.search(r"speed +30", out)


@pytest.mark.parametrize(("answer", "luck", "held"), [("n", 1, "dead"), ("", 0, "stable")])
def test_a_choice_is_asked_as_it_arises(play, answer, luck, held):
    outcome = play("luck = 1", "fail_saves 3", "perhaps", answer)
    assert "Spend a point of Luck" in outcome.err and "'perhaps' is not on offer" in outcome.err
    assert (saved()["sheet"]["luck"], saved()["conditions"]) == (luck, [held])
    assert outcome.out.count("failures 0 → 3") == 1


def test_what_led_to_a_question_is_shown_before_it(play, capsys):
    seen = []
    play("luck = 1", "fail_saves 3", lambda: seen.append(capsys.readouterr().out), "y")
    assert "failures 0 → 3" in seen[0]


def test_being_asked_does_not_change_the_dice(play):
    rules = custom(
        "sheet: {n: int}\nchoices: {go: {by: gm, ask: 'Go?', type: bool, default: true}}\n"
        "actions: {act: {do: [n += d1000, {if: choose(go), then: [n += d1000]}]}}"
    )
    play("act", "y", "act", "y", rules=rules)
    play("act", "act", rules=rules, options=["--save", "b.yaml", "--seed", 1, "--defaults"])
    assert Path("game.yaml").read_text() == Path("b.yaml").read_text()


def test_physical_dice(play):
    # 6 damage calls for the d20, which fails; then the head, and 5 + 6 on the trauma table.
    err = play("dice physical", "take_hit 6", "21", "2", "1", "5", "6", "dice auto", "d6").err
    assert "A d20 cannot show '21'" in err and err.count("or Enter to roll") == 5
    assert saved()["sheet"]["injuries"] == [{"place": "head", "grade": "serious"}]


def test_undo_takes_back_the_sheet_the_dice_and_the_save(play):
    play()
    start = Path("game.yaml").read_text()
    out = play("take_hit d4", "? health", "add thief", "thief", "undo", "undo", "undo").out
    assert re.findall(r"Took back: (.*)", out) == ["add thief", "take_hit d4"]
    assert "nothing to take back" in out
    assert Path("game.yaml").read_text() == start


def test_every_action_is_saved_at_once_and_the_game_carries_on(play):
    seen = []
    play("take_hit 2", lambda: seen.append(health()), "quit", "take_hit 5")
    play("take_hit 1")
    assert (seen, health()) == ([10], 9)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["tkae_hit 2"], "did you mean 'take_hit'?"),
        (["take_hit 1 2"], "'2' is left over"),
        (["take_hit damage=1 damage=2"], "given twice"),
        (["take_hit dmage=1"], "did you mean 'damage'?"),
        (["take_hit -1"], "at least 0"),
        (["take_hit", ""], "needs damage"),
        (["take_hit 6 --rolls 1"], "too few rolls"),
        (["take_hit 6 --rolls"], "needs the faces"),
        (["add thief --rolls 3"], "takes no --rolls"),
        (["death_save"], "requires dying"),
        (["gain prnoe"], "did you mean 'prone'?"),
        (["her: take_hit 1"], "did you mean 'hero'?"),
        (["add Hero"], "already in the game"),
        (["add thief helth=3"], "did you mean 'health'?"),
        (["remove hero"], "at least one character"),
        (["undo 3"], "takes nothing after it"),
        (["? 1 +"], "error[syntax]"),
        (["take_hit " + "1" * 6000], "limit"),
        (["dice physical", "take_hit 6", "2", control_c, "dice auto"], "Nothing changed"),
        (["take_hit", control_c], "Nothing changed"),
    ],
)
def test_a_mistake_changes_nothing_and_play_goes_on(play, entries, message):
    status, out, err = play(*entries, "take_hit 1")
    assert message in out + err
    assert (status, health(), saved()["conditions"]) == (1, 11, [])


def test_a_rule_and_a_command_may_share_a_name(play):
    rules = custom(
        "sheet: {dice: int}\nactions: {undo: {do: [dice += 1]}, run: {do: [dice += 10]}}"
    )
    out = play("undo", "undo", "/undo", "run", "/run undo", "dice += 100", "help", rules=rules).out
    assert saved()["sheet"]["dice"] == 112
    assert "/undo" in out.split("help")[1]


def test_flags_and_texts_as_inputs(play):
    rules = custom(
        "actions:\n  note:\n    inputs: {words: text, n: {type: int, default: 1}, "
        "loud: {type: bool, default: false}}\n    do: [say: '{words}/{n}/{loud}']"
    )
    assert "it's 1, 2/1/yes" in play('note "it\'s 1, 2" loud', rules=rules).out


def test_reload_keeps_the_characters_and_survives_a_broken_file(play):
    shutil.copy(EMBER, "mine.yaml")

    def edit(old, new):
        return lambda: Path("mine.yaml").write_text(EMBER.read_text().replace(old, new))

    _, out, err = play(
        "take_hit 2",
        edit("health -= damage", "helth -= damage"),
        "reload",
        "take_hit 1",
        edit("health -= damage", "health -= 2 * damage"),
        "reload",
        "take_hit 1",
        rules="mine.yaml",
        options=[],
    )
    assert "mine.yaml:" in err
    assert re.findall(r"health (\d+ → \d+)", out) == ["12 → 10", "10 → 9", "9 → 7"]


def test_save_names_a_file_but_replaces_no_other(play):
    Path("notes.yaml").write_text("mine")
    err = play("save notes.yaml", "save game.yaml", "take_hit 4", options=[]).err
    assert "already exists" in err and Path("notes.yaml").read_text() == "mine"
    assert health() == 8


def test_play_from_elsewhere_in_the_same_save_is_kept(play):
    def elsewhere():
        game = scathe.Game.open(scathe.load(EMBER), "game.yaml")
        game.run("take_hit", damage=4)
        game.save("game.yaml")

    play("take_hit 1", elsewhere, "take_hit 2")
    assert health() == 5


def test_a_save_that_is_spoilt_meanwhile_is_left_alone(play):
    _, out, err = play(lambda: Path("game.yaml").write_text("half: [done"), "take_hit 2")
    assert "goes on unsaved" in err and "health 12 → 10" in out
    assert Path("game.yaml").read_text() == "half: [done"


def test_a_save_that_cannot_be_written_stops_play_before_it_starts(play):
    status, _, err = play("take_hit 1", options=["--save", "absent/game.yaml"])
    assert status == 1 and "cannot write" in err


WORDS = [*"?/:=,()[]{}\"'-", "--rolls", "-=", "1", "d6", "hero", "head", "prone", "health", "add"]
WORDS += ["take_hit", "strike", "trauma", "gain", "do", "run", "roll", "help", "rule", "sheet", " "]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=5), max_size=12), st.sampled_from([" ", ""])
)
def test_no_line_ends_the_session_or_breaks_completion(play, lines, gap):
    typed = [gap.join(words) for words in lines]
    status, out, err = play(*typed, "", "", "/dice", options=["--defaults"])
    assert status == ("error[" in err) and "Dice are rolled for you." in out
    session = session_of_ember()
    for line in typed:
        assert line.endswith(complete(session, line).typed)


def test_values_are_split_outside_brackets_quotes_and_sums():
    assert split("a, 2d6 + 1 -2 x = [1, 2] 'b c' D'Arcy") == [
        *("a", "2d6 + 1", "-2", "x = [1, 2]", "'b c'", "D'Arcy")
    ]


@cache
def session_of_ember():
    return Session(scathe.load(EMBER), cast=["hero", "thief"])


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("t", ["take_hit", "turn_start", "turn_end", "trauma", "thief:"]),
        ("/un", ["/undo"]),
        ("thief: take_h", ["take_hit"]),
        ("take_hit ", ["damage="]),
        ("take_hit 3 ", []),
        ("strike th", ["thief"]),
        ("run trauma ", ["head", "body", "limb", "place="]),
        ("trauma place=l", ["limb"]),
        ("gain sta", ["stable"]),
        ("switch ", ["hero", "thief"]),
        ("add bob max", ["max_health="]),
        ("? 1 + grit_b", ["grit_bonus"]),
    ],
)
def test_completion(line, offers):
    assert list(complete(session_of_ember(), line).offers) == offers


def test_the_terminal_reads_lines_and_stops_a_question_on_control_d():
    with create_pipe_input() as keys, create_app_session(input=keys, output=DummyOutput()):
        terminal = Terminal(session_of_ember())
        keys.send_text("who\r")
        assert terminal.line() == "who"
        keys.send_text("\x04")
        with pytest.raises(KeyboardInterrupt):
            terminal.answer("damage: ")


def test_the_manuals_session_works(play):
    session = (ROOT / "docs" / "play.md").read_text(encoding="utf-8").split("```")[1]
    command, *_ = re.findall(r"^\$ scathe play (.*)", session, re.MULTILINE)
    rules, *options = command.split()
    typed = re.findall(r"^(?:\w+>|  yes/no \[\w+\]:) (.*)", session, re.MULTILINE)
    _, out, err = play(*typed, rules=rules, options=options)
    assert "error" not in err
    for line in re.findall(r"^».*", session, re.MULTILINE):
        assert line in out.splitlines()


def test_a_renamed_character_goes_on_acting(play):
    assert play("add thief", "thief", "rename Old Tam", "take_hit 2").status == 0
    assert (health(), health("Old Tam")) == (12, 10)


def test_a_failed_write_is_told_and_the_play_is_kept(play, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    sync = os.fsync
    _, _, err = play(
        lambda: monkeypatch.setattr(os, "fsync", full_disk),
        "take_hit 1",
        lambda: monkeypatch.setattr(os, "fsync", sync),
        "take_hit 2",
    )
    assert (err.count("goes on unsaved"), health()) == (1, 9)


def test_a_question_overwrites_nothing_that_was_written_while_it_waited(play):
    def elsewhere():
        game = scathe.Game.open(scathe.load(EMBER), "game.yaml")
        game.do("health = 5")
        game.save("game.yaml")

    assert "changed elsewhere" in play("luck = 1", "fail_saves 3", elsewhere, "y").err
    assert (health(), saved()["conditions"]) == (5, ["stable"])


def test_levels_are_gained_lost_shown_and_saved(play):
    rules = ROOT / "tests" / "play" / "meanings" / "levels.yaml"
    result = play("gain weary 3", "lose weary 1", "add bo shaken=4", "who", rules=rules)
    assert re.search(r"hero +weary 2\n.*bo +shaken 4", result.out)
    assert saved()["levels"] == {"weary": 2}


def test_a_misfit_is_listed_and_mended(play):
    def write(text):
        Path("mine.yaml").write_text(f"format: 1\n{text}\n")

    write("id: old\nsheet: {health: {type: int, default: 9}}")
    _, out, err = play(
        "health = 8",
        lambda: write("id: new\nsheet: {health: {type: int, default: 3, max: 5}}"),
        "reload",
        "mend 1 new",
        "mend 1 4",
        rules="mine.yaml",
    )
    assert "type mend 1 new" in err
    assert "1. health of hero: 'health' cannot be 8; it must be at most 5" in out
    assert "now fits the edited rules" in out and health() == 4


def test_a_person_mends_a_save_before_play_starts(cli, tmp_path, monkeypatch):
    rules, save = tmp_path / "mine.yaml", tmp_path / "night.yaml"
    rules.write_text("format: 1\nid: mine\nsheet: {health: {type: int, max: 5}}\n")
    save.write_text(
        f"save: 1\nruleset: mine\ngenerator: '{'1' * 16}'\nshared:\ncharacters:\n"
        "  Al:\n    sheet: {health: 8} # blessed\n  Bo:\n"
    )
    person = io.StringIO("mend 2 4\nmend 1 4\nquit\n")
    person.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", person)
    status, _, err = cli("play", rules, "--save", save)
    assert status == 0 and "no such misfit" in err
    assert scathe.Game.open(scathe.load(rules), save)["Al"].sheet == {"health": 4}
    assert "# blessed" in save.read_text()


@pytest.mark.parametrize("answer", ["nobody", "2"])
def test_nobody_is_an_answer_and_not_the_default(play, answer):
    rules = custom(
        "sheet: {target: {type: character, default: self}}\n"
        "choices: {aim: {by: player, ask: Whom, type: character, options: '[self, nobody]',"
        " default: self}}\n"
        "actions: {go: {do: [target = choose(aim)]}}"
    )
    assert play("go", answer, rules=rules).status == 0
    assert saved()["sheet"]["target"] is None


def test_a_default_that_takes_dice_is_not_shown_as_nobody(play):
    rules = custom(
        "sheet: {target: character}\n"
        "choices: {aim: {type: character, options: '[self, nobody]', default: 'pick([self])'}}\n"
        "actions: {go: {do: [target = choose(aim)]}}"
    )
    _, _, err = play("go", "", rules=rules)
    assert "number or name [default]:" in err
    assert saved()["sheet"]["target"] == "hero"


@pytest.mark.parametrize(("is_person", "cast"), [(True, "knight and rat"), (False, "hero")])
def test_a_person_starts_as_the_page_does_and_a_script_with_hero(
    play, monkeypatch, is_person, cast
):
    monkeypatch.setattr(Keyboard, "isatty", lambda self: is_person)
    rules = custom("sheet: {health: int}\nprofiles: {knight: {health: 9}, rat: {health: 2}}")
    assert f", with {cast}. " in play(rules=rules).out
