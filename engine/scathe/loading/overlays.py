"""`remove`, `add` and `patch`: an overlay's changes to the merged document."""

import re
from collections.abc import Collection
from typing import assert_never

from scathe.diagnostics import Problems, ScatheError, Source, problem
from scathe.loading.long_form import expand_entry, expand_section
from scathe.loading.profiles import group_of
from scathe.loading.yaml_text.reader import duplicate
from scathe.model.ruleset import PROSE, SECTIONS, Change
from scathe.model.written import Mapping, Pair, Scalar, Sequence, Written, inline
from scathe.support.wording import listing, suggest
from scathe.syntax.bands import parse_bands
from scathe.syntax.nodes import Mistake

Sections = dict[str, dict[str, Pair]]

_SEGMENT = re.compile(r"""(?:"([^"]*)"|'([^']*)'|([^."'][^.]*))(?:\.(?=.)|\Z)""", re.DOTALL)
_STEP_LISTS = ("do", "repeat")
_LISTS = ("implies", "forbids", "allows", "tags", "requires", "conditions", *_STEP_LISTS)
_ROSTER_LISTS = ("profiles", "skip")
_MAPPINGS = (
    "inputs",
    "terms",
    "columns",
    "modifies",
    "lasts",
    "fades",
    "start",
    "sides",
    "triggers",
    "before",
)


class Merger:
    """Applies changes to the sections in place, and remembers them."""

    def __init__(self, sections: Sections, broken: set[str], problems: Problems) -> None:
        self.sections = sections
        self.broken = broken
        self.problems = problems
        self.changes: list[Change] = []
        self.touched: set[tuple[str, str]] = set()
        self._patches: dict[tuple[str, ...], list[Change]] = {}

    def declare(self, section: str, entries: Mapping, overlay: str | None) -> None:
        for name, pair in entries.pairs.items():
            if old := self.sections[section].get(name):
                fix = "rename or remove one of them"
                if overlay:
                    keys = list(pair.value.as_mapping().pairs)
                    path = [section, name, *(keys[:1] if section != "constants" else ())]
                    fix = f"to change it, move it under 'patch' as '{'.'.join(path)}'"
                self.problems.add(duplicate(pair.key, old.key.span, fix))
                continue
            self.sections[section][name] = pair
            if overlay:
                self.changes.append(Change("new", (section, name), overlay, pair.key.span))

    def apply(self, verb: str, path: Scalar, value: Written | None, overlay: str) -> None:
        with self.problems.gathering():
            section, *inner = _segments(path)
            if section.text not in SECTIONS:
                homes = (each for each in SECTIONS if section.text in self.sections[each])
                paths = [f"{each}.{section.text}" for each in homes]
                raise _no_such(section, "a ruleset", paths or list(SECTIONS))
            if inner and inner[0].text in self.broken:
                return
            if not inner:
                self._whole_section(verb, section, value, overlay)
                return
            entries = self.sections[section.text]
            if inner[0].text not in entries:
                raise _no_such(inner[0], f"'{section.text}'", list(entries), verb)
            key, entry = entries[inner[0].text]
            walk = _Walk(verb, value, [section.text, key.text])
            if (edited := walk.into(entry, inner[1:])) is None:
                del entries[key.text]
            else:
                entries[key.text] = Pair(key, expand_entry(section.text, edited))
                self.touched.add((section.text, key.text))
                if verb == "patch" and not inner[1:]:
                    self._warn_of_loss(
                        section.text, entry.as_mapping(), entries[key.text].value, path
                    )
            self._record(Change(verb, tuple(walk.path), overlay, path.span))

    def follow_casts(self, own: Collection[Source]) -> None:
        """An older side loses whoever this overlay took from the cast, and yields its name."""
        scenarios = self.sections["scenarios"]
        recast = (c.path[1] for c in self.changes if c.path[::2][:2] == ("scenarios", "cast"))
        for name in scenarios.keys() & recast:
            key, entry = scenarios[name].key, scenarios[name].value.as_mapping()
            if not (sides := entry.pairs.get("sides")):
                continue
            cast, kept = {member.text for member, _ in entry.pairs_of("cast")}, {}
            for side, members in entry.pairs_of("sides"):
                left = tuple(
                    each
                    for each in members.as_scalars()
                    if each.span.source in own or {each.text, group_of(each.text)} & cast
                )
                if side.span.source in own or (left and side.text not in cast):
                    kept[side.text] = Pair(side, Sequence(left, members.span))
            scenarios[name] = Pair(key, entry.with_value(sides.key, Mapping(kept, sides.span)))

    def own_keys(self, section: str) -> tuple[str, ...]:
        """The keys of prose that a designer's own names hide, in the entries of this section."""
        named = ("sheet", "shared", "conditions", "choices") if section == "profiles" else ()
        return tuple(key for key in PROSE if any(key in self.sections[each] for each in named))

    def _warn_of_loss(self, section: str, old: Mapping, new: Written, path: Scalar) -> None:
        if not isinstance(new, Mapping):
            return
        spared = {*new.pairs, *set(PROSE).difference(self.own_keys(section))}
        if lost := [f"'{key}'" for key in old.pairs if key not in spared]:
            message = f"this replaces all of '{path.text}', so its {listing(lost)} will be gone"
            one = f"{path.text}.{next(iter(new.pairs), 'key')}"
            fix = f"patch one key, as in '{one}'; or list those under 'remove'"
            self.problems.warning("patch-conflict", message, path.span, fix)

    def _whole_section(self, verb: str, name: Scalar, value: Written | None, overlay: str) -> None:
        if verb == "patch":
            message = f"this would replace everything under '{name.text}'"
            fix = f"join the names with dots, as in '{name.text}.name: …'"
            raise problem("overlay-path", message, name.span, fix)
        if verb == "remove":
            self.sections[name.text].clear()
            self._record(Change(verb, (name.text,), overlay, name.span))
        if value is not None:
            entries = expand_section(name.text, value, self.problems)
            if not isinstance(entries, Mapping):
                fix = "write 'name: …' for each entry"
                raise problem("overlay-path", f"'{name.text}' holds named entries", value.span, fix)
            self.declare(name.text, entries, overlay)
            self.touched |= {(name.text, entry) for entry in entries.pairs}

    def _record(self, change: Change) -> None:
        self.changes.append(change)
        if change.verb != "patch":
            return
        earlier = self._patches.setdefault(change.path[:2], [])
        for other in reversed(earlier):
            shared = min(len(other.path), len(change.path))
            same = other.path[:shared] == change.path[:shared]
            if same and other.span.source is not change.span.source:
                message = f"'{other.overlay}' also patches '{'.'.join(other.path)}'"
                fix = f"'{change.overlay}' comes later, so it wins"
                self.problems.warning("patch-conflict", message, change.span, fix, other.span)
                break
        earlier.append(change)


