"""What could be typed at a place.

The line is finished with a word that nothing is called, and checked. The names from which the
checker would then pick its "did you mean" are the names that may stand there.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scathe.diagnostics import Diagnostic
from scathe.editor.language.index import SymbolIndex
from scathe.editor.language.open_files import Analysis, Cursor
from scathe.editor.language.symbols import BUILT_IN, Symbol
from scathe.editor.language.yaml_places import (
    ITEM,
    YamlPlace,
    is_prose,
    keys_at,
    place_after,
    shapes_at,
)
from scathe.editor.texts import file_of
from scathe.semantics import types
from scathe.semantics.types import Type
from scathe.support.wording import suggestions_noted
from scathe.syntax.parser import KEYWORDS as KEYWORDS

_HOLE, _FILLER = "qhzvhqzj", "xjwkjxwv"
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|(?<!\w)["']|[][(){}]|\b(?:if|then|else)\b(?!:)""")
_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'", "if": f" then {_FILLER}"}
# What an entry that is still being typed may lack, with the least that the schema accepts.
_STUBS = {"then": "[]", "do": "[]", "rows": "{else: x}", "report": "{x: 1}", "type": "int"}
_STUBS |= dict.fromkeys(("value", "default", "expect", "roll", "until", "mean_rounds"), "1")
_MOST_STUBS = 3
_NO_VALUE = ("action", "choice")


class Suggestion(NamedTuple):
    """Those of a lower `rank` fit the place better."""

    text: str
    kind: str
    detail: str = ""
    doc: str = ""
    rank: int = 0


def complete(at: Cursor) -> tuple[int, list[Suggestion]]:
    """Where the word at the cursor starts, and what could take its place."""
    text, file, offset = at.source.text, at.file, at.offset
    line_start = text.rfind("\n", 0, offset) + 1
    typed = re.match(r"\w*", text[line_start:offset][::-1])
    start = offset - (typed.end() if typed else 0)
    before, analysis = text[line_start:start], at.analysis
    if not analysis or re.search(r"(?:^|\s)#", before):
        return start, []
    place = place_after(text[:start])
    offers = list(_from_schema(place))
    rest, _, below = text[offset:].partition("\n")
    after = re.sub(r"^\w*|\s+#.*|\s+$", "", rest)
    for ending in dict.fromkeys(_endings(place, before, after)):
        if found := _probe(analysis, file, f"{text[:start]}{_HOLE}{ending}\n{below}"):
            is_key = ending.startswith(":") and not after.startswith(":")
            offers += (o._replace(text=o.text + ": " * is_key) for o in found)
            break
    else:
        offers += _unchecked(analysis, place)
    if re.search(r"\b(?:call|roll|gain|lose|emit): +\[?$", before) and len(place.path) > 3:
        found = _probe(analysis, file, f"{text[:start]}{_HOLE}.x{_closers(before)}\n{below}")
        offers += (o._replace(rank=9) for o in found if o.detail.endswith(": character"))
    return start, list({offer.text: offer for offer in reversed(offers)}.values())[::-1]


def _from_schema(place: YamlPlace) -> Iterator[Suggestion]:
    if place.takes_key:
        yield from (
            Suggestion(f"{key}: ", "key", "", doc) for key, doc in keys_at(place.path).items()
        )
    for shape in shapes_at(place.path):
        is_flag = re.match("true:|false:", shape.get("description", ""))
        for word in dict.fromkeys(
            map(str, shape.get("enum", ("true", "false") if is_flag else ()))
        ):
            yield Suggestion(word, "keyword", "", shape["description"])


def _unchecked(analysis: Analysis, place: YamlPlace) -> list[Suggestion]:
    """Any word may be an action's tag, and an example's settings are checked only when it runs."""
    symbols = analysis.index.symbols.values() if analysis.index else ()
    if place.path[2:3] == ("tags",):
        return [_offer(symbol) for symbol in symbols if symbol.kind == "tag"]
    kinds = ("constant", "sheet field", "shared field", "choice", "condition")
    settable = (s for s in symbols if s.kind in kinds and place == ((*place.path[:2], "set"), True))
    return [_offer(symbol)._replace(text=f"{symbol.name}: ") for symbol in settable]


def _endings(place: YamlPlace, before: str, after: str) -> Iterator[str]:
    """Ways to finish the line, the likeliest first."""
    shapes, path = shapes_at(place.path), place.path
    above = path[-1] if path else ""
    is_path = path[:1] in (("add",), ("patch",), ("remove",))
    if not path or any("enum" in shape for shape in shapes):
        return
    if is_prose(path) and not place.takes_key and not re.search(r"\{[^}:]*$|\[$", before):
        return
    closed = _closers(before)
    is_step = any("gain" in shape.get("properties", ()) for shape in shapes)
    if (
        is_step
        and "=" not in before + after
        and place.takes_key | before.endswith(".")
        and ")" not in closed
    ):
        yield f" = 0{after}{_closers(before + after)}"
    if (place.takes_key and above != ITEM) or (is_path and len(path) == 1 and above != "remove"):
        takes_names = all(shape.get("additionalProperties") is not False for shape in shapes)
        if is_path or (path[1:] and takes_names):
            yield from [after] if ":" in after else (f": {v}{closed}" for v in ("[]", "0"))
        return
    yield after + _closers(before + after)
    yield closed
    if is_step:
        yield f"{closed} = 0"


