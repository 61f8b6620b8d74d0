"""What a choice's `default` could look at, and what it could answer, as expressions with values."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from scathe.analysis.numeric.state_graph import StateGraph
from scathe.analysis.policy import terms
from scathe.ir import ops
from scathe.ir.primitives import fellows_in
from scathe.ir.slots import SlotKey
from scathe.semantics import types
from scathe.semantics.program import Choice
from scathe.semantics.tree import FELLOWS
from scathe.semantics.types import BOOL, CHARACTER, ListType, RecordType, Type

Slots = dict[tuple[SlotKey, int], Any]
Facts = Iterator[tuple[str, Any]]


class Situation(NamedTuple):
    """`facts` are numbers and tests, and `answers` give the place of an option, by text."""

    choice: Choice
    facts: dict[str, Any]
    answers: dict[str, int]
    may_pick: bool = True  # unless the designer has taken the name


def _stop(graph: StateGraph, node: int) -> tuple[ops.Choose, int, list[Any]]:
    """The choice at a node, the word of its options, and its arguments."""
    frame, subject, live = graph.stop_at(node)
    assert isinstance(frame.op, ops.Choose)
    given = [
        known.value if (known := ops.constant(each)) else live[each] for each in frame.op.arguments
    ]
    return frame.op, subject, given


class Situations:
    def __init__(self, graph: StateGraph) -> None:
        self._graph = graph
        self._pipeline = graph.pipeline
        self._unseen: set[str] = set()  # what others change at once with the choice in hand
        self._slots = graph.pipeline.merged.slots
        program = graph.pipeline.program
        self._taken = terms.names_taken(graph.pipeline)
        self._formulas = {name for name in program.names.kinds if name not in program.fields}
        self._formulas -= {*program.constants, *program.conditions}

    def _hiding(self, choice: Choice) -> set[str]:
        """The words that a rule for this choice cannot use."""
        return self._taken | {slot.variable.name for slot in choice.inputs}

    def at(self, node: int) -> Situation:
        (asking, subject, given), slots = _stop(self._graph, node), self._graph.slots_at(node)
        choice = asking.choice
        who = given.pop(0) if self._pipeline.characters > 1 else 0
        self._unseen = self._pipeline.program.unseen.get(choice.entry.name, set())
        facts = dict(self._sheet("", who, slots))
        for slot, value in zip(choice.inputs, given, strict=True):
            facts.update(self._facts(slot.variable.name, value, slot.variable.type, slots))
        if not any(slot.variable.type is CHARACTER for slot in choice.inputs):
            facts.update(self._others(asking, who, slots))
        options = self._graph.decode(subject, ListType(choice.type))
        answers = self._answers(choice, options, slots)
        known = self._writable(facts.items()), self._writable(answers)
        return Situation(choice, *known, "pick" not in self._formulas)

    def _writable(self, texts: Iterable[tuple[str, Any]]) -> dict[str, Any]:
        """Without those that need a function whose name the designer has taken."""
        taken = [f"{name}(" for name in ("count", "sum", "first", "last") if name in self._formulas]
        return {text: value for text, value in texts if not text.startswith(tuple(taken))}

    def _sheet(self, prefix: str, who: int, slots: Slots) -> Facts:
        for slot, type_ in self._slots.items():
            if (
                (text := terms.sheet_text(prefix, slot, type_))
                and self._pipeline.is_carried(slot)
                and self._is_stored(slot)
                and not ((prefix or slot.is_shared) and slot.name in self._unseen)
            ):
                yield from self._facts(
                    text, slots[slot, 0 if slot.is_shared else who], type_, slots
                )

    def _is_stored(self, slot: SlotKey) -> bool:
        """A condition that others imply may hold when its own slot does not."""
        return slot.kind == "field" or not self._pipeline.program.conditions[slot.name].implied_by

    def _facts(self, text: str, value: Any, type_: Type, slots: Slots) -> Facts:
        for part, kind, each in terms.parts_of(self._pipeline, text, type_, value):
            if kind is not CHARACTER:
                yield part, each
            elif each >= 0:
                yield from self._sheet(f"{part}.", each, slots)

    def _others(self, asking: ops.Choose, who: int, slots: Slots) -> Facts:
        """Totals over the rest of the cast, or over allies and enemies if it has sides."""
        choice, cast = asking.choice, (asking.staging or self._pipeline.scenario).cast
        places = asking.staging.places if asking.staging else range(len(cast))
        if who not in places:
            return
        hiding = self._hiding(choice)
        who, one = places.index(who), terms.fresh("other", hiding)
        lists = {"everyone": tuple(at for at in range(len(cast)) if at != who)}
        if any(start.side for start in cast):
            sides = tuple(start.side for start in cast)
            lists = {word: fellows_in(sides, word, who) for word in FELLOWS}
        totals: dict[str, Any] = defaultdict(int)
        for word in (each for each in lists if each not in hiding):
            source = f"everyone where {one} != self" if word == "everyone" else word
            for other in lists[word]:
                for text, value in self._sheet(f"{one}.", places[other], slots):
                    if type(value) is not bool:
                        totals[f"sum({text} for {one} in {source})"] += value
        yield from totals.items()

    def _answers(
        self, choice: Choice, options: tuple[Any, ...], slots: Slots
    ) -> Iterator[tuple[str, int]]:
        type_, hiding = choice.type, self._hiding(choice)
        if types.members_of(type_) or type_ is BOOL or types.is_numeric(type_):
            for option in dict.fromkeys(options):
                yield terms.option_text(choice, option), options.index(option)
        if not choice.options and (type_ is not CHARACTER or "everyone" in hiding):
            return
        yield f"first({terms.bare_options(choice)})", 0
        yield f"last({terms.bare_options(choice)})", len(options) - 1
        if type_ is CHARACTER or isinstance(type_, RecordType):
            one = terms.fresh("one", hiding)
            facts = [dict(self._facts(one, option, type_, slots)) for option in options]
            for key in [text for text in facts[0] if all(text in each for each in facts)]:
                values = [each[key] for each in facts]
                yield terms.picking(choice, one, "lowest", key), values.index(min(values))
                yield terms.picking(choice, one, "highest", key), values.index(max(values))
