"""A slip never changes how a table is read, and nothing within a table is lost in silence."""

import random

import pytest

from scathe.syntax.bands import parse_bands
from scathe.tables.detection import finding
from table_helpers import read
from table_layouts import GRID_FORMATS, LAYOUTS, SLIPS, WRITERS, made

ROUNDS = 2


def rows_of(table):
    return sorted((*parse_bands(row.name)[0], row.text) for row in table.rows)


@pytest.mark.parametrize(("name", "layout"), WRITERS)
def test_a_table_is_read_as_it_was_written_whatever_its_slip(name, layout):
    dice = random.Random(name + layout)
    for slip in SLIPS * ROUNDS:
        table = made(dice, slip)
        content = WRITERS[name, layout](table)
        tables, told = read(content, name)
        found = [(each.roll and each.roll.text, rows_of(each)) for each in tables]
        assert found == [(table.dice, sorted(table.rows))], content
        assert slip != "none" or not told, content


@pytest.mark.parametrize("name", GRID_FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_spoilt_band_loses_no_row_in_silence(name, layout):
    dice = random.Random(name + layout)
    for spoilt in ("Botch", "l-3", "?") * ROUNDS:
        table = made(dice, "none")
        rows = LAYOUTS[layout](table)
        places = [(row, at) for row in rows for at, cell in enumerate(row) if cell[-1].isdigit()]
        row, at = dice.choice([(row, at) for row, at in places if row[at] != table.dice])
        row[at] = spoilt
        content = GRID_FORMATS[name](rows)
        tables, told = read(content, name)
        texts = {row.text for each in tables for row in each.rows}
        is_whole = texts == {text for _, _, text in table.rows}
        assert is_whole or any(each.severity == "warning" for each in told), content


@pytest.mark.parametrize(("name", "layout"), [key for key in WRITERS if key[0] != "foundry.json"])
def test_a_row_that_a_layout_drops_is_found_out(name, layout, monkeypatch):
    table = made(random.Random(name + layout), "none")
    fill, lost = finding._fill, table.rows[1][2]

    def forgetful(draft, lines, beside):
        fill(draft, lines, beside)
        draft.lines = [line for line in draft.lines if line.cells[0].text != lost]

    monkeypatch.setattr(finding, "_fill", forgetful)
    _, told = read(WRITERS[name, layout](table), name)
    assert any(lost[:3] in each.message and each.severity == "warning" for each in told)


@pytest.mark.parametrize(
    ("content", "severity", "words"),
    [
        ("d6 Wound\nBotch Lose a toe\n1-3 Cut\n4-6 Gash\n", "warning", "'Botch Lose a toe' stands"),
        ("d6 Wound\n1-3 Cut\n4-6 Gash\nTriumph Unhurt\n", "warning", "could be a row with no band"),
        ("d6 Wound\n1-2 Cut\nl-3 Burn\n3-6 Gash\n", "warning", "could be a row with no band"),
        ("d6,R\n1-3,Cut\n,Burn\n4-6,Gash\n", "warning", "could be a row with no band"),
        ("d6,R\n1-3,Cut\nGrave\n4-6,Gash\n", "note", "'Grave' is read as a subheading"),
        ("|d6|R|\n|-|-|\n|1-3|Cut|\nBotch Burn\n|4-6|Gash|\n", "note", "'Botch Burn' is read as a"),
        ("d2/d2,1,2\n1,a,b\n2,c,d\nBotch,e,f\n", "warning", "'Botch e f' stands"),
        ("Roll,Wound,d6\n1,Cut,1-3\n2,Gash,4-6\n", "warning", "'d6' (1-3 … 4-6)"),
    ],
)
def test_what_is_no_row_is_told_of(content, severity, words):
    assert [each.severity for each in read(content)[1] if words in each.message] == [severity]


def test_an_empty_column_loses_nothing():
    assert read("d6,Result,Notes\n1-3,Cut,\n4-6,Gash,\n")[1] == []
