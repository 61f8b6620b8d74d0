"""Dice, one face at a time. A `face` source takes the faces of a die and gives one of them."""

from fractions import Fraction
from typing import NamedTuple


class Failure(Exception):
    """The rules refuse, or cannot go on."""


class TooMuch(Exception):
    """Brute force would take too long."""


class Die(NamedTuple):
    faces: range
    tens: bool = False
    again: tuple = ()
    depth: int = 0


class Handful(NamedTuple):
    dice: tuple
    keep: int | None = None
    highest: bool = True
    counted: tuple | None = None


def from_literal(pool):
    dice = []
    for count, die in pool.groups:
        faces = range(-1, 2) if die.kind == "fudge" else range(1, die.sides + 1)
        dice += [Die(faces, die.kind == "tens")] * count
    return Handful(tuple(dice), pool.keep, pool.highest)


def dice(count, sides):
    if count < 0 or (count and sides < 1):
        raise Failure("no such dice")
    return Handful((Die(range(1, sides + 1)),) * count)


def pool(*parts):
    if any(part.keep is not None for part in parts):
        raise Failure("already kept")
    return Handful(tuple(die for part in parts for die in part.dice))


def keep(handful, count, highest):
    if count < 0 or handful.keep is not None:
        raise Failure("cannot keep")
    return handful._replace(keep=count, highest=highest)


def reroll(handful, faces):
    if any(die.again or die.depth for die in handful.dice):
        raise Failure("already rerolled or exploded")
    return handful._replace(dice=tuple(die._replace(again=faces) for die in handful.dice))


def explode(handful, depth):
    if depth < 0:
        raise Failure("no such depth")
    return handful._replace(dice=tuple(die._replace(depth=depth) for die in handful.dice))


FUNCTIONS = {
    "dice": dice,
    "pool": pool,
    "keep_highest": lambda handful, count: keep(handful, count, True),
    "keep_lowest": lambda handful, count: keep(handful, count, False),
    "reroll": reroll,
    "explode": explode,
    "count_faces": lambda handful, faces: handful._replace(counted=faces),
}


def roll(handful, face):
    values = [_roll_die(die, face) for die in handful.dice]
    kept = sorted(values, reverse=handful.highest)[: handful.keep]
    return sum(kept) if handful.counted is None else sum(v in handful.counted for v in kept)


def _roll_die(die, face):
    def throw():
        return 10 * face(die.faces) + face(die.faces) if die.tens else face(die.faces)

    shown = throw()
    if shown in die.again:
        shown = throw()
    total = shown
    for _ in range(die.depth):
        if shown != (66 if die.tens else die.faces[-1]):
            break
        shown = throw()
        total += shown
    return total


def every_way(run):
    """Each result of `run(face)` with its chance, by running it again for every run of faces."""
    pending = [()]
    while pending:
        script, shown, ways = pending.pop(), [], 1

        def face(faces, script=script, shown=shown):
            nonlocal ways
            ways *= len(faces)
            if len(shown) < len(script):
                shown.append(script[len(shown)])
            else:
                pending.extend((*shown, other) for other in faces[1:])
                shown.append(faces[0])
            return shown[-1]

        result = run(face)
        yield result, Fraction(1, ways)
