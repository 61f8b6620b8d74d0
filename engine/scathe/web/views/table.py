"""The view that checks a pasted or dropped table."""

import re
import secrets
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

import scathe
from scathe.api.table_survey import Correction, ShownTable, TableSurvey, mend, survey
from scathe.diagnostics import problem
from scathe.host import host
from scathe.web.pages import download, page, upload_name

_PASTED = "<pasted table>"
_MOST_TABLES = 60
_MOST_ROWS = 400
_MOST_FILES = 50
_KEPT_CHECKS = 16


class GivenFile(NamedTuple):
    name: str
    content: bytes
    corrections: tuple[Correction, ...] = ()
    is_mended: bool = False

    @property
    def is_pasted(self) -> bool:
        return self.name == _PASTED


@dataclass(frozen=True)
class CheckedFiles:
    token: str
    files: list[GivenFile]
    roll: str | None
    surveys: list[TableSurvey]


class TableChecks:
    """The latest checks. A tab names its own by `checked`; with none named, it is the last."""

    def __init__(self) -> None:
        self._checks: dict[str, CheckedFiles] = {}
        self._lock = host().lock()

    def _named(self) -> CheckedFiles | None:
        with self._lock:
            last = next(reversed(self._checks), "")
            return self._checks.get(request.values.get("checked", last))

    def _show(self, checked: CheckedFiles) -> ResponseReturnValue:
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

    def _given(self) -> CheckedFiles:
        last, text = self._named(), request.form.get("text", "").replace("\r\n", "\n")
        files = [GivenFile(upload_name(f), f.read()) for f in request.files.getlist("file") if f]
        if len(files) > _MOST_FILES:
            message = f"these are more than the limit of {_MOST_FILES} files"
            raise problem("limit", message, None, "check their folder with 'scathe check'")
        if not files and text.strip():
            is_same = last and last.files[0][:2] == (_PASTED, text.encode())
            files = last.files if last and is_same else [GivenFile(_PASTED, text.encode())]
        elif not files and last and not last.files[0].is_pasted:
            if "check" in request.form:
                message = f"a page cannot read '{last.files[0].name}' again by itself"
                raise problem("no-table", message, None, "choose or drop the file once more")
            files = last.files
        elif not files:
            fix = "paste a table, or choose a file"
            raise problem("no-table", "there is nothing to check", None, fix)
        return _checked(files, request.form.get("roll", "").strip() or None)

    def _changed(self) -> CheckedFiles:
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
        changed = GivenFile(file.name, content, tuple(corrections), file.is_mended or bool(bands))
        checked = _checked([*last.files[:which], changed, *last.files[which + 1 :]], last.roll)
        after = checked.surveys[which]
        if not after.shown:  # there would be no form left to take it back with
            raise scathe.ScatheError(after.diagnostics)
        is_same_reading = set(corrections) == set(file.corrections)
        if bands and is_same_reading and _texts(after) != _texts(last.surveys[which]):
            message = "with these bands, the file would be read as other rows"
            raise problem("band", message, None, "write each as one number or range, such as 3-4")
        return checked


def _checked(files: list[GivenFile], roll: str | None) -> CheckedFiles:
    beside = {file.name: file.content for file in files}
    surveys = [survey(file.name, file.content, roll, file.corrections, beside) for file in files]
    return CheckedFiles(secrets.token_hex(4), files, roll, surveys)


def _texts(found: TableSurvey) -> list[list[str]]:
    return sorted(list(row.cells) for table in found.shown for row in table.rows if row.span)


def _download(checked: CheckedFiles, wanted: str) -> Response:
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


def _drawn(found: TableSurvey) -> list[tuple[int, ShownTable]]:
    """In a long file, the tables with faults or corrections are the ones to draw."""

    def is_dull(place: int) -> bool:
        table = found.shown[place]
        return not (table.corrections or any(row.fault for row in table.rows))

    places = sorted(sorted(range(len(found.shown)), key=is_dull)[:_MOST_TABLES])
    return [(at, found.shown[at]) for at in places]


def _source_lines(table: ShownTable, found: TableSurvey) -> list[tuple[int, str, bool]]:
    """Each line's number and text, and whether a message points at it."""
    source, start, end = table.extent
    told = {each.line for each in found.diagnostics if each.file == source.name}
    first, last = source.locate(start)[0], source.locate(end)[0]
    lines = [source.line(number) for number in range(first, last + 1)[:_MOST_ROWS]]
    # A page of HTML may be one long line.
    cut = [line._replace(start=start) if line.start + 200 < start else line for line in lines]
    return [(line.line, line.text[:600], line.line in told) for line in cut]


def add_to(pages: Blueprint, checks: TableChecks) -> None:
    pages.add_url_rule("/table", view_func=checks.table)
    pages.add_url_rule("/table", view_func=checks.check_table, methods=["POST"])
