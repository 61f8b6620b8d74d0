"""Written values to typed expressions: the place decides what a scalar, list or mapping is."""

import re
from collections.abc import Callable
from typing import TypeVar, assert_never

from scathe.diagnostics import ScatheError, Span, problem
from scathe.model import ruleset as model
from scathe.model.written import Mapping, Scalar, Sequence, Written
from scathe.semantics import types
from scathe.semantics.inference.calls import with_defaults
from scathe.semantics.inference.expressions import ExpressionTyper
from scathe.semantics.inference.fitting import faulty, list_of, refuse_band, require
from scathe.semantics.names import Inputs, Scope
from scathe.semantics.tree import Expr, Literal, Operation, Slot, Template, Variable
from scathe.semantics.types import TEXT, UNKNOWN, ListType, PerType, RecordType, Type
from scathe.syntax.nodes import Mistake
from scathe.syntax.parser import parse_expression, split_template

T = TypeVar("T")

# YAML reads `[x for x in y]` as a list of one text.
_COMPREHENSION = re.compile(r"\A\[[^\"'{]*\sfor\s+\w+\s+in\s")


def parsed(scalar: Scalar, parse: Callable[[str], T]) -> T:
    try:
        return parse(scalar.text)
    except Mistake as mistake:
        raise scalar.error(mistake) from None


def expression(scope: Scope, written: Written, expected: Type | None = None) -> Expr:
    """An expression, even where its type is text."""
    if not isinstance(written, Scalar):
        return value(scope, written, expected)
    try:
        node = parsed(written, parse_expression)
    except ScatheError as error:
        scope.problems.absorb(error)
        return faulty(written.span)
    typer = ExpressionTyper(scope, written)
    return typer.check(node, expected) if expected else typer.infer(node)


def value(scope: Scope, written: Written, expected: Type | None, rest: Expr | None = None) -> Expr:
    """A value of a known type. `rest` supplies the members that a `per` mapping leaves out."""
    try:
        if expected is UNKNOWN:
            return faulty(written.span)
        if isinstance(expected, PerType):
            return _per(scope, written, expected, rest)
        match written:
            case Scalar(text, span) if expected is TEXT:
                return Literal(TEXT, span, text)
            case Scalar(text, span) if expected is types.CHARACTER and text in scope.cast:
                return Literal(expected, span, scope.cast.index(text))
            case Scalar():
                return expression(scope, written, expected)
            case Sequence():
                return _list(scope, written, expected)
            case Mapping():
                return _record(scope, written, expected)
            case _:
                assert_never(written)
    except ScatheError as error:
        scope.problems.absorb(error)
        return faulty(written.span)


def _list(scope: Scope, written: Sequence, expected: Type | None) -> Expr:
    is_inline = written.span.text.startswith("[") and "#" not in written.span.text
    if is_inline and expected != ListType(TEXT) and _COMPREHENSION.search(written.span.text):
        return expression(scope, Scalar(written.span.text, written.span), expected)
    for part in written.as_scalars() if expected != ListType(TEXT) else ():
        refuse_band(part.span)
    item = expected.item if isinstance(expected, ListType) else None
    items = tuple(value(scope, each, item) for each in written.items)
    if item is None:
        item = items[0].type if items else types.NOTHING
        for each in items:
            item = types.common(item, each.type) or require(scope, each, item).type
    expr = Operation(list_of(item, written.span), written.span, "list", items)
    return require(scope, expr, expected) if expected else expr


def _record(scope: Scope, written: Mapping, expected: Type | None) -> Expr:
    if not isinstance(expected, RecordType):
        wanted = types.describe(expected) if expected else "a single value"
        fix = "put a text that holds a colon or starts with '{' in quotes"
        fix = fix if expected else "give the entry a 'type', or write record_name(…)"
        raise problem("type-mismatch", f"{wanted} is needed here, not keys", written.span, fix)
    _require_keys(scope, written, expected, list(expected.fields))
    fields = {k: value(scope, pair.value, expected.fields[k]) for k, pair in written.pairs.items()}
    return with_defaults(scope, expected, fields, written.span)


