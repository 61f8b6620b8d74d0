"""A ruleset, checked again whenever one of its files is saved, or is typed in on the page."""

import time
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import scathe
from scathe.api.folders import Stamps, next_save, stamps
from scathe.api.rules import Inspection
from scathe.diagnostics import errors_in
from scathe.editor.tunables import fingerprint, written_text
from scathe.host import host
from scathe.host.interface import Task
from scathe.web.state.drafts import Drafts, Tab


@dataclass(frozen=True)
class Watched:
    """A ruleset as the command line names it."""

    name: str
    overlays: list[str] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)

    def inspect(self, unsaved: dict[Path, str]) -> Inspection:
        return scathe.inspect(
            self.name, overlays=self.overlays, settings=self.settings, unsaved=unsaved
        )


@dataclass(frozen=True)
class SoundRules:
    """One text of the rules that had no errors."""

    rules: scathe.Rules
    time: str
    rulebooks: dict[str, str] = field(default_factory=dict)  # by edition, once they are written


@dataclass(frozen=True)
class Snapshot:
    """The latest check, the last good rules, and the last save before them whose rules differ."""

    number: int = 0
    time: str = ""
    inspection: Inspection = field(default_factory=Inspection)
    good: SoundRules | None = None
    previous: SoundRules | None = None
    tabs: tuple[Tab, ...] = ()

    @property
    def diagnostics(self) -> list[scathe.Diagnostic]:
        return self.inspection.diagnostics

    @property
    def unsaved(self) -> dict[Path, str]:
        return {tab.path: tab.text for tab in self.tabs if tab.is_unsaved}

    @property
    def errors(self) -> list[scathe.Diagnostic]:
        return errors_in(self.diagnostics)

    @property
    def warnings(self) -> list[scathe.Diagnostic]:
        """With the errors that let the file load."""
        return [each for each in self.diagnostics if each.severity != "note" and not each.is_fatal]

    @property
    def lacks_a_file(self) -> bool:
        return any(each.code == "file" for each in self.errors)


class Watch:
    def __init__(self, subject: Watched) -> None:
        self.subject = subject
        self.files: list[Path] = []
        self._lock = host().lock()
        self._snapshot = Snapshot()
        self._stamps: Stamps = {}
        self._save: Task | None = None
        self._saved: SoundRules | None = None
        self._saved_before: SoundRules | None = None
        # The saved rules come first, for the unsaved ones to be compared with.
        found = self._inspect({})
        self.main = self.files[0] if self.files else Path(subject.name)
        self.drafts = Drafts(self.main, map(Path, subject.overlays))
        self._publish(found, is_saved=True)
        self._is_edited = bool(self.drafts.texts())

    @contextmanager
    def editing(self) -> Iterator[Drafts]:
        with self._lock:
            self._is_edited = True
            yield self.drafts

    def current(self) -> Snapshot:
        """Never older than the files."""
        with self._lock:
            if self._is_edited or stamps(self.files) != self._stamps or self._snapshot.lacks_a_file:
                self._check()
            return self._snapshot

    def latest(self) -> Snapshot:
        """For asking often: the files are left alone until the system reports a finished save."""
        with self._lock:
            if not self._save or self._save.wait(0):
                # A file that was never found has no stamp, so then any news is worth a look.
                seen = {} if self.current().lacks_a_file else self._stamps
                self._save = next_save([*self.files], seen)
                weakref.finalize(self, self._save.cancel)
            return self.current() if self._is_edited else self._snapshot

    def _check(self) -> None:
        self._is_edited, unsaved = False, self.drafts.texts()
        self._publish(self._inspect(unsaved), is_saved=not unsaved)

    def _inspect(self, unsaved: dict[Path, str]) -> Inspection:
        before = stamps(self.files)
        found = self.subject.inspect(unsaved)
        fresh = [path for path in dict.fromkeys([*found.files, *unsaved]) if path not in self.files]
        self.files += fresh
        # Stamps from before the check, so that a save made during it still counts as a change.
        self._stamps = before | stamps(fresh)
        return found

    def _publish(self, found: Inspection, *, is_saved: bool) -> None:
        old, now = self._snapshot, time.strftime("%H:%M:%S")
        good, previous = old.good, old.previous
        if found.rules:
            if not good or written_text(good.rules) != written_text(found.rules):
                good = SoundRules(found.rules, now)
            last = self._saved
            differs = (
                last and last is not good and fingerprint(last.rules) != fingerprint(good.rules)
            )
            previous = last if differs else self._saved_before
            if is_saved:
                self._saved, self._saved_before = good, previous
        tabs = self.drafts.tabs(found.files, has_loaded=found.rules is not None)
        is_same = good is old.good and tabs == old.tabs
        if not is_same or _as_shown(found.diagnostics) != _as_shown(old.diagnostics):
            self._snapshot = Snapshot(old.number + 1, now, found, good, previous, tabs)


def _as_shown(diagnostics: Iterable[scathe.Diagnostic]) -> list[object]:
    """A problem is shown with its lines, which can change while its message does not."""
    return [
        (each.to_json(), [span.source.text for span in (each.span, each.related) if span])
        for each in diagnostics
    ]
