"""What a page remembers between runs. It is kept in the user's own folder, never by the rules."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from scathe.diagnostics import ScatheError
from scathe.host.files import real_path, write_file


class StateFolder:
    """For one ruleset, known by the real paths of its main file and its overlays."""

    def __init__(self, files: Sequence[Path]) -> None:
        from platformdirs import user_state_path

        paths = [real_path(file) for file in files]
        digest = hashlib.sha256(b"\0".join(map(os.fsencode, paths))).hexdigest()[:16]
        home = os.environ.get("SCATHE_STATE_DIR") or user_state_path("scathe", appauthor=False)
        self.folder = Path(home, f"{paths[0].stem[:40]}-{digest}")

    def file(self, name: str) -> Path:
        """Where to keep a file. If the folder cannot be made, writing to it says why."""
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.folder / name

    def recall(self, name: str) -> Any:
        """What was last kept under this name, or None."""
        with suppress(OSError, ValueError):
            return json.loads((self.folder / f"{name}.json").read_bytes())
        return None

    def keep(self, name: str, value: object) -> ScatheError | None:
        """Stores a JSON value. A failure is given and not raised, as the page works without."""
        try:
            write_file(self.file(f"{name}.json"), json.dumps(value).encode(), overwrite=True)
        except ScatheError as error:
            return error
        return None
