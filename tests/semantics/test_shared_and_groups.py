"""Shared fields, profiles, groups and the round's number. Each chance is worked out beside it."""

from fractions import Fraction
from io import StringIO

import pytest

import scathe
from scathe.api.overlays import ruleset_text
from support import GAMES, diagnostics_of, rules_from

DEN = """
constants: {pack: 2}
enums: {place: [head, body]}
shared:
  alarm: {type: int, min: 0, max: 3}
  leader: character
sheet:
  health: {type: int, default: 5 + alarm, min: 0}
  hide: {type: int, per: place}
  frights: int
events: [dusk]
conditions:
  asleep: {triggers: {dusk: [lose: asleep]}}
  wary: {while: alarm >= health, triggers: {gained: [frights += 1]}}
profiles:
  vermin: {description: Small and many., health: 2, hide: {body: 1}, conditions: [asleep]}
  king: {like: vermin, health: 4, hide: {head: 2}}
actions:
  shout: {do: [alarm += 2, leader = self]}
scenarios:
  raid:
    cast:
      warden: {}
      rat: {like: vermin, copies: pack}
    do:
      - for: r in rat
        do: [r.health -= d2]
    report:
      cleared: all(r.health == 0 for r in rat)
      total: sum(c.health for c in everyone)
      sleepers: count(r for r in rat where r.asleep)
      alarm: alarm
"""


@pytest.fixture
def den():
    return rules_from(DEN)


def raid(rules, label, **settings):
    return dict(scathe.odds(rules, "raid", settings=settings).report[label])


@pytest.mark.parametrize("pack", [0, 1, 3])
def test_a_constant_sets_the_size_of_a_group(den, pack):
    assert raid(den, "cleared", pack=pack)[True] == Fraction(1, 2**pack)


def test_copies_are_swept(cli, tmp_path):
    (file := tmp_path / "den.yaml").write_text(f"format: 1\nid: den\n{DEN}")
    status, out, _ = cli("odds", str(file), "raid", "--sweep", "pack=1..3", "--json")
    assert status == 0
    assert all(f'"true": "1/{ways}"' in out for ways in (2, 4, 8))


@pytest.mark.parametrize(
    ("settings", "label", "most"),
    [
        ({}, "total", 5 + 1 + 1),
        ({"alarm": 2}, "total", 7 + 1 + 1),
        ({"rat.health": 3}, "total", 5 + 2 + 2),
        ({"rat_2.health": 9}, "total", 5 + 1 + 8),
        ({"vermin.health": 4}, "total", 5 + 3 + 3),
        ({"health": 3}, "total", 3 + 2 + 2),
        ({"rat.copies": 4}, "sleepers", 4),
        ({"rat.like": "king"}, "total", 5 + 3 + 3),
        ({"rat.asleep": False}, "sleepers", 0),
        ({"rat_1.asleep": False}, "sleepers", 1),
    ],
)
def test_settings_reach_groups_profiles_and_shared_fields(den, settings, label, most):
    assert max(raid(den, label, **settings)) == most
    written = ruleset_text(den.with_settings(settings).program.ruleset)
    assert max(raid(scathe.load("tuned.yaml", content=written), label)) == most


def test_a_setting_for_a_copy_that_is_not_there_is_noted(den):
    (note,) = den.with_settings({"rat_7.health": 1}).notes("raid")
    assert "changes nobody" in note.message


def test_an_overlay_changes_shared_fields_and_profiles(tmp_path):
    (tmp_path / "den.yaml").write_text(f"format: 1\nid: den\n{DEN}")
    (tmp_path / "hard.yaml").write_text(
        "format: 1\nid: hard\nextends: den.yaml\nadd: {shared.alarm: {default: 1}}\n"
        "patch: {profiles.vermin.health: 3, scenarios.raid.cast.rat.copies: 1}\n"
    )
    hard = scathe.load(tmp_path / "hard.yaml")
    assert raid(hard, "total") == {6 + 1: Fraction(1, 2), 6 + 2: Fraction(1, 2)}
    assert "House rule" in scathe.export_rulebook(hard, "markdown")


def test_examples_start_shared_fields_and_address_a_group():
    rules = rules_from(f"""{DEN}
examples:
  a shout frightens the weak:
    start: {{alarm: 1, leader: rat_2}}
    cast: {{boss: {{like: king}}, rat: {{like: vermin, copies: 2, rat_2: {{health: 9}}}}}}
    do:
      - expect: leader == rat_2
      - call: boss.shout
      - emit: rat.dusk
    expect:
      - alarm == 3
      - "[c.frights for c in everyone] == [0, 1, 0]"
      - "[c.asleep for c in everyone] == [true, false, false]"
      - boss.hide[head] == 2 and boss.hide[body] == 1
  names alone make a cast:
    cast: [knight, thief]
    expect: ["everyone == [knight, thief]"]
""")
    assert [result.failure for result in scathe.run_examples(rules).results] == [None, None]


