"""A report as lines of text."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import inf
from typing import assert_never

from scathe.analysis.measures import Figure, share_of
from scathe.analysis.queries.subjects import Subject
from scathe.analysis.results import outcome_text
from scathe.reports import blocks
from scathe.reports.blocks import Report, Style, rule_lines
from scathe.reports.figures import cell, change, detail, in_prose, marked
from scathe.reports.histograms import MOST_BARS, quantiles
from scathe.reports.renderers.text_columns import aligned, bar, grid
from scathe.support.wording import shortened

_EXACT = "The figures are exact, and rounded only to print."


def with_settings(title: str, settings: Mapping[str, str]) -> str:
    words = " ".join(f"{name}={value}" for name, value in settings.items())
    return f"{title}, with {words}" if words else title


def heading(subject: Subject, settings: Mapping[str, str]) -> list[str]:
    title = with_settings(subject.title + (f": {subject.roll}" if subject.roll else ""), settings)
    return [" ".join(line.split()) for line in (title, subject.description) if line]


def text(head: list[str], reports: list[Report], style: Style) -> str:
    """Each block is a paragraph, and one that shares its title with the last does not repeat it."""
    parts, title = [[*head]], ""
    for report in reports:
        parts[-1] += report.scope
        for block in report.blocks:
            if isinstance(block, blocks.Aside):
                parts[-1] += _lines(block, style)
            elif lines := _lines(block, style):
                parts.append(lines[lines[0] == title and isinstance(block, blocks.FigureGrid) :])
                title = lines[0]
        parts.append(report.notes)
    if any(each.answers for each in reports) and all(each.method == "exact" for each in reports):
        parts[-1] = [*parts[-1], _EXACT]
    return "\n\n".join("\n".join(part) for part in parts if part)


def _lines(block: blocks.Block, style: Style) -> list[str]:
    match block:
        case blocks.Prose():
            lines = [*block.sentences, *(f"  {each}" for each in block.items)]
            return [] if block.is_gist else [*lines, *filter(None, [block.fix])]
        case blocks.Aside():
            return [f"  {block.text}"]
        case blocks.Listing():
            return [block.title, *block.lines]
        case blocks.Thumb():
            lines = ["rule of thumb"]
            for name, rule in block.rules.items():
                lines += [f"  {name}:", *(f"    {line}" for line in rule_lines(rule))]
            return lines
        case blocks.Bar():
            return [
                f"{block.label}: {in_prose(block.figure, style.fractions)} {block.text}".strip()
            ]
        case blocks.Bars():
            rows = [
                [
                    label,
                    cell(figure, style.fractions),
                    bar(figure.value) if figure.is_chance else "",
                ]
                for label, figure, *_ in block.bars
            ]
            return [block.title, *aligned(rows, "<><")]
        case blocks.Distribution():
            return _distribution(block, style)
        case blocks.FigureGrid():
            return _grid(block, style)
        case blocks.Swings():
            return _swings(block, style) if block.swings else []
        case _:
            assert_never(block)


def _distribution(block: blocks.Distribution, style: Style) -> list[str]:
    title, answer = block.title, block.answer
    if not (chances := answer.report[block.label]):
        return [f"{title}: no run finishes"]
    bars, mean = block.bars(inf if style.whole or block.subject.listed else MOST_BARS), block.mean
    shares = [each.figure.value for each in bars]
    # Bars are to the scale of certainty, unless that would leave them all stubs.
    full = max(shares) if mean or max(shares) < 1 / 3 else 1
    details = [detail(each.figure, style.fractions) for each in bars]
    # A fraction on only some lines would look like a fault in the others.
    details = details if all(details) else [""] * len(bars)
    rows = [
        [
            name if style.whole else shortened(name),
            marked(f),
            bar(f.value / (full or 1)),
            more,
            said,
        ]
        for (name, f, _, said), more in zip(bars, details, strict=True)
    ]
    notes = [f"  {len(chances):,} outcomes are grouped here; --all lists each one."]
    notes *= len(bars) < len(chances)
    if mean is None:
        return [title, *aligned(rows, "<>"), *notes]
    for row, tail in zip(reversed(rows), accumulate(reversed(shares)), strict=True):
        is_all = row is rows[0] and not answer.unfinished
        row.insert(2, marked(share_of(answer, tail, is_all=is_all)))
    low, median, high = map(
        outcome_text, quantiles(chances, *(Fraction(n, 20) for n in (1, 10, 19)))
    )
    among = " of the runs that finish" * bool(answer.unfinished)
    return [
        f"{title}: mean {in_prose(mean.figure, style.fractions)}{among}, median {median}",
        *aligned([["", "chance", "at least", "", "", ""], *rows], ">>>"),
        *[f"  At least 90% fall from {low} to {high}."] * len(notes),
        *notes,
    ]


def _grid(block: blocks.FigureGrid, style: Style) -> list[str]:
    down, across = block.whole if style.whole or not block.brief else block.brief
    columns = {at: block.columns[at] for at in across}
    if block.summary:
        columns = {-1: block.summary} | columns

    def shown(figure: Figure | None, at: int) -> str:
        is_brief = block.summary and at >= 0 and not style.whole
        if figure and figure.interval and is_brief:
            return marked(figure)
        return cell(figure, style.fractions)

    rows = [[block.corner, *(shortened(each.title, 50) for each in columns.values())]]
    for row in down:
        cells = (
            "→ " * ((row, at) == block.chosen) + shown(each.figures[row], at)
            for at, each in columns.items()
        )
        rows.append([block.rows[row], *cells])
        if block.has_changes and row:
            moves = (
                change(c.figures[0], c.figures[row], style.fractions) for c in columns.values()
            )
            rows.append(["change", *moves])
    lines = grid(list(zip(*rows, strict=True)) if block.is_turned else rows, style.width)
    if len(down) < len(block.rows) and not block.chosen:
        lines.append("  Some rows are left out here; --all lists each one.")
    return [block.title] * bool(block.title) + lines


def _swings(block: blocks.Swings, style: Style) -> list[str]:
    rows = [["setting", "now", "down to", "change", "up to", "change", ""]]
    for each in block.swings:
        down, up = (
            [step[0], change(block.base, step[1], style.fractions)] if step else ["", ""]
            for step in each.steps
        )
        size = bar(each.effect / block.swings[0].effect / 2)
        rows.append([each.title, each.value, *down, *up, size])
    return aligned(rows, "<>>>>>")
