"""Assertions that the engine and the oracle agree about one ruleset."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain, groupby
from math import sqrt
from random import Random

import pytest

import scathe
from oracle.dice import Failure, Handful, TooMuch
from oracle.odds import BruteForce
from oracle.world import World
from scathe.play.dice import SplitMix
from scathe.semantics.display import show, to_python
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.types import BOOL, INT, NUMBER, EnumType, ListType, PerType, RecordType
from scathe.syntax.dice import Die, Pool

_MOST_DICE = 500


def range_watcher(program):
    """Told each value that an expression takes, it asserts that range analysis allowed for it."""
    ranges = Ranges(program)

    @cache
    def watch(expr, value):
        if expr.type in (INT, NUMBER, BOOL) or isinstance(expr.type, EnumType):
            spread = ranges.of(expr)
            assert (
                spread.low <= value <= spread.high
                and (spread.points is None or value in spread.points)
                and (not spread.whole or value == int(value))
            ), f"{expr.span.text} gave {value}, outside {spread}"

    return watch


class _Faces:
    def __init__(self, seed):
        self.random, self.shown = Random(seed), []

    def __call__(self, faces):
        if len(self.shown) > _MOST_DICE:
            raise TooMuch
        self.shown.append((faces, self.random.choice(faces)))
        return self.shown[-1][1]


def _faces_in(data):
    if isinstance(data, dict) and "die" in data:
        return [*data["rerolled"], *data["faces"]]
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return list(chain.from_iterable(map(_faces_in, inner)))


def view(game):
    cast = [game[name] for name in game.characters]
    return game.shared, [(each.sheet, each.conditions, each.lasts, each.levels) for each in cast]


def _as_engine_has(value):
    """Dice become the engine's, wherever they are in a value, so that sheets can be compared."""
    if not isinstance(value, Handful):
        return tuple(map(_as_engine_has, value)) if isinstance(value, tuple) else value
    groups = []
    for die, run in groupby(die._replace(again=frozenset(die.again)) for die in value.dice):
        kind = "tens" if die.tens else "fudge" if die.faces == range(-1, 2) else "plain"
        made = Die(len(die.faces), kind, *die[2:])
        groups.append((len(list(run)), made))
    return Pool(tuple(groups), value.keep, value.highest, None, value.bonus, value.dropped)


def _oracle_view(world, cast):
    sheet, conditions = world.program.sheet, world.program.conditions
    shared = world.program.shared.items()
    return {n: to_python(world.read(0, n), s.variable.type, cast) for n, s in shared}, [
        (
            {
                n: to_python(_as_engine_has(world.read(who, n)), s.variable.type, cast)
                for n, s in sheet.items()
            },
            sorted(name for name in conditions if world.holds(who, name)),
            {name: left for name, left in character.stored.items() if left},
            {
                n: world.level(who, n)
                for n, c in conditions.items()
                if c.level and world.holds(who, n)
            },
        )
        for who, character in enumerate(world.characters)
    ]


def moves_of(rules):
    """What can be run with no inputs."""
    program = rules.program
    rolled = {name: table for name, table in program.tables.items() if table.entry.roll}
    return rules.events + [
        name
        for name, rule in (program.actions | rolled).items()
        if all(slot.default for slot in rule.inputs)
    ]


def _oracle_move(world, name, who, cast):
    program = world.program
    if name in program.actions:
        result = world.perform(name, who, {})
        return None if result is None else to_python(result, program.actions[name].type, cast)
    if name in program.tables:
        return to_python(world.perform(name, who, {}), program.tables[name].row.type, cast)
    return world.emit(who, name)


