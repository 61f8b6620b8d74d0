"""The view that checks a pasted or dropped table."""

import re
import secrets
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from flask import Blueprint, Flask, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

import scathe
from scathe.api.table_survey import Correction, ShownTable, Survey, Total, mend, survey
from scathe.diagnostics import problem
from scathe.host import host
from scathe.web.pages import download, page, state, upload_name

_PASTED = "<pasted table>"
_MOST_SEPARATE_BARS = 40
_MOST_TICKS = 20
_MOST_TABLES = 60
_MOST_ROWS = 400
_MOST_FILES = 50
_KEPT_CHECKS = 16


class Given(NamedTuple):
    name: str
    content: bytes
    corrections: tuple[Correction, ...] = ()
    is_mended: bool = False

    @property
    def is_pasted(self) -> bool:
        return self.name == _PASTED


@dataclass(frozen=True)
class Checked:
    token: str
    files: list[Given]
    roll: str | None
    surveys: list[Survey]


@dataclass(frozen=True)
class Bar:
    """Totals drawn as one bar. Positions are percentages, and `shade` tells rows apart."""

    totals: list[Total]
    left: float
    width: float
    height: float
    shade: int


class TableChecks:
    """The latest checks. A tab names its own by `checked`; with none named, it is the last."""

    def __init__(self) -> None:
        self._checks: dict[str, Checked] = {}
        self._lock = host().lock()

    def _named(self) -> Checked | None:
        with self._lock:
            last = next(reversed(self._checks), "")
            return self._checks.get(request.values.get("checked", last))

    def _show(self, checked: Checked) -> ResponseReturnValue:
        with self._lock:
            self._checks[checked.token] = checked
            if len(self._checks) > _KEPT_CHECKS:
                del self._checks[next(iter(self._checks))]
        return redirect(url_for(".table", checked=checked.token), 303)

    def table(self, error: scathe.ScatheError | None = None) -> str:
        checked = self._named()
        files = checked.files if checked else []
        return page(
            "table",
            state("table"),
            address=url_for(".table", checked=checked.token if checked else ""),
            checked=checked,
            pasted="".join(file.content.decode() for file in files if file.is_pasted),
            drawn=_drawn,
            source_lines=_source_lines,
            most_rows=_MOST_ROWS,
            error=error,
        )

    def check_table(self) -> ResponseReturnValue:
        try:
            checked = self._changed() if "table" in request.form else self._given()
            wanted = request.form.get("download")
            return _download(checked, wanted) if wanted else self._show(checked)
        except scathe.ScatheError as error:
            return self.table(error), 422

    def table_yaml(self) -> ResponseReturnValue:
        try:
            return _download(self._named() or abort(404), "yaml")
        except scathe.ScatheError as error:
            return self.table(error), 422

    def _given(self) -> Checked:
        last, text = self._named(), request.form.get("text", "").replace("\r\n", "\n")
        files = [Given(upload_name(f), f.read()) for f in request.files.getlist("file") if f]
        if len(files) > _MOST_FILES:
            message = f"these are more than the limit of {_MOST_FILES} files"
            raise problem("limit", message, None, "check their folder with 'scathe check'")
        if not files and text.strip():
            is_same = last and last.files[0][:2] == (_PASTED, text.encode())
            files = last.files if last and is_same else [Given(_PASTED, text.encode())]
        elif not files and last and not last.files[0].is_pasted:
            if "check" in request.form:
                message = f"a page cannot read '{last.files[0].name}' again by itself"
                raise problem("no-table", message, None, "choose or drop the file once more")
            files = last.files
        elif not files:
            fix = "paste a table, or choose a file"
            raise problem("no-table", "there is nothing to check", None, fix)
        return _checked(files, request.form.get("roll", "").strip() or None)

    def _changed(self) -> Checked:
        """With one table's corrections and bands as its form has them."""
        last, form = self._named() or abort(404), request.form
        which, place = form.get("file", 0, int), form.get("table", 0, int)
        if not 0 <= which < len(last.files) or not 0 <= place < len(last.surveys[which].shown):
            abort(400)
        file, table = last.files[which], last.surveys[which].shown[place]
        said = {name: form.get(name, "").strip() or None for name in ("bands", "header", "dice")}
        corrections = [each for each in file.corrections if each not in table.corrections]
        if said["bands"] or said["header"]:
            corrections.append(replace(table.layout, bands=said["bands"], header=said["header"]))
        if said["dice"]:
            corrections.append(replace(table.dice, dice=said["dice"]))
        bands = {
            row.place: typed
            for row in table.rows
            if row.place is not None
            if (typed := form.get(f"band.{row.place}", row.band)) != row.band
        }
        content = mend(file.content, table, bands) if bands else file.content
        changed = Given(file.name, content, tuple(corrections), file.is_mended or bool(bands))
        checked = _checked([*last.files[:which], changed, *last.files[which + 1 :]], last.roll)
        after = checked.surveys[which]
        if not after.shown:  # there would be no form left to take it back with
            raise scathe.ScatheError(after.diagnostics)
        is_same_reading = set(corrections) == set(file.corrections)
        if bands and is_same_reading and _texts(after) != _texts(last.surveys[which]):
            message = "with these bands, the file would be read as other rows"
            raise problem("band", message, None, "write each as one number or range, such as 3-4")
        return checked


