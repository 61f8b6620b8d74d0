"""The GM's edition."""

import scathe
from scathe.rulebook import rulebook_html
from support import GAMES, rules_from

from ..pages import Page, entry_of


def test_assumptions_are_marked_wherever_they_stand():
    rules = rules_from("""
        constants: {c: {value: 1, assumed: On a constant.}}
        records: {r: {fields: {f: {type: int, assumed: On a part.}}}}
        modifiers: {m: {terms: {T: {value: c, assumed: On a term.}}}}
        conditions: {k: {modifies: {m: {value: 1, assumed: On an effect.}}}}
        tables:
          t:
            roll: d2
            columns: {n: {type: int, default: 0, assumed: On a column.}}
            rows: {1: A, 2: {text: B, assumed: On a row.}}
        actions:
          act: {assumed: On an action., inputs: {x: {type: int, assumed: On an input.}}, do: []}
    """)
    lines, markdown = Page(rulebook_html(rules)).lines, scathe.export_rulebook(rules, "markdown")
    for place in ("constant", "part", "term", "effect", "column", "row", "action", "input"):
        note = f"On a{'n' * (place[0] in 'aei')} {place}."
        assert f"Assumed {note}" in lines
        assert f"**Assumed.** {note}" in markdown


def test_house_rules_are_listed_and_marked():
    rules = scathe.load(GAMES / "ember-gritty.yaml", settings={"saves_needed": 4})
    page = Page(rulebook_html(rules))
    assert page.after("Ember, gritty", 5) == [
        "Removes the scenario “duel”.",
        "Adds to the terms of speed.",
        "Changes save DC to 12.",
        "Changes the roll of Trauma.",
        "Changes the term “Bloodied” of grit bonus.",
    ]
    speed = entry_of(rules, "modifiers-speed")
    assert speed.after("Walking: 30.", 2) == [
        "Limping: 15 when the character is bloodied.",
        "House rule",
    ]
    assert "House rule Ember, gritty changes the roll." in page.lines
    assert page.after("Saves needed", 2) == [
        "4",
        "Setting This replaces the value in the rule file.",
    ]
