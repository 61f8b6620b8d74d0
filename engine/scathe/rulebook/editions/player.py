"""The player's edition: each rule in the designer's words, or else in full."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

from scathe.diagnostics import Diagnostic
from scathe.model.prose import RULES
from scathe.model.ruleset import Change, Entry
from scathe.rulebook.document import (
    Block,
    Bullets,
    Chapter,
    Glossary,
    Headword,
    Item,
    Paragraph,
    PrintedTable,
    Section,
    anchor,
    paragraphs,
    targets,
)
from scathe.rulebook.editions.house_rules import house_rules
from scathe.rulebook.editions.reference_sheet import reference_sheet
from scathe.rulebook.entries.glossary import definition
from scathe.rulebook.entries.modifiers import ONE_OF_A_KIND, term_as_effect, term_item
from scathe.rulebook.entries.rules import RuleWriter
from scathe.rulebook.phrasing.naming import heading, words
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import Styled, Text, joined, sentence
from scathe.semantics import types
from scathe.semantics.checking.quotes import QUOTE, value_text
from scathe.semantics.flow.usage import inherited
from scathe.semantics.program import Action, Condition, Modifier, Program, Table, Term

_CHAPTERS = {
    "On the sheet": ("sheet",),
    "Shared by all": ("shared",),
    "Rolls and modifiers": ("formulas", "modifiers"),
    "What can happen": ("actions",),
    "Conditions": ("conditions",),
    "Tables": ("tables",),
    "Terms": ("dice", "enums", "records", "choices", "constants"),
}
_STACKS = {"sum": "Add", "highest": "Take the highest of", "lowest": "Take the lowest of"}
_HOW_TO_READ = (
    "Where a rule is given as steps, follow them in order. “Stop here” ends that rule, and "
    "brackets after a rule's name hold what it is given."
)

EntryKey = tuple[str, str]  # a section, and a name in it


class PlayerEdition:
    def __init__(self, program: Program, has_chances: bool = True) -> None:
        self.program = program
        self.ruleset = program.ruleset
        self.phrases = Phrases(program, for_players=True)
        self.names = self.phrases.names
        self.writer = RuleWriter(self.phrases, has_chances)

    def chapters(self) -> list[Chapter]:
        chapters = [self._house_rules()]
        for title, sections in _CHAPTERS.items():
            entries = self._shown(*sections)
            defined = [each for each in entries if isinstance(each, Headword)]
            blocks: list[Block] = [Glossary(defined)] * bool(defined)
            if "actions" in sections and any(self._in_full("actions")):
                blocks += paragraphs(_HOW_TO_READ, "key")
            chapters.append(Chapter(title, blocks, _sections(entries)))
        conditions, tables = (_sections(self._shown(each)) for each in ("conditions", "tables"))
        return [*chapters, reference_sheet(conditions, tables, self._numbers())]

    def undescribed(self) -> list[Diagnostic]:
        notes = []
        changed = {change.path[:2]: change.span for change in self.names.revisions.changes}
        for key, entry in self._in_full("formulas", "actions", "conditions"):
            fault, fix = "has no description", "say the whole rule in its 'description'"
            span = entry.span
            if entry.description:
                fault, span = "has changed since it was described", changed.get(key, span)
                fix = f"patch {'.'.join(key)}.description in the house rule, or quote its constants"
            message = f"'{entry.name}' {fault}, so the player's edition gives it in full"
            notes.append(Diagnostic("undescribed", message, span, fix, "note"))
        return notes

    def _in_full(self, *sections: str) -> Iterator[tuple[EntryKey, Entry]]:
        for section in sections:
            for name, entry in self.ruleset.section(section).items():
                if (section, name) in self._entries and not self.names.description(entry):
                    yield (section, name), entry

    def _shown(self, *sections: str) -> list[Section | Headword]:
        keys = ((section, name) for section in sections for name in self.ruleset.section(section))
        return [self._entries[key] for key in keys if key in self._entries]

    @cached_property
    def _entries(self) -> dict[EntryKey, Section | Headword]:
        """What players meet, and whatever the text of that names in turn."""
        keys = {
            anchor(section, name): (section, name)
            for sections in _CHAPTERS.values()
            for section in sections
            for name in self.ruleset.section(section)
        }
        found: dict[EntryKey, Section | Headword] = {}
        wanted = [key for key in keys.values() if self._is_met(*key)]
        while wanted:
            if (key := wanted.pop()) not in found:
                found[key] = self._entry(*key)
                wanted += (keys[target] for target in targets(found[key]))
        return found

    def _is_met(self, section: str, name: str) -> bool:
        is_described = bool(self.ruleset.section(section)[name].description)
        match section:
            case "actions":
                return not self.ruleset.actions[name].internal
            case "formulas":
                return is_described and types.is_numeric(self.program.formulas[name].value.type)
            case "enums":
                return is_described or bool(self.ruleset.enums[name].meanings)
            case "sheet" | "shared":
                return is_described
        return section in ("modifiers", "conditions", "tables", "dice")

    def _entry(self, section: str, name: str) -> Section | Headword:
        entry = self.ruleset.section(section)[name]
        prose = self.names.description(entry)
        if section in ("sheet", "shared") and prose:
            return Headword(anchor(section, name), heading(entry), Item(sentence([prose])))
        if section not in ("formulas", "modifiers", "actions", "conditions", "tables"):
            return definition(self.phrases, section, name)
        rule = getattr(self.program, section)[name]
        blocks: Sequence[Block]
        match rule:
            case Table():
                blocks = self._chart(rule)
            case Modifier():
                blocks = self._terms_of(rule)
            case Action() if prose:
                blocks = self._barred(rule)
            case Condition() if prose:
                blocks = self._untold_terms(rule, prose)
            case _:
                blocks = [] if prose else self.writer.in_full(rule)
        tags = rule.entry.tags if section == "actions" and prose else ()
        aside = ", ".join(words(tag.text) for tag in tags if tag.text != name)
        return Section(anchor(section, name), heading(entry), [*paragraphs(prose), *blocks], aside)

    def _barred(self, action: Action) -> list[Block]:
        held = self.program.forbidding(action.entry.name)
        links = self.names.barring(action.entry.name)
        # What stops a character from acting at all need not be said of every action.
        is_news = any(self.ruleset.conditions[name].can_act for name, _ in held)
        return [Paragraph(["Ruled out by ", *links, "."], "key")] if is_news else []

    def _chart(self, table: Table) -> list[Block]:
        notes: list[Text] = [
            [Styled("name", heading(column)), ":", *prose]
            for column in table.entry.columns
            if (prose := self.names.described(column))
        ]
        return [self.writer.grid(table), *[Paragraph(joined(notes, " "), "key")] * bool(notes)]

    def _terms_of(self, modifier: Modifier) -> list[Block]:
        """A condition's term stands under that condition alone, lest it be counted twice."""
        items = [self._own_term(modifier, term) for term in modifier.terms if not term.condition]
        held = dict.fromkeys(term.condition for term in modifier.terms if term.condition)
        if links := self.names.links("conditions", held):
            items.append(Item(["What these conditions give: ", *links, "."]))
        lead = f"{_STACKS[modifier.entry.stack]} those that apply:"
        blocks: list[Block] = [Paragraph([lead]), Bullets(items)] if items else []
        has_kinds = any(term.kind for term in modifier.terms)
        return blocks + [Paragraph(sentence([ONE_OF_A_KIND]))] * has_kinds

    def _own_term(self, modifier: Modifier, term: Term) -> Item:
        item, prose = term_item(self.phrases, modifier, term), self.names.described(term.entry)
        return item._replace(text=[Styled("strong", term.label), ":", *prose]) if prose else item

    def _untold_terms(self, condition: Condition, prose: str) -> list[Block]:
        """A description may be only flavour. A term is left to it if its figure is to be found."""
        items = []
        for modifier, term in self.writer.conditions.terms[condition.entry.name]:
            about = self.names.description(modifier.entry)
            figure = (value_text(self.phrases.ranges, term.value) or "").lstrip("−-")
            is_told = (
                figure in re.findall(r"\d+(?:[./]\d+)?", f"{prose} {about}") if figure else about
            )
            if own := self.names.described(term.entry):
                items.append(Item(own[1:]))
            elif not is_told and not (figure == "1" and term.kind and term.kind in prose.lower()):
                items.append(Item(term_as_effect(self.phrases, modifier, term)))
        return [Bullets(items)] if items else []

    def _numbers(self) -> list[tuple[str, str]]:
        """Of the constants that these rules use, those with a title or that no prose quotes."""
        constants = self.ruleset.constants
        marks = inherited(self.program, {name: 1 << at for at, name in enumerate(constants)})
        used = reduce(or_, (marks.get(n, 0) for s, n in self._entries if s in RULES), 0)
        shown = (self.ruleset.section(section)[name] for section, name in self._entries)
        quoted = {name for entry in shown for name in self._quoted(entry)}
        return [
            (heading(entry), f"{value}. {entry.description}" if entry.description else value)
            for at, (name, entry) in enumerate(constants.items())
            if used >> at & 1
            and (entry.title or name not in quoted)
            and (value := self.phrases.constant_value(name))
        ]

    def _quoted(self, entry: Entry) -> Iterator[str]:
        for key, prose in entry.braced:
            if key == "text" or (key == "description" and self.names.description(entry)):
                yield from (found["name"] for found in QUOTE.finditer(prose.text))
        for parts in ("terms", "modifies", "rows", "columns", "meanings"):
            yield from (name for part in getattr(entry, parts, ()) for name in self._quoted(part))

    def _house_rules(self) -> Chapter:
        listed = filter(self._is_listed, self.names.revisions.changes)
        return house_rules(self.phrases, listed, self._restated)

    def _is_listed(self, change: Change) -> bool:
        """Any other change shows only in the rule that is restated."""
        section, name = (*change.path, "")[:2]
        if section in ("conditions", "actions"):
            return name not in self.ruleset.section(section)
        return section in ("constants", "dice", "enums", "tables", "modifiers")

    def _restated(self, layer: int) -> Iterator[Block]:
        """Each changed rule in its new words. Of a table or a modifier, only the changed parts."""
        for section in RULES:
            for name in self.ruleset.section(section):
                entry = self._entries.get((section, name))
                if entry and self.names.revisions.is_changed(name, layer):
                    yield from _under_its_title(entry, section in ("tables", "modifiers"))


def _sections(entries: Iterable[Section | Headword]) -> list[Section]:
    return [each for each in entries if isinstance(each, Section)]


def _under_its_title(entry: Section | Headword, only_changed: bool) -> list[Block]:
    title = Styled("link", entry.title, entry.anchor)
    blocks = entry.blocks if isinstance(entry, Section) else [Paragraph(entry.item.text)]
    match _changed(blocks) if only_changed else blocks:
        case [Paragraph(text), *rest]:
            return [Paragraph([title, ". ", *text]), *rest]
        case [first, *rest]:
            return [Paragraph([title, ":"]), first, *rest]
    return []


def _changed(blocks: Sequence[Block]) -> list[Block]:
    """The rows and terms that bear a house rule's mark."""
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Bullets) and (items := [item for item in block.items if item.notes]):
            kept.append(Bullets([item._replace(notes=()) for item in items]))
        elif isinstance(block, PrintedTable):
            lines = [row for row in block.lines if any(i.notes for cell in row.cells for i in cell)]
            kept += [block._replace(lines=lines)] * bool(lines)
    return kept
