"""Finding every state.

Looking a state up is mostly waiting for memory. So the states that the rules arrive at are noted
in a batch, whose buckets are all fetched at once.
"""

from scathe.backends.native.kernel.base import (
    PAUSED,
    Control,
    Floats,
    Ints,
    Words,
    rules_resume,
    rules_start,
)
from scathe.backends.native.kernel.graph import (
    CHOICE,
    ENDING,
    ROLL,
    Graph,
    chances,
    kinds,
    new_edge,
    new_node,
    row_ends,
    row_starts,
    targets,
)
from scathe.backends.native.kernel.keys import (
    Keys,
    bucket_for,
    buckets,
    hash_of,
    index_nodes,
    keep_key,
    key_starts,
    node_in,
    pack,
    unpack,
    unpacked,
)
from scathe.backends.native.kernel.running import (
    Run,
    begin_run,
    refresh,
    state,
    table_of,
    totals,
    weights,
)
from scathe.backends.native.kernel.tuples import SCRATCH, Heap, heap

MERGE_WINDOW = 8
STOP_EFFORT = 3  # in words, for what a stop costs apart from its state
BATCH = 256
BATCH_EFFORT = 2048  # after which no more nodes join a batch, and the most words of its keys

endings = Ints()  # pairs of a node and its report
asked = Ints()  # for each choice: its node, which choice it is, who is asked, and the options

# For each arrival of the batch: its key, what the rules stopped for, and the edge that leads there.
arrival_keys = Words(BATCH + 1)
arrival_codes = Words(BATCH)
arrival_kinds = Words(BATCH)
arrival_subjects = Words(BATCH)
arrival_choices = Words(BATCH)
arrival_choosers = Words(BATCH)
arrival_sources = Words(BATCH)
arrival_weights = Floats(BATCH)  # 0 for an answer, whose edge is never merged with another
arrival_wholes = Floats(BATCH)  # the weight of the whole row if it is the last, or else 0


class Rules:
    top = 0  # of the stack
    kind = 0  # of their stop
    choice = 0  # that they stopped at, and whose it is
    chooser = 0
    leeway = 0  # how much higher the total could be, and lead to the same


class Search:
    endings = 0
    asked = 0
    node_bytes = 0
    expanded = 0  # all before this are
    depth = 0
    layer_end = 0
    current = 0  # the node being expanded, and the total or the answer being tried
    value = 0
    effort = 0  # the words of state written so far
    arrivals = 0
    row = 0  # the first edge of the row that is being made


def stop_for(kind: int, subject: int) -> None:
    if kind == ENDING:
        Rules.top = 0
    state.reserve(Rules.top + 1)
    state[Rules.top] = subject
    Rules.top += 1
    Rules.kind = kind


def note_threshold(rising: int, other: int) -> None:
    if other >= rising:
        Rules.leeway = min(Rules.leeway, max(0, other - rising - 1))


def spend(effort: int) -> None:
    Search.effort += effort
    Control.fuel -= effort


def resume(length: int, value: int) -> None:
    """Run the rules from the unpacked state to their next stop."""
    for at in range(length - 1):
        state[at] = unpacked[at]
    Rules.top = length - 1
    Run.depth = Keys.depth
    Rules.leeway = 0
    refresh()
    rules_resume(value)
    spend(STOP_EFFORT + length + Heap.scratch + (Run.steps - Run.left >> 2))


def begin_batch() -> None:
    Search.arrivals = 0
    arrival_keys[0] = key_starts[Graph.nodes]


def arrive() -> int:
    """Note where the rules have stopped. It gives the place in the batch."""
    at = Search.arrivals
    Search.arrivals += 1
    arrival_keys[at + 1] = pack(Rules.top, arrival_keys[at])
    arrival_codes[at] = hash_of(arrival_keys[at], arrival_keys[at + 1])
    arrival_kinds[at] = Rules.kind
    arrival_subjects[at] = state[Rules.top - 1]
    arrival_choices[at] = Rules.choice
    arrival_choosers[at] = Rules.chooser
    return at


def node_of(at: int) -> int:
    """Of an arrival. It is made if it is new."""
    bucket = bucket_for(arrival_codes[at], arrival_keys[at], arrival_keys[at + 1])
    return node_in(bucket) if buckets[bucket] else new_state(at, bucket)


