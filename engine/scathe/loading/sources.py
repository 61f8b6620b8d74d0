"""Where a ruleset's text comes from: an editor's unsaved text if there is any, or else the disk."""

from collections.abc import Iterable, Mapping
from pathlib import Path, PurePath

from scathe.diagnostics import Source, Span, problem
from scathe.host.files import decode, is_same_file, read_bytes, real_path, within_size
from scathe.loading import bundled
from scathe.support.wording import suggest


class Sources:
    """`unsaved` holds texts by path. Their files need not exist yet."""

    def __init__(self, unsaved: Mapping[Path, str | bytes] | None = None) -> None:
        self._unsaved = {real_path(path): text for path, text in (unsaved or {}).items()}

    def is_unsaved(self, path: Path) -> bool:
        return bool(self._unsaved) and real_path(path) in self._unsaved

    def is_file(self, path: Path) -> bool:
        return path.is_file() or self.is_unsaved(path)

    def read_bytes(self, path: Path, named_at: Span | None = None) -> bytes:
        text = self._unsaved.get(real_path(path))
        return read_bytes(path, named_at) if text is None else as_bytes(text, str(path))

    def read(self, path: Path, named_at: Span | None = None) -> Source:
        return decode(self.read_bytes(path, named_at), str(path))

    def locate(
        self,
        name: str | Path,
        named_at: Span | None = None,
        folder: Path = Path(),
        in_use: Iterable[Path] = (),
    ) -> Path:
        """The main file of a ruleset named by path or by bundled id. A path wins."""
        path = folder / name
        try:
            if self.is_file(path / bundled.MAIN_FILE):
                return path / bundled.MAIN_FILE
            if self.is_file(path) or (named_at is None and path.exists() and not path.is_dir()):
                return path
            is_folder = path.is_dir()
            near = rule_files(path.parent, in_use)
        except (OSError, ValueError):
            is_folder, near = False, []
        games = bundled.rulesets()
        if str(name) in games:
            return games[str(name)]
        if is_folder:
            message = f"the folder '{name}' has no {bundled.MAIN_FILE}"
            raise problem("file", message, named_at, "name a file in it")
        word = next((each for each in near if Path(each).stem == path.name), path.name)
        fix = suggest(word, [*games, *near], "give a path, or an id from 'scathe list'")
        raise problem("file", f"there is no file or bundled ruleset '{name}'", named_at, fix)


DISK = Sources()
locate = DISK.locate


def is_yaml(file: str | PurePath) -> bool:
    return PurePath(file).suffix.lower() in (".yaml", ".yml")


def rule_files(folder: Path, in_use: Iterable[Path]) -> list[str]:
    """The names to suggest for a missing file. One that is in use would only be read twice."""
    taken = {file.name for file in in_use if is_same_file(file.parent, folder)}
    return sorted(file.name for file in folder.glob("*.y*ml") if file.name not in taken)


def as_bytes(content: str | bytes, name: str) -> bytes:
    """What a file of this content would hold."""
    try:
        return within_size(content.encode() if isinstance(content, str) else content, name)
    except UnicodeEncodeError as error:
        where = Span(Source(name, error.object), error.start, error.end)
        raise problem("encoding", "this is half of a character", where, "retype it") from None
