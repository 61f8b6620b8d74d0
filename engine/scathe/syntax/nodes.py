"""The syntax tree. `start` and `end` are offsets into the text that was parsed."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple, assert_never

from scathe.syntax.dice import Pool

ORDER_FORM = "end the loop with 'by lowest …' or 'by highest …', after any 'where'"


class Number(NamedTuple):
    start: int
    end: int
    value: int | Fraction


class Text(NamedTuple):
    start: int
    end: int
    value: str


class Dice(NamedTuple):
    start: int
    end: int
    pool: Pool


class Name(NamedTuple):
    start: int
    end: int
    word: str


class Operation(NamedTuple):
    start: int
    end: int
    operator: str
    operands: tuple[Node, ...]


class Conditional(NamedTuple):
    start: int
    end: int
    test: Node
    then: Node
    otherwise: Node


class Member(NamedTuple):
    start: int
    end: int
    owner: Node
    name: Name


class Argument(NamedTuple):
    name: Name | None
    value: Node

    @property
    def start(self) -> int:
        return (self.name or self.value).start

    @property
    def end(self) -> int:
        return self.value.end


class Call(NamedTuple):
    start: int
    end: int
    callee: Node
    arguments: tuple[Argument, ...]


class Index(NamedTuple):
    start: int
    end: int
    owner: Node
    keys: tuple[Node, ...]


class List(NamedTuple):
    start: int
    end: int
    items: tuple[Node, ...]


class ForClause(NamedTuple):
    variable: Name
    source: Node
    where: Node | None
    order: tuple[str, Node] | None = None  # `lowest` or `highest`, and what to sort by

    @property
    def start(self) -> int:
        return self.variable.start

    @property
    def end(self) -> int:
        return (self.order[1] if self.order else self.where or self.source).end


class Comprehension(NamedTuple):
    start: int
    end: int
    item: Node
    loop: ForClause


class Assignment(NamedTuple):
    target: Node
    operator: str  # let, =, +=, -= or *=
    value: Node

    @property
    def start(self) -> int:
        return self.target.start

    @property
    def end(self) -> int:
        return self.value.end


Node = (
    Number
    | Text
    | Dice
    | Name
    | Operation
    | Conditional
    | Member
    | Call
    | Index
    | List
    | Comprehension
)


def children(node: Node | ForClause | Assignment) -> tuple[Node, ...]:
    """The expressions directly inside a node, from left to right."""
    match node:
        case Number() | Text() | Dice() | Name():
            return ()
        case Operation():
            return node.operands
        case Conditional():
            return node.test, node.then, node.otherwise
        case Member():
            return (node.owner,)
        case Call():
            return node.callee, *(argument.value for argument in node.arguments)
        case Index():
            return node.owner, *node.keys
        case List():
            return node.items
        case Comprehension():
            return node.item, *children(node.loop)
        case ForClause():
            return node.source, *filter(None, (node.where, node.order and node.order[1]))
        case Assignment():
            return node.target, node.value
    assert_never(node)


class Mistake(Exception):
    """A fault at offsets in a piece of text. Whoever knows the file makes it a diagnostic."""

    def __init__(self, message: str, start: int, end: int, fix: str, code: str = "syntax") -> None:
        super().__init__(message)
        self.message = message
        self.start = start
        self.end = end
        self.fix = fix
        self.code = code
