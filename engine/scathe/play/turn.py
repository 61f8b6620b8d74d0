"""One piece of play on a copy of the state. It is kept only if all of it works."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from scathe.backends.python.recorder import Recorder
from scathe.diagnostics import ScatheError, Source, Span, advice, problem
from scathe.ir.lowering import conditions, starts
from scathe.ir.lowering.steps import Body
from scathe.ir.ops import ABSENT, Const, Operand
from scathe.loading.arguments import as_pairs, as_written, read_braces
from scathe.loading.schema import validate
from scathe.loading.steps import build_steps
from scathe.loading.yaml_text.reader import read_yaml
from scathe.model.written import Pair, Sequence, typed_in
from scathe.play.new_characters import newcomers, own_defaults
from scathe.play.state import State
from scathe.semantics import tree
from scathe.semantics.checking.casts import type_start
from scathe.semantics.checking.purity import check_levels, forbid_dice
from scathe.semantics.checking.steps import check_steps
from scathe.semantics.checking.user_input import request, type_inputs, verify
from scathe.semantics.display import to_python
from scathe.semantics.flow.dependencies import field_order
from scathe.semantics.inference import values
from scathe.semantics.inference.steps import type_steps
from scathe.semantics.names import Scope
from scathe.semantics.program import Program, Start, input_slots
from scathe.semantics.tree import Expr, Variable
from scathe.semantics.types import CHARACTER, NOTHING, TEXT, ListType, Type
from scathe.support.wording import suggest, with_article
from scathe.syntax.dice import FaceSource


class Turn:
    def __init__(self, state: State, faces: FaceSource) -> None:
        self.state = state
        self.machine = state.machine
        self.program = state.machine.program
        self.recorder = Recorder(faces)

    def call(
        self,
        key: Hashable,
        write: Callable[[Body], None],
        who: int,
        *inputs: Any,
        at: Span | None = None,
    ) -> Any:
        function = self.machine.function(key, write)
        state = self.state
        return self.machine.run(
            function, state.slots, (who, *inputs), len(state.cast), self.recorder, at
        )

    @contextmanager
    def request(self) -> Iterator[Scope]:
        """For what a person types, which may name the game's characters and sides."""
        with request(self.program, self.state.cast) as scope:
            for name, places in self.state.sides().items():
                if self.state.is_free_word(name):
                    members = tree.Literal(
                        ListType(CHARACTER), typed_in(name, "<side>").span, places
                    )
                    scope.locals[name] = Variable(
                        name, members.type, members.span, "group", members
                    )
            yield scope

    def enlist(self, who: int, side: str | None) -> None:
        self.state.enlist(who, side)
        self.look()

    def evaluate(self, expr: Expr, who: int) -> Any:
        if isinstance(expr, tree.Literal):
            return expr.value
        return self.call(expr, lambda body: body.give(body.value(expr)), who, at=expr.span)

    def look(self) -> None:
        self.call("look", conditions.look, 0)

    def start(self, start: Start, who: int, unbounded: Collection[str] = ()) -> None:
        key = "start" if start is self.program.start else object()
        self.call(key, lambda body: starts.start_character(body, start, unbounded), who)

    def start_shared(self, start: Start, unbounded: Collection[str] = ()) -> None:
        key = "shared" if start is self.program.start else object()
        self.call(key, lambda body: starts.start_shared(body, start, unbounded), 0)

    def add(self, name: str, settings: Mapping[str, object], keys: Mapping[str, str]) -> None:
        names, written, side = newcomers(self.program, self.state.cast, name, settings, keys)
        joined = [self.state.join(each) for each in names]
        start = self.program.start
        if written is not self.program.ruleset.start:
            with self.request() as scope:
                start = type_start(self.program, scope, written)
                verify(self.program, scope, start.roots())
                check_levels(self.program, start, scope.problems)
            field_order(self.program, self.program.sheet, start)
            start = start._replace(defaults=own_defaults(self.program, written))
        for who in joined:
            self.state.enlist(who, side)
            self.start(start, who)
        self.look()

    def constant(self, given: object, name: str, type_: Type, who: int) -> tuple[Any, Span]:
        """An answer from outside the rules, as a run-time value."""
        with self.request() as scope:
            written = as_written(given, name)
            expr = values.value(
                scope, read_braces(written) if type_ is not TEXT else written, type_
            )
            verify(self.program, scope, [expr])
            forbid_dice(self.program, scope.problems, "an answer", [expr])
        return self.recorder.mute(self.recorder.mark(), self.evaluate(expr, who)), expr.span

    def perform(self, name: str, inputs: Mapping[str, object], who: int) -> Any:
        """Run an action, table or event, or work out a formula or modifier."""
        program, given = self.program, as_pairs(inputs)
        kind = program.names.kinds.get(name, "")
        if kind in ("action", "table", "formula", "modifier") and (
            kind == "action" or name not in program.ruleset.events
        ):
            return self._use(name, kind, given, who)
        span = typed_in(name, "<name>").span
        if name not in program.ruleset.events:
            raise _not_runnable(program, name, span)
        with request(program) as scope:
            type_inputs(program, scope, name, (), given, span)
        self.call(
            ("emit", name),
            lambda body: conditions.signal(body, "emit", name, body.me),
            who,
            at=program.ruleset.events[name].span,
        )
        return None

    def _use(self, name: str, kind: str, given: list[Pair], who: int) -> Any:
        program = self.program
        span, type_ = program.names.entries[name].span, program.names.signature(name).type
        slots = input_slots(program, name)
        if not given and [slot.variable.name for slot in slots] == ["key"]:
            fix = "name the row with key=…, or give a bare table its dice with " + advice.option(
                "roll"
            )
            raise problem("arguments", f"'{name}' is not rolled, so it needs a key", span, fix)
        with self.request() as scope:
            typed = type_inputs(program, scope, name, slots, given, span)
        values_given = {word: self.evaluate(expr, who) for word, expr in typed.items()}
        me = tree.Self(CHARACTER, span)
        declared = len(program.names.signature(name).inputs)

        def write(body: Body) -> None:
            given = [body.parameter(slot.variable.type) for slot in slots]
            arguments: list[Operand] = [body.me, *given[:declared]]
            for key in program.tables[name].keys if kind == "table" else ():
                arguments.append(ABSENT if key.value else given.pop(declared))
            if kind in ("action", "table"):
                body.give(body.perform(kind, name, tuple(arguments)))
                return
            use, mark = tree.Use(type_, span, me, name, kind), body.mark()
            body.give(answer := body.call(body.unit.function(kind, name), tuple(arguments), type_))
            body.trace("note", Const(use), mark, answer)
            body.event("answer", use)

        result = self.call(
            ("use", name), write, who, *(values_given.get(s.variable.name) for s in slots), at=span
        )
        return (
            None
            if type_ is NOTHING or result is None
            else to_python(result, type_, self.state.cast)
        )

    def ask(self, text: str, who: int) -> Any:
        with self.request() as scope:
            expr = values.expression(scope, typed_in(text, "<expression>"))
            verify(self.program, scope, [expr])

        def write(body: Body) -> None:
            body.give(body.value(expr))
            body.event("answer", expr)

        return to_python(self.call(expr, write, who, at=expr.span), expr.type, self.state.cast)

    def do(self, text: str, who: int) -> None:
        """Run one step, written as in a rule file."""
        with self.request() as scope:
            written = read_yaml(Source("<step>", text), scope.problems)
            step = validate(written, "ruleset", scope.problems, part="step").value
            scope.problems.raise_errors()
            steps = type_steps(scope, build_steps(Sequence((step,), step.span)))
            verify(self.program, scope, tree.expressions_in(steps))
            check_steps(self.program, tree.walk_steps(steps), scope.problems)
        self.run(steps, who, step.span)

    def run(self, steps: tree.Steps, who: int, span: Span) -> None:
        self.call(object(), lambda body: body.steps(steps), who, at=span)


def _not_runnable(program: Program, name: str, span: Span) -> ScatheError:
    known = [*program.actions, *program.tables, *program.ruleset.events]
    if name in program.scenarios:
        fix = "ask for its odds, or simulate it"
        return problem("type-mismatch", f"'{name}' is a scenario", span, fix)
    if kind := program.names.kinds.get(name):
        message = f"'{name}' is {with_article(kind)}, which cannot be run"
        return problem("type-mismatch", message, span, suggest("", known))
    message = f"no action, table or event is called '{name}'"
    return problem("unknown-name", message, span, suggest(name, known))
