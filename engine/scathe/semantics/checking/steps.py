"""What can be checked of a step or a lookup only once every rule is typed."""

from collections.abc import Iterable

from scathe.diagnostics import Problems
from scathe.semantics import tree
from scathe.semantics.checking.secrecy import check_secrecy
from scathe.semantics.inference.calls import require_given
from scathe.semantics.program import Program, Table


def check_all_steps(program: Program, problems: Problems) -> None:
    """It also records what they write and run, for the compiler."""
    examples = program.examples.values()
    steps = [
        *program.contents.every_step,
        *(s for each in examples for s in tree.walk_steps(each.steps)),
    ]
    for step in steps:
        match step:
            case tree.Assign(field=tree.Field(name=name)):
                program.written_fields.add(name)
            case tree.Loop(field=tree.Field(name=name)):
                program.written_fields.add(name)
                program.walked_lists.add(name)
            case tree.Run(use) if use.keys:
                program.run_by_key.add(use.name)
    check_steps(program, steps, problems)
    check_lookups(program, program.contents.expressions(tree.Use), problems)
    if any(map(_must_be_given, program.tables.values())):
        roots = (root for example in examples for root in example.roots())
        check_lookups(program, tree.walk(roots), problems)


def check_steps(program: Program, steps: Iterable[tree.Step], problems: Problems) -> None:
    """Each of these by itself, without those under it."""
    for step in steps:
        match step:
            case tree.AtOnce():
                check_secrecy(program, step, problems)
            case tree.Loop(field=tree.Field() as field) if field.name not in program.walked_lists:
                fix = f"change one item by its number, as in {field.name}[1]"
                problems.error("type-mismatch", "only a rule can do this", field.span, fix)
            case tree.Run(use) if table := program.tables.get(use.name):
                if use.keys:
                    _require_inputs(program, table, use, problems, running=True)
                elif any(key.value is None for key in table.keys):
                    fix = f"write {use.name}[{', '.join(key.name for key in table.keys)}]"
                    problems.error("arguments", f"'{use.name}' needs its keys", use.span, fix)


def check_lookups(program: Program, parts: Iterable[tree.Expr], problems: Problems) -> None:
    for use in tree.of_kind(tree.Use, parts):
        if use.keys and (table := program.tables.get(use.name)):
            _require_inputs(program, table, use, problems, running=False)


def _must_be_given(table: Table) -> dict[int, tree.Variable]:
    """The inputs that have no default, by position."""
    return {at: slot.variable for at, slot in enumerate(table.inputs) if slot.default is None}


def _require_inputs(
    program: Program, table: Table, use: tree.Use, problems: Problems, running: bool
) -> None:
    """A row that is named needs only the inputs that the rows use."""
    absent = [each for at, each in _must_be_given(table).items() if at not in dict(use.arguments)]
    if absent and (table.entry, running) not in program.needed_inputs:
        locals_ = tree.walk_for(tree.Local, table.row_roots() if running else table.cell_roots())
        used = {local.variable for local in locals_} - {key.variable for key in table.keys}
        program.needed_inputs[table.entry, running] = used
    missing = [each.name for each in absent if each in program.needed_inputs[table.entry, running]]
    with problems.gathering():
        require_given(use.name, missing, use.span)
