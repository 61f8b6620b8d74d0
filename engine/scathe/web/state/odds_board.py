"""Odds for the page: the rules with the values being tried, beside a baseline."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import scathe
from scathe.api.odds import TRIALS, Answer, Approach, approach_of
from scathe.api.questions import choices_met
from scathe.api.rules import for_one_thread
from scathe.editor import tunables
from scathe.host import host
from scathe.host.store import StateFolder
from scathe.web.jobs import Job, Jobs, Progress
from scathe.web.questions.forms import Asking, Form
from scathe.web.state.tried_values import TriedValues, Values, without
from scathe.web.state.watching import Snapshot, Watched

Result = TypeVar("Result")

_SEED = 1  # so that an estimate moves only when the rules do


@dataclass
class Inquiry:
    """One question under a scenario. `reading` is None until its form is sent.

    While the rules of thumb `adopted` from it are in force, it is asked with the settings that
    they `displaced`, so that its answer stays in view.
    """

    form: Form
    typed: Values = field(default_factory=dict)
    reading: Values | None = None
    adopted: Values = field(default_factory=dict)
    displaced: Values = field(default_factory=dict)


@dataclass
class Panel:
    """One scenario. `now` is None until each input in `missing` is given."""

    notes: tunables.ScenarioNotes
    inputs: dict[str, str]
    missing: list[str]
    remarks: list[scathe.Diagnostic]
    now: Job[Answer] | None = None
    before: Job[Answer] | None = None
    inquiry: Inquiry | None = None
    asked: Job[Any] | None = None
    survey: Job[Values] | None = None
    earlier_choices: Values = field(default_factory=dict)

    @property
    def choices(self) -> Values:
        """From the latest survey that has ended, which may be while the page is written."""
        if self.survey and not self.survey.pending:
            return self.survey.result or {}
        return self.earlier_choices

    @property
    def jobs(self) -> list[Job[Answer]]:
        return [job for job in (self.now, self.before) if job]

    @property
    def every_job(self) -> list[Job[Any]]:
        return [job for job in (self.now, self.before, self.asked, self.survey) if job]


@dataclass
class Board:
    """`baselines` has the title of each thing that the odds can stand beside."""

    constants: list[scathe.Input]
    changes: TriedValues
    approach: Approach
    baselines: dict[str, str]
    beside: str | None
    panels: list[Panel] = field(default_factory=list)
    errors: list[scathe.Diagnostic] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)  # scenarios that only the baseline has


class BoardKeeper:
    """What has been asked of the Odds view, and the jobs that answer it."""

    def __init__(self, subject: Watched, store: StateFolder) -> None:
        self.jobs: Jobs[Any] = Jobs()
        self.revision = 0
        self._subject = subject
        self._lock = host().lock()
        self._changes = TriedValues(store)
        self._inquiries: dict[tuple[str, Form], Inquiry] = {}
        self._open: dict[str, Inquiry] = {}
        self._choices: dict[str, Values] = {}
        self._approach = Approach("auto", TRIALS, _SEED)
        self._beside: str | None = None
        self._base: tuple[object, scathe.Rules] | None = None
        self._made_from: WeakKeyDictionary[Job[Any], int] = WeakKeyDictionary()

    @contextmanager
    def _revising(self) -> Iterator[None]:
        with self._lock:
            yield
            self.revision += 1

    def change(self, saved: scathe.Rules, edit: Callable[[TriedValues], object]) -> None:
        with self._revising():
            self._changes.follow(saved)
            before = self._changes.settings
            edit(self._changes)
            self._changes.follow(saved)
            if self._changes.settings != before:
                self._beside = None

    def adopt(self, saved: scathe.Rules, scenario: str, choices: Values) -> None:
        def edit(changes: TriedValues) -> None:
            displaced = changes.adopt(saved, choices)
            if (inquiry := self._open.get(scenario)) and displaced != choices:
                inquiry.adopted, inquiry.displaced = choices, displaced

        self.change(saved, edit)

    def set_method(self, method: str, trials: int) -> None:
        with self._revising():
            self._approach = approach_of(method, trials, _SEED)

    def open(self, scenario: str, form: Form | None, left: Values) -> Inquiry | None:
        """The question that closes keeps its answer, and what was `left` in its fields."""
        with self._revising():
            if closing := self._open.pop(scenario, None):
                closing.typed = closing.typed | left
            if form:
                self._open[scenario] = self._inquiries.setdefault((scenario, form), Inquiry(form))
            return self._open.get(scenario)

    def ask(self, scenario: str, inquiry: Inquiry) -> None:
        with self._revising():
            self._open[scenario] = self._inquiries[scenario, inquiry.form] = inquiry

    def set_beside(self, baseline: str) -> None:
        with self._revising():
            self._beside = baseline

    def set_running(
        self, snapshot: Snapshot, scenario: str, is_running: bool, *, of_question: bool = False
    ) -> None:
        with self._revising():
            for panel in self.board(snapshot).panels:
                jobs = [*filter(None, [panel.asked])] if of_question else panel.jobs
                for job in jobs if panel.notes.name == scenario else ():
                    if not is_running:
                        job.abandon()
                    elif job.abandoned:
                        self.jobs.forget(job)

    def tried(self, saved: scathe.Rules) -> set[str]:
        """The names of the settings and inputs that are being tried."""
        with self._lock:
            self._changes.follow(saved)
            return {*self._changes.settings}.union(*self._changes.inputs.values())

    def on_show(self, saved: scathe.Rules) -> scathe.Rules:
        """The rules that give the odds on the page."""
        with self._lock:
            return tunables.with_inputs(self._changes.follow(saved), self._changes.inputs)

    def board(self, snapshot: Snapshot) -> Board:
        """Starts whatever work the page needs, and abandons the rest."""
        assert snapshot.good
        saved = snapshot.good.rules
        with self._lock:
            constants, scenarios = tunables.constants(saved), tunables.scenarios(saved)
            rules, baselines = self._changes.follow(saved), self._baselines(saved, snapshot)
            beside = self._beside if self._beside in baselines else next(iter(baselines), None)
            board = Board(constants, copy(self._changes), self._approach, baselines, beside)
            try:
                other = self._baseline(saved, snapshot, beside)
            except scathe.ScatheError as error:
                board.errors += error.diagnostics
                other = None
            theirs = {each.name: each for each in tunables.scenarios(other)} if other else {}
            board.dropped = [s.title for s in theirs.values() if s.name not in saved.scenarios]
            for notes in scenarios:
                given = self._changes.inputs.get(notes.name, {})
                missing = [i.title for i in notes.inputs if not (i.default or i.name in given)]
                passed_over = self._changes.passed_over.get(notes.name, [])
                panel = Panel(notes, given, missing, passed_over + rules.notes(notes.name))
                board.panels.append(panel)
                if missing:
                    continue
                panel.now = self._odds(rules, notes.name, given)
                panel.inquiry = self._open.get(notes.name)
                if other and notes.name in theirs:
                    shared = {i.name for i in theirs[notes.name].inputs} & given.keys()
                    theirs_given = {name: given[name] for name in shared}
                    panel.before = self._odds(other, notes.name, theirs_given, is_baseline=True)
                panel.asked = self._ask(saved, panel)
            for panel in (panel for panel in board.panels if panel.now):
                self._survey(rules, panel)
            self.jobs.keep({job for panel in board.panels for job in panel.every_job})
            return board

    def _baselines(self, saved: scathe.Rules, snapshot: Snapshot) -> dict[str, str]:
        found = {}
        if self._changes.settings:
            found["saved"] = "the rules as saved" + (" and set" if self._subject.settings else "")
        if snapshot.previous:
            found["previous"] = f"the previous save ({snapshot.previous.time})"
        if title := tunables.base_title(saved):
            found["base"] = title
        return found

    def _baseline(
        self, saved: scathe.Rules, snapshot: Snapshot, beside: str | None
    ) -> scathe.Rules | None:
        subject = self._subject
        if beside == "base":
            key = tunables.written_text(saved, base_only=True)
            if not self._base or self._base[0] != key:
                base = tunables.load_base(
                    saved, subject.overlays, subject.settings, snapshot.unsaved
                )
                self._base = key, base
            return self._base[1]
        if beside == "previous" and snapshot.previous:
            return snapshot.previous.rules
        return saved if beside == "saved" else None

    def _survey(self, rules: scathe.Rules, panel: Panel) -> None:
        name = panel.notes.name
        panel.survey = self._job(
            rules, name, panel.inputs, "choices", lambda asking: choices_met(asking.rules, name)
        )
        if not panel.survey.pending:
            self._choices[name] = panel.survey.result or {}
        panel.earlier_choices = self._choices.get(name, {})

    def _odds(
        self, rules: scathe.Rules, name: str, inputs: Values, is_baseline: bool = False
    ) -> Job[Answer]:
        ask = partial(Asking.put, question=scathe.odds)
        return self._job(rules, name, inputs, self._approach, ask, is_baseline)

    def _ask(self, saved: scathe.Rules, panel: Panel) -> Job[Any] | None:
        if not (inquiry := panel.inquiry) or (reading := inquiry.reading) is None:
            return None
        form, varied, settings = inquiry.form, [reading.get("number", "")], self._changes.settings
        if inquiry.adopted.items() <= settings.items():
            settings = without(settings, inquiry.adopted) | inquiry.displaced
        try:
            rules = self._changes.applied(saved, without(settings, varied))
        except scathe.ScatheError:  # the other values being tried fit only together with these
            rules = self._changes.applied(saved, self._changes.settings)
        key = form.name, *reading.items(), self._approach
        inputs = without(panel.inputs, varied)
        return self._job(rules, panel.notes.name, inputs, key, lambda how: form.ask(how, **reading))

    def _job(
        self,
        rules: scathe.Rules,
        name: str,
        inputs: Values,
        what: Hashable,
        ask: Callable[[Asking], Result],
        is_baseline: bool = False,
    ) -> Job[Result]:
        approach = self._approach

        def work(progress: Progress) -> Result:
            own = for_one_thread(tunables.with_inputs(rules, {name: inputs}))
            return ask(Asking(own, name, approach, progress))

        # No key holds the rules, so a kept result keeps no old save in memory.
        key = (tunables.fingerprint(rules), name, what, *sorted(inputs.items()))
        text = hash(tunables.written_text(rules))
        job = self.jobs.get(key, work)
        if self._made_from.setdefault(job, text) != text and job.error and not is_baseline:
            self.jobs.forget(job)  # its error points into an older text of the same rules
            return self._job(rules, name, inputs, what, ask)
        return job
