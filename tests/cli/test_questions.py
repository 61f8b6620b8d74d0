"""`--method`, `--given`, `--by-round`, `tune` and `sensitivity`."""

import json
from fractions import Fraction
from pathlib import Path
from textwrap import dedent

import pytest

import scathe
from scathe.cli.main import main
from small_games import CLIMB, SAVE
from support import HEADER, SAID_EXACT

TUNE = ("tune", "save.yaml", "--vary", "dc=2..19", "--target")


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("save.yaml").write_text(HEADER + dedent(SAVE))
    Path("climb.yaml").write_text(HEADER + dedent(CLIMB))


def lines(done):
    assert done.status == 0, done.err
    return [" ".join(line.strip("█▏▎▍▌▋▊▉").split()) for line in done.out.splitlines()]


def test_text_falls_back_on_an_estimate_and_json_does_not(cli):
    vast = ("odds", "--expr", "1000d1000 > 0", "--trials", 100)
    estimated = cli(*vast)
    assert any(line.startswith("yes ≈100%") for line in lines(estimated))
    assert "--method decimal says why" in estimated.err
    assert not cli(*vast, "--method", "estimate").err
    assert cli(*vast, "--json").status == 1
    assert ",estimate," in cli(*vast, "--csv").out
    assert json.loads(cli(*vast, "--json", "--method", "auto").out)["method"] == "estimate"


def test_decimal_odds_as_text_json_and_csv(cli):
    asked = ("odds", "climb.yaml", "--method", "decimal")
    assert any("Each chance is within" in line for line in lines(cli(*asked)))
    found = json.loads(cli(*asked, "--json").out)
    assert (found["exact"], found["method"], "states" in found) == (False, "decimal", True)
    assert found["report"]["falls"]["odds"]["true"] == pytest.approx(1 / 3, abs=1e-9)
    assert cli(*asked, "--csv").out.splitlines()[0].endswith("method,error,low,high")


def test_a_simulation_can_be_swept_and_drawn(cli):
    asked = ("simulate", "save.yaml", "--sweep", "dc=1,21", "--seed", 1)
    points = json.loads(cli(*asked, "--json", "--plot", "a.svg").out)["points"]
    assert [each["report"]["hurt"]["odds"] for each in points] == [{"false": 1}, {"true": 1}]
    assert "An estimate from 100,000 trials, seed 1" in Path("a.svg").read_text()
    assert "hurt low,hurt high" in cli(*asked, "--csv").out


def test_given(cli):
    asked = ("odds", "save.yaml", "--given", "hurt=yes")
    assert "Those are 50.00% (1/2) of all runs." in lines(cli(*asked))
    found = json.loads(cli(*asked, "--json").out)
    assert found["given"] == {"outcomes": {"hurt": "true"}, "chance": "1/2"}
    assert found["report"]["wound"]["odds"] == {"light": "3/4", "grave": "1/4"}


