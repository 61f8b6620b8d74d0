"""Workings, as a trace words them."""

import io

import pytest

import scathe
from support import HEADER, rules_from

RULES = """
sheet:
  card: int
  wounds: {type: int, default: 3}
  hand: {type: list of int, default: [7, 8, 9]}
shared:
  deck: {type: list of int, default: "[n for n in 1..52]"}
formulas:
  trait_roll: max(d8, d6)
  successes: {inputs: {total: int}, value: floor(total / 4)}
actions:
  recover:
    do: [{if: trait_roll >= 4, then: [wounds = 0]}]
  soak:
    do: [wounds -= successes(trait_roll)]
  draw:
    do: [card = pick(hand)]
  deal:
    do: [deck -= 1, hand += deck]
scenarios:
  s:
    cast: {hero: {}, orc: {}}
    do:
      - for: c in everyone
        do: [{if: c == hero, then: [c.wounds = 1], else: [c.wounds = 2]}]
    report: {hurt: hero.wounds}
"""


@pytest.mark.parametrize(
    ("action", "rolls", "told"),
    [
        ("recover", "2,3", "Trait roll: max(d8 [2], d6 [3]) = 3, under 4"),
        ("soak", "5,4", "Trait roll: max(d8 [5], d6 [4]) = 5"),
        ("draw", "2", "card 0 → 8 (picked from hand by d3 [2])"),
    ],
)
def test_dice_are_shown_with_what_they_were_rolled_for(action, rolls, told):
    lines = str(scathe.Game(rules_from(RULES)).perform(action, rolls=rolls)).splitlines()
    assert told in map(str.strip, lines)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "test.yaml").write_text(HEADER + RULES, "utf-8")
    return tmp_path / "test.yaml"


def test_a_character_is_named_once(cli, path):
    shown = cli("simulate", path, "s", "--trials", 1, "--sample", "hurt=1").out
    assert "since c is hero\n" in shown
    assert "since c is orc, not hero\n" in shown


def test_a_long_list_is_counted_after_an_action(cli, path):
    summary = cli("run", path, "deal").out.split("\n\n")[-1]
    assert "hand: 54 items" in summary
    assert "deck: 51 items" in summary


def test_the_shell_says_how_to_act_for_everyone(cli, path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("everyone: draw\ndo call: everyone.draw\n"))
    played = cli("play", path)
    assert "type 'do call: everyone.draw'" in played.err
    assert "picked from hand" in played.out
