"""A rule of thumb as data: a list of clauses, with its text."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from scathe.analysis.policy.terms import comparison, if_else
from scathe.analysis.search.vocabulary import RuleTerm
from scathe.semantics.types import BOOL

SLACK = 1e-9  # so that floats compare as the fractions that they stand for do
PAIR_COST = 2  # in tests, for one that sets two numbers against each other


class Test(NamedTuple):
    """`left <= right * ratio + limit` if it `is_low`, and otherwise its opposite.

    Each side is the place of a term. A `ratio` of 0 leaves out the right one.
    """

    left: int
    right: int
    ratio: Fraction
    limit: Fraction
    is_low: bool

    def text(self, terms: Sequence[RuleTerm]) -> str:
        left = terms[self.left].text
        if terms[self.left].type is BOOL:
            opposite = left.replace(" == ", " != ") if " == " in left else f"not {left}"
            return opposite if self.is_low else left
        return comparison(left, terms[self.right].text, self.ratio, self.limit, self.is_low)

    @property
    def opposite(self) -> "Test":
        return self._replace(is_low=not self.is_low)


class Clause(NamedTuple):
    """It gives its answer if all its tests hold and the answer is on offer."""

    tests: tuple[Test, ...]
    answer: int


Tactic = tuple[Clause, ...]  # the last always answers
Tactics = dict[str, Tactic]  # by choice

AS_WRITTEN: Tactic = (Clause((), 0),)


def tidied(clauses: Sequence[Clause], terms: Sequence[RuleTerm]) -> Tactic:
    """Without the clauses that cannot matter, and with the default if the others may not answer."""
    kept: list[Clause] = []
    for clause in (*clauses, *AS_WRITTEN):
        if not any(each == clause or each == Clause((), clause.answer) for each in kept):
            kept.append(clause)
        if not clause.tests and not terms[clause.answer].guard:
            break
    while len(kept) > 1 and kept[-2].answer == kept[-1].answer:
        del kept[-2]
    return tuple(kept)


def length_of(tactic: Tactic, terms: Sequence[RuleTerm]) -> float:
    """In tests. The default, which a reader has to take in as well, counts as one beside others."""
    tests = sum(PAIR_COST if test.ratio else 1 for clause in tactic for test in clause.tests)
    extras = sum(bool(terms[each.answer].guard) or not each.answer for each in tactic)
    return tests + extras * (tactic != AS_WRITTEN) + (tactic != AS_WRITTEN) / 4


def text_of(tactic: Tactic, terms: Sequence[RuleTerm], default: str) -> str:
    def answer(clause: Clause) -> str:
        return terms[clause.answer].text or default

    text = answer(tactic[-1])
    for clause in tactic[-2::-1]:
        guard, then = terms[clause.answer].guard, answer(clause)
        tests = " and ".join([guard] * bool(guard) + [t.text(terms) for t in clause.tests])
        if (then, text) == ("false", "true") and not guard:
            text = " or ".join(test.opposite.text(terms) for test in clause.tests)
        else:
            text = if_else(tests, then, text)
    return text
