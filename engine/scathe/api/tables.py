"""Bringing bare tables in as rule files, and writing tables out for other tools."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scathe.api.rules import Name, inspect, load
from scathe.diagnostics import Diagnostic, Problems, ScatheError, advice, errors_in, problem
from scathe.host.files import read_bytes, require_apart
from scathe.host.portable import path_from
from scathe.loading.sniffing import is_rule_file
from scathe.model.ruleset import Ruleset, Table
from scathe.semantics.checked_rules import Rules
from scathe.semantics.checking.checker import check_ruleset
from scathe.support.wording import listing, plural, suggest
from scathe.tables.corrections import Correction

if TYPE_CHECKING:
    from scathe.tables.reading import TableFile


@dataclass(frozen=True)
class Conversion:
    """The text of a converted file, and what was found or lost on the way."""

    text: str
    diagnostics: list[Diagnostic]


def import_tables(
    file: Name,
    *,
    roll: str | None = None,
    corrections: Sequence[Correction] = (),
    table: str | None = None,
    into: Name | None = None,
    replace: str | None = None,
    content: str | bytes | None = None,
    destination: Name | None = None,
    beside: Mapping[str, bytes] | None = None,
) -> Conversion:
    """A file's bare tables, or only `table`, as a rule file. Nothing is written to disk.

    Gaps and overlaps come back as diagnostics beside the text. With `into` and `replace`, the
    text is an overlay on that ruleset, and one that would not load raises a ScatheError.
    `destination` is where the caller will save it, so that it can find its base from there.
    A result may name a table of another file in the folder, or with `content`, of one in `beside`.
    """
    from scathe.tables.importing.rule_file import ruleset_text, unwritten

    if (into is None) != (replace is None):
        raise problem(
            "replaced-table", "'into' and 'replace' go together", None, "give both or neither"
        )
    if destination and content is None:
        require_apart(Path(destination), [Path(file)])
    problems = Problems()
    read = _read(str(file), roll, corrections, content, beside or {}, problems)
    found = read.ruleset
    if destination and content is None:
        require_apart(Path(destination), map(Path, read.neighbours))
    if into is not None and replace is not None:
        new = _only_table(found, table)
        text = _overlay(found, new, str(into), replace, destination, problems)
    else:
        if table is not None:
            one = _named_table(found, table)
            found = Ruleset(
                id=found.id, title=one.label, source=found.source, tables={one.name: one}
            )
        check_ruleset(found, problems)
        tables = list(found.tables.values())
        text = ruleset_text(found, tables, read.links)
        for each in unwritten(read.links, tables):
            problems.add(each)
    return Conversion(text, problems.sorted())


def export_tables(rules: Rules, to: str, table: str | None = None) -> Conversion:
    """Every table, or only `table`, as `markdown`, `csv` or `foundry`."""
    from scathe.tables.exporting.writing import FORMATS, write_tables

    if to not in FORMATS:
        raise problem("unknown-name", f"cannot write tables as '{to}'", None, suggest(to, FORMATS))
    ruleset = rules.program.ruleset
    tables = list(ruleset.tables.values()) if table is None else [_named_table(ruleset, table)]
    if not tables:
        raise problem("no-table", f"'{rules.id}' has no tables", None, "export its rulebook")
    problems = Problems()
    return Conversion(write_tables(tables, ruleset, to, problems), problems.sorted())


def _read(
    name: str,
    roll: str | None,
    corrections: Sequence[Correction],
    content: str | bytes | None,
    beside: Mapping[str, bytes],
    problems: Problems,
) -> "TableFile":
    from scathe.roster_files.hints import pointing_to_rosters
    from scathe.tables.reading import files_beside, find_tables, linked

    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    data = read_bytes(Path(name)) if data is None else data
    if is_rule_file(name, data):
        fix = "use it as it is, or take its tables out with 'scathe export'"
        raise problem("no-table", f"'{name}' is a rule file already", None, fix)
    try:
        with pointing_to_rosters(data, name):
            others = files_beside(Path(name)) if content is None else beside.items()
            return linked(find_tables(data, name, roll, problems, corrections), problems, others)
    except ScatheError as error:  # the notes say why each table was passed over
        raise ScatheError(dict.fromkeys([*problems.sorted(), *error.diagnostics])) from None


def _overlay(
    found: Ruleset,
    new: Table,
    into: str,
    replace: str,
    destination: Name | None,
    problems: Problems,
) -> str:
    from scathe.tables.importing.overlay import overlay_text

    rules = load(into)
    base = rules.program.ruleset
    if base.document is None:
        raise problem("overlay-base", f"'{into}' is a bare table", None, "name a ruleset")
    path = Path(destination or "<overlay>.yaml")
    require_apart(path, rules.files)
    extends = into
    if os.path.exists(into):
        extends = path_from(path.parent, Path(into))
    text = overlay_text(found, new, base, _named_table(base, replace), extends, problems)
    problems.raise_errors()
    merged = inspect(path, content=text)
    if merged.rules is None:
        errors = errors_in(merged.diagnostics)
        message = f"no overlay is written, because '{base.id}' would not load with this table"
        fix = "mend the table as the errors above say, then import it again"
        raise ScatheError([*errors, Diagnostic("replaced-table", message, new.span, fix)])
    for warning in merged.diagnostics:
        if warning.file == str(path):
            problems.add(warning)
    return text


def _named_table(ruleset: Ruleset, name: str) -> Table:
    """A table by its name or its title."""
    titled = [table for table in ruleset.tables.values() if table.label.lower() == name.lower()]
    if name not in ruleset.tables and len(titled) != 1:
        fix = suggest(name, ruleset.tables) or "it has none"
        raise problem("unknown-name", f"'{ruleset.id}' has no table '{name}'", None, fix)
    return ruleset.tables.get(name) or titled[0]


def _only_table(found: Ruleset, name: str | None) -> Table:
    if name is not None:
        return _named_table(found, name)
    if len(found.tables) > 1:
        message = f"the file has {plural(len(found.tables), 'table')}, and only one can be used"
        fix = f"choose {listing(list(found.tables), 'or')} with " + advice.option("table")
        raise problem("ambiguous-table", message, None, fix)
    return next(iter(found.tables.values()))
