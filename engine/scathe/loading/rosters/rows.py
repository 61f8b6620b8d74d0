"""The rows of a spreadsheet as profiles: what each column fills, and what each cell says."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scathe.diagnostics import Problems, problem
from scathe.loading.entries import scalars, text_of
from scathe.loading.overlays import Sections
from scathe.loading.rosters import cells
from scathe.loading.rosters.cells import folded
from scathe.model.ruleset import PROSE
from scathe.model.written import Mapping, Pair, Scalar, Sequence, Written, inline, with_part
from scathe.support.wording import capitalised, closest, listing, shortened, spoken, suggest

_SUMS = ("total", "totals", "subtotal", "grand_total")
_WANTED = {
    "int": ("a whole number", "write one such as 4, +5 or 3+"),
    "number": ("a number", "write one such as 2, 1.5 or 1/2"),
    "bool": ("yes or no", "write yes or no"),
    "dice": ("dice", "write them as in 1d6 + 2"),
    "level": ("a level", "write a whole number, yes or no"),
}


class RosterRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[Scalar]  # one under each heading


class RosterSheet(NamedTuple):
    """One sheet or table of a file."""

    title: str
    headings: list[Scalar]
    rows: list[RosterRow]


class Place(NamedTuple):
    """What a column can fill: its path in a profile, and its type as that is written."""

    path: tuple[str, ...]
    type: str

    def __str__(self) -> str:
        return ".".join(part for part in self.path if part not in ("else", "conditions"))


class Places:
    """Everything that a column may fill, by each spelling of it."""

    def __init__(self, sections: Sections) -> None:
        self.sections = sections
        # A name comes before a title, and both before a member that is named without its field.
        self._ranks: list[dict[str, list[Place]]] = [defaultdict(list) for _ in range(4)]
        for name, entry in self._entries("sheet"):
            self._field(name, entry)
        for name, entry in self._entries("conditions"):
            type_ = "level" if "levels" in entry.pairs else "bool"
            self._add(Place(("conditions", name), type_), name, entry)
        for name, entry in self._entries("choices"):
            self._add(Place((name,), text_of(entry, "type")), name, entry)
        keys = {"like": "list of profile", "conditions": "list of condition"}
        for key, type_ in (keys | dict.fromkeys(PROSE, "text")).items():
            if self.is_free(key):
                self._ranks[3][key].append(Place((key,), type_))

    def is_free(self, key: str) -> bool:
        """A designer's own name hides a key of a profile."""
        named = ("sheet", "shared", "conditions", "choices")
        return not any(key in self.sections[section] for section in named)

    def called(self, heading: str) -> list[Place]:
        ranks = (rank.get(folded(heading)) for rank in self._ranks)
        found = list(dict.fromkeys(next(filter(None, ranks), ())))
        return [place for place in found if str(place) == heading] or found

    def nearest(self, heading: str) -> str | None:
        known = {word: each[0] for rank in reversed(self._ranks) for word, each in rank.items()}
        word = folded(heading)
        short = (each for each in known if word and (each.startswith(word) or each.endswith(word)))
        initials = (k for k, p in known.items() if re.sub(r"\B[^_]|_", "", str(p)) == word)
        match = closest(word, known) or next(short, None) or next(initials, None)
        return str(known[match]) if match else None

    def members(self, enum: str) -> list[str]:
        pair = self.sections["enums"].get(enum)
        return [each.text for each in scalars(pair and pair.value.as_mapping().get("members"))]

    def _entries(self, section: str) -> Iterator[tuple[str, Mapping]]:
        return ((name, pair.value.as_mapping()) for name, pair in self.sections[section].items())

    def _add(self, place: Place, name: str, entry: Mapping) -> None:
        self._ranks[0][folded(name)].append(place)
        if title := folded(text_of(entry, "title")):
            self._ranks[1][title].append(place)

    def _field(self, name: str, entry: Mapping) -> None:
        type_, per = text_of(entry, "type"), text_of(entry, "per")
        parts = dict.fromkeys(self.members(per), type_)
        if not per and (record := self.sections["records"].get(type_)):
            slots = record.value.as_mapping().pairs_of("fields")
            parts = {key.text: text_of(slot.as_mapping(), "type") for key, slot in slots}
        self._add(Place((name, "else") if per else (name,), type_), name, entry)
        for part, its_type in parts.items():
            place = Place((name, part), its_type)
            for whole in filter(None, (name, text_of(entry, "title"))):
                self._ranks[1][folded(whole + part)].append(place)
                self._ranks[1][folded(part + whole)].append(place)
            self._ranks[2][folded(part)].append(place)


