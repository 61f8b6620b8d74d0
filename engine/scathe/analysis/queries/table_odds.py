"""The odds of each row of a table."""

from collections.abc import Mapping
from typing import Any

from scathe.analysis.caveats import with_caveats
from scathe.analysis.exact.chain import Progress
from scathe.analysis.measures import roughest
from scathe.analysis.methods import Approach, Query, answer, exact
from scathe.analysis.queries import as_scenario
from scathe.analysis.results import Answer, Chances, Odds, with_report
from scathe.diagnostics import advice, problem
from scathe.loading.arguments import as_pairs
from scathe.semantics.checked_rules import Rules, Settings
from scathe.semantics.checking.user_input import request, type_inputs
from scathe.semantics.flow.dependencies import ROLLS, effects_of
from scathe.semantics.program import Program, Table, input_slots
from scathe.semantics.table_rows import row_chances
from scathe.semantics.tree import Expr
from scathe.semantics.types import INT


def table_odds(
    rules: Rules, name: str, settings: Settings, approach: Approach, progress: Progress | None
) -> Answer:
    own = {slot.variable.name for slot in input_slots(rules.program, name)}
    rules = rules.with_settings({k: v for k, v in settings.items() if k not in own}, [name])
    program, table = rules.program, rules.program.tables[name]
    is_keyed = len(table.keys) > 1 or table.keys[0].type is not INT  # as by `[place, d6]`
    if not (has_rolled_key(program, table) if is_keyed else table.keys[0].value):
        fix = "give its dice with " + advice.option("roll") + ", or with 'roll:' in a rule file"
        fix = "ask for the odds of a scenario that looks it up" if is_keyed else fix
        message = f"'{name}' is not rolled, so it has no odds"
        raise problem("no-dice", message, table.entry.span, fix)
    slots, given = input_slots(program, name), {k: v for k, v in settings.items() if k in own}
    with request(program) as scope:
        inputs = type_inputs(program, scope, name, slots, as_pairs(given), table.entry.span)
    instead = f"{rules.command('simulate', 'NAME')}, where NAME is a scenario that rolls the table"
    if is_keyed:
        named = [inputs[slot.variable.name] for slot in slots[len(table.inputs) :]]
        asked = [Query(rules, as_scenario.keyed_scenario(program, table, inputs, named), instead)]
    else:
        asked = [_roll_query(rules, table, inputs)]
        if final := as_scenario.final_row_scenario(program, table, inputs):
            asked.append(Query(rules, final, instead))
    parts, rows = _by_one_method(asked, approach, progress), {}
    for label, chances in (each for part in parts for each in part.report.items()):
        by_place: Mapping[int, Any] = chances if is_keyed else row_chances(table, chances)
        rows[label] = Chances({table.rows[at].label: chance for at, chance in by_place.items()})
    return with_caveats(with_report(parts[-1], rows), asked[-1].warnings)


def _by_one_method(
    asked: list[Query], approach: Approach, progress: Progress | None
) -> list[Answer]:
    """As one set of odds has one method."""
    parts = [answer(each, approach, progress) for each in asked]
    if len(methods := {each.method for each in parts}) == 1:
        return parts
    return [answer(each, approach._replace(method=roughest(methods)), progress) for each in asked]


def has_rolled_key(program: Program, table: Table) -> bool:
    return any(key.value and ROLLS in effects_of(program, key.value) for key in table.keys)


def roll_odds(rules: Rules, table: Table, inputs: dict[str, Expr]) -> Odds:
    """The odds of each total of a table's roll."""
    return exact(_roll_query(rules, table, inputs))


def _roll_query(rules: Rules, table: Table, inputs: dict[str, Expr]) -> Query:
    instead = rules.command("simulate", "--expr", table.keys[0].name)
    return Query(rules, as_scenario.table_scenario(rules.program, table, inputs), instead)
