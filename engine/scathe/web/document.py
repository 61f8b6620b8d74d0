"""A published file up to its runtime: what can be read at once, the page's script and the rules."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from scathe.api.rulebook import rulebook_css, rulebook_html
from scathe.diagnostics import ScatheError
from scathe.publishing import parcels
from scathe.support import wording
from scathe.web.app import ICON

_HERE = Path(__file__).parent


def opening(parcel: parcels.Parcel | None, licences: str) -> str:
    rules = parcel and parcels.opened(parcel).rules
    try:
        book = rulebook_html(rules) if rules else ""
    except ScatheError:  # the Rulebook view says why
        book = ""
    # The bundler has already made `</script` safe in it. `<!--` would keep the real one unseen.
    script = _static("published.js").replace("<!--", r"\x3c!--")
    styles = rulebook_css() + _static("frame.css"), _static("published.css")
    policy = (
        f"default-src 'none'; script-src {_source(script)} 'wasm-unsafe-eval'; worker-src blob:; "
        f"style-src {' '.join(map(_source, styles))}; img-src data:; base-uri 'none'; "
        "form-action 'none'"
    )
    templates = Environment(
        loader=FileSystemLoader(_HERE / "templates"), autoescape=True, trim_blocks=True
    )
    return templates.get_template("published.html").render(
        title=wording.printable(rules.title) if rules else "scathe",
        book=Markup(book),
        policy=policy,
        icon=base64.b64encode(ICON.encode()).decode(),
        styles=[*map(Markup, styles)],
        script=Markup(script),
        rules=base64.b64encode(parcels.to_zip(parcel) if parcel else b"").decode(),
        licences=licences,
    )


def part(name: str, data: bytes) -> str:
    """One part of the runtime. These follow the opening, and end the file."""
    text = base64.b64encode(data).decode()
    return f'<script type="application/octet-stream" data-part="{name}">{text}</script>\n'


def _static(name: str) -> str:
    return (_HERE / "static" / name).read_text("utf-8")


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
