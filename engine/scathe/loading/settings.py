"""`--set`: a new constant, choice default, scenario input or starting value."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from scathe.diagnostics import Problems, problem
from scathe.loading.arguments import read_braces
from scathe.loading.profiles import (
    COPIES,
    LIKE,
    copies_apart,
    group_of,
    has_copies,
    lineage,
    with_field,
    with_profile,
)
from scathe.loading.start_settings import path_of, start_setting, with_setting
from scathe.model.ruleset import Example, Ruleset, Scenario, Start
from scathe.model.written import Mapping, Pair, Scalar, Sequence, Written, inline

Asked = Collection[str] | None  # the scenarios that a question is about; None for any use at all

_BLANKS = {"int": "0", "number": "0", "dice": "0", "bool": "false", "character": "nobody"}


class StartingField(NamedTuple):
    """What a starting value's name means: `rat_2.armour.head` is `armour.head` of `rat_2`."""

    who: str | None
    path: list[str]


def apply_settings(
    ruleset: Ruleset, settings: Iterable[Pair], problems: Problems, asked: Asked = None
) -> Ruleset:
    """The narrower of two settings wins, and of two that are as narrow, the later."""
    for setting in sorted(settings, key=lambda each: _narrowness(ruleset, each.key.text)):
        with problems.gathering():
            read = Pair(setting.key, read_braces(setting.value))
            ruleset = replace(_apply(ruleset, read, asked), settings=(*ruleset.settings, read))
    return ruleset


def places(ruleset: Ruleset, name: str) -> list[tuple[str, ...]]:
    """The paths that a setting replaces. There are none for a starting field or condition."""
    if name in ruleset.constants:
        return [("constants", name, "value")]
    if name in ruleset.choices:
        return [("choices", name, "default")]
    return [
        ("scenarios", scenario.name, "inputs", name, "default")
        for scenario in ruleset.scenarios.values()
        if any(slot.name == name for slot in scenario.inputs)
    ]


def target_of(ruleset: Ruleset, name: str) -> StartingField:
    first, *rest = path_of(name)
    is_whose = first in ruleset.profiles and first not in ruleset.fields
    is_whose |= any(called(ruleset, entry, first) for entry in ruleset.scenarios.values())
    return StartingField(first, rest) if rest and is_whose else StartingField(None, [first, *rest])


def called(ruleset: Ruleset, entry: Scenario | Example, name: str) -> list[str]:
    """The members, or single copies of them, that a name stands for in this cast."""
    for side, members in entry.sides:
        if side.text == name:
            return [member.text for member in members.as_scalars()]
    names = ((start.name.text, start) for start in entry.cast if start.name)
    is_in = any(
        each == name or (each == group_of(name) and has_copies(ruleset, start))
        for each, start in names
    )
    return [name] * is_in


def _narrowness(ruleset: Ruleset, name: str) -> int:
    who, scenarios = target_of(ruleset, name).who, ruleset.scenarios.values()
    if any(side.text == who for entry in scenarios for side, _ in entry.sides):
        return 1
    return 0 if who is None else 3 if group_of(who) else 2


def _apply(ruleset: Ruleset, setting: Pair, asked: Asked) -> Ruleset:
    name, value = setting.key.text, setting.value
    scenarios = {k: e for k, e in ruleset.scenarios.items() if asked is None or k in asked}
    if name in ruleset.constants:
        constant = replace(ruleset.constants[name], value=value)
        return replace(ruleset, constants=ruleset.constants | {name: constant})
    if name in ruleset.choices:
        return _with_default(ruleset, setting, scenarios)
    if not places(ruleset, name):
        return _with_starts(ruleset, setting, scenarios, is_any_use=asked is None)
    for title, entry in scenarios.items():
        inputs = (
            replace(each, value=value) if each.name == name else each for each in entry.inputs
        )
        scenarios[title] = replace(entry, inputs=tuple(inputs))
    return replace(ruleset, scenarios=ruleset.scenarios | scenarios)


def _with_default(ruleset: Ruleset, setting: Pair, scenarios: dict[str, Scenario]) -> Ruleset:
    """It is everyone's, as a starting field would be, so no character keeps one of their own."""
    name = setting.key.text

    def without(start: Start) -> Start:
        start = _copies_without(ruleset, start, [name])
        return start._replace(fields=tuple(p for p in start.fields if p.key.text != name))

    recast = {k: replace(e, cast=tuple(map(without, e.cast))) for k, e in scenarios.items()}
    return replace(
        ruleset,
        choices=ruleset.choices | {name: replace(ruleset.choices[name], default=setting.value)},
        profiles={k: replace(e, start=without(e.start)) for k, e in ruleset.profiles.items()},
        scenarios=ruleset.scenarios | recast,
    )


