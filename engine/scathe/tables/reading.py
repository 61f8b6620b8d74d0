"""Reading bare tables from any file. Its content says what it is, since extensions mislead."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

from scathe.diagnostics import Problems, ScatheError, Span, advice, problem
from scathe.host.files import read_bytes, start_of, within_size
from scathe.loading.sniffing import is_rule_file
from scathe.model.ruleset import Layer, Ruleset, Table
from scathe.model.written import typed_in
from scathe.support import limits
from scathe.support.wording import capitalised, shortened
from scathe.syntax.nodes import Mistake
from scathe.tables.building import build
from scathe.tables.corrections import Correction, allotted, nearest
from scathe.tables.detection.drafts import Draft
from scathe.tables.detection.finding import tables_in
from scathe.tables.detection.joining import rejoined
from scathe.tables.formats import SUFFIXES, grids_in, workbooks
from scathe.tables.formats.file import File
from scathe.tables.grids import within
from scathe.tables.judging.accounting import unaccounted
from scathe.tables.judging.choosing import choose
from scathe.tables.links import FoundTable, Links, TableIndex, followed
from scathe.tables.names import identifier
from scathe.tables.notation import rolls

_MOST_NEIGHBOURS = 500


class TableFile(NamedTuple):
    """A file's tables. Those that are passed over are among the entries, but not in the ruleset."""

    name: str
    ruleset: Ruleset
    entries: list[FoundTable]
    links: Links
    neighbours: tuple[str, ...] = ()  # the other files that its links lead to


def linked(
    found: TableFile, problems: Problems, beside: Iterable[tuple[str, bytes]] = ()
) -> TableFile:
    """With its links, which may lead to the files `beside` it. Refuses a file with no table."""
    if not found.ruleset.tables:
        fix = "begin each row with its number or range, as in '1-3, Bruised' under 'd6, Result'"
        if problems:
            fix = "see the notes, or if only the dice are missing, give " + advice.option("roll")
        start = Span(found.ruleset.layers[0].sources[0], 0, 0)
        raise problem("no-table", f"found no table to roll on in '{found.name}'", start, fix)
    folder = _Folder(found, beside)
    links = followed(found.entries, folder.files, problems)
    homes = dict.fromkeys(folder.homes[table] for table in links if table in folder.homes)
    return found._replace(links=links, neighbours=tuple(n for n in homes if n != found.name))


def find_tables(
    data: bytes,
    name: str,
    roll: str | None,
    problems: Problems,
    corrections: Sequence[Correction] = (),
) -> TableFile:
    given = None if roll is None else _given_roll(roll, "roll")
    grids = grids_in(File(within_size(data, name), name, problems))
    cells = (row[0] for grid in grids for row in grid.rows if row)
    sources = list(dict.fromkeys(cell.span.source for cell in cells)) or [start_of(name).source]
    layouts = [each for each in corrections if (each.bands, each.header) != (None, None)]
    told = allotted(layouts, [[cell for row in grid.rows for cell in row] for grid in grids])
    drafts = [d for grid, own in zip(grids, told, strict=True) for d in tables_in(grid, own)]
    count = sum(draft.shape != "bullets" for draft in drafts)
    within(count, limits.TABLES, "tables", Span(sources[0], 0, 0))
    _refuse_unused(layouts, drafts)
    drafts = rejoined(drafts)
    _set_dice(drafts, [each for each in corrections if each.dice])
    chosen, passed = choose(drafts, given, problems)
    for diagnostic in unaccounted(
        grids, *([each.draft for each in some] for some in (chosen, passed))
    ):
        problems.add(diagnostic)
    stem = "" if name.startswith("<") else PurePath(name).stem
    title = capitalised(" ".join(re.findall(r"[^\s_-]+", stem)))
    faults = Problems()
    tables = build(chosen, title, faults)
    faults.raise_errors()
    for diagnostic in faults.sorted():
        problems.add(diagnostic)
    if tables and (len(tables) == 1 or not title):
        title = next(iter(tables.values())).label
    id_ = identifier(stem or title, "tables").replace("_", "-")
    credit = " ".join(dict.fromkeys(grid.credit for grid in grids if grid.credit))
    layer = Layer(id_, title, tuple(sources))
    entries = [FoundTable(t, each.draft) for t, each in zip(tables.values(), chosen, strict=True)]
    entries += [FoundTable(None, each.draft) for each in passed]
    ruleset = Ruleset(id=id_, title=title, source=credit, tables=tables, layers=(layer,))
    return TableFile(name, ruleset, entries, {})


