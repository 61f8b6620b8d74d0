"""A scenario, lowered and taken through the passes in order."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from scathe.ir import ops
from scathe.ir.lowering.scenarios import BEGIN, MAIN, OPENING, PLAY, ROUND, lower_scenario
from scathe.ir.lowering.unit import Unit
from scathe.ir.ops import Field, Module
from scathe.ir.passes.choices import Search, resolve_choices
from scathe.ir.passes.common_subexpressions import reuse_calls
from scathe.ir.passes.dead_slots import blank_dead_slots
from scathe.ir.passes.folding import fold
from scathe.ir.passes.fusion import fuse
from scathe.ir.passes.inlining import inline
from scathe.ir.passes.margins import keep_margins
from scathe.ir.passes.order_free import sort_order_free
from scathe.ir.passes.slicing import slice_module
from scathe.ir.passes.slots_to_registers import promote
from scathe.ir.passes.summaries import summarise
from scathe.ir.slots import SlotKey, Slots, slots_of
from scathe.semantics.program import Program, Scenario
from scathe.semantics.types import RecordType, Type, item_of

NO_SEARCH = Search()


class Stage(NamedTuple):
    module: Module
    slots: Slots


def checked(module: Module, slots: Slots) -> Module:
    """Sees the module after each pass. Tests put the verifier here."""
    return module


class Pipeline:
    """Each stage is made when it is first asked for."""

    def __init__(self, program: Program, scenario: Scenario, search: Search = NO_SEARCH) -> None:
        self.program = program
        self.scenario = scenario
        self.search = search
        self.characters = program.room_for(scenario)
        self._fields: set[Field] = set()
        self._followed: set[SlotKey] = set()
        self._sorted: set[SlotKey] = set()
        self._blanked: set[SlotKey] = set()

    @cached_property
    def whole(self) -> Stage:
        """It rolls the very dice that play does."""
        slots = slots_of(self.program, self.scenario.kept)
        unit = Unit(self.program, slots, self.characters)
        unit.is_searched = bool(self.search.choices)
        module = lower_scenario(unit, self.scenario)
        module = resolve_choices(checked(module, slots), self.characters, self.search)
        return Stage(checked(module, slots), slots)

    @cached_property
    def sliced(self) -> Stage:
        """For simulation: only what can move a report or cause a failure."""
        module, slots = self.whole
        parts = checked(reuse_calls(_without_main(module)), slots)
        parts = checked(inline(parts, (BEGIN, *PLAY)), slots)
        return self._slice(checked(fold(parts), slots) | {MAIN: module[MAIN]}, slots)

    @cached_property
    def merged(self) -> Stage:
        """For following every state: those with the same future look the same."""
        module, slots = self.sliced
        if summarised := summarise(module, slots, BEGIN):
            module, slots = self._slice(fold(checked(*summarised)), summarised[1])
        if (reduced := keep_margins(fuse(module))) != module:
            module, slots = self._slice(checked(reduced, slots), slots)
        module, self._sorted = sort_order_free(module, slots, self._fields)
        checked(module, slots)
        module, self._blanked = blank_dead_slots(module, MAIN, slots, self.characters)
        return Stage(checked(module, slots), slots)

    @cached_property
    def promoted(self) -> Stage:
        """For exact odds: the parts, as pure functions of the slots."""
        module, slots = self.merged
        parts = _without_main(module)
        promoted = promote(parts, slots, self.characters, (BEGIN, OPENING, ROUND), PLAY)
        return Stage(checked(promoted, slots), slots)

    def _slice(self, module: Module, slots: Slots) -> Stage:
        # The start is sliced apart, so that what only it reads stays fixed in play.
        play = slice_module(module, [name for name in PLAY if name in module])
        start = slice_module(module, [BEGIN], play)
        self._fields, self._followed = play.fields, play.slots
        kept = {slot: type_ for slot, type_ in slots.items() if slot in start.slots}
        return Stage(checked(start.module | play.module | {MAIN: module[MAIN]}, kept), kept)

    def follows(self, slot: SlotKey) -> bool:
        """Whether play can change the slot in a way that matters."""
        return slot in self.sliced.slots and slot in self._followed

    def is_carried(self, slot: SlotKey) -> bool:
        """Whether the stages so far keep the slot true from one round to the next."""
        return slot in self._followed and (slot not in self._blanked or not self.scenario.repeat)

    @cached_property
    def changed(self) -> set[SlotKey]:
        """The slots that play writes to, after slicing."""
        module = self.sliced.module
        playing = ops.reachable(module, [name for name in PLAY if name in module])
        every = (op for function in playing.values() for op in function.operations)
        return {op.slot for op in every if isinstance(op, ops.Store)}

    def reads(self, field: Field) -> bool:
        return field in self._fields

    def open_choices(self) -> list[str]:
        """Those of the search that can change a report, in written order."""
        module = ops.reachable(self.sliced.module, [MAIN])
        every = (op for function in module.values() for op in function.operations)
        met = {op.choice.entry.name for op in every if isinstance(op, ops.Choose)}
        return [name for name in self.program.choices if name in met]

    def projected(self, state: Iterable[tuple[tuple[SlotKey, int], Any]]) -> dict[object, Any]:
        """What every stage so far keeps of a state's values from one round to the next."""
        kept: dict[object, Any] = {}
        for (slot, who), value in state:
            if slot in self._followed and slot not in self._blanked and slot in self.whole.slots:
                read = self._read_part(value, self.whole.slots[slot])
                if read is not None:
                    kept[slot, who] = sorted(read) if slot in self._sorted else read
        return kept

    def _read_part(self, value: Any, type_: Type) -> Any:
        if isinstance(type_, RecordType):
            fields = zip(value, type_.fields.items(), strict=True)
            return [self._read_part(v, t) for v, (name, t) in fields if self.reads((type_, name))]
        item = item_of(type_)
        return [self._read_part(each, item) for each in value] if item else value


def _without_main(module: Module) -> Module:
    return {name: function for name, function in module.items() if name != MAIN}
