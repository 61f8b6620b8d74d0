"""Making a parcel of a ruleset, from a disk or from files that were handed over."""

import io
import json
import os
import posixpath
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from scathe.api.files import bundled_id, is_bundled
from scathe.api.rules import Inspection, Rules, inspect, load
from scathe.diagnostics import problem
from scathe.host.files import decode, read_bytes, real_path
from scathe.loading.entries import text_of
from scathe.loading.links import from_link as from_link
from scathe.loading.links import to_link as to_link
from scathe.loading.parcels import ZIP_DAMAGE, header_of, main_of, require_safe
from scathe.loading.parcels import Parcel as Parcel
from scathe.loading.parcels import from_zip as from_zip
from scathe.loading.parcels import to_zip as to_zip
from scathe.loading.sources import is_yaml, locate
from scathe.support import limits
from scathe.tables.formats.workbook_marks import OLD_OFFICE

_SCHEMA_LINE = re.compile(r"^[ \t]*# *yaml-language-server:.*\n?", re.MULTILINE)
# Excel notes the folder that a workbook was saved in, those of other workbooks, and its authors.
_TRACES = re.compile(
    rb'(?<=absPath url=")[^"]*|(?<=Target=")(?:file:|[A-Za-z]:|\\\\)[^"]*'
    rb"|(?<=<dc:creator>)[^<]*|(?<=<cp:lastModifiedBy>)[^<]*|(?<=<meta:initial-creator>)[^<]*"
)
_NOWHERE = Path("/scathe-parcel")


def gather(name: str, overlays: Sequence[str], settings: Mapping[str, str]) -> Parcel:
    """The files that these rules read, with nothing to show where they lay. They must load."""
    if name.lower().endswith(".zip"):
        if overlays:
            raise problem("file", f"'{name}' cannot take --with here", None, "unzip it first")
        parcel = from_zip(read_bytes(Path(name)), name)
        parcel = replace(parcel, settings=parcel.settings | dict(settings))
        tables = None
    else:
        places = _places(rules := load(name, overlays=overlays, settings=settings))
        tables = rules.program.tables.keys()
        heads = [_name_of(locate(each), places) for each in (name, *overlays)]
        files = {place: _moved(file, place, places) for file, place in places.items()}
        parcel = Parcel(heads[0], files, heads[1:], dict(settings))
    require_safe(parcel.files, f"'{name}'")
    found = opened(parcel).require_rules()
    if tables not in (None, found.program.tables.keys()):
        message = f"'{name}' rolls on tables in other files"
        raise problem("file", message, None, "make a ruleset of it with 'scathe import' first")
    used = {file.as_posix() for file in map(real_path, found.files)}
    home = real_path(_NOWHERE)
    files = {each: data for each, data in parcel.files.items() if (home / each).as_posix() in used}
    return replace(parcel, files=files)


def opened(parcel: Parcel) -> Inspection:
    """Checks it without putting it on a disk."""
    main, *overlays = parcel.names_in(_NOWHERE)
    files = {_NOWHERE / name: data for name, data in parcel.files.items()}
    return inspect(main, overlays=overlays, settings=parcel.settings, unsaved=files)


def _places(rules: Rules) -> dict[Path, str]:
    """The first layer's folder is the parcel's. Any other is named after the layer in it."""
    own = [file for file in map(_plain, rules.files) if not is_bundled(real_path(file))]
    ids = {_plain(each.sources[0].name): each.id for each in rules.program.ruleset.layers}
    folders: dict[Path, str] = {}
    for head in (file for file in own if file in ids or file is own[0]):
        inner = (file.relative_to(own[0].parent) for file in own if own[0].parent in file.parents)
        taken = {*folders.values(), *(each.parts[0] for each in inner)}
        word = re.sub(r"[^\w-]", "", ids.get(head, ""))[:40] or "rules"
        while word in taken and head.parent != own[0].parent / word:
            word += "_"
        folders.setdefault(head.parent, word if folders else "")
    places: dict[Path, Path] = {}
    for layer in rules.program.ruleset.layers:
        folder = _plain(layer.sources[0].name).parent
        read = {_plain(source.name) for source in layer.sources}
        places |= {file: folder for file in own if file in read and file.is_relative_to(folder)}
    for file in own:
        holders = [folder for folder in folders if file.is_relative_to(folder)]
        if not holders:
            message = f"'{file}' is named by a path that leaves its ruleset's folder"
            raise problem("file", message, None, "name it from the folder that the ruleset is in")
        places.setdefault(file, max(holders, key=lambda folder: len(folder.parts)))
    return {
        file: PurePosixPath(folders[folder], file.relative_to(folder).as_posix()).as_posix()
        for file, folder in places.items()
    }


def _plain(path: Path | str) -> Path:
    return Path(os.path.abspath(path))


def _name_of(file: Path, places: Mapping[Path, str]) -> str:
    named = {real_path(each): place for each, place in places.items()}
    if not (name := named.get(real_path(file)) or bundled_id(file)):
        raise problem("file", f"'{file}' is only part of a bundled game", None, "name it by its id")
    return name


def _moved(file: Path, place: str, places: Mapping[Path, str]) -> bytes:
    data = read_bytes(file)
    if data.startswith(OLD_OFFICE):
        message = f"'{file.name}' is an old Excel file, whose notes on its author cannot be removed"
        raise problem("file", message, None, "save it as .xlsx or CSV")
    if not is_yaml(file):
        return without_traces(file, data)
    text, header = decode(data, str(file)).text, header_of(data, str(file))
    if base := header and header.scalar("extends"):
        name = base.text
        if os.path.exists(file.parent / name):
            target = real_path(locate(name, None, file.parent))
            if target not in map(real_path, places) and not bundled_id(target):
                # An overlay may name another copy of the ruleset that it was stacked on.
                own = header_of(read_bytes(target), str(target))
                name = text_of(own, "id") if own else name
            elif (name := _name_of(target, places)) in places.values():
                name = posixpath.relpath(f"/{name}", posixpath.dirname(f"/{place}"))
        if name != base.text:
            text = text[: base.span.start] + json.dumps(name) + text[base.span.end :]
    return without_traces(file, text.encode())


def without_traces(file: Path, data: bytes) -> bytes:
    """Less what programs note in a file about the disk that it is on."""
    if is_yaml(file):
        return _SCHEMA_LINE.sub("", decode(data, file.name).text).encode()
    try:
        old = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in old.infolist()) > limits.WORKBOOK_BYTES:
            return data
        parts = {part: old.open(part).read(part.file_size) for part in old.infolist()}
    except (*ZIP_DAMAGE, RuntimeError):  # it is no workbook
        return data
    marked = (part for part in parts if part.filename.endswith((".xml", ".rels")))
    if (clean := parts | {part: _TRACES.sub(b"", parts[part]) for part in marked}) == parts:
        return data
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
        for part, content in clean.items():
            new.writestr(zipfile.ZipInfo(part.filename), content, part.compress_type)
    return buffer.getvalue()


def handed_over(files: Mapping[str, bytes], beside: Parcel | None) -> Parcel:
    """Files that were opened or dropped together. They may build on the rules that are open."""
    if len(files) == 1 and (name := min(files)).lower().endswith(".zip"):
        return from_zip(files[name], name)
    require_safe(files, "what was opened")
    held = dict(beside.files if beside else {})
    if main := main_of(files):
        return Parcel(main, held | dict(files))
    if beside and files.keys() <= held.keys():
        return replace(beside, files=held | dict(files))
    return Parcel(min(files), files)
