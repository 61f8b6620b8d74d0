"""Lowering steps."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import assert_never

from scathe.diagnostics import Diagnostic, Span
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering import conditions
from scathe.ir.lowering.assignment import Walk, assign
from scathe.ir.lowering.expressions import Expressions
from scathe.ir.lowering.unit import Unit
from scathe.ir.ops import FALSE, ONE, TRUE, ZERO, Const, Operand, Var
from scathe.ir.slots import field_slot
from scathe.semantics import tree
from scathe.semantics.tree import Expr, Steps
from scathe.semantics.types import INT, NOTHING, ListType, RecordType
from scathe.support import limits
from scathe.support.wording import shortened

_NESTED_CASES = 6


class Body(Expressions):
    """Writes the body of one function."""

    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        self.rerolls: Collection[Expr] = ()
        self.again: Var | None = None  # set when a row asks for its table again
        self._going: Var | None = None  # cleared by a `return` that steps could follow
        self._secret_loops: set[tree.Variable] = set()  # by their members
        self._walks: dict[tree.Variable, Walk] = {}

    def steps(self, steps: Steps) -> None:
        block = self.block
        for step in steps:
            with self.into(block):
                self._step(step)
            if self._going and _may_return(step) and step is not steps[-1]:
                self.emit(ops.when(self._going, block := []))

    def action_steps(self, steps: Steps) -> None:
        last = {id(step) for step in tree.last_steps(steps)}
        if any(id(step) not in last for step in tree.steps_of(tree.Return, steps)):
            self._going = self.new(TRUE)
        self.steps(steps)

    def _step(self, step: tree.Step) -> None:
        match step:
            case tree.Let():
                self.write(step.variable, self.value(step.value))
                self.event("let", step)
            case tree.Assign():
                assign(self, step, self._walks)
            case tree.Branch():
                self._cases(step.cases)
            case tree.Loop():
                self._walk(step) if step.variable.written else self._loop(step)
            case tree.While():
                self._while(step)
            case tree.AtOnce():
                self._at_once(step)
            case tree.Play():
                self._play(step)
            case tree.Run():
                self._run(step)
            case tree.Signal():
                who = self.owner(step.who)
                level = self.value(step.level) if step.level else None
                conditions.signal(self, step.verb, step.name, who, step.lasts, level)
            case tree.Say():
                self.event("say", step, *map(self.value, tree.placeholders(step.template)))
            case tree.Expect():
                self.expect(step.test)
            case tree.Return():
                if step.value:
                    self.give(self.value(step.value))
                if step.value or step.cancels:
                    self.event("cancel" if step.cancels else "return", step)
                if self._going:
                    self.set(self._going, FALSE)
            case _:
                assert_never(step)

    def expect(self, test: Expr) -> None:
        message = f"expected {shortened(test.span.text, 200)}"
        self.require(test, Diagnostic("expectation", message, test.span))

    def require(self, test: Expr, failure: Diagnostic) -> None:
        self.event("need", test, holds := self.value(test))
        self.fail_if(self.test(p.NOT, holds), failure)

    def _cases(self, cases: tuple[tree.Case, ...]) -> None:
        # A flag keeps runs of cases side by side, so that the depth stays small.
        undecided = self.new(FALSE) if len(cases) > _NESTED_CASES else None
        block = self.block
        for position, case in enumerate(cases):
            if undecided and position and position % _NESTED_CASES == 0:
                block.append(ops.copy(undecided, TRUE))
                self.emit(ops.when(undecided, block := [ops.copy(undecided, FALSE)]))
            with self.into(block):
                if case.test is None:
                    self.trace("reach", Const(case))
                    self.steps(case.steps)
                    continue
                self.trace("test", Const(case), self.me, holds := self.value(case.test))
                with self.when(holds) as block:
                    self.steps(case.steps)

    def _loop(self, step: tree.Loop) -> None:
        if step.where:
            member = tree.Local(step.variable.type, step.variable.span, step.variable)
            parts = step.variable, step.source, step.where, member
            members = tree.Comprehension(ListType(member.type), step.source.span, *parts)
            source: Operand = self.collect(members, self._pinned(step))
        else:
            source = self.value(step.source)
        self.event("loop", step)
        with self.each(source, self.local(step.variable)):
            self._loop_body(step)

    def _while(self, step: tree.While) -> None:
        def goes_on() -> Operand:
            going = self.new(FALSE)
            with self.when(self._not_returned(step)):
                self.set(going, self.value(step.test))
                self.trace("test", Const(step.test), self.me, going)
            return going

        # A run that is stuck has no report, so its tally would only make states without end.
        is_unseen = self.unit.cast is not None and not self.unit.traced
        with self.repeating(goes_on, step.test.span, limits.ROUNDS):
            self.steps(() if is_unseen and step.test in self.program.only_counting else step.steps)

    @contextmanager
    def repeating(self, goes_on: Callable[[], Operand], span: Span, most: int) -> Iterator[None]:
        """A loop that may never end. In a scenario that is unfinished, and elsewhere a failure."""
        is_run, turns = self.unit.cast is not None, self.new(ZERO)
        with self.into([]) as block, self.when(going := self.new(goes_on())):
            if not is_run:
                message = f"'{shortened(span.text)}' goes on past the limit of {most:,} turns"
                failure = Diagnostic("limit", message, span, "make one of its steps end it")
                self.fail_if(self.test(p.EQUAL, turns, Const(most, INT)), failure)
                self.accumulate(turns, p.ADD, ONE)
            yield
        self.emit(ops.While((), (going,), (block,), span, most * is_run, can_fail=True))

    def _at_once(self, step: tree.AtOnce) -> None:
        self._veil("begin")
        for each in step.steps:
            if loop := tree.secret_loop(each):
                self._secret_loops.add(loop.variable)
            elif each is not step.steps[0]:
                self._veil("part")
            self._step(each)
        self._veil("end")

    def _veil(self, stage: str) -> None:
        self.trace("veil", Const(stage))
        if self.unit.is_searched:
            self.emit(ops.Veil((), (), (), stage, can_fail=True))

    def _play(self, step: tree.Play) -> None:
        signature = self.program.names.scenarios[step.name]
        given = {at: self.value(value) for at, value in step.arguments}
        inputs = (given.get(at, ops.ABSENT) for at in range(len(signature.inputs)))
        function = self.unit.playing(step).function("play")
        report = self.call(function, self.passing(self.me, *inputs), signature.type)
        conditions.settle_everything(self)
        if step.result:
            self.write(step.result, report)

    def _loop_body(self, step: tree.Loop) -> None:
        if step.variable in self._secret_loops:
            self._veil("part")
        with self.when(self._not_returned(step)):
            self.steps(step.steps)

    def _not_returned(self, step: tree.Step) -> Operand:
        return self._going if self._going and _may_return(step) else TRUE

    def _walk(self, step: tree.Loop) -> None:
        """A loop that writes through. A stack of marks follows its members as the list changes."""
        assert isinstance(step.source, tree.Field)
        name, who = step.source.name, self.new(self.owner(step.source.owner))
        member, slot = self.local(step.variable), field_slot(self.program, name)
        items, at, marks = self.load(slot, who), self.new(ZERO), slot.marks
        members, places = self.new(ops.blank(items.type)), self.new(ops.blank(ListType(INT)))
        with self.each(items, member, self._pinned(step) or frozenset()):
            with self.when(self._is_walked(step, members)):
                self.accumulate(members, p.APPEND, member)
                self.emit(ops.compute(places, p.JOIN, self.listed([at]), places))
            self.accumulate(at, p.ADD, ONE)
        self.event("loop", step)
        if step.chosen:
            message = f"'{step.chosen.name}' is not in '{name}', so it cannot be changed there"
            fix = f"pick it from '{name}', or test '{step.chosen.name} in {name}' first"
            failure = Diagnostic("empty-list", message, step.variable.span, fix)
            self.fail_if(self._is_empty(members), failure)
        self.change(marks, who, p.JOIN, places)
        with self.each(members, member, marks=marks):
            top = self.compute(INT, p.SUBTRACT, self.length(self.load(marks, who)), ONE)
            self._walks[step.variable] = Walk(slot, who, top)
            self._walks[step.variable].refresh(self, member)
            self._loop_body(step)
            self.change(marks, who, p.TAKE, top)
            if step.chosen and step.chosen.role in ("input", "let"):
                self.write(step.chosen, member)

    def _is_walked(self, step: tree.Loop, members: Operand) -> Operand:
        if step.where and step.chosen:
            return self.test(p.MIN, self.silent(step.where), self._is_empty(members))
        return self.condition(step.where)

    def _is_empty(self, items: Operand) -> Operand:
        return self.test(p.EQUAL, self.length(items), ZERO)

    def _pinned(self, step: tree.Loop) -> frozenset[str] | None:
        """The fields that a loop's filter holds to one value."""
        match step.variable.type:
            case RecordType(fields=fields) if step.chosen:
                return frozenset(fields)
        if not step.where or self.unit.branches(step.where):
            return None
        pinned, pending = set(), [step.where]
        while pending:
            test = pending.pop()
            if tree.operator_of(test) == "and":
                pending += test.parts()
                continue
            sides = list(test.parts()) if tree.operator_of(test) in ("==", "not") else [test]
            reads = [e for e in tree.walk_for(tree.Local, sides) if e.variable is step.variable]
            for side in sides:
                if isinstance(side, tree.Member) and reads == [side.owner]:
                    pinned.add(side.name)
        return frozenset(pinned)

    def _run(self, step: tree.Run) -> None:
        use, arguments = step.use, self.arguments(step.use)
        if self.again and use in self.rerolls:
            copies = [*map(self.new, arguments)]  # an argument may be another parameter
            for parameter, argument in zip(self.parameters, copies, strict=True):
                self.set(parameter, argument)
            self.set(self.again, TRUE)
            return
        result = self.perform(use.kind, use.name, arguments)
        if step.result:
            if use.name in self.program.depths():
                message = f"'{use.name}' is past its depth here, so it has no result"
                fix = "test for that before this step, or raise its 'depth'"
                failure = Diagnostic("limit", message, use.span, fix)
                self.fail_if(self.test(p.IS_ABSENT, result), failure)
            self.write(step.result, result)

    def perform(self, kind: str, name: str, arguments: tuple[Operand, ...]) -> Operand:
        """Call an action, or roll a table."""
        if kind == "table":
            type_ = self.program.tables[name].row.type
            return self.call(self.unit.function("roll", name), arguments, type_)
        type_ = self.program.actions[name].type
        return self.call(
            self.unit.function(kind, name), arguments, None if type_ is NOTHING else type_
        )


def _may_return(step: tree.Step) -> bool:
    return next(tree.steps_of(tree.Return, (step,)), None) is not None
