"""Results that name another table: finding it in the file or its folder, and loops with no end."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import unquote

from scathe.diagnostics import Problems, Span
from scathe.model.ruleset import Table
from scathe.model.written import Scalar
from scathe.support.graphs import reachable
from scathe.support.wording import listing, shortened
from scathe.tables.detection.drafts import Draft
from scathe.tables.grids import Link

_MARKED = re.compile(
    r"(?P<dice>dice: ?)?\[\[(?!/)(?P<wiki>[^\[\]|\\]{1,200})(?:\\?\|(?P<alias>[^\[\]]{1,200}))?\]\]"
    r"|@(?P<uuid>\w+\[[^\[\]]{1,200})\](?:\{(?P<label>[^{}]{1,200})\})?"
    r"|\{@table (?P<tag>[^{}|]{1,200})"
    r"|\[(?P<words>[^\[\]]{1,200})\]\((?!http)(?P<to>[^()]{1,200})\)"
)
_WORDED = re.compile(
    r"\b(?:re-?)?roll((?: [\w+]+){0,4}?) on (?:the )?([^.,;:!?()\n]{1,100})", re.IGNORECASE
)
_CALLED_TABLE = re.compile(r"((?:[\w'’-]+ ){1,5}?)(?:sub-?)?(?:table|chart)\b", re.IGNORECASE)
_VAGUE = re.compile(
    r"(?:this|that|same|following|next|previous|above|appropriate|relevant|(?:an)?other|any|an?"
    r"|either|each|one|your|their|its)\b",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(?:if|unless|may|can|or|when\w*|each|every|until|otherwise|fail\w*|success\w*|chance|not"
    r"|never|next|after|with|adding|plus|minus|times)\b|n['’]t\b|(?<!\w)[-+−]\d",
    re.IGNORECASE,
)
_TIMES = {"twice": 2, "two times": 2, "thrice": 3, "three times": 3}
_ONCE = re.compile(r"(?:again|once|once more|immediately|(?:an? )?1?d\d+|2d6)?", re.IGNORECASE)


class FoundTable(NamedTuple):
    """Something in a file that a result may name. One that was passed over has no `table`."""

    table: Table | None
    draft: Draft


class TableIndex:
    """One file's tables, under every title by which a result may name them."""

    def __init__(self, entries: list[FoundTable]) -> None:
        self.by_title: dict[str, list[FoundTable]] = {}
        for entry in entries:
            table, draft = entry
            titles = [draft.key, *(heading.text for heading in draft.lead.own_heading)]
            titles += [table.label, table.name] if table else []
            titles += [PurePath(draft.span.source.name).stem] if len(entries) == 1 else []
            for key in filter(None, set(map(_key, titles))):
                self.by_title.setdefault(key, []).append(entry)


class Onward(NamedTuple):
    """A row's link, once found. `times` is 0 unless it is always rolled, and with no modifier."""

    row: Span
    target: Table
    times: int
    span: Span


Links = dict[Table, list[Onward]]
Neighbours = Callable[[str], Iterable[TableIndex]]  # the other files that may hold some words


def followed(entries: list[FoundTable], neighbours: Neighbours, problems: Problems) -> Links:
    """The links of a file's tables, and of every table that they lead to."""
    links: Links = {}
    own = TableIndex(entries)
    waiting = [(entry, own) for entry in reversed(entries)]
    while waiting:
        (table, draft), file = waiting.pop()
        if table is None or table in links:
            continue
        links[table] = []
        for band, cells in draft.lines:
            named = set()
            for link in (each for c in cells for each in (*draft.links.get(c, ()), *_named(c))):
                entry, home = _find(link, draft, file, neighbours)
                if entry and entry.table and entry.table not in named:
                    if link.is_table or entry.table is not table:
                        named.add(entry.table)
                        times = link.times * bool(entry.table.roll)
                        links[table].append(Onward(band.span, entry.table, times, link.span))
                        waiting.append((entry, home))
                elif not entry and link.is_table and file is own and not named:
                    title = shortened(link.titles[-1])
                    message = f"this result names the table '{title}', which is missing"
                    fix = "add it to this file or its folder, or correct the name"
                    problems.warning("table-link", message, link.span, fix)
                    break
    _report_endless(links, [entry.table for entry in entries if entry.table], problems)
    return links


