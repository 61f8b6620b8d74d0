"""Best play equals a search over every strategy, and a rule of thumb keeps most of its gain."""

import json
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

import scathe
from scathe.reports.answers.best import describe
from scathe.reports.blocks import Style
from support import GAMES, rules_from

PLACES, WON, LOST = 4, 8, 9
MOVES = ("left", "middle", "right")


def maze(seed):
    """For each place and move, where each face of a d3 leads. Some moves go round for ever."""
    random = Random(seed)
    ways = [*range(PLACES), *range(PLACES), WON, LOST]
    return {key: random.choices(ways, k=3) for key in product(range(PLACES), MOVES)}


def maze_rules(doors):
    rows = {p: {m: {"to": doors[p, m]} for m in MOVES} for p in range(PLACES)}
    return rules_from(f"""
        enums: {{way: [{", ".join(MOVES)}]}}
        sheet: {{place: int}}
        choices: {{move: {{by: player, type: way, default: left}}}}
        tables:
          doors:
            key: [int, way]
            clamp: true
            columns: {{to: list of int}}
            rows: {json.dumps(rows)}
        scenarios:
          s:
            repeat: ["let door = doors[place, choose(move)]", "place = door.to[d3]"]
            until: place >= {WON}
            report: {{wins: place == {WON}, score: "if place == {WON} then 5 else -2"}}
    """)


def endings(doors, strategy):
    """The chances of winning and of losing, by squaring the matrix of one round."""
    step = np.zeros((10, 10))
    step[WON, WON] = step[LOST, LOST] = 1
    for place, move in enumerate(strategy):
        for target in doors[place, move]:
            step[place, target] += 1 / 3
    return np.linalg.matrix_power(step, 2**14)[0, [WON, LOST]]


@pytest.mark.parametrize("seed", range(12))
def test_best_and_worst_equal_a_search_over_every_strategy(seed):
    doors = maze(seed)
    every = [endings(doors, strategy) for strategy in product(MOVES, repeat=PLACES)]
    measure, worth = [("wins", (1, 0)), ("score", (5, -2))][seed % 2]
    values = [float(np.dot(worth, each)) for each in every]
    found = scathe.best(maze_rules(doors), "s", measure)
    expected = values[0], max(values), min(values)
    assert (found.default, found.best, found.worst) == pytest.approx(expected, abs=1e-9)
    assert found.can_stall == any(sum(each) < 0.999 for each in every)
    assert found.default - 1e-9 <= found.rule.value <= found.best + 1e-9


def guessing(steps):
    return rules_from(f"""
        sheet: {{right: bool}}
        choices: {{guess: {{by: player, type: int, options: 1..6, default: 1}}}}
        scenarios:
          s: {{do: {json.dumps(steps)}, report: {{right: right}}}}
    """)


@pytest.mark.parametrize(
    "steps", [["right = choose(guess) == d6"], ["let said = choose(guess)", "right = said == d6"]]
)
def test_a_choice_cannot_see_a_die_before_it_is_rolled(steps):
    found = scathe.best(guessing(steps), "s", "right")
    assert (found.best, found.worst) == pytest.approx((1 / 6, 1 / 6))
    assert found.rule.keeps == 1


@pytest.mark.parametrize(
    "steps", [["right = d6 == choose(guess)"], ["let die = d6", "right = choose(guess) == die"]]
)
def test_a_choice_uses_a_die_that_is_already_rolled(steps):
    found = scathe.best(guessing(steps), "s", "right")
    assert (found.default, found.best, found.worst) == pytest.approx((1 / 6, 1, 0))
    assert found.rule.keeps == 0  # the choice is not told the die, so no default can use it


def searched_cases():
    cases = json.loads((GAMES / "large.json").read_text(encoding="utf-8"))
    return [case for case in cases if "best" in case and case["set"].get("knight_max") != "300"]


