"""A modifier's term, as it stands under its modifier and under its condition."""

from scathe.rulebook.document import Item
from scathe.rulebook.phrasing.grammar import PHRASE, SUM
from scathe.rulebook.phrasing.naming import words
from scathe.rulebook.phrasing.noun_phrases import THE_CHARACTER
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import Styled, Text, plain, sentence
from scathe.semantics import tree
from scathe.semantics.program import Modifier, Term

ONE_OF_A_KIND = "of each kind, only the highest bonus and the lowest penalty count"
_BOUNDS = {"lowest": " is at most ", "highest": " is at least "}


def term_item(phrases: Phrases, modifier: Modifier, term: Term) -> Item:
    names, is_sum = phrases.names, modifier.entry.stack == "sum"
    value = _signed(phrases, term.value) if is_sum else phrases.text(term.value, PHRASE)
    text: Text = [Styled("strong", term.label), ": ", *value, *_kind(term)]
    path = ("modifiers", modifier.entry.name, "terms", term.entry.name)
    if term.condition:
        path = ("conditions", term.condition, "modifies", modifier.entry.name)
        held = names.link("conditions", term.condition)
        if held.text.lower() == term.label.lower():
            text[0] = held
        else:
            being = phrases.being([term.condition])
            text += [f" while {THE_CHARACTER} ", *being, "," * bool(term.when)]
    text = sentence([*text, *phrases.occasion(term.when)])
    return Item([*text, *names.described(term.entry)], notes=names.part_notes(term.entry, *path))


def term_as_effect(phrases: Phrases, modifier: Modifier, term: Term) -> Text:
    link = phrases.names.link("modifiers", modifier.entry.name)
    if bound := _BOUNDS.get(modifier.entry.stack):
        text = [link, bound, *phrases.text(term.value, PHRASE)]
    else:
        text = [*_signed(phrases, term.value), *_kind(term), " to ", link]
    return sentence([*text, *phrases.occasion(term.when)])


def _signed(phrases: Phrases, value: tree.Expr) -> Text:
    text = phrases.text(value, SUM)
    if plain(text).startswith("the "):
        return ["+(", *text, ")"]
    match value:
        case tree.Operation(operator="negate", operands=[size]) if plain(text).startswith("−the "):
            return ["−(", *phrases.text(size, SUM), ")"]
    return text if plain(text).startswith("−") else ["+", *text]


def _kind(term: Term) -> Text:
    return [f" ({words(term.kind)})"] if term.kind else []
