"""The workbench inside a published file, which `browser/published/worker.ts` drives.

A piece of work is one folder. The worker keeps all that is in it, so it holds the rules, how to
load them, and what the pages remember.
"""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

from flask import Flask, Response, g, request
from jinja2 import FileSystemBytecodeCache
from werkzeug.test import Client

from scathe import Rules
from scathe.api.files import bundled_id, is_yaml
from scathe.api.overlays import ruleset_text
from scathe.diagnostics import ScatheError, problem
from scathe.host.files import read_bytes, real_path, within_size
from scathe.host.store import StateFolder
from scathe.publishing import parcels
from scathe.publishing.parcels import Parcel
from scathe.support import wording
from scathe.web import document
from scathe.web.app import create_app
from scathe.web.pages import file_name
from scathe.web.state.watching import Watched
from scathe.web.state.workspace import Workspace

Json = dict[str, Any]

_OWN = ".scathe"
_SUBJECT = Path(_OWN, "subject.json")
_PLACE = Path(_OWN, "place")  # where the file that was last on show is, if it is not the first
_SHELVED = re.compile(r"^/(games|files)/[^/?]+")
_COMPILED = Path(__file__).with_name("compiled")
_MOST_REDIRECTS = 10


def prepare() -> None:
    """Compiles the templates. It is run while the engine is packed, so that no visitor waits."""
    _COMPILED.mkdir()
    templates = _app(None).jinja_env
    for name in templates.list_templates():
        templates.get_template(name)


def _app(workspace: Workspace | None) -> Flask:
    app = create_app(workspace)
    app.jinja_env.globals["is_published"] = True
    if _COMPILED.is_dir():
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(_COMPILED))
    return app


