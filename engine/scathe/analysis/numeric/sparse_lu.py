"""Draining a component that is left too slowly for iteration, as by a one-in-a-million exit.

Sparse LU guesses how often each state is visited. What proves the guess is its residual, worked
out in whole numbers: the flows out are off by no more than its sum.
"""

import numpy as np

from scathe.analysis.numeric.arrays import gather, scatter
from scathe.analysis.numeric.state_graph import StateGraph
from scathe.backends.native.kernel.graph import ROUND
from scathe.backends.native.kernel.solving import UNIT
from scathe.host import host

_CHANCE_BITS, _VISIT_BITS = 160, 100
_ONE = 1 << (_CHANCE_BITS + _VISIT_BITS)
_REFINEMENTS = 12
_ENOUGH = 1e-15

_whole = np.frompyfunc(int, 1, 1)


def drain(graph: StateGraph, component: int) -> float:
    """Move its mass to the states that it leads to. It gives the most that this can be off by."""
    nodes = np.sort(
        graph.kernel.read("order", *graph.kernel.read("ends", component, component + 2))
    )
    starts, size = gather(graph, "row_starts", nodes), len(nodes)
    lengths = gather(graph, "row_ends", nodes) - starts
    source = np.repeat(np.arange(size), lengths)
    edges = starts[source] + np.arange(len(source)) - (np.cumsum(lengths) - lengths)[source]
    targets, chances = gather(graph, "targets", edges), gather(graph, "chances", edges)
    target = np.minimum(np.searchsorted(nodes, targets), size - 1)
    inside = nodes[target] == targets
    entering = gather(graph, "mass", nodes) + gather(graph, "spill", nodes)
    scatter(graph, "mass", nodes, 0.0)
    scatter(graph, "spill", nodes, 0.0)

    # A state's way out is the sum of its edges to others. One minus its loop would lose digits.
    moves = targets != nodes[source]
    inner = moves & inside
    rows = np.concatenate([source[moves], target[inner]])
    columns = np.concatenate([source[moves], source[inner]])
    entries = np.concatenate([chances[moves], -chances[inner]])
    if not (solve := host().factorise(size, rows, columns, entries)):
        return 1.0

    exact_entries, visits = _whole(entries * 2.0**_CHANCE_BITS), np.zeros(size, object)
    residual = _whole(entering * float(_ONE))
    for _ in range(_REFINEMENTS):
        guess = solve((residual / _ONE).astype(float)) * 2.0**_VISIT_BITS
        if not np.isfinite(guess).all():
            return 1.0
        visits += (step := _whole(guess))
        np.subtract.at(residual, rows, exact_entries * step[columns])
        if (error := np.abs(residual).sum() / _ONE) < _ENOUGH:
            break

    exits, exit_of = np.unique(targets[~inside], return_inverse=True)
    flows = np.zeros(len(exits), object)
    np.add.at(
        flows, exit_of, visits[source[~inside]] * _whole(chances[~inside] * 2.0**_CHANCE_BITS)
    )
    arrived = gather(graph, "mass", exits) + np.maximum((flows / _ONE).astype(float), 0.0)
    scatter(graph, "mass", exits, arrived)
    times = (visits / 2**_VISIT_BITS).astype(float)
    graph.kernel["Solver.rounds"] += times[gather(graph, "kinds", nodes) == ROUND].sum()
    if graph.kernel["Solver.counts_visits"]:
        scatter(graph, "visits", nodes, gather(graph, "visits", nodes) + times)
    # Rounded chances move the result by their error at each step, and also, by the Markov chain
    # tree theorem, by no more than twice their error for each state.
    steps = min(np.abs(times).sum(), size * entering.sum())
    rounding = 2 * (graph.kernel["Solver.slack"] + 1) * steps + 3 * entering.sum()
    return float(error + UNIT * (rounding + arrived.sum()))
