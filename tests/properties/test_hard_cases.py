"""Corners of the language where play, odds and simulation could part ways."""

from fractions import Fraction

import pytest

import scathe
from support import diagnostics_of, rules_from


def test_an_event_inside_itself_counts_down_once_for_each():
    rules = rules_from("""
        events: [dusk]
        conditions:
          brief:
            lasts: {dusk: 1}
            triggers: {lost: [emit: dusk]}
          long: {lasts: {dusk: 5}}
    """)
    game = scathe.Game(rules)
    game.do("gain: [brief, long]")
    game.run("dusk")
    assert game["hero"].lasts == {"long": {"dusk": 3}}


def test_a_condition_that_emits_its_own_event_as_it_expires_still_ends():
    rules = rules_from("""
        events: [dusk]
        sheet: {endings: int}
        conditions:
          brief:
            lasts: {dusk: 1}
            triggers: {expired: [endings += 1, emit: dusk]}
        scenarios:
          night:
            start: {conditions: [brief]}
            do: [emit: dusk]
            report: {held: brief, ended: endings}
    """)
    assert scathe.odds(rules, "night").report == {"held": {False: 1}, "ended": {1: 1}}


@pytest.mark.parametrize("trials", [3, 10_000])
def test_rounds_are_fixed_before_a_step_changes_the_input(trials):
    rules = rules_from("""
        scenarios:
          watch:
            inputs: {hours: {type: int, default: 3}}
            do: [hours += 1]
            repeat: [hours += 1]
            rounds: hours
            report: {end: hours}
    """)
    assert scathe.odds(rules, "watch").report["end"] == {7: 1}
    assert scathe.simulate(rules, "watch", trials, 1).report["end"] == {7: 1}
    assert str(scathe.sample(rules, "watch", {"end": 7}, 5, 1)).count("Round") == 3


def test_a_default_sees_the_starting_conditions_as_its_bound_does():
    rules = rules_from("""
        formulas: {peak: if cursed then 4 else 9}
        sheet:
          pep: {type: int, default: peak, max: peak}
        conditions: {cursed: {}}
        scenarios:
          outset:
            start: {conditions: [cursed]}
            report: {left: pep}
    """)
    assert scathe.odds(rules, "outset").report["left"] == {4: 1}
    game = scathe.Game(rules)
    game.add("ann", {"cursed": True})
    assert game["ann"].sheet == {"pep": 4}


@pytest.mark.parametrize("share", ["floor(12 / size)", "round(12 / size)", "mod(12, size)"])
def test_a_default_that_divides_by_a_start_past_its_bound_is_an_error(share):
    rules = rules_from(f"""
        sheet:
          size: {{type: int, default: 1, min: 1}}
          share: {{type: int, default: "{share}"}}
        scenarios:
          outset:
            start: {{size: d2 - 1}}
            report: {{left: share}}
    """)
    with pytest.raises(scathe.ScatheError, match="size"):
        scathe.odds(rules, "outset")
    with pytest.raises(scathe.ScatheError, match="size"):
        scathe.Game(rules).add("ann", {"size": "sum([0])"})


CROSSED_BOUNDS = """
    sheet:
      least: {type: int, min: 0, max: 5}
      level: {type: int, min: least, max: 3}
    tables:
      rank: {key: level, rows: {0-3: Fine.}}
    scenarios:
      rise:
        do: [least = d2 + 2, level = 0, roll: rank]
        report: {floor: least}
"""


def test_a_field_lifted_past_its_max_by_its_min_can_miss_a_table():
    assert "table-gap" in [each.code for each in diagnostics_of(CROSSED_BOUNDS)]
    with pytest.raises(scathe.ScatheError, match="no row for 4"):
        scathe.odds(rules_from(CROSSED_BOUNDS), "rise")
    covered = rules_from(CROSSED_BOUNDS.replace("0-3", "0-5"))
    assert scathe.odds(covered, "rise").report["floor"] == dict.fromkeys((3, 4), Fraction(1, 2))


