"""Setting a field by hand, to an expression or to a value written as the sheet shows it."""

import json
import re
from fractions import Fraction
from typing import Any, NamedTuple

from scathe.diagnostics import ScatheError
from scathe.ir.slots import field_slot
from scathe.model.written import TRUTHS, typed_in
from scathe.play.state import State
from scathe.play.turn import Turn
from scathe.semantics import tree, types
from scathe.semantics.checking.user_input import request, written_dice
from scathe.semantics.display import show
from scathe.semantics.inference import values
from scathe.semantics.program import Program
from scathe.semantics.types import EnumType, ListType, PerType, RecordType, Type
from scathe.support import limits
from scathe.support.wording import printable, spoken

_DIGITS = rf"\d{{1,{limits.DIGITS}}}"


class Settable(NamedTuple):
    """A field, or one `member` of a field that has a value for each."""

    title: str
    field: str
    type: Type
    member: int | None = None
    has_members: bool = False


def places(program: Program) -> dict[str, Settable]:
    """By how a step names each."""
    found = {}
    for name, entry in program.ruleset.fields.items():
        type_ = program.fields[name].variable.type
        found[name] = Settable(entry.label, name, type_)
        if isinstance(type_, PerType):
            found[name] = found[name]._replace(has_members=True)
            for at, member in enumerate(type_.enum.members):
                title = f"{entry.label}: {spoken(member)}"
                found[f"{name}[{member}]"] = Settable(title, name, type_.item, at)
    return found


def shown(state: State, who: int) -> dict[str, str]:
    """The value of each place, as a person reads it."""
    texts = {}
    for name, place in places(state.machine.program).items():
        whole = state.get(field_slot(state.machine.program, place.field), who)
        value = whole if place.member is None else whole[place.member]
        texts[name] = show(value, place.type, state.cast)
    return texts


def assign(turn: Turn, target: str, text: str, who: int) -> None:
    """An expression that fits is worked out. If neither reading fits, its error is the one told."""
    place, cast = places(turn.program).get(target), turn.state.cast
    if place:
        # A shown text may look like an expression, or hold the commas that part a list.
        if text.split() == printable(shown(turn.state, who)[target]).split():
            return
        try:
            with request(turn.program, cast) as scope:
                values.expression(scope, typed_in(text, "<value>"), place.type)
        except ScatheError:
            if (value := _read(text.strip(), place.type, turn.state)) is not None:
                with request(turn.program, cast) as scope:
                    where = values.expression(scope, typed_in(target, "<field>"), place.type)
                literal = tree.Literal(place.type, typed_in(text, "<value>").span, value)
                turn.run((tree.Assign(where, "=", literal),), who, where.span)
                return
    turn.do(json.dumps(f"{target} = {text}", ensure_ascii=False), who)  # JSON is YAML, quoted


def _loose(text: str) -> str:
    return " ".join(spoken(text).lower().split())


def _read(text: str, type_: Type, state: State) -> Any:
    """The value that `show` gives as this text, or None."""
    match type_:
        case EnumType():
            return {_loose(name): at for at, name in enumerate(type_.members)}.get(_loose(text))
        case ListType():
            items = [_read(part, type_.item, state) for part in _parts(text)]
            return None if None in items or len(items) > limits.LIST_LENGTH else tuple(items)
        case PerType():
            return _labelled(_parts(text), type_.fields, state)
        case RecordType():
            head, _, rest = text.removesuffix(")").partition(" (")
            heads = [] if _loose(head) == _loose(type_.name) else [head]
            return _labelled(heads + _parts(rest), type_.fields, state, bare=True)
        case types.TEXT:
            return text
        case types.DICE:
            return written_dice(state.machine.program, text)
        case types.BOOL:
            return TRUTHS.get(text.lower())
        case types.CHARACTER:
            return {"nobody": types.NOBODY, **{name: at for at, name in enumerate(state.cast)}}.get(
                text
            )
    number = re.fullmatch(rf"-?{_DIGITS}(/(?!0+$){_DIGITS})?", text.replace("−", "-"))
    if number is None or (number[1] and type_ is types.INT):
        return None
    return Fraction(number[0]) if number[1] else int(number[0])


def _parts(text: str) -> list[str]:
    """Split at the commas that are outside brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(r"[(),]", text):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if mark[0] == "," and depth == 0:
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
    return [] if text in ("", "none") else [*parts, text[start:].strip()]


def _labelled(
    parts: list[str], fields: dict[str, Type], state: State, bare: bool = False
) -> tuple[Any, ...] | None:
    """Fields in order, each after its name. With `bare`, members and texts have no name."""
    found: list[Any] = []
    labels = tuple(f"{_loose(name)} " for name in fields)
    for name, type_ in fields.items():
        part, label = parts[0] if parts else "", _loose(name)
        if type_ is types.BOOL:
            found.append(_loose(part) == label)
            parts = parts[_loose(part) in (label, f"not {label}") :]
            continue
        if bare and type_ is types.TEXT and (not part or _loose(part).startswith(labels)):
            found.append("")  # an empty text is not shown
            continue
        if not (bare and (type_ is types.TEXT or types.members_of(type_))):
            if _loose(part[: len(name) + 1]) != label:
                return None
            part = part[len(name) + 1 :]
        found.append(_read(part, type_, state))
        parts = parts[1:]
    return None if parts or None in found else tuple(found)