class _Walk:
    """One change, carried down its path."""

    def __init__(self, verb: str, value: Written | None, path: list[str]) -> None:
        self.verb = verb
        self.value = value
        self.path = path

    @property
    def place(self) -> str:
        return f"'{'.'.join(self.path)}'"

    def into(self, here: Written, rest: list[Scalar]) -> Written | None:
        """What replaces `here`, or None if it is removed."""
        if not rest:
            return self._arrive(here)
        match here:
            case Mapping():
                return self._key(here, rest)
            case Sequence():
                return self._list_item(here, rest)
            case Scalar():
                fix = f"end the path at {self.place}"
                raise problem("overlay-path", f"{self.place} is a single value", rest[0].span, fix)
        assert_never(here)

    def _is_list(self, key: str) -> bool:
        if self.path[0] == "rosters":
            return key in _ROSTER_LISTS
        return key in _LISTS or self.path[-1] == "triggers" or _is_before(self.path)

    def _is_member(self, enum: Mapping, word: str) -> bool:
        """To remove `title` from an enum that has none is to remove its member of that name."""
        if word not in ("members", "meanings", *PROSE):
            return True
        return _lists(enum, "members", word) and word not in enum.pairs and self.verb == "remove"

    def _key(self, here: Mapping, rest: list[Scalar]) -> Written | None:
        segment = rest[0]
        if self.path[0] == "enums" and len(self.path) == 2 and self._is_member(here, segment.text):
            return self.into(here, [Scalar("members", segment.span), *rest])
        pair = self._pair(here, segment.text)
        if pair is None and self.path[0] == "rosters" and _lists(here, "profiles", segment.text):
            return self.into(here, [Scalar("profiles", segment.span), *rest])
        if pair is None and self.verb == "add" and len(rest) == 1:
            if self._is_list(segment.text):
                pair = Pair(segment, Sequence((), segment.span))
            elif segment.text in _MAPPINGS:
                pair = Pair(segment, Mapping({}, segment.span))
        if pair is None:
            raise _no_such(segment, self.place, list(here.pairs), self.verb)
        self.path.append(pair.key.text)
        edited = self.into(pair.value, rest[1:])
        return here.without(pair.key.text) if edited is None else here.with_value(pair.key, edited)

    def _pair(self, here: Mapping, key: str) -> Pair | None:
        if key in here.pairs or self.path[0] != "tables" or self.path[2:3] != ["rows"]:
            return here.pairs.get(key)
        wanted = _meaning(key)
        return next((pair for text, pair in here.pairs.items() if _meaning(text) == wanted), None)

    def _list_item(self, here: Sequence, rest: list[Scalar]) -> Written:
        segment = rest[0]
        if (
            self.path[-1] in _STEP_LISTS
            or self.path[-2] == "triggers"
            or _is_before(self.path[:-1])
        ):
            fix = f"patch the whole of {self.place}, or use 'add' to append steps"
            raise problem("overlay-path", "a path cannot pick out one step", segment.span, fix)
        named = next((item for item in here.as_scalars() if item.text == segment.text), None)
        if named is None:
            raise _no_such(segment, self.place, [item.text for item in here.as_scalars()])
        self.path.append(segment.text)
        at = here.items.index(named)
        edited = self.into(here.items[at], rest[1:])
        middle = () if edited is None else (edited,)
        return here._replace(items=(*here.items[:at], *middle, *here.items[at + 1 :]))

    def _arrive(self, here: Written) -> Written | None:
        value = self.value
        if value is None:
            return None
        if self.path[0] == "rosters" and len(self.path) == 2 and not isinstance(value, Mapping):
            return self._roster(here.as_mapping(), value)
        main = {"constants": "value", "enums": "members", "dice": "faces"}.get(self.path[0])
        old = here.as_mapping().get(main) if main and len(self.path) == 2 else None
        if main and old and not isinstance(value, Mapping):
            # A new value for a constant keeps its description and its bounds.
            return here.as_mapping().with_value(Scalar(main, value.span), self._edit(old, value))
        return self._edit(here, value)

    def _roster(self, roster: Mapping, value: Written) -> Written:
        """Names are added to it. A new file keeps its columns, and a new list keeps its prose."""
        if self.verb == "add":
            value = self._edit(roster.get("profiles") or Sequence((), value.span), value)
        elif isinstance(value, Sequence):
            roster = roster.without(*(key for key in roster.pairs if key not in PROSE))
        key = "profiles" if isinstance(value, Sequence) else "file"
        return roster.with_value(Scalar(key, value.span), value)

    def _edit(self, here: Written, value: Written) -> Written:
        if self.verb == "patch":
            return value
        match here, value:
            case Sequence(items), _ if value.span.text:
                return Sequence(items + value.as_items(), here.span)
            case Mapping() as old, Mapping(pairs):
                for key, _ in pairs.values():
                    if taken := self._pair(old, key.text):
                        fix = f"to change it, patch '{'.'.join(self.path)}.{key.text}'"
                        raise ScatheError([duplicate(key, taken.key.span, fix)])
                return old._replace(pairs=old.pairs | pairs)
            case Mapping(), _:
                fix = "give it 'key: value' pairs"
            case _:
                fix = "use 'patch' instead"
        raise problem("overlay-path", f"cannot add this to {self.place}", value.span, fix)