@pytest.mark.parametrize("case", searched_cases(), ids=lambda case: "-".join(case["set"].values()))
def test_large_fights_match_and_their_overlay_keeps_the_gain(case, cli, tmp_path):
    settings = [f"{name}={value}" for name, value in case["set"].items()]
    game, overlay = GAMES / case["game"], tmp_path / "thumb.yaml"
    aim = f"--{case['direction']}", case["label"]
    found = json.loads(
        cli("best", game, case["scenario"], *settings, *aim, "--json", "--write", overlay).out
    )
    for figure in ("default", "best", "worst"):
        assert found[figure] == pytest.approx(case[figure], abs=1e-9)
    odds = scathe.odds(scathe.load(overlay), case["scenario"], method="decimal")
    value = odds.report[case["label"]][True]
    assert value == pytest.approx(found["rule"]["value"], abs=1e-9)
    assert (value - case["default"]) / (case["best"] - case["default"]) >= 0.8


def test_fate_is_best_kept_for_a_hard_hit():
    """The figures are from a separate recursion over vitality, Fate and hits left."""
    found = scathe.best(scathe.load("bolt-and-blade"), "when_to_spend_fate", "stands")
    known = Fraction(8007, 16384), Fraction(26593, 32768), Fraction(4659, 16384)
    assert (found.default, found.best, found.worst) == pytest.approx(tuple(map(float, known)))
    assert found.choices == ["spend_fate_on_damage"]
    assert found.rule.keeps >= 0.8


def test_a_rule_stays_short_where_now_and_later_are_as_good():
    """A shield does as much on any action of the turn, so it is never urgent until the last."""
    found = scathe.best(scathe.load("four-degrees"), "duel", "wins")
    assert found.rule.choices == {"demoralize_now": "false", "raise_shield_now": "attacks_made > 1"}


def test_a_rule_may_test_the_level_of_a_condition():
    rules = rules_from("""
        conditions: {shaken: {levels: 6}}
        choices: {flee: {by: player, type: bool, default: false}}
        scenarios:
          s:
            do: [{gain: shaken, level: d6}, let fled = choose(flee)]
            report: {right: fled == (shaken.level > 4)}
    """)
    found = scathe.best(rules, "s", "right")
    assert (found.rule.choices, found.rule.value) == (
        {"flee": "shaken.level > 4"},
        pytest.approx(1),
    )


DUEL = """
    sheet: {health: {type: int, default: 2, min: 0}, foe: bool}
    formulas: {foes: "[c for c in everyone where c.foe != foe and c.health > 0]"}
    choices:
      target: {by: player, type: character, options: foes, default: first(foes)}
      weather: {by: gm, type: bool, default: false}
      bribe: {by: player, type: int, default: 0}
    actions:
      strike:
        do:
          - if: health > 0 and any(foes)
            then: [let victim = choose(target), "victim.health -= if choose(weather) then 0 else 1"]
    scenarios:
      s:
        cast: {ann: {}, ogre: {foe: true, health: 3}, imp: {foe: true, health: 1}}
        repeat: [call: ann.strike]
        rounds: 1
        report: {fallen: "count(c for c in everyone where c.health == 0)", left: ogre.health}
"""


def test_a_target_is_chosen_by_what_it_is_like():
    found = scathe.best(rules_from(DUEL), "s", "fallen")
    assert (found.default, found.best, found.rule.value) == pytest.approx((0, 1, 1))


def test_the_search_can_be_changed_and_narrowed():
    rules = rules_from(DUEL)
    found = scathe.best(rules, "s", "left", choices=["weather"], characters=["ann"])
    assert (found.choices, found.default, found.best) == (
        ["weather"],
        pytest.approx(2),
        pytest.approx(3),
    )
    assert found.rule.value == pytest.approx(3)
    assert scathe.best(rules, "s", "left", "min", only_best=True).default is None


