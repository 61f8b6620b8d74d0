"""The `dice` section: dice with their own numbers, or with symbols."""

import re

from scathe.diagnostics import ScatheError, problem
from scathe.model import ruleset as model
from scathe.model.written import Written, inline
from scathe.semantics.names import Names
from scathe.semantics.types import EnumType
from scathe.support import limits
from scathe.support.wording import shortened
from scathe.syntax.dice import Design, Die


def declare_dice(names: Names) -> None:
    """A faulty die is reported and left out."""
    for name, entry in names.ruleset.dice.items():
        with names.problems.gathering():
            if len(entry.faces) > limits.LIST_LENGTH:
                message = f"'{name}' has more than the limit of {limits.LIST_LENGTH:,} faces"
                raise problem("limit", message, entry.span, "use a table instead")
            names.dice[name] = Die(len(entry.faces), design=_design(names, entry))


def _design(names: Names, entry: model.Die) -> Design:
    if entry.symbols is None:
        return Design(entry.name, tuple(sorted(map(_number, entry.faces))))
    if (enum := names.enum(entry.symbols)) is None:
        raise ScatheError([])
    counts = tuple(_counts(names, face, enum) for face in entry.faces)
    return Design(entry.name, range(1, len(counts) + 1), enum.name, enum.members, counts)


def _number(face: Written) -> int:
    text = inline(face).replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        fix = "write a whole number for each face; for symbols, name their enum under 'symbols'"
        message = f"a face cannot be '{shortened(text)}'"
        raise problem("type-mismatch", message, face.span, fix)
    if len(text) > limits.DIGITS or abs(int(text)) > limits.SIDES:
        message = f"this face is past the limit of {limits.SIDES:,}"
        raise problem("limit", message, face.span, "use a smaller number")
    return int(text)


def _counts(names: Names, face: Written, enum: EnumType) -> tuple[int, ...]:
    counts = dict.fromkeys(enum.members, 0)
    for symbol in face.as_scalars():
        if symbol.text not in counts:
            fix = names.suggest(symbol.text, enum.members)
            if symbol.text.lower() in ("blank", "none", "nothing", "-", "0"):
                fix = "write [] for a blank face"
            raise problem("unknown-name", f"'{enum}' has no '{symbol.text}'", symbol.span, fix)
        counts[symbol.text] += 1
    return tuple(counts.values())
