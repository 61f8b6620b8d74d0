"""How any view changes a file's unsaved text, and leads the editor to a place in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from flask import g, url_for

from scathe.diagnostics import Span
from scathe.host.files import real_path
from scathe.web.pages import snapshot, workspace
from scathe.web.state.drafts import Tab, version_of


class TextEdit(NamedTuple):
    """Puts `text` in place of a span. `select` has ranges within `text`, to be left selected."""

    span: Span
    text: str
    select: Sequence[tuple[int, int]] = ()


def apply(edits: Iterable[TextEdit]) -> str:
    """Changes the unsaved text of all their files, or raises. It gives the place of the selection.

    Every editor that is open follows, and can undo it. Edits that were made from an older text
    lose nothing: the designer is shown both versions.
    """
    by_file: dict[Path, list[TextEdit]] = defaultdict(list)
    for edit in edits:
        by_file[real_path(Path(edit.span.source.name))].append(edit)
    place = ""
    with workspace().watch.editing() as drafts:
        tabs = {file: drafts.writable(file) for file in by_file}
        for file, own in by_file.items():
            old = own[0].span.source.text
            text, selected = _edited(old, own)
            drafts.write(file, text, version_of(old))
            if selected:
                ranges = (f"{to_units(text, a)}-{to_units(text, b)}" for a, b in selected)
                place = urlencode({"file": tabs[file].id, "select": ",".join(ranges)})
    return place


def _edited(old: str, edits: list[TextEdit]) -> tuple[str, list[tuple[int, int]]]:
    text, selected, done = "", [], 0
    for edit in sorted(edits, key=lambda each: each.span.start):
        text += old[done : edit.span.start]
        selected += [(len(text) + start, len(text) + end) for start, end in edit.select]
        text, done = text + edit.text, edit.span.end
    return text + old[done:], selected


def tab_of(span: Span) -> Tab | None:
    found: dict[str, Tab | None] = g.setdefault("tabs", {})
    if (name := span.source.name) not in found:
        tabs = snapshot().tabs if "snapshot" in g and not name.startswith("<") else ()
        found[name] = next((tab for tab in tabs if tab.path == real_path(Path(name))), None)
    return found[name]


def place_of(span: Span | None) -> str:
    """What opens the editor there: as the `edit` of any view's address, or a command's `place`."""
    if not span or not (tab := tab_of(span)):
        return ""
    return urlencode({"file": tab.id, "line": span.line, "column": span.column})


def edit_link(span: Span | None) -> str:
    """Empty, if it is in none of the editor's files."""
    return (place := place_of(span)) and f"{url_for('.edit')}?{place}"


def to_units(text: str, offset: int) -> int:
    """The browser counts in UTF-16."""
    if text.isascii():
        return offset
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_units(text: str, units: int) -> int:
    data = text.encode("utf-16-le", "surrogatepass")[: 2 * max(units, 0)]
    return len(data.decode("utf-16-le", "surrogatepass"))
