"""Play with every die given in advance: a ruleset's examples, and one run of a scenario."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from scathe.backends.python.metering import Unfinished
from scathe.backends.python.recorder import Recorder
from scathe.backends.python.traced import TracedMachine
from scathe.diagnostics import Diagnostic, ScatheError, problem
from scathe.ir.lowering import starts
from scathe.ir.lowering.scenarios import MAIN, lower_scenario, most_rounds
from scathe.ir.lowering.steps import Body
from scathe.ir.ops import Checkpoint
from scathe.play.choices import Answers
from scathe.play.dice import Script
from scathe.play.new_characters import FIRST_CHARACTER
from scathe.play.tracing import narration
from scathe.play.tracing.trace import Trace
from scathe.semantics.program import Example, Program, Scenario, cast_names

# An example's own mistakes, which `fails` must not take for the failure that it expects.
_OF_THE_SCRIPT = ("rolls", "answers")


class Played(NamedTuple):
    failure: Diagnostic | None
    trace: Trace
    reached: set[object]


def play_example(machine: TracedMachine, example: Example) -> Played:
    run, failure = _Run(machine, example), None
    program, cast, recorder = machine.program, run.cast, run.recorder
    try:
        run.play()
    except ScatheError as error:
        failure = narration.explained(error, program, cast, recorder).diagnostics[0]
    trace = narration.trace_of(program, cast, recorder, None, narration.most_events(failure))
    return Played(failure, trace, recorder.reached)


class _Run:
    def __init__(self, machine: TracedMachine, example: Example) -> None:
        entry = example.entry
        self.machine = machine
        self.example = example
        self.cast = cast_names(example.cast, FIRST_CHARACTER)
        self.script = Script(entry.rolls, entry.rolls[-1].span if entry.rolls else entry.span)
        self.recorder = Recorder(self.script.face)
        self.state = machine.layout.blank_state(machine.program.room_for(example))

    def play(self) -> None:
        example, fails = self.example, self.example.entry.fails
        spans = [[answer.span for answer in each] for each in example.answers.values()]
        given = zip(example.answers, self._call("begin", self._begin), spans, strict=True)
        answers = Answers(self.cast, {n: list(zip(v, s, strict=True)) for n, v, s in given})
        self.recorder.chooser = answers
        try:
            self._call("steps", self._steps)
        except ScatheError as error:
            found = error.diagnostics[0]
            if not fails or self.recorder.checkpoint is None or found.code in _OF_THE_SCRIPT:
                raise
            if fails.text.lower() not in found.message.lower():
                message = (
                    f"expected a failure that says '{fails.text}', but it says: {found.message}"
                )
                self.recorder.last = None
                raise problem("expectation", message, fails.span) from None
            self.state = self.recorder.checkpoint
            self.recorder.interrupted()
            self._call("expect", self._expect)
        else:
            if fails:
                raise problem(
                    "expectation", "expected the last step to fail, but it did not", fails.span
                )
        answers.finish()
        self.script.finish()

    def _call(self, part: str, write: Callable[[Body], None]) -> Any:
        example = self.example

        def with_cast(body: Body) -> None:
            starts.name_cast(body, example.cast)
            write(body)

        function = self.machine.function((example.entry, part), with_cast)
        return self.machine.run(
            function, self.state, (0,), len(example.cast), self.recorder, example.entry.span
        )

    def _begin(self, body: Body) -> None:
        starts.start_cast(body, self.example.cast)
        answers = self.example.answers.values()
        body.give(body.listed(body.listed(map(body.silent, each)) for each in answers))

    def _steps(self, body: Body) -> None:
        body.steps(self.example.steps[:-1])
        body.emit(Checkpoint((), (), ()))
        body.steps(self.example.steps[-1:])
        if not self.example.entry.fails:
            self._expect(body)

    def _expect(self, body: Body) -> None:
        for test in self.example.expect:
            body.expect(test)


def play_scenario(program: Program, scenario: Scenario, faces: Iterable[int]) -> Trace:
    """Raises, with the trace, if the run fails."""
    machine = TracedMachine(program, scenario.kept)
    machine.define(list(lower_scenario(machine.unit, scenario).values()))
    cast, given = cast_names(scenario.cast, FIRST_CHARACTER), iter(faces)
    state = machine.layout.blank_state(program.room_for(scenario))
    recorder = Recorder(lambda die: next(given, die.faces[0]))
    machine.meter.most_rounds = most_rounds(scenario)
    try:
        with suppress(Unfinished):
            machine.run(MAIN, state, (), len(cast), recorder, scenario.entry.span)
    except ScatheError as error:
        raise narration.explained(error, program, cast, recorder) from None
    return narration.trace_of(program, cast, recorder)
