"""What a rule of thumb may test and answer, in the language's words, however it is found."""

from collections.abc import Container, Iterator
from fractions import Fraction
from itertools import chain, count
from typing import Any

from scathe.analysis.results import outcome_text
from scathe.ir.passes.pipeline import Pipeline
from scathe.ir.slots import SlotKey
from scathe.semantics import types
from scathe.semantics.program import Choice, cast_names
from scathe.semantics.types import BOOL, CHARACTER, EnumType, ListType, PerType, RecordType, Type

MOST_TESTS = 12  # in all the choices' rules together


def names_taken(pipeline: Pipeline) -> set[str]:
    """The designer's, which hide any word of the language."""
    names, scenario = pipeline.program.names, pipeline.scenario
    cast = cast_names(scenario.cast, "")
    return {*names.kinds, *names.members, *names.enums, *scenario.groups, *cast}


def fresh(word: str, taken: Container[str]) -> str:
    words = chain([word, "each", "someone"], (f"{word}{number}" for number in count(2)))
    return next(each for each in words if each not in taken)


def sheet_text(prefix: str, slot: SlotKey, type_: Type) -> str:
    """Empty for a slot that a rule cannot test. The `prefix` names another character."""
    is_seen = slot.kind in ("field", "held", "level") and not (prefix and slot.is_shared)
    if not is_seen or type_ is CHARACTER:
        return ""
    return prefix + slot.name + ".level" * (slot.kind == "level")


def parts_of(
    pipeline: Pipeline, text: str, type_: Type, value: Any, most_members: int | None = None
) -> Iterator[tuple[str, Type, Any]]:
    """The numbers, tests and characters that can be read from a value."""
    inner: list[tuple[str, Type, Any]] = []
    match type_:
        case EnumType():
            members = enumerate(type_.members[:most_members])
            yield from ((f"{text} == {member}", BOOL, value == at) for at, member in members)
        case ListType():
            yield f"count({text})", types.INT, len(value)
        case PerType():
            items = zip(type_.enum.members[:most_members], value, strict=False)
            inner = [(f"{text}[{member}]", type_.item, each) for member, each in items]
        case RecordType():
            fields = zip(type_.fields.items(), value, strict=True)
            inner = [
                (f"{text}.{n}", t, each) for (n, t), each in fields if pipeline.reads((type_, n))
            ]
        case _ if type_ in (BOOL, CHARACTER) or types.is_numeric(type_):
            yield text, type_, value
    for part in inner:
        yield from parts_of(pipeline, *part, most_members)


def bare_options(choice: Choice) -> str:
    return " ".join(choice.options.span.text.split()) if choice.options else "everyone"


def options_text(choice: Choice) -> str:
    """In brackets unless it is one word or one list."""
    text = bare_options(choice)
    return text if text.isidentifier() or (text[0] == "[" and "]" not in text[:-1]) else f"({text})"


def option_text(choice: Choice, option: Any) -> str:
    members = types.members_of(choice.type)
    return members[option] if members else outcome_text(option)


def picking(choice: Choice, one: str, end: str, key: str) -> str:
    """The option whose `key` is at that `end`, which is lowest or highest."""
    return f"first({one} for {one} in {options_text(choice)} by {end} {key})"


def comparison(left: str, right: str, ratio: Fraction, limit: Fraction, is_low: bool) -> str:
    """`left <= right * ratio + limit` if it `is_low`, and otherwise its opposite."""
    bound = outcome_text(limit)
    if ratio == -1:
        left += f" + {right}"
    elif ratio:
        bound = right + f" * {outcome_text(ratio)}" * (ratio != 1)
        if limit:
            bound += f" {'-' if limit < 0 else '+'} {outcome_text(abs(limit))}"
    return f"{left} {'<=' if is_low else '>'} {bound}"


def if_else(test: str, then: str, otherwise: str) -> str:
    if (then, otherwise) == ("true", "false"):
        return test
    return f"if {test} then {f'({then})' if then.startswith('if ') else then} else {otherwise}"
