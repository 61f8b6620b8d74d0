"""Foundry VTT's RollTables, from version 9 on, as JSON or as the YAML of a pack's source."""

import html
import re
from collections.abc import Iterator

from scathe.diagnostics import Diagnostic, problem
from scathe.model.written import Scalar
from scathe.support.wording import plural
from scathe.syntax.bands import Band
from scathe.tables.formats.file import File, NestedMapping
from scathe.tables.formats.values import Value
from scathe.tables.grids import CREDIT, Cells, Grid, Lead, Link, blank, joined, note, warning
from scathe.tables.notation.foundry_dice import FAR, LOOKED_UP, from_foundry
from scathe.tables.notation.markup import from_html, unbolded

_LEVELDB = bytes.fromhex("57fb808b247547db")
_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]]*)\]\](?:\{([^{}]*)\})?")
_CREDIT = re.compile(rf'<p data-credit(?:="")?>{CREDIT}((?:[^<]|<br>)*+)</p>')
_COLUMN = re.compile(r'<p data-column="([^"<>]*)"><strong>[^<>]*</strong>((?:[^<]|<br>)*+)</p>')


def is_pack(file: File) -> bool:
    """Whether it is part of a LevelDB database, as packs are from version 11 on."""
    return file.data.endswith(_LEVELDB) or (b"\0" in file.data and b"!tables" in file.data)


def pack_refusal(name: str) -> Diagnostic:
    message = f"'{name}' belongs to a Foundry pack, which is a LevelDB database"
    fix = "in Foundry, import its tables and use Export Data on each, or run 'fvtt package unpack'"
    return Diagnostic("table-format", message, None, fix)


def recognises(file: File) -> bool:
    return any(_is_table(record.value) for record in file.records)


def read(file: File) -> list[Grid]:
    return [_grid(record) for record in file.records if _is_table(record.value)]


def _is_table(table: Value) -> bool:
    results = table["results"].items
    keys = {key for result in results for key in result.fields}
    plain = "name" in table.fields and not keys
    ranged = bool(keys & {"range", "weight", "rangel"})
    return bool(results) and ("formula" in table.fields or ranged or plain)


def _grid(record: NestedMapping) -> Grid:
    table = record.value
    results = table["results"].items
    if "_key" in table.fields and results[0].text:
        message = "this table lists the ids of its results, but not the results"
        fix = "use Export Data on it in Foundry"
        raise problem("table-format", message, table["results"].span, fix)
    formula = table["formula"]
    bands = [_range(result) for result in results]
    weights = [result["weight"].cell for result in results]
    doubts = list(_draws(table))
    ranges = {band.text for band in bands}
    if ranges == {""} or (not formula.text and len(ranges) == 1 < len(bands)):
        bands = [blank(result.span) for result in results]
    elif "" in ranges:
        where = next(band.span for band in bands if not band.text)
        fix = 'give it its lowest and highest roll, as in "range": [1, 3]'
        raise problem("table-format", "this result has no range", where, fix)
    elif not formula.text:
        message = "with no formula, Foundry replaces these ranges by the weights at the first roll"
        doubts.append(note("table-format", message, table.span, "give the table a formula"))
    cells = [_cells(result) for result in results]
    titles = list(dict.fromkeys(title for row in cells for title in row))[:200]
    rows = [
        [band, *(row.get(title) or blank(band.span) for title in titles)]
        for band, row in zip(bands, cells, strict=True)
    ]
    groups = _drawn_together(bands, results)
    if len(groups) < len(rows):
        message = "Foundry draws the results of one range together, so they are read as one row"
        shared = next(group for group in groups if len(group) > 1)
        doubts.append(note("ambiguous-table", message, bands[shared[0]].span, ""))
        columns = [list(zip(*(rows[at] for at in group), strict=True)) for group in groups]
        rows = [[band[0], *(joined(list(c), "; ") for c in rest)] for band, *rest in columns]
        weights = []
    links = {
        row[1]: [link for at in group for link in _link(results[at])]
        for row, group in zip(rows, groups, strict=True)
    }
    roll = "" if formula.text == LOOKED_UP else from_foundry(formula.text)
    header = [Scalar(roll, formula.span), *(Scalar(title, table.span) for title in titles)]
    about = table["description"].cell
    return Grid(
        [header, *rows],
        Lead(record.names, own=bool(table["name"].text)),
        tool="Foundry",
        weights=weights,
        description=_plain(Scalar(_CREDIT.sub("", about.text), about.span)).text,
        credit=from_html("".join(_CREDIT.findall(about.text)[:1])),
        doubts=doubts,
        key=table["_id"].text,
        links=links,
    )


