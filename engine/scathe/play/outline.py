"""What a screen or a prompt needs to lay out a game: its fields, conditions and rules by name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scathe.play.field_edits import places
from scathe.play.offers import Input, describe_input, describe_inputs
from scathe.semantics.checked_rules import Rules
from scathe.semantics.program import Program, input_slots


class Status(NamedTuple):
    """A condition. Only a `stored` one can be given or taken away."""

    title: str
    description: str
    stored: bool
    has_levels: bool


class Runnable(NamedTuple):
    """An action, event, table, formula or modifier."""

    name: str
    kind: str
    title: str
    description: str
    inputs: tuple[Input, ...]


@dataclass(frozen=True)
class Menu:
    fields: dict[str, Input]
    shared: dict[str, Input]
    profiles: dict[str, str]  # the title of each
    places: dict[str, str]  # the title of each thing that can be set, such as `cover[left]`
    conditions: dict[str, Status]
    runnables: dict[str, Runnable]  # of two that share a name, the one that `Game.perform` runs
    rolled_tables: list[Runnable]
    kinds: Mapping[str, str]  # of every name that an expression can use
    members: dict[str, str]  # the enum of each

    def of_kind(self, kind: str) -> list[Runnable]:
        return [each for each in self.runnables.values() if each.kind == kind]


def menu(rules: Rules, cast: Sequence[str]) -> Menu:
    program, ruleset = rules.program, rules.program.ruleset
    runnables: dict[str, Runnable] = {}
    for each in _runnables(program, cast):
        runnables.setdefault(each.name, each)
    return Menu(
        {name: describe_input(e, program.sheet[name], cast) for name, e in ruleset.sheet.items()},
        {name: describe_input(e, program.shared[name], cast) for name, e in ruleset.shared.items()},
        {name: profile.label for name, profile in ruleset.profiles.items()},
        {text: place.title for text, place in places(program).items() if not place.has_members},
        {
            name: Status(entry.label, entry.description, entry.test is None, bool(entry.levels))
            for name, entry in ruleset.conditions.items()
        },
        runnables,
        [e for e in runnables.values() if e.kind == "table" and ruleset.tables[e.name].roll],
        program.names.kinds,
        {member.text: name for name, enum in ruleset.enums.items() for member in enum.members},
    )


def _runnables(program: Program, cast: Sequence[str]) -> Iterator[Runnable]:
    for kind in ("action", "event", "table", "formula", "modifier"):
        for name, entry in program.ruleset.section(f"{kind}s").items():
            slots = [] if kind == "event" else input_slots(program, name)
            inputs = describe_inputs(getattr(entry, "inputs", ()), slots, cast)
            yield Runnable(name, kind, entry.label, entry.description, inputs)
