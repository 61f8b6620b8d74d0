"""The files that the page edits, and their unsaved text, which is kept in the user's own folder."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from scathe.api.files import is_bundled, is_yaml, looks_like_rules
from scathe.diagnostics import ScatheError, Source, problem
from scathe.editor.texts import Texts, file_of
from scathe.host.files import decode, read_bytes, real_path, within_size, write_file
from scathe.host.resaving import encoded_like
from scathe.host.store import StateFolder

_ROSTERS = (".csv", ".tsv")


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


@dataclass(frozen=True)
class _Draft:
    text: str
    base: str  # the version on disk that it was made from
    writer: str = ""  # the browser tab that last changed it
    displaced: list[str] = field(default_factory=list)  # texts that its writer had not seen


class Rival(NamedTuple):
    """Another text of a file, which is neither written over nor taken until the designer says."""

    text: str
    is_on_disk: bool


@dataclass(frozen=True)
class Tab:
    """One file as the page shows it. `locked` says why it cannot be edited."""

    path: Path
    name: str
    text: str
    saved: str
    locked: str = ""
    rival: Rival | None = None

    @property
    def id(self) -> str:
        return version_of(str(self.path))

    @property
    def version(self) -> str:
        return version_of(self.text)

    @property
    def is_unsaved(self) -> bool:
        return self.text != self.saved or self.rival is not None


class Drafts:
    """Every path here is a real path. Change it only inside `Watch.editing`."""

    def __init__(self, main: Path, overlays: Iterable[Path]) -> None:
        self.folder = real_path(main.parent)
        self.trouble: ScatheError | None = None  # why drafts would not outlast the server
        self._store = StateFolder([main])
        self._kept: object = None
        self._drafts: dict[Path, _Draft] = {}
        self._read: list[Path] = []
        self._shown = {real_path(file) for file in (main, *overlays)}

    def texts(self) -> dict[Path, str]:
        """The unsaved ones. A draft goes once it holds nothing that the disk lacks."""
        self._recall()
        for path, draft in list(self._drafts.items()):
            is_untouched = version_of(draft.text) == draft.base
            if not draft.displaced and (is_untouched or draft.text == self.tab(path).saved):
                self._set(path, None)
        return {path: draft.text for path, draft in self._drafts.items()}

    def tabs(self, read: Iterable[Path], *, has_loaded: bool) -> tuple[Tab, ...]:
        """Of the files that a check has read. One that failed may not have reached them all."""
        self._read = list(dict.fromkeys([*self._read * (not has_loaded), *map(real_path, read)]))
        self._shown.update(self._read * has_loaded, self._drafts)
        tabs = [self.tab(path) for path in dict.fromkeys([*self._read, *self._drafts])]
        self._shown.update(tab.path for tab in tabs if self._may_show(tab))
        return tuple(tab for tab in tabs if tab.path in self._shown)

    def tab(self, path: Path) -> Tab:
        locked, saved = self._locked(path), ""
        try:
            saved = decode(_bytes_of(path), str(path)).text
        except ScatheError as error:
            locked = error.diagnostics[0].message
        if "\0" in saved:
            locked, saved = "this is not a text file, so open it in the program that made it", ""
        is_inside = path.is_relative_to(self.folder)
        name = (path.relative_to(self.folder) if is_inside else Path(*path.parts[-2:])).as_posix()
        if not (draft := self._drafts.get(path)):
            return Tab(path, name, saved, saved, locked)
        rivals = [Rival(text, False) for text in draft.displaced]
        rivals += [Rival(saved, True)] * (draft.base != version_of(saved) and saved != draft.text)
        return Tab(path, name, draft.text, saved, locked, next(iter(rivals), None))

    def path_of(self, id_: str) -> Path | None:
        """Of any file that has been a tab, since text may be typed in one as it goes."""
        return next((path for path in self._shown if version_of(str(path)) == id_), None)

    def write(self, path: Path, text: str, after: str, writer: str = "") -> None:
        """`after` is the version that the text was made from."""
        tab, draft = self._writable(path), self._drafts.get(path)
        if text == tab.text:
            return
        if draft is None:
            self._set(path, _Draft(text, after, writer))
            return
        # A tab that missed a reply is behind only itself.
        has_seen = after == tab.version or (writer != "" and writer == draft.writer)
        displaced = draft.displaced + [draft.text] * (not has_seen)
        self._set(path, _Draft(text, draft.base, writer, displaced))

    def write_all(self, texts: Texts) -> None:
        """Or none. One that was made from an older text loses nothing: both versions are shown."""
        for source in texts:
            self._writable(file_of(source))
        for source, text in texts.items():
            self.write(file_of(source), text, version_of(source.text))

    def _writable(self, path: Path) -> Tab:
        self._recall()
        tab = self.tab(path)
        if tab.locked:
            raise problem("file", f"'{tab.name}' cannot be changed here: {tab.locked}")
        if not self._may_show(tab):
            raise problem("file", f"'{tab.name}' does not hold rules")
        return tab

    def choose(self, path: Path, rival: str, *, takes_rival: bool) -> None:
        """`rival` is the version that the designer was shown."""
        self._recall()
        tab = self.tab(path)
        if not tab.rival or version_of(tab.rival.text) != rival:
            raise problem("file", f"'{tab.name}' has changed again", None, "look, and choose anew")
        draft = self._drafts[path]
        if tab.rival.is_on_disk:
            draft = replace(draft, base=rival)
        else:
            draft = replace(draft, displaced=draft.displaced[1:])
        self._set(path, replace(draft, text=tab.rival.text, writer="") if takes_rival else draft)

    def revert(self, path: Path) -> None:
        """What another tab wrote is still there to choose."""
        self._recall()
        if draft := self._drafts.get(path):
            saved = self.tab(path).saved
            self._set(path, _Draft(saved, version_of(saved), "", draft.displaced))

    def save(self, utf8: Path | None = None) -> None:
        """Every unsaved file. None is written until all have been found fit."""
        contents = {}
        for path in self.texts():
            tab = self._writable(path)
            if tab.rival:
                where = Source(str(path), tab.text).line(1)
                raise problem("file", f"'{tab.name}' has two versions", where, "choose one first")
            data = encoded_like(_bytes_of(path), Source(str(path), tab.text), as_utf8=path == utf8)
            contents[path] = within_size(data, str(path))
        for path, data in contents.items():
            write_file(path, data, overwrite=True)
            self._set(path, None)

    def _may_show(self, tab: Tab) -> bool:
        """Typed text can name any file, which is no reason to show it."""
        if tab.path in self._shown:
            return True
        if is_yaml(tab.path):
            return looks_like_rules(Source(tab.name, tab.saved))
        return tab.path.suffix.lower() in _ROSTERS and tab.path.is_relative_to(self.folder)

    def _locked(self, path: Path) -> str:
        if is_bundled(path):
            return "it comes with scathe"
        # It was a real path once, but a link may have been put in its way since.
        if real_path(path) != path or not path.is_relative_to(self.folder):
            return "it lies outside the folder being served"
        if not is_yaml(path) and path.suffix.lower() not in _ROSTERS:
            return "the page writes only YAML, CSV and TSV"
        return "it is read-only" if os.path.exists(path) and not os.access(path, os.W_OK) else ""

    def _recall(self) -> None:
        """A second workbench on these rules shares the store, and so counts as another tab."""
        kept = self._store.recall("drafts")
        if kept != self._kept and isinstance(kept, dict):
            with suppress(TypeError):
                self._drafts = {Path(name): _Draft(**draft) for name, draft in kept.items()}
            self._kept = kept

    def _set(self, path: Path, draft: _Draft | None) -> None:
        self._drafts = {other: each for other, each in self._drafts.items() if other != path}
        self._drafts |= {path: draft} if draft else {}
        kept = {str(name): asdict(each) for name, each in self._drafts.items()}
        self.trouble = self._store.keep("drafts", kept)
        self._kept = self._kept if self.trouble else kept


def _bytes_of(path: Path) -> bytes:
    return read_bytes(path) if os.path.isfile(path) and real_path(path) == path else b""
