"""Who joins a game in play, and with what start."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from scathe.diagnostics import problem
from scathe.loading.arguments import as_pairs
from scathe.loading.profiles import COPIES, LIKE, copy_name, take, with_profile
from scathe.loading.settings import target_of
from scathe.loading.start_settings import with_start_settings
from scathe.model.ruleset import Ruleset, Start
from scathe.model.written import Pair, Scalar, inline
from scathe.semantics import tree
from scathe.semantics.checked_rules import Rules
from scathe.semantics.program import Program
from scathe.semantics.tree import Expr
from scathe.support import limits

FIRST_CHARACTER = "hero"
SIDE = "side"


class Newcomers(NamedTuple):
    names: list[str]
    start: Start
    side: str | None


def first_cast(rules: Rules) -> list[str]:
    """Where only profiles give the sheet any values, a lone hero would be all zeros."""
    ruleset = rules.program.ruleset
    is_blank = not (ruleset.start.fields or ruleset.settings) and not any(
        ruleset.sheet[name].value and not any(tree.walk_for(tree.Field, [field.default]))
        for name, field in rules.program.sheet.items()
    )
    pair = list(ruleset.profiles)[:2]
    return pair if is_blank and len(pair) == 2 else [FIRST_CHARACTER]


def entrants(rules: Rules, texts: Iterable[str]) -> dict[str, str | None]:
    """Names from a command line, each with its profile if it is written `name=profile`."""
    if not rules.program.profiles:
        return dict.fromkeys(texts)
    parts = (text.partition("=") for text in texts)
    return {name: profile if sign else None for name, sign, profile in parts}


def newcomers(
    program: Program,
    cast: Sequence[str],
    name: str,
    settings: Mapping[str, object],
    keys: Mapping[str, str],
) -> Newcomers:
    """Their own settings lie over the ruleset's, and those over a profile.

    `keys` may have `like`, `copies` and `side`, whatever fields the sheet has.
    """
    ruleset, stated = program.ruleset, {pair.key.text: pair for pair in as_pairs(keys)}
    rest, copies = take(ruleset, Start(fields=tuple(as_pairs(settings))), COPIES)
    rest, like = take(ruleset, rest, LIKE)
    rest, given = take(ruleset, rest, SIDE)
    side = inline(pair.value) if (pair := stated.get(SIDE, given)) else None
    like, copies = stated.get(LIKE, like), stated.get(COPIES, copies)
    named = [pair for who in (side, name) for pair in _set_for(ruleset, who)]
    preset, set_like = take(
        ruleset, Start(fields=tuple({p.key.text: p for p in named}.values())), LIKE
    )
    like = like or set_like
    if like is None and name in ruleset.profiles:
        (like,) = as_pairs({LIKE: name})
    start = ruleset.start
    if like:
        start = with_profile(ruleset, start, like)
    start = with_start_settings(ruleset, (*preset.fields, *rest.fields), start)
    if copies is None:
        return Newcomers([name], start, side)
    if (text := inline(copies.value)) not in map(str, range(1, limits.CHARACTERS + 1)):
        fix = f"write a whole number from 1 to {limits.CHARACTERS}"
        raise problem("limit", f"'copies' cannot be '{text}'", copies.value.span, fix)
    free = (each for number in count(1) if (each := copy_name(name, number)) not in cast)
    return Newcomers(list(islice(free, int(text))), start, side)


def _set_for(ruleset: Ruleset, who: str | None) -> Iterator[Pair]:
    """`hero.luck=1` as `luck=1`. A choice's default and a group's size are only for a scenario."""
    for key, value in ruleset.settings:
        whose, path = target_of(ruleset, key.text)
        is_size = path[0] == COPIES and COPIES not in ruleset.names_in_starts
        if who and whose == who and path[0] not in ruleset.choices and not is_size:
            yield Pair(Scalar(".".join(path), key.span), value)


def idle_settings(rules: Rules, newcomers: Iterable[str]) -> list[str]:
    """Those that name someone, and reach no profile and none of these characters."""
    ruleset = rules.program.ruleset
    met = {pair.key.span for name in newcomers for pair in _set_for(ruleset, name)}
    named = ((key, target_of(ruleset, key.text).who) for key, _ in ruleset.settings)
    return [
        key.text
        for key, who in named
        if who and who not in ruleset.profiles and key.span not in met
    ]


def own_defaults(program: Program, start: Start) -> dict[str, Expr]:
    """In play they come from profiles, since a save names them so."""
    found: dict[str, Expr] = {}
    for key, value in (pair for pair in start.fields if pair.key.text in program.choices):
        for profile in program.profiles.values():
            pairs = profile.written.fields if profile.written else ()
            if any(each.key.text == key.text and each.value is value for each in pairs):
                found.setdefault(key.text, profile.defaults[key.text])
        if key.text not in found:
            message = f"in play, only a profile gives a character its own default for '{key.text}'"
            fix = f"put '{key.text}: {inline(value)}' in a profile, and add them like it"
            raise problem("type-mismatch", message, key.span, fix)
    return found
