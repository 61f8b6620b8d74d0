"""The first draft of a ruleset or an overlay, for a designer to edit."""

import csv
import io
import os
import re
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from string import Template

from scathe.api.rules import inspect, load
from scathe.diagnostics import problem
from scathe.host.files import read_bytes, real_path, require_apart, require_free, write_file
from scathe.host.portable import path_from
from scathe.loading import bundled
from scathe.loading.rosters.cells import name_of
from scathe.loading.rosters.rows import RosterSheet
from scathe.loading.sources import is_yaml, locate
from scathe.loading.yaml_text.writer import scalar
from scathe.model.written import TRUTHS, Scalar
from scathe.roster_files import read_listings
from scathe.roster_files.columns import stats_in
from scathe.roster_files.starter_fight import fight_for
from scathe.semantics.checked_rules import Rules
from scathe.support.wording import capitalised, printable, shortened
from scathe.tables.notation.csv_escaping import guarded

STARTS = ("fight", "injuries")
_MOST_TRIES = 6  # each loads the base again


@dataclass(frozen=True)
class Starter:
    """`constant` is the one that an overlay patches."""

    file: Path
    rules: Rules
    constant: str | None = None
    assumed: tuple[str, ...] = ()
    copy: Path | None = None  # of a spreadsheet that was outside the file's folder


def start_ruleset(
    path: Path, extends: str | None = None, *, start: str = "injuries", overwrite: bool = False
) -> Starter:
    """Write a rule file at `path`. A path with no suffix is a folder, which gets a main file."""
    file = _file_at(path)
    base = _base(extends, file) if extends is not None else None
    make_folder_for(file)
    header = _header(
        _stem(file), [layer.id for layer in base.program.ruleset.layers] if base else []
    )
    if base and extends:
        header["extends"] = scalar(_reference(extends, file.parent))
        text, constant = _overlay(base, file, header)
    else:
        text, constant = _filled(start, header), None
    text = f"{bundled.schema_line()}\n{text}"
    rules = load(file, content=text)
    write_file(file, text.encode(), overwrite=overwrite)
    return Starter(file, rules, constant)


def starter_text(start: str, file: Path) -> str:
    """One of the `STARTS`."""
    return _filled(start, _header(_stem(file), bundled.rulesets()))


def house_rule_text(game: str, file: Path) -> str:
    """An overlay on a bundled game, which changes nothing yet."""
    main, header = bundled.rulesets()[game], _header(_stem(file), bundled.rulesets())
    name = game if locate(game, folder=file.parent) == main else path_from(file.parent, main)
    return _overlay_with("no_patch", header | {"extends": scalar(name)})


def start_from_sheet(path: Path, sheet: Path, *, overwrite: bool = False) -> Starter:
    """Write a fight for a spreadsheet of characters, which is copied if it is in another folder."""
    file, data = _file_at(path), read_bytes(sheet)
    require_apart(file, [sheet])
    require_free(file, overwrite=overwrite)
    folder, copy = real_path(file.parent), None
    if real_path(sheet).is_relative_to(folder):
        name = real_path(sheet).relative_to(folder).as_posix()
    else:
        name, copy = sheet.name, file.parent / sheet.name
    # --force is for the rule file. A spreadsheet that is there already may be the only copy.
    if copy and os.path.lexists(copy) and read_bytes(copy) != data:
        message = f"a copy of '{sheet}' is needed beside '{file}', but another '{copy}' is there"
        raise problem("file", message, None, "start from that one, or move it away")
    text, assumed = _fight(read_listings(data, str(sheet)), name, _stem(file))
    text = f"{bundled.schema_line()}\n{text}"
    rules = inspect(file, content=text, unsaved={file.parent / name: data}).require_rules()
    make_folder_for(file)
    if copy:
        write_file(copy, data, overwrite=True)
    write_file(file, text.encode(), overwrite=overwrite)
    return Starter(file, rules, None, assumed, copy)


def fight_texts(name: str, data: bytes) -> dict[str, str]:
    """As `start_from_sheet`, but it gives the texts by file name. The sheet comes back as CSV."""
    table, stem = _likeliest(read_listings(data, name)), Path(name).stem
    sheet, written = f"{stem}.csv", io.StringIO()
    rows = (table.headings, *(row.cells for row in table.rows))
    csv.writer(written, lineterminator="\n").writerows([guarded(c.text) for c in r] for r in rows)
    text, _ = _fight([table], sheet, stem)
    cells = written.getvalue()
    inspect(bundled.MAIN_FILE, content=text, unsaved={Path(sheet): cells}).require_rules()
    return {bundled.MAIN_FILE: text, sheet: cells}


