"""Everything that the pages know about one ruleset."""

import os
from pathlib import Path

import scathe
from scathe.api.files import bundled_id
from scathe.api.rules import for_one_thread
from scathe.editor.language.open_files import OpenFiles
from scathe.host import host
from scathe.host.store import StateFolder
from scathe.web.jobs import Job
from scathe.web.state.game import PageGame
from scathe.web.state.odds_board import BoardKeeper
from scathe.web.state.watching import Snapshot, Watch, Watched


class Workspace:
    def __init__(self, subject: Watched, save: Path | None = None) -> None:
        self.watch = Watch(subject)
        self.store = StateFolder([self.watch.main, *map(Path, subject.overlays)])
        # Set if the rules have no file of the designer's own, in which to write.
        self.bundled_id = None if subject.overlays else bundled_id(self.watch.main)
        self.odds = BoardKeeper(subject, self.store)
        self.game = PageGame(save, self.store, subject.settings)
        self.language, self.language_lock = OpenFiles(), host().lock()
        self._run = os.urandom(4).hex()  # tells a page that the workbench was started again
        self._lock = host().lock()
        self._background = host().background(overlap=False)  # a run of examples cannot be left
        self._examples: tuple[scathe.Rules, Job[scathe.ExampleReport]] | None = None

    def examples(self, snapshot: Snapshot, *, start: bool) -> Job[scathe.ExampleReport] | None:
        """The run of the last good rules' examples."""
        if snapshot.good is None:
            return None
        rules = snapshot.good.rules
        with self._lock:
            if self._examples and self._examples[0] is rules:
                return self._examples[1]
            if not start:
                return None
            if self._examples:
                self._examples[1].abandon()
            job = Job(lambda _: scathe.run_examples(for_one_thread(rules)), self._background)
            self._examples = rules, job
            return job

    def check_of(self, snapshot: Snapshot) -> str:
        """Differs whenever the files, their unsaved text or their problems do."""
        return f"{self._run}-{snapshot.number}"

    def state(self, snapshot: Snapshot, view: str) -> str:
        """Differs whenever this view would."""
        examples = self.examples(snapshot, start=False)
        parts: list[object] = [self.check_of(snapshot), bool(examples and not examples.pending)]
        if view == "odds":
            parts += [self.odds.revision, self.odds.jobs.state()]
        if view == "play" and snapshot.good:
            with self.game.lock:
                self.game.follow(snapshot.good.rules)
                parts.append(self.game.revision)
        return "-".join(map(str, parts))
