"""What a screen or a prompt needs to lay out a game: its fields, conditions and rules by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scathe.model import ruleset as model
from scathe.model.written import TRUTHS, inline
from scathe.play.field_edits import places
from scathe.semantics.program import Program, input_slots
from scathe.semantics.tree import Slot
from scathe.semantics.types import BOOL, CHARACTER, EnumType, Type


@dataclass(frozen=True)
class Input:
    """What an action asks for. `default` is as the rule file has it, or None if required."""

    name: str
    title: str
    description: str
    type: str
    options: tuple[str, ...] | None
    default: str | None


@dataclass(frozen=True)
class Offer:
    """An action, or another `kind` of rule that can be run.

    Of a character's action, `refusal` says why it cannot be taken now, or is empty.
    """

    name: str
    title: str
    description: str
    inputs: tuple[Input, ...]
    refusal: str = ""
    kind: str = "action"


class PlayMenu:
    def __init__(self, program: Program, cast: Sequence[str]) -> None:
        ruleset = program.ruleset
        inputs = {
            name: describe_input(entry, program.fields[name], cast)
            for name, entry in ruleset.fields.items()
        }
        self.fields = {name: inputs[name] for name in ruleset.sheet}
        self.shared = {name: inputs[name] for name in ruleset.shared}
        self.profiles = {name: profile.label for name, profile in ruleset.profiles.items()}
        # The title of each thing that can be set, such as `cover[left]`.
        self.places = {text: at.title for text, at in places(program).items() if not at.has_members}
        self.conditions = ruleset.conditions
        # Of two that share a name, it has the one that `Game.perform` runs.
        self.runnables: dict[str, Offer] = {}
        for each in offers(program, cast, "action", "event", "table", "formula", "modifier"):
            self.runnables.setdefault(each.name, each)
        self.rolled_tables = [t for t in self.of_kind("table") if ruleset.tables[t.name].roll]
        self.kinds = program.names.kinds  # of every name that an expression can use
        self.members = {m.text: name for name, enum in ruleset.enums.items() for m in enum.members}

    def of_kind(self, kind: str) -> list[Offer]:
        return [each for each in self.runnables.values() if each.kind == kind]


def offers(program: Program, cast: Sequence[str], *kinds: str) -> Iterator[Offer]:
    for kind in kinds:
        for name, entry in program.ruleset.section(f"{kind}s").items():
            slots = [] if kind == "event" else input_slots(program, name)
            inputs = describe_inputs(getattr(entry, "inputs", ()), slots, cast)
            yield Offer(name, entry.label, entry.description, inputs, kind=kind)


def _options(type_: Type, cast: Sequence[str]) -> tuple[str, ...] | None:
    """Every value of a type that has few, as a person would type it."""
    if isinstance(type_, EnumType):
        return type_.members
    if type_ is CHARACTER:
        return tuple(cast) or None
    return ("true", "false") if type_ is BOOL else None


def describe_input(entry: model.Slot, slot: Slot, cast: Sequence[str] = ()) -> Input:
    """An input, a constant or a sheet field."""
    type_ = slot.variable.type
    default = None if entry.value is None else inline(entry.value)
    if type_ is BOOL and default and default.lower() in TRUTHS:
        default = str(TRUTHS[default.lower()]).lower()
    return Input(
        entry.name, entry.label, entry.description, str(type_), _options(type_, cast), default
    )


def describe_inputs(
    entries: Sequence[model.Slot], slots: Sequence[Slot], cast: Sequence[str] = ()
) -> tuple[Input, ...]:
    """Slots past the entries, such as a table's keys, have only their names to go by."""
    keys = [model.Slot(name=v.name, span=v.span, type=None) for v, *_ in slots[len(entries) :]]
    return tuple(describe_input(*pair, cast) for pair in zip([*entries, *keys], slots, strict=True))
