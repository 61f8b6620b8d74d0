import json
from fractions import Fraction

import pytest

from support import EMBER, GAMES, HEADER, SAID_EXACT

GRITTY = GAMES / "ember-gritty.yaml"
POOL = """
constants: {size: 2}
sheet: {total: {type: int, default: 0}}
scenarios:
  pool:
    do: ["total = dice(size, 1000)"]
    report: {high: total > 1}
  coin:
    do: [total = d2]
    report: {heads: total == 1}
"""


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


@pytest.mark.parametrize("given", [[EMBER, GRITTY], [EMBER, "--with", GRITTY]])
def test_shared_scenarios_and_changed_rules(cli, given):
    status, out, err = cli("compare", *given)
    assert (status, err) == (0, "")
    assert {
        "dies 40.49% 55.42% +14.93 pts",
        "constants.save_dc.value: 10 → 12",
        "modifiers.speed.terms.Limping: added {value: 15, when: bloodied}",
        "scenarios.duel: removed",
        "A serious injury. 8.33% 16.67% +8.33 pts",
    } <= set(lines(out))
    assert "knight_wins" not in out
    assert "description" in out.partition("Wording only")[2]


def test_json_has_exact_changes(cli):
    found = json.loads(cli("compare", EMBER, GRITTY, "--scenario", "bleed_out", "--json").out)
    assert found["rulesets"] == ["ember", "ember-gritty"]
    ((name, scenario),) = found["scenarios"].items()
    dies = [result["report"]["dies"]["odds"]["true"] for result in scenario["results"]]
    assert (name, dies) == ("bleed_out", ["3239/8000", "2771/5000"])
    first, change = scenario["changes"]
    assert first is None
    assert Fraction(change["report"]["dies"]["odds"]["true"]) == Fraction(5973, 40000)
    assert Fraction(change["mean_rounds"]) == Fraction(901, 250) - Fraction(1451, 400)
    rule = {"path": "constants.save_dc.value", "before": "10", "after": "12"}
    assert rule in found["differences"][0]["rules"]


def test_one_ruleset_is_set_against_itself_with_a_setting(cli):
    found = lines(cli("compare", EMBER, "--set", "luck=1", "--scenario", "bleed_out").out)
    assert {"ember ember luck=1 change", "dies 40.49% 0% -40.49 pts", "start.luck: added 1"} <= set(
        found
    )


@pytest.mark.parametrize("given", [[GRITTY, "--set", "force=1"], ["--with", GRITTY, "force=1"]])
def test_a_setting_can_hold_on_every_side(cli, given):
    out = cli("compare", EMBER, *given, "--scenario", "one_hit").out
    assert "injured 0% 0% same" in lines(out)
    assert "force" not in out


def test_three_are_each_set_against_the_first(cli):
    found = lines(cli("compare", EMBER, GRITTY, EMBER, "--fractions").out)
    assert "injured 1/9 5/24 +7/72 1/9 same" in found
    assert "ember-gritty (2) has no such scenario" in found
    assert "No rule changes from ember (1) to ember (3)." in found


def test_a_scenario_past_a_limit_does_not_sink_the_rest(cli, tmp_path):
    (path := tmp_path / "a.yaml").write_text(HEADER + POOL)
    asked = ("compare", path, "--set", "size=1000", "--method", "exact")
    status, out, err = cli(*asked)
    assert status == 0
    assert {"high 100% - -", "heads 50.00% 50.00% same"} <= set(lines(out))
    assert "no odds for test size=1000" in out
    assert "scathe simulate" in err
    assert cli(*asked, "--scenario", "pool").status == 1
    found = json.loads(cli("compare", path, "--set", "size=1000", "--json").out)
    assert found["scenarios"]["pool"]["results"][1]["diagnostics"][0]["code"] == "limit"


def test_figures_are_called_exact_only_where_all_are(cli, tmp_path):
    (file := tmp_path / "pool.yaml").write_text(HEADER + POOL)
    assert lines(cli("compare", file, "--set", "size=3").out)[-2:] == SAID_EXACT
    mixed = lines(cli("compare", file, "--set", "size=900", "--trials", 100).out)
    assert SAID_EXACT[1] not in mixed
    assert [line.partition(": ")[2][:11] for line in mixed if "xact" in line] == ["Exact."]


def test_changed_steps_are_shown_line_by_line(cli, tmp_path):
    (path := tmp_path / "b.yaml").write_text(EMBER.read_text().replace("die == 20", "die >= 19"))
    found = lines(cli("compare", EMBER, path, "--scenario", "one_hit").out)
    assert {"actions.death_save.do:", "was - when: die == 20", "now - when: die >= 19"} <= set(
        found
    )


def test_bare_tables_are_compared_roll_by_roll(cli, tmp_path):
    (old := tmp_path / "old.csv").write_text("d6,Result\n1-3,Graze\n4-5,Cut\n6,Dead\n")
    (new := tmp_path / "new.md").write_text(
        "|d6|Result|\n|-|-|\n|1|Graze|\n|2|Graze|\n|3–5|Cut|\n|6|Dead|\n"
    )
    found = lines(cli("compare", old, new).out)
    assert found[1:3] == ["3 was Graze", "now Cut"]
    assert found[-2:] == ["Graze 50.00% 33.33% -16.67 pts", "Cut 33.33% 50.00% +16.67 pts"]


@pytest.mark.parametrize(
    ("given", "status", "message"),
    [
        ([EMBER], 2, "name two rulesets"),
        (["-", "-"], 2, "only one side"),
        ([EMBER, GRITTY, "--scenario", "bleedout"], 1, "did you mean 'bleed_out'?"),
        ([EMBER, "missing.yaml"], 1, "missing.yaml"),
    ],
)
def test_a_wrong_request_says_what_to_do(cli, given, status, message):
    found = cli("compare", *given)
    assert (found.status, found.out) == (status, "")
    assert message in found.err


def test_a_plot_that_fails_leaves_one_json_document(cli):
    asked = ("compare", EMBER, GRITTY, "--scenario", "bleed_out", "--json")
    found = cli(*asked, "--plot", EMBER / "under-a-file.svg")
    assert found.status == 1
    assert [each["code"] for each in json.loads(found.out)["diagnostics"]] == ["file"]
