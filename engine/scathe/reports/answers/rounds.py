"""Odds round by round."""

from dataclasses import replace
from fractions import Fraction

from scathe.analysis.measures import Measure, figure_of, headline, measures
from scathe.analysis.queries.by_round import ByRound
from scathe.analysis.queries.subjects import Subject
from scathe.reports.answers.sweep import along
from scathe.reports.blocks import FigureGrid, Prose, Report, Style
from scathe.reports.caveats import basis
from scathe.reports.figures import marked

_MOST_ROWS = 40


def describe(subject: Subject, found: ByRound, style: Style) -> Report:
    if not found.rounds:
        return Report([Prose(["No round is ever played."])], [found.odds], style.names)
    answers, count = [each.odds for each in found.rounds], len(found.rounds)
    reports = headline([each for each in measures(answers) if each.measure.label], most_numbers=0)
    axis = FigureGrid(
        "", style.names.setting("round"), [str(each.number) for each in found.rounds], []
    )
    grids = along(axis, [[found.ended], *reports], subject, style.names)
    if (step := -(-count // _MOST_ROWS)) > 1:
        spaced = sorted({*range(step - 1, count, step), count - 1})
        grids = [replace(each, brief=(spaced, each.whole[1])) for each in grids]
    # The rounds may have been found in a rougher way than the end was.
    method = answers[-1].method
    how = [
        line for line in basis(answers)[:1] if method != "exact" and line not in basis([found.odds])
    ]
    remarks = [f"By round: {line}" for line in how]
    return Report([Prose(_summary(found)), *grids], [found.odds], style.names, remarks, method)


def _summary(found: ByRound) -> list[str]:
    last = found.rounds[-1]
    half = next((each for each in found.rounds if each.ended.value >= Fraction(1, 2)), last)
    text = f"By round {half.number}, {marked(half.ended)} of runs have ended"
    if half.ended.value != last.ended.value:
        text += f", and by round {last.number}, {marked(last.ended)}"
    cut = figure_of(Measure("cut off"), found.odds)
    rest = [f"In all, {marked(cut)} are cut off by 'rounds'."] if cut and cut.value else []
    return [f"{text}.", *rest]
