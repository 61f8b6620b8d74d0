"""The files that an editor has open, and the rulesets that they belong to."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scathe.api.rules import inspect
from scathe.diagnostics import Diagnostic, ScatheError, Source, Span, errors_in
from scathe.editor.language.index import SymbolIndex, SymbolMention
from scathe.editor.texts import file_of
from scathe.host.files import read_source, real_path, stamp
from scathe.loading.bundled import MAIN_FILE
from scathe.loading.loader import SoundFiles
from scathe.loading.schema import load_schema
from scathe.loading.sources import is_yaml
from scathe.model.ruleset import SECTIONS
from scathe.rulebook import undescribed_rules

_TOP_KEY = re.compile(r"(?m)^([\w-]+) *:(?: +(.*))?$")
_FOLDERS_ABOVE = 4  # how far above a file its main file is looked for
_FOLDERS_SEARCHED = 2_000  # for overlays
_LINES_SET_ASIDE = 3


class Analysis:
    """One ruleset, checked. `program` is None if a file could not be read at all."""

    def __init__(self, main: Path, texts: Mapping[Path, str], sound: SoundFiles) -> None:
        self.main, self.texts, self._sound = main, dict(texts), sound
        found = inspect(main, unsaved=texts, sound=sound)
        self.program, self.rules, self._stopped_by = found.program, found.rules, found.stopped_by
        self.diagnostics, self.errors = found.diagnostics, errors_in(found.diagnostics)
        self.files = [real_path(file) for file in found.files]
        self._versions = self._versions_in(texts)

    def is_current(self, texts: Mapping[Path, str]) -> bool:
        return self._versions == self._versions_in(texts)

    def _versions_in(self, texts: Mapping[Path, str]) -> list[object]:
        return [texts[file] if file in texts else stamp(file) for file in self.files]

    def edited(self, changes: Mapping[Path, str]) -> "Analysis":
        return Analysis(self.main, {**self.texts, **changes}, self._sound)

    def salvaged(self, spared: str = "\0") -> "Analysis":
        """With the lines that stop all reading blanked out, unless they hold the word `spared`."""
        found = self
        for _ in range(_LINES_SET_ASIDE):
            span = found._stopped_by and found._stopped_by.span
            if not span or spared in (line := span.source.line(span.line)).text:
                break
            found = found.edited({file_of(span.source): blanked(line)})
        return found

    @cached_property
    def index(self) -> SymbolIndex | None:
        program = self.salvaged().program
        return SymbolIndex(program) if program else None

    @cached_property
    def hints(self) -> list[Diagnostic]:
        """At each rule that the player's edition has no prose for."""
        return undescribed_rules(self.rules) if self.rules else []


def blanked(line: Span) -> str:
    """The whole text, with spaces for one line, so that nothing else moves."""
    text = line.source.text
    return text[: line.start] + " " * len(line.text) + text[line.end :]


@lru_cache(maxsize=1024)
def _saved(file: Path, version: object) -> Source:
    with suppress(ScatheError):
        if os.path.isfile(file):
            return read_source(file)
    return Source(str(file), "")


