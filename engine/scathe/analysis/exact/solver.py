"""Where a Markov chain ends, in exact whole-number arithmetic.

States are numbers from 0, and endings are negative. A row is its weights and their total.
Probability flows forward, one strongly connected component at a time.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from heapq import heapify, heappop, heappush
from math import gcd, lcm
from typing import NamedTuple

from scathe.analysis.exact.budget import Budget
from scathe.support.graphs import components

Row = tuple[dict[int, int], int]
Spend = Callable[[int], None]

# Columns that no state or ending can have.
_NEVER, _STEPS, _SOURCE = -(2**62), -(2**62) - 1, -(2**62) - 2
_REFINED_SIZES = range(60, 2_500)


class Ending(NamedTuple):
    chances: dict[int, Fraction]
    unfinished: Fraction
    steps: Fraction  # the mean number of steps, if nothing is unfinished


def absorb(start: Row, rows: Sequence[Row], budget: Budget) -> Ending:
    spend, done = budget.spend, 0
    # Sums stay filed by denominator until they are needed, which saves most of the gcds.
    inflow: dict[int, dict[int, int]] = defaultdict(partial(defaultdict, int))
    for state, ways in start[0].items():
        inflow[state][start[1]] = ways
    live = [state for state in start[0] if state >= 0]
    for group in reversed(components(live, lambda state: [s for s in rows[state][0] if s >= 0])):
        done += len(group)
        budget.share = done / len(rows)
        if len(group) == 1:
            top, bottom = _total(inflow.pop(group[0]), spend)
            weights, total = rows[group[0]]
            leaving = total - weights.get(group[0], 0)
            weights = {**weights, _STEPS: total} if leaving else {_NEVER: 1}
            weights.pop(group[0], None)
        else:
            entries = {
                state: _total(inflow.pop(state), spend) for state in group if state in inflow
            }
            bottom = lcm(*(each for _, each in entries.values()))
            source = {state: ways * (bottom // each) for state, (ways, each) in entries.items()}
            top = sum(source.values())
            own = {state: rows[state] for state in group}
            weights = _refined(source, own, spend) or _eliminate(source, own, spend)
            leaving = sum(weights.values()) - weights.get(_STEPS, 0)
        bottom *= leaving or 1
        common = gcd(top, bottom)
        top, bottom = top // common, bottom // common
        spend(len(weights) * (1 + bottom.bit_length() // 1000))
        for target, ways in weights.items():
            inflow[target][bottom] += top * ways
    chances = {ending: Fraction(*_total(parts, spend)) for ending, parts in inflow.items()}
    unfinished, steps = chances.pop(_NEVER, Fraction(0)), chances.pop(_STEPS, Fraction(0))
    return Ending(chances, unfinished, steps)


def _total(parts: dict[int, int], spend: Spend) -> tuple[int, int]:
    if len(parts) == 1:
        return next(iter(parts.items()))[::-1]
    bottom = 1
    for own in parts:
        spend(1 + bottom.bit_length() * own.bit_length() // 200_000)
        bottom = lcm(bottom, own)
    return sum([top * (bottom // own) for own, top in parts.items()]), bottom


def _refined(source: dict[int, int], group: dict[int, Row], spend: Spend) -> dict[int, int] | None:
    """Where the source leads out of a large, tangled group. Elimination would fill its rows up."""
    inner = sum(target in group for weights, _ in group.values() for target in weights)
    if len(group) not in _REFINED_SIZES or inner <= 3 * len(group):
        return None
    if all(weights.keys() <= group.keys() for weights, _ in group.values()):
        return {_NEVER: 1}
    from scathe.analysis.exact import refinement  # NumPy is slow to import

    places = {state: at for at, state in enumerate(group)}
    columns = []
    for state, (weights, total) in group.items():
        column = {places[target]: -ways for target, ways in weights.items() if target in places}
        columns.append(column | {places[state]: total - weights.get(state, 0)})
    solution = refinement.solve(columns, [source.get(state, 0) for state in group], spend)
    if solution is None:
        return None
    leading: dict[int, int] = defaultdict(int)
    for (weights, total), visits in zip(group.values(), solution[0], strict=True):
        leading[_STEPS] += visits * total
        for target in [target for target in weights if target not in places]:
            leading[target] += visits * weights[target]
    return leading


def _eliminate(source: dict[int, int], group: dict[int, Row], spend: Spend) -> dict[int, int]:
    """Replace each state by where it leads, cheapest first, until the source leads only out."""
    rows = {state: {**weights, _STEPS: total} for state, (weights, total) in group.items()}
    rows[_SOURCE] = source
    entering: dict[int, set[int]] = {state: set() for state in group}
    for state, row in rows.items():
        for target in row.keys() & entering.keys():
            entering[target].add(state)
    queue = [(len(entering[state]) * len(rows[state]), state) for state in group]
    heapify(queue)
    while queue:
        guess, state = heappop(queue)
        if (cost := len(entering[state]) * len(rows[state])) > guess:
            heappush(queue, (cost, state))
            continue
        row = rows.pop(state)
        row.pop(state, None)
        leaving = sum(row.values()) - row.get(_STEPS, 0)
        if not leaving:
            row, leaving = {_NEVER: 1}, 1
        before = entering.pop(state) - {state}
        for target in row.keys() & entering.keys():
            entering[target] |= before
            entering[target].discard(state)
        for other in before:
            rows[other] = _bypass(rows[other], state, row, leaving, spend)
    return rows[_SOURCE]


def _bypass(
    own: dict[int, int], state: int, row: dict[int, int], leaving: int, spend: Spend
) -> dict[int, int]:
    ways = own.pop(state)
    spend((len(own) + len(row)) * (1 + (ways.bit_length() + leaving.bit_length()) ** 2 // 400_000))
    common = gcd(ways, leaving)
    ways, scale = ways // common, leaving // common
    merged = {target: weight * scale for target, weight in own.items()}
    for target, weight in row.items():
        merged[target] = merged.get(target, 0) + weight * ways
    common = gcd(*merged.values())
    return {target: weight // common for target, weight in merged.items()}


class Moment(NamedTuple):
    """The chain after some steps: each state's weight, and the steps taken, over one `bottom`."""

    mass: dict[int, int]
    taken: int
    bottom: int

    def ending(self, stop: Callable[[int], int], spend: Spend) -> Ending:
        """`stop` gives the ending of a state still under way."""
        ended: dict[int, int] = defaultdict(int)
        for state, ways in self.mass.items():
            ended[state if state < 0 else stop(state)] += ways
        spend(len(ended) * self.bottom.bit_length() ** 2 // 400_000)
        chances = {ending: Fraction(ways, self.bottom) for ending, ways in ended.items()}
        return Ending(chances, Fraction(0), Fraction(self.taken, self.bottom))


def advance(start: Row, row: Callable[[int], Row], steps: int, budget: Budget) -> Iterator[Moment]:
    """The chain at the start and after each of so many steps, or until nothing is under way."""
    mass, bottom = dict(start[0]), start[1]
    taken = 0
    yield Moment(mass, taken, bottom)
    for _ in range(steps):
        rows = [(ways, *row(state)) for state, ways in mass.items() if state >= 0]
        if not rows:
            break
        scale = lcm(*{total for _, _, total in rows})
        mass = defaultdict(
            int, {ending: ways * scale for ending, ways in mass.items() if ending < 0}
        )
        taken = (taken + sum(ways for ways, _, _ in rows)) * scale
        bottom *= scale
        budget.spend(
            (len(mass) + sum(len(weights) for _, weights, _ in rows))
            * (1 + bottom.bit_length() // 1000)
            // 2
            + 10
        )
        for ways, weights, total in rows:
            ways *= scale // total
            for target, weight in weights.items():
                mass[target] += ways * weight
        yield Moment(mass, taken, bottom)
