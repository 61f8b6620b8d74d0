"""Changing a ruleset's entries in their long form, and finding where each change is written.

Only the last layer's files change. What lies in its base becomes `remove`, `add` or `patch`.
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

from scathe.diagnostics import Source, Span, problem
from scathe.editor.texts import Texts
from scathe.editor.writing.csv_edits import Sheet, is_sheet
from scathe.editor.writing.yaml_edits import Renamed, is_same, rewritten, tree_of
from scathe.loading.long_form import bare_column
from scathe.loading.rosters.rows import Places
from scathe.loading.ruleset_writer import sections
from scathe.loading.sources import is_yaml
from scathe.loading.yaml_text.reader import top_of
from scathe.model.ruleset import SECTIONS, Ruleset
from scathe.model.written import Address, Mapping, Pair, Written, dotted, inline, plain, walk

Keys = tuple[str, ...]

_VERBS = ("remove", "add", "patch")


def entries_of(ruleset: Ruleset, section: str) -> dict[str, Pair]:
    return ruleset.document.pairs[section].value.as_mapping().pairs if ruleset.document else {}


def revised(ruleset: Ruleset, entries: dict[tuple[str, str], Any]) -> Texts:
    """Declares or changes each entry, given by section and name, or with None removes it."""
    revision = _Revision(ruleset)
    for (section, name), value in entries.items():
        revision.put(section, name, value)
    return revision.texts()


def with_settings_written(before: Ruleset, after: Ruleset) -> Texts:
    """Writes in the settings that made `after` of `before`."""
    old, changed = sections(before), {}
    for section, entries in sections(after).items():
        for name, now in entries.items():
            if (was := old[section][name]) != now:
                written = plain(entries_of(before, section)[name].value)
                changed[section, name] = _carried(written, was, now)
    return revised(before, changed)


class _Revision:
    def __init__(self, ruleset: Ruleset) -> None:
        if ruleset.document is None:
            fix = "drop it on the first page, to make a rule file of it"
            raise problem("file", "a bare table has no rule file to write in", None, fix)
        self.ruleset = ruleset
        self._own = ruleset.layers[-1].sources
        self._main = self._own[0]
        self._trees: dict[Source, Any] = {}
        self._sheets: dict[Source, Sheet] = {}
        self._paths: dict[Span, list[Address]] = defaultdict(list)  # of values and keys
        for source in self._own:
            if source is self._main or is_yaml(source.name):
                self._trees[source] = tree_of(source)
                for path, key, value in walk(top_of(source)):
                    if all(isinstance(step, str) for step in path):  # a list is changed as a whole
                        self._paths[key].append(path)
                        self._paths[value.span].append(path)

    def put(self, section: str, name: str, value: Any) -> None:
        path, pair = (section, name), entries_of(self.ruleset, section).get(name)
        if pair is None:
            homes = (tree for tree in self._trees.values() if section in tree)
            _part(next(homes, self._trees[self._main]), section)[name] = value
        elif value is None:
            self._remove(path, pair.key.span)
        elif not self._in_sheet(pair, value):
            self._change(path, pair.value, value)

    def texts(self) -> Texts:
        main = self._trees[self._main]
        for verb in _VERBS:
            if verb in main and main[verb] in ([], {}):
                del main[verb]
        found = {source: rewritten(source, tree) for source, tree in self._trees.items()}
        found |= {source: sheet.text() for source, sheet in self._sheets.items()}
        return {source: text for source, text in found.items() if text != source.text}

    def _home(self, span: Span, path: Keys) -> tuple[dict[str, Any], str] | None:
        """What holds this in one of our own files, and its key there."""
        if span not in self._paths:
            return None
        # An alias gives one value several places.
        *outer, key = max(self._paths[span], key=lambda own: len({*own} & {*path}))
        holder = self._trees[span.source]
        for each in outer:
            holder = holder[each]
        return holder, str(key)

    def _change(self, path: Keys, old: Written, new: Any) -> None:
        if is_same(plain(old), new):
            return None
        home = self._home(old.span, path)
        if isinstance(old, Mapping) and isinstance(new, dict):
            is_spelt_out = home and isinstance(home[0][home[1]], dict)
            wraps = [pair.value.span for pair in old.pairs.values()] == [old.span]
            is_flat = not any(isinstance(each, dict) for each in new.values())
            stays_short = wraps and is_flat and list(new) == list(old.pairs)
            if not home or is_spelt_out or stays_short:
                return self._change_keys(path, old, new, home)
        if home:
            home[0][home[1]] = _as_written(home[0][home[1]], plain(old), self._short(path, new))
        else:
            self._patch(path, new)
        return None

    def _change_keys(
        self, path: Keys, old: Mapping, new: dict[str, Any], home: tuple[dict[str, Any], str] | None
    ) -> None:
        were = {key: key.old if isinstance(key, Renamed) else key for key in new}
        kept = [key for key in old.pairs if key in new]
        if not home and list(were.values())[: len(kept)] != kept and path[2:3] == ("rows",):
            return self._patch(path, new)  # `add` would put a row last
        if not home and any(key != was for key, was in were.items()):
            return self._patch(path, new)
        for key, was in were.items():
            if was in old.pairs:
                self._change((*path, was), old.pairs[was].value, new[key])
        fresh = {k: self._short((*path, k), new[k]) for k in new if were[k] not in old.pairs}
        if not home:
            for key in [key for key in old.pairs if key not in new]:
                self._remove((*path, key), old.pairs[key].key.span)
            if fresh:
                _part(self._verb("add", path), dotted(path)).update(fresh)
        elif list(new) != list(old.pairs):
            now = home[0][home[1]] | fresh
            home[0][home[1]] = {k: now[was] for k, was in were.items() if was in now}
        return None

    def _remove(self, path: Keys, key: Span) -> None:
        self._forget(path)
        if not (home := self._home(key, path)):
            self._verb("remove", path).append(dotted(path))
            return
        del home[0][home[1]]
        for tree in (self._trees[self._main].get("add", {}), self._trees[key.source]):
            for name in [name for name, each in tree.items() if each is home[0] and not each]:
                del tree[name]

    def _patch(self, path: Keys, new: Any) -> None:
        self._forget(path)
        is_constant = path[::2] == ("constants", "value") and not isinstance(new, dict)
        target = dotted(path[:2] if is_constant else path)
        self._verb("patch", path)[target] = self._short(path, new)

    def _forget(self, path: Keys) -> None:
        """Our own changes at or under a path that is about to be replaced."""
        main, under = self._trees[self._main], f"{dotted(path)}."
        for verb in main.keys() & {"add", "patch"}:
            for each in [each for each in main[verb] if f"{each}.".startswith(under)]:
                del main[verb][each]
        if "remove" in main:
            listed = self._verb("remove", path)
            listed[:] = [each for each in listed if not each.startswith(under)]

    def _verb(self, verb: str, path: Keys) -> Any:
        if not self.ruleset.layers[1:]:
            file = Path(entries_of(self.ruleset, path[0])[path[1]].key.span.source.name).name
            message = f"this change to '{path[1]}' cannot be written in '{file}' from here"
            raise problem("file", message, None, "make it in the spreadsheet")
        main = self._trees[self._main]
        if verb == "remove" and isinstance(main.get(verb), str):
            main[verb] = [main[verb]] * bool(main[verb])
        return _part(main, verb, [] if verb == "remove" else {})

    def _short(self, path: Keys, value: Any) -> Any:
        """Rows that have only one cell, as people write them."""
        if path[:3:2] != ("tables", "rows") or not isinstance(value, dict):
            return value
        bare = bare_column(entries_of(self.ruleset, "tables")[path[1]].value.as_mapping())
        if path[3:] and list(value) == [bare] and isinstance(value[bare], str):
            return value[bare]
        return {k: v if k == "do" else self._short((*path, k), v) for k, v in value.items()}

    def _in_sheet(self, profile: Pair, new: dict[str, Any]) -> bool:
        """Writes the change in the row of our own roster's file, if it has the columns."""
        source, old = profile.key.span.source, profile.value.as_mapping()
        if source not in self._own or not is_sheet(source):
            return False
        sheet = self._sheets.get(source) or Sheet(source)
        places = Places({section: entries_of(self.ruleset, section) for section in SECTIONS})
        rosters = self.ruleset.rosters.items()
        name = next(name for name, roster in rosters if profile.key in roster.rows)
        given = entries_of(self.ruleset, "rosters")[name].value.as_mapping().pairs_of("columns")
        fills = {heading.text: inline(field) for heading, field in given}
        columns = {
            place.path: at
            for at, heading in enumerate(sheet.listing.headings)
            for place in places.called(fills.get(heading.text, heading.text))
        }
        was: Any = plain(old)
        changed = {k: new.get(k, "") for k in was | new if was.get(k) != new.get(k)}
        for key, value in changed.items():
            is_patched = key in old.pairs and old.pairs[key].value.span.source is not source
            if is_patched or (key,) not in columns or not isinstance(value, str):
                return False
        starts = [[cell.span.start for cell in row.cells] for row in sheet.listing.rows]
        row = next(at for at, each in enumerate(starts) if profile.key.span.start in each)
        for key, value in changed.items():
            sheet.set(row, columns[key,], value)
        self._sheets[source] = sheet
        return True


