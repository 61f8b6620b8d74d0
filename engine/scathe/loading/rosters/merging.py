"""Rosters: lists of profiles, whose rows are read from spreadsheets as each layer is merged."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scathe.diagnostics import Problems, Source, problem
from scathe.loading.overlays import Merger
from scathe.loading.rosters.cells import folded
from scathe.loading.rosters.rows import Places, RosterSheet, profiles_in
from scathe.model.ruleset import PROSE, Change, Roster, Ruleset
from scathe.model.written import Mapping, Pair, Scalar, plain
from scathe.support import limits
from scathe.support.wording import listing, suggest

ReadListings = Callable[[bytes, str], list[RosterSheet]]


class _Read(NamedTuple):
    """A roster's file, as it was last read."""

    entry: Mapping
    file: Scalar
    tables: list[RosterSheet]
    profiles: dict[str, Pair]


class RosterFiles:
    """Keeps the section `profiles` in step with the rosters that name a file."""

    def __init__(
        self, merger: Merger, tables_of: Callable[[Scalar, Path], list[RosterSheet]]
    ) -> None:
        self.merger = merger
        self.sections = merger.sections
        self.problems = merger.problems
        self._tables_of = tables_of
        self._read: dict[str, _Read] = {}

    def drop_removed(self) -> None:
        """A roster that loses its file takes the rows with it."""
        for name in list(self._read):
            pair = self.sections["rosters"].get(name)
            if not pair or not pair.value.as_mapping().scalar("file"):
                for row in self._read.pop(name).profiles:
                    self.sections["profiles"].pop(row, None)

    def update(self, folder: Path, overlay: str | None) -> list[Source]:
        """Reads the rosters that are new or changed, and gives the texts that it opened."""
        self.drop_removed()
        opened = []
        for name, (_, value) in self.sections["rosters"].items():
            entry, old = value.as_mapping(), self._read.get(name)
            file = entry.scalar("file")
            if not file or (old and old.file == file and _gist(old.entry) == _gist(entry)):
                continue
            tables = old.tables if old and old.file == file else self._tables_of(file, folder)
            if not old or tables is not old.tables:
                opened += [table.headings[0].span.source for table in tables]
            places = Places(self.sections)
            table = _chosen(tables, name, entry, places)
            faults = Problems()
            rows = profiles_in(table, name, entry, places, faults)
            for fault in faults.sorted():
                # A field with a fault of its own is not there to be matched.
                if not (fault.span and folded(fault.span.text) in map(folded, self.merger.broken)):
                    self.problems.add(fault)
            rows = self._enter(rows, old.profiles if old else {}, overlay)
            self._read[name] = _Read(entry, file, tables, rows)
        return list(dict.fromkeys(opened))

    def _enter(
        self, rows: dict[str, Pair], old: dict[str, Pair], overlay: str | None
    ) -> dict[str, Pair]:
        """In place of the `old` rows. What overlays did to those holds for the new."""
        profiles, entered = self.sections["profiles"], {}
        edited = {name: profiles.pop(name, None) for name in old}
        for name, row in rows.items():
            if other := profiles.get(name):
                message = f"'{name}' is already the name of a profile"
                fix = "rename one of them"
                fix += f", or write 'remove: profiles.{name}' in the overlay" if overlay else ""
                self.problems.error(
                    "duplicate-name", message, row.key.span, fix, related=other.key.span
                )
                continue
            entered[name] = row
            if name not in old:
                profiles[name] = row
                if overlay:
                    change = Change("new", ("profiles", name), overlay, row.key.span)
                    self.merger.changes.append(change)
            elif now := edited[name]:
                merged = _edited(*(each.value.as_mapping() for each in (row, old[name], now)))
                profiles[name] = Pair(row.key, merged)
        return entered

    def completed(self, ruleset: Ruleset) -> dict[str, Roster]:
        """Each roster with all its profiles: its rows, then what it lists, at any remove."""
        rosters = {}
        for name, roster in ruleset.rosters.items():
            if profile := ruleset.profiles.get(name):
                message, fix = f"'{name}' is already the name of a profile", "rename one of them"
                self.problems.error(
                    "duplicate-name", message, roster.span, fix, related=profile.span
                )
            read = self._read[name].profiles if name in self._read else {}
            rows = tuple(row.key for key, row in read.items() if key in ruleset.profiles)
            rosters[name] = replace(roster, rows=rows)
        whole: dict[str, Roster] = {}
        for name in rosters:
            self._complete(ruleset, rosters, whole, (name,))
        return {name: whole[name] for name in rosters}

    def _complete(
        self,
        ruleset: Ruleset,
        rosters: dict[str, Roster],
        whole: dict[str, Roster],
        path: tuple[str, ...],
    ) -> Roster:
        if path[-1] in whole:
            return whole[path[-1]]
        roster = rosters[path[-1]]
        found = {row.text: row for row in roster.rows}
        for member in roster.listed:
            if member.text in ruleset.profiles:
                found.setdefault(member.text, member)
            elif member.text in path:
                message = f"the roster '{member.text}' holds itself"
                self.problems.error("cycle", message, member.span, "remove this name")
            elif member.text in rosters and len(path) >= limits.RECURSION:
                message = f"rosters are nested past the limit of {limits.RECURSION}"
                raise problem("limit", message, member.span, "list the profiles themselves")
            elif member.text in rosters:
                inner = self._complete(ruleset, rosters, whole, (*path, member.text))
                found |= {each.text: each for each in inner.profiles}
            elif member.text not in ruleset.broken:
                fix = suggest(member.text, [*ruleset.profiles, *rosters], "declare it as a profile")
                message = f"no profile is called '{member.text}'"
                self.problems.error("unknown-name", message, member.span, fix)
        whole[roster.name] = replace(roster, profiles=tuple(found.values()))
        return whole[roster.name]


def _gist(entry: Mapping) -> object:
    return plain(entry.without("profiles", *PROSE))


def _edited(new: Mapping, old: Mapping, edited: Mapping) -> Mapping:
    """`new`, with the changes that made `edited` of `old`."""
    changed = {key: pair for key, pair in edited.pairs.items() if pair != old.pairs.get(key)}
    kept = new.without(*(old.pairs.keys() - edited.pairs.keys()))
    return kept._replace(pairs=kept.pairs | changed)


def _chosen(tables: list[RosterSheet], name: str, entry: Mapping, places: Places) -> RosterSheet:
    """The table that is named, or has the roster's name, or alone has the sheet's fields."""
    titles = [table.title for table in tables if table.title]
    given, file = entry.scalar("table"), entry.pairs["file"].value
    named = [each for each in tables if folded(each.title) == folded(given.text if given else name)]
    if given and not named:
        message = f"the file has no sheet or table called '{given.text}'"
        fix = suggest(given.text, titles) or "give the table that title"
        raise problem("unknown-name", message, given.span, fix)
    mapped = {folded(key.text) for key, _ in entry.pairs_of("columns")}
    fitting = [
        table
        for table in tables
        if any(
            places.called(each.text) or folded(each.text) in mapped for each in table.headings[1:]
        )
    ]
    first, *others = named or fitting or tables
    if others:
        fix = "give each a title, and name one under 'table'"
        fix = f"add 'table' to the roster, with {listing(titles, 'or')}" if titles[1:] else fix
        message = f"this file has {len(others) + 1} tables that could be the roster '{name}'"
        raise problem("shape", message, file.span, fix)
    return first
