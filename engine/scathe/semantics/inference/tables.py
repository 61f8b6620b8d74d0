"""A table's keys, rows and cells."""

from scathe.diagnostics import ScatheError, problem
from scathe.model import ruleset as model
from scathe.model.written import TRUTHS, Scalar
from scathe.semantics import types
from scathe.semantics.inference import values
from scathe.semantics.inference.fitting import faulty, require
from scathe.semantics.inference.steps import type_steps
from scathe.semantics.names import VARYING, Scope
from scathe.semantics.program import Arm, Key, Row, Table
from scathe.semantics.tree import Expr, Slot, Variable
from scathe.semantics.types import BOOL, INT, TEXT, UNKNOWN, EnumType, RecordType, Type, fields_of
from scathe.syntax.bands import Band, parse_bands

# Stands for a row whose band is faulty, so that coverage keeps quiet about its table.
UNREADABLE: tuple[Band, ...] = ()


def type_keys(scope: Scope, entry: model.Table) -> tuple[Key, ...]:
    if entry.roll:
        return (Key(entry.roll.text, INT, values.expression(scope, entry.roll, INT)),)
    return tuple(_key(scope, key) for key in entry.keys)


def _key(scope: Scope, written: Scalar) -> Key:
    word, names = written.text, scope.names
    is_value = word in scope.locals or names.kinds.get(word) in VARYING
    if not is_value and (word in names.enums or word in ("int", "bool")):
        return Key(word, names.type_of(written), None)
    expr = values.expression(scope, written)
    if expr.type is not BOOL and not isinstance(expr.type, EnumType):
        expr = require(scope, expr, INT)
    return Key(word, expr.type, expr)


def row_type(scope: Scope, entry: model.Table) -> Type:
    columns = {column.name: scope.names.slot_type(column) for column in entry.columns}
    if entry.single:
        return columns["value"]
    for column in entry.columns:
        scope.names.require_name(column.name, column.span)
        if column.name == "do":
            scope.problems.error("bad-name", "'do' cannot be a column", column.span, "rename it")
    extras: dict[str, Type] = {"text": TEXT, "total": INT} if entry.roll else {"text": TEXT}
    fields = columns | {name: type_ for name, type_ in extras.items() if name not in columns}
    size = sum(map(types.size_of, fields.values()))
    return RecordType(f"row of {entry.name}", fields, size, is_row=True)


def type_table(
    scope: Scope, entry: model.Table, inputs: tuple[Slot, ...], keys: tuple[Key, ...], type_: Type
) -> Table:
    typer = _RowTyper(scope, entry, keys, type_)
    arms = typer.arms(entry.rows, ())
    return Table(entry, inputs, keys, arms, tuple(typer.rows), typer.row)


class _RowTyper:
    def __init__(
        self, scope: Scope, entry: model.Table, keys: tuple[Key, ...], type_: Type
    ) -> None:
        self.scope = scope
        self.keys = keys
        self.rows: list[Row] = []
        self.row = Variable("row", type_, entry.span, "fixed")
        fields = {} if entry.single else fields_of(type_)
        self.columns = {column.name: fields.get(column.name, type_) for column in entry.columns}
        self.defaults = {
            column.name: values.value(scope, column.value, self.columns[column.name])
            for column in entry.columns
            if column.value
        }

    def arms(self, rows: tuple[model.Row, ...], path: tuple[str, ...]) -> tuple[Arm, ...]:
        arms = []
        for row in rows:
            bands = self._bands(row, self.keys[len(path)])
            if row.rows:
                arms.append(Arm(row, bands, arms=self.arms(row.rows, (*path, row.name))))
            else:
                arms.append(Arm(row, bands, row=len(self.rows)))
                self.rows.append(self._row(row, " / ".join((*path, row.name))))
        return tuple(arms)

    def _bands(self, row: model.Row, key: Key) -> tuple[Band, ...] | None:
        if row.name == "else":
            return None
        written = Scalar(row.name, row.span)
        try:
            if key.type is INT:
                return values.parsed(written, parse_bands)
            if key.type is not UNKNOWN:
                return tuple(self._members(written, part, key) for part in row.name.split(","))
        except ScatheError as error:
            self.scope.problems.absorb(error)
        return UNREADABLE

    def _members(self, written: Scalar, part: str, key: Key) -> Band:
        type_, known = key.type, key.members
        ends = []
        for word in map(str.strip, part.split("..", 1)):
            if type_ is BOOL and word.lower() in TRUTHS:
                ends.append(int(TRUTHS[word.lower()]))
            elif word in known:
                ends.append(known.index(word))
            else:
                at = written.text.find(word)
                raise self.scope.names.lacks(type_, word, written.part(at, at + len(word)), known)
        if ends[0] > ends[-1]:
            fix = f"write '{known[ends[-1]]}..{known[ends[0]]}'"
            raise problem("reversed-band", f"'{part.strip()}' runs backwards", written.span, fix)
        return Band(ends[0], ends[-1])

    def _row(self, row: model.Row, label: str) -> Row:
        given = {key.text: value for key, value in row.cells}
        cells: dict[str, Expr] = {}
        for name, type_ in self.columns.items():
            if name in given:
                cells[name] = values.value(self.scope, given[name], type_)
            elif name in self.defaults:
                cells[name] = self.defaults[name]
            else:
                fix = f"add '{name}: …' to the row, or give the column a default"
                self.scope.problems.error("missing-key", f"this row needs '{name}'", row.span, fix)
                cells[name] = faulty(row.span)
        if not row.steps:
            return Row(row, label, cells, ())
        scope = self.scope.child()
        if "row" not in scope.names.kinds:
            scope.locals.setdefault("row", self.row)
        return Row(row, label, cells, type_steps(scope, row.steps))
