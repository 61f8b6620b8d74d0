"""A designer settles how a table is read, and mends its bands in place."""

import json

import pytest

import scathe
from scathe import Correction
from scathe.cli.main import main
from scathe.diagnostics import Problems
from scathe.tables.reading import find_tables
from scathe.tables.surveying.mending import mended
from table_helpers import summary, workbook

TWO_COLUMNS = "Roll,Wound,d6\n1,Cut,1-3\n2,Gash,4-6\n"
TWO_TABLES = "d4,Arm\n1-2,a\n3-6,b\n\nd4,Leg\n1-2,c\n3-4,d\n"


def corrected(content, name="t.csv", **told):
    found = scathe.inspect(name, content=content, corrections=[Correction(**told)])
    tables = found.program.ruleset.tables.values() if found.program else []
    return [*map(summary, tables), *(each.message for each in found.diagnostics)]


@pytest.mark.parametrize(
    ("content", "told", "expected"),
    [
        (TWO_COLUMNS, {"bands": "D6"}, ["d6: 1-3 Cut/1 | 4-6 Gash/2"]),
        (TWO_COLUMNS, {"bands": 3}, ["d6: 1-3 Cut/1 | 4-6 Gash/2"]),
        (TWO_COLUMNS, {"bands": 1, "dice": "d2"}, ["d2: 1 Cut/1-3 | 2 Gash/4-6"]),
        (TWO_TABLES, {"dice": "d6", "at": 2}, ["d6: 1-2 a | 3-6 b", "d4: 1-2 c | 3-4 d"]),
        ("Level,Boon\n1,a\n2-3,b\n", {"dice": "d3"}, ["d3: 1 a | 2-3 b"]),
        ("6,Wound\n1-3,a\n4-6,b\n", {"header": 1, "dice": "d6"}, ["d6: 1-3 a | 4-6 b"]),
        ("Ash\nElm\nOak\nYew\n", {"header": 1, "dice": "d3"}, ["d3: 1 Elm | 2 Oak | 3 Yew"]),
        ("Result\nElm\nOak\n", {"header": 0, "dice": "d3"}, ["d3: 1 Result | 2 Elm | 3 Oak"]),
        (TWO_COLUMNS, {"bands": "d8"}, ["the table has no column 'd8'"]),
        (TWO_COLUMNS, {"header": 9}, ["no table stands at '9'"]),
        (TWO_COLUMNS, {"dice": "7"}, ["'7' has no dice in it"]),
    ],
)
def test_corrections(content, told, expected):
    assert corrected(content, **told) == expected


def test_a_place_in_a_workbook_names_its_sheet():
    data = workbook(Arm=[["d4", "R"], ["1-4", "a"]], Leg=[["d4", "R"], ["1-6", "b"]])
    assert corrected(data, "t.xlsx", dice="d6", at="Leg:2") == ["d4: 1-4 a", "d6: 1-6 b"]


def test_check_and_import_take_them_as_options(tmp_path, capsys):
    (file := tmp_path / "t.csv").write_text(TWO_COLUMNS)
    main(["check", str(file)])
    said = capsys.readouterr().out
    assert "'Roll' (1 … 2), but could be 'd6' (1-3 … 4-6)" in said
    assert "no problems" not in said
    assert main(["check", str(file), "--bands", "d6", "--strict"]) == 0
    assert main(["import", str(file), "--bands", "3", "--header", "1", "--dice", "2d3-1+1"]) == 0
    assert "roll: 2d3 - 1 + 1" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "before", "old", "new"),
    [
        ("t.csv", 'd6;Plaie\r\n1-2;"Côte\r\nfêlée"\r\n4-6;b\r\n', "4-6", "3-6"),
        ("t.csv", 'd6,R\r\n1-2,a\r\n4-6,"b\nc"\r\n', "4-6", "3-6"),
        ("t.md", "| d6 | R |\n|-|-|\n| **1–2** | é |\n| **4–6** | b |\n", "4–6", "3–6"),
        ("t.txt", "d6 Wound\r1-2. Cut\r4-6. Gash\r", "4-6", "3-6"),
        ("t.csv", "d6 min,d6 max,R\n1,2,a\n4,6,b\n", "4,6", "3,6"),
        ("t.html", "<table><tr><th>d6<th>R<tr><td>1-2<td>a<tr><td>4&ndash;6<td>b", ">4&", ">3&"),
        ("t.tex", "\\begin{tabular}{ll}d6&R\\\\1--2&a\\\\4--6&b\\end{tabular}", "4--6", "3--6"),
        (
            "t.json",
            json.dumps({"formula": "d6", "results": [{"range": [1, 2]}, {"range": [4, 6]}]}),
            "[4, 6]",
            "[3, 6]",
        ),
    ],
)
def test_a_mend_changes_only_its_band(name, before, old, new, encoding):
    data = before.encode(encoding)
    (table,) = find_tables(data, name, None, Problems()).ruleset.tables.values()
    assert mended(data, {table.rows[1].span: "3-6"}) == before.replace(old, new).encode(encoding)


def test_a_band_that_the_encoding_lacks_is_refused():
    data = "d6,R\n1-2,Côte\n4-6,b\n".encode("cp1252")
    (table,) = find_tables(data, "t.csv", None, Problems()).ruleset.tables.values()
    with pytest.raises(scathe.ScatheError, match="has no '≥'"):
        mended(data, {table.rows[1].span: "≥3"})
