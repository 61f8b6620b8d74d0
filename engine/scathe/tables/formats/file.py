"""A file as the readers see it: as bytes, as text, or as the values of JSON or YAML."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from scathe.diagnostics import Problems, Source, Span
from scathe.host.files import decode
from scathe.model.written import Scalar
from scathe.support import limits
from scathe.tables.formats.values import Value, from_json, from_yaml
from scathe.tables.grids import within

_JSON = re.compile(r'(?:\s*+(?:```|//|/\*).*+)*+[\s\[]*+\{\s*+["}]|\s*+(?:\[\s*+){3}')
_YAML_LIST = re.compile(r"^results: *\n *- +\w+:|^formula: .*\n(?:.*\n){0,20}?results:", re.M)
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")


class NestedMapping(NamedTuple):
    """A mapping anywhere in a document, and those that it lies within, outermost first."""

    value: Value
    parents: tuple[Value, ...]

    @property
    def names(self) -> tuple[Scalar, ...]:
        names = (each.first("name").cell for each in (*self.parents, self.value))
        return tuple(name for name in names if name.text)[-3:]


class File:
    def __init__(self, data: bytes, name: str, problems: Problems) -> None:
        self.data = data
        self.name = name
        self.suffix = PurePath(name).suffix.lower()
        self.is_markdown = self.suffix in _MARKDOWN_SUFFIXES
        self.problems = problems

    @cached_property
    def source(self) -> Source:
        return decode(self.data, self.name)

    @cached_property
    def text(self) -> str:
        """The text, for a format that is read line by line."""
        text = self.source.text
        within(text.count("\n"), limits.TABLE_LINES, "lines", Span(self.source, 0, 0))
        return text

    @cached_property
    def documents(self) -> list[Value]:
        """None, unless the file is JSON or YAML."""
        text = self.source.text
        if _JSON.match(text) or (self.suffix == ".json" and text.lstrip()[:1] in ("[", "{")):
            # A Foundry database appends each new version of a record, and marks those deleted.
            found = enumerate(from_json(self.source))
            return list({each["_id"].text or place: each for place, each in found}.values())
        if self.suffix in (".yaml", ".yml") or (not self.is_markdown and _YAML_LIST.search(text)):
            return [from_yaml(self.source)]
        return []

    @cached_property
    def records(self) -> list[NestedMapping]:
        return [record for document in self.documents for record in _records(document, ())]


def _records(value: Value, parents: tuple[Value, ...]) -> Iterator[NestedMapping]:
    if value.fields:
        yield NestedMapping(value, parents)
        parents = (*parents[-7:], value)
    for inner in value.members:
        yield from _records(inner, parents)
