"""Styled text, and the ways in which pieces of it are put together."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from scathe.support.wording import capitalised


class Styled(NamedTuple):
    """`link` and `term` lead to the entry `target`."""

    style: Literal["plain", "link", "term", "name", "strong", "value", "code"]
    text: str
    target: str = ""


Text = list[str | Styled]


def runs(text: Text) -> list[Styled]:
    """Bare strings are a shorthand for writing a text. Its readers see only styled runs."""
    return [Styled("plain", run) if isinstance(run, str) else run for run in text if run != ""]


def plain(text: Text) -> str:
    return "".join(run.text for run in runs(text))


def joined(parts: Iterable[Text], joint: str = ", ", last: str | None = None) -> Text:
    parts = list(parts)
    text: Text = []
    for at, part in enumerate(parts):
        if at:
            text.append(last if last and at == len(parts) - 1 else joint)
        text += part
    return text


def capital(text: Text) -> Text:
    """Dice keep their small d."""
    first, *rest = runs(text) or [Styled("plain", "")]
    if first.text == "(" and rest:
        return [first, *capital([*rest])]
    if first.style != "value" and not re.match(r"d\d", first.text):
        first = first._replace(text=capitalised(first.text))
    return [first, *rest]


def sentence(text: Text) -> Text:
    closed = plain(text).rstrip("”").endswith((".", "!", "?", "…"))
    return capital(text if closed else [*text, "."])


def quoted(text: Text) -> Text:
    return ["“", *text, "”"]
