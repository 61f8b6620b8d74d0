"""Traced code for play, compiled as each rule is first used."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from scathe.backends.python.metering import Meter, steps_for, within_limits
from scathe.backends.python.recorder import Recorder
from scathe.backends.python.sampling import SamplingWriter
from scathe.diagnostics import Span
from scathe.host import host
from scathe.ir.lowering.functions import requested
from scathe.ir.lowering.steps import Body
from scathe.ir.lowering.unit import Unit
from scathe.ir.ops import Function
from scathe.ir.slots import Layout, slots_of
from scathe.semantics.checked_rules import Rules
from scathe.semantics.program import Program
from scathe.semantics.tree import Variable
from scathe.syntax.dice import Pool


class TracedMachine:
    """Shared by every game of a ruleset; each run brings its own state and recorder."""

    def __init__(self, program: Program, kept: Iterable[Variable] = ()) -> None:
        self.program = program
        self.unit = Unit(program, slots_of(program, kept))
        self.layout = Layout(self.unit.slots)
        self.meter = Meter()
        self._writer = SamplingWriter(self.layout, self.meter, self._prepare)
        self._namespace = self._writer.namespace
        self._entries: dict[Hashable, str] = {}
        self._lock = host().lock()

    def _prepare(self, pool: Pool, span: Span) -> Callable[[], int]:
        return lambda: self._namespace["T"].throw(pool, span)

    def function(self, key: Hashable, write: Callable[[Body], None]) -> str:
        """The name of a function of a character. `write` may add parameters, and give a result."""
        with self._lock:
            if key not in self._entries:
                body = Body(self.unit)
                body.take_character()
                write(body)
                self.define([function := body.finish(self._writer.fresh_name())])
                self._entries[key] = function.name
            return self._entries[key]

    def define(self, functions: list[Function]) -> None:
        """What they call is compiled if it is ever called."""
        self._writer.define(functions)
        for name in [name for function in functions for name in function.callees]:
            self._namespace.setdefault(self._writer.name(name), partial(self._first_call, name))

    def _first_call(self, name: str, *arguments: Any) -> Any:
        self.define([requested(self.unit, name)])
        return self._namespace[self._writer.name(name)](*arguments)

    def run(
        self,
        function: str,
        state: list[Any],
        arguments: Iterable[Any],
        characters: int,
        recorder: Recorder,
        place: Span | None,
    ) -> Any:
        """Changes `state` in place, so a caller that may want it back passes a copy."""
        namespace, meter = self._namespace, self.meter
        with self._lock, within_limits(place, characters):
            # A chooser may look at a game while another run waits for its answer.
            outer = namespace.get("T"), meter.left, meter.depth
            namespace["T"], recorder.meter, recorder.characters = recorder, meter, characters
            meter.watch = recorder.keep
            meter.reset(steps_for(characters))
            try:
                return namespace[self._writer.name(function)](state, *arguments)
            finally:
                namespace["T"], meter.left, meter.depth = outer


_MACHINES: WeakKeyDictionary[Rules, TracedMachine] = WeakKeyDictionary()


def machine_for(rules: Rules) -> TracedMachine:
    """The one machine that all games of these rules share."""
    if rules not in _MACHINES:
        _MACHINES[rules] = TracedMachine(rules.program)
    return _MACHINES[rules]
