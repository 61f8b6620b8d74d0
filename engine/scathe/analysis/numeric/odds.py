"""Odds in floating point, with a proved error.

All the probability starts at the first state and flows toward the endings. What has arrived at an
ending is a lower bound on its chance, so no chance is off by more than all that has not arrived,
plus all that rounding can have moved. That holds for a graph that is only partly explored too,
which is how a scenario with endless, ever less likely states is answered.
"""

from functools import partial

from scathe.analysis.numeric.state_graph import StateGraph
from scathe.analysis.results import DecimalOdds, by_label, error_shown
from scathe.analysis.simulation.trials import BeyondWords
from scathe.backends.native.kernel.solving import UNIT
from scathe.support import limits

_PARTIAL_WORK = 200_000_000
# For an allowance: an edge followed, and a node in sparse LU.
_MOVE_WORK, _FACTORED_WORK = 0.006, 50
_SOLVER_GRACE = 150_000  # a graph that is whole is too good to give up for want of a little more
_NEGLIGIBLE = 1e-18


def decimal_odds(graph: StateGraph) -> DecimalOdds | None:
    """None if there are too many states. Raises `BeyondWords` if floats cannot prove enough."""
    while True:
        if found := from_explored(graph):
            return found
        if graph.is_complete:
            raise BeyondWords
        if graph.is_hopeless:
            return None
        graph.grow()


def from_explored(graph: StateGraph) -> DecimalOdds | None:
    """None unless the states found so far prove enough."""
    is_last_chance = graph.is_hopeless and not graph.allowance.is_bounded
    may_do = graph.is_complete or graph.may_suffice or is_last_chance
    if may_do and (error := _flow(graph)) <= 0.9 * limits.DECIMAL_ERROR:
        return _odds(graph, error)
    return None


def _flow(graph: StateGraph) -> float:
    graph.run("find_components")
    graph.run("begin_flow")
    return flow(graph)


def flow(graph: StateGraph) -> float:
    """Move all the mass on to the endings. It gives the most that any chance can be off by."""
    kernel = graph.kernel
    allowance, error = graph.allowance, 0.0
    most = limits.GRAPH_WORK if graph.is_complete else _PARTIAL_WORK
    moves = kernel["Solver.work"] = int(min(most, (allowance.left + _SOLVER_GRACE) / _MOVE_WORK))
    while (
        (component := graph.run("flow")) >= 0 and graph.is_complete and kernel["Solver.work"] >= 0
    ):
        from scathe.analysis.numeric import sparse_lu  # NumPy is slow to import

        first, end = kernel.read("ends", component, component + 2)
        allowance.charge(_FACTORED_WORK * (end - first))
        error += sparse_lu.drain(graph, component)
    allowance.spent += _MOVE_WORK * (moves - kernel["Solver.work"])
    if component >= 0:
        return 1.0
    if kernel["Solver.is_stuck"]:
        raise BeyondWords  # Python says which table rolls itself again for ever
    # The margin covers the rounding of these sums themselves, and that of each label's.
    return float(1.01 * (error + kernel["Solver.unplaced"] + UNIT * kernel["Solver.rounding"]))


def _odds(graph: StateGraph, error: float) -> DecimalOdds:
    kernel, scenario = graph.kernel, graph.pipeline.scenario
    shares = []
    for node, word in graph.endings().items():
        # Endless states have endless outcomes. Those too unlikely to matter count as error.
        chance = kernel.item("mass", node) + kernel.item("spill", node)
        if chance > _NEGLIGIBLE or graph.is_complete:
            shares.append((kernel.report(word), chance))
        else:
            error += chance
    report = by_label(scenario, shares, partial(min, 1.0))
    has_mean = scenario.repeat is not None and not kernel["Solver.endless"]
    mean_rounds = kernel["Solver.rounds"] if has_mean else None
    error = error_shown(error + UNIT * (len(shares) + 2))
    return DecimalOdds(report, error, graph.nodes, mean_rounds, min(1.0, kernel["Solver.never"]))
