"""Two sessions on one file stand for any two of `run`, `play` and the page."""

import os

import filelock
import pytest

import scathe
from scathe.play.session import Session
from scathe.support import limits
from support import rules_from

RULES = """
sheet:
  most: {type: int, default: 20}
  health: {type: int, default: most, max: most}
  coins: int
choices:
  dodge: {by: player, ask: 'Dodge?', type: bool, default: false}
actions:
  hit:
    do: [health -= 1, {if: not choose(dodge), then: [health -= 4]}]
  loot:
    do: [coins += 2d6]
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "night.yaml"


@pytest.fixture
def here(file):
    session = Session(rules_from(RULES), file)
    session.save()
    return session


@pytest.fixture
def there(here, file):
    return Session(here.rules, file)


def do(session, step):
    return session.play(step, lambda game: game.do(step))


def on_disk(session):
    return scathe.Game.open(session.rules, session.file).sheet


def full_disk(descriptor):
    raise OSError(28, "No space left on device")


def test_each_move_starts_from_the_other_sessions_last(here, there):
    for session in (here, there, here, there):
        do(session, "coins += 1")
    assert on_disk(here)["coins"] == 4


def test_an_answer_is_applied_to_what_was_written_meanwhile(here, there):
    do(here, "call: hit")
    do(there, "coins = 7")
    assert on_disk(there) == {"most": 20, "health": 20, "coins": 7}
    here.answer(False)
    assert on_disk(there) == {"most": 20, "health": 15, "coins": 7}


def test_an_answer_to_play_that_would_now_go_otherwise_is_refused(here, there):
    do(here, "call: hit")
    do(there, "health = 3")
    with pytest.raises(scathe.ScatheError, match="changed elsewhere"):
        here.answer(False)
    assert (on_disk(here)["health"], here.game.sheet["health"], here.waiting) == (3, 3, None)


def test_undo_does_not_take_back_a_move_that_was_not_seen(here, there):
    do(here, "coins = 1")
    seen = here.log[-1].number
    do(there, "health = 3")
    with pytest.raises(scathe.ScatheError, match="nothing was taken back"):
        here.undo(seen)
    assert on_disk(here) == {"most": 20, "health": 3, "coins": 1}
    here.undo(here.log[-1].number)
    assert on_disk(here) == {"most": 20, "health": 20, "coins": 1}


def test_undo_goes_back_to_a_value_past_a_lowered_bound(here):
    do(here, "most = 8")
    do(here, "coins = 1")
    here.undo()
    assert on_disk(here) == {"most": 8, "health": 20, "coins": 0}


def test_real_dice_are_asked_for_one_by_one_and_a_wrong_face_again(here):
    here.real_dice = True
    do(here, "call: loot")
    assert (here.waiting.die.phrase, here.waiting.die.faces) == ("a d6 for Loot", range(1, 7))
    here.answer("6")
    with pytest.raises(scathe.ScatheError, match="7"):
        here.answer("7")
    here.answer("5")
    assert on_disk(here)["coins"] == 11


def test_a_failed_write_keeps_the_play_and_the_next_write_has_it(here, file, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        do(here, "coins += 1")
    assert "No space left" in str(here.unsaved)
    assert (here.game.sheet["coins"], on_disk(here)["coins"]) == (1, 0)
    assert list(file.parent.iterdir()) == [file]
    do(here, "coins += 1")
    assert (here.unsaved, on_disk(here)["coins"]) == (None, 2)


def test_unsaved_play_that_another_save_replaces_is_one_undo_away(here, there, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        do(here, "coins = 1")
    do(there, "coins = 2")
    here.follow()
    assert "was not saved" in here.undo().label
    assert on_disk(here)["coins"] == 1


def test_a_game_too_large_to_reopen_is_not_written(here, file, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", file.stat().st_size)
    do(here, "coins = 1000")
    assert "larger than the limit" in str(here.unsaved)
    assert on_disk(here)["coins"] == 0


def test_a_save_that_stays_locked_is_not_written(here, file, monkeypatch):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0)
    with filelock.FileLock(file.with_name(".night.yaml.lock")):
        do(here, "coins = 1")
    assert "another scathe has held" in str(here.unsaved)
    assert on_disk(here)["coins"] == 0
    here.save()
    assert on_disk(here)["coins"] == 1


def test_an_interrupted_write_leaves_no_draft(here, file, monkeypatch):
    def control_c(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", control_c)
    with pytest.raises(KeyboardInterrupt):
        do(here, "coins = 1")
    assert list(file.parent.iterdir()) == [file]


def test_the_draft_of_a_killed_writer_is_cleared_and_nothing_else(here, file):
    file.with_name(".night.yaml.0badf00d.tmp").touch()
    file.with_name("night.yaml.tmp").touch()
    do(here, "coins = 1")
    assert sorted(os.listdir(file.parent)) == ["night.yaml", "night.yaml.tmp"]


def test_a_deleted_save_is_written_again(here, file):
    do(here, "coins = 1")
    file.unlink()
    do(here, "coins += 1")
    assert on_disk(here)["coins"] == 2


def test_edited_rules_come_in_once_the_game_fits_them(here):
    edited = rules_from(RULES.replace("coins: int", "coins: {type: int, max: 5}"))
    do(here, "coins = 9")
    here.reload(edited)
    assert here.misfit and here.rules is not edited
    do(here, "coins = 5")
    assert (here.misfit, here.rules) == (None, edited)
    here.undo()
    assert here.misfit and here.game.sheet["coins"] == 9


ARMED = """
enums: {place: [head, body]}
sheet:
  armour: {type: int, per: place, default: 1}
  sore: {type: list of place, default: [head]}
  mood: {type: text, default: grim}
  health: {type: int, default: 9}
  luck: {type: int, default: 5}
