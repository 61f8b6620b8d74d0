"""Each against each: which rows are best and which are needless, then the ranked grid."""

from scathe.analysis.measures import is_noise
from scathe.analysis.queries.matchups import Matchups
from scathe.reports.answers.sweep import failures
from scathe.reports.blocks import Aside, Block, Column, FigureGrid, Prose, Report, Style
from scathe.reports.figures import decimal_text, marked
from scathe.reports.titles import ShownNames
from scathe.support.wording import listing, number_text, plural

_MOST_NAMED = 4
_MOST_BEATEN = 8


def describe(found: Matchups, style: Style) -> Report:
    names, (down, across) = style.names, found.sweep.values
    ranked = found.ranking
    order = ranked if {*ranked} == {*found.columns} else found.columns  # so mirrors are a diagonal
    columns = [
        Column(names.value(across, each), [found.figures[row][each] for row in ranked])
        for each in order
    ]
    rows = [
        names.value(down, row) + (f" ({number_text(found.costs[row])})" if found.cost else "")
        for row in ranked
    ]
    grid = FigureGrid(
        names.measure(found.measure),
        names.axis(down) + (f" ({names.setting(found.cost)})" if found.cost else ""),
        rows,
        columns,
        "heat",
        names.axis(across),
        summary=Column(names.label("average"), [found.averages[row] for row in ranked]),
    )
    asides = [*_sense(found, names), *_margin(found)]
    blocks: list[Block] = [_verdicts(found, style), grid, *map(Aside, asides)]
    remarks = [*failures(found.sweep, names), *_left_out(found, names)]
    return Report(blocks, [*found.sweep.points.values()], names, remarks)


def _verdicts(found: Matchups, style: Style) -> Prose:
    names, (down, _) = style.names, found.sweep.values
    judged = {row: figure for row in found.ranking if (figure := found.averages[row])}
    if not judged:
        return Prose(["No row has a figure against every column, so none can be ranked."])

    def named(rows: list[str], joint: str = "and") -> str:
        ranked = [
            names.point({down: row})
            if names.axis(down) == names.setting(down)
            else names.value(down, row)
            for row in judged
            if row in rows
        ]
        return listing(ranked, joint, len(rows) if style.whole else _MOST_NAMED)

    (best, top), *rest = judged.items()
    most = "highest" if found.direction == "max" else "lowest"
    what = names.in_words(found.measure)
    lines = [f"On average, {what} is {most} for {named([best])}, at {marked(top)}."]
    if level := [row for row, figure in rest if is_noise(top, figure)]:
        is_rough = any(judged[row].method == "estimate" for row in [best, *level])
        lines.append(
            f"Within the noise, {named(level, 'or')} may be as good."
            if is_rough
            else f"It is the same for {named(level)}."
        )
    if found.in_doubt:
        doubtful = named([*found.in_doubt], "or")
        lines.append(f"More trials may show that {doubtful} is never worth taking.")
    rival = "another that costs no more" if found.cost else "another"
    if not (beaten := [row for row in reversed(judged) if row in found.dominated]):
        sure = ", beyond the noise," * bool(found.in_doubt)
        return Prose(lines + [f"No row is beaten{sure} in every column by {rival}."] * bool(rest))
    count = plural(len(beaten), "row is", "rows are")
    lines.append(f"{count} never worth taking, since {rival} does better in every column.")
    shown = beaten if style.whole or not beaten[_MOST_BEATEN + 1 :] else beaten[:_MOST_BEATEN]
    items = [f"{named([row])} is beaten by {named(found.dominated[row])}." for row in shown]
    if more := beaten[len(shown) :]:
        items.append(f"The others are {named(more)}.")
    return Prose(lines, items=items)


def _sense(found: Matchups, names: ShownNames) -> list[str]:
    """A report may be of the columns' success, or of the rows' harm, and its name cannot tell."""
    if found.direction == "min" or not found.dominated:
        return []
    return [f"The rows are judged as wanting {names.in_words(found.measure)} to be high."]


def _margin(found: Matchups) -> list[str]:
    """Cells have no room for their ranges."""
    figures = [each for row in found.figures.values() for each in row.values() if each]
    reaches = [abs(end - each.value) for each in figures for end in each.interval or ()]
    if not reaches:
        return []
    scale, unit = (100, " pts") if found.measure.is_chance else (1, "")
    return [
        f"No cell's range reaches more than {decimal_text(max(reaches) * scale)}{unit} from it."
    ]


def _left_out(found: Matchups, names: ShownNames) -> list[str]:
    down, across = found.sweep.values
    lines = [
        f"Whatever it is like, {who} keeps its own {listing([*map(names.setting, fields)])}."
        for who, fields in found.kept.items()
    ]
    if empty := [names.value(across, each) for each in found.columns if each not in found.counted]:
        lines.append(f"Rows are not judged against {listing(empty, 'or')}, for lack of figures.")
    if partial := [names.value(down, row) for row, each in found.averages.items() if not each]:
        lines.append(f"A row that lacks a figure is not ranked or judged: {listing(partial)}.")
    return lines
