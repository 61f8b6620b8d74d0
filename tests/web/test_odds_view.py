"""A d20 is under 11 on 10 faces, under 13 on 12 and under 16 on 15."""

import re
import threading
from fractions import Fraction
from pathlib import Path

import pytest

import scathe
from scathe.api.odds import Subject
from scathe.reports.answers.odds import describe
from scathe.reports.blocks import Style
from scathe.web import jobs
from scathe.web.charts.bars import brief_change, laid_out

GAMES = Path(__file__).parents[1] / "games"


def charts(now, before):
    return laid_out(describe(Subject("expression", "", ""), now, Style(), before))


def downloaded(visitor, kind="overlay"):
    """Of all that is being tried."""
    return visitor.client.post("/odds", data={"do": "try", "download": kind})


def asked(visitor, scenario, question, status=303, **typed):
    fields = {f"ask.{name}": text for name, text in typed.items()}
    return visitor.send(
        "/odds", "ask", status=status, scenario=scenario, question=question, **fields
    )


def test_each_scenario_is_charted(visitor):
    page = visitor.read("/odds")
    assert "Hurt 50.0%" in page
    assert "Falls 30.0%" in page  # 8, 9 or 10 on a d10
    assert "Mean 2.80" in page  # (7 + 6 + … + 1) / 10
    assert "Stairs Exact" in page


def test_a_save_stands_beside_the_one_before(visitor, game):
    game.edit("save_dc: 11", "save_dc: 13")
    page = visitor.read("/odds")
    assert "Stairs · Hurt 50.0% → 60.0% +10.0" in page
    assert "Falls 30.0% 30.0% same" in page


def test_a_broken_or_idle_save_does_not_become_the_baseline(visitor, game):
    game.edit("save_dc: 11", "save_dc: 13")
    visitor.read("/odds")
    game.edit("save_dc: 13", "save_dc: [")
    visitor.read("/odds")
    game.edit("save_dc: [", "save_dc: 13")
    assert "50.0% → 60.0%" in visitor.read("/odds")


@pytest.mark.parametrize("stacked", [False, True])
def test_an_overlay_stands_beside_its_base(visit, game, rule_file, stacked):
    text = "format: 1\nid: hard\nextends: scrapes.yaml\npatch: {constants.save_dc: 16}"
    house = rule_file("hard.yaml", text)
    visitor = visit(game.path, overlays=[str(house.path)]) if stacked else visit(house.path)
    assert "50.0% → 75.0% +25.0" in visitor.read("/odds")
    house.edit("16", "13")
    assert "75.0% → 60.0% −15.0" in visitor.read("/odds")
    assert "50.0% → 60.0% +10.0" in visitor.send("/odds", "beside", beside="base")


def test_a_constant_is_tried_and_downloaded_as_an_overlay(visitor, game, tmp_path):
    written = game.path.read_bytes()
    assert "50.0% → 75.0% +25.0" in visitor.send("/odds", "constants", {"save_dc": "16"})
    overlay = tmp_path / "tuned.yaml"
    overlay.write_bytes(downloaded(visitor).data)
    for rules in (scathe.load(overlay), scathe.load(game.path, overlays=[overlay])):
        assert scathe.odds(rules, "stairs").report["hurt"][True] == Fraction(3, 4)
    assert game.path.read_bytes() == written
    assert "75.0%" not in visitor.send("/odds", "reset")


@pytest.mark.parametrize(
    ("declared", "typed", "value"),
    [
        ("{type: text, value: a}", "b: # 'c'", "b: # 'c'"),
        ("[1, 2]", "[3, 4]", [3, 4]),
        ("1/2", "-1/3", Fraction(-1, 3)),
        ("{type: pair, value: {a: 1}}", "{a: 2}", {"a": 2}),
        ("yes", "false", False),
    ],
)
def test_any_constant_survives_the_overlay(visit, rule_file, declared, typed, value):
    text = f"format: 1\nid: k\nrecords: {{pair: {{a: int}}}}\nconstants:\n  k: {declared}"
    visitor = visit(rule_file("k.yaml", text).path)
    visitor.send("/odds", "constants", {"k": typed})
    overlay = rule_file("tuned.yaml", downloaded(visitor).text)
    assert scathe.Game(scathe.load(overlay.path)).ask("k").result == value


