"""The chance of each row of a rolled table, where it is quick to work out."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from scathe.analysis.exact.budget import Budget
from scathe.analysis.exact.chain import Chain
from scathe.analysis.queries.as_scenario import table_scenario
from scathe.analysis.witnesses import Unplayable
from scathe.backends.python.metering import Exhausted, within_limits
from scathe.diagnostics import ScatheError
from scathe.ir.passes.pipeline import Pipeline
from scathe.rulebook.phrasing.naming import words
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import Styled, Text, joined
from scathe.semantics import tree
from scathe.semantics.dice.distributions import TooLarge, Weights, distribution
from scathe.semantics.flow.dependencies import rerolls
from scathe.semantics.program import Table
from scathe.semantics.ranges.plain_values import plain_value
from scathe.semantics.table_rows import row_chances
from scathe.semantics.tree import Expr

# Far below the limit for `scathe odds`, since a page is redrawn on every save.
_TABLE_WORK = 300_000
_WORK_AFTER_A_COSTLY_TABLE = 10_000


class RowChances(NamedTuple):
    rows: list[Fraction]
    caption: Text  # what they take for granted


class TableChances:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.program = phrases.program
        self._work = _TABLE_WORK

    def of(self, table: Table) -> RowChances | None:
        roll = table.keys[0].value
        if not table.entry.roll:
            rows = by_plain_dice(table, self._work)
            about = "Each chance is that of the dice alone." * (len(table.keys) > 1)
            return None if rows is None else RowChances(rows, [about])
        if not roll or not self.phrases.rolls(roll):
            return None
        inputs = {s.variable.name: plain_value(self.phrases.ranges, s) for s in table.inputs}
        try:
            rows = self._rolled(table, inputs)
        except Exhausted:
            self._work = _WORK_AFTER_A_COSTLY_TABLE
            return None
        except (ScatheError, Unplayable):
            return None
        caption = self._caption(table, roll, inputs)
        if caption and len(rows) > 1 and 1 in rows:
            return None  # what was assumed settles the roll, so 100% and 0% would mislead
        return RowChances(rows, caption)

    def _rolled(self, table: Table, inputs: dict[str, Expr]) -> list[Fraction]:
        machine = Pipeline(self.program, table_scenario(self.program, table, inputs))
        chain = Chain(machine, Budget(self._work))
        with within_limits(table.entry.span):
            endings, total = chain.start()
        weights = {chain.reports[-1 - number][0]: ways for number, ways in endings.items()}
        return _by_position(table, weights, total, allow_gaps=False)

    def _caption(self, table: Table, roll: Expr, inputs: dict[str, Expr]) -> Text:
        read, is_personal = set(), False
        for part in tree.walk([roll]):
            match part:
                case tree.Local(variable=variable):
                    read.add(variable.name)
                case tree.Use(kind="constant"):
                    pass
                case tree.Named():
                    is_personal = True
        given: list[Text] = [
            [Styled("name", words(name)), " is ", *self.phrases.text(value)]
            for name, value in inputs.items()
            if name in read
        ]
        if is_personal:
            given.insert(0, ["the character is new"])
        first = " are those of the first roll" * bool(rerolls(table))
        assumed: Text = [", and" * bool(first), " assume that ", *joined(given, last=" and ")]
        return ["The chances", first, *(assumed if given else []), "."] if given or first else []


def by_plain_dice(table: Table, work: int) -> list[Fraction] | None:
    """Where the last key is plain dice, each row's chance among those that share the others."""
    match table.keys[-1].value:
        case tree.Operation(operator="roll", operands=[tree.Literal(value=pool)]):
            with suppress(TooLarge):
                weights = distribution(pool, work)
                if len(weights) * len(table.rows) <= work:
                    return _by_position(table, weights, sum(weights.values()), allow_gaps=True)
    return None


def _by_position(table: Table, weights: Weights, whole: int, allow_gaps: bool) -> list[Fraction]:
    ways = row_chances(table, weights, allow_gaps=allow_gaps)
    return [Fraction(ways.get(at, 0), whole) for at in range(len(table.rows))]
