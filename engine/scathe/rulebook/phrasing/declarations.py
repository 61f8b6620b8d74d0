"""Inputs, sheet fields and their types in English."""

from collections.abc import Sequence
from typing import assert_never

from scathe.model import ruleset as model
from scathe.rulebook.document import Item
from scathe.rulebook.phrasing.grammar import PHRASE
from scathe.rulebook.phrasing.naming import words
from scathe.rulebook.phrasing.parts_of_speech import article
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import Styled, Text, joined, sentence
from scathe.semantics import types
from scathe.semantics.tree import Slot
from scathe.semantics.types import EnumType, ListType, PerType, RecordType, Simple, Type

_MOST_SPELT_OUT = 4
_KINDS: dict[Type, str] = {
    types.INT: "a whole number",
    types.NUMBER: "a number",
    types.BOOL: "yes or no",
    types.TEXT: "a text",
    types.DICE: "dice",
    types.CHARACTER: "a character",
}


def kind_text(phrases: Phrases, type_: Type) -> Text:
    link = phrases.names.link
    match type_:
        case Simple():
            return [_KINDS.get(type_, str(type_))]
        case EnumType() if len(type_.members) <= _MOST_SPELT_OUT:
            return joined(([f"“{words(member)}”"] for member in type_.members), last=" or ")
        case EnumType():
            return ["any ", link("enums", type_.name)]
        case RecordType():
            record = link("records", type_.name)
            return [f"{article(record.text)} ", record]
        case ListType(EnumType() | RecordType() as item):
            section = "enums" if types.members_of(item) else "records"
            return ["a list of ", link(section, str(item)), " entries"]
        case ListType():
            return ["a list, each item of which is ", *kind_text(phrases, type_.item)]
        case PerType():
            return [*kind_text(phrases, type_.item), " for each ", link("enums", type_.enum.name)]
        case _:
            assert_never(type_)


def slot_text(phrases: Phrases, slot: Slot) -> Text:
    """Its kind and its bounds."""
    kind = kind_text(phrases, slot.variable.type)
    low, high = (bound and phrases.text(bound, PHRASE) for bound in (slot.low, slot.high))
    if low and high:
        return [*kind, ", from ", *low, " to ", *high]
    return [*kind, ", at least ", *low] if low else [*kind, ", at most ", *high] if high else kind


def inputs(
    phrases: Phrases, entries: Sequence[model.Slot], slots: Sequence[Slot], lead: str = ""
) -> list[Item]:
    items = []
    for entry, slot in zip(entries, slots, strict=True):
        text: Text = [lead, Styled("name", words(entry.name))]
        if entry.title and entry.title.lower() != words(entry.name).lower():
            text.append(f" ({entry.title})")
        text += [": ", *slot_text(phrases, slot)]
        if slot.default:
            text += ["; by default ", *phrases.answer(slot.default, "whether ")]
        text = [*sentence(text), *phrases.names.described(entry)]
        items.append(Item(text, notes=phrases.names.assumption(entry)))
    return items
