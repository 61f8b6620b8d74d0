"""A scenario as Python functions: for one run at a time, or for every run at once."""

from collections.abc import Callable
from typing import Any

from scathe.backends.python.enumerating import EnumeratingWriter, Outcomes
from scathe.backends.python.metering import Meter, steps_for
from scathe.backends.python.sampling import Prepare, SamplingWriter
from scathe.ir.lowering.scenarios import BEGIN, OPENING, PLAY, most_rounds
from scathe.ir.passes.pipeline import Pipeline, Stage
from scathe.ir.passes.slots_to_registers import is_column
from scathe.ir.slots import Layout
from scathe.semantics.types import blank_value

State = tuple[Any, ...]


class OneRun:
    """Each part takes a list of slots, and changes it in place."""

    def __init__(self, pipeline: Pipeline, stage: Stage, prepare: Prepare) -> None:
        self._pipeline = pipeline
        self._layout = Layout(stage.slots)
        self.meter = Meter(steps_for(pipeline.characters), most_rounds(pipeline.scenario))
        self._writer = SamplingWriter(self._layout, self.meter, prepare)
        self._writer.define(stage.module.values())

    def part(self, name: str) -> Callable[[list[Any]], Any]:
        return _part(self._writer, self._pipeline, name)

    def answer_with(self, answer: Callable[[tuple[Any, ...]], Any]) -> None:
        """Who picks among the options of a choice that is left open."""
        self._writer.namespace["answer"] = answer

    def blank(self) -> list[Any]:
        return self._layout.blank_state(self._pipeline.characters)

    def projected(self, state: list[Any]) -> dict[object, Any]:
        places = zip(self._layout.places(self._pipeline.characters), state, strict=True)
        return self._pipeline.projected(places)


class EveryRun:
    """Each part takes a state. Those that play give its outcomes, which are states."""

    def __init__(
        self,
        pipeline: Pipeline,
        meter: Meter,
        prepare: Prepare,
        until_done: Callable[..., Outcomes],
    ) -> None:
        self._pipeline = pipeline
        module, self._slots = pipeline.promoted
        self._writer = EnumeratingWriter(module, (BEGIN, *PLAY), meter, prepare, until_done)

    def test(self, name: str) -> Callable[[State], Any]:
        return _part(self._writer, self._pipeline, name)

    def step(self, name: str) -> Callable[[State], Outcomes]:
        function = self.test(name)
        return function if self._writer.rolls(name) else lambda state: ({function(state): 1}, 1)

    def blank(self) -> State:
        """As with any outcome, one value stands by itself."""
        characters = self._pipeline.characters
        values = tuple(
            (blank_value(type_),) * characters
            if is_column(slot, characters)
            else blank_value(type_)
            for slot, type_ in self._slots.items()
        )
        return values[0] if len(values) == 1 else values  # type: ignore[return-value]

    def values(self, state: State) -> dict[tuple[Any, int], Any]:
        """By slot and character."""
        characters = self._pipeline.characters
        columns = zip(self._slots, [state] if len(self._slots) == 1 else state, strict=True)
        return {
            (slot, who): value
            for slot, held in columns
            for who, value in enumerate(held if is_column(slot, characters) else [held])
        }

    def projected(self, state: State) -> dict[object, Any]:
        return self._pipeline.projected(self.values(state).items())


def _part(writer: SamplingWriter, pipeline: Pipeline, name: str) -> Callable[[Any], Any]:
    """Where no opening is written the state stays, and where no rounds are there is no last one."""
    rounds = 0 if pipeline.scenario.repeat is None else None
    unwritten = (lambda state: state) if name == OPENING else (lambda state: rounds)
    return writer.namespace.get(writer.name(name), unwritten)  # type: ignore[no-any-return]
