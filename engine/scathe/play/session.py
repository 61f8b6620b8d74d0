"""A game as people play it: moves that stop at questions, on a save that others may share.

A move takes the save's lock, takes up whatever was written elsewhere, runs, and writes. The lock is
never held while a person thinks. A move that needs an answer stops and changes nothing, and is run
again from its start with that answer.
"""

import os
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from scathe.diagnostics import ScatheError, advice, problem
from scathe.host.files import decode, read_bytes, read_source, stamp
from scathe.play.character import Character
from scathe.play.choices import Question
from scathe.play.game import Game
from scathe.play.menu import PlayMenu
from scathe.play.new_characters import first_cast
from scathe.play.real_dice import RealDie
from scathe.play.saving import save_file
from scathe.play.saving.mending import MisfitError
from scathe.play.saving.renaming import new_names, renamed
from scathe.play.saving.save_text import renamings
from scathe.play.state import unknown_character
from scathe.play.tracing.narration import WAITING
from scathe.play.tracing.trace import Trace
from scathe.semantics.checked_rules import Rules
from scathe.support import limits

# It may be run several times, so it does nothing but play the game that it is given.
Move = Callable[[Game], Trace | None]


@dataclass(frozen=True)
class LogEntry:
    """A move that can be taken back. As the text of a save, `before` outlasts a rules edit."""

    before: bytes
    number: int
    label: str
    trace: Trace | None = None
    is_from_elsewhere: bool = False


@dataclass(frozen=True)
class Waiting:
    """A move that has stopped at a `question` or a `die`. `trace` is the play so far."""

    label: str
    move: Move
    replies: tuple[Any, ...] = ()
    question: Question | None = None
    die: RealDie | None = None
    trace: Trace | None = None
    number: int = 0


