"""What there is to say of the word under the pointer. Every figure here is exact."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from scathe.analysis.queries.as_scenario import FIRST_ROW
from scathe.analysis.queries.odds import expression_odds, odds
from scathe.analysis.results import Chances, Odds
from scathe.diagnostics import Diagnostic, ScatheError, Source, Span, problem
from scathe.editor.language.index import SymbolIndex
from scathe.editor.language.navigation import symbol_at
from scathe.editor.language.open_files import Cursor
from scathe.editor.language.symbols import Symbol
from scathe.editor.language.yaml_places import keys_at, place_after
from scathe.editor.texts import file_of
from scathe.model.written import inline
from scathe.semantics import tree, types
from scathe.semantics.checked_rules import Rules
from scathe.semantics.display import number_text
from scathe.semantics.flow.dependencies import ROLLS, effects_of
from scathe.semantics.lints import rolled_once
from scathe.semantics.program import Table
from scathe.semantics.table_rows import row_chances
from scathe.support.wording import fraction_text, listing, percent, shortened

_SECONDS = 1.0  # for each figure
_SHOWN = {"low": "At least", "high": "At most", "roll": "Rolls", "test": "Holds while"}


class Tooltip(NamedTuple):
    """`heading` is in the rules' own language. `lines` are plain text."""

    span: Span
    heading: str
    lines: list[str]


def hover(at: Cursor) -> Tooltip | None:
    analysis = at.analysis
    if not analysis or not (index := analysis.index):
        return None
    rules = analysis.rules

    def is_here(span: Span) -> bool:
        return span.start <= at.offset < span.end and file_of(span.source) == at.file

    notes = []
    if found := symbol_at(at):
        symbol, word = found
        lines = list(_facts(symbol, index, rules))
        lines += _rolled_once(symbol, analysis.diagnostics)
        notes.append(Tooltip(word, f"({symbol.kind}) {symbol.signature}", lines))
    for table in index.program.tables.values():
        for place, row in enumerate(table.rows):
            if is_here(row.entry.span) and (chance := _row_chance(table, place, rules)):
                notes.append(Tooltip(row.entry.span, f"(row) {row.label}", [chance]))
    around = [expr for expr in index.expressions if is_here(expr.span)]
    around = [expr for expr in around if ROLLS in effects_of(index.program, expr)]
    around.sort(key=lambda expr: expr.span.end - expr.span.start)
    for expr in dict.fromkeys(around[:1] + around[-1:]):
        if figures := _roll(expr, rules):
            notes.append(Tooltip(expr.span, "", [f"{shortened(expr.span.text)}: {figures}"]))
    if notes:
        return notes[0]._replace(lines=[line for note in notes for line in note.lines])
    return _key_note(at.source, at.offset)


def _facts(symbol: Symbol, index: SymbolIndex, rules: Rules | None) -> Iterator[str]:
    entry = symbol.entry
    yield from filter(None, [entry and entry.title, symbol.doc])
    if symbol.kind == "enum":
        yield f"Members: {listing(index.program.names.enums[symbol.name].members, most=30)}"
    if faces := getattr(entry, "faces", ()):
        yield f"Faces: {shortened(', '.join(map(inline, faces)), 200)}"
    if value := getattr(entry, "value", None) or getattr(entry, "default", None):
        is_fixed = symbol.kind in ("constant", "formula", "report")
        written = shortened(inline(value), 200)
        asked = symbol.kind in ("constant", "formula", "sheet field", "shared field") and rules
        found = _figures(symbol.name, rules) if asked else ""
        usual = "" if symbol.kind == "constant" else " for a new character"
        worked_out = f" ({found}{usual})" if found not in ("", written) else ""
        yield f"{'Value' if is_fixed else 'Default'}: {written}{worked_out}"
    for attribute, label in _SHOWN.items():
        if part := getattr(entry, attribute, None):
            yield f"{label}: {shortened(inline(part), 200)}"
    if entry and entry.assumed:
        yield f"Assumed: {entry.assumed}"


def _rolled_once(symbol: Symbol, diagnostics: list[Diagnostic]) -> list[str]:
    return [
        f"{each.message} (line {each.line}); {each.fix}"
        for each in diagnostics
        if each.code == rolled_once.CODE and "field" in symbol.kind and symbol.name in each.values
    ][:1]


def _roll(expr: tree.Expr, rules: Rules | None) -> str:
    parts = list(tree.walk([expr]))
    if any(tree.walk_for(tree.Local, [expr])) or any(p.type == types.UNKNOWN for p in parts):
        return ""
    uses_rules = any(tree.walk_for(tree.Named, [expr]))
    text = " ".join(expr.span.text.split())
    text = text[1:-1] if re.fullmatch(r"\"[^\"]*\"|'[^']*'", text) else text
    found = _figures(text, rules)
    return found + " for a new character" * bool(found and uses_rules)


def _figures(expression: str, rules: Rules | None) -> str:
    chances = _in_time(lambda progress: expression_odds(expression, rules, progress=progress))
    if not chances:
        return ""
    mean = chances.mean()
    if len(chances) == 1:
        (only,) = chances
        return str(only).lower() if only in (True, False) and mean is None else str(only)
    if mean is not None:
        low, high = number_text(min(chances)), number_text(max(chances))
        return f"{low} to {high}, mean {round(float(mean), 2):g}"
    return f"true {_chance(chances[True])}" if True in chances else ""


def _row_chance(table: Table, at: int, rules: Rules | None) -> str:
    entry, row = table.entry, table.rows[at]
    if rules and (rows := _in_time(lambda told: odds(rules, entry.name, progress=told), FIRST_ROW)):
        is_plain = not any(tree.walk_for(tree.Named, (key.value for key in table.keys)))
        is_plain &= not table.inputs
        return f"Comes up {_chance(rows[row.label])}" + " for a new character" * (not is_plain)
    # Rules with errors cannot be run, but plain dice can: a table is often hovered to mend it.
    roll = entry.roll.text if entry.roll else ""
    if not roll or not (totals := _in_time(lambda told: expression_odds(roll, progress=told))):
        return ""
    return f"Comes up {_chance(row_chances(table, totals, allow_gaps=True).get(at, Fraction()))}"


def _chance(chance: Fraction) -> str:
    exact = f" ({fraction_text(chance)})" if 1 < chance.denominator < 10**6 else ""
    return f"{percent(chance)} of the time{exact}"


def _in_time(
    ask: Callable[[Callable[[int, int | None], None]], Odds], label: str = "result"
) -> Chances[Fraction] | None:
    deadline = time.monotonic() + _SECONDS

    def progress(done: int, total: int | None) -> None:
        if time.monotonic() > deadline:
            raise problem("limit", "this takes too long")

    with suppress(ScatheError):
        return ask(progress).report[label]
    return None


def _key_note(source: Source, offset: int) -> Tooltip | None:
    """A key of the format, as the schema describes it."""
    line = source.line(source.locate(offset)[0])
    for key in re.finditer(r"\b(\w+):", line.text):
        span = Span(source, *(line.start + end for end in key.span(1)))
        if span.start <= offset <= span.end:
            meaning = keys_at(place_after(source.text[: span.start]).path).get(key[1])
            return Tooltip(span, "", [meaning]) if meaning else None
    return None
