"""Lowering a scenario that another plays: one function, from its inputs to its report.

It has a unit of its own, so the rules that it reaches are written again for its cast.
"""

from scathe.diagnostics import Diagnostic
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering import conditions, sides
from scathe.ir.lowering.builder import CHARACTERS
from scathe.ir.lowering.rules import complete_inputs, declare_inputs
from scathe.ir.lowering.starts import start_newcomers
from scathe.ir.lowering.steps import Body
from scathe.ir.ops import ONE, TRUE, ZERO, Const, Operand
from scathe.ir.slots import ROUND_SLOT, field_slot
from scathe.semantics.program import Scenario, Staging, cast_names
from scathe.semantics.ranges.rounds import round_cycle
from scathe.semantics.tree import Local, walk_for
from scathe.semantics.types import CHARACTER, INT, NOBODY, ListType, PerType, RecordType, parts_of
from scathe.support import limits


def play_round(body: Body, scenario: Scenario) -> None:
    if body.program.names.has_round_number:
        number = body.change(ROUND_SLOT, body.me, p.ADD, ONE)
        if not body.unit.traced and (cycle := round_cycle(body.program, scenario)):
            with body.when(body.test(p.EQUAL, number, Const(cycle.first + cycle.period, INT))):
                body.store(ROUND_SLOT, body.me, Const(cycle.first, INT))
        conditions.settle(body, ROUND_SLOT.name, body.me, is_shared=True)
    body.steps(scenario.repeat or ())


def write_play(body: Body) -> None:
    staging = body.unit.staging
    assert staging
    scenario = staging.scenario
    inputs = declare_inputs(body, scenario.inputs)
    complete_inputs(body, scenario.inputs)
    most = body.silent(scenario.rounds) if scenario.rounds else None
    most = most and body.new(most)  # steps may change the input that it is
    body.event("play", staging, *inputs, opens=True)
    outer_round = body.load(ROUND_SLOT)
    body.store(ROUND_SLOT, body.me, ZERO)
    _enter(body, staging)
    body.steps(scenario.steps)
    if scenario.repeat is not None:
        _repeat(body, scenario, most)
    values = {label: body.silent(expr) for label, expr in scenario.reports.items()}
    report = body.build(body.program.names.scenarios[scenario.entry.name].type, values)
    body.event("report", staging, report)
    body.trace("close")
    body.store(ROUND_SLOT, body.me, outer_round)
    body.give(_leave(body, staging, report))


def _enter(body: Body, staging: Staging) -> None:
    for name, copies in staging.varying.items():
        body.write(copies.counter, count := body.silent(copies.size))
        message = f"there cannot be fewer than 0 copies of '{name}'"
        failure = Diagnostic("out-of-bounds", message, copies.size.span, "give its input a 'min'")
        body.fail_if(body.test(p.LESS, count, ZERO), failure)
    places = dict(zip(cast_names(staging.cast), staging.places, strict=True))
    for each in walk_for(Local, staging.roots()):
        if each.variable.role == "fixed":
            body.fixed[each.variable] = Const(places[each.variable.name], CHARACTER)
    is_sure = not staging.copy_at(0)
    first = Const(staging.places[0], CHARACTER)
    body.me = first if is_sure else body.compute(CHARACTER, p.AT, body.everyone(), ZERO)
    newcomers = _newcomers(body, staging)
    cast = dict(zip(staging.places, staging.cast, strict=True))
    start_newcomers(body, {who: cast[who.value] for who in newcomers}, dict(newcomers.items()))
    conditions.settle_everything(body)


def _newcomers(body: Body, staging: Staging) -> dict[Const, Operand]:
    """Those who may be made fresh, each with whether they are."""
    found: dict[Const, Operand] = {}
    assert body.unit.outer
    caller = body.unit.outer.staging
    for place in staging.places:
        is_here = sides.is_present(body, staging, place)
        if place >= staging.first_fresh:
            found[Const(place, CHARACTER)] = is_here
        elif caller and (was_here := sides.is_present(body, caller, place)) is not TRUE:
            found[Const(place, CHARACTER)] = body.test(p.MIN, is_here, body.test(p.NOT, was_here))
    return found


def _repeat(body: Body, scenario: Scenario, most: Operand | None) -> None:
    played, until = body.new(ZERO), scenario.until

    def has_ended() -> Operand:
        return body.silent(until) if until else ops.FALSE

    def goes_on() -> Operand:
        going = body.test(p.NOT, has_ended())
        if most:
            body.accumulate(going, p.MIN, body.test(p.LESS, played, most))
        return going

    turns = limits.STATED_ROUNDS if most else limits.ROUNDS
    with body.repeating(goes_on, scenario.entry.span, turns):
        if most or body.unit.traced:
            body.accumulate(played, p.ADD, ONE)
        body.trace("open", Const("round"), played, body.me)
        play_round(body, scenario._replace(inputs=()))  # they need not have their defaults
        body.trace("close")
    for flag in body.unit.flags("cut off", scenario.entry.name):
        with body.when(body.test(p.NOT, has_ended())):
            body.write(flag, TRUE)


def _leave(body: Body, staging: Staging, report: Operand) -> Operand:
    """Those who were made fresh leave no mark on the state, and whatever named one is nobody."""
    newcomers = _newcomers(body, staging)
    sure = tuple(who.value for who, is_new in newcomers.items() if is_new is TRUE)
    gone = body.new(Const(sure, CHARACTERS))
    for newcomer, is_new in newcomers.items():
        if is_new is not TRUE:
            with body.when(is_new):
                body.accumulate(gone, p.APPEND, newcomer)
    for copies in staging.varying.values():
        body.write(copies.counter, ZERO)
    with body.each(gone) as who:
        for slot, type_ in body.unit.slots.items():
            if not slot.is_shared:
                body.store(slot, who, ops.blank(type_))
    for name, field in body.program.fields.items() if newcomers else ():
        if CHARACTER in parts_of([field.variable.type]):
            slot = field_slot(body.program, name)
            holders = tuple(range(1 if slot.is_shared else staging.first_fresh))
            with body.each(Const(holders, CHARACTERS)) as who:
                body.store(slot, who, _without(body, body.load(slot, who), gone))
    return _without(body, report, gone)


def _without(body: Body, value: Operand, gone: Operand) -> Operand:
    if CHARACTER not in parts_of([type_ := value.type]):
        return value
    if isinstance(type_, RecordType):
        parts = {name: body.project(value, (type_, name)) for name in type_.fields}
        return body.build(type_, {name: _without(body, v, gone) for name, v in parts.items()})
    if isinstance(type_, PerType):
        places = (Const(at, INT) for at in range(len(type_.enum.members)))
        items = [body.compute(type_.item, p.AT, value, at) for at in places]
        return body.compute(type_, p.LIST, *(_without(body, item, gone) for item in items))
    if isinstance(type_, ListType):
        kept = body.new(ops.blank(type_))
        with body.each(value) as item:
            body.accumulate(kept, p.APPEND, _without(body, item, gone))
        return kept
    who = body.new(value)
    with body.when(body.test(p.CONTAINS, gone, value)):
        body.set(who, Const(NOBODY, CHARACTER))
    return who