def _as_written(written: Any, old: Any, new: Any) -> Any:
    """`new`, in the short forms of `written` wherever it has not changed from `old`."""
    if is_same(old, new):
        return written
    if isinstance(old, list) and isinstance(new, list):
        items = list(zip(written if isinstance(written, list) else [written], old, strict=False))
        if len(items) == len(new):
            return [_as_written(*item, now) for item, now in zip(items, new, strict=True)]
        return [next((own for own, was in items if is_same(was, now)), now) for now in new]
    if all(isinstance(each, dict) for each in (written, old, new)) and written.keys() == old.keys():
        return {k: _as_written(written[k], old[k], v) if k in old else v for k, v in new.items()}
    return new


def _part(tree: dict[str, Any], key: str, empty: Any = None) -> Any:
    """What is under a key. A new section goes ahead of those that are usually written later."""
    if not tree.get(key):
        later = SECTIONS[SECTIONS.index(key) + 1 :] if key in SECTIONS and key not in tree else ()
        tree[key] = {} if empty is None else empty
        keys = list(tree)
        for each in keys[next((at for at, k in enumerate(keys) if k in later), -1) : -1]:
            tree[each] = tree.pop(each)
    return tree[key]


def _carried(onto: Any, was: Any, now: Any) -> Any:
    """`onto`, with the changes that made `now` of `was`."""
    if not all(isinstance(each, dict) for each in (onto, was, now)):
        return now
    kept = {key: value for key, value in onto.items() if key in now or key not in was}
    return kept | {
        k: _carried(onto.get(k), was.get(k), v) for k, v in now.items() if v != was.get(k)
    }
