import re
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from scathe.web.app import create_app
from scathe.web.server import listen


def test_it_prints_its_address_and_serves_there(game):
    words = ["serve", str(game.path), "--port", "0", "--no-browser", "--set", "health=5"]
    with subprocess.Popen(
        [sys.executable, "-m", "scathe", *words], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1]
            connection = HTTPConnection("127.0.0.1", int(port))
            connection.request("GET", "/play")
            assert b"Health</dt><dd>5</dd>" in connection.getresponse().read()
            connection.close()
        finally:
            server.terminate()


def test_it_listens_on_loopback_only():
    with listen(create_app(), 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_is_a_clear_message(cli, game):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        outcome = cli("serve", game.path, "--port", port, "--no-browser")
    assert outcome.status == 1
    assert f"port {port} is in use" in outcome.err
    assert "--port" in outcome.err


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["scraps.yaml"], 1, "did you mean 'scrapes.yaml'?"),
        (["scrapes.yaml", "--save", "scrapes.yaml"], 1, "not a scathe save"),
        (["scrapes.yaml", "--save", "no/such.yaml"], 2, "folder that exists"),
        (["--save", "game.yaml"], 2, "need a RULESET"),
        (["--port", "70000"], 2, "not a port"),
    ],
)
def test_what_cannot_be_served_is_refused_at_once(cli, game, monkeypatch, words, status, message):
    monkeypatch.chdir(game.path.parent)
    outcome = cli("serve", *words, "--no-browser")
    assert outcome.status == status
    assert message in outcome.err
