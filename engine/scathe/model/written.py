"""Values as they were written. Their place decides later what they mean.

Any value can be read `as_mapping`, `as_items` or `as_scalars`, so code that runs after the schema
need not ask what shape it has. A lone value is a list of one, and what does not fit is empty.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, assert_never

from scathe.diagnostics import ScatheError, Source, Span, problem
from scathe.syntax.nodes import Mistake

TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class Scalar(NamedTuple):
    text: str
    span: Span

    def as_mapping(self) -> Mapping:
        return Mapping({}, self.span)

    def as_items(self) -> tuple[Written, ...]:
        return (self,)

    def as_scalars(self) -> tuple[Scalar, ...]:
        return (self,)

    def part(self, start: int, end: int) -> Span:
        """Where a stretch of the text stands in the source, past quotes, escapes and folds."""
        source, first, last = self.span
        if last - first == len(self.text):
            return Span(source, first + start, first + end)
        if source.text[first + 1 : last - 1] == self.text:  # in quotes, with no escapes
            return Span(source, first + 1 + start, first + 1 + end)
        stretch, places = self.text[start : max(end, start + 1)], _places(self)
        if not stretch.strip() or start + len(stretch) > len(places):
            return self.span
        blanks = len(stretch) - len(stretch.lstrip())
        return Span(source, places[start + blanks] - 1, places[start + len(stretch) - 1])

    def error(self, mistake: Mistake) -> ScatheError:
        where = self.part(mistake.start, mistake.end)
        return problem(mistake.code, mistake.message, where, mistake.fix)


@lru_cache(maxsize=8)  # each node of an expression asks in turn
def _places(scalar: Scalar) -> list[int]:
    """Where each character ends in the source, as far as they can be found."""
    (source, at, last), places = scalar.span, []
    raw = source.text
    if raw[at : at + 1] in ("|", ">") and "\n" in raw[at:last]:
        at = raw.index("\n", at)
    elif raw[at : at + 1] in ("'", '"'):
        at += 1
    for character in scalar.text:
        if not character.isspace() and not (at := raw.find(character, at, last) + 1):
            break
        places.append(at)
    return places


class Sequence(NamedTuple):
    items: tuple[Written, ...]
    span: Span

    def as_mapping(self) -> Mapping:
        return Mapping({}, self.span)

    def as_items(self) -> tuple[Written, ...]:
        return self.items

    def as_scalars(self) -> tuple[Scalar, ...]:
        return tuple(item for item in self.items if isinstance(item, Scalar))


class Pair(NamedTuple):
    key: Scalar
    value: Written

    @property
    def span(self) -> Span:
        return self.key.span.through(self.value.span)


class Mapping(NamedTuple):
    pairs: dict[str, Pair]
    span: Span

    def as_mapping(self) -> Mapping:
        return self

    def as_items(self) -> tuple[Written, ...]:
        return (self,)

    def as_scalars(self) -> tuple[Scalar, ...]:
        return ()

    def get(self, key: str) -> Written | None:
        pair = self.pairs.get(key)
        return None if pair is None else pair.value

    def scalar(self, key: str) -> Scalar | None:
        value = self.get(key)
        return value if isinstance(value, Scalar) else None

    def pairs_of(self, key: str) -> tuple[Pair, ...]:
        value = self.get(key)
        return tuple(value.as_mapping().pairs.values()) if value else ()

    def with_value(self, key: Scalar, value: Written) -> Mapping:
        return Mapping({**self.pairs, key.text: Pair(key, value)}, self.span)

    def without(self, *keys: str) -> Mapping:
        return Mapping({k: pair for k, pair in self.pairs.items() if k not in keys}, self.span)


Written = Scalar | Sequence | Mapping
Address = tuple[str | int, ...]  # the keys and positions that lead to a value


def typed_in(text: str, origin: str) -> Scalar:
    """Text that comes from no file, such as a command-line argument."""
    return Scalar(text, Source(origin, text).whole())


def parts_of(value: Written) -> list[tuple[str | int, Span, Written]]:
    """Each value directly inside, after its key or position, and its key's span or else its own."""
    if isinstance(value, Sequence):
        return [(at, item.span, item) for at, item in enumerate(value.items)]
    return [(key.text, key.span, part) for key, part in value.as_mapping().pairs.values()]


def walk(here: Written, at: Address = ()) -> Iterator[tuple[Address, Span, Written]]:
    """The same at any depth, outermost first."""
    for step, span, part in parts_of(here):
        yield (*at, step), span, part
        yield from walk(part, (*at, step))


def spans_in(pairs: Iterable[Pair]) -> Iterator[Span]:
    """Where each key, item and text is written. Overlays and settings scatter them."""
    for key, value in pairs:
        for _, span, part in [((), key.span, value), *walk(value)]:
            yield from (span, part.span) if isinstance(part, Scalar) else (span,)


def dotted(path: Address) -> str:
    """As an overlay writes a path. A list's items count from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else _in_path(part) for part in path)


def _in_path(key: str) -> str:
    quote = "'" if '"' in key else '"'
    return quote + key + quote if "." in key or key.startswith(("'", '"')) else key


def with_part(here: Written | None, path: tuple[str, ...], value: Written) -> Mapping:
    """A copy that holds `value` at `path`."""
    pairs = here.as_mapping().pairs if here else {}
    key, inner = pairs.get(path[0], (Scalar(path[0], value.span), None))
    inner = with_part(inner, path[1:], value) if path[1:] else value
    return Mapping(pairs, (here or value).span).with_value(key, inner)


def plain(value: Written) -> object:
    """The same value as strings, lists and dictionaries."""
    match value:
        case Scalar():
            return value.text
        case Sequence():
            return [plain(item) for item in value.items]
        case Mapping():
            return {key: plain(pair.value) for key, pair in value.pairs.items()}
    assert_never(value)


def inline(value: Written) -> str:
    """The value on one line, for reading."""
    match value:
        case Scalar():
            return " ".join(value.text.split())
        case Sequence():
            return f"[{', '.join(map(inline, value.items))}]"
        case Mapping():
            return "{" + ", ".join(f"{k}: {inline(p.value)}" for k, p in value.pairs.items()) + "}"
    assert_never(value)
