"""Bidirectional type inference: what the rule for each form of expression may ask of its parts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from scathe.diagnostics import ScatheError, Span, problem
from scathe.model.written import Scalar
from scathe.semantics import types
from scathe.semantics.inference.fitting import faulty, refuse_band, require
from scathe.semantics.names import Scope
from scathe.semantics.tree import Expr, Literal, Operation, Self
from scathe.semantics.types import CHARACTER, DICE, INT, POOL, UNKNOWN, ListType, PerType, Type
from scathe.syntax import nodes


class Typer(ABC):
    """Types the syntax tree of one scalar. `ExpressionTyper` picks the rule for each node."""

    def __init__(self, scope: Scope, scalar: Scalar, offset: int = 0) -> None:
        self.scope = scope
        self.names = scope.names
        self.scalar = scalar
        self.offset = offset

    @abstractmethod
    def unrolled(self, node: nodes.Node, hint: Type | None = None) -> Expr:
        """As `infer`, but it raises its own fault, and leaves dice unrolled."""

    @abstractmethod
    def held(self, node: nodes.Node) -> Expr:
        """As `unrolled`, in a place that holds dice."""

    def span(self, node: nodes.Node) -> Span:
        return self.scalar.part(self.offset + node.start, self.offset + node.end)

    def check(self, node: nodes.Node, expected: Type) -> Expr:
        return require(self.scope, self.infer(node, expected), expected)

    def infer(self, node: nodes.Node, hint: Type | None = None) -> Expr:
        """`hint` is the type that the place expects; it settles which enum a bare word is in."""
        try:
            return self.held(node) if hint is DICE else self.rolled(self.unrolled(node, hint))
        except ScatheError as error:
            self.scope.problems.absorb(error)
            return faulty(self.span(node))

    def place(self, node: nodes.Node) -> Expr:
        """What is assigned to. If it holds dice, they are not rolled."""
        match expr := self.infer(node):
            case Operation(operator="roll", operands=(held,)) if held.type is DICE:
                return held
        return expr

    def rolled(self, expr: Expr) -> Expr:
        """Dice give their total, or a count of each symbol."""
        if expr.type not in (POOL, DICE):
            return expr
        if enum := symbols_of(expr):
            return Operation(PerType(INT, self.names.enums[enum]), expr.span, "symbols", (expr,))
        return Operation(INT, expr.span, "roll", (expr,))

    def unify(
        self, parts: Sequence[nodes.Node], hint: Type | None
    ) -> tuple[Type, tuple[Expr, ...]]:
        """Several values of one type. Those that show their type settle the bare words."""
        typed: dict[int, Expr] = {}
        shared: Type = types.NOTHING
        for at in sorted(range(len(parts)), key=lambda at: self.vagueness(parts[at])):
            expr = self.infer(parts[at], shared if typed else hint)
            joined = types.common(shared, expr.type) if typed else expr.type
            typed[at] = expr if joined else require(self.scope, expr, shared)
            shared = joined or UNKNOWN
        return shared, tuple(typed[at] for at in range(len(parts)))

    def vagueness(self, node: nodes.Node) -> int:
        """How much a node depends on its place for its type."""
        match node:
            case nodes.Name():
                enums = len(self.names.members.get(node.word, ()))
                return min(enums, 1) if self.is_declared(node.word) else 1 + enums if enums else 9
            case nodes.List():
                return min(map(self.vagueness, node.items), default=9)
            case nodes.Conditional():
                return min(self.vagueness(node.then), self.vagueness(node.otherwise))
        return 0

    def sequence(self, node: nodes.Node, item_hint: Type | None = None) -> Expr:
        refuse_band(self.span(node))
        expr = self.infer(node, ListType(item_hint) if item_hint else None)
        if types.item_of(expr.type):
            return expr
        return require(self.scope, expr, ListType(types.NOTHING))

    def is_declared(self, word: str) -> bool:
        return word in self.scope.locals or word in self.names.kinds

    def reference(self, node: nodes.Node) -> tuple[Expr, str, Span]:
        """`name` or `character.name`, as the character, the name and where the name stands."""
        match node:
            case nodes.Name():
                return Self(CHARACTER, span := self.span(node)), node.word, span
            case nodes.Member():
                return self.check(node.owner, CHARACTER), node.name.word, self.span(node.name)
        fix = "write a name, or a character and a name, as in 'foe.name'"
        raise problem("syntax", "a name is needed here", self.span(node), fix)


def symbols_of(dice: Expr) -> str:
    """The enum on the faces of these dice, if they have symbols. They all agree in that."""
    if dice.type is not POOL:
        return ""
    if isinstance(dice, Literal):
        return str(dice.value.groups[0][1].enum)
    return max(map(symbols_of, dice.parts()), default="")


def word_of(node: nodes.Node) -> str:
    """The name that a node is, or nothing if it is more than a name."""
    return node.word if isinstance(node, nodes.Name) else ""


def split_call(node: nodes.Node) -> tuple[nodes.Node, Sequence[nodes.Argument]]:
    """The callee and its arguments. Without arguments, the brackets may be left out."""
    return (node.callee, node.arguments) if isinstance(node, nodes.Call) else (node, ())
