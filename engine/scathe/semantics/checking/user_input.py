"""Checking what a person asks for at run time, against a ruleset that is already checked."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from scathe.diagnostics import Diagnostic, Problems, Span, problem
from scathe.loading.arguments import read_braces
from scathe.model.written import Pair, typed_in
from scathe.semantics import tree
from scathe.semantics.checking.steps import check_lookups
from scathe.semantics.inference import values
from scathe.semantics.lints.impossible_values import check_operation
from scathe.semantics.lints.rolled_twice import check_typed_rolls
from scathe.semantics.lints.typed_dice import check_typed
from scathe.semantics.names import Scope
from scathe.semantics.program import Program
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Slot
from scathe.semantics.types import DICE, TEXT, members_of
from scathe.support.wording import listing, suggest
from scathe.syntax.dice import Pool


@contextmanager
def request(program: Program, cast: Sequence[str] = ()) -> Iterator[Scope]:
    """A scope whose problems are raised together when the block ends."""
    scope = Scope(program.names, Problems())
    scope.cast = cast
    with scope.problems.gathering():
        yield scope
    scope.problems.raise_errors()


def verify(program: Program, scope: Scope, roots: Iterable[Expr | None]) -> None:
    parts, ranges = tree.walk(roots), Ranges(program)
    check_lookups(program, parts, scope.problems)
    for expr in tree.of_kind(tree.Operation, parts):
        check_operation(expr, ranges, scope.problems)


def expression_warnings(program: Program, text: str) -> list[Diagnostic]:
    """Raises for dice with two readings. Other errors are left for whatever works it out."""
    scope, typed = Scope(program.names, Problems()), Problems()
    expr = values.expression(scope, typed_in(text, "<expression>"))
    verify(program, scope, [expr])
    check_typed(expr, typed)
    if not scope.problems.has_errors:
        check_typed_rolls(expr, Ranges(program), typed)
    typed.raise_errors()
    every = [*scope.problems.sorted(), *typed.sorted()]
    return [found for found in every if found.severity == "warning"]


def written_dice(program: Program, text: str) -> Pool | None:
    """The dice that a text spells out, as a sheet shows them."""
    scope = Scope(program.names, Problems())
    match values.expression(scope, typed_in(text, "<dice>"), DICE):
        case tree.Literal(value=Pool() as pool) if not scope.problems.has_errors:
            return pool
    return None


def type_inputs(
    program: Program,
    scope: Scope,
    owner: str,
    slots: Sequence[Slot],
    given: Iterable[Pair],
    span: Span,
) -> dict[str, Expr]:
    """The given inputs by name. Every one without a default must be among them."""
    by_name = {slot.variable.name: slot for slot in slots}
    typed = {}
    for key, written in given:
        if key.text not in by_name:
            fix = suggest(key.text, by_name) or "it takes none"
            raise problem("unknown-name", f"'{owner}' has no input '{key.text}'", key.span, fix)
        slot = by_name[key.text]
        written = written if slot.variable.type is TEXT else read_braces(written)
        typed[key.text] = values.value(scope, written, slot.variable.type)
    require_inputs(owner, [slot for name, slot in by_name.items() if name not in typed], span)
    verify(program, scope, typed.values())
    return typed


def require_inputs(owner: str, absent: Iterable[Slot], span: Span) -> None:
    if missing := [slot.variable for slot in absent if slot.default is None]:
        forms = [f"{each.name}={(members_of(each.type) or '…')[0]}" for each in missing]
        message = f"'{owner}' needs {listing([each.name for each in missing])}"
        raise problem("arguments", message, span, f"add {' '.join(forms)}")