class OpenFiles:
    """Every path here is a real path."""

    def __init__(self) -> None:
        self.folders: list[Path] = []
        self.texts: dict[Path, str] = {}
        self._mains: dict[Path, Path] = {}
        self._analyses: dict[Path, Analysis] = {}
        self._sound: SoundFiles = {}

    def edit(self, file: Path, text: str) -> None:
        if file not in self.texts:
            self.forget()  # it may be the file that another one was missing
        self.texts[file] = re.sub("\r\n?", "\n", text)

    def close(self, file: Path) -> None:
        self.texts.pop(file, None)
        self._mains.pop(file, None)
        self._sound.clear()
        self.forget()

    def forget(self) -> None:
        """For when files have come or gone."""
        self._analyses.clear()

    def source(self, file: Path) -> Source:
        """Empty, if the file cannot be read."""
        text = self.texts.get(file)
        return _saved(file, stamp(file)) if text is None else Source(str(file), text)

    def main_of(self, file: Path) -> Path | None:
        """The file that includes this one, or itself if it is a ruleset. Other YAML has none."""
        for folder in file.parents[:_FOLDERS_ABOVE]:
            name = re.escape(file.relative_to(folder).as_posix())
            for other in self._files_in(folder):
                text = self.source(other).text if other != file else ""
                listed = re.search(r"(?m)^include *:.*(?:\n(?:[ #-].*)?)*", text)
                entry = rf"(?m)^[^#\n]*(?<![\w./-])(?:\./)?{name}(?![\w.-])"
                if listed and re.search(entry, listed[0]) and _is_ruleset(other, text):
                    return other
        if _is_ruleset(file, self.source(file).text):
            self._mains[file] = file
        # A ruleset stays one while its header is being retyped.
        return self._mains.get(file)

    def analysis(self, file: Path) -> Analysis | None:
        if not (main := self.main_of(file)):
            return None
        if main not in self._analyses or not self._analyses[main].is_current(self.texts):
            self._analyses[main] = Analysis(main, self.texts, self._sound)
        return self._analyses[main]

    def analyses(self) -> list[Analysis]:
        """Those of the open files."""
        return list(dict.fromkeys(filter(None, map(self.analysis, self.texts))))

    def near(self, file: Path) -> list[Analysis]:
        """The rulesets that may read this file: its own, and every overlay that can be found."""
        nearby = [*self.texts, *self._files_in(file.parent)]
        for folder in self.folders:
            nearby += (other for inner in _folders_in(folder) for other in self._files_in(inner))
        overlays = [
            other
            for other in dict.fromkeys(nearby)
            if re.search("(?m)^extends *:", self.source(other).text)
        ]
        return list(filter(None, map(self.analysis, [file, *overlays])))

    def _files_in(self, folder: Path) -> list[Path]:
        files = {file for file in self.texts if file.parent == folder}
        with suppress(OSError, ValueError):
            files |= {real_path(f) for f in folder.iterdir() if is_yaml(f)}
        return sorted(files, key=lambda file: (file.name != MAIN_FILE, file))


class Cursor(NamedTuple):
    """An offset in the text of a file, which is given by its real path."""

    files: OpenFiles
    file: Path
    offset: int

    @property
    def source(self) -> Source:
        return self.files.source(self.file)

    @property
    def analysis(self) -> Analysis | None:
        return self.files.analysis(self.file)

    @property
    def symbol_index(self) -> SymbolIndex | None:
        return found.index if (found := self.analysis) else None

    @property
    def mentions(self) -> list[SymbolMention]:
        """All those in the file."""
        return index.mentions[self.file] if (index := self.symbol_index) else []

    @property
    def mention(self) -> SymbolMention | None:
        return next((m for m in self.mentions if m.span.start <= self.offset <= m.span.end), None)


def _folders_in(folder: Path) -> Iterator[Path]:
    for parent, inner, _ in islice(os.walk(folder), _FOLDERS_SEARCHED):
        inner[:] = [name for name in inner if not name.startswith(".") and name != "node_modules"]
        yield Path(parent)


def _is_ruleset(file: Path, text: str) -> bool:
    """By the look of its lines, since a file that is being typed is seldom sound YAML."""
    top = dict(_TOP_KEY.findall(text))
    strange = top.keys() - load_schema()["properties"].keys()
    has_rules = bool(top.keys() & {*SECTIONS, "extends", "include"})
    if re.match(r"[\"']?\d+\b", top.get("format", "")):
        return not strange or (has_rules and "id" in top)
    is_named = file.name == MAIN_FILE and not top
    return (
        is_named
        or "ruleset.schema.json" in text[:500]
        or (has_rules and "id" in top and not strange)
    )
