"""Why a test came out as it did, in words."""

from scathe.backends.python.recorder import Worked
from scathe.play.tracing.workings import Wording, builtin_of, operator_of
from scathe.semantics import tree
from scathe.semantics.tree import Expr, Operation
from scathe.semantics.types import BOOL
from scathe.support.wording import shortened


def facts_of(words: Wording, worked: Worked) -> list[str]:
    """Why a test came out as it did. Dice and choices have their own lines."""
    operator = operator_of(worked)
    if operator == "not":
        return facts_of(words, worked.parts[0])
    if operator in ("and", "or", "if"):
        decided_by_last = operator == "if" or (operator == "or") == bool(worked.value)
        return [fact for part in worked.parts[-decided_by_last:] for fact in facts_of(words, part)]
    if worked.notable or isinstance(worked.node, tree.Literal):
        return []
    if builtin_of(worked).verdicts:
        return [words.comparison(worked)]
    if words.name(worked):
        return [words.phrase(worked)]
    return [f"‘{shortened(worked.node.span.text)}’ is {'true' if worked.value else 'false'}"]


def values_in(words: Wording, worked: Worked) -> list[str]:
    """What a test found, for one that was required to hold."""
    operator = operator_of(worked)
    if operator == "not" or (
        operator in ("and", "or") and (operator == "or") == bool(worked.value)
    ):
        return values_in(words, worked.parts[-1])
    if operator in ("and", "or"):
        return [found for part in worked.parts for found in values_in(words, part)]
    parts = worked.parts if builtin_of(worked).verdicts else [worked]
    return [_found(words, part) for part in parts if not _is_constant(part.node)]


def _found(words: Wording, worked: Worked) -> str:
    value = str(worked.value).lower() if worked.node.type is BOOL else words.value(worked)
    return f"{shortened(worked.node.span.text)} is {value}"


def _is_constant(node: Expr) -> bool:
    return all(
        isinstance(part, tree.Literal | Operation | tree.Construct) for part in tree.walk([node])
    )
