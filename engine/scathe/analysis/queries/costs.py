"""What each row of a grid costs, as its characters stand before the scenario begins."""

from dataclasses import replace
from fractions import Fraction

from scathe.analysis.queries.axes import Axis
from scathe.analysis.queries.odds import odds
from scathe.diagnostics import Problems, problem
from scathe.loading.profiles import lineage
from scathe.model.ruleset import Report
from scathe.model.written import typed_in
from scathe.semantics.checked_rules import Rules, Settings
from scathe.semantics.checking.checker import check_ruleset
from scathe.semantics.flow.dependencies import ROLLS, effects_of
from scathe.semantics.program import cast_names, places_of
from scathe.semantics.types import INT, NUMBER
from scathe.support.wording import suggest


def cost_names(rules: Rules) -> dict[str, str]:
    """The titles of what may be a cost: numbers on the sheet, and formulas of no inputs or dice."""
    program, ruleset = rules.program, rules.program.ruleset
    found = {
        name: entry.label
        for name, entry in ruleset.fields.items()
        if name not in ruleset.shared and program.fields[name].variable.type in (INT, NUMBER)
    }
    return found | {
        name: formula.entry.label
        for name, formula in program.formulas.items()
        if not formula.inputs and formula.value.type in (INT, NUMBER)
        if ROLLS not in effects_of(program, formula.value)
    }


def costs_of(
    rules: Rules, name: str, rows: Axis, cost: str, settings: Settings
) -> dict[str, Fraction]:
    """A group's or a side's is the sum of its characters'."""
    span = typed_in(cost, "<cost>").span
    if cost not in (known := cost_names(rules)):
        fix = suggest(cost, known, "add one to the sheet")
        raise problem("unknown-name", f"no number on the sheet is called '{cost}'", span, fix)
    costing, found = _reporting(rules, name, _total(rules, name, rows, cost)), {}
    for row in rows.values:
        first, *others = odds(costing, name, settings={**settings, rows.setting: row}).report[
            "cost"
        ]
        if others:
            message = f"'{cost}' is rolled for {row}, so it is no one cost"
            raise problem("impure", message, span, "name a field that has a fixed value")
        found[row] = Fraction(first)
    return found


def _total(rules: Rules, name: str, rows: Axis, cost: str) -> str:
    scenario, who = rules.program.scenarios[name], rows.who
    if len(scenario.cast) == 1:
        return cost
    if who and places_of(scenario, who) is None:  # a profile
        heirs = (s.name for s in scenario.entry.cast if who in lineage(rules.program.ruleset, s))
        who = next((each.text for each in heirs if each), None)
    if who is None:
        message = f"'{rows.setting}' is no one character's, so the rows have no '{cost}'"
        fix = f"name whose it is, as in {cast_names(scenario.cast)[0]}.{rows.setting}"
        raise problem("arguments", message, None, fix + ", or leave out the cost")
    if who in scenario.groups:
        return f"sum(one_of_{who}.{cost} for one_of_{who} in {who})"
    return f"{who}.{cost}"


def _reporting(rules: Rules, name: str, text: str) -> Rules:
    """The scenario with nothing left to do but report this."""
    ruleset, value, problems = rules.program.ruleset, typed_in(text, "<cost>"), Problems()
    report = Report(name="cost", span=value.span, value=value)
    entry = replace(
        ruleset.scenarios[name], reports=(report,), steps=(), repeat=None, until=None, rounds=None
    )
    program = check_ruleset(replace(ruleset, scenarios={name: entry}, examples={}), problems)
    problems.raise_errors()
    return Rules(program, [], rules.files, rules.arguments)
