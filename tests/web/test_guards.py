"""Each request here goes to the test client, and to no socket."""

import io
import json
import re

import pytest

from scathe.web.guards import UPLOAD_BYTES

VIEWS = ["/", "/problems", "/odds", "/play", "/table"]
MARKUP = "<script>alert(1)</script>\"'><img src=x>\u202e"


@pytest.mark.parametrize(
    "host", ["example.test", "localhost.example.test", "127.0.0.1.example.test:8620", "a@localhost"]
)
@pytest.mark.parametrize("path", ["/", "/static/frame.css", "/nowhere"])
def test_other_hosts_are_refused(visitor, host, path):
    response = visitor.client.get(path, headers={"Host": host})
    assert response.status_code == 403
    assert "Scrapes" not in response.text


@pytest.mark.parametrize("host", ["localhost:8620", "127.0.0.1:8620", "localhost"])
def test_its_own_pages_are_answered(visitor, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert visitor.client.post("/play", data={"do": "new"}, headers=headers).status_code == 303


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.test"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_cannot_post(visitor, headers):
    form = {"do": "gain", "name": "dazed"}
    assert visitor.client.post("/play", data=form, headers=headers).status_code == 403
    assert "No conditions" in visitor.read("/play")


@pytest.mark.parametrize(("kind", "status"), [("document", 200), ("iframe", 403), ("script", 403)])
def test_other_sites_may_link_but_not_embed(visitor, kind, status):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind}
    assert visitor.client.get("/", headers=headers).status_code == status


@pytest.mark.parametrize("path", VIEWS)
def test_pages_allow_and_need_nothing_inline_or_remote(visitor, path):
    response = visitor.client.get(path)
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r" ([^\s;]+)(?:;|$)", policy)) == {"'none'", "'self'"}
    assert not re.search(r"\sstyle=|<style|\son\w+=|https?://", response.text)
    for address in re.findall(r'<(?:link|script)[^>]*(?:href|src)="([^"]+)"', response.text):
        with visitor.client.get(address) as asset:
            assert asset.status_code == 200


def test_text_from_files_and_forms_stays_text(visitor, game):
    text = json.dumps(MARKUP)
    game.edit("title: Scrapes", f"title: {text}\ndescription: {text}")
    game.edit("save_dc: 11", f"save_dc: 13\n  motto: {{type: text, value: {text}, title: {text}}}")
    game.edit("  stairs:", f"  stairs:\n    title: {text}\n    description: {text}")
    game.edit(
        "  flee:", f"  flee:\n    title: {text}\n    description: {json.dumps(f'`{MARKUP}`')}"
    )
    game.edit("dazed: {", f"dazed: {{title: {text}, description: {text}, ")
    game.edit("Spend a point of luck?", text)
    game.edit("a ten fails", text)
    game.edit("Away!", text)
    visitor.send("/play", "add", name=MARKUP[:-1])
    visitor.send("/play", "gain", name="dazed")
    visitor.send("/play", "perform", name="flee")
    visitor.send("/play", "perform", name="two_hits")
    visitor.send("/table", "", text=f"d6\t{MARKUP}\n1-3\t{MARKUP}\n3-6\tb")
    visitor.read("/odds")
    visitor.read("/problems")
    pages = [visitor.client.get(path).text for path in VIEWS]
    game.edit("d20 < save_dc", f"d20 < {MARKUP}")
    pages += [visitor.client.get(path).text for path in VIEWS]
    for page in pages:
        assert "&lt;script&gt;alert(1)" in page
        assert not re.search("<script>|<img|\u202e", page)


@pytest.mark.parametrize("path", ["/table", "/play"])
def test_uploads_are_limited(visitor, path):
    file = io.BytesIO(b"x" * UPLOAD_BYTES), "big.csv"
    page = visitor.send(path, "upload", file=file, status=413)
    assert "limit of 5,000,000 bytes" in page


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "format: 1\nid: x\nextends: PATH"),
        ("t.YAML", "{format: 1, id: x, extends: PATH}"),
        ("PATH", ""),
    ],
)
def test_no_path_that_a_request_names_is_loaded(visitor, rule_file, name, text):
    private = rule_file("private.yaml", "format: 1\nid: p\ndiary: my secret")
    name, text = (each.replace("PATH", str(private.path)) for each in (name, text))
    page = visitor.send("/table", "", file=(io.BytesIO(text.encode()), name))
    assert "is a rule file" in page
    assert "my secret" not in page + visitor.table_as_yaml().text


def test_only_bundled_games_are_opened_by_address(visit, game, rule_file, monkeypatch):
    monkeypatch.chdir(game.path.parent)
    rule_file("ninja", game.path.read_text())
    visitor = visit()
    assert visitor.client.get("/games/scrapes.yaml/").status_code == 404
    assert "Scrapes" not in visitor.read("/games/ninja/")


@pytest.mark.parametrize("path", ["/odds", "/play"])
@pytest.mark.parametrize("form", [{}, {"do": "nonsense"}])
def test_a_form_that_no_page_sends_is_refused(visitor, path, form):
    assert visitor.client.post(path, data=form).status_code == 400
