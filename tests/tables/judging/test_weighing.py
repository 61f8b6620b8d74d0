"""Whether something is rolled, and whether two parts are one table, when signs point both ways."""

import pytest

import scathe
from table_helpers import read, refusal, summaries
from table_layouts import GRID_FORMATS

WOUNDS = "d6 Wound\n1-3 Cut\n4-6 Gash\n\n"


def warnings(content, name="table.txt"):
    return [each.message for each in read(content, name)[1] if each.severity == "warning"]


@pytest.mark.parametrize(
    "sheet",
    [
        "#,Name,HP,AC\n1,Imp,7,15\n2,Boar,15,13\n3,Hag,59,11\n4,Wyrm,84,15\n",
        "Level,Name,HP,AC\n1,Imp,7,15\n2,Boar,15,13\n3,Hag,59,11\n",
        "Name,HP,Attack Roll\nRat,2,1\nImp,7,4\nBoar,15,5\nHag,59,6\n",
        "Name,Health,Damage\nImp,7,1-4\nBoar,15,2-7\nHag,30,4-10\n",
    ],
)
def test_a_sheet_of_characters_is_sent_to_rosters(sheet):
    found = scathe.inspect("foes.csv", content=sheet)
    assert not found.tables
    assert "--from foes.csv" in found.diagnostics[-1].fix


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,HP,Weight\nImp,7,40\nBoar,15,230\n",
        "Name,Dice,HP\nRat,1,2\nImp,2,4\nHag,3,6\nOx,5,9\n",
    ],
)
def test_a_sheet_that_may_be_rolled_shows_both_readings(sheet):
    (told,) = warnings(sheet, "foes.csv")
    assert "read as a roll table, but could be none" in told


@pytest.mark.parametrize(
    "table",
    [
        "d3,Name,HP\n1,Imp,7\n2,Boar,15\n3,Hag,59\n",
        "Name,HP,Range\nImp,7,1-2\nBoar,15,3-5\nHag,59,6\n",
        "Name,HP,Frequency\nImp,7,6\nBoar,15,3\nHag,59,1\n",
    ],
)
def test_encounters_may_have_figures(table):
    assert [row.text for row in read(table, "foes.csv")[0][0].rows] == ["Imp", "Boar", "Hag"]
    assert not warnings(table, "foes.csv")


def test_a_list_of_ranges_or_one_like_a_rolled_list_is_checked_beside_it():
    assert summaries(WOUNDS + "Falls\n- 1-4 Winded\n- 6-8 Lame\n")[1] == "?: 1-4 Winded | 6-8 Lame"
    lists = "d4 Luck\n1 Coin\n2 Key\n3 Map\n4 Gem\n\nOr else:\n\n1 Mud\n2 Rain\n2 Fog\n4 Ice\n"
    assert summaries(lists)[1] == "?: 1 Mud | 2 Rain | 2 Fog | 4 Ice"


@pytest.mark.parametrize(("third", "count"), [(3, 0), (2, 1)])
def test_a_table_passed_over_narrowly_is_warned_of_if_it_has_a_slip(third, count):
    other = f"|Mood|Sign|\n|-|-|\n|1|Calm|\n|2|Sour|\n|{third}|Grim|\n|4|Wild|\n"
    assert len(summaries(WOUNDS + other)) == 1
    assert len(warnings(WOUNDS + other)) == count


@pytest.mark.parametrize("start", [4, 5, 6])
def test_a_slip_where_two_parts_meet_does_not_part_them(start):
    page = "|d8|Wound|\n|-|-|\n|1-2|Cut|\n|3-4|Gash|\n\n## Grave\n\n"
    page += f"|d8|Wound|\n|-|-|\n|{start}-7|Break|\n|8|Dead|\n"
    assert summaries(page) == [f"d8: 1-2 Cut | 3-4 Gash | {start}-7 Break | 8 Dead"]
    assert not warnings(page)


@pytest.mark.parametrize(
    ("dice", "first", "second"),
    [("Roll", "1-3 4-6", "11-16 21-36 41-66"), ("2d6", "6- 7-9 10+", "7-9 10+")],
)
def test_a_table_that_starts_high_is_not_always_a_second_part(dice, first, second):
    rows = ("".join(f"|{band}|Cut|\n" for band in bands.split()) for bands in (first, second))
    page = "".join(f"## Wounds\n|{dice}|R|\n|-|-|\n{each}" for each in rows)
    assert len(summaries(page)) == 2
    assert not warnings(page)


