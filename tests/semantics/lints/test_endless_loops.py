from fractions import Fraction

import pytest

import scathe
from support import diagnostics_of, rules_from

GAME = """
    sheet:
      health: {{type: int, default: 3}}
      turns: int
      cap: {{type: int, default: 9}}
      held: {{type: int, max: cap}}
      cuts: list of int
    events: [dawn]
    conditions:
      down: {{while: health <= 0}}
      dazed: {{lasts: {{dawn: 2}}}}
      poisoned: {{triggers: {{dawn: health -= 1}}}}
    choices:
      stay: {{by: player, type: bool, default: true}}
    actions:
      count_up: {{do: turns += 1}}
      hurt: {{do: health -= 1}}
      mend: {{do: {{for: each in cuts, do: each -= 1}}}}
      act: {{do: [let n = 0, {}]}}
"""


@pytest.mark.parametrize(
    ("step", "is_endless"),
    [
        ("{while: health > 0, do: turns += 1}", True),
        ("{while: not down, do: {call: count_up}}", True),
        ("{while: turns >= 0, do: turns += d6}", True),
        ("{while: 0 < turns + health, do: turns = turns + 1}", True),
        ("{while: n < 5 and not dazed, do: n -= 1}", True),
        ("{while: health > 0, do: health += d2 - 1}", True),
        ("{while: true, do: turns += 1}", True),
        ("{while: d6 < 7, do: turns += 1}", True),
        ("{while: true, do: {when: d6 == 1, return: }}", False),
        ("{while: false, do: turns += 1}", False),
        ("{while: turns < 5, do: turns += 1}", False),
        ("{while: turns != 5, do: turns += 1}", False),
        ("{while: turns >= 0, do: turns += dF}", False),
        ("{while: turns >= 0, do: [turns += 1, turns *= -1]}", False),
        ("{while: turns >= n, do: [turns += 1, n += 2]}", False),
        ("{while: held > 5, do: held += 1}", False),
        ("{while: not down, do: {call: hurt}}", False),
        ("{while: not down, do: {emit: dawn}}", False),
        ("{while: dazed, do: {emit: dawn}}", False),
        ("{while: d6 > 1, do: turns += 1}", False),
        ("{while: choose(stay), do: turns += 1}", False),
        ("{for: cut in cuts, do: {while: cut > 0, do: {call: mend}}}", False),
        ("{for: cut in cuts, do: {while: sum(cuts) > 0, do: cut -= 1}}", False),
    ],
)
def test_a_loop_is_called_endless_only_where_that_is_certain(step, is_endless):
    found = diagnostics_of(GAME.format(step))
    assert [each.message for each in found if each.severity == "error"] == []
    assert [each.code for each in found].count("endless-loop") == is_endless


def stuck_half_the_time(steps):
    return rules_from(f"""
        sheet: {{health: int, turns: int}}
        scenarios:
          wait:
            do: [health = d2 - 1, {{while: health > 0, do: [{steps}]}}]
            report: {{tally: turns}}
    """)


@pytest.mark.parametrize("steps", ["turns += 1", "turns += d6, turns *= 2", "health += 1"])
def test_runs_that_count_for_ever_are_unfinished(steps):
    odds = scathe.odds(stuck_half_the_time(steps), "wait", method="exact")
    assert (odds.unfinished, odds.report["tally"]) == (Fraction(1, 2), {0: Fraction(1, 2)})


def test_a_failure_in_an_endless_loop_is_still_met():
    rules = stuck_half_the_time("turns += 1, let share = 1 / (3 - turns)")
    with pytest.raises(scathe.ScatheError, match="cannot divide"):
        scathe.odds(rules, "wait", method="exact")
