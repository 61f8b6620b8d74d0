"""What tuning found: in plain words, then the figures near it."""

from dataclasses import replace
from fractions import Fraction

from scathe.analysis.labels import read_number
from scathe.analysis.measures import Figure, Series
from scathe.analysis.queries.sweep import Sweep, every_point
from scathe.analysis.queries.tune import Tuning
from scathe.diagnostics import advice
from scathe.reports.answers.sweep import failures, grid_of
from scathe.reports.blocks import Aside, Block, Prose, Report, Style
from scathe.reports.caveats import shortfall_lines
from scathe.reports.figures import cell, rounded
from scathe.reports.titles import ShownNames
from scathe.support.wording import listing

_NEIGHBOURS = 2


def describe(found: Tuning, style: Style) -> Report:
    sweep, names = found.sweep, style.names
    tried = Sweep(found.varied, {})
    figures = [found.figures.get(point) for point in every_point(tried)]
    grid = grid_of(tried, Series(found.measure, figures), names)
    row, column, *_ = *map(list.index, found.varied.values(), found.nearest), 0
    rows, columns = (
        every[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
        for every, at in zip(grid.whole, (row, column), strict=True)
    )
    target = Figure(found.target, found.measure.is_chance)
    grid = replace(
        grid,
        target=target,
        chosen=(row, column) if found.is_decided else None,
        brief=(rows, columns),
    )
    words = _summary(found, rounded(target).replace(".00", ""), names)
    blocks: list[Block] = [words, grid]
    for name in found.over:
        values = listing([names.value(name, each) for each in sweep.values[name]])
        blocks.append(Aside(f"Each figure is the average with {names.axis(name)} as {values}."))
    if found.playing:
        proof = f"In decimals. Each figure under best play is within {found.best_error:g}."
        remarks = [proof, *shortfall_lines(found.by_best), *failures(sweep, names)]
        return Report(blocks, [], names, remarks, found_by="decimal")
    return Report(blocks, [*sweep.points.values()], names, failures(sweep, names))


def _summary(found: Tuning, target: str, names: ShownNames) -> Prose:
    nearest, what = found.nearest, names.in_words(found.measure)
    what = "on average " * bool(found.over) + what
    if found.playing:
        what += " with both sides at their best" if found.playing.against else " under best play"
    figure, where = found.figures[nearest], names.point(found.settings)
    reached = cell(figure, False)
    if not found.is_decided:
        text = f"No value can be named for {target}: too many trials were cut short to tell."
        return Prose(
            [text], "To follow each run to its end, " + advice.use("method", "decimal") + "."
        )
    if not found.in_reach:
        side = "low" if figure.value > found.target else "high"
        text = f"{target} is out of reach: {what} goes only as {side} as {reached}, with {where}."
        return Prose([text], _advice(found, names))
    is_hit = figure.method == "exact" and not found.miss(nearest)
    verdict = "just as wanted" if is_hit else f"the nearest to {target}"
    lines = [f"With {where}, {what} is {reached}, {verdict}."]
    if rivals := [names.point(found.settings_at(point)) for point in found.rivals]:
        others = listing(rivals, "or", most=4)
        if any(found.figures[point].method == "estimate" for point in [nearest, *found.rivals]):
            lines.append(f"Within the noise, {others} may be as near; more trials would tell.")
        else:
            lines.append(f"It is as near with {others}.")
    return Prose(lines)


def _advice(found: Tuning, names: ShownNames) -> str:
    look = "To find the settings that matter, " + advice.ask("sensitivity") + "."
    if found.figures.keys() == {found.nearest, *found.rivals} and found.rivals:
        varied = listing([*map(names.setting, found.varied)])
        return f"These values of {varied} make no difference that shows. " + look
    onward = []
    for (name, values), value in zip(found.varied.items(), found.nearest, strict=True):
        numbers: list[Fraction] = [n for n in map(read_number, values) if n is not None]
        if numbers[1:] and (at := read_number(value)) in (min(numbers), max(numbers)):
            side = "above" if at == max(numbers) else "below"
            onward.append(f"{names.setting(name)} {side} {value}")
    if onward:
        return f"Try {listing(onward, 'or')}, or vary another setting."
    return "Vary another setting. " + look
