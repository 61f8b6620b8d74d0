from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scathe
from scathe.syntax.bands import parse_bands
from support import EMBER, rules_from

BASE = """
    enums: {place: [head, body, limb]}
    sheet: {health: {type: int, default: 5}, title: {type: text, default: Sir}}
    conditions: {prone: {}, dazed: {forbids: [attack, move]}}
    tables:
      wound:
        roll: d6
        rows:
          1-5: Graze.
          6: {text: Floored., do: [gain: prone]}
      scar:
        key: [place, int]
        rows:
          head: {3-: Faint., 4+: Plain.}
          else: None.
    actions:
      hit:
        description: A blow.
        tags: [attack, move]
        do:
          - health -= d6 + 1
          - say: Ouch.
"""


def changes(old, new):
    (found,) = scathe.compare(old, new).changes.values()
    return found


def edited(before, after):
    assert before in BASE
    return changes(rules_from(BASE), rules_from(BASE.replace(before, after)))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("d6 + 1", "d6+1"),
        ("1-5: Graze.", "1-2: Graze.\n          3..5: {text: Graze.}"),
        ("forbids: [attack, move]", "forbids: [move, attack]"),
        ("[head, body, limb]", "{members: [head, body, limb]}"),
        ("else: None.", "body..limb: None."),
    ],
)
def test_another_way_of_writing_a_rule_is_no_change(before, after):
    found = edited(before, after)
    assert (found.rules, found.tables, found.prose) == ([], [], [])


@pytest.mark.parametrize(
    ("before", "after", "place"),
    [
        ("A blow.", "A hard blow.", "actions.hit.description"),
        ("Ouch.", "Oof.", "actions.hit.do"),
        ("Floored.", "Knocked flat.", "tables.wound.rows.6.text"),
        ("1-5: Graze.", "1-5: {text: Graze., assumed: No harm.}", "tables.wound.rows.1-5.assumed"),
    ],
)
def test_wording_is_kept_apart(before, after, place):
    found = edited(before, after)
    assert (found.rules, found.tables) == ([], [])
    assert [each.place for each in found.prose] == [place]


@pytest.mark.parametrize(
    ("before", "after", "place"),
    [
        ("default: Sir", "default: Dame", "sheet.title.default"),
        ("d6 + 1", "d6 + 2", "actions.hit.do"),
        ("[head, body, limb]", "[head, limb, body]", "enums.place.members"),
        (
            "prone: {}, dazed: {forbids: [attack, move]}",
            "dazed: {forbids: [attack, move]}, prone: {}",
            "conditions",
        ),
    ],
)
def test_a_changed_rule_is_named_by_its_path(before, after, place):
    found = edited(before, after)
    assert ([each.place for each in found.rules], found.prose) == ([place], [])


def test_a_rows_effects_count():
    (table,) = edited("gain: prone", "gain: dazed").tables
    assert table.stretches == [("6", "Floored. | do: gain prone", "Floored. | do: gain dazed")]
    assert table.shifts == []


def test_keyed_tables_are_compared_key_by_key():
    (table,) = edited("head: {3-: Faint., 4+:", "head, limb: {2-: Faint., 3+:").tables
    assert table.stretches == [
        ("head / 3", "Faint.", "Plain."),
        ("limb / 2 or less", "None.", "Faint."),
        ("limb / 3+", "None.", "Plain."),
    ]


def test_numbers_that_the_dice_skip_are_no_change():
    old = scathe.load("a.csv", content="d66,Result\n11-26,Low\n31-66,High\n")
    new = scathe.load("b.csv", content="d66,Result\n11-16,Low\n21-26,Low\n31-66,High\n")
    assert changes(old, new).tables == []


def test_a_setting_that_moves_a_roll_shows_in_the_tables_odds():
    ember = scathe.load(EMBER)
    armoured = ember.with_settings({"armour.head": 1})
    (found,) = scathe.compare(ember, armoured, scenarios=[]).changes.values()
    (table,) = found.tables
    assert (table.name, table.inputs, table.stretches) == ("trauma", {"place": "head"}, [])
    assert table.shifts[0] == ("Only a bruise.", Fraction(6, 36), Fraction(10, 36))


@pytest.mark.parametrize(
    ("declared", "bonus", "assumed", "lows"),
    [
        ("character", "given.armour", "self", (3, 2)),
        ("{type: int, max: -1}", "given", "-1", (4, 3)),
        ("{type: int, min: -3}", "given", "-3", (6, 5)),
        ("{type: int, min: 1}", "given", "1", (2, 1)),
        ("bool", "(if given then 1 else 0)", "false", (3, 2)),
    ],
)
def test_any_kind_of_input_has_a_plain_value_for_the_odds(declared, bonus, assumed, lows):
    def table(rows):
        roll = f"inputs: {{given: {declared}}}, roll: d6 + {bonus}"
        return rules_from(f"sheet: {{armour: int}}\ntables: {{t: {{{roll}, rows: {rows}}}}}")

    (found,) = changes(table("{3-: Low., 4+: High.}"), table("{2-: Low., 3+: High.}")).tables
    assert found.inputs == {"given": assumed}
    assert found.shifts[0] == ("Low.", *(Fraction(ways, 6) for ways in lows))


def test_a_bare_table_can_be_set_against_a_ruleset():
    bare = scathe.load("wound.csv", content="d6,Wound\n1-4,Graze.\n5-6,Floored.\n")
    found = changes(rules_from(BASE), bare)
    assert [each.place for each in found.rules] == ["tables.scar"]
    assert [stretch.rolls for stretch in found.tables[0].stretches] == ["5", "6"]


def test_one_ruleset_is_not_enough():
    with pytest.raises(scathe.ScatheError, match="two rulesets"):
        scathe.compare(rules_from(BASE))


@st.composite
def d12_tables(draw):
    """A table, and what it gives for each face."""
    cuts = [1, *sorted(draw(st.sets(st.integers(2, 12)))), 13]
    rows = [(low, end - 1, draw(st.sampled_from("ABC"))) for low, end in pairwise(cuts)]
    written = ", ".join(f"{low}-{high}: {text}" for low, high, text in draw(st.permutations(rows)))
    faces = {face: text for low, high, text in rows for face in range(low, high + 1)}
    return rules_from(f"tables: {{t: {{roll: d12, rows: {{{written}}}}}}}"), faces


@settings(max_examples=40)
@given(d12_tables(), d12_tables())
def test_the_stretches_are_just_the_rolls_that_differ(first, second):
    (old, before), (new, after) = first, second
    told = {
        face: (was, now)
        for table in changes(old, new).tables
        for rolls, was, now in table.stretches
        for face in range(-5, 20)
        if parse_bands(rolls)[0].holds(face)
    }
    assert told == {f: (before[f], after[f]) for f in before if before[f] != after[f]}
