"""The rows and branches of a ruleset that examples should reach."""

from collections.abc import Iterator
from typing import NamedTuple

from scathe.diagnostics import Span
from scathe.semantics import tree
from scathe.semantics.program import Program
from scathe.semantics.types import POOL
from scathe.support.wording import shortened


class Coverable(NamedTuple):
    """The same under any settings, so that examples with their own `set` count too."""

    description: str
    span: Span


def targets(program: Program) -> Iterator[tuple[object, Coverable]]:
    """Each target, with the mark that a recorder leaves on reaching it."""
    for name, action in program.actions.items():
        yield action.entry, Coverable(f"the action '{name}'", action.entry.span)
    for name, table in program.tables.items():
        for row in table.rows:
            yield row.entry, Coverable(f"row '{row.label}' of '{name}'", row.entry.span)
    for name, modifier in program.modifiers.items():
        for term in modifier.terms:
            yield term.entry, Coverable(f"the term '{term.label}' of '{name}'", term.entry.span)
    for name, condition in program.conditions.items():
        for moment, _ in condition.entry.triggers:
            yield (
                (condition.entry, moment.text),
                Coverable(f"'{moment.text}' of '{name}'", moment.span),
            )
    for step in tree.steps_of(tree.Branch, *program.step_lists()):
        yield from _cases(step)
    for expr in tree.walk(root for rule in program.rules() for root in rule.roots()):
        if isinstance(expr, tree.Operation) and expr.operator == "if" and expr.type is not POOL:
            test, *branches = expr.operands
            for branch, outcome in zip(branches, ("true", "false"), strict=True):
                yield id(branch), _being(test, outcome, branch.span)


def _cases(branch: tree.Branch) -> Iterator[tuple[object, Coverable]]:
    for case in branch.cases:
        if branch.verb == "before":
            yield case, Coverable(f"the steps before '{case.span.text}'", case.span)
        elif case.test:
            yield case, _being(case.test, "true", case.span)
        else:
            yield (
                case,
                Coverable("this 'else'" if branch.verb == "if" else "this last case", case.span),
            )
    last = branch.cases[-1]
    if branch.verb == "if" and last.test:
        yield (last, False), _being(last.test, "false", last.span)


def _being(test: tree.Expr, outcome: str, span: Span) -> Coverable:
    return Coverable(f"'{shortened(test.span.text)}' being {outcome}", span)
