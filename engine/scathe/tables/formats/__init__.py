"""The formats that tables are read from. Each is one module that gives grids, and one entry."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from scathe.diagnostics import ScatheError, problem
from scathe.host.files import start_of
from scathe.tables.formats import (
    datasworn,
    delimited,
    fivetools,
    foundry,
    html,
    latex,
    markdown,
    mediawiki,
    records,
    roll20,
    workbooks,
)
from scathe.tables.formats.file import File
from scathe.tables.grids import Grid


class Format(NamedTuple):
    name: str
    suffixes: str  # those to look for in a folder; within a file, the content decides
    recognises: Callable[[File], bool]
    read: Callable[[File], Iterable[Grid]]


# The first that recognises a file reads it.
FORMATS = (
    Format("Workbook", ".xlsx .xlsm .xls .ods", workbooks.recognises, workbooks.read),
    Format("Foundry VTT", ".json .db .ldb .yaml .yml", foundry.recognises, foundry.read),
    Format("5etools", ".json", fivetools.recognises, fivetools.read),
    Format("Datasworn", ".json .yaml .yml", datasworn.recognises, datasworn.read),
    Format("JSON records", ".json", records.recognises, records.read),
    Format("Roll20", ".txt", roll20.recognises, roll20.read),
    Format("LaTeX", ".tex .ltx", latex.recognises, latex.read),
    Format("MediaWiki", ".wiki .mediawiki", mediawiki.recognises, mediawiki.read),
    Format("HTML", ".html .htm", html.recognises, html.read),
    Format("CSV", ".csv .tsv .table", delimited.recognises, delimited.read),
    Format("Markdown and text", ".md .markdown .txt", markdown.recognises, markdown.read),
)

SUFFIXES = frozenset(suffix for each in FORMATS for suffix in each.suffixes.split())


def grids_in(file: File) -> list[Grid]:
    if file.data.startswith(b"%PDF-"):
        fix = "copy the table from it, and paste that into a text file"
        raise problem("table-format", f"'{file.name}' is a PDF", start_of(file.name), fix)
    if foundry.is_pack(file):
        raise ScatheError([foundry.pack_refusal(file.name)])
    return list(next(each for each in FORMATS if each.recognises(file)).read(file))
