"""The checks that running rules make. Each takes the place to point at."""

from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from scathe.diagnostics import Diagnostic, ScatheError, Span, problem
from scathe.semantics.display import show
from scathe.semantics.program import Choice
from scathe.semantics.tree import Variable
from scathe.semantics.types import NOBODY, PerType
from scathe.support import limits
from scathe.support.wording import plural, shortened

_LARGEST = 10**limits.DIGITS


class BoundedValue(NamedTuple):
    variable: Variable
    span: Span


def fail(diagnostic: Diagnostic) -> NoReturn:
    raise ScatheError([diagnostic])


def limited(value: Any, place: Span) -> None:
    if not -_LARGEST < value.numerator < _LARGEST > value.denominator:
        message = f"this number grows past the limit of {limits.DIGITS} digits"
        raise problem("limit", message, place, "give it a 'max', or round it")


def short(items: Sequence[Any], place: Span) -> None:
    if len(items) > limits.LIST_LENGTH:
        message = f"this list grows past the limit of {limits.LIST_LENGTH:,} items"
        raise problem("limit", message, place, "keep a count instead")


def span(low: int, high: int, place: Span) -> tuple[int, ...]:
    if high - low >= limits.RANGE_LENGTH:
        message = f"this range is longer than the limit of {limits.RANGE_LENGTH:,}"
        raise problem("limit", message, place, "use a shorter one")
    return tuple(range(low, high + 1))


def nonzero(divisor: Any, place: Span) -> None:
    if divisor == 0:
        message = f"cannot divide by '{shortened(place.text)}', which is 0"
        raise problem("arithmetic", message, place, "test for 0 first with 'if'")


def somebody(who: int, place: Span) -> None:
    if who == NOBODY:
        message = f"'{shortened(place.text)}' is nobody"
        raise problem("nobody", message, place, "test for that first, with '!= nobody'")


def has_item(number: int, length: int, place: Span) -> None:
    if not 1 <= number <= length:
        message = f"there is no item {number} in a list of {plural(length, 'item')}"
        raise problem("empty-list", message, place, "items count from 1; test count(…) first")


def no_item(which: str, place: Span) -> Diagnostic:
    fix = "test count(…) first, or add 'otherwise = …' inside the brackets"
    item = "item to pick" if which == "pick" else f"{which} item"
    return Diagnostic("empty-list", f"an empty list has no {item}", place, fix)


def within(value: Any, low: Any, high: Any, place: BoundedValue) -> None:
    if value is None:  # an input that a named row does not need
        return
    name, type_ = place.variable.name, place.variable.type
    checks = [(name, value, low, high)]
    if isinstance(type_, PerType):
        labels = [f"{name}[{member}]" for member in type_.enum.members]
        checks = list(zip(labels, value, low or value, high or value, strict=True))
        type_ = type_.item
    for label, each, least, most in checks:
        if (least is not None and each < least) or (most is not None and each > most):
            side, bound = ("least", least) if least is not None and each < least else ("most", most)
            message = f"'{label}' cannot be {show(each, type_)}"
            fix = f"it must be at {side} {show(bound, type_)}"
            raise problem("out-of-bounds", message, place.span, fix)


def offered(answer: Any, options: Sequence[Any], choice: Choice) -> None:
    if answer not in options:
        message = f"the default of '{choice.entry.name}' is not one of its options"
        if not options:
            message = f"'{choice.entry.name}' has no options to choose from"
        fix = "pick the default from the options, as in first(…)"
        raise problem("choice", message, choice.default.span, fix)