def _with_starts(
    ruleset: Ruleset, given: Pair, scenarios: dict[str, Scenario], is_any_use: bool
) -> Ruleset:
    """In a cast that has the name, it means that member. Anywhere else it means the profile."""
    who, path = target_of(ruleset, given.key.text)
    if path[0] in ruleset.broken:
        return ruleset
    name = given.key.text
    if name not in ruleset.names_in_starts and target_of(ruleset, f"{name}.{LIKE}").who == name:
        fix = f"name a field too, or give a profile, as in {name}.{LIKE}={inline(given.value)}"
        raise problem("unknown-name", f"'{name}' is a character, not a value", given.key.span, fix)
    keys = (LIKE, COPIES) if who else ()
    setting = start_setting(
        ruleset, path, given, is_one=who is not None, keys=keys, others=_names(ruleset)
    )
    profiles, profile = dict(ruleset.profiles), None
    is_size = path[0] == COPIES and COPIES not in ruleset.names_in_starts
    is_cast = scenarios and who and all(called(ruleset, e, who) for e in scenarios.values())
    if who in profiles and not is_size and (is_any_use or not is_cast):
        start = with_setting(ruleset, profiles[who].start, setting)
        profile, profiles[who] = who, replace(profiles[who], start=start)

    def changed(start: Start, override: bool) -> Start:
        is_kept = not override and _given(with_profile(ruleset, start), path[0])
        if is_kept and path[0] not in ruleset.conditions:
            return start
        start = _copies_without(ruleset, start, path) if override else start
        return with_setting(ruleset, start, setting)

    def recast(entry: Scenario | Example, override: bool) -> tuple[Start, ...]:
        cast = entry.cast
        if path[0] in ruleset.shared:
            if not override and any(_given(start, path[0]) for start in cast):
                return cast
            unnamed, *named = (Start(), *cast) if cast[0].name else cast
            return with_field(unnamed, setting), *named
        if who is None:
            return tuple(changed(s, override) if s.name or not cast[1:] else s for s in cast)
        meant = called(ruleset, entry, who)
        copies = [name for name in meant if not any(s.name and s.name.text == name for s in cast)]

        def member(start: Start) -> Start:
            name = start.name and start.name.text
            if name in meant:
                return changed(start, override)
            if meant and profile in lineage(ruleset, start):
                start = _pinned(ruleset, start, setting.key)
            own = Pair(Scalar(".".join(path), given.key.span), given.value)
            apart = Mapping({own.key.text: own}, given.value.span)
            for copy in (each for each in copies if group_of(each) == name):
                start = with_field(start, Pair(Scalar(copy, given.key.span), apart))
            return start

        return tuple(map(member, cast))

    examples = ruleset.examples if is_any_use else {}
    return replace(
        ruleset,
        start=ruleset.start if who else changed(ruleset.start, True),
        profiles=profiles,
        scenarios=ruleset.scenarios
        | {k: replace(e, cast=recast(e, True)) for k, e in scenarios.items()},
        examples=ruleset.examples
        | {k: replace(e, cast=recast(e, False)) for k, e in examples.items()},
    )


def _names(ruleset: Ruleset) -> list[str]:
    names = [*ruleset.constants, *ruleset.profiles]
    for entry in ruleset.scenarios.values():
        names += [slot.name for slot in entry.inputs]
        names += [start.name.text for start in entry.cast if start.name]
        names += [side.text for side, _ in entry.sides]
    return names


def _given(start: Start, name: str) -> Pair | None:
    pairs = (*start.fields, *start.held(), *start.levels)
    return next((pair for pair in pairs if pair.key.text == name), None)


def _copies_without(ruleset: Ruleset, start: Start, path: list[str]) -> Start:
    """What is set for a group is set for the copies that stand apart too."""
    for key, value in copies_apart(ruleset, start).values():
        own = value.as_mapping()
        gone = [name for name in own.pairs if path_of(name)[: len(path)] == path]
        if gone and len(gone) == len(own.pairs):
            start = start._replace(fields=tuple(p for p in start.fields if p.key != key))
        elif gone:
            start = with_field(start, Pair(key, own.without(*gone)), is_merged=False)
    return start


def _pinned(ruleset: Ruleset, start: Start, key: Scalar) -> Start:
    """With this value written in as it stands, so that a change to its profile passes it by."""
    name = key.text
    if name == LIKE and LIKE not in ruleset.names_in_starts:
        return with_field(with_profile(ruleset, start), Pair(key, Sequence((), key.span)))
    found = _given(with_profile(ruleset, start), name)
    rest = _default(ruleset, key)
    if name not in ruleset.fields or not ruleset.fields[name].per or not found:
        return with_setting(ruleset, start, found or Pair(key._replace(span=rest.span), rest))
    return with_field(with_field(start, Pair(key, rest), is_merged=False), found)


def _default(ruleset: Ruleset, key: Scalar) -> Written:
    """What a character has whose start says nothing of this."""
    if choice := ruleset.choices.get(key.text):
        return choice.default
    if condition := ruleset.conditions.get(key.text):
        return Scalar("false", condition.span)
    field = ruleset.fields[key.text]
    type_ = field.type.text if field.type else ""
    if field.value is not None:
        return field.value
    if type_ in ruleset.enums:
        return next(iter(ruleset.enums[type_].members), Scalar("", field.span))
    if type_ in ruleset.records:
        return Mapping({}, field.span)
    is_list = type_.startswith("list")
    return Sequence((), field.span) if is_list else Scalar(_BLANKS.get(type_, ""), field.span)
