"""JSON and YAML with the position of every value. A null is read as an empty text."""

import json
import re
from dataclasses import dataclass, field
from typing import assert_never

from scathe.diagnostics import Problems, Source, Span, problem
from scathe.loading.yaml_text.reader import read_yaml
from scathe.model.written import Mapping, Scalar, Sequence, Written
from scathe.support import limits
from scathe.support.wording import shortened
from scathe.tables.grids import within

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]|[^\s,:\[\]{}"]+')
_ANCHOR = re.compile(r"(?<=[:-] )[&*][\w.-]+$", re.MULTILINE)
_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile("[\ud800-\udfff\0]")
_WHOLE = re.compile(r"(-?\d{1,18})(?:\.0*)?")


@dataclass(frozen=True, slots=True)
class Value:
    """A text, a list or a mapping. What it is not, and any key that it lacks, reads as empty."""

    span: Span
    text: str = ""
    items: tuple["Value", ...] = ()
    fields: dict[str, "Value"] = field(default_factory=dict)  # by key, in small letters

    def __getitem__(self, key: str) -> "Value":
        return self.fields.get(key) or Value(self.span)

    def first(self, *keys: str) -> "Value":
        """The first of these keys that holds any text."""
        return next((self[key] for key in keys if self[key].text), Value(self.span))

    @property
    def members(self) -> tuple["Value", ...]:
        return self.items or tuple(self.fields.values())

    @property
    def cell(self) -> Scalar:
        return Scalar(self.text, self.span)

    def whole(self) -> int:
        if number := _WHOLE.fullmatch(self.text):
            return int(number[1])
        message = f"'{shortened(self.span.text, 20)}' is not a whole number"
        raise problem("table-format", message, self.span, "write a number such as 7")


def from_yaml(source: Source) -> Value:
    # YAML 1.2 allows a dot in an anchor's name, and PyYAML does not.
    text = _ANCHOR.sub(lambda anchor: anchor[0].replace(".", "_"), source.text)
    source = Source(source.name, text)
    # The advice on rule files does not hold for a file that a program wrote.
    return _converted(read_yaml(source, Problems()))


def _converted(node: Written) -> Value:
    match node:
        case Scalar(text, span):
            return Value(span, "" if span.text in ("null", "~") else text.strip())
        case Sequence(items, span):
            return Value(span, items=tuple(map(_converted, items)))
        case Mapping(pairs, span):
            return Value(span, fields={k.lower(): _converted(v.value) for k, v in pairs.items()})
        case _:
            assert_never(node)


def from_json(source: Source) -> list[Value]:
    """Every document in the text: one, or one on each line."""
    tokens = _tokens(source)
    _validate(source)
    opened: list[tuple[int, list[Value]]] = [(0, [])]
    for token in tokens:
        text = token[0]
        if text in ("[", "{"):
            opened.append((token.start(), []))
            continue
        if text == "]":
            start, items = opened.pop()
            value = Value(Span(source, start, token.end()), items=tuple(items))
        elif text == "}":
            start, items = opened.pop()
            fields = {k.text.lower(): v for k, v in zip(items[::2], items[1::2], strict=True)}
            value = Value(Span(source, start, token.end()), fields=fields)
        elif text[0] == '"':
            words = _SURROGATE.sub("\ufffd", json.loads(text)) if "\\" in text else text[1:-1]
            value = Value(Span(source, token.start() + 1, token.end() - 1), words.strip())
        else:
            value = Value(Span(source, *token.span()), "" if text == "null" else text)
        opened[-1][1].append(value)
    return opened[0][1]


def _tokens(source: Source) -> list[re.Match[str]]:
    tokens = []
    depth = 0
    for token in _TOKEN.finditer(source.text):
        tokens.append(token)
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > limits.JSON_DEPTH or len(tokens) > limits.JSON_VALUES:
            where = Span(source, *token.span())
            within(depth, limits.JSON_DEPTH, "levels of nesting", where)
            within(len(tokens), limits.JSON_VALUES, "keys and values", where)
    return tokens


def _validate(source: Source) -> None:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str)
    at = 0
    while (space := _SPACE.match(source.text, at)) and space.end() < len(source.text):
        try:
            _, at = decoder.raw_decode(source.text, space.end())
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            message = f"this is not valid JSON: {cause[0].lower()}{cause[1:]}"
            fix = "look for a stray comma, quote, bracket or comment, or export the file again"
            where = Span(source, error.pos, min(error.pos + 1, len(source.text)))
            raise problem("table-format", message, where, fix) from None
