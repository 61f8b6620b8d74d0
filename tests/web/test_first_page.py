import io
import os
import re

import pytest

import scathe
from scathe.web import manual
from scathe.web.app import create_app

SHEET = b"Name;HP;AC;Attack;Damage\r\nOrc;15;13;+5;1d12+3\r\nElf;9;15;+4;1d8+2\r\n"
RULES = b"format: 1\nid: mine\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "served").mkdir()
    return tmp_path / "served"


@pytest.fixture
def client(folder):
    return create_app(None, folder).test_client()


def files_in(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()
    }


def drop(*files):
    return {"file": [(io.BytesIO(data), name) for name, data in files]}


STARTS = {
    "my-fight.yaml": lambda: {"new": "fight"},
    "up-and-out.yaml": lambda: {"new": "injuries", "title": "../Up and out"},
    "ninja-house-rules.yaml": lambda: {"game": "ninja"},
    "foes.yaml": lambda: drop(("../foes.csv", SHEET)),
    "harm.yaml": lambda: drop(("Harm.csv", b"d6,Result\n1-3,Cut\n4-6,Bruise\n")),
    "mine.yaml": lambda: drop(("mine.yaml", RULES)),
    "mine/mine.yaml": lambda: drop(
        ("a.yaml", b"events: [a]"), ("mine.yaml", RULES + b"include: [a.yaml]")
    ),
    "house/house.yaml": lambda: drop(
        ("mine.yaml", RULES), ("house.yaml", b"format: 1\nid: house\nextends: mine.yaml\n")
    ),
}


@pytest.mark.parametrize("name", STARTS)
def test_each_start_opens_rules_that_load_and_writes_over_nothing(client, folder, name):
    opened = client.post("/", data=STARTS[name](), follow_redirects=True)
    assert opened.status_code == 200 and opened.request.path.startswith("/files/")
    assert scathe.load(folder / name) and f">{name}</a>" in client.get("/").text
    for file in files_in(folder):
        (folder / file).write_bytes(b"# changed since\n" + (folder / file).read_bytes())
    before = files_in(folder)
    assert client.post("/", data=STARTS[name]()).status_code == 303
    assert before.items() < files_in(folder).items()
    assert [each.name for each in folder.parent.iterdir() if each.suffix] == []


def test_a_sheet_in_the_folder_is_used_as_it_is(client, folder):
    (folder / "foes.csv").write_bytes(SHEET)
    assert 'value="foes.csv"' in client.get("/").text
    assert client.post("/", data={"sheet": "foes.csv"}).location == "/files/foes.yaml/edit"
    assert files_in(folder).keys() == {"foes.csv", "foes.yaml"}
    assert files_in(folder)["foes.csv"] == SHEET


@pytest.mark.parametrize("name", ["notes.txt", "notes.yaml", "empty.csv"])
def test_a_file_that_is_none_of_those_is_refused_and_not_kept(client, folder, name):
    refused = client.post("/", data=drop((name, b"" if "empty" in name else b"milk: 2\n")))
    assert refused.status_code == 422 and 'id="refused"' in refused.text
    assert not files_in(folder)


def test_links_lead_nothing_out_of_the_folder(client, folder):
    (folder.parent / "outside.yaml").write_bytes(RULES)
    (folder / "private.yaml").write_text("password: x\n")
    os.symlink(folder.parent / "outside.yaml", folder / "link.yaml")
    os.symlink(folder.parent / "absent.yaml", folder / "my-fight.yaml")
    assert "/files/" not in client.get("/").text
    for name in ("link.yaml", "..:outside.yaml", "private.yaml", "absent.yaml"):
        assert client.get(f"/files/{name}/problems").status_code == 404
    assert client.post("/", data={"new": "fight"}).location == "/files/my-fight-2.yaml/edit"
    assert not (folder.parent / "absent.yaml").exists()


def test_a_bundled_game_is_copied_or_gets_a_house_rule_with_what_was_tried(client, folder):
    game = "/games/bolt-and-blade"
    client.post(f"{game}/odds", data={"do": "constants", "value.death_save_dc": "12", "others": ""})
    for own in ("copy", "house"):
        assert client.post(f"{game}/edit/own", data={"own": own}).status_code == 303
    assert (
        scathe.load(folder / "my-bolt-and-blade").actions == scathe.load("bolt-and-blade").actions
    )
    assert "death_save_dc: 12" in (folder / "bolt-and-blade-house-rules.yaml").read_text()


def test_a_turn_is_kept_as_an_unsaved_example(visitor, game):
    visitor.send("/play", "dice", dice="real")
    visitor.send("/play", "perform", name="stumble")
    number = re.search(r'name="revision" value="(\d+)"', visitor.client.get("/play").text)[1]
    visitor.send("/play", "answer", revision=number, face="3")
    number = re.search(r'name="example" value="(\d+)"', visitor.client.get("/play").text)[1]
    assert "edit=" in visitor.client.post("/play", data={"example": number}).location
    assert "2 of 2 examples pass" in visitor.read("/problems")
    assert "what stumble does" not in game.path.read_text()


def test_the_manual_keeps_to_the_content_policy_and_its_links_lead_somewhere(client):
    pages = {name: client.get(f"/manual/{name}").text for name in manual.titles()}
    assert {"workbench", "format", "diagnostics"} <= pages.keys()
    for text in pages.values():
        article = text.partition("<article")[2]
        assert not re.search(r"<(img|script)|<[^>]* style=", article)
        for name, anchor in re.findall(r'href="/manual/([\w-]+)#([^"]+)"', article):
            assert f'id="{anchor}"' in pages[name]


def test_a_problem_links_to_its_entry(visitor, game):
    game.edit("d20 < save_dc", "d20 < save_dx")
    link = "/manual/code/unknown-name#code-unknown-name"
    assert f'href="{link}"' in visitor.client.get("/problems").text
    for code in ("unknown-name", "table-gap", "no-table"):
        assert f'id="code-{code}"' in visitor.client.get(f"/manual/code/{code}").text