def _lists(entry: Mapping, key: str, word: str) -> bool:
    listed = entry.get(key)
    return listed is not None and word in map(inline, listed.as_items())


def _is_before(path: list[str]) -> bool:
    """An entry may itself be called `before`."""
    return path[0] == "conditions" and path[2:] == ["before"]


def _segments(path: Scalar) -> list[Scalar]:
    segments: list[Scalar] = []
    at = 0
    while at < len(path.text) or not segments:
        match = _SEGMENT.match(path.text, at)
        if not match:
            fix = 'join names with single dots, and quote a part that holds dots: rows."-3..-1"'
            raise problem("overlay-path", "this is not a dotted path", path.span, fix)
        group = match.lastindex or 0
        segments.append(Scalar(match[group], path.part(*match.span(group))))
        at = match.end()
    return segments


def _meaning(key: str) -> frozenset[object]:
    try:
        return frozenset(parse_bands(key))
    except Mistake:
        return frozenset(part.strip() for part in key.split(","))


def _no_such(segment: Scalar, place: str, known: list[str], verb: str = "") -> ScatheError:
    fix = suggest(segment.text, known) or "it holds nothing"
    if verb == "patch" and not fix.startswith("did you"):
        fix += "; something new goes under 'add'"
    return problem("overlay-path", f"{place} has no '{segment.text}'", segment.span, fix)
