"""What a scenario would report if it were stopped after each round."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from scathe.analysis.caveats import watching, with_caveats
from scathe.analysis.exact.chain import Progress
from scathe.analysis.measures import Figure, Measure, Series, chance_of, share_of
from scathe.analysis.methods import TRIALS, Approach, Query, approach_of, each_round
from scathe.analysis.previews import unshown
from scathe.analysis.queries.odds import query_named, scenario_odds
from scathe.analysis.results import Answer, with_report
from scathe.diagnostics import ScatheError, advice, problem
from scathe.semantics.checked_rules import Rules, Settings
from scathe.semantics.tree import Expr
from scathe.support import limits

_MOST = Fraction(99, 100)
_EXTRA = "(extra)"  # the label of one more report, which no ruleset can have


class Round(NamedTuple):
    """`ended` is the chance that the run is over by then, and was not just cut off."""

    number: int
    ended: Figure
    odds: Answer


@dataclass(frozen=True)
class ByRound:
    """`odds` are of the whole scenario."""

    odds: Answer
    rounds: list[Round]

    @property
    def ended(self) -> Series:
        return Series(Measure("chance", "ended", True), [each.ended for each in self.rounds])

    def to_json(self) -> dict[str, Any]:
        rounds = [
            {"round": number, "ended": ended.number, **odds.to_json()}
            for number, ended, odds in self.rounds
        ]
        return self.odds.to_json() | {"by_round": rounds}


def odds_by_round(
    rules: Rules,
    name: str,
    rounds: int | None = None,
    *,
    settings: Settings | None = None,
    method: str = "exact",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> ByRound:
    """For so many `rounds`, or else until 99% of the runs that ever end have ended."""
    query = query_named(rules, name, settings)
    scenario, approach = query.scenario, approach_of(method, trials, seed)
    if scenario.repeat is None:
        fix = "give it steps under 'repeat', or " + advice.omit("by-round")
        raise problem("arguments", f"'{name}' has no rounds", scenario.entry.span, fix)
    if rounds is not None and not 1 <= rounds <= limits.LISTED_ROUNDS:
        message = f"rounds run from 1 to the limit of {limits.LISTED_ROUNDS:,}, not {rounds:,}"
        raise problem("limit", message, None, "change the number, or leave it out")
    progress = unshown(progress)
    whole = scenario_odds(_reporting(query, scenario.rounds), approach, progress)
    stated = next(iter(whole.report.get(_EXTRA, ())), None)
    enough = None if rounds else _MOST * (1 - Fraction(whole.unfinished))
    most = rounds or min(limits.LISTED_ROUNDS, limits.LISTED_ROUNDS if stated is None else stated)
    # `ended` tells what `rounds` cut off, so only the other caveats are watched.
    stopped = watching(query.having(rounds=None)).having(rounds=scenario.rounds)

    def listed(approach: Approach) -> Iterator[Round]:
        answers = each_round(_reporting(stopped, scenario.until), most, approach, progress)
        for number, found in enumerate(answers, 1):
            if scenario.until:
                ended = chance_of(found, _EXTRA, [True])
            else:
                is_over = stated is not None and number >= stated
                ended = share_of(found, int(is_over), is_all=is_over)
            yield Round(number, ended, _as_written(with_caveats(found, ())))
            if enough is not None and ended.value >= enough:
                return

    try:
        return ByRound(_as_written(whole), [*listed(approach._replace(method=whole.method))])
    except ScatheError as error:
        if method != "auto" or whole.method == "estimate" or error.diagnostics[0].code != "limit":
            raise
    return ByRound(_as_written(whole), [*listed(approach._replace(method="estimate"))])


def _reporting(query: Query, extra: Expr | None) -> Query:
    return query.having(reports=query.scenario.reports | ({_EXTRA: extra} if extra else {}))


def _as_written(found: Answer) -> Answer:
    return with_report(found, {label: c for label, c in found.report.items() if label != _EXTRA})
