"""What differs between two rulesets as they are written."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, assert_never

from scathe.analysis.measures import merged
from scathe.loading.settings import places
from scathe.model.prose import is_prose
from scathe.model.ruleset import SECTIONS
from scathe.model.written import (
    Mapping,
    Scalar,
    Sequence,
    Written,
    dotted,
    inline,
    typed_in,
    with_part,
)
from scathe.semantics.checked_rules import Rules, settings_of

Path = tuple[str, ...]
IsProse = Callable[[Path], bool]

_TOKEN = re.compile(r"\"[^\"]*\"|'[^']*'|\w+|\S")
# Their order decides what runs or is rolled first, or which argument is which.
_ORDERED_SECTIONS = ("conditions", "sheet", "shared")
_ORDERED = (
    "before",
    "cast",
    "columns",
    "fields",
    "inputs",
    "modifies",
    "report",
    "terms",
    "triggers",
)
_SETS = ("tags", "forbids", "allows", "implies")
_STARTS = ("profiles", "start")  # the keys of these are the designer's own names
_STEPS = ("do", "repeat", "triggers", "before")


@dataclass(frozen=True)
class Difference:
    """`before` or `after` is None on the side that lacks it. Steps take several lines."""

    path: Path
    before: str | None
    after: str | None
    is_prose: bool = False

    @property
    def place(self) -> str:
        return dotted(self.path)

    def to_json(self) -> dict[str, Any]:
        return {"path": self.place, "before": self.before, "after": self.after}


def differences(old: Rules, new: Rules) -> list[Difference]:
    """Everything but the rows of tables that both have."""
    first, second = _document(old), _document(new)
    # Under another id, the title is only the other ruleset's name.
    header = ["title"] * (old.id == new.id) + ["description", "source"]
    found = [
        Difference((key,), before or None, after or None, is_prose=True)
        for key in header
        if (before := getattr(old, key)).split() != (after := getattr(new, key)).split()
    ]

    def is_words(path: Path) -> bool:
        """Under each ruleset that has it."""
        sides = (
            side.program.ruleset for side, has in ((old, first), (new, second)) if _has(has, path)
        )
        return all(is_prose(ruleset, path) for ruleset in sides)

    for section in (*SECTIONS, "start"):
        found += _between(first.get(section), second.get(section), (section,), is_words)
    return found


def tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text))


def _document(rules: Rules) -> Mapping:
    """The merged long form with its settings. Those for new characters go under `start`."""
    ruleset = rules.program.ruleset
    assert ruleset.document
    document = with_part(ruleset.document, ("start",), Mapping({}, ruleset.document.span))
    for name, value in settings_of(rules):
        for path in places(ruleset, name) or [("start", name)]:
            document = with_part(document, path, typed_in(value, "<setting>"))
    return document


def _between(
    before: Written | None, after: Written | None, path: Path, is_words: IsProse
) -> Iterator[Difference]:
    is_reworded = False
    match before, after:
        case Mapping(), Mapping():
            yield from _between_mappings(before, after, path, is_words)
            return
        case (Mapping() as lone, None) | (None, Mapping() as lone):
            if not lone.pairs and len(path) in (1, 3) and path[-1] not in ("value", "default"):
                return
            if len(path) == 2:
                rules = lone.without(*(key for key in lone.pairs if is_words((*path, key))))
                before, after = before and rules, after and rules
        case Sequence(old), Sequence(new) if _is_set(path):
            if set(map(inline, old)) == set(map(inline, new)):
                return
        case _ if before and after:
            if _essence(before, True) == _essence(after, True):
                return
            is_reworded = _holds_steps(path) and _essence(before, False) == _essence(after, False)
    was, now = (side and _block(side) for side in (before, after))
    yield Difference(path, was, now, is_reworded or is_words(path))


def _between_mappings(
    before: Mapping, after: Mapping, path: Path, is_words: IsProse
) -> Iterator[Difference]:
    for key in merged([before.pairs, after.pairs]):
        if not (path[0] == "tables" and len(path) == 2 and key == "rows"):
            yield from _between(before.get(key), after.get(key), (*path, key), is_words)
    old = [key for key in before.pairs if key in after.pairs]
    new = [key for key in after.pairs if key in before.pairs]
    is_ordered = path[-1] in {1: _ORDERED_SECTIONS, 3: _ORDERED}.get(len(path), ())
    if is_ordered and path[0] not in _STARTS and old != new:
        yield Difference(path, f"in the order {', '.join(old)}", f"in the order {', '.join(new)}")


def _has(document: Mapping, path: Path) -> bool:
    here: Written | None = document
    for key in path:
        here = here.as_mapping().get(key) if here else None
    return here is not None


def _holds_steps(path: Path) -> bool:
    return path[0] not in _STARTS and len(path) > 2 and path[2] in _STEPS


def _is_set(path: Path) -> bool:
    if path[0] in _STARTS:
        return path[-1] == "conditions" and len(path) <= 3
    is_held = path[-1] == "conditions" and (path[2], len(path)) in (("start", 4), ("cast", 5))
    return is_held or (len(path) == 3 and path[2] in _SETS)


def _essence(value: Written, words: bool) -> object:
    """Without its spacing. Without `words`, a `say` is left out unless it works a value out."""
    match value:
        case Scalar(text):
            return tokens(text)
        case Sequence(items):
            found = (_essence(item, words) for item in items)
            return [each for each in found if each is not None]
        case Mapping(pairs):
            if not words and list(pairs) == ["say"] and "{" not in inline(pairs["say"].value):
                return None
            return {key: _essence(pair.value, words) for key, pair in pairs.items()}
        case _:
            assert_never(value)


def _block(value: Written) -> str:
    """The value for reading: on one line, unless it holds steps or is long."""
    return "\n".join(_lines(value)) if _is_nested(value) else inline(value)


def _is_nested(value: Written) -> bool:
    match value:
        case Scalar():
            return False
        case Sequence(items):
            return any(not isinstance(item, Scalar) or "=" in item.text for item in items)
        case Mapping(pairs):
            return len(inline(value)) > 70 or any(_is_nested(pair.value) for pair in pairs.values())
        case _:
            assert_never(value)


def _lines(value: Written) -> Iterator[str]:
    match value:
        case Scalar():
            yield inline(value)
        case Sequence(items):
            for item in items:
                yield from (("  " if at else "- ") + line for at, line in enumerate(_lines(item)))
        case Mapping(pairs):
            for key, (_, inner) in pairs.items():
                if _is_nested(inner):
                    yield from (f"{key}:", *(f"  {line}" for line in _lines(inner)))
                else:
                    yield f"{key}: {inline(inner)}"
        case _:
            assert_never(value)
