"""From the defaults upward: study the tactics in hand, propose changes, and race them."""

from collections.abc import Sequence
from itertools import zip_longest
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np

from scathe.analysis.policy.terms import MOST_TESTS
from scathe.analysis.search.proposals import Adviser, Proposal
from scathe.analysis.search.proving_ground import Floats, Notes, ProvingGround, joined
from scathe.analysis.search.tactics import Clause, Tactics, length_of, tidied

_PRICE = 0.012  # of the whole gain, which each test must bring to be worth reading
_SURE = 2.0  # standard errors, by which a longer rule must be better
_RUNNERS = (18, 5, 2)  # in each heat of a race
_MOST_RACES = 24
_FIRST_SHARE, _LARGEST_SHARE = 1 / 50, 1 / 5  # of all the work, for one study and its race
_ENOUGH_TRIALS = 3_000_000  # for that; more would find nothing that the measurement could show
_ROWS = 30_000


class _Lead(NamedTuple):
    """Over the tactics in hand, on the same dice."""

    tactics: Tactics
    total: float = 0.0
    squares: float = 0.0
    trials: int = 0

    def plus(self, differences: Floats) -> "_Lead":
        known = differences[~np.isnan(differences)]
        total, squares = self.total + known.sum(), self.squares + (known**2).sum()
        return _Lead(self.tactics, total, squares, self.trials + len(known))

    @property
    def mean(self) -> float:
        return self.total / max(1, self.trials)

    @property
    def error(self) -> float:
        trials = max(1, self.trials)
        return float(np.sqrt(max(0.0, self.squares / trials - self.mean**2) / trials))


class Climb:
    """`path` has ever better tactics, and `failing` some under which a run failed."""

    def __init__(self, ground: ProvingGround, start: Tactics, work: int) -> None:
        self._ground, self._terms, self._work = ground, ground.vocabulary, work
        self.path = [start]
        self.failing: list[Tactics] = []
        self._gain = 0.0
        self._cost = ground.score([start], 400, work // 200)[0].fuel_each
        self._beaten: list[Tactics] = []  # clearly, by the tactics in hand

    def run(self) -> None:
        most = min(self._work * _LARGEST_SHARE, self._cost * _ENOUGH_TRIALS)
        effort = most * _FIRST_SHARE / _LARGEST_SHARE
        studies: list[tuple[dict[str, Notes], int]] = []
        for race in range(_MOST_RACES):
            if (left := self._work - self._ground.spent) < effort / 2:
                return
            effort = min(effort, left)
            rows = int(_ROWS * (effort / most) ** 0.5)
            studies.append(self._ground.study(self.path[-1], int(effort / 2), rows))
            runners = self._proposed(studies) + (self._plain() if race == 0 else [])
            if race == 0 or len(studies) > 1:
                # An answer that sets up another pays only in states that the tactics never reach.
                straying = self._ground.study(self.path[-1], int(effort / 4), rows // 2, "straying")
                runners += self._proposed([straying])[: _RUNNERS[0] // 3]
            if winner := self._race(runners, effort / 2):
                self.path.append(winner.tactics)
                self._gain += winner.mean
                studies, self._beaten = [], []
            elif effort >= most and (len(studies) > 1 or most < self._work * _LARGEST_SHARE):
                return
            if not winner or 0 < winner.mean < 3 * _SURE * winner.error:
                effort = min(2 * effort if winner else 3 * effort, most)

    def _plain(self) -> list[Tactics]:
        """One answer throughout. Where no single change helps, one of these still may."""
        plain = {
            name: [tidied([Clause((), at)], terms) for at, t in enumerate(terms) if t.is_answer]
            for name, terms in self._terms.items()
        }
        pick, count = Random(self._ground.seed).choice, prod(map(len, plain.values()))
        alone = [{**self.path[0], name: each} for name, own in plain.items() for each in own]
        mixed = [{name: pick(own) for name, own in plain.items()} for _ in range(min(count, 12))]
        return alone[: 3 * _RUNNERS[0]] + mixed

    def _proposed(self, studies: Sequence[tuple[dict[str, Notes], int]]) -> list[Tactics]:
        now, trials = self.path[-1], sum(trials for _, trials in studies)
        each: dict[str, list[Proposal]] = {}
        for name, terms in self._terms.items():
            notes = joined([found[name] for found, _ in studies])
            proposals = Adviser(notes, trials, terms, _PRICE * self._gain).proposals(now[name])
            each[name] = [p for p in proposals if {**now, name: p.tactic} not in self._beaten]
        together = {name: own[0].tactic for name, own in each.items() if own and own[0].promise > 0}
        # Choices take turns, since their promises are oversold by different amounts.
        turns = zip_longest(*([(name, p) for p in own] for name, own in each.items()))
        singles = sorted(
            (pair for turn in turns for pair in turn if pair), key=lambda x: x[1].promise <= 0
        )
        runners = [{**now, **together}, *({**now, name: p.tactic} for name, p in singles)]
        return [each for each in runners if self._length(each) <= MOST_TESTS][: _RUNNERS[0]]

    def _length(self, tactics: Tactics) -> float:
        return sum(length_of(tactic, self._terms[name]) for name, tactic in tactics.items())

    def _race(self, runners: Sequence[Tactics], fuel: float) -> _Lead | None:
        """The one that is surely better than the tactics in hand, or as good and shorter."""
        now = self.path[-1]
        distinct = [r for at, r in enumerate(runners) if r != now and r not in runners[:at]]
        leads, price = [_Lead(each) for each in distinct], 0.0

        def merit(lead: _Lead) -> float:
            return lead.mean - price * (self._length(lead.tactics) - self._length(now))

        for going_on in (*_RUNNERS[1:], 1):
            if not leads:
                return None
            share = fuel / len(_RUNNERS) / (len(leads) + 1)
            tried = [now, *(each.tactics for each in leads)]
            own, *scores = self._ground.score(tried, int(share / self._cost) + 8, int(3 * share))
            self._cost = own.fuel_each
            pairs = [*zip(leads, scores, strict=True)]
            if not own.failures:  # if it has any, they are numbers too large for native code
                self.failing += [lead.tactics for lead, score in pairs if 0 in score.failures]
                pairs = [(lead, score) for lead, score in pairs if not score.failures]
            leads = [lead.plus(score.worths - own.worths) for lead, score in pairs]
            price = _PRICE * (self._gain + max([0.0, *(each.mean for each in leads)]))
            self._beaten += [each.tactics for each in leads if merit(each) + 2 * each.error < 0]
            leads = sorted(leads, key=lambda each: -merit(each))[:going_on]
        for lead in leads:
            is_shorter = self._length(lead.tactics) < self._length(now)
            if merit(lead) > 0 and (is_shorter or lead.mean > _SURE * lead.error):
                return lead
        return None
