"""What a designer writes in a first game, from the manual alone."""

import re
from fractions import Fraction
from textwrap import dedent
from unittest.mock import Mock

import pytest

import scathe
from scathe.loading.rosters.cells import dice
from scathe.web.state.tried_values import TriedValues
from support import HEADER, rules_from

FALL = """
    constants: {edge: 0, spare: 1}
    sheet: {hp: int, gold: int}
    profiles: {plain: {hp: 1}, odd: {hp: spare}}
    scenarios:
      fall:
        cast: {hero: {like: plain}}
        do: hero.hp -= d2 - 1 - edge
        report: {lives: hero.hp > 0}
"""


def campaign(cast, steps, report):
    return rules_from(FALL + f"      long: {{cast: {cast}, do: {steps}, report: {{it: {report}}}}}")


@pytest.mark.parametrize(
    ("cast", "steps", "report", "words"),
    [
        ("[hero]", "[play: fall]", "hero.hp", ["without the 'hp'"]),
        ("{ana: {hp: 1}}", "[play: fall]", "ana.hp", ["nothing in it happens to ana"]),
        ("{hero: {hp: 9}}", "[play: fall]", "hero.hp", []),
        ("[hero]", "[hero.hp = 3, play: fall]", "hero.hp", []),
        ("[ana]", "[{play: fall, as: f}, {when: f.lives, do: ana.gold += 1}]", "ana.gold", []),
    ],
)
def test_the_odds_say_when_a_play_is_not_of_whom_it_seems(cast, steps, report, words):
    found = scathe.odds(campaign(cast, steps, report), "long").to_json().get("warnings", [])
    assert len(found) == len(words)
    assert all(text in each["message"] for text, each in zip(words, found, strict=True))


@pytest.mark.parametrize("name", ["spare", "gold", "hero.gold"])
def test_what_no_rule_uses_gets_a_note(name):
    rules = rules_from(FALL)
    (note,) = scathe.sweep(rules, "fall", {name: "1..2"}).notes
    assert f"'{name}' changes nothing: no rule in 'fall' uses" in note.message
    (note,) = rules.with_settings({name: 2}).notes("fall")
    assert "changes nothing" in note.message


def test_another_setting_may_bring_a_constant_into_use():
    rules, chances = rules_from(FALL), [Fraction(1, 2), 1]
    found = scathe.sweep(rules, "fall", {"spare": "1..2"}, settings={"hero.like": "odd"})
    assert [odds.report["lives"][True] for odds in found.points.values()] == chances
    assert not found.notes
    found = scathe.sweep(rules, "fall", {"hero.like": "plain,odd", "spare": "1..2"})
    assert found.points["odd", "2"].report["lives"][True] == 1
    assert not found.notes


@pytest.mark.parametrize(
    "steps",
    [
        "hand = explode(hand), call: show(hand)",
        "hand = explode(2d6), call: show(hand)",
        "other = explode(hand), hand = other, call: show(hand)",
        "call: show(explode(hand))",
    ],
)
def test_faces_of_dice_that_come_to_explode_are_not_miscounted(steps):
    text = """
        sheet: {hand: {type: dice, default: 2d6}, other: dice, sixes: int}
        actions:
          show:
            inputs: {held: dice}
            do: [let throw = faces(held), "sixes = count_faces(throw, 6)"]
        scenarios:
          later: {do: [%s], report: {n: sixes}}
    """
    with pytest.raises(scathe.ScatheError, match="each roll or each total"):
        scathe.odds(rules_from(text % steps), "later")
    plain = rules_from(text % steps.replace("explode", "pool"))
    assert scathe.odds(plain, "later").report["n"][2] == Fraction(1, 36)


@pytest.mark.parametrize(
    ("typed", "hints"),
    [
        ("4d6 drop lowest", ["4d6dl1"]),
        ("5d10 keep the highest 2", ["5d10kh2"]),
        ("3d6 x 10", ["3d6 * 10"]),
        ("d20+5 vs DC 15", ["d20+5 >= 15", "d20+5 <= 15"]),
    ],
)
def test_a_roll_in_words_gets_hints_that_run(typed, hints):
    with pytest.raises(scathe.ScatheError) as raised:
        scathe.expression_odds(typed)
    assert re.findall(r"write ([^;]+)", raised.value.diagnostics[0].fix) == hints
    assert all(scathe.expression_odds(hint).report for hint in hints)


