"""Rosters: a spreadsheet's rows as profiles."""

import io
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import scathe
from scathe.api.overlays import overlay_text
from scathe.api.rules import inspect
from scathe.editor.language.navigation import definition, rename
from scathe.editor.language.open_files import Cursor, OpenFiles
from scathe.loading.ruleset_writer import ruleset_text, sections
from support import HEADER

GAME = (
    HEADER
    + """
enums: {place: [head, left_arm], stance: [guard, all_out]}
sheet:
  to_hit: {type: int, default: 6, title: Weapon Skill}
  share: number
  weapon: dice
  flies: bool
  armour: {type: int, per: place}
  weak_spots: list of place
conditions: {hasted: {}, tired: {levels: 3}}
choices: {opening: {type: stance, default: guard}}
scenarios:
  swing:
    cast: {ours: {}}
    do: let rolled = d6
    report: {hits: rolled >= ours.to_hit}
rosters:
"""
)
UNITS = "Unit,To hit\nLevy,5+\nTown Guard,4+\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(sheet=UNITS, roster="units.csv", more="", file="units.csv"):
    Path(file).write_text(sheet, encoding="utf-8")
    Path("game.yaml").write_text(f"{GAME}  units: {roster}\n{more}", encoding="utf-8")
    return "game.yaml"


def house(text):
    Path("house.yaml").write_text(f"format: 1\nid: house\nextends: game.yaml\n{text}")
    return "house.yaml"


def profiles(file, **options):
    return sections(scathe.load(file, **options).program.ruleset)["profiles"]


def members(file, name="units", **options):
    roster = scathe.load(file, **options).program.ruleset.rosters[name]
    return [each.text for each in roster.profiles]


def fault(file):
    (found,) = [each for each in scathe.check(file) if each.severity == "error"]
    return found


@pytest.mark.parametrize(
    ("file", "sheet"),
    [
        ("units.csv", UNITS),
        ("units.csv", "Army list;;\n;;\n;UNIT;TO-HIT\n;Levy;5\n;;\n;Town Guard;+4\n"),
        ("units.csv", "Army list,draft\nUnit,To hit,Share\nLevy,5,\n# Guards\nTown Guard,4,-\n"),
        ("units.tsv", "\tweapon skill\nLevy\t5.0\n\tweapon skill\nTown Guard\t4 (drilled)\n"),
        ("units.md", "# Army\n\n| Unit | To hit |\n|-|-|\n| Levy | 5+ |\n| **Town Guard** | 4+ |"),
    ],
)
def test_how_a_sheet_is_saved_makes_no_difference(file, sheet):
    assert profiles(write(sheet, file, file=file)) == {
        "levy": {"to_hit": "5"},
        "town_guard": {"title": "Town Guard", "to_hit": "4"},
    }


@pytest.mark.parametrize(
    ("heading", "cell", "given"),
    [
        ("To hit", "−1", {"to_hit": "-1"}),
        ("To hit", "45%", {"to_hit": "45"}),
        ("To hit", "–", {}),
        ("Share", "1/2", {"share": "1/2"}),
        ("Share", "1½", {"share": "3/2"}),
        ("Share", "0,25", {"share": "0.25"}),
        ("Share", "1.200,5", {"share": "1200.5"}),
        ("Share", "1.5E+01", {"share": "15"}),
        ("Weapon", "1D6 + 2", {"weapon": "1d6 + 2"}),
        ("Weapon", "5 (1d6 + 2)", {"weapon": "1d6 + 2"}),
        ("Flies", "Yes", {"flies": "true"}),
        ("Armour", "2", {"armour": {"else": "2"}}),
        ("Armour (left arm)", "2", {"armour": {"left_arm": "2"}}),
        ("Head", "2", {"armour": {"head": "2"}}),
        ("Weak spots", "Head, Left arm", {"weak_spots": ["head", "left_arm"]}),
        ("Hasted", "x", {"conditions": ["hasted"]}),
        ("Conditions", "Hasted", {"conditions": ["hasted"]}),
        ("Tired", "2", {"conditions": {"tired": "2"}}),
        ("Opening", "All out", {"opening": "all_out"}),
    ],
)
def test_a_cell_is_read_as_books_print_it(heading, cell, given):
    assert profiles(write(f"Unit;{heading}\nLevy;{cell}\n")) == {"levy": given}


