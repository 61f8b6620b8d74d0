"""Tables as Markdown, CSV or Foundry JSON, with a warning for whatever is lost."""

import html
import json
import re
from collections.abc import Iterable

from scathe.diagnostics import Problems, problem
from scathe.model.ruleset import Ruleset, Table
from scathe.semantics.table_rows import untaken
from scathe.support.wording import shortened
from scathe.syntax.bands import Band
from scathe.syntax.nodes import Mistake
from scathe.tables.exporting.flattening import Flat, flatten, is_banded, loss, losses
from scathe.tables.grids import CREDIT
from scathe.tables.notation.csv_escaping import csv_text, guarded
from scathe.tables.notation.foundry_dice import FAR, LOOKED_UP, to_foundry
from scathe.tables.notation.labels import band_in, bands_of, has_words
from scathe.tables.notation.markup import to_html, to_markdown

FORMATS = {"markdown": "Markdown", "csv": "CSV", "foundry": "Foundry"}

_WIDEST_PADDED = 40


def write_tables(tables: Iterable[Table], ruleset: Ruleset, to: str, problems: Problems) -> str:
    flats = [flatten(table, ruleset) for table in tables]
    if to == "foundry":
        flats = _rollable(flats, problems)
    for flat in flats:
        for warning in losses(flat, FORMATS[to], holds_description=to != "csv"):
            problems.add(warning)
    if to == "markdown":
        credit = [f"{CREDIT}{to_markdown(ruleset.source)}\n"] * bool(ruleset.source)
        return "\n".join([*map(_markdown, flats), *credit])
    if to == "csv":
        return _csv(flats, ruleset.source)
    documents = [_foundry(flat, ruleset.source, problems) for flat in flats]
    whole = documents if len(documents) > 1 else documents[0]
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def _markdown(flat: Flat) -> str:
    header = [*flat.keys, flat.main or "Result", *flat.columns]
    grid = [header, *(keys + cells for keys, cells in flat.rows)]
    grid = [[to_markdown(cell) for cell in row] for row in grid]
    widths = [min(_WIDEST_PADDED, max(3, *map(len, column))) for column in zip(*grid, strict=True)]
    grid.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in grid]
    parts = [f"## {to_markdown(flat.table.label)}"]
    if flat.table.description:
        # Escaped, so that a description never begins a list or a heading.
        words = to_markdown(flat.table.description)
        parts.append(re.sub(r"^[^a-zA-Z\\]", lambda first: f"&#{ord(first[0])};", words))
    return "\n\n".join([*parts, "\n".join(lines)]) + "\n"


def _csv(flats: list[Flat], credit: str) -> str:
    rows: list[list[str]] = []
    for flat in flats:
        # The title heads the main text, unless that would let another column be taken for it.
        plain = not flat.columns or has_words(cells[0] for _, cells in flat.rows)
        main = flat.main or (flat.table.label if plain else "Result")
        rows += [[], [*flat.keys, main, *flat.columns]]
        rows += [[*map(_undatable, keys), *cells] for keys, cells in flat.rows]
    if credit:
        rows += [[], [CREDIT + credit]]
    return csv_text(map(guarded, row) for row in rows[1:])


def _undatable(key: str) -> str:
    """A band in words, since a spreadsheet reads 1-2 as a date and -3..-1 as a formula."""
    if band_in(key) is None:
        return key
    parts = [
        f"{band.low} to {band.high}" if None not in band and band.low != band.high else str(band)
        for band in bands_of(key)
    ]
    return " or ".join(parts).replace("-", "−")


def _rollable(flats: list[Flat], problems: Problems) -> list[Flat]:
    kept = [flat for flat in flats if is_banded(flat.table)]
    for flat in flats:
        message = f"Foundry cannot hold '{flat.table.name}', which is looked up and not rolled"
        fix = "export it to markdown or csv"
        if not kept:
            raise problem("export-loss", message, flat.table.span, fix)
        if not is_banded(flat.table):
            problems.add(loss(message, flat.table.span, fix))
    if len(kept) > 1:
        message = "Foundry's Import Data takes one table, and this file is a list of several"
        problems.add(loss(message, kept[1].table.span, "name a table to export it alone"))
    return kept


def _foundry(flat: Flat, credit: str, problems: Problems) -> dict[str, object]:
    table = flat.table
    formula = _formula(flat, problems)
    taken = [band for (key,), _ in flat.rows if key != "else" for band in bands_of(key)]
    results = []
    for ((key,), (text, *cells)), row in zip(flat.rows, table.rows, strict=True):
        body = to_html(text) + "".join(
            f'<p data-column="{html.escape(title)}"><strong>{to_html(title)}:</strong> '
            f"{to_html(cell)}</p>"
            for title, cell in zip(flat.columns, cells, strict=True)
        )
        bands = tuple(untaken(taken)) if key == "else" else bands_of(key)
        if len(bands) > 1:
            message = f"a Foundry result has one range, so '{key}' becomes {len(bands)} results"
            problems.add(loss(message, row.span, "their odds are the same"))
        results += [_result(band, body) for band in bands]
    credit = credit and f"<p data-credit>{CREDIT}{to_html(credit)}</p>"
    return {
        "name": table.label,
        "description": to_html(table.description) + credit,
        "formula": formula,
        "replacement": True,
        "displayRoll": True,
        "results": results,
    }


def _result(band: Band, body: str) -> dict[str, object]:
    low = band.low if band.low is not None else -_far(band.high)
    high = band.high if band.high is not None else _far(band.low)
    # Versions 9 to 12 read `text`, and 13 reads `description`. All take the type 0 as text.
    return {
        "type": 0,
        "text": body,
        "description": body,
        "range": [low, high],
        "weight": 1 if None in band else high - low + 1,
        "drawn": False,
    }


def _far(other_end: int | None) -> int:
    return FAR if abs(other_end or 0) < FAR else 10 * abs(other_end or 0)


def _formula(flat: Flat, problems: Problems) -> str:
    """The roll. If there is none that Foundry can make, a total that someone must supply."""
    table, roll = flat.table, flat.roll
    cause = "it is looked up by a number, and not rolled"
    if table.roll:
        cause = f"its roll, {shortened(table.roll.text)}, depends on the rules around it"
    try:
        formula = to_foundry(roll.text) if roll else ""
    except Mistake as mistake:
        assert roll
        formula = ""
        cause = f"Foundry cannot roll {shortened(roll.text[mistake.start : mistake.end])}"
    if not formula:
        message = f"Foundry gets no dice for '{table.name}', because {cause}"
        fix = (
            f"its formula is {LOOKED_UP}, which Foundry takes as 0; "
            "type the number or your own dice there before you draw"
        )
        problems.add(loss(message, table.span, fix))
    elif roll and roll.inputs:
        message = f"Foundry rolls '{table.name}' with its named modifiers at 0"
        problems.add(loss(message, roll.span, "put numbers into the formula in Foundry"))
    return formula or LOOKED_UP
