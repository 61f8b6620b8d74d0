"""Puts the workbench's pages together."""

import mimetypes
import re
from pathlib import Path

from flask import Blueprint, Flask, Response, render_template, request
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, UnprocessableEntity

from scathe.diagnostics import ScatheError
from scathe.reports.blocks import Bar, rule_lines
from scathe.reports.figures import detail, marked
from scathe.support import limits, wording
from scathe.web.advice import for_page
from scathe.web.charts import bars, curves, totals
from scathe.web.editor.places import edit_link
from scathe.web.excerpts import excerpt
from scathe.web.guards import UPLOAD_BYTES, guard
from scathe.web.state.workspace import Workspace
from scathe.web.views import book, edit, first_page, grids, manual, odds, play, table

ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="#fbf7ee">
<rect width="16" height="16" rx="3" fill="#8c1c1c"/><circle cx="8" cy="8" r="1.5"/>
<circle cx="4.5" cy="4.5" r="1.5"/><circle cx="11.5" cy="11.5" r="1.5"/></svg>"""
_EXPLANATIONS = {
    404: "There is no such page.",
    413: f"That is larger than the limit of {limits.FILE_BYTES:,} bytes. Split it into parts.",
    500: "This is a fault in scathe. The terminal, or else the browser's console, has the details.",
}


def create_app(workspace: Workspace | None = None, folder: Path | None = None) -> Flask:
    """The pages of one ruleset, if any, and a first page for the bundled games and `folder`."""
    # Windows' registry may call these text/plain, and a browser then refuses them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    guard(app)
    _teach_templates(app)
    pages, start = Blueprint("views", __name__), Blueprint("start", __name__)
    tables = table.TableChecks()
    for views in (book, edit, grids, odds, play):
        views.add_to(pages)
    for each in (pages, start):
        table.add_to(each, tables)
        manual.add_to(each)
    first_page.Shelf(workspace, folder).serve(pages, start)
    if workspace:
        app.register_blueprint(pages)
    app.register_blueprint(pages, name=first_page.SHELVED, url_prefix=first_page.PREFIX)
    app.register_blueprint(start, url_prefix="/start" if workspace else None)
    app.add_url_rule("/rulebook.css", view_func=book.stylesheet)
    app.add_url_rule("/icon.svg", "icon", lambda: Response(ICON, mimetype="image/svg+xml"))
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(ScatheError, _refuse)
    return app


def _teach_templates(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.finalize = _printable
    environment.globals.update(Bar=Bar, most_bytes=UPLOAD_BYTES, too_large=_EXPLANATIONS[413])
    environment.filters.update(
        excerpt=excerpt,
        edit_link=edit_link,
        manual_link=manual.entry_link,
        prose=_prose,
        for_page=for_page,
        block_kind=lambda block: type(block).__name__,
        laid_out=bars.laid_out,
        brief=bars.brief,
        brief_change=bars.brief_change,
        shades=bars.shades,
        plots=curves.plots,
        total_bars=totals.total_bars,
        total_ticks=totals.total_ticks,
        marked=marked,
        detail=detail,
        rule_lines=rule_lines,
        percent=wording.percent,
        plural=wording.plural,
        listing=wording.listing,
        spoken=wording.spoken,
        capitalised=wording.capitalised,
        basename=lambda name: Path(name).name,
        path_end=lambda name: Path(*Path(name.strip("<>")).parts[-2:]),
    )


def _printable(value: object) -> object:
    """Direction overrides in a rule file could otherwise turn a page's own words around.

    Advice is put in the page's terms here, so that no view can show a flag by oversight.
    """
    is_text = isinstance(value, str | Path) and not isinstance(value, Markup)
    if isinstance(value, str) and is_text:
        value = for_page(value)
    return wording.printable(str(value)) if is_text else value


def _prose(text: str) -> Markup:
    """Escaped text, with what stands between backticks set as code."""
    parts = re.split(r"`([^`]+)`", wording.printable(text))
    return Markup().join(
        Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts)
    )


def _explain(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    text = _EXPLANATIONS.get(status, error.description)
    back = request.path if status == 413 and request.path.endswith("/table") else "/"
    return render_template("refusal.html", name=error.name, text=text, back=back), status


def _refuse(error: ScatheError) -> tuple[str, int]:
    """For a view that has no place of its own to show why."""
    first = error.diagnostics[0]
    return _explain(UnprocessableEntity(first.message + ": " + first.fix))
