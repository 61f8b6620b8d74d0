"""YAML to written values, built from parser events so that depth and aliases can be limited."""

import re
from typing import Any, NamedTuple

import yaml

from scathe.diagnostics import Diagnostic, Problems, Source, Span, problem
from scathe.loading.yaml_text import traps
from scathe.model.written import Mapping, Pair, Scalar, Sequence, Written
from scathe.support import limits

_SURROGATE = re.compile("[\ud800-\udfff]")
_SURROGATE_ESCAPE = re.compile(r"\\(?:u|U0000)[dD][89a-fA-F]")


class _Built(NamedTuple):
    """A value, with its size and height once every alias in it is spelt out."""

    value: Written
    size: int
    height: int


def read_yaml(
    source: Source,
    problems: Problems,
    *,
    surrogates: bool = True,
    most_nodes: int = limits.YAML_NODES,
) -> Written:
    """Faults that leave the rest readable go to `problems`; others are raised.

    Without `surrogates`, an escape for half a character is refused: no page could show it.
    """
    if match := traps.FORBIDDEN.search(source.text):
        if match[0] == "\0":
            fix = "save it again with the encoding UTF-8"
            message = f"'{source.name}' holds a zero byte, so it cannot be read as text"
            raise problem("encoding", message, Span(source, *match.span()), fix)
        message = f"the invisible character U+{ord(match[0]):04X} is not allowed"
        raise problem("yaml", message, Span(source, *match.span()), "delete it")
    reader = _Reader(source, problems, surrogates, most_nodes)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as error:
        raise traps.explain(error, source, reader.brackets) from None


def top_of(source: Source) -> Mapping:
    """A file's outermost keys, whatever faults it has that leave it readable."""
    return read_yaml(source, Problems()).as_mapping()


def parser_for(text: str) -> Any:
    """The C parser is faster, but may be missing, and refuses the escape of a lone surrogate."""
    if yaml.__with_libyaml__ and not _SURROGATE_ESCAPE.search(text):
        return yaml.CBaseLoader(text)
    from scathe.loading.yaml_text.scanner import InPython

    return InPython(text)


