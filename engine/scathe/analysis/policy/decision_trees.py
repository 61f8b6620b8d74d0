"""Fitting small trees of tests to best play, so that the answers at their leaves lose little."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scathe.analysis.policy.terms import comparison

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_COMPARED = 4  # numbers, of which each two are also set against each other
_RATIOS = [*map(Fraction, ("1", "1/2", "2/3", "3/4", "1/3", "5/6"))]
_PLAINNESS = 0.95  # what a test of two numbers must beat a test of one by


class Feature(NamedTuple):
    """A test is `left <= right * ratio + n` for some n, or if it `is_test`, `not left`."""

    left: str
    values: Floats
    order: NDArray[np.intp]
    is_test: bool = False
    right: str = ""
    ratio: Fraction = Fraction(0)

    def text(self, limit: float, is_low: bool) -> str:
        if self.is_test:
            return "not " * is_low + self.left
        bound = Fraction(limit).limit_denominator(1000)
        return comparison(self.left, self.right, self.ratio, bound, is_low)


class Split(NamedTuple):
    gain: float
    feature: Feature
    limit: float

    @property
    def text(self) -> str:
        """It holds for the low side, but a test holds for the high one."""
        return self.feature.text(self.limit, not self.feature.is_test)


@dataclass(eq=False)
class Node:
    members: Mask
    answer: int
    loss: float
    split: Split | None = None  # the best that it has
    sides: "tuple[Node, Node] | None" = None  # for when the split's text holds, and when not


class Tree:
    """`losses` has a row for each situation and a column for each answer, and is weighted."""

    def __init__(self, facts: list[dict[str, Any]], losses: Floats) -> None:
        self.losses = losses
        self.features = list(_features(facts))
        self.root = self._leaf(np.ones(len(losses), bool))
        self.leaves = [self.root]

    def _leaf(self, members: Mask) -> Node:
        totals = self.losses[members].sum(axis=0)
        node = Node(members, int(totals.argmin()), float(totals.min()))
        node.split = self._best_split(node)
        return node

    def _best_split(self, node: Node) -> Split | None:
        """By the loss that it saves, plus a little for making the two sides more alike.

        Without that, a part of the states that needs two tests to mark it off is never found.
        """
        losses, best = self.losses[node.members], None
        spread = losses.max(axis=1) + 1e-300
        places = np.cumsum(node.members) - 1
        for feature in self.features if node.loss > 0 else ():
            order = feature.order[node.members[feature.order]]
            values = feature.values[order]
            if not len(cuts := np.flatnonzero(values[1:] != values[:-1])):
                continue
            sums = np.cumsum(self.losses[order], axis=0)
            stakes = np.cumsum(spread[places[order]])
            low, high = sums[cuts], sums[-1] - sums[cuts]
            saved = node.loss - low.min(axis=1) - high.min(axis=1)
            alike = low[:, node.answer] ** 2 / stakes[cuts] - node.loss**2 / stakes[-1]
            alike += high[:, node.answer] ** 2 / np.maximum(stakes[-1] - stakes[cuts], 1e-300)
            gains = (saved + np.minimum(alike, node.loss) / 2) * (
                _PLAINNESS if feature.right else 1
            )
            at = int(gains.argmax())
            if gains[at] > (best.gain if best else 0) * (1 + 1e-9):
                below, above = values[cuts[at]], values[cuts[at] + 1]
                limit = np.ceil(below) if np.ceil(below) < above else below
                best = Split(float(gains[at]), feature, float(limit))
        return best

    def grow(self, leaf: Node) -> None:
        assert leaf.split
        is_low = leaf.split.feature.values <= leaf.split.limit
        holds = ~is_low if leaf.split.feature.is_test else is_low
        leaf.sides = self._leaf(leaf.members & holds), self._leaf(leaf.members & ~holds)
        self.leaves.remove(leaf)
        self.leaves += leaf.sides

    def exact_test(self, members: Mask, wanted: Mask) -> str | None:
        """A test of one fact that, among these members, holds for just the wanted ones."""
        for feature in (each for each in self.features if not each.right):
            yes, no = feature.values[members & wanted], feature.values[members & ~wanted]
            if yes.min() > no.max():
                return feature.text(no.max(), is_low=False)
            if yes.max() < no.min():
                return feature.text(yes.max(), is_low=True)
        return None


def _features(facts: list[dict[str, Any]]) -> Iterator[Feature]:
    plain = []
    for text in [text for text in facts[0] if all(text in each for each in facts)]:
        values = np.array([float(each[text]) for each in facts])
        if values.min() < values.max():
            plain.append(Feature(text, values, values.argsort(), type(facts[0][text]) is bool))
    yield from plain
    varied = sorted(plain, key=lambda each: -len(np.unique(each.values)))[:_COMPARED]
    for one, other in permutations([each for each in varied if len(np.unique(each.values)) > 5], 2):
        for ratio in _RATIOS:
            values = np.ceil(np.round(one.values - other.values * float(ratio), 9))
            yield Feature(one.left, values, values.argsort(), False, other.left, ratio)
