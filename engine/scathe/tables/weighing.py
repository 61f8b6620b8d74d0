"""Choosing among readings. Each has a cost, which is what would have to be odd for it to be right.

A slip in the numbering costs little, since finding slips is the point. What the author typed
around the numbers, such as dice in a header or a full stop, weighs more.
"""

from scathe.diagnostics import Diagnostic, Span
from scathe.model.written import Scalar
from scathe.support.wording import shortened
from scathe.tables.grids import warning

SLIP = 2.0
CLOSE = 1.0  # readings whose costs differ by no more than this are both shown


def doubt(what: str, taken: str, rival: str, span: Span, fix: str) -> Diagnostic:
    message = f"{what} is read as {taken}, but could be {rival}"
    return warning("ambiguous-table", message, span, fix)


def doubt_about(text: Scalar, taken: str, rival: str, fix: str) -> Diagnostic:
    return doubt(f"'{shortened(text.text, 30)}'", taken, rival, text.span, fix)
