"""A ruleset's files, its base and its overlays, merged into one model."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from scathe.diagnostics import Diagnostic, Problems, ScatheError, Source, Span, advice, problem
from scathe.host.files import real_path
from scathe.loading.entries import braced, build_entry, scalars, text_of
from scathe.loading.gained_names import clashes, renamed
from scathe.loading.likeness import require_rules
from scathe.loading.long_form import expand_section
from scathe.loading.overlays import Merger, Sections
from scathe.loading.rosters.merging import ReadListings, RosterFiles
from scathe.loading.rosters.rows import RosterSheet
from scathe.loading.schema import validate
from scathe.loading.sources import DISK, Sources, is_yaml, rule_files
from scathe.loading.yaml_text.reader import read_yaml, top_of
from scathe.model.ruleset import SECTIONS, Layer, Ruleset
from scathe.model.written import Mapping, Pair, Scalar, Written
from scathe.support import limits
from scathe.support.wording import suggest

_HEADER = ("id", "title", "description", "source")

SoundFiles = dict[str, Mapping]  # those that were read without a fault, by name


class Loader:
    """Loads one ruleset. `files` lists what it read, even after it has failed.

    The readers of spreadsheets lie in a higher layer, so a roster's file needs `read_listings`.
    """

    def __init__(
        self,
        problems: Problems,
        examples: bool = True,
        sources: Sources = DISK,
        read_listings: ReadListings | None = None,
        sound: SoundFiles | None = None,
    ) -> None:
        self.read_listings = read_listings
        self.sources = sources
        self.problems = problems
        self.examples = examples
        self.files: list[Path] = []
        self.sound = {} if sound is None else sound
        self.sections: Sections = {section: {} for section in SECTIONS}
        self.broken: set[str] = set()
        self.merger = Merger(self.sections, self.broken, problems)
        self.rosters = RosterFiles(self.merger, self._listings)
        self.layers: list[Layer] = []
        self.header = dict.fromkeys(_HEADER, "")
        self._braced: dict[str, Scalar] = {}
        self._mains: list[Path] = []
        self._gained: set[str] = set()

    def load(
        self, main: Path, overlays: Iterable[Path] = (), text: Source | None = None
    ) -> Ruleset:
        """With `text`, `main` only names it."""
        self._layer(main, None, stacked=False, text=text)
        for overlay in overlays:
            self._layer(overlay, None, stacked=True)
            self.header["id"] = "+".join(layer.id for layer in self.layers)
            self.header["title"] = " + ".join(layer.title for layer in self.layers)
        return self._build()

    def _layer(
        self, path: Path, named_at: Span | None, stacked: bool, text: Source | None = None
    ) -> None:
        if real_path(path) in self._mains:
            message = f"'{path}' is loaded twice" if stacked else f"'{path}' extends itself"
            fix = "name it once" if stacked else "point 'extends' at a different ruleset"
            raise problem("cycle", message, named_at, fix)
        self._mains.append(real_path(path))
        document = self._read(text or self._open(path, named_at))
        self._require_header(document)
        base = document.scalar("extends")
        if base and stacked:
            self._require_loaded(base, path.parent)
        elif base:
            self._layer(self._base_file(base, path.parent), base.span, stacked=False)
        elif not stacked:
            self._refuse(document, ("remove", "add", "patch"), "needs a ruleset to change")
        name = text_of(document, "id")
        overlay = name if self.layers else None
        self.sections["examples"].clear()
        for removed in scalars(document.get("remove")) if overlay else ():
            # The base's examples are gone already.
            if removed.text.partition(".")[0] != "examples":
                self.merger.apply("remove", removed, None, name)
        self.rosters.drop_removed()
        parts = [document, *self._included(document, path.parent)]
        if any(each in part.span.text for part in parts for each in self._gained):
            self._give_up_names(parts)
        self._gained |= {each.text for each in scalars(document.get("gained"))}
        for part in parts:
            for section in SECTIONS:
                if (entries := part.get(section)) is not None:
                    expanded = expand_section(section, entries, self.problems)
                    self.merger.declare(section, expanded.as_mapping(), overlay)
        sources = [part.span.source for part in parts]
        for verb in ("add", "patch") if overlay else ():
            for target, value in document.pairs_of(verb):
                if target.text.startswith("profiles."):  # it may be a row of this layer's roster
                    sources += self.rosters.update(path.parent, overlay)
                self.merger.apply(verb, target, value, name)
            self._validate_edits()
        self.merger.follow_casts(sources)
        sources += self.rosters.update(path.parent, overlay)
        title = text_of(document, "title") or name
        self.header |= {key: text_of(document, key) for key in _HEADER if text_of(document, key)}
        self.header["title"] = title
        self._braced |= braced(document, "description", "source")
        self.layers.append(Layer(name, title, tuple(sources)))

    def _give_up_names(self, overlay: list[Mapping]) -> None:
        for name, span in clashes(self._merged(), overlay).items():
            if name in self._gained:
                self._gained.remove(name)
                new = f"base_{name}"
                self.sections |= {k: renamed(each, name, new) for k, each in self.sections.items()}
                message = f"the base has '{name}' too, and calls it '{new}' under this overlay"
                fix = "to change the base's instead, use 'patch'"
                self.problems.add(Diagnostic("duplicate-name", message, span, fix, "note"))

    def _merged(self) -> Mapping:
        whole = self.layers[0].sources[0].whole()
        sections = self.sections.items()
        return Mapping({k: Pair(Scalar(k, whole), Mapping(v, whole)) for k, v in sections}, whole)

    def _open(self, file: Path, named_at: Span | None) -> Source:
        self._note(file, named_at)
        return self._text_of(file, named_at)

    def _text_of(self, file: Path, named_at: Span | None) -> Source:
        """A rule file may name any file, and a diagnostic would quote it."""
        source = self.sources.read(file, named_at)
        if named_at and not self.sources.is_unsaved(file):
            require_rules(source, named_at)
        return source

    def _note(self, file: Path, named_at: Span | None) -> None:
        self.files.append(file)
        if len(self.files) > limits.FILES:
            message = f"the ruleset spans more than the limit of {limits.FILES} files"
            raise problem("limit", message, named_at, "join some of them")

    def _listings(self, name: Scalar, folder: Path) -> list[RosterSheet]:
        assert self.read_listings
        path = folder / name.text
        if not self._is_inside(path, folder):
            near = (each.name for each in folder.glob("*.*") if not is_yaml(each))
            fix = "for a list of profiles, put brackets around it" if not path.suffix else ""
            fix = suggest(name.text, near, fix or "move it there")
            message = f"'{name.text}' is not a file in the ruleset's folder"
            raise problem("file", message, name.span, fix)
        if path not in self.files:
            self._note(path, name.span)
        return self.read_listings(self.sources.read_bytes(path, name.span), str(path))

    def _read(self, file: Source) -> Mapping:
        if (known := self.sound.get(file.name)) and known.span.source.text == file.text:
            return known
        found = Problems()
        try:
            document = self._document(file, found)
        except ScatheError as error:
            self._report(found, list(error.diagnostics))
            raise
        self._report(found, found.errors())
        if not found:
            self.sound[file.name] = document
        return document

    def _report(self, found: Problems, errors: list[Diagnostic]) -> None:
        """A slip misplaces what follows it, so it is reported alone."""
        if errors:
            from scathe.loading.yaml_text.slips import blame

            if slip := blame(errors, _is_sound):
                raise ScatheError([slip])
        for diagnostic in found.sorted():
            self.problems.add(diagnostic)

    def _document(self, file: Source, found: Problems) -> Mapping:
        document = read_yaml(file, found, surrogates=False)
        if not isinstance(document, Mapping):
            fix = "a rule file starts with 'format: 1' and 'id: my-game'"
            raise problem("shape", "this is not a rule file", document.span, fix)
        if document.pairs.keys() >= {"save", "characters"}:
            fix = "name the ruleset first" + advice.at_terminal(", and pass this file to --save")
            raise problem("save", "this is a saved game, not a ruleset", document.span, fix)
        version = document.scalar("format")
        if version and re.fullmatch(r"[2-9]|[1-9]\d+", version.text):
            message = f"this file is in format {version.text}, and this scathe reads format 1"
            raise problem("format", message, version.span, "upgrade scathe")
        return self._sound_part(document if self.examples else document.without("examples"), found)

    def _sound_part(self, document: Mapping, problems: Problems) -> Mapping:
        """The document without the entries that the schema refuses."""
        mended, faulty = validate(document, "ruleset", problems)
        value = mended.as_mapping()
        for key, *inner in faulty:
            pair = value.pairs.get(str(key))
            if pair is None:
                continue
            if key in ("extends", "include"):
                problems.raise_errors()
            if key in SECTIONS and inner and (entries := pair.value.as_mapping()).pairs:
                self.broken.add(str(inner[0]))
                value = value.with_value(pair.key, entries.without(str(inner[0])))
            elif key not in ("format", "id"):
                self.broken.update(re.findall(r"\w+", pair.span.text))
                value = value.without(str(key))
        return value

    def _validate_edits(self) -> None:
        for section, name in sorted(self.merger.touched):
            if pair := self.sections[section].get(name):
                span = pair.key.span
                entry = Pair(Scalar(section, span), Mapping({name: pair}, span))
                sound = self._sound_part(Mapping({section: entry}, span), self.problems)
                entries = sound.pairs[section].value
                expanded = expand_section(section, entries, self.problems).as_mapping()
                if expanded.pairs:
                    self.sections[section][name] = expanded.pairs[name]
                else:
                    del self.sections[section][name]
        self.merger.touched.clear()

    def _require_header(self, document: Mapping) -> None:
        start = Span(document.span.source, document.span.start, document.span.start)
        for key, line in (("format", "format: 1"), ("id", "id: my-game")):
            if key not in document.pairs:
                fix = f"add the line '{line}' at the top"
                self.problems.error("missing-key", f"the file needs '{key}'", start, fix)

    def _require_loaded(self, base: Scalar, folder: Path) -> None:
        ids = [layer.id for layer in self.layers]
        if base.text in ids:
            return
        file = self._base_file(base, folder)
        if real_path(file) in self._mains[:-1]:
            return
        if text_of(top_of(self._text_of(file, base.span)), "id") not in ids:
            message = f"this overlay is for '{base.text}', which is not loaded"
            fix = f"use it with '{base.text}', or change 'extends' to '{ids[0]}'"
            raise problem("overlay-base", message, base.span, fix)

    def _included(self, document: Mapping, folder: Path) -> Iterable[Mapping]:
        names, read = list(scalars(document.get("include"))), set(map(real_path, self.files))
        for name in names:
            path = folder / name.text
            if not is_yaml(path) or not self._is_inside(path, folder):
                if "\n" in name.span.text.strip():
                    fix = "line it up with the other files, and start it with '- '"
                    where = name.span.source.line(name.span.line + 1)
                    raise problem("yaml", "this line is read as more of the line above", where, fix)
                near = rule_files(folder, [*self.files, *(folder / each.text for each in names)])
                message = f"'{name.text}' is not a YAML file in the ruleset's folder"
                raise problem("file", message, name.span, suggest(name.text, near, "move it there"))
            if (real := real_path(path)) in read:
                raise problem("cycle", f"'{name.text}' is read twice", name.span, "list it once")
            read.add(real)
            part = self._read(self._open(path, name.span))
            others = [key for key in part.pairs if key not in (*SECTIONS, *_HEADER, "format")]
            self._refuse(part, others, f"belongs in {document.span.source.name}")
            yield part

    def _refuse(self, document: Mapping, keys: Iterable[str], reason: str) -> None:
        for key in keys:
            if pair := document.pairs.get(key):
                fix = "add 'extends: the-ruleset'" if "needs" in reason else "move it there"
                self.problems.error("unknown-key", f"'{key}' {reason}", pair.key.span, fix)

    def _build(self) -> Ruleset:
        built: dict[str, dict[str, object]] = {section: {} for section in SECTIONS}
        for section, entries in self.sections.items():
            for name, pair in entries.items():
                with self.problems.gathering():
                    built[section][name] = build_entry(section, pair, self.merger.own_keys(section))
                if name not in built[section]:
                    self.broken.add(name)
                # Two members with no comma between them are one bad name, not many unknown ones.
                for member in scalars(pair.value.as_mapping().get("members")):
                    self.broken.update(words if (words := member.text.split())[1:] else ())
        ruleset = Ruleset(
            **self.header,  # type: ignore[arg-type]
            **built,  # type: ignore[arg-type]
            braced=tuple(
                (key, prose)
                for key, prose in self._braced.items()
                if prose.text.strip() == self.header[key]  # a later layer may have replaced it
            ),
            broken=frozenset(self.broken),
            layers=tuple(self.layers),
            changes=tuple(self.merger.changes),
            document=self._merged(),
        )
        return replace(ruleset, rosters=self.rosters.completed(ruleset))

    def _base_file(self, base: Scalar, folder: Path) -> Path:
        file = self.sources.locate(base.text, base.span, folder, self.files)
        if not is_yaml(file):
            fix = "name a .yaml file, a ruleset's folder or a bundled id"
            raise problem("file", f"'{base.text}' is not a rule file", base.span, fix)
        return file

    def _is_inside(self, path: Path, folder: Path) -> bool:
        try:
            return real_path(path).is_relative_to(real_path(folder)) and self.sources.is_file(path)
        except (OSError, ValueError):
            return False


def _is_sound(document: Written) -> bool:
    """Whether part of a file has the right shape, whatever its names and expressions mean."""
    found = Problems()
    with found.gathering():
        validate(document, "ruleset", found)
        found.raise_errors()
        for section, (_, entries) in document.as_mapping().pairs.items():
            if section in SECTIONS:
                for pair in expand_section(section, entries, found).as_mapping().pairs.values():
                    build_entry(section, pair)
    return not found
