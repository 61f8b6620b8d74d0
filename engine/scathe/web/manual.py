"""The manual's pages as HTML, with no script, style or picture in them."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from scathe.api.files import bundled

FIRST_PAGE = "workbench"
_FIRST = (FIRST_PAGE, "tutorial", "recipes", "format", "language", "glossary", "diagnostics")
_LAST = ("python", "json", "performance", "architecture", "extending")  # for programmers
_WITH_CODES = ("diagnostics", "tables")


class ManualPage(NamedTuple):
    html: str
    sections: dict[str, str]  # titles by anchor


@cache
def titles() -> dict[str, str]:
    """By each page's name."""
    names = sorted(bundled.manual(), key=lambda name: (name in _LAST, [*_FIRST, name].index(name)))
    return {name: re.split("[:\n]", _text(name))[0].lstrip("# ") for name in names}


def page_about(code: str) -> str:
    """The page on which a diagnostic's entry has the anchor `code-CODE`."""
    has_entry = (name for name in _WITH_CODES if f'"code-{code}"' in render(name, str).html)
    return next(has_entry, _WITH_CODES[0])


def render(name: str, address_of: Callable[[str], str]) -> ManualPage:
    """`address_of` is given the name of a page that this one links to."""
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = reader.parse(re.sub(r"(?ms)^<!--.*?-->\n", "", _text(name)))
    sections: dict[str, str] = {}
    anchors: set[str] = set()
    for at, token in enumerate(tokens):
        token.attrs.pop("style", None)  # a column's alignment, which the content policy forbids
        inner = tokens[at + 1 : at + 3]
        if token.type == "heading_open":
            words = inner[0].content.replace("`", "")
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            sections |= {anchor: words} if token.tag == "h2" else {}
            _mark(token, anchor, anchors)
        elif token.type == "tr_open" and name in _WITH_CODES:
            codes = re.findall(r"`([a-z-]+)`", inner[1].content)
            for holder, code in zip((token, inner[0]), codes, strict=False):
                _mark(holder, f"code-{code}", anchors)
        elif token.children:
            token.children = [each for each in token.children if each.type != "image"]
            for link in (each for each in token.children if each.type == "link_open"):
                _point(link, address_of)
    return ManualPage(reader.renderer.render(tokens, reader.options, {}), sections)


def _mark(token: Token, anchor: str, anchors: set[str]) -> None:
    if anchor not in anchors:
        anchors.add(anchor)
        token.attrs["id"] = anchor


def _point(link: Token, address_of: Callable[[str], str]) -> None:
    file, mark, anchor = str(link.attrs["href"]).partition("#")
    if (name := file.removesuffix(".md")) in titles():
        link.attrs["href"] = address_of(name) + mark + anchor
    elif file and not file.startswith("https://"):
        del link.attrs["href"]  # a file of the repository, which is not shipped


def _text(name: str) -> str:
    return bundled.manual()[name].read_text(encoding="utf-8")