def test_play_keeps_shared_fields_through_saves_undo_and_departures(den, tmp_path):
    game = scathe.Game(den, 1)
    game.add("rat", like="vermin", copies=2)
    game.add("rat", {"like": "king", "copies": 1, "frights": 7})
    game.add("vermin")
    assert game.characters == ["hero", "rat_1", "rat_2", "rat_3", "vermin"]
    trace = game.perform("shout", character="rat_2")
    assert "alarm 0 → 2" in str(trace)
    assert [game[name].sheet["frights"] for name in game.characters] == [0, 1, 1, 7, 1]
    game.remove("rat_1")
    game.save(tmp_path / "game.yaml")
    assert scathe.Game.open(den, tmp_path / "game.yaml").shared == {"alarm": 2, "leader": "rat_2"}
    game.undo(), game.undo()
    assert game.shared == {"alarm": 0, "leader": None}


def test_a_save_outlasts_the_coming_and_going_of_a_shared_field(tmp_path):
    without, within = (
        rules_from("sheet: {a: int}"),
        rules_from("shared: {b: {type: int, default: 4}}"),
    )
    scathe.Game(without).save(save := tmp_path / "game.yaml")
    assert "shared" not in save.read_text()
    game = scathe.Game.open(within, save)
    game.do("b += 1")
    game.save(save)
    game = scathe.Game.open(without, save)
    assert "no shared field 'b'" in game.warnings[0].message
    game.save(save)
    assert scathe.Game.open(within, save).shared == {"b": 5}


def test_run_adds_from_a_profile_and_shows_what_is_shared(cli, tmp_path):
    (file := tmp_path / "den.yaml").write_text(f"format: 1\nid: den\n{DEN}")
    status, out, _ = cli("run", str(file), "shout", "--add", "nip=vermin", "--set", "alarm=1")
    assert status == 0
    assert "shared – alarm: 3; leader: hero" in out
    assert "nip – frights: 1" in out


def test_the_shell_adds_copies_and_sets_shared_fields(cli, tmp_path, monkeypatch):
    (file := tmp_path / "den.yaml").write_text(f"format: 1\nid: den\n{DEN}")
    lines = "add rat like=vermin copies=2\nalarm = 2\nsheet rat_2\nundo\n"
    monkeypatch.setattr("sys.stdin", StringIO(lines))
    status, out, _ = cli("play", str(file), "--add", "Rex=king")
    assert status == 0
    assert "rat_1 and rat_2 join." in out
    assert "» shared: alarm 2" in out
    assert "Shared:" in out
    assert "» shared: alarm 0" in out


def rounds(steps, until, report="hits", conditions="{}"):
    rules = rules_from(f"""
        sheet: {{hits: {{type: int, max: 9}}}}
        conditions: {conditions}
        scenarios:
          s:
            do: [expect: round_number == 0]
            repeat: {steps}
            until: {until}
            report: {{r: "{report}"}}
    """)
    return scathe.odds(rules, "s")


def test_the_round_number_counts_the_rounds_begun():
    odds = rounds("[hits += d2]", "hits >= 2", "round_number")
    assert odds.report["r"] == {1: Fraction(1, 2), 2: Fraction(1, 2)}


def test_a_fight_with_no_last_round_is_exact_if_the_number_is_only_tested():
    # The first hit comes in round k with chance 2^-k.
    late = rounds("[hits = d2 - 1]", "hits == 1", "round_number > 3")
    even = rounds("[hits = d2 - 1]", "hits == 1", "mod(round_number, 2) == 0 and round_number != 2")
    assert (late.report["r"][True], late.mean_rounds) == (Fraction(1, 8), 2)
    assert even.report["r"][True] == Fraction(1, 3) - Fraction(1, 4)


def test_a_new_round_moves_the_conditions_that_read_it():
    late = "{late: {while: round_number >= 3, triggers: {gained: [hits = 5]}}}"
    odds = rounds("[hits += 1]", "late", conditions=late)
    assert odds.report["r"] == {6: 1}