class _Reader:
    def __init__(
        self, source: Source, problems: Problems, surrogates: bool, most_nodes: int
    ) -> None:
        self.most_nodes = most_nodes
        self.source = source
        self.surrogates = surrogates
        self.problems = problems
        parser = parser_for(source.text)
        self.next_event, self.next_is = parser.get_event, parser.check_event
        self.anchors: dict[str, _Built | None] = {}
        self.brackets: list[int] = []  # where each one that is still open stands
        self.nodes = 0
        self.aliased = 0
        self.height = 0

    def document(self) -> Written:
        self.next_event()
        if self.next_is(yaml.StreamEndEvent):
            return Mapping({}, Span(self.source, 0, 0))
        self.next_event()
        root = self.value(self.next_event(), 1)
        self.next_event()
        if not self.next_is(yaml.StreamEndEvent):
            fix = "remove this '---', or move what follows to a file of its own"
            raise problem(
                "yaml", "a second document starts here", self.span(self.next_event()), fix
            )
        return root

    def span(self, event: Any) -> Span:
        return Span(self.source, event.start_mark.index, event.end_mark.index)

    def value(self, event: Any, depth: int) -> Written:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth)
        if event.tag is not None:
            raise traps.tag(self.span(event))
        before, outer_height = self.nodes, self.height
        self.nodes += 1
        self.height = depth
        if depth > limits.YAML_DEPTH or self.nodes > self.most_nodes:
            self.refuse_size(event)
        if event.anchor:
            self.anchors[event.anchor] = None
        built: Written
        if kind is yaml.ScalarEvent:
            built = Scalar(event.value, self.span(event))
            if event.style == '"' and not self.surrogates and _SURROGATE.search(built.text):
                fix = "type the character itself"
                raise problem("yaml", "an escape here is half of a character", built.span, fix)
            if not event.style and self.source.text.startswith(" #", built.span.end):
                traps.warn_of_comment(built, self.problems)
            if not event.style and " - " in built.text:
                traps.warn_of_swallowed_step(built, self.problems)
        else:
            built = self.collection(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = _Built(built, self.nodes - before, self.height - depth)
        self.height = max(self.height, outer_height)
        return built

    def refuse_size(self, event: Any) -> None:
        if self.height > limits.YAML_DEPTH:
            raise traps.too_deep(self.span(event))
        message = f"the file holds more than the limit of {self.most_nodes:,} values"
        raise problem("limit", message, self.span(event), "make the file smaller")

    def alias(self, event: Any, depth: int) -> Written:
        if event.anchor not in self.anchors:
            fix = "put text that starts with '*' in quotes, or mark an earlier value with '&'"
            raise problem("yaml", f"'*{event.anchor}' refers to nothing", self.span(event), fix)
        built = self.anchors[event.anchor]
        if built is None:
            message = f"'*{event.anchor}' is used inside its own value"
            raise problem("yaml", message, self.span(event), "write the value out instead")
        self.nodes += built.size
        self.aliased += built.size
        if isinstance(built.value, Scalar):
            self.aliased += len(built.value.text) // 10
        if self.aliased > limits.ALIASED_NODES:
            message = f"aliases repeat more than the limit of {limits.ALIASED_NODES:,} values"
            raise problem("limit", message, self.span(event), "use a formula or an action instead")
        self.height = max(self.height, depth + built.height)
        if self.height > limits.YAML_DEPTH:
            self.refuse_size(event)
        return built.value

    def collection(self, opening: Any, depth: int) -> Written:
        parts, outer, start = [], self.brackets, opening.start_mark.index
        if opening.flow_style and self.source.text[opening.end_mark.index - 1] in "[{":
            self.brackets = [*outer, opening.end_mark.index - 1]
        while not isinstance(event := self.next_event(), yaml.CollectionEndEvent):
            parts.append(self.value(event, depth + 1))
            if type(event) is yaml.ScalarEvent and len(event.value) > 100:
                self.nodes += len(event.value) // 100  # long texts weigh on aliases too
        end = self.span(event).end if opening.flow_style or not parts else parts[-1].span.end
        span, self.brackets = Span(self.source, start, max(end, start)), outer
        is_mapping = type(opening) is yaml.MappingStartEvent
        if opening.flow_style:
            parts = traps.rejoin_commas(parts, is_mapping, self.problems)
        return self.mapping(parts, span) if is_mapping else Sequence(tuple(parts), span)

    def mapping(self, parts: list[Written], span: Span) -> Mapping:
        pairs: dict[str, Pair] = {}
        merged: dict[str, Pair] = {}
        for key, value in zip(parts[::2], parts[1::2], strict=True):
            if not isinstance(key, Scalar):
                fix = "put a text that starts with '{' or '[' in quotes"
                raise problem("yaml", "a key must be plain text", key.span, fix)
            is_plain = not key.span.text.startswith(("'", '"'))
            if is_plain and not key.text.isascii() and (odd := traps.odd_space(key.span)):
                raise odd
            if key.text == "<<" == key.span.text:
                for other in value.as_items():
                    if not isinstance(other, Mapping):
                        fix = "give it a mapping, as in '<<: *name'"
                        raise problem("yaml", "'<<' merges only mappings", other.span, fix)
                    merged |= {k: pair for k, pair in other.pairs.items() if k not in merged}
            elif key.text in pairs:
                self.problems.add(duplicate(key, pairs[key.text].key.span))
            else:
                pairs[key.text] = Pair(key, value)
        return Mapping(merged | pairs, span)


def duplicate(key: Scalar, first: Span, fix: str = "rename or remove one of them") -> Diagnostic:
    place = f"on line {first.line}" if first.source is key.span.source else f"at {first}"
    message = f"'{key.text}' is already given {place}"
    return Diagnostic("duplicate-key", message, key.span, fix, related=first)