def test_starting_values_and_choices_are_tried_as_with_set(visitor):
    page = visitor.send("/odds", "constants", others="health = 3, dazed=true spend_luck=no")
    assert "Falls 30.0% → 80.0%" in page  # 3 to 10 on a d10
    assert "name=value" in visitor.send("/odds", "constants", others="dazed", status=422)
    assert "twice" in visitor.send("/odds", "constants", others="luck=1 luck=2", status=422)


def test_an_input_among_the_other_settings_goes_to_each_scenario_that_it_fits(visitor, game):
    tap = "  tap:\n    inputs: {sides: {type: bool, default: false}}\n    report: {both: sides}\n"
    game.edit("scenarios:\n", f"scenarios:\n{tap}")
    page = visitor.send("/odds", "constants", others="sides=20")
    assert "Falls 65.0%" in page  # 8 or more on a d20
    assert page.count("Sides=20 was not given to this scenario") == 1
    page = visitor.send("/odds", "constants", others="sides=true")
    assert "Falls 65.0%" in page
    assert "Both 100%" in page
    assert "'many'" in visitor.send("/odds", "constants", others="sides=many", status=422)
    assert "was not given" not in visitor.send("/odds", "reset")


def test_a_value_that_does_not_fit_is_refused(visitor):
    page = visitor.send("/odds", "constants", {"save_dc": "hard"}, status=422)
    assert "'hard'" in page
    assert "Hurt 50.0%" in visitor.read("/odds")
    assert downloaded(visitor).status_code == 422


def test_a_tried_constant_ends_when_the_file_takes_it_up(visitor, game):
    visitor.send("/odds", "constants", {"save_dc": "13"})
    game.edit("save_dc: 11", "save_dc: 13")
    page = visitor.read("/odds")
    assert "Reset" not in page
    assert "50.0% → 60.0%" in page


def test_scenario_inputs_can_be_changed_and_are_asked_for(visitor, game):
    game.edit("{type: int, default: 10}", "{type: int, min: 1}")
    assert "Give sides to see the odds" in visitor.read("/odds")
    assert "Falls 65.0%" in visitor.send("/odds", "try", {"sides": "20"}, scenario="blow")


def test_a_duel_too_large_for_fractions_is_answered_in_decimals(visit):
    page = visit(GAMES / "ogre-duel.yaml").read("/odds")
    assert "Ogre duel Within a proved error" in page
    assert "Dies 3.0%" in page
    assert "Each chance is within 1e-" in page
    assert "trials, seed" not in page


def test_a_fight_too_large_to_solve_is_a_labelled_estimate(visit):
    page = visit(GAMES / "warband.yaml").read("/odds")
    assert "Last stand Estimate" in page
    assert "Holds ≈8" in page
    assert "An estimate from 100,000 trials" in page


def test_a_method_that_does_not_fit_says_which_would(visit):
    page = visit(GAMES / "ogre-duel.yaml").send("/odds", "method", method="exact")
    assert "Decimal" in page.partition("past the limit")[2]
    assert "--method" not in page
    assert "scathe simulate" not in page


@pytest.mark.parametrize(("method", "still"), [("decimal", "≈0"), ("estimate", "in noise")])
def test_a_change_that_the_method_cannot_tell_is_no_move(visitor, game, method, still):
    game.edit("d20 < save_dc", "d2 == 1")
    page = visitor.send("/odds", "method", method=method)
    assert "No figure moved" in page
    assert f"% {still}" in page


def test_a_scenario_that_can_fail_shows_a_run_that_does(visitor, game):
    game.edit("then: [health -= 1]", "then: [health -= 1, expect: health == 8]")
    page = visitor.read("/odds")
    assert "A run that leads there" in page
    assert "Falls 30.0%" in page


