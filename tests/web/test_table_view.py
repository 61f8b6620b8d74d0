import io
import re
from pathlib import Path

import openpyxl
import pytest

import scathe
from scathe.api.table_survey import survey

FAULTY = "2d6\tWound\r\n2-4\tA scratch\r\n4-7\tWinded\r\n10-12\tBroken\r\n13\tDead"


def test_gaps_and_overlaps_are_drawn_on_the_roll(visitor):
    page = visitor.send("/table", "", text=FAULTY)
    assert "8-9 No row 25.0%" in page  # 5 + 4 ways in 36
    assert "Winded Overlaps 50.0%" in page  # 3 + 4 + 5 + 6
    assert "Dead Never rolled 0%" in page
    assert "\ufffd" not in page
    drawn = re.findall(
        r'class="(gap|overlap)"[^>]*><title>(\d+)', visitor.client.get("/table").text
    )
    assert drawn == [("overlap", "4"), ("gap", "8"), ("gap", "9")]


def test_a_table_downloads_as_yaml_that_loads(visitor):
    text = "d6,Hit\n1-2,Arm\n3-6,Body"
    assert "No problems" in visitor.send("/table", "", text=text)
    rules = scathe.load("hit.yaml", content=visitor.table_as_yaml(text).data)
    assert "Body" in str(scathe.Game(rules).perform(rules.tables[0], rolls=[3]))


def test_a_workbook_is_read_and_kept_for_other_dice(visitor):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Roll", "Hit"], ["1-2", "Arm"], ["3-6", "Body"]):
        book.active.append(row)
    book.save(file)
    file.seek(0)
    assert "Arm 33.3%" in visitor.send("/table", "", file=(file, "hits.xlsx"), roll="d6")
    assert "7-8 No row 25.0%" in visitor.send("/table", "", roll="d8")


SAMPLES = [
    path
    for folder in ("kinds", "libreoffice")
    for path in sorted((Path(__file__).parent.parent / "tables" / folder).iterdir())
    if path.stem not in ("answers", "dates")
]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_the_page_takes_every_format_that_check_does(visitor, path):
    page = visitor.send("/table", "", file=(io.BytesIO(path.read_bytes()), path.name))
    tables = scathe.inspect(path).tables
    assert page.count("Dice: ") == len(tables)
    assert visitor.table_as_yaml().status_code == (200 if tables else 422)


def test_what_is_no_table_is_explained(visitor):
    assert "nothing to check" in visitor.send("/table", "", text=" ", status=422)
    assert "Found no table" in visitor.send("/table", "", text="Once upon a time")
    assert visitor.table_as_yaml("Once upon a time").status_code == 422


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("d6,R\n1-4,a\n2-5,b\n3,c", [1, 2, 3, 2, 1, 0]),
        ("d4,R\n2 or less,a\n4+,b", [1, 1, 0, 1]),
        ("d66,R\n11-36,a\n42-66,b", [1] * 18 + [0] + [1] * 17),
    ],
)
def test_each_total_counts_the_rows_that_claim_it(text, claims):
    (table,) = survey("t.csv", text.encode()).tables
    assert [total.rows for total in table.totals] == claims


@pytest.mark.parametrize("above", ["Pick one of these at random.", "Roll 2d6 when you fall."])
def test_a_list_of_bullets_is_shown(visitor, above):
    text = f"d2 Wound\n1 Cut\n2 Gash\n\n# Scars\n\n{above}\n\n* Nick\n* Notch\n* Burn\n"
    assert "* Notch" in visitor.send("/table", "", text=text)


def test_a_large_die_is_drawn_in_few_bars(visitor):
    assert "501 No row 0.1%" in visitor.send("/table", "", text="d1000,R\n1-500,a\n502-1000,b")
    assert visitor.client.get("/table").text.count("<title>") == 1 + 3


def test_check_never_passes_off_an_old_copy_as_the_file(visitor):
    visitor.send("/table", "", file=(io.BytesIO(b"d2,R\n1,a\n2,b"), "t.csv"))
    assert "drop the file once more" in visitor.send("/table", "", check="", status=422)


def test_each_of_several_files_is_checked_and_may_name_the_others(visitor):
    wounds, scars = b"d2,R\n1,Cut\n2,Roll on Scars", b"d4,Result\n1-2,Nick\n4,Notch"
    files = [(io.BytesIO(wounds), "wounds.csv"), (io.BytesIO(scars), "scars.csv")]
    page = visitor.send("/table", "", file=files)
    assert "wounds.csv: No problems" in page
    assert "scars.csv: 1 error" in page
    assert "roll: scars" in visitor.table_as_yaml().text


def test_missing_dice_are_asked_for_by_the_field(visitor):
    page = visitor.send("/table", "", text="1-3,a\n4-6,b")
    assert "set Dice to 2d6" in page
    assert "--roll" not in page + visitor.send("/table", "", text="1-3,a\n4-6,b", roll="d6")


def test_a_table_that_was_passed_over_can_be_claimed(visitor):
    page = visitor.send("/table", "", text="d4,R\n1-4,a\n\nLevel,Boon\n1,b\n3,c")
    assert "No problems, but not all was checked" in page
    assert "2 No row 33.3%" in visitor.send("/table", "", table=1, dice="d3")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"band.5": "one"}, "'one' is not a band"),
        ({"band.5": "1, 2"}, "would be read as other rows"),
        ({"dice": "7"}, "has no dice in it"),
    ],
)
def test_a_bad_change_is_refused_and_the_table_stays(visitor, change, words):
    visitor.send("/table", "", text="d4,R\n1,a\n3-4,b")
    page = visitor.send("/table", "", table=0, status=422, **change)
    assert words in page
    assert "2 No row" in page
