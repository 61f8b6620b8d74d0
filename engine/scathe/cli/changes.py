"""How characters stand after a move, as `run` and `play` tell it."""

from collections.abc import Iterator, Mapping
from typing import Any

import scathe
from scathe.support.wording import plural, spoken

_LONGEST_LIST = 12


def _labels(character: scathe.Character) -> dict[str, str]:
    """Each condition that holds, with its level if it has one."""
    levels = character.levels
    return {n: f"{spoken(n)} {levels.get(n, '')}".rstrip() for n in character.conditions}


def held(character: scathe.Character) -> str:
    lasts = character.lasts
    names = []
    for name, label in _labels(character).items():
        left = " or ".join(
            f"{count} × {spoken(event)}" for event, count in lasts.get(name, {}).items()
        )
        names.append(label + (f" ({left} left)" if left else ""))
    return ", ".join(names) or "no conditions"


def after_play(before: scathe.Game, game: scathe.Game) -> Iterator[str]:
    """The shared fields that changed, and then each character whose sheet or conditions did."""
    if shared := _changed(before.shared_text, game.shared_text, game.shared):
        yield f"» shared: {'; '.join(map(' '.join, shared))}"
    for old, new in _pairs(before, game):
        fields = _changed(old.sheet_text, new.sheet_text, new.sheet)
        if fields or held(old) != held(new):
            yield f"» {new.name}: {'; '.join([*map(' '.join, fields), held(new)])}"


def after_run(before: scathe.Game, game: scathe.Game) -> Iterator[str]:
    """The same, but of a field that has a value for each member, only those that changed."""
    for old, new in _pairs(before, game):
        fields = _changed(old.sheet_text, new.sheet_text, new.sheet, old.sheet)
        if fields or _labels(old) != _labels(new):
            fields.append(("conditions", ", ".join(_labels(new).values()) or "none"))
            yield f"{new.name} – {'; '.join(map(': '.join, fields))}"
    if shared := _changed(before.shared_text, game.shared_text, game.shared):
        yield f"shared – {'; '.join(map(': '.join, shared))}"


def _pairs(before: scathe.Game, game: scathe.Game) -> list[tuple[scathe.Character, ...]]:
    return [(before[name], game[name]) for name in game.characters if name in before.characters]


def _changed(
    old_texts: Mapping[str, str],
    texts: Mapping[str, str],
    values: Mapping[str, Any],
    old_values: Mapping[str, Any] | None = None,
) -> list[tuple[str, str]]:
    """The name and the text of each field. With `old_values`, unchanged members are left out."""
    found = []
    for name, text in texts.items():
        value = values[name]
        if text == old_texts.get(name):
            continue
        if isinstance(value, list) and len(value) > _LONGEST_LIST:
            text = plural(len(value), "item")  # the trace has said what changed in a deck
        elif old_values and isinstance(value, dict) and text.count(", ") + 1 == len(value):
            members = zip(text.split(", "), value.values(), old_values[name].values(), strict=True)
            text = ", ".join(part for part, now, was in members if now != was)
        found.append((spoken(name), text))
    return found
