"""`gained`: names that a ruleset took up late, and gives up to an overlay that has its own."""

import re
from collections.abc import Iterable

from scathe.diagnostics import Span
from scathe.model.ruleset import PROSE, SECTIONS
from scathe.model.written import Mapping, Pair, Scalar, Sequence, Written, walk

_WORDS = (*PROSE, "say", "ask", "text")  # only what they hold in braces is a name
_BINDING = re.compile(r"\b(?:let (\w+) *=|for (\w+) in\b)")


def clashes(base: Mapping, overlay: Iterable[Mapping]) -> dict[str, Span]:
    """The names that both give, unless both are local, with where the overlay gives each."""
    entries, locals_ = _names([base])
    own_entries, own_locals = _names(overlay)
    found = {name: span for name, span in own_locals.items() if name in entries}
    return found | {name: span for name, span in own_entries.items() if name in entries | locals_}


def _names(documents: Iterable[Mapping]) -> tuple[dict[str, Span], dict[str, Span]]:
    """Those of entries; and those of inputs, characters, sides and local values."""
    entries, locals_ = {}, {}
    for path, span, value in (found for each in documents for found in walk(each)):
        *_, above, key = ("", *path)
        text = value.text if isinstance(value, Scalar) else ""
        name = key if isinstance(key, str) else text
        if above in SECTIONS and path[:-2] in ((), ("add",)):
            entries[name] = span
        elif str(above).rpartition(".")[2] in ("inputs", "cast", "sides"):
            locals_[name] = span
        elif key in ("as", "for", "change"):
            locals_[text.partition(" ")[0]] = value.span
        locals_ |= dict.fromkeys(map("".join, _BINDING.findall(text)), value.span)
    return entries, locals_


def renamed(pairs: dict[str, Pair], old: str, new: str) -> dict[str, Pair]:
    """With every use of a name changed."""

    def text(here: Scalar, within: str = ".+") -> Scalar:
        changed = re.sub(within, lambda m: re.sub(rf"\b{re.escape(old)}\b", new, m[0]), here.text)
        return here._replace(text=changed)

    def value(here: Written, key: str) -> Written:
        if isinstance(here, Scalar):
            return text(here, r"\{[^{}]*\}") if key in _WORDS else text(here)
        if isinstance(here, Sequence):
            return here._replace(items=tuple(value(item, key) for item in here.items))
        return here._replace(pairs=renamed(here.pairs, old, new))

    changed = (Pair(text(key), value(inner, key.text)) for key, inner in pairs.values())
    return {pair.key.text: pair for pair in changed}
