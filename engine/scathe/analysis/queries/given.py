"""Odds among the runs that end a given way.

Odds hold each label apart. So each report is paired with the given ones in a record, which every
method answers as it would any other.
"""

from collections.abc import Mapping
from functools import partial
from sys import float_info
from typing import Any, assert_never

from scathe.analysis.exact.chain import Progress
from scathe.analysis.labels import read_outcome
from scathe.analysis.methods import Approach, Query, answer
from scathe.analysis.previews import shown_as
from scathe.analysis.results import (
    TOGETHER,
    Answer,
    Chances,
    DecimalOdds,
    Estimate,
    Given,
    Odds,
    ending_text,
)
from scathe.diagnostics import ScatheError, advice, problem
from scathe.semantics import tree
from scathe.semantics.program import Scenario
from scathe.semantics.types import RecordType


def answer_given(
    query: Query, given: Mapping[str, object], approach: Approach, progress: Progress | None
) -> Answer:
    scenario = query.scenario
    wanted = {label: read_outcome(scenario, label, value) for label, value in given.items()}
    others = [label for label in scenario.reports if label not in wanted]
    reports = {label: together(scenario, [*wanted, label]) for label in others}
    reports[TOGETHER] = together(scenario, list(wanted))
    among = partial(_among, wanted, others)
    found = answer(query.having(reports=reports), approach, shown_as(progress, among))
    if narrowed := among(found):
        return narrowed
    raise _impossible(scenario, wanted, found)


def _among(wanted: dict[str, Any], others: list[str], found: Answer) -> Answer | None:
    """None if no run ends as wanted."""
    ending = tuple(wanted.values())
    if not (chance := found.report[TOGETHER][ending]):
        return None
    report: dict[str, Chances[Any]] = {}
    for label in others:
        shares = {
            key[-1]: share for key, share in found.report[label].items() if key[:-1] == ending
        }
        report[label] = Chances({key: min(share, chance) / chance for key, share in shares.items()})
    return _narrowed(found, report, Given(wanted, chance))


def together(scenario: Scenario, labels: list[str]) -> tree.Expr:
    """A report whose outcome is a tuple of these labels' outcomes."""
    fields = {f"part_{at}": scenario.reports[label] for at, label in enumerate(labels)}
    record = RecordType(TOGETHER, {name: expr.type for name, expr in fields.items()})
    return tree.Construct(record, scenario.entry.span, fields)


def _narrowed(found: Answer, report: dict[str, Chances[Any]], given: Given) -> Answer:
    """The mean of rounds is over all runs, so it is left out."""
    match found:
        case Odds():
            return Odds(report, given=given)
        case DecimalOdds():
            # Both parts of the quotient may be off, and the division rounds.
            error = min(1, 2 * found.error / given.chance + float_info.epsilon)
            return DecimalOdds(report, error, found.states, given=given)
        case Estimate():
            runs = round(given.chance * found.trials)
            return Estimate(report, runs, found.seed, given=given._replace(trials=found.trials))
        case _:
            assert_never(found)


def _impossible(scenario: Scenario, wanted: dict[str, Any], found: Answer) -> ScatheError:
    message = f"no run of '{scenario.entry.name}' can end with {ending_text(wanted)}"
    fix = "to see how runs do end, " + advice.omit("given")
    if found.trials:
        message = f"none of {found.trials:,} runs ended with {ending_text(wanted)}"
        fix += "; a rare ending needs more " + advice.option("trials")
    return problem("impossible", message, scenario.entry.span, fix)
