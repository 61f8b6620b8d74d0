"""Where each piece of the state lives. A state is the characters' slots, then the shared ones."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from scathe.semantics.program import Program
from scathe.semantics.tree import ROUND_NUMBER, Variable
from scathe.semantics.types import BOOL, INT, TEXT, ListType, Type, blank_value


class SlotKey(NamedTuple):
    """What a slot holds.

    Of a character: a `field`, whether a condition is `held`, its `level`, its `timer` for an event,
    how many running events will count it down (`ticking`), whether it held when triggers last
    looked (`seen`), the `marks` of the loops that write through to a list, its `side`, and which
    `default` of its own it has for a choice, from 1.
    Shared: a `field` and its `marks` that are `of_game`, the `depth` of an action or table, the
    number of the `round`, and a scenario's `variable`.
    """

    kind: str
    name: str
    event: str = ""
    variable: Variable | None = None  # several may have one name
    of_game: bool = False

    @property
    def is_shared(self) -> bool:
        return self.of_game or self.kind in ("depth", "round", "variable")

    @property
    def marks(self) -> "SlotKey":
        """Those of this field, which is a list."""
        return self._replace(kind="marks")

    def __str__(self) -> str:
        return ".".join(filter(None, (self.name, self.kind * (self.kind != "field"), self.event)))


Slots = dict[SlotKey, Type]

ROUND_SLOT = SlotKey("round", ROUND_NUMBER)
SIDE_SLOT = SlotKey("side", "")


def field_slot(program: Program, name: str) -> SlotKey:
    return SlotKey("field", name, of_game=name in program.shared)


def variable_slot(variable: Variable) -> SlotKey:
    return SlotKey("variable", variable.name, "", variable)


def slots_of(program: Program, kept: Iterable[Variable] = ()) -> Slots:
    slots = dict(_declared(program)) | {ROUND_SLOT: INT}
    slots |= {SlotKey("depth", name): INT for name in program.depths()}
    return slots | {variable_slot(each): each.type for each in (*kept, *program.copy_counts)}


def _declared(program: Program) -> Iterator[tuple[SlotKey, Type]]:
    for name, field in program.fields.items():
        yield field_slot(program, name), field.variable.type
        if name in program.walked_lists:
            yield field_slot(program, name).marks, ListType(INT)
    yield SIDE_SLOT, TEXT
    yield from ((SlotKey("default", name), INT) for name, c in program.choices.items() if c.own)
    for name, condition in program.conditions.items():
        yield SlotKey("held", name), BOOL
        yield SlotKey("seen", name), BOOL
        if condition.level:
            yield SlotKey("level", name), INT
        for event in condition.lasts:
            yield SlotKey("timer", name, event), INT
            yield SlotKey("ticking", name, event), INT


class Layout:
    """The slots in one flat list. Shared ones count back from its end."""

    def __init__(self, slots: Slots) -> None:
        self.slots = slots
        self.personal = [key for key in slots if not key.is_shared]
        self.shared = [key for key in slots if key.is_shared]
        self.width = len(self.personal)
        self.offsets = {key: at for at, key in enumerate(self.personal)}
        self.offsets |= {key: at - len(self.shared) for at, key in enumerate(self.shared)}

    def blank_character(self) -> list[Any]:
        return [blank_value(self.slots[key]) for key in self.personal]

    def blank_state(self, characters: int) -> list[Any]:
        shared = [blank_value(self.slots[key]) for key in self.shared]
        return self.blank_character() * characters + shared

    def index(self, key: SlotKey, who: int = 0) -> int:
        return self.offsets[key] + (0 if key.is_shared else who * self.width)

    def places(self, characters: int) -> list[tuple[SlotKey, int]]:
        """The slot and the character at each place of a state."""
        personal = [(key, who) for who in range(characters) for key in self.personal]
        return personal + [(key, 0) for key in self.shared]
