import csv
import io
import json
import re
import shlex
import sys
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from scathe.support import limits
from support import EMBER, GAMES, HEADER, SAID_EXACT

WOUNDS = "2d6,Wound\n2-6,Graze\n7-9,Cut\n10-12,Maimed\n"
TWO_TABLES = """
## Head
| d4 | Result |
|--|--|
| 1-3 | Dazed |
| 4 | Out |

## Legs
| d6 + armour | Result |
|--|--|
| 2 or less | Limp |
| 3+ | Fine |
"""
ENDLESS = """
sheet: {state: {type: int, default: 0}}
scenarios:
  stuck:
    do: [state = d4]
    repeat: [state = state]
    until: state > 1
    report: {last: state}
"""
RUNAWAY = """
sheet: {total: {type: int, default: 0}}
scenarios:
  runaway:
    do: [total = 1000d1000]
    report: {reached: total}
  coin:
    do: [total = d2]
    report: {heads: total == 1}
"""


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        path = tmp_path / name
        path.write_text(HEADER + text if name.endswith(".yaml") else text, encoding="utf-8")
        return path

    return save


def words(text):
    """Each line's words, without the bars."""
    return [" ".join(re.sub("[█▏▎▍▌▋▊▉]", "", line).split()) for line in text.splitlines()]


def sheet(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def svg_texts(path):
    return {"".join(node.itertext()) for node in ElementTree.parse(path).findall(".//{*}text")}


@pytest.mark.parametrize("case", json.loads((GAMES / "answers.json").read_text()))
def test_json_gives_the_known_answers(cli, case):
    settings = [f"{name}={value}" for name, value in case["set"].items()]
    found = json.loads(cli("odds", GAMES / case["game"], case["scenario"], *settings, "--json").out)
    assert found["exact"] is True
    assert {label: each["odds"] for label, each in found["report"].items()} == case["report"]
    assert found["mean_rounds"] == case.get("mean_rounds")


def test_a_scenario_shows_percentages_bars_fractions_and_rounds(cli):
    status, out, err = cli("odds", EMBER, "bleed_out")
    assert (status, err) == (0, "")
    assert {"yes 40.49% 3239/8000", "mean rounds: 3.63 (1451/400)"} <= set(words(out))
    yes, no = (line.count("█") for line in out.splitlines()[4:6])
    assert 0 < yes < no


def test_long_fractions_are_shown_on_request(cli):
    fraction = "1100901908974187827981177/1744786769896095344492544"
    assert fraction not in cli("odds", EMBER, "duel").out
    assert fraction in cli("odds", EMBER, "duel", "--fractions").out


def test_numbers_have_a_mean_and_the_chance_of_at_least(cli):
    lines = words(cli("odds", "--expr", "2d6").out)
    assert "result: mean 7, median 7" in lines
    assert "10 8.33% 16.67% 1/12" in lines


def test_an_expression_may_use_a_ruleset_or_names_of_its_own(cli):
    found = json.loads(cli("odds", EMBER, "--expr", "grit_check() >= 10", "grit=4", "--json").out)
    assert found["report"]["result"]["odds"]["true"] == "3/4"
    found = json.loads(cli("odds", "--expr", "-dice(n, 6)", "n=2", "--json").out)
    assert found["report"]["result"]["mean"] == "-7"


def test_a_long_distribution_is_grouped_and_loses_nothing(cli):
    out = cli("odds", "--expr", "30d20", "--fractions").out
    assert len(out.splitlines()) < 40
    assert "mean 315" in out
    assert sum(map(Fraction, re.findall(r"\d+/\d+", out))) == 1
    assert len(cli("odds", "--expr", "30d20", "--all").out.splitlines()) > 571


def test_a_d100_is_grouped_as_books_print_it(cli):
    assert "1 to 5 5.00% 100% 1/20" in words(cli("odds", "--expr", "d100").out)


def test_unfinished_runs_are_told_apart(cli, saved):
    lines = words(cli("odds", saved("a.yaml", ENDLESS)).out)
    assert "unfinished: 25.00% (1/4) never end" in lines
    assert "last: mean 3 of the runs that finish, median 3" in lines
    assert not any("mean rounds" in line for line in lines)


@pytest.mark.parametrize("given", [["place=head"], ["--set", "place=head"]])
def test_a_table_takes_its_inputs_either_way(cli, given):
    lines = words(cli("odds", EMBER, "trauma", *given, "armour.head=4").out)
    assert "4- 72.22% 13/18 Only a bruise." in lines
    assert "11+ 0% 0 A serious injury." in lines


def test_a_table_with_dice_among_its_keys_lists_the_rows_of_the_key_given(cli, saved):
    text = """
enums: {place: [head, leg]}
tables:
  hit:
    key: [place, d6]
    rows: {head: {1-2: Dazed, 3-6: Dead}, leg: Limp}
"""
    lines = words(cli("odds", saved("a.yaml", text), "place=head").out)
    assert lines[3:] == ["head / 1-2 33.33% 1/3 Dazed", "head / 3-6 66.67% 2/3 Dead", *SAID_EXACT]


def test_a_bare_table_needs_no_name_and_may_be_piped(cli, saved, monkeypatch):
    expected = {"2-6": "5/12", "7-9": "5/12", "10-12": "1/6"}
    found = json.loads(cli("odds", saved("w.csv", WOUNDS), "--json").out)
    assert (found["report"]["row"]["odds"], found["rows"]["7-9"]) == (expected, "Cut")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(WOUNDS.encode())))
    assert json.loads(cli("odds", "-", "--json").out)["report"]["row"]["odds"] == expected


