"""Tables, with their chances."""

import pytest

from support import EMBER, loaded

from ..pages import entry_of, page_of


def test_rows_show_their_chances():
    # 2d6 gives 2-4 in 6 ways of 36, 5-8 in 20, 9-10 in 7 and 11-12 in 3.
    trauma = entry_of(loaded(EMBER), "tables-trauma")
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