def test_compare_by_estimate(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")  # on a narrower terminal the changes go below
    asked = (
        "compare",
        "save.yaml",
        "--set",
        "share=1",
        "--method",
        "estimate",
        "--seed",
        "1",
        "--plot",
        "c.svg",
    )
    rows = {line.split(" ≈")[0]: line for line in lines(cli(*asked))}
    assert rows["hurt"].endswith("within noise")
    assert "±" in rows["mean loss"]
    assert "mean loss" in Path("c.svg").read_text()


def test_tune_answers_in_words_and_shows_the_neighbours(cli):
    shown = lines(cli(*TUNE, "hurt=26%", "--plot", "t.svg"))
    assert "With dc=6, the chance of hurt is 25.00%, the nearest to 26%." in shown
    assert shown[-7:] == ["4 15.00%", "5 20.00%", "6 → 25.00%", "7 30.00%", "8 35.00%", *SAID_EXACT]
    assert "With dc=6, the chance of hurt is 25.00%" in Path("t.svg").read_text()


@pytest.mark.parametrize(
    ("vary", "advice"), [("dc=2..5", "Try dc above 5"), ("spare=1..3", "no difference")]
)
def test_a_target_out_of_reach_says_what_to_do(cli, vary, advice):
    out = cli("tune", "save.yaml", "--vary", vary, "--target", "hurt=90%").out
    assert "90% is out of reach" in out
    assert advice in out


@pytest.mark.parametrize(("target", "dc"), [("25%", "7"), ("45%", "11")])
def test_tune_writes_an_overlay_that_gives_its_odds(cli, target, dc):
    Path("house").mkdir()
    done = cli(*TUNE, f"hurt={target}", "bonus=1", "--write", "house/easy.yaml", "--json")
    found = json.loads(done.out)
    assert (found["set"], Fraction(found["reached"])) == ({"dc": dc}, Fraction(int(dc) - 2, 20))
    odds = scathe.odds(scathe.load("house/easy.yaml"), "save")
    assert odds.report["hurt"][True] == Fraction(found["reached"])


def test_tune_writes_an_overlay_even_if_nothing_need_change(cli):
    assert cli(*TUNE, "hurt=50%", "--write", "same.yaml").status == 0
    assert scathe.odds(scathe.load("same.yaml"), "save").report["hurt"][True] == Fraction(1, 2)


@pytest.mark.parametrize("words", [["climb.yaml"], ["save.yaml", "--force"], ["easy.txt"]])
def test_tune_overwrites_nothing_by_mistake(cli, words):
    before = {path: path.read_text() for path in Path().iterdir()}
    assert cli(*TUNE, "hurt=25%", "--write", *words)[:2] == (1, "")
    assert {path: path.read_text() for path in Path().iterdir()} == before


def test_the_help_of_sensitivity_shows_one_measure_and_then_settings(capsys):
    with pytest.raises(SystemExit):
        main(["sensitivity", "--help"])
    assert "[SCENARIO] [MEASURE] [name=value ...]" in " ".join(capsys.readouterr().out.split())


def test_sensitivity_answers_in_words_then_ranks(cli):
    shown = lines(cli("sensitivity", "save.yaml", "save", "hurt", "--plot", "s.svg"))
    assert "It depends most on lucky, now false: it is 0% at true." in shown
    assert "dc 11 10 -5.00 pts 12 +5.00 pts" in shown
    assert {"No effect: share.", "The scenario never uses spare."} <= set(shown)
    assert "dc (11)" in Path("s.svg").read_text()


@pytest.mark.parametrize("words", [["save", "wound=grave", "dc=9"], ["dc=9", "wound=grave"]])
def test_sensitivity_tells_a_measure_from_a_setting(cli, words):
    levers = json.loads(cli("sensitivity", "save.yaml", *words, "--json").out)["levers"]
    keys = ("name", "label", "value", "down", "up")
    assert [[lever[key] for key in keys] for lever in levers[:3]] == [
        ["lucky", "wound", "false", None, "-1/10"],
        ["dc", "wound", "9", "-1/80", "1/80"],
        ["bonus", "wound", "0", None, "-1/80"],
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sensitivity", "save.yaml", "save", "hurts"], "did you mean 'hurt'"),
        (["sensitivity", "save.yaml", "sav"], "did you mean 'save'"),
        (["sensitivity", "save.yaml", "save", "wound"], "as in wound=none"),
        (["tune", "save.yaml", "--vary", "dcc=1..3", "--target", "hurt=5%"], "did you mean 'dc'"),
        (["odds", "save.yaml", "--given", "loss=9"], "can end with loss=9"),
    ],
)
def test_a_slip_says_what_to_do(cli, words, message):
    done = cli(*words)
    assert (done.status, message in done.err) == (1, True), done.err


def test_by_round_as_text_json_csv_and_a_curve(cli):
    asked = ("odds", "climb.yaml", "--by-round")
    shown = lines(cli(*asked, "--plot", "r.svg"))
    assert "By round 1, 50.00% of runs have ended, and by round 7, 99.22%." in shown
    assert {"round ended falls mean face", "2 75.00% 25.00% 3.75"} <= set(shown)
    assert "round" in Path("r.svg").read_text()
    found = json.loads(cli(*asked, 2, "--json").out)
    assert found["report"]["falls"]["odds"]["true"] == "1/3"
    assert [(each["round"], each["ended"]) for each in found["by_round"]] == [
        (1, "1/2"),
        (2, "3/4"),
    ]
    table = [line.split(",")[:2] for line in cli(*asked, 1, "--csv").out.splitlines()]
    assert table == [["round", "ended"], ["1", "0.5"]]
