"""What depends on what: cycles, what can roll or choose, and the order of a new sheet."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from scathe.diagnostics import Problems, problem
from scathe.semantics import tree
from scathe.semantics.program import Program, Start, Table
from scathe.semantics.tree import Expr, walk
from scathe.support.graphs import components, reachable
from scathe.support.wording import shortened

ROLLS, CHOOSES, READS_SHEET = "rolls dice", "asks a choice", "reads a character's sheet"
READS_SHARED = "changes in play"
_OPERATORS = dict.fromkeys(("everyone", *tree.BY_SIDE), READS_SHEET)
_OPERATORS |= dict.fromkeys(tree.ROLLING, ROLLS) | {tree.ROUND_NUMBER: READS_SHARED}
_DEPENDING = tree.Named | tree.Operation


def trace_dependencies(program: Program) -> None:
    """Fills in `program.graph`."""
    graph = program.graph
    for vertex, parts, runs in _vertices(program):
        graph.edges[vertex], graph.effects[vertex] = {}, set()
        for expr in parts:
            if isinstance(expr, _DEPENDING):
                graph.effects[vertex].update(_own_effects(expr))
                for other in runs[expr] if expr in runs else targets(program, expr):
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


def _vertices(program: Program) -> Iterator[tuple[str, list[Expr], Mapping[Expr, list[str]]]]:
    """Each vertex, its expressions, and where those of them lead that are run as steps."""
    for name, constant in program.constants.items():
        yield name, walk([constant.default]), {}
    for name, condition in program.conditions.items():
        yield name, walk([condition.test]), {}
    for section in (program.formulas, program.modifiers, program.choices):
        yield from ((name, program.contents.of[rule.entry], {}) for name, rule in section.items())
    for name, action in program.actions.items():
        yield name, program.contents.of[action.entry], _runs(action.steps)
    for name, table in program.tables.items():
        runs = _runs(table.steps)
        runs.update((use, []) for use in rerolls(table))
        yield name, program.contents.of[table.entry], runs
        yield f"{name}[]", walk(table.cell_roots()), {}


def _runs(steps: tree.Steps) -> dict[Expr, list[str]]:
    return {step.use: [step.use.name] for step in tree.steps_of(tree.Run, steps)}


def rerolls(table: Table) -> set[Expr]:
    """The last steps of rows that roll their own table again. These loop rather than recurse."""
    return {
        step.use
        for row in table.rows
        for step in tree.last_steps(row.steps)
        if isinstance(step, tree.Run) and table.entry.depth is None and step.result is None
        if step.use.name == table.entry.name and isinstance(step.use.owner, tree.Self)
    }


def targets(program: Program, expr: Expr | tree.Named) -> list[str]:
    """The vertices that an expression names itself, without its parts."""
    match expr:
        case tree.Use():
            return [f"{expr.name}[]" if expr.kind == "table" else expr.name]
        case tree.Allowed():
            return [condition for condition, _ in program.forbidding(expr.name)]
        case tree.Field() | tree.Holds() | tree.Level():
            return [expr.name]
    return [tree.ROUND_NUMBER] if tree.operator_of(expr) == tree.ROUND_NUMBER else []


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
    return []


def effects_in(program: Program, root: Expr) -> Iterator[tuple[str, Expr]]:
    """Each effect, with the part that has it."""
    for expr in walk([root]):
        if not isinstance(expr, _DEPENDING):
            continue
        effects = _own_effects(expr)
        # A condition or a modifier that rolls is reported where it is written.
        if isinstance(expr, tree.Use):
            inner = program.graph.effects.get(targets(program, expr)[0], set())
            if expr.kind in ("modifier", "constant"):
                inner = inner & {READS_SHEET, READS_SHARED}
            effects += sorted(inner)
        for effect in effects:
            yield effect, expr


def effects_of(program: Program, root: Expr) -> set[str]:
    return {effect for effect, _ in effects_in(program, root)}


def check_cycles(program: Program, problems: Problems) -> None:
    edges = program.graph.edges
    bounded = program.depths()
    for group in components(edges, lambda v: () if v in bounded else edges.get(v, ())):
        first = group[0]
        if first in bounded or (len(group) == 1 and first not in edges.get(first, ())):
            continue
        path, members, vertex = dict[str, int](), set(group), first
        while vertex not in path:
            path[vertex] = len(path)
            vertex = next(other for other in edges[vertex] if other in members)
        loop = [*path, vertex][path[vertex] :]
        fix = "work one of them out from something else"
        if first in program.actions or first in program.tables:
            fix = f"give '{loop[0]}' a 'depth:', the most times that it may be inside itself"
        chain = shortened(" → ".join(loop), 120)
        problems.error(
            "cycle", f"'{loop[0]}' leads back to itself: {chain}", edges[loop[0]][loop[1]], fix
        )
    for start in program.starts():
        # Any new cycle must pass through a value that this start works out.
        wanted = [n for n, value in start.values.items() if not isinstance(value, tree.Literal)]
        if wanted or start is program.start:
            with problems.gathering():
                for slots in (program.sheet, program.shared):
                    field_order(program, slots, start, None if start is program.start else wanted)


def _reads(program: Program, vertex: str | Expr) -> Iterable[str]:
    """The entries and fields that an entry or an expression names itself."""
    if isinstance(vertex, str):
        # Fields come last, which settles the order in which a new sheet's dice are rolled.
        return sorted(program.graph.edges.get(vertex, ()), key=program.fields.__contains__)
    return [name for expr in walk([vertex]) for name in targets(program, expr)]


def field_order(
    program: Program, slots: dict[str, tree.Slot], start: Start, wanted: list[str] | None = None
) -> list[str]:
    """The sheet's fields or the shared ones, each after those that its starting value reads."""
    value_of = partial(program.starting_value, start)

    def reads(vertex: str) -> Iterable[str]:
        return _reads(program, (vertex in slots and value_of(vertex)) or vertex)

    order = []
    for group in components(wanted or slots, reads):
        fields = [vertex for vertex in group if vertex in slots]
        if fields and (len(group) > 1 or fields[0] in reads(fields[0])):
            value = value_of(fields[0])
            message = f"the starting value of '{fields[0]}' depends on itself"
            raise problem("cycle", message, value.span if value else None, "give it a plain value")
        order += fields
    return order


def reads_of(program: Program, roots: Iterable[str | Expr]) -> set[str]:
    """Every field, condition and entry that these expressions or conditions depend on."""
    first = (v for r in roots for v in ([r] if isinstance(r, str) else _reads(program, r)))
    return set(reachable(first, partial(_reads, program)))
