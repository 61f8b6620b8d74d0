"""The published file, as a second host for these tests. Starts are slow, so a tab is shared."""

import io
from contextlib import redirect_stdout

import pytest

from scathe.cli.main import main
from scathe.publishing.parcels import gather, to_zip

START_MILLISECONDS = 180_000


def publish(file, *words):
    with redirect_stdout(io.StringIO()):
        assert main(["publish", *map(str, words), "-o", str(file), "--force"]) == 0
    return file


class Tab:
    """A Playwright page, on which `goto` takes one of the workbench's own addresses."""

    def __init__(self, page):
        self.page, self.coming = page, None

    def __getattr__(self, name):
        return getattr(self.page, name)

    def start(self, address):
        self.page.goto(address, timeout=START_MILLISECONDS)
        return self.started()

    def started(self):
        self.page.wait_for_selector("#keep-button, #starting.failed", timeout=START_MILLISECONDS)
        assert self.page.locator("#starting").all_inner_texts() == []
        return self

    def reload(self):
        self.page.reload(timeout=START_MILLISECONDS)
        self.started()

    def arrive(self, move):
        self.page.evaluate("document.getElementById('main').old = true")
        move()
        self.page.wait_for_function("() => !document.getElementById('main').old")

    def open(self, *files):
        self.arrive(lambda: self.page.set_input_files("#keeping-files", list(files)))

    def goto(self, path):
        if self.coming:
            zipped, self.coming = to_zip(self.coming()), None
            self.open({"name": "rules.zip", "mimeType": "application/zip", "buffer": zipped})
        if self.page.evaluate("location.hash") != f"#{path}":
            self.arrive(lambda: self.page.evaluate("path => { location.hash = path }", path))

    def share(self, words):
        if not self.page.locator("#keeping").is_visible():
            self.page.locator("#keep-button").click()
        return self.page.locator("#keeping").get_by_role("button", name=words)


class Profile:
    """One browser's tabs and storage. Nothing may go wrong in them, or be fetched."""

    def __init__(self, browser, **options):
        self.context, self.faults = browser.new_context(**options), []
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", self._hear)
        self.context.on("request", self._see)

    def _hear(self, line):
        if line.type in ("error", "warning"):
            self.faults.append(line.text)

    def _see(self, request):
        if request.resource_type != "document" and not request.url.startswith(("blob:", "data:")):
            self.faults.append(f"fetched {request.url}")

    def tab(self):
        return Tab(self.context.new_page())

    def check(self):
        faults, self.faults[:] = [*self.faults], []
        assert not faults


@pytest.fixture(scope="session")
def blank_file(bundle, tmp_path_factory):
    return publish(tmp_path_factory.mktemp("published") / "blank.html")


@pytest.fixture(scope="package")
def shared(browser, blank_file):
    profile = Profile(browser, offline=True)
    # Little enough for a test to use it up.
    profile.context.add_init_script(
        "Object.defineProperty(navigator, 'deviceMemory', {value: 0.5})"
    )
    yield profile, profile.tab().start(blank_file.as_uri())
    profile.context.close()


@pytest.fixture
def browse(shared):
    """The rules are taken from the disk at the first `goto`, and never written back."""
    profile, tab = shared

    def start(name, save=None, overlays=(), settings=None):
        tab.coming = lambda: gather(str(name), overlays, settings or {})
        return tab

    tab.set_viewport_size({"width": 1280, "height": 720})
    yield start
    tab.evaluate("""() => {
        document.querySelector('#editor [data-do=close]')?.click();
        document.getElementById('keeping').hidePopover();
        document.querySelector('#notice button').click();
    }""")
    profile.check()


@pytest.fixture
def published(bundle, tmp_path):
    return lambda name, *words: publish(tmp_path / name, *words)


@pytest.fixture
def profile(browser):
    yield (own := Profile(browser))
    own.context.close()
    own.check()
