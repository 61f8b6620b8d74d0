"""The whole search: survey which terms matter, compile only those, and climb."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

import numpy as np

from scathe.analysis.search.climbing import Climb
from scathe.analysis.search.guided_code import GuidedPipeline
from scathe.analysis.search.proving_ground import Goal, Notes, ProvingGround
from scathe.analysis.search.tactics import AS_WRITTEN, Clause, Tactic, Tactics, text_of
from scathe.analysis.search.vocabulary import (
    DEFAULT,
    Candidates,
    RuleTerm,
    Vocabulary,
    checked,
    constant_answer,
)
from scathe.analysis.simulation.trials import BeyondWords
from scathe.ir.passes.pipeline import Pipeline
from scathe.semantics import tree
from scathe.semantics.program import Choice
from scathe.semantics.types import is_numeric

_SURVEY_SHARE, _SURVEY_ROWS = 1 / 100, 6_000
_PILOT = 100
_MOST_FACTS, _MOST_ANSWERS, _MOST_NUMBERS = 40, 24, 12

# The text of each rule that differs from the defaults, by choice, given the text of the default.
Rewrite = dict[str, Callable[[str], str]]


class Rewrites(NamedTuple):
    """The `better` have the best first. Under those that are `failing`, a run failed."""

    better: list[Rewrite]
    failing: list[Rewrite]


class Searching:
    """Of the choices that the pipeline leaves open. `met` has those that a survey came upon, with
    more than one option, and who made them.
    """

    def __init__(
        self, pipeline: Pipeline, goal: Goal, seed: int, work: int, tell: Callable[[int], None]
    ) -> None:
        self._pipeline, self._goal, self._seed = pipeline, goal, seed
        self._work, self._tell = work, tell
        self._candidates, choices = Candidates(pipeline), pipeline.program.choices
        terms = {name: self._candidates.terms(choices[name]) for name in pipeline.open_choices()}
        self._ground = self._compiled(terms)
        self._survey = self._surveyed()
        self.met = {name: {*notes.who.tolist()} for name, notes in self._survey.items()}

    def _compiled(self, vocabulary: Vocabulary) -> ProvingGround:
        terms, own = checked(self._pipeline.program, vocabulary), self._pipeline.scenario
        scenario = terms.program.scenarios[own.entry.name]
        scenario = scenario._replace(reports={each: scenario.reports[each] for each in own.reports})
        pipeline = GuidedPipeline(terms, scenario, self._pipeline.search.characters)
        return ProvingGround(pipeline, self._goal, self._seed, self._tell)

    def _surveyed(self) -> dict[str, Notes]:
        defaults = dict.fromkeys(self._ground.vocabulary, AS_WRITTEN)
        fuel, ground = int(self._work * _SURVEY_SHARE), self._ground
        for _ in range(_MOST_FACTS):
            # A term that fails loses its row, and is passed over the next time.
            unsafe = len(ground.unsafe)
            notes, _ = ground.study(defaults, fuel, _SURVEY_ROWS, "survey")
            if len(ground.unsafe) == unsafe:
                break
        if ground.score([defaults], _PILOT, fuel)[0].failures:
            raise BeyondWords  # the defaults have been played, so it is not the rules that fail
        return {name: own for name, own in notes.items() if len(own.who)}

    def rewrites(self) -> Rewrites:
        choices, kept = self._pipeline.program.choices, {}
        for name, notes in self._survey.items():
            terms = self._ground.vocabulary[name]
            answers, facts = _telling(terms, notes)
            answers += self._numbers(choices[name], notes)
            answers += self._candidates.weighed(choices[name], _telling_keys(terms, notes))
            kept[name] = answers + facts
        spent, self._ground = self._ground.spent, self._compiled(kept)
        self._ground.spent = spent
        vocabulary = self._ground.vocabulary
        start = {name: _as_written(choices[name], terms) for name, terms in vocabulary.items()}
        climb = Climb(self._ground, start, self._work)
        climb.run()

        def rewrite(tactics: Tactics) -> Rewrite:
            return {
                name: partial(text_of, tactic, vocabulary[name])
                for name, tactic in tactics.items()
                if tactic not in (start[name], AS_WRITTEN)
            }

        return Rewrites([*map(rewrite, climb.path[:0:-1])], [*map(rewrite, climb.failing)])

    def _numbers(self, choice: Choice, notes: Notes) -> list[RuleTerm]:
        """Those that were on offer, or an even spread of them."""
        if not is_numeric(choice.type):
            return []
        words, decode = (
            np.unique(notes.given).tolist(),
            self._ground.compiled.generator.words.decode,
        )
        values = sorted(decode(word, choice.type, lambda _: ()) for word in words)
        places = np.unique(np.linspace(0, len(values) - 1, _MOST_NUMBERS).round().astype(int))
        return [constant_answer(choice, values[at]) for at in places.tolist()]


def _telling(terms: Collection[RuleTerm], notes: Notes) -> tuple[list[RuleTerm], list[RuleTerm]]:
    """The answers and the facts, without those that always agree with an earlier one."""
    answers: dict[bytes, RuleTerm] = {}
    facts: dict[bytes, RuleTerm] = {}
    for term, values in zip(terms, notes.values.T, strict=True):
        if term.is_answer:
            is_named = term.value is not None  # which reads better than a default that agrees
            if (values >= 0).any():
                answers.setdefault(values.tobytes() + bytes(is_named), term)
        elif values.min() < values.max():
            ranks = np.unique(values, return_inverse=True)[1]
            facts.setdefault(min(ranks.tobytes(), (ranks.max() - ranks).tobytes()), term)
    others = [term for term in answers.values() if term != DEFAULT]
    return [DEFAULT, *others[:_MOST_ANSWERS]], [*facts.values()][:_MOST_FACTS]


def _telling_keys(terms: Collection[RuleTerm], notes: Notes) -> list[str]:
    """The numbers whose two ends pick different options, but for those that copy another."""
    ends: dict[str, set[bytes]] = {}
    for term, places in zip(terms, notes.values.T, strict=True):
        if term.key:
            ends.setdefault(term.key, set()).add(places.tobytes())
    keys: dict[frozenset[bytes], str] = {}
    for key, picks in ends.items():
        keys.setdefault(frozenset(picks), key)
    return [key for picks, key in keys.items() if len(picks) > 1]


def _as_written(choice: Choice, terms: list[RuleTerm]) -> Tactic:
    """A default that is one constant for everybody is that constant, which reads the same."""
    if isinstance(choice.default, tree.Literal) and not choice.own:
        for at, term in enumerate(terms):
            if term.value is not None and term.value == choice.default.value and not term.guard:
                return (Clause((), at),)
    return AS_WRITTEN