def test_long_work_shows_progress_holds_nothing_up_and_can_be_stopped(visitor, monkeypatch):
    real, begun, left = scathe.odds, threading.Event(), threading.Event()

    def endless(rules, name, progress, **how):
        if name != "stairs":
            return real(rules, name)
        try:
            while True:
                progress(1234, None)
                begun.set()
                threading.Event().wait(0.01)
        finally:
            left.set()

    monkeypatch.setattr(scathe, "odds", endless)
    monkeypatch.setattr("scathe.host.desktop.threads._QUICK_SECONDS", 0.05)
    while "Falls 30.0%" not in (page := visitor.words(visitor.client.get("/odds"))):
        pass
    assert "1,234 states so far" in page
    begun.clear()
    assert begun.wait(60)
    left.clear()
    assert "Stopped" in visitor.send("/odds", "stop", scenario="stairs")
    assert left.wait(60)
    monkeypatch.setattr(scathe, "odds", real)
    assert "Hurt 50.0%" in visitor.send("/odds", "resume", scenario="stairs")


def test_work_that_reports_nothing_holds_nothing_up(monkeypatch):
    monkeypatch.setattr("scathe.host.desktop.threads._QUICK_SECONDS", 0.05)
    work, release = jobs.Jobs(), threading.Event()
    silent = work.get("silent", lambda _: release.wait(120))
    assert work.get("quick", lambda _: 1).ended.wait(60)
    assert silent.pending
    release.set()


def test_many_outcomes_are_grouped_and_keep_their_sum():
    (chart,) = charts(scathe.expression_odds("d100"), scathe.expression_odds("d120"))
    assert [bar.label for bar in chart.bars[:2]] == ["1 to 5", "6 to 10"]
    now, before = zip(*((bar.figure.value, bar.before.value) for bar in chart.bars), strict=True)
    assert (now[0], before[0]) == (Fraction(5, 100), Fraction(5, 120))
    assert sum(now) == sum(before) == 1


@pytest.mark.parametrize(
    ("one_in", "text"), [(10**3, "+0.1"), (10**4, "+0.01"), (10**9, "tiny rise")]
)
def test_a_small_change_does_not_read_as_none(one_in, text):
    now, before = (scathe.Odds({"a": scathe.Chances({True: Fraction(n, one_in)})}) for n in (2, 1))
    assert brief_change(charts(now, before)[0].bars[0]) == text


@pytest.mark.parametrize("ending", ["reset", "typed over", "saved"])
def test_an_adopted_rule_ends(visitor, game, ending):
    page = visitor.send("/odds", "adopt", {"spend_luck": "luck == 2"}, scenario="blow")
    assert "Falls 30.0% → 0%" in page
    assert "Rule of thumb for spend luck" in page
    if ending == "saved":
        game.edit("default: false", "default: luck == 2")
        page = visitor.read("/odds")
    elif ending == "reset":
        page = visitor.send("/odds", "reset")
    else:
        page = visitor.send("/odds", "constants", others="spend_luck=no")
    assert "Rule of thumb for" not in page
    assert ("Falls 0%" if ending == "saved" else "Falls 30.0%") in page


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"from": "low"}, "From takes a whole number, not 'low'"),
        ({"to": "2.5"}, "To takes a whole number"),
        ({"from": "9", "to": "3"}, "From is above To"),
        ({"step": "0"}, "Step must be above 0"),
        ({"to": "10000000", "step": "1"}, "make it larger"),
        ({"number": "gone"}, "pick one from the list"),
    ],
)
def test_a_range_that_cannot_be_swept_is_refused(visitor, typed, words):
    fields = {f"ask.{name}": text for name, text in typed.items()}
    visitor.send("/odds", "ask", scenario="stairs", open="sweep")
    page = visitor.send("/odds", "ask", status=422, scenario="stairs", question="sweep", **fields)
    assert words in page


def test_a_question_about_a_report_that_is_renamed_says_so(visitor, game):
    visitor.send("/odds", "ask", scenario="stairs", question="sensitivity")
    game.edit("{hurt:", "{harmed:")
    assert "'stairs' reports no 'hurt'" in visitor.read("/odds")


def test_the_two_downloads_have_names_of_their_own(visitor):
    visitor.send("/odds", "constants", {"save_dc": "13"})
    names = [
        downloaded(visitor, each).headers["Content-Disposition"] for each in ("overlay", "ruleset")
    ]
    assert [name.partition("=")[2] for name in names] == [
        "scrapes-tuned.yaml",
        "scrapes-tuned-whole.yaml",
    ]


