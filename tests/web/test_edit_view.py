"""Unsaved text, saving and what may be shown, through the editor's own requests."""

import codecs

import pytest

import scathe

from .conftest import GAME


class Window:
    """One browser tab, which knows only what it was last told."""

    def __init__(self, visitor, name="one"):
        self.client, self.name = visitor.client, name
        self.do("sync")

    def do(self, command, tab=None, changes=(), **more):
        file = tab and self.tabs[tab]["id"]
        sent = {"changes": changes, "known": {}, "file": file, **more}
        reply = self.client.post(f"/edit/do/{command}", json=sent).json
        self.tabs = {each["name"]: each for each in reply["files"]}
        return reply

    def type(self, old, new, tab="scrapes.yaml"):
        file = self.tabs[tab]
        assert old in file["text"]
        change = {"file": file["id"], "after": file["version"], "writer": self.name}
        return self.do("sync", changes=[change | {"text": file["text"].replace(old, new)}])

    def save(self, **more):
        return self.do("save", next(iter(self.tabs)), **more)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_save_keeps_the_encoding_and_line_ends(visit, game, mark, encoding, end):
    text = GAME.replace("Scrapes", "Écorchures")
    game.path.write_bytes(mark + text.replace("\n", end).encode(encoding))
    window = Window(visit(game.path))
    window.type("dc: 11", "dc: 12\n  # café")
    window.save()
    wanted = text.replace("dc: 11", "dc: 12\n  # café").replace("\n", end)
    assert game.path.read_bytes() == mark + wanted.encode(encoding)


def test_mixed_line_ends_stay_mixed(visit, game):
    game.path.write_bytes(old := GAME.replace("\n", "\r\n", 3).encode().rstrip())
    window = Window(visit(game.path))
    window.type("dc: 11", "dc: 12")
    window.save()
    assert game.path.read_bytes() == old.replace(b"dc: 11", b"dc: 12")


def test_a_letter_that_the_encoding_lacks_stops_every_file_from_being_saved(visit, game, rule_file):
    part = rule_file("more.yaml", "").path
    part.write_bytes("# café\nconditions: {wet: {}}\n".encode("cp1252"))
    game.edit("constants:", "include: [more.yaml]\nconstants:")
    window = Window(visit(game.path))
    window.type("dc: 11", "dc: 12")
    window.type("café", "кафе", "more.yaml")
    assert "has no 'к'" in window.save()["refusal"]
    assert "dc: 11" in game.path.read_text()
    window.do("save", "more.yaml", value="utf-8")
    assert "кафе" in part.read_text("utf-8")
    assert "dc: 12" in game.path.read_text()


def test_unsaved_text_outlasts_the_server_and_notices_an_edit_meanwhile(visit, game):
    Window(visit(game.path)).type("dc: 11", "dc: 16")
    assert "50.0% → 75.0%" in visit(game.path).read("/odds")
    game.edit("dc: 11", "dc: 3")
    tab = Window(visit(game.path)).tabs["scrapes.yaml"]
    assert "dc: 16" in tab["text"]
    assert "dc: 3" in tab["rival"]["text"]


@pytest.mark.parametrize("servers", [1, 2])
def test_two_tabs_never_write_over_each_other(visit, game, servers):
    visitors = [visit(game.path) for _ in range(servers)]
    one, two = Window(visitors[0]), Window(visitors[-1], "two")
    one.type("dc: 11", "dc: 12")
    two.type("dc: 11", "dc: 13")
    rival = two.tabs["scrapes.yaml"]["rival"]
    assert "dc: 12" in rival["text"]
    assert "two versions" in two.save()["refusal"]
    assert "changed again" in two.do("choose", "scrapes.yaml", rival="old", value="mine")["refusal"]
    two.do("choose", "scrapes.yaml", rival=rival["version"], value="theirs")
    two.save()
    assert game.path.read_text() == GAME.replace("dc: 11", "dc: 12")


def test_typing_on_a_text_that_the_disk_has_left_behind_is_a_conflict(visitor, game):
    window = Window(visitor)
    game.edit("Away!", "Run!")
    window.type("dc: 11", "dc: 12")
    assert "two versions" in window.save()["refusal"]
    assert "Run!" in game.path.read_text()


@pytest.fixture
def inner(tmp_path, rule_file):
    (tmp_path / "inner").mkdir()
    return rule_file("inner/mine.yaml", "format: 1\nid: mine\nextends: ninja\n")


@pytest.mark.parametrize("name", ["../scrapes.yaml", "link.yaml"])
def test_a_base_outside_the_folder_is_not_written(visit, game, inner, name):
    inner.path.with_name("link.yaml").symlink_to(game.path)
    inner.edit("ninja", name)
    window = Window(visit(inner.path))
    assert "outside the folder" in window.type("11", "12", list(window.tabs)[1])["refusal"]
    window.save()
    assert game.path.read_text() == GAME


