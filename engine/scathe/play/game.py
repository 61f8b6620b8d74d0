"""A game in progress: characters, dice, undo and saves."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

from scathe.backends.python.recorder import Asked
from scathe.backends.python.traced import machine_for
from scathe.diagnostics import Diagnostic, ScatheError, Source, problem
from scathe.host.files import read_source, require_apart
from scathe.loading.profiles import COPIES, LIKE
from scathe.model.written import Scalar, typed_in
from scathe.play import choices, field_edits
from scathe.play.character import Character
from scathe.play.dice import Script, SplitMix, read_face
from scathe.play.new_characters import FIRST_CHARACTER, SIDE, entrants
from scathe.play.real_dice import RealDie, real_die
from scathe.play.saving import save_file
from scathe.play.saving.saves import read_save, write_save
from scathe.play.state import State
from scathe.play.tracing import narration
from scathe.play.tracing.trace import Performance, Trace
from scathe.play.turn import Turn
from scathe.semantics.checked_rules import Rules
from scathe.semantics.display import to_python
from scathe.support import limits
from scathe.support.wording import suggest
from scathe.syntax.dice import Die

# Asked for each physical die with its name and its faces. Gives the face, or None to roll it.
Roller = Callable[[str, Sequence[int]], int | str | None]


class Game:
    """Characters under one ruleset. Whatever fails raises a ScatheError and changes nothing.

    Set `asker` to put choices to a person, and `roller` to use physical dice.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int | None = None,
        *,
        characters: Iterable[str] = (FIRST_CHARACTER,),
        saved: Source | None = None,
    ) -> None:
        """With the text of a `saved` game, it carries that on in place of starting one."""
        self.asker: choices.Asker | None = None
        self.roller: Roller | None = None
        self.real_dice: Callable[[RealDie], int | None] | None = None  # a `roller` told more
        self.warnings: list[Diagnostic] = []
        self.rules = rules
        self._written: tuple[State, bytes] | None = None
        self._earlier: tuple[State, ...] = ()  # for `undo`; a tuple, so that a copy has its own
        if saved:
            self._state, self.warnings = read_save(rules, saved)
            self.reseed(seed)
            return
        self._state = State(machine_for(rules))
        self._state.generator = SplitMix(seed).state
        if rules.program.shared:
            self._play(lambda turn: turn.start_shared(rules.program.start))
        for name in characters:
            self.add(name)
        self._earlier = ()

    @classmethod
    def open(cls, rules: Rules, path: str | PathLike[str], seed: int | None = None) -> Self:
        """A saved game. `warnings` names what the save holds that the rules do not know."""
        return cls(rules, seed, saved=read_source(Path(path)))

    def save(self, path: str | PathLike[str]) -> None:
        self._who(None)  # a save with no characters would not open
        require_apart(Path(path), self.rules.files)
        with save_file.locked(Path(path)):
            save_file.write(Path(path), self.text())

    def text(self) -> bytes:
        """As a save."""
        if self._written is None or self._written[0] is not self._state:
            self._written = self._state, write_save(self._state, self.rules)
        return self._written[1]

    def reseed(self, seed: int | None) -> None:
        if seed is not None:
            self._state = self._state.copy()
            self._state.generator = SplitMix(seed).state

    @property
    def characters(self) -> list[str]:
        return list(self._state.cast)

    @property
    def sides(self) -> dict[str, list[str]]:
        """The characters of each side that has any."""
        cast = self._state.cast
        return {side: [cast[at] for at in places] for side, places in self._state.sides().items()}

    def __getitem__(self, name: str) -> Character:
        """A character as it is now."""
        return Character(self._state, self._state.find(name))

    @property
    def sheet(self) -> dict[str, Any]:
        """The first character's sheet."""
        return self._state.values(self._who(None))

    @property
    def conditions(self) -> list[str]:
        """The first character's conditions."""
        return Character(self._state, self._who(None)).conditions

    @property
    def shared(self) -> dict[str, Any]:
        """The fields that have one value for the whole game."""
        return self._state.values(None)

    @property
    def shared_text(self) -> dict[str, str]:
        return self._state.texts(None)

    def shown(self, character: str) -> dict[str, str]:
        """As `sheet_text`, for each thing that can be set."""
        return field_edits.shown(self._state, self._who(character))

    def set(self, place: str, text: str, character: str, rolls: str | None = None) -> Trace:
        """As the step `place = text`, where the text may also be a value as the sheet shows it."""
        who = self._who(character)
        return self._play(lambda turn: field_edits.assign(turn, place, text, who), who, rolls)

    def add(
        self,
        name: str,
        settings: Mapping[str, object] | None = None,
        *,
        like: str | None = None,
        copies: int | str | None = None,
        side: str | None = None,
    ) -> Trace:
        """A new character. `settings` gives sheet fields, and conditions as true.

        As in a cast, `like` names a profile and `copies` adds several. They join the `side`.
        Each of those may be a setting.
        A character who has the name of a profile is like it.
        """
        given = {LIKE: like, COPIES: copies, SIDE: side}
        keys = {key: str(value) for key, value in given.items() if value is not None}
        return self._play(lambda turn: turn.add(name, settings or {}, keys))

    def admit(self, texts: Iterable[str]) -> None:
        """Adds characters as a command line names them: `name`, or `name=profile`."""
        for name, profile in entrants(self.rules, texts).items():
            self.add(name, like=profile)

    def set_side(self, name: str, side: str | None) -> Trace:
        """Puts a character on a side, or with None on none."""
        who = self._state.find(name)
        return self._play(lambda turn: turn.enlist(who, side))

    def remove(self, name: str) -> None:
        who = self._state.find(name)
        if len(self._state.cast) == 1:
            raise problem("save", "a game needs at least one character", None, "add another first")

        def leave(turn: Turn) -> None:
            turn.state.leave(who)
            turn.look()

        self._play(leave)

    def rename(self, name: str, new_name: str) -> None:
        """Fields that name the character follow it."""
        who = self._state.find(name)
        self._play(lambda turn: turn.state.rename(who, new_name))

    def run(self, name: str, /, **inputs: object) -> Trace:
        """`perform`, for the first character."""
        return self.perform(name, inputs)

    def perform(
        self,
        name: str,
        inputs: Mapping[str, object] | None = None,
        *,
        character: str | None = None,
        rolls: Sequence[int] | str | None = None,
        answers: Mapping[str, object] | None = None,
    ) -> Trace:
        """Run an action, table or event, or work out a formula or modifier.

        An input is a value, or an expression as a string. `rolls` gives every face, and
        `answers` a choice's answer, or a list if it is asked several times.
        """
        who = self._who(character)
        record = Performance(name, dict(inputs or {}), self._state.cast[who], [], {})
        trace = self._play(
            lambda turn: turn.perform(name, record.inputs, who), who, rolls, answers, record
        )
        is_a_turn = name in (*self.rules.actions, *self.rules.tables, *self.rules.events)
        trace.performance = record if is_a_turn else None
        return trace

    def ask(
        self,
        expression: str,
        *,
        character: str | None = None,
        rolls: Sequence[int] | str | None = None,
    ) -> Trace:
        """Work out an expression. Its value is the trace's `result`."""
        who = self._who(character)
        return self._play(lambda turn: turn.ask(expression, who), who, rolls)

    def do(
        self, step: str, *, character: str | None = None, rolls: Sequence[int] | str | None = None
    ) -> Trace:
        """Run one step as a rule file writes it, such as `health -= 2` or `gain: prone`."""
        who = self._who(character)
        return self._play(lambda turn: turn.do(step, who), who, rolls)

    def undo(self) -> bool:
        """Take back the last change, dice included. False if there is none."""
        if not self._earlier:
            return False
        self._state, self._earlier = self._earlier[-1], self._earlier[:-1]
        return True

    def _who(self, name: str | None) -> int:
        if not self._state.cast:
            raise problem("unknown-name", "the game has no characters", None, "add one first")
        return 0 if name is None else self._state.find(name)

    def _play(
        self,
        act: Callable[[Turn], Any],
        who: int = 0,
        rolls: Sequence[int] | str | None = None,
        answers: Mapping[str, object] | None = None,
        record: Performance | None = None,
    ) -> Trace:
        before, state = self._state, self._state.copy()
        generator, script = SplitMix(state.generator), None if rolls is None else _script(rolls)
        dice_asked: Counter[str] = Counter()

        def face(die: Die) -> int:
            told = self.roller(str(die), die.faces) if self.roller else None
            if self.real_dice:
                told = self.real_dice(real_die(die, turn, dice_asked))
            if told is None:
                return generator.face(die)
            return read_face(typed_in(str(told), "<roll>"), die)

        def noted(die: Die) -> int:
            shown = script.face(die) if script else face(die)
            if record:
                record.rolls.append(shown)
            return shown

        turn = Turn(state, noted)
        scripted = choices.Answers(state.cast, _typed_answers(turn, answers or {}, who))

        def choose(asked: Asked) -> Any:
            answer = scripted(asked)
            answer = self._put(turn, asked) if answer is None else answer
            if record and answer is not None:
                given = record.answers.setdefault(asked.choice.entry.name, [])
                given.append(to_python(answer, asked.choice.type, state.cast))
            return answer

        turn.recorder.chooser = choose
        try:
            result = act(turn)
            scripted.finish()
            if script:
                script.finish()
        except ScatheError as error:
            raise narration.explained(error, turn.program, state.cast, turn.recorder) from None
        state.generator = generator.state
        if state.differs_from(before):
            self._earlier = (*self._earlier, before)[-limits.UNDO_STEPS :]
        self._state = state
        return narration.trace_of(turn.program, state.cast, turn.recorder, result)

    def _put(self, turn: Turn, asked: Asked) -> Any:
        if self.asker is None:
            return None
        cast = turn.state.cast
        question = choices.question(turn.program, cast, asked)
        given = self.asker(question)
        if given is None:
            return None
        if question.options and given in question.options:
            return (choices.options_of(asked, cast) or ())[question.options.index(given)]
        answer, span = turn.constant(given, question.name, asked.choice.type, asked.who)
        return choices.require_offered(answer, asked, cast, span)


def _script(rolls: Sequence[int] | str) -> Script:
    whole = typed_in(rolls if isinstance(rolls, str) else ",".join(map(str, rolls)), "<rolls>")
    faces = [Scalar(m[0], whole.part(*m.span())) for m in re.finditer(r"[^,;\s]+", whole.text)]
    return Script(faces, whole.span)


def _typed_answers(turn: Turn, answers: Mapping[str, object], who: int) -> dict[str, list[Any]]:
    typed = {}
    for name, given in answers.items():
        if name not in turn.program.choices:
            fix = suggest(name, turn.program.choices) or "the ruleset has none"
            raise problem(
                "unknown-name", f"no choice is called '{name}'", typed_in(name, "<name>").span, fix
            )
        each = given if isinstance(given, list | tuple) else [given]
        typed[name] = [
            turn.constant(one, name, turn.program.choices[name].type, who) for one in each
        ]
    return typed
