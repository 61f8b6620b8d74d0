"""Looking for a face of dice that explode on it: each roll may be meant, or each die's total."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf

from scathe.diagnostics import Diagnostic, Problems, ScatheError
from scathe.semantics import tree
from scathe.semantics.dice.pools import miscount
from scathe.semantics.ranges.analysis import Ranges, faces_of
from scathe.semantics.tree import Expr, Operation, Slot, Variable
from scathe.semantics.types import DICE, INT, POOL
from scathe.support import limits
from scathe.syntax.dice import Die, Pool
from scathe.syntax.notation import write_dice, write_faces

_FOLLOWED = 100  # the most places that held dice are traced back through


def check_count(expr: Operation, ranges: Ranges, problems: Problems) -> None:
    for dice, faces in _sought(expr):
        counted = _known(faces, ranges)
        for pool in _pools(dice, ranges, set()) if counted else ():
            if fault := miscount(pool, counted) or _past_the_top(dice, faces, pool, counted):
                fault = replace(fault, span=expr.span)
                if expr.type is POOL and not pool.spawns:
                    # Such a count fails by itself, for just those dice that are in doubt.
                    problems.add(replace(fault, is_deferred=True))
                else:
                    ranges.program.refuse(expr, fault, problems)
                return


def _sought(expr: Operation) -> Iterator[tuple[Expr, Expr]]:
    """The dice in which this looks for faces, with those faces."""
    match expr.operator, expr.operands:
        case "count_faces" | "net_successes", [dice, *sought]:
            yield from ((dice, faces) for faces in sought)
        case "count_items" | "in" | "==" | "!=", [left, right]:
            for one, other in ((left, right), (right, left)):
                if thrown := faces_of(_list_of(one)):
                    yield thrown, other


def _list_of(item: Expr) -> Expr:
    match item:
        case tree.Local(variable=Variable(role="member", origin=tree.Local() | Operation() as of)):
            return of
        case Operation(operator="index" | "first" | "last" | "least" | "greatest"):
            return item.operands[0]
    return item


def _known(faces: Expr, ranges: Ranges) -> Sequence[int]:
    """The faces as far as they are certain."""
    match faces:
        case tree.Use(kind="constant", name=name) if faces.type is not INT:
            value = ranges.program.constants[name].default
            return _known(value, ranges) if value else ()
        case Operation(operator="..", operands=[start, end]) if end.type is INT:
            low, high = ranges.of(start).high, ranges.of(end).only
            if high is not None and high - low < limits.LIST_LENGTH:
                return range(min(low, high), high + 1)
        case Operation(operator="list"):
            listed = [_known(part, ranges) for part in faces.operands]
            return [face for each in listed for face in each] if all(listed) else ()
        case _ if faces.type is INT and (only := ranges.of(faces).only) is not None:
            return [only]
    return ()


def _pools(dice: Expr, ranges: Ranges, seen: set[Expr], plain: bool = False) -> Iterator[Pool]:
    """What these dice can be, or else dice that explode as their parts do, unless `plain`."""
    if dice in seen or len(seen) > _FOLLOWED:
        return
    seen.add(dice)
    with suppress(ScatheError):
        if found := ranges.dice.pools(dice):
            yield from found
            return
    program, held = ranges.program, []
    match dice:
        case Operation(operator="explode" | "explode_on" | "penetrate" as name) if not plain:
            inner, *rest = dice.operands
            top, most = (ranges.dice.pool_limits(each)[2] for each in (inner, dice))
            on = None if name == "explode" else frozenset(_known(dice.operands[1], ranges))
            tops = [top] * (0 < top < most)
            if top == inf and all(ranges.of(depth).high > 0 for depth in rest[on is not None :]):
                tops = [
                    die.top for pool in _pools(inner, ranges, set(), True) for _, die in pool.groups
                ]
            yield from (Pool(((1, Die(n, depth=limits.EXPLOSIONS, on=on)),)) for n in tops)
        case Operation(operator=name) if name != "each_at_most":
            for part in dice.operands:
                yield from _pools(part, ranges, seen, plain) if part.type in (POOL, DICE) else ()
        case tree.Field(name=name) if name in program.fields:
            given = (start.values.get(name) for start in program.starts())
            writes = program.contents.steps(tree.Assign)
            held = [program.fields[name].default, *given]
            held += (step.value for step in writes if step.field and step.field.name == name)
        case tree.Local(variable=Variable(origin=Slot() as slot) as variable):
            held = [slot.default, *program.contents.arguments.get(variable, ())]
    for value in filter(None, held):
        yield from _pools(value, ranges, seen, plain)


def _past_the_top(dice: Expr, faces: Expr, pool: Pool, counted: Sequence[int]) -> Diagnostic | None:
    """Totals sought in dice whose rolls are all apart, as in count_faces(5d6!, 8..12)."""
    is_written = all(isinstance(part, tree.Literal) for part in faces.parts() or [faces])
    if not (isinstance(dice, tree.Literal) and pool.spawns and is_written):
        return None
    if min(counted) <= max(die.limited(die.top) for _, die in pool.groups):
        return None
    added = write_dice(pool.with_each(lambda die: die._replace(spawns=False)))
    fix = f"to count totals, write count_faces({added}, {write_faces(frozenset(counted))})"
    fix += "; to count each roll, name faces that the die has"
    message = f"each explosion is a new die here, so none reaches {min(counted)}"
    return Diagnostic("exploded-count", message, fix=fix)