class Session:
    """A game, and its file if it has one. Whatever raises a ScatheError has made no move.

    A write that fails raises nothing: the play is kept, and `unsaved` says why it is not on disk.
    """

    def __init__(
        self,
        rules: Rules,
        file: Path | None = None,
        seed: int | None = None,
        cast: Collection[str] = (),
    ) -> None:
        """Opens the file if it exists. Otherwise `seed` and `cast` start a game, as yet unsaved."""
        self.file = file
        self.asks = True  # or else choices take their defaults
        self.real_dice = False
        self.logs_every_move = False  # or else only those that change something
        self.waiting: Waiting | None = None
        self.was_cancelled = False  # whether new rules or a new save have ended a waiting move
        self.revision = 0  # rises whenever there is something new to show
        self.acting = ""  # whom a request is about, unless it names another
        self.log: deque[LogEntry] = deque(maxlen=limits.UNDO_STEPS)
        self.misfit: ScatheError | None = None  # why the latest rules are not in force
        self._latest_rules = self._former_rules = rules
        self._renamed: dict[str, str] = {}
        self._read_error: ScatheError | None = None
        self._write_error: ScatheError | None = None
        self._stamp = stamp(file) if file else ()
        self._on_disk = self._file_text()
        self.is_resumed = self._on_disk is not None  # whether the game came from the file
        if self._on_disk is None:
            self.game = _new_game(rules, seed, cast)
        else:
            self.game = Game(rules, saved=decode(self._on_disk, str(file)))
        self._adopt(self.game)
        self._saved = self.text if self.is_resumed else None

    @property
    def text(self) -> bytes:
        return self.game.text()

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def unsaved(self) -> ScatheError | None:
        return self._read_error or self._write_error

    @property
    def is_saved(self) -> bool:
        return self.text == self._saved

    @property
    def menu(self) -> PlayMenu:
        return PlayMenu(self.rules.program, self.game.characters)

    def everyone(self) -> dict[str, Character]:
        return {name: self.game[name] for name in self.game.characters}

    def character(self, name: str) -> str | None:
        """The character of this name, in any letter case if that leaves only one."""
        cast = self.game.characters
        near = [each for each in cast if each.lower() == name.lower()]
        return name if name in cast else near[0] if len(near) == 1 else None

    def now_called(self, name: str) -> str | None:
        """Follows a character through renames. None for one who has left."""
        name = name if name in self.game.characters else self._renamed.get(name, name)
        return name if name in self.game.characters else None

    def require_character(self, name: str) -> str:
        if found := self.character(name):
            return found
        raise unknown_character(name, self.game.characters)

    def play(self, label: str, move: Move) -> Trace | None:
        """Gives the move's trace, or leaves it `waiting`."""
        if self.waiting:
            raise problem("choice", "a choice is waiting", None, "answer or cancel it first")
        self.was_cancelled = False
        with self._changing():
            return self._advance(Waiting(label, move))

    def answer(self, given: Any) -> Trace | None:
        """None takes the default, or rolls the die. An answer that fails leaves it waiting."""
        with self._changing():
            if self.waiting is None:
                message = "the game was changed elsewhere, so that question is no longer open"
                raise problem("choice", message, None, "nothing was done; take the action again")
            return self._advance(replace(self.waiting, replies=(*self.waiting.replies, given)))

    def cancel(self) -> None:
        self.waiting = None
        self.revision += 1

    def undo(self, seen: int | None = None) -> LogEntry | None:
        """Takes back the last entry, if any. Given its number, it takes back no other."""
        with self._changing():
            if not self.log:
                return None
            if seen is not None and self.log[-1].number != seen:
                message = "the game has moved on elsewhere, so nothing was taken back"
                raise problem("save", message, None, "undo again to take back that change too")
            self._adopt(*self._opened(self.log[-1].before, "the earlier game", self._former_rules))
            self.waiting = None
            return self.log.pop()

    def restart(self, label: str, save: bytes | None = None, name: str = "this game") -> None:
        """Replaces the game with a new one, or with this save, under the latest rules."""
        with self._changing():
            rules = self._latest_rules
            game = _new_game(rules) if save is None else Game(rules, saved=decode(save, name))
            self._commit(label, None, game)

    def mend(self, number: int, typed: str | None) -> None:
        """As `MisfitError.mended`. Once the last misfit is mended, the edited rules come in."""
        if not isinstance(misfit := self.misfit, MisfitError):
            raise problem("save", "the game fits the rules, so there is nothing to mend")
        with self._changing():
            if self.misfit is not misfit:
                raise problem("save", "the game was changed elsewhere", None, "look at it again")
            try:
                mended = decode(misfit.mended(number, typed), "this game")
                game = Game(self._latest_rules, saved=mended)
            except MisfitError as rest:
                self._adopt(self.game, rest)
            else:
                self._commit("The game now fits the edited rules", None, game)

    def reload(self, rules: Rules) -> None:
        """Carries the game over to edited rules. While it has a `misfit`, they wait."""
        if names := new_names(self.rules.program.ruleset, rules.program.ruleset):
            with self._changing():  # the save must have the new names too
                self._carry_over(renamed(self.text, names), rules)
                entries = [replace(each, before=renamed(each.before, names)) for each in self.log]
                self.log = deque(entries, self.log.maxlen)
        else:
            self._carry_over(self.text, rules)
        self.was_cancelled |= self.waiting is not None
        self.waiting = None
        if self._read_error:  # the file may fit these
            self._read()

    def follow(self) -> None:
        """Takes up the save if it was changed elsewhere. It is cheap if it was not."""
        if self.file and stamp(self.file) != self._stamp:
            self._read()

    def save(self) -> None:
        """Writes whatever is not yet on disk, or raises why that cannot be done."""
        if self.file and not self.is_saved:
            with self._changing():
                self.revision += 1
            if self.unsaved:
                raise self.unsaved

    def save_as(self, file: Path) -> None:
        """Saves to this file from now on. It replaces no file but the game's own."""
        with suppress(OSError):
            if self.file and os.path.samefile(file, self.file):
                self.save()
                return
        with save_file.locked(file):
            if os.path.lexists(file):
                fix = "choose another name"
                fix += advice.at_terminal(", or quit and carry that game on with --save")
                raise problem("file", f"'{file}' already exists", None, fix)
            self._write(file)
        self.file = file

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Around every change, so that it starts from the latest save and ends in the next."""
        with ExitStack() as held:
            failure = None
            if self.file:
                try:
                    held.enter_context(save_file.locked(self.file))
                except ScatheError as error:
                    failure = error
                self._read()
            yield
            # A file that does not open is someone's work, so it is never written over.
            if self.file and not (self.waiting or self._read_error):
                try:
                    if not (self.is_saved or failure):
                        self._write(self.file)
                except ScatheError as error:
                    failure = error
                self._write_error = None if self.is_saved else failure

    def _carry_over(self, text: bytes, rules: Rules) -> None:
        self._latest_rules = rules
        self._adopt(*self._opened(text, "this game"))

    def _opened(self, text: bytes, name: str, *others: Rules) -> tuple[Game, ScatheError | None]:
        """A save under the latest rules; or else those in force or the `others`, with why."""
        save, misfit = decode(text, name), None
        for rules in dict.fromkeys((self._latest_rules, self.rules, *others)):
            try:
                return Game(rules, saved=save), misfit
            except ScatheError as error:
                misfit = misfit or error
        assert misfit
        raise misfit

    def _write(self, file: Path) -> None:
        self._on_disk, self._saved = save_file.write(file, self.text), self.text
        self._stamp = stamp(file)
        self._read_error = self._write_error = None

    def _file_text(self) -> bytes | None:
        return read_bytes(self.file) if self.file and os.path.lexists(self.file) else None

    def _read(self) -> None:
        assert self.file
        self._stamp, before, was_unsaved = stamp(self.file), self.text, self.unsaved
        try:
            text = self._file_text()
            if text is None:
                self._saved = None
            elif text != self._on_disk:
                label = f"{self.file.name} was changed elsewhere"
                if was_unsaved and not self.is_saved:
                    label += ", and replaces play here that was not saved (undo brings that back)"
                self._adopt(*self._opened(text, str(self.file)))
                self._saved, self._write_error, self.is_resumed = self.text, None, True
                if self.text != before:
                    self.log.append(LogEntry(before, self.revision, label, None, True))
                    self._ask_again()
            self._on_disk, self._read_error = text, None
        except ScatheError as error:
            self._read_error = error
        self.revision += self.unsaved is not was_unsaved

    def _ask_again(self) -> None:
        """A question stays open only if the changed game comes to it in just the same way."""
        if old := self.waiting:
            self.waiting, self.was_cancelled = None, True
            with suppress(ScatheError):
                _, new = self._attempt(old)
                asks_the_same = (new.question, new.die) == (old.question, old.die)
                if asks_the_same and str(new.trace) == str(old.trace):
                    self.waiting, self.was_cancelled = old, False

    def _advance(self, waiting: Waiting) -> Trace | None:
        game, reached = self._attempt(waiting)
        if reached.question or reached.die:
            self.revision += 1
            self.waiting = replace(reached, number=self.revision)
            return None
        # This move may have mended a misfit.
        game, misfit = self._opened(game.text(), "this game") if self.misfit else (game, None)
        self._commit(waiting.label, reached.trace, game, misfit)
        return reached.trace

    def _attempt(self, waiting: Waiting) -> tuple[Game, Waiting]:
        """Runs a move on a copy of the game, to its end or to the first thing with no reply."""
        game, replies = copy(self.game), deque(waiting.replies)
        reached = replace(waiting, question=None, die=None)

        def reply(question: Question | None, die: RealDie | None = None) -> Any:
            nonlocal reached
            if replies:
                return replies.popleft()
            reached = replace(reached, question=question, die=die)
            # As a ScatheError it comes back with the trace so far, which the answer may turn on.
            raise problem(WAITING, "play is waiting for an answer")

        game.asker = reply if self.asks else None
        game.real_dice = (lambda die: reply(None, die)) if self.real_dice else None
        try:
            trace = waiting.move(game)
        except ScatheError as error:
            if not (reached.question or reached.die):
                raise
            trace = error.trace
        game.asker = game.real_dice = None
        return game, replace(reached, trace=trace)

    def _commit(
        self, label: str, trace: Trace | None, game: Game, misfit: ScatheError | None = None
    ) -> None:
        before = self.text
        self._adopt(game, misfit)
        self.waiting = None
        if self.text != before or self.logs_every_move:
            self.log.append(LogEntry(before, self.revision, label, trace and trace.told()))

    def _adopt(self, game: Game, misfit: ScatheError | None = None) -> None:
        """Each change is made to a copy, so whoever holds the game from before it can compare."""
        renamed = renamings(self.game.characters, game.characters)
        self._renamed = {old: renamed.get(new, new) for old, new in self._renamed.items()} | renamed
        if game.rules is not self.rules:
            self._former_rules = self.rules
        self.game, self.misfit = game, misfit
        self.acting = self.now_called(self.acting) or game.characters[0]
        self.revision += 1


def _new_game(rules: Rules, seed: int | None = None, cast: Collection[str] = ()) -> Game:
    game = Game(rules, seed, characters=())
    game.admit(cast or first_cast(rules))
    return game


def mend_file(
    rules: Rules, file: Path, misfit: MisfitError, number: int, typed: str | None
) -> None:
    """As `Session.mend`, for a save that cannot be opened until it fits."""
    text = misfit.mended(number, typed)
    with suppress(MisfitError):  # more may be left, but no worse fault is written
        Game(rules, saved=decode(text, "this game"))
    with save_file.locked(file):
        if read_source(file).text != misfit.save:
            raise problem("save", f"'{file}' was changed elsewhere", None, "look at it again")
        save_file.write(file, text)
