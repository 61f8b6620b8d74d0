"""Markdown and HTML inside a cell, reduced to the words that a reader sees."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from scathe.model.written import Scalar
from scathe.support import limits
from scathe.tables.grids import within

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BREAKS = "blockquote|br|dd|div|dl|dt|h1|h2|h3|h4|h5|h6|hr|li|ol|p|section|table|tr|ul"
BREAKS = frozenset(_BREAKS.split("|"))
_INLINE = (
    "a|abbr|b|big|center|code|del|em|font|i|img|ins|kbd|mark|nobr|s|small|span|strike|strong|sub"
    "|sup|tbody|td|tfoot|th|thead|u|wbr"
)
# Only real tags go, so that a placeholder such as <name> stays.
_TAG = re.compile(rf"</?(?:({_BREAKS})|{_INLINE})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_FOOTNOTE = re.compile(r"<sup>\W?\w?\W?</sup>|\[\^\w{1,20}\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_MOST_LINKS = 50  # looking for the end of each of more brackets is slow, so they stay as text
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_MARKED = re.compile(r"[*_`<&\[\\~]")
_BOLD = re.compile(r"\*\*([^\W_](?:[^*_`<&\[\\~]*[^\W_])?)\*\*")
# Bold that opens before a row's band, or closes after a space, is no longer Markdown's.
_LOOSE_BOLD = re.compile(r"(\\.|\d\*\*(?=\d))|\*\*|(?<=[^\s_])__(?!\w)|(?<!\w)__(?=[^\s_])")
_PAIRED_BOLD = re.compile(r"(?<![\w*])\*\*([^*\n]+)\*\*(?!\*)")
_ENTITY = re.compile(r"&#?\w{1,31};")
_SPECIAL = re.compile(
    r"[\\`\[\]~|]|(?<! )\*|\*(?! )|<(?![=\d ])|<(?=[^\s<>]*+>)|&(?! )|(?<![^\W_])_|_(?![^\W_])"
)


def from_html(text: str) -> str:
    parts = _TAG.sub(lambda tag: "\n" if tag[1] else "", text).split("\n")
    lines = (" ".join(part.split()) for part in parts)
    text = "\n".join(line for line in lines if line)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()


def to_html(text: str) -> str:
    """Text that `from_html` gives back unchanged."""
    escaped = html.escape(text, quote=False)
    # Foundry would make a link of '@…' and a roll of '[[…]]'.
    escaped = re.sub(r"@|\[(?=\[)|\*(?=\*)|(?<!\S)\s|\s(?!\S)|[^\S \n]", _entity, escaped)
    return escaped.replace("\n", "<br>")


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


def from_markdown(cell: Scalar) -> Scalar:
    text = cell.text
    if not _MARKED.search(text):
        return cell
    if bold := _BOLD.fullmatch(text):
        return Scalar(bold[1], cell.span)
    within(len(text), limits.CELL_LENGTH, "characters in one cell", cell.span)
    text = _LOOSE_BOLD.sub(lambda mark: mark[1] or "", text)
    text = _WIKI_LINK.sub(r"\1", _TIMES.sub(r"\\*", _FOOTNOTE.sub("", text)))
    if text.count("[") > _MOST_LINKS:
        text = re.sub(r"\\.|(\[)", lambda mark: "\\[" if mark[1] else mark[0], text)
    words = []
    for token in _markdown().parseInline(text)[0].children or ():
        if token.type == "html_inline":
            tag = _TAG.fullmatch(token.content)
            hidden = tag or token.content.startswith("<!--")
            words.append("\n" if tag and tag[1] else "" if hidden else token.content)
        else:
            words.append("\n" if token.type.endswith("break") else token.content)
    return Scalar("".join(words).strip(), cell.span)


def unbolded(text: str) -> str:
    """Text that is not Markdown, without the bold marks that were pasted into it."""
    return _PAIRED_BOLD.sub(r"\1", text).strip() if "**" in text else text


def to_markdown(text: str) -> str:
    """Text for a cell or a heading, which `from_markdown` gives back unchanged."""
    escaped = _SPECIAL.sub(r"\\\g<0>", text).replace("│", "&#9474;")
    return escaped.replace("\r", "&#13;").replace("\n", "<br>")


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Each level of nesting multiplies the work on a cell full of brackets.
    return MarkdownIt("commonmark", {"maxNesting": 5}).enable("strikethrough")
