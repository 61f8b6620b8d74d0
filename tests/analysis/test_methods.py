from fractions import Fraction

import pytest

import scathe
from scathe.support import limits
from small_games import CLIMB, climb, save
from support import rules_from

WOUNDS = "d6,Wound\n1-2,Graze\n3-6,Cut\n"


def test_decimal_odds_are_within_their_error():
    found = scathe.odds(climb(), "climb", method="decimal")
    assert (found.method, found.exact, found.error <= 1e-9) == ("decimal", False, True)
    assert abs(Fraction(found.report["falls"][True]) - Fraction(1, 3)) <= found.error
    assert found.mean_rounds == pytest.approx(2)


def test_an_estimate_is_the_simulation():
    found = scathe.odds(climb(), "climb", method="estimate", trials=500, seed=3)
    assert found == scathe.simulate(climb(), "climb", 500, 3)


@pytest.mark.parametrize("method", ["decimal", "estimate"])
def test_tables_and_expressions_take_a_method(method):
    table = scathe.odds(scathe.load("w.csv", content=WOUNDS), "wound", method=method, seed=1)
    dice = scathe.expression_odds("d6 <= 2", method=method, seed=1)
    assert (table.method, dice.method) == (method, method)
    chances = [table.report["row"]["1-2"], dice.report["result"][True]]
    assert chances == pytest.approx([1 / 3, 1 / 3], abs=0.01)
    assert table.to_json()["method"] == method


def test_auto_is_exact_where_it_can_be_and_never_refuses_for_size():
    assert scathe.odds(save(), "save", method="auto").report["hurt"][True] == Fraction(1, 2)
    vast = scathe.expression_odds("1000d1000", method="auto", trials=200, seed=1)
    assert vast.method == "estimate"
    assert vast.report["result"].mean() == pytest.approx(500_500, rel=0.01)


def test_an_unknown_method_is_refused():
    with pytest.raises(scathe.ScatheError, match="did you mean 'decimal'"):
        scathe.odds(save(), "save", method="decimals")


def test_the_points_of_a_sweep_share_a_seed():
    found = scathe.sweep(save(), "save", {"dc": [6, 16]}, method="estimate")
    first, second = found.points.values()
    assert first.seed == second.seed
    assert second.report["hurt"][True] == pytest.approx(3 / 4, abs=0.02)


def test_a_comparison_by_estimate_says_what_is_noise():
    sides = save(), save(settings={"dc": 16}), save(settings={"spare": 1})
    found = scathe.compare(*sides, method="estimate", seed=1).to_json()["scenarios"]["save"]
    noise = [each["report"]["hurt"]["odds"]["true"] for each in found["within_noise"][1:]]
    assert noise == [False, True]
    assert found["changes"][1]["report"]["hurt"]["odds"]["true"] == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("more", ["", " + 0 * 100d1000"], ids=["few states", "many"])
def test_an_estimated_mean_of_rounds_has_an_interval(more):
    game = rules_from(CLIMB.replace("last = d6", f"last = d6{more}"))
    low, high = scathe.simulate(game, "climb", 2_000, 1).rounds_interval
    # Each round is the last with a chance of 1/2, so the mean is 2 and so is the variance.
    assert (high - low) / 2 == pytest.approx(1.96 * (2 / 2_000) ** 0.5, rel=0.15)


def test_a_refusal_does_not_take_falling_health_for_an_endless_tally(monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_BYTES", 20_000_000)
    rules = rules_from("""
        sheet:
          health: {type: int, default: 100000000, min: 0}
        scenarios:
          worn: {repeat: health -= d100, until: health == 0, report: {left: health}}
    """)
    with pytest.raises(scathe.ScatheError) as caught:
        scathe.odds(rules, "worn", method="decimal")
    fix = caught.value.diagnostics[0].fix
    assert "a small 'rounds'; if health keeps growing, give it a 'max'" in fix


def test_an_expression_that_may_mean_one_roll_or_two_is_refused():
    with pytest.raises(scathe.ScatheError) as caught:
        scathe.expression_odds("d6 == 1 or d6 == 6")
    assert caught.value.diagnostics[0].code == "rolled-twice"
    one, two = "any(roll == 1 or roll == 6 for roll in [d6])", "any([d6 == 1, d6 == 6])"
    chances = [scathe.expression_odds(each).report["result"][True] for each in (one, two)]
    assert chances == [Fraction(1, 3), Fraction(11, 36)]
