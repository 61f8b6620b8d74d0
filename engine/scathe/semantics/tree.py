"""The typed tree of expressions and steps. Nodes compare by identity.

`Expr` and `Step` are closed unions, so mypy finds each `match` that a new node is missing from.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, assert_never

from scathe.diagnostics import Span
from scathe.semantics.types import CHARACTER, Type
from scathe.support.frozen import Frozen

T = TypeVar("T")

THROWS = ("roll", "faces", "symbols")  # the operators that throw their operand, a pool of dice
ROLLING = (*THROWS, "pick")


@dataclass(eq=False, repr=False)
class Variable:
    """An input, a `let` or `as` name, a loop's member or a name from a cast."""

    name: str
    type: Type
    span: Span
    role: str  # input, let, member, listed (a member of a sheet list), fixed or group
    origin: Expr | Slot | None = None
    read: bool = False
    written: bool = False


class Slot(NamedTuple):
    """An input or a sheet field, with its default and bounds."""

    variable: Variable
    default: Expr | None
    low: Expr | None
    high: Expr | None


class _Node(Frozen):
    type: Type
    span: Span

    def parts(self) -> Iterable[Expr]:
        """The expressions directly under this one."""
        return ()


class Self(_Node):
    """The current character."""


class Literal(_Node):
    value: Any


class CastName(Literal):
    """A group, a side or a character. Its places are other ones where its scenario is played."""

    name: str


class Local(_Node):
    variable: Variable


class Named(_Node):
    """Something called `name` that belongs to `owner`."""

    owner: Expr
    name: str

    def parts(self) -> Iterable[Expr]:
        return (self.owner,)


class Field(Named):
    """A field of a character's sheet."""


class Shared(Field):
    """A field that has one value for the whole game. Its owner is only whoever names it."""


class Holds(Named):
    """Whether a character is in a condition."""


class Level(Named):
    """A condition's level: 0 where it does not hold, and at least 1 where it does."""


class Member(Named):
    """A field of a record, or a column of a row."""


class Allowed(Named):
    """Whether a character's conditions allow a tag, or every tag of an action."""


class Use(Named):
    """A use of a constant, formula, modifier, choice, table or action.

    `arguments` are in written order, each with the position of its input.
    """

    kind: str
    arguments: tuple[tuple[int, Expr], ...] = ()
    keys: tuple[Expr, ...] = ()

    def parts(self) -> Iterable[Expr]:
        return (self.owner, *(value for _, value in self.arguments), *self.keys)


class Operation(_Node):
    """An operator or built-in, or one of `if`, `list`, `per`, `index` and `roll`.

    `lowest_first` and `highest_first` take a comprehension, and give the members that it visits,
    in the order of its items.
    """

    operator: str
    operands: tuple[Expr, ...]

    def parts(self) -> Iterable[Expr]:
        return self.operands


class Construct(_Node):
    """A new record. `fields` are in written order, then come the defaults."""

    fields: dict[str, Expr]

    def parts(self) -> Iterable[Expr]:
        return self.fields.values()


class Comprehension(_Node):
    variable: Variable
    source: Expr
    where: Expr | None
    item: Expr

    def parts(self) -> Iterable[Expr]:
        return (self.source, *([self.where] if self.where else []), self.item)


Expr = (
    Self
    | Literal
    | Local
    | Field
    | Holds
    | Level
    | Member
    | Allowed
    | Use
    | Operation
    | Construct
    | Comprehension
)
Definition = tuple[tuple[Variable, ...], Expr]  # the parameters and body of a built-in
Template = tuple[str | Expr, ...]


class Let(NamedTuple):
    variable: Variable
    value: Expr


class Assign(NamedTuple):
    place: Expr
    operator: str  # =, +, -, *, append, extend or remove
    value: Expr

    @property
    def field(self) -> Field | None:
        """The field that it changes, wholly or in part. None where it changes a local name."""
        root = root_of(self.place)
        return root if isinstance(root, Field) else None

    @property
    def local(self) -> Variable:
        """The name that it changes, where it changes no field."""
        root = root_of(self.place)
        assert isinstance(root, Local)
        return root.variable


class Case(Frozen):
    test: Expr | None
    steps: Steps
    span: Span


class Branch(NamedTuple):
    verb: str  # if, cases, or `before` for a condition that steps in before an action
    cases: tuple[Case, ...]


class Loop(NamedTuple):
    variable: Variable
    source: Expr
    where: Expr | None
    steps: Steps
    chosen: Variable | None = None  # under `change`, whose first equal is the only member

    @property
    def field(self) -> Field | None:
        """The list on a sheet whose members it changes."""
        return self.source if self.variable.written and isinstance(self.source, Field) else None


class While(NamedTuple):
    test: Expr
    steps: Steps


