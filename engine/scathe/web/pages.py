"""What every view shares: its frame, its fields and its downloads."""

import io
import re
from collections.abc import Callable, Mapping
from pathlib import PureWindowsPath
from typing import Any

from flask import Response, abort, g, redirect, render_template, request, send_file, url_for
from werkzeug.datastructures import FileStorage

import scathe
from scathe.web.state.watching import Snapshot
from scathe.web.state.workspace import Workspace

_LONGEST_FILE_NAME = 100
_UNSAFE_ASCII = re.compile(r"[^\w.\x80-\U0010ffff-]")


def workspace() -> Workspace:
    found: Workspace = g.workspace
    return found


def snapshot() -> Snapshot:
    """The ruleset as it was when this request began."""
    found: Snapshot = g.snapshot
    return found


def good_rules() -> scathe.Rules:
    """The last good rules. With none yet, the request is sent to the problems."""
    good = snapshot().good
    if good is None:
        abort(redirect(url_for(".problems"), 303))
    return good.rules


def state(view: str) -> str:
    """Take it before reading what the view shows, so that no later change is missed."""
    return workspace().state(snapshot(), view) if "workspace" in g else ""


def page(view: str, seen: str = "", template: str = "", **values: Any) -> str:
    seen = seen or state(view)
    if "workspace" in g:
        examples = workspace().examples(snapshot(), start=False)
        report = examples.result if examples and not snapshot().errors else None
        values |= {
            "snapshot": snapshot(),
            "check": workspace().check_of(snapshot()),
            "file": workspace().watch.subject.name,
            "subject": workspace().watch.subject,
            "examples": examples,
            "failures": report.failures if report else [],
        }
    return render_template(f"{template or view}.html", view=view, state=seen, **values)


def problems_instead(view: str) -> str:
    """A view of a file that has never been good. It turns into the view once the file is mended."""
    return page(view, template="problems")


def chosen(handlers: Mapping[str, Callable[[], None]]) -> Callable[[], None]:
    """The handler that the form's `do` field names."""
    return handlers.get(request.form["do"]) or abort(400)


def typed_values(prefix: str = "value.") -> dict[str, str]:
    """The form's fields that are named by the rules. A prefix keeps them from the form's own."""
    return {
        name.removeprefix(prefix): text
        for name, text in request.form.items()
        if name.startswith(prefix)
    }


def upload_name(file: FileStorage) -> str:
    """Only ever a label: nothing is read or written under it."""
    return PureWindowsPath(file.filename or "").name[-_LONGEST_FILE_NAME:] or "upload"


def file_name(stem: str, suffix: str) -> str:
    """It keeps its letters, in any script."""
    name = "".join(filter(str.isprintable, _UNSAFE_ASCII.sub("", "_".join(stem.split()))))
    return f"{name.strip('._') or 'scathe'}.{suffix}"


def download(content: str | bytes, stem: str, suffix: str = "yaml") -> Response:
    return send_file(
        io.BytesIO(content.encode() if isinstance(content, str) else content),
        "application/octet-stream",
        as_attachment=True,
        download_name=file_name(stem, suffix),
    )
