"""Whether a graph that is partly explored will fit in the limits."""

from typing import NamedTuple

from scathe.support import limits

# As an allowance counts work: for a word of state that is written, and for a byte that is held.
EFFORT_WORK, BYTE_WORK = 0.0035, 0.0065
# From here on a graph is judged by what is likely, and not only by what is nearly sure.
VERDICT_WORK = 2_000_000
_WIDEST = 2.5
_TO_SPARE = 2  # since a late refusal is worse than one of a graph that would barely fit


class Explored(NamedTuple):
    """What is explored so far. Random walks show that there are about `fewest` nodes or more."""

    nodes: int
    expanded: int
    depth: int
    effort: int
    held: int  # bytes
    fewest: int

    @property
    def work(self) -> float:
        return EFFORT_WORK * self.effort + BYTE_WORK * self.held

    @property
    def least_work(self) -> float:
        """Of the whole graph. The first nodes have the most successors, so effort counts half."""
        effort = self.effort * max(1, self.fewest / (2 * max(1, self.expanded)))
        return EFFORT_WORK * effort + BYTE_WORK * self.held * self.fewest / self.nodes

    def obstacle(self) -> str:
        """Why the whole graph will not fit, or nothing if it may."""
        for_memory, for_effort = self.fewest / 2, self.nodes / 4
        if self.work >= VERDICT_WORK:
            # Walks miss the unlikely states. The more nodes there are for each that is expanded,
            # the further off the end is: in the fights tried, by that ratio squared or cubed.
            ratio = min(self.nodes / self.expanded, _WIDEST)
            for_memory = max(self.fewest, self.nodes * ratio**2)
            for_effort = self.nodes * ratio**3 * min(2 * ratio - 1, _TO_SPARE)
        if self.held * max(1, for_memory / self.nodes) >= limits.GRAPH_BYTES:
            return f"it has some {round(self.fewest, 2 - len(str(self.fewest))):,} or more"
        # Walks cannot measure the states of a tally with no end.
        if self.depth > 2 * limits.ROUNDS:
            return "they go on and on"
        if self.effort * max(1, for_effort / self.expanded) > limits.GRAPH_EFFORT:
            return "each leads to too many others"
        return ""
