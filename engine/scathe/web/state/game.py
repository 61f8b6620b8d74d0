"""The game that a workbench's pages share."""

import time
from functools import cached_property
from pathlib import Path
from zlib import crc32

import scathe
from scathe.api.play import MisfitError, Session, mend_file
from scathe.api.rules import for_one_thread
from scathe.diagnostics import problem
from scathe.host import host
from scathe.host.files import cannot_write, stamp
from scathe.host.store import StateFolder


class PageGame:
    """Hold `lock` while using it. `session` is None while `trouble` keeps it from being opened."""

    def __init__(self, save: Path | None, store: StateFolder, settings: dict[str, str]) -> None:
        self.lock = host().lock()
        self.save = save
        self._store = store
        # Settings may give starting values, so each set of them has a game of its own.
        mark = f"-{crc32(ascii(sorted(settings.items())).encode()):08x}" if settings else ""
        self._kept_as = f"game{mark}.yaml"
        self.session: Session | None = None
        self.trouble: scathe.ScatheError | None = None
        self.dismissed: set[str] = set()  # the messages of warnings
        self.forms_taken = 0
        self._rules: scathe.Rules | None = None
        self._stamp: object = None
        self._openings = 0

    @cached_property
    def file(self) -> Path:
        """Where the game is kept."""
        return self.save or self._store.file(self._kept_as)

    @property
    def misfit(self) -> scathe.ScatheError | None:
        return self.session.misfit if self.session else self.trouble

    @property
    def revision(self) -> str:
        """Differs whenever the page would."""
        return f"{self._openings}.{self.session.revision if self.session else 0}"

    @property
    def warnings(self) -> list[scathe.Diagnostic]:
        found = self.session.game.warnings if self.session else []
        return [each for each in found if each.message not in self.dismissed]

    def follow(self, rules: scathe.Rules) -> None:
        """Keep up with edited rules, and with a save that something else wrote."""
        is_edited, self._rules = rules is not self._rules, rules
        if self.session:
            if is_edited:
                self.session.reload(for_one_thread(rules))
            self.session.follow()
            return
        before, self._stamp = self._stamp, stamp(self.file)
        if is_edited or self._stamp != before:
            self._openings += 1
            try:
                self.session, self.trouble = Session(for_one_thread(rules), self.file), None
                self.session.logs_every_move = True
                self.session.real_dice = self._store.recall("real-dice") is True
            except scathe.ScatheError as error:
                self.trouble = error

    def use_real_dice(self, is_real: bool) -> None:
        session = self.require_session()
        session.cancel()  # the replies so far were given for the other kind of dice
        session.real_dice = is_real
        self._store.keep("real-dice", is_real)

    def mend(self, named: str, typed: str | None) -> None:
        """A misfit is known by its words, since another tab may have mended those before it."""
        error = self.misfit
        if not isinstance(error, MisfitError) or named not in map(str, error.misfits):
            raise problem("save", "that has been mended already", None, "see what is left")
        number = [*map(str, error.misfits)].index(named)
        if self.session:
            self.session.mend(number, typed)
        elif self._rules:
            mend_file(for_one_thread(self._rules), self.file, error, number, typed)

    def restart(self) -> None:
        """A kept game that does not open is set aside. A file that a person named is left alone."""
        if self.session or self.save:
            return self.require_session().restart("New game")
        try:
            self.file.replace(self.file.with_stem(f"{self.file.stem}-{time.time_ns()}"))
        except OSError as error:
            raise cannot_write(self.file, error) from None

    def require_session(self) -> Session:
        if self.session is None:
            raise problem("save", "no game is open", None, "mend the problem shown on this page")
        return self.session
