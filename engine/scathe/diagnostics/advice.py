"""Advice that names an option or another question, which each front end words its own way."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Remedy(NamedTuple):
    """What to do with an option, named as its flag is; or another question, with its command."""

    verb: Literal["name", "use", "omit", "ask", "flag"]
    what: str
    value: str = ""


Wording = Callable[[Remedy], str]

_KEYWORDS = {
    "choice": "choices",
    "for": "characters",
    "against": "against",
    "with": "overlays",
}  # each takes a list


def for_terminal(remedy: Remedy) -> str:
    verb, what, value = remedy
    return {
        "name": f"--{what}",
        "use": f"add --{what} {value}",
        "omit": f"leave out --{what}",
        "flag": value,
        "ask": f"run: {value}" if value else f"run 'scathe {what}'",
    }[verb]


def for_python(remedy: Remedy) -> str:
    verb, what, value = remedy
    keyword = _KEYWORDS.get(what, what)
    if what == "by-round":
        return "call scathe.odds"
    return {
        "name": f"'{keyword}'",
        "use": f"pass {keyword}={[value] if what in _KEYWORDS else value!r}",
        "omit": f"leave out '{keyword}'",
        "flag": "",
        "ask": "pass method='estimate'" if what == "simulate" else f"call scathe.{what}",
    }[verb]


class Advice(str):
    """Text in the terminal's words, which keeps its `parts`. Join it with `+`, not an f-string."""

    parts: tuple[str | Remedy, ...]

    def __new__(cls, *parts: str | Remedy) -> "Advice":
        every = tuple(each for part in parts for each in getattr(part, "parts", [part]))
        self = super().__new__(cls, _joined(every, for_terminal))
        self.parts = every
        return self

    def __add__(self, other: str) -> "Advice":
        return Advice(self, other)

    def __radd__(self, other: str) -> "Advice":
        return Advice(other, self)


def worded(text: str, wording: Wording) -> str:
    return _joined(text.parts, wording) if isinstance(text, Advice) else text


def _joined(parts: tuple[str | Remedy, ...], wording: Wording) -> str:
    return "".join(wording(part) if isinstance(part, Remedy) else part for part in parts)


def option(name: str) -> str:
    return Advice(Remedy("name", name))


def use(name: str, value: str) -> str:
    return Advice(Remedy("use", name, value))


def omit(name: str) -> str:
    return Advice(Remedy("omit", name))


def at_terminal(words: str) -> str:
    """Words about a flag that has no counterpart elsewhere, where they are left out."""
    return Advice(Remedy("flag", "", words))


def ask(question: str, command: str = "") -> str:
    """The terminal gives the whole `command`, so it ends the sentence."""
    return Advice(Remedy("ask", question, command))
