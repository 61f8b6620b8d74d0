"""A form with one evident meaning gets it. One with two is refused where play reaches it."""

from fractions import Fraction
from pathlib import Path

import pytest

import scathe
from oracle import agreement
from oracle.dice import Failure
from scathe.editor.language.hover import hover
from scathe.editor.language.open_files import Cursor, OpenFiles
from scathe.editor.tunables import fingerprint
from support import rules_from

HERE = Path(__file__).parent
GAME = """
format: 1
id: camp
events: [dusk]
sheet:
  hp: {type: int, default: 3, min: 0}
  regen: int
  foe: character
conditions:
  bleeding: {triggers: {dusk: hp -= 1}}
  dazed: {lasts: {dusk: 1}}
  down: {while: hp == 0, triggers: {dusk: regen += 1}}
formulas:
  standing: count(c for c in everyone where not c.down)
choices:
  wait: {type: bool, default: false}
actions:
  rest: {do: {emit: dusk}}
  trip: {do: hp -= 1}
  strike: {inputs: {target: character}, do: target.hp -= 1}
  lunge: {do: foe.hp -= 1}
scenarios:
  night:
    cast: {hero: {}, orc: {%s}}
    do: [%s]
    report: {seen: "%s"}
"""


def camp(orc, steps, report):
    return scathe.load("camp.yaml", content=GAME % (orc, steps, report))


def doubts(rules, code="ambiguous-name"):
    return [each for each in rules.warnings if each.code == code]


QUESTIONS = {
    "exact": lambda rules, name: scathe.odds(rules, name),
    "decimal": lambda rules, name: scathe.odds(rules, name, method="decimal"),
    "estimate": lambda rules, name: scathe.simulate(rules, name, 200, 1),
    "play": lambda rules, name: scathe.sample(rules, name, {}, 10),
}


