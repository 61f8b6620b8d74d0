"""What travels in a published file, a zip or a link. A d20 is under 16 on 15 faces."""

import base64
import io
import json
import zipfile
import zlib
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import scathe
from scathe.publishing import parcels
from scathe.publishing.parcels import Parcel
from support import ROOT

BASE = """\
# yaml-language-server: $schema=file:///home/ann/scathe/ruleset.schema.json
format: 1
id: stairs
include: [parts/falls.yaml]
constants: {dc: 11, bonus: 0}
"""
PART = "scenarios:\n  step:\n    do: [let face = d20]\n    report: {falls: face + bonus < dc}\n"
SMALL = Parcel("a.yaml", {"a.yaml": b"format: 1\nid: a\n", "b.xlsx": b"\xff\x00"}, [], {"x": "1"})


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return str(file)


def falls(rules):
    return scathe.odds(rules, "step").report["falls"][True]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def link_of(told):
    return "link1=" + base64.urlsafe_b64encode(zlib.compress(json.dumps(told).encode())).decode()


@pytest.fixture
def base(tmp_path):
    write(tmp_path / "secret-a" / "parts" / "falls.yaml", PART)
    write(tmp_path / "secret-a" / "diary.yaml", "secret: yes")
    return write(tmp_path / "secret-a" / "ruleset.yaml", BASE)


@pytest.mark.parametrize("named", ["{base}", "../secret-a", "../secret-a/ruleset.yaml"])
def test_only_what_is_read_travels_and_no_path(base, tmp_path, named):
    header = f"format: 1\nextends: '{named.format(base=base)}'\n"
    main = write(tmp_path / "secret-b" / "h.yaml", header + "id: hard\npatch: {constants.dc: 18}")
    more = write(tmp_path / "secret-c" / "m.yaml", header + "id: more\nconstants: {idle: 1}")
    parcel = parcels.gather(main, [more], {"bonus": "2"})
    assert {*parcel.files} == {
        *("h.yaml", "more/m.yaml", "stairs/ruleset.yaml", "stairs/parts/falls.yaml")
    }
    everything = repr(parcel)
    assert not [word for word in ("secret", "/home/ann", tmp_path.name) if word in everything]
    assert falls(parcels.opened(parcel).rules) == Fraction(15, 20)


def test_a_bundled_game_is_only_named(tmp_path):
    house = write(tmp_path / "h.yaml", "format: 1\nid: h\nextends: ninja\n")
    assert parcels.gather("ninja", [], {}) == Parcel("ninja")
    assert [*parcels.gather("ninja", [house], {}).files] == ["h.yaml"]


def test_a_workbook_loses_its_folder_and_its_author(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.properties.creator = "Ann Secret"
    for line in (["d6", "Hit"], ["1-3", "Arm"], ["4-6", "Leg"]):
        book.active.append(line)
    book.save(file := tmp_path / "hits.xlsx")
    with zipfile.ZipFile(file) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    noted = b'<x:absPath url="C:\\Secret\\" xmlns:x="x"/></workbook>'
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"</workbook>", noted)
    file.write_bytes(zipped(parts))
    new = zipfile.ZipFile(io.BytesIO(parcels.gather(str(file), [], {}).files["hits.xlsx"]))
    assert [name for name in new.namelist() if b"Secret" in new.read(name)] == []


def test_a_workbook_that_cannot_be_cleaned_is_refused():
    with pytest.raises(scathe.ScatheError, match="old Excel file"):
        parcels.gather(str(ROOT / "tests" / "tables" / "libreoffice" / "wounds.xls"), [], {})


def test_the_command_line_loads_a_zip_with_what_was_stacked_and_set(base, tmp_path, cli):
    house = write(tmp_path / "h.yaml", "format: 1\nid: hard\npatch: {constants.dc: 18}")
    file = tmp_path / "game.zip"
    file.write_bytes(parcels.to_zip(parcels.gather(base, [house], {"bonus": "2"})))
    assert "75.00%" in cli("odds", file, "step").out
    assert "80.00%" in cli("odds", file, "step", "--set", "bonus=1").out
    assert cli("check", file).status == 0
    assert "unzip" in cli("serve", file, "--no-browser", "--port", "0").err