def test_what_is_being_tried_outlasts_a_restart_and_so_does_a_reset(visit, visitor, game):
    visitor.send(
        "/odds", "constants", {"save_dc": "13"}, others="health=7", **{"input.blow.sides": "20"}
    )
    visitor.send("/odds", "adopt", {"spend_luck": "luck == 1"}, scenario="blow")
    page = (again := visit(game.path)).read("/odds")
    assert "4 changed" in page
    assert "Falls 65.0% → 70.0%" in page  # 8 or more on a d20, and then 7 or more
    again.send("/odds", "reset")
    assert "changed" not in visit(game.path).read("/odds")


@pytest.mark.parametrize("target", ["25", "25%", "25 %", "1/4", "0.25"])
def test_a_target_means_what_it_does_on_the_command_line(visitor, target):
    assert "is 25.00%, just as wanted" in asked(visitor, "stairs", "tune", target=target)


def test_a_target_of_1_is_refused_with_both_meanings(visitor):
    visitor.send("/odds", "ask", scenario="stairs", open="tune")
    assert "write 1% or 100%" in asked(visitor, "stairs", "tune", 422, target="1")


@pytest.mark.parametrize(
    ("value", "test", "target", "nearest"),
    [("500", "d1000 < save_dc", "61.2%", "613"), ("0.5", "d100 <= 100 * save_dc", "57%", "0.57")],
)
def test_an_empty_range_is_tuned_to_the_last_digit(visitor, game, value, test, target, nearest):
    game.write(game.path.read_text().partition("examples:")[0].replace("11", value))
    game.edit("d20 < save_dc", test)
    page = asked(visitor, "stairs", "tune", target=target)
    assert f"Use {nearest} " in page
    assert "just as wanted" in page
    assert not re.search(r"\d/\d", page)


def test_best_play_takes_no_aim_for_granted(visitor):
    visitor.send("/odds", "ask", scenario="blow", open="best")
    assert "say which under Play to" in asked(visitor, "blow", "best", 422)


def test_a_second_rule_for_one_choice_replaces_the_first_and_its_answer_stays(visitor):
    visitor.send("/odds", "adopt", {"spend_luck": "luck == 2"}, scenario="blow")
    verdict = "is 30.00%, against 0% with the defaults"
    assert verdict in asked(visitor, "blow", "best", aim="max", measure="falls")
    page = visitor.send("/odds", "adopt", {"spend_luck": "luck == 0"}, scenario="blow")
    assert verdict in page
    assert "Rule of thumb for spend luck Drop luck == 0" in page
    assert "luck == 2" not in page


def test_a_change_that_the_rules_outgrow_is_set_aside_until_they_suit_it(visitor, game):
    written = game.path.read_text()
    visitor.send("/odds", "adopt", {"spend_luck": "luck == 2"}, scenario="blow")
    visitor.send("/odds", "constants", {"save_dc": "13"}, others="luck=2")
    game.write(written.replace("luck", "fate").replace("spend_fate", "spend_luck"))
    page = visitor.read("/odds")
    assert "The rule of thumb for spend_luck does not fit these rules" in page
    assert "What you are trying for luck does not fit" in page
    assert "Hurt 50.0% → 60.0%" in page
    assert "50.0% → 75.0%" in visitor.send("/odds", "try", {"save_dc": "16"})
    game.write(written)
    assert "Falls 30.0% → 0%" in visitor.read("/odds")


def test_a_rule_for_a_second_character_keeps_the_firsts_and_one_for_all_replaces_both(visit):
    visitor = visit(GAMES.parent / "traps" / "rule-for-one.yaml")
    visitor.send("/odds", "adopt", {"hero.lunge": "hp > 2"}, scenario="duel")
    page = visitor.send("/odds", "adopt", {"orc.lunge": "hp > 3"}, scenario="duel")
    assert "lunge by hero Drop hp > 2 Rule of thumb for lunge by orc Drop hp > 3" in page
    assert "lunge by" not in visitor.send("/odds", "adopt", {"lunge": "hp > 4"}, scenario="duel")


def test_a_histogram_stands_beside_its_baseline(visitor, game):
    game.edit("default: 8", "default: 11")
    assert "10: 10.0%, before 0%" in visitor.read("/odds")  # 11 - 1, where 8 - 1 was the most
