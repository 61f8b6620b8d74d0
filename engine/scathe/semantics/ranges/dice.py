"""Range analysis of dice: which pools an expression can be, and how large."""

from collections.abc import Callable
from itertools import product
from math import inf, prod
from typing import Any, NamedTuple

from scathe.diagnostics import ScatheError
from scathe.semantics import tree, types
from scathe.semantics.dice.distributions import die_bounds, sizes
from scathe.semantics.inference.builtins import BUILTINS
from scathe.semantics.program import Program
from scathe.semantics.tree import Expr, Operation, Slot
from scathe.semantics.types import INT
from scathe.semantics.value_sets import LISTED, ValueSet
from scathe.support import limits
from scathe.syntax.dice import Pool

CASES = 50  # the most pools, or calls of a defined built-in, that are tried one by one


class DiceRanges(NamedTuple):
    """`of` gives the range of a number. With `usual`, dice that are held have their defaults."""

    program: Program
    usual: bool
    of: Callable[[Expr], ValueSet]

    def pools(self, expr: Expr) -> list[Pool] | None:
        """Every pool that this can be, if they are few. Raises if the only one is faulty."""
        if not isinstance(expr, Operation):
            return self._named_pools(expr)
        if expr.operator == "if":
            test = self.of(expr.operands[0]).only
            chosen = expr.operands[1:] if test is None else [expr.operands[1 if test else 2]]
            branches = [self.pools(branch) for branch in chosen]
            return None if None in branches else [pool for each in branches for pool in each or ()]
        options = [self.options(operand) for operand in expr.operands]
        known = [each for each in options if each is not None]
        count, build = prod(map(len, known)), BUILTINS[expr.operator].fold
        if len(known) < len(options) or count > CASES or not build:
            return None
        try:
            return [build(*chosen) for chosen in product(*known)]
        except ScatheError:
            if count == 1:
                raise
            return None

    def _named_pools(self, expr: Expr) -> list[Pool] | None:
        """Dice on a sheet or in an input can be any, unless all have their defaults."""
        slot = None
        match expr:
            case tree.Literal():
                return [expr.value] if expr.value else None
            case tree.Use(kind="constant"):
                slot = self.program.constants.get(expr.name)
            case tree.Field() if self.usual:
                slot = self.program.sheet.get(expr.name)
            case tree.Local(variable=tree.Variable(origin=Slot() as origin)) if self.usual:
                slot = origin
        match slot and slot.default:
            case tree.Literal(type=types.DICE, value=pool):
                return [pool]
        return None

    def is_sound_pool(self, expr: Expr) -> bool:
        """Whether building these dice is certain to work."""
        try:
            return self.pools(expr) is not None
        except ScatheError:
            return False

    def options(self, expr: Expr) -> list[Any] | None:
        if expr.type in (types.POOL, types.DICE):
            return self.pools(expr)
        if expr.type is INT:
            return list(self.of(expr).listed()) if self.of(expr).size <= CASES else None
        if (operator := tree.operator_of(expr)) in ("list", ".."):
            faces = [self.of(part).only for part in expr.parts()]
            if None not in faces and operator == "list":
                return [faces]
            if None not in faces and faces[1] - faces[0] < LISTED:
                return [range(faces[0], faces[1] + 1)]
        return None

    def pool_limits(self, expr: Expr) -> tuple[ValueSet, Any, Any]:
        """How many dice may count, and the least and most that one of them can add."""
        match expr:
            case tree.Literal(type=types.POOL, value=pool):
                return ValueSet(*sizes(pool)), *die_bounds(pool.groups[0][1])
            case Operation(operator="dice_of", operands=[times, dice]):
                (count, lowest, highest), many = self.pool_limits(dice), self.of(times)
                count = ValueSet(
                    count.low * max(0, many.low), max(1, count.high) * max(1, many.high)
                )
                return count, lowest, highest
            case Operation(operator="dice"):
                count, sides = map(self.of, expr.operands)
                return ValueSet(max(0, count.low), max(1, count.high)), 1, max(1, sides.high)
            case Operation(operator="pool" | "if" as name):
                each = map(self.pool_limits, expr.operands[name == "if" :])
                counts, lows, highs = zip(*each, strict=True)
                fewest, most = [c.low for c in counts], [c.high for c in counts]
                ends = (sum(fewest), sum(most)) if name == "pool" else (min(fewest), max(most))
                return ValueSet(*ends), min(lows), max(highs)
            case Operation(operator="keep_highest" | "keep_lowest", operands=[dice, keep]):
                (count, lowest, highest), kept = self.pool_limits(dice), self.of(keep)
                count = ValueSet(
                    min(count.low, max(0, kept.low)), min(count.high, max(1, kept.high))
                )
                return count, lowest, highest
            case Operation(operator="drop_highest" | "drop_lowest", operands=[dice, drop]):
                count, lowest, highest = self.pool_limits(dice)
                left = max(0, count.low - max(0, self.of(drop).high)) if count.low else 0
                return ValueSet(left, count.high), lowest, highest
            case Operation(operator="each_at_least" | "each_at_most" as name, operands=[dice, end]):
                (count, lowest, highest), limit = self.pool_limits(dice), self.of(end)
                pick = max if name == "each_at_least" else min
                return count, pick(lowest, limit.low), pick(highest, limit.high)
            case Operation(operator="explode_pool" | "explode_pool_on", operands=[dice, *_]):
                count, lowest, highest = self.pool_limits(dice)
                return ValueSet(count.low, inf), lowest, highest
            case Operation(operator="explode" | "explode_on" | "penetrate" as name):
                count, lowest, highest = self.pool_limits(expr.operands[0])
                depth = expr.operands[1 if name == "explode" else 2 :]
                more = min(limits.EXPLOSIONS, max(0, self.of(depth[0]).high) if depth else inf)
                least_added = lowest - (name == "penetrate")
                return (
                    count,
                    lowest + (more and min(0, more * least_added)),
                    highest + (more and max(0, more * highest)),
                )
            case Operation(operator="reroll" | "reroll_while", operands=[dice, _]):
                return self.pool_limits(dice)
            case Operation(operator="count_faces" | "net_successes" as name, operands=[dice, *_]):
                return self.pool_limits(dice)[0], -(name == "net_successes"), 1
        return ValueSet(0, inf), -inf, inf