def test_every_table_of_a_file_is_answered_with_its_own_inputs(cli, saved):
    path = saved("t.md", TWO_TABLES)
    results = json.loads(cli("odds", path, "armour=1", "--json").out)["results"]
    assert results["head"]["report"]["row"]["odds"]["4"] == "1/4"
    assert results["legs"]["report"]["row"]["odds"]["3+"] == "5/6"
    assert json.loads(cli("odds", path, "Legs", "--json").out)["name"] == "legs"


def test_one_scenario_past_a_limit_does_not_stop_the_rest(cli, saved):
    status, out, err = cli("odds", saved("a.yaml", RUNAWAY), "--method", "exact")
    assert status == 1
    assert "yes 50.00% 1/2" in words(out)
    assert "scathe simulate" in err


@pytest.mark.parametrize(
    ("given", "status", "message"),
    [
        ([], 2, "name a ruleset"),
        (["2d6", "+", "1"], 2, '--expr "2d6 + 1"'),
        ([EMBER, "duel", "--expr", "d6"], 2, "not both"),
        ([EMBER, "duel", "luck"], 2, "name=value"),
        ([EMBER, "duel", "luck=1", "--set", "luck=2"], 2, "given twice"),
        ([EMBER, "duel", "--json", "--csv"], 2, "not allowed"),
        ([EMBER, "bleedout"], 1, "did you mean 'bleed_out'?"),
        ([EMBER, "lukc=1"], 1, "did you mean 'luck'?"),
        ([EMBER, "trauma"], 1, "place=head"),
        ([EMBER, "--sweep", "luck=0..1"], 1, "say what to sweep"),
        ([EMBER, "duel", "--sweep", "luck=1-3"], 1, "write 1..3"),
        ([EMBER, "duel", "--plot", "duel.pdf"], 1, ".png or .svg"),
    ],
)
def test_a_wrong_request_says_what_to_do(cli, given, status, message):
    found = cli("odds", *given)
    assert (found.status, found.out) == (status, "")
    assert message in found.err


def test_csv_has_a_line_for_each_figure(cli):
    header, *rows = sheet(cli("odds", EMBER, "bleed_out", "--csv").out)
    assert header[:7] == [
        "name",
        "report",
        "measure",
        "outcome",
        "value",
        "numerator",
        "denominator",
    ]
    assert ["bleed_out", "dies", "chance", "true", "0.404875", "3239", "8000", ""] in rows
    assert ["bleed_out", "", "mean rounds", "", "3.6275", "1451", "400", ""] in rows


def test_no_csv_cell_is_a_formula_or_a_date(cli, saved):
    text = "tables:\n  t:\n    roll: d4\n    rows: {1-2: '=1+1', 3: '@x', 4: 3/4}\n"
    rows = sheet(cli("odds", saved("a.yaml", text), "--csv").out)[1:]
    assert [(row[3], row[7]) for row in rows] == [("'1-2", "'=1+1"), ("3", "'@x"), ("4", "'3/4")]
    rows = sheet(cli("odds", "--expr", "-d2/2", "--csv").out)[1:3]
    assert [(row[0], row[3]) for row in rows] == [("'-d2/2", "-1"), ("'-d2/2", "'-1/2")]


def test_rule_text_cannot_steer_the_terminal(cli, saved):
    text = 'tables:\n  t:\n    roll: d2\n    rows: {1-2: "\\e[2Jgone"}\n'
    out = cli("odds", saved("a.yaml", text)).out
    assert "gone" in out
    assert "\x1b" not in out


