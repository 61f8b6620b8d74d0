"""Weights and chances: bands laid out from them, and a check of those that stand beside bands."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from scathe.diagnostics import Diagnostic, problem
from scathe.model.written import Scalar
from scathe.support import limits
from scathe.support.wording import percent, plural, shortened
from scathe.syntax.bands import Band
from scathe.tables.detection.drafts import Draft, Line
from scathe.tables.grids import Cells, note, warning
from scathe.tables.notation import keywords
from scathe.tables.notation.labels import band_in, bands_in, rounding_of, weight_in
from scathe.tables.notation.rolls import DIE, one_die

_GOODS = re.compile(
    r"\b(?:costs?|prices?|value|gp|damage|height|lbs?|kg|pounds|preis|prix|precio)\b", re.I
)


def column_in(header: Cells, rows: list[Cells]) -> int | None:
    """The column of weights or chances, if there is one."""
    for at, title in enumerate(header):
        cells = [row[at].text for row in rows if row[at].text]
        if not keywords.WEIGHT.search(title.text) and "%" not in "".join([title.text, *cells[:3]]):
            continue
        numbers = [text for text in cells if weight_in(text) is not None]
        if len(numbers) < 2 or len(numbers) * 3 < len(cells) * 2 or DIE.search(title.text):
            continue
        if keywords.WEIGHT.search(title.text) and len(title.text.split()) <= 3:
            return at
        shares = float(sum(weight_in(text) or 0 for text in numbers))
        shares /= 100 if title.text == "%" and "%" not in numbers[0] else 1
        if all("%" in title.text + text for text in numbers) and 0.95 < shares < 1.05:
            return at
    return None


def is_header(row: Cells) -> bool:
    numbers = any(weight_in(cell.text) is not None or band_in(cell.text) for cell in row)
    return not numbers and any(keywords.WEIGHT.match(cell.text) for cell in row)


def weighs_goods(header: Cells, at: int) -> bool:
    """Whether 'Weight' is what a thing weighs, as it is beside a price."""
    is_weight = re.match("weight|gewicht$|poids|peso|waga|vikt|вес", header[at].text, re.I)
    return bool(is_weight) and any(_GOODS.search(cell.text) for cell in header)


def lay_out(draft: Draft, weights: Cells) -> None:
    """Give each line a band as wide as its weight, on one die with as many sides as they total."""
    kept = []
    for line, cell in zip(draft.lines, weights, strict=True):
        if weight := weight_in(cell.text):
            kept.append((weight, Line(cell, line.cells)))
            continue
        row = shortened(line.cells[0].text if line.cells else "", 30)
        cause = f"its weight is '{shortened(cell.text, 20)}'" if cell.text else "it has no weight"
        message = f"the row '{row}' is left out, because {cause}"
        fix = "write a number above 0, such as 3 or 25%"
        draft.doubts.append(warning("table-format", message, cell.span, fix))
    scale = 100 if all("%" in line.band.text for _, line in kept) else 1
    total = sum(weight for weight, _ in kept)
    for weight, line in kept:
        scale = lcm(scale, weight.denominator)
        if total * scale > limits.SIDES:
            message = f"these weights need a die of more than the limit of {limits.SIDES:,} sides"
            raise problem("limit", message, line.band.span, "use smaller or rounder weights")
    draft.lines, draft.bands, reached = [], "weights", 0
    for weight, (cell, cells) in kept:
        band = Band(reached + 1, reached := reached + int(weight * scale))
        draft.lines.append(Line(Scalar(str(band), cell.span), cells))
    draft.roll = one_die(reached, draft.span)._replace(origin="the sum of its weights")
    if not kept:
        draft.objection = "none of its rows has a weight"


def check_total(draft: Draft, weights: Cells) -> None:
    """Chances, unlike weights, must make a whole."""
    total = sum(weight_in(cell.text) or 0 for cell in weights) * Fraction(1)
    if not any("%" in cell.text for cell in weights):
        if not re.search("%|percent", draft.label.text, re.IGNORECASE):
            return
        total /= 100
    if abs(total - 1) > 0.25:
        draft.objection = f"its chances add up to {float(total):.0%}, so they are not of one roll"
    elif total != 1:
        message = f"these chances add up to {float(total * 100):g}%, so they are read as weights"
        rounded = abs(total - 1) <= sum(map(rounding_of, weights)) / 2 and abs(total - 1) < 0.015
        tell = note if rounded else warning
        draft.doubts.append(tell("ambiguous-table", message, draft.span, "make them total 100%"))


def disagreements(draft: Draft, chances: list[float]) -> Iterator[Diagnostic]:
    """A note if the weights beside the bands give other odds than `chances`, the bands' own."""
    rows = [
        (cell, float(weight), chance)
        for cell, chance in zip(draft.weights, chances, strict=True)
        if (weight := weight_in(cell.text)) is not None
    ]
    total, whole = sum(row[1] for row in rows) or 1, sum(row[2] for row in rows)
    stated = any("%" in cell.text for cell in draft.weights)
    wrong = [
        (cell, share, chance)
        for cell, weight, chance in rows
        for share in [weight if stated else weight / total * whole]
        if abs(share - chance) > rounding_of(cell) * (stated or 90 < total < 110 or total < 1.1)
        and abs(share - chance) > 1e-6
    ]
    if wrong:
        cell, share, chance = max(wrong, key=lambda row: abs(row[1] - row[2]))
        message = (
            f"the weights disagree with the ranges in {plural(len(wrong), 'row')}: this one"
            f" stands for {percent(min(1, share))}, but its range comes up {percent(chance)}"
            " of the time"
        )
        fix = "the ranges are used; change whichever is wrong"
        if draft.tool == "Foundry":
            fix = "Foundry draws by the ranges too, until Normalize Result Weights rewrites them"
        yield note("ambiguous-table", message, cell.span, fix)


def match_widths(draft: Draft) -> bool:
    """Whether each weight is in step with the count of numbers in its band, as tools keep it."""
    ratios = set()
    for line, cell in zip(draft.lines, draft.weights, strict=True):
        band = bands_in(line.band.text)[0]
        if band.low is not None and band.high is not None and cell.text:
            ratios.add((weight_in(cell.text) or 0) / Fraction(band.high - band.low + 1))
    return len(ratios) < 2
