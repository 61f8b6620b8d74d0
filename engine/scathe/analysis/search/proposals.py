"""Small changes to a tactic that the notes speak for.

The notes give what one changed answer adds while all others stay as they are. That ranks thousands
of tests at once, but oversells a change to many answers, so only playing it can settle it.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scathe.analysis.search.proving_ground import Floats, Notes
from scathe.analysis.search.tactics import (
    PAIR_COST,
    SLACK,
    Clause,
    Tactic,
    Test,
    length_of,
    tidied,
)
from scathe.analysis.search.vocabulary import RuleTerm

Mask = NDArray[np.bool_]

_LIMITS = 64  # the most that are tried for one number
_COMPARED = 4  # numbers, of which each two are also set against each other
_RATIOS = (Fraction(3, 4), Fraction(1, 2), Fraction(1, 4))
_ANSWERS = 4  # that get a clause of their own
_MOST_JOINED = 3  # tests in one clause
_BOLD, _WARY = 0.5, 3.0  # standard errors that are taken off a gain


class Proposal(NamedTuple):
    promise: float
    tactic: Tactic


class _Scale(NamedTuple):
    """The tests that differ only in their limit. `ranks` has the first that each row is within."""

    test: Test
    limits: Floats
    ranks: NDArray[np.uint8]


class Adviser:
    """`price` is the gain that one more test must bring."""

    def __init__(self, notes: Notes, trials: int, terms: Sequence[RuleTerm], price: float) -> None:
        matters = notes.gains.any(axis=1)
        self._values = np.asfortranarray(notes.values[matters])
        self._gains = np.asfortranarray(notes.gains[matters] / trials)
        self._terms, self._price = terms, price
        self._scales = list(self._all_scales()) if matters.any() else []
        self._costs = np.array([PAIR_COST if each.test.ratio else 1 for each in self._scales])

    def proposals(self, tactic: Tactic) -> list[Proposal]:
        """The most promising first."""
        now, length, found = self._gains_of(tactic), length_of(tactic, self._terms), {}
        for clauses in self._changes(tactic):
            if (changed := tidied(clauses, self._terms)) != tactic and changed not in found:
                gains = self._gains_of(changed) - now
                longer = length_of(changed, self._terms) - length
                doubt = np.sqrt((gains**2).sum()) * (1 + max(0, longer) / 2)
                found[changed] = float(gains.sum() - doubt - self._price * longer)
        return sorted((Proposal(v, k) for k, v in found.items()), key=lambda each: -each.promise)

    def _changes(self, tactic: Tactic) -> Iterator[Sequence[Clause]]:
        answers = range(self._gains.shape[1])
        reaching = np.ones(len(self._gains), bool)
        for at, clause in enumerate(tactic):
            before, after = tactic[:at], tactic[at + 1 :]
            yield from ((*before, clause._replace(answer=each), *after) for each in answers)
            if after:
                yield before + after
                yield (*before, after[0], clause, *after[1:])
                gains = self._instead(clause.answer, self._gains_of(after)) * reaching
                for tests in self._other_tests(clause.tests, gains):
                    yield (*before, clause._replace(tests=tests), *after)
            if not (before and after):
                for new in self._new_clauses(self._gains_of(tactic[at:]), reaching):
                    yield (*before, new, clause, *after)
            reaching = reaching & ~self._answering(clause)
        for plain in self._plain_answers():
            for new in self._new_clauses(self._gains[:, plain], np.ones_like(reaching)):
                yield new, Clause((), plain)

    def _plain_answers(self) -> list[int]:
        """To start afresh from: the best that is always on offer."""
        sure = [at for at in range(1, self._gains.shape[1]) if not self._terms[at].guard]
        return sorted(sure, key=lambda at: -self._gains[:, at].sum())[:1]

    def _new_clauses(self, now: Floats, reaching: Mask) -> Iterator[Clause]:
        each = [self._instead(at, now) * reaching for at in range(self._gains.shape[1])]
        useful = [at for at, gains in enumerate(each) if (gains > 0).any()]
        for answer in sorted(useful, key=lambda at: -each[at].sum())[:_ANSWERS]:
            yield Clause((), answer)
            firsts = self._best_tests(each[answer])
            yield from (Clause((first,), answer) for first in firsts)
            for first in firsts[:1]:
                seconds = self._best_tests(each[answer] * self._holds(first))
                yield from (Clause(_both((first,), second), answer) for second in seconds)

    def _other_tests(self, tests: tuple[Test, ...], gains: Floats) -> Iterator[tuple[Test, ...]]:
        """`gains` are those of answering by this clause."""
        if len(tests) < _MOST_JOINED:
            yield from (_both(tests, t) for t in self._best_tests(gains * self._holds(*tests)))
        for at, test in enumerate(tests):
            yield (rest := tests[:at] + tests[at + 1 :])
            within = gains * self._holds(*rest)
            moved = self._best_tests(within, like=test)
            if moved and (half := test.limit + int((moved[0].limit - test.limit) / 2)):
                moved.append(test._replace(limit=half))
            for other in [*moved, *self._best_tests(within)]:
                yield (*tests[:at], other, *tests[at + 1 :])

    def _best_tests(self, gains: Floats, like: Test | None = None) -> list[Test]:
        """Those that mark off the most gain: of all, or with only another limit than `like`."""
        rows = np.flatnonzero(gains)
        chosen = [at for at, s in enumerate(self._scales) if not like or s.test[:3] == like[:3]]
        if not len(rows) or not chosen:
            return []
        kept, squares = gains[rows], gains[rows] ** 2
        sums = np.zeros((2, 2, len(chosen), _LIMITS))  # gains and squares, high side and low
        is_a_limit = np.zeros((len(chosen), _LIMITS), bool)
        for place, at in enumerate(chosen):
            ranks = self._scales[at].ranks[rows].astype(np.intp)
            sums[0, 1, place] = np.bincount(ranks, kept, _LIMITS)
            sums[1, 1, place] = np.bincount(ranks, squares, _LIMITS)
            is_a_limit[place, : len(self._scales[at].limits) - 1] = True
        sums[:, 1] = sums[:, 1].cumsum(axis=-1)
        sums[:, 0] = sums[:, 1, :, -1:] - sums[:, 1]
        worth = np.where(is_a_limit, sums[0] - self._price * self._costs[chosen, None], -np.inf)
        found = []
        errors, is_pair = np.sqrt(sums[1].clip(0)), self._costs[chosen, None] > 1
        bold = worth - errors * (0 if like else _BOLD)
        # A pair has many more ways to fit the noise, so the best plain test is always tried.
        plain = bold if like else np.where(is_pair, -np.inf, bold)
        for scores in (plain, bold, worth - _WARY * errors):
            is_low, place, rank = map(int, np.unravel_index(scores.argmax(), scores.shape))
            scale = self._scales[chosen[place]]
            limit = Fraction(scale.limits[rank]).limit_denominator(1000)
            found.append(scale.test._replace(limit=limit, is_low=bool(is_low)))
        return [*dict.fromkeys(found)]

    def _all_scales(self) -> Iterator[_Scale]:
        facts = range(self._gains.shape[1], len(self._terms))
        spread = {at: len(np.unique(self._values[:, at])) for at in facts}
        lines = [(at, 0, Fraction(0)) for at in facts if spread[at] > 1]
        varied = sorted((at for at in facts if spread[at] > 3), key=lambda at: -spread[at])
        for one, other in combinations(sorted(varied[:_COMPARED]), 2):
            lines += [(one, other, Fraction(1)), (one, other, Fraction(-1))]
            lines += [(*pair, ratio) for pair in ((one, other), (other, one)) for ratio in _RATIOS]
        for line in lines:
            test = Test(*line, Fraction(0), True)
            measured = self._measured(test) - SLACK
            # Limits are whole, or to two places where whole ones would tell too little apart.
            rounded = np.ceil(measured)
            if not test.ratio and np.ptp(rounded) < 4:
                rounded = np.ceil(measured * 100) / 100
            if len(limits := np.unique(rounded)) > _LIMITS:
                limits = np.unique(np.quantile(rounded, np.linspace(0, 1, _LIMITS), method="lower"))
            if len(limits) > 1:
                yield _Scale(test, limits, np.searchsorted(limits, rounded).astype(np.uint8))

    def _measured(self, test: Test) -> Floats:
        return self._values[:, test.left] - float(test.ratio) * self._values[:, test.right]

    def _holds(self, *tests: Test) -> Mask:
        holds = np.ones(len(self._values), bool)
        for test in tests:
            holds &= (self._measured(test) <= float(test.limit) + SLACK) == test.is_low
        return holds

    def _answering(self, clause: Clause) -> Mask:
        return self._holds(*clause.tests) & (self._values[:, clause.answer] >= 0)

    def _instead(self, answer: int, now: Floats) -> Floats:
        return np.where(self._values[:, answer] >= 0, self._gains[:, answer] - now, 0)

    def _gains_of(self, tactic: Tactic) -> Floats:
        gains = np.zeros(len(self._gains))
        for clause in reversed(tactic):
            gains = np.where(self._answering(clause), self._gains[:, clause.answer], gains)
        return gains


def _both(tests: tuple[Test, ...], new: Test) -> tuple[Test, ...]:
    """The new one takes the place of any that differs only in its limit."""
    return (*(each for each in tests if each._replace(limit=new.limit) != new), new)
