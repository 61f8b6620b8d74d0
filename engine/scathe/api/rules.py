"""Loading and checking rulesets and bare tables."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from scathe.diagnostics import Diagnostic, Problems, ScatheError, errors_in, problem
from scathe.host.files import decode, read_bytes, read_source
from scathe.loading import bundled
from scathe.loading.arguments import as_pairs
from scathe.loading.entries import text_of
from scathe.loading.loader import Loader, SoundFiles
from scathe.loading.settings import apply_settings
from scathe.loading.sniffing import is_rule_file
from scathe.loading.sources import Sources, as_bytes
from scathe.loading.yaml_text.reader import top_of
from scathe.model.ruleset import SECTIONS as SECTIONS
from scathe.model.ruleset import Reading, Ruleset
from scathe.roster_files import read_listings
from scathe.semantics.checked_rules import Rules as Rules
from scathe.semantics.checked_rules import Settings as Settings
from scathe.semantics.checked_rules import as_flags
from scathe.semantics.checking.checker import check_ruleset
from scathe.semantics.program import Program

if TYPE_CHECKING:
    from scathe.tables.corrections import Correction

Name = str | PathLike[str]


@dataclass
class Inspection:
    """All that checking found. `rules` is None if any diagnostic is an error."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    rules: Rules | None = None
    tables: dict[str, int] = field(default_factory=dict)  # the number of rows in each
    files: list[Path] = field(default_factory=list)  # every file that was read
    program: Program | None = field(default=None, repr=False)
    stopped_by: Diagnostic | None = field(default=None, repr=False)  # and so there is no `program`

    def require_rules(self) -> Rules:
        if self.rules is None:
            raise ScatheError(self.diagnostics)
        return self.rules

    @property
    def readings(self) -> dict[str, Reading]:
        """What was taken for the dice, the bands and the text of each bare table."""
        tables = self.program.ruleset.tables if self.program else {}
        return {name: table.reading for name, table in tables.items() if table.reading}


def inspect(
    ruleset: Name,
    *,
    overlays: Iterable[Name] = (),
    settings: Settings | None = None,
    roll: str | None = None,
    corrections: Sequence[Correction] = (),
    content: str | bytes | None = None,
    examples: bool = True,
    unsaved: Mapping[Path, str | bytes] | None = None,
    sound: SoundFiles | None = None,
) -> Inspection:
    """Load and check without raising.

    `ruleset` is a bundled id, or the path of a rule file, its folder, a zip or a bare table. With
    `content`, it only names that text. `roll` gives the dice of a bare table that names none,
    and `corrections` settle how one is read.
    Without `examples`, they are left out unchecked, which loads faster. `unsaved` holds an
    editor's texts by path, each read in place of that file, whether main, included or extended.
    An editor keeps `sound` between checks, so that only the files that changed are parsed again.
    """
    problems, found = Problems(), Inspection()
    overlays, pairs = [str(overlay) for overlay in overlays], []
    try:
        pairs = as_pairs(settings or {})
        names, applied = [str(ruleset), *overlays], pairs
        is_zip = content is None and names[0].lower().endswith(".zip") and Path(ruleset).is_file()
        if is_zip:
            from scathe.loading.parcels import from_zip

            # It stands for a folder, with what was stacked and set when it was made.
            parcel = from_zip(read_bytes(Path(ruleset)), names[0])
            unsaved = {Path(ruleset, name): data for name, data in parcel.files.items()}
            names[:1] = parcel.names_in(Path(ruleset))
            applied = as_pairs({**parcel.settings, **(settings or {})})
        loader = Loader(problems, examples, Sources(unsaved), read_listings, sound)
        found.files = loader.files
        with _collector_paused():
            model = _read(names[0], names[1:], roll, corrections, content, loader)
            found.files += [Path(ruleset)] * is_zip
            found.program = check_ruleset(apply_settings(model, applied, problems), problems)
        found.tables = {name: len(table.rows) for name, table in found.program.tables.items()}
        found.diagnostics = problems.sorted()
    except ScatheError as error:
        found.diagnostics = list(dict.fromkeys([*problems.sorted(), *error.diagnostics]))
        found.stopped_by = next(iter(error.diagnostics), None)
    if found.program and not errors_in(found.diagnostics):
        words = [str(ruleset), *(word for overlay in overlays for word in ("--with", overlay))]
        words += [*(("--roll", roll) if roll else ()), *as_flags(pairs)]
        words += [word for each in corrections for word in each.as_flags()]
        found.rules = Rules(found.program, found.diagnostics, found.files, tuple(words))
    return found


class _Options(TypedDict, total=False):
    overlays: Iterable[Name]
    settings: Settings | None
    roll: str | None
    corrections: Sequence[Correction]
    content: str | bytes | None


def load(ruleset: Name, **options: Unpack[_Options]) -> Rules:
    """As `inspect`, but gives the rules, or raises a ScatheError that holds the diagnostics."""
    return inspect(ruleset, **options).require_rules()


def check(ruleset: Name, **options: Unpack[_Options]) -> list[Diagnostic]:
    """As `inspect`, but gives only the diagnostics."""
    return inspect(ruleset, **options).diagnostics


def rulesets() -> list[dict[str, str]]:
    """The bundled games: each one's `id`, `title`, `description`, `source` and `extends`."""
    tops = (top_of(read_source(path)) for path in bundled.rulesets().values())
    keys = ("id", "title", "description", "source", "extends")
    return [{key: text_of(top, key) for key in keys} for top in tops]


def require_unzipped(name: Name) -> None:
    """For whatever changes a ruleset's files, or names them in another."""
    if str(name).lower().endswith(".zip"):
        fix = "unzip it, and name the rule file in it"
        raise problem("file", f"'{name}' is a zip, whose rules can only be read", None, fix)


def for_one_thread(rules: Rules) -> Rules:
    """The same rules with a machine of their own, since a machine runs one thing at a time."""
    return Rules(rules.program, rules.warnings, rules.files, rules.arguments)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading only builds, and each collection would walk all that it has built so far."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read(
    name: str,
    overlays: list[str],
    roll: str | None,
    corrections: Sequence[Correction],
    content: str | bytes | None,
    loader: Loader,
) -> Ruleset:
    sources = loader.sources
    path = sources.locate(name) if content is None else Path(name)
    loader.files += [path] * (content is None)
    data = sources.read_bytes(path) if content is None else as_bytes(content, name)
    if is_rule_file(path.name, data):
        if corrections:
            message = f"'{name}' is a rule file, and only a bare table's reading can be corrected"
            raise problem("table-format", message, None, "change the table in the file")
        text = decode(data, str(path) if content is None else name)
        return loader.load(path, [sources.locate(overlay) for overlay in overlays], text)
    if overlays:
        raise problem(
            "overlay-base",
            "an overlay needs a ruleset, not a bare table",
            None,
            "run 'scathe import' first",
        )
    from scathe.roster_files.hints import pointing_to_rosters
    from scathe.tables.reading import files_beside, find_tables, linked

    with pointing_to_rosters(data, name):
        found = find_tables(data, name, roll, loader.problems, corrections)
        return linked(found, loader.problems, files_beside(path) if content is None else ()).ruleset
