"""The editor's requests. It stands beside every view, and `browser/editor` is its other half."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scathe.diagnostics import ScatheError
from scathe.editor.language.completion import KEYWORDS
from scathe.editor.language.yaml_places import PROSE_KEYS
from scathe.editor.writing.additions import KINDS
from scathe.web.editor import guided, language
from scathe.web.editor.language import Json
from scathe.web.editor.places import place_of
from scathe.web.pages import snapshot, workspace
from scathe.web.state.drafts import Tab, version_of

Value = TypeVar("Value")


def add_to(pages: Blueprint) -> None:
    pages.add_url_rule("/edit", view_func=edit)
    pages.add_url_rule("/edit/panel", view_func=panel)
    pages.add_url_rule("/edit/ask/<name>", view_func=question, methods=["POST"])
    pages.add_url_rule("/edit/do/<name>", view_func=command, methods=["POST"])


def edit() -> ResponseReturnValue:
    good = snapshot().good
    beside = ".odds" if good and good.rules.scenarios else ".problems"
    return redirect(url_for(beside, edit=request.query_string.decode(errors="ignore")), 303)


def panel() -> str:
    return render_template("editor.html", keywords=KEYWORDS, prose=PROSE_KEYS, kinds=KINDS)


def question(name: str) -> Json:
    ask, sent = language.QUESTIONS.get(name) or abort(404), _sent()
    try:
        text, offset = _field(sent, "text", str), _field(sent, "offset", int)
        with language.cursor(_tab(sent) or abort(404), text, offset) as at:
            return ask(at)
    except ScatheError as error:
        return {"refusal": language.told(error.diagnostics[0])}


def _save(tab: Tab, sent: Json) -> None:
    with workspace().watch.editing() as drafts:
        drafts.save(tab.path if sent.get("value") == "utf-8" else None)


def _revert(tab: Tab, sent: Json) -> None:
    with workspace().watch.editing() as drafts:
        drafts.revert(tab.path)


def _choose(tab: Tab, sent: Json) -> None:
    with workspace().watch.editing() as drafts:
        drafts.choose(
            tab.path, _field(sent, "rival", str), takes_rival=sent.get("value") == "theirs"
        )


def _rename(tab: Tab, sent: Json) -> None:
    guided.rename(tab, _field(sent, "offset", int), _field(sent, "name", str))


def _add(tab: Tab, sent: Json) -> str:
    kind = _field(sent, "value", str)
    return guided.add(kind) if kind in KINDS else abort(400)


# Each is given the tab on show and what was sent, with the cursor's `offset` and the button's
# `value`. It may give a place to go to, as `guided.write` does.
COMMANDS: dict[str, Callable[[Tab, Json], str | None]] = {
    "save": _save,
    "revert": _revert,
    "choose": _choose,
    "rename": _rename,
    "add": _add,
}


def command(name: str) -> Json:
    """Takes what has been typed, does the command, and tells the editor how things stand."""
    act = None if name == "sync" else COMMANDS.get(name) or abort(404)
    sent, taken = _sent(), dict[str, str]()
    reply: Json = {"taken": taken}
    try:
        _take(sent, taken)
        if act:
            _look()
            reply["place"] = act(_tab(sent) or abort(404), sent)
    except ScatheError as error:
        first = error.diagnostics[0]
        reply |= {"refusal": language.told(first), "code": first.code}
        reply["place"] = place_of(first.span)
    _look()
    known = {file: taken.get(file, had) for file, had in _field(sent, "known", dict).items()}
    trouble = workspace().watch.drafts.trouble
    reply["trouble"] = trouble and language.told(trouble.diagnostics[0])
    return reply | {"files": [_shown(tab, known.get(tab.id)) for tab in snapshot().tabs]}


def _take(sent: Json, taken: dict[str, str]) -> None:
    """A file that cannot take its text keeps no other from doing so."""
    refusal = None
    for change in _field(sent, "changes", list):
        text, after = _field(change, "text", str), _field(change, "after", str)
        try:
            with workspace().watch.editing() as drafts:
                if path := drafts.path_of(_field(change, "file", str)):
                    drafts.write(path, text, after, _field(change, "writer", str))
                    taken[change["file"]] = version_of(text)
        except ScatheError as error:
            refusal = error
    if refusal:
        raise refusal


def _look() -> None:
    g.snapshot, g.tabs = workspace().watch.current(), {}


def _shown(tab: Tab, known: str | None) -> Json:
    rival = tab.rival and {
        "text": tab.rival.text,
        "version": version_of(tab.rival.text),
        "isOnDisk": tab.rival.is_on_disk,
    }
    return {
        "id": tab.id,
        "name": tab.name,
        "version": tab.version,
        "text": None if known == tab.version else tab.text,
        "isUnsaved": tab.is_unsaved,
        "locked": tab.locked,
        "rival": rival,
        "problems": language.problems_in(tab),
    }


def _tab(sent: Json) -> Tab | None:
    """A request never names a path, only one of the tabs."""
    return next((tab for tab in snapshot().tabs if tab.id == sent.get("file")), None)


def _sent() -> Json:
    sent = request.get_json(force=True)
    return sent if isinstance(sent, dict) else abort(400)


def _field(sent: object, name: str, kind: type[Value]) -> Value:
    value = sent.get(name) if isinstance(sent, dict) else None
    return value if isinstance(value, kind) else abort(400)
