"""Whether an expression's type fits its place, and what to say when it does not."""

from scathe.checks.names import Scope
from scathe.checks.tree import Expr, Literal, Use
from scathe.diagnostics import Diagnostic, Span, problem
from scathe.diagnostics.wording import listing, shortened
from scathe.language import types
from scathe.language.types import BOOL, INT, NUMBER, UNKNOWN, EnumType, ListType, PerType, Type


def faulty(span: Span) -> Expr:
    """Stands in for an expression whose fault is already reported."""
    return Literal(UNKNOWN, span, None)


def require(scope: Scope, expr: Expr, expected: Type) -> Expr:
    """The expression, if its type fits."""
    if types.fits(expr.type, expected):
        return expr
    found, wanted = types.describe(expr.type), types.describe(expected)
    message = f"'{shortened(expr.span.text)}' is {found}, but {wanted} is needed here"
    fix = f"give {wanted}"
    if (expr.type, expected) == (NUMBER, INT):
        fix = "round it with floor(…) or ceil(…)"
    elif expected is BOOL and types.is_numeric(expr.type):
        fix = "compare it with something, as in '… > 0'"
    elif expr.type is BOOL and types.is_numeric(expected):
        fix = "write 'if … then 1 else 0'"
    elif isinstance(expr.type, PerType):
        fix = f"pick one, as in '…[{expr.type.enum.members[0]}]'"
    elif isinstance(expected, EnumType):
        fix = f"use {listing(expected.members, 'or')}"
    span, related = expr.span, None
    if isinstance(expr, Use) and expr.kind in ("constant", "formula"):
        ruleset = scope.names.ruleset
        value = (ruleset.constants.get(expr.name) or ruleset.formulas[expr.name]).value
        defined, layers = value.span if value else span, ruleset.layers
        if layers and defined.source not in layers[0].sources and span.source in layers[0].sources:
            span, related = defined, span  # an overlay or a setting changed it
    scope.problems.add(Diagnostic("type-mismatch", message, span, fix, related=related))
    return faulty(expr.span)


def list_of(item: Type, span: Span) -> Type:
    if isinstance(item, ListType | PerType):
        fix = "make a record that holds the inner list"
        raise problem("type-mismatch", "a list cannot hold lists", span, fix)
    return UNKNOWN if item is UNKNOWN else ListType(item)
