"""Places in the editor's tabs, as the browser names and counts them."""

from urllib.parse import urlencode

from flask import g, url_for

from scathe.diagnostics import Span
from scathe.editor.texts import file_of
from scathe.web.pages import snapshot
from scathe.web.state.drafts import Tab


def tab_of(span: Span) -> Tab | None:
    found: dict[str, Tab | None] = g.setdefault("tabs", {})
    if (name := span.source.name) not in found:
        tabs = snapshot().tabs if "snapshot" in g and not name.startswith("<") else ()
        found[name] = next((tab for tab in tabs if tab.path == file_of(span.source)), None)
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
