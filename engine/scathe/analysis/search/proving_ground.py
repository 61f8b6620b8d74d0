"""Playing tactics in one compiled module. All is paid for in fuel, so a seed repeats it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from scathe.analysis.search.guided_code import GuidedGenerator, GuidedPipeline
from scathe.analysis.search.tactics import SLACK, Tactics
from scathe.analysis.search.vocabulary import RuleTerm
from scathe.analysis.simulation.native_trials import alias_table
from scathe.analysis.simulation.trials import BeyondWords
from scathe.backends.native.instance import FUEL, Compiled, Instance
from scathe.backends.native.kernel import guiding as g
from scathe.backends.native.kernel.numbers import ABSENT, BIG, BOTTOMS, HALF_TOP
from scathe.backends.native.kernel.simulation import OVERDRAFT
from scathe.host import host
from scathe.host.interface import NoMemory, Trap
from scathe.ir.slots import Layout
from scathe.support import limits

Floats = NDArray[np.float64]
Words = NDArray[np.int64]
Result = TypeVar("Result")
# All but the first give some answers at random, and a survey leaves out the gains.
Study = Literal["faithful", "straying", "survey"]

_BLOCKS = 4  # however many cores there are
_APART = 1 << 32  # between the numbers of the trials of two blocks
_TRAP_FUEL = 300_000
_CALL_FUEL = 100_000  # for a primitive that Python works out


class Goal(NamedTuple):
    """What each report is worth, with more as better, and what a run that has none is."""

    worth: Callable[[tuple[Any, ...]], float]
    worst: float
    most_rounds: int  # after which a run is taken never to end
    counts_rounds: bool = False  # then their number is the report


class Notes(NamedTuple):
    """A row for each time that one choice was looked into, and a column for each of its terms.

    `values` has each fact, and the place of each answer among the options or -1. `gains` has what
    giving that answer added to the mean. `given` is the word of the answer that was given.
    """

    values: Floats
    gains: Floats
    who: Words
    given: Words


class Scores(NamedTuple):
    """What each trial was worth; NaN for those that its fuel did not reach."""

    worths: Floats
    failures: set[int]  # the terms that failed, with 0 for the game's own rules
    fuel: int

    @property
    def fuel_each(self) -> float:
        return self.fuel / max(1, int(np.count_nonzero(~np.isnan(self.worths))))


class ProvingGround:
    def __init__(
        self, pipeline: GuidedPipeline, goal: Goal, seed: int, tell: Callable[[int], None]
    ) -> None:
        """`tell` is given the fuel that is spent so far."""
        self.vocabulary = pipeline.terms.vocabulary
        self.goal, self.seed, self._tell = goal, seed, tell
        module, slots = pipeline.sliced
        exports = ["play_guided", "end_guided_run", "reserve_plan"]
        self.compiled = Compiled(pipeline, GuidedGenerator(module, Layout(slots)), exports)
        self.tabulate = lru_cache(maxsize=1024)(alias_table)
        self.spent = 0
        self.unsafe: set[tuple[int, int]] = set()  # the choices and terms that failed in notes
        self._blocks = 0

    def score(self, tried: Sequence[Tactics], trials: int, fuel: int) -> list[Scores]:
        """All on the same new dice, each with at most so much fuel."""
        size = -(-trials // _BLOCKS)
        blocks = self._spread(
            lambda block, first: [block.score(t, first, size, fuel // _BLOCKS) for t in tried]
        )
        return [
            Scores(
                np.concatenate([each.worths for each in parts]),
                {term for each in parts for term in each.failures},
                sum(each.fuel for each in parts),
            )
            for parts in zip(*blocks, strict=True)
        ]

    def study(
        self, tactics: Tactics, fuel: int, rows: int, kind: Study = "faithful"
    ) -> tuple[dict[str, Notes], int]:
        """The notes on each choice, whose gains are sums over so many trials."""
        blocks = self._spread(
            lambda block, first: block.study(tactics, first, fuel // _BLOCKS, rows // _BLOCKS, kind)
        )
        notes = {name: joined([found[name] for found, _ in blocks]) for name in self.vocabulary}
        return notes, sum(trials for _, trials in blocks)

    def _spread(self, work: Callable[["_Block", int], Result]) -> list[Result]:
        def job(first: int, tell: Callable[[int], None]) -> tuple[Result, "_Block"]:
            with _block(self, tell) as block:
                return work(block, first), block

        firsts = [(self._blocks + at) * _APART for at in range(_BLOCKS)]
        self._blocks += _BLOCKS
        jobs = [partial(job, first) for first in firsts]
        with closing(host().spread(jobs, lambda done: self._tell(self.spent + done))) as results:
            found = list(results)
        for _, block in found:
            self.spent += block.spent
            self.unsafe |= block.unsafe
        return [result for result, _ in found]


def joined(parts: Sequence[Notes]) -> Notes:
    return Notes(*map(np.concatenate, zip(*parts, strict=True)))


@contextmanager
def _block(ground: ProvingGround, tell: Callable[[int], None]) -> Iterator["_Block"]:
    try:
        block = _Block(ground, tell)
    except NoMemory:
        raise BeyondWords from None
    with closing(block.kernel):
        yield block


class _Block:
    """One instance of the module, for one block of trials."""

    def __init__(self, ground: ProvingGround, tell: Callable[[int], None]) -> None:
        self._ground, self._tell = ground, tell
        self.spent = 0
        self.kernel = kernel = Instance(
            ground.compiled,
            ground.tabulate,
            partial(self._pay, OVERDRAFT),
            partial(self._pay, _CALL_FUEL),
        )
        kernel["Trials.seed"] = (ground.seed + 2**63) % 2**64 - 2**63
        kernel["Trials.most_rounds"] = ground.goal.most_rounds
        kernel["Trials.most_turns"] = limits.STATED_ROUNDS
        kernel["Guide.choices"] = len(ground.vocabulary)
        kernel["Guide.counts_rounds"] = ground.goal.counts_rounds
        self._worths = {0: ground.goal.worst}
        self.unsafe: set[tuple[int, int]] = set()

    def _pay(self, fuel: int) -> None:
        self.spent += fuel
        self._tell(self.spent)

    def score(self, tactics: Tactics, first: int, trials: int, fuel: int) -> Scores:
        before = self.spent
        self._load(tactics, g.ONLY_PLAYING)
        reports, failures = self._play(first, first + trials, fuel, trials)
        worths = np.full(trials, np.nan)
        worths[: len(reports)] = self._worth_of(reports)
        return Scores(worths, failures, self.spent - before)

    def study(
        self, tactics: Tactics, first: int, fuel: int, rows: int, kind: Study
    ) -> tuple[dict[str, Notes], int]:
        kernel, vocabulary = self.kernel, self._ground.vocabulary
        self._load(tactics, g.FIRST_RUN)
        width = kernel["Guide.width"] = g.ROW_TERMS + max(map(len, vocabulary.values()))
        kernel["Guide.is_surveying"] = is_survey = kind == "survey"
        kernel["Guide.strays"] = kind != "faithful"
        table = self._play(first, first + _APART, fuel, rows * width)[0].reshape(-1, width)
        notes = {
            name: self._notes(table[table[:, g.ROW_CHOICE] == number], terms, is_survey)
            for number, (name, terms) in enumerate(vocabulary.items())
        }
        return notes, max(1, kernel["Trials.current"] - first)

    def _notes(self, rows: Words, terms: Sequence[RuleTerm], is_survey: bool) -> Notes:
        words = rows[:, g.ROW_TERMS : g.ROW_TERMS + len(terms)]
        values, is_fraction = words.astype(float), words >= BIG
        tops, bottoms = np.divmod(words[is_fraction] - BIG, BOTTOMS)
        values[is_fraction] = (tops - HALF_TOP) / bottoms
        gains = np.zeros((len(rows), sum(term.is_answer for term in terms)))
        others = rows[:, g.ROW_OPTIONS] - 1
        # A row stands for the times that were not drawn, and an answer for those not tried.
        weights = rows[:, g.ROW_MET] / rows[:, g.ROW_DRAWN]
        weights *= others / np.minimum(others, g.OTHER_ANSWERS)
        for other in range(0 if is_survey else g.OTHER_ANSWERS):
            at, column = np.flatnonzero(others > other), g.ROW_OTHERS + 2 * other
            change = self._worth_of(rows[at, column + 1]) - self._worth_of(rows[at, g.ROW_REPORT])
            is_it = words[at, : gains.shape[1]] == rows[at, column, None]
            gains[at] += is_it * (change * weights[at])[:, None]
        return Notes(values, gains, rows[:, g.ROW_WHO], rows[:, g.ROW_WORD])

    def _worth_of(self, reports: Words) -> Floats:
        goal, (words, places) = self._ground.goal, np.unique(reports, return_inverse=True)
        for word in words.tolist():
            if word not in self._worths:
                report = (word - 1,) if goal.counts_rounds else self.kernel.report(word)
                self._worths[word] = goal.worth(report)
        return np.array([self._worths[word] for word in words.tolist()], float)[places]

    def _play(self, first: int, end: int, fuel: int, most_words: int) -> tuple[Words, set[int]]:
        """The notes, and the terms that failed."""
        kernel, limit, failures = self.kernel, self.spent + fuel, set()
        kernel["Trials.current"], kernel["Guide.row"] = first, 0
        while (
            kernel["Trials.current"] < end
            and kernel["Guide.row"] < most_words
            and self.spent < limit
        ):
            given = kernel["Control.fuel"] = min(10 * FUEL, limit - self.spent)
            try:
                kernel.call("play_guided", end, most_words)
            except Trap:
                is_long = kernel["Trials.rounds"] > kernel["Trials.most_rounds"]
                if not is_long and kernel["Trials.turns"] >= 0:
                    failures.add(term := kernel["Guide.term"])
                    if term and kernel["Guide.column"] > 0:
                        self.unsafe.add((kernel["Guide.choice"], term))
                kernel.call("end_guided_run", 0)
                self.spent += _TRAP_FUEL
            self._pay(given - kernel["Control.fuel"])
        size = kernel["Guide.row"]
        return np.array(kernel.read("notes", 0, size) if size else [], np.int64), failures

    def _load(self, tactics: Tactics, phase: int) -> None:
        """Each step is written after those that it leads to."""
        vocabulary, words = self._ground.vocabulary, self.kernel.words
        plan, numbers = [0] * 2 * len(vocabulary), [0.0] * 2 * len(vocabulary)

        def step(kind: int, term: int, yes: int, no: int, *test: float) -> int:
            plan.extend([kind, term, choice, yes, no])
            numbers.extend([*test, *[0.0] * (g.STEP_WORDS - len(test))])
            return len(plan) - g.STEP_WORDS

        def naming(at: int, constant: int, worked_out: int, then: int) -> int:
            if terms[at].value is None:
                return step(worked_out, at, then, then)
            word = words.encode(terms[at].value, terms[at].type, words.constant)
            return step(constant, word, then, then)

        for choice, (name, terms) in enumerate(vocabulary.items()):
            first = 0
            for clause in reversed(tactics[name]):
                otherwise, first = first, naming(clause.answer, g.GIVE_WORD, g.GIVE_TERM, first)
                for test in reversed(clause.tests):
                    low, high = (first, otherwise) if test.is_low else (otherwise, first)
                    line = float(test.ratio), float(test.limit) + SLACK
                    first = step(g.TEST_FACT, test.left, low, high, *line)
                    first = step(g.HOLD_FACT, test.right, first, first) if test.ratio else first
            noting = step(g.END_NOTES, 0, 0, 0)
            for at in reversed(range(len(terms) if phase == g.FIRST_RUN else 0)):
                kind = g.NOTE_ANSWER if terms[at].is_answer else g.NOTE_FACT
                if (choice, at) in self._ground.unsafe:
                    noting = step(g.NOTE_WORD, ABSENT, noting, noting)
                else:
                    noting = naming(at, g.NOTE_WORD, kind, noting)
            plan[2 * choice : 2 * choice + 2] = first, noting
        self.kernel.call("reserve_plan", len(plan))
        self.kernel.write("plan", plan)
        self.kernel.write("plan_numbers", numbers)
        self.kernel["Guide.phase"] = phase
