"""The chances beside the rows of a table's grid."""

from fractions import Fraction

from scathe.diagnostics import Span
from scathe.rulebook.entries.table_chances import TableChances, by_plain_dice
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import plain
from scathe.semantics.program import Program

_DICE_WORK = 1_000_000


def chances_of(program: Program, name: str, *, is_sound: bool) -> tuple[dict[Span, Fraction], str]:
    """Of a table's rows, by where each is written, and what they take for granted."""
    if not (table := program.tables.get(name)) or not table.keys:
        return {}, ""
    spans = [row.entry.span for row in table.rows]
    if is_sound and (found := TableChances(Phrases(program)).of(table)):
        return dict(zip(spans, found.rows, strict=True)), plain(found.caption)
    # Rules with errors cannot be run, but plain dice can: a gap is mended by these figures.
    return dict(zip(spans, by_plain_dice(table, _DICE_WORK) or (), strict=False)), ""
