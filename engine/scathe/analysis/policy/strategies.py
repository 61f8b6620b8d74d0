"""How best play chooses: in a sample of states, at the opening, and over a whole run."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from scathe.analysis.numeric.arrays import gather
from scathe.analysis.policy.bounded import Bounded
from scathe.analysis.policy.forks import Floats, ForkChoice, Forks, Ints
from scathe.analysis.policy.solver import StochasticGame
from scathe.analysis.results import outcome_text
from scathe.backends.native.kernel.playing import TIE
from scathe.semantics.display import show, to_python
from scathe.semantics.program import cast_names
from scathe.semantics.types import ListType

_STRAYING = 0.1


class Decision(NamedTuple):
    """A choice as it comes up in one state, and what each answer there loses against the best.

    A secret one has `regrets`, which is that for each answer and each reply, and a best `mix`.
    """

    node: int
    weight: float  # how often play meets it and those that it stands for
    losses: Floats
    regrets: Floats | None = None
    mix: Floats | None = None


class Move(NamedTuple):
    """`side` is 0 for the one that play is for, and 1 for its rival."""

    side: int
    choice: str
    option: str


def _cells(game: StochasticGame, name: str, forks: Forks, axis: int = 0) -> Any:
    """By fork, by the plan on this axis, and by the other's."""
    edges = forks.edges
    found = gather(game.graph, name, edges.ravel()).reshape(edges.shape)
    return found.swapaxes(1, 1 + axis)


def decisions(game: StochasticGame, most: int) -> tuple[list[Decision], list[Decision]]:
    """For each side, a sample drawn by how much is at stake, after `best`.

    Play strays now and then, as a rule will.
    """
    every = game.forks
    game.follow(_STRAYING)
    own, other = (
        sorted(_sample(game, every, axis, most), key=lambda each: each.node)
        for axis in (game.own_axis, 1 - game.own_axis)
    )
    return own, other


def _sample(game: StochasticGame, every: list[Forks], axis: int, most: int) -> Iterator[Decision]:
    if not (groups := [f for f in every if any(each.axis == axis for each in f.questions)]):
        return
    nodes = np.concatenate([each.nodes for each in groups])
    visits = gather(game.graph, "visits", nodes)
    stakes = visits * np.nan_to_num(gather(game.graph, "highs", nodes), posinf=1.0)
    # A few are drawn evenly too, so that a rule knows which answers are not always on offer.
    shares = np.minimum(1.0, most * (0.9 * stakes / (stakes.sum() or 1) + 0.1 / len(stakes)))
    shares = shares if len(stakes) > most else np.ones(len(stakes))
    lots = np.empty(len(nodes))
    lots[np.argsort(nodes, kind="stable")] = np.random.default_rng(0).random(len(nodes))
    end = 0
    for forks in groups:
        own = slice(end, end := end + len(forks.nodes))
        if len(drawn := np.flatnonzero(lots[own] < shares[own])):
            weights = visits[own][drawn] / shares[own][drawn]
            yield from _decided(game, forks.part(drawn), axis, weights)


def _decided(game: StochasticGame, forks: Forks, axis: int, weights: Floats) -> Iterator[Decision]:
    targets, strayed = (_cells(game, name, forks, axis) for name in ("targets", "chances"))
    values = gather(game.graph, "lows", targets.ravel()).reshape(targets.shape)
    values = np.minimum(values, 2 * values[np.isfinite(values)].max(initial=1.0)) * (1 - 2 * axis)
    mixes = np.maximum(strayed.sum(axis=2) - _STRAYING / strayed.shape[1], 0) / (1 - _STRAYING)
    is_secret = values.shape[2] > 1
    best = np.einsum("np,npr->nr", mixes, values).min(axis=1) if is_secret else values.max((1, 2))
    for question in (each for each in forks.questions if each.axis == axis):
        answers, places = question.answers, range(question.size)
        blanks = np.arange(len(answers)) - answers * question.stride
        got = [
            np.einsum("np,npr->nr", mixes, values[:, blanks + place * question.stride])
            if len(answers) > question.size
            else values[:, place]
            for place in places
        ]
        regrets = best[:, None, None] - np.stack(got, axis=1)
        mix = np.column_stack([mixes[:, answers == place].sum(axis=1) for place in places])
        for at, node in enumerate(question.nodes.tolist()):
            secret = (regrets[at], mix[at]) if is_secret else (None, None)
            yield Decision(node, weights[at], np.maximum(regrets[at].max(axis=1), 0), *secret)