def _require_keys(scope: Scope, written: Mapping, owner: Type, known: list[str]) -> None:
    for name, pair in written.pairs.items():
        if name not in known:
            raise scope.names.lacks(owner, name, pair.key.span, known)


def _per(scope: Scope, written: Written, expected: PerType, rest: Expr | None) -> Expr:
    members, span = expected.enum.members, written.span
    if not isinstance(written, Mapping):
        if isinstance(written, Scalar) and expected.item is not TEXT:
            each = ExpressionTyper(scope, written).infer(
                parsed(written, parse_expression), expected.item
            )
            if isinstance(each.type, PerType):
                return require(scope, each, expected)
            each = require(scope, each, expected.item)
        else:
            each = value(scope, written, expected.item)
        return Operation(expected, span, "per", (each,) * len(members))
    _require_keys(scope, written, expected.enum, [*members, "else"])
    given = {k: value(scope, pair.value, expected.item) for k, pair in written.pairs.items()}
    if "else" in given:
        given = dict.fromkeys(members, given["else"]) | given
    if given.keys() >= set(members):
        return Operation(expected, span, "per", tuple(given[member] for member in members))
    return per_value(expected, given, rest or blank(scope, expected, span), span)


def per_value(type_: PerType, given: dict[str, Expr], rest: Expr, span: Span) -> Expr:
    """The given members' values, and the others' from `rest`."""

    def member_value(at: int, member: str) -> Expr:
        if member in given:
            return given[member]
        if isinstance(rest, Operation) and rest.operator == "per":
            return rest.operands[at]
        return Operation(type_.item, span, "index", (rest, Literal(type_.enum, span, at)))

    members = type_.enum.members
    return Operation(type_, span, "per", tuple(map(member_value, range(len(members)), members)))


def blank(scope: Scope, type_: Type, span: Span) -> Expr:
    """The value of a sheet field that has no default."""
    if isinstance(type_, PerType):
        each = blank(scope, type_.item, span)
        return Operation(type_, span, "per", (each,) * len(type_.enum.members))
    if isinstance(type_, RecordType):
        return with_defaults(scope, type_, {}, span)
    return Literal(type_, span, types.blank_value(type_))


def template(scope: Scope, scalar: Scalar) -> Template:
    parts: list[str | Expr] = []
    for part in parsed(scalar, lambda text: list(split_template(text))):
        if isinstance(part, str):
            parts.append(part)
            continue
        start, end = part
        try:
            node = parse_expression(scalar.text[start:end])
            parts.append(ExpressionTyper(scope, scalar, start).infer(node))
        except Mistake as mistake:
            mistake.start += start
            mistake.end += start
            scope.problems.absorb(scalar.error(mistake))
    return tuple(part for part in parts if part)


def inputs(scope: Scope, written: Inputs) -> tuple[Slot, ...]:
    """Declares them in `scope`. Each may use the ones before it."""
    slots = []
    for entry, variable in written:
        slots.append(slot(scope, entry, variable))
        scope.declare(variable)
    return tuple(slots)


def slot(scope: Scope, entry: model.Slot, variable: Variable) -> Slot:
    """An input's or field's default and bounds."""
    default = value(scope, entry.value, variable.type) if entry.value else None
    return bounded(scope, entry, variable, default)


def bounded(scope: Scope, entry: model.Slot, variable: Variable, default: Expr | None) -> Slot:
    type_ = variable.type
    item = types.each_of(type_)

    def bound(written: Written | None) -> Expr | None:
        if written is None:
            return None
        if not types.is_numeric(item) and not types.members_of(item):
            message = f"{types.describe(type_)} cannot have a 'min' or a 'max'"
            scope.problems.error("type-mismatch", message, written.span, "remove the bound")
            return None
        if isinstance(written, Mapping) and isinstance(type_, PerType):
            absent = [name for name in type_.enum.members if name not in written.pairs]
            if absent and "else" not in written.pairs:
                message = f"this gives no bound for '{absent[0]}'"
                scope.problems.error("missing-key", message, written.span, "add it, or an 'else'")
        return value(scope, written, type_)

    variable.origin = Slot(variable, default, bound(entry.low), bound(entry.high))
    return variable.origin
