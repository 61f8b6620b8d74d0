"""A scenario that notes its reports after each round, so that one simulation gives every round."""

from collections.abc import Iterator
from itertools import product

from scathe.analysis.results import Answer, Estimate, mean_interval, with_report
from scathe.semantics import tree
from scathe.semantics.program import Scenario
from scathe.semantics.types import BOOL, INT, Type, blank_value

_PLAYED = "(played)"  # no ruleset can have this name, nor those of the notes


def noting(scenario: Scenario, rounds: range) -> Scenario:
    """It reports each label as it stood after each of these rounds, or at the end if sooner."""
    span = scenario.entry.span

    def local(name: str, type_: Type) -> tree.Local:
        return tree.Local(type_, span, tree.Variable(name, type_, span, "let", None, True, True))

    def test(operator: str, number: int) -> tree.Expr:
        return tree.Operation(BOOL, span, operator, (played, tree.Literal(INT, span, number)))

    played = local(_PLAYED, INT)
    kept, reports = [played], dict[str, tree.Expr]({_PLAYED: played})
    notes: dict[int, list[tree.Step]] = {number: [] for number in rounds}
    for number, (label, now) in product(rounds, scenario.reports.items()):
        kept.append(note := local(_noted(label, number), now.type))
        notes[number].append(tree.Assign(note, "=", now))
        either = test(">=", number), note, now
        reports[note.variable.name] = tree.Operation(now.type, span, "if", either)
    blanks = (tree.Let(v.variable, tree.Literal(v.type, span, blank_value(v.type))) for v in kept)
    cases = (tree.Case(test("==", number), tuple(steps), span) for number, steps in notes.items())
    count = tree.Assign(played, "+", tree.Literal(INT, span, 1))
    return scenario._replace(
        steps=(*blanks, *scenario.steps),
        kept=(*scenario.kept, *(each.variable for each in kept)),
        repeat=(*(scenario.repeat or ()), count, tree.Branch("cases", tuple(cases))),
        reports=reports,
    )


def noted_rounds(found: Estimate, scenario: Scenario, rounds: range) -> Iterator[Answer]:
    """The estimate of a `noting` scenario, as an estimate for each round."""
    counts = {
        played: round(share * found.trials) for played, share in found.report[_PLAYED].items()
    }
    for number in rounds:
        total, squares = (
            sum(min(played, number) ** power * count for played, count in counts.items())
            for power in (1, 2)
        )
        interval = mean_interval(total, squares, found.trials)
        report = {label: found.report[_noted(label, number)] for label in scenario.reports}
        yield with_report(found, report, mean_rounds=total / found.trials, rounds_interval=interval)


def _noted(label: str, number: int) -> str:
    return f"({label} after {number})"