@pytest.mark.parametrize("name", ["bare", "via_action"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_an_event_that_misses_those_who_wait_for_it_fails_each_question(name, question):
    rules = scathe.load(HERE / "bare-event.yaml")
    with pytest.raises(scathe.ScatheError) as caught:
        QUESTIONS[question](rules, name)
    word = "turn_end" if name == "bare" else "end_round"
    (error,) = caught.value.diagnostics
    assert error in doubts(rules)
    assert (error.severity, error.span.text) == ("error", word)
    assert error.fix == f"write 'everyone.{word}', or 'hero.{word}'"
    assert isinstance(agreement.brute_force(rules, name), Failure)


@pytest.mark.parametrize(("who", "dies"), [("everyone", True), ("hero", False)])
def test_both_ways_to_write_the_event_run(who, dies):
    text = (HERE / "bare-event.yaml").read_text("utf-8")
    text = text.replace("repeat: [{emit: ", f"repeat: [{{emit: {who}.")
    rules = scathe.load("mended.yaml", content=text)
    assert scathe.odds(rules, "bare").report["orc_dies"] == {dies: 1}


def test_check_fails_while_the_rest_of_the_file_plays(cli):
    path = str(HERE / "bare-event.yaml")
    checked = cli("check", path)
    assert (checked.status, "2 errors" in checked.out) == (1, True)
    assert cli("run", path, "end_round").status == 0


def test_only_a_run_that_reaches_the_line_fails_though_no_report_reads_it():
    rules = camp("conditions: [bleeding]", "{when: choose(wait), emit: dusk}", "hero.regen == 0")
    assert scathe.odds(rules, "night").report["seen"] == {True: 1}
    for question in (
        lambda: scathe.odds(rules.with_settings({"wait": True}), "night"),
        lambda: scathe.best(rules, "night", "seen"),
    ):
        with pytest.raises(scathe.ScatheError) as caught:
            question()
        assert [each.span.text for each in caught.value.diagnostics] == ["dusk"]


@pytest.mark.parametrize(
    ("orc", "steps", "report", "word"),
    [
        ("conditions: [dazed]", "emit: dusk", "orc.dazed", "dusk"),
        ("hp: 0", "call: rest", "orc.regen", "rest"),
        ("", "gain: orc.bleeding, call: strike(orc), emit: dusk", "orc.hp", "dusk"),
        ("", "hp -= 1", "orc.hp", "hp"),
        ("", "call: trip", "standing + count(c for c in everyone where c.down)", "trip"),
        ("", "gain: dazed", "hero.dazed and orc.dazed", "dazed"),
        ("conditions: [dazed]", "lose: dazed", "orc.dazed", "dazed"),
        ("", "call: everyone.trip", "hp == 0", "hp"),
        ("", "call: hero.strike(orc)", "down", "down"),
        ("regen: 1", "{for: c in everyone, do: c.hp += regen}", "orc.hp", "regen"),
    ],
)
def test_a_bare_name_that_could_be_anyones_is_refused(orc, steps, report, word):
    rules = camp(orc, steps, report)
    (error,) = doubts(rules)
    assert (error.span.text, f"'hero.{word}'" in error.fix) == (word, True)
    assert "everyone" in error.fix
    with pytest.raises(scathe.ScatheError) as caught:
        scathe.odds(rules, "night")
    assert caught.value.diagnostics == (error,)


@pytest.mark.parametrize(
    ("orc", "steps", "report", "value"),
    [
        ("hp: 9", "gain: bleeding, emit: dusk", "hp", 2),
        ("conditions: [bleeding]", "emit: dusk, emit: orc.dusk", "orc.hp", 2),
        ("conditions: [bleeding]", "emit: self.dusk", "orc.hp", 3),
        ("", "call: orc.strike(hero)", "hp", 2),
        ("foe: hero", "call: orc.lunge", "hp", 2),
        ("", "call: strike(orc), call: trip", "hp", 2),
        ("", "hp -= 1", "orc.hp - hp", 1),
        ("", "hp -= 1, orc.hp -= 2", "orc.hp", 1),
        ("", "orc.hp -= 3", "standing", 1),
        ("regen: 1", "orc.hp -= regen", "orc.hp", 3),
    ],
)
def test_a_bare_name_that_is_plainly_the_first_characters_stays_so(orc, steps, report, value):
    rules = camp(orc, steps, report)
    assert not doubts(rules)
    assert scathe.odds(rules, "night").report["seen"] == {value: Fraction(1)}


def test_dice_that_are_rolled_once_are_said_to_be():
    path = HERE / "rolled-once.yaml"
    (note,) = scathe.check(path)
    assert (note.code, note.severity, note.span.text) == ("rolled-once", "note", "d8")
    assert "'damage' is rolled once" in note.message
    assert "'type: dice'" in note.fix
    said = hover(Cursor(OpenFiles(), path, path.read_text("utf-8").index("damage + ")))
    assert any(note.message in line and note.fix in line for line in said.lines)


def test_held_dice_as_the_note_offers_them_are_rolled_twice():
    rules = rules_from("""
        sheet: {damage: {type: dice, default: d8}}
        scenarios: {two: {do: [let total = damage + damage], report: {both_max: total == 16}}}
    """)
    assert not rules.warnings
    assert scathe.odds(rules, "two").report["both_max"][True] == Fraction(1, 64)


@pytest.mark.parametrize(
    ("start", "rest", "noted"),
    [
        ("damage: d8 + 1", "repeat: [call: hit], rounds: 2", "damage"),
        ("damage: d8", "do: [call: hit, call: hit]", "damage"),
        ("damage: d8", "do: [{for: n in 1..2, do: hp -= damage}]", "damage"),
        ("blade: {edge: d8}", "repeat: [hp -= blade.edge], rounds: 2", "edge"),
        ("damage: d8", "do: [call: hit]", None),
        ("damage: d8", "do: [{if: d2 == 1, then: hp -= damage, else: hp += damage}]", None),
        ("damage: d8", "repeat: [call: hit, damage -= 1], rounds: 2", None),
        ("hp: d8", "repeat: [call: hit], rounds: 2", None),
        ("might: 3d6", "repeat: [hp -= might + bonus], rounds: 2", None),
    ],
)
def test_a_single_roll_is_noted_only_where_fresh_ones_could_be_meant(start, rest, noted):
    rules = rules_from(f"""
        records: {{weapon: {{edge: {{type: int, default: 0}}}}}}
        sheet: {{damage: int, hp: int, might: int, blade: weapon}}
        modifiers: {{bonus: {{terms: {{Might: might}}}}}}
        actions: {{hit: {{do: hp -= damage}}}}
        scenarios: {{fight: {{start: {{{start}}}, {rest}, report: {{left: hp}}}}}}
    """)
    assert [note.values for note in doubts(rules, "rolled-once")] == [(noted,)] * bool(noted)


NAMES = ["title", "description", "assumed", "source", "ask", "text", "say", "tags"]


def changes(old, new):
    (found,) = scathe.compare(old, new, scenarios=()).changes.values()
    return found


def named_so(word, template, value):
    return rules_from(template.replace("NAME", word).replace("VALUE", str(value)))


@pytest.mark.parametrize("word", NAMES)
@pytest.mark.parametrize(
    "template",
    [
        "sheet: {NAME: int}\nprofiles: {p: {NAME: VALUE}}",
        "constants: {NAME: VALUE}",
        "enums: {e: [NAME, b]}\nsheet: {x: {type: int, per: e}}\nprofiles: {p: {x: {NAME: VALUE}}}",
        "records: {r: {NAME: int}}\nconstants: {c: {type: list of r, value: [{NAME: VALUE}]}}",
        "tables: {t: {roll: d2, columns: {NAME: int}, rows: {1-2: {NAME: VALUE}}}}",
        "modifiers: {m: {terms: {NAME: VALUE}}}",
        "sheet: {NAME: int}\nscenarios: {s: {cast: {a: {NAME: VALUE}}, report: {NAME: a.NAME}}}",
    ],
    ids=["profile", "constant", "member", "record", "column", "term", "cast"],
)
def test_a_designers_own_name_is_never_prose(word, template):
    old, new = (named_so(word, template, value) for value in (1, 2))
    assert fingerprint(old) != fingerprint(new)
    found = changes(old, new)
    assert found.rules or found.tables
    assert not found.prose


@pytest.mark.parametrize(
    "template",
    [
        "sheet: {hp: int}\nprofiles: {p: {hp: 1, NAME: Take VALUE}}",
        "formulas: {f: {inputs: {n: {type: int, NAME: Take VALUE}}, value: n}}",
        "tables: {t: {roll: d2, rows: {1-2: {text: Ow, NAME: Take VALUE}}}}",
        "scenarios: {s: {report: {r: {value: 1, NAME: Take VALUE}}}}",
    ],
    ids=["profile", "input", "row", "report"],
)
def test_prose_at_any_depth_is_no_change_of_rules(template):
    old, new = (named_so("description", template, value) for value in (1, 2))
    assert fingerprint(old) == fingerprint(new)
    found = changes(old, new)
    assert (len(found.prose), found.rules, found.tables) == (1, [], [])


def test_a_profiles_field_called_description_is_a_rule_everywhere(tmp_path):
    path = HERE / "field-called-description.yaml"
    rules = scathe.load(path)
    assert not rules.program.ruleset.profiles["p"].description
    for setting in ("p.description", "a.description"):
        (moved,) = changes(rules, rules.with_settings({setting: 4})).rules
        assert moved.after == "4"
    overlay = tmp_path / "house.yaml"
    overlay.write_text("format: 1\nid: house\npatch: {profiles.p: {source: 1}}", "utf-8")
    (warning,) = doubts(scathe.load(path, overlays=[overlay]), "patch-conflict")
    assert "'description' will be gone" in warning.message


def test_an_overlay_can_remove_a_member_called_title(tmp_path):
    overlay = tmp_path / "house.yaml"
    overlay.write_text("format: 1\nid: house\nremove: [enums.prize.title]", "utf-8")
    rules = rules_from("enums: {prize: [gold, title]}", overlays=[overlay])
    assert rules.program.names.enums["prize"].members == ("gold",)


def once(step, more=""):
    return rules_from(f"""
        records: {{wound: {{days: int}}}}
        sheet: {{hp: int, wounds: {{type: list of wound, default: [{{days: 1}}]}}}}
        formulas: {{check: d6}}
        {more}
        scenarios: {{once: {{do: [{step}], report: {{hp: hp}}}}}}
    """)


HARM = "tables: {harm: {roll: d2, rows: {1: %s, 2: Fine.}}}"


@pytest.mark.parametrize(
    ("step", "more", "code"),
    [
        ("cases: [{when: d6 <= 2, do: hp = 1}, {when: d6 <= 4, do: hp = 2}]", "", "rolled-twice"),
        ("cases: [{when: d6 == 1, do: hp = 1}, {when: d6 == 6, do: hp = 2}]", "", "rolled-twice"),
        ("{when: d6 == 1 or d6 == 6, do: hp = 1}", "", "rolled-twice"),
        ("{when: hp == 0 and check >= 2 and check <= 3, do: hp = 1}", "", "rolled-twice"),
        ("roll: harm", HARM % "hp -= 1", "lost-change"),
        ("let w = first(wounds), w.days += 1", "", "lost-change"),
    ],
)
def test_other_forms_with_two_meanings_are_refused(step, more, code):
    rules = once(step, more)
    with pytest.raises(scathe.ScatheError) as caught:
        scathe.odds(rules, "once")
    assert list(caught.value.diagnostics) == doubts(rules, code)
    assert isinstance(agreement.brute_force(rules, "once"), Failure)


@pytest.mark.parametrize(
    ("step", "more", "chance"),
    [
        ("{when: d6 == 6 or d6 == 6, do: hp = 1}", "", Fraction(11, 36)),
        ("{when: d6 == 1 and d6 == 6, do: hp = 1}", "", Fraction(1, 36)),
        ("cases: [{when: d6 > 3, do: hp = 2}, {when: d6 > 3, do: hp = 1}]", "", Fraction(1, 4)),
        ("let roll = d6, {when: roll == 1 or roll == 6, do: hp = 1}", "", Fraction(1, 3)),
        ("roll: harm", HARM % "{do: [hp += 1]}", Fraction(1, 2)),
        ("roll: harm, hp = 1", HARM % "{do: [say: hp -= 1]}", 1),
        ("let w = first(wounds), w.days -= 0, hp = w.days", "", 1),
    ],
)
def test_their_neighbours_with_one_meaning_keep_it(step, more, chance):
    assert scathe.odds(once(step, more), "once").report["hp"][1] == chance


@pytest.mark.parametrize(
    ("key", "allowed"),
    [
        ("forbids: [shoot]", {"stab", "rest"}),
        ("forbids: [rest]", {"shoot", "stab"}),
        ("allows: [stab]", {"stab", "rest"}),
    ],
)
def test_a_condition_may_forbid_or_allow_an_action_by_name(key, allowed):
    rules = rules_from(f"""
        conditions: {{pinned: {{{key}}}}}
        actions:
          shoot: {{tags: [attack], do: [say: Bang.]}}
          stab: {{tags: [attack], do: [say: Ow.]}}
          rest: {{do: [say: Ah.]}}
        scenarios:
          held:
            start: {{conditions: [pinned]}}
            report: {{shoot: allowed(shoot), stab: allowed(stab), rest: allowed(rest)}}
    """)
    assert not rules.warnings
    report = scathe.odds(rules, "held").report
    assert {name for name, chances in report.items() if chances[True]} == allowed
    assert agreement.brute_force(rules, "held").report == report


def test_an_action_that_reaches_the_line_is_undone_and_play_goes_on():
    rules = rules_from("""
        sheet: {hp: int}
        actions:
          heal: {do: hp += 1}
          gamble: {do: [hp += 5, {cases: [{when: d6 > 2, do: hp = 0}, {when: d6 < 2, do: hp = 9}]}]}
    """)
    assert [each.code for each in rules.warnings] == ["rolled-twice"]
    game = scathe.Game(rules, 1)
    with pytest.raises(scathe.ScatheError) as caught:
        game.run("gamble")
    assert list(caught.value.diagnostics) == rules.warnings
    game.run("heal")
    assert game.sheet["hp"] == 1
