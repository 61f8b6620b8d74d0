"""What the editor asks about the text at its cursor. The language server has the same answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from scathe.api import editor
from scathe.diagnostics import Diagnostic, Span, problem
from scathe.support.wording import capitalised, printable
from scathe.web.advice import for_page
from scathe.web.editor.places import TextEdit, apply, from_units, place_of, tab_of, to_units
from scathe.web.pages import snapshot, workspace
from scathe.web.state.drafts import Tab

Json = dict[str, Any]
_MOST_PROBLEMS = 500


@contextmanager
def cursor(tab: Tab, text: str, units: int) -> Iterator[tuple[editor.Workspace, Path, int]]:
    with workspace().language_lock:
        files = workspace().language
        files.folders = [workspace().watch.drafts.folder]
        texts = {each.path: each.text for each in snapshot().tabs if each.is_unsaved}
        texts[tab.path] = text
        for file in files.texts.keys() - texts.keys():
            files.close(file)
        for file, own in texts.items():
            files.edit(file, own)
        yield files, tab.path, from_units(text, units)


def _range(span: Span) -> Json:
    text = span.source.text
    return {"from": to_units(text, span.start), "to": to_units(text, span.end)}


def problems_in(tab: Tab) -> list[Json]:
    """One that is in no file, such as a setting's, is shown at the top of the main file."""
    found = []
    for each in snapshot().diagnostics[:_MOST_PROBLEMS]:
        home = each.span and tab_of(each.span)
        if each.span and home is tab and each.span.source.text == tab.text:
            found.append(_problem(each) | _range(each.span) | _quick_fix(each, tab))
        elif not home and tab is snapshot().tabs[0]:
            found.append(_problem(each) | {"from": 0, "to": 0})
    return found


def _problem(found: Diagnostic) -> Json:
    severity = "info" if found.severity == "note" else found.severity
    return {"severity": severity, "code": found.code, "message": told(found)}


def told(found: Diagnostic) -> str:
    lines = (capitalised(for_page(each)) for each in (found.message, found.fix) if each)
    return printable("\n".join(lines))


def _quick_fix(found: Diagnostic, tab: Tab) -> Json:
    if tab.locked or not (edit := editor.edit_for(found)) or tab_of(edit[0]) is not tab:
        return {}
    title = capitalised(for_page(found.fix)) if found.edit else f"Change to '{edit[1]}'"
    return {"fix": _range(edit[0]) | {"insert": edit[1], "title": printable(title)}}


def _complete(files: editor.Workspace, file: Path, offset: int) -> Json:
    start, offers = editor.complete(files, file, offset)
    shown = [each._replace(doc=printable(each.doc))._asdict() for each in offers]
    return {"from": to_units(files.texts[file], start), "offers": shown}


def _hover(files: editor.Workspace, file: Path, offset: int) -> Json:
    if not (note := editor.hover(files, file, offset)):
        return {}
    lines = [printable(line) for line in note.lines]
    return _range(note.span) | {"heading": printable(note.heading), "lines": lines}


def _call(files: editor.Workspace, file: Path, offset: int) -> Json:
    call = editor.call_at(files, file, offset)
    return {"forms": [printable(form) for form, _ in call.symbol.calls] if call else []}


def _definition(files: editor.Workspace, file: Path, offset: int) -> Json:
    if not (place := place_of(editor.definition(files, file, offset))):
        raise problem("unknown-name", "there is nothing here that these rules define")
    return {"place": place}


def _next_use(files: editor.Workspace, file: Path, offset: int) -> Json:
    uses = [span for span in editor.references(files, file, offset) if tab_of(span)]
    if not uses:
        raise problem("unknown-name", "there is no name here")
    own = (n for n, use in enumerate(uses) if editor.file_of(use.source) == file)
    at = (next((n for n in own if uses[n].start <= offset <= uses[n].end), -1) + 1) % len(uses)
    return {"place": place_of(uses[at]), "note": f"{at + 1} of {len(uses)}"}


def _renamable(files: editor.Workspace, file: Path, offset: int) -> Json:
    return {"name": editor.renamable(files, file, offset)[1].text}


QUESTIONS: dict[str, Callable[[editor.Workspace, Path, int], Json]] = {
    "complete": _complete,
    "hover": _hover,
    "call": _call,
    "definition": _definition,
    "next-use": _next_use,
    "renamable": _renamable,
}


def rename(tab: Tab, units: int, name: str) -> None:
    with cursor(tab, tab.text, units) as at:
        words = editor.rename(*at, name)
    apply(TextEdit(word, name) for word in words)
