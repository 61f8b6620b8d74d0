"""Reports as charts one above another, in PNG or SVG. matplotlib is loaded when one is drawn."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import inf, nan
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

from scathe.analysis.measures import Figure
from scathe.diagnostics import Diagnostic, problem
from scathe.host.files import write_file
from scathe.reports.blocks import (
    Bar,
    Bars,
    Block,
    Column,
    Distribution,
    FigureGrid,
    Prose,
    Report,
    Swings,
    footnotes,
)
from scathe.reports.figures import marked, rounded
from scathe.reports.histograms import MOST_BARS
from scathe.support.wording import capitalised, percent, plural, printable, shortened, spoken

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A heading, how to draw what is under it, and its height in inches.
Panel = tuple[str, Callable[["Axes"], None], float]

_MOST_PANELS = 24
_MOST_SWINGS = 20
_MOST_CURVES = 10
_MOST_BARS = 120
_MOST_TICKS = 20
_MOST_NOTES = 20
_MOST_CELLS = 40  # along one side of a heat map, that each have room for a name and a figure
_MOST_ROOMY = 7
_CELL = 0.3
_HEIGHT = 3.4
_COLOUR, _ACCENT = "#3b6ea5", "#c0504d"
_BESIDE: dict[str, Any] = {"frameon": False, "loc": "upper left", "bbox_to_anchor": (1, 1)}
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a `$` in a rule is a dollar sign
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "scathe",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.alpha": 0.3,
}


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in (".png", ".svg"):
        fix = "end its name in .png or .svg"
        raise problem("file", f"cannot tell what kind of picture '{path}' is", None, fix)
    return path.suffix.lower()[1:]


def save(title: str, reports: Sequence[Report], path: Path) -> list[Diagnostic]:
    """Returns any warnings."""
    kind = picture_format(path)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        write_file(path, _drawn(title, reports, kind), overwrite=True)
    if kind == "png" and any("Glyph" in str(warning.message) for warning in caught):
        message = f"some letters in '{path}' are not in the font, and show as boxes"
        return [Diagnostic("file", message, None, "plot to .svg instead", "warning")]
    return []


def _drawn(title: str, reports: Sequence[Report], kind: str) -> bytes:
    import matplotlib.figure

    blocks = [block for report in reports for block in report.blocks]
    subjects = {block.subject.name for block in blocks if isinstance(block, Distribution)}
    if not (panels := [each for block in blocks for each in _panels(block, len(subjects) > 1)]):
        raise problem("arguments", "there are no figures to draw", None, "leave out --plot")
    if len(panels) > _MOST_PANELS:
        message = (
            f"{plural(len(panels), 'chart')} are past the limit of {_MOST_PANELS} in a picture"
        )
        fix = "name one scenario or table, sweep one setting, or chart the output of --csv"
        raise problem("limit", message, None, fix)
    said = [
        line
        for block in blocks
        if isinstance(block, Prose)
        for line in (*block.sentences, *block.items)
        if line[-1:] != ":"
    ]
    lines = dict.fromkeys([*said[:_MOST_NOTES], *footnotes(reports)])
    foot = "\n".join(fill(_caption(line, 500), 120) for line in lines)
    heights, picture = [height for *_, height in panels], io.BytesIO()
    maps = (each for each in blocks if isinstance(each, FigureGrid) and each.chart == "heat")
    across = min(max((len(each.columns) for each in maps), default=0), _MOST_CELLS)
    size = max(8, 4 + _CELL * across), sum(heights) + 0.5 + 0.15 * foot.count("\n")
    with matplotlib.rc_context(_STYLE):
        figure = matplotlib.figure.Figure(figsize=size, layout="constrained")
        figure.suptitle(_caption(title), fontweight="bold")
        if foot:
            figure.supxlabel(foot, fontsize="small")
        places = figure.add_gridspec(len(heights), height_ratios=heights)
        for at, (heading, draw, _) in enumerate(panels):
            draw(figure.add_subplot(places[at], title=_caption(heading)))
        undated = {"Date": None} if kind == "svg" else None
        figure.savefig(picture, format=kind, dpi=120, metadata=undated)
    return picture.getvalue()


def _panels(block: Block, names_subject: bool) -> Iterator[Panel]:
    match block:
        case Bars():
            yield _title(block.title), partial(_bars, block.bars), 1.6 + 0.4 * len(block.bars)
        case Distribution(title, _, answer, _, subject):
            heading = f"{subject.title}: {spoken(title)}" if names_subject else _title(title)
            heading += f" ({subject.roll})" * bool(subject.roll)
            heading += ", estimated" * (answer.method == "estimate")
            if block.kind == "number":
                yield heading, partial(_histogram, block), _HEIGHT
            else:
                bars = block.bars(_MOST_BARS if subject.listed else MOST_BARS)
                yield heading, partial(_bars, bars), 1.3 + 0.3 * len(bars)
        case Swings():
            height = 1.8 + 0.4 * len(block.swings[:_MOST_SWINGS])
            yield f"{_title(block.title)}: {marked(block.base)}", partial(_tornado, block), height
        case FigureGrid(chart="bars"):
            for columns in (each[:MOST_BARS] for each in block.panels):
                height = 1.2 + 0.25 * len(columns) * len(block.rows)
                yield _title(block.title), partial(_side_by_side, block, columns), height
        case FigureGrid(chart="curves" | "heat"):
            for columns in block.panels:
                heading = _title(block.title or (columns[0].title if len(columns) == 1 else ""))
                if block.chart == "heat" or columns[_MOST_CURVES:]:
                    height = max(_HEIGHT, 1.9 + _CELL * min(len(block.rows), _MOST_CELLS))
                    yield heading, partial(_map, block, columns), height
                else:
                    yield heading, partial(_curves, block, columns), _HEIGHT


def _caption(text: str, most: int = 70) -> str:
    # XML refuses the two noncharacters.
    return printable(shortened(text, most)).replace("\ufffe", "").replace("\uffff", "")


def _title(name: str, most: int = 70) -> str:
    return _caption(capitalised(spoken(name)), most)


def _unit(is_chance: bool) -> str:
    return "Chance (%)" if is_chance else "Mean"


def _height(figure: Figure | None) -> float:
    return float(figure.value * (100 if figure.is_chance else 1)) if figure else nan


def _whiskers(figures: Sequence[Figure | None]) -> Any:
    """How far each interval reaches below and above its figure, if there are any."""
    if not any(figure and figure.interval for figure in figures):
        return None
    return [
        [
            abs(_height(each._replace(value=each.interval[end] - each.value)))
            if each and each.interval
            else 0
            for each in figures
        ]
        for end in (0, 1)
    ]


def _down_the_side(labels: list[str], is_chance: bool, axes: Axes) -> None:
    axes.set_yticks(range(len(labels)), [_caption(each, 36) for each in labels])
    axes.set(xlabel=_unit(is_chance), ylim=(max(1, len(labels)) - 0.4, -0.6))
    axes.margins(x=0.16)
    axes.grid(axis="x")


def _bars(bars: list[Bar], axes: Axes) -> None:
    figures = [each.figure for each in bars]
    drawn = axes.barh(
        range(len(bars)), [*map(_height, figures)], xerr=_whiskers(figures), color=_COLOUR
    )
    texts = [percent(each.value) if each.is_chance else rounded(each) for each in figures]
    axes.bar_label(drawn, texts, padding=3)
    labels = [each.label + f": {each.text}" * bool(each.text) for each in bars]
    _down_the_side(labels, Column("", figures).is_chance, axes)


def _tornado(block: Swings, axes: Axes) -> None:
    now, swings = _height(block.base), block.swings[:_MOST_SWINGS]
    for side, (label, colour) in enumerate([("a step down", _COLOUR), ("a step up", _ACCENT)]):
        steps = [each.steps[side] or ("", None) for each in swings]
        figures = [figure for _, figure in steps]
        widths = [_height(figure or block.base) - now for figure in figures]
        places = [at + 0.38 * side - 0.19 for at in range(len(swings))]
        drawn = axes.barh(
            places, widths, 0.38, now, xerr=_whiskers(figures), color=colour, label=label
        )
        values = [_caption(value, 12) if figure else "" for value, figure in steps]
        axes.bar_label(drawn, values, padding=3, fontsize="small")
    axes.axvline(now, color="black", linewidth=1)
    axes.use_sticky_edges = False
    axes.legend(**_BESIDE)
    _down_the_side([f"{each.title} ({each.value})" for each in swings], block.base.is_chance, axes)


def _side_by_side(block: FigureGrid, columns: list[Column], axes: Axes) -> None:
    thickness, bars = 0.8 / len(block.rows), []
    for side in range(len(block.rows)):
        figures = [each.figures[side] for each in columns]
        places = [at - 0.4 + thickness * (side + 0.5) for at in range(len(columns))]
        widths = [_height(figure) if figure else 0 for figure in figures]
        bars.append(axes.barh(places, widths, thickness, xerr=_whiskers(figures)))
        axes.bar_label(bars[-1], [marked(f) if f else "" for f in figures], padding=3)
    axes.legend(bars, [fill(_caption(name), 24) for name in block.rows], **_BESIDE)
    _down_the_side([each.title for each in columns], columns[0].is_chance, axes)


def _histogram(block: Distribution, axes: Axes) -> None:
    """A picture has room for every outcome, so none is grouped."""
    places = sorted(map(float, block.answer.report[block.label]))
    figures = [each.figure for each in block.bars(inf)]
    if len(places) > _MOST_BARS:
        # Tails too low to see would squeeze the rest into a sliver.
        visible = max(each.value for each in figures) / 10_000
        seen = [at for at, each in enumerate(figures) if each.value >= visible]
        places, figures = places[seen[0] : seen[-1] + 1], figures[seen[0] : seen[-1] + 1]
    heights = list(map(_height, figures))
    gap = min((b - a for a, b in pairwise(places)), default=1)
    if places[-1] - places[0] <= gap * _MOST_BARS:
        axes.bar(places, heights, width=0.85 * gap, yerr=_whiskers(figures), color=_COLOUR)
    else:
        # One line that goes up and down is far quicker to draw than a line for each outcome.
        spikes = [y for height in heights for y in (0, height, 0)]
        axes.plot([x for x in places for _ in range(3)], spikes, color=_COLOUR)
    mean = _height(block.mean and block.mean.figure)
    axes.axvline(mean, color=_ACCENT, linestyle="--", label=f"mean {mean:,.2f}")
    axes.legend(frameon=False, loc="upper right")
    axes.locator_params(axis="x", integer=all(place.is_integer() for place in places))
    axes.margins(y=0.15)
    axes.set(xlabel=_title(block.title), ylabel=_unit(True), ylim=(0, None))
    axes.grid(axis="y")


def _ticks(names: Sequence[str], most: int = _MOST_TICKS) -> tuple[range, list[str]]:
    places = range(0, len(names), -(-len(names) // most))
    return places, [_caption(names[place], 32) for place in places]


def _curves(block: FigureGrid, columns: list[Column], axes: Axes) -> None:
    try:
        places = [float(Fraction(value)) for value in block.rows]
        axes.locator_params(axis="x", integer=all(place.is_integer() for place in places))
    except (ValueError, ArithmeticError):
        places = list(range(len(block.rows)))
        axes.set_xticks(*_ticks(block.rows))
    order = sorted(range(len(places)), key=places.__getitem__)
    marker = "o" if len(places) <= 2 * _MOST_TICKS else ""
    lines = []
    for column in columns:
        figures = [column.figures[at] for at in order]
        heights = list(map(_height, figures))
        lines.append(axes.errorbar(sorted(places), heights, _whiskers(figures), marker=marker))
    if block.across or columns[1:]:
        names = [_title(each.title, 30) for each in columns]
        axes.legend(lines, names, title=_caption(block.across, 30), **_BESIDE)
    if block.target:
        axes.axhline(_height(block.target), color=_ACCENT, linestyle="--")
    axes.set(xlabel=_caption(block.down), ylabel=_unit(columns[0].is_chance))
    if columns[0].is_chance:
        axes.set_ylim(bottom=0)
    axes.grid()


def _map(block: FigureGrid, columns: list[Column], axes: Axes) -> None:
    """Laid out as its table is. Shades of one hue read alike to every eye, and in grey."""
    is_chance = all(each.is_chance for each in columns)
    columns = [*filter(None, [block.summary]), *columns]
    heights = [[_height(each.figures[at]) for each in columns] for at in range(len(block.rows))]
    image = axes.imshow(heights, cmap="Blues", aspect="auto", interpolation="nearest")
    axes.figure.colorbar(image, ax=axes, label=_unit(is_chance), aspect=40)
    if max(len(columns), len(block.rows)) <= _MOST_CELLS + bool(block.summary):
        is_tight, (low, high) = len(columns) > _MOST_ROOMY, image.get_clim()
        for across, column in enumerate(columns):
            for down, figure in enumerate(column.figures):
                is_dark = _height(figure) > low + 0.65 * (high - low)
                axes.text(
                    across,
                    down,
                    marked(figure) if figure and not is_tight else column.tight(down),
                    ha="center",
                    va="center",
                    color="white" if is_dark else "black",
                    fontsize=7.5 if is_tight else 9,
                    fontweight="bold" if column is block.summary else "normal",
                    in_layout=False,
                )
    if block.summary:
        axes.axvline(0.5, color="white", linewidth=4)
    places, titles = _ticks([each.title for each in columns], _MOST_CELLS + 1)
    is_long = max(map(len, titles)) > 4
    axes.set_xticks(places, titles, rotation=40 * is_long, ha="right" if is_long else "center")
    axes.set_yticks(*_ticks(block.rows, _MOST_CELLS))
    axes.set(xlabel=_caption(block.across), ylabel=_caption(block.down))
