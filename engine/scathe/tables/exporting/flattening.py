"""A table reduced to rows of text, which is all that other tools hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scathe.diagnostics import Diagnostic, Span
from scathe.model.ruleset import Row, Ruleset, Table
from scathe.model.written import Scalar, inline
from scathe.support.wording import capitalised, listing, plural, spoken
from scathe.syntax import nodes
from scathe.syntax.nodes import Mistake, Node
from scathe.syntax.parser import is_name, parse_expression
from scathe.tables.names import FUNCTIONS, UniqueNames
from scathe.tables.notation import rolls
from scathe.tables.notation.rolls import TableRoll

_MOST_FORMULAS = 6


class Flat(NamedTuple):
    table: Table
    roll: TableRoll | None  # None if there is none, or none that stands without the ruleset
    keys: list[str]  # the headers over the bands or keys
    main: str  # the header of the main text, if that is one of the table's columns
    columns: list[str]  # the headers after it
    rows: list[tuple[list[str], list[str]]]  # the keys; then the main text and each column


def is_banded(table: Table) -> bool:
    return table.roll is not None or [key.text for key in table.keys] == ["int"]


def flatten(table: Table, ruleset: Ruleset) -> Flat:
    leaves = list(_leaves(table.rows, [], max(1, len(table.keys))))
    has_text = not table.columns or any(row.text or row.title for _, row in leaves)
    rows = []
    for keys, row in leaves:
        cells = {pair.key.text: pair.value for pair in row.cells}
        values = [cells.get(column.name, column.value) for column in table.columns]
        texts = [v.text if isinstance(v, Scalar) else inline(v) if v else "" for v in values]
        rows.append((keys, [row.text or row.title, *texts] if has_text else texts))
    columns = [column.label for column in table.columns[0 if has_text else 1 :]]
    roll = portable_roll(table, ruleset)
    if table.roll:
        headers = [roll.text if roll else "Roll"]
    else:
        headers = ["Total" if k.text == "int" else capitalised(spoken(k.text)) for k in table.keys]
    main = "" if has_text or table.single else table.columns[0].label
    return Flat(table, roll, headers, main, columns, rows)


def _leaves(rows: tuple[Row, ...], keys: list[str], width: int) -> Iterator[tuple[list[str], Row]]:
    for row in rows:
        path = [*keys, row.name.strip()]
        if row.rows:
            yield from _leaves(row.rows, path, width)
        else:
            yield path + ["any"] * (width - len(path)), row


def portable_roll(table: Table, ruleset: Ruleset) -> TableRoll | None:
    """The roll as a header can say it, with a named modifier for each part that the rules give."""
    if table.roll is None:
        return None
    try:
        text = _Portable(table, ruleset).text(" ".join(table.roll.text.split()))
        roll = rolls.formula(Scalar(text, table.roll.span))
    except Mistake:
        return None
    again = rolls.in_header(Scalar(roll.text, roll.span))
    return roll if [found.text for found in again] == [roll.text] else None


class _Portable:
    """Fills in constants and the formulas that hold dice."""

    def __init__(self, table: Table, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.own = {slot.name for slot in table.inputs}
        self.names = UniqueNames([*self.own, *ruleset.sheet])
        self.room = _MOST_FORMULAS
        self.named: dict[str, str] = {}

    def text(self, text: str) -> str:
        filled = self._part(node := parse_expression(text), text)
        # A name that is the whole roll needs no brackets, and a header with them names no dice.
        return filled[1:-1] if isinstance(node, nodes.Name) and filled[0] == "(" else filled

    def _part(self, node: Node, text: str) -> str:
        written = text[node.start : node.end]
        match node:
            case nodes.Number() | nodes.Dice():
                return written
            case nodes.Name(word=word):
                return self._name(word)
            case nodes.Operation(operator="+" | "-" | "*" | "/" | "..", operands=parts):
                pass
            case nodes.List(items=parts):
                pass
            case nodes.Call(callee=nodes.Name(word=word)) if word in FUNCTIONS:
                parts = tuple(argument.value for argument in node.arguments)
            case _:
                return self._modifier(node, written)
        pieces, at = [], node.start
        for part in parts:
            pieces += [text[at : part.start], self._part(part, text)]
            at = part.end
        return "".join(pieces) + text[at : node.end]

    def _name(self, word: str) -> str:
        entry = self.ruleset.constants.get(word) or self.ruleset.formulas.get(word)
        value = inline(entry.value) if entry and entry.value and word not in self.own else ""
        if re.fullmatch(r"-?\d+", value):
            return value if value.isdecimal() else f"({value})"
        if rolls.has_dice(value) and self.room:
            self.room -= 1
            inner = self.text(value)
            return f"({inner})" if " " in inner else inner
        return word

    def _modifier(self, node: Node, written: str) -> str:
        words = [word for word in re.findall(r"[^\W\d]\w*", written) if is_name(word)]
        called = self.ruleset.formulas.get(words[0]) if words else None
        if rolls.has_dice(written) or (called and rolls.has_dice(inline(called.value))):
            raise Mistake("these dice depend on the rules", node.start, node.end, "")
        if written not in self.named:
            title = "modifier" if written.lstrip("(").startswith("if") or not words else words[0]
            self.named[written] = self.names.claim(title, "modifier")
        return self.named[written]


def loss(message: str, span: Span, fix: str) -> Diagnostic:
    return Diagnostic("export-loss", message, span, fix, "warning")


def losses(flat: Flat, target: str, *, holds_description: bool) -> Iterator[Diagnostic]:
    """What no table outside a ruleset can hold."""
    table = flat.table
    rows = [row for _, row in _leaves(table.rows, [], 1)]
    start = f"{target} cannot hold"
    if acting := [row for row in rows if row.steps]:
        message = f"{start} the effects ('do') of {plural(len(acting), 'row')} of '{table.name}'"
        yield loss(message, acting[0].span, "say in each row's text what it does")
    if table.roll and not flat.roll:
        message = f"{start} the roll of '{table.name}', so no dice are written"
        yield loss(message, table.roll.span, "add them to the exported table")
    own = {slot.name for slot in table.inputs if slot.value and inline(slot.value) == "0"}
    if flat.roll and (names := [name for name, _ in flat.roll.inputs if name not in own]):
        message = f"{start} what {listing(names)} means in the roll of '{table.name}'"
        yield loss(message, flat.roll.span, "whoever rolls must work it out; only its name is kept")
    for flag, meaning in (
        (table.clamp, "a roll past either end takes the nearest row"),
        (table.overlap, "rows overlap on purpose"),
    ):
        if flag:
            message = f"{start} the rule that in '{table.name}' {meaning}"
            yield loss(message, table.span, "say so beside the exported table")
    if typed := [slot for slot in table.columns if slot.type and slot.type.text != "text"]:
        message = f"{start} types, so {listing([repr(slot.name) for slot in typed])} becomes text"
        yield loss(message, typed[0].span, "keep the ruleset as the master copy")
    noted = [row for row in rows if row.description or row.assumed or (row.title and row.text)]
    if noted or table.assumed or (table.description and not holds_description):
        message = f"{start} the notes on '{table.name}' and its rows"
        yield loss(message, table.span, "copy over those that readers need")
