"""A report's bars, laid out for the page. This arranges figures; it works none out."""

from dataclasses import dataclass, field
from fractions import Fraction

from scathe.api import odds
from scathe.api.questions import roughest
from scathe.reports.blocks import Bar, Bars, Block, Distribution, FigureGrid, Report
from scathe.support.wording import capitalised, percent, spoken

_MOST_LISTED_NUMBERS = 7
_SMALLEST = 0.001
_SHADES = 8


@dataclass
class Chart:
    """One report. The yes-or-no reports of a scenario share a chart that has no title."""

    title: str
    bars: list[Bar] = field(default_factory=list)
    mean: Bar | None = None
    is_histogram: bool = False

    def length(self, bar: Bar) -> float:
        """From 0 to 1. Means have no scale but each other."""
        if bar.figure.is_chance:
            return float(bar.figure.value)
        low, high = (pick(0, *(each.figure.value for each in self.bars)) for pick in (min, max))
        return float((bar.figure.value - low) / (high - low or 1))

    @property
    def peak(self) -> float:
        figures = (each for bar in self.bars for each in (bar.figure, bar.before) if each)
        return float(max(each.value for each in figures)) or 1.0


def laid_out(report: Report) -> list[Chart | Block]:
    """Yes-or-no reports and lone figures share one chart, before those of the other reports."""
    plain = Chart("")
    found: list[Chart | Block] = []
    for block in report.blocks:
        if isinstance(block, Distribution | Bar) and not any(each is plain for each in found):
            found.append(plain)
        match block:
            case Distribution(kind="truth"):
                plain.bars.append(_row(block.bars()[0], block.title))
            case Distribution():
                found += [_chart(block)] if block.answer.report[block.label] else []
            case Bar() if block.figure.is_chance:
                plain.bars.append(_row(block, capitalised(block.text)))
            case Bar():
                plain.mean = _row(block)
            case Bars():
                found.append(Chart(block.title, [*map(_row, block.bars)]))
            case _:
                found.append(block)
    return [each for each in found if each is not plain or plain.bars or plain.mean]


def shades(grid: FigureGrid) -> dict[odds.Figure, int]:
    """For a heat map, from 0 for the least figure up."""
    known = [each for column in grid.columns for each in column.figures if each]
    low, high = (pick((each.value for each in known), default=0) for pick in (min, max))
    return {each: int((_SHADES - 1) * (each.value - low) / (high - low or 1)) for each in known}


def moves(found: list[Chart | Block]) -> list[tuple[str, Bar]]:
    """Each report that moved, by its mean or else by the outcome that moved most."""
    moved = []
    for chart in (each for each in found if isinstance(each, Chart)):
        if not chart.title:
            moved += [(bar.label, bar) for bar in (*chart.bars, chart.mean) if bar and bar.change]
        elif chart.mean and chart.mean.change:
            moved.append((f"{chart.title}, mean", chart.mean))
        elif (most := max(chart.bars, key=lambda bar: abs(bar.change))).change:
            moved.append((f"{chart.title}: {most.label}", most))
    return moved


def brief(figure: odds.Figure | None) -> str:
    if figure is None:
        return ""
    text = percent(figure.value) if figure.is_chance else _decimal(figure.value, 2)
    return "≈" * (figure.method == "estimate") + text


def brief_change(bar: Bar) -> str:
    """A chance moves by percentage points. A real change never reads as 0."""
    if bar.before is None:
        return ""
    method, is_chance = roughest([bar.before.method, bar.figure.method]), bar.figure.is_chance
    if not bar.change:
        return {"exact": "same", "decimal": "≈0", "estimate": "in noise"}[method]
    if (size := abs(bar.change) * (100 if is_chance else 1)) < _SMALLEST:
        return "tiny rise" if bar.change > 0 else "tiny fall"
    sign = "≈" * (method == "estimate") + ("+" if bar.change > 0 else "−")
    return sign + _decimal(size, 1 if is_chance else 2)


def _row(bar: Bar, label: str = "") -> Bar:
    return bar._replace(label=label or capitalised(spoken(bar.label)))


def _chart(block: Distribution) -> Chart:
    is_numeric = block.kind == "number"
    is_histogram = is_numeric and block.outcomes > _MOST_LISTED_NUMBERS
    bars = block.bars(gaps=is_histogram)
    rows = [_row(each, each.label.replace("-", "−") * is_numeric) for each in bars]
    mean = block.mean if bars[1:] else None
    return Chart(block.title, rows, mean and _row(mean), is_histogram and bool(mean))


def _decimal(value: Fraction | float, places: int) -> str:
    """A small value gets the places that it needs to show a digit."""
    while value and round(value, places) == 0 and 10**-places > _SMALLEST:
        places += 1
    return f"{float(value):,.{places}f}".replace("-", "−")
