"""A checked ruleset, with how it was named and set."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

from scathe.diagnostics import Diagnostic, Problems, ScatheError, Source
from scathe.host.portable import command_line
from scathe.loading.arguments import as_pairs, read_braces
from scathe.loading.settings import Asked, apply_settings
from scathe.model import written
from scathe.model.ruleset import Layer, Ruleset
from scathe.model.written import Pair, inline
from scathe.semantics.checking.checker import check_ruleset
from scathe.semantics.checking.played_scenarios import with_played
from scathe.semantics.checking.settings import cast_notes, idle_note, require_effect
from scathe.semantics.program import Program

Settings = Mapping[str, object]
NO_GAME = "<dice>.yaml"  # names the rules of a bare expression, which no command line does


class Rules:
    """A checked ruleset. It never changes, and any number of games may share it."""

    def __init__(
        self,
        program: Program,
        warnings: list[Diagnostic],
        files: list[Path],
        arguments: tuple[str, ...],
    ) -> None:
        ruleset = program.ruleset
        self.id = ruleset.id
        self.title = ruleset.title
        self.description = ruleset.description
        self.source = ruleset.source
        self.actions = list(ruleset.actions)
        self.tables = list(ruleset.tables)
        self.events = list(ruleset.events)
        self.scenarios = list(ruleset.scenarios)
        self.warnings = warnings
        self.files = files
        self.program = program
        self.arguments = arguments  # how a command line would name it

    def __repr__(self) -> str:
        return f"<Rules {self.id}>"

    def __reduce__(self) -> tuple[object, ...]:
        """Another process checks the model again, since the checked program is tied to this one."""
        return _rechecked, (self.program.ruleset, self.files, self.arguments)

    def with_settings(self, settings: Settings, asked: Asked = None) -> Rules:
        """The same rules with constants, starting values, scenario inputs or choices set.

        With the names of the scenarios that are `asked`, the settings are for those alone, and one
        that could change none of them is refused.
        """
        return self.with_pairs(as_pairs(settings), asked)

    def with_pairs(self, settings: Iterable[Pair], asked: Asked = None) -> Rules:
        if not (settings := [Pair(key, read_braces(value)) for key, value in settings]):
            return self
        if asked is not None and not {*asked} <= {*self.scenarios, *self.tables}:
            asked = None  # the question itself refuses the name
        problems = Problems()
        met = asked and with_played(self.program.ruleset, asked)
        ruleset = apply_settings(self.program.ruleset, settings, problems, met)
        is_applied = not problems.has_errors
        program = check_ruleset(ruleset, problems)
        if problems.has_errors and is_applied and met is not None:
            # A constant may break a scenario or an example that nobody asked about.
            kept = {name: entry for name, entry in ruleset.scenarios.items() if name in met}
            problems = Problems()
            program = check_ruleset(replace(ruleset, scenarios=kept, examples={}), problems)
        if problems.has_errors:
            raise ScatheError(problems.errors())
        for setting in settings if asked is not None else ():
            require_effect(program, setting, asked or ())
        arguments = self.arguments + as_flags(settings)
        return Rules(program, problems.sorted(), self.files, arguments)

    def notes(self, *scenarios: str, settings: Iterable[str] = ()) -> list[Diagnostic]:
        """Whom the settings in force, and those named, change in these scenarios or in all."""
        names = [*(name for name, _ in settings_of(self)), *settings]
        asked = [name for name in scenarios or self.scenarios if name in self.scenarios]
        # Those that are not yet in force may bring others into use.
        idle = {name: [] if settings else idle_note(self.program, name, asked) for name in names}
        used = [name for name in names if not idle[name]]
        return [*chain(*idle.values()), *cast_notes(self.program, used, asked)]

    def command(self, verb: str, *words: str) -> str:
        named = [name for name in self.arguments[:1] if name != NO_GAME]
        return command_line("scathe", verb, *named, *words, *self.arguments[1:])


def _rechecked(ruleset: Ruleset, files: list[Path], arguments: tuple[str, ...]) -> Rules:
    problems = Problems()
    return Rules(check_ruleset(ruleset, problems), problems.sorted(), files, arguments)


def no_rules(sections: str = "") -> Rules:
    """For expressions that need no game."""
    problems, source = Problems(), Source(NO_GAME, f"format: 1\nid: dice\n{sections}")
    if sections:
        from scathe.loading.loader import Loader  # YAML is slow to import

        ruleset = Loader(problems, False).load(Path(NO_GAME), text=source)
    else:
        layers, nothing = (Layer("dice", "dice", (source,)),), written.Mapping({}, source.whole())
        ruleset = Ruleset(id="dice", title="dice", layers=layers, document=nothing)
    program = check_ruleset(ruleset, problems)
    problems.raise_errors()
    return Rules(program, problems.sorted(), [], (NO_GAME,))


def settings_of(rules: Rules) -> list[tuple[str, str]]:
    """The name and value of each setting in force, in the order given."""
    flags = zip(rules.arguments[1::2], rules.arguments[2::2], strict=True)
    return [word.partition("=")[::2] for flag, word in flags if flag == "--set"]


def as_flags(settings: Iterable[Pair]) -> tuple[str, ...]:
    return tuple(
        word for key, value in settings for word in ("--set", f"{key.text}={inline(value)}")
    )
