"""Cells that a spreadsheet keeps as text."""

import csv
import io
import re
from collections.abc import Iterable

from scathe.tables.notation.labels import is_date

# What a spreadsheet would run as a formula or turn into a date.
_UNSAFE = re.compile(r"\s*[-+=@＝＋－＠]|\d+ ?[-/:] ?\d+$|0\d+$")


def guarded(text: str) -> str:
    """A cell that a spreadsheet keeps as text. Reading takes the apostrophe off again."""
    bare = text.lstrip("'")
    return f"'{text}" if _UNSAFE.match(bare) or is_date(bare) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """Rows whose cells are already guarded, as a file for a spreadsheet."""
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    text = file.getvalue()
    # Without a byte-order mark, Excel reads UTF-8 as the local encoding.
    return text if text.isascii() else "\ufeff" + text
