"""Text to syntax tree. Every function here raises `Mistake` and nothing else."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, cast

from scathe.support import limits
from scathe.syntax import nodes
from scathe.syntax.nodes import Mistake, Node
from scathe.syntax.suffixes import read_dice

KEYWORDS = frozenset({"and", "else", "for", "if", "in", "let", "not", "or", "then"})

_NAME = re.compile(r"(?!d(f|\d[a-z0-9]*)\Z)[^\W\d]\w*", re.IGNORECASE)
_PLAIN_DICE = re.compile(r"[0-9]{0,9}d[0-9]{1,9}")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{=?([^{}]*)\}|[{}]")


def parse_expression(text: str) -> Node:
    if is_name(text):  # most expressions are one word, number or roll, and Lark is slow to say so
        return nodes.Name(0, len(text), text)
    if text.isdecimal() and len(text) <= limits.DIGITS:
        return nodes.Number(0, len(text), int(text))
    if _PLAIN_DICE.fullmatch(text):
        return nodes.Dice(0, len(text), read_dice(text, 0, len(text)))
    return cast(Node, _parse(text, "expression"))


def parse_assignment(text: str) -> nodes.Assignment:
    return cast(nodes.Assignment, _parse(text, "statement"))


def parse_loop(text: str) -> nodes.ForClause:
    return cast(nodes.ForClause, _parse(text, "loop"))


def split_template(text: str) -> Iterator[str | tuple[int, int]]:
    """The literal parts of a `say` text, and the offsets of each expression in braces."""
    done = 0
    for match in _PLACEHOLDER.finditer(text):
        yield text[done : match.start()]
        done = match.end()
        if match[1] is not None:
            yield match.span(1)
        elif len(match[0]) == 2:
            yield match[0][0]
        else:
            fix = "put a value in braces, as in {health}; write {{ or }} for a brace itself"
            raise Mistake("this brace has no partner", *match.span(), fix)
    yield text[done:]


def is_name(text: str) -> bool:
    """Whether an expression would read this text as one name."""
    return text not in KEYWORDS and _NAME.fullmatch(text) is not None


@lru_cache(maxsize=4096)
def _parse(text: str, start: str) -> object:
    if len(text) > limits.EXPRESSION_LENGTH:
        message = f"this is longer than the limit of {limits.EXPRESSION_LENGTH:,} characters"
        raise Mistake(message, 0, len(text), "split it into formulas", "limit")
    from scathe.syntax.grammar import parse  # Lark is slow to import

    tree = parse(text, start)
    if len(text) > limits.EXPRESSION_DEPTH:
        tops: Any = [tree] if start == "expression" else nodes.children(cast(Any, tree))
        _limit_depth(tops, len(text))
    return tree


def _limit_depth(tops: Iterable[Node], length: int) -> None:
    pending = [(node, 0) for node in tops]
    while pending:
        node, depth = pending.pop()
        if depth > limits.EXPRESSION_DEPTH:
            message = f"this nests deeper than the limit of {limits.EXPRESSION_DEPTH} levels"
            raise Mistake(message, 0, length, "split it into formulas", "limit")
        # A comprehension costs Python's own parser about three levels.
        cost = 3 if isinstance(node, nodes.Comprehension) else 1
        pending += [(part, depth + cost) for part in nodes.children(node)]
