"""The functions that build pools of dice. Each raises a ScatheError that has no position."""

from collections.abc import Sequence
from itertools import groupby

from scathe.diagnostics import Diagnostic, ScatheError, problem
from scathe.support import limits
from scathe.syntax.dice import Die, Pool, endless_fault, size_fault
from scathe.syntax.notation import write_dice


def dice(count: int, sides: int) -> Pool:
    # No dice need no sides, so that `dice(0, 0)` can stand for an absent die.
    if fault := size_fault(count, sides if count else 1):
        raise ScatheError([fault])
    return Pool(((count, Die(sides)),) if count else ())


def dice_of(count: int, each: Pool) -> Pool:
    """`dice` with a die's name, or other dice, in place of the sides."""
    if fault := size_fault(count, 1):
        raise ScatheError([fault])
    return each if count == 1 else _compact(pool(*[each] * count))


def pool(*parts: Pool) -> Pool:
    for part in parts:
        _require_open(part, "pool")
    groups = tuple(group for part in parts for group in part.groups)
    joined = Pool(groups, bonus=sum(part.bonus for part in parts))
    if fault := size_fault(joined.size, 1):
        raise ScatheError([fault])
    return joined


def dice_sum(*parts: Pool | int) -> Pool:
    """Dice and numbers added up, unrolled."""
    pools = [Pool((), bonus=part) if isinstance(part, int) else part for part in parts]
    rolled, bonus = [each for each in pools if each.size], sum(each.bonus for each in pools)
    if rolled[1:] and any(each.selects for each in rolled):
        fix = "hold the other dice apart, and add them where these are rolled"
        raise problem("dice", "cannot add more dice to dice that are already kept", None, fix)
    if abs(bonus) >= 10**limits.DIGITS:
        message = f"the bonus of these dice grows past the limit of {limits.DIGITS} digits"
        raise problem("limit", message, None, "add less to them")
    return _compact(rolled[0] if len(rolled) == 1 else pool(*rolled))._replace(bonus=bonus)


def _compact(dice: Pool) -> Pool:
    """`d6 + d6` as `2d6`."""
    runs = groupby((group for group in dice.groups if group[0]), key=lambda group: group[1])
    return dice._replace(groups=tuple((sum(n for n, _ in run), die) for die, run in runs))


def keep_highest(dice: Pool, count: int) -> Pool:
    _require_unkept(dice, "keep", count)
    return dice._replace(keep=count, highest=True)


def keep_lowest(dice: Pool, count: int) -> Pool:
    return keep_highest(dice, count)._replace(highest=False)


def drop_lowest(dice: Pool, count: int) -> Pool:
    _require_unkept(dice, "drop", count)
    return dice._replace(dropped=(dice.dropped[0] + count, dice.dropped[1]))


def drop_highest(dice: Pool, count: int) -> Pool:
    _require_unkept(dice, "drop", count)
    return dice._replace(dropped=(dice.dropped[0], dice.dropped[1] + count))


def each_at_least(dice: Pool, value: int) -> Pool:
    return dice.with_each(lambda die: die.within(value, None))


def each_at_most(dice: Pool, value: int) -> Pool:
    return dice.with_each(lambda die: die.within(None, value))


def reroll(dice: Pool, faces: Sequence[int], until: bool = False) -> Pool:
    _require_unlimited(dice, "reroll")
    if any(die.reroll or die.depth for _, die in dice.groups):
        fix = "reroll once, inside any explode(…), with all the faces in one list"
        raise problem("dice", "these dice are already rerolled or exploded", None, fix)
    chosen = frozenset(faces)
    return dice.with_each(lambda die: die._replace(reroll=chosen, until=until and bool(chosen)))


def reroll_while(dice: Pool, faces: Sequence[int]) -> Pool:
    rerolled = reroll(dice, faces, until=True)
    for die in {die for _, die in rerolled.groups}:
        if fault := endless_fault(die):
            raise ScatheError([fault])
    return rerolled


