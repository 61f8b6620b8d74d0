"""Reading and writing files, with failures as diagnostics."""

import glob
import logging
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scathe.diagnostics import advice
from scathe.diagnostics.report import ScatheError, problem
from scathe.diagnostics.source import Source, Span
from scathe.support import limits

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

# Otherwise its log reaches the terminal, even for an empty file.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def start_of(name: str) -> Span:
    """Where to point when a file has no text to show."""
    return Source(name, "").whole()


def real_path(path: Path) -> Path:
    """As `Path.resolve`, which raises on a link that leads to itself."""
    return Path(os.path.realpath(path))


def read_bytes(path: Path, named_at: Span | None = None) -> bytes:
    try:
        with path.open("rb") as file:
            return within_size(file.read(limits.FILE_BYTES + 1), str(path))
    except OSError as error:
        message = f"cannot read '{path}': {error.strerror}"
        raise problem("file", message, named_at, "check the path") from None


def within_size(data: bytes, name: str) -> bytes:
    if len(data) > limits.FILE_BYTES:
        message = f"'{name}' is larger than the limit of {limits.FILE_BYTES:,} bytes"
        raise problem("limit", message, start_of(name), "split it into smaller files")
    return data


def decoding(data: bytes) -> "UnicodeDammit":
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])


def decode(data: bytes, name: str) -> Source:
    """The text of any table or rule file, with every line end as a line feed."""
    text = decoding(data).unicode_markup or ""
    return Source(name, text.replace("\r\n", "\n").replace("\r", "\n"))


def read_source(path: Path) -> Source:
    return decode(read_bytes(path), str(path))


def is_same_file(one: Path, other: Path) -> bool:
    """Asks the disk, which alone knows whether letter case matters."""
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False


def require_apart(path: Path, sources: Iterable[Path]) -> None:
    """Nothing replaces a file that it was made from, under any name, even when forced."""
    if any(is_same_file(path, each) for each in sources):
        message = f"writing '{path}' would replace a file that it is made from"
        raise problem("cycle", message, None, "give it a file of its own")


def require_free(path: Path, *, overwrite: bool) -> None:
    if os.path.exists(path) and not overwrite:
        fix = "choose another name" + advice.at_terminal(", or pass --force to replace it")
        raise problem("file", f"'{path}' already exists", None, fix)


def write_file(path: Path, content: bytes, *, overwrite: bool) -> None:
    """Write all or nothing, so that a failed or killed run leaves the old file whole."""
    require_free(path, overwrite=overwrite)
    target = real_path(path)
    if os.path.exists(target) and not target.is_file():
        raise problem("file", f"'{path}' is not a file", None, "name a file to write")
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> ScatheError:
    message = f"cannot write '{path}': {error.strerror}"
    return problem("file", message, None, "check the folder, its permissions and its free space")


def drafts_of(path: Path) -> list[Path]:
    """What `write_file` is writing for this path, or was writing when it was killed."""
    target = real_path(path)
    return list(target.parent.glob(f".{glob.escape(target.name)}.{'[0-9a-f]' * 8}.tmp"))


def stamp(path: Path) -> tuple[int, ...]:
    """A cheap sign that a file has changed. It is empty if there is no file."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return ()
