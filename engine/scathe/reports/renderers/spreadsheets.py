"""Odds as CSV. Numbers stay numbers, and no text becomes a formula or a date."""

import re
from collections.abc import Iterable, Sequence

from scathe.analysis.measures import Figure, Series, measures, roughest
from scathe.analysis.queries.by_round import ByRound
from scathe.analysis.queries.matchups import Matchups
from scathe.analysis.queries.subjects import Subject
from scathe.analysis.queries.sweep import Sweep, every_point
from scathe.analysis.results import Answer, DecimalOdds, outcome_text
from scathe.reports.blocks import Report, cells
from scathe.support.wording import fraction_text, printable

_HEADER = ["name", "report", "measure", "outcome", "value", "numerator", "denominator", "text"]
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:e[-+][0-9]+)?")


def odds_csv(answers: Sequence[tuple[Subject, Answer]]) -> str:
    """One line for each figure. Unless all are exact, further columns say how sure each is."""
    rows = [[*_HEADER, "method", "error", "low", "high"]]
    for subject, answer in answers:
        for (kind, label, outcome), (figure,) in measures([answer]):
            if figure is None or (kind == "chance" and not figure.value):
                continue
            name = "" if outcome is None else outcome_text(outcome)
            ratio = (
                map(fraction_text, figure.value.as_integer_ratio()) if answer.exact else ["", ""]
            )
            value, *ends = _cells(figure)
            error = _error(answer) if figure.is_chance else ""
            row = [subject.name, label, kind, name, value, *ratio, subject.rows.get(name, "")]
            rows.append([*row, answer.method, error, *ends])
    is_exact = all(answer.exact for _, answer in answers)
    return _csv([row[: len(_HEADER)] for row in rows] if is_exact else rows)


def sweep_csv(found: Sweep) -> str:
    """One line for each point and one column for each figure, ready to chart."""
    points = every_point(found)
    leading = [[name, *(point[at] for point in points)] for at, name in enumerate(found.values)]
    problems = {point: error.diagnostics[0].message for point, error in found.failures.items()}
    answers, last = list(points.values()), ["problem", *(problems.get(p, "") for p in points)]
    return _wide(leading, measures(answers), answers, last)


def rounds_csv(found: ByRound) -> str:
    """One line for each round."""
    answers = [each.odds for each in found.rounds]
    leading = [["round", *(str(each.number) for each in found.rounds)]]
    return _wide(leading, [found.ended, *measures(answers)], answers, [])


def matchups_csv(found: Matchups) -> str:
    """The grid, with its rows ranked. Columns that would be empty are left out."""
    ranked, (setting, _) = found.ranking, found.sweep.values
    every = [(each, [found.figures[row][each] for row in ranked]) for each in found.columns]
    averages = [found.averages[row] for row in ranked]
    columns, ends = _with_ends([*every, ("average", averages)])
    if found.cost:
        columns.append([found.cost, *(f"{float(found.costs[row]):.15g}" for row in ranked)])
    columns.append(["dominated by", *(", ".join(found.dominated.get(row, ())) for row in ranked)])
    if not all(answer.exact for answer in found.sweep.points.values()):
        rows = (filter(None, found.figures[row].values()) for row in ranked)
        columns.append(["method", *(roughest(each.method for each in row) for row in rows)])
    return _csv(zip([setting, *ranked], *columns, *(c for c in ends if any(c[1:])), strict=True))


def figures_csv(reports: Iterable[Report]) -> str:
    """One line for each figure of any question's answer."""
    rows = [["table", "row", "column", "method", "value", "low", "high"]]
    for block in (block for report in reports for block in report.blocks):
        rows += [
            [table, row, column, each.method, *_cells(each)]
            for table, row, column, each in cells(block)
            if each
        ]
    return _csv(rows)


def _wide(
    leading: list[list[str]], every: list[Series], answers: Sequence[Answer | None], last: list[str]
) -> str:
    """Each column is a list that begins with its title. Those of doubt are left out if empty."""
    values, more = _with_ends((measure.title, figures) for measure, figures in every)
    columns = [*leading, *values]
    if not all(answer.exact for answer in answers if answer):
        columns.append(["method", *(answer.method if answer else "" for answer in answers)])
    more += [["error", *map(_error, answers)], last]
    return _csv(zip(*columns, *(column for column in more if any(column[1:])), strict=True))


def _with_ends(
    every: Iterable[tuple[str, list[Figure | None]]],
) -> tuple[list[list[str]], list[list[str]]]:
    """A column of each one's values, and apart from those, two for the ends of its intervals."""
    columns, more = [], []
    for title, figures in every:
        titles = [title + end for end in ("", " low", " high")]
        values, *ends = map(list, zip(titles, *map(_cells, figures), strict=True))
        columns.append(values)
        more += ends
    return columns, more


def _cells(figure: Figure | None) -> list[str]:
    """Its value, and the ends of its interval."""
    numbers = [figure.value, *(figure.interval or ())] if figure else []
    return [f"{float(number):.15g}" for number in numbers] + [""] * (3 - len(numbers))


def _error(answer: Answer | None) -> str:
    return repr(answer.error) if isinstance(answer, DecimalOdds) else ""


def _csv(rows: Iterable[Iterable[str]]) -> str:
    from scathe.tables.notation.csv_escaping import csv_text, guarded

    return csv_text(
        [cell if _PLAIN_NUMBER.fullmatch(cell) else guarded(printable(cell)) for cell in row]
        for row in rows
    )
