"""Whether an expression's type fits its place, and what to say when it does not."""

import re

from scathe.diagnostics import Span, problem
from scathe.semantics import types
from scathe.semantics.names import Scope
from scathe.semantics.tree import Expr, Literal, Use
from scathe.semantics.types import NUMBER, UNKNOWN, EnumType, ListType, PerType, RecordType, Type
from scathe.support.wording import listing, shortened

_BAND = re.compile(r"(\d+)-(\d+)")


def faulty(span: Span) -> Expr:
    """Stands in for an expression whose fault is already reported."""
    return Literal(UNKNOWN, span, None)


def require(scope: Scope, expr: Expr, expected: Type) -> Expr:
    """The expression, if its type fits."""
    if types.fits(expr.type, expected):
        return expr
    found, wanted = types.describe(expr.type), types.describe(expected)
    message = f"'{shortened(expr.span.text)}' is {found}, but {wanted} is needed here"
    fix = _conversion(expr, expected) or f"give {wanted}"
    span, related = expr.span, None
    if isinstance(expr, Use) and expr.kind in ("constant", "formula"):
        ruleset = scope.names.ruleset
        value = (ruleset.constants.get(expr.name) or ruleset.formulas[expr.name]).value
        defined, layers = value.span if value else span, ruleset.layers
        if layers and defined.source not in layers[0].sources and span.source in layers[0].sources:
            span, related = defined, span  # an overlay or a setting changed it
    scope.problems.error("type-mismatch", message, span, fix, related=related)
    return faulty(expr.span)


def _conversion(expr: Expr, expected: Type) -> str:
    """How to get the expected type from what was written, if there is a usual way."""
    match expr.type, expected:
        case types.NUMBER, types.INT:
            return "round it with floor(…) or ceil(…)"
        case types.INT | types.NUMBER, types.BOOL if isinstance(expr, Literal):
            return "to test for several values, write '… in [5, 6]'"
        case types.INT | types.NUMBER, types.BOOL:
            return "compare it with something, as in '… > 0'"
        case EnumType(), types.INT | types.NUMBER:
            return "move along the enum with shift(…, 1), or number it with position(…)"
        case ListType(), types.INT | types.NUMBER:
            return "use count(…) or sum(…), or pick items with '[x for x in … where …]'"
        case RecordType(fields=fields), _ if fields:
            return f"pick one of its parts, as in '….{next(iter(fields))}'"
        case _, RecordType(is_row=True):
            return (
                "compare one of the row's columns, or give the table a 'type' so a row is one value"
            )
        case types.BOOL, types.INT | types.NUMBER:
            return "write 'if … then 1 else 0'"
        case PerType(enum=enum), _:
            return f"pick one, as in '…[{enum.members[0]}]'"
        case _, EnumType(members=members):
            return f"use {listing(members, 'or')}"
    return ""


def require_ordered(scope: Scope, type_: Type, operands: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """The operands, if they are numbers or the members of one enum."""
    if types.members_of(type_) or types.is_numeric(type_):
        return operands
    return (require(scope, operands[0], NUMBER), *operands[1:])


def as_band(span: Span) -> str:
    """`5..6` for `5-6`. Nothing for any other text."""
    ends = _BAND.fullmatch(span.text)
    is_rising = ends and (len(ends[1]), ends[1]) < (len(ends[2]), ends[2])
    return span.text.replace("-", "..") if is_rising else ""


def refuse_band(span: Span) -> None:
    """Where numbers are listed, `5-6` is meant as a range, not as −1."""
    if band := as_band(span):
        fix = f"list the numbers, or in place of the whole list write {band}"
        raise problem("syntax", f"'{span.text}' would be a subtraction here", span, fix)


def list_of(item: Type, span: Span) -> Type:
    if isinstance(item, ListType | PerType):
        fix = "make a record that holds the inner list"
        raise problem("type-mismatch", "a list cannot hold lists", span, fix)
    return UNKNOWN if item is UNKNOWN else ListType(item)
