"""The Play view."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

import scathe
from scathe.api.play import Session
from scathe.diagnostics import problem
from scathe.host.files import within_size
from scathe.web.editor import guided
from scathe.web.pages import (
    chosen,
    download,
    good_rules,
    page,
    problems_instead,
    snapshot,
    state,
    typed_values,
    upload_name,
    workspace,
)
from scathe.web.state.game import PageGame

_ENTRIES_SHOWN = 30


def add_to(pages: Blueprint) -> None:
    pages.add_url_rule("/play", view_func=play)
    pages.add_url_rule("/play", view_func=make_move, methods=["POST"])
    pages.add_url_rule("/play/save.yaml", view_func=save)


def play() -> ResponseReturnValue:
    shared, who = workspace().game, request.args.get("as")
    with shared.lock:
        shown = _scene()
        # The forms act as whoever the address names, so it must name the character on show.
        if who and shared.session and (now := shared.session.now_called(who)) != who:
            return _back_to(now)
        return shown


def _back_to(who: str | None, edit: str | None = None) -> ResponseReturnValue:
    return redirect(url_for(".play", edit=edit, **{"as": who}), 303)  # type: ignore[arg-type]


def _scene(error: scathe.ScatheError | None = None) -> str:
    if snapshot().good is None:
        return problems_instead("play")
    with workspace().game.lock:
        seen, session = state("play"), workspace().game.session
        try:
            return _page(seen, list(session.everyone().values()) if session else [], error)
        except scathe.ScatheError as failure:  # a computed condition may fail to work out
            return _page(seen, [], failure)


def _page(seen: str, cast: list[scathe.Character], error: scathe.ScatheError | None) -> str:
    shared, named = workspace().game, request.args.get("as")
    who = next((each for each in cast if each.name == named), cast[0] if cast else None)
    session = shared.session
    entries = list(reversed(session.log))[:_ENTRIES_SHOWN] if session else []
    latest = entries[0].trace if entries else None
    return page(
        "play",
        seen,
        shared=shared,
        session=session,
        waiting=session and session.waiting,
        menu=session and session.menu,
        cast=cast,
        who=who,
        shared_text=session.game.shared_text if session else {},
        shown=session.game.shown(who.name) if session and who else {},
        entries=entries,
        error=error,
        touched=set(_touched(latest.lines, who.name)) if latest and who else set(),
    )


def _touched(lines: Sequence[scathe.TraceLine], character: str) -> Iterator[str]:
    """The fields that a trace changes."""
    for line in lines:
        if line.kind == "change" and (line.data["character"] == character or "shared" in line.data):
            yield line.data["field"]
        yield from _touched(line.children, character)


def make_move() -> ResponseReturnValue:
    rules, shared = good_rules(), workspace().game
    with shared.lock:
        shared.follow(rules)
        try:
            forms = _Forms(shared, request.args.get("as"))
            if "example" in request.form:
                return _back_to(forms.who, guided.write_turn(request.form.get("example", type=int)))
            chosen(forms.handlers())()
            shared.forms_taken += 1
        except scathe.ScatheError as error:
            return _scene(error), 422
    return _back_to(forms.who)


def save() -> ResponseReturnValue:
    rules, shared = good_rules(), workspace().game
    with shared.lock:
        shared.follow(rules)
        return download((shared.session or abort(404)).text, f"{rules.id}-save")


class _Forms:
    """Each form as a move. A move may be run again after a choice, so it holds its own values."""

    def __init__(self, shared: PageGame, who: str | None) -> None:
        self.shared = shared
        self.who = who  # whom the next page shows

    @property
    def session(self) -> Session:
        return self.shared.require_session()

    @property
    def actor(self) -> str:
        return self.who or self.session.game.characters[0]

    def handlers(self) -> dict[str, Callable[[], None]]:
        return {
            "perform": self.perform,
            "answer": self.answer,
            "cancel": lambda: self.session.cancel(),
            "undo": self.undo,
            "add": self.add,
            "copy": self.add_from_profile,
            "rename": self.rename,
            "side": self.change_side,
            "remove": self.remove,
            "set": self.set_field,
            "gain": self.change_condition,
            "lose": self.change_condition,
            "ask": self.ask,
            "dice": lambda: self.shared.use_real_dice(request.form["dice"] == "real"),
            "dismiss": self.dismiss,
            "save": lambda: self.session.save(),
            "new": self.shared.restart,
            "mend": lambda: self.shared.mend(request.form["misfit"], request.form["text"].strip()),
            "reset": lambda: self.shared.mend(request.form["misfit"], None),
            "upload": self.upload,
        }

    def perform(self) -> None:
        name, inputs, who = request.form["name"], _given(), self.actor
        self.session.play(who, lambda game: game.perform(name, inputs, character=who))

    def answer(self) -> None:
        waiting, form = self.session.waiting, request.form
        # A second click, or another tab, must not answer the question that comes next.
        if waiting is None or form["revision"] != str(waiting.number):
            raise problem("choice", "that question is no longer open", None, "see what happened")
        given: object = form.get("face") or form.get("text", "").strip() or None
        if "default" in form:
            given = None
        elif "option" in form:
            offered = (waiting.question and waiting.question.options) or ()
            # To an asker None means the default, so the one option that is None goes by its name.
            options = {str(at): "nobody" if o is None else o for at, o in enumerate(offered)}
            given = options[form["option"]] if form["option"] in options else abort(400)
        with self._showing_who_joins():  # someone whose starting values took dice joins only now
            self.session.answer(given)

    def undo(self) -> None:
        self.session.undo(request.form.get("entry", type=int))

    def add(self) -> None:
        name, settings, side = _name(), _given(), _side()
        with self._showing_who_joins():
            self.session.play(f"{name} joins", lambda game: game.add(name, settings, side=side))

    def add_from_profile(self) -> None:
        profile, count = request.form["profile"], request.form["copies"].strip()
        name, side = _name() or profile, _side()
        # One alone keeps the plain name, if it is free.
        copies = None if count == "1" and name not in self.session.game.characters else count
        label = f"{name} joins" if count == "1" else f"{count} × {name} join"
        with self._showing_who_joins():
            self.session.play(
                label, lambda game: game.add(name, like=profile, copies=copies, side=side)
            )

    @contextmanager
    def _showing_who_joins(self) -> Iterator[None]:
        cast = self.session.game.characters
        yield
        self.who = next((n for n in self.session.game.characters if n not in cast), self.who)

    def rename(self) -> None:
        old, new = self.actor, _name()
        if new != old:
            self.session.play(f"{old} is now {new}", lambda game: game.rename(old, new))
        self.who = new

    def change_side(self) -> None:
        who, side = self.actor, _side()
        label = f"{who} is on the side {side}" if side else f"{who} is on no side"
        self.session.play(label, lambda game: game.set_side(who, side))

    def remove(self) -> None:
        who = request.form.get("name", self.actor)
        self.session.play(f"{who} leaves", lambda game: game.remove(who))
        self.who = None

    def set_field(self) -> None:
        place, text, who = request.form["place"], request.form["text"], self.actor
        self.session.play(who, lambda game: game.set(place, text, who))

    def change_condition(self) -> None:
        level = {"level": typed} if (typed := request.form.get("level", "").strip()) else {}
        step = json.dumps({request.form["do"]: request.form["name"]} | level, ensure_ascii=False)
        who = self.actor
        self.session.play(who, lambda game: game.do(step, character=who))  # JSON is YAML, quoted

    def ask(self) -> None:
        text, who = request.form["text"], self.actor
        self.session.play(who, lambda game: game.ask(text, character=who))

    def dismiss(self) -> None:
        self.shared.dismissed |= {each.message for each in self.shared.warnings}
        self.session.was_cancelled = False
        self.session.revision += 1

    def upload(self) -> None:
        file = request.files.get("file")
        if not file:
            raise problem("file", "no file was chosen", None, "choose a save to open")
        name = upload_name(file)
        self.session.restart(f"Opened {name}", within_size(file.read(), name), name)
        self.who = None


def _name() -> str:
    return " ".join(request.form["name"].split())


def _side() -> str | None:
    return "_".join(request.form.get("side", "").split()) or None


def _given() -> dict[str, str]:
    """An empty field takes its default."""
    return {name: text.strip() for name, text in typed_values().items() if text.strip()}
