"""Files that LibreOffice 7.4 wrote, with merged cells, percentages, formulas and an empty sheet."""

from pathlib import Path

import pytest

from table_helpers import read, refusal, summaries

SAVED = Path(__file__).parents[1] / "libreoffice"
WOUNDS = (
    "d8: 1-2 Côte fêlée/Rest/25% | 3-6 Cut and torn/Rest/50% | 7 Break/Splint/12.5% | 8 Dead//12.5%"
)


@pytest.mark.parametrize("name", ["wounds.xlsx", "wounds.ods", "wounds.xls", "wounds.html"])
def test_every_kind_of_workbook_gives_the_same_tables(name):
    data = (SAVED / name).read_bytes()
    assert summaries(data, name) == [WOUNDS, "d100: 1-75 Lip\nsplit | 76-100 Ear"]
    (wounds, _), found = read(data, name)
    assert (wounds.name, found) == ("house_wounds", [])
    if name != "wounds.html":
        assert str(wounds.rows[2].span) == f"{name}[Wounds]:7:1"


def test_unicode_text_which_has_no_merged_cells():
    data = (SAVED / "wounds.csv").read_bytes()
    assert data.startswith(b"\xff\xfe")
    assert summaries(data, "wounds.csv") == [WOUNDS.replace("torn/Rest", "torn/")]


@pytest.mark.parametrize("name", ["dates.ods", "dates.xls"])
def test_a_band_that_became_a_date(name):
    fault = refusal((SAVED / name).read_bytes(), name)
    assert (fault.code, fault.line) == ("spreadsheet-date", 2)


@pytest.mark.parametrize("name", ["wounds.xlsx", "wounds.ods", "wounds.xls"])
def test_a_workbook_that_is_cut_short(name):
    assert refusal((SAVED / name).read_bytes()[:3000], name).code == "table-format"
