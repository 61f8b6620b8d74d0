"""What can be asked of a scenario, as lists to pick from."""

from typing import NamedTuple

from scathe.analysis.labels import MEAN_ROUNDS, named_outcomes, plain_measure
from scathe.analysis.policy.choosers import names_by_place
from scathe.analysis.policy.contests import choices_that_matter
from scathe.analysis.queries.odds import query_named
from scathe.analysis.results import Answer, outcome_text
from scathe.semantics.checked_rules import Rules
from scathe.semantics.program import cast_names
from scathe.semantics.types import BOOL
from scathe.support.wording import spoken

_MOST_OUTCOMES = 40


class Menu(NamedTuple):
    """Each list has titles, by the text that a question takes."""

    measures: dict[str, str]
    means: dict[str, str]  # the measures that are not chances
    endings: dict[str, str]
    characters: dict[str, str]
    has_rounds: bool


def menu_of(rules: Rules, name: str, odds: Answer | None) -> Menu:
    """Where a report's type does not list its outcomes, the likeliest in the `odds` are offered."""
    scenario = rules.program.scenarios[name]
    measures: dict[str, str] = {}
    means: dict[str, str] = {}
    endings: dict[str, str] = {}
    for report in scenario.entry.reports:
        label, title, type_ = report.name, report.label, scenario.reports[report.name].type
        if type_ is BOOL:
            measures[label] = title
            endings |= {f"{label}=true": f"{title}: yes", f"{label}=false": f"{title}: no"}
            continue
        if plain_measure(scenario, label):
            measures[label] = means[label] = f"{title}, mean"
        outcomes = named_outcomes(scenario, type_) or _likeliest(odds, label)
        each = {f"{label}={outcome}": f"{title}: {spoken(outcome)}" for outcome in outcomes}
        measures |= each
        endings |= each
    if scenario.repeat is not None and MEAN_ROUNDS not in scenario.reports:
        measures[MEAN_ROUNDS] = means[MEAN_ROUNDS] = "Mean rounds"
    is_alone = len(names_by_place(rules.program, scenario)) == 1
    return Menu(
        measures,
        means,
        endings,
        {each: each for each in (*cast_names(scenario.cast), *scenario.groups) if not is_alone},
        scenario.repeat is not None,
    )


def choices_met(rules: Rules, name: str) -> dict[str, str]:
    """Those that can be searched and can change a report. The players', together, are under ''."""
    names = choices_that_matter(query_named(rules, name))
    met = [rules.program.choices[each].entry for each in names]
    players = {"": "The players’"} if any(each.by == "player" for each in met) else {}
    return players | {each.name: each.label for each in met}


def _likeliest(odds: Answer | None, label: str) -> list[str]:
    if odds is None or not (chances := odds.report.get(label)):
        return []
    kept = set(sorted(chances, key=chances.__getitem__)[-_MOST_OUTCOMES:])
    return [outcome_text(outcome) for outcome in chances if outcome in kept]
