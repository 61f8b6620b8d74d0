"""The first page, and the rulesets that it opens: bundled games, and files in the served folder."""

from functools import cached_property
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import scathe
from scathe.api.files import bundled, is_bundled
from scathe.api.overlays import overlay_text
from scathe.diagnostics import problem
from scathe.host import host
from scathe.host.files import read_bytes, real_path, within_size
from scathe.starters import served_folder
from scathe.starters.first_drafts import STARTS
from scathe.starters.served_folder import Upload
from scathe.web.pages import snapshot, upload_name, workspace
from scathe.web.state.watching import Watched
from scathe.web.state.workspace import Workspace

SHELVED = "shelved"  # the name of the views under /games/ID and /files/NAME
PREFIX = "/<any(games, files):shelf>/<game>"
_SLASH = ":"  # stands for one in a file's name, which is one part of an address


class Shelf:
    """`named` is the ruleset of the command line, whose views have no prefix."""

    def __init__(self, named: Workspace | None, folder: Path | None) -> None:
        self.named, self._lock = named, host().lock()
        self._main = real_path(named.watch.files[0]) if named and named.watch.files else None
        own = self._main.parent if self._main and not is_bundled(self._main) else Path()
        self.folder = real_path(folder or own)
        self._open: dict[Path, Workspace] = {}

    @cached_property
    def _games(self) -> dict[str, dict[str, str]]:
        return {game["id"]: game for game in scathe.rulesets()}

    def serve(self, pages: Blueprint, start: Blueprint) -> None:
        pages.url_value_preprocessor(_take_place)
        pages.url_defaults(_keep_place)
        pages.before_request(self._use)
        pages.add_url_rule("/edit/own", view_func=self.make_own, methods=["POST"])
        start.add_url_rule("/", view_func=self.first_page)
        start.add_url_rule("/", view_func=self.begin, methods=["POST"])

    def _use(self) -> None:
        found = self._opened(**g.place) if g.place else self.named
        assert found
        is_pulse = (request.endpoint or "").endswith(".pulse")
        g.workspace, g.snapshot = found, found.watch.latest() if is_pulse else found.watch.current()
        g.game = found.bundled_id

    def _opened(self, shelf: str, game: str) -> Workspace:
        # A game goes by its own path, since a file here with the id's name would otherwise win.
        if not (game in self._games if shelf == "games" else game.isprintable()):
            abort(404)
        is_own = shelf == "files"
        file = self.folder / game.replace(_SLASH, "/") if is_own else bundled.rulesets()[game]
        with self._lock:
            if file not in self._open:
                if is_own and not served_folder.is_ruleset(file, self.folder):
                    abort(404)
                self._open[file] = Workspace(Watched(str(file)))
            return self._open[file]

    def address(self, file: Path, view: str = "edit") -> str:
        if real_path(file) == self._main:
            return url_for(f"views.{view}")
        name = file.relative_to(self.folder).as_posix().replace("/", _SLASH)
        return url_for(f"{SHELVED}.{view}", shelf="files", game=name)

    def first_page(self, error: scathe.ScatheError | None = None) -> str:
        files = served_folder.rulesets_in(self.folder)
        return render_template(
            "start.html",
            view="start",
            error=error,
            games=self._games.values(),
            folder=self.folder,
            files={file.relative_to(self.folder).as_posix(): self.address(file) for file in files},
            sheets=[file.name for file in served_folder.sheets_in(self.folder)],
            named=self.named and self.named.watch.subject.name,
        )

    def begin(self) -> ResponseReturnValue:
        try:
            return redirect(self.address(self._new_file()), 303)
        except scathe.ScatheError as error:
            return self.first_page(error), 422

    def _new_file(self) -> Path:
        form, folder = request.form, self.folder
        if (start := form.get("new")) in STARTS:
            return served_folder.new_ruleset(folder, str(start), form.get("title") or f"my {start}")
        if form.get("game") in self._games:
            return served_folder.new_house_rule(folder, form["game"])
        sheets = {file.name: file for file in served_folder.sheets_in(folder)}
        if sheet := sheets.get(form.get("sheet", "")):
            return served_folder.taken_in(folder, [Upload(sheet.name, read_bytes(sheet))])
        sent = ((upload_name(file), file) for file in request.files.getlist("file") if file)
        if uploads := [Upload(name, within_size(file.read(), name)) for name, file in sent]:
            return served_folder.taken_in(folder, uploads)
        raise problem("file", "no file was chosen", None, "choose one, or drop it on this page")

    def make_own(self) -> ResponseReturnValue:
        """A house rule on the bundled game on show, with what is being tried; or a copy of it."""
        game, good = workspace().bundled_id or abort(400), snapshot().good
        if request.form["own"] == "copy":
            return redirect(self.address(served_folder.new_copy(self.folder, game)), 303)
        text = None
        if good and (tuned := workspace().odds.on_show(good.rules)) is not good.rules:
            text = overlay_text(tuned.program.ruleset, tuned.files[0], folder=self.folder)
        return redirect(self.address(served_folder.new_house_rule(self.folder, game, text)), 303)


def _take_place(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.place = {key: values.pop(key) for key in ("shelf", "game") if values and key in values}


def _keep_place(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint.startswith(SHELVED):
        values.update(g.get("place", {}) | values)
