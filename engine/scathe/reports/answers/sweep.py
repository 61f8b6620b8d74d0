"""Odds at each value of one or two settings."""

from collections.abc import Sequence
from dataclasses import replace

from scathe.analysis.measures import Measure, Series, headline, is_noise, measures
from scathe.analysis.queries.subjects import Subject
from scathe.analysis.queries.sweep import Sweep, every_point, settings_at
from scathe.analysis.results import outcome_text
from scathe.diagnostics import ScatheError
from scathe.reports.blocks import Block, Column, FigureGrid, Prose, Report, Style
from scathe.reports.figures import marked
from scathe.reports.titles import ShownNames
from scathe.support.wording import capitalised, plural, shortened

_MOST_NUMBERS = 8
_MOST_FAILURES = 10
_MOST_TRENDS = 3
_MOST_CURVES = 10


def describe(subject: Subject, found: Sweep, style: Style) -> Report:
    (name, down), *second = found.values.items()
    names, every = style.names, measures(list(every_point(found).values()))
    groups = headline(every, len(every) if style.whole else 0 if second else _MOST_NUMBERS)
    blocks: list[Block] = []
    if second:
        for each in (series for group in groups for series in group):
            title = _with_text(names.measure(each.measure), each.measure, subject)
            blocks.append(replace(grid_of(found, each, names), title=title))
    else:
        axis = FigureGrid("", names.setting(name), down, [], setting=name)
        main = (each for group in headline(every, most_numbers=0) for each in group)
        trends = [trend for each in main if (trend := _trend(name, down, each, names))]
        still = f"These values of {names.setting(name)} make no difference that shows."
        blocks += [Prose(trends[:_MOST_TRENDS] or [still], is_gist=True)] * (len(found.points) > 1)
        blocks += along(axis, groups, subject, names)
    return Report(blocks, [*found.points.values()], names, failures(found, names))


def along(
    axis: FigureGrid, groups: list[list[Series]], subject: Subject, names: ShownNames
) -> list[FigureGrid]:
    """Reports of one figure share a table, and each of the others has its own."""
    shared: list[Column] = []
    own: list[FigureGrid] = []
    for group in filter(None, groups):
        first = group[0].measure
        if len(group) == 1 and not subject.rows:
            shared.append(Column(names.measure(first), group[0].figures))
            continue
        columns = [
            Column(
                _with_text(m.kind if m.outcome is None else outcome_text(m.outcome), m, subject), f
            )
            for m, f in group
        ]
        title = names.label(first.label)
        own.append(replace(axis, title=title, columns=columns, is_turned=bool(subject.rows)))
    return [replace(axis, columns=shared)] * bool(shared) + own


def grid_of(found: Sweep, series: Series, names: ShownNames) -> FigureGrid:
    """One measure, with a column for each value of the second setting, if there is one."""
    (name, down), *second = found.values.items()
    other, values = second[0] if second else ("", [names.measure(series.measure)])
    columns = [Column(each, series.figures[at :: len(values)]) for at, each in enumerate(values)]
    grid = FigureGrid(
        "", names.setting(name), down, columns, "heat" if columns[_MOST_CURVES:] else "curves"
    )
    return replace(grid, across=names.setting(other)) if other else replace(grid, setting=name)


def refusal(settings: dict[str, str], error: ScatheError, names: ShownNames) -> str:
    return f"No odds with {names.point(settings)}: {error.diagnostics[0].message}."


def failures(found: Sweep, names: ShownNames) -> list[str]:
    lines = [refusal(settings_at(found, at), error, names) for at, error in found.failures.items()]
    if rest := lines[_MOST_FAILURES:]:
        lines[_MOST_FAILURES:] = [f"Nor at {plural(len(rest), 'more point')}."]
    return lines


def _with_text(title: str, measure: Measure, subject: Subject) -> str:
    return shortened(f"{title}  {subject.rows.get(str(measure.outcome), '')}", 50)


def _trend(name: str, values: Sequence[str], series: Series, names: ShownNames) -> str:
    """Its lowest and highest, in the order that they come. Odds need not move one way."""
    known = [(figure, at) for at, figure in enumerate(series.figures) if figure]
    ends = (pick(known, key=lambda each: each[0].value) for pick in (min, max))
    (first, here), (last, there) = sorted(ends, key=lambda each: each[1])
    if is_noise(first, last):
        return ""
    return (
        f"{capitalised(names.in_words(series.measure))} ranges from {marked(first)} with "
        f"{names.point({name: values[here]})} to {marked(last)} at {values[there]}."
    )
