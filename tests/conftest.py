import gc
import os
import re
from typing import NamedTuple
from uuid import uuid4

import pytest
from hypothesis import settings

from scathe.cli.main import main
from scathe.host import host
from scathe.ir.passes import pipeline
from scathe.ir.verifier import verify
from scathe.loading import bundled
from scathe.loading.loader import Loader

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def verified(module, slots):
    verify(module, slots)
    return module


pipeline.checked = verified


def pytest_configure():
    """Or each worker, and each command that a test starts, would compile all that it imports."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_xdist_auto_num_workers(config):
    """Workers are slow to start, so named files, `-k` and `--lf` get them only by `-n N`."""
    are_files = all(word.partition("::")[0].endswith(".py") for word in config.args)
    if are_files or config.option.keyword or config.getoption("lf", False):
        return 0
    return host().cores()  # xdist's own count ignores a container's limit


def pytest_xdist_setupnodes():
    """The workers fill the cores. Each keeps two for the engine, whose parallel paths need them."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", LOKY_MAX_CPU_COUNT="2")


def pytest_collection_modifyitems(items):
    """Workers steal from the end. So one starts the browser, and they finish on short tests."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/web/"))


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def compiled_modules():
    """Native code is compiled once, though its variables have other numbers each time."""
    compile_afresh, kept = host().compile, {}

    def compile_once(_, text):
        names = {}
        key = hash(re.sub(r"\$v\d+", lambda old: names.setdefault(old[0], f"$v{len(names)}"), text))
        if key not in kept:
            kept[key] = compile_afresh(text)
        return kept[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(host()), "compile", compile_once)
        yield


@pytest.fixture(scope="session", autouse=True)
def parsed_games():
    """Each sound text of a bundled game is parsed once, as in an editor. Every load checks it."""
    parse_afresh, kept = Loader._document, {}
    folder = str(bundled.folder_of("scathe_rulesets"))

    def parse_once(loader, file, found):
        if (key := (file.name, file.text, loader.examples)) in kept:
            return kept[key]
        document = parse_afresh(loader, file, found)
        if file.name.startswith(folder) and not found:
            kept[key] = document
        return document

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Loader, "_document", parse_once)
        yield


@pytest.fixture(autouse=True)
def rare_collections():
    """Commands set thresholds of their own, which would otherwise hold for every later test."""
    gc.set_threshold(50_000, 10, 10)


@pytest.fixture(autouse=True)
def terminal_width(monkeypatch):
    """That of a pipe, whatever terminal or worker the tests run in."""
    monkeypatch.setenv("COLUMNS", "100")


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes what the user's own workbench remembers."""
    folder = tmp_path_factory.getbasetemp() / f"state-{uuid4().hex}"
    monkeypatch.setenv("SCATHE_STATE_DIR", str(folder))
    return folder


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
