"""Folders of rulesets and tables, and noticing when files change."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from scathe.api.rules import Inspection
from scathe.diagnostics import Diagnostic
from scathe.host import host
from scathe.host.files import real_path, stamp
from scathe.host.interface import Task
from scathe.loading.bundled import MAIN_FILE
from scathe.loading.sources import is_yaml

Stamps = dict[Path, tuple[int, ...]]


def is_collection(path: Path) -> bool:
    """Whether this is a folder of several things, and not one ruleset's own folder."""
    return os.path.isdir(path) and not os.path.exists(path / MAIN_FILE)


def _files_in(folder: Path) -> Iterator[Path]:
    """Rulesets and possible tables. A folder with a `ruleset.yaml` is one ruleset."""
    from scathe.tables.formats import SUFFIXES

    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if MAIN_FILE in files:
            folders.clear()
            yield Path(parent, MAIN_FILE)
            continue
        for path in (
            Path(parent, name) for name in sorted(files) if not name.startswith((".", "~$"))
        ):
            if (is_yaml(path) or path.suffix.lower() in SUFFIXES) and path.is_file():
                yield path


def inspect_folder(
    folder: Path, inspect: Callable[[Path], Inspection]
) -> list[tuple[str, Inspection]]:
    """Passes over files that hold no table, saves, and files that a ruleset here includes."""
    found = {path: inspect(path) for path in _files_in(folder)}
    included = {real_path(file) for each in found.values() for file in each.files[1:]}
    # A roster's file is checked with its ruleset.
    found = {
        path: each
        for path, each in found.items()
        if is_yaml(path) or real_path(path) not in included
    }
    kept = [
        (str(path), each)
        for path, each in found.items()
        if not _is_other(each, is_included=real_path(path) in included)
    ]
    # A file need hold no roll table, but what looked like one is still told of.
    kept += [
        (str(path), Inspection(notes))
        for path, each in found.items()
        if kept and _is_other(each, is_included=False)
        if (notes := [told for told in each.diagnostics if told.severity != "error"])
    ]
    nothing = Diagnostic(
        "file", f"'{folder}' holds no ruleset and no table", None, "check the path"
    )
    if os.path.isfile(folder / "CURRENT") and any(folder.glob("MANIFEST-*")):
        from scathe.tables.formats.foundry import pack_refusal

        nothing = pack_refusal(str(folder))
    return kept or [(str(folder), Inspection([nothing]))]


def _is_other(found: Inspection, is_included: bool) -> bool:
    codes = {each.code for each in found.diagnostics}
    if is_included:  # a base has its own header, and an included part has none
        return found.program is not None and not found.program.ruleset.id
    return bool(codes) and codes <= {"no-table", "save"}


def stamps(paths: Iterable[Path]) -> Stamps:
    """Something that differs once a file, or one in a folder, is saved, made or removed."""
    files = (
        file for path in paths for file in (_files_in(path) if os.path.isdir(path) else [path])
    )
    return {file: found for file in files if (found := stamp(file))}


def next_save(paths: list[Path], seen: Stamps) -> Task:
    """It ends once the stamps of `paths` are not `seen`."""
    # Folders are watched, since many editors save by putting a new file in the old one's place.
    folders = {real_path(file).parent for file in (*paths, *seen)}
    return host().watch([*filter(os.path.isdir, folders)], lambda: stamps(paths) != seen)


def wait_for_save(paths: list[Path], seen: Stamps) -> None:
    save = next_save(paths, seen)
    while not save.wait(1):  # Windows lets Ctrl-C through only between waits
        pass
