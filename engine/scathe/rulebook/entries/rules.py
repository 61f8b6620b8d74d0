"""A condition, table, action, modifier or formula, in full."""

from collections.abc import Sequence

from scathe.rulebook.document import Block, Bullets, Facts, Item, PrintedTable, facts, lines
from scathe.rulebook.entries.conditions import Conditions
from scathe.rulebook.entries.modifiers import ONE_OF_A_KIND, term_item
from scathe.rulebook.entries.table_chances import TableChances
from scathe.rulebook.entries.tables import TableLayout
from scathe.rulebook.phrasing import declarations
from scathe.rulebook.phrasing.naming import heading, words
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.phrasing.steps import procedure
from scathe.rulebook.text import Styled, joined
from scathe.semantics import tree
from scathe.semantics.program import Action, Condition, Formula, Modifier, Table
from scathe.semantics.types import BOOL, NOTHING

HeadedRule = Condition | Table | Action | Modifier | Formula

_STACKS = {"sum": "Add up", "highest": "Highest of", "lowest": "Lowest of"}


class RuleWriter:
    def __init__(self, phrases: Phrases, has_chances: bool = True) -> None:
        self.phrases = phrases
        self.names = phrases.names
        self.conditions = Conditions(phrases)
        self._chances = TableChances(phrases) if has_chances else None

    def in_full(self, rule: HeadedRule) -> Sequence[Block]:
        match rule:
            case Condition():
                return self.conditions.facts(rule)
            case Table():
                return self._table(rule)
            case Action():
                return self._action(rule)
            case Modifier():
                return self._modifier(rule)
            case Formula():
                return self._formula(rule)

    def grid(self, table: Table) -> PrintedTable:
        chances = self._chances.of(table) if self._chances else None
        return TableLayout(self.phrases, table).grid(chances)

    def _given(self, rule: Table | Action | Modifier | Formula) -> tuple[str, list[Item]]:
        return "Given", declarations.inputs(self.phrases, rule.entry.inputs, rule.inputs)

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
            ("Preceded by", lines(self.names.links("conditions", action.preceded_by))),
            ("Result", lines(result)),
            _depth(entry.depth),
        )
        steps = procedure(self.phrases, action.own_steps)
        return [*about, *[Bullets(steps)] * bool(steps)]

    def _modifier(self, modifier: Modifier) -> list[Facts]:
        terms = [term_item(self.phrases, modifier, term) for term in modifier.terms]
        stack = _STACKS[modifier.entry.stack], terms or [Item(["Nothing: 0."])]
        kinds = lines([ONE_OF_A_KIND]) if any(term.kind for term in modifier.terms) else []
        return facts(self._given(modifier), stack, ("Kinds", kinds))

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


def _depth(depth: int | None) -> tuple[str, list[Item]]:
    times = "once" if depth == 1 else f"{depth} times"
    return "Limit", lines([] if depth is None else [f"it leads back to itself at most {times}"])
