"""The characters of a game and their slots, with no rules run."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import Any

from scathe.backends.python.traced import TracedMachine
from scathe.diagnostics import ScatheError, problem
from scathe.ir.slots import SIDE_SLOT, SlotKey, field_slot
from scathe.model.written import typed_in
from scathe.semantics import types
from scathe.semantics.display import show, to_python
from scathe.semantics.types import ListType, PerType, RecordType, Type
from scathe.support import limits
from scathe.support.wording import printable, shortened, suggest
from scathe.syntax.parser import is_name

_LONGEST_NAME = 100


class State:
    def __init__(self, machine: TracedMachine) -> None:
        self.machine = machine
        self.cast: list[str] = []
        self.slots = machine.layout.blank_state(0)
        self.generator = 0
        # What a save held that the rules no longer know, by character. It is written back.
        self.set_aside: dict[str, dict[str, Any]] = {}
        self.shared_aside: dict[str, Any] = {}

    def copy(self) -> State:
        twin = copy(self)
        twin.cast, twin.slots, twin.set_aside = [*self.cast], [*self.slots], {**self.set_aside}
        return twin

    def differs_from(self, old: State) -> bool:
        return (self.slots, self.cast, self.generator) != (old.slots, old.cast, old.generator)

    def get(self, key: SlotKey, who: int) -> Any:
        return self.slots[self.machine.layout.index(key, who)]

    def set(self, key: SlotKey, who: int, value: object) -> None:
        self.slots[self.machine.layout.index(key, who)] = value

    def fields(self, who: int | None) -> Iterator[tuple[str, Any, Type]]:
        """The name, value and type of each field of a character, or for None of the game."""
        program = self.machine.program
        for name, field in (program.shared if who is None else program.sheet).items():
            yield name, self.get(field_slot(program, name), who or 0), field.variable.type

    def values(self, who: int | None) -> dict[str, Any]:
        return {name: to_python(value, type_, self.cast) for name, value, type_ in self.fields(who)}

    def texts(self, who: int | None) -> dict[str, str]:
        return {name: show(value, type_, self.cast) for name, value, type_ in self.fields(who)}

    def find(self, name: str) -> int:
        if name not in self.cast:
            raise unknown_character(name, self.cast)
        return self.cast.index(name)

    def _require_free(self, name: str) -> None:
        span = typed_in(name, "<character>").span
        if name in self.cast:
            raise problem(
                "duplicate-name", f"'{name}' is already in the game", span, "choose another name"
            )
        is_tidy = name == " ".join(printable(name).split()) and 0 < len(name) <= _LONGEST_NAME
        if not is_tidy or name in ("self", "nobody"):
            fix = f"use one line of up to {_LONGEST_NAME} letters, other than 'self' and 'nobody'"
            raise problem("bad-name", "a character cannot have this name", span, fix)

    def rename(self, who: int, name: str) -> None:
        if name != self.cast[who]:
            self._require_free(name)
            self.set_aside[name] = self.set_aside.pop(self.cast[who], {})
            self.cast[who] = name

    def join(self, name: str) -> int:
        """Adds a character with blank slots."""
        self._require_free(name)
        if len(self.cast) == limits.CHARACTERS:
            message = f"a game holds at most the limit of {limits.CHARACTERS} characters"
            raise problem("limit", message, typed_in(name, "<character>").span, "remove one first")
        end = len(self.cast) * self.machine.layout.width
        self.slots[end:end] = self.machine.layout.blank_character()
        self.cast.append(name)
        return len(self.cast) - 1

    def leave(self, gone: int) -> None:
        """Removes a character. Fields that named it become nobody."""
        width = self.machine.layout.width
        del self.slots[gone * width : (gone + 1) * width]
        self.set_aside.pop(self.cast.pop(gone), None)
        for who in (None, *range(len(self.cast))):
            for name, value, type_ in self.fields(who):
                key = field_slot(self.machine.program, name)
                self.set(key, who or 0, _renumbered(value, type_, gone))

    def side(self, who: int) -> str | None:
        return self.get(SIDE_SLOT, who) or None

    def sides(self) -> dict[str, tuple[int, ...]]:
        found: dict[str, tuple[int, ...]] = {}
        for who in range(len(self.cast)):
            if side := self.side(who):
                found[side] = (*found.get(side, ()), who)
        return found

    def is_free_word(self, word: str) -> bool:
        """Whether it could stand for a side in an expression."""
        names = self.machine.program.names
        taken = (self.cast, names.kinds, ("self", "nobody", "everyone"))
        return is_name(word) and not any(word in each for each in taken)

    def enlist(self, who: int, side: str | None) -> None:
        if side is not None and side not in self.sides() and not self.is_free_word(side):
            message = f"a side cannot be called '{shortened(side)}'"
            fix = "use one word, such as town_guard, that names nothing else in the game"
            raise problem("bad-name", message, typed_in(side, "<side>").span, fix)
        self.set(SIDE_SLOT, who, side or "")


def unknown_character(name: str, cast: list[str]) -> ScatheError:
    span = typed_in(name, "<character>").span
    return problem("unknown-name", f"no character is called '{name}'", span, suggest(name, cast))


def _renumbered(value: Any, type_: Type, gone: int) -> Any:
    if isinstance(type_, ListType | PerType):
        return tuple(_renumbered(item, type_.item, gone) for item in value)
    if isinstance(type_, RecordType):
        return tuple(
            _renumbered(v, t, gone) for v, t in zip(value, type_.fields.values(), strict=True)
        )
    if type_ is types.CHARACTER:
        return types.NOBODY if value == gone else value - (value > gone)
    return value