class Bench:
    """`own` is the zip that the file was published with, if any. `stop` ends all long work."""

    def __init__(self, own: bytes, licences: str, stop: Callable[[], None]) -> None:
        self._own = parcels.from_zip(own, "the published rules") if own else None
        self._licences, self._stop = licences, stop
        self._folder = Path()
        self._workspace: Workspace | None = None  # that of the page on show

    def do(self, command: str, *arguments: Any) -> Json:
        try:
            answer: Json = getattr(self, command)(*arguments)
        except ScatheError as error:
            first = error.diagnostics[0]
            told = ". ".join(map(wording.capitalised, filter(None, [first.message, first.fix])))
            return {"refusal": wording.printable(told) + "."}
        return answer

    def resume(self, folder: str) -> Json:
        self._stop()
        self._folder = Path(folder)
        os.chdir(folder)
        os.environ["SCATHE_STATE_DIR"] = str(self._folder / _OWN)
        self._workspace = None
        if subject := json.loads(_SUBJECT.read_bytes()):
            names = Parcel(subject["main"], subject["files"], subject["with"]).names_in(Path())
            self._workspace = Workspace(Watched(names[0], names[1:], subject["set"]))
        app = _app(self._workspace)
        app.after_request(self._note_workspace)
        self._client = Client(app, use_cookies=False)
        return {"usual": _PLACE.read_text() if _PLACE.exists() else "/"}

    def open_own(self, folder: str) -> Json:
        return self._open(folder, self._own)

    def open_link(self, folder: str, text: str) -> Json:
        link = parcels.from_link(text, self._own.files if self._own else {})
        changed = wording.printable(wording.listing(link.changed)) if link.changed else ""
        note = changed and f"This page has another {changed} than the link was made with."
        return self._open(folder, link.parcel) | {"address": link.view, "note": note}

    def open_files(self, folder: str, files: Mapping[str, bytes]) -> Json:
        given = {name: within_size(bytes(data), name) for name, data in files.items()}
        beside = None
        with suppress(ScatheError):
            beside = self._parcel()
        return self._open(folder, parcels.handed_over(given, beside))

    def _open(self, folder: str, parcel: Parcel | None) -> Json:
        home = Path(folder)
        subject: Json | None = None
        (home / _OWN).mkdir(parents=True)
        if parcel:
            for name, data in parcel.files.items():
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                (home / name).write_bytes(data)
            subject = {"with": [], "set": {}} | parcel.manifest | {"files": [*parcel.files]}
            os.environ["SCATHE_STATE_DIR"] = str(home / _OWN)
            StateFolder([*map(Path, parcel.names_in(home))]).keep("odds", parcel.tried)
        (home / _SUBJECT).write_text(json.dumps(subject))
        return self.resume(folder)

    def request(self, address: str, kind: str | None, body: bytes | None) -> Json:
        method = "GET" if body is None else "POST"
        data = None if body is None else bytes(body)
        reply = self._client.open(address, method=method, content_type=kind, data=data)
        for _ in range(_MOST_REDIRECTS):
            if not reply.location:
                break
            address = urljoin(address, reply.location).partition("#")[0]
            reply = self._client.get(address)
        told = {"status": reply.status_code, "address": address, "headers": dict(reply.headers)}
        with reply:
            return told | {"body": reply.get_data()}

    def _note_workspace(self, response: Response) -> Response:
        if response.status_code == 200 and response.mimetype == "text/html":
            self._workspace = g.get("workspace")
            found = _SHELVED.match(quote(request.path, safe="/:"))
            if found and found[1] == "files":
                _PLACE.write_text(f"{found[0]}/")
            elif self._workspace and not found:
                _PLACE.unlink(missing_ok=True)
        return response

    def title(self) -> Json:
        return {"title": wording.printable(rules.title) if (rules := self._rules()) else ""}

    def link(self, address: str) -> Json:
        view = _SHELVED.sub("", address)
        return {"link": parcels.to_link(self._parcel(), view, self._own.files if self._own else {})}

    def zip(self) -> Json:
        parcel = self._parcel()
        return {"name": self._name("zip"), "body": parcels.to_zip(parcel)}

    def yaml(self) -> Json:
        """The file itself if it is all there is, with its comments. Otherwise all, as one."""
        parcel = self._parcel()
        is_alone = [*parcel.files] == [parcel.main] and not (parcel.overlays or parcel.settings)
        if is_alone and is_yaml(parcel.main):
            return {"name": Path(parcel.main).name, "body": parcel.files[parcel.main]}
        if not (rules := parcels.opened(parcel).rules):
            message = "the files cannot be joined into one while they have errors"
            raise problem("file", message, None, "mend them, or download the zip")
        return {"name": self._name("yaml"), "body": ruleset_text(rules.program.ruleset).encode()}

    def copy(self) -> Json:
        """The page adds the runtime, which it holds."""
        text = document.opening(self._parcel() if self._workspace else self._own, self._licences)
        return {"name": self._name("html"), "body": text.encode()}

    def _rules(self) -> Rules | None:
        good = self._workspace and self._workspace.watch.current().good
        return good.rules if good else None

    def _name(self, suffix: str) -> str:
        return file_name(rules.id if (rules := self._rules()) else "", suffix)

    def _parcel(self) -> Parcel:
        """The rules on show, with their unsaved text, whether or not they load."""
        if not (workspace := self._workspace):
            raise problem("file", "no rules are open", None, "choose a game first")
        snapshot, subject = workspace.watch.current(), workspace.watch.subject
        unsaved = snapshot.unsaved
        read = [*snapshot.good.rules.files] if snapshot.good else []
        if snapshot.errors:  # a check that fails may stop short of some files that are named
            texts = " ".join(tab.text for tab in snapshot.tabs)
            named = (file for file in self._folder.rglob("*") if file.name in texts)
            read += [*workspace.watch.files, *named]
        files = {
            path.relative_to(self._folder).as_posix(): parcels.without_traces(
                path,
                unsaved[path].encode(errors="replace") if path in unsaved else read_bytes(path),
            )
            for path in dict.fromkeys(map(real_path, read))
            if path.is_relative_to(self._folder) and _OWN not in path.parts
            if path in unsaved or path.is_file()
        }
        main, *overlays = (
            bundled_id(Path(name)) or Path(os.path.relpath(name, self._folder)).as_posix()
            for name in (subject.name, *subject.overlays)
        )
        parcel = Parcel(main, files, overlays, subject.settings)
        return replace(parcel, tried=workspace.store.recall("odds") or {})
