"""The entries that are too small for a heading: fields, choices, constants and the like."""

from collections.abc import Callable

from scathe.rulebook.document import Headword, Item, anchor, lines
from scathe.rulebook.entries.rosters import held_and_chosen
from scathe.rulebook.phrasing import declarations
from scathe.rulebook.phrasing.naming import heading, words
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import Styled, Text, capital, joined, plain, sentence
from scathe.semantics import tree
from scathe.semantics.display import number_text
from scathe.semantics.types import BOOL
from scathe.support.wording import plural


def definition(phrases: Phrases, section: str, name: str) -> Headword:
    names, entry = phrases.names, phrases.program.ruleset.section(section)[name]
    text, parts, notes = _WRITERS[section](phrases, name)
    item = Item([*text, *names.described(entry)], parts, [*names.notes(section, entry), *notes])
    return Headword(anchor(section, name), heading(entry), item)


def _choice(phrases: Phrases, name: str) -> Item:
    choice = phrases.program.choices[name]
    asked = "The GM" if choice.entry.by == "gm" else "The player"
    question = phrases.template(choice.ask)
    parts = declarations.inputs(phrases, choice.entry.inputs, choice.inputs, "Given ")
    if choice.options:
        parts += lines(["options: ", *phrases.alternatives(choice.options)])
    elif choice.type is not BOOL:
        parts += lines(["options: ", *declarations.kind_text(phrases, choice.type)])
    if not phrases.for_players:
        default = sentence(["by default: ", *phrases.answer(choice.default, "yes if ")])
        parts.append(Item(default, notes=phrases.names.setting_notes(choice.entry.default)))
    text: Text = [asked, " is asked: “", *question, "”"] if question else [asked, " decides."]
    if name in phrases.program.unseen:
        text += [" Where several choose at once, no answer is shown until all are in."]
    return Item(text, parts)


def _field(phrases: Phrases, name: str) -> Item:
    program = phrases.program
    entry, slot = program.ruleset.fields[name], program.fields[name]
    text = declarations.slot_text(phrases, slot)
    if start := program.start.values.get(name) or (entry.value and slot.default):
        text += ["; it starts as ", *phrases.answer(start, "whether ")]
    return Item(sentence(text))


def _profile(phrases: Phrases, name: str) -> Item:
    start = phrases.program.profiles[name]
    parts: list[Text] = [
        [phrases.names.link("sheet", field), ": ", *phrases.cell(value)]
        for field, value in start.values.items()
    ]
    parts += held_and_chosen(phrases, start)
    return Item(sentence(joined(parts, "; ") or ["it starts as any character does"]))


def _constant(phrases: Phrases, name: str) -> Item:
    entry, value = phrases.program.ruleset.constants[name], phrases.program.constants[name].default
    assert value
    text = phrases.cell(value)
    if worked := phrases.constant_value(name):
        how = [] if worked.replace(" and ", ", ") == plain(text) else [", which is ", *text]
        text = [Styled("strong", worked), *how]
    notes = phrases.names.setting_notes(entry.value)
    return Item(capital(text) + ["."] * bool(entry.description), notes=notes)


def _die(phrases: Phrases, name: str) -> Item:
    die = phrases.program.names.dice[name]
    if die.enum:
        faces = "; ".join(" and ".join(map(words, die.symbols(f))) or "blank" for f in die.faces)
    else:
        faces = ", ".join(map(number_text, die.faces))
    return Item([f"A die with {plural(die.sides, 'face')}: {faces}."])


def _enum(phrases: Phrases, name: str) -> Item:
    enum = phrases.program.ruleset.enums[name]
    told = {each.name: phrases.names.described(each) for each in enum.meanings}
    members = [member.text for member in enum.members]
    if not any(map(told.get, members)):
        return Item(sentence(joined([words(member)] for member in members)))
    parts = []
    for member in members:
        lead, meaning = capital([Styled("name", words(member))]), told.get(member, [])
        parts.append(Item([*lead, ":" if meaning else ".", *meaning]))
    return Item([] if enum.description else ["One of these."], parts)


def _record(phrases: Phrases, name: str) -> Item:
    record, names, slots = phrases.program.ruleset.records[name], phrases.program.names, []
    for field, type_ in names.records[name].fields.items():
        variable = tree.Variable(field, type_, record.span, "input")
        slots.append(tree.Slot(variable, names.record_default(name, field), None, None))
    return Item(["Each one has these parts."], declarations.inputs(phrases, record.fields, slots))


_WRITERS: dict[str, Callable[[Phrases, str], Item]] = {
    "choices": _choice,
    "sheet": _field,
    "shared": _field,
    "profiles": _profile,
    "constants": _constant,
    "dice": _die,
    "enums": _enum,
    "records": _record,
    "events": lambda *_: Item(["A moment in play."]),
}