def assert_play_agrees(rules, seed, moves=12):
    """Plays random moves with the same faces in both. Counts how they went."""
    program, random, tally = rules.program, Random(seed), Counter()
    cast, watch = ["ann", "bob"][: random.choice([1, 2, 2])], range_watcher(program)
    theirs, ours = _Faces(seed), _Faces(seed)
    game, world = scathe.Game(rules, seed, characters=()), World(program, ours, watch)
    # A new game's shared fields roll before it can be given a roller.
    generator = SplitMix(seed)
    world.face = lambda faces: generator.face(Die(len(faces)))
    world.begin(program.start, {})
    world.face = ours
    game.roller = lambda name, faces: theirs(faces)
    try:
        for _ in cast:
            world.create([program.start], {})
    except Failure:
        with pytest.raises(scathe.ScatheError):
            list(map(game.add, cast))
        return Counter(failed=1)
    for name in cast:
        str(game.add(name))
    for _ in range(moves):
        assert theirs.shown == ours.shown
        assert view(game) == _oracle_view(world, cast)
        name, who, dice = (
            random.choice(moves_of(rules)),
            random.randrange(len(cast)),
            random.random(),
        )
        theirs, ours, before = _Faces(dice), _Faces(dice), world.frozen()
        world = World(program, ours, watch, before)
        try:
            expected = _oracle_move(world, name, who, cast)
        except (Failure, TooMuch) as reason:
            world = World(program, ours, watch, before)
            if isinstance(reason, TooMuch):
                ours.shown.clear()
                continue
            with pytest.raises(scathe.ScatheError) as caught:
                game.perform(name, character=cast[who])
            assert str(caught.value)
            # The engine may notice a failure before or after the step's other dice.
            ours.shown = theirs.shown
            tally["failed"] += 1
            continue
        trace = game.perform(name, character=cast[who])
        assert trace.result == expected, f"{name}\n{trace}"
        assert view(game) == _oracle_view(world, cast), f"{name}\n{trace}"
        told, rolled = _faces_in(trace.to_json()), [face for _, face in ours.shown]
        assert sorted(told) == sorted(rolled), f"{name} rolled {rolled}\n{trace}"
        assert all(line.strip() for line in str(trace).splitlines())
        tally["played"] += 1
    assert view(game) == _oracle_view(world, cast)
    return tally


def _outcome(value, type_, scenario):
    cast = [start.variable.name if start.variable else "self" for start in scenario.cast]
    if isinstance(type_, ListType | PerType | RecordType):
        return show(value, type_, cast)
    return "nobody" if (found := to_python(value, type_, cast)) is None else found


def brute_force(rules, name, work=25_000):
    """The oracle's odds with outcomes as the engine names them; or a Failure; or None."""
    program = rules.program
    scenario = program.scenarios[name]
    try:
        exact = BruteForce(program, name, range_watcher(program), work).solve()
    except Failure as failure:
        return failure
    except TooMuch:
        return None
    report = {label: Counter() for label in exact.report}
    for label, chances in exact.report.items():
        for value, chance in chances.items():
            report[label][_outcome(value, scenario.reports[label].type, scenario)] += chance
    return exact._replace(report={label: dict(chances) for label, chances in report.items()})


def assert_odds_agree(rules, name, exact):
    if isinstance(exact, Failure):
        with pytest.raises(scathe.ScatheError) as caught:
            scathe.odds(rules, name)
        assert caught.value.trace is not None, caught.value
        return
    odds = scathe.odds(rules, name)
    assert odds.report == exact.report
    assert (odds.unfinished, odds.mean_rounds) == (exact.unfinished, exact.mean_rounds)
    assert all(type(c) is Fraction for each in odds.report.values() for c in each.values())


def assert_estimate_agrees(estimate, exact):
    """Within six standard deviations and a few trials; and nothing impossible ever comes up."""
    trials = estimate.trials
    for label, chances in exact.report.items():
        assert estimate.report[label].keys() <= chances.keys()
        for outcome, chance in chances.items():
            margin = 6 * sqrt(chance * (1 - chance) / trials) + 4 / trials
            assert abs(estimate.report[label][outcome] - chance) <= margin, (label, outcome)
    assert abs(estimate.unfinished - exact.unfinished) <= 3 / sqrt(trials)
    if exact.mean_rounds is not None:
        assert abs(estimate.mean_rounds - exact.mean_rounds) <= (
            (1 + exact.mean_rounds) * 10 / sqrt(trials)
        )
