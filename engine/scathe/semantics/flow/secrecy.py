"""Whether the steps of an `at_once` keep from each other what they choose.

They do if none writes what another reads or writes, and none rolls but in a choice's default. Then
their order makes no difference, and they can be run one after another.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement
from typing import NamedTuple

from scathe.diagnostics import Problems
from scathe.semantics import tree
from scathe.semantics.program import Action, Choice, Formula, Modifier, Program, Table, slot_parts
from scathe.semantics.tree import Expr, Steps, Variable
from scathe.semantics.types import BOOL, CHARACTER
from scathe.support.wording import shortened

# A character by name, or one of these.
Who = Variable | str
_SELF, _ANYONE, _NOBODY = "self", "anyone", "nobody"  # what is shared or local is nobody's

_AFTER = "do that in a step after the 'at_once'"


class _Frame(NamedTuple):
    """Whose rule is running, and the characters that its inputs are known to be."""

    me: Who
    inputs: tuple[tuple[Variable, Who], ...] = ()
    may_roll: bool = False
    is_top: bool = False  # its names are those of the step itself


def check_secrecy(program: Program, step: tree.AtOnce, problems: Problems) -> None:
    prints = [_Footprint(program, each) for each in step.steps]
    for each, span in zip(prints, step.spans, strict=True):
        for message, fix in each.faults.items():
            problems.error("at-once", message, span, fix)
    for first, second in combinations_with_replacement(range(len(prints)), 2):
        one, other = prints[first], prints[second]
        if first == second and not one.loop:
            continue
        for writer, reader in ((one, other), (other, one)):
            fields = {name for _, name in writer.writes if isinstance(name, str)}
            for choice in reader.choices:
                program.unseen.setdefault(choice, set()).update(fields)
        if clash := _clash(one, other) or _clash(other, one):
            name, verb = clash
            whom = (
                "each character in this step" if first == second else "one step of this 'at_once'"
            )
            message = f"{whom} changes '{name}', which another {verb}"
            fix = f"name each answer with 'as', or keep it on its chooser's own sheet, and {_AFTER}"
            problems.error("at-once", message, step.spans[second], fix)


def _clash(writer: "_Footprint", other: "_Footprint") -> tuple[str, str] | None:
    for who, name in writer.writes:
        if writer is other and name in writer.own_names:
            continue
        for verb, touched in (("changes too", other.writes), ("reads", other.reads)):
            if any(name == n and not _are_apart(writer, who, other, whose) for whose, n in touched):
                return name if isinstance(name, str) else name.name, verb
    return None


def _are_apart(one: "_Footprint", who: Who, other: "_Footprint", whose: Who) -> bool:
    """Two names from a cast are two characters, and so are two that act in different steps."""
    if who == whose:
        return one is other and one.loop is not None and who is one.loop.variable
    return all(
        each in step.actors or (isinstance(each, Variable) and each.role == "fixed")
        for step, each in ((one, who), (other, whose))
    )


class _Footprint:
    """All that one step may read and write, through every rule that it may set off."""

    def __init__(self, program: Program, step: tree.Step) -> None:
        self._program = program
        self.loop = tree.secret_loop(step)
        self.reads: dict[tuple[Who, str | Variable], None] = {}
        self.writes: dict[tuple[Who, str | Variable], None] = {}
        self.actors: set[Who] = set()
        self.own_names: set[str | Variable] = set()
        self.choices: set[str] = set()
        self.faults: dict[str, str] = {}
        self._tests: dict[str, _Footprint] = {}
        self._seen: set[object] = set()
        self._pending: list[tuple[Steps, list[Expr | None], _Frame]] = []
        if next(tree.steps_of(tree.Return, (step,)), None):
            self.faults["a step in 'at_once' cannot end the action"] = _AFTER
        if self.loop:
            heads = (each for each in tree.walk_steps((step,)) if not self._is_in_loop(each))
            self._enter(
                "head", _Frame(_SELF), roots=(e for h in heads for e in tree.operands_of(h))
            )
            self._settle()
            if self.choices:
                self.faults["who takes part in 'at_once' cannot be chosen in it"] = (
                    "choose that in a step before it"
                )
        self._enter("step", _Frame(_SELF, is_top=True), (step,))
        self._settle()

    def _is_in_loop(self, step: tree.Step) -> bool:
        return any(step is each for each in tree.walk_steps(self.loop.steps if self.loop else ()))

    def _enter(
        self, key: object, frame: _Frame, steps: Steps = (), roots: Iterable[Expr | None] = ()
    ) -> None:
        if (key, frame) not in self._seen:
            self._seen.add((key, frame))
            self._pending.append((steps, list(roots), frame))

    def _settle(self) -> None:
        while self._pending:
            steps, roots, frame = self._pending.pop()
            ran = set[Expr]()
            for step in tree.walk_steps(steps):
                ran.update([step.use] if isinstance(step, tree.Run) else ())
                self._step(step, frame)
            for expr in tree.walk([*roots, *tree.expressions_in(steps)]):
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
                if step.variable.written and isinstance(step.source, tree.Field):
                    self._write(self._holder(step.source, frame), step.source.name)
                if step.chosen and frame.is_top:
                    self.writes[_NOBODY, step.chosen] = None
            case tree.Signal():
                who = self._acts(self._who(step.who, frame), frame)
                self._emit(who, step.name) if step.verb == "emit" else self._write(who, step.name)
            case tree.AtOnce():
                self.faults["one 'at_once' cannot run inside another"] = (
                    "list all their steps in one"
                )
            case tree.While() | tree.Play():
                self.faults["'while' and 'play' cannot run inside 'at_once'"] = _AFTER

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
            self._tests[condition] = _Footprint(self._program, tree.Expect(holds))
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
                message = f"this rolls '{shortened(expr.span.text)}', and only a choice's default"
                self.faults[message + " may roll in 'at_once'"] = "roll before it, or after it"

    def _allowed(self, who: Who, name: str) -> None:
        for condition, _ in self._program.forbidding(name):
            self._holds(who, condition)

    def _use(self, use: tree.Use, frame: _Frame, is_run: bool) -> None:
        program, name, who = self._program, use.name, self._who(use.owner, frame)
        rule = next((each[name] for each in _sections(program) if name in each), None)
        if rule is None:
            return
        if is_run or name in program.choices:
            self._acts(who, frame)
        given = (
            (rule.inputs[at].variable, self._who(value, frame))
            for at, value in use.arguments
            if value.type is CHARACTER
        )
        inner = _Frame(who, tuple(given), frame.may_roll)
        if action := program.actions.get(name):
            self._allowed(who, name)
            self._enter(name, inner, action.steps, [*slot_parts(*action.inputs), *action.requires])
        elif table := program.tables.get(name):
            steps = tuple(step for row in table.rows for step in row.steps) if is_run else ()
            keys = [key.value for key in table.keys if not use.keys]
            self._enter((name, is_run, not keys), inner, steps, [*table.cell_roots(), *keys])
        elif choice := program.choices.get(name):
            self.choices.add(name)
            self._enter(name, inner._replace(may_roll=True), roots=choice.roots())
        else:
            for term in program.modifiers[name].terms if name in program.modifiers else ():
                self._holds(who, term.condition or "")
            self._enter(name, inner, roots=rule.roots())


def _sections(program: Program) -> list[Mapping[str, Action | Table | Choice | Formula | Modifier]]:
    return [program.actions, program.tables, program.choices, program.formulas, program.modifiers]