def test_other_ranges_are_not_bands():
    assert summaries("d6,Number,Foe\n1-2,2-8,Rats\n3-4,—,None\n5-6,3-12,Bats\n") == [
        "d6: 1-2 Rats/2-8 | 3-4 None/— | 5-6 Bats/3-12"
    ]
    reaches = "Arm,Near,Far,Long\nBow,1-5,6-10,11-15\nSling,1-4,5-8,9-16\nDart,1-2,3-4,5-6\n"
    assert refusal(reaches).code == "no-table"


def test_parts_that_may_be_two_tables_show_both_readings():
    page = "## Arms\n\n- 1-2 Cut\n- 3-4 Gash\n\n## Legs\n\n- 7-8 Limp\n- 9-10 Lame\n"
    assert len(summaries(page)) == 2
    assert warnings(page) == [
        "this table is read as a table of its own, but could be the rest of the last"
    ]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1-2: Cut\n\n4-5: Gash\n\n6: Dead\n", "?: 1-2 Cut | 4-5 Gash | 6 Dead"),
        ("2) Cut\n\nand bleed\n2) Gash\n3) Dead\n", "?: 2 Cut and bleed | 2 Gash | 3 Dead"),
        ("Roll 1-2: Cut\nRoll 3-6 (deep): Gash\n", "?: 1-2 Cut | 3-6 (deep): Gash"),
        ("Result: 1-2 Cut\n3-5 Gash\n6 Dead\n", "?: 1-2 Cut | 3-5 Gash | 6 Dead"),
        ("1 (or less) Cut\n2-5 Gash\n6 (or more) Dead\n", "?: 1 or less Cut | 2-5 Gash | 6+ Dead"),
        ("d6 Wound\n1,3,5 Cut\n2,4,6 Gash\n", "d6: 1,3,5 Cut | 2,4,6 Gash"),
        ("- 1-2: Cut\n- 3-5 Gash\n- 6: Dead\n", "?: 1-2 Cut | 3-5 Gash | 6 Dead"),
        ("d6 Wound\n1-2 Cut\n3-4\nGash\n5-6 Dead\n", "d6: 1-2 Cut | 3-4 Gash | 5-6 Dead"),
    ],
)
def test_rows_are_found_however_they_are_typed(text, rows):
    assert summaries(text) == [rows]
    assert not warnings(text)


def test_a_first_row_among_other_words_is_warned_of():
    (told,) = warnings("Score 1-2 for a cut\n3-5 Gash\n6 Dead\n")
    assert told.endswith("could be its first row")
    assert not warnings("Wounds at levels 1-4\n1-5 Gash\n6 Dead\n")


@pytest.mark.parametrize(
    "table",
    [
        "Mood,Result\nBotch,Toe\n2,Cut\n3,Gash\n",
        "Mood,Wound,Days\nBotch,Toe,4\n2,Cut,1\n3,Gash,9\n",
    ],
)
def test_a_first_row_with_a_spoilt_band_is_no_header(table):
    assert warnings(table) == ["the row 'Toe' is left out, because 'Botch' is not a band"]


def test_each_row_may_be_a_table_of_its_own():
    grid = "Guide,Lost,Late,Safe\nScout,—,1,2-6\nSailor,1,2-3,4-6\nClerk,1-2,4-5,6\n"
    assert summaries(grid, "roads.csv", "d6") == [
        "d6: 1 Late | 2-6 Safe",
        "d6: 1 Lost | 2-3 Late | 4-6 Safe",
        "d6: 1-2 Lost | 4-5 Late | 6 Safe",
    ]


def test_columns_of_bands_need_no_header():
    grid = "Crab,1-4,—\nWolf,—,1-2\nOwl,—,3\nBear,—,4-6\nGull,5-6,—\n"
    assert summaries(grid, "t.csv") == ["?: 1-4 Crab | 5-6 Gull", "?: 1-2 Wolf | 3 Owl | 4-6 Bear"]


