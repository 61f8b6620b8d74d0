"""Every view renders one description, so none can lose a figure or a caveat.

A climber slips on a d20 under the DC, so at 11 a quarter are still going when two rounds are up.
"""

import csv
import io
from dataclasses import replace
from pathlib import Path

import pytest

import scathe
from scathe.editor.language.lenses import lens_titles
from scathe.web.app import create_app
from scathe.web.questions.catalogue import FORMS
from scathe.web.state.watching import Watched
from scathe.web.state.workspace import Workspace
from support import HEADER

CLIFF = """
constants: {dc: 11, grip: 0}
sheet: {slipped: {type: bool, default: false}}
choices: {rush: {by: player, type: bool, default: false}}
scenarios:
  cliff:
    repeat:
      - {when: d20 + grip < dc + (if choose(rush) then 5 else 0), do: slipped = true}
    until: slipped
    rounds: 2
    report: {falls: slipped, holds: not slipped}
"""
CUT = "of runs were cut off"


@pytest.fixture(autouse=True)
def cliff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cliff.yaml").write_text(HEADER + CLIFF)


def run(cli, words, *more):
    command, *rest = words.split()
    done = cli(command, "cliff.yaml", *rest, *more)
    assert done.status == 0, done.err
    return done


def answered(question, **typed):
    workspace = Workspace(Watched("cliff.yaml"))
    client = create_app(workspace).test_client()
    fields = {f"ask.{name}": text for name, text in typed.items()}
    client.post("/odds", data={"do": "ask", "scenario": "cliff", "question": question, **fields})
    for job in workspace.odds.board(workspace.watch.current()).panels[0].every_job:
        assert job.ended.wait(120)
    return client.get("/odds").text.partition('id="reply.')


@pytest.mark.parametrize(
    "words",
    [
        "odds",
        "odds --by-round",
        "odds --sweep dc=10..11",
        "tune --vary dc=10..11 --target falls=75%",
        "sensitivity falls",
        "best --max falls",
        "compare --set dc=12",
    ],
)
def test_a_caveat_is_in_the_text_the_plot_and_beside_the_sheet(cli, words):
    assert CUT in run(cli, words).out
    assert CUT in run(cli, words, "--csv", "--plot", "a.svg").err
    assert CUT in Path("a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("question", ["best", "tune", "sweep", "sensitivity", "rounds"])
def test_a_caveat_is_on_the_page(question):
    odds, _, reply = answered(question, aim="max", target="75", to="11", **{"from": "10"})
    assert f"25.00% {CUT}" in odds
    assert CUT in reply


def test_a_caveat_is_in_the_editors_lens():
    many = ", ".join(f"falls_{n}: slipped" for n in range(9))
    file = Path("cliff.yaml").resolve()
    texts = {file: HEADER + CLIFF.replace("falls: slipped", many)}
    ((_, _, title),) = lens_titles(file, texts, {"examples": [], "scenarios": ["cliff"]})
    assert title.endswith("… · cut off 25.00%")


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("compare --set dc=16", ["cliff", "test dc=16", "falls", "exact", "0.9375"]),  # 1 - 1/16
        ("tune --vary dc=11,16 --target falls=90%", ["", "16", "falls", "exact", "0.9375"]),
        ("sensitivity falls", ["falls", "dc", "12", "exact", "0.7975"]),  # 1 - (9/20)²
    ],
)
def test_any_answer_is_a_sheet_of_its_figures(cli, words, line):
    header, *rows = csv.reader(io.StringIO(run(cli, words, "--csv").out))
    assert header == ["table", "row", "column", "method", "value", "low", "high"]
    assert [*line, "", ""] in rows


def test_the_page_shades_a_heat_map_from_its_least_figure_to_its_greatest(monkeypatch):
    over = {"grip": "0,10", "dc": "1..11"}
    found = scathe.sweep(scathe.load("cliff.yaml"), "cliff", over)
    monkeypatch.setitem(FORMS, "sweep", replace(FORMS["sweep"], ask=lambda *_, **__: found))
    falls = answered("sweep")[2].partition("</table>")[0]
    assert 'heat-7" title="3/4">75.00%' in falls
    assert 'heat-0" title="0">0%' in falls


def test_a_warning_at_one_value_of_a_sweep_is_not_put_as_true_of_all(cli):
    Path("cliff.yaml").write_text(HEADER + CLIFF.replace("(if choose(rush) then 5 else 0)", "0"))
    assert "In 1 of 3 cases: Warning at" in run(cli, "odds --sweep dc=1..3").out
