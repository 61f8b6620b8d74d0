from fractions import Fraction

import scathe
from scathe.reports.answers.sensitivity import describe
from scathe.reports.blocks import Style
from small_games import save
from support import rules_from

EVENTS = """
    constants: {burn: 1, thaw: 1, rot: 1, ache: 1, cap: 9, twice: 2 * burn}
    sheet: {health: {type: int, default: 5, max: cap}}
    events: {dusk: {}, spring: {}}
    conditions:
      burning: {triggers: {dusk: [health -= twice], spring: [health += thaw]}}
      rotting: {triggers: {dusk: [health -= rot]}}
      low: {while: health < 4, triggers: {gained: [health -= ache]}}
    scenarios:
      night: {do: [gain: burning, emit: dusk], report: {left: health}}
"""


def changes(found):
    return [(lever.name, lever.down, lever.up) for lever in found.levers]


def test_constants_are_ranked_by_their_effect():
    found = scathe.sensitivity(save(), "save", "hurt")
    twentieth = Fraction(1, 20)
    assert changes(found) == [
        ("lucky", None, Fraction(-1, 2)),
        ("dc", -twentieth, twentieth),
        ("bonus", None, -twentieth),
        ("share", 0, 0),
    ]
    assert (found.unreached, found.unmoved) == (["spare"], ["motto"])


def test_a_fraction_moves_by_a_tenth_of_itself():
    found = scathe.sensitivity(save(), "save", "loss")
    mean = Fraction(1, 2) * Fraction(5, 2) * Fraction(1, 2)
    assert ("share", -mean / 10, mean / 10) in changes(found)


def test_without_a_measure_every_report_is_ranked():
    found = scathe.sensitivity(save(), "save")
    assert [each.title for each in found.measures] == ["hurt", "mean loss", "wound = none"]


def test_only_the_triggers_that_can_fire_are_reached():
    found = scathe.sensitivity(rules_from(EVENTS), "night")
    assert found.unreached == ["thaw", "rot"]
    assert changes(found) == [("burn", 3, -2), ("twice", 2, -1), ("ache", 1, -1), ("cap", 0, 0)]


def test_what_is_called_unreached_changes_nothing():
    rules, name = scathe.load("bolt-and-blade"), "bleed_out"
    written = rules.program.ruleset.constants
    unreached = scathe.sensitivity(rules, name).unreached
    whole = [each for each in unreached if written[each].value.text.isdigit()]
    moved = {each: int(written[each].value.text) + 1 for each in whole}
    assert moved
    assert scathe.odds(rules, name, settings=moved) == scathe.odds(rules, name)


def test_an_estimate_says_what_is_within_the_noise():
    found = scathe.sensitivity(save(), "save", "hurt", method="estimate", seed=1)
    assert [lever.name for lever in found.levers if lever.within_noise] == ["share"]


def test_it_names_the_values_that_no_lever_moves():
    rules = rules_from("""
        constants: {usual: 3}
        sheet:
          health: {type: int, default: 5}
          luck: {type: int, default: usual}
          might: {type: int, default: 1}
          spare: {type: int, default: 2}
          tally: int
        scenarios:
          s:
            inputs: {dc: {type: int, default: 12}}
            cast: {hero: {might: 2}}
            do: [let roll = d6]
            report: {wins: roll + hero.health + hero.luck + hero.might + hero.tally >= dc}
    """)
    found = scathe.sensitivity(rules, "s")
    assert {lever.name for lever in found.levers} == {"usual", "hero.might"}
    assert found.left_alone == ["dc", "health"]
    assert "leaves out what they give to dc and health" in describe(found, Style()).remarks[-1]
