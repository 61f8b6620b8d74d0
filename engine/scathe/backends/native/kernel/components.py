"""The strongly connected components of the graph, and those in which choices can stay for ever."""

from scathe.backends.native.kernel.base import PAUSED, Bytes, Control, Ints
from scathe.backends.native.kernel.graph import (
    ENDING,
    Graph,
    chances,
    is_chosen,
    new_edge,
    new_node,
    row_ends,
    row_starts,
    targets,
)

PLACED = 1 << 30
FETCHED = 256

labels = Ints()  # `PLACED` plus the node's component; while searching, the lowest that it reaches
order = Ints()  # the nodes by component, each component after all that it leads to
ends = Ints()  # of each component in that order
dropped = Bytes()  # nodes that the search leaves out
waiting = Ints()
path = Ints()


class Components:
    count = 0
    sifted = 0  # how many have had their leavers dropped
    leavers = 0
    low = 0  # the part of `order` whose rows were fetched last
    high = 0


def find_components() -> None:
    """Tarjan's algorithm as Pearce arranged it. Within a component, nodes are in postorder."""
    labels.reserve(Graph.nodes)
    order.reserve(Graph.nodes)
    ends.reserve(Graph.nodes + 1)
    dropped.reserve(Graph.nodes)
    for node in range(Graph.nodes):
        labels[node] = 2 * PLACED - 1 if dropped[node] else 0
    Components.count = 0
    Components.sifted = 0
    Components.leavers = 0
    found = 0
    held = 0
    for root in range(Graph.nodes):
        depth = 0
        node = root
        while depth or not labels[node]:
            if not labels[node]:
                found += 1
                labels[node] = found
                depth += 3
                path.reserve(depth)
                path[depth - 3] = node
                path[depth - 2] = row_starts[node]
                path[depth - 1] = found
            edge = path[depth - 2]
            while edge < row_ends[node] and labels[targets[edge]]:
                labels[node] = min(labels[node], labels[targets[edge]])
                edge += 1
            path[depth - 2] = edge
            if edge < row_ends[node]:
                node = targets[edge]
                continue
            waiting.reserve(held + 1)
            waiting[held] = node
            held += 1
            if labels[node] == path[depth - 1]:
                held = place_component(held, labels[node])
            depth -= 3
            node = path[depth - 3] if depth else root
    waiting.release()
    path.release()


def place_component(held: int, least: int) -> int:
    first = held - 1
    while first and labels[waiting[first - 1]] >= least:
        first -= 1
    start = ends[Components.count]
    for at in range(held - first):
        order[start + at] = waiting[first + at]
        labels[waiting[first + at]] = PLACED + Components.count
    Components.count += 1
    ends[Components.count] = start + held - first
    return first


def fetch_rows(first: int, end: int) -> None:
    """Of this part of `order`, and of some on each side. Waiting for them in turn is slow."""
    if first < Components.low or end > Components.high:
        Components.low = max(0, first - FETCHED)
        Components.high = min(ends[Components.count], end + FETCHED)
        fetched = 0
        for at in range(Components.low, Components.high):
            node = order[at]
            fetched += targets[row_starts[node]] + int(chances[row_starts[node]]) + row_ends[node]
        Control.fetched = fetched


def edges_inside(node: int) -> int:
    inside = 0
    for edge in range(row_starts[node], row_ends[node]):
        inside += labels[targets[edge]] == labels[node] and not dropped[targets[edge]]
    return inside


def drop_leavers() -> int:
    """Drop the nodes from which no way of choosing is sure to stay in their component."""
    while Components.sifted < Components.count:
        if Control.fuel < 0:
            return PAUSED
        before = Components.leavers
        fetch_rows(ends[Components.sifted], ends[Components.sifted + 1])
        for at in range(ends[Components.sifted], ends[Components.sifted + 1]):
            node = order[at]
            needed = 1 if is_chosen(node) else row_ends[node] - row_starts[node]
            Control.fuel -= needed + 1
            if not dropped[node] and edges_inside(node) < max(1, needed):
                dropped[node] = 1
                Components.leavers += 1
        Components.sifted += Components.leavers == before
    return Components.leavers


def collapse_end_components(kind: int) -> int:
    """Make each a single choice: of its ways out, or of a new ending for never leaving.

    Bounds from above do not converge without this. It is sound only if all choices are of one
    `kind`. It gives that ending.
    """
    never = new_node(ENDING)
    labels.reserve(Graph.nodes)
    for component in range(Components.count):
        choice = new_node(kind)
        row_starts[choice] = Graph.edges
        new_edge(never, 0.0)
        for at in range(ends[component], ends[component + 1]):
            for edge in range(row_starts[order[at]], row_ends[order[at]]):
                if labels[targets[edge]] != PLACED + component:
                    new_edge(targets[edge], 0.0)
        row_ends[choice] = Graph.edges
        new_edge(choice, 1.0)
        for at in range(ends[component], ends[component + 1]):
            row_starts[order[at]] = Graph.edges - 1
            row_ends[order[at]] = Graph.edges
    return never


def forget_leavers() -> None:
    dropped.release()
    dropped.reserve(Graph.nodes)
