"""The rulebook, as HTML and as Markdown."""

import json
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scathe
from scathe.rulebook import rulebook_css, rulebook_html
from support import EMBER, GAMES, loaded, rules_from

from .pages import EVERY_GAME, Page, entry_of, page_of, rendered


@pytest.fixture(scope="module")
def ember():
    return scathe.load(EMBER)


def test_rows_show_their_chances(ember):
    # 2d6 gives 2-4 in 6 ways of 36, 5-8 in 20, 9-10 in 7 and 11-12 in 3.
    trauma = entry_of(ember, "tables-trauma")
    assert trauma.rows[0] == ["2d6 − (armour for place)", "Result", "Chance"]
    assert [(row[0], row[-1]) for row in trauma.rows[1:]] == [
        ("4 or less", "16.7%"),
        ("5–8", "55.6%"),
        ("9–10", "19.4%"),
        ("11+", "8.3%"),
    ]
    assert trauma.values("width") == ["30.0", "100.0", "35.0", "15.0"]
    assert "The chances assume that the character is new and place is “head”." in trauma.lines


def test_an_input_with_no_default_takes_the_plainest_value_in_its_bounds():
    page = page_of("""
        tables:
          volley:
            inputs: {shots: {type: int, min: 1}, bonus: {type: int, min: -3}}
            roll: dice(shots, 4) + bonus
            rows: {1-: Miss., 2+: Hit.}
    """)
    assert [row[-1] for row in page.rows[1:]] == ["25.0%", "75.0%"]
    assert "The chances assume that shots is 1 and bonus is 0." in page.lines


@pytest.mark.parametrize(
    "roll", ["keep_highest(explode(dice(900, 900), 50), 400)", "floor(d6 / bonus)", "bonus"]
)
def test_a_roll_that_is_costly_fails_or_has_no_dice_gets_no_bars(roll):
    page = page_of(f"""
        tables:
          hard:
            inputs: {{bonus: int}}
            roll: {roll}
            rows: {{3-: Low., 4+: High.}}
    """)
    assert page.rows[1:] == [["3 or less", "Low."], ["4+", "High."]]


def test_two_keys_make_a_grid():
    page = page_of("""
        enums: {area: [arm, leg, head], tool: [edge, point, club]}
        tables:
          harm:
            key: [area, tool]
            rows:
              arm, leg: {else: Sore., edge: Cut.}
              else: Dizzy.
    """)
    assert page.rows == [
        ["Area", "Edge", "Point", "Club"],
        ["Arm, leg", "Cut.", "Sore.", "Sore."],
        ["Otherwise", "Dizzy.", "Dizzy.", "Dizzy."],
    ]


def test_uneven_number_keys_are_listed_in_full():
    page = page_of("""
        tables:
          odd:
            key: [bool, int]
            rows:
              true: {1-: A, 2+: B}
              false: {5-: C, 6+: D}
    """)
    assert page.rows[1:] == [
        ["Yes / 1 or less", "A"],
        ["Yes / 2+", "B"],
        ["No / 5 or less", "C"],
        ["No / 6+", "D"],
    ]


@pytest.mark.parametrize(
    ("roll", "rest"), [("d10", "1, 4–6, 8–10"), ("d10 + bonus", "1 or less, 4–6, 8+")]
)
def test_a_rolled_else_is_printed_as_its_numbers(roll, rest):
    rows = "{2-3: A, 7: B, else: C}"
    page = page_of(f"tables: {{t: {{inputs: {{bonus: int}}, roll: {roll}, rows: {rows}}}}}")
    assert [row[0] for row in page.rows[1:]] == ["2–3", "7", rest]


def test_a_long_default_is_given_once():
    long = "word " * 30 + "end"
    page = page_of(f"""
        tables:
          t:
            key: int
            columns: {{remark: {{type: text, default: {long}}}}}
            rows: {{0-: {{}}, 1: {{remark: Own.}}, 2+: {{}}}}
    """)
    assert [row[1] for row in page.rows[1:]] == ["as usual", "Own.", "as usual"]
    assert page.lines[-1] == f"The usual remark: {long}."


