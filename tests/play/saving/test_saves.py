import os
from fractions import Fraction
from pathlib import Path

import pytest

import scathe
from support import EMBER, rules_from

RULES = """
enums: {place: [head, body]}
records: {wound: {place: place}}
events: [tick]
sheet:
  health: {type: int, default: 9, max: 9}
  pace: number
  note: text
  armour: {type: int, per: place, default: 1}
  wounds: list of wound
  rival: character
conditions:
  dazed: {lasts: {tick: d6}}
"""


@pytest.fixture
def saved(tmp_path):
    game = scathe.Game(rules_from(RULES), seed=1, characters=["ann"])
    game.add("No", {"health": 4, "pace": Fraction(3, 2), "note": "010: é #1\n", "rival": "ann"})
    game.do("wounds += wound(body)", character="No")
    game.do("gain: dazed", character="No", rolls=[3])
    game.save(tmp_path / "save.yaml")
    return tmp_path / "save.yaml"


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_a_save_holds_the_characters_and_the_dice_to_come(saved):
    game = scathe.Game.open(rules_from(RULES), saved)
    assert game["No"].sheet == {
        "health": 4,
        "pace": Fraction(3, 2),
        "note": "010: é #1\n",
        "armour": {"head": 1, "body": 1},
        "wounds": [{"place": "body"}],
        "rival": "ann",
    }
    assert (game["No"].lasts, game["ann"].sheet["rival"]) == ({"dazed": {"tick": 3}}, None)
    assert game.ask("9d100").result == scathe.Game(rules_from(RULES), seed=1).ask("9d100").result


def test_a_save_of_version_1_opens_whole():
    """Never edit this file: it stands for the saves that people have."""
    game = scathe.Game.open(scathe.load(EMBER), Path(__file__).with_name("version-1.save.yaml"))
    assert (game.characters, game.warnings) == (["Wren", "Old Tom"], [])
    assert game.sheet["injuries"] == [{"place": "head", "grade": "serious"}]
    assert (game.conditions, game["Wren"].lasts) == (
        ["dazed", "standing"],
        {"dazed": {"turn_end": 1}},
    )
    assert game["Old Tom"].conditions == ["dying", "helpless", "prone"]
    assert game.ask("d20").result == 1 + 6457827717110365317 % 20


def test_new_fields_take_their_defaults(saved):
    edited = RULES.replace("[head, body]", "[head, tail, body]").replace(
        "  pace:", "  half: {type: number, default: health / 2}\n  pace:"
    )
    edited = edited.replace("{place: place}", "{place: place, days: {type: int, default: 7}}")
    sheet = scathe.Game.open(rules_from(edited), saved)["No"].sheet
    assert (sheet["half"], sheet["armour"]["tail"]) == (2, 1)
    assert sheet["wounds"] == [{"place": "body", "days": 7}]


def test_what_the_rules_no_longer_know_is_warned_of_and_kept(saved):
    fewer = rules_from(RULES.replace("  pace: number\n", "").replace("dazed:", "other:"))
    game = scathe.Game.open(fewer, saved)
    assert ["pace" in found.message for found in game.warnings] == [True, True, False]
    game.save(saved)
    again = scathe.Game.open(rules_from(RULES), saved)["No"]
    assert (again.sheet["pace"], again.lasts) == (Fraction(3, 2), {"dazed": {"tick": 3}})


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("health: 4", "health: four", "save"),
        ("health: 4", "health: 10", "out-of-bounds"),
        ("health: 4", "health: d6", "save"),
        ("place: body", "place: tail", "save"),
        ("rival: ann", "rival: bo", "save"),
        ("tick: 3", "tick: 0", "save"),
        ("ruleset: test", "ruleset: other", "save"),
        ("generator: ", "generator: x", "save"),
        ("save: 1", "save: 2", "format"),
        ("characters:", "charcters:", "unknown-key"),
        ('note: ""', "note: [", "yaml"),
    ],
)
def test_a_bad_save_is_refused_at_its_line(saved, old, new, code):
    edit(saved, old, new)
    with pytest.raises(scathe.ScatheError) as raised:
        scathe.Game.open(rules_from(RULES), saved)
    (found,) = raised.value.diagnostics
    assert (found.code, found.file) == (code, str(saved))
    assert new in saved.read_text("utf-8").splitlines()[found.line - 1]


def test_a_value_left_past_a_bound_that_play_moved_still_opens(tmp_path):
    rules = rules_from("""
        sheet:
          most: {type: int, default: 5}
          health: {type: int, default: most, max: most}
        actions: {wither: {do: [most -= 2]}}
    """)
    game = scathe.Game(rules)
    game.run("wither")
    game.save(tmp_path / "save.yaml")
    assert scathe.Game.open(rules, tmp_path / "save.yaml").sheet == {"most": 3, "health": 5}


def test_a_write_that_fails_leaves_the_old_save_whole(saved, monkeypatch):
    before = saved.read_bytes()
    game = scathe.Game.open(rules_from(RULES), saved)
    game.do("health = 1")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(scathe.ScatheError, match="No space left"):
        game.save(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_comments_stay_by_what_they_are_about(saved):
    edit(saved, "save: 1\n", "# Night 3\nsave: 1\n")
    edit(saved, "health: 4\n", "health: 4 # bitten, #2\n")
    edit(saved, "      - dazed\n", "      # by the ogre\n      - dazed\n")
    saved.write_text(saved.read_text("utf-8") + "# the end\n", "utf-8")
    game = scathe.Game.open(rules_from(RULES), saved)
    game.do("health = 2", character="No")
    game.do("lose: dazed", character="No")
    game.rename("No", "Bo")
    for _ in range(2):
        game.save(saved)
        text = saved.read_text("utf-8")
        assert text.startswith("# Night 3\nsave: 1\n") and text.endswith("\n# the end\n")
        assert "health: 2  # bitten, #2\n" in text
        assert "    # by the ogre\n    conditions: []\n" in text
        assert text.count("#") == 6  # one is in Bo's note
    assert scathe.Game.open(rules_from(RULES), saved)["Bo"].sheet == game["Bo"].sheet


def test_a_save_says_when_its_house_rules_are_not_in_force(tmp_path):
    (base := tmp_path / "base.yaml").write_text(
        "format: 1\nid: base\nconstants: {dc: 10}\nsheet: {health: int}\n"
    )
    (house := tmp_path / "house.yaml").write_text(
        "format: 1\nid: harsh\nextends: base.yaml\npatch: {constants.dc: 15}\n"
    )

    def warned(made, opened):
        scathe.Game(made).save(tmp_path / "save.yaml")
        return " ".join(
            w.message for w in scathe.Game.open(opened, tmp_path / "save.yaml").warnings
        )

    plain, stacked = scathe.load(base), scathe.load(base, overlays=[house])
    assert "house rules harsh, and goes on with none" in warned(stacked, plain)
    assert warned(stacked, scathe.load(house)) == ""
    twelve, nine = (plain.with_settings({"dc": dc}) for dc in (12, 9))
    assert "dc=12, and goes on with dc=9" in warned(twelve, nine)
    assert warned(plain.with_settings({"health": 3}), plain) == ""


def test_a_save_opens_without_starting_the_shared_fields_again(tmp_path):
    scathe.Game(rules_from("shared: {pot: {type: int, default: 1}}\n")).save(tmp_path / "save.yaml")
    seldom_starts = rules_from("shared: {pot: {type: int, default: d1000, max: 1}}\n")
    assert scathe.Game.open(seldom_starts, tmp_path / "save.yaml").shared == {"pot": 1}
