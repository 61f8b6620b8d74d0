"""The GM's edition: every rule in full, step by step."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from scathe.model.ruleset import Entry
from scathe.rulebook.document import (
    Block,
    Book,
    Chapter,
    Definition,
    Facts,
    Glossary,
    Grid,
    Item,
    Paragraph,
    Section,
    Steps,
    Styled,
    Text,
    anchor,
    capital,
    facts,
    joined,
    lines,
    paragraphs,
    plain,
    sentence,
)
from scathe.rulebook.editions.house_rules import house_rules
from scathe.rulebook.entries.conditions import ONE_OF_A_KIND, Conditions, kind_of, signed
from scathe.rulebook.entries.rosters import held_and_chosen, stat_table
from scathe.rulebook.entries.table_chances import TableChances
from scathe.rulebook.entries.tables import TableLayout
from scathe.rulebook.phrasing import declarations
from scathe.rulebook.phrasing.grammar import PHRASE
from scathe.rulebook.phrasing.naming import heading, words
from scathe.rulebook.phrasing.noun_phrases import THE_CHARACTER
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.phrasing.steps import headed, procedure
from scathe.semantics import tree
from scathe.semantics.flow.usage import named_in
from scathe.semantics.program import Action, Condition, Formula, Modifier, Program, Table, Term
from scathe.semantics.types import BOOL, NOTHING

_STACKS = {"sum": "Add up", "highest": "Highest of", "lowest": "Lowest of"}
_LEADS = {
    "Actions": "Follow the steps in order. “Stop here” ends the whole action. Brackets after a "
    "rule's name hold what it is given, and a name in italics lasts only for that use.",
    "Procedures": "Only other rules call for these.",
    "Modifiers": "A term counts only when it applies. With none, the modifier is 0.",
    "Profiles": "How each kind of character differs from a new one.",
    "Choices": "The default is the answer that is taken when nobody is asked.",
    "The sheet": "A change that would take a value past its bounds stops at them.",
}


class GmWriter:
    for_players = False

    def __init__(self, program: Program, has_chances: bool = True) -> None:
        self.program = program
        self.ruleset = self.program.ruleset
        self.phrases = Phrases(program, self.for_players)
        self.names = self.phrases.names
        self.conditions = Conditions(self.phrases)
        self._readers = _readers(program)
        self._chances = TableChances(self.phrases) if has_chances else None

    def book(self) -> Book:
        program, ruleset = self.program, self.ruleset
        menu = {name: each for name, each in program.actions.items() if not each.entry.internal}
        inner = {name: each for name, each in program.actions.items() if each.entry.internal}
        rosters = ruleset.rosters.values()
        # A house rule links to the profile that it changes, so that one keeps an entry of its own.
        tabled = {row.text for roster in rosters for row in roster.rows}
        tabled -= {c.path[1] for c in ruleset.changes if c.path[0] == "profiles" and c.path[1:]}
        tabled -= {name for name, profile in ruleset.profiles.items() if profile.assumed}
        chapters = [
            house_rules(self.phrases, self.names.changes),
            self._chapter("Conditions", "conditions", program.conditions),
            self._chapter("Tables", "tables", program.tables),
            self._chapter("Actions", "actions", menu),
            self._chapter("Procedures", "actions", inner),
            self._chapter("Modifiers", "modifiers", program.modifiers),
            self._chapter("Formulas", "formulas", program.formulas),
            _glossary("Choices", map(self._choice, program.choices)),
            _glossary("The sheet", map(self._field, ruleset.sheet)),
            _glossary("Shared by all", map(self._field, ruleset.shared)),
            Chapter("Rosters", (), [stat_table(self.phrases, each) for each in rosters]),
            _glossary("Profiles", (self._profile(k) for k in ruleset.profiles if k not in tabled)),
            _glossary("Fixed values", map(self._constant, ruleset.constants)),
            _glossary("Dice", map(self._die, ruleset.dice)),
            _glossary("Terms", self._terms()),
        ]
        return Book(ruleset.title, "gm", self.front(), chapters)

    def front(self) -> list[Paragraph]:
        return paragraphs(self.ruleset.description, "lead") + paragraphs(
            self.ruleset.source, "credit"
        )

    def in_full(self, section: str, rule: Any) -> Sequence[Block]:
        writers: dict[str, Callable[[Any], Sequence[Block]]] = {
            "conditions": self._condition,
            "tables": self._table,
            "actions": self._action,
            "modifiers": self._modifier,
            "formulas": self._formula,
        }
        return writers[section](rule)

    def definition(self, section: str, name: str) -> Definition:
        writers = {
            "constants": self._constant,
            "dice": self._die,
            "choices": self._choice,
            "enums": self._enum,
            "records": self._record,
        }
        return writers.get(section, self._field)(name)

    def _chapter(self, title: str, section: str, rules: Mapping[str, Any]) -> Chapter:
        sections = [
            Section(
                anchor(section, name),
                heading(rule.entry),
                [
                    *paragraphs(self.names.description(rule.entry)),
                    *self.in_full(section, rule),
                    *self.names.notes(section, rule.entry),
                ],
            )
            for name, rule in rules.items()
        ]
        return Chapter(title, paragraphs(_LEADS.get(title, "") * bool(sections), "key"), sections)

    def _condition(self, condition: Condition) -> list[Facts]:
        name, conditions = condition.entry.name, self.conditions
        effects = lines(*conditions.limits(condition))
        for modifier, term in conditions.terms[name]:
            text = [*sentence(conditions.term(modifier, term)), *self.names.described(term.entry)]
            effects.append(Item(text, notes=self.names.assumption(term.entry)))
        effects += (headed(self.phrases, *each) for each in conditions.procedures(condition))
        readers = joined([self.names.link(*reader)] for reader in self._readers[name])
        return facts(
            ("How it starts", lines(*conditions.starts(condition))),
            ("Effect", effects or lines(["none of its own"])),
            ("How it ends", lines(*conditions.ends(condition))),
            ("See also", lines(readers)),
        )

    def _given(self, rule: Table | Action | Modifier | Formula) -> tuple[str, list[Item]]:
        return "Given", declarations.inputs(self.phrases, rule.entry.inputs, rule.inputs)

    def grid(self, table: Table) -> Grid:
        return TableLayout(self.phrases, table).grid(
            self._chances.of(table) if self._chances else None
        )

    def _table(self, table: Table) -> list[Block]:
        columns = [
            Item([Styled("name", heading(column)), ".", *self.names.described(column)], notes=notes)
            for column in table.entry.columns
            if (notes := self.names.assumption(column)) or column.description
        ]
        about = facts(self._given(table), ("Columns", columns), _depth(table.entry.depth))
        return [self.grid(table), *about]

    def _action(self, action: Action) -> list[Block]:
        entry = action.entry
        kinds = joined([words(tag.text)] for tag in entry.tags)
        result = [] if action.type is NOTHING else declarations.kind_text(self.phrases, action.type)
        about = facts(
            ("Kind", lines(kinds)),
            self._given(action),
            ("Requires", lines(*map(self.phrases.test, action.requires))),
            ("Ruled out by", lines(self.names.barring(entry.name))),
            ("Preceded by", lines(self.names.conditions(action.preceded_by, " and "))),
            ("Result", lines(result)),
            _depth(entry.depth),
        )
        steps = procedure(self.phrases, action.own_steps)
        return [*about, *[Steps(steps)] * bool(steps)]

    def _modifier(self, modifier: Modifier) -> list[Facts]:
        terms = [self.term(modifier, term) for term in modifier.terms] or [Item(["Nothing: 0."])]
        kinds = lines([ONE_OF_A_KIND]) if any(term.kind for term in modifier.terms) else []
        return facts(
            self._given(modifier), (_STACKS[modifier.entry.stack], terms), ("Kinds", kinds)
        )

    def term(self, modifier: Modifier, term: Term) -> Item:
        phrases, is_sum = self.phrases, modifier.entry.stack == "sum"
        value = signed(phrases, term.value) if is_sum else phrases.text(term.value, PHRASE)
        text: Text = [Styled("strong", term.label), ": ", *value, *kind_of(term)]
        if term.condition:
            held = self.names.link("conditions", term.condition)
            if held.text.lower() == term.label.lower():
                text[0] = held
            else:
                text += [
                    f" while {THE_CHARACTER} ",
                    *phrases.being([term.condition], ""),
                    "," * bool(term.when),
                ]
        if term.when:
            text += self.phrases.occasion(term.when)
        path = ("modifiers", modifier.entry.name, "terms", term.entry.name)
        if term.condition:
            path = ("conditions", term.condition, "modifies", modifier.entry.name)
        notes = self.names.part_notes(term.entry, *path)
        return Item([*sentence(text), *self.names.described(term.entry)], notes=notes)

    def _formula(self, formula: Formula) -> list[Facts]:
        label = "True when" if formula.value.type is BOOL else "Value"
        return facts(self._given(formula), (label, self._cases(formula.value)))

    def _cases(self, value: tree.Expr, otherwise: str = "") -> list[Item]:
        """A chain of `if` gets a line for each of its cases."""
        match value:
            case tree.Operation(operator="if", operands=(test, then, rest)):
                lead = f"{otherwise}, if " if otherwise else "if "
                text = [lead, *self.phrases.test(test), ": ", *self.phrases.text(then)]
                return lines(text) + self._cases(rest, "otherwise")
        return lines([otherwise and f"{otherwise}: ", *self.phrases.text(value)])

    def _choice(self, name: str) -> Definition:
        choice = self.program.choices[name]
        asked = "The GM" if choice.entry.by == "gm" else "The player"
        question = self.phrases.template(choice.ask)
        parts = declarations.inputs(self.phrases, choice.entry.inputs, choice.inputs, "Given ")
        if choice.options:
            parts += lines(["options: ", *self.phrases.alternatives(choice.options)])
        elif choice.type is not BOOL:
            parts += lines(["options: ", *declarations.kind_text(self.phrases, choice.type)])
        default = ["by default: ", *self.phrases.answer(choice.default, "yes if ")]
        if not self.for_players:
            parts.append(
                Item(sentence(default), notes=self.names.setting_notes(choice.entry.default))
            )
        text: Text = [asked, " is asked: “", *question, "”"] if question else [asked, " decides."]
        if name in self.program.unseen:
            text += [" Where several choose at once, no answer is shown until all are in."]
        return self._defined("choices", choice.entry, text, parts)

    def _defined(
        self, section: str, entry: Entry, text: Text, parts: Iterable[Item] = ()
    ) -> Definition:
        text = [*text, *self.names.described(entry)]
        item = Item(text, list(parts), self.names.notes(section, entry))
        return Definition(anchor(section, entry.name), heading(entry), item)

    def _field(self, name: str) -> Definition:
        entry, slot = self.ruleset.fields[name], self.program.fields[name]
        text = declarations.kind_text(self.phrases, slot.variable.type)
        text += declarations.bounds_text(self.phrases, slot)
        start = self.program.start.values.get(name) or (entry.value and slot.default)
        if start:
            text += ["; it starts as ", *self.phrases.answer(start, "whether ")]
        section = "shared" if name in self.ruleset.shared else "sheet"
        return self._defined(section, entry, sentence(text))

    def _profile(self, name: str) -> Definition:
        start, link = self.program.profiles[name], self.names.link
        parts: list[Text] = [
            [link("sheet", field), ": ", *self.phrases.cell(value)]
            for field, value in start.values.items()
        ]
        parts += held_and_chosen(self.phrases, start)
        text = joined(parts, "; ") or ["it starts as any character does"]
        return self._defined("profiles", self.ruleset.profiles[name], sentence(text))

    def _constant(self, name: str) -> Definition:
        entry, value = self.ruleset.constants[name], self.program.constants[name].default
        assert value
        text, worked = self.phrases.cell(value), self.phrases.constant_value(name)
        if worked:
            how = [] if worked.replace(" and ", ", ") == plain(text) else [", which is ", *text]
            text = [Styled("strong", worked), *how]
        found = self._defined("constants", entry, capital(text) + ["."] * bool(entry.description))
        notes = [*found.item.notes, *self.names.setting_notes(entry.value)]
        return found._replace(item=found.item._replace(notes=notes))

    def _die(self, name: str) -> Definition:
        text = declarations.die_text(self.program.names.dice[name])
        return self._defined("dice", self.ruleset.dice[name], text)

    def _enum(self, name: str) -> Definition:
        enum = self.ruleset.enums[name]
        told = {each.name: self.names.described(each) for each in enum.meanings}
        members = [member.text for member in enum.members]
        if not any(map(told.get, members)):
            return self._defined("enums", enum, sentence(joined([words(m)] for m in members)))
        parts = []
        for member in members:
            lead, meaning = capital([Styled("name", words(member))]), told.get(member, [])
            parts.append(Item([*lead, ":" if meaning else ".", *meaning]))
        return self._defined("enums", enum, [] if enum.description else ["One of these."], parts)

    def _record(self, name: str) -> Definition:
        record, names, slots = self.ruleset.records[name], self.program.names, []
        for field, type_ in names.records[name].fields.items():
            variable = tree.Variable(field, type_, record.span, "input")
            slots.append(tree.Slot(variable, names.record_default(name, field), None, None))
        parts = declarations.inputs(self.phrases, record.fields, slots)
        return self._defined("records", record, ["Each one has these parts."], parts)

    def _terms(self) -> Iterable[Definition]:
        yield from map(self._enum, self.ruleset.enums)
        yield from map(self._record, self.ruleset.records)
        for event in self.ruleset.events.values():
            yield self._defined("events", event, ["A moment in play."])


def _readers(program: Program) -> dict[str, list[tuple[str, str]]]:
    """The rules that test each condition."""
    readers = defaultdict(list)
    for section in ("actions", "tables", "conditions", "modifiers", "formulas"):
        for name, rule in getattr(program, section).items():
            for held in named_in(rule.roots()):
                if held in program.conditions and held != name:
                    readers[held].append((section, name))
    return readers


def _glossary(title: str, definitions: Iterable[Definition]) -> Chapter:
    found = list(definitions)
    return Chapter(
        title, [*paragraphs(_LEADS.get(title, ""), "key"), Glossary(found)] * bool(found)
    )


def _depth(depth: int | None) -> tuple[str, list[Item]]:
    times = "once" if depth == 1 else f"{depth} times"
    return "Limit", lines([] if depth is None else [f"it leads back to itself at most {times}"])