PAIRED = """
    sheet:
      rival: character
      size: {type: int, default: 2}
      nerve: {type: int, default: edge, min: rival.size - 9}
    formulas: {edge: size - rival.size}
    scenarios:
      meeting:
        cast:
          ann: {rival: bob, size: 5}
          bob: {rival: ann, size: d2}
        report: {hers: ann.nerve, his: bob.nerve}
"""


def test_a_default_waits_for_the_field_that_it_reads_of_a_later_character():
    half = Fraction(1, 2)
    assert scathe.odds(rules_from(PAIRED), "meeting").report == {
        "hers": {3: half, 4: half},
        "his": {-4: half, -3: half},
    }


def test_starting_values_that_need_each_other_are_an_error():
    rules = rules_from(
        PAIRED.replace("size: d2}", "nerve: 0, size: envy}").replace(
            "{edge:", "{envy: rival.nerve, edge:"
        )
    )
    with pytest.raises(scathe.ScatheError, match="depends on itself"):
        scathe.odds(rules, "meeting")


@pytest.mark.parametrize("trials", [None, 5, 10_000])
def test_a_report_that_fails_after_idle_rounds_has_a_trace(trials):
    rules = rules_from("""
        sheet: {pep: int}
        scenarios:
          wait:
            repeat: [pep = 0]
            rounds: 3
            report: {share: 1 / pep}
    """)
    with pytest.raises(scathe.ScatheError, match="cannot divide") as caught:
        scathe.simulate(rules, "wait", trials, 1) if trials else scathe.odds(rules, "wait")
    assert "Round 3" in str(caught.value.trace)


def test_deep_steps_in_a_row_that_rolls_again():
    steps = "let gain = step, pep += gain"
    for _ in range(20):
        steps = f"{{if: pep < 1, then: [{steps}]}}"
    rules = rules_from(f"""
        sheet: {{pep: int}}
        tables:
          luck:
            inputs: {{step: int}}
            roll: d2
            rows:
              1: {{do: [{steps}]}}
              2: {{do: [{{if: step < 2, then: [roll: luck(step + 1)]}}]}}
        scenarios:
          chance:
            do: [roll: luck(1)]
            report: {{got: pep}}
    """)
    quarter = Fraction(1, 4)
    assert scathe.odds(rules, "chance").report["got"] == {0: quarter, 1: 2 * quarter, 2: quarter}


@pytest.mark.parametrize(
    "asked", ["rival.double", "rival.edge", "rival.weary", "allowed(rival.loud)", "rival.chart[1]"]
)
def test_nobody_is_not_taken_for_the_only_character(asked):
    rules = rules_from(f"""
        sheet: {{pep: int, rival: character}}
        formulas: {{double: 2 * pep}}
        modifiers: {{edge: {{terms: {{Pep: pep}}}}}}
        tables: {{chart: {{key: int, type: int, rows: {{else: pep}}}}}}
        conditions: {{weary: {{while: pep == 0, forbids: [loud]}}}}
        actions: {{shout: {{tags: [loud], do: [pep += 1]}}}}
        scenarios:
          alone:
            report: {{seen: "{asked}"}}
    """)
    with pytest.raises(scathe.ScatheError, match="is nobody"):
        scathe.odds(rules, "alone")


def test_a_failure_has_a_trace_though_steps_change_what_only_the_start_reads():
    rules = rules_from("""
        records: {mark: {size: int, note: int}}
        sheet:
          seed: {type: int, default: 1}
          badge: {type: mark, default: {size: 1, note: 1}}
          pep: {type: int, default: seed + badge.note}
        scenarios:
          fade:
            do: [seed += 1, badge.note += 1]
            repeat: [pep -= badge.size, expect: pep > 0]
            rounds: 5
            report: {left: pep}
    """)
    with pytest.raises(scathe.ScatheError, match="expected pep > 0") as caught:
        scathe.odds(rules, "fade")
    assert "Round 2" in str(caught.value.trace)
