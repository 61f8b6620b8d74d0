"""What a designer says about how a table is to be read, and which table they mean."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from scathe.diagnostics import Span, advice, problem
from scathe.model.written import Scalar
from scathe.support.wording import shortened

_PLACE = re.compile(r"(?:(.+?):)??(\d{1,9})(?::(\d{1,9}))?")


@dataclass(frozen=True, kw_only=True)
class Correction:
    """Settles how a bare table is read. What is left as None is worked out.

    A place is a line, `'LINE:COLUMN'`, or in a workbook of several sheets `'SHEET:ROW'`.
    """

    bands: int | str | None = None  # the column of bands: its header, or its number from 1
    dice: str | None = None  # in place of any that the table names
    header: int | str | None = None  # the place of the header row, or 0 if there is none
    at: int | str | None = None  # a place in the table meant; without it or `header`, every table

    @property
    def is_headless(self) -> bool:
        return str(self.header).lower() in ("0", "none") and self.header is not None

    @property
    def place(self) -> int | str | None:
        return self.at or (None if self.is_headless else self.header)

    def as_flags(self) -> list[str]:
        given = ((name, value) for name, value in asdict(self).items() if value is not None)
        return [word for name, value in given for word in (f"--{name}", str(value))]


def place_of(span: Span) -> str:
    sheet = re.search(r"\.\w{3,4}\[(.+)\]$", span.source.name)
    return f"{sheet[1] + ':' if sheet else ''}{span.line}:{span.column}"


def nearest(place: int | str, parts: Sequence[Sequence[Scalar]]) -> int:
    """Of several groups of cells, the one that holds a place, or else the next one after it."""
    ranks = []
    if found := _PLACE.fullmatch(str(place)):
        sheet, wanted = found[1], (int(found[2]), int(found[3] or 0))
        for at, cells in enumerate(parts):
            spans = [cell.span for cell in cells if cell.text]
            if spans and (not sheet or spans[0].source.name.endswith(f"[{sheet}]")):
                starts = {span.source.locate(span.start) for span in spans}
                end = spans[0].source.locate(max(span.end for span in spans))
                if wanted <= end:
                    ranks.append((wanted not in starts, min(starts)[0] > wanted[0], end, at))
    if not ranks:
        fix = "give " + advice.option("at") + " or " + advice.option("header")
        fix += " a line of the table, such as 12, or a sheet and a row, such as Legs:4"
        raise problem("table-format", f"no table stands at '{shortened(str(place))}'", None, fix)
    return min(ranks)[-1]


def allotted(
    corrections: Sequence[Correction], parts: Sequence[Sequence[Scalar]]
) -> list[list[Correction]]:
    """The corrections that are meant for each group of cells."""
    meant: list[list[Correction]] = [[] for _ in parts]
    for each in corrections:
        for own in [meant[nearest(each.place, parts)]] if each.place else meant:
            own.append(each)
    return meant