def _likeliest(tables: list[RosterSheet]) -> RosterSheet:
    return max(tables, key=lambda table: len(stats_in(table).parts))


def _fight(tables: list[RosterSheet], sheet: str, stem: str) -> tuple[str, tuple[str, ...]]:
    table, roster = _likeliest(tables), name_of(Path(sheet).stem) or "fighters"
    parts, assumed = fight_for(table, sheet, roster, is_one_of_several=len(tables) > 1)
    if len(tables) > 1:
        assumed.insert(
            0, f"Of the file's {len(tables)} tables, '{shortened(table.title)}' is read."
        )
    lines = (textwrap.fill(printable(each), 96, subsequent_indent="  ") for each in assumed)
    comments = textwrap.indent("\n".join(f"- {line}" for line in lines), "# ")
    return _filled("sheet_fight", _header(stem) | parts | {"assumed": comments}), tuple(assumed)


def make_folder_for(file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot make the folder '{file.parent}': {error.strerror}"
        raise problem("file", message, None, "check the path and its permissions") from None


def _stem(file: Path) -> str:
    return real_path(file).parent.name if file.name == bundled.MAIN_FILE else file.stem


def _header(stem: str, taken: Collection[str] = ()) -> dict[str, str]:
    words = re.findall(r"[^\W_]+", stem) or ["my", "game"]
    words += ["house", "rules"] * ("-".join(words).lower() in taken)
    return {"id": scalar("-".join(words).lower()), "title": scalar(capitalised(" ".join(words)))}


def _file_at(path: Path) -> Path:
    if os.path.isdir(path) or not path.suffix:
        return path / bundled.MAIN_FILE
    if not is_yaml(path):
        fix = f"name it '{path.with_suffix('.yaml')}'"
        raise problem("file", f"'{path}' is not the name of a YAML file", None, fix)
    return path


def _base(extends: str, file: Path) -> Rules:
    base = load(extends)
    if not is_yaml(locate(extends)):
        fix = "turn a bare table into one with 'scathe import'"
        raise problem("overlay-base", f"'{extends}' is not a rule file", None, fix)
    require_apart(file, base.files)
    return base


def _reference(extends: str, folder: Path) -> str:
    """What names the base from the new file's folder, where a file could hide a bundled id."""
    main = locate(extends)
    if main == bundled.rulesets().get(extends) and main == locate(extends, folder=folder):
        return extends
    named = main.parent if os.path.isdir(extends) else main
    return path_from(folder, named)


def _overlay(base: Rules, file: Path, header: dict[str, str]) -> tuple[str, str | None]:
    """With the first change to a constant that brings no new fault."""
    for name, old, value in islice(_changes(base), _MOST_TRIES):
        text = _overlay_with("patch", header | {"name": name, "old": old, "value": value})
        found = inspect(file, content=text)
        if found.rules and len(found.diagnostics) <= len(base.warnings):
            return text, name
    for name, old in _single_values(base).items():
        # No safe new value is known, so the patch restates the old one.
        return _overlay_with("same_patch", header | {"name": name, "value": scalar(old)}), name
    return _overlay_with("no_patch", header), None


def _overlay_with(patch: str, values: dict[str, str]) -> str:
    return _filled("overlay", values | {"patch": _filled(patch, values)})


def _single_values(base: Rules) -> dict[str, str]:
    """The constants that are neither lists nor mappings, as they are written."""
    constants = base.program.ruleset.constants
    return {
        name: each.value.text for name, each in constants.items() if isinstance(each.value, Scalar)
    }


def _changes(base: Rules) -> Iterator[tuple[str, str, str]]:
    """Constants with a neighbouring value. Large numbers, where a step is gentle, come first."""
    written = {
        name: text
        for name, text in _single_values(base).items()
        if str(base.program.constants[name].variable.type) != "text"
    }
    numbers = {name: int(text) for name, text in written.items() if re.fullmatch(r"-?\d+", text)}
    for name in sorted(numbers, key=lambda name: abs(numbers[name]) < 4):
        yield from ((name, written[name], str(numbers[name] + step)) for step in (1, -1))
    for name, text in written.items():
        if text.lower() in TRUTHS:
            yield name, text, str(not TRUTHS[text.lower()]).lower()


def _filled(template: str, values: dict[str, str]) -> str:
    file = Path(__file__).with_name("templates") / f"{template}.yaml"
    return Template(file.read_text(encoding="utf-8")).substitute(values)