def test_the_new_words_are_not_reserved():
    rules = rules_from("""
        sheet: {like: int, copies: int, round_number: int, by: int, lowest: int, change: int}
        scenarios:
          s:
            cast: {ann: {like: 1, copies: 2, round_number: 7, by: 10}}
            repeat: [change += sum(by for n in 1..by where by > lowest)]
            rounds: 1
            report: {r: ann.like + ann.copies + round_number + change}
    """)
    assert scathe.odds(rules, "s").report["r"] == {110: 1}


def test_a_newcomer_may_start_in_a_condition_called_like():
    game = scathe.Game(rules_from("conditions: {like: {}}"))
    game.add("ann", {"like": True})
    assert game["ann"].conditions == ["like"]


def cast_of(cast, report="true", start=""):
    return f"  t: {{{start}cast: {cast}, report: {{r: {report}}}}}\n"


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (cast_of("{a: {like: vermn}}"), "did you mean 'vermin'"),
        (cast_of("{a: {copies: d3}}"), "known before play"),
        (cast_of("{a: {copies: alarm}}"), "known before play"),
        (cast_of("{a: {copies: -1}}"), "cannot be -1 copies"),
        (cast_of("{a: {copies: 0}}"), "nobody in it"),
        (cast_of("{a: {copies: 1000000000}}"), "limit of 200"),
        (cast_of("{a: {copies: 2}, a_2: {}}"), "two of the cast are called 'a_2'"),
        (cast_of("{a: {copies: 2}}", "a_3.health"), "no 'a_3'"),
        (cast_of("{a: {copies: 2}}", "a.health"), "for each in a"),
        (cast_of("[a, a]"), "'a'"),
        (cast_of("[a]", "a.alarm"), "write just 'alarm'"),
        (cast_of("{a: {alarm: 1}, b: {alarm: 2}}"), "two values"),
        (cast_of("[a]", start="start: {health: 1}, "), "only shared fields"),
        (cast_of("[a]", start="start: {alarm: 4}, "), "above its max"),
        (cast_of("[a]", start="start: {alarm: frights}, "), "a shared field may not"),
    ],
)
def test_a_faulty_cast_is_told_once(scenario, words):
    (fault,) = [each for each in diagnostics_of(DEN + scenario) if each.severity == "error"]
    assert words in f"{fault.message} {fault.fix}"
    assert fault.line == DEN.count("\n") + 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("shared: {a: int}\nconstants: {b: a}", "a constant may not"),
        ("constants: {b: round_number}", "a constant may not"),
        ("shared: {a: {type: int, default: a}}", "depends on itself"),
        ("shared: {a: int}\nsheet: {a: int}", "already the name"),
        ("profiles: {p: {like: p}}", "like itself"),
        ("profiles: {p: {copies: 2}}", "cannot have copies"),
        ("profiles: {p: {helth: 2}}\nsheet: {health: int}", "did you mean 'health'"),
        ("shared: {a: int}\nprofiles: {p: {a: 1}}", "describes one character"),
    ],
)
def test_a_faulty_declaration_is_told_once(body, words):
    (fault,) = [each for each in diagnostics_of(body) if each.severity == "error"]
    assert words in f"{fault.message} {fault.fix}"


def test_the_rulebook_lists_shared_fields_and_profiles(den):
    book = scathe.export_rulebook(den, "markdown")
    assert "## Shared by all" in book
    assert "Small and many." in book.partition("## Profiles")[2]


def test_a_game_of_shared_gloom_and_levelled_fear_has_its_known_odds():
    odds = scathe.odds(scathe.load(GAMES / "dread.yaml"), "long_night").to_json()
    assert {label: each["odds"] for label, each in odds["report"].items()} == {
        "breaks": {
            "false": "138730039654887/256000000000000",
            "true": "117269960345113/256000000000000",
        },
        "fear": {
            "0": "149421765280209/1024000000000000",
            "1": "5446005772059/25600000000000",
            "2": "1540520602407/12800000000000",
            "3": "533496355644871/1024000000000000",
        },
        "lasted": {
            "3": "8593/125000",
            "4": "373051299/3200000000",
            "5": "21878570957/160000000000",
            "6": "108469824093/160000000000",
        },
    }


def test_a_level_is_laid_over_that_of_a_profile():
    rules = rules_from("""
        conditions: {afraid: {levels: {max: 4}}}
        profiles: {coward: {conditions: {afraid: 3}}}
        scenarios:
          s:
            cast:
              a: {like: coward}
              b: {like: coward, conditions: {afraid: 1}}
              c: {like: coward, copies: 2}
            report: {r: "[each.afraid.level for each in everyone]"}
    """)
    odds = scathe.odds(rules, "s", settings={"c_2.afraid": 2})
    assert odds.report["r"] == {"3, 1, 3, 2": 1}
