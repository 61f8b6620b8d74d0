"""What a character has from its place in a cast: a side, and defaults of its own for choices.

A scenario's cast is known, so there these are constants. Code for any cast reads them from slots.
"""

from scathe.ir import primitives as p
from scathe.ir.lowering.builder import CHARACTERS, Builder
from scathe.ir.ops import TRUE, Const, Operand
from scathe.ir.slots import SIDE_SLOT, SlotKey
from scathe.semantics.program import Choice, Staging, Start, cast_names
from scathe.semantics.tree import CastName, Expr
from scathe.semantics.types import CHARACTER, INT, TEXT, ListType


def enlist(body: Builder, who: Operand, start: Start) -> None:
    if body.unit.cast is None and not body.unit.staging:
        if start.side:
            body.store(SIDE_SLOT, who, Const(start.side, TEXT))
        for name, default in start.defaults.items():
            number = body.program.choices[name].own.index(default) + 1
            body.store(SlotKey("default", name), who, Const(number, INT))


def own_defaults(body: Builder, choice: Choice) -> list[tuple[Operand, Expr]]:
    """Each default that some character may have, with whether the current one does."""
    name, unit = choice.entry.name, body.unit
    cast = None if unit.cast is None else tuple(start.defaults for start in unit.cast)
    cast = unit.staging.defaults if unit.staging else cast
    found: list[tuple[Operand, Expr]] = []
    for number, default in enumerate(choice.own, 1):
        if cast is None:
            held = body.load(SlotKey("default", name), body.me)
            found.append((body.test(p.EQUAL, held, Const(number, INT)), default))
        elif whose := tuple(at for at, s in enumerate(cast) if s.get(name) is default):
            found.append((body.test(p.CONTAINS, Const(whose, CHARACTERS), body.me), default))
    return found


def fellows(body: Builder, relation: str, who: Operand) -> Operand:
    if staging := body.unit.staging:
        return _staged(body, staging, relation, who)
    if (cast := body.unit.cast) is None:
        sides = body.new(Const((), ListType(TEXT)))
        with body.each(body.everyone()) as each:
            body.accumulate(sides, p.APPEND, body.load(SIDE_SLOT, each))
        return body.compute(CHARACTERS, p.FELLOWS, sides, Const(relation), who)
    return body.look_up(CHARACTERS, _fellows_of_each(cast, relation), who)


def _fellows_of_each(cast: tuple[Start, ...], relation: str) -> tuple[tuple[int, ...], ...]:
    sides = tuple(start.side for start in cast)
    return tuple(p.fellows_in(sides, relation, at) for at in range(len(cast)))


def _staged(body: Builder, staging: Staging, relation: str, who: Operand) -> Operand:
    """One who takes no part has neither allies nor enemies."""
    lists: list[tuple[int, ...]] = [()] * len(staging.names)
    for place, own in zip(staging.places, _fellows_of_each(staging.cast, relation), strict=True):
        lists[place] = tuple(staging.places[at] for at in own)
    most = body.look_up(CHARACTERS, lists, who)
    if not staging.varying:
        return most
    everyone, found = body.everyone(), body.compute(CHARACTERS, p.RESERVE, most)
    with body.each(most) as other, body.when(body.test(p.CONTAINS, everyone, other)):
        body.accumulate(found, p.PUSH, other)
    return body.compute(CHARACTERS, p.FREEZE, found)


def is_present(body: Builder, staging: Staging, place: int) -> Operand:
    if not (needs := staging.copy_at(staging.places.index(place))):
        return TRUE
    return body.test(p.AT_LEAST, body.read(needs[0].counter), Const(needs[1], INT))


def named(body: Builder, name: CastName) -> Operand:
    """A character's own default may name someone from further out."""
    unit = body.unit
    while (staging := unit.staging) and unit.outer:
        names = cast_names(staging.cast)
        if name.type is CHARACTER and name.name in names:
            return Const(staging.places[names.index(name.name)], CHARACTER)
        if name.type is not CHARACTER and name.name in staging.groups:
            return body.present(staging, staging.groups[name.name])
        unit = unit.outer
    return Const(name.value, name.type)
