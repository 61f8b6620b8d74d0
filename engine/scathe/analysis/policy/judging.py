"""Choosing a rule of thumb from its drafts, by solving the scenario under each."""

from typing import TYPE_CHECKING, NamedTuple

from scathe.analysis.policy.bounded import Bounded
from scathe.analysis.policy.contests import Contest
from scathe.diagnostics import ScatheError

if TYPE_CHECKING:
    from scathe.analysis.policy.rules_of_thumb import Cases

ENOUGH_KEPT = 0.8
_SHORT = (1, 2, 4)  # tests
_MIXED_TEST = 0.025  # of what a mixed rule keeps, that each test must add: mixes are hard to recall
_AIMS = (0.1, 0.03, 0.0)  # how much of the gain a draft may lose, as fitted; tried in turn


class Rule(NamedTuple):
    """A `default` for each choice, their `value`, and the share of the gain that this `keeps`.

    The `choices` are settings: `lunge` is everyone's default, and `hero.lunge` the hero's alone.
    Where there is a rival, the value is against its best reply.
    """

    choices: dict[str, str]
    value: float
    keeps: float


def rule_for(
    contest: Contest, side: int, cases: "Cases", default: float, best: Bounded, error: float
) -> Rule:
    """The shortest draft that keeps enough when it is solved, or else the best of them.

    The side gets `default` by its defaults, and no figure is off by more than `error`.
    """
    from scathe.analysis.policy.rules_of_thumb import drafts

    choosers, program = contest.sides[side], contest.program
    others = [each for each in range(len(contest.sides)) if each != side]
    met = {situation.choice.entry.name for _, situation in cases}
    written = choosers.in_force(program, [name for name in program.choices if name in met])
    kept, gain = Rule(written, default, 0.0), best.value - default
    if abs(gain) <= 2 * error or not cases:
        return kept._replace(keeps=1.0)
    cost, most_merit = _MIXED_TEST * any(each.mix is not None for each, _ in cases), 0.0
    for is_wary in (False, True):
        made = list(drafts(cases, is_wary))
        least = min(draft.loss for draft in made)
        tried = [
            next(d for d in made if d.loss <= max(least, aim * abs(gain) / best.scale))
            for aim in _AIMS
        ]
        # The fit can undersell a short rule, so those are solved before any long one is.
        if tried[0].tests > _SHORT[-1]:
            tried[:0] = [
                [d for d in made if d.tests <= most][-1] for most in _SHORT if made[0].tests <= most
            ]
        try:
            for draft in {repr(d.rules): d for d in tried}.values():
                choices = choosers.settings(draft.rules)
                found = contest.adopting(choices).value(*others)
                keeps = min(1.0, (found.value - default) / gain)
                merit = keeps if keeps >= ENOUGH_KEPT else keeps * (1 - cost * draft.tests)
                if merit > most_merit and found.is_tight:
                    kept, most_merit = Rule(choices, found.value, keeps), merit
                if kept.keeps >= ENOUGH_KEPT:
                    break
            return kept
        except ScatheError:
            continue  # in a state outside the sample, an answer was not on offer
    return kept