@pytest.mark.parametrize(
    "page",
    [
        "<table><tr><th>d6<th>R<tr><td>1-3<td>Cut</tr>3-4 Burn<tr><td>4-6<td>Gash</table>",
        "<table><tr><th>d6<th>R<tr><td>1-3</td>3-4 Burn<td>Cut<tr><td>4-6<td>Gash</table>",
        "<table><tr><th>d6<th>R<tr><td>1-3<td>Cut<tr><td>4-6<td>Gash</td><p>3-4 Burn</table>",
        "{|\n! d6 !! R\n|-\n| 1-3 || Cut\n|-\n3-4 Burn\n| 4-6 || Gash\n|}\n",
    ],
)
def test_text_in_no_cell_is_warned_of(page):
    assert warnings(page) == ["'3-4 Burn' stands within a table, but is in none of its rows"]


def test_a_list_of_modifiers_raises_no_alarm():
    assert not warnings(WOUNDS + "Blind\n\n- +2: Walk\n- +4: Strike\n- +6: Leap\n")


def test_steps_are_not_rolled():
    assert refusal("How to heal\n\n1. Rest\n2. Eat\n3. Sleep\n4. Wake\n").code == "no-table"


@pytest.mark.parametrize("name", GRID_FORMATS)
def test_numbering_that_starts_again_begins_another_table(name):
    rows = [["d6", "Wound"], ["1-2", "Cut"], ["3-6", "Gash"], ["1-3", "Limp"], ["5-6", "Lame"]]
    content = GRID_FORMATS[name](rows)
    assert summaries(content, name) == ["d6: 1-2 Cut | 3-6 Gash", "d6: 1-3 Limp | 5-6 Lame"]
    assert warnings(content, name) == [
        "this table is read as a table of its own, but could be the rest of the last"
    ]


@pytest.mark.parametrize(
    ("header", "numbers", "sizes"),
    [
        ("", "1 2 3 4 1 2 3 4", [4, 4]),
        ("d4 Wound\n", "1 2 3 4 1 2 3 4 5 6", [4, 6]),
        ("d4 Wound\n", "1 2 3 4 1 2 3 4 1 2 4", [4, 4, 3]),
        ("d6 Wound\n", "1 2 3 1 5 6", [6]),
        ("d4 Wound\n", "1 2 3 1", [4]),
        ("d8 Wound\n", "1-2 3-4 1-6 7-8", [4]),
        ("d6 Wound\n", "3 5 1 2 4 6", [6]),
    ],
)
def test_one_slip_is_no_fresh_start(header, numbers, sizes):
    rows = zip(numbers.split(), "ABCDEFGHIJK", strict=False)
    content = header + "".join(f"{band}. Scar {letter}\n" for band, letter in rows)
    assert [len(table.rows) for table in read(content)[0]] == sizes
    assert len(warnings(content)) == len(sizes) - 1


CURES = "- Warmth\n- Dry clothes\n- Shelter\n- A night of sleep\n"


@pytest.mark.parametrize(
    "above",
    [
        "At the start of each turn in the cold, roll 1d4 to stay awake.\n\nHow it ends",
        "- Chilled: roll 1d4 to stay awake.\n- Frozen: you fall.\n\nAny of these will end it:",
    ],
)
def test_bullets_borrow_no_dice_from_beyond_their_caption_or_from_another_list(above):
    assert summaries(f"{WOUNDS}{above}\n\n{CURES}") == ["d6: 1-3 Cut | 4-6 Gash"]


@pytest.mark.parametrize(
    "above",
    [
        "Cures\n\nRoll 1d4 to see what the healer asks for:",
        "When the healer comes, roll 1d4 on this table.\n\nCures",
        "- You may rest.\n- Or you may roll 1d4 for a cure:",
    ],
)
def test_bullets_take_the_dice_that_introduce_them(above):
    assert summaries(f"{WOUNDS}{above}\n\n{CURES}")[1].startswith("d4: 1 Warmth")


def test_a_list_of_bonuses_has_no_gaps_to_report():
    found = refusal("Aim:\n\n- +2 Against a door\n- +4 Against a cart\n- +6 Against a barn\n")
    assert found.code == "no-table"


def test_a_list_keeps_its_first_row_after_a_stray_two():
    text = "- +2 To hit while hidden.\n\nThe wound is one of:\n\n1. Cut\n2. Gash\n3. Break\n"
    assert summaries(text) == ["?: 1 Cut | 2 Gash | 3 Break"]
