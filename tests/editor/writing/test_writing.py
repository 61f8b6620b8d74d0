"""What is written for a designer loads, does what it says, and leaves the rest alone."""

import difflib
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

import scathe
from scathe.api.play import Session
from scathe.editor.writing.additions import KINDS, added, turn_as_example
from scathe.editor.writing.grids import grid_of
from scathe.editor.writing.harm_steps import rolled_after
from scathe.editor.writing.revision import with_settings_written
from scathe.editor.writing.row_chances import chances_of

GAME = """\
format: 1
id: scrapes
constants:
  dc: 11  # hard enough
  bonus: {value: 0, description: Added.}
enums:
  place: [head, body]
sheet:
  health: {type: int, default: 8, min: 0}
  armour: {type: int, per: place}
  weapon: dice
events: [dawn]
conditions:
  dazed: {lasts: {dawn: d4}}
choices:
  dodge: {by: player, type: bool, default: false}
tables:
  harm:
    roll: d6
    columns:
      days: {type: int, default: 0}
    rows:
      # the light end
      1-3: A scratch.   # most of them
      4-5: {text: A cut., days: 2}
      6:
        text: A knock.
        do:
          - gain: dazed
  where:
    key: [place, d4]
    rows:
      head: {1: Eye., 2-4: Scalp.}
      body: Ribs.
actions:
  strike:
    inputs: {foe: character}
    do:
      - when: d20 + bonus >= dc and not choose(dodge)
        do: foe.health -= 2
profiles:
  knight: {health: 12}  # tough
  page:
rosters:
  beasts: beasts.csv
scenarios:
  duel:
    inputs:
      blows: {type: int, default: 1}
    cast: [knight, wolf]
    repeat: {call: knight.strike(wolf)}
    rounds: blows
    report: {hurt: wolf.health < 5}
"""
BEASTS = 'Beasts\n\nName;Health;Weapon\nWolf;5;d6\n# rare\n"Cave Bear";20;2d6\n'
HOUSE = "format: 1\nid: house\nextends: scrapes.yaml\n"


class Desk:
    """Saves whatever is written, and tells which lines that changed."""

    def __init__(self, main):
        self.main = main

    @property
    def rules(self):
        return scathe.load(self.main)

    def check(self, texts):
        return scathe.inspect(self.main, unsaved={Path(s.name): text for s, text in texts.items()})

    def grid(self, name):
        return grid_of(scathe.inspect(self.main).program.ruleset, name)

    def save(self, texts):
        changed = []
        for source, text in texts.items():
            Path(source.name).write_text(text, encoding="utf-8")
            lines = difflib.unified_diff(source.text.splitlines(), text.splitlines(), n=0)
            changed += [line for line in list(lines)[2:] if line[0] != "@"]
        return changed

    def tried(self, settings):
        tuned = (rules := self.rules).with_settings(settings)
        return self.save(with_settings_written(rules.program.ruleset, tuned.program.ruleset))


@pytest.fixture
def desk(tmp_path):
    for name, text in {"scrapes.yaml": GAME, "beasts.csv": BEASTS}.items():
        (tmp_path / name).write_text(text)
    return Desk(tmp_path / "scrapes.yaml")


@pytest.fixture
def house(desk):
    desk.main.with_name("house.yaml").write_text(HOUSE)
    return Desk(desk.main.with_name("house.yaml"))


