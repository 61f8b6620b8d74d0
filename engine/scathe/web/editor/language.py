"""What the editor asks about the text at its cursor. The language server has the same answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from scathe.diagnostics import Diagnostic, Span, problem
from scathe.editor.language import completion, navigation
from scathe.editor.language.fixes import edit_for, fix_title
from scathe.editor.language.hover import hover
from scathe.editor.language.open_files import Cursor
from scathe.editor.texts import file_of
from scathe.support.wording import capitalised, printable
from scathe.web.advice import for_page
from scathe.web.editor.places import from_units, place_of, tab_of, to_units
from scathe.web.pages import snapshot, workspace
from scathe.web.state.drafts import Tab

Json = dict[str, Any]
_MOST_PROBLEMS = 500


@contextmanager
def cursor(tab: Tab, text: str, units: int) -> Iterator[Cursor]:
    with workspace().language_lock:
        files = workspace().language
        files.folders = [workspace().watch.drafts.folder]
        texts = snapshot().unsaved | {tab.path: text}
        for file in files.texts.keys() - texts.keys():
            files.close(file)
        for file, own in texts.items():
            files.edit(file, own)
        yield Cursor(files, tab.path, from_units(text, units))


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
    if tab.locked or not (edit := edit_for(found)) or tab_of(edit[0]) is not tab:
        return {}
    return {"fix": _range(edit[0]) | {"insert": edit[1], "title": fix_title(found, edit[1])}}


def _complete(at: Cursor) -> Json:
    start, offers = completion.complete(at)
    shown = [each._replace(doc=printable(each.doc))._asdict() for each in offers]
    return {"from": to_units(at.source.text, start), "offers": shown}


def _hover(at: Cursor) -> Json:
    if not (note := hover(at)):
        return {}
    lines = [printable(line) for line in note.lines]
    return _range(note.span) | {"heading": printable(note.heading), "lines": lines}


def _call(at: Cursor) -> Json:
    call = completion.call_at(at)
    return {"forms": [printable(form) for form, _ in call.symbol.calls] if call else []}


def _definition(at: Cursor) -> Json:
    if not (place := place_of(navigation.definition(at))):
        raise problem("unknown-name", "there is nothing here that these rules define")
    return {"place": place}


def _next_use(at: Cursor) -> Json:
    uses = [span for span in navigation.references(at) if tab_of(span)]
    if not uses:
        raise problem("unknown-name", "there is no name here")
    own = (n for n, use in enumerate(uses) if file_of(use.source) == at.file)
    here = next((n for n in own if uses[n].start <= at.offset <= uses[n].end), -1)
    following = (here + 1) % len(uses)
    return {"place": place_of(uses[following]), "note": f"{following + 1} of {len(uses)}"}


def _renamable(at: Cursor) -> Json:
    return {"name": navigation.renamable(at)[1].text}


QUESTIONS: dict[str, Callable[[Cursor], Json]] = {
    "complete": _complete,
    "hover": _hover,
    "call": _call,
    "definition": _definition,
    "next-use": _next_use,
    "renamable": _renamable,
}
