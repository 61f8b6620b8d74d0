"""A ruleset's merged entries, and where each part of them came from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from scathe.diagnostics import Span, problem
from scathe.model import ruleset as model
from scathe.model.ruleset import SECTIONS, Entry, Ruleset
from scathe.model.written import Address, Written, inline, parts_of, plain, typed_in, with_part
from scathe.model.written import dotted as dotted
from scathe.semantics.checked_rules import Rules
from scathe.support.wording import suggest

Path = tuple[str, ...]


class Origin(NamedTuple):
    """A line of a file, which is an `overlay`'s if it names one; or else a `setting`."""

    file: str | None = None
    line: int | None = None
    overlay: str | None = None
    setting: str | None = None


class Amendment(NamedTuple):
    verb: str  # new, add, patch, remove, or set for a setting
    path: str
    origin: Origin


class Summary(NamedTuple):
    name: str
    title: str
    description: str
    value: str | None  # its gist: a constant's value, a table's roll, an action's inputs
    assumed: bool
    changed_by: list[str]


class Assumption(NamedTuple):
    path: str
    text: str
    origin: Origin


@dataclass(frozen=True)
class Merged:
    """One entry in its long form. `parts` has the origin of it and of every value inside it."""

    section: str
    name: str
    written: Written
    parts: dict[Address, Origin]
    edits: list[Amendment]

    @property
    def rule(self) -> object:
        return plain(self.written)


def is_start(path: Path) -> bool:
    """Whether a setting here is a starting value. A designer's own name may be `start` too."""
    return path[2] == "start" and path[0] != "profiles"


class Catalogue:
    def __init__(self, rules: Rules) -> None:
        self.ruleset = ruleset = rules.program.ruleset
        if ruleset.document is None:
            fix = "turn it into one with 'scathe import'"
            raise problem("shape", f"'{rules.id}' is a bare table, not a ruleset", None, fix)
        self._document = ruleset.document
        self._overlays = {
            source: layer.id if at else None
            for at, layer in enumerate(ruleset.layers)
            for source in layer.sources
        }
        self._edits: dict[Path, list[Amendment]] = defaultdict(list)
        for change in ruleset.changes:
            edit = Amendment(change.verb, dotted(change.path), self._origin(change.span))
            self._edits[change.path[:2]].append(edit)
        self._settings: dict[Path, tuple[Written, Origin]] = {}
        for path, name, value in _settable(ruleset):
            if value.span.source not in self._overlays:
                origin = Origin(setting=f"{name}={inline(value)}")
                self._settings[path] = value, origin
                self._edits[path[:2]].append(Amendment("set", dotted(path), origin))

    @property
    def overlays(self) -> list[str]:
        return [layer.id for layer in self.ruleset.layers[1:]]

    def find(self, wanted: str) -> list[tuple[str, str]]:
        """The section and name of each entry that `name` or `section.name` stands for."""
        every = [(section, name) for section in SECTIONS for name in self.ruleset.section(section)]
        for spelling in (wanted, wanted.lower().replace(" ", "_")):
            if found := [path for path in every if spelling in (path[1], ".".join(path))]:
                return found
        span = typed_in(wanted, "<name>").span
        for change in reversed(self.ruleset.changes):
            if change.verb == "remove" and wanted in (change.path[-1], ".".join(change.path)):
                message = f"'{'.'.join(change.path)}' is removed by '{change.overlay}'"
                raise problem("unknown-name", message, change.span, "show it without that overlay")
        names = [".".join(path) if "." in wanted else path[1] for path in every]
        fix = suggest(wanted, [*names, *SECTIONS], "leave out the name to list every entry")
        raise problem("unknown-name", f"'{self.ruleset.id}' has no entry '{wanted}'", span, fix)

    def summaries(self, section: str) -> list[Summary]:
        return [
            Summary(
                name,
                entry.label,
                " ".join(entry.description.split()),
                _gist(section, entry),
                any(part.assumed for _, part in _entries_in(entry, ())),
                self._changers((section, name)),
            )
            for name, entry in self.ruleset.section(section).items()
        ]

    def _changers(self, path: Path) -> list[str]:
        return list(dict.fromkeys(e.origin.overlay or "--set" for e in self._edits[path]))

    def assumptions(self, section: str, name: str) -> list[Assumption]:
        return [
            Assumption(dotted(path), " ".join(part.assumed.split()), self._origin(part.span))
            for path, part in _entries_in(self.ruleset.section(section)[name], (section, name))
            if part.assumed
        ]

    def merged(self, section: str, name: str) -> Merged:
        key, rule = self._document.pairs[section].value.as_mapping().pairs[name]
        settings = {}
        for path, (value, origin) in self._settings.items():
            if path[:2] == (section, name):
                settings[path[2:]] = origin
                if not is_start(path):
                    rule = with_part(rule, path[2:], value)
        parts = {(): self._origin(key.span)} | dict(self._origins(rule, (), settings))
        return Merged(section, name, rule, parts, self._edits[section, name])

    def _origins(
        self, value: Written, path: Address, settings: dict[Any, Origin]
    ) -> Iterator[tuple[Address, Origin]]:
        for key, span, part in parts_of(value):
            # A patched value keeps its old key, and then the value says where it is from.
            span = span if span.source is part.span.source else part.span
            if span.source not in self._overlays and (*path, key) in settings:
                yield (*path, key), settings[*path, key]
            else:
                yield (*path, key), self._origin(span)
                yield from self._origins(part, (*path, key), settings)

    def _origin(self, span: Span) -> Origin:
        return Origin(span.source.name, span.line, self._overlays.get(span.source))


