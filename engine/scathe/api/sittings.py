"""What a screen needs to run a game: titles for its parts, and saves as text."""

from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from scathe.api.dials import described
from scathe.api.rules import Rules
from scathe.diagnostics import Diagnostic, ScatheError, Source
from scathe.language.types import EnumType, PerType
from scathe.play.character import Input, Offer
from scathe.play.game import Game


@dataclass(frozen=True)
class Status:
    """A condition. Only a `stored` one can be given or taken away."""

    title: str
    description: str
    stored: bool


@dataclass(frozen=True)
class Menu:
    """`places` has the title of each thing that a step can assign to, such as `armour[head]`."""

    fields: dict[str, Input]
    places: dict[str, str]
    conditions: dict[str, Status]
    events: list[Offer]
    tables: list[Offer]


def menu(rules: Rules) -> Menu:
    program, ruleset = rules._program, rules._program.ruleset
    places: dict[str, str] = {}
    for name, entry in ruleset.sheet.items():
        type_ = program.sheet[name].variable.type
        if isinstance(type_, PerType) and isinstance(type_.enum, EnumType):
            places |= {f"{name}[{key}]": f"{entry.label}: {key}" for key in type_.enum.members}
        else:
            places[name] = entry.label
    return Menu(
        {name: described(entry, program.sheet[name]) for name, entry in ruleset.sheet.items()},
        places,
        {
            name: Status(entry.label, entry.description, entry.test is None)
            for name, entry in ruleset.conditions.items()
        },
        [Offer(name, e.label, e.description, (), "") for name, e in ruleset.events.items()],
        [
            Offer(
                name,
                table.entry.label,
                table.entry.description,
                tuple(map(described, table.entry.inputs, table.inputs)),
                "",
            )
            for name, table in program.tables.items()
            if table.entry.roll
        ],
    )


def for_one_thread(rules: Rules) -> Rules:
    """The same rules with a machine of their own, since a machine runs one thing at a time."""
    return Rules(rules._program, rules.warnings, rules.files, rules._arguments)


def save_text(game: Game) -> bytes:
    """What `Game.save` would write."""
    with TemporaryDirectory() as folder:
        game.save(path := Path(folder, "save.yaml"))
        return path.read_bytes()


def open_text(rules: Rules, text: bytes, name: str) -> Game:
    """As `Game.open`, for a save that is not on disk. Diagnostics call it `name`."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "save.yaml")
        path.write_bytes(text)
        try:
            game = Game.open(rules, path)
        except ScatheError as error:
            raise ScatheError(_renamed(each, path, name) for each in error.diagnostics) from None
    game.warnings = [_renamed(each, path, name) for each in game.warnings]
    return game


def _renamed(found: Diagnostic, path: Path, name: str) -> Diagnostic:
    span, related = (
        each._replace(source=Source(name, each.source.text))
        if each and each.source.name == str(path)
        else each
        for each in (found.span, found.related)
    )
    return replace(
        found, message=found.message.replace(str(path), name), span=span, related=related
    )
