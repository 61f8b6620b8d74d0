"""Lowering conditions: holding, gaining and losing them, events, and their triggers."""

from collections.abc import Iterator
from contextlib import contextmanager

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering.builder import CHARACTERS
from scathe.ir.lowering.cast_wide_tests import viewpoint
from scathe.ir.lowering.expressions import Expressions
from scathe.ir.ops import FALSE, ONE, TRUE, ZERO, Block, Const, Operand
from scathe.ir.slots import SlotKey
from scathe.semantics.tree import Expr
from scathe.semantics.types import BOOL, CHARACTER, INT, NOBODY


def write_holds(body: Expressions, name: str) -> None:
    condition = body.program.conditions[name]
    test = condition.test
    held = body.new(body.value(test) if test else body.load(SlotKey("held", name), body.me))
    for parent in condition.implied_by:
        with body.when(body.test(p.NOT, held)):
            body.set(held, body.holds(parent, body.me))
    body.give(held)


def write_allowed(body: Expressions, name: str) -> None:
    body.give(TRUE)
    for condition, _ in body.program.forbidding(name):
        with body.when(body.holds(condition, body.me)):
            body.give(FALSE)
            body.trace("leaf", Const(body.program.conditions[condition]), TRUE)


def signal(
    body: Expressions,
    verb: str,
    name: str,
    who: Operand,
    lasts: Expr | None = None,
    level: Operand | None = None,
) -> None:
    if verb == "emit":
        body.call_for(who, "emit", name)
        return
    before = body.holds(name, who) if body.unit.traced else None
    if body.program.conditions[name].level:
        told = _move_level(body, name, who, verb == "gain", lasts, level)
    else:
        told = set_held(body, name, who, verb == "gain", lasts)
    if before:
        condition, held = Const(body.program.conditions[name]), Const(verb == "gain", BOOL)
        body.trace("signal", condition, who, held, before, body.holds(name, who), *told)
    settle(body, name, who)


def _move_level(
    body: Expressions, name: str, who: Operand, gains: bool, lasts: Expr | None, by: Operand | None
) -> list[Operand]:
    """Gives the timers, then the old level, the new one and what it would be with no `max`."""
    condition, slot = body.program.conditions[name], SlotKey("level", name)
    assert condition.level and condition.entry.levels
    old = body.load(slot, who)
    amount = body.compute(INT, p.MAX, by, ZERO) if by else ONE if gains else old
    stacking = p.MAX if condition.entry.levels.stack == "highest" else p.ADD
    new = wanted = body.compute(INT, stacking if gains else p.SUBTRACT, old, amount)
    if gains and condition.level.high:
        with body.acting_as(who):
            new = body.compute(INT, p.MIN, wanted, body.silent(condition.level.high))
    elif gains:
        body.check(p.LIMITED, new, Const(condition.level.variable.span))
    new = body.compute(INT, p.MAX, new, ZERO)
    with body.when(body.test(p.MORE, new, ZERO)) as ending:
        if gains:
            set_held(body, name, who, True, lasts)
    with body.into(ending):
        set_held(body, name, who, False)
    body.store(slot, who, new)
    timers = [body.load(SlotKey("timer", name, moment), who) for moment in condition.lasts]
    return [*timers, old, new, wanted]


def set_held(
    body: Expressions, name: str, who: Operand, held: bool, given: Expr | None = None
) -> list[Operand]:
    """Set a stored condition and its timers, with no triggers."""
    lasts = body.program.conditions[name].lasts
    with body.acting_as(body.me if given else who):
        timers: list[Operand] = [
            body.compute(INT, p.MAX, body.value(count), ONE) if held else ZERO
            for count in ([given] if given else lasts.values())
        ]
    keeps_longer = held and body.program.conditions[name].entry.keeps_longer
    slots = [SlotKey("timer", name, moment) for moment in lasts]
    for slot, timer in zip(slots, timers, strict=True):
        replaces = body.test(p.AT_LEAST, timer, body.load(slot, who)) if keeps_longer else TRUE
        with body.when(replaces):
            body.store(slot, who, timer)
            body.store(slot._replace(kind="ticking"), who, ZERO)
    body.store(SlotKey("held", name), who, Const(held, BOOL))
    return [body.load(slot, who) for slot in slots] if keeps_longer else timers


def _trigger(body: Expressions, name: str, moment: str, who: Operand) -> Block:
    with body.into([]) as block:
        if moment in body.program.conditions[name].triggers:
            body.call_for(who, "trigger", name, moment)
    return block


def settle(body: Expressions, changed: str, who: Operand, is_shared: bool = False) -> None:
    """After a write, run the triggers of whatever started or stopped holding."""
    if watchers := body.unit.watchers.get(changed):
        body.call_for(who, "settle_all" if is_shared else "settle", *watchers)