@pytest.mark.parametrize(
    ("measure", "options", "words"),
    [
        ("falen", {}, "fallen"),
        ("fallen", {"choices": ["targit"]}, "target"),
        ("fallen", {"choices": ["bribe"]}, "give it 'options'"),
        ("fallen", {"characters": ["anne"]}, "ann"),
        ("fallen", {"characters": ["imp"]}, "meets no choice"),
    ],
)
def test_a_question_that_cannot_be_asked_says_what_to_do(measure, options, words):
    with pytest.raises(scathe.ScatheError, match=words):
        scathe.best(rules_from(DUEL), "s", measure, **options)


@pytest.mark.parametrize("options", [{}, {"characters": ["a"], "against": ["b"]}])
def test_rules_with_no_choice_are_told_to_add_one_whoever_is_asked_about(options):
    rules = rules_from("""
        scenarios:
          s:
            cast: {a: {}, b: {}}
            sides: {red: [a], blue: [b]}
            do: let die = d6
            report: {hit: die > 3}
    """)
    with pytest.raises(scathe.ScatheError, match="add one under 'choices'"):
        scathe.best(rules, "s", "hit", **options)


def test_a_choice_that_makes_the_rules_fail_is_reported():
    with pytest.raises(scathe.ScatheError, match="under some way of choosing, cannot divide"):
        scathe.best(guessing(["right = 6 / (choose(guess) - 3) > d6"]), "s", "right")


def test_the_command_says_it_in_words_and_draws_it(cli, tmp_path):
    outcome = cli(
        "best", GAMES / "troll-bridge.yaml", "--max", "wins", "--plot", tmp_path / "a.svg"
    )
    assert "the chance of wins is 68.58%, against 61.24% with the defaults" in outcome.out
    assert "rule of thumb" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    outcome = cli("best", GAMES / "gulch.yaml", "--min", "dies")
    assert (outcome.status, "add one under 'choices'" in outcome.err) == (1, True)


def test_a_short_rule_that_keeps_enough_wins_over_a_long_one():
    found = scathe.best(scathe.load("push-your-luck"), "the_jammed_door", "escapes")
    assert found.rule.choices == {"push": "successes <= 2"}
    assert found.rule.keeps >= 0.8


DOOR = """
    constants: {tries: 2}
    sheet: {opened: bool, fled: bool}
    choices: {stay: {by: player, type: bool, default: false}}
    scenarios:
      s:
        repeat: {if: choose(stay), then: opened = d2 == 1, else: fled = true}
        until: opened or fled
        rounds: tries
        report: {opened: opened}
"""


@pytest.mark.parametrize("how", [{}, {"only_best": True}, {"method": "estimate", "seed": 1}])
def test_the_share_that_is_cut_off_is_that_of_best_play(how, monkeypatch):
    """The defaults flee at once. Best play tries the door twice, and fails one time in four."""
    monkeypatch.setattr("scathe.analysis.queries.best_found.WORK", 10**8)
    found = scathe.best(rules_from(DOOR), "s", "opened", **how)
    assert found.to_json()["cut_off"] == pytest.approx(1 / 4, abs=0.01 if "seed" in how else 1e-9)
    assert "with_defaults" not in found.to_json()


def test_the_defaults_have_caveats_of_their_own():
    rules = rules_from(DOOR.replace("default: false", "default: true"))
    found = scathe.best(rules, "s", "opened", "min")
    assert "cut_off" not in found.to_json()
    assert found.to_json()["with_defaults"] == {"cut_off": pytest.approx(1 / 4)}
    told = "\n".join(describe(scathe.best(rules, "s", "opened"), Style()).remarks)
    assert "With best play: 25.00% of runs were cut off" in told


def test_tuning_under_best_play_tells_the_most_that_is_cut_off():
    found = scathe.tune(rules_from(DOOR), "s", {"tries": "2..4"}, "opened=88%", best="max")
    assert (found.settings, found.to_json()["cut_off"]) == ({"tries": "3"}, pytest.approx(1 / 4))
