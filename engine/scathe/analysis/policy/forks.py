"""Every searched choice of a graph as a matrix: the raising side's plans by the lowering side's.

A plain choice has one row or one column. Choices made at once are found as the tree between a
`VEIL` and its `REVEAL`, which is then replaced. There a plan answers each question that a step can
ask, told apart only by what has happened within that step, so no plan can see into another.
"""

from collections.abc import Iterator
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scathe.analysis.numeric.arrays import of_nodes
from scathe.analysis.numeric.state_graph import StateGraph
from scathe.backends.native.kernel import graph as kind
from scathe.diagnostics import ScatheError, problem
from scathe.support import limits

Ints = NDArray[Any]
Floats = NDArray[np.float64]
Answers = tuple[tuple[int, int], ...]  # questions by number, each with the place of an option

_EDGE_BYTES = 40  # with the copies that NumPy makes


class ForkChoice(NamedTuple):
    """One choice that each fork of a group can ask. `axis` is 0 for the raising side."""

    nodes: Ints  # at which it is asked
    axis: int
    size: int
    answers: Ints  # by plan: the place of the option
    stride: int  # between plans that differ only in this answer
    reached: NDArray[np.bool_]  # by cell: whether the plans let it be asked
    chance: Floats | float  # that the dice do


class Forks(NamedTuple):
    """Nodes of one shape. Their edges are the cells, row by row."""

    nodes: Ints
    starts: Ints
    shape: tuple[int, int]
    questions: list[ForkChoice]

    @property
    def edges(self) -> Ints:
        return self.starts[:, None, None] + np.arange(prod(self.shape)).reshape(self.shape)

    def part(self, some: Ints) -> "Forks":
        questions = [
            each._replace(nodes=each.nodes[some], chance=np.broadcast_to(each.chance, size)[some])
            for each in self.questions
            for size in [len(self.nodes)]
        ]
        return Forks(self.nodes[some], self.starts[some], self.shape, questions)


def plain_forks(graph: StateGraph, nodes: Ints, axes: Ints) -> Iterator[Forks]:
    starts = of_nodes(graph, "row_starts")[nodes]
    shapes = 2 * (of_nodes(graph, "row_ends")[nodes] - starts) + axes
    for each in np.unique(shapes).tolist():
        (size, axis), some = divmod(each, 2), shapes == each
        shape = (1, size) if axis else (size, 1)
        question = ForkChoice(
            nodes[some], axis, size, np.arange(size), 1, np.ones(shape, bool), 1.0
        )
        yield Forks(nodes[some], starts[some], shape, [question])


class _Way(NamedTuple):
    """A place in the trees of several veils, and how it is come to: in all, and in its own step."""

    nodes: Ints
    answers: Answers = ()
    chance: Floats | float = 1.0
    step: tuple[int, ...] = (0,)  # its number, and then each edge taken within it
    own_answers: Answers = ()
    own_chance: Floats | float = 1.0

    def along(self, edge: int, nodes: Ints, given: Answers, share: Floats | float) -> "_Way":
        own = (*self.step, edge), self.own_answers + given, self.own_chance * share
        return _Way(nodes, self.answers + given, self.chance * share, *own)


class _Unlike(Exception):
    """The trees part ways. The argument has a number for each, which is equal where they agree."""


