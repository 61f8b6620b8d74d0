"""`matchups` and `tune --over`."""

import csv
import io
import json
from pathlib import Path

import pytest

import scathe
from contests import CONTEST
from support import HEADER, SAID_EXACT


@pytest.fixture(autouse=True)
def contest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("c.yaml").write_text(HEADER + CONTEST)


def words(done):
    return [" ".join(line.split()) for line in done.out.splitlines()]


def test_the_verdict_comes_before_the_ranked_grid(cli):
    assert words(cli("matchups", "c.yaml", "wins", "--cost", "price"))[2:] == [
        "On average, the chance of wins is highest for ogre, at 57.41%.",
        "1 row is never worth taking, since another that costs no more does better"
        " in every column.",
        "orc is beaten by ogre.",
        "",
        "wins",
        "ours (price) \\ theirs average ogre orc imp",
        "ogre (5) 57.41% 41.67% 58.33% 72.22%",
        "orc (5) 42.59% 27.78% 41.67% 58.33%",
        "imp (1) 28.70% 16.67% 27.78% 41.67%",
        "The rows are judged as wanting the chance of wins to be high.",
        *SAID_EXACT,
    ]


def test_a_row_that_is_no_profile_is_named_with_its_setting(cli):
    assert (
        "edge=0 is beaten by edge=1." in cli("matchups", "c.yaml", "wins", "--rows", "edge=0,1").out
    )


def test_json_has_fractions_where_all_is_exact_and_intervals_for_estimates(cli):
    found = json.loads(cli("matchups", "c.yaml", "wins", "--json").out)
    assert (found["name"], found["exact"], found["label"]) == ("contest", True, "wins")
    assert (found["values"]["imp"]["ogre"], found["average"]["ogre"]) == ("1/6", "31/54")
    how = ["--method", "estimate", "--trials", "2000", "--seed", "1", "--json"]
    rough = json.loads(cli("matchups", "c.yaml", "wins", *how).out)
    low, high = rough["average_intervals"]["ogre"]
    assert low < 31 / 54 < high < low + 0.05


def test_the_sheet_is_the_grid(cli):
    out = cli("matchups", "c.yaml", "margin", "--cost", "price", "--csv").out
    assert list(csv.reader(io.StringIO(out))) == [
        ["ours.like", "imp", "orc", "ogre", "average", "price", "dominated by"],
        ["ogre", "2", "1", "0", "1", "5", ""],
        ["orc", "1", "0", "-1", "0", "5", "ogre"],
        ["imp", "0", "-1", "-2", "-1", "1", ""],
    ]


def test_the_heat_map_has_each_figure_written_in(cli):
    assert cli("matchups", "c.yaml", "wins", "--plot", "m.svg").status == 0
    drawn = Path("m.svg").read_text(encoding="utf-8")
    assert all(text in drawn for text in (">72.22%<", ">57.41%<", "imp is beaten by ogre"))


def test_a_failed_cell_is_a_gap_with_its_reason_under_the_grid(cli):
    text = CONTEST.replace("+ edge", "+ edge / (ours.might * 3 + theirs.might)")
    Path("c.yaml").write_text(HEADER + text)
    done = cli("matchups", "c.yaml", "wins")
    assert done.status == 1
    assert "imp - 16.67% 27.78% -" in words(done)
    assert "No odds with ours.like=imp theirs.like=imp" in done.out


def test_tune_says_what_its_figures_are_the_average_over(cli):
    asked = "--vary ours.might=0..3 --over theirs=imp,orc,ogre --target wins=55% --write t.yaml"
    shown = words(cli("tune", "c.yaml", *asked.split()))
    assert (
        "With ours.might=2, on average the chance of wins is 57.41%, the nearest to 55%." in shown
    )
    assert "Each figure is the average with theirs as imp, orc and ogre." in shown
    assert scathe.odds(scathe.load("t.yaml"), "contest").report["margin"].mean() == 2
