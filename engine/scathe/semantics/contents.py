"""Every expression and step of the rules and scenarios, from one walk that the checks share."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import TypeVar

from scathe.model.ruleset import Entry
from scathe.semantics import tree
from scathe.semantics.names import Names
from scathe.semantics.tree import Expr, Steps, Variable

T = TypeVar("T")


class Contents:
    def __init__(
        self, names: Names, roots: Iterable[tuple[Entry, Iterable[Expr | None]]], lists: list[Steps]
    ) -> None:
        self._names = names
        self.of = {entry: tree.walk(own) for entry, own in roots}
        self.every_step = [step for steps in lists for step in tree.walk_steps(steps)]

    def expressions(self, kind: type[T]) -> list[T]:
        return tree.of_kind(kind, chain(*self.of.values()))

    def steps(self, kind: type[T]) -> list[T]:
        return tree.of_kind(kind, self.every_step)

    @cached_property
    def arguments(self) -> dict[Variable, list[Expr]]:
        """All that each input of a rule is given."""
        found: dict[Variable, list[Expr]] = {}
        for use in self.expressions(tree.Use):
            for at, value in use.arguments:
                found.setdefault(self._names.signature(use.name).inputs[at][1], []).append(value)
        return found
