"""A small game on disk, and a client and a browser for its workbench.

SCATHE_REQUIRE_BROWSER=1 turns a missing browser into a failure.
"""

import html
import os
import re
import runpy
import shutil
import threading
import time
from itertools import count
from pathlib import Path

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from scathe.web.app import create_app
from scathe.web.server import listen
from scathe.web.state.watching import Watched
from scathe.web.state.workspace import Workspace

GAME = """\
format: 1
id: scrapes
title: Scrapes
constants:
  save_dc: 11
sheet:
  health: {type: int, default: 8, min: 0}
  luck: {type: int, default: 2, min: 0}
events: [dawn]
conditions:
  down: {while: health == 0, forbids: [move]}
  dazed: {lasts: {dawn: 2}}
choices:
  spend_luck: {by: player, ask: Spend a point of luck?, type: bool, default: false}
actions:
  take_hit:
    inputs: {damage: int}
    do:
      - if: luck > 0 and choose(spend_luck)
        then: [luck -= 1]
        else: [health -= damage]
  two_hits:
    do:
      - call: take_hit(d1000 * 0 + 1)
      - call: take_hit(2)
  stumble:
    do:
      - if: d20 < save_dc
        then: [health -= 1]
  flee:
    tags: [move]
    do: [say: Away!]
scenarios:
  stairs:
    do: [call: stumble]
    report: {hurt: health < 8}
  blow:
    inputs:
      sides: {type: int, default: 10}
    do:
      - call: take_hit(dice(1, sides))
    report: {falls: down, health_left: health}
examples:
  a ten fails:
    rolls: [10]
    do: [call: stumble]
    expect: [health == 7]
"""
_PATIENCE_SECONDS = 120
_LOOK_SECONDS = 0.01
_saves = count(1)


class RuleFile:
    def __init__(self, path, text):
        self.path = path
        self.write(text)

    def write(self, text):
        """Saves by rename, as many editors do, with a time that no coarse clock can blur."""
        draft = self.path.with_suffix(".draft")
        draft.write_text(text, encoding="utf-8")
        moment = time.time() + next(_saves)
        os.utime(draft, (moment, moment))
        draft.replace(self.path)

    def edit(self, old, new):
        text = self.path.read_text(encoding="utf-8")
        assert old in text
        self.write(text.replace(old, new))


class Visitor:
    """Reads pages as a person does: as words, once their background work is done."""

    def __init__(self, workspace):
        self.client = create_app(workspace).test_client()

    def words(self, response):
        text = re.sub(r"<[^>]+>", " ", response.text.partition("<body")[2].partition(">")[2])
        return " ".join(html.unescape(text).split())

    def read(self, path):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while "<progress" in (response := self.client.get(path)).text:
            assert time.monotonic() < deadline
            time.sleep(_LOOK_SECONDS)  # or this thread would take half of the work's time
        assert response.status_code == 200
        return self.words(response)

    def table_as_yaml(self, text=""):
        """The download of what was checked last. Pasted text comes again with the button."""
        return self.client.post("/table", data={"download": "yaml 0", "text": text})

    def send(self, path, do, values=None, status=303, **fields):
        fields |= {f"value.{name}": value for name, value in (values or {}).items()}
        response = self.client.post(path, data={"do": do, **fields})
        assert response.status_code == status, self.words(response)
        return self.read(response.location) if status == 303 else self.words(response)


@pytest.fixture(scope="session", autouse=True)
def bundle():
    runpy.run_path(str(Path(__file__).parents[2] / "browser" / "build.py"))["build_if_stale"]()


@pytest.fixture(scope="session", autouse=True)
def compiled_pages(tmp_path_factory):
    """Each test has an app of its own, which would compile every template and address again."""
    templates = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    compile_afresh, builders = Rule._compile_builder, {}

    def compile_once(rule, append_unknown):
        if (key := (rule.rule, repr(rule.defaults), append_unknown)) not in builders:
            builders[key] = compile_afresh(rule, append_unknown)
        return builders[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(Flask.jinja_options, "bytecode_cache", templates)
        patch.setattr(Rule, "_compile_builder", compile_once)
        yield


@pytest.fixture
def rule_file(tmp_path):
    return lambda name, text: RuleFile(tmp_path / name, text)


@pytest.fixture
def game(rule_file):
    return rule_file("scrapes.yaml", GAME)


@pytest.fixture
def visit():
    def start(name=None, save=None, **options):
        return Visitor(name and Workspace(Watched(str(name), **options), save))

    return start


@pytest.fixture
def visitor(visit, game):
    return visit(game.path)


def lacking(reason):
    (pytest.fail if os.environ.get("SCATHE_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def playwright():
    try:
        from playwright import sync_api
    except ImportError:
        lacking("playwright is not installed")
    sync_api.expect.set_options(timeout=30_000)
    return sync_api


@pytest.fixture(scope="package")
def browser(playwright):
    """While it is open, its event loop runs in this thread, and no other can."""
    # The shell builds no window around each tab, which costs more than most tests do.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        lacking("chromium is not on PATH")
    flags = Path(__file__).with_name("chromium_flags.txt").read_text().split()
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def expect(playwright):
    return playwright.expect


@pytest.fixture
def browse(browser):
    """Serves a ruleset and gives a tab on it. `page.context.new_page()` gives another."""
    started, faults = [], []

    def start(name, save=None, folder=None, **options):
        workspace = name and Workspace(Watched(str(name), **options), save)
        server = listen(create_app(workspace, folder), 0)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        tabs = browser.new_context(base_url=f"http://127.0.0.1:{server.port}")
        tabs.request.get(server.address)  # for its cookie
        tabs.on("weberror", lambda error: faults.append(str(error.error)))
        tabs.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        started.append((server, tabs))
        return tabs.new_page()

    yield start
    for server, tabs in started:
        tabs.close()
        server.shutdown()
    assert not faults


@pytest.fixture
def download(tmp_path):
    """Clicks on some words, and stores the file that comes under the name that it came with."""

    def click(page, words, folder=tmp_path / "downloads"):
        with page.expect_download() as coming:
            page.get_by_text(words, exact=True).click()
        coming.value.save_as(path := folder / coming.value.suggested_filename)
        return path

    return click


@pytest.fixture
def page(browse, game):
    return browse(game.path)
