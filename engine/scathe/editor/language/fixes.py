"""A diagnostic's fix as an edit, where the fix is one."""

import re

from scathe.diagnostics import Diagnostic, Span
from scathe.support.wording import capitalised, printable

_MEANT = re.compile(r"did you mean '(.*?)'\?")
_REWRITTEN = re.compile(r"write '([^']*)'$")


def edit_for(diagnostic: Diagnostic) -> tuple[Span, str] | None:
    span, is_rewritten = diagnostic.span, diagnostic.code in ("bad-name", "reversed-band")
    meant = (_REWRITTEN if is_rewritten else _MEANT).match(diagnostic.fix)
    if diagnostic.edit or not span or not meant:
        return diagnostic.edit
    # The place may take in quotes, or more than the word that the message names.
    for word in reversed(re.findall(r"'([^']+)'", diagnostic.message)):
        if (at := span.text.rfind(word)) >= 0:
            return Span(span.source, span.start + at, span.start + at + len(word)), meant[1]
    return span, meant[1]


def fix_title(diagnostic: Diagnostic, text: str) -> str:
    """Of the edit that puts in this text."""
    return printable(capitalised(diagnostic.fix) if diagnostic.edit else f"Change to '{text}'")
