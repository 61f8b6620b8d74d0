"""What the rulebook calls each entry, and what it notes about it."""

import re
from collections import defaultdict
from collections.abc import Iterable

from scathe.model.ruleset import Change, Entry
from scathe.model.written import Written
from scathe.rulebook.document import Note, anchor
from scathe.rulebook.phrasing.parts_of_speech import ends_in_s, is_adjective
from scathe.rulebook.phrasing.revisions import Revisions
from scathe.rulebook.text import Styled, Text, joined, quoted, sentence
from scathe.semantics.program import Program
from scathe.support.wording import capitalised, shortened, spoken

LONGEST_LINK = 120  # a link's text is repeated at every use

# A short word with no vowel can only be read letter by letter.
_INITIALS = re.compile(r"\b[b-df-hj-np-tv-xz]{2,4}\b")
_TITLED = ("actions", "tables", "conditions")
_VERBS = {"new": "adds", "add": "adds to", "patch": "changes", "remove": "removes"}
_PARTS = {
    "do": "steps",
    "requires": "requirements",
    "while": "test",
    "lasts": "duration",
    "modifies": "modifiers",
    "implies": "implied conditions",
    "forbids": "forbidden actions",
    "allows": "allowed actions",
    "can_act": "forbidden actions",
    "before": "steps before actions",
    "keeps_longer": "duration",
    "fades": "fading",
    "ask": "question",
    "min": "minimum",
    "max": "maximum",
}
_COLLECTIONS = ("rows", "terms", "inputs", "columns", "fields", "members")
_SINGULARS = {"sheet": "field", "shared": "shared field", "enums": "term", "records": "term"}
_SINGULARS["dice"] = "die"


def words(name: str) -> str:
    return _INITIALS.sub(lambda word: word[0].upper(), spoken(name))


def heading(entry: Entry) -> str:
    return entry.title or capitalised(words(entry.name))


class Naming:
    def __init__(self, program: Program, for_players: bool) -> None:
        self.ruleset = ruleset = program.ruleset
        self._for_players, self._forbidding = for_players, program.forbidding
        self._overlays = {layer.id: shortened(layer.title) for layer in ruleset.layers}
        self._sources = {source for layer in ruleset.layers for source in layer.sources}
        self._changes: dict[tuple[str, ...], list[Change]] = defaultdict(list)
        self.revisions = Revisions(program)
        for change in self.revisions.changes:
            self._changes[change.path[:2]].append(change)

    def link(self, section: str, name: str) -> Styled:
        section = "shared" if section == "sheet" and name in self.ruleset.shared else section
        entry = self.ruleset.section(section)[name]
        target = anchor(section, name)
        if section in _TITLED:
            return Styled("link", shortened(heading(entry), LONGEST_LINK), target)
        text = shortened(entry.title or words(name), LONGEST_LINK)
        is_plain = self._for_players and section == "events"
        return Styled("plain", text) if is_plain else Styled("term", text, target)

    def links(self, section: str, names: Iterable[str], last: str = " and ") -> Text:
        """A link to each, with `last` between the last two."""
        return joined(([self.link(section, name)] for name in names), last=last)

    def barring(self, action: str) -> Text:
        """The conditions that rule out an action or a tag."""
        return self.links("conditions", (name for name, _ in self._forbidding(action)), " or ")

    def description(self, entry: Entry) -> str:
        """Nothing, if a house rule has changed the rule since it was written."""
        return "" if entry.span in self.revisions.outdated else entry.description.strip()

    def described(self, entry: Entry) -> Text:
        return [" ", *sentence([prose])] if (prose := self.description(entry)) else []

    def assumption(self, entry: Entry) -> list[Note]:
        is_shown = entry.assumed and not self._for_players
        return [Note("assumed", "Assumed", [entry.assumed])] if is_shown else []

    def event(self, name: str) -> Text:
        """A name such as "minute passes" is no noun."""
        link = self.link("events", name)
        return quoted([link]) if ends_in_s(link.text) or is_adjective(link.text) else [link]

    def notes(self, section: str, entry: Entry) -> list[Note]:
        """What was assumed about an entry, and what each house rule did to it."""
        if self._for_players:
            return []
        by_overlay: dict[str, list[Text]] = defaultdict(list)
        for change in self._changes.get((section, entry.name), ()):
            by_overlay[change.overlay].append([f"{_VERBS[change.verb]} {_part(change) or 'this'}"])
        return self.assumption(entry) + [
            Note("house", "House rule", sentence([f"{self._overlays[overlay]} ", *_all(done)]))
            for overlay, done in by_overlay.items()
        ]

    def part_notes(self, entry: Entry, *path: str) -> list[Note]:
        """The same for one row or term, which `path` leads to."""
        section, name = path[:2]
        changed = any(
            change.path[: len(path)] == path
            or (change.verb == "add" and _adds(change, entry, path))
            for change in self._changes.get((section, name), ())
        )
        return self.assumption(entry) + [Note("house", "House rule", [])] * changed

    def setting_notes(self, value: Written | None) -> list[Note]:
        if value is None or not self._sources or value.span.source in self._sources:
            return []
        return [Note("house", "Setting", ["This replaces the value in the rule file."])]

    def change_text(self, change: Change, value: str = "") -> Text:
        """`value` is what a constant has become."""
        section, *rest = change.path
        verb = _VERBS[change.verb]
        if not rest:
            return sentence([f"{verb} the {section}"])
        subject: str | Styled = f"the {_SINGULARS.get(section, section[:-1])} “{words(rest[0])}”"
        if section != "scenarios" and rest[0] in self.ruleset.section(section):
            link = self.link(section, rest[0])
            # Players are given a constant's value where it is used, and no entry to turn to.
            is_linked = not self._for_players or section in _TITLED
            subject = link._replace(style="link") if is_linked else Styled("name", link.text)
        part = _part(change)
        now = f"{', which is' if change.verb == 'new' else ' to'} {value}" if value else ""
        return sentence([f"{verb} {part} of " if part else f"{verb} ", subject, now])


def _adds(change: Change, entry: Entry, path: tuple[str, ...]) -> bool:
    return change.path == path[:-1] and change.span.source is entry.span.source


def _all(parts: Iterable[Text]) -> Text:
    return joined(({str(part): part for part in parts}).values(), last=" and ")


def _part(change: Change) -> str:
    """The part of an entry that a change is about, or nothing for the whole."""
    path = change.path[2:]
    if path[:1] == ("triggers",):
        return "the effects"
    if path == ("value",) and change.path[0] == "constants":
        return ""
    if len(path) > 1 and path[0] in _COLLECTIONS:
        return f"the {path[0][:-1]} “{spoken(path[1])}”"
    return f"the {_PARTS.get(path[0], path[0])}" if path else ""
