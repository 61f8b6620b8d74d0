"""Dice in a starting value are rolled once. This says so where each use might have rolled them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from scathe.diagnostics import Diagnostic, Problems
from scathe.semantics import tree, types
from scathe.semantics.flow.dependencies import reads_of
from scathe.semantics.program import Program, Scenario, Start, slot_parts
from scathe.semantics.tree import Expr, Operation, Steps
from scathe.support.graphs import components
from scathe.support.wording import shortened

CODE = "rolled-once"
_OFTEN = 2  # uses are counted no further than this

Uses = Counter[str]


def check_rolled_once(program: Program, problems: Problems) -> None:
    kept = [name for name in program.fields if name not in program.written_fields]
    runs: list[tuple[Scenario | None, Start]] = [(None, program.start)]
    runs += [(None, profile) for profile in program.profiles.values()]
    runs += [(each, start) for each in program.scenarios.values() for start in each.cast]
    counting = _Counting(program)
    for scenario, start in runs:
        for field in kept:
            for name, dice in _dice_in(field, program.starting_value(start, field)):
                if field not in counting.numbers and counting.in_run(scenario)[name] >= _OFTEN:
                    problems.add(_note(name, dice))


def _note(name: str, dice: Expr) -> Diagnostic:
    message = f"'{name}' is rolled once, so every use gets the same {shortened(dice.span.text)}"
    fix = f"for a fresh roll at each use, give '{name}' 'type: dice' and use it in steps"
    return Diagnostic(CODE, message, dice.span, fix, "note", (name,))


def _dice_in(name: str, value: Expr | None) -> Iterator[tuple[str, Expr]]:
    """The rolls that could have been held, each with the field, or field of a record, it fills."""
    match value:
        case tree.Construct(fields=fields):
            for inner, part in fields.items():
                yield from _dice_in(inner, part)
        case Operation(operator="per" | "list", operands=parts):
            for part in parts:
                yield from _dice_in(name, part)
        case Operation(type=types.INT) if _is_dice(value):
            yield name, value


def _is_dice(value: Expr) -> bool:
    match value:
        case Operation(operator="+", operands=parts):
            return any(map(_is_dice, parts))
        case Operation(operator="-", operands=(first, _)):
            return _is_dice(first)
    return tree.operator_of(value) == "roll"


def _repeated(uses: Uses) -> Uses:
    return Counter(dict.fromkeys(uses, _OFTEN))


class _Counting:
    """How often each field may be used."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._runs: dict[str, Uses] = {}
        self._rules: dict[str, Uses] = {}

    @cached_property
    def numbers(self) -> set[str]:
        """Fields that are read where dice may not be rolled, and so are plainly meant to stay."""
        program = self.program
        roots = [*slot_parts(*program.fields.values())]
        roots += [condition.test for condition in program.conditions.values()]
        roots += [root for modifier in program.modifiers.values() for root in modifier.roots()]
        roots += [test for action in program.actions.values() for test in action.requires]
        roots += [scenario.until for scenario in program.scenarios.values()]
        roots += [value for start in program.starts() for value in start.values.values()]
        return reads_of(program, filter(None, roots))

    def in_run(self, scenario: Scenario | None) -> Uses:
        """Without a scenario, it is a game at the table."""
        if not self._runs:
            self._count_rules()
        key = scenario.entry.name if scenario else ""
        if key not in self._runs:
            reports = scenario.reports.values() if scenario else ()
            uses = Counter(self._triggers)
            if scenario:
                uses += self._in_steps(scenario.steps)
                uses += _repeated(self._in_steps(scenario.repeat or ()))
            else:
                for name in (*self.program.actions, *self.program.tables):
                    uses |= _repeated(self._rules[name])
            # Each report has odds of its own, so two that read a field once do not add up.
            self._runs[key] = Counter(uses)
            for report in reports:
                self._runs[key] |= uses + self._in_values([report])
        return self._runs[key]

    @cached_property
    def _triggers(self) -> Uses:
        conditions = self.program.conditions.values()
        steps = (step for held in conditions for each in held.triggers.values() for step in each)
        return _repeated(self._in_steps(tuple(steps)))

    def _count_rules(self) -> None:
        program, edges = self.program, self.program.graph.edges
        for group in components(edges, lambda vertex: edges.get(vertex, ())):
            for name in group:
                if action := program.actions.get(name):
                    self._rules[name] = self._in_steps(action.steps)
                elif rule := program.formulas.get(name) or program.tables.get(name):
                    self._rules[name] = self._in_values(rule.roots())
                if name in self._rules and (group[1:] or name in edges[name]):
                    self._rules[name] = _repeated(self._rules[name])

    def _in_steps(self, steps: Steps) -> Uses:
        uses: Uses = Counter()
        for step in steps:
            inner: Uses = Counter()
            for block in tree.blocks_of(step):
                inner |= self._in_steps(block)
            uses.update(_repeated(inner) if isinstance(step, tree.Loop | tree.While) else inner)
            if not isinstance(step, tree.Say):
                uses.update(self._in_values(tree.operands_of(step)))
        return uses

    def _in_values(self, roots: Iterable[Expr | None]) -> Uses:
        uses: Uses = Counter()
        for expr in tree.walk(roots):
            if isinstance(expr, tree.Field | tree.Member):
                uses[expr.name] += 1
            elif isinstance(expr, tree.Use):
                uses.update({n: min(k, _OFTEN) for n, k in self._rules.get(expr.name, {}).items()})
            elif isinstance(expr, tree.Comprehension):
                uses.update(read.name for read in tree.walk_for(tree.Field, [expr.item]))
        return uses
