"""The new texts of files, made by replacing stretches of the old."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from scathe.diagnostics import Source, Span
from scathe.host.files import real_path

Texts = dict[Source, str]  # the new text of each file that changes
Splice = tuple[int, int, str]  # a start, an end, and what takes the place of all between


@lru_cache(maxsize=64)
def file_of(source: Source) -> Path:
    return real_path(Path(source.name))


def by_file(texts: Texts) -> dict[Path, str]:
    return {file_of(source): text for source, text in texts.items()}


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def replaced(words: list[Span], new: str) -> Texts:
    """The words of one file may come from several readings of it."""
    sources = {file_of(word.source): word.source for word in words}
    splices: dict[Source, list[Splice]] = defaultdict(list)
    for word in words:
        splices[sources[file_of(word.source)]].append((word.start, word.end, new))
    return {source: spliced(source.text, own) for source, own in splices.items()}
