"""A question of best play, checked: who searches which choices, for what, and against whom."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from scathe.analysis.caveats import watching
from scathe.analysis.exact.chain import Progress
from scathe.analysis.labels import read_measure
from scathe.analysis.measures import Direction, Measure, check_direction
from scathe.analysis.methods import Query, answer, approach_of
from scathe.analysis.policy.bounded import Bounded
from scathe.analysis.policy.choosers import Choosers, sides_of
from scathe.analysis.results import Answer, DecimalOdds, outcome_of
from scathe.analysis.simulation.trials import BeyondWords
from scathe.analysis.witnesses import Unplayable
from scathe.backends.python.metering import within_limits
from scathe.diagnostics import ScatheError, advice, problem
from scathe.ir.passes.choices import Search
from scathe.ir.passes.pipeline import Pipeline
from scathe.model.written import typed_in
from scathe.semantics.checked_rules import Settings
from scathe.semantics.program import Program
from scathe.semantics.types import values_of
from scathe.support.wording import listing, suggest

if TYPE_CHECKING:
    from scathe.analysis.policy.solver import StochasticGame

OWN, RIVAL = 0, 1


class Playing(NamedTuple):
    """Who plays their best, and which way, as `best` takes it."""

    direction: Direction
    choices: Collection[str]
    characters: Collection[str]
    against: Collection[str]


def playing_of(direction: Direction, *names: Collection[str]) -> Playing:
    """One name will do for a list of one."""
    check_direction(direction)
    return Playing(direction, *([each] if isinstance(each, str) else each for each in names))


@dataclass(frozen=True)
class Contest:
    """The scenario of its `query` reports only what is measured.

    `sides` has the one that play is for, and then any rival. Whoever is on neither follows the
    defaults. `never_worth` holds the worth of a run that never ends, once a game has settled it.
    """

    query: Query
    measure: Measure
    direction: Direction
    searched: frozenset[str]
    sides: tuple[Choosers, ...]
    progress: Progress | None = None
    never_worth: Fraction | None = None

    @property
    def program(self) -> Program:
        return self.query.rules.program

    @property
    def sign(self) -> int:
        return 1 if self.direction == "max" else -1

    def worth(self, outcome: Any) -> Fraction:
        return Fraction(outcome == self.measure.outcome if self.measure.is_chance else outcome)

    def worth_of_report(self, report: tuple[Any, ...]) -> Fraction:
        scenario = self.query.scenario
        return self.worth(
            outcome_of(report[0], scenario.reports[self.measure.label].type, scenario)
        )

    @property
    def has_rival(self) -> bool:
        return len(self.sides) > 1

    def adopting(self, defaults: Settings) -> "Contest":
        name = self.query.scenario.entry.name
        rules = self.query.rules.with_settings(defaults, [name])
        query = Query(rules, rules.program.scenarios[name], self.query.instead)
        return replace(self, query=_measuring(query, self.measure))

    def pipeline(self, *sides: int) -> Pipeline:
        """With the choices of these sides left open."""
        places = [self.sides[each].places for each in sides]
        joined = tuple(sorted(at for each in places for at in each or ()))
        return Pipeline(self.program, self.query.scenario, Search(self.searched, joined or None))

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Around all the work, to put its failures in words."""
        entry = self.query.scenario.entry
        try:
            with within_limits(entry.span):
                yield
        except Unplayable as failure:
            raise under_some_choice(failure.error) from None
        except BeyondWords:
            message = f"the numbers or the dice of '{entry.name}' are past the limit for best play"
            fix = "keep whole numbers under 18 digits and pools small, and lift any 'ulimit -v'"
            raise problem("limit", message, entry.span, fix) from None

    @contextmanager
    def game(self, pipeline: Pipeline) -> Iterator["StochasticGame"]:
        """Every way to play, if they fit."""
        # These load wasmtime and NumPy, which are slow to import.
        from scathe.analysis.numeric.state_graph import StateGraph
        from scathe.analysis.policy.solver import Aim, StochasticGame, asked_in

        worth = self.worth_of_report if self.measure.label else None
        graph = StateGraph(pipeline, self.progress)
        with closing(graph.kernel):
            fits = graph.fits()
            if not self.sides[OWN].named and len(who := {*asked_in(graph).choosers.tolist()}) > 1:
                raise self.sides[OWN].opposed(who)
            if not fits:
                raise graph.refusal("ways to play", self.query.instead)
            penalties = [
                Fraction(0),
                Fraction(self.measure.is_chance),
                self.never_worth or Fraction(0),
            ]
            rivals = [at for side in self.sides[RIVAL:] for at in side.places or ()]
            yield StochasticGame(graph, Aim(self.sign, worth, penalties), rivals)

    @contextmanager
    def whole_game(self) -> Iterator["StochasticGame"]:
        """With every side searched, each of which must have something to choose.

        Its reports go on to tell what the measure leaves out.
        """
        sides, watched = range(len(self.sides)), replace(self, query=watching(self.query))
        if not (pipeline := watched.pipeline(*sides)).open_choices():
            raise self.no_choices()
        with self.game(pipeline) as game:
            for side in sides:
                if not (game.axes == side ^ game.own_axis).any():
                    raise self.no_choices(side)
            yield game

    def value(self, *sides: int) -> Bounded:
        """When these sides play their best, and any other follows the defaults."""
        if not sides:
            return self.value_in(answer(self.query, approach_of("decimal"), self.progress))
        with self.game(self.pipeline(*sides)) as game:
            return game.best()

    def value_in(self, odds: Answer) -> Bounded:
        assert isinstance(odds, DecimalOdds)
        if not self.measure.label:
            rounds = float("inf") if odds.mean_rounds is None else odds.mean_rounds
            return Bounded(rounds, rounds * (1 - odds.error), rounds * (1 + odds.error))
        chances = odds.report[self.measure.label]
        shares = [(float(self.worth(each)), share) for each, share in chances.items()]
        shares += [(float(self.never_worth or 0), odds.unfinished)] * bool(odds.unfinished)
        worths = {worth for worth, _ in shares}
        # A sum of rounded shares would fall just short of what is certain.
        value = sum(worth * share for worth, share in shares) if len(worths) > 1 else min(worths)
        scale = max(map(abs, worths))
        error = odds.error * scale * 0.99  # it was rounded up, and must not be again
        return Bounded(value, value - error, value + error, scale)

    def no_choices(self, side: int = OWN) -> ScatheError:
        entry, whose = self.query.scenario.entry, ""
        anybodys = choices_that_matter(self.query)
        others = [name for name in anybodys if name not in self.searched]
        fix = "add one under 'choices' with 'by: player', and ask it in a step with choose(…)"
        if anybodys and self.has_rival:
            whose = f" for {self.sides[side].name}"
            fix = "name another with " + advice.option("against" if side else "for")
            if others:
                fix = f"to search {listing(others, 'or')} too, name every choice with "
                fix += advice.option("choice")
        elif others:
            fix = f"to search {listing(others, 'or')} instead, " + advice.use("choice", others[0])
        elif anybodys and self.sides[OWN].places:
            fix = "name another character with " + advice.option("for") + ", or "
            fix += advice.use("for", "everyone")
        what = self.measure.label or self.measure.title
        message = f"'{entry.name}' meets no choice to search{whose} that could change '{what}'"
        return problem("choice", message, entry.span, fix)

    def endless(self, why: str) -> ScatheError:
        """`why` has a gap for the scenario's name."""
        entry = self.query.scenario.entry
        message = f"{why.format(entry.name)}, so its rounds have no mean"
        return problem("impossible", message, entry.span, "add 'rounds' to the scenario")