def _checked(files: list[Given], roll: str | None) -> Checked:
    beside = {file.name: file.content for file in files}
    surveys = [survey(file.name, file.content, roll, file.corrections, beside) for file in files]
    return Checked(secrets.token_hex(4), files, roll, surveys)


def _texts(found: Survey) -> list[list[str]]:
    return sorted(list(row.cells) for table in found.shown for row in table.rows if row.span)


def _download(checked: Checked, wanted: str) -> Response:
    kind, _, place = wanted.partition(" ")
    file = {str(at): each for at, each in enumerate(checked.files)}.get(place or "0") or abort(400)
    path = PurePath("table.txt" if file.is_pasted else file.name)
    if kind == "source":
        return download(file.content, path.stem, re.sub(r"\W", "", path.suffix) or "txt")
    done = scathe.import_tables(
        file.name,
        roll=checked.roll,
        corrections=file.corrections,
        content=file.content,
        beside={each.name: each.content for each in checked.files},
    )
    return download(done.text, path.stem)


def _drawn(found: Survey) -> list[tuple[int, ShownTable, list[Bar], list[tuple[float, int]]]]:
    """In a long file, the tables with faults or corrections are the ones to draw."""

    def is_dull(place: int) -> bool:
        table = found.shown[place]
        return not (table.corrections or any(row.fault for row in table.rows))

    places = sorted(sorted(range(len(found.shown)), key=is_dull)[:_MOST_TABLES])
    return [(at, found.shown[at], _bars(found.shown[at]), _ticks(found.shown[at])) for at in places]


def _source_lines(table: ShownTable, found: Survey) -> list[tuple[int, str, bool]]:
    """Each line's number and text, and whether a message points at it."""
    source, start, end = table.extent
    told = {each.line for each in found.diagnostics if each.file == source.name}
    first, last = source.locate(start)[0], source.locate(end)[0]
    lines = [source.line(number) for number in range(first, last + 1)[:_MOST_ROWS]]
    # A page of HTML may be one long line.
    cut = [line._replace(start=start) if line.start + 200 < start else line for line in lines]
    return [(line.line, line.text[:600], line.line in told) for line in cut]


def add_to(pages: Blueprint | Flask, checks: TableChecks) -> None:
    pages.add_url_rule("/table", view_func=checks.table)
    pages.add_url_rule("/table", view_func=checks.check_table, methods=["POST"])
    pages.add_url_rule("/table/table.yaml", view_func=checks.table_yaml)


def _bars(table: ShownTable) -> list[Bar]:
    totals = table.totals
    peak = max((total.chance for total in totals), default=0) or 1
    is_crowded = len(totals) > _MOST_SEPARATE_BARS
    row, keys = 0, []
    for at, total in enumerate(totals):
        row += total.begins
        keys.append((row, total.rows, round(100 * total.chance / peak), 0 if is_crowded else at))
    bars, step = [], 100 / max(1, len(totals))
    for (row, _, height, _), run in groupby(range(len(totals)), keys.__getitem__):
        places = list(run)
        members = [totals[at] for at in places]
        # However unlikely a total is, a fault on it must be seen.
        least = 1 if members[0].rows == 1 else 6
        bars.append(Bar(members, places[0] * step, len(places) * step, max(height, least), row % 2))
    return bars


def _ticks(table: ShownTable) -> list[tuple[float, int]]:
    count = len(table.totals)
    every = 1 if count <= _MOST_TICKS else -(-count // 10)
    return [
        (100 * (at + 0.5) / count, table.totals[at].value) for at in range(every - 1, count, every)
    ]
