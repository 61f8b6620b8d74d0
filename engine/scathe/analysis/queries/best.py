"""How well a scenario can be played, by one side or by two, and by what simple rule."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from math import inf, isfinite
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from scathe.analysis.caveats import with_caveats
from scathe.analysis.exact.chain import Progress
from scathe.analysis.measures import Direction, Measure
from scathe.analysis.methods import TRIALS, Approach, approach_of
from scathe.analysis.policy.bounded import Bounded
from scathe.analysis.policy.contests import OWN, RIVAL, Contest, Playing, contest_of, playing_of
from scathe.analysis.policy.judging import Rule, rule_for
from scathe.analysis.previews import unshown
from scathe.analysis.queries.best_found import BestFound, best_found, left_out_json
from scathe.analysis.queries.odds import query_named, scenario_odds
from scathe.analysis.results import Answer, Chances, Method, error_shown, with_report
from scathe.analysis.simulation.trials import BeyondWords
from scathe.diagnostics import Diagnostic, ScatheError, advice, problem
from scathe.semantics.checked_rules import Rules, Settings
from scathe.support import limits

if TYPE_CHECKING:
    from scathe.analysis.policy.solver import StochasticGame

_SAMPLE = 4_000


class Option(NamedTuple):
    """How often best play takes an option, and how far the measure moves against a side without it.

    The `worth` is None where it could not be proved, and infinite where rounds would never end.
    """

    side: str
    choice: str
    option: str
    share: float
    worth: float | None

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"worth": None if self.worth == inf else self.worth}


@dataclass(frozen=True)
class BestPlay:
    """A measure under the best answers to the `choices`, and under other play to set beside it.

    None is off by more than `error`. If the `bounds` on `best` do not meet, it is their middle. If
    play `can_stall`, some way of choosing never ends, and those runs count as `never_worth`;
    `never_ends` is how often best play does so. A figure that was not asked for, or that does not
    exist, is None: two `sides` have no `worst`, and one has nothing that names a rival.
    """

    method: ClassVar[Method] = "decimal"
    measure: Measure
    direction: Direction
    choices: list[str]
    best: float
    error: float
    states: int
    can_stall: bool
    never_worth: float
    bounds: tuple[float, float]
    is_tight: bool = True
    sides: tuple[str, ...] = ()
    never_ends: float = 0.0
    opening: dict[str, dict[str, float]] = field(default_factory=dict)
    options: list[Option] = field(default_factory=list)
    default: float | None = None
    worst: float | None = None
    best_against_defaults: float | None = None
    defaults_against_best: float | None = None
    rule: Rule | None = None
    rule_against: Rule | None = None
    warnings: tuple[Diagnostic, ...] = ()
    by_best: Answer | None = None  # these odds are only for what they leave out
    by_default: Answer | None = None

    def to_json(self) -> dict[str, Any]:
        rival = {
            "best_against_defaults": self.best_against_defaults,
            "defaults_against_best": self.defaults_against_best,
            "rule_against": self.rule_against and self.rule_against._asdict(),
        }
        extras = {"opening": self.opening, "options": [each.to_json() for each in self.options]}
        counts = self.can_stall and self.measure.label
        return {
            **self.measure.to_json(),
            "direction": self.direction,
            "for": self.sides[OWN] or None,
            "against": self.sides[RIVAL] if self.sides[RIVAL:] else None,
            "default": self.default,
            "best": self.best,
            "worst": self.worst,
            "error": self.error,
            "bounds": [*self.bounds],
            "states": self.states,
            "choices": self.choices,
            "can_stall": self.can_stall,
            "never_ending_counts_as": self.never_worth if counts else None,
            "never_ends": self.never_ends,
            "rule": self.rule and self.rule._asdict(),
            **(rival if self.sides[RIVAL:] else {}),
            **left_out_json(self.by_best, self.by_default, self.warnings),
            **{key: value for key, value in extras.items() if value},
        }


def best(
    rules: Rules,
    name: str,
    measure: str,
    direction: Direction = "max",
    *,
    settings: Settings | None = None,
    choices: Collection[str] = (),
    characters: Collection[str] = (),
    against: Collection[str] = (),
    options: bool = False,
    only_best: bool = False,
    method: str = "auto",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> BestPlay | BestFound:
    """The most, or the least, that the players' choices can make of a `measure` such as `wins`.

    `choices` are searched in place of those that are `by: player`, and only for the `characters`,
    groups or sides named, or else for the first side. Those named in `against` play their best to
    move it the other way. A choice knows all that has happened, but for what is chosen at once
    with it. `options` adds what each is worth, and `only_best` leaves out all other play.

    Where the states do not fit, or with the `method` "estimate", it gives the best rule that
    simulation finds for one side, measured on so many `trials`. "decimal" refuses instead.
    """
    query = query_named(rules, name, settings)
    playing = playing_of(direction, choices, characters, against)
    contest = contest_of(query, measure, playing, unshown(progress))
    found = _answered(contest, approach_of(method, trials, seed), options, only_best)
    return replace(found, warnings=query.warnings)


def best_at(
    rules: Rules, name: str, measure: str, playing: Playing, at: Settings, progress: Progress | None
) -> BestPlay:
    """Best play alone, at one point of a sweep."""
    contest = contest_of(query_named(rules, name, at), measure, playing, progress)
    with contest.explained():
        if (found := _solved(contest, options=False, only_best=True)).is_tight:
            return found
    message = f"best play has no sure value, as '{name}' can go on for ever"
    raise problem("impossible", message, contest.query.scenario.entry.span, "give it 'rounds'")


def _answered(
    contest: Contest, approach: Approach, options: bool, only_best: bool
) -> BestPlay | BestFound:
    needing = ["against"] * contest.has_rival + ["options"] * options
    if approach.method == "estimate":
        if needing:
            what = "two sides" if contest.has_rival else "what each option is worth"
            message = f"an estimate finds a rule for one side, and cannot work out {what}"
            fix = advice.omit(needing[0]) + ", or " + advice.omit("method")
            raise problem("arguments", message, None, fix)
        return best_found(contest, approach)
    may_search = approach.method == "auto" and not needing
    with contest.explained():
        try:
            return _solved(contest, options, only_best)
        except BeyondWords:
            if not may_search:
                raise
        except ScatheError as error:
            if (first := error.diagnostics[0]).code != "limit" or not first.span:
                raise
            if not may_search:
                way = advice.omit(needing[0]) if needing else advice.use("method", "estimate")
                fix = first.fix + "; for the best rule that simulation finds for one side, " + way
                raise ScatheError([replace(first, fix=fix)]) from None
    return replace(best_found(contest, approach), was_too_large=True)


def _solved(contest: Contest, options: bool, only_best: bool) -> BestPlay:
    """By following every way to play."""
    # These load wasmtime and NumPy, which are slow to import.
    from scathe.analysis.policy.features import Situations
    from scathe.analysis.policy.strategies import decisions

    with contest.whole_game() as game:
        worst = None if only_best or contest.has_rival else game.worst()
        top = game.best()
        found = _at_best(contest, game, top)
        situations = Situations(game.graph)
        samples = () if only_best else decisions(game, _SAMPLE)
        cases = [[(each, situations.at(each.node)) for each in sample] for sample in samples]
        found = _with_moves(contest, game, found, top, options)
        contest = replace(contest, never_worth=game.never_worth)
    if only_best:
        return found
    odds = scenario_odds(contest.query, approach_of("decimal"), contest.progress)
    others = {"default": contest.value_in(odds), "worst": worst}
    if contest.has_rival:
        others["best_against_defaults"] = contest.value(OWN)
        others["defaults_against_best"] = contest.value(RIVAL)
    known = {key: each for key, each in others.items() if each and isfinite(each.high)}
    error = error_shown(found.error, *(each.error for each in known.values()))
    values: dict[str, Any] = {key: each.value for key, each in known.items()}
    found = replace(found, **values, error=error, by_default=odds)
    rivalled = found.defaults_against_best, found.best_against_defaults
    rules = [
        None
        if base is None or not top.is_tight
        else rule_for(contest, side, cases[side], base, top, error)
        for side, base in enumerate(rivalled if contest.has_rival else [found.default, None])
    ]
    return replace(found, rule=rules[OWN], rule_against=rules[RIVAL])


def _at_best(contest: Contest, game: "StochasticGame", top: Bounded) -> BestPlay:
    if not isfinite(top.high):
        why = "may never end" if top.low == inf else "lasts too long to follow"
        raise contest.endless("under best play '{}' " + why)
    met = {game.graph.choices[each].entry.name for each in {*game.asked.choices.tolist()}}
    return BestPlay(
        contest.measure,
        contest.direction,
        [name for name in contest.program.choices if name in met],
        top.value,
        error_shown(top.error),
        game.states,
        game.can_stall,
        float(game.never_worth),
        (top.low, top.high),
        top.is_tight,
        tuple(side.name for side in contest.sides),
    )


def _left_out(game: "StochasticGame") -> Answer | None:
    """Of the runs of best play, after `follow`. `never_ends` tells of the unfinished."""
    from scathe.analysis.numeric.odds import from_explored

    if not (odds := from_explored(game.graph)):
        return None
    reached = {
        label: Chances({outcome: chance for outcome, chance in chances.items() if chance})
        for label, chances in odds.report.items()
    }
    return with_report(with_caveats(with_report(odds, reached), ()), {}, unfinished=0.0)


def _with_moves(
    contest: Contest, game: "StochasticGame", found: BestPlay, top: Bounded, options: bool
) -> BestPlay:
    """What best play does, which takes following it."""
    from scathe.analysis.policy.strategies import Moves

    is_watched = (
        game.graph.pipeline.scenario.reports.keys() != contest.query.scenario.reports.keys()
    )
    if not top.is_tight or not (
        options or is_watched or game.can_stall or game.first_fork is not None
    ):
        return found
    game.follow()
    moves = Moves(game)
    opening = {found.sides[side]: mix for side, mix in moves.opening().items()}
    found = replace(found, opening=opening, never_ends=game.never_ends)
    if is_watched:
        found = replace(found, by_best=_left_out(game))
    if not options:
        return found
    if len(moves.every) > limits.OPTIONS:
        message = f"there are {len(moves.every):,} options, past the limit of {limits.OPTIONS}"
        raise problem("limit", message, None, "search fewer with " + advice.option("choice"))
    worths, errors = {}, [found.error]
    for move in moves.every:
        without = moves.best_without(move)
        worth: float | None = inf if without.low == inf else None
        if without.is_tight:
            worth = 0.0 if top.meets(without) else abs(without.value - top.value)
            errors.append(top.error + without.error)
        worths[move] = worth
    shares = moves.shares([move for move, worth in worths.items() if worth == 0])
    weighed = [
        Option(found.sides[m.side], m.choice, m.option, shares[m], worths[m]) for m in worths
    ]
    return replace(found, options=weighed, error=error_shown(*errors))
