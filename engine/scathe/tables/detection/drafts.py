"""A table as it was found in a grid, before its dice and names are settled."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scathe.diagnostics import Diagnostic, Span
from scathe.model.written import Scalar
from scathe.tables.corrections import Correction
from scathe.tables.grids import Cells, Lead, Link, Shape, enclosing
from scathe.tables.notation.numbering import Extent, extents, reach
from scathe.tables.notation.rolls import TableRoll


class Line(NamedTuple):
    band: Scalar
    cells: Cells


@dataclass
class Draft:
    label: Scalar  # the header over the bands, or a tool's formula
    headers: Cells  # one for each cell of a line
    lines: list[Line]
    lead: Lead
    shape: Shape = "table"
    tool: str = ""
    description: str = ""
    doubts: list[Diagnostic] = field(default_factory=list)  # reported if the table is kept
    # Where the bands come from, and the roll that goes with bands that the file does not print.
    bands: Literal["printed", "weights", "order", "grid"] = "printed"
    roll: TableRoll | None = None
    weights: Cells = field(default_factory=list)  # a tool's, beside printed bands
    objection: str = ""  # why its layout is not that of a roll table
    block: list[Cells] = field(default_factory=list)  # the rows that it was found among
    spent: Cells = field(default_factory=list)  # cells that its layout used up, such as edges
    adjoins: bool = False  # only its numbering parts it from the table above
    key: str = ""
    links: dict[Scalar, list[Link]] = field(default_factory=dict)
    corrected: Correction | None = None  # what the designer said of its layout
    told_dice: Correction | None = None  # and of its dice
    told_roll: TableRoll | None = None

    @property
    def titles(self) -> Cells:
        return [self.label, *self.headers, *self.lead.headings]

    @property
    def cells(self) -> Cells:
        return [cell for band, cells in self.lines for cell in (band, *cells) if cell.text]

    @property
    def used(self) -> Cells:
        return [*self.titles, *self.spent, *self.cells]

    @property
    def extent(self) -> Span:
        """From its header to the end of its last row."""
        return enclosing([self.span, *(cell.span for cell in self.cells)])

    @property
    def span(self) -> Span:
        return self.label.span if self.label.text or not self.lines else self.lines[0].band.span

    @property
    def listed(self) -> bool:
        return self.shape != "table"

    @property
    def extents(self) -> list[Extent]:
        return extents(line.band for line in self.lines)

    @property
    def reach(self) -> Extent:
        return reach(self.extents)