def under_some_choice(error: ScatheError) -> ScatheError:
    first = error.diagnostics[0]
    return ScatheError([replace(first, message=f"under some way of choosing, {first.message}")])


def contest_of(query: Query, measure: str, playing: Playing, progress: Progress | None) -> Contest:
    searched = _searched(query.rules.program, playing.choices)
    sides = sides_of(query.rules.program, query.scenario, playing.characters, playing.against)
    read = read_measure(query.scenario, measure)
    return Contest(_measuring(query, read), read, playing.direction, searched, sides, progress)


def _measuring(query: Query, measure: Measure) -> Query:
    reports = {name: e for name, e in query.scenario.reports.items() if name == measure.label}
    return query.having(reports=reports)


def choices_that_matter(query: Query) -> list[str]:
    """Those that can be searched and can change a report."""
    program, scenario = query.rules.program, query.scenario
    every = Search(frozenset(_searchable(program)))
    with within_limits(scenario.entry.span):
        return Pipeline(program, scenario, every).open_choices() if every.choices else []


def _searchable(program: Program) -> list[str]:
    return [
        name for name, each in program.choices.items() if each.options or values_of(each.type, 1)
    ]


def _searched(program: Program, named: Collection[str]) -> frozenset[str]:
    open_ = _searchable(program)
    for name in named:
        span = typed_in(name, "<choice>").span
        if name not in program.choices:
            fix = suggest(name, program.choices) or "add one under 'choices'"
            raise problem("unknown-name", f"no choice is called '{name}'", span, fix)
        if name not in open_:
            message = f"'{name}' takes any {program.choices[name].type}, so it cannot be searched"
            raise problem("choice", message, span, "give it 'options'")
    return frozenset(
        named or [name for name in open_ if program.choices[name].entry.by == "player"]
    )
