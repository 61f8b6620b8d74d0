"""The Odds view."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

import scathe
from scathe.api.files import bundled_id
from scathe.api.odds import TRIALS, Answer
from scathe.api.overlays import overlay_text, ruleset_text
from scathe.diagnostics import problem
from scathe.editor import tunables
from scathe.reports.answers.odds import describe
from scathe.reports.blocks import Aside, Bar, Block, FigureGrid, Prose, Report
from scathe.web.charts.bars import Chart, laid_out, moves
from scathe.web.editor import guided
from scathe.web.jobs import Job
from scathe.web.pages import (
    chosen,
    download,
    good_rules,
    page,
    problems_instead,
    snapshot,
    state,
    typed_values,
    workspace,
)
from scathe.web.questions.catalogue import FORMS
from scathe.web.questions.forms import Form, FormField, Offered
from scathe.web.state.odds_board import Board, Inquiry, Panel
from scathe.web.state.tried_values import InputRefused, TriedValues

_PATIENCE_SECONDS = 0.25  # quick odds come with the page, and not a moment after it
_MOST_MOVES = 5
_METHODS = {"auto": "Automatic", "exact": "Exact", "decimal": "Decimal", "estimate": "Estimate"}
_TRIALS = (TRIALS // 10, TRIALS, TRIALS * 10)
_NEXT_SETTING = re.compile(r"(?:^|(?<=[\s,;]))(\w[\w.\[\]]*)\s*=(?!=)")


@dataclass(frozen=True)
class Drawn:
    """A panel at one moment, since its jobs go on while the page is written."""

    panel: Panel
    working: Job[Answer] | None
    now: Answer | None
    before: Answer | None
    charts: list[Chart | Block]
    notes: list[str]
    forms: list[Form]
    fields: dict[FormField, dict[str, str] | None]
    is_asking: bool
    reply: Report | None
    in_use: dict[str, str]  # the value on screen of each number, and each adopted rule

    @property
    def is_rough(self) -> bool:
        return any(
            each and each.method == "estimate" for each in (self.now, self.before, self.reply)
        )

    @property
    def not_compared(self) -> str:
        """Why its figures cannot all be set beside the baseline's, once its work is over."""
        now, before = self.panel.now, self.panel.before
        if now is None:
            return "needs an input"
        if now.error:
            return f"fails: {now.error.diagnostics[0].message}"
        if before is None:
            return "is new"
        if before.error:
            return f"failed before: {before.error.diagnostics[0].message}"
        if now.abandoned or before.abandoned:
            return "was stopped"
        if self.now and self.before and self.now.report.keys() != self.before.report.keys():
            return "reports other figures than before"
        return ""


def add_to(pages: Blueprint) -> None:
    pages.add_url_rule("/odds", view_func=odds)
    pages.add_url_rule("/odds", view_func=change_odds, methods=["POST"])


def odds(error: scathe.ScatheError | None = None, refused_in: str = "") -> str:
    if snapshot().good is None:
        return problems_instead("odds")
    board = workspace().odds.board(snapshot())
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for job in (job for panel in board.panels for job in panel.every_job):
        job.ended.wait(max(0, deadline - time.monotonic()))
    seen = state("odds")
    drawn = [_draw(panel, board) for panel in board.panels]
    moved = _largest_moves(drawn)
    return page(
        "odds",
        seen,
        board=board,
        drawn=drawn,
        moved=moved[:_MOST_MOVES],
        more_moved=len(moved[_MOST_MOVES:]),
        methods=_METHODS,
        trials=_TRIALS,
        error=error,
        refused_in=refused_in,
        is_bundled=bundled_id(good_rules().files[0]) is not None,
    )


def _draw(panel: Panel, board: Board) -> Drawn:
    working = next((job for job in panel.jobs if job.pending), None)
    now, before = (job.shown if job else None for job in (panel.now, panel.before))
    is_asking = bool(panel.asked and panel.asked.pending)
    rules = board.changes.applied(good_rules(), board.changes.settings)
    offer = Offered(rules, panel.notes, board.constants, panel.choices, now)
    asked = panel.inquiry.form if panel.inquiry else None
    is_final = bool(panel.asked and panel.asked.result)
    found = panel.asked.shown if panel.asked else None
    reply = asked.describe(found, offer) if found and asked else None
    numbers = {each.name: each.default or "" for each in offer.numbers.values()}
    report = now and describe(offer.subject, now, offer.style, before)
    return Drawn(
        panel,
        working,
        now,
        before,
        laid_out(report) if report else [],
        report.notes if report else [],
        [form for form in FORMS.values() if form.fits(offer) or form is asked],
        asked.shown(offer) if asked else {},
        is_asking,
        reply if is_final or not reply else _figures_alone(reply),
        numbers | board.changes.settings | panel.inputs,
    )


