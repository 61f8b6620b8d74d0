"""What only a published file does. Each test with a `profile` starts Pyodide, and so does much."""

import threading
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import scathe
from scathe.publishing.parcels import from_link
from support import GAMES
from table_helpers import workbook
from web.test_edit_in_browser import Editor

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)>"
ROWS = [["d6", "Hit"], ["1-2", "Arm"], ["4-6", "Body"]]
FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
# As in a private window, of a browser that cannot set a stack aside.
SPARSE = """
    indexedDB.open = () => { throw new DOMException('', 'SecurityError') };
    window.Blob = class extends Blob {
        constructor(parts, how) {
            const first = how?.type === 'text/javascript' ? ['delete WebAssembly.Suspending;'] : [];
            super([...first, ...parts], how);
        }
    };
"""


def upload(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def row(page, name):
    return page.locator(".scenario").get_by_role("row", name=name)


def health(page):
    return page.locator('[id="sheet.health"] dd')


def set_health(page, expect, value):
    page.locator("#rulings").evaluate("details => details.open = true")
    page.locator("#set select").select_option("health")
    page.get_by_label("New value").fill(value)
    page.get_by_role("button", name="Set", exact=True).click()
    expect(health(page)).to_have_text(value)


def shared_file(page, words, folder):
    with page.expect_download() as coming:
        page.share(words).click()
    coming.value.save_as(file := folder / "got" / coming.value.suggested_filename)
    return file


def estimate(page, trials):
    """With more trials than the page offers."""
    send = """(form, trials) => {
        form.elements.method.value = 'estimate';
        form.elements.trials.add(new Option(trials, trials, true, true));
        form.requestSubmit();
    }"""
    page.locator("#method").evaluate(send, trials)


@pytest.fixture
def site(tmp_path):
    """A static host, which sends no special headers. It notes what it is asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_the_file_is_small_and_shows_its_rulebook_with_no_script(browser, published, game, expect):
    game.edit("format: 1", "# yaml-language-server: $schema=file:///home/ann/x.json\nformat: 1")
    file = published("game.html", game.path)
    assert file.stat().st_size <= 25_000_000
    with browser.new_context(java_script_enabled=False, offline=True) as profile:
        (page := profile.new_page()).goto(file.as_uri())
        expect(page.locator("#rule-actions-flee")).to_contain_text("Away!")
        expect(page.locator("#starting progress")).to_be_visible()
        licences = page.locator("#licences").text_content()
    for words in ("Mozilla Public License", "PYTHON SOFTWARE", "NumPy Developers", "Haverbeke"):
        assert words in licences


def test_native_trials_are_those_of_the_command_line_and_can_be_stopped(browse, expect):
    page = browse(GAMES / "warband.yaml")
    page.goto("/odds")
    estimate(page, 500_000_000)
    expect(page.locator(".working")).to_contain_text("500,000,000 trials")
    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.locator("main.play-view")).to_be_visible()
    page.get_by_role("link", name="Odds", exact=True).click()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    page.get_by_label("Trials").select_option("10,000")
    found = scathe.simulate(scathe.load(GAMES / "warband.yaml"), "last_stand", 10_000, 1)
    expect(page.locator(".working")).to_have_count(0)
    expect(row(page, "Holds")).to_contain_text(f"{found.report['holds'][True]:.1%}")


def test_work_past_the_devices_memory_is_refused(browse, expect):
    page = browse(GAMES / "troll-bridge.yaml", settings={"knight_max": "900", "troll_max": "900"})
    page.goto("/odds")
    page.get_by_label("Method").select_option("Decimal")
    expect(page.locator("#main")).to_contain_text("The memory here ran out")


def test_a_workbook_is_checked(browse, game, expect):
    page = browse(game.path)
    page.goto("/table")
    page.get_by_label("Or a file").set_input_files(upload("hits.xlsx", workbook(Hits=ROWS)))
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#verdict")).to_contain_text("Body")
    expect(page.locator("rect.gap")).to_have_count(1)


def test_unsaved_text_is_downloaded_and_a_house_rule_opens_on_it(browse, game, expect, tmp_path):
    page = browse(game.path)
    Editor(page, expect).open("/odds").replace("dc: 11", "dc: 13")
    for words in ("Download YAML", "Download zip"):
        rules = scathe.load(shared_file(page, words, tmp_path))
        assert scathe.odds(rules, "stairs").report["hurt"][True] == Fraction(12, 20)
    house = "format: 1\nid: frail\nextends: scrapes.yaml\npatch: {sheet.health.default: 2}\n"
    page.open(upload("frail.yaml", house))
    page.goto("/odds")
    expect(row(page, "Falls")).to_contain_text("90.0%")
    page.set_input_files("#keeping-files", upload("frail.zip", "not a zip"))
    expect(page.locator("#notice")).to_contain_text("'frail.zip' is damaged")
    expect(row(page, "Falls")).to_contain_text("90.0%")


def test_the_first_page_starts_a_fight_and_has_the_manual(browse, expect):
    page = browse(None)
    page.arrive(page.share("Start afresh").click)
    page.get_by_role("button", name="Start a fight").click()
    expect(page.locator("#editor [role=tab]").first).to_have_text("my-fight.yaml")
    expect(row(page, "Wins")).to_contain_text("%")
    page.get_by_role("link", name="Grids", exact=True).click()
    expect(page.locator("main.grids-view")).to_be_visible()
    page.get_by_role("link", name="Manual", exact=True).click()
    expect(page.locator("main")).to_contain_text("Tutorial")


def test_work_is_kept_and_two_tabs_and_a_copy_each_have_their_own(
    profile, published, game, expect, tmp_path
):
    game.edit("title: Scrapes", f"title: '{HOSTILE}'")
    address = published("game.html", game.path, "--set", "health=7").as_uri()
    profile.context.set_offline(True)
    first = profile.tab().start(f"{address}#/play")
    expect(health(first)).to_have_text("7")
    expect(first.locator("main")).to_contain_text("kept in this browser")
    set_health(first, expect, "5")
    second = profile.tab().start(f"{address}#/play")
    expect(health(second)).to_have_text("5")
    set_health(second, expect, "4")
    set_health(first, expect, "3")
    expect(first.locator("#notice")).to_contain_text("Another tab has changed this work")
    first.share("Open files")
    first.arrive(first.locator("#kept-works").get_by_role("button", name="Open").click)
    first.goto("/play")
    expect(health(first)).to_have_text("4")
    second.close()

    Editor(first, expect).open("/odds").replace("dc: 11", "dc: 16")
    copy = shared_file(first, "Save a copy", tmp_path)
    first.start(f"{copy.as_uri()}#/odds")
    expect(first.page).to_have_title(f"Odds · {HOSTILE}")
    expect(row(first, "Falls")).to_contain_text("40.0%")  # 7 to 10 on a d10
    expect(first.get_by_label("Save dc")).to_have_value("16")
    first.goto("/play")
    expect(health(first)).to_have_text("7")
    first.evaluate(f"() => {{ {FULL} }}")
    set_health(first, expect, "2")
    expect(first.locator("#unkept")).to_contain_text("storage is full")


def test_a_link_opens_beside_the_visitors_own_work(
    profile, published, game, expect, site, tmp_path
):
    (tmp_path / "any" / "path").mkdir(parents=True)
    published("any/path/index.html", game.path)
    (origin, asked), path = site, "/any/path/"
    page = profile.tab().start(origin + path)
    house = "format: 1\nid: frail\nextends: scrapes.yaml\npatch: {sheet.health.default: 2}\n"
    page.open(upload("frail.yaml", house))
    page.goto("/odds")
    page.get_by_label("Sides").fill("20")
    page.keyboard.press("Enter")
    expect(row(page, "Falls")).to_contain_text("95.0%")
    page.share("Copy link").click()
    expect(page.locator("#keeping-link")).to_be_visible()
    link = page.locator("#keeping-link").input_value()
    text = link.partition("#")[2]
    assert from_link(text, {"scrapes.yaml": b"?"}).parcel.files["scrapes.yaml"] == b"?"
    page.arrive(page.share("Start afresh").click)
    page.goto("/play")
    set_health(page, expect, "5")

    other = profile.tab().start(link)
    expect(row(other, "Falls")).to_contain_text("95.0%")
    other.evaluate("text => { location.hash = text }", text[:-20])
    expect(other.locator("#notice")).to_contain_text("cut short")
    assert "link1" not in other.url
    other.close()
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(health(page)).to_have_text("5")
    assert set(asked) == {path}


def test_a_sparse_browser_is_warned_at_once_and_can_still_stop_work(profile, published, expect):
    profile.context.add_init_script(SPARSE)
    page = profile.tab().start(published("w.html", GAMES / "warband.yaml").as_uri() + "#/odds")
    expect(page.locator("#unkept")).to_contain_text("refuses to store")
    estimate(page, 500_000_000)
    expect(page.locator(".working")).to_contain_text("500,000,000 trials")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    page.get_by_label("Trials").select_option("10,000")
    expect(page.locator(".working")).to_have_count(0)
    expect(row(page, "Holds")).to_contain_text("≈8")
