"""An overlay's own name wins over one that its base has gained."""

from fractions import Fraction

import pytest

import scathe

BASE = """format: 1
id: base
gained: [bonus, party, kept]
constants: {bonus: 2, old: 1}
sheet: {health: int}
actions:
  rest:
    description: The party heals {=bonus}, as a bonus.
    do: [let kept = bonus + old, health += kept]
scenarios:
  night:
    cast: [ana, bo]
    sides: {party: [ana, bo]}
    do: [{for: c in party, do: {call: c.rest}}, ana.health += d2]
    report: {healed: ana.health + bo.health}
"""


def inspected(tmp_path, overlay):
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "own.yaml").write_text(f"format: 1\nid: own\nextends: base.yaml\n{overlay}\n")
    return scathe.inspect(tmp_path / "own.yaml")


@pytest.mark.parametrize(
    "overlay",
    [
        "constants: {bonus: 9}",
        "add: {constants: {bonus: 9}}",
        "sheet: {party: int, kept: bool}",
        "formulas: {twice: {inputs: {bonus: int}, value: 2 * bonus}}",
        "formulas: {all_of: 'sum(bonus for bonus in 1..3)'}",
        "actions: {nap: {do: [let bonus = 1, health += bonus]}}",
        "actions: {nap: {do: {for: bonus in 1..2, do: health += bonus}}}",
        "scenarios: {two: {cast: [bonus, cy], report: {left: bonus.health}}}",
    ],
)
def test_the_base_goes_on_as_it_was(tmp_path, overlay):
    found = inspected(tmp_path, overlay)
    assert {each.severity for each in found.diagnostics if each.code == "duplicate-name"} == {
        "note"
    }
    # Each of the two heals 2 + 1.
    healed = scathe.odds(found.rules, "night").report["healed"]
    assert dict(healed) == {7: Fraction(1, 2), 8: Fraction(1, 2)}


def test_the_overlay_has_its_own_value_and_prose_keeps_its_words(tmp_path):
    rules = inspected(tmp_path, "constants: {bonus: 9, party: 4}").rules
    assert scathe.Game(rules).ask("[bonus, party, base_bonus]").result == [9, 4, 2]
    assert "The party heals 2, as a bonus." in scathe.export_rulebook(rules, "markdown")


@pytest.mark.parametrize(
    ("overlay", "health"),
    [
        ("patch: {constants.bonus: 5}", 6),
        ("remove: constants.bonus\nconstants: {bonus: 5}", 6),
        ("patch: {actions.rest.do: [let kept = bonus, health += kept]}", 2),
    ],
)
def test_a_gained_name_is_changed_as_any_other(tmp_path, overlay, health):
    found = inspected(tmp_path, overlay)
    assert "duplicate-name" not in [each.code for each in found.diagnostics]
    game = scathe.Game(found.rules)
    game.run("rest")
    assert game.ask("health").result == health


def test_any_other_name_is_still_refused(tmp_path):
    assert [each.code for each in inspected(tmp_path, "constants: {old: 3}").diagnostics] == [
        "duplicate-key"
    ]
