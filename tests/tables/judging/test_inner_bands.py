"""A band inside a text is told of, and an ordinary number is not."""

import pytest

import scathe
from table_helpers import read
from table_layouts import GRID_FORMATS

WOUNDS = "d6 Wound\n1-3 Cut\n4-6 Gash\n\n"


def told(content, name="table.txt"):
    return [(each.severity, each.message) for each in read(content, name)[1]]


def with_middle(text):
    return f"d6 Wound\n1-2 Cut\n3-4 {text}\n5-6 Dead\n"


@pytest.mark.parametrize("name", GRID_FORMATS)
def test_two_rows_in_one_cell_show_both_readings(name):
    rows = [["d6", "Wound"], ["1-2", "Cut"], ["3-4", "Broken arm. 5 Lost eye."], ["5-6", "Dead"]]
    assert told(GRID_FORMATS[name](rows), name) == [
        ("warning", "'5 Lost eye.' is read as part of row 3-4, but could be a row, for 5")
    ]


@pytest.mark.parametrize(
    ("content", "band"),
    [
        (with_middle("Broken arm. 4 Lost eye."), "4"),
        (with_middle("Broken arm 5-6 Lost eye"), "5-6"),
        (with_middle("Broken arm 5 Lost eye"), "5"),
        (with_middle("Broken arm 4 Blindness"), "4"),
        (with_middle("Broken arm 4-5 Lose an eye"), "4-5"),
        (with_middle("Broken arm5 Lost eye"), "5"),
        (with_middle('Broken arm 5 "Ouch!"'), "5"),
        ("1 Lose all Hope\n2 Gain some Grit 3 Lose a toe\n3 Dead\n", "3"),
        ("1 Lose all Hope\n2 Gain some Grit 3 You fall\n3 Dead\n", "3"),
        ("1-2 Cut\n3-4 Broken arm 6 Lost eye\n", "6"),
        ("1. Cut\n2. Gash 2. Burn\n3. Break\n4. Dead\n", "2"),
        (with_middle("Broken arm, 5 Lost eye"), "5"),
        (with_middle("Lame for 1d6 days. 5: Lost eye"), "5"),
        (with_middle("broken arm. 5 lost eye."), "5"),
        ("1-2 Cut\n3-4 Broken arm 5 Lost eye\n", "5"),
        ("1. Cut\n2. Gash\n3. Burn\n4. Break 5. Dead\n", "5"),
    ],
)
def test_rows_that_run_together_on_a_line_are_warned_of(content, band):
    (doubt,) = [each for each in read(content)[1] if each.severity == "warning"]
    assert doubt.message.endswith(f"could be a row, for {band}")
    assert doubt.span.text.startswith(band)


@pytest.mark.parametrize(
    "text",
    [
        "Lose 2 teeth",
        "Lose 5 teeth",
        "Lame for 1-3 days",
        "Lame for 5-6 Turns",
        "Mark 5 Stress",
        "The fall drains 4 Luck",
        "Bolt for 5 Fire damage",
        "Frighten 5 Goblins",
        "A level 5 Wizard",
        "Loot 5d6kh4 Silver",
        "Forfeit 4 Strength",
        "Du verlierst 5 Zähne",
        "Winded. 5 HP are lost.",
        "Ambush. 5 wolves attack.",
        "Ambush. 2-8 Wolves attack.",
        "Winded (5 Fatigue)",
        "Lose 1 tooth, 2 toes and 4 coins",
        "Bitten. Roll d6. 5-6 Infected.",
        "Roll d6: 1-4 Arm. 5-6 Leg.",
    ],
)
def test_other_numbers_in_a_row_stay_quiet(text):
    assert told(with_middle(text)) == []


@pytest.mark.parametrize(
    "rows",
    [
        "1 Goblin 2 Sword\n2 Orc 3 Axe\n3 Ogre 9 Club\n4 Imp 1 Fork\n",
        "1 Ein tiefer Schnitt\n2 Er bricht 3 Finger\n3 Ein Bruch\n4 Tot\n",
    ],
)
def test_a_capital_after_a_number_is_no_sign_where_capitals_are_common(rows):
    assert told("d4 Wound\n" + rows) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "After a fall, roll d6: 1-2 winded, 4-5 lame, 6 dead.",
        "After a fall, roll d6: on a 1-3 you limp, and on 3-6 you crawl.",
        "Falls (d6) 1-2 Winded 3-4 Lame 4-6 Dead",
    ],
)
def test_a_table_in_a_sentence_is_warned_of_if_it_has_a_slip(sentence):
    for content in (WOUNDS + sentence, with_middle(sentence)):
        ((severity, message),) = told(content)
        assert severity == "warning"
        assert message.endswith("with a gap or an overlap")


def test_a_sound_table_in_a_sentence_gets_a_note():
    sentence = "Roll d6: 1-2 winded (1 Fatigue), 3-5 lame, 6 dead."
    ((severity, message),) = told(WOUNDS + sentence)
    assert (severity, message.partition("could be ")[2]) == ("note", "a table of 1-2, 3-5, 6")
    assert message in [
        each.message for each in scathe.inspect("t.txt", content=sentence).diagnostics
    ]
