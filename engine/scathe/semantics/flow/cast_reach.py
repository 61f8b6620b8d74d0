"""What a scenario's steps can do to the first of its cast, and what to the others."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from scathe.semantics import tree
from scathe.semantics.program import Program, Start, cast_names
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Steps, Variable
from scathe.semantics.types import CHARACTER
from scathe.semantics.value_sets import ValueSet

FIRST, OTHERS = "first", "others"
ANYONE = frozenset((FIRST, OTHERS))

Pending = list[tuple[Steps, str]]  # steps, and whom they run for


class _AtStart(Ranges):
    """Values as they stand for one character before any step."""

    def __init__(self, program: Program, start: Start) -> None:
        super().__init__(program)
        self.start = start

    def _work_out(self, expr: Expr) -> ValueSet | None:
        if isinstance(expr, tree.Field) and isinstance(expr.owner, tree.Self):
            value = self.program.starting_value(self.start, expr.name)
            return self.of(value) if value else None
        return super()._work_out(expr)


class CastReach:
    """It may count in what never happens, but leaves out nothing that a step does."""

    def __init__(
        self, program: Program, cast: tuple[Start, ...], own_reads: Callable[[str], set[str]]
    ) -> None:
        self.program, self.own_reads = program, own_reads
        self._starts = {FIRST: cast[:1], OTHERS: cast[1:]}
        self._held = {who: self._held_at_first(starts) for who, starts in self._starts.items()}
        self.follow(())

    def follow(self, steps: Steps) -> None:
        """Afresh, through calls, rolls and the triggers of whatever may come to be held."""
        self.changed: dict[str, set[str]] = {who: set() for who in ANYONE}  # fields and conditions
        self.events: dict[str, set[str]] = {who: set() for who in ANYONE}
        self._passed: dict[Variable, set[str]] = defaultdict(set)
        self._entered: set[object] = set()
        self._played: set[Variable | None] = set()  # the casts of the scenarios that it plays
        pending = [(steps, FIRST)]
        while pending:
            steps, me = pending.pop()
            for step in tree.walk_steps(steps):
                pending += self._take(step, me)
            pending = pending or [*self._triggered(FIRST), *self._triggered(OTHERS)]

    def whose(self, owner: Expr, me: str) -> frozenset[str]:
        match owner:
            case tree.Self():
                return frozenset([me])
            case tree.Local(variable=variable) if variable in self._played:
                names = cast_names(self._starts[FIRST]), cast_names(self._starts[OTHERS])
                sharing = zip((FIRST, OTHERS), names, strict=True)
                return frozenset(who for who, each in sharing if variable.name in each)
            case tree.Local(variable=Variable(role="fixed") as variable):
                return frozenset([FIRST if variable is self._starts[FIRST][0].variable else OTHERS])
            case tree.Local(variable=Variable(role="input", written=False) as variable):
                return frozenset(self._passed[variable] or ANYONE)
            case tree.Local(variable=Variable(role="member", origin=tree.Literal(value=group))):
                return frozenset(OTHERS if member else FIRST for member in group)
            case tree.Field(name=name) if name not in self.program.written_fields:
                holders = self.whose(owner.owner, me) if name in self.program.sheet else [FIRST]
                given = [(s.values.get(name), who) for who in holders for s in self._starts[who]]
                named = [(value, who) for value, who in given if isinstance(value, tree.Local)]
                if named and all(isinstance(value, tree.Local | None) for value, _ in given):
                    return frozenset().union(*(self.whose(*each) for each in named))
        return ANYONE

    def waiting_for(self, event: str, who: str) -> Iterator[str]:
        """The conditions that may be held, and that this event would move."""
        for name, held in self.program.conditions.items():
            if event in (*held.triggers, *held.lasts, *held.fades) and self._may_hold(name, who):
                yield name

    def _held_at_first(self, starts: tuple[Start, ...]) -> set[str]:
        held = {name for start in starts for name in start.conditions}
        for start in {id(start.values): start for start in starts}.values():  # copies share theirs
            ranges = _AtStart(self.program, start)
            for name, condition in self.program.conditions.items():
                known = ranges.of(condition.test).only if condition.test else False
                if known or (known is None and self.own_reads(name) & start.values.keys()):
                    held.add(name)
        return held

    def _may_hold(self, name: str, who: str) -> bool:
        reads = self.own_reads(name)
        return bool(reads & self._held[who] or reads & self.changed[who])

    def _take(self, step: tree.Step, me: str) -> Pending:
        match step:
            case tree.Signal():
                for who in self.whose(step.who, me):
                    (self.events if step.verb == "emit" else self.changed)[who].add(step.name)
            case tree.Run():
                return self._run(step.use, me)
            case tree.Play():
                # Its own cast is checked by itself. Here it may be about anyone.
                steps = self.program.scenarios[step.name].all_steps
                self._played.update(s.variable for s in self.program.scenarios[step.name].cast)
                return [(steps, who) for who in ANYONE if self._is_new("play", step.name, who)]
            case tree.Assign(field=field) | tree.Loop(field=field) if field:
                for who in () if isinstance(field, tree.Shared) else self.whose(field.owner, me):
                    self.changed[who].add(field.name)
        return []

    def _run(self, use: tree.Use, me: str) -> Pending:
        rule = self.program.tables.get(use.name) or self.program.actions[use.name]
        given, passed = dict(use.arguments), 0
        for at, (variable, *_) in enumerate(rule.inputs):
            if variable.type is CHARACTER:
                self._passed[variable] |= self.whose(given[at], me) if at in given else ANYONE
                passed += len(self._passed[variable])
        fresh = [who for who in self.whose(use.owner, me) if self._is_new(use.name, who, passed)]
        return [(rule.steps, who) for who in fresh]

    def _triggered(self, who: str) -> Iterator[tuple[Steps, str]]:
        events = self.events[who]
        for name, held in self.program.conditions.items():
            if not self._may_hold(name, who):
                continue
            if events.intersection([*held.lasts, *held.fades]):
                self.changed[who].add(name)
            is_moved = bool(self.own_reads(name) & self.changed[who])
            for moment, steps in held.triggers.items():
                is_due = moment in events if moment in self.program.ruleset.events else is_moved
                if is_due and self._is_new(name, who, moment):
                    yield steps, who

    def _is_new(self, *key: object) -> bool:
        is_new = key not in self._entered
        self._entered.add(key)
        return is_new
