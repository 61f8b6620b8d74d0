"""Changing what a YAML text holds by the least edits, so that its comments and layout survive.

`tree_of` gives texts, lists and dictionaries. Change those, and `rewritten` does the rest.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from scathe.diagnostics import Problems, ScatheError, Source, problem
from scathe.editor.texts import Splice, spliced
from scathe.loading.yaml_text.reader import parser_for, read_yaml
from scathe.loading.yaml_text.writer import flow, scalar
from scathe.model.written import plain

_WIDTH = 100
_STEP_KEYS = {"do", "then", "else", "repeat", "rows"}


class Renamed(str):
    """A key that takes the place of `old`, and so keeps its comments."""

    old: str

    def __new__(cls, text: str, old: str) -> "Renamed":
        key = super().__new__(cls, text)
        key.old = old
        return key


class _Node(NamedTuple):
    start: int
    end: int
    kind: type  # of the event that opens it
    is_flow: bool = False
    parts: tuple["_Node", ...] = ()  # items, or keys and values by turns
    text: str = ""


def tree_of(source: Source) -> Any:
    problems = Problems()
    tree = plain(read_yaml(source, problems))
    problems.raise_errors()
    return tree


def rewritten(source: Source, tree: dict[str, Any]) -> str:
    """The text, edited to hold `tree`. It must hold a mapping already."""
    text = source.text if source.text.endswith("\n") else source.text + "\n"
    old = tree_of(Source(source.name, text))
    if is_same(old, tree):
        return source.text
    events = yaml.parse(text, parser_for)  # type: ignore[arg-type]
    first = next((each for each in events if isinstance(each, yaml.NodeEvent)), None)
    edits = [(len(text), len(text), _block(tree, 0) + "\n")]
    if first:
        edits = list(_Editor(text).inside(_node(first, events, text), old, tree, 0) or ())
    edited = spliced(text, edits)
    with suppress(ScatheError):
        if tree_of(Source(source.name, edited)) == tree:
            return edited
    message = "this part is shared through an anchor, or laid out so that it cannot be changed here"
    where = source.line(source.locate(edits[0][0] if edits else 0)[0])
    raise problem("yaml", message, where, "change it in the text")


def is_same(one: Any, other: Any) -> bool:
    """In the order of their keys too."""
    return bool(one == other) and json.dumps(one) == json.dumps(other)


def _node(event: Any, events: Iterator[Any], text: str) -> _Node:
    start, end = event.start_mark.index, event.end_mark.index
    if not isinstance(event, yaml.CollectionStartEvent):
        end = start + len(text[start:end].rstrip())  # a block of text takes in its line ends
        return _Node(start, end, type(event), text=getattr(event, "value", ""))
    parts = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        parts.append(_node(inner, events, text))
    is_closed = event.flow_style and text[end - 1] in "[{"
    end = inner.end_mark.index if is_closed else parts[-1].end  # type: ignore[union-attr]
    return _Node(start, end, type(event), bool(event.flow_style), tuple(parts))


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text

    def column(self, at: int) -> int:
        return at - self.text.rfind("\n", 0, at) - 1

    def line_end(self, at: int) -> int:
        return self.text.index("\n", at)

    def inside(self, node: _Node, old: Any, new: Any, depth: int) -> list[Splice] | None:
        """None if the value has to be written anew."""
        if is_same(old, new):
            return []
        is_bare_pair = node.is_flow and self.text[node.end - 1 : node.end] not in "]}"
        is_bare_pair |= node.is_flow and bool(node.parts) and node.parts[-1].end == node.end
        if not (new and node.parts) or is_bare_pair:
            return None
        if node.kind is yaml.MappingStartEvent and isinstance(new, dict):
            return self._mapping(node, old, new, depth)
        if node.kind is yaml.SequenceStartEvent and isinstance(new, list) and len(new) >= len(old):
            return self._list(node, old, new, depth)
        return None

    def _mapping(self, node: _Node, old: Any, new: dict[str, Any], depth: int) -> list[Splice]:
        pairs = list(zip(node.parts[::2], node.parts[1::2], strict=True))
        places = {key.text: at for at, (key, _) in enumerate(pairs)}
        edits: list[Splice] = []
        kept = {places["<<"]} if "<<" in places else set()
        added: dict[int, dict[str, Any]] = {}  # by the pair that they follow
        last = -1
        for name, value in new.items():
            was = name.old if isinstance(name, Renamed) else name
            if places.get(was, -1) > last:
                kept.add(last := places[was])
                key, held = pairs[last]
                if name != was:
                    edits.append((key.start, key.end, scalar(name, node.is_flow)))
                edits += self._value(key, held, old[was], value, node.is_flow, depth)
            elif was in places or not is_same(old.get(name), value):  # or else it is merged in
                added.setdefault(last, {})[name] = value
        if node.is_flow:
            return edits + self._flow_pairs(pairs, kept, added)
        return edits + self._block_pairs(pairs, kept, added, depth)

    def _flow_pairs(
        self, pairs: list[tuple[_Node, _Node]], kept: set[int], added: dict[int, dict[str, Any]]
    ) -> list[Splice]:
        start, edits = pairs[0][0].start, []
        is_tall = not self.text[start - self.column(start) : start].strip()
        comma = ",\n" + " " * self.column(start) if is_tall else ", "
        written = {at: [flow({k: v})[1:-1] for k, v in new.items()] for at, new in added.items()}
        if not kept:
            return [(start, pairs[-1][1].end, comma.join(written[-1]))]
        first = min(kept)
        edits.append(
            (start, pairs[first][0].start, "".join(t + comma for t in written.get(-1, ())))
        )
        for at, (_, value) in list(enumerate(pairs))[first:]:
            if at not in kept:
                edits.append((pairs[at - 1][1].end, value.end, ""))
            edits += [(value.end, value.end, comma + text) for text in written.get(at, ())]
        return edits

    def _block_pairs(
        self,
        pairs: list[tuple[_Node, _Node]],
        kept: set[int],
        added: dict[int, dict[str, Any]],
        depth: int,
    ) -> list[Splice]:
        start, edits = pairs[0][0].start, []
        indent = self.column(start)
        for at, (key, value) in enumerate(pairs):
            end = self.line_end(value.end)
            if at not in kept:
                is_after_dash = at == 0 and self.text[start - indent : start].strip()
                begins = key.start if is_after_dash else key.start - indent
                edits.append((begins, end + (not is_after_dash), ""))
            if at in added:
                gap = "\n" * (depth == 0 and "\n\n" in self.text)
                lines = (f"{gap}{_block({k: v}, indent)}\n" for k, v in added[at].items())
                edits.append((end + 1, end + 1, "".join(lines)))
        if -1 in added and self.text[start - indent : start].strip():
            edits.append((start, start, f"{_block(added[-1], indent).lstrip()}\n{' ' * indent}"))
        elif -1 in added:
            edits.append((start - indent, start - indent, _block(added[-1], indent) + "\n"))
        return edits

    def _value(
        self, key: _Node, node: _Node, old: Any, new: Any, is_flow: bool, depth: int
    ) -> list[Splice]:
        if (edits := self.inside(node, old, new, depth + 1)) is not None:
            return edits
        indent = self.column(key.start)
        if is_flow:
            return [(key.end, max(key.end, node.end), ": " + flow(new))]
        tail = _after_colon(key.text, new, indent)
        if "\n" in self.text[key.end : node.end]:
            return [(key.end, node.end, ":" + tail)]
        if "\n" in tail:  # a comment stays on the key's line
            end = self.line_end(node.end)
            return [(key.end, node.end, ":"), (end, end, tail)]
        if node.start == node.end:
            return [(node.end, node.end, tail)]
        return [(node.start, node.end, tail[1:])]

    def _list(self, node: _Node, old: list[Any], new: list[Any], depth: int) -> list[Splice]:
        # What is new goes ahead of the items at the end that are as they were.
        size, count = len(old), len(new) - len(old)
        while (
            size > 1
            and not is_same(old[:size], new[:size])
            and is_same(old[size - 1], new[size - 1 + count])
        ):
            size -= 1
        edits: list[Splice] = []
        for part, was, now in zip(node.parts[:size], old, new, strict=False):
            inner = self.inside(part, was, now, depth + 1)
            whole = flow(now) if node.is_flow or not isinstance(now, str) else scalar(now)
            whole = " " * (part.start == part.end) + whole
            edits += [(part.start, part.end, whole)] if inner is None else inner
        end = node.parts[size - 1].end
        if more := new[size : size + count]:
            if node.is_flow:
                return [*edits, (end, end, ", " + flow(more)[1:-1])]
            dash = self.column(self.text.rindex("-", 0, node.parts[0].start))
            end = self.line_end(end) + 1
            edits.append((end, end, _block(more, dash) + "\n"))
        return edits


def _after_colon(key: str, value: Any, indent: int) -> str:
    if isinstance(value, str):
        return " " + scalar(value)
    line = " " + flow(value)
    parts = value.values() if isinstance(value, dict) else value
    is_flat = all(isinstance(part, str) for part in parts) and '"' not in line
    is_short = is_flat and indent + len(key) + len(line) < _WIDTH
    is_tall = indent == 0 or key in _STEP_KEYS or "description" in value
    return line if not value or (is_short and not is_tall) else "\n" + _block(value, indent + 2)


def _block(value: dict[str, Any] | list[Any], indent: int) -> str:
    if isinstance(value, dict):
        lines = [f"{scalar(k)}:{_after_colon(k, v, indent)}" for k, v in value.items()]
    else:
        lines = [f"- {_item(each, indent + 2)}" for each in value]
    return "\n".join(" " * indent + line for line in lines)


def _item(value: Any, indent: int) -> str:
    if isinstance(value, str):
        return scalar(value)
    return _block(value, indent).lstrip() if value and isinstance(value, dict) else flow(value)