def _closers(line: str) -> str:
    """What ends the brackets, quotes and conditionals that a line leaves open."""
    pending: list[str] = []
    for token in _TOKEN.findall(line):
        if token == "if":
            pending.append(f" else {_FILLER}")
        if token in _CLOSERS:
            pending.append(_CLOSERS[token])
        elif pending and pending[-1].split()[0] == token:
            pending.pop()
    return "".join(reversed(pending))


def _probe(analysis: Analysis, file: Path, text: str) -> list[Suggestion]:
    for _ in range(_MOST_STUBS + 1):
        with suggestions_noted() as known:
            probed = analysis.edited({file: text}).salvaged(spared=_HOLE)
        if names := next((names for word, names in known.items() if _HOLE in word), None):
            index = SymbolIndex(probed.program) if probed.program else None
            return list(_offers(index, names)) if index else [Suggestion(n, "file") for n in names]
        text = probed.texts[file]
        lacking = (e for e in reversed(probed.errors) if e.code == "missing-key")
        if not (text := next(filter(None, (_stubbed(e, file, text) for e in lacking)), "")):
            break
    return []


def _stubbed(error: Diagnostic, file: Path, text: str) -> str:
    """The text with a key that is missing above the hole put in."""
    key, span = re.search(r"needs '(\w+)'", error.message), error.span
    if not key or not span or file_of(span.source) != file or span.start > text.find(_HOLE):
        return ""
    line = span.source.line(span.line)
    first = re.compile(r"\n(?:\s*\n)?( *)").match(text, line.end)
    is_item = line.text.lstrip().startswith("-")
    indent = span.start - line.start if is_item or not first else len(first[1])
    stub = f"\n{' ' * indent}{key[1]}: {_STUBS.get(key[1], '1')}"
    return text[: line.end] + stub + text[line.end :]


def _offers(index: SymbolIndex, names: list[str]) -> Iterator[Suggestion]:
    names = [name for name in names if name not in (_HOLE, _FILLER)]
    hole = index.program.names.holes.get(_HOLE)
    hint, local = hole or (None, {})
    if any(name in index.program.fields for name in names):
        names = [name for name in names if index.program.names.kinds.get(name) not in _NO_VALUE]
    family = _family(index, types.members_of(hint) or names)
    for name in names:
        if variable := local.get(name):
            own = index.symbols.get(index.declared_at(variable.span, name))
            symbol = own or Symbol((name,), "local name", None, variable.type)
        else:
            enums = index.program.names.members.get(name, [])
            key = index.any_called(name) or (
                ("enums", enums[0].name, "members", name) if enums else ()
            )
            symbol = family.get(name) or index.symbols.get(key) or Symbol((name,), "keyword", None)
        yield _offer(symbol, hint)
    if hole:
        yield from (_offer(symbol, hint) for symbol in BUILT_IN.values())
        yield from (Suggestion(word, "keyword", rank=5) for word in sorted(KEYWORDS))


def _family(index: SymbolIndex, names: list[str] | tuple[str, ...]) -> dict[str, Symbol]:
    """The fields of one record, the members of one enum or the like, if that is what they are."""
    families: dict[tuple[str, ...], dict[str, Symbol]] = {}
    for key, symbol in index.symbols.items():
        families.setdefault(key[:-1], {})[key[-1]] = symbol
    wanted = set(names)
    best = max(families.values(), key=lambda f: len(wanted & f.keys()) / len(wanted | f.keys()))
    return best if best.keys() <= wanted else {}


def _offer(symbol: Symbol, hint: Type | None = None) -> Suggestion:
    type_ = symbol.type
    fits = hint and type_ and type_ is not types.UNKNOWN and types.fits(type_, hint)
    nearness = {
        "local name": 0,
        "input": 0,
        "member": 0 if fits else 2,
        "built-in": 2,
        "keyword": 2,
    }
    rank = (0 if fits else 3) + nearness.get(symbol.kind, 1)
    return Suggestion(symbol.name, symbol.kind, symbol.signature, symbol.doc, rank)


class OpenCall(NamedTuple):
    """A call that is being typed, and the input that the cursor is in: by name, or by place."""

    symbol: Symbol
    name: str
    position: int


def call_at(at: Cursor) -> OpenCall | None:
    if not (index := at.symbol_index):
        return None
    line = at.source.text[: at.offset].rpartition("\n")[2]
    opened: list[tuple[str, int]] = []
    for word, mark in re.findall(r"(\w*)([][(),]?)", line):
        if mark in ("(", "["):
            opened.append((word if mark == "(" else "", 0))
        elif mark in (")", "]"):
            del opened[-1:]
        elif mark and opened:
            opened[-1] = opened[-1][0], opened[-1][1] + 1
    named = re.search(r"[(,]\s*(\w+)\s*=(?!=)[^(,]*$", line)
    for callee, position in reversed(opened):
        own = index.symbols.get(index.any_called(callee))
        if symbol := own if own and own.calls else BUILT_IN.get(callee):
            return OpenCall(symbol, named[1] if named else "", position)
    return None