SHAPES = {
    "block": GAME,
    "flow": yaml.dump(
        yaml.load(GAME.replace("page:", "page: {}"), yaml.BaseLoader),
        default_flow_style=True,
        sort_keys=False,
    ),
    "overlay": HOUSE,
    "bare": "format: 1\nid: bare",
    "bundled": "format: 1\nid: mine\nextends: gladiators\n",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_kind_of_entry_is_added_twice_and_works(desk, shape):
    own = Desk(desk.main.with_name("own.yaml"))
    own.main.write_text(SHAPES[shape])
    for kind in [*KINDS] * (1 + (shape == "block")):
        rules = own.rules
        texts, new = added(rules, kind, own.check)
        changed = own.save(texts)
        assert new.name in own.rules.program.ruleset.section(f"{kind}s").keys() - (
            rules.program.ruleset.section(f"{kind}s")
        )
        assert shape == "flow" or not [line for line in changed if line[0] == "-"]
        if kind == "scenario":
            assert scathe.odds(own.rules, new.name).report
    assert not scathe.run_examples(own.rules).failures


def test_a_cell_changes_only_its_line(desk):
    assert desk.save(desk.grid("tables.harm").fill(0, [{1: "Nothing: much"}])) == [
        "-      1-3: A scratch.   # most of them",
        '+      1-3: "Nothing: much"   # most of them',
    ]
    assert desk.save(desk.grid("tables.harm").fill(0, [{0: "1-2", 1: "Fine.", 2: "+1"}]))[1:] == [
        "+      1-2: {text: Fine., days: 1}   # most of them"
    ]
    assert desk.save(desk.grid("tables.harm").fill(3, [{0: "3", 1: "Ouch."}])) == [
        "+      3: Ouch."
    ]
    assert [row.cells[0] for row in desk.grid("tables.harm").rows] == ["1-2", "3", "4-5", "6"]
    steps = {3: "gain: dazed, health -= 1"}
    assert desk.save(desk.grid("tables.harm").fill(3, [steps])) == ["+          - health -= 1"]
    assert desk.save(desk.grid("tables.where").fill(1, [{1: "Ear."}]))[1:] == [
        "+      head: {1: Eye., 2-4: Ear.}"
    ]
    assert desk.save(desk.grid("profiles").fill(0, [{1: "14"}, {1: "3"}]))[2:] == [
        "+  knight: {health: 14}  # tough",
        "+  page: {health: 3}",
    ]
    assert desk.rules


def test_a_table_is_rolled_for_whoever_an_action_harms(desk, house):
    for own in (house, desk):
        changed = own.save(rolled_after(own.rules.program.ruleset, "harm", 0))
        game = scathe.Game(own.rules, characters=["knight", "wolf"])
        game.perform("strike", {"foe": "wolf"}, rolls=[20, 6, 1])
        assert (game["wolf"].conditions, game["knight"].conditions) == (["dazed"], [])
    assert [line[1:].strip() for line in changed] == [
        "do: foe.health -= 2",
        "do:",
        "- foe.health -= 2",
        "- roll: foe.harm",
    ]


def test_chances_are_shown_while_a_table_has_a_gap(desk):
    desk.save(desk.grid("tables.harm").remove(1))
    found = scathe.inspect(desk.main)
    assert found.rules is None
    rows = grid_of(found.program.ruleset, "tables.harm").rows
    chances, _ = chances_of(found.program, "harm", is_sound=False)
    assert [chances[row.span] for row in rows] == [
        Fraction(1, 2),
        Fraction(1, 6),
    ]


@pytest.mark.parametrize("heading", ["", "d6\tInjury\tDays\r\n"])
@pytest.mark.parametrize("where", ["desk", "house"])
def test_rows_are_pasted_from_a_spreadsheet(request, where, heading):
    own = request.getfixturevalue(where)
    cells = '1\tA\t\r\n2\t"B, ""b"""\t1\r\n3-4\tC\t\r\n5-6\tD\td4\r\n\t\t\r\n'
    own.save(own.grid("tables.harm").paste(0, 0, heading + cells))
    assert [row.cells[:3] for row in own.grid("tables.harm").rows] == [
        ["1", "A", ""],
        ["2", 'B, "b"', "1"],
        ["3-4", "C", ""],
        ["5-6", "D", "d4"],
    ]
    own.save(
        own.grid("profiles").paste(2, 0, "Name\tWeapon\tHEALTH\nTown Guard\t1D6\t+9\nKnight\td8\t7")
    )
    game = scathe.Game(own.rules, characters=["town_guard", "knight"])
    assert [game[name].sheet["health"] for name in game.characters] == [9, 7]


@pytest.mark.parametrize(
    ("cells", "words"),
    [("6\tAgain", "two rows"), ("1\ta\t1\tb\tc", "room for"), ("d6\ta\tDaze\n1\tb\t2", "'Daze'")],
)
def test_a_paste_that_does_not_fit_is_refused(desk, cells, words):
    with pytest.raises(scathe.ScatheError, match=words):
        desk.grid("tables.harm").paste(0, 0, cells)


def test_a_roster_is_changed_in_its_file(desk):
    assert desk.save(desk.grid("rosters.beasts").paste(1, 1, "22\n")) == [
        '-"Cave Bear";20;2d6',
        "+Cave Bear;22;2d6",
    ]
    assert desk.save(desk.grid("rosters.beasts").paste(2, 0, "=Rat; big\t1\n")) == [
        '+"\'=Rat; big";1;'
    ]
    assert desk.save(desk.grid("rosters.beasts").remove(1)) == ["-Cave Bear;22;2d6"]
    assert list(desk.rules.program.profiles) == ["knight", "page", "wolf", "rat_big"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Health,Weapon\nWolf,5,d6",
        'sep=;\n"Name";"Health";"Weapon"\n"Wolf";"5";"d6"\n',
        ",Name,,Health,Weapon\n,,,,\n,Wolf,,5,d6\n",
        "Name\tWeapon\tHealth\nWolf\td6\n",
        'Name, Description, Health, Weapon\nWolf, "Grey,\nand lean", 5, d6\nRat, Small, 1, 1\n',
        "| Name | Health | Weapon |\n| Wolf | 5 | d6 |\n",
    ],
)
def test_a_cell_is_found_however_the_roster_was_saved(desk, sheet):
    desk.main.with_name("beasts.csv").write_text(sheet)
    grid = desk.grid("rosters.beasts")
    health = [column.title for column in grid.columns].index("Health")
    desk.save(grid.fill(0, [{health: "9"}]))
    wolf = scathe.Game(desk.rules, characters=["wolf"]).sheet
    assert (wolf["health"], wolf["weapon"]) == (9, "d6")
    assert scathe.odds(desk.rules, "duel").report["hurt"].get(True, 0) == 0


