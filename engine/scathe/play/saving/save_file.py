"""A save on disk, which several programs may share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from scathe.diagnostics import ScatheError, problem
from scathe.host import host
from scathe.host.files import cannot_write, decode, drafts_of, read_bytes, real_path, write_file
from scathe.play.saving.save_text import with_comments
from scathe.support import limits


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps every other scathe from writing this save."""
    target = real_path(path)
    lock = host().file_lock(target.parent / f".{target.name}.lock", limits.LOCK_SECONDS)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except TimeoutError:
            message = f"another scathe has held '{path}' for {limits.LOCK_SECONDS} seconds"
            raise problem("file", message, None, "let it finish, or stop it") from None
        except OSError as error:
            raise cannot_write(path, error) from None
        yield


def write(path: Path, text: bytes) -> bytes:
    """Hold the lock. Gives what was written, which has the comments of the file it replaces."""
    with suppress(ScatheError):
        if path.is_file() and b"#" in (earlier := read_bytes(path)):
            text = with_comments(text.decode(), decode(earlier, str(path))).encode()
    with suppress(OSError):
        for draft in drafts_of(path):  # left by a writer that was killed
            draft.unlink()
    if len(text) > limits.FILE_BYTES:
        message = f"this game is larger than the limit of {limits.FILE_BYTES:,} bytes for a save"
        raise problem("limit", message, None, "remove a character, or shorten a list")
    write_file(path, text, overwrite=True)
    return text
