"""The chances beside the rows of a table's grid."""

from contextlib import suppress
from fractions import Fraction

from scathe.diagnostics import Span
from scathe.rulebook.entries.table_chances import TableChances
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import plain
from scathe.semantics import tree
from scathe.semantics.dice.distributions import TooLarge, distribution
from scathe.semantics.program import Program
from scathe.semantics.table_rows import row_chances

_DICE_WORK = 100_000


def chances_of(program: Program, name: str, *, is_sound: bool) -> tuple[dict[Span, Fraction], str]:
    """Of a table's rows, by where each is written, and what they take for granted."""
    if not (table := program.tables.get(name)) or not table.keys:
        return {}, ""
    spans = [row.entry.span for row in table.rows]
    if is_sound and (found := TableChances(Phrases(program)).of(table)):
        return dict(zip(spans, found.rows, strict=True)), plain(found.caption)
    # Rules with errors cannot be run, but plain dice can: a gap is mended by these figures.
    match table.keys[-1].value:
        case tree.Operation(operator="roll", operands=[tree.Literal(value=pool)]):
            with suppress(TooLarge):
                weights = distribution(pool, _DICE_WORK)
                ways, whole = row_chances(table, weights, allow_gaps=True), sum(weights.values())
                return {span: Fraction(ways.get(at, 0), whole) for at, span in enumerate(spans)}, ""
    return {}, ""