def _refuse_unused(layouts: list[Correction], drafts: list[Draft]) -> None:
    for each in layouts:
        if not any(draft.corrected is each for draft in drafts):
            what = "no header row to choose" if each.bands is None else f"no column '{each.bands}'"
            fix = "give " + advice.option("bands") + " a column's header, or its number from 1"
            if any(draft.tool for draft in drafts):
                fix = "a program's export says where its bands are, so only its dice can be changed"
            raise problem("table-format", f"the table has {what}", None, fix)


def _set_dice(drafts: list[Draft], corrections: list[Correction]) -> None:
    """Dice for no table in particular go to those that would be checked with them."""
    for each in corrections:
        roll = _given_roll(each.dice or "", "dice")
        if each.place:
            meant = [drafts[nearest(each.place, [d.cells or [d.label] for d in drafts])]]
        else:
            trial = {id(copy := replace(d, doubts=[])): (copy, d) for d in drafts}
            kept = choose([copy for copy, _ in trial.values()], roll, Problems())[0]
            meant = [trial[id(one.draft)][1] for one in kept] or drafts
        for draft in meant:
            draft.told_dice, draft.told_roll = each, roll


def _given_roll(text: str, option: str) -> rolls.TableRoll:
    written = typed_in(text, f"--{option}")
    try:
        roll = rolls.formula(written)
    except Mistake as mistake:
        raise written.error(mistake) from None
    if not rolls.has_dice(roll.text):
        message = f"'{shortened(text)}' has no dice in it"
        raise problem("dice", message, written.span, "write dice such as d20, 2d6 or d66")
    return roll._replace(origin=f"--{option}")


def files_beside(path: Path) -> Iterator[tuple[str, bytes]]:
    """The files in a file's folder that may hold tables. Nothing is read until one is wanted."""
    with suppress(OSError):
        paths = sorted(p for p in path.parent.iterdir() if p.suffix.lower() in SUFFIXES)
        for other in [p for p in paths if p.name[0] not in ".~" and p.is_file()][:_MOST_NEIGHBOURS]:
            with suppress(ScatheError):
                yield str(other), read_bytes(other)


class _Folder:
    """Other files, each read for tables only if it has the words of a name."""

    def __init__(self, own: TableFile, beside: Iterable[tuple[str, bytes]]) -> None:
        self._beside = beside
        self._read = {str(PurePath(own.name)): TableIndex(own.entries)}
        self.homes: dict[Table, str] = {}

    @cached_property
    def _listed(self) -> list[tuple[str, bytes, str]]:
        return [(name, data, _words(name, data)) for name, data in self._beside]

    def files(self, key: str) -> Iterator[TableIndex]:
        for name, data, words in self._listed:
            if not words or all(word in words for word in key.split()):
                if name not in self._read:
                    entries = _entries(name, data)
                    self._read[name] = TableIndex(entries)
                    self.homes |= {table: name for table, _ in entries if table}
                yield self._read[name]


@lru_cache(maxsize=_MOST_NEIGHBOURS)
def _words(name: str, data: bytes) -> str:
    """None for a workbook, whose words are packed."""
    file = File(data, name, Problems())
    text = "" if workbooks.recognises(file) else f"{name} {file.source.text}".casefold()
    return " ".join(set(re.findall(r"[^\W_]+", text)))


@lru_cache(maxsize=_MOST_NEIGHBOURS)
def _entries(name: str, data: bytes) -> list[FoundTable]:
    with suppress(ScatheError):
        if not is_rule_file(name, data):
            return find_tables(data, name, None, Problems()).entries
    return []
