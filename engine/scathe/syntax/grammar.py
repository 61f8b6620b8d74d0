"""Lark's parser for `grammar.lark`, and the node that each of its rules builds."""

import os
import sys
import zlib
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from stat import S_IWOTH
from typing import Any, cast

import lark
from lark import Lark, Token, Transformer, UnexpectedInput

from scathe.support import limits
from scathe.syntax import nodes
from scathe.syntax.nodes import ORDER_FORM, Mistake, Node
from scathe.syntax.suffixes import read_dice

GRAMMAR = Path(__file__).with_suffix(".lark").read_text("utf-8")
STARTS = ["expression", "statement", "loop"]


def parse(text: str, start: str) -> object:
    try:
        return _parser().parse(text, start=start)
    except UnexpectedInput as error:
        from scathe.syntax.mistakes import explain

        raise explain(error, text, start) from None


@cache
def _parser() -> Lark:
    return built_parser(Path(__spec__.cached).parent if __spec__.cached else None)


def built_parser(folder: Path | None) -> Lark:
    """Its tables are kept as a pickle, in the folder of this module's bytecode and nowhere else.

    Whoever can write there can run code here already. Lark builds afresh if the file is damaged,
    or is for another grammar or version.
    """
    build = partial(
        Lark, GRAMMAR, parser="lalr", lexer="basic", start=STARTS, transformer=_Builder()
    )
    if folder is None:
        return build()
    version = f"{lark.__version__}-{zlib.crc32(GRAMMAR.encode()):x}"
    kept = folder / f"grammar.{sys.implementation.cache_tag}.lark-{version}.pickle"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.name == "posix" and folder.stat().st_mode & S_IWOTH:
            return build()
        if kept.exists():
            return build(cache=str(kept))
        draft = kept.with_suffix(f".{os.getpid()}")  # two first runs must not mix their tables
        draft.touch(0o644)
        parser = build(cache=str(draft))
        draft.replace(kept)
        return parser
    return build()


def _extent(token: Token) -> tuple[int, int]:
    return cast(int, token.start_pos), cast(int, token.end_pos)


def _unlabelled(token: Token) -> str:
    """A label, as in 2d8[fire], is only for the reader."""
    return token.partition("[")[0].rstrip()


def _values(items: list[nodes.Argument] | None) -> tuple[Node, ...]:
    for name, _ in items or ():
        if name:
            raise Mistake("only a call takes 'name = value'", *name[:2], "remove the name")
    return tuple(item.value for item in items or ())


class _Builder(Transformer[Token, Any]):
    """One method for each alias in the grammar."""

    def expression(self, parts: list[Node]) -> Node:
        return parts[0]

    def let(self, parts: list[Any]) -> nodes.Assignment:
        return nodes.Assignment(self.name(parts[1:]), "let", parts[2])

    def assignment(self, parts: list[Any]) -> nodes.Assignment:
        return nodes.Assignment(parts[0], str(parts[1]), parts[2])

    def loop(self, parts: list[Any]) -> nodes.ForClause:
        return nodes.ForClause(self.name(parts), *parts[1:])

    def order(self, parts: list[Any]) -> tuple[str, Node]:
        if parts[0] not in ("lowest", "highest"):
            raise Mistake("this does not say which end comes first", *_extent(parts[0]), ORDER_FORM)
        return str(parts[0]), parts[1]

    def conditional(self, parts: list[Any]) -> Node:
        return nodes.Conditional(parts[0].start_pos, parts[3].end, *parts[1:])

    def binary(self, parts: list[Any]) -> Node:
        left, operator, right = parts
        return nodes.Operation(left.start, right.end, str(operator), (left, right))

    def not_in(self, parts: list[Any]) -> Node:
        return self.binary([parts[0], "not in", parts[3]])

    def unary(self, parts: list[Any]) -> Node:
        operator, operand = parts
        if operator == "-" and isinstance(operand, nodes.Number):
            return nodes.Number(operator.start_pos, operand.end, -operand.value)
        return nodes.Operation(operator.start_pos, operand.end, str(operator), (operand,))

    def member(self, parts: list[Any]) -> Node:
        return nodes.Member(parts[0].start, parts[1].end_pos, parts[0], self.name(parts[1:]))

    def call(self, parts: list[Any]) -> Node:
        callee, _, items, close = parts
        return nodes.Call(callee.start, close.end_pos, callee, tuple(items or ()))

    def index(self, parts: list[Any]) -> Node:
        return nodes.Index(parts[0].start, parts[3].end_pos, parts[0], _values(parts[2]))

    def brackets(self, parts: list[Any]) -> Any:
        return parts[1]._replace(start=parts[0].start_pos, end=parts[2].end_pos)

    def number(self, parts: list[Token]) -> Node:
        (token,) = parts
        digits = _unlabelled(token)
        if len(digits) > limits.DIGITS:
            message = f"this number has more than the limit of {limits.DIGITS} digits"
            raise Mistake(message, *_extent(token), "use a smaller number", "limit")
        return nodes.Number(*_extent(token), Fraction(digits) if "." in digits else int(digits))

    def dice(self, parts: list[Token]) -> Node:
        text, (start, end) = _unlabelled(parts[0]), _extent(parts[0])
        return nodes.Dice(start, end, read_dice(text, start, start + len(text)))

    def text(self, parts: list[Token]) -> Node:
        return nodes.Text(*_extent(parts[0]), parts[0][1:-1])

    def name(self, parts: list[Token]) -> nodes.Name:
        return nodes.Name(*_extent(parts[0]), str(parts[0]))

    def items(self, parts: list[Any]) -> list[nodes.Argument]:
        return [p if isinstance(p, nodes.Argument) else nodes.Argument(None, p) for p in parts]

    def named(self, parts: list[Any]) -> nodes.Argument:
        return nodes.Argument(self.name(parts), parts[1])

    def comprehension(self, parts: list[Any]) -> Node:
        item, loop = parts
        return nodes.Comprehension(item.start, loop.end, item, loop)

    def list(self, parts: Any) -> Node:
        extent = parts[0].start_pos, parts[2].end_pos
        items = _values(parts[1])
        if len(items) == 1 and isinstance(items[0], nodes.Comprehension):
            return items[0]._replace(start=extent[0], end=extent[1])
        return nodes.List(*extent, items)