def test_an_overlay_gets_patches_and_then_changes_them(house):
    assert house.save(house.grid("tables.harm").fill(1, [{2: "3"}])) == [
        "+patch:",
        "+  tables.harm.rows.4-5.days: 3",
    ]
    assert house.save(house.grid("tables.harm").fill(1, [{2: "4"}]))[1:] == [
        "+  tables.harm.rows.4-5.days: 4"
    ]
    for cell in ("", "5", ""):
        house.save(house.grid("tables.harm").fill(1, [{2: cell}]))
        assert house.grid("tables.harm").rows[1].cells[2] == cell and house.rules
    house.save(house.grid("rosters.beasts").fill(0, [{1: "6"}]))
    house.save(house.grid("profiles").remove(1))
    assert scathe.Game(house.rules, characters=["wolf"]).sheet["health"] == 6
    assert "page" not in house.rules.program.profiles
    assert house.main.with_name("scrapes.yaml").read_text() == GAME


@pytest.mark.parametrize("where", ["desk", "house"])
@pytest.mark.parametrize(
    ("settings", "chance"),
    [
        ({"dc": "16", "bonus": "1"}, Fraction(6, 20)),
        ({"blows": "2"}, Fraction(3, 4)),
        ({"dodge": "true"}, 0),
        ({"knight.dodge": "health > 20", "wolf.health": "7", "blows": "2"}, Fraction(1, 4)),
        ({"health": "4", "armour[head]": "1", "dazed": "true"}, 1),
    ],
)
def test_what_was_tried_is_written_in(request, where, settings, chance):
    own = request.getfixturevalue(where)
    own.tried(settings)
    assert scathe.odds(own.rules, "duel").report["hurt"].get(True, 0) == chance


def test_a_tried_constant_keeps_its_comment_or_becomes_a_patch(desk, house):
    assert house.tried({"dc": "12"}) == ["+patch:", "+  constants.dc: 12"]
    assert desk.tried({"dc": "13"})[1:] == ["+  dc: 13  # hard enough"]
    assert desk.tried({"cave_bear.health": "30"})[1:] == ["+Cave Bear;30;2d6"]


def test_a_turn_becomes_an_example_of_what_happened(desk):
    session = Session(desk.rules, seed=1, cast=["Sir Kay", "wolf"])
    session.play("", lambda game: game.do("{gain: dazed, lasts: 1}"))
    hit = {"rolls": [11], "answers": {"dodge": False}}
    session.play("", lambda game: game.perform("strike", {"foe": "wolf"}, **hit))
    session.play("", lambda game: game.perform("dawn"))
    expected = [["wolf.health == 3"], ["not sir_kay.dazed"]]
    for entry, tests in zip(list(session.log)[1:], expected, strict=True):
        turn = entry.trace.performance
        texts, new = turn_as_example(desk.rules, entry.before, turn, desk.check)
        desk.save(texts)
        assert new.entry["expect"] == tests
    report = scathe.run_examples(desk.rules)
    assert len(report.results) == 2 and not report.failures
