"""Random walks through the graph, from which its size is forecast before it is all explored."""

from scathe.backends.native.kernel.base import PAUSED, Control, Ints
from scathe.backends.native.kernel.exploration import Search, bytes_held, expand
from scathe.backends.native.kernel.graph import ENDING, Graph, kinds, row_ends, row_starts, targets
from scathe.backends.native.kernel.keys import buckets
from scathe.backends.native.kernel.memory import trim
from scathe.backends.native.kernel.simulation import GOLDEN, mixed

LONGEST_WALK = 4096

# For each node: the last walk that came to it, its depth on that walk, and how many walks did.
# They have 22, 7 and 2 bits, and the last two stop at their most.
met = Ints()


class Survey:
    walk = 0
    stream = 0
    steps = 0  # still to take
    node = 0
    depth = 0


def survey(most_effort: int, most_bytes: int) -> int:
    """Every edge of a node is taken equally often, which reaches the unlikely states too.

    It gives whether it has taken all its steps.
    """
    while Survey.steps and Search.effort <= most_effort and bytes_held() <= most_bytes:
        if Control.fuel < 0:
            return PAUSED
        Survey.steps -= 1
        node = Survey.node
        depth = Survey.depth
        if not row_ends[node]:
            expand(node, node + 1)
        met.reserve(Graph.nodes)
        Survey.walk += depth == 0
        if met[node] >> 9 != Survey.walk:
            met[node] = Survey.walk << 9 | min(127, depth) << 2 | min(3, (met[node] & 3) + 1)
        if kinds[node] == ENDING or depth == LONGEST_WALK:
            Survey.node = 0
            Survey.depth = 0
        else:
            Survey.stream += GOLDEN
            edge = (mixed(Survey.stream) & 0xFFFFFFFF) % (row_ends[node] - row_starts[node])
            Survey.node = targets[row_starts[node] + edge]
            Survey.depth += 1
    return Survey.steps == 0


def end_search() -> None:
    """Once the graph is complete, the solvers can have the room of what found it."""
    buckets.release()
    met.release()
    trim()


def met_by(walks: int, depth: int) -> int:
    """How many nodes just so many walks came to, at this depth or past it."""
    met.reserve(Graph.nodes)
    count = 0
    for node in range(Graph.nodes):
        count += met[node] & 3 == walks and met[node] >> 2 & 127 >= depth
    return count