def settle_everything(body: Expressions) -> None:
    """After the cast has changed, or whatever a played scenario did to those who took no part."""
    if watched := body.unit.watched:
        body.call_for(body.me, "settle_all", *watched)


def write_settle(body: Expressions, *names: str, for_all: bool = False) -> None:
    """Every change is noted before any trigger runs."""
    unit, firing = body.unit, []
    for name in names:
        # One character's sheet can move another's condition only if that looks past its own.
        if unit.characters == 1 or not (for_all or unit.reads_others(unit.watched[name])):
            changed = _notice(body, name, body.me, now := body.holds(name, body.me))
            firing.append(ops.when(changed, _fire(body, name, body.me, now)))
            continue
        moved, gained = (body.new(ops.blank(CHARACTERS)) for _ in range(2))
        with _asking_everyone(body, name) as (who, now), body.when(_notice(body, name, who, now)):
            body.accumulate(moved, p.APPEND, who)
            with body.when(now):
                body.accumulate(gained, p.APPEND, who)
        with body.into([]) as block, body.each(moved) as who:
            body.block += _fire(body, name, who, body.test(p.CONTAINS, gained, who))
        firing += block
    body.block += firing


@contextmanager
def _asking_everyone(body: Expressions, name: str) -> Iterator[tuple[Operand, Operand]]:
    """Each character, and whether it holds the condition."""
    own = None if body.unit.characters == 1 else viewpoint(body.program, name)
    if own is None:
        with body.each(body.everyone()) as who:
            yield who, body.holds(name, who)
        return
    previous, now = body.new(Const(NOBODY, CHARACTER)), body.new(FALSE)
    with body.each(body.everyone()) as who:
        is_alike = body.new(body.test(p.UNEQUAL, previous, Const(NOBODY, CHARACTER)))
        for slot in own:
            with body.when(is_alike):
                pair = body.load(slot, who), body.load(slot, previous)
                body.set(is_alike, body.test(p.EQUAL, *pair))
        with body.when(body.test(p.NOT, is_alike)):
            body.set(now, body.holds(name, who))
        body.set(previous, who)
        yield who, now


def _notice(body: Expressions, name: str, who: Operand, now: Operand) -> Operand:
    """Whether it is new that the condition holds, or that it does not."""
    seen = SlotKey("seen", name)
    with body.when(changed := body.test(p.UNEQUAL, now, body.load(seen, who))):
        body.store(seen, who, now)
        body.trace("noticed", Const(body.program.conditions[name]), who, now)
    return changed


def _fire(body: Expressions, name: str, who: Operand, now: Operand) -> Block:
    return [ops.when(now, _trigger(body, name, "gained", who), _trigger(body, name, "lost", who))]


def look(body: Expressions) -> None:
    """Note which conditions hold now, so that triggers answer only to later changes."""
    for name in body.unit.watched:
        with _asking_everyone(body, name) as (who, now):
            body.store(SlotKey("seen", name), who, now)


def write_emit(body: Expressions, moment: str) -> None:
    me, conditions = body.me, body.program.conditions
    body.event("emit", body.program.ruleset.events[moment], opens=True)
    timed = [name for name, condition in conditions.items() if moment in condition.lasts]
    held = {name: body.holds(name, me) for name, c in conditions.items() if moment in c.triggers}
    for name in timed:
        # A trigger may emit this event again, so `ticking` counts the events that are under way.
        with body.when(_is_running(body, SlotKey("timer", name, moment))):
            body.change(SlotKey("ticking", name, moment), me, p.ADD, ONE)
    for name, was_held in held.items():
        with body.when(was_held), body.when(body.holds(name, me)):
            body.block += _trigger(body, name, moment, me)
    for name in timed:
        _count_down(body, name, moment)
    for name, condition in conditions.items():
        if moment in condition.fades:
            with body.when(body.load(SlotKey("held", name), me)):
                body.event("fade", condition, by := body.value(condition.fades[moment]))
                signal(body, "lose", name, me, level=by)
    body.trace("close")


def _is_running(body: Expressions, counter: SlotKey) -> Operand:
    return body.test(p.MORE, body.load(counter, body.me), ZERO)


def _count_down(body: Expressions, name: str, moment: str) -> None:
    me, timer, ticking = body.me, SlotKey("timer", name, moment), SlotKey("ticking", name, moment)
    with body.when(_is_running(body, ticking)), body.when(_is_running(body, timer)):
        body.change(ticking, me, p.SUBTRACT, ONE)
        left = body.change(timer, me, p.SUBTRACT, ONE)
        body.event("tick", body.program.conditions[name], Const(moment), left)
        with body.when(body.test(p.EQUAL, left, ZERO)):
            body.block += _trigger(body, name, "expired", me)
            # Gaining it again in `expired` restarts the timer, and then it stays.
            is_over = body.test(p.NOT, _is_running(body, timer))
            with body.when(is_over), body.when(body.load(SlotKey("held", name), me)):
                signal(body, "lose", name, me)
