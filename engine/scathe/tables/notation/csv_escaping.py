"""Cells that a spreadsheet keeps as text."""

import re

from scathe.tables.notation.labels import is_date

# What a spreadsheet would run as a formula or turn into a date.
_UNSAFE = re.compile(r"\s*[-+=@＝＋－＠]|\d+ ?[-/:] ?\d+$|0\d+$")


def guarded(text: str) -> str:
    """A cell that a spreadsheet keeps as text. Reading takes the apostrophe off again."""
    bare = text.lstrip("'")
    return f"'{text}" if _UNSAFE.match(bare) or is_date(bare) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text