def new_state(at: int, bucket: int) -> int:
    node = new_node(arrival_kinds[at])
    keep_key(bucket, arrival_codes[at], arrival_keys[at], arrival_keys[at + 1])
    if arrival_kinds[at] == ENDING:
        endings.reserve(Search.endings + 2)
        endings[Search.endings] = node
        endings[Search.endings + 1] = arrival_subjects[at]
        Search.endings += 2
    elif arrival_kinds[at] == CHOICE:
        asked.reserve(Search.asked + 4)
        asked[Search.asked] = node
        asked[Search.asked + 1] = arrival_choices[at]
        asked[Search.asked + 2] = arrival_choosers[at]
        asked[Search.asked + 3] = arrival_subjects[at]
        Search.asked += 4
    return node


def settle() -> None:
    """Make an edge of each arrival. A row counts only once it is whole."""
    fetched = 0
    for at in range(Search.arrivals):
        fetched ^= buckets[arrival_codes[at] & Keys.mask]
    Control.fetched = fetched
    for at in range(Search.arrivals):
        target = node_of(at)
        first = max(Search.row, Graph.edges - MERGE_WINDOW)
        edge = Graph.edges - 1
        while edge >= first and targets[edge] != target:
            edge -= 1
        if edge >= first and arrival_weights[at] > 0.0:
            chances[edge] += arrival_weights[at]
        else:
            new_edge(target, arrival_weights[at])
        if arrival_wholes[at] > 0.0:
            for edge in range(Search.row, Graph.edges):
                chances[edge] /= arrival_wholes[at]
            row_starts[arrival_sources[at]] = Search.row
            row_ends[arrival_sources[at]] = Graph.edges
            Search.row = Graph.edges
    begin_batch()


def arrive_by(weight: float, whole: float) -> None:
    at = arrive()
    arrival_sources[at] = Search.current
    arrival_weights[at] = weight
    arrival_wholes[at] = whole
    if at + 1 == BATCH or arrival_keys[at] - arrival_keys[0] > BATCH_EFFORT:
        settle()


def try_all(node: int) -> None:
    Search.current = node
    length = unpack(node)
    subject = unpacked[length - 1]
    if kinds[node] == ROLL:
        table = table_of(subject)
        entry = table + 1
        end = entry + totals[table]
        spend(totals[table])
        while entry < end:
            total = totals[entry]
            Search.value = total
            resume(length, total)
            weight = 0.0
            while entry < end and totals[entry] >= total and totals[entry] - total <= Rules.leeway:
                weight += weights[entry]
                entry += 1
            arrive_by(weight, weights[table] if entry == end else 0.0)
    elif kinds[node] == CHOICE:
        for at in range(heap[subject]):
            Search.value = at
            resume(length, heap[subject + 1 + at])
            arrive_by(0.0, float(at + 1 == heap[subject]))
    else:
        resume(length, 0)
        arrive_by(1.0, 1.0)


def expand(node: int, end: int) -> int:
    """A batch of the nodes from here to the `end`. It gives the first that it leaves."""
    begin_batch()
    Search.row = Graph.edges
    most_effort = Search.effort + BATCH_EFFORT
    while node < end and Search.effort < most_effort:
        if not row_ends[node] and kinds[node] != ENDING:
            try_all(node)
        node += 1
    settle()
    return node


def find_start() -> None:
    key_starts.reserve(1)
    index_nodes()
    begin_run()
    Search.current = -1
    Rules.top = heap[Run.blank]
    rules_start()
    node_of(arrive())


def bytes_held() -> int:
    words = key_starts[Graph.nodes] + 2 * (Heap.top - SCRATCH)
    return 8 * words + Search.node_bytes * Graph.nodes + 12 * Graph.edges


def explore(most_effort: int, most_bytes: int) -> int:
    """Breadth first. It gives whether it found everything."""
    while Search.expanded < Graph.nodes and Search.effort < most_effort:
        if bytes_held() >= most_bytes:
            break
        if Control.fuel < 0:
            return PAUSED
        if Search.expanded == Search.layer_end:
            Search.depth += 1
            Search.layer_end = Graph.nodes
        Search.expanded = expand(Search.expanded, Search.layer_end)
    return Search.expanded == Graph.nodes


def parent_of(child: int) -> int:
    """An earlier node that leads to it, so that parents lead back to the start."""
    for node in range(child - 1, -1, -1):
        for edge in range(row_starts[node], row_ends[node]):
            if targets[edge] == child:
                return node
    return -1


def value_toward(node: int, child: int) -> int:
    """A total that leads from a roll to its child, or the place of such an answer to a choice."""
    if kinds[node] == CHOICE:
        edge = row_starts[node]
        while targets[edge] != child:
            edge += 1
        return edge - row_starts[node]
    length = unpack(node)
    entry = table_of(unpacked[length - 1]) + 1
    while True:
        begin_batch()
        resume(length, totals[entry])
        if node_of(arrive()) == child:
            return totals[entry]
        entry += 1
