"""One compilation: what it is for, and the functions that it has named."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from functools import cache, cached_property, partial
from typing import NamedTuple

from scathe.ir.slots import Slots
from scathe.semantics import tree
from scathe.semantics.flow import dependencies
from scathe.semantics.program import Program, Staging, Start
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr
from scathe.semantics.types import CHARACTER, parts_of


class Callee(NamedTuple):
    """A function to write, by its kind and the names of what it is about."""

    kind: str
    names: tuple[str, ...]
    unit: Unit


class Unit:
    """Traced code tells a recorder what it does, and serves a cast of any size.

    Other code is for so many `characters`.
    """

    def __init__(self, program: Program, slots: Slots, characters: int | None = None) -> None:
        self.program = program
        self.slots = slots
        self.characters = characters
        self.traced = characters is None
        self.cast: tuple[Start, ...] | None = None  # if it is for one scenario
        self.staging: Staging | None = None  # if it is for one that the `outer` unit plays
        self.outer: Unit | None = None
        self._inner: dict[Staging, Unit] = {}  # at any depth
        self.ranges = Ranges(program)
        self.is_searched = False  # whether some choices will be left open
        self.prefix = ""  # functions with different prefixes are written apart
        self.requests: dict[str, Callee] = {}
        self.effects = cache(partial(dependencies.effects_of, program))
        self._reads_others = cache(lambda name: _looks_past_self(program.value_roots(name)))

    def function(self, kind: str, *names: str) -> str:
        name = self.prefix + ".".join((kind, *names))
        self.requests.setdefault(name, Callee(kind, names, self))
        return name

    def playing(self, step: tree.Play) -> Unit:
        staging = (self.staging.plays if self.staging else self.program.stagings)[step]
        if staging not in self._inner:
            inner = self._inner[staging] = copy(self)
            inner.staging, inner.outer, inner.prefix = staging, self, f"{len(self._inner)}:"
        return self._inner[staging]

    def flags(self, role: str, name: str) -> list[tree.Variable]:
        """Those that a question has added, to learn whether this befell a rule."""
        kept = (slot.variable for slot in self.slots if slot.name == name)
        return [variable for variable in kept if variable and variable.role == role]

    def rolls(self, expr: Expr) -> bool:
        return dependencies.ROLLS in self.effects(expr)

    def branches(self, expr: Expr) -> bool:
        return self.rolls(expr) or dependencies.CHOOSES in self.effects(expr)

    @cached_property
    def may_meet_nobody(self) -> bool:
        """Without a field that holds a character, only a written `nobody` could be missing."""
        fields = (slot.variable.type for slot in self.program.fields.values())
        return self.program.names.has_nobody or CHARACTER in parts_of(fields)

    @cached_property
    def watched(self) -> dict[str, set[str]]:
        """The conditions whose changes can be seen, with all that each depends on.

        Traces announce every condition. Otherwise only triggers and failures can show a change.
        """
        return {
            name: dependencies.reads_of(self.program, [name])
            for name, condition in self.program.conditions.items()
            if self.traced or condition.test or condition.triggers.keys() & {"gained", "lost"}
        }

    @cached_property
    def watchers(self) -> dict[str, list[str]]:
        """For each field or condition, the watched conditions that a change to it can move."""
        found: dict[str, list[str]] = {}
        for condition, reads in self.watched.items():
            for name in reads:
                found.setdefault(name, []).append(condition)
        return found

    def reads_others(self, names: Iterable[str], *values: Expr) -> bool:
        """Whether any of these entries or values itself looks past the current character."""
        return _looks_past_self(values) or any(map(self._reads_others, names))


def _looks_past_self(roots: Iterable[Expr | None]) -> bool:
    owners = (named.owner for named in tree.walk_for(tree.Named, roots))
    return any(owner.type is CHARACTER and not isinstance(owner, tree.Self) for owner in owners)
