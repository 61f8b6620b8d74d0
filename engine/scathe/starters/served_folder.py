"""The rulesets in a folder, and new ones made there. No file is ever written over."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

from scathe.api.rules import inspect
from scathe.api.tables import import_tables
from scathe.diagnostics import ScatheError, problem
from scathe.host.files import decode, read_bytes, real_path, write_file
from scathe.loading import bundled
from scathe.loading.likeness import looks_like_rules
from scathe.loading.parcels import main_of
from scathe.loading.sources import is_yaml
from scathe.starters.first_drafts import fight_texts, house_rule_text, make_folder_for, starter_text

SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

_MOST_LISTED = 200
_LONGEST_STEM = 60
_ID = re.compile(r"""(?m)(?:^ *|[{,]\s*)["']?id["']? *:""")
_NOT_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")


class Upload(NamedTuple):
    name: str
    data: bytes


def _is_inside(file: Path, folder: Path) -> bool:
    """Whether it is a file there, and no link that leads out."""
    places = (real_path(each) for each in (file, file.parent))
    return os.path.isfile(file) and all(each.is_relative_to(real_path(folder)) for each in places)


def is_ruleset(file: Path, folder: Path) -> bool:
    """A main file, and not a part that one includes."""
    with suppress(ScatheError):
        return _is_inside(file, folder) and _is_main(Upload(file.name, read_bytes(file)))
    return False


def rulesets_in(folder: Path) -> list[Path]:
    """There, or one folder down."""
    files = chain(_files(folder, "*"), _files(folder, "*/*"))
    named = islice((file for file in files if is_yaml(file)), _MOST_LISTED)
    return sorted(file for file in named if is_ruleset(file, folder))


def sheets_in(folder: Path) -> list[Path]:
    named = (file for file in _files(folder, "*") if file.suffix.lower() in SHEETS)
    return sorted(file for file in islice(named, _MOST_LISTED) if _is_inside(file, folder))


def new_ruleset(folder: Path, start: str, title: str) -> Path:
    """`start` is one of `first_drafts.STARTS`."""
    file = _free(folder, title, ".yaml")
    return _write(file, starter_text(start, file).encode())


def new_house_rule(folder: Path, game: str, text: str | None = None) -> Path:
    """On a bundled game. Without `text`, it changes nothing yet."""
    file = _free(folder, f"{game} house rules", ".yaml")
    return _write(file, (text or house_rule_text(game, file)).encode())


def new_copy(folder: Path, game: str) -> Path:
    """Of a bundled game, with its comments and examples."""
    home = bundled.rulesets()[game].parent
    files = {f.relative_to(home).as_posix(): read_bytes(f) for f in home.rglob("*.yaml")}
    return _new_folder(folder, f"my {game}", files) / bundled.MAIN_FILE


def taken_in(folder: Path, uploads: list[Upload]) -> Path:
    """The main file of what was dropped: rules, a spreadsheet of characters, or roll tables."""
    first, *others = uploads
    if not others and not is_yaml(first.name):
        return _from_table(folder, first)
    mains = {each.name: each.data for each in uploads if _is_main(each)}
    if not (main := main_of(mains)):
        message = f"'{first.name}' is not a ruleset" if not others else "none of those is a ruleset"
        fix = "drop one spreadsheet or table, or a file with 'format: 1' and an 'id' with its parts"
        raise problem("file", message, None, fix)
    if not others:
        return _kept(folder, first)
    parts = {each.name: each.data for each in uploads if _is_part(each.name)}
    if left := [each.name for each in uploads if each.name not in parts]:
        raise problem("file", f"'{left[0]}' is no rule file or spreadsheet", None, "leave it out")
    title = "my game" if main == bundled.MAIN_FILE else Path(main).stem
    return _new_folder(folder, title, parts) / main


def _from_table(folder: Path, upload: Upload) -> Path:
    name = Path(upload.name)
    file = _free(folder, name.stem, ".yaml")
    try:
        return _write(file, import_tables(upload.name, content=upload.data).text.encode())
    except ScatheError as error:
        if not any("'rosters'" in each.fix for each in error.diagnostics):
            raise
    is_csv = name.suffix.lower() == ".csv"
    sheet = _free(folder, name.stem, ".csv", upload.data if is_csv else None)
    texts = fight_texts(sheet.stem + name.suffix, upload.data)
    rules, cells = texts[bundled.MAIN_FILE], texts[sheet.name].encode()
    # The designer's own file is kept as it is, wherever that reads as well.
    if is_csv and inspect(file, content=rules, unsaved={sheet: upload.data}).rules:
        cells = upload.data
    if not (os.path.lexists(sheet) and read_bytes(sheet) == cells):
        _write(sheet, cells)
    return _write(file, rules.encode())


def _kept(folder: Path, upload: Upload) -> Path:
    """A file that is there already is only opened."""
    name = Path(upload.name)
    if _holds(folder, folder / name, upload.data):
        return folder / name
    return _write(_free(folder, name.stem, name.suffix.lower()), upload.data)


def _is_main(upload: Upload) -> bool:
    if not is_yaml(upload.name):
        return False
    source = decode(upload.data, upload.name)
    return bool(_ID.search(source.text)) and looks_like_rules(source)


def _is_part(name: str) -> bool:
    is_plain = name.isprintable() and not re.search(r'^\.|[<>:"/\\|?*]', name)
    return is_plain and (is_yaml(name) or Path(name).suffix.lower() in SHEETS)


def _files(folder: Path, pattern: str) -> Iterator[Path]:
    with suppress(OSError):
        for file in folder.glob(pattern):
            if not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts):
                yield file


def _free(folder: Path, title: str, suffix: str, same: bytes | None = None) -> Path:
    """A name that nothing has, or else a file that holds the `same` already."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_STEM] or "my-game"
    stem = f"my-{stem}" if _NOT_ON_WINDOWS.fullmatch(stem) or stem == "ruleset" else stem
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path) or _holds(folder, path, same))


def _holds(folder: Path, file: Path, data: bytes | None) -> bool:
    return data is not None and _is_inside(file, folder) and read_bytes(file) == data


def _new_folder(folder: Path, title: str, files: Mapping[str, bytes]) -> Path:
    home = _free(folder, title, "")
    for name, data in files.items():
        make_folder_for(home / name)
        _write(home / name, data)
    return home


def _write(file: Path, data: bytes) -> Path:
    write_file(file, data, overwrite=False)
    return file
