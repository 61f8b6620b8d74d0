"""What to assume of an input, where odds are shown and nobody is asked for it."""

from scathe.semantics import tree, types
from scathe.semantics.ranges.analysis import Ranges


def plain_value(ranges: Ranges, slot: tree.Slot) -> tree.Expr:
    """The default; or zero, no or the first member, as nearly as the bounds allow."""

    def is_below_zero(bound: tree.Expr) -> bool:
        return types.is_numeric(bound.type) and ranges.of(bound).high < 0

    type_, span = slot.variable.type, slot.variable.span
    if slot.default or type_ is types.CHARACTER:
        return slot.default or tree.Self(type_, span)
    if slot.low and not is_below_zero(slot.low):
        return slot.low
    if slot.high and is_below_zero(slot.high):
        return slot.high
    return tree.Literal(type_, span, types.blank_value(type_))
