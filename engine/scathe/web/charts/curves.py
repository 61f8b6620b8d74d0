"""Figures along an axis, laid out as curves in a square that runs from 0 to 100, downward."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import ceil, floor, log10
from typing import NamedTuple

from scathe.api.questions import read_number
from scathe.reports.blocks import Column, FigureGrid
from scathe.reports.figures import marked

_MOST_DOTS = 40
_MOST_CURVES = 6
_TICK_GAP = 14
_MOST_LEVELS = 4


class Mark(NamedTuple):
    at: float
    text: str


class Dot(NamedTuple):
    x: float
    y: float
    text: str


class Curve(NamedTuple):
    """A missing figure breaks the curve. `bands` outline the intervals of estimates."""

    title: str
    lines: list[str]
    bands: list[str]
    dots: list[Dot]


@dataclass(frozen=True)
class Plot:
    title: str
    axis: str
    curves: list[Curve]
    ticks: list[Mark]
    levels: list[Mark]
    target: float | None
    chosen: Dot | None


def plots(grid: FigureGrid) -> Iterator[Plot]:
    for columns in grid.panels:
        for first in range(0, len(columns), _MOST_CURVES):
            yield _plot(grid, columns[first : first + _MOST_CURVES])


def _plot(grid: FigureGrid, columns: list[Column]) -> Plot:
    """Rows that are not rising numbers are evenly spaced."""
    across, target = grid.rows, grid.target
    places = sorted(number for number in map(read_number, across) if number is not None)
    if places != [*map(read_number, across)]:
        places = [*map(Fraction, range(len(across)))]
    span = places[-1] - places[0]
    xs = [float(100 * (each - places[0]) / span) if span else 50.0 for each in places]
    known = [
        each
        for figures in (*(each.figures for each in columns), [target])
        for each in figures
        if each
    ]
    levels = _levels([float(end) for each in known for end in each.interval or [each.value]])

    def y(value: Fraction | float) -> float:
        return 100 * (levels[-1] - float(value)) / (levels[-1] - levels[0])

    curves, marked_dot = [], None
    for name, figures in columns:
        dots: dict[str, Dot] = {}
        lines, bands = [], []
        for _, run in groupby(zip(xs, figures, across, strict=True), lambda each: not each[1]):
            if points := [(x, figure, at) for x, figure, at in run if figure]:
                dots |= {at: Dot(x, y(f.value), f"{at}: {marked(f)}") for x, f, at in points}
                lines.append(_path([(x, y(f.value)) for x, f, _ in points]))
                ends = [(x, f.interval or (f.value, f.value)) for x, f, _ in points]
                edge = [(x, y(low)) for x, (low, _) in ends]
                edge += [(x, y(high)) for x, (_, high) in reversed(ends)]
                bands += [_path(edge)] * any(f.interval for _, f, _ in points)
        if grid.chosen and name == grid.columns[grid.chosen[1]].title:
            marked_dot = dots.get(across[grid.chosen[0]])
        curves.append(Curve(name, lines, bands, [*dots.values()] * (len(dots) <= _MOST_DOTS)))
    ticks: list[Mark] = []
    for tick in map(Mark, xs, across):
        ticks += [tick] * (not ticks or tick.at >= ticks[-1].at + _TICK_GAP)
    is_chance = all(each.is_chance for each in known)
    return Plot(
        grid.title or ", ".join(each.title for each in columns),
        grid.down,
        curves,
        ticks,
        [Mark(y(at), f"{100 * at:g}%" if is_chance else f"{at:g}") for at in levels],
        y(target.value) if target else None,
        marked_dot,
    )


def _levels(values: list[float]) -> list[float]:
    """Round numbers that take in 0 and all the values."""
    low, high = min([0, *values]), max([0, *values])
    least = (high - low or 1) / _MOST_LEVELS
    power = 10.0 ** floor(log10(least))
    step = next(each * power for each in (1, 2, 2.5, 5, 10) if each * power >= least * 0.999)
    first = floor(low / step + 0.01)
    return [at * step for at in range(first, max(first + 1, ceil(high / step - 0.01)) + 1)]


def _path(points: list[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