class Unveiling:
    """`inner` marks the nodes that the matrices have taken the place of."""

    def __init__(self, graph: StateGraph, kinds: Ints) -> None:
        self._graph, self._kinds = graph, kinds
        self._starts, self._ends = of_nodes(graph, "row_starts"), of_nodes(graph, "row_ends")
        edges = graph.kernel["Graph.edges"]
        self._targets = np.asarray(graph.kernel.read("targets", 0, edges))
        self._chances = np.asarray(graph.kernel.read("chances", 0, edges))
        self._slack, self._deepest = graph.kernel["Solver.slack"], 0
        self.inner = np.zeros(len(kinds), bool)
        self.forks: list[Forks] = []
        self._widths = np.zeros(len(kinds), np.int32)
        pending = [np.flatnonzero(kinds == kind.VEIL)]
        while pending:
            veils = pending.pop()
            try:
                self._replace(veils, *self._unfold(veils))
            except _Unlike as unlike:
                pending += [veils[unlike.args[0] == each] for each in np.unique(unlike.args[0])]
        kinds[self.inner], self._starts[self.inner], self._ends[self.inner] = kind.ROLL, 0, 0
        self._grow(0, 0)
        rows = {"row_starts": self._starts, "row_ends": self._ends, "widths": self._widths}
        for name, row in rows.items():
            graph.kernel.write(name, row.data)
        graph.kernel["Solver.slack"] = max(self._slack, self._deepest * (self._slack + 1))

    def _unfold(self, veils: Ints) -> tuple[list[_Way], list[_Way]]:
        """The first way to each question, and every way out."""
        numbers: dict[object, int] = {}
        asked: list[_Way] = []
        exits, met = [], []
        pending = [_Way(self._targets[self._starts[veils]])]
        while pending:
            way = pending.pop()
            met.append(way.nodes)
            if len(met) > limits.CELLS or _EDGE_BYTES * len(met) * len(veils) > limits.GRAPH_BYTES:
                raise self._too_many()
            first = self._starts[way.nodes]
            shapes = 16 * (self._ends[way.nodes] - first) + self._kinds[way.nodes]
            if (shapes != shapes[0]).any():
                raise _Unlike(shapes)
            size, what = divmod(int(shapes[0]), 16)
            if what == kind.REVEAL:
                exits.append(way._replace(nodes=self._targets[first]))
                continue
            if what == kind.PART:
                step = (way.step[0] + 1,)
                pending.append(_Way(self._targets[first], way.answers, way.chance, step))
                continue
            is_choice = what in (kind.CHOICE, kind.REPLY)
            if is_choice and numbers.setdefault(way.step, len(asked)) == len(asked):
                asked.append(way)
            self._deepest = max(self._deepest, len(way.step) * (way.step[0] + 1))
            for at in reversed(range(size)):
                given = ((numbers[way.step], at),) if is_choice else ()
                share = 1.0 if is_choice else self._chances[first + at]
                pending.append(way.along(at, self._targets[first + at], given, share))
        for nodes in met:
            self.inner[nodes] = True
        return asked, exits

    def _replace(self, veils: Ints, asked: list[_Way], exits: list[_Way]) -> None:
        firsts = np.array([way.nodes[0] for way in asked], int)
        sizes = (self._ends[firsts] - self._starts[firsts]).tolist()
        axes = (self._kinds[firsts] == kind.REPLY).astype(int).tolist()
        counts, strides = [1, 1], []
        for size, axis in zip(sizes, axes, strict=True):
            strides.append(counts[axis])
            counts[axis] *= size
        if (cells := prod(counts)) > limits.CELLS or cells * len(exits) > limits.CELLS**2 // 16:
            raise self._too_many()
        answers = [
            np.arange(counts[axis]) // stride % size
            for size, axis, stride in zip(sizes, axes, strides, strict=True)
        ]

        def allowing(given: Answers) -> NDArray[np.bool_]:
            plans = [np.ones(count, bool) for count in counts]
            for question, place in given:
                plans[axes[question]] &= answers[question] == place
            return np.outer(*plans)

        cell_of, exit_of = np.nonzero(np.array([allowing(way.answers).ravel() for way in exits]).T)
        if _EDGE_BYTES * len(exit_of) * len(veils) > limits.GRAPH_BYTES:
            raise self._too_many()
        targets = np.column_stack([way.nodes for way in exits])[:, exit_of]
        if len(exit_of) > cells:
            chances = np.column_stack([np.broadcast_to(way.chance, len(veils)) for way in exits])
            targets = self._add_rolls(targets, chances[:, exit_of], np.bincount(cell_of))
        starts = self._add_edges(targets, np.ones(targets.shape)) + cells * np.arange(len(veils))
        self._starts[veils], self._ends[veils] = starts, starts + cells
        rows, columns = counts
        self._widths[veils] = columns
        one_sided = kind.CHOICE if rows > 1 else kind.REPLY if columns > 1 else kind.PART
        self._kinds[veils] = kind.MATRIX if min(counts) > 1 else one_sided
        questions = [
            ForkChoice(way.nodes, axes[at], sizes[at], answers[at], strides[at], *reach)
            for at, way in enumerate(asked)
            for reach in [(allowing(way.own_answers), way.own_chance)]
        ]
        self.forks += [Forks(veils, starts, (rows, columns), questions)] * (cells > 1)

    def _add_rolls(self, targets: Ints, chances: Floats, lengths: Ints) -> Ints:
        """A node for each cell, over the ways that the defaults' dice can fall."""
        kernel, first, count = self._graph.kernel, self._graph.nodes, len(targets) * len(lengths)
        lengths = np.tile(lengths, len(targets))
        ends = (self._add_edges(targets, chances) + np.cumsum(lengths)).astype(np.int32)
        self._grow(count, 0)
        kernel.write("kinds", np.full(count, kind.ROLL, np.int8).data, first)
        kernel.write("row_starts", (ends - lengths).astype(np.int32).data, first)
        kernel.write("row_ends", ends.data, first)
        return np.arange(first, first + count, dtype=np.int32).reshape(len(targets), -1)

    def _add_edges(self, targets: Ints, chances: Floats) -> int:
        first: int = self._graph.kernel["Graph.edges"]
        self._grow(0, targets.size)
        self._graph.kernel.write("targets", targets.ravel().data, first)
        self._graph.kernel.write("chances", chances.ravel().data, first)
        return first

    def _grow(self, nodes: int, edges: int) -> None:
        kernel = self._graph.kernel
        kernel["Graph.nodes"] += nodes
        kernel["Graph.edges"] += edges
        self._graph.run("make_space", kernel["Graph.nodes"], kernel["Graph.edges"])

    def _too_many(self) -> ScatheError:
        entry = self._graph.pipeline.scenario.entry
        message = f"the choices that '{entry.name}' makes at once can go too many ways to search"
        fix = "offer fewer options, or let fewer characters choose in one 'at_once'"
        return problem("limit", message, entry.span, fix)
