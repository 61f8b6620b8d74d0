"""Steps and expressions in English."""

import json

import pytest

from support import EMBER, loaded, rules_from

from ..pages import entry_of


def test_steps_read_as_nested_prose():
    assert entry_of(loaded(EMBER), "actions-death_save").lines[3:] == [
        "Roll d20 and call it die.",
        "If die is 20: set health to 1; lose Dying.",
        "Otherwise, if die is at least 10 (save DC):",
        "Add 1 to successes.",
        "If successes are at least 3 (saves needed): resolve Stabilise.",
        "Otherwise: resolve Fail saves (amount: 2 if die is 1, otherwise 1).",
    ]


def test_a_return_says_that_the_action_stops():
    rules = rules_from("""
        actions:
          dodge:
            returns: int
            do:
              - {if: d6 < 3, then: [return: 0]}
              - return: 2
    """)
    assert entry_of(rules, "actions-dodge").lines[-2:] == [
        "If d6 is below 3: stop here; the result is 0.",
        "Stop here; the result is 2.",
    ]


WORLD = """
    constants: {base: 4, twice: base * 2}
    enums: {size: [small, big]}
    records: {crate: {grade: size, open: bool}}
    sheet: {a: int, b: int, up: bool, lit: bool, bulk: size, load: list of crate, pal: character,
            torch: bool, has_spears: bool}
    conditions: {wet: {}, fever: {}}
    formulas:
      both: {inputs: {who: character}, value: who.up and a == 1}
      holds: {inputs: {wanted: size}, value: any(c.grade == wanted for c in load)}
"""


@pytest.mark.parametrize(
    ("expression", "english"),
    [
        ("a - (b - 1)", "A − (b − 1)."),
        ("(a + b) * 2", "(A + b) × 2."),
        ("a / (b * 2)", "A ÷ (b × 2)."),
        ("-(a + b)", "−(a + b)."),
        ("twice + 1", "8 (twice) + 1."),
        ("floor(a / 2) + 1", "(A ÷ 2, rounded down) + 1."),
        ("max(a, 1) * 2", "(The higher of a and 1) × 2."),
        ("4d6kh3 + 1", "The highest 3 of 4d6 + 1."),
        ("10 - 4d6dl1", "10 − (4d6, dropping the lowest 1)."),
        ("4d6ro1kh3", "The highest 3 of (4d6, rerolling 1 once)."),
        ("2d8rr<3", "2d8, rerolling 1 or 2 every time."),
        ("2d6!", "2d6, with a new die for each top face."),
        ("2d6!!", "2d6, exploding."),
        ("d6 + a", "d6 + a."),
        ("not (a < 1 or b != 2)", "A is at least 1 and b is 2."),
        ("not (up and lit)", "The character is not up or is not lit."),
        ("(up or lit) and a > 0", "(The character is up or is lit) and a is above 0."),
        ("bulk >= big", "Bulk is at least “big”."),
        ("a not in [1, 2]", "A is not 1 or 2."),
        ("pal.up and pal.lit", "Pal is up and is lit."),
        ("not pal.torch", "Pal is not marked “torch”."),
        ("torch and not lit", "The character is marked “torch” and is not lit."),
        ("has_spears and not has_spears", "The character has spears and has no spears."),
        ("fever or wet", "The character has the Fever condition or is Wet."),
        ("any(k + 1 > a for k in 1..b)", "There is a k in 1 to b for which k + 1 is above a."),
        ("not all(c.open for c in load)", "There is a crate in load that is not open."),
        ("not holds(big)", "There is no crate in load whose grade is “big”."),
        ("both(pal) and pal.lit", "Pal is up and a is 1 and pal is lit."),
        ("shift(bulk, -a)", "Bulk moved down by a."),
        ("not pal.wet", "Pal is not Wet."),
        (
            "count(c for c in load where not c.open)",
            "The count of every crate in load that is not open.",
        ),
        (
            "not any(c.grade == big for c in load)",
            "There is no crate in load whose grade is “big”.",
        ),
    ],
)
def test_expressions_keep_their_meaning_in_english(expression, english):
    rules = rules_from(f"{WORLD}      it: {json.dumps(expression)}\n")
    assert entry_of(rules, "formulas-it").lines[-1] == english
