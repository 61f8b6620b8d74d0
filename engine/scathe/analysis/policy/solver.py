"""What a graph is worth when each side plays its best, between proved bounds.

The side that play is for wants the measure to go one way, and any other the opposite. In the kernel
one of them raises a value from 0 and the other lowers it.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scathe.analysis.numeric.arrays import gather, of_nodes, scatter
from scathe.analysis.numeric.odds import flow
from scathe.analysis.numeric.state_graph import StateGraph
from scathe.analysis.policy.bounded import Bounded
from scathe.analysis.policy.forks import Forks, Ints, Unveiling, plain_forks
from scathe.backends.native.kernel.graph import CHOICE, MATRIX, REPLY, VEIL
from scathe.backends.native.kernel.solving import UNIT
from scathe.support import limits

_ROWS = ("kinds", "row_starts", "row_ends")
_LONGEST_START = 100  # nodes
_MET = 1e-11  # a gap between bounds that is not worth narrowing
_MANY_ROUNDS = 1e30  # above any finite mean that could be proved
# Where secret play can stall, it may only creep toward its value, so sweeps are cut short.
_MIXED_SWEEPS, _MIXED_WORK = (1_000, 20_000), 200_000_000


class Aim(NamedTuple):
    """`worth` is that of a report, or None for the mean of rounds. `sign` is 1 to raise it.

    A run that never ends is worth the least welcome of the `penalties` and the endings.
    """

    sign: int
    worth: Callable[[tuple[Any, ...]], Fraction] | None
    penalties: Collection[Fraction]


class OpenChoices(NamedTuple):
    """For each node at which a choice is left open, in order."""

    nodes: Ints
    choices: Ints
    choosers: Ints
    options: Ints


def asked_in(graph: StateGraph) -> OpenChoices:
    words = np.asarray(graph.kernel.read("asked", 0, graph.kernel["Search.asked"]))
    return OpenChoices(*words.reshape(-1, 4).T)


class StochasticGame:
    """Over a complete graph, in which the `rivals` play against the aim and all others for it."""

    def __init__(self, graph: StateGraph, aim: Aim, rivals: Collection[int]) -> None:
        self.graph, self._aim, self.states = graph, aim, graph.nodes
        self.asked = asked_in(graph)
        # The axis of a matrix that the side that play is for chooses along.
        self.own_axis = int(aim.worth is None and aim.sign < 0)
        self.axes = np.isin(self.asked.choosers, [*rivals]).astype(np.int8) ^ self.own_axis
        kinds = of_nodes(graph, "kinds")
        kinds[self.asked.nodes[self.axes == 1]] = REPLY
        self.secret_forks: list[Forks] = []
        self._is_plain = np.ones(len(self.axes), bool)
        if (kinds == VEIL).any():
            unveiled = Unveiling(graph, kinds)
            self.secret_forks, self._is_plain = unveiled.forks, ~unveiled.inner[self.asked.nodes]
        graph.kernel.write("kinds", kinds.data)
        self._kinds = {each for each in (CHOICE, REPLY, MATRIX) if (kinds == each).any()}
        self._size = graph.nodes, graph.kernel["Graph.edges"]
        self._rows: dict[str, NDArray[Any]] = {}  # as they were, while they are changed
        self._is_ordered = False
        self.can_stall = bool(self._find_end_components())
        self.graph.run("forget_leavers")
        self._set_endings()
        self.first_fork = self._first_fork()

    def _first_fork(self) -> int | None:
        """The matrix that a run begins with, if nothing is left to chance or choice before it."""
        item, node = self.graph.kernel.item, 0
        for _ in range(_LONGEST_START):
            if item("row_ends", node) != (edge := item("row_starts", node)) + 1:
                break
            node = item("targets", edge)
        return node if item("kinds", node) == MATRIX else None

    def _set_endings(self) -> None:
        (sign, worth, penalties), graph = self._aim, self.graph
        worths = {
            node: sign * worth(graph.kernel.report(word)) if worth else Fraction(0)
            for node, word in graph.endings().items()
        }
        never = min([*worths.values(), *(sign * each for each in penalties)])
        self.never_worth = sign * never
        every = [*worths.values(), *[never] * self.can_stall]
        self._least = min(every)
        self.range = max(every) - self._least or Fraction(1)
        graph.run("begin_bounds", 1.0)
        scaled = [float((value - self._least) / self.range) for value in worths.values()]
        for name in ("lows", "highs"):
            scatter(graph, name, np.array([*worths]), scaled)

    @cached_property
    def forks(self) -> list[Forks]:
        self._restore()
        plain = self.asked.nodes[self._is_plain], self.axes[self._is_plain]
        return [*plain_forks(self.graph, *plain), *self.secret_forks]

    def best(self) -> Bounded:
        self._restore()
        return self._solve(self._kinds)

    def worst(self) -> Bounded:
        """For a game with one side, if that played to lose."""
        self._restore()
        self._keep()
        kinds, (old, new) = self._rows["kinds"].copy(), (CHOICE, REPLY)[:: 1 - 2 * self.own_axis]
        kinds[kinds == old] = new
        self.graph.kernel.write("kinds", kinds.data)
        return self._solve({new})

    @contextmanager
    def redirected(self, edges: Ints, others: Ints) -> Iterator[None]:
        """While these edges lead where the others do."""
        self._restore()
        before = gather(self.graph, "targets", edges)
        scatter(self.graph, "targets", edges, gather(self.graph, "targets", others))
        yield
        scatter(self.graph, "targets", edges, before)
        self._is_ordered = False

    def _solve(self, kinds: set[int]) -> Bounded:
        is_creeping = self.can_stall and MATRIX in kinds
        fewest, most = _MIXED_SWEEPS
        sweeps = min(most, max(fewest, _MIXED_WORK // self._size[1]))
        self.graph.kernel["Play.most_sweeps"] = sweeps * is_creeping
        if self._aim.worth is None:
            return self._rounds()
        may_stay = self.can_stall and (len(kinds) > 1 or MATRIX in kinds)
        if self.can_stall and not may_stay:
            self._collapse(min(kinds, default=CHOICE))
        low, high = self._bound()
        if low == 0 and self._is_sure_of(0.0, REPLY, must_end=False):
            return self._measured(0.0, 0.0)
        if high == 1 and self._is_sure_of(1.0, CHOICE, must_end=may_stay):
            return self._measured(1.0, 1.0)
        if may_stay and high - low > _MET:
            high = min(high, self._most_against_fixed_replies())
        return self._measured(low, high)

    def _most_against_fixed_replies(self) -> float:
        """End components can be collapsed only once one side has no choice left."""
        lows = of_nodes(self.graph, "lows")
        self._keep()
        self.graph.run("fix_replies")
        self._is_ordered = False
        self._collapse(CHOICE)
        _, high = self._bound()
        self.graph.kernel.write("lows", lows.data)
        return high

    def _rounds(self) -> Bounded:
        """Upper bounds start from a guess, and are proved by all falling below it."""
        graph = self.graph
        self._order()
        graph.run("begin_bounds", _MANY_ROUNDS)
        if self.can_stall:
            if not self._is_sure_of(0.0, REPLY, must_end=True):
                return Bounded(inf, inf, inf)
            for name in ("lows", "highs"):
                scatter(graph, name, np.flatnonzero(of_nodes(graph, "sure") == 0), inf)
        graph.kernel["Play.toll"] = 1.0
        low, high = self._iterate()
        highs = of_nodes(graph, "highs")[of_nodes(graph, "row_ends") > 0]
        if (highs[np.isfinite(highs)] >= _MANY_ROUNDS).any():
            return Bounded(low, low, inf)
        return Bounded((low + high) / 2, low, high)

    def _bound(self) -> tuple[float, float]:
        self._order()
        self.graph.run("begin_bounds", 1.0)
        return self._iterate()

    def _iterate(self) -> tuple[float, float]:
        kernel = self.graph.kernel
        kernel["Solver.work"], kernel["Solver.component"] = limits.GRAPH_WORK, 0
        self.graph.run("bound_values")
        return kernel.item("lows", 0), kernel.item("highs", 0)

    def _is_sure_of(self, value: float, wanting: int, *, must_end: bool) -> bool:
        self.graph.kernel["Solver.component"] = 0
        return bool(self.graph.run("is_sure_of", value, wanting, int(must_end)))

    def _measured(self, low: float, high: float) -> Bounded:
        """Only what is certain comes out as an end of the range."""
        middle, margin = low, 0.0
        if low < high:
            middle, margin = min(max((low + high) / 2, UNIT), 1 - UNIT), 5 * UNIT
        shares = middle, max(0.0, low - margin), min(1.0, high + margin)
        value, *ends = (
            float(self._aim.sign * (self._least + self.range * Fraction(each))) for each in shares
        )
        return Bounded(value, min(ends), max(ends), float(self.range))

    def follow(self, straying: float = 0.0) -> None:
        """Play by the values that `best` found last, and count the visits to each fork.

        The chances of the forks' edges are then the mixes.
        """
        graph = self.graph
        self._restore()
        graph.run("follow_best", straying, int(self.can_stall))
        if not straying:
            self._keep()
            graph.run("drop_unused")
            self._is_ordered = False
        self._order()
        graph.kernel["Solver.counts_visits"] = 1
        graph.kernel["Solver.work"] = limits.GRAPH_WORK // 10
        graph.run("begin_flow")
        if not straying:
            flow(graph)
        while straying and graph.run("flow") >= 0:
            pass  # what is left in a slow component counts for nothing in a guide

    @property
    def never_ends(self) -> float:
        """The share of runs, after `follow`."""
        never: float = self.graph.kernel["Solver.never"]
        return min(1.0, round(never, 10)) if never > limits.DECIMAL_ERROR else 0.0

    def _find_end_components(self) -> int:
        """How many there are: places where some way of choosing stays for ever."""
        graph = self.graph
        graph.run("find_components")
        remaining = graph.nodes - (leavers := graph.run("drop_leavers"))
        self._is_ordered = not remaining
        while remaining and leavers:
            graph.run("find_components")
            leavers = graph.run("drop_leavers")
        return graph.kernel["Components.count"] if remaining else 0

    def _collapse(self, kind: int) -> None:
        if self._find_end_components():
            self._keep()
            never = self.graph.run("collapse_end_components", kind)
            self.graph.run("begin_bounds", 1.0)
            for name in ("lows", "highs"):
                self.graph.kernel.write(name, [0.0], never)
        self.graph.run("forget_leavers")

    def _order(self) -> None:
        if not self._is_ordered:
            self.graph.run("find_components")
            self._is_ordered = True

    def _keep(self) -> None:
        self._rows = self._rows or {name: of_nodes(self.graph, name) for name in _ROWS}

    def _restore(self) -> None:
        kernel = self.graph.kernel
        for name, row in self._rows.items():
            kernel.write(name, row.data)
        kernel["Graph.nodes"], kernel["Graph.edges"] = self._size
        self._is_ordered &= not self._rows
        self._rows = {}