def test_a_condition_says_how_it_starts_what_it_does_and_how_it_ends(ember):
    assert entry_of(ember, "conditions-dazed").lines == [
        "Dazed",
        *("How it starts", "Through Trauma (5–8)."),
        *("Effect", "−2 to grit bonus."),
        *("How it ends", "At the second turn end."),
    ]
    assert entry_of(ember, "conditions-helpless").lines[2::2] == [
        "When the character is Dying, Stable or Dead.",
        "No “attack” actions.",
        "When the character is not Dying, Stable or Dead.",
    ]
    assert entry_of(ember, "conditions-standing").lines[2::4] == [
        "When health is above 0 and the character is not Prone.",
        "When health is at most 0 or the character is Prone.",
    ]
    assert "When Dying begins." in entry_of(ember, "conditions-prone").lines


def test_steps_read_as_nested_prose(ember):
    assert entry_of(ember, "actions-death_save").lines[3:] == [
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


@pytest.mark.parametrize("edition", ["gm", "player"])
@pytest.mark.parametrize(
    ("other_rule", "usual"),
    [("{do: [gain: dazed]}", ["Otherwise, at the next dusk."]), ("{do: []}", [])],
)
def test_a_count_given_beside_gain_is_how_the_condition_ends(edition, other_rule, usual):
    rules = rules_from(f"""
        events: [dusk]
        conditions: {{dazed: {{lasts: {{dusk: 1}}}}}}
        actions:
          club: {{do: [{{gain: dazed, lasts: d4}}]}}
          slap: {other_rule}
    """)
    lines = entry_of(rules, "conditions-dazed", edition).lines
    assert lines[6:] == ["When dusk has come d4 times, if it was gained through Club.", *usual]


def test_a_trigger_that_may_not_act_is_not_promised():
    rules = rules_from("""
        events: [dawn]
        conditions:
          asleep: {triggers: {dawn: [{if: d6 == 6, then: [lose: asleep]}], lost: [gain: groggy]}}
          groggy: {}
    """)
    assert entry_of(rules, "conditions-asleep").lines[-1] == "Possibly at dawn."
    assert entry_of(rules, "conditions-groggy").lines[2] == "When Asleep ends."


def test_rows_chosen_by_a_last_key_of_dice_have_chances():
    page = page_of("""
        enums: {area: [arm, leg, head]}
        tables:
          harm:
            key: [area, 2d4]
            rows:
              arm: {2-3: Sore., else: Cut.}
              leg: {2-5: Sore., 6-8: Lame.}
              head: Dizzy.
    """)
    # 2d4 gives 2-3 in 3 ways of 16, and 2-5 in 10.
    assert [row[-1] for row in page.rows[1:]] == ["18.8%", "81.2%", "62.5%", "37.5%", "100%"]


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


@pytest.mark.parametrize("edition", ["gm", "player"])
@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_game_renders_with_whole_links_and_no_code(game, edition):
    rules = loaded(game)
    page = Page(rulebook_html(rules, edition))
    assert rendered(scathe.export_rulebook(rules, "markdown", edition=edition)).lines
    anchors = page.values("id")
    assert len(anchors) == len(set(anchors))
    assert {link[1:] for link in page.values("href")} <= set(anchors)
    assert not page.values("style") and not {"script", "style"} & {tag for tag, _ in page.tags}
    assert not [line for line in page.lines if re.search(r"[=!<>+-]=", line)]


@pytest.mark.parametrize("game", EVERY_GAME)
def test_both_formats_hold_the_same_rows(game):
    rules = loaded(game)
    ours, theirs = Page(rulebook_html(rules)), rendered(scathe.export_rulebook(rules, "markdown"))

    def words(page):
        return [re.findall(r"\w+", " ".join(row[1:])) for row in page.rows]

    assert words(ours) == words(theirs)


@pytest.mark.parametrize(
    ("table", "chances"),
    [
        ("{roll: 2d6 + edge, rows: {6-: Low., 7+: High.}}", (Fraction(1, 6), Fraction(5, 6))),
        ("{roll: throw, rows: {1-2: Low., else: High.}}", (Fraction(1, 2), Fraction(1, 2))),
        ("{roll: d6 - 3, clamp: true, rows: {-1..0: Low., 1: High.}}", (Fraction(1, 2),) * 2),
        ("{roll: -edge + d4, rows: {0-: Low., 1+: High.}}", (Fraction(1, 2), Fraction(1, 2))),
    ],
)
def test_markdown_tables_read_back_with_the_same_odds(table, chances):
    rules = rules_from(
        f"constants: {{edge: 2}}\nformulas: {{throw: d4}}\ntables: {{luck: {table}}}"
    )
    again = scathe.load("book.md", content=scathe.export_rulebook(rules, "markdown"))
    assert again.tables == ["luck"]
    assert tuple(scathe.odds(again, "luck").report["row"].values()) == chances


def test_a_markdown_cell_shows_which_steps_stand_under_a_test():
    rules = rules_from("""
        sheet: {health: int, armour: int}
        tables:
          hit:
            roll: d2
            rows:
              1: Miss.
              2:
                do:
                  - if: armour == 0
                    then: [health -= 1, {if: d6 == 6, then: [health -= 5]}]
                  - armour -= 1
    """)
    steps = [
        "If armour is 0:",
        "› Subtract 1 from health.",
        "› If d6 is 6: subtract 5 from health.",
        "Subtract 1 from armour.",
    ]
    assert f"| 2 | {'<br>'.join(steps)} |" in scathe.export_rulebook(rules, "markdown")


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_rolled_table_reads_back(game):
    rules = loaded(game)
    rolled = [table for table in rules.program.ruleset.tables.values() if table.roll]
    found = scathe.inspect("book.md", content=scathe.export_rulebook(rules, "markdown"))
    read = found.rules.program.ruleset.tables.values() if found.rules else ()
    assert [(t.label, len(t.rows)) for t in read if t.roll] == [
        (t.label, len(t.rows)) for t in rolled
    ]


PIECES = [
    *"<>&*_[]()#|!\\~-+=.:\"' a1",
    "<script>",
    "&amp;",
    "**",
    "1. ",
    "http://x",
    "![",
    "</td>",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_a_designers_text_stays_text(text):
    quoted = json.dumps(text)
    rules = rules_from(f"""
        title: {quoted}
        description: {quoted}
        conditions: {{held: {{title: {quoted}, assumed: {quoted}}}}}
        tables: {{t: {{roll: d2, rows: {{1: {quoted}, 2: {{do: [gain: held]}}}}}}}}
    """)
    seen = " ".join(text.split())
    pages = [Page(rulebook_html(rules, edition)) for edition in ("gm", "player")]
    pages += [
        rendered(scathe.export_rulebook(rules, "markdown", edition=e)) for e in ("gm", "player")
    ]
    for page in pages:
        assert page.lines[:2] == [seen, seen]
        assert page.rows[1] == ["1", seen, "50.0%"]
        assert page.rows[2][1].startswith(f"Gain {seen}")
        assert not {"script", "img"} & {tag for tag, _ in page.tags}
        assert all(link.startswith("#") for link in page.values("href"))


def test_the_handout_needs_no_other_file(ember):
    html = scathe.export_rulebook(ember, "html")
    assert html.startswith("<!doctype html>") and rulebook_css() in html
    assert rulebook_html(ember) in html
    assert not re.search(r"https?:|url\(|@import|src=", html)


def test_a_bare_table_has_a_rulebook():
    rules = scathe.load("t.csv", content="d4,Result\n1,Bad\n2-4,Good\n")
    assert Page(rulebook_html(rules)).rows[1:] == [["1", "Bad", "25.0%"], ["2–4", "Good", "75.0%"]]


def test_an_unknown_format_is_refused(ember):
    with pytest.raises(scathe.ScatheError, match="did you mean 'markdown'"):
        scathe.export_rulebook(ember, "markdwn")
