"""The rulebook and its problems, and the pulse that keeps each page up to date."""

import html
import re

from flask import Blueprint, Response, abort, get_template_attribute, request
from markupsafe import Markup

from scathe.api.rulebook import EDITIONS, export_rulebook, rulebook_css, rulebook_html
from scathe.web.pages import (
    download,
    good_rules,
    page,
    problems_instead,
    snapshot,
    state,
    workspace,
)

_PATIENCE_SECONDS = 0.3


def add_to(pages: Blueprint) -> None:
    pages.add_url_rule("/", view_func=rulebook)
    pages.add_url_rule("/rulebook.<any(html, md):suffix>", view_func=handout)
    pages.add_url_rule("/problems", view_func=problems)
    pages.add_url_rule("/pulse", view_func=pulse)


def rulebook() -> str:
    good = snapshot().good
    if good is None:
        return problems_instead("rulebook")
    edition = _edition()
    if edition not in good.rulebooks:
        good.rulebooks[edition] = rulebook_html(good.rules, edition)
    return page("rulebook", book=_linked(good.rulebooks[edition]), edition=edition)


def _linked(book: str) -> Markup:
    """Each entry leads to the line that declares it."""
    sections = good_rules().program.ruleset.document
    link = get_template_attribute("parts.html", "to_line")

    def with_link(tag: re.Match[str]) -> str:
        entries = sections.get(tag[1]) if sections else None
        pair = entries.as_mapping().pairs.get(html.unescape(tag[2])) if entries else None
        return tag[0] + str(link(pair.key.span) if pair else "")

    return Markup(re.sub(r'<(?:section|div)[^<>]* id="rule-(\w+)-([^"]+)">', with_link, book))


def handout(suffix: str) -> Response:
    rules, edition = good_rules(), _edition()
    text = export_rulebook(rules, "html" if suffix == "html" else "markdown", edition=edition)
    return download(text, rules.id + "-player" * (edition == "player"), suffix)


def _edition() -> str:
    edition = request.args.get("edition", "gm")
    return edition if edition in EDITIONS else abort(404)


def stylesheet() -> Response:
    return Response(rulebook_css(), mimetype="text/css")


def problems() -> str:
    if not snapshot().errors and (examples := workspace().examples(snapshot(), start=True)):
        examples.ended.wait(_PATIENCE_SECONDS)
    return page("problems")


def pulse() -> Response:
    now = state(request.args.get("view", ""))
    # The examples wait until the page is up to date, so that they never slow a save's way there.
    if now == request.args.get("seen"):
        workspace().examples(snapshot(), start=True)
    return Response(now, mimetype="text/plain")
