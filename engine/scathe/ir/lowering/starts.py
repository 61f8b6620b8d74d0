"""Lowering the start of the shared fields, of a character, or of a whole cast."""

from collections.abc import Collection, Mapping
from functools import cache, partial
from itertools import product

from scathe.diagnostics import problem
from scathe.ir import primitives as p
from scathe.ir.lowering import conditions, sides
from scathe.ir.lowering.assignment import refuse_outside
from scathe.ir.lowering.steps import Body
from scathe.ir.lowering.unit import Unit
from scathe.ir.ops import ONE, TRUE, ZERO, Const, Operand
from scathe.ir.slots import SlotKey, field_slot
from scathe.semantics.flow.dependencies import field_order, reads_of
from scathe.semantics.program import Program, Start
from scathe.semantics.tree import Expr
from scathe.semantics.types import CHARACTER
from scathe.support.graphs import components

_Guards = Mapping[Operand, Operand]  # for a character who may be left out, whether they are not
_Cell = tuple[Operand, str]  # a character, and one of its fields


def start_character(body: Body, start: Start, unbounded: Collection[str] = ()) -> None:
    """Fill in the current character's sheet and conditions."""
    order = [(body.me, name) for name in field_order(body.program, body.program.sheet, start)]
    _fill_in(body, {body.me: start}, order, unbounded)


def start_shared(body: Body, start: Start, unbounded: Collection[str] = ()) -> None:
    order = [(body.me, name) for name in field_order(body.program, body.program.shared, start)]
    _fill_in(body, {body.me: Start(None, start.values, ())}, order, unbounded)


def name_cast(body: Body, cast: tuple[Start, ...]) -> None:
    for who, start in enumerate(cast):
        if start.variable:
            body.fixed[start.variable] = Const(who, CHARACTER)


def start_cast(body: Body, cast: tuple[Start, ...]) -> None:
    starts: dict[Operand, Start] = {Const(who, CHARACTER): start for who, start in enumerate(cast)}
    start_shared(body, cast[0])
    _fill_in(body, starts, _cast_order(body.unit, starts))
    conditions.look(body)


def start_newcomers(body: Body, starts: dict[Operand, Start], guards: _Guards) -> None:
    """Beside others, who stay as they are. Some may turn out not to be needed."""
    _fill_in(body, starts, _cast_order(body.unit, starts), guards=guards)
    for who, name in product(starts, body.unit.watched):
        with body.when(guards[who]):
            body.store(SlotKey("seen", name), who, body.holds(name, who))


def _starting_value(program: Program, start: Start, name: str) -> Expr:
    expr = program.starting_value(start, name)
    assert expr
    return expr


def _fill_in(
    body: Body,
    starts: dict[Operand, Start],
    order: list[_Cell],
    unbounded: Collection[str] = (),
    guards: _Guards | None = None,
) -> None:
    program, is_made = body.program, guards or dict.fromkeys(starts, TRUE)
    levels, held = {}, {}
    # Defaults see conditions, as bounds do; `lasts` waits for the sheet.
    for who, start in starts.items():
        sides.enlist(body, who, start)
        for name in dict.fromkeys([*start.conditions, *start.levels]):
            if program.conditions[name].level:
                level = body.silent(start.levels[name]) if name in start.levels else ONE
                with body.when(is_made[who]):
                    body.store(SlotKey("level", name), who, level)
                levels[who, name] = level
        for name in start.conditions:
            is_given = name in start.levels
            held[who, name] = body.test(p.MORE, levels[who, name], ZERO) if is_given else TRUE
            if is_made[who] is not TRUE:
                held[who, name] = body.test(p.MIN, held[who, name], is_made[who])
            with body.when(is_made[who]):
                body.store(SlotKey("held", name), who, held[who, name])
    values = {}
    for who, name in order:
        with body.acting_as(who), body.when(is_made[who]):
            values[who, name] = body.value(_starting_value(program, starts[who], name))
            body.event("start", program.fields[name])
            body.store(field_slot(program, name), who, values[who, name])
    for (who, name), holds in held.items():
        with body.when(holds):
            conditions.set_held(body, name, who, True)
    for (who, name), level in levels.items():
        if name not in unbounded and (bounds := program.conditions[name].level):
            with body.acting_as(who), body.when(is_made[who]):
                refuse_outside(body, bounds, level, starts[who].levels.get(name))
    for (who, name), value in values.items():
        field = program.fields[name]
        if name not in unbounded and (field.low or field.high):
            with body.acting_as(who), body.when(is_made[who]):
                given = value if is_made[who] is TRUE else body.load(field_slot(program, name), who)
                refuse_outside(body, field, given, _starting_value(program, starts[who], name))


def _cast_order(unit: Unit, starts: dict[Operand, Start]) -> list[_Cell]:
    """Character by character, except that a value waits for what it reads of the others."""
    program = unit.program
    order_of = partial(field_order, program, program.sheet)
    cells = [(who, name) for who, start in starts.items() for name in order_of(start)]
    if len(starts) == 1:
        return cells

    @cache
    def reads(value: Expr) -> tuple[list[str], bool]:
        names = reads_of(program, [value])
        return sorted(names & program.sheet.keys()), unit.reads_others(names, value)

    def needs(cell: _Cell) -> list[_Cell]:
        fields, of_others = reads(_starting_value(program, starts[cell[0]], cell[1]))
        return [(who, name) for who in (starts if of_others else cell[:1]) for name in fields]

    order = []
    for (who, name), *others in components(cells, needs):
        if others:
            span = _starting_value(program, starts[who], name).span
            message = f"the starting value of '{name}' depends on itself, through another character"
            raise problem("cycle", message, span, "set it with a step under 'do'")
        order.append((who, name))
    return order