def profiles_in(
    table: RosterSheet, name: str, roster: Mapping, places: Places, problems: Problems
) -> dict[str, Pair]:
    """A faulty cell is reported and left out, so that its profile is still there to be named."""
    named_by = _column(table, key) if (key := roster.scalar("name")) else _first_column(table, name)
    filled = _filled(table, name, roster, named_by, places, problems)
    found: dict[str, Pair] = {}
    for row in table.rows:
        with problems.gathering():
            if key := _name(row, named_by, problems):
                if first := found.get(key.text):
                    message = f"row {row.number} is a second '{key.text}'"
                    fix, earlier = "rename or remove one of them", first.key.span
                    problems.error("duplicate-name", message, key.span, fix, related=earlier)
                    continue
                profile = _profile(table, row, row.cells[named_by], filled, places, problems)
                found[key.text] = Pair(key, _headed(profile, key, row.cells[named_by], places))
    if like := roster.get("like"):
        found = {key: _laid_over(like, pair) for key, pair in found.items()}
    return found


def _first_column(table: RosterSheet, roster: str) -> int:
    worded = (
        at
        for at in range(len(table.headings))
        if any(cells.number(text := row.cells[at].text) is None and text for row in table.rows)
    )
    if at := next(worded, 0):
        message = "the first column names each row, but it holds only numbers"
        fix = f"give the roster '{roster}' 'name: {shortened(table.headings[at].text)}'"
        raise problem("bad-name", message, table.headings[0].span, fix)
    return 0


def _column(table: RosterSheet, heading: Scalar) -> int:
    texts = [each.text for each in table.headings]
    if at := [at for at, text in enumerate(texts) if _is_same(text, heading.text)]:
        return at[0]
    message = f"'{table.headings[0].span.source.name}' has no column '{heading.text}'"
    raise problem("unknown-name", message, heading.span, suggest(heading.text, filter(None, texts)))


def _is_same(one: str, other: str) -> bool:
    return (folded(one) or one) == (folded(other) or other)


def _filled(
    table: RosterSheet,
    name: str,
    roster: Mapping,
    named_by: int,
    places: Places,
    problems: Problems,
) -> dict[int, Place]:
    """The place that each column fills."""
    given: dict[int, Scalar] = {}
    for heading, field in roster.pairs_of("columns"):
        with problems.gathering():
            given[_column(table, heading)] = Scalar(inline(field), field.span)
    skipped = [each.text for each in scalars(roster.get("skip"))]
    found: dict[int, Place] = {}
    first = table.headings[named_by].text
    may_name = bool(places.called(first)) or any(_is_same(first, each) for each in skipped)
    for at, heading in enumerate(table.headings):
        if at not in given and any(_is_same(heading.text, each) for each in skipped):
            continue
        if at == named_by and at not in given:
            own = [each for each in places.called(heading.text) if each.type == "text"]
            found |= {at: own[0]} if own else {}
            continue
        with problems.gathering():
            place = _place(table, at, given.get(at), name, places, may_name)
            if twin := [other for other, each in found.items() if each == place]:
                both = f"'{table.headings[twin[0]].text}' and '{heading.text}'"
                message = f"the columns {both} both fill '{place}'"
                raise problem("duplicate-key", message, heading.span, "remove or rename one")
            found[at] = place
    return found


def _place(
    table: RosterSheet, at: int, given: Scalar | None, roster: str, places: Places, may_name: bool
) -> Place:
    """With `may_name`, the column that names the rows looks meant for something else."""
    heading = table.headings[at]
    wanted, shown = given or heading, shortened(heading.text)
    if not wanted.text:
        row = next(row for row in table.rows if row.cells[at].text)
        message = f"row {row.number} has '{shortened(row.cells[at].text)}' under no heading"
        fix = "give its column a heading, or put a cell that holds a comma in quotes"
        raise problem("shape", message, row.cells[at].span, fix)
    found, near = places.called(wanted.text), places.nearest(wanted.text)
    if len(found) == 1:
        return found[0]
    if found:
        message = f"'{wanted.text}' could be {listing(found, 'or')}"
        fix = f"give the roster '{roster}' 'columns: {{{shown}: {found[0]}}}'"
    elif given:
        message = f"no sheet field is called '{given.text}'"
        fix = f"did you mean '{near}'?" if near else "declare it under 'sheet'"
    else:
        message = f"the column '{shown}' matches no sheet field"
        fix = f"did you mean '{near}'? " if near else "declare it under 'sheet', or "
        fix += f"{'Give' if near else 'give'} the roster '{roster}' "
        fix += f"'columns: {{{shown}: {near or 'a_field'}}}' or 'skip: [{shown}]'"
        fix += f", as in '{roster}: {{file: …, skip: [{shown}]}}'"
        fix += f"; or 'name: {shown}', if it names the rows" * may_name
    raise problem("unknown-name", message, wanted.span, fix)