def _figures_alone(report: Report) -> Report:
    """No verdict is drawn from a part of the figures."""
    blocks = (each for each in report.blocks if not isinstance(each, Prose | Aside))
    unchosen: list[Block] = [
        replace(each, chosen=None) if isinstance(each, FigureGrid) else each for each in blocks
    ]
    return replace(report, blocks=unchosen, remarks=[])


def _largest_moves(drawn: list[Drawn]) -> list[tuple[Drawn, str, Bar]]:
    moved = [(each, label, figure) for each in drawn for label, figure in moves(each.charts)]
    return sorted(moved, key=lambda move: (not move[2].figure.is_chance, -abs(move[2].change)))


def change_odds() -> ResponseReturnValue:
    rules, keeper, scenario = good_rules(), workspace().odds, request.form.get("scenario", "")
    inputs = {name: typed for name in rules.scenarios if (typed := typed_values(f"input.{name}."))}

    def edit(change: Callable[[TriedValues], object]) -> Callable[[], None]:
        return lambda: keeper.change(rules, change)

    changes: dict[str, Callable[[], None]] = {
        "constants": edit(lambda now: now.set(rules, typed_values(), _other_settings(), inputs)),
        "reset": edit(TriedValues.reset),
        "try": edit(lambda now: now.add(rules, scenario, typed_values())),
        "drop": edit(lambda now: now.drop(request.form["name"])),
        "adopt": lambda: keeper.adopt(rules, scenario, typed_values()),
        "beside": lambda: keeper.set_beside(request.form["beside"]),
        "stop": lambda: keeper.set_running(snapshot(), scenario, False),
        "resume": lambda: keeper.set_running(snapshot(), scenario, True),
        "method": lambda: keeper.set_method(
            request.form["method"], request.form.get("trials", TRIALS, int)
        ),
        "ask": lambda: _ask(scenario, _form(request.form["question"]), typed_values("ask.")),
        "stop_asking": lambda: keeper.set_running(snapshot(), scenario, False, of_question=True),
        "resume_asking": lambda: keeper.set_running(snapshot(), scenario, True, of_question=True),
    }
    is_in_question = "question" in request.form and scenario in rules.scenarios
    try:
        if "open" in request.form:
            _open(scenario, request.form["open"])
        else:
            chosen(changes)()
        if "write" in request.form:
            return redirect(url_for(".odds", edit=guided.write_tried()), 303)
        if form := request.form.get("download"):
            return _download(is_whole=form == "ruleset")
    except InputRefused as error:
        return odds(error, error.scenario), 422
    except scathe.ScatheError as error:
        return odds(error, f"question.{scenario}" * is_in_question), 422
    return redirect(url_for(".odds"), 303)


def _form(name: str) -> Form:
    return FORMS.get(name) or abort(400)


def _open(scenario: str, name: str) -> None:
    """With no question named, the one that is open closes."""
    inquiry = workspace().odds.open(scenario, _form(name) if name else None, typed_values("ask."))
    if inquiry and inquiry.form.is_asked_at_once and inquiry.reading is None:
        _ask(scenario, inquiry.form, {})


def _ask(scenario: str, form: Form, sent: dict[str, str]) -> None:
    rules = workspace().odds.on_show(good_rules())
    notes = next((each for each in tunables.scenarios(rules) if each.name == scenario), None)
    if notes is None:
        raise problem("unknown-name", f"'{scenario}' is gone from the rules", None, "pick another")
    offer = Offered(rules, notes, tunables.constants(rules), {})
    typed = form.filled({name: text.strip() for name, text in sent.items()}, offer)
    workspace().odds.ask(scenario, Inquiry(form, typed, form.read(typed, offer)))


def _other_settings() -> dict[str, str]:
    """`luck=1, dazed=true` by name."""
    stray, *parts = _NEXT_SETTING.split(request.form.get("others", ""))
    if stray.strip():
        fix = "write each as name=value, as in luck=1"
        raise problem("arguments", f"'{stray.strip()}' has no value", None, fix)
    settings: dict[str, str] = {}
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        if name in settings:
            raise problem("arguments", f"'{name}' is given twice", None, "keep one")
        settings[name] = text.strip(" ,;")
    return settings


def _download(*, is_whole: bool) -> ResponseReturnValue:
    rules = workspace().odds.on_show(good_rules())
    if is_whole:
        return download(ruleset_text(rules.program.ruleset), f"{rules.id}-tuned-whole")
    text = overlay_text(rules.program.ruleset, rules.files[0])
    return download(text, f"{rules.id}-tuned")
