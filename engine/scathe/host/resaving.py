"""Edited text as bytes, in the manner of the file that it came from."""

import re
from collections import Counter, defaultdict, deque

from scathe.diagnostics import Source, Span, problem
from scathe.host.files import decode, decoding

_LINE = re.compile(r"([^\r\n]*)(\r\n?|\n)")


def encoded_like(old: bytes, new: Source, *, as_utf8: bool = False) -> bytes:
    """With the old file's encoding, byte order mark and line ends."""
    read = decoding(old)
    mark, encoding = old.removesuffix(read.markup), read.original_encoding or "utf-8"
    if as_utf8:
        mark, encoding = b"", "utf-8"
    fix = "take it out, or save as UTF-8"
    try:
        new.text.encode(encoding)
    except UnicodeEncodeError as error:
        message = f"the file's encoding, {encoding}, has no {new.text[error.start]!r}"
        raise problem("encoding", message, Span(new, error.start, error.start + 1), fix) from None
    data = mark + _ended_like(read.unicode_markup or "", new.text).encode(encoding)
    if decode(data, new.name).text != new.text:
        message = f"this text would be misread in the file's encoding, {encoding}"
        raise problem("encoding", message, Span(new, 0, 0), "save as UTF-8")
    return data


def _ended_like(old: str, new: str) -> str:
    """A line keeps its end, even if it was changed in place. Any other takes the commonest."""
    ends: dict[str, deque[str]] = defaultdict(deque)
    lines = _LINE.findall(old + "\n")[:-1] if not old.endswith("\r") else _LINE.findall(old)
    for line, end in lines:
        ends[line].append(end)
    [(usual, _)] = Counter(end for _, end in lines).most_common(1) or [("\n", 0)]
    *ended, last = new.split("\n")
    parts = [""]
    for at, line in enumerate(ended):
        in_place = lines[at][1] if len(lines) == len(ended) else usual
        end = ends[line].popleft() if ends[line] else in_place
        # Otherwise the two would be read as one line end.
        parts.append("\r" if (parts[-1][-1:], line, end) == ("\r", "", "\n") else line + end)
    return "".join(parts) + last
