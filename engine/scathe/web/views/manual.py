"""The manual, beside the editor like any view."""

from flask import Blueprint, abort, url_for
from markupsafe import Markup

from scathe.web.pages import page


def add_to(pages: Blueprint) -> None:
    pages.add_url_rule("/manual", view_func=manual)
    pages.add_url_rule("/manual/<name>", view_func=manual)
    pages.add_url_rule("/manual/code/<code>", view_func=manual)


def manual(name: str = "", code: str = "") -> str:
    from scathe.web import manual as docs  # its Markdown reader is slow to import

    name = docs.page_about(code) if code else name or docs.FIRST_PAGE
    if name not in docs.titles():
        abort(404)
    shown = docs.render(name, lambda other: url_for(".manual", name=other))
    return page(
        "manual",
        text=Markup(shown.html),
        chapter=name,
        chapters=docs.titles(),
        sections=shown.sections,
    )


def entry_link(code: str) -> str:
    return url_for(".manual", code=code, _anchor=f"code-{code}")
