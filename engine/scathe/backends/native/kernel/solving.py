"""Solving the graph in floating point, one component at a time, with every error accounted for."""

from scathe.backends.native.kernel.base import PAUSED, Control, Floats
from scathe.backends.native.kernel.components import (
    Components,
    edges_inside,
    ends,
    fetch_rows,
    labels,
    order,
)
from scathe.backends.native.kernel.graph import (
    ENDING,
    ROUND,
    TURN,
    Graph,
    chances,
    is_chosen,
    kinds,
    row_ends,
    row_starts,
    targets,
)

UNIT = 2.0**-53  # the most relative error of one operation
LARGE = 1e-4
ALL_CRUMBS = 2e-12  # the mass that may be left behind, shared among the nodes
PATIENCE = 64  # sweeps, after which what is left must have shrunk by a tenth
LARGEST_HANDED_OVER = 400_000

mass = Floats()
spill = Floats()  # what rounding took from a large mass
visits = Floats()


class Solver:
    slack = 0.0  # the most relative error of an edge's chance, in units
    rounding = 0.0  # the most that rounding has moved all the mass together, in units
    unplaced = 0.0
    never = 0.0
    endless = 0  # whether any run never ends
    is_stuck = 0  # whether a table rolls itself again for ever
    rounds = 0.0
    work = 0  # the edges that it may still follow
    counts_visits = 0
    component = 0  # that it has come to
    sweeps = 0  # of that component
    left = 0.0  # its mass
    before = 0.0  # and that some sweeps ago


def begin_flow() -> None:
    mass.reserve(Graph.nodes)
    spill.reserve(Graph.nodes)
    visits.reserve(Graph.nodes * Solver.counts_visits)
    for node in range(Graph.nodes):
        take_mass(node)
    for node in range(Graph.nodes * Solver.counts_visits):
        visits[node] = 0.0
    mass[0] = 1.0
    Solver.component = Components.count
    Solver.sweeps = 0
    Solver.rounding = 0.0
    Solver.unplaced = 0.0
    Solver.never = 0.0
    Solver.endless = 0
    Solver.rounds = 0.0


def forget_flow() -> None:
    """So that it takes no room while more of the graph is explored."""
    labels.release()
    order.release()
    ends.release()
    mass.release()
    spill.release()


def take_mass(node: int) -> float:
    taken = mass[node]
    if taken > LARGE:
        taken += spill[node]
        spill[node] = 0.0
    mass[node] = 0.0
    return taken


def push(node: int) -> None:
    """Move a node's mass on. No mass is made or lost but by rounding, so errors only add up."""
    moved = take_mass(node)
    if moved == 0.0:
        return
    rounding = moved * (Solver.slack + 3.0)
    for edge in range(row_starts[node], row_ends[node]):
        target = targets[edge]
        share = moved * chances[edge]
        total = mass[target] + share
        if total > LARGE:
            spill[target] += min(mass[target], share) - (total - max(mass[target], share))
            rounding += abs(spill[target])
        else:
            rounding += total
        mass[target] = total
    Solver.rounding += rounding
    Solver.work -= row_ends[node] - row_starts[node]
    if kinds[node] == ROUND:
        Solver.rounds += moved
    if Solver.counts_visits and is_chosen(node):
        visits[node] += moved


def mass_in(first: int, end: int) -> float:
    total = 0.0
    for at in range(first, end):
        total += mass[order[at]]
    return total


def is_closed(first: int, end: int) -> int:
    for at in range(first, end):
        if edges_inside(order[at]) < row_ends[order[at]] - row_starts[order[at]]:
            return 0
    return 1


def flow() -> int:
    """Through the components that are left. It gives one that drains too slowly, or else -1."""
    last = Solver.work - Control.fuel
    while Solver.component:
        if Solver.work < last:
            return PAUSED
        component = Solver.component - 1
        first = ends[component]
        end = ends[component + 1]
        fetch_rows(first, end)
        node = order[first]
        if not row_ends[node]:
            Solver.unplaced += 0.0 if kinds[node] == ENDING else take_mass(node)
        elif end - first == 1 and not edges_inside(node):
            push(node)
        elif not Solver.sweeps and is_closed(first, end):
            Solver.endless = 1
            has_rounds = 0
            for at in range(first, end):
                has_rounds |= kinds[order[at]] == ROUND or kinds[order[at]] == TURN
                Solver.never += take_mass(order[at])
                Solver.rounding += 2.0 * Solver.never
            Solver.is_stuck |= not has_rounds
        elif not is_drained(first, end):
            if not is_slow(first, end):
                sweep(first, end)
                continue
            Solver.component = component
            Solver.sweeps = 0
            return component
        Solver.component = component
        Solver.sweeps = 0
    return -1


def is_drained(first: int, end: int) -> int:
    Solver.left = mass_in(first, end)
    if Solver.left > 2.0 * ALL_CRUMBS / float(Graph.nodes) * float(end - first):
        return 0
    Solver.unplaced += Solver.left
    return 1


def is_slow(first: int, end: int) -> int:
    if Solver.sweeps % PATIENCE == 0:
        if (
            Solver.sweeps
            and Solver.left > 0.9 * Solver.before
            and end - first <= LARGEST_HANDED_OVER
        ):
            return 1
        Solver.before = Solver.left
    return Solver.sweeps and Solver.work < 0


def sweep(first: int, end: int) -> None:
    crumb = ALL_CRUMBS / float(Graph.nodes)
    for at in range(end - 1, first - 1, -1):
        if mass[order[at]] > crumb:
            push(order[at])
    Solver.sweeps += 1
    Solver.work -= end - first
