"""Dice suffixes in Foundry's formulas, out and back in."""

import pytest

import scathe
from scathe.syntax.nodes import Mistake
from scathe.tables.notation.foundry_dice import from_foundry, to_foundry


@pytest.mark.parametrize(
    ("roll", "formula"),
    [
        ("3d8dh1dl1", "3d8dl1dh1"),
        ("2d6!", "2d6x"),
        ("3d6min2", "3d6min2"),
        ("reroll_while(2d8, 1..2)", "2d8rr<=2"),
        ("explode_on(d10, 9..10, depth = 1)", "1d10xo>=9"),
        ("keep_highest(reroll(4d6, 1), 3)", "4d6r=1kh3"),
        ("keep_highest(4d6, 1 + 2)", "4d6kh3"),
        ("net_successes(6d10, 7..10, 1)", "6d10cs>=7df=1"),
    ],
)
def test_a_roll_keeps_its_odds(roll, formula):
    assert to_foundry(roll) == formula
    back = scathe.expression_odds(from_foundry(formula))
    assert back.report == scathe.expression_odds(roll).report


@pytest.mark.parametrize(
    "roll", ["3d6!p", "3d6!!kh1", "explode(d6, 2)", "reroll(d6, [1, 3])", "keep_highest(4d6, d3)"]
)
def test_a_roll_that_foundry_lacks_is_not_made_up(roll):
    with pytest.raises(Mistake):
        to_foundry(roll)
