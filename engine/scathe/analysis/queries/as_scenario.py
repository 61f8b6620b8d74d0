"""An expression or a table, put as a scenario so that one engine answers them all."""

from scathe.diagnostics import Span
from scathe.model import ruleset as model
from scathe.semantics import tree
from scathe.semantics.flow.dependencies import rerolls
from scathe.semantics.program import Program, Scenario, Table
from scathe.semantics.tree import Expr, Variable
from scathe.semantics.types import CHARACTER, INT, RecordType

FIRST_ROW, FINAL_ROW = "row", "final row"


def _scenario(
    program: Program, name: str, span: Span, steps: list[tree.Step], reports: dict[str, Expr]
) -> Scenario:
    kept = [
        step.variable if isinstance(step, tree.Let) else step.result
        for step in steps
        if isinstance(step, tree.Let | tree.Run)
    ]
    entry = model.Scenario(name=name, span=span, reports=())
    lasting = tuple(filter(None, kept))
    return Scenario(entry, (), (program.start,), tuple(steps), lasting, None, None, None, reports)


def _local(name: str, like: Expr) -> tree.Local:
    return tree.Local(like.type, like.span, Variable(name, like.type, like.span, "let"))


def expression_scenario(program: Program, expr: Expr) -> Scenario:
    result = _local("result", expr)
    return _scenario(
        program, expr.span.text, expr.span, [tree.Let(result.variable, expr)], {"result": result}
    )


def _given(table: Table, inputs: dict[str, Expr]) -> list[tree.Step]:
    values = [inputs.get(slot.variable.name) or slot.default for slot in table.inputs]
    return [tree.Let(slot.variable, v) for slot, v in zip(table.inputs, values, strict=True) if v]


def table_scenario(program: Program, table: Table, inputs: dict[str, Expr]) -> Scenario:
    """Reports the total of the table's roll."""
    (key,), entry = table.keys, table.entry
    assert key.value
    first = _local("roll", key.value)
    steps = [*_given(table, inputs), tree.Let(first.variable, key.value)]
    return _scenario(program, entry.name, entry.span, steps, {FIRST_ROW: first})


def keyed_scenario(
    program: Program, table: Table, inputs: dict[str, Expr], named: list[Expr]
) -> Scenario:
    """Reports the position of the row. `named` has the keys that the table cannot work out."""
    entry, given = table.entry, iter(named)
    keys = tuple(key.value or next(given) for key in table.keys)
    use = tree.Use(
        INT, entry.span, tree.Self(CHARACTER, entry.span), entry.name, "position", (), keys
    )
    position = _local("position", use)
    steps = [*_given(table, inputs), tree.Let(position.variable, use)]
    return _scenario(program, entry.name, entry.span, steps, {FIRST_ROW: position})


def final_row_scenario(program: Program, table: Table, inputs: dict[str, Expr]) -> Scenario | None:
    """For a table that rolls itself again, reports the total that stands."""
    row, span = table.row.type, table.entry.span
    if (
        not rerolls(table)
        or not isinstance(row, RecordType)
        or any(c.name == "total" for c in table.entry.columns)
    ):
        return None
    names = [slot.variable.name for slot in table.inputs]
    arguments = tuple((names.index(name), value) for name, value in inputs.items())
    use = tree.Use(row, span, tree.Self(CHARACTER, span), table.entry.name, "table", arguments)
    result = _local("row", use)
    reports: dict[str, Expr] = {FINAL_ROW: tree.Member(INT, span, result, "total")}
    return _scenario(program, table.entry.name, span, [tree.Run(use, result.variable)], reports)