def explode(
    dice: Pool,
    depth: int = limits.EXPLOSIONS,
    spawns: bool = False,
    on: frozenset[int] | None = None,
    toll: int = 0,
) -> Pool:
    _require_unlimited(dice, "explode")
    if not 0 <= depth <= limits.EXPLOSIONS:
        message = f"dice explode to a depth from 0 to the limit of {limits.EXPLOSIONS}, not {depth}"
        raise problem("limit", message, None, "change the depth")
    way = spawns, on, toll
    if any(die.depth and (die.spawns, die.on, die.toll) != way for _, die in dice.groups):
        fix = "use either explode(…) or explode_pool(…) on them, or one of their kin"
        raise problem("dice", "these dice already explode in the other way", None, fix)
    spawns, on, toll = way if depth else (False, None, 0)
    return dice.with_each(lambda die: die._replace(depth=depth, spawns=spawns, on=on, toll=toll))


def explode_on(dice: Pool, faces: Sequence[int], depth: int = limits.EXPLOSIONS) -> Pool:
    return explode(dice, depth, on=frozenset(faces))


def explode_pool_on(dice: Pool, faces: Sequence[int], depth: int = limits.EXPLOSIONS) -> Pool:
    return explode(dice, depth, spawns=True, on=frozenset(faces))


def penetrate(dice: Pool, faces: Sequence[int], depth: int = limits.EXPLOSIONS) -> Pool:
    return explode(dice, depth, on=frozenset(faces), toll=1)


def explode_pool(dice: Pool, depth: int = limits.EXPLOSIONS) -> Pool:
    return explode(dice, depth, spawns=True)


def count_faces(dice: Pool, faces: Sequence[int]) -> Pool:
    if fault := miscount(dice, faces):
        raise ScatheError([fault])
    return dice._replace(counted=frozenset(faces), bonus=0)


def miscount(dice: Pool, faces: Sequence[int]) -> Diagnostic | None:
    """A die does not rest on a face that it explodes on, so to seek that face has two meanings."""
    for count, die in dice.groups:
        if not (count and die.depth and faces) or die.spawns or die.top < 1:
            continue
        missed = [face for face in die.exploding if face in faces and face in die.numbers]
        if missed and max(faces) <= die.top < die.limited(die.top + 1):
            sought = dice._replace(counted=frozenset(faces), bonus=0)
            apart = sought.with_each(lambda each: each._replace(spawns=bool(each.depth), toll=0))
            totals = frozenset([*faces, *range(max(faces), die.highest_named + 1)])
            whole = write_dice(sought._replace(counted=totals))
            message = f"a {max(missed)} explodes, so this may count each roll or each total"
            fix = f"to count each roll, write {write_dice(apart)}; to count totals, write {whole}"
            return Diagnostic("exploded-count", message, fix=fix)
    return None


def net_successes(dice: Pool, successes: Sequence[int], failures: Sequence[int]) -> Pool:
    against = count_faces(dice, failures).counted or frozenset()
    return count_faces(dice, successes)._replace(against=against)


def _require_open(dice: Pool, verb: str) -> None:
    if dice.selects:
        fix = "keep once, around the whole pool"
        raise problem("dice", f"cannot {verb} dice that are already kept", None, fix)


def _require_unkept(dice: Pool, verb: str, count: int) -> None:
    _require_open(dice._replace(dropped=(0, 0)), verb)
    if count < 0:
        raise problem("dice", f"cannot {verb} {count} dice", None, "use max(0, …) for the count")


def _require_unlimited(dice: Pool, verb: str) -> None:
    if any(die.is_limited for _, die in dice.groups):
        fix = f"put each_at_least(…) or each_at_most(…) around the dice that you {verb}"
        raise problem("dice", f"cannot {verb} dice that have a least or a most", None, fix)
