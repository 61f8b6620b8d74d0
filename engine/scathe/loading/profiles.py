"""Starts laid over one another: `like`, `copies`, and which keys of a start are not fields."""

import re
from collections.abc import Iterator

from scathe.diagnostics import ScatheError, problem
from scathe.model.ruleset import PROSE, Ruleset, Start
from scathe.model.written import Mapping, Pair, Scalar, Written, inline
from scathe.support.wording import listing, suggest

LIKE, COPIES = "like", "copies"


def take(ruleset: Ruleset, start: Start, *keys: str) -> tuple[Start, Pair | None]:
    """The start without these keys, and the first of them. A ruleset's own name is no key."""
    free = {key for key in keys if key not in ruleset.names_in_starts}
    taken = [pair for pair in start.fields if pair.key.text in free]
    if not taken:
        return start, None
    return start._replace(fields=tuple(p for p in start.fields if p not in taken)), taken[0]


def has_copies(ruleset: Ruleset, start: Start) -> bool:
    return take(ruleset, start, COPIES)[1] is not None


def copy_name(group: str, number: int) -> str:
    return f"{group}_{number}"


def group_of(name: str) -> str | None:
    """Whose copy a character of this name would be."""
    return match[1] if (match := re.fullmatch(r"(.+)_[1-9]\d*", name)) else None


def copies_apart(ruleset: Ruleset, start: Start) -> dict[str, Pair]:
    """The keys beside `copies` that set one copy apart, by that copy's name."""
    return {
        pair.key.text: pair
        for pair in start.fields
        if start.name and group_of(pair.key.text) == start.name.text
        if pair.key.text not in ruleset.names_in_starts
    }


def namesake(ruleset: Ruleset, start: Start) -> Scalar | None:
    """A member of a cast who has the name of a profile is like it, unless it says otherwise."""
    is_named = start.name and start.name.text in ruleset.profiles
    return start.name if is_named and not take(ruleset, start, LIKE)[1] else None


def _likes(ruleset: Ruleset, start: Start) -> tuple[Written, ...]:
    if like := take(ruleset, start, LIKE)[1]:
        return like.value.as_items()
    return (name,) if (name := namesake(ruleset, start)) else ()


def lineage(ruleset: Ruleset, start: Start) -> set[str]:
    """The profiles that it is like, at any remove."""
    found, pending = set(), [*_likes(ruleset, start)]
    while pending:
        if (name := inline(pending.pop())) in ruleset.profiles and name not in found:
            found.add(name)
            pending += _likes(ruleset, ruleset.profiles[name].start)
    return found


def with_profile(ruleset: Ruleset, start: Start, like: Pair | None = None) -> Start:
    """The start, laid over the profiles that it is `like`. Of those, the later ones win."""
    likes = like.value.as_items() if like else _likes(ruleset, start)
    start = start if like else take(ruleset, start, LIKE)[0]
    for profile in _layers(ruleset, likes):
        under = take(ruleset, profile, LIKE, *PROSE)[0]
        for pair in start.fields:
            under = with_field(under, pair, is_merged=_is_partial(ruleset, pair))
        start = under._replace(name=start.name).holding(*start.held(), *start.levels)
    return start


def _layers(ruleset: Ruleset, likes: tuple[Written, ...]) -> Iterator[Start]:
    """From the top down, each once: a profile lies over all that it is like."""
    seen: set[str] = set()
    above: dict[str, None] = {}  # the profiles that led here, in order
    pending = [(each, 0) for each in likes]
    while pending:
        like, depth = pending.pop()
        while len(above) > depth:
            above.popitem()
        name, span = inline(like), like.span
        if name not in ruleset.profiles:
            fix = suggest(name, ruleset.profiles) or "declare it under 'profiles'"
            if roster := ruleset.rosters.get(name):
                names = listing([each.text for each in roster.profiles], "or")
                fix = f"that is a roster; name one of its profiles: {names}"
            error = problem("unknown-name", f"no profile is called '{name}'", span, fix)
            raise ScatheError([]) if name in ruleset.broken else error
        if name in above:
            raise problem("cycle", f"the profile '{name}' is like itself", span, "remove a 'like'")
        if name not in seen:
            seen.add(name)
            above[name] = None
            yield (profile := ruleset.profiles[name].start)
            pending += [(each, depth + 1) for each in _likes(ruleset, profile)]


def _is_partial(ruleset: Ruleset, given: Pair) -> bool:
    """Whether it may name only some members of a `per` field."""
    field = ruleset.fields.get(given.key.text)
    return bool(field and field.per) and "else" not in given.value.as_mapping().pairs


def with_field(start: Start, given: Pair, is_merged: bool = True) -> Start:
    """A mapping that is merged keeps the parts of the old value that it does not name."""
    fields = {pair.key.text: pair for pair in start.fields}
    old = fields.get(given.key.text)
    if old and is_merged and isinstance(new := given.value, Mapping):
        rest = old.value
        if not isinstance(rest, Mapping):
            rest = Mapping({"else": Pair(Scalar("else", rest.span), rest)}, rest.span)
        given = Pair(given.key, Mapping(rest.pairs | new.pairs, new.span))
    return start._replace(fields=tuple((fields | {given.key.text: given}).values()))