def _name(row: RosterRow, named_by: int, problems: Problems) -> Scalar | None:
    """None for a row that only adds up the others."""
    cell = row.cells[named_by]
    if not (name := cells.name_of(cell.text)):
        fix = "give it one, or remove the row"
        raise problem("bad-name", f"row {row.number} has no name", cell.span, fix)
    where = f"row {row.number}, '{shortened(cell.text)}',"
    if name in _SUMS:
        fix = "remove the row, or rename it if it is a character"
        problems.warning("unused", f"{where} is left out as a sum of the others", cell.span, fix)
        return None
    if sum(bool(each.text) for each in row.cells) == 1:
        fix = "if it is a character, put a dash in a cell; if it is a remark, begin it with #"
        problems.warning("shape", f"{where} is a profile with no figures", cell.span, fix)
    return Scalar(name, cell.span)


def _profile(
    table: RosterSheet,
    row: RosterRow,
    name: Scalar,
    filled: dict[int, Place],
    places: Places,
    problems: Problems,
) -> Mapping:
    profile = Mapping({}, name.span)
    for at, place in filled.items():
        cell, heading = row.cells[at], table.headings[at].text
        if cells.is_empty(cell.text):
            continue
        try:
            value = _value(cell, place.type, places)
        except _Misfit as misfit:
            where = f"row {row.number} ({shortened(name.text)}), column '{shortened(heading)}'"
            message = f"{where}: '{shortened(misfit.text)}' is not {misfit.wanted}"
            problems.error("type-mismatch", message, cell.span, misfit.fix)
            continue
        if place.type == "list of condition":
            for held in value.as_scalars():
                profile = with_part(profile, (*place.path, held.text), Scalar("true", cell.span))
        else:
            profile = with_part(profile, place.path, value)
    return profile


def _headed(profile: Mapping, key: Scalar, cell: Scalar, places: Places) -> Mapping:
    """With the name as it was written for a title, where that says more."""
    title = " ".join(cell.text.split())
    if not places.is_free("title") or title in (key.text, capitalised(spoken(key.text))):
        return profile
    pairs = {"title": Pair(Scalar("title", cell.span), Scalar(title, cell.span))}
    return profile._replace(pairs=pairs | profile.pairs)


def _laid_over(like: Written, row: Pair) -> Pair:
    own = scalars(row.value.as_mapping().get("like"))
    return Pair(
        row.key, with_part(row.value, ("like",), Sequence((*like.as_items(), *own), like.span))
    )


class _Misfit(Exception):
    def __init__(self, text: str, wanted: str, fix: str) -> None:
        self.text, self.wanted, self.fix = text, wanted, fix


def _value(cell: Scalar, type_: str, places: Places) -> Written:
    text = cell.text
    if type_.startswith("list of "):
        parts = filter(None, map(str.strip, re.split(r"[,;\n]", text.strip("[]"))))
        item = type_.removeprefix("list of ")
        return Sequence(tuple(_value(Scalar(p, cell.span), item, places) for p in parts), cell.span)
    if type_ == "profile":
        return Scalar(cells.name_of(text), cell.span)
    if type_ == "level" and (level := cells.whole(text) or cells.truth(text)):
        return Scalar("false" if level == "0" else level, cell.span)
    if type_ in cells.READERS and (read := cells.READERS[type_](text)) is not None:
        return Scalar(read, cell.span)
    if type_ == "dice" and set(re.findall(r"\w+", text)) & places.sections["dice"].keys():
        return cell
    if type_ in _WANTED:
        wanted, fix = _WANTED[type_]
        raise _Misfit(text, wanted, _advice(text, type_) or f"{fix}, or a dash for the default")
    known = [*places.sections["conditions"]] if type_ == "condition" else places.members(type_)
    if not known:
        return cell  # an expression, which is checked as any other
    if matches := [each for each in known if folded(each) == folded(text)]:
        return Scalar(text if text in matches else matches[0], cell.span)
    wanted = "a condition" if type_ == "condition" else f"a member of '{type_}'"
    raise _Misfit(text, wanted, suggest(text, known))


def _advice(text: str, type_: str) -> str:
    if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?-[A-Z][a-z]{2}", text):
        return "the spreadsheet has made a date of it; format the column as text, and retype it"
    if type_ in ("int", "number") and cells.is_ambiguous(text):
        return f"write {re.sub('[.,]', '', text)}, or {text.replace(',', '.')} in a 'number' field"
    if type_ == "int" and cells.number(text):
        return "round it, or give the field the type 'number'"
    if type_ in ("int", "number") and cells.dice(text):
        return "write a number, or give the field the type 'dice'"
    return ""