def test_a_sweep_as_a_table_csv_and_json(cli):
    ask = ["odds", "--expr", "d20 >= dc", "--sweep", "dc=6..16:5"]
    assert words(cli(*ask).out)[2:] == [
        "dc result",
        "6 75.00%",
        "11 50.00%",
        "16 25.00%",
        *SAID_EXACT,
    ]
    assert sheet(cli(*ask, "--csv").out)[:2] == [
        ["dc", "result = false", "result"],
        ["6", "0.25", "0.75"],
    ]
    found = json.loads(cli(*ask, "--json").out)
    assert found["sweep"] == {"dc": ["6", "11", "16"]}
    assert found["points"][2]["set"] == {"dc": "16"}
    assert found["points"][2]["report"]["result"]["odds"]["true"] == "1/4"


def test_a_sweep_over_two_settings_is_a_grid(cli):
    ask = ["--expr", "d10 + bonus >= dc", "--sweep", "bonus=0,2", "--sweep", "dc=5..7"]
    assert words(cli("odds", *ask).out)[3:] == [
        "bonus \\ dc 5 6 7",
        "0 60.00% 50.00% 40.00%",
        "2 80.00% 70.00% 60.00%",
        *SAID_EXACT,
    ]


def test_a_tables_input_can_be_swept(cli):
    ask = [EMBER, "trauma", "armour.head=2", "--sweep", "place=head,body", "--fractions"]
    assert "4- Only a bruise. 5/12 1/6" in words(cli("odds", *ask).out)


def test_a_wide_sweep_goes_on_below(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    out = cli("odds", "--expr", "d20 + a > b", "--sweep", "a=0", "--sweep", "b=1..19").out
    assert max(map(len, out.splitlines())) <= 60
    assert len(re.findall("%", out)) == 19


def test_a_vast_sweep_is_refused(cli):
    status, _, err = cli("odds", EMBER, "duel", "--sweep", f"luck=0..{10**30}")
    assert status == 1
    assert f"{limits.SWEEP_POINTS:,} points" in err


def test_a_plot_is_written_again_and_again(cli, tmp_path):
    path = tmp_path / "odds.PNG"
    for expression in ("2d6", "20d20"):
        assert cli("odds", "--expr", expression, "--plot", path).status == 0
        assert path.read_bytes().startswith(b"\x89PNG")
    assert list(tmp_path.iterdir()) == [path]


def test_a_plot_has_titles_and_axes_and_keeps_text_as_text(cli, saved, tmp_path):
    text = "tables:\n  t:\n    title: $a^$ <b>\n    roll: d2\n    rows: {1: '$\\oops$', 2: B}\n"
    assert cli("odds", saved("a.yaml", text), "--plot", tmp_path / "t.svg").status == 0
    expected = {"test: $a^$ <b>", "Row (d2)", "Chance (%)", "1: $\\oops$", "50.0%"}
    assert expected <= svg_texts(tmp_path / "t.svg")


@pytest.mark.parametrize("second", [[], ["--sweep", "luck=0,1"], ["--sweep", "luck=0..11"]])
def test_a_sweep_plot_names_its_settings(cli, tmp_path, second):
    ask = [EMBER, "bleed_out", "--sweep", "save_dc=9,10", *second, "--json"]
    status, out, _ = cli("odds", *ask, "--plot", tmp_path / "s.svg")
    assert (status, json.loads(out)["exact"]) == (0, True)
    texts = svg_texts(tmp_path / "s.svg")
    assert {"Ember: Bleed out", "Dies", "save_dc", "Chance (%)", "Mean rounds"} <= texts
    assert ("luck" in texts) == bool(second)


def test_a_plot_that_cannot_be_written_is_an_error(cli, tmp_path):
    status, _, err = cli("odds", "--expr", "d6", "--plot", tmp_path / "none" / "a.svg")
    assert status == 1
    assert "cannot write" in err


@pytest.mark.parametrize("words", [["d100 * d100"], ["dice(n, 100) * d100", "--set", "n=1"]])
def test_an_expression_past_the_limit_is_given_a_command_that_runs(cli, monkeypatch, words):
    monkeypatch.setattr(limits, "ODDS_WORK", 5_000)
    done = cli("odds", "--expr", *words, "--method", "exact")
    assert done.status == 1
    assert "'max'" not in done.err
    command = shlex.split(done.err.partition("run: scathe ")[2])
    assert command == ["simulate", "--expr", *words]
    assert cli(*command, "--trials", 10).status == 0


def test_a_sweep_shows_its_good_points_beside_one_that_fails(cli):
    asked = ("odds", "--expr", "d6 / n > 2", "--sweep", "n=0..2")
    status, out, err = cli(*asked)
    assert (status, "no odds at n=0" in err) == (1, True)
    assert {"0 -", "1 66.67%", "2 33.33%"} <= set(words(out))
    found = json.loads(cli(*asked, "--json").out)
    assert [len(found[key]) for key in ("points", "failures")] == [2, 1]
    assert [row[0] for row in sheet(cli(*asked, "--csv").out) if row[-1]] == ["n", "0"]