@pytest.mark.parametrize(
    ("cell", "read"),
    [
        ("1d6+1 slashing", "1d6+1"),
        ("5 (1d6 + 2) Piercing damage", "1d6 + 2"),
        ("1d6 twice", None),
        ("1-8", "1d8"),
        ("2–7", "1d6 + 1"),
        ("2-12", "2d6"),
        ("3-12", None),
        ("8-1", None),
    ],
)
def test_damage_as_books_print_it(cell, read):
    assert dice(cell) == read


@pytest.mark.parametrize(
    ("typed", "chances"),
    [
        ("2d6>=7 and 2d6<=9", [Fraction(15, 36), Fraction(21, 36) * Fraction(30, 36)]),
        ("d6 == 1 or d6 == 6", [Fraction(1, 3), Fraction(11, 36)]),
        ("d6 == 5-6", [Fraction(1, 3)]),
    ],
)
def test_a_typed_test_with_two_meanings_gives_a_hint_for_each(cli, typed, chances):
    status, _, err = cli("odds", "--expr", typed)
    hints = re.findall(r"write ([^;\n]+)", err)
    assert status == 1
    assert [scathe.expression_odds(hint).report["result"][True] for hint in hints] == chances


PARTY = """
    sheet: {luck: int}
    choices: {lunge: {by: player, type: bool, default: false}}
    profiles: {lucky: {luck: 7}}
    formulas: {mine: luck}
    scenarios:
      raid:
        cast: {hero: {}, pal: {}, orc: {like: lucky, luck: 2}}
        sides: {party: [hero, pal], foes: [orc]}
        do: let lunging = choose(lunge)
        report: {total: sum(c.luck for c in everyone), lunges: lunging}
"""


def test_a_setting_for_a_name_or_side_reaches_whoever_joins_under_it():
    settings = {"hero.luck": 1, "party.luck": 3, "orc.like": "lucky", "pal.lunge": "true"}
    game = scathe.Game(rules_from(PARTY).with_settings(settings), characters=["bo", "orc"])
    game.add("hero", side="party")
    game.add("pal", side="party")
    assert [game[name].sheet["luck"] for name in game.characters] == [0, 7, 1, 3]
    game.remove("hero")
    game.add("hero", {"luck": 5})
    assert game["hero"].sheet["luck"] == 5


def test_run_says_when_a_setting_names_nobody_in_the_game(cli, tmp_path):
    (file := tmp_path / "party.yaml").write_text(HEADER + dedent(PARTY))
    _, out, err = cli("run", str(file), "mine", "--set", "hero.luck=4", "--set", "pal.luck=9")
    assert "4" in out
    assert "--set pal.luck changes nobody" in err
    assert "hero.luck" not in err


def test_a_setting_for_any_use_gets_a_note_where_it_changes_nobody():
    (note,) = rules_from(PARTY).with_settings({"lucky.luck": 1}).notes("raid")
    assert "everyone who is like lucky has their own 'luck'" in note.message


def test_a_sides_rule_displaces_those_of_its_members_only():
    rules, changes = rules_from(PARTY), TriedValues(Mock(recall=lambda _: None))
    changes.adopt(rules, {"hero.lunge": "true", "orc.lunge": "true"})
    assert changes.adopt(rules, {"party.lunge": "luck > 0"}) == {"hero.lunge": "true"}
    assert changes.adopt(rules, {"pal.lunge": "true"}) == {}
    assert len(changes.adopt(rules, {"lunge": "true"})) == 3


@pytest.mark.parametrize("game", ["fifth-edition", "four-degrees"])
@pytest.mark.parametrize(
    ("sides", "foes"),
    [
        ("{x: [a], y: [b], z: [m]}", [2, 2, 2]),
        ("{x: [a], y: [b]}", [2, 2, 2]),
        ("{x: [a, m]}", [0, 1, 1]),
        ("", [1, 1, 2]),
    ],
)
def test_written_sides_win_over_who_is_a_monster(game, sides, foes):
    rules = rules_from(f"""
        extends: {game}
        scenarios:
          glare:
            cast: {{a: {{}}, b: {{}}, m: {{monster: true}}}}
            {sides and f"sides: {sides}"}
            report: {{of_a: count(a.foes), of_b: count(b.foes), of_m: count(m.foes)}}
    """)
    assert [each.mean() for each in scathe.odds(rules, "glare").report.values()] == foes


def test_a_sheet_with_a_column_for_each_fighter_is_no_fight_between_stats(cli, tmp_path):
    (sheet := tmp_path / "foes.csv").write_text("Stat,Knight,Imp\nHP,12,4\nDamage,1d8,1d4\n")
    status, _, err = cli("new", str(tmp_path / "fight.yaml"), "--from", str(sheet))
    assert status == 1
    assert "a column for each fighter" in err
    assert not (tmp_path / "fight.yaml").exists()
