"""Rows of cells laid out as lines of text. rich is imported only where it is needed."""

from collections.abc import Sequence
from fractions import Fraction

_BAR = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: Fraction | float) -> str:
    """Anything possible gets at least a sliver."""
    eighths = max(round(share * _BAR * 8), share > 0)
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def aligned(rows: Sequence[Sequence[str]], sides: str = "", indent: str = "  ") -> list[str]:
    """Columns to the left, or to the right where `sides` has `>`. Empty ones take no room."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    found = []
    for row in rows:
        cells = [
            f"{cell:{side}{width + len(cell) - _width(cell)}}"
            for cell, width, side in zip(row, widths, sides.ljust(len(row), "<"), strict=False)
            if width
        ]
        found.append((indent + "  ".join(cells)).rstrip())
    return found


def grid(rows: Sequence[Sequence[str]], room: int) -> list[str]:
    """A table of figures. Columns that do not fit go on below, with the first one repeated."""
    first, *widths = [2 + max(map(_width, column)) for column in zip(*rows, strict=True)]
    room -= first
    blocks: list[list[int]] = [[]]
    for at, width in enumerate(widths):
        if blocks[-1] and sum(widths[each] for each in blocks[-1]) + width > room:
            blocks.append([])
        blocks[-1].append(at)
    found: list[str] = []
    for block in blocks:
        part = [[row[0], *(row[at + 1] for at in block)] for row in rows]
        found += ["", *aligned(part, "<" + ">" * len(block))]
    return found[1:]