def _draws(table: Value) -> Iterator[Diagnostic]:
    """What makes Foundry's odds differ from those of the ranges."""
    if table["replacement"].text.lower() == "false":
        message = (
            "with 'replacement: false' Foundry takes out each result that it draws,"
            " so these odds hold for the first draw only"
        )
        fix = "tick Draw With Replacement if a result may come up again"
        yield note("table-format", message, table["replacement"].span, fix)
    if drawn := [each for each in table["results"].items if each["drawn"].text.lower() == "true"]:
        message = f"Foundry will pass over {plural(len(drawn), 'result')} marked as drawn"
        yield warning("table-format", message, drawn[0]["drawn"].span, "reset the table in Foundry")


def _drawn_together(bands: Cells, results: tuple[Value, ...]) -> list[list[int]]:
    """The results of each row. They share a range on purpose if all do, or if a text has links."""
    ranges: dict[str, list[int]] = {}
    for at, band in enumerate(bands):
        ranges.setdefault(band.text or f"#{at}", []).append(at)
    everywhere = all(len(group) > 1 for group in ranges.values())
    return sorted(
        part
        for group in ranges.values()
        for meant in [everywhere or sum(not _link(results[at]) for at in group) == 1]
        for part in ([group] if meant else [[at] for at in group])
    )


def _link(result: Value) -> list[Link]:
    """The document that a result stands for. A pack's name need not say what it holds."""
    where = result.first("documentuuid", "documentcollection", "collection").text
    if not where or result["type"].text in ("text", "0"):
        return []
    key = result.first("documentuuid", "documentid", "resultid").text.rpartition(".")[2]
    title = result.first("name", "text")
    is_table = "table" in where.lower()
    titles = (key, title.text) if is_table else (key,)
    return [Link(tuple(filter(None, titles)) or (where,), title.span, is_table)]


def _range(result: Value) -> Scalar:
    written = result["range"]
    if written.text or written.fields or len(written.items) not in (0, 2):
        fix = "write the lowest and the highest roll, as in [1, 3]"
        raise problem("table-format", "a range must be a list of two numbers", written.span, fix)
    first, last = written.items or (result["rangel"], result["rangeh"])
    if not first.text and not last.text:
        return blank(result.span)
    low, high = first.whole(), last.whole()
    band = Band(low, high)
    if low == -FAR < high < FAR or -FAR < low < FAR - 1000 < high == FAR:
        band = Band(None, high) if low == -FAR else Band(low, None)
    return Scalar(str(band), written.span if written.items else first.span)


def _plain(cell: Scalar) -> Scalar:
    text = _INLINE_ROLL.sub(lambda roll: roll[2] or roll[1], _LINK.sub(r"\1", cell.text))
    return Scalar(from_html(unbolded(text)), cell.span)


def _cells(result: Value) -> dict[str, Scalar]:
    """A result's cells by column title. Version 13 has a name and a description; others, a text."""
    if result.text:
        return {"": _plain(result.cell)}
    name, body = result["name"].cell, result.first("description", "text").cell
    columns = {
        html.unescape(title[:200]): _plain(Scalar(value, body.span))
        for title, value in _COLUMN.findall(body.text)
    }
    body = _plain(Scalar(_COLUMN.sub("", body.text), body.span))
    if name.text and body.text and name.text != body.text:
        return {"": name, "Details": body, **columns}
    return {"": name if name.text else body, **columns}
