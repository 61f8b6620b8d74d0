"""Excel and OpenDocument workbooks. Each sheet becomes text in which a line number is a row."""

import datetime
import io
import re

from scathe.diagnostics import ScatheError, Source, Span, problem
from scathe.host.files import start_of
from scathe.model.written import Scalar
from scathe.support import limits
from scathe.support.wording import shortened
from scathe.tables.formats.file import File
from scathe.tables.formats.workbook_marks import OLD_OFFICE, ZIP, Marks, marks_in
from scathe.tables.grids import Cells, Grid, Lead, within
from scathe.tables.notation.markup import unbolded

_UNNAMED = re.compile(r"(?:sheet|tabelle|feuill?e?|hoja|foglio|planilha|blad|arkusz|лист) ?\d*")


def recognises(file: File) -> bool:
    return file.data.startswith((ZIP, OLD_OFFICE))


def read(file: File) -> list[Grid]:
    try:
        sheets = _sheets(file)
    except (ScatheError, KeyboardInterrupt):
        raise
    except BaseException:  # a damaged file gives any exception, even a panic from Rust
        message = f"'{file.name}' is damaged, has a password, or is not a workbook"
        fix = "open it in a spreadsheet and save it as .xlsx, .ods or CSV"
        raise problem("table-format", message, start_of(file.name), fix) from None
    return [
        _grid(f"{file.name}[{title}]" if len(sheets) > 1 else file.name, title, rows, marks)
        for title, rows, marks in sheets
    ]


def _sheets(file: File) -> list[tuple[str, list[list[str]], Marks]]:
    """Each sheet that holds anything."""
    from python_calamine import CalamineWorkbook

    data, all_marks = marks_in(file)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    where, cells, length = start_of(file.name), 0, 0
    for title, marks in all_marks.items():
        if not marks.rows:
            continue
        sheet = book.get_sheet_by_name(title, load_merged_cells=not marks.is_ods)
        if not marks.is_ods:
            marks.merged = sheet.merged_cell_ranges
        rows = [
            [_text(value, (row, at) in marks.percents) for at, value in enumerate(values)]
            for row, values in enumerate(sheet.to_python(skip_empty_area=False))
        ]
        cells += sum(bool(text) for row in rows for text in row)
        length += sum(len(text) for row in rows for text in row)
        within(cells, limits.TABLE_CELLS, "cells", where)
        within(length, limits.FILE_BYTES, "characters", where)
        if any(map(any, rows)):
            sheets.append((shortened(title), rows, marks))
    return sheets


def _text(value: object, is_percent: bool) -> str:
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return f"{round(value * 100, 2):.15g}%" if is_percent else f"{value:.15g}"
        case datetime.date():
            return value.isoformat()[:10]
        case _:
            return unbolded(str(value).replace("_x000D_", "").replace("\r\n", "\n").strip())


def _grid(name: str, title: str, texts: list[list[str]], marks: Marks) -> Grid:
    lines = ("\t".join(re.sub(r"\s", " ", text) for text in row) for row in texts)
    source = Source(name, "\n".join(lines))
    rows: list[Cells] = []
    for number, row in enumerate(texts, 1):
        at = source.line(number).start
        rows.append([])
        for text in row if any(row) else ():
            rows[-1].append(Scalar(text, Span(source, at, at + len(text))))
            at += len(text) + 1
    covered = 0
    for (top, left), (bottom, right) in marks.merged:
        if top < len(rows) and left < len(rows[top]):
            cell, wide = rows[top][left], len(rows[top][left : right + 1])
            for cells in rows[top : bottom + 1]:
                cells[left : left + wide] = [cell] * wide if cells else []
                covered += wide
            within(covered, limits.TABLE_CELLS, "merged cells", cell.span)
    heading = Scalar(title, Span(source, 0, 0))
    return Grid(rows, Lead() if _UNNAMED.fullmatch(title.lower()) else Lead((heading,), own=False))
