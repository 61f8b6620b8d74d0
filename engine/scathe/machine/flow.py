"""The compiler's middle form: structured statements over pure Python expressions.

No text from a rule file is in it. Every name is generated, and its letter gives its kind:

    v  a local variable         F  a slot of a character      K  a constant object
    f  a function               G  a slot shared by all       E  a place where the rules can fail
    R  a field of a record      W  the width of a character   L  a place where a limit can be passed

So what a statement reads is just the names in its text. Names inside «» count as read, and are
left out of the code.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

NAME = re.compile(r"\b[vfFGRWKEL]\d+\b")


@lru_cache(maxsize=8192)
def names(code: str) -> tuple[str, ...]:
    return tuple(NAME.findall(code))


@dataclass(eq=False, repr=False)
class Set:
    """`target = value`, or with no target just `value`.

    A statement with a `gate` matters only if that name does. If it does not, and `blank` is
    set, the target becomes None, so that states which differ only there are one state.
    """

    target: str
    value: str
    gate: str = ""
    blank: bool = False

    @property
    def stores(self) -> bool:
        return self.target.startswith("s[")


@dataclass(eq=False, repr=False)
class Draw:
    """`target` takes the total of the dice that `dice` prepares."""

    target: str
    dice: str


@dataclass(eq=False, repr=False)
class Invoke:
    targets: tuple[str, ...]
    function: str
    arguments: tuple[str, ...]
    gate: str = ""


@dataclass(eq=False, repr=False)
class Arm:
    test: str  # empty for `else`
    body: Block


@dataclass(eq=False, repr=False)
class Fork:
    arms: list[Arm]


@dataclass(eq=False, repr=False)
class Nest:
    """A block that runs `each` of `code`, `while` the flag `code` is set, or once as a `group`.

    A group means nothing new. It marks dice whose outcomes are worth merging and remembering.
    """

    kind: str
    body: Block
    code: str = ""
    target: str = ""


Statement = Set | Draw | Invoke | Fork | Nest
Block = list[Statement]


@dataclass(eq=False, repr=False)
class Function:
    """Takes the state `s` and its parameters."""

    name: str
    parameters: tuple[str, ...]
    results: tuple[str, ...] = ()
    body: Block = field(default_factory=list)
    cascade: str = ""  # for a trigger, where to point when triggers nest too deeply

    @cached_property
    def callees(self) -> list[str]:
        """One name for each call. Ask only once the body is written."""
        return [name for each in walk(self.body) for name in reads(each) if name[0] == "f"]


def when(test: str, body: Block) -> Fork:
    return Fork([Arm(test, body)])


def walk(block: Block) -> Iterator[Statement]:
    pending = block[::-1]
    while pending:
        statement = pending.pop()
        yield statement
        if isinstance(statement, Fork):
            pending += [inner for arm in statement.arms[::-1] for inner in arm.body[::-1]]
        elif isinstance(statement, Nest):
            pending += statement.body[::-1]


def reads(statement: Statement) -> tuple[str, ...]:
    """The names that a statement reads itself, apart from the blocks under it."""
    if isinstance(statement, Set):
        return names(statement.value) + names(statement.target)[:-1]
    if isinstance(statement, Draw):
        return names(statement.dice)
    if isinstance(statement, Invoke):
        return names(" ".join((statement.function, *statement.arguments)))
    if isinstance(statement, Fork):
        return tuple(name for arm in statement.arms for name in names(arm.test))
    return names(statement.code)


def writes(statement: Statement) -> tuple[str, ...]:
    if isinstance(statement, Invoke):
        return statement.targets
    return () if isinstance(statement, Fork) else names(statement.target)[-1:]


def written(block: Block) -> set[str]:
    return {name for statement in walk(block) for name in writes(statement)}


def variables(among: Iterable[str]) -> set[str]:
    return {name for name in among if name[0] == "v"}


def live_before(block: Block, after: Iterable[str]) -> set[str]:
    """The variables whose values on entry to the block may still be read."""
    live = set(after)
    for statement in reversed(block):
        if isinstance(statement, Fork):
            inner = [live_before(arm.body, live) for arm in statement.arms]
            live = set().union(*inner, live if statement.arms[-1].test else ())
        elif isinstance(statement, Nest) and statement.kind == "group":
            live = live_before(statement.body, live)
        elif isinstance(statement, Nest):
            live |= live_before(statement.body, ()) - {statement.target}
        else:
            live.difference_update(writes(statement))
        live |= variables(reads(statement))
    return live


def reachable(functions: dict[str, Function], entries: Iterable[str]) -> dict[str, Function]:
    found: dict[str, Function] = {}
    pending = list(entries)
    while pending:
        name = pending.pop()
        if name not in found and name in functions:
            found[name] = functions[name]
            pending += found[name].callees
    return found
