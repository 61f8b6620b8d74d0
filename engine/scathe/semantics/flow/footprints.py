"""All that some steps may read and write, and on whose sheet, through every rule they set off."""

from collections.abc import Iterable
from typing import NamedTuple

from scathe.semantics import tree
from scathe.semantics.program import Action, Choice, Modifier, Program, Table, slot_parts
from scathe.semantics.tree import Expr, Steps, Variable
from scathe.semantics.types import BOOL, CHARACTER

# A character by name, or one of these.
Who = Variable | str
_SELF, _ANYONE, _NOBODY = "self", "anyone", "nobody"  # what is shared or local is nobody's


class _Frame(NamedTuple):
    """Whose rule is running, and the characters that its inputs are known to be."""

    me: Who
    inputs: tuple[tuple[Variable, Who], ...] = ()
    may_roll: bool = False
    is_top: bool = False  # its names are those of the steps themselves


class Footprint:
    """It does not follow a `play` step. In `roots`, a local name may be any character."""

    def __init__(
        self, program: Program, steps: Steps = (), roots: Iterable[Expr | None] = ()
    ) -> None:
        self._program = program
        self.reads: dict[tuple[Who, str | Variable], None] = {}
        self.writes: dict[tuple[Who, str | Variable], None] = {}
        self.actors: set[Who] = set()
        self.own_names: set[str | Variable] = set()
        self.choices: set[str] = set()
        self.steps: list[tree.Step] = []  # all that may run
        self.rolls: list[Expr] = []  # outside the defaults of choices
        self.size = 0  # the steps and expressions that were visited
        self._tests: dict[str, Footprint] = {}
        self._seen: set[object] = set()
        self._pending = list[tuple[Steps, list[Expr | None], _Frame]]()
        self._enter("steps", _Frame(_SELF, is_top=True), steps)
        self._enter("roots", _Frame(_SELF), roots=roots)
        while self._pending:
            self._visit(*self._pending.pop())

    def _enter(
        self, key: object, frame: _Frame, steps: Steps = (), roots: Iterable[Expr | None] = ()
    ) -> None:
        if (key, frame) not in self._seen:
            self._seen.add((key, frame))
            self._pending.append((steps, list(roots), frame))

    def _visit(self, steps: Steps, roots: list[Expr | None], frame: _Frame) -> None:
        self.steps += (inside := list(tree.walk_steps(steps)))
        for step in inside:
            self._step(step, frame)
        ran = {step.use for step in tree.of_kind(tree.Run, inside)}
        parts = tree.walk([*roots, *tree.expressions_in(steps)])
        self.size += len(inside) + len(parts)
        for expr in parts:
            self._expression(expr, frame, expr in ran)

    def _who(self, owner: Expr, frame: _Frame) -> Who:
        if isinstance(owner, tree.Self):
            return frame.me
        if not isinstance(owner, tree.Local) or owner.variable.written:
            return _ANYONE
        return owner.variable if frame.is_top else dict(frame.inputs).get(owner.variable, _ANYONE)

    def _holder(self, field: tree.Named, frame: _Frame) -> Who:
        return _NOBODY if isinstance(field, tree.Shared) else self._who(field.owner, frame)

    def _acts(self, who: Who, frame: _Frame) -> Who:
        if frame.is_top and who not in (_ANYONE, _NOBODY):
            self.actors.add(who)
        return who

    def _step(self, step: tree.Step, frame: _Frame) -> None:
        match step:
            case tree.Assign(field=tree.Field() as field):
                self._write(self._acts(self._holder(field, frame), frame), field.name)
            case tree.Assign() if frame.is_top:
                self.writes[_NOBODY, step.local] = None
            case tree.Let(Variable() as name, _) | tree.Run(_, Variable() as name) if frame.is_top:
                self.writes[_NOBODY, name] = None
                self.own_names.add(name)
            case tree.Loop():
                self.own_names.add(step.variable)
                if step.field:
                    self._write(self._holder(step.field, frame), step.field.name)
                if step.chosen and frame.is_top:
                    self.writes[_NOBODY, step.chosen] = None
            case tree.Signal():
                who = self._acts(self._who(step.who, frame), frame)
                self._emit(who, step.name) if step.verb == "emit" else self._write(who, step.name)

    def _write(self, who: Who, name: str) -> None:
        if (who, name) in self.writes:
            return
        self.writes[who, name] = None
        program, frame = self._program, _Frame(_ANYONE if who == _NOBODY else who)
        if slot := program.fields.get(name):
            self._enter(("bounds", name), frame, roots=(slot.low, slot.high))
        for other, condition in program.conditions.items():
            if other == name:
                counts = [*condition.lasts.values(), condition.level and condition.level.high]
                self._enter(("counts", name), frame, roots=counts)
            if steps := condition.triggers.get("gained", ()) + condition.triggers.get("lost", ()):
                for moved in {frame.me} if other == name else self._moved(other, name, frame.me):
                    self._holds(moved, other)
                    self._enter(("triggers", other), _Frame(moved), steps)

    def _moved(self, condition: str, name: str, who: Who) -> set[Who]:
        """Those for whom a condition may start or stop holding, when this is written."""
        if condition not in self._tests:
            span = self._program.conditions[condition].entry.span
            holds = tree.Holds(BOOL, span, tree.Self(CHARACTER, span), condition)
            self._tests[condition] = Footprint(self._program, roots=[holds])
        reads = self._tests[condition].reads
        return {who if whose == _SELF else _ANYONE for whose, read in reads if read == name}

    def _emit(self, who: Who, event: str) -> None:
        for name, condition in self._program.conditions.items():
            if event in condition.triggers:
                self._holds(who, name)
                self._enter((event, name), _Frame(who), condition.triggers[event])
            if event in condition.lasts or event in condition.fades:
                self._write(who, name)
                ending = condition.triggers.get("expired", ())
                self._enter(
                    (event, name, "ends"), _Frame(who), ending, [condition.fades.get(event)]
                )

    def _holds(self, who: Who, name: str) -> None:
        names = [name]
        for each in names:
            if (who, each) not in self.reads and (condition := self._program.conditions.get(each)):
                self.reads[who, each] = None
                self._enter(("test", each), _Frame(who), roots=[condition.test])
                names += condition.implied_by

    def _expression(self, expr: Expr, frame: _Frame, is_run: bool) -> None:
        match expr:
            case tree.Field():
                self.reads[self._holder(expr, frame), expr.name] = None
            case tree.Holds() | tree.Level():
                self._holds(self._who(expr.owner, frame), expr.name)
            case tree.Allowed():
                self._allowed(self._who(expr.owner, frame), expr.name)
            case tree.Local() if frame.is_top:
                self.reads[_NOBODY, expr.variable] = None
            case tree.Use():
                self._use(expr, frame, is_run)
            case tree.Operation() if expr.operator in tree.ROLLING and not frame.may_roll:
                self.rolls.append(expr)

    def _allowed(self, who: Who, name: str) -> None:
        for condition, _ in self._program.forbidding(name):
            self._holds(who, condition)

    def _use(self, use: tree.Use, frame: _Frame, is_run: bool) -> None:
        name, who = use.name, self._who(use.owner, frame)
        if (rule := self._program.taking_inputs(name)) is None:
            return
        if is_run or isinstance(rule, Choice):
            self._acts(who, frame)
        given = (
            (rule.inputs[at].variable, self._who(value, frame))
            for at, value in use.arguments
            if value.type is CHARACTER
        )
        inner = _Frame(who, tuple(given), frame.may_roll)
        match rule:
            case Action():
                self._allowed(who, name)
                self._enter(name, inner, rule.steps, [*slot_parts(*rule.inputs), *rule.requires])
            case Table():
                keys = [key.value for key in rule.keys if not use.keys]
                steps = rule.steps if is_run else ()
                self._enter((name, is_run, not keys), inner, steps, [*rule.cell_roots(), *keys])
            case Choice():
                self.choices.add(name)
                self._enter(name, inner._replace(may_roll=True), roots=rule.roots())
            case _:
                for term in rule.terms if isinstance(rule, Modifier) else ():
                    self._holds(who, term.condition or "")
                self._enter(name, inner, roots=rule.roots())
