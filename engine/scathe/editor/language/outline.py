"""A file's sections and their entries, read without the rest of its ruleset."""

from typing import NamedTuple

from scathe.diagnostics import Problems, ScatheError, Source, Span
from scathe.editor.language.open_files import blanked
from scathe.loading.entries import text_of
from scathe.loading.long_form import expand_section
from scathe.loading.yaml_text.reader import top_of
from scathe.model.ruleset import SECTIONS
from scathe.model.written import Mapping, Pair

_LINES_SET_ASIDE = 5


class Heading(NamedTuple):
    """`name` is where its key stands, and `whole` takes in all that is under that."""

    text: str
    section: str
    title: str
    name: Span
    whole: Span
    entries: list["Heading"]


def outline(source: Source) -> list[Heading]:
    found = []
    for section, pair in _readable(source).pairs.items():
        if section in (*SECTIONS, "add", "patch"):
            value = pair.value
            value = expand_section(section, value, Problems()) if section in SECTIONS else value
            entries = [_heading(section, each, []) for each in value.as_mapping().pairs.values()]
            found.append(_heading(section, pair, entries)._replace(title=""))
    return found


def _heading(section: str, pair: Pair, entries: list[Heading]) -> Heading:
    title = text_of(pair.value.as_mapping(), "title")
    return Heading(pair.key.text, section, title, pair.key.span, pair.span, entries)


def _readable(source: Source) -> Mapping:
    for _ in range(_LINES_SET_ASIDE):
        try:
            return top_of(source)
        except ScatheError as error:
            source = Source(source.name, blanked(source.line(error.diagnostics[0].line or 1)))
    return Mapping({}, source.whole())
