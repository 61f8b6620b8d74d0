"""The graph of states. The rules stop at each roll, open choice and round, and that is a node."""

from scathe.backends.native.kernel.base import Bytes, Floats, Ints

ROLL = 1
CHOICE = 2
ROUND = 3
ENDING = 4
TURN = 5  # of a loop that may never end
VEIL = 6  # choices made at once begin
PART = 7  # the next of their steps begins
REVEAL = 8
REPLY = 9  # the solver makes these two, of choices
MATRIX = 10

chances = Floats()  # the largest come first, where they slide least
targets = Ints()
kinds = Bytes()
row_starts = Ints()
row_ends = Ints()  # 0 until it is expanded


class Graph:
    nodes = 0
    edges = 0
    rounds = 0  # how many nodes begin one


def new_node(kind: int) -> int:
    node = Graph.nodes
    Graph.nodes += 1
    Graph.rounds += kind == ROUND
    kinds.reserve(node + 1)
    row_starts.reserve(node + 1)
    row_ends.reserve(node + 1)
    kinds[node] = kind
    row_starts[node] = 0  # the solver adds nodes, and takes them away again
    row_ends[node] = 0
    return node


def is_chosen(node: int) -> int:
    return kinds[node] == CHOICE or kinds[node] >= REPLY


def new_edge(target: int, chance: float) -> None:
    targets.reserve(Graph.edges + 1)
    chances.reserve(Graph.edges + 1)
    targets[Graph.edges] = target
    chances[Graph.edges] = chance
    Graph.edges += 1
