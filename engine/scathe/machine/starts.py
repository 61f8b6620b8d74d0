"""Lowering the start of a character, and the parts of a scenario."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from scathe.checks.dependencies import field_order
from scathe.checks.program import Scenario, Start
from scathe.checks.tree import Expr, Steps
from scathe.machine import conditions
from scathe.machine.flow import Set
from scathe.machine.slots import SlotKey
from scathe.machine.steps import Body
from scathe.machine.unit import Unit, tuple_code


def start_character(body: Body, start: Start, unbounded: Collection[str] = ()) -> None:
    """Fill in the current character's sheet and conditions."""
    program = body.unit.program
    values = {}
    for name in field_order(program, start):
        expr = start.values.get(name) or program.sheet[name].default
        assert expr
        values[name] = body.keep(body.code(expr))
        body.record("event", "'start'", program.sheet[name], body.me)
        body.emit(Set(body.unit.slot(SlotKey("field", name), body.me), values[name]))
    for name in start.conditions:
        conditions.set_held(body, name, body.me, True)
    for name, value in values.items():
        if name not in unbounded:
            field = program.sheet[name]
            body.refuse_outside(field, value, start.values.get(name) or field.default)


def name_cast(body: Body, cast: tuple[Start, ...]) -> None:
    body.variables |= {start.variable: str(who) for who, start in enumerate(cast) if start.variable}


def start_cast(body: Body, cast: tuple[Start, ...]) -> None:
    for who, start in enumerate(cast):
        with body.acting_as(str(who)):
            start_character(body, start)
    conditions.look(body)


class Parts(NamedTuple):
    """The names of a scenario's functions. Each takes the state and, unless solo, a 0."""

    begin: str
    opening: str
    round: str
    until: str
    rounds: str
    report: str


def lower_scenario(unit: Unit, scenario: Scenario) -> Parts:
    def part(name: str, write: Callable[[Body], None], result: bool = False) -> str:
        def with_cast(body: Body) -> None:
            body.me = "0"
            name_cast(body, scenario.cast)
            write(body)

        return unit.function(("", name), 0, with_cast, result).name

    def begin(body: Body) -> None:
        for slot in scenario.inputs:
            assert slot.default
            value = body.keep(body.silent(body.code(slot.default)))
            body.refuse_outside(slot, value, slot.default)
            body.emit(Set(body.variable(slot.variable), value))
        start_cast(body, scenario.cast)

    def steps(name: str, steps: Steps) -> str:
        return part(name, lambda body: body.steps(steps))

    def value(name: str, expr: Expr | None, otherwise: str) -> str:
        return part(name, lambda b: b.give(b.silent(b.code(expr)) if expr else otherwise), True)

    def report(body: Body) -> None:
        codes = [body.code(expr) + unit.whole(expr.type) for expr in scenario.reports.values()]
        body.give(body.silent(tuple_code(codes)))

    parts = Parts(
        part("begin", begin),
        steps("opening", scenario.steps),
        steps("round", scenario.repeat or ()),
        value("until", scenario.until, "False"),
        value("rounds", scenario.rounds, "0" if scenario.repeat is None else "None"),
        part("report", report, True),
    )
    unit.finish(Body)
    return parts