def test_names():
    sheet = "Unit,To hit\nÉpéiste,1\n1st Foot,2\nKing's Own (elite),3\n"
    assert members(write(sheet)) == ["épéiste", "the_1st_foot", "kings_own_elite"]


@pytest.mark.parametrize(
    ("sheet", "words", "line", "column"),
    [
        ("Army\n\nUnit,To hit\nLevy,lots\n", "row 4 (Levy), column 'To hit'", 4, 6),
        ("Unit,To hit\nLevy,d6\n", "the type 'dice'", 2, 6),
        ("Unit;Share\nLevy;1,250\n", "write 1250", 2, 6),
        ("Unit,Share\nLevy,2024-01-02\n", "made a date", 2, 6),
        ("Unit,Opening\nLevy,gaurd\n", "did you mean 'guard'?", 2, 6),
        ("Unit,To hti\nLevy,3\n", "did you mean 'to_hit'?", 1, 6),
        ("Unit,To hit,Weapon skill\nLevy,3,4\n", "both fill 'to_hit'", 1, 13),
        ("Unit,To hit\nLevy,3\nLEVY,4\n", "row 3 is a second 'levy'", 3, 1),
        ("Unit,To hit\nLevy,3\n,4\n", "row 3 has no name", 3, 1),
        ("Flies,Unit\nno,Levy\n", "'name: Unit'", 1, 7),
        ("To hit,Unit\n3,Levy\n", "'name: Unit'", 1, 1),
        ("Unit,To hit\nLevy,3,4\n", "under no heading", 2, 8),
    ],
)
def test_a_fault_is_shown_in_the_sheet(sheet, words, line, column):
    found = fault(write(sheet))
    assert words in str(found)
    assert (found.file, found.line, found.column) == ("units.csv", line, column)


def test_columns_can_be_renamed_skipped_and_laid_over_a_profile():
    roster = "{file: units.csv, name: unit, columns: {ws: to_hit}, skip: [No., Notes], like: bird}"
    file = write("No.,Unit,WS,Notes\n1,Rook,3,Loud\n", roster, "profiles: {bird: {flies: yes}}")
    assert profiles(file)["rook"] == {"to_hit": "3", "like": ["bird"]}


def test_a_row_does_not_replace_a_declared_profile():
    assert "already the name" in fault(write(more="profiles: {levy: {}}")).message


def test_one_of_several_tables():
    table = "| Unit | To hit |\n|-|-|\n| {} | 5 |\n\n"
    sheet = f"# Foot\n\n{table.format('Levy')}# Horse\n\n{table.format('Knights')}"
    assert "Foot or Horse" in fault(write(sheet, "army.md", file="army.md")).fix
    assert members(write(sheet, "{file: army.md, table: horse}", file="army.md")) == ["knights"]


def test_a_workbook():
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet("Foot")
    for row in (["Army"], [], ["Unit", "To hit", "Share", "Flies"], ["Levy", 5.0, 0.5, True]):
        sheet.append(row)
    sheet.merge_cells("A1:D1")
    book.save("army.xlsx")
    file = write(roster="army.xlsx")
    assert profiles(file) == {"levy": {"to_hit": "5", "share": "0.5", "flies": "true"}}
    sheet.append(["Ogre", "lots"])
    book.save("army.xlsx")
    assert "row 5 (Ogre), column 'To hit'" in fault(file).message


def test_the_file_is_in_the_folder():
    write(roster="../units.csv")
    Path("inner").mkdir()
    Path("game.yaml").rename("inner/game.yaml")
    assert "not a file in the ruleset's folder" in fault("inner/game.yaml").message


def test_the_file_is_watched_and_may_be_unsaved():
    found = inspect(write(), unsaved={Path("units.csv"): "Unit,To hit\nOgre,2\n"})
    assert found.rules.files == [Path("game.yaml"), Path("units.csv")]
    assert list(found.rules.program.profiles) == ["ogre"]


def test_a_roster_stands_for_its_profiles_in_a_sweep():
    rules = scathe.load(write(more="  all: [ogre, units]\nprofiles: {ogre: {to_hit: 2}}"))
    for listed in ("all", "ogre,units", ["ogre", "units"]):
        points = scathe.sweep(rules, "swing", {"ours.like": listed}).points
        assert [(name, odds.report["hits"][True]) for (name,), odds in points.items()] == [
            ("ogre", Fraction(5, 6)),
            ("levy", Fraction(2, 6)),
            ("town_guard", Fraction(3, 6)),
        ]


