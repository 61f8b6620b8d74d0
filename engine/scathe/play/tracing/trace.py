"""What happened and why, as text and as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from scathe.diagnostics import Span
from scathe.semantics.display import to_json
from scathe.support.wording import printable


@dataclass(frozen=True)
class TraceLine:
    """One thing that happened. `data` has its figures, and `children` what it led to."""

    kind: str
    text: str
    data: dict[str, Any] = field(default_factory=dict)
    children: Sequence[TraceLine] = ()
    span: Span | None = field(default=None, compare=False, repr=False)  # the rule behind it

    def to_json(self) -> dict[str, Any]:
        own = {"kind": self.kind, "text": self.text, **to_json(self.data)}
        children = [child.to_json() for child in self.children]
        return own | {"children": children} if children else own


@dataclass(frozen=True)
class Performance:
    """All that it takes to run an action, a table or an event again with the same outcome."""

    name: str
    inputs: dict[str, object]
    character: str
    rolls: list[int]
    answers: dict[str, list[Any]]


class Trace:
    """The lines of one piece of play. `result` is what an action returned, or a value asked for."""

    def __init__(
        self,
        narrate: Callable[[], list[TraceLine]],
        result: Any = None,
        performance: Performance | None = None,
    ) -> None:
        self.performance = performance
        self._narrate = narrate
        self.result = result

    @cached_property
    def lines(self) -> list[TraceLine]:
        return self._narrate()

    def told(self) -> Trace:
        """The same lines, without the hold on the rules that it took to tell them."""
        lines = self.lines
        return Trace(lambda: lines, self.result, self.performance)

    def __iter__(self) -> Iterator[TraceLine]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)

    def to_json(self) -> list[dict[str, Any]]:
        return [line.to_json() for line in self.lines]

    def __str__(self) -> str:
        return printable("\n".join(_indented(self.lines, "")))


def _indented(lines: Sequence[TraceLine], indent: str) -> Iterator[str]:
    for line in lines:
        yield indent + " ".join(line.text.split())
        yield from _indented(line.children, indent + "  ")
