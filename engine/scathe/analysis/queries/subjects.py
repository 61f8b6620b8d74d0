"""What odds may be asked of: a scenario, a table or an expression, with its words."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from scathe.analysis.exact.chain import Progress
from scathe.analysis.labels import MEAN_ROUNDS
from scathe.analysis.methods import Approach
from scathe.analysis.queries.odds import expression_odds, odds
from scathe.analysis.queries.table_odds import has_rolled_key
from scathe.analysis.results import Answer
from scathe.diagnostics import advice, problem
from scathe.model import ruleset as model
from scathe.model.written import inline
from scathe.semantics.checked_rules import Rules, Settings, no_rules
from scathe.semantics.program import input_slots
from scathe.syntax.parser import is_name


@dataclass(frozen=True)
class Subject:
    """`rows` has a table's texts by band, and `inputs` names what only that table takes."""

    kind: Literal["scenario", "table", "expression"]
    name: str
    title: str
    description: str = ""
    roll: str = ""
    rows: dict[str, str] = field(default_factory=dict)
    inputs: tuple[str, ...] = ()
    given: Settings = field(default_factory=dict)  # the ending that its runs must have

    @property
    def listed(self) -> list[str]:
        """Rows to show even if they never come up. Under several keys, most never can."""
        return list(self.rows) if self.roll else []

    def odds(
        self, rules: Rules, approach: Approach, settings: Settings, progress: Progress | None
    ) -> Answer:
        method, trials, seed = approach
        how: dict[str, Any] = {"trials": trials, "seed": seed, "progress": progress}
        if self.kind == "expression":
            rules = rules.with_settings(settings, [])
            return expression_odds(self.name, rules, method=method, **how)
        return odds(rules, self.name, method=method, settings=settings, given=self.given, **how)


def of_expression(text: str) -> Subject:
    return Subject("expression", text, " ".join(text.split()))


def named(rules: Rules, name: str, given: Settings | None = None) -> Subject:
    """A table may go by its title. An unknown name is refused when its odds are asked."""
    ruleset = rules.program.ruleset
    if scenario := ruleset.scenarios.get(name):
        return Subject("scenario", name, scenario.label, scenario.description, given=given or {})
    if given:
        return Subject("scenario", name, name, given=given)
    if name not in ruleset.tables:
        titled = [key for key, each in ruleset.tables.items() if each.label.lower() == name.lower()]
        if len(titled) != 1:
            return Subject("scenario", name, name)
        name = titled[0]
    table = rules.program.tables[name]
    entry = table.entry
    return Subject(
        "table",
        name,
        entry.label,
        "" if is_bare(rules) else entry.description,
        inline(entry.roll) if entry.roll else "",
        {row.label: row_text(row.entry) for row in table.rows},
        tuple(slot.variable.name for slot in input_slots(rules.program, name)),
    )


def every(rules: Rules) -> list[Subject]:
    """The scenarios, or where there are none, the rolled tables."""
    program = rules.program
    rolled = [
        name
        for name, table in program.tables.items()
        if is_bare(rules) or table.entry.roll or has_rolled_key(program, table)
    ]
    if not (names := rules.scenarios or rolled):
        message = f"'{rules.id}' has no scenario and no rolled table"
        fix = "add one under 'scenarios'" + advice.at_terminal(", or ask with --expr")
        raise problem("arguments", message, None, fix)
    return [named(rules, name) for name in names]


def is_report(rules: Rules, name: str, measure: str) -> bool:
    """Whether a measure such as `wound=severe` begins with one of this scenario's labels."""
    scenario = rules.program.scenarios.get(name)
    label = measure.partition("=")[0].strip()
    return scenario is not None and label in (*scenario.reports, MEAN_ROUNDS)


def is_bare(rules: Rules) -> bool:
    return rules.program.ruleset.document is None


def row_text(row: model.Row) -> str:
    """What a row says, or else what its columns hold."""
    cells = (f"{key.text}: " * (key.text != "value") + inline(value) for key, value in row.cells)
    return " ".join((row.text or row.title).split()) or ", ".join(cells)


def only_constants(names: Iterable[str]) -> Rules:
    """No game, but constants to set, so that `dice(n, 6)` can be asked for any `n`."""
    constants = {name: 0 for name in names if is_name(name)}
    return no_rules(f"constants: {json.dumps(constants, ensure_ascii=False)}" if constants else "")