def test_a_folder_that_somebody_zipped_is_loaded(tmp_path):
    files = {"my/game.yaml": BASE, "my/parts/falls.yaml": PART, "__MACOSX/my/._game.yaml": "\0"}
    (file := tmp_path / "game.ZIP").write_bytes(zipped(files))
    assert falls(scathe.load(file)) == Fraction(10, 20)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK", "damaged"),
        (zipped({"a.yaml": BASE})[:-30], "damaged"),
        (zipped({"../a.yaml": BASE}), "cannot lie in its folder"),
        (zipped({"/etc/a.yaml": BASE}), "cannot lie in its folder"),
        (zipped({"C:\\a.yaml": BASE}), "cannot lie in its folder"),
        (zipped({"a": "", "a/b.yaml": BASE}), "cannot lie in its folder"),
        (zipped({"a.yaml": " " * 21_000_000}), "unpacks to more than"),
        (zipped({"a.yaml": " " * 5_000_001}), "larger than the limit"),
        (zipped({"a.yaml": BASE}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({f"{n}.yaml": "" for n in range(200)}), "limit of 100 files"),
        (zipped({"a.txt": ""}), "holds no ruleset"),
        (zipped({"a.yaml": BASE, "b.yaml": BASE}), "several rulesets: a.yaml and b.yaml"),
        (zipped({"scathe.json": '{"main": "/etc/a.yaml"}'}), "does not hold it"),
        (zipped({"scathe.json": '{"version": 2}'}), "a later scathe"),
        (zipped({"scathe.json": '{"main": "ninja", "set": [1]}'}), "damaged"),
    ],
    ids=range(15),
)
def test_a_bad_zip_is_refused(data, words):
    with pytest.raises(scathe.ScatheError, match=words):
        parcels.from_zip(data, "game.zip")


def test_a_link_holds_the_parcel_and_the_view_and_any_less_of_it_is_refused():
    link = parcels.to_link(SMALL, "/odds", {})
    assert parcels.from_link(link, {}) == (SMALL, "/odds", [])
    for end in range(len(link)):
        with pytest.raises(scathe.ScatheError, match="cut short"):
            parcels.from_link(link[:end], {})


def test_a_link_only_names_what_the_page_holds():
    link = parcels.to_link(SMALL, "/", SMALL.files)
    assert parcels.from_link(link, SMALL.files) == (SMALL, "/", [])
    assert parcels.from_link(link, {**SMALL.files, "a.yaml": b"id: b"}).changed == ["a.yaml"]
    with pytest.raises(scathe.ScatheError, match="which this page does not hold"):
        parcels.from_link(link, {})


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("link2=AAAA", "a later scathe"),
        (link_of({"files": {"a": " " * 6_000_000}}), "unpacks to more than"),
        (link_of({"main": "../a", "view": "/", "files": {"../a": ""}}), "cannot lie"),
        (link_of({"main": "a", "view": "/", "files": {"a": 1}}), "damaged"),
        (link_of([]), "damaged"),
    ],
    ids=range(5),
)
def test_a_bad_link_is_refused(link, words):
    with pytest.raises(scathe.ScatheError, match=words):
        parcels.from_link(link, {})


@pytest.mark.parametrize("view", ["//elsewhere.invalid", "javascript:1", "/rulebook.html"])
def test_a_link_leads_only_to_a_view(view):
    assert parcels.from_link(link_of({"main": "ninja", "view": view, "files": {}}), {}).view == "/"


def test_a_damaged_workbook_travels_as_it_is():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.xml"), "<sheet/>")
    whole = buffer.getvalue()
    for at, byte in product(range(len(whole)), (0, 12, 255)):
        damaged = whole[:at] + bytes([byte]) + whole[at + 1 :]
        assert parcels.without_traces(Path("a.xlsx"), damaged) == damaged
