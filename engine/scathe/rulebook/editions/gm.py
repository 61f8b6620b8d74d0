"""The GM's edition: every rule in full, step by step."""

from collections.abc import Container

from scathe.rulebook.document import Chapter, Glossary, Paragraph, Section, anchor, paragraphs
from scathe.rulebook.editions.house_rules import house_rules
from scathe.rulebook.entries.glossary import definition
from scathe.rulebook.entries.rosters import in_stat_tables, stat_table
from scathe.rulebook.entries.rules import HeadedRule, RuleWriter
from scathe.rulebook.phrasing.naming import heading
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.semantics.program import Program

_LEADS = {
    "Actions": "Follow the steps in order. “Stop here” ends the whole action. Brackets after a "
    "rule's name hold what it is given, and a name in italics lasts only for that use.",
    "Procedures": "Only other rules call for these.",
    "Modifiers": "A term counts only when it applies. With none, the modifier is 0.",
    "Profiles": "How each kind of character differs from a new one.",
    "Choices": "The default is the answer that is taken when nobody is asked.",
    "The sheet": "A change that would take a value past its bounds stops at them.",
}


class GmEdition:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.ruleset = program.ruleset
        self.phrases = Phrases(program)
        self.writer = RuleWriter(self.phrases)

    def chapters(self) -> list[Chapter]:
        ruleset, phrases = self.ruleset, self.phrases
        internal = {name for name, action in ruleset.actions.items() if action.internal}
        return [
            house_rules(phrases, phrases.names.revisions.changes),
            self._rules("Conditions", "conditions"),
            self._rules("Tables", "tables"),
            self._rules("Actions", "actions", but=internal),
            self._rules("Procedures", "actions", but=ruleset.actions.keys() - internal),
            self._rules("Modifiers", "modifiers"),
            self._rules("Formulas", "formulas"),
            self._glossary("Choices", "choices"),
            self._glossary("The sheet", "sheet"),
            self._glossary("Shared by all", "shared"),
            Chapter("Rosters", (), [stat_table(phrases, r) for r in ruleset.rosters.values()]),
            self._glossary("Profiles", "profiles", but=in_stat_tables(ruleset)),
            self._glossary("Fixed values", "constants"),
            self._glossary("Dice", "dice"),
            self._glossary("Terms", "enums", "records", "events"),
        ]

    def _rules(self, title: str, section: str, but: Container[str] = ()) -> Chapter:
        rules = getattr(self.program, section)
        found = [self._section(section, rule) for name, rule in rules.items() if name not in but]
        return Chapter(title, _lead(title) if found else [], found)

    def _section(self, section: str, rule: HeadedRule) -> Section:
        names, entry = self.phrases.names, rule.entry
        prose, notes = paragraphs(names.description(entry)), names.notes(section, entry)
        in_full = self.writer.in_full(rule)
        return Section(anchor(section, entry.name), heading(entry), [*prose, *in_full, *notes])

    def _glossary(self, title: str, *sections: str, but: Container[str] = ()) -> Chapter:
        found = [
            definition(self.phrases, section, name)
            for section in sections
            for name in self.ruleset.section(section)
            if name not in but
        ]
        return Chapter(title, [*_lead(title), Glossary(found)] if found else [])


def _lead(title: str) -> list[Paragraph]:
    return paragraphs(_LEADS.get(title, ""), "key")
