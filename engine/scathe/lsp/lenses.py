"""Lenses are worked out in another process, which an edit can end however long the odds take."""

import asyncio
import json
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from scathe.editor.language.lenses import lens_titles
from scathe.support.wording import printable

_PAUSE_SECONDS = 0.4  # so that nothing starts while the designer is still typing
_LONGEST_LINE = 10**6
UNKNOWN = "…"


class Lenses:
    """Those of one file, for one state of its ruleset."""

    def __init__(self, main: Path, texts: dict[Path, str], wanted: dict[str, list[str]]) -> None:
        self._titles: dict[tuple[str, str], str] = {}
        self._known: dict[tuple[str, str], asyncio.Event] = defaultdict(asyncio.Event)
        job = json.dumps([str(main), {str(file): text for file, text in texts.items()}, wanted])
        self._task = asyncio.create_task(self._work(job))
        self._task.add_done_callback(self._release)

    async def title(self, section: str, name: str) -> str:
        if not self._task.done():
            await self._known[section, name].wait()
        return self._titles.get((section, name), UNKNOWN)

    def stop(self) -> None:
        self._task.cancel()

    def _release(self, task: object) -> None:
        for event in self._known.values():
            event.set()

    async def _work(self, job: str) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        # Without -P, a module in the designer's folder would be run in place of ours.
        command, pipe = (sys.executable, "-P", "-m", __name__), asyncio.subprocess.PIPE
        child = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, limit=_LONGEST_LINE
        )
        try:
            assert child.stdin and child.stdout
            child.stdin.write(f"{job}\n".encode())
            async for line in child.stdout:
                section, name, title = json.loads(line)
                self._titles[section, name] = title
                self._known[section, name].set()
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()


def _main() -> None:
    main, named, wanted = json.loads(sys.stdin.readline())
    texts = {Path(file): text for file, text in named.items()}
    for section, name, title in lens_titles(Path(main), texts, wanted):
        print(json.dumps([section, name, printable(title)]), flush=True)


if __name__ == "__main__":
    _main()
