"""The values that a scenario's characters start with, each under the setting that would move it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scathe.analysis.labels import read_number
from scathe.loading.profiles import copies_apart, group_of, lineage
from scathe.loading.settings import called
from scathe.model.ruleset import Ruleset, Scenario, Start
from scathe.model.written import TRUTHS, Mapping, Pair, Written, inline
from scathe.semantics.checked_rules import Rules
from scathe.semantics.types import BOOL, INT, NUMBER, PerType, RecordType, Type
from scathe.support.wording import spoken

Path = tuple[str, ...]


class Stat(NamedTuple):
    """`who` is the profile or the member that gives it, or empty for a lone character."""

    who: str
    path: Path
    title: str
    type: Type
    text: str

    @property
    def field(self) -> str:
        return self.path[0]

    @property
    def setting(self) -> str:
        return ".".join(filter(None, (self.who, *self.path)))

    @property
    def is_number(self) -> bool:
        """Whether it is written as one, and not worked out or rolled."""
        return self.type in (INT, NUMBER) and read_number(self.text) is not None

    @property
    def is_truth(self) -> bool:
        return self.type is BOOL and self.text.lower() in TRUTHS


def stats_of(rules: Rules, name: str) -> dict[str, Stat]:
    """By setting. A value that another is laid over plays no part, and is left out."""
    program, ruleset = rules.program, rules.program.ruleset
    scenario, found = program.scenarios[name], {}
    for start in scenario.cast:
        member = start.variable.name if start.variable else ""
        for path, value in _leaves(start.written.fields if start.written else ()):
            if path[0] not in program.fields:
                continue
            who = _giver(ruleset, scenario.entry, member, value)
            whose = ruleset.profiles[who].label if who in ruleset.profiles else spoken(who)
            title = ", ".join([ruleset.fields[path[0]].label, *map(spoken, path[1:])])
            type_ = _type_at(program.fields[path[0]].variable.type, path[1:])
            stat = Stat(who, path, title + f" of {whose}" * bool(who), type_, inline(value))
            found[stat.setting] = stat
    return found


def held_apart(stats: dict[str, Stat], setting: str) -> dict[str, str]:
    """What single copies have for themselves, which a setting for their group would undo."""
    moved = stats.get(setting)
    return {
        name: each.text
        for name, each in stats.items()
        if moved and group_of(each.who) == moved.who and each.path == moved.path
    }


def _leaves(pairs: Iterable[Pair], above: Path = ()) -> Iterator[tuple[Path, Written]]:
    for key, value in pairs:
        if isinstance(value, Mapping):
            yield from _leaves(value.pairs.values(), (*above, key.text))
        else:
            yield (*above, key.text), value


def _giver(ruleset: Ruleset, entry: Scenario, member: str, value: Written) -> str:
    def gives(pairs: Iterable[Pair]) -> bool:
        return any(each.span == value.span for _, each in _leaves(pairs))

    starts = {start.name.text if start.name else "": start for start in entry.cast}
    who = member if member in starts else group_of(member) or ""
    start = starts.get(who, Start())
    if (apart := copies_apart(ruleset, start).get(member)) and gives([apart]):
        return member
    if gives(start.fields):
        return who
    for name in sorted(lineage(ruleset, start)):
        # Where the cast has a profile's name, a setting means that member.
        if gives(ruleset.profiles[name].start.fields) and not called(ruleset, entry, name):
            return name
    return who


def _type_at(type_: Type, path: Path) -> Type:
    if isinstance(type_, PerType):
        return _type_at(type_.item, path[1:])
    if path and isinstance(type_, RecordType):
        return _type_at(type_.fields[path[0]], path[1:])
    return type_
