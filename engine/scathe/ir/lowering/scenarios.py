"""Lowering a scenario: each of its parts, and the one loop over its rounds."""

from collections.abc import Callable

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering.assignment import refuse_outside
from scathe.ir.lowering.functions import with_callees
from scathe.ir.lowering.plays import play_round
from scathe.ir.lowering.starts import name_cast, start_cast
from scathe.ir.lowering.steps import Body
from scathe.ir.lowering.unit import Unit
from scathe.ir.ops import FALSE, ONE, ZERO, Const, Function, Module
from scathe.semantics.program import Scenario
from scathe.semantics.types import BOOL, INT
from scathe.support import limits

# The names of a scenario's functions. None takes an argument, and `main` runs the others.
BEGIN, OPENING, ROUND, MAIN = "begin", "opening", "round", "main"
UNTIL, ROUNDS, REPORT = "until", "rounds", "report"
PLAY = (OPENING, ROUND, UNTIL, ROUNDS, REPORT)  # `opening` and `rounds` only if they are written


def most_rounds(scenario: Scenario) -> int | None:
    """When one run is given up as unfinished. A scenario with `rounds` stops by itself."""
    return None if scenario.rounds else limits.ROUNDS


def lower_scenario(unit: Unit, scenario: Scenario) -> Module:
    """The start shares no function with play, so that each can be sliced for its own needs."""

    def part(name: str, write: Callable[[Body], None]) -> Function:
        name_cast(body := Body(unit), scenario.cast)
        write(body)
        return body.finish(name)

    def begin(body: Body) -> None:
        for slot in scenario.inputs:
            assert slot.default
            refuse_outside(body, slot, value := body.silent(slot.default), slot.default)
            body.write(slot.variable, value)
        start_cast(body, scenario.cast)

    def rounds(body: Body) -> None:
        # The inputs are taken afresh, because steps may have changed them since the start.
        for slot in scenario.inputs:
            assert slot.default
            body.fixed[slot.variable] = body.silent(slot.default)
        assert scenario.rounds
        body.give(body.silent(scenario.rounds))

    def report(body: Body) -> None:
        body.give(body.listed(map(body.silent, scenario.reports.values())))

    unit.cast, unit.prefix = scenario.cast, "start:"
    start = with_callees(unit, part(BEGIN, begin))
    unit.prefix = ""
    until = scenario.until
    play = with_callees(
        unit,
        *([part(OPENING, lambda body: body.steps(scenario.steps))] if scenario.steps else []),
        part(ROUND, lambda body: play_round(body, scenario)),
        part(UNTIL, lambda body: body.give(body.silent(until) if until else FALSE)),
        *([part(ROUNDS, rounds)] if scenario.rounds else []),
        part(REPORT, report),
    )
    return start | play | {MAIN: part(MAIN, lambda body: _main(body, scenario, play[REPORT]))}


def _main(body: Body, scenario: Scenario, report: Function) -> None:
    body.call(BEGIN)
    if scenario.steps:
        body.call(OPENING)
    if scenario.repeat is not None:
        most = body.call(ROUNDS, (), INT) if scenario.rounds else None
        played = body.new(ZERO)
        with body.into([]) as block:
            going = body.test(p.NOT, body.call(UNTIL, (), BOOL))
            if most:
                body.accumulate(going, p.MIN, body.test(p.LESS, played, most))
            with body.when(going):
                body.emit(ops.Checkpoint((), (), ()))
                if most or body.unit.traced:
                    body.accumulate(played, p.ADD, ONE)
                body.trace("open", Const("round"), played, body.me)
                body.call(ROUND)
                body.trace("close")
        body.emit(ops.While((), (going,), (block,), scenario.entry.span))
    body.give(body.call(REPORT, (), report.results[0].type))