"""


def test_every_misfit_is_named_and_can_be_renamed_set_or_reset(file):
    session = Session(rules_from(ARMED), file, cast=["Ann", "Bo"])
    do(session, "armour[head] = 4")
    edited = ARMED.replace("head", "skull").replace("text, default: grim", "int, default: 0")
    edited = edited.replace("default: 9", "default: 3, max: 3").replace("5}", "2, max: 2}")
    session.reload(rules_from(edited))
    assert [str(each).partition(":")[0] for each in session.misfit.misfits] == [
        f"{name} of Ann and Bo" for name in ("armour", "sore, item 1", "mood", "health", "luck")
    ]
    with pytest.raises(scathe.ScatheError, match="give skull"):
        session.mend(0, "body")
    for typed in ("skull", "skull", "7", None, "1"):
        session.mend(0, typed)
    assert session.misfit is None
    mended = {"armour": {"skull": 4, "body": 1}, "sore": ["skull"], "mood": 7}
    assert on_disk(session) == mended | {"health": 3, "luck": 1}
    session.undo()
    assert session.game.sheet["armour"] == {"head": 4, "body": 1}


def test_resetting_one_member_leaves_the_others():
    session = Session(rules_from(ARMED))
    do(session, "armour[head] = 4")
    do(session, "armour[body] = 2")
    session.reload(rules_from(ARMED.replace("default: 1", "default: 1, max: 3")))
    session.mend(0, None)
    assert session.game.sheet["armour"] == {"head": 1, "body": 2}


def test_each_real_die_says_what_it_is_for():
    rules = "formulas: {edge: 'max(d20, d20)'}\nactions: {hit: {do: [let a = edge, let b = d20]}}"
    session, asked = Session(rules_from(rules)), []
    session.real_dice = True
    do(session, "call: hit")
    while session.waiting:
        asked.append(session.waiting.die.phrase)
        session.answer(1)
    assert asked == [
        "a d20 for Hit: Edge",
        "the second d20 for Hit: Edge",
        "a d20 for Hit",
    ]


@pytest.mark.parametrize(("default", "cast"), [("full", ["knight", "rat"]), ("5", ["hero"])])
def test_a_game_starts_with_profiles_where_a_hero_would_be_blank(default, cast):
    rules = rules_from(f"""
        sheet: {{full: int, health: {{type: int, default: {default}}}}}
        profiles: {{knight: {{full: 9}}, rat: {{full: 2}}, ogre: {{full: 30}}}}
    """)
    session = Session(rules)
    assert session.game.characters == cast
    session.restart("New game")
    assert session.game.characters == cast


AILING = RULES + "events: [dawn]\nconditions: {ill: {levels: 3, lasts: {dawn: 2}}}\n"


def test_a_game_and_its_undo_follow_renamed_fields_and_conditions(file):
    session = Session(rules_from(AILING), file)
    do(session, "gain: ill")
    do(session, "gain: ill")
    do(session, "health = 7")
    do(session, "health = 5")
    session.reload(rules_from(AILING.replace("health", "vigour").replace("{ill", "{sick")))
    assert on_disk(session)["vigour"] == 5
    session.undo()
    (character,) = session.everyone().values()
    assert (character.sheet["vigour"], character.levels) == (7, {"sick": 2})
    assert (character.lasts, session.game.warnings) == ({"sick": {"dawn": 2}}, [])


def test_a_field_that_only_stands_where_another_stood_starts_afresh(here):
    do(here, "coins = 7")
    here.reload(rules_from(RULES.replace("coins += 2d6", "debt += 1").replace("coins", "debt")))
    assert here.game.sheet["debt"] == 0
    assert "no field 'coins'" in here.game.warnings[0].message
