"""Dead-code elimination across functions: keep only what can move a result or cause a failure.

Triggers, bounds, durations and choice defaults are ordinary statements by now, so none of them
needs a rule of its own here.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from scathe.machine import flow
from scathe.machine.flow import Arm, Block, Fork, Function, Invoke, Nest, Set, Statement

Node = Statement | Arm


class Slice(NamedTuple):
    functions: dict[str, Function]
    needed: set[str]


def slice_functions(
    functions: dict[str, Function], entries: list[str], needed: Iterable[str] = ()
) -> Slice:
    """The part of the entries that their results, their failures and `needed` depend on."""
    marker = _Marker(flow.reachable(functions, entries))
    marker.pending += [*entries, *needed]
    marker.run()
    sliced = {
        name: replace(
            function,
            results=function.results if name in marker.needed else (),
            body=marker.sweep(function.body),
        )
        for name, function in marker.functions.items()
    }
    return Slice(flow.reachable(sliced, entries), marker.needed)


class _Marker:
    def __init__(self, functions: dict[str, Function]) -> None:
        self.functions = functions
        self.needed: set[str] = set()
        self.pending: list[str | Node] = []
        self.wanted: set[Node] = set()
        self.kept: set[Node] = set()
        self.has_effect: set[str | Node] = set()
        self.home: dict[Node, str] = {}
        self.parent: dict[Node, Node | None] = {}
        self.reads: dict[Node, tuple[str, ...]] = {}
        self.writers: dict[str, list[Node]] = defaultdict(list)
        self.gated: dict[str, list[Node]] = defaultdict(list)
        self.callers: dict[str, list[Node]] = defaultdict(list)
        for name, function in functions.items():
            self._index(function.body, None, name)

    def _index(self, block: Block, parent: Node | None, home: str) -> None:
        for statement in block:
            if isinstance(statement, Fork):
                # An arm depends on the tests before it, but not on those after.
                before = parent
                for arm in statement.arms:
                    self._add(arm, flow.names(arm.test), before, home)
                    self._index(arm.body, arm, home)
                    before = arm
                continue
            self._add(statement, flow.reads(statement), parent, home)
            for name in flow.writes(statement):
                self.writers[name].append(statement)
            if isinstance(statement, Nest):
                self._index(statement.body, statement, home)
            elif isinstance(statement, Set | Invoke):
                self.gated[statement.gate].append(statement)
                if isinstance(statement, Set) and statement.stores:
                    self.has_effect.add(statement)

    def _add(self, node: Node, reads: tuple[str, ...], parent: Node | None, home: str) -> None:
        self.home[node], self.parent[node], self.reads[node] = home, parent, reads
        for name in reads:
            if name[0] == "f":
                self.callers[name].append(node)
            elif name[0] == "E":
                self.has_effect.add(node)
                self.pending.append(node)

    def run(self) -> None:
        while self.pending:
            item = self.pending.pop()
            if isinstance(item, str):
                self._need(item)
            else:
                self._want(item)

    def _need(self, name: str) -> None:
        if name in self.needed:
            return
        self.needed.add(name)
        if name in self.functions:
            self.pending += self.functions[name].results
        for writer in self.writers.get(name, ()):
            self.pending.append(writer)
            if isinstance(writer, Invoke):
                self.pending.append(writer.function)
        self.pending += [node for node in self.gated.get(name, ()) if node in self.wanted]

    def _want(self, node: Node) -> None:
        self.wanted.add(node)
        if isinstance(node, Set | Invoke) and node.gate and node.gate not in self.needed:
            if isinstance(node, Set) and node.blank and (parent := self.parent[node]):
                self.pending.append(parent)
            return
        if node not in self.kept:
            self.kept.add(node)
            # Running a function for its effects does not need its result.
            self.pending += self.reads[node][isinstance(node, Invoke) :]
            if parent := self.parent[node]:
                self.pending.append(parent)
        home = self.home[node]
        if node in self.has_effect and home not in self.has_effect:
            self.has_effect.add(home)
            self.has_effect.update(self.callers[home])
            self.pending += self.callers[home]

    def sweep(self, block: Block) -> Block:
        swept: Block = []
        for each in block:
            if isinstance(each, Fork):
                arms = [
                    Arm(arm.test, self.sweep(arm.body)) for arm in each.arms if arm in self.kept
                ]
                swept += [Fork(arms)] if arms else []
            elif each not in self.kept:
                if isinstance(each, Set) and each.blank and each in self.wanted:
                    swept.append(Set(each.target, "None"))
            elif isinstance(each, Nest):
                swept.append(replace(each, body=self.sweep(each.body)))
            elif isinstance(each, Invoke) and each.function not in self.needed:
                swept.append(replace(each, targets=()))
            else:
                swept.append(each)
        return swept