class Moves:
    """The options of a game by name, which is what a designer knows them by."""

    def __init__(self, game: StochasticGame) -> None:
        self._game = game
        self._numbers: dict[Move, int] = {}
        pipeline = game.graph.pipeline
        played = (each.names for each in pipeline.program.staged_by(pipeline.scenario))
        self._cast = max([cast_names(pipeline.scenario.cast), *played], key=len)

    @cached_property
    def _questions(self) -> list[tuple[Forks, ForkChoice, Ints]]:
        every = self._game.forks
        return [(forks, each, self._offered(each)) for forks in every for each in forks.questions]

    @cached_property
    def every(self) -> list[Move]:
        """By side, and then by choice and option in written order."""
        order = list(self._game.graph.pipeline.program.choices)
        met = {number for *_, offered in self._questions for number in np.unique(offered).tolist()}
        moves = (move for move, number in self._numbers.items() if number in met)
        return sorted(moves, key=lambda each: (each.side, order.index(each.choice)))

    def _offered(self, question: ForkChoice) -> Ints:
        """The number of each move, by fork and place."""
        asked, graph = self._game.asked, self._game.graph
        at = np.searchsorted(asked.nodes, question.nodes)
        keys = asked.choices[at].astype(np.int64) << 32 | asked.options[at]
        distinct, which = np.unique(keys, return_inverse=True)
        rows = []
        for key in distinct.tolist():
            choice, side = graph.choices[key >> 32], question.axis ^ self._game.own_axis
            options = graph.decode(key & 0xFFFFFFFF, ListType(choice.type))
            moves = [Move(side, choice.entry.name, self._text(o, choice.type)) for o in options]
            rows.append([self._numbers.setdefault(each, len(self._numbers)) for each in moves])
        return np.array(rows, np.int32)[which]

    def _text(self, option: Any, type_: Any) -> str:
        value = to_python(option, type_, self._cast)
        is_plain = not isinstance(value, list | dict | None)
        return outcome_text(value) if is_plain else show(option, type_, self._cast)

    def opening(self) -> dict[int, dict[str, float]]:
        """By side, after `follow`, if the first thing to happen is a secret choice to mix."""
        game, node = self._game, self._game.first_fork
        if node is None:
            return {}
        (forks,) = (each for each in game.secret_forks if node in each.nodes)
        forks = forks.part(np.flatnonzero(forks.nodes == node))
        offered = [(each, self._offered(each)[0]) for each in forks.questions]
        names, found = list(self._numbers), {}
        for axis in (game.own_axis, 1 - game.own_axis):
            mix: dict[str, float] = defaultdict(float)
            for plan, share in enumerate(_cells(game, "chances", forks, axis)[0].sum(axis=1)):
                moves = [
                    names[numbers[each.answers[plan]]].option
                    for each, numbers in offered
                    if each.axis == axis and each.reached.take(plan, axis).any()
                ]
                mix[" + ".join(moves)] += share
            found[axis ^ game.own_axis] = {name: round(float(s), 12) for name, s in mix.items()}
        return found if any(max(mix.values()) < 1 for mix in found.values()) else {}

    def shares(self, needless: Collection[Move]) -> dict[Move, float]:
        """How often best play takes each, of the times that its choice is asked.

        Where options tie, a side does without as many of the `needless` as it can.
        """
        found: dict[Move, float] = {}
        top = self._game.best()
        for side in {each.side for each in self.every}:
            barred: list[Move] = []
            for move in (each for each in reversed(self.every) if each in needless):
                if move.side == side and (
                    not barred or top.meets(self.best_without(*barred, move))
                ):
                    barred.append(move)
            with self._barring(barred) as places:
                self._game.best()
                self._game.follow()
                found |= self._counted(side, places)
        return found

    def _counted(self, side: int, places: list[Ints]) -> dict[Move, float]:
        """Times when nothing is at stake count only for a choice that has no others."""
        graph, every = self._game.graph, self.every
        taken = np.zeros((2, len(every)))
        for (forks, question, offered), instead in zip(self._questions, places, strict=True):
            visits = gather(graph, "visits", forks.nodes) * question.chance
            matters = gather(graph, "highs", forks.nodes) > TIE
            cells = _cells(self._game, "chances", forks) * question.reached
            plans = cells.sum(axis=2 - question.axis) * visits[:, None]
            moves = np.take_along_axis(offered, instead, axis=1)[:, question.answers].ravel()
            for row, weights in enumerate((plans * matters[:, None], plans)):
                taken[row] += np.bincount(moves, weights.ravel(), len(every))
        found: dict[Move, float] = {}
        for choice in {each.choice for each in every if each.side == side}:
            own = [each for each in every if each[:2] == (side, choice)]
            counts = taken[:, [self._numbers[each] for each in own]]
            times = counts[0] if counts[0].any() else counts[1]
            found |= dict(zip(own, (times / (times.sum() or 1)).round(9).tolist(), strict=True))
        return found

    def best_without(self, *moves: Move) -> Bounded:
        with self._barring(moves):
            return self._game.best()

    @contextmanager
    def _barring(self, moves: Collection[Move]) -> Iterator[list[Ints]]:
        """These are never taken, but where there is no other.

        It gives, for each question, the place of the option that is taken for each one offered.
        """
        places = []
        for _, question, offered in self._questions:
            is_barred = np.isin(offered, [self._numbers[each] for each in moves])
            is_barred &= ~is_barred.all(axis=1, keepdims=True)
            other = is_barred.argmin(axis=1)[:, None]
            places.append(np.where(is_barred, other, np.arange(question.size)))
        changes, each_place = [np.empty((2, 0), int)], iter(places)
        for forks in self._game.forks:
            plans = [np.tile(np.arange(size), (len(forks.nodes), 1)) for size in forks.shape]
            for question, instead in zip(forks.questions, each_place, strict=False):
                shift = instead[:, question.answers] - question.answers
                plans[question.axis] += question.stride * shift
            edges, rows, columns = forks.edges, plans[0][:, :, None], plans[1][:, None, :]
            others = forks.starts[:, None, None] + rows * forks.shape[1] + columns
            changes.append(np.stack([edges[edges != others], others[edges != others]]))
        with self._game.redirected(*np.concatenate(changes, axis=1)):
            yield places
