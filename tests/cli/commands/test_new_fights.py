"""`scathe new` with `--start fight` or `--from`."""

from fractions import Fraction
from pathlib import Path

import pytest

import scathe
from scathe.starters.first_drafts import fight_texts

MONSTERS = "Name,HP,AC,Attack,Damage\nGuard,1,18,+5,1d8+3\nRat,1,15,+4,1d6\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def started(cli, sheet, file="fight.yaml"):
    Path("sheet.csv").write_text(sheet, encoding="utf-8")
    outcome = cli("new", file, "--from", "sheet.csv")
    assert outcome.status == 0, outcome.err
    assert cli("check", "--strict", file).status == 0
    return outcome


def test_the_fight_is_short_and_sound(cli):
    assert cli("new", "fight.yaml", "--start", "fight").status == 0
    assert len(Path("fight.yaml").read_text().splitlines()) <= 30
    assert cli("check", "--strict", "fight.yaml").status == 0
    # At 1 health every hit fells. The knight hits on 8 or more and goes first; a goblin needs 12.
    odds = scathe.odds(scathe.load("fight.yaml"), "fight", settings={"goblins": 1, "health": 1})
    assert odds.report["wins"][True] == Fraction(13, 20) / (1 - Fraction(7 * 11, 400))


def test_a_plain_start_offers_the_fight(cli):
    assert "--start fight" in cli("new", "game.yaml").out


@pytest.mark.parametrize(
    ("sheet", "ours", "theirs"),
    [
        # Each row falls to one wound. These are the chances that an attack deals one.
        (MONSTERS, "11/20", "7/20"),
        ("Unit;Wounds;To hit;Save\nA;1;3+;4+\nB;1;5+;-\n", "4/6", "1/6"),
        ("Model,WS,S,T,W,Sv,AP\nA,4+,5,3,1,5+,-1\nB,4+,3,4,1,4+,0\n", "2/9", "1/6"),
        ("Who,Hit points,Weapon skill\nA,1,45%\nB,1,30%\n", "45/100", "30/100"),
        ("Who,Health,Skill,Damage,Armour\nA,1,12,d6,2\nB,1,10,d4,3\n", "3/10", "1/4"),
        ("Monster,hp,AC,THAC0\nA,1,6,19\nB,1,5,15\n", "7/20", "12/20"),
        ("#,Name,Armor Class,Hit Points\n1,A,15 (leather),1 (1d2)\n2,1st B,11,1\n", "1/2", "6/20"),
    ],
)
def test_the_fight_follows_the_columns(cli, sheet, ours, theirs):
    started(cli, sheet)
    ours, theirs, leads = Fraction(ours), Fraction(theirs), Fraction(21, 40)  # we win a tie
    expected = ours * (leads + (1 - leads) * (1 - theirs)) / (1 - (1 - ours) * (1 - theirs))
    assert scathe.odds(scathe.load("fight.yaml"), "fight").report["wins"][True] == expected


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Cost,Max,Count,Like,%\nOrc,6,5,1,x,2\nSheet,10,18,2,y,3\n",
        "Name,HD,Attacks,Notes: [a],Empty\nOrc,1,D3,Green,\nOgre,2,2,$big,\n",
        "Unit,Models,Wounds,Quality,Defense\nA,2,2,4+,5+\nB,3,1,5+,6+\n",
    ],
)
def test_any_columns_give_a_fight_that_ends(cli, sheet):
    started(cli, sheet)
    odds = scathe.odds(scathe.load("fight.yaml"), "fight", method="decimal")
    assert 0 < odds.report["wins"][True] < 1


def test_every_guess_is_told_and_written(cli):
    out = started(cli, "Name,Cost\nOrc,6\nElf,7\n").out
    for guess in ("No column looks like health", "No rule reads 'Cost'"):
        assert guess in out
        assert f"# - {guess}" in Path("fight.yaml").read_text()


def test_a_sheet_elsewhere_is_copied_and_replaces_no_other(cli):
    assert "Copied" in started(cli, MONSTERS, "game/fight.yaml").out
    assert Path("game/sheet.csv").read_text() == MONSTERS
    Path("game/sheet.csv").write_text("my work")
    assert cli("new", "game/fight.yaml", "--from", "sheet.csv", "--force").status == 1
    assert Path("game/sheet.csv").read_text() == "my work"


def test_a_bad_cell_is_named_and_nothing_is_written(cli):
    Path("sheet.csv").write_text(MONSTERS + "Ogre,lots,11,+6,2d8\n")
    assert "row 4 (Ogre), column 'HP'" in cli("new", "a/fight.yaml", "--from", "sheet.csv").err
    assert not Path("a").exists()


@pytest.mark.parametrize("command", ["import", "check"])
def test_a_sheet_of_characters_is_sent_here(cli, command):
    Path("sheet.csv").write_text(MONSTERS)
    _, out, err = cli(command, "sheet.csv")
    assert "scathe new fight.yaml --from sheet.csv" in out + err


def test_a_folder_checks_a_sheet_with_its_ruleset(cli):
    started(cli, MONSTERS)
    assert cli("check", ".").out == "fight.yaml: no problems\n"


def test_bytes_become_texts():
    sheet = "| Name | HP | Attack |\n|-|-|-|\n| Guard | 3 | +5 |\n| Rat | 1 | -1 |\n"
    for name, text in fight_texts("beasts.md", sheet.encode()).items():
        Path(name).write_text(text, encoding="utf-8")
    rat = scathe.load(".").program.ruleset.profiles["rat"]
    assert {key.text: value.text for key, value in rat.start.fields} == {"hp": "1", "attack": "-1"}
