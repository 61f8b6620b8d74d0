"""YAML as a person would type it: block style, with quotes only where they are needed.

`read_yaml` gives back every text exactly as it went in.
"""

import json
import re
import sys
from collections.abc import Iterator

import yaml

from scathe.support.wording import printable

# An editor takes these for nothing or for a merge, and a person takes curly quotes for quotes.
_MISLEADING = re.compile(r"(?:null|<<)?$|[~=“”‘’„]", re.IGNORECASE)
_NOT_IN_FLOW = re.compile(r"[,\[\]{}?]|^[:-]$|^:")
_RESOLVER = yaml.resolver.Resolver()


def dump(value: object, *, typed: bool = False) -> str:
    """Dictionaries, lists, tuples, texts, numbers, truths and None, ending in a line feed.

    With `typed`, a text such as '12' or 'yes' is quoted, so that other programs read it as text.
    """
    events = [yaml.StreamStartEvent(), yaml.DocumentStartEvent(), *_events(value, typed)]
    text: str = yaml.emit([*events, yaml.DocumentEndEvent()], Dumper=_Dumper, width=sys.maxsize)
    return text


def scalar(text: str, is_flow: bool = False) -> str:
    """A text on one line, as a key or a value. With `is_flow`, it is between braces or brackets."""
    written = dump([str(text)]).removeprefix("- ").removesuffix("\n")
    if "\n" in written or (is_flow and written[0] not in "'\"" and _NOT_IN_FLOW.search(written)):
        return json.dumps(text, ensure_ascii=not text.isprintable())
    return written


def flow(value: object) -> str:
    """Dictionaries, lists and texts on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(k)}: {flow(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(flow, value))}]"
    return scalar(str(value), is_flow=True)


def document(comments: list[str], *parts: dict[str, object]) -> str:
    """The comments, each with its '#', then each part, with an empty line between parts."""
    head = "".join(f"{printable(' '.join(comment.splitlines()))}\n" for comment in comments)
    return head + "\n".join(dump(part) for part in parts if part)


def _events(value: object, typed: bool) -> Iterator[yaml.Event]:
    match value:
        case dict():
            yield yaml.MappingStartEvent(None, None, True)
            for key, inner in value.items():
                yield from _events(key, typed)
                yield from _events(inner, typed)
            yield yaml.MappingEndEvent()
        case list() | tuple():
            yield yaml.SequenceStartEvent(None, None, True)
            for item in value:
                yield from _events(item, typed)
            yield yaml.SequenceEndEvent()
        case str():
            plain = value.isprintable() and not _MISLEADING.match(value)
            if plain and typed:
                tag = _RESOLVER.resolve(yaml.ScalarNode, value, (True, False))  # type: ignore[no-untyped-call]
                plain = tag == _RESOLVER.DEFAULT_SCALAR_TAG
            yield yaml.ScalarEvent(None, None, (plain, True), value)
        case _:
            yield yaml.ScalarEvent(None, None, (True, True), json.dumps(value))


class _Dumper(yaml.SafeDumper):
    """The Python dumper, as the C one cannot indent a list or write a lone surrogate."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def analyze_scalar(self, scalar: str) -> yaml.emitter.ScalarAnalysis:
        # What could take over a terminal is written as an escape.
        self.allow_unicode = printable(scalar) == scalar
        return super().analyze_scalar(scalar)

    def choose_scalar_style(self) -> str:
        style = super().choose_scalar_style()
        text = self.analysis.scalar if self.analysis else ""
        # In double quotes PyYAML writes an emoji as its number.
        keeps_emoji = text.isprintable() and max(text, default="") > "\uffff"
        return '"' if style and not keeps_emoji else style
