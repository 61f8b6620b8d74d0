"""Lowering tables: finding a row, reading its cells and running its steps."""

from collections.abc import Sequence

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering.rules import complete_inputs, declare_inputs, within_depth
from scathe.ir.lowering.steps import Body
from scathe.ir.ops import ABSENT, FALSE, Const, Operand, Var
from scathe.semantics import tree
from scathe.semantics.flow.dependencies import rerolls
from scathe.semantics.program import Table
from scathe.semantics.table_rows import RowFinder
from scathe.semantics.types import BOOL, INT, TEXT, ListType, RecordType, Type, blank_value


def write_lookup(body: Body, name: str) -> None:
    table = body.program.tables[name]
    keys = _declare(body, table)
    _complete(body, table, keys)
    position = _find(body, table, keys)
    body.give(_row_value(body, table, position, keys[0]))
    body.trace("row", Const(table), position)


def write_position(body: Body, name: str) -> None:
    """Only the place of the row that the keys pick."""
    table = body.program.tables[name]
    body.give(_find(body, table, _declare(body, table)))


def write_roll(body: Body, name: str) -> None:
    table = body.program.tables[name]
    given = _declare(body, table)
    body.result, body.rerolls = Var(table.row.type), rerolls(table)
    if not body.rerolls:
        with within_depth(body, table):
            _run_row(body, table, given)
        return
    body.again = Var(BOOL)
    with body.into([ops.copy(body.again, FALSE)]) as attempt:
        _run_row(body, table, given)
    may_not_end = not _must_end(body, table)
    body.emit(ops.While((), (body.again,), (attempt,), table.entry.span, can_fail=may_not_end))


def _declare(body: Body, table: Table) -> list[Var]:
    declare_inputs(body, table.inputs)
    return [body.parameter(key.type) for key in table.keys]


def _complete(body: Body, table: Table, given: list[Var]) -> None:
    """A key that is simply an input also gives that input its value."""
    inputs = [slot.variable for slot in table.inputs]
    for key, value in zip(table.keys, given, strict=False):
        if key.variable in inputs:
            with body.when(body.test(p.IS_ABSENT, value)) as named:
                named.append(ops.copy(body.local(key.variable), value))
    complete_inputs(body, table.inputs)


def _find(body: Body, table: Table, keys: Sequence[Operand]) -> Var:
    is_doubtful = table.entry.name in body.program.doubtful
    return body.compute(INT, p.ROW, Const(RowFinder(table)), *keys, fails=is_doubtful)


def _row_value(body: Body, table: Table, position: Var, total: Operand) -> Operand:
    record = table.row.type
    if table.entry.single:
        return _cell(body, table, "value", record, position)
    assert isinstance(record, RecordType)
    texts = (row.entry.text for row in table.rows)
    fields = {"text": body.look_up(TEXT, texts, position), "total": total}
    for column in table.entry.columns:
        fields[column.name] = _cell(body, table, column.name, record.fields[column.name], position)
    return body.build(record, fields)


def _cell(body: Body, table: Table, column: str, type_: Type, position: Var) -> Var:
    value, literals, cases = Var(type_), [], []
    for at, row in enumerate(table.rows):
        with body.into([]) as block:
            if isinstance(cell := row.cells[column], tree.Literal):
                literals.append(cell.value)
            else:
                literals.append(blank_value(type_))
                body.set(value, body.value(cell))
        cases.append((at, block))
    body.emit(ops.compute(value, p.AT, Const(tuple(literals), ListType(type_)), position))
    body.block += ops.switch(position, cases)
    return value


def _must_end(body: Body, table: Table) -> bool:
    """Whether the dice alone can always reach a row that does not roll again."""
    roll = table.entry.roll and table.keys[0].value
    spread = body.unit.ranges.of(roll) if roll else None
    if spread is None or spread.reads or not spread.sure or table.entry.overlap:
        return False
    if any(use.keys for use in tree.walk_for(tree.Use, body.rerolls)):
        return False
    return any(
        spread.within(band)
        for arm in table.arms
        if arm.row is not None
        and not any(e in body.rerolls for e in tree.expressions_in(table.rows[arm.row].steps))
        for band in arm.bands or ()
    )


def _run_row(body: Body, table: Table, given: list[Var]) -> None:
    keys: list[Operand] = []
    if body.unit.traced or table.entry.name in body.program.run_by_key:
        _complete(body, table, given)
        for key, named in zip(table.keys, given, strict=True):
            keys.append(value := body.new(named))
            with body.when(body.test(p.IS_ABSENT, named)):
                body.set(value, body.value(key.value) if key.value else ABSENT)
        position = _find(body, table, keys)
    else:
        _complete(body, table, [])
        with body.group():
            keys += [body.value(key.value) if key.value else ABSENT for key in table.keys]
            position = _find(body, table, keys)
    body.write(table.row, row := _row_value(body, table, position, keys[0]))
    body.give(row)
    body.event("table", table, position, row, *keys, opens=True)
    cases = []
    for at, each in enumerate(table.rows):
        with body.into([]) as block:
            body.fail_if_refused(each.entry)
            body.steps(each.steps)
        cases.append((at, block))
    body.block += ops.switch(position, cases)
    body.trace("close")
