"""What depends on what: cycles, the places that may not roll, and the order of a new sheet."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import assert_never

from scathe.diagnostics import Problems, problem
from scathe.semantics import tree
from scathe.semantics.flow.secrecy import check_secrecy
from scathe.semantics.inference.calls import require_given
from scathe.semantics.program import Program, Scenario, Start, Table, slot_parts
from scathe.semantics.tree import Expr, Steps, walk
from scathe.support.graphs import components, reachable
from scathe.support.wording import shortened

ROLLS, CHOOSES, READS_SHEET = "rolls dice", "asks a choice", "reads a character's sheet"
READS_SHARED = "changes in play"
NOT_FIXED = (ROLLS, CHOOSES, READS_SHEET, READS_SHARED)
_OPERATORS = dict.fromkeys(("everyone", *tree.BY_SIDE), READS_SHEET)
_OPERATORS |= dict.fromkeys(tree.ROLLING, ROLLS) | {tree.ROUND_NUMBER: READS_SHARED}


def check_dependencies(program: Program, problems: Problems) -> None:
    graph = program.graph
    for vertex, roots, runs in _vertices(program):
        graph.edges[vertex], graph.effects[vertex] = {}, set()
        for expr in walk(roots):
            graph.effects[vertex].update(_own_effects(expr))
            for other in _targets(program, expr, runs):
                graph.edges[vertex].setdefault(other, expr.span)
    for name, condition in program.conditions.items():
        graph.edges[name] |= dict.fromkeys(condition.implied_by, condition.entry.span)
    for name, modifier in program.modifiers.items():
        for term in modifier.terms:
            if term.condition:
                graph.edges[name].setdefault(term.condition, term.entry.span)
                graph.effects[name].add(READS_SHEET)
    for group in components(graph.edges, lambda vertex: graph.edges.get(vertex, ())):
        reached = {other for vertex in group for other in (vertex, *graph.edges.get(vertex, ()))}
        effects = set().union(*(graph.effects.get(other, ()) for other in reached))
        graph.effects.update(dict.fromkeys(group, effects))
    _report_cycles(program, problems)
    _check_purity(program, problems)
    for steps in program.step_lists():
        note_steps(program, steps, problems)
    for rule in program.rules():
        check_lookups(program, rule.roots(), problems)
    for scenario in program.scenarios.values():
        check_scenario(program, scenario, problems)
    for example in program.examples.values():
        note_steps(program, example.steps, problems)
        check_lookups(program, example.roots(), problems)
    for start in program.starts():
        with problems.gathering():
            # Any new cycle must pass through a value that this start gives.
            field_order(program, start, None if start is program.start else start.values)
            shared_order(program, start, None if start is program.start else start.values)


def _vertices(program: Program) -> Iterator[tuple[str, Iterable[Expr | None], dict[Expr, bool]]]:
    """Each vertex, its expressions, and those of them that are steps: True if one is an edge."""
    for name, constant in program.constants.items():
        yield name, [constant.default], {}
    for name, condition in program.conditions.items():
        yield name, [condition.test], {}
    for section in (program.formulas, program.modifiers, program.choices):
        yield from ((name, rule.roots(), {}) for name, rule in section.items())
    for name, action in program.actions.items():
        yield name, action.roots(), dict.fromkeys(_runs(action.steps), True)
    for name, table in program.tables.items():
        runs = {use: True for row in table.rows for use in _runs(row.steps)}
        yield name, table.roots(), runs | dict.fromkeys(rerolls(table), False)
        yield f"{name}[]", table.cell_roots(), {}


def _runs(steps: Steps) -> Iterator[Expr]:
    return (step.use for step in tree.steps_of(tree.Run, steps))


def rerolls(table: Table) -> set[Expr]:
    """The last steps of rows that roll their own table again. These loop rather than recurse."""
    return {
        step.use
        for row in table.rows
        for step in tree.last_steps(row.steps)
        if isinstance(step, tree.Run) and table.entry.depth is None and step.result is None
        if step.use.name == table.entry.name and isinstance(step.use.owner, tree.Self)
    }


def _targets(program: Program, expr: Expr, runs: dict[Expr, bool]) -> list[str]:
    match expr:
        case tree.Use() if expr in runs:
            return [expr.name] if runs[expr] else []
        case tree.Use():
            return [f"{expr.name}[]" if expr.kind == "table" else expr.name]
        case tree.Allowed():
            return [condition for condition, _ in program.forbidding(expr.name)]
        case tree.Holds() | tree.Level():
            return [expr.name]
        case tree.Self() | tree.Literal() | tree.Local() | tree.Field() | tree.Member():
            return []
        case tree.Operation() | tree.Construct() | tree.Comprehension():
            return []
        case _:
            assert_never(expr)


def _own_effects(expr: Expr) -> list[str]:
    match expr:
        case tree.Operation():
            return [_OPERATORS[expr.operator]] if expr.operator in _OPERATORS else []
        case tree.Shared():
            return [READS_SHARED]
        case tree.Use():
            return [CHOOSES] if expr.kind == "choice" else []
        case tree.Field() | tree.Holds() | tree.Level() | tree.Allowed():
            return [READS_SHEET]
        case tree.Self() | tree.Literal() | tree.Local() | tree.Member():
            return []
        case tree.Construct() | tree.Comprehension():
            return []
        case _:
            assert_never(expr)


def _effects(program: Program, root: Expr) -> Iterator[tuple[str, Expr]]:
    for expr in walk([root]):
        yield from ((effect, expr) for effect in _own_effects(expr))
        # A condition or a modifier that rolls is reported where it is written.
        if isinstance(expr, tree.Use):
            (target,) = _targets(program, expr, {})
            effects = program.graph.effects.get(target, set())
            if expr.kind in ("modifier", "constant"):
                effects = effects & {READS_SHEET, READS_SHARED}
            yield from ((effect, expr) for effect in sorted(effects))


def effects_of(program: Program, root: Expr) -> set[str]:
    return {effect for effect, _ in _effects(program, root)}


def _report_cycles(program: Program, problems: Problems) -> None:
    edges = program.graph.edges
    bounded = program.depths()
    for group in components(edges, lambda v: () if v in bounded else edges.get(v, ())):
        first = group[0]
        if first in bounded or (len(group) == 1 and first not in edges.get(first, ())):
            continue
        path, members = [first], set(group)
        while (following := next(v for v in edges[path[-1]] if v in members)) not in path[:20]:
            path.append(following)
            if len(path) > len(group):
                break
        loop = [*path[path.index(following) :], following]
        fix = "work one of them out from something else"
        if first in program.actions or first in program.tables:
            fix = f"give '{loop[0]}' a 'depth:', the most times that it may be inside itself"
        chain = shortened(" → ".join(loop), 120)
        problems.error(
            "cycle", f"'{loop[0]}' leads back to itself: {chain}", edges[loop[0]][loop[1]], fix
        )


def forbid_dice(
    program: Program,
    problems: Problems,
    place: str,
    roots: Iterable[Expr | None],
    forbidden: tuple[str, ...] = (ROLLS, CHOOSES),
) -> None:
    for root in filter(None, roots):
        for effect, expr in _effects(program, root):
            if effect in forbidden:
                fix = "do it in a step, and keep the result in a sheet field or a 'let' name"
                if READS_SHEET in forbidden:
                    fix = "use constants and shared fields here, or set it in a step"
                if READS_SHARED in forbidden:
                    fix = "use only numbers and constants here; a formula can do more"
                message = f"'{shortened(expr.span.text)}' {effect}, and {place} may not"
                problems.error("impure", message, expr.span, fix)
                break


def _check_purity(program: Program, problems: Problems) -> None:
    forbid_dice(program, problems, "a constant", slot_parts(*program.constants.values()), NOT_FIXED)
    for name, record in program.names.records.items():
        defaults = [program.names.record_default(name, field) for field in record.fields]
        forbid_dice(program, problems, "a record's default", defaults, NOT_FIXED)
    shared = [*slot_parts(*program.shared.values())]
    shared += [
        s.values[name] for s in program.starts() for name in s.values if name in program.shared
    ]
    forbid_dice(program, problems, "a shared field", shared, (CHOOSES, READS_SHEET))
    slots = list(program.sheet.values())
    forbid_dice(
        program, problems, "a field's default", [slot.default for slot in slots], (CHOOSES,)
    )
    slots += program.shared.values()
    slots += [held.level for held in program.conditions.values() if held.level]
    for start in program.starts():
        check_levels(program, start, problems)
    for rule in (*program.rules(), *program.scenarios.values()):
        slots += getattr(rule, "inputs", ())
    forbid_dice(program, problems, "a bound", [bound for slot in slots for bound in slot[2:]])
    forbid_dice(program, problems, "'while'", [held.test for held in program.conditions.values()])
    for modifier in program.modifiers.values():
        forbid_dice(program, problems, "a modifier", modifier.roots())
    for action in program.actions.values():
        forbid_dice(program, problems, "'requires'", action.requires)
    for choice in program.choices.values():
        forbid_dice(program, problems, "'ask'", tree.placeholders(choice.ask))
        forbid_dice(program, problems, "'options'", [choice.options])
    for example in program.examples.values():
        answers = [answer for answers in example.answers.values() for answer in answers]
        forbid_dice(program, problems, "an answer", answers)


def check_levels(program: Program, start: Start, problems: Problems) -> None:
    """They are set before the sheet, whose defaults may read them."""
    forbid_dice(program, problems, "a starting level", start.levels.values(), NOT_FIXED)


def check_scenario(program: Program, scenario: Scenario, problems: Problems) -> None:
    fixed = [scenario.rounds, *slot_parts(*scenario.inputs)]
    forbid_dice(program, problems, "a scenario's setting", fixed, NOT_FIXED)
    forbid_dice(program, problems, "'until'", [scenario.until])
    forbid_dice(program, problems, "a report", scenario.reports.values())
    note_steps(program, scenario.all_steps, problems)
    check_lookups(program, scenario.roots(), problems)


def note_steps(program: Program, steps: Steps, problems: Problems) -> None:
    """Record what these steps write and run, for the compiler."""
    changed = (step.field for step in tree.steps_of(tree.Assign, steps))
    program.written_fields |= {field.name for field in changed if field}
    walked = {field.name for field in _walked_lists(steps)}
    program.walked_lists |= walked
    program.written_fields |= walked
    program.run_by_key |= {run.use.name for run in tree.steps_of(tree.Run, steps) if run.use.keys}
    check_steps(program, steps, problems)


def _walked_lists(steps: Steps) -> Iterator[tree.Field]:
    """The lists whose members a loop changes."""
    sources = (loop.source for loop in tree.steps_of(tree.Loop, steps) if loop.variable.written)
    return (source for source in sources if isinstance(source, tree.Field))


def check_steps(program: Program, steps: Steps, problems: Problems) -> None:
    for step in tree.steps_of(tree.AtOnce, steps):
        check_secrecy(program, step, problems)
    for field in _walked_lists(steps):
        if field.name not in program.walked_lists:
            fix = f"change one item by its number, as in {field.name}[1]"
            problems.error("type-mismatch", "only a rule can do this", field.span, fix)
    for use, _ in tree.steps_of(tree.Run, steps):
        table = program.tables.get(use.name)
        if table and use.keys:
            with problems.gathering():
                _require_inputs(program, table, use, running=True)
        elif table and any(key.value is None for key in table.keys):
            fix = f"write {use.name}[{', '.join(key.name for key in table.keys)}]"
            problems.error("arguments", f"'{use.name}' needs its keys", use.span, fix)


def check_lookups(program: Program, roots: Iterable[Expr | None], problems: Problems) -> None:
    for use in tree.walk_for(tree.Use, roots):
        if use.keys and use.name in program.tables:
            with problems.gathering():
                _require_inputs(program, program.tables[use.name], use, running=False)


def _require_inputs(program: Program, table: Table, use: tree.Use, running: bool) -> None:
    if (table.entry, running) not in program.needed_inputs:
        roots = (table.row_roots() if running else table.cell_roots()) if table.inputs else ()
        used = {local.variable for local in tree.walk_for(tree.Local, roots)}
        used -= {key.variable for key in table.keys}
        program.needed_inputs[table.entry, running] = used
    needed = program.needed_inputs[table.entry, running]
    given = {position for position, _ in use.arguments}
    missing = [
        slot.variable.name
        for position, slot in enumerate(table.inputs)
        if slot.variable in needed and slot.default is None and position not in given
    ]
    require_given(use.name, missing, use.span)


def _fields_read(program: Program, vertex: str | Expr) -> Iterator[str]:
    """The fields and entries that an entry or expression names directly."""
    roots: Iterable[Expr | None] = ()
    if isinstance(vertex, Expr):
        roots = [vertex]
    else:
        yield from program.graph.edges.get(vertex, ())
        choice = program.choices.get(vertex)
        roots = choice.roots() if choice else program.value_roots(vertex)
    for expr in walk(roots):
        yield from [expr.name] if isinstance(expr, tree.Field) else _targets(program, expr, {})
        if tree.operator_of(expr) == tree.ROUND_NUMBER:
            yield tree.ROUND_NUMBER


def field_order(program: Program, start: Start, wanted: Iterable[str] | None = None) -> list[str]:
    """The sheet's fields, or the `wanted` ones, each after those that its starting value reads."""
    return _order(program, program.sheet, start, wanted)


def shared_order(program: Program, start: Start, wanted: Iterable[str] | None = None) -> list[str]:
    """The same for the shared fields, which start before any sheet does."""
    return _order(program, program.shared, start, wanted)


def _order(
    program: Program, slots: dict[str, tree.Slot], start: Start, wanted: Iterable[str] | None
) -> list[str]:
    def value_of(name: str) -> Expr | None:
        return start.values.get(name) or slots[name].default

    def reads(vertex: str) -> Iterator[str]:
        return _fields_read(program, (vertex in slots and value_of(vertex)) or vertex)

    order = []
    for group in components(slots if wanted is None else wanted, reads):
        fields = [vertex for vertex in group if vertex in slots]
        if fields and (len(group) > 1 or fields[0] in reads(fields[0])):
            value = value_of(fields[0])
            message = f"the starting value of '{fields[0]}' depends on itself"
            raise problem("cycle", message, value.span if value else None, "give it a plain value")
        order += fields
    return order


def reads_of(program: Program, roots: Iterable[str | Expr]) -> set[str]:
    """Every field, condition and entry that these expressions or conditions depend on."""
    first = (v for r in roots for v in ([r] if isinstance(r, str) else _fields_read(program, r)))
    return set(reachable(first, partial(_fields_read, program)))