class AtOnce(NamedTuple):
    """No step knows what another chooses. The names that they give last after it."""

    steps: Steps
    spans: tuple[Span, ...]


class Play(Frozen):
    """`who` is the character of a scenario that has no cast. `arguments` are as a `Use` has."""

    name: str
    span: Span
    who: Local | None
    arguments: tuple[tuple[int, Expr], ...]
    result: Variable | None


class Run(NamedTuple):
    """`call` or `roll`."""

    use: Use
    result: Variable | None


class Return(NamedTuple):
    value: Expr | None
    cancels: bool = False  # then the value is blank


class Signal(NamedTuple):
    verb: str  # gain, lose or emit
    who: Expr
    name: str
    span: Span
    lasts: Expr | None = None  # in place of the condition's own
    level: Expr | None = None


class Say(NamedTuple):
    template: Template
    span: Span


class Expect(NamedTuple):
    test: Expr


Step = Let | Assign | Branch | Loop | While | AtOnce | Run | Play | Return | Signal | Say | Expect
Steps = tuple[Step, ...]

ROUND_NUMBER = "round_number"
FELLOWS = ("allies", "enemies")
BY_SIDE = (*FELLOWS, "own_side")  # operators, of one character
ORDERS = {"lowest_first": "lowest", "highest_first": "highest"}


def operator_of(expr: object) -> str:
    """Nothing, for what is not an operation."""
    return expr.operator if isinstance(expr, Operation) else ""


def chain(expr: Expr, operator: str) -> list[Expr]:
    """The operands of `a and b and c`, however they are grouped. Any other is a chain of one."""
    if operator_of(expr) != operator:
        return [expr]
    return [leaf for part in expr.parts() for leaf in chain(part, operator)]


def walk(roots: Iterable[Expr | None]) -> list[Expr]:
    """Every expression in and under the roots."""
    found, pending = [], [*filter(None, roots)][::-1]
    while pending:
        found.append(expr := pending.pop())
        pending += expr.parts()
    return found


def of_kind(kind: type[T], nodes: Iterable[object]) -> list[T]:
    return [node for node in nodes if isinstance(node, kind)]


def walk_for(kind: type[T], roots: Iterable[Expr | None]) -> Iterator[T]:
    """The expressions of one kind in and under the roots."""
    return (expr for expr in walk(roots) if isinstance(expr, kind))


def blocks_of(step: Step) -> list[Steps]:
    """The lists of steps directly under a step."""
    match step:
        case Branch():
            return [case.steps for case in step.cases]
        case Loop() | While() | AtOnce():
            return [step.steps]
        case Assign() | Let() | Run() | Play() | Signal() | Return() | Say() | Expect():
            return []
        case _:
            assert_never(step)


def operands_of(step: Step) -> Iterable[Expr | None]:
    """The outermost expressions of a step, without those of the steps under it."""
    match step:
        case Assign():
            return step.place, step.value
        case Branch():
            return [case.test for case in step.cases]
        case Let() | Return():
            return (step.value,)
        case Signal():
            return step.who, step.level, step.lasts
        case Run():
            return (step.use,)
        case Loop():
            return step.source, step.where
        case Say():
            return placeholders(step.template)
        case Expect() | While():
            return (step.test,)
        case AtOnce():
            return ()
        case Play():
            return step.who, *(value for _, value in step.arguments)
        case _:
            assert_never(step)


def walk_steps(steps: Steps) -> Iterator[Step]:
    for step in steps:
        yield step
        for block in blocks_of(step):
            yield from walk_steps(block)


def steps_of(kind: type[T], *lists: Steps) -> Iterator[T]:
    """The steps of one kind in and under these lists."""
    return (step for steps in lists for step in walk_steps(steps) if isinstance(step, kind))


def expressions_in(steps: Steps) -> Iterator[Expr | None]:
    """The outermost expressions of these steps and of those under them."""
    for step in walk_steps(steps):
        yield from operands_of(step)


def placeholders(template: Template) -> list[Expr]:
    return [part for part in template if not isinstance(part, str)]


def last_steps(steps: Steps) -> Iterator[Step]:
    """The steps after which nothing more of this list runs."""
    for last in steps[-1:]:
        if isinstance(last, Branch):
            for case in last.cases:
                yield from last_steps(case.steps)
        else:
            yield last


def secret_loop(step: Step) -> Loop | None:
    """The loop over characters that this step of an `at_once` is, under any `when`.

    Each of its turns is as secret as a step of its own.
    """
    match step:
        case Branch(cases=[Case(steps=[only])]):
            return secret_loop(only)
        case Loop() if step.variable.type is CHARACTER and not step.variable.written:
            return step
    return None


def root_of(place: Expr) -> Expr:
    """The field or local name that an assignment's target is a part of."""
    match place:
        case Member(owner=whole) | Operation(operator="index", operands=(whole, _)):
            return root_of(whole)
    return place