def test_a_link_put_in_a_files_place_is_not_written_through(visit, game, inner):
    window = Window(visit(inner.path))
    window.type("id: mine", "id: other", "mine.yaml")
    inner.path.unlink()
    inner.path.symlink_to(game.path)
    assert "outside the folder" in window.do("save", "mine.yaml")["refusal"]
    assert game.path.read_text() == GAME


@pytest.mark.parametrize(
    "line", ["extends: ../diary.yaml", "extends: diary.yaml", "include: [diary.yaml]"]
)
@pytest.mark.parametrize(
    "text",
    [
        "hidden: hidden",
        "format: 1\nid: hidden\nhidden: hidden",
        "- hidden\n- [hidden",
        "# hidden\n",
        '{"hidden": 1}',
        "include: [hidden]\nstages: [hidden]",
    ],
)
def test_typed_text_shows_no_part_of_another_file(visit, inner, rule_file, line, text):
    for name in ("diary.yaml", "inner/diary.yaml"):
        rule_file(name, text)
    visitor = visit(inner.path)
    window = Window(visitor)
    shown = str(window.type("extends: ninja", line, "mine.yaml")) + visitor.read("/problems")
    tab = window.tabs["mine.yaml"]
    sent = {"file": tab["id"], "text": tab["text"], "offset": len(tab["text"]) - 4}
    for question in ("complete", "hover", "definition", "next-use"):
        shown += visitor.client.post(f"/edit/ask/{question}", json=sent).text
    assert "does not hold rules" in shown
    assert "hidden" not in shown


def test_a_house_rule_is_set_beside_its_bases_unsaved_text(visit, game, rule_file):
    text = "format: 1\nid: hard\nextends: scrapes.yaml\npatch: {constants.save_dc: 16}\n"
    visitor = visit(rule_file("hard.yaml", text).path)
    Window(visitor).type("dc: 11", "dc: 6")
    assert "25.0% → 75.0%" in visitor.read("/odds")


def test_a_command_can_edit_a_file_and_leave_words_selected(visitor, game):
    game.write("# 🎲\n" + GAME)
    window = Window(visitor)
    place = window.do("add", "scrapes.yaml", value="action")["place"]
    at = window.tabs["scrapes.yaml"]["text"].index("recover:") + 1  # the die counts twice
    assert f"select={at}-{at + 7}&" in place


@pytest.mark.parametrize("sent", [[], {}, {"changes": [1], "known": {}}, {"changes": []}])
def test_a_request_that_no_editor_sends_is_refused(visitor, sent):
    assert visitor.client.post("/edit/do/sync", json=sent).status_code == 400


def test_a_roster_is_a_tab_and_the_rules_follow_it(visit, game, rule_file):
    roster = rule_file("foes.csv", "Name,Health\nRat,3\n")
    game.edit("constants:", "rosters: {foes: foes.csv}\nconstants:")
    visitor = visit(game.path)
    window = Window(visitor)
    window.type("Rat", "Wolf", "foes.csv")
    assert "Wolf" in visitor.read("/")
    window.save()
    assert roster.path.read_text() == "Name,Health\nWolf,3\n"


CREW = 'Name,Max Grit,Like\nEel-Man,3,\n"Big Eel",5,Eel-Man\n'
CREWED = """\
format: 1
id: crewed
sheet: {max_grit: int}
rosters: {crew: crew.csv}
scenarios:
  s: {cast: {foe: {like: eel_man}}, report: {left: foe.max_grit}}
"""


@pytest.fixture
def crewed(rule_file):
    rule_file("house.yaml", "format: 1\nid: house\nextends: crewed.yaml\n")  # a second reader
    return rule_file("crew.csv", CREW).path, rule_file("crewed.yaml", CREWED).path


def test_a_field_is_renamed_in_the_heading_that_fills_it(visit, crewed):
    window = Window(visit(crewed[1]))
    window.do("rename", "crewed.yaml", offset=CREWED.index("max_grit"), name="pluck")
    window.save()
    wanted = [CREW.replace("Max Grit", "pluck"), CREWED.replace("max_grit", "pluck")]
    assert [file.read_text() for file in crewed] == wanted


def test_a_row_is_renamed_in_the_rules_that_name_it(visit, crewed):
    visitor = visit(crewed[1])
    visitor.send("/grids", "set", of="rosters.crew", row=0, column=0, was="Eel-Man", text="Moray")
    Window(visitor).save()
    wanted = [
        'Name,Max Grit,Like\nMoray,3,\n"Big Eel",5,moray\n',
        CREWED.replace("eel_man", "moray"),
    ]
    assert [file.read_text() for file in crewed] == wanted


def test_a_kept_game_follows_a_rename_whatever_is_edited_next(visit, game, tmp_path):
    played = scathe.Game(scathe.load(game.path))
    played.do("health = 3")
    played.save(save := tmp_path / "night.yaml")
    window = Window(visit(game.path, save))
    window.type("dc: 11", "dc: 12")
    window.do("rename", "scrapes.yaml", offset=GAME.index("health"), name="vigour")
    window.type("dc: 12", "dc: 13")
    window.save()
    assert scathe.Game.open(scathe.load(game.path), save).sheet["vigour"] == 3
