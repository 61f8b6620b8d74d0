"""The places that may not roll, choose or read what play can change."""

from collections.abc import Iterable
from functools import partial

from scathe.diagnostics import Problems
from scathe.semantics import tree
from scathe.semantics.flow.dependencies import CHOOSES, READS_SHARED, READS_SHEET, ROLLS, effects_in
from scathe.semantics.program import Program, Start, slot_parts
from scathe.semantics.tree import Expr
from scathe.support.wording import shortened

_NOT_FIXED = (ROLLS, CHOOSES, READS_SHEET, READS_SHARED)


def forbid_dice(
    program: Program,
    problems: Problems,
    place: str,
    roots: Iterable[Expr | None],
    forbidden: tuple[str, ...] = (ROLLS, CHOOSES),
) -> None:
    for root in filter(None, roots):
        for effect, expr in effects_in(program, root):
            if effect in forbidden:
                fix = "do it in a step, and keep the result in a sheet field or a 'let' name"
                if READS_SHEET in forbidden:
                    fix = "use constants and shared fields here, or set it in a step"
                if READS_SHARED in forbidden:
                    fix = "use only numbers and constants here; a formula can do more"
                message = f"'{shortened(expr.span.text)}' {effect}, and {place} may not"
                problems.error("impure", message, expr.span, fix)
                break


def check_purity(program: Program, problems: Problems) -> None:
    forbid, starts = partial(forbid_dice, program, problems), program.starts()
    forbid("a constant", slot_parts(*program.constants.values()), _NOT_FIXED)
    for name, record in program.names.records.items():
        defaults = [program.names.record_default(name, field) for field in record.fields]
        forbid("a record's default", defaults, _NOT_FIXED)
    shared = [s.values[name] for s in starts for name in s.values if name in program.shared]
    forbid(
        "a shared field", [*slot_parts(*program.shared.values()), *shared], (CHOOSES, READS_SHEET)
    )
    forbid("a field's default", [slot.default for slot in program.sheet.values()], (CHOOSES,))
    for start in starts:
        check_levels(program, start, problems)
    slots = [*program.sheet.values(), *program.shared.values(), *program.inputs()]
    slots += [held.level for held in program.conditions.values() if held.level]
    forbid("a bound", [bound for slot in slots for bound in (slot.low, slot.high)])
    forbid("'while'", [held.test for held in program.conditions.values()])
    for modifier in program.modifiers.values():
        forbid("a modifier", modifier.roots())
    for action in program.actions.values():
        forbid("'requires'", action.requires)
    for choice in program.choices.values():
        forbid("'ask'", tree.placeholders(choice.ask))
        forbid("'options'", [choice.options])
    for example in program.examples.values():
        forbid("an answer", [each for answers in example.answers.values() for each in answers])
    for scenario in program.scenarios.values():
        forbid("a scenario's setting", [scenario.rounds, *slot_parts(*scenario.inputs)], _NOT_FIXED)
        forbid("'until'", [scenario.until])
        forbid("a report", scenario.reports.values())


def check_levels(program: Program, start: Start, problems: Problems) -> None:
    """They are set before the sheet, whose defaults may read them."""
    forbid_dice(program, problems, "a starting level", start.levels.values(), _NOT_FIXED)
