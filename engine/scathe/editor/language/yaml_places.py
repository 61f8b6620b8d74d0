"""Where a cursor stands in YAML that may not parse, and what the schema says of that place."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scathe.loading.schema import load_schema
from scathe.model.ruleset import PROSE

ITEM = "-"  # in a path, an item of a list

PROSE_KEYS = (*PROSE, "text", "say", "ask", "else", "fails", "source", "kind", "id")
_LINE = re.compile(
    r"""( *)((?:-(?: +|$))*)(?:("[^"]*"|'[^']*'|[^\s"'#{\[](?:[^:#]|:(?=\S))*):(?: +|$))?(.*)"""
)
_IN_BRACKETS = re.compile(r""""[^"]*"|'[^']*'|["'].*|[][{},]|([^][{},:"']+):(?: |$)|[^][{},:"']+""")


class YamlPlace(NamedTuple):
    """`path` has the keys above it. With `takes_key`, a key could start here."""

    path: tuple[str, ...]
    takes_key: bool


class _Level(NamedTuple):
    column: int
    name: str
    value: str = ""


def place_after(before: str) -> YamlPlace:
    """The place of whatever follows this text."""
    *above, last = before.split("\n")
    levels: list[_Level] = []
    for line in above:
        if line.strip()[:1] not in ("", "#"):
            _descend(levels, line)
    value, is_fresh = _descend(levels, last)
    path = [level.name for level in levels]
    if path[1:] and path[0] in ("add", "patch"):
        path[:2] = path[1].split(".")
    if value[:1] not in ("{", "["):
        return YamlPlace(tuple(path), is_fresh and not value)
    inner: list[str] = []  # an empty name is a key still to come
    for token in _IN_BRACKETS.finditer(value):
        if token[0] in ("{", "["):
            inner.append(ITEM if token[0] == "[" else "")
        elif token[0] in ("}", "]"):
            del inner[-1:]
        elif inner and inner[-1] != ITEM and (token[1] or token[0] == ","):
            inner[-1] = (token[1] or "").strip()
    takes_key = inner[-1:] in ([""], [ITEM]) and value.rstrip()[-1] in "{[,"
    return YamlPlace((*path, *filter(None, inner)), takes_key)


def _descend(levels: list[_Level], line: str) -> tuple[str, bool]:
    """Moves the levels to a line. Gives its value, and whether it has no key and starts afresh."""
    match = _LINE.match(line)
    assert match
    column, dashes, key, value = match.end(1), match[2], match[3], match[4]
    value = re.sub(r"^&\S+ *", "", value)
    if levels and levels[-1].value and column > levels[-1].column:
        levels[-1] = levels[-1]._replace(value=f"{levels[-1].value[-1000:]} {line.strip()}")
        return levels[-1].value, False
    # A list may stand in the same column as its key.
    while levels and levels[-1].column - (bool(dashes) and levels[-1].name != ITEM) >= column:
        levels.pop()
    levels += (_Level(column + dash.start(), ITEM) for dash in re.finditer("-", dashes))
    if key:
        levels.append(_Level(match.start(3), key.strip(" \"'")))
    if (key or dashes) and not value.startswith("#"):
        levels[-1] = levels[-1]._replace(value=value)
    return value, not key


def shapes_at(path: Sequence[str]) -> list[dict[str, Any]]:
    """Every part of the schema that a value at this path may follow."""
    shapes = list(_alternatives(load_schema()))
    for name in path:
        inner = (
            shape.get("items")
            if name == ITEM
            else shape.get("properties", {}).get(name, shape.get("additionalProperties"))
            for shape in shapes
        )
        shapes = [shape for found in inner if found for shape in _alternatives(found)]
    return shapes


def keys_at(path: Sequence[str]) -> dict[str, str]:
    """The format's own keys under a path, each with what it means."""
    return {
        name: inner.get("description", "")
        for shape in shapes_at(path)
        for name, inner in shape.get("properties", {}).items()
    }


def is_prose(path: Sequence[str]) -> bool:
    """A designer's own column or field may be called `kind` or `title` too."""
    return bool(path) and path[-1] in PROSE_KEYS and path[-1] in keys_at(path[:-1])


def _alternatives(shape: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield shape
    named = shape.get("$ref", "").rpartition("/")[2]
    for other in (load_schema()["$defs"].get(named), shape.get("then"), shape.get("else")):
        yield from _alternatives(other) if other else ()