@pytest.mark.parametrize(("listed", "code"), [("[units]", "cycle"), ("[nobody]", "unknown-name")])
def test_a_faulty_list(listed, code):
    assert fault(write(roster=listed)).code == code


@pytest.mark.parametrize(
    ("overlay", "expected"),
    [
        ("patch: {profiles.levy.to_hit: 2}", {"levy": "2", "town_guard": "4"}),
        ("remove: profiles.levy", {"town_guard": "4"}),
        (
            "profiles: {ogre: {to_hit: 1}}\nadd: {rosters.units: [ogre]}",
            {"levy": "5", "town_guard": "4", "ogre": "1"},
        ),
        ("patch: {rosters.units: new.csv}", {"orc": "3", "levy": "6"}),
        (
            "patch: {rosters.units.file: new.csv, profiles.orc.to_hit: 1}",
            {"orc": "1", "levy": "6"},
        ),
        ("remove: rosters.units\nrosters: {units: new.csv}", {"orc": "3", "levy": "6"}),
    ],
)
def test_an_overlay_changes_a_roster_and_can_be_written_again(overlay, expected):
    write()
    Path("new.csv").write_text("Unit,To hit\nOrc,3\nLevy,6\n")
    ruleset = scathe.load("game.yaml", overlays=[house(overlay)]).program.ruleset
    Path("out").mkdir()
    Path("out/whole.yaml").write_text(ruleset_text(ruleset))
    Path("out/tuned.yaml").write_text(overlay_text(ruleset, Path("game.yaml"), folder=Path("out")))
    for file in ("house.yaml", "out/whole.yaml", "out/tuned.yaml"):
        assert members(file) == list(expected)
        assert {name: each["to_hit"] for name, each in profiles(file).items()} == expected


def test_a_patch_outlasts_a_later_change_of_columns():
    write("Unit,To hit,Flies\nLevy,5,yes\n", "{file: units.csv, skip: Flies}")
    Path("later.yaml").write_text("format: 1\nid: later\nremove: rosters.units.skip")
    overlays = [house("patch: {profiles.levy.to_hit: 2}"), "later.yaml"]
    assert profiles("game.yaml", overlays=overlays) == {"levy": {"to_hit": "2", "flies": "true"}}


def test_a_written_setting_leaves_the_sheet_live():
    ruleset = scathe.load(write(), settings={"levy.to_hit": 2}).program.ruleset
    Path("tuned.yaml").write_text(overlay_text(ruleset, Path("game.yaml"), folder=Path()))
    write(UNITS + "Ogre,3\n")
    assert [each["to_hit"] for each in profiles("tuned.yaml").values()] == ["2", "4", "3"]


def test_the_commands_know_it(cli):
    file = write()
    assert "units.csv: levy, town_guard" in cli("show", file, "rosters").out
    assert "units.csv:3" in cli("show", file, "town_guard").out
    assert "| Town Guard | 4 |" in cli("export", file, "--to", "markdown").out
    assert "to_hit" in cli("compare", file, house("patch: {profiles.levy.to_hit: 2}")).out


def test_a_row_joins_a_game_in_play(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("add ana=town_guard\n"))
    assert cli("play", write(), "--save", "game.json").status == 0
    assert scathe.Game.open(scathe.load("game.yaml"), "game.json")["ana"].sheet["to_hit"] == 4


def test_an_editor_finds_a_row_and_renames_it(tmp_path):
    file = tmp_path / write(more="  elite: [town_guard]")
    at = file.read_text().index("town_guard")
    assert definition(Cursor(OpenFiles(), file, at)).text == "Town Guard"
    words = rename(Cursor(OpenFiles(), file, at), "watch")
    assert [word.text for word in words] == ["town_guard", "Town Guard"]


def test_an_editor_leaves_a_workbook_alone(tmp_path):
    (book := openpyxl.Workbook()).active.append(["Unit", "To hit"])
    book.active.append(["Levy", 5])
    book.save("units.xlsx")
    file = tmp_path / write(roster="units.xlsx", more="  elite: [levy]")
    with pytest.raises(scathe.ScatheError, match=r"is a row of units\.xlsx"):
        rename(Cursor(OpenFiles(), file, file.read_text().index("levy")), "watch")
    with pytest.raises(scathe.ScatheError, match=r"columns: \{To hit"):
        rename(Cursor(OpenFiles(), file, file.read_text().index("to_hit")), "aim")