def _settable(ruleset: Ruleset) -> Iterator[tuple[Path, str, Written]]:
    """Each value that a setting can replace: its path, the setting's name, and what it is now."""
    for name, constant in ruleset.constants.items():
        if constant.value:
            yield ("constants", name, "value"), name, constant.value
    for name, choice in ruleset.choices.items():
        yield ("choices", name, "default"), name, choice.default
    for key, value in ruleset.start.fields:
        section = "shared" if key.text in ruleset.shared else "sheet"
        yield (section, key.text, "start"), key.text, value
    for name, profile in ruleset.profiles.items():
        for key, value in profile.start.fields:
            yield ("profiles", name, key.text), f"{name}.{key.text}", value
    for key, value in ruleset.start.held():
        yield ("conditions", key.text, "start"), key.text, value
    for name, scenario in ruleset.scenarios.items():
        for slot in scenario.inputs:
            if slot.value:
                yield ("scenarios", name, "inputs", slot.name, "default"), slot.name, slot.value
        for start in scenario.cast:
            who = f"{start.name.text}." if start.name else ""
            for key, value in (*start.fields, *start.held()):
                yield ("scenarios", name, "start", key.text), who + key.text, value


def _entries_in(entry: Entry, path: Path) -> Iterator[tuple[Path, Entry]]:
    """An entry, and the rows, terms, inputs and other entries inside it."""
    yield path, entry
    for key, part in entry.parts():
        under = () if isinstance(entry, model.Row) else (key,)
        yield from _entries_in(part, (*path, *under, part.name))


def _gist(section: str, entry: Entry) -> str | None:
    """Where a description says it better, there is none."""
    match entry:
        case model.Enum(members=members):
            return ", ".join(member.text for member in members)
        case model.Die(faces=faces):
            return ", ".join(map(inline, faces))
        case model.Record(fields=fields):
            return ", ".join(field.name for field in fields)
        case model.Table(roll=roll, keys=keys):
            return f"roll {inline(roll)}" if roll else f"by {', '.join(map(inline, keys))}"
        case model.Action(inputs=inputs) if inputs:
            return f"({', '.join(slot.name for slot in inputs)})"
        case model.Slot(value=value) if section == "constants":
            return inline(value) if value else None
        case model.Slot(type=type_, per=per, value=value):
            kind = (type_.text if type_ else "") + (f" per {per.text}" if per else "")
            return f"{kind} = {inline(value)}" if value else kind
        case model.Profile(description="", start=start):
            prose = [key for key in model.PROSE if getattr(entry, key)]
            given = (pair for pair in start.fields if pair.key.text not in prose)
            return ", ".join(f"{key.text}: {inline(value)}" for key, value in given)
        case model.Roster(file=file, profiles=profiles):
            names = ", ".join(each.text for each in profiles)
            return f"{file.text}: {names}" if file else names
        case model.Formula(description="", value=formula):
            return inline(formula)
        case model.Modifier(description="", stack=stack):
            return f"{stack} of terms"
        case model.Choice(description="", ask=ask) if ask:
            return inline(ask)
        case model.Condition(description="", test=test) if test:
            return f"while {inline(test)}"
    return None
