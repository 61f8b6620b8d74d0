"""A figure says what it leaves out, and no more than is known."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import scathe
from scathe.ir.passes import pipeline
from support import rules_from

TRAPS = Path(__file__).parent
METHODS = ("exact", "decimal", "estimate")
WAITING = """
    sheet: {hit: bool}
    scenarios:
      s: {repeat: [hit = d4 == 1], until: hit, rounds: 3, report: {hit: hit, lasted: round_number}}
      drill: {repeat: [hit = d4 == 1], rounds: 3, report: {hit: hit}}
"""


@pytest.mark.parametrize("method", METHODS)
def test_runs_that_rounds_cuts_off_are_counted(method):
    rules = rules_from(WAITING)
    found = scathe.odds(rules, "s", method=method, seed=1)
    assert found.cut_off == pytest.approx(27 / 64, abs=0.01 if method == "estimate" else 1e-9)
    assert list(found.report) == ["hit", "lasted"]
    assert scathe.odds(rules, "drill", method=method, seed=1).cut_off == 0
    ended = scathe.odds_by_round(rules, "s", method=method, seed=1).rounds[-1].ended
    assert ended.value == pytest.approx(37 / 64, abs=0.01)


def test_given_an_ending_they_are_counted_among_those_runs():
    assert scathe.odds(rules_from(WAITING), "s", given={"lasted": 3}).cut_off == Fraction(3, 4)


def test_a_career_that_is_cut_off_has_not_ended(cli):
    out = cli("odds", TRAPS / "round-cap.yaml", "--by-round").out
    assert "by round 20, 56.86%" in out
    assert "of runs were cut off by 'rounds'" in out
    assert "mean rounds played: 14.21" in out


@pytest.mark.parametrize("method", METHODS)
def test_a_depth_that_is_reached_is_counted(method):
    found = scathe.odds(scathe.load(TRAPS / "depth-reached.yaml"), "go", method=method, seed=1)
    assert found.depth_reached == {"flurry": pytest.approx((5 / 6) ** 3, abs=0.005)}


def test_watching_a_depth_compiles_the_scenario_once(monkeypatch):
    lowered, lower = [], pipeline.lower_scenario
    monkeypatch.setattr(pipeline, "lower_scenario", lambda *a: lowered.append(a) or lower(*a))
    assert scathe.odds(scathe.load(TRAPS / "depth-reached.yaml"), "go").depth_reached
    assert len(lowered) == 1


def test_every_form_of_answer_tells_of_it(cli):
    trap = TRAPS / "depth-reached.yaml"
    assert "57.87% of runs, 'flurry' reached its 'depth'" in cli("odds", trap).out
    assert json.loads(cli("odds", trap, "--json").out)["depth_reached"] == {"flurry": "125/216"}
    assert "depth reached,flurry,0.5787" in cli("odds", trap, "--csv").out


def test_a_depth_that_moves_no_report_is_not_mentioned():
    text = (TRAPS / "depth-reached.yaml").read_text().replace("hits: hits, five: hits >= 5", "x: 1")
    assert scathe.odds(scathe.load("a.yaml", content=text), "go").depth_reached == {}


DOUBTFUL = """\
format: 1
id: doubtful
constants: {k: 1}
sheet: {marks: int, other: int}
choices: {dare: {by: player, type: bool, default: false}}
actions:
  scar:
    do:
      - {when: d6 + k > 20 or choose(dare), do: marks += 1}
      - {when: d6 == 7, do: marks += 1}
  idle:
    do:
      - {when: d4 == 9, do: other += 1}
scenarios:
  s: {repeat: {call: scar}, rounds: 2, report: {marks: marks}}
"""


@pytest.mark.parametrize(
    "words",
    [
        "odds",
        "simulate",
        "odds --by-round",
        "odds --sweep k=1..2",
        "tune --vary k=1..2 --target marks=1",
        "sensitivity",
        "best --max marks",
        "compare --set k=2",
    ],
)
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_each_figure_comes_with_the_warnings_in_its_rules(cli, tmp_path, words, form):
    (file := tmp_path / "doubtful.yaml").write_text(DOUBTFUL)
    command, *rest = words.split()
    out = cli(command, file, *rest, *form).out
    assert ('"line": 10' if form else "doubtful.yaml:10:") in out
    assert ('"line": 13' if form else "doubtful.yaml:13:") not in out


def test_an_interval_allows_for_any_ending_of_a_trial_that_was_cut(cli):
    found = scathe.simulate(scathe.load(TRAPS / "cut-trials.yaml"), "wait", 2000, seed=1)
    assert found.unfinished > 0.1
    assert found.intervals["dies"][True][1] == 1


def test_no_value_is_called_nearest_on_trials_that_were_cut(cli):
    words = "--vary sides=5000,8000 --target dies=85% --method estimate --trials 2000 --seed 1"
    assert "nearest to" not in cli("tune", TRAPS / "cut-trials.yaml", *words.split()).out
    found = json.loads(cli("tune", TRAPS / "cut-trials.yaml", *words.split(), "--json").out)
    assert found["set"] is None


def test_a_constant_that_moves_how_many_runs_end_has_an_effect(cli):
    trap = TRAPS / "some-never-end.yaml"
    assert "No effect" not in cli("sensitivity", trap, "gold").out
    _, lever = scathe.sensitivity(scathe.load(trap), "s", "gold").levers
    assert (lever.name, lever.down, lever.up) == ("stuck", Fraction(-1, 4), Fraction(1, 4))


def test_a_field_may_be_called_what_prose_is():
    rules = scathe.load(TRAPS / "field-called-description.yaml")
    moved = {lever.name: lever.up for lever in scathe.sensitivity(rules, "s", "w").levers}
    assert moved == {"k": Fraction(1, 6), "p.source": Fraction(1, 6)}


def test_a_handful_of_trials_gives_a_mean_no_margin(cli):
    words = "--given rare=yes --method estimate --seed 1"
    out = cli("odds", TRAPS / "rare-ending.yaml", *words.split()).out
    assert "It rests on only" in out
    assert "±" not in out


@pytest.mark.parametrize("seed", range(4))
def test_a_mean_that_a_rare_outcome_moves_has_no_margin(seed):
    found = scathe.simulate(scathe.load(TRAPS / "rare-ending.yaml"), "go", seed=seed).to_json()
    assert found["report"]["loss"]["mean_interval"] is None
    low, high = found["report"]["b"]["mean_interval"]
    assert (high - low) / 2 == pytest.approx(1.96 * (35 / 12 / 100_000) ** 0.5, rel=0.01)
