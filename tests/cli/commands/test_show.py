"""`scathe show`."""

import json

import pytest
import yaml

import scathe
from scathe.model.ruleset import SECTIONS
from scathe.reports.catalogue.annotated_yaml import annotated
from scathe.reports.catalogue.origins import Catalogue
from support import EMBER, HEADER, loaded

BASE = """\
format: 1
id: base
constants:
  dc: {value: 10, assumed: Not given.}
enums:
  mood: [calm, wild]
sheet:
  mood: mood
tables:
  luck:
    inputs:
      bonus: {type: int, default: 0, assumed: An input.}
    roll: d6 + bonus
    rows:
      0-: Dire.
      1-3: Bad.
      4+: {text: Good., assumed: A row.}
modifiers:
  edge:
    terms:
      Flat: {value: dc, assumed: A term.}
      Gone: 1
actions:
  spare: {do: []}
"""
HOUSE = """\
format: 1
id: house
remove: [actions.spare, modifiers.edge.terms.Gone]
patch:
  tables.luck.rows.1-3.text: Awful.
  constants.dc: 12
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "house.yaml").write_text(HOUSE)


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_overview_lists_entries_by_section(cli):
    shown = lines(cli("show", "base.yaml", "--with", "house.yaml").out)
    assert shown[shown.index("Constants (1)") + 1] == "dc 12 [assumed] [house]"
    assert shown[shown.index("Tables (1)") + 1] == "luck roll d6 + bonus [assumed] [house]"
    assert "House rules on base: house" in shown
    assert not any("spare" in line for line in shown)


def test_a_section_is_listed_alone(cli):
    assert lines(cli("show", "base.yaml", "enums").out) == ["Enums (1)", "mood calm, wild"]


def test_an_entry_is_the_merged_rule_with_its_origins(cli):
    out = cli("show", "base.yaml", "luck", "--with", "house.yaml").out
    assert yaml.safe_load(out)["tables"]["luck"]["rows"]["1-3"] == {"text": "Awful."}
    assert lines(out)[:2] == [
        "# tables.luck, from base.yaml:10",
        "# tables.luck.rows.1-3.text is patched by house (house.yaml:5)",
    ]
    assert {"roll: d6 + bonus # base.yaml:13", "text: Awful. # house (house.yaml:5)"} < {
        *lines(out)
    }


def test_removals_are_explained(cli):
    part = cli("show", "base.yaml", "edge", "--with", "house.yaml")
    assert "# modifiers.edge.terms.Gone is removed by house (house.yaml:3)" in part.out
    whole = cli("show", "base.yaml", "spare", "--with", "house.yaml")
    assert whole.status == 1 and "'actions.spare' is removed by 'house'" in whole.err


@pytest.mark.parametrize(
    ("entry", "setting", "line"),
    [
        ("save_dc", "save_dc=14", "value: 14 # --set save_dc=14"),
        ("spend_luck", "spend_luck=false", "default: false # --set spend_luck=false"),
        ("one_hit", "force=9", "default: 9 # --set force=9"),
        ("luck", "luck=2", "# at the start: --set luck=2"),
        ("prone", "prone=true", "# at the start: --set prone=true"),
        ("duel", "thief.grit=5", "# at the start: --set thief.grit=5"),
    ],
)
def test_settings_show_where_they_apply(cli, entry, setting, line):
    assert line in lines(cli("show", EMBER, entry, "--set", setting).out)


def test_a_shared_name_shows_each_entry_unless_a_section_is_given(cli):
    assert list(yaml.safe_load(cli("show", "base.yaml", "mood").out)) == ["enums", "sheet"]
    assert list(yaml.safe_load(cli("show", "base.yaml", "sheet.mood").out)) == ["sheet"]


@pytest.mark.parametrize(("typed", "meant"), [("lukc", "luck"), ("table.luck", "tables.luck")])
def test_an_unknown_entry_gets_a_suggestion(cli, typed, meant):
    status, _, err = cli("show", "base.yaml", typed)
    assert status == 1 and f"did you mean '{meant}'?" in err


def test_assumed_lists_rows_terms_and_inputs(cli):
    notes = json.loads(cli("show", "base.yaml", "--assumed", "--json").out)["assumed"]
    assert {note["path"]: (note["text"], note["line"]) for note in notes} == {
        "constants.dc": ("Not given.", 4),
        "tables.luck.inputs.bonus": ("An input.", 12),
        "tables.luck.rows.4+": ("A row.", 17),
        "modifiers.edge.terms.Flat": ("A term.", 21),
    }
    assert lines(cli("show", "base.yaml", "dc", "--assumed").out) == [
        "constants.dc base.yaml:4",
        "Not given.",
        "",
        "dc: 1 assumption",
    ]


def test_an_entry_as_json(cli):
    (entry,) = json.loads(cli("show", "base.yaml", "dc", "--with", "house.yaml", "--json").out)[
        "entries"
    ]
    assert entry["rule"] == {"value": "12", "assumed": "Not given."}
    assert {
        part["path"]: (part["file"], part["line"], part["overlay"]) for part in entry["parts"]
    } == {
        "constants.dc": ("base.yaml", 4, None),
        "constants.dc.value": ("house.yaml", 6, "house"),
        "constants.dc.assumed": ("base.yaml", 4, None),
    }


@pytest.mark.parametrize("game", [game["id"] for game in scathe.rulesets()])
def test_what_is_printed_is_the_rule_as_yaml(game):
    catalogue = Catalogue(loaded(game))
    for section in SECTIONS:
        for name in catalogue.ruleset.section(section):
            merged = catalogue.merged(section, name)
            assert yaml.load(annotated(merged), yaml.CBaseLoader) == {section: {name: merged.rule}}


def test_text_cannot_take_over_the_terminal(cli, tmp_path):
    body = 'constants: {c: {value: 1, description: "\\e[2J", assumed: "\\e[2J"}}'
    (tmp_path / "odd.yaml").write_text(HEADER + body)
    for words in ([], ["c"], ["--assumed"]):
        status, out, _ = cli("show", "odd.yaml", *words)
        assert status == 0 and "[2J" in out and "\x1b" not in out


def test_a_bare_table_is_sent_to_import(cli, tmp_path):
    (tmp_path / "t.csv").write_text("d2,Result\n1,A\n2,B\n")
    status, _, err = cli("show", "t.csv")
    assert status == 1 and "scathe import" in err