def _named(cell: Scalar) -> Iterator[Link]:
    """The tables that a cell may name: first by markup, which its text has lost, then in words."""
    worded = list(_WORDED.finditer(cell.text))
    for mark in _MARKED.finditer(cell.span.text[:5_000]):
        page, _, anchor = unquote(mark["wiki"] or mark["to"] or "").partition("#")
        address = anchor if anchor and anchor[0] != "^" else PurePath(page).stem
        shown = mark["alias"] or mark["label"] or mark["tag"] or mark["words"] or mark["wiki"] or ""
        key = re.split(r"[.\[]", mark["uuid"] or "")[-1]
        titles = tuple(filter(None, (key, address, anchor, mark["label"], mark["tag"])))
        said = next((each for each in worded if shown and each[2].startswith(shown[:8])), None)
        sure = said or mark["dice"] or mark["tag"] or "RollTable" in (mark["uuid"] or "")
        at = said.start() if said else max(0, cell.text.find(shown))
        if titles:
            titles += (shown,) * bool(sure and shown)
            yield Link(titles, cell.span, bool(sure), _times(cell.text, at, said, shown))
        worded = [each for each in worded if each is not said]
    for said in worded:
        words = said[2].split()[:6]
        titles = tuple(" ".join(words[:count]) for count in range(len(words), 0, -1))
        called = _CALLED_TABLE.match(said[2])
        capitals = re.match(r"[A-Z][\w'’-]*(?: (?:of |the )*[A-Z][\w'’-]*)*", said[2])
        title = called[1].strip() if called else capitals[0] if capitals else ""
        if words and not (_VAGUE.match(said[2]) and not capitals):
            # A shorter name would be another table: 'Minor' is not 'Minor Scars'.
            titles = (*(each for each in titles if len(each) > len(title)), title or words[0])
            times = _times(cell.text, said.start(), said, title)
            is_table = bool(title) and not _VAGUE.fullmatch(title) and bool(_key(title))
            yield Link(titles, cell.part(*said.span()), is_table, times)


def _times(text: str, at: int, said: re.Match[str] | None, title: str) -> int:
    """How often a sentence plainly says to roll."""
    before, after = re.split(r"[.!?]\s", text[max(0, at - 300) : at])[-1], text[at : at + 300]
    sentence = before + re.split(r"[.!?]\s", after)[0].replace(title, "", 1)
    how = said[1].strip().lower() if said else ""
    if _HEDGE.search(sentence.replace(how, "", how in _TIMES)):
        return 0
    return _TIMES.get(how, int(bool(_ONCE.fullmatch(how))))


def _key(title: str) -> str:
    words = re.findall(r"[^\W_]+", title.casefold())
    return " ".join(w.removesuffix("s") for w in words if w not in ("the", "table", "chart"))


def _find(
    link: Link, source: Draft, file: TableIndex, neighbours: Neighbours
) -> tuple[FoundTable | None, TableIndex]:
    """What a link names, and the file that holds it."""
    keys = list(filter(None, map(_key, link.titles)))
    for key in keys:
        if found := file.by_title.get(key):
            # Of several with one title, the next one down is meant.
            later = (each for each in found if each.draft.span.start > source.span.start)
            return next(later, found[-1]), file
    for key in keys:
        for other in neighbours(key):
            if found := other.by_title.get(key):
                return found[0], other
    return None, file


def reached(links: Links, start: Table) -> dict[Table, None]:
    """The tables that a table's rows roll on, however far on."""

    def targets(table: Table) -> list[Table]:
        return [each.target for each in links[table] if each.times]

    return dict.fromkeys(reachable(targets(start), targets))


def _report_endless(links: Links, own: list[Table], problems: Problems) -> None:
    """A table can end if it has a row whose links all can."""
    wanted: dict[Span, int] = {}
    users: dict[Table, list[tuple[Table, Span]]] = {}
    for table, onward in links.items():
        for each in (each for each in onward if each.times):
            wanted[each.row] = wanted.get(each.row, 0) + 1
            users.setdefault(each.target, []).append((table, each.row))
    waiting = [table for table in links if any(row.span not in wanted for row in table.rows)]
    ending = set(waiting)
    while waiting:
        for table, row in users.get(waiting.pop(), ()):
            wanted[row] -= 1
            if not wanted[row] and table not in ending:
                ending.add(table)
                waiting.append(table)
    for table in own:
        if table not in ending:
            loop = [each for each in reached(links, table) if each not in ending]
            ending.update(loop)
            titles = listing([f"'{each.label}'" for each in loop], "or")
            message = f"a roll on '{table.label}' never ends: every row leads on to {titles}"
            problems.error("table-link", message, links[table][0].span, "give one row a result")
