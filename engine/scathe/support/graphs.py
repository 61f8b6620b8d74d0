"""Walks over graphs: what leads to what, cycles among rules, and recurring states."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Vertex = TypeVar("Vertex", bound=Hashable)


def components(
    roots: Iterable[Vertex], successors: Callable[[Vertex], Iterable[Vertex]]
) -> list[list[Vertex]]:
    """Tarjan's algorithm without recursion. A component comes after all that it leads to."""
    found: list[list[Vertex]] = []
    stack: list[Vertex] = []
    lowest: dict[Vertex, float] = {}
    done = float("inf")
    for root in roots:
        if root in lowest:
            continue
        lowest[root] = 0
        stack.append(root)
        path = [(root, 0, iter(successors(root)))]
        while path:
            vertex, height, pending = path[-1]
            for other in pending:
                if other not in lowest:
                    lowest[other] = len(stack)
                    path.append((other, len(stack), iter(successors(other))))
                    stack.append(other)
                    break
                if lowest[other] < lowest[vertex]:
                    lowest[vertex] = lowest[other]
            else:
                path.pop()
                if lowest[vertex] == height:
                    found.append(stack[height:])
                    lowest.update(dict.fromkeys(stack[height:], done))
                    del stack[height:]
                elif lowest[vertex] < lowest[path[-1][0]]:
                    lowest[path[-1][0]] = lowest[vertex]
    return found


def reachable(
    roots: Iterable[Vertex], successors: Callable[[Vertex], Iterable[Vertex]]
) -> list[Vertex]:
    """The roots and all that they lead to, nearest first."""
    found = list(seen := dict.fromkeys(roots))
    for vertex in found:
        fresh = dict.fromkeys(other for other in successors(vertex) if other not in seen)
        seen |= fresh
        found += fresh
    return found
