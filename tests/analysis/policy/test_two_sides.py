"""Both sides at their best, choices made at once, and what each option is worth."""

import json
from fractions import Fraction

import pytest

import scathe
from scathe.reports.answers.best import describe
from scathe.reports.blocks import Style
from support import GAMES, rules_from

FOLDER = GAMES / "two-sides"
CASES = [
    case
    for case in json.loads((FOLDER / "answers.json").read_text("utf-8"))
    if case["set"].get("goal") != 100  # that one is a benchmark
]


def duel(rules, measure="wins", direction="max", **options):
    sides = {"characters": ["red"], "against": ["blue"]}
    return scathe.best(rules, "bout", measure, direction, **sides | options)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["game"])
def test_the_known_answers(case):
    found = scathe.best(
        scathe.load(FOLDER / case["game"]),
        case["scenario"],
        case["max"],
        settings=case["set"],
        characters=[case["for"]],
        against=[case["against"]],
        options="worth" in case,
        only_best="default" not in case,
    ).to_json()
    assert (found["for"], found["against"]) == (case["for"], case["against"])
    assert found["error"] <= 1e-9
    for key in case.keys() & {"best", "default", "best_against_defaults", "defaults_against_best"}:
        assert found[key] == pytest.approx(case[key], abs=1e-9)
    if "worth" in case:
        own = [each for each in found["options"] if each["side"] == case["for"]]
        assert {o["option"]: o["worth"] for o in own} == pytest.approx(case["worth"], abs=1e-8)
        assert sum(each["share"] for each in own) == pytest.approx(1)
        assert all(bool(each["share"]) == bool(each["worth"]) for each in own)
        assert found["defaults_against_best"] < found["rule"]["value"] <= found["best"]
        assert found["best"] <= found["rule_against"]["value"] < found["best_against_defaults"]


def pennies(steps, default="false", wins="reds == blues", more=""):
    return rules_from(f"""
        choices:
          heads: {{type: bool, default: {default}}}
        actions:
          show: {{returns: bool, do: [return: choose(heads)]}}
        scenarios:
          bout:
            cast: [red, blue]
            do:
              - at_once: [{steps}]
              {more}
            report: {{wins: "{wins}"}}
    """)


RED, BLUE = "{call: red.show, as: reds}", "{call: blue.show, as: blues}"


@pytest.mark.parametrize("steps", [f"{RED}, {BLUE}", f"{BLUE}, {RED}"])
def test_nobody_sees_the_other_whichever_is_written_first(steps):
    assert duel(pennies(steps)).best == pytest.approx(1 / 2)
    # The default shows heads two times in three, and is not seen to.
    alone = duel(pennies(steps, "d3 > 1"), against=[])
    assert (alone.best, alone.worst) == pytest.approx((2 / 3, 1 / 3))


def test_the_opening_is_the_mix_that_makes_the_rival_indifferent():
    """Two heads always win, and two tails half the time: p = (1 - p) / 2."""
    found = duel(
        pennies(
            f"{RED}, {BLUE}", wins="reds == blues and (reds or lucky)", more="- let lucky = d2 == 1"
        )
    )
    assert found.best == pytest.approx(1 / 3)
    for side in ("red", "blue"):
        assert found.opening[side] == pytest.approx({"true": 1 / 3, "false": 2 / 3})
    assert found.rule.choices == {"red.heads": "pick([true, false, false])"}
    assert found.rule.value == pytest.approx(1 / 3)


def test_each_turn_of_a_loop_is_secret_and_a_step_knows_its_own_dice():
    """Red wins by matching blue's coin, or by naming the mood that its own step has rolled."""
    rules = rules_from("""
        sheet: {shown: bool, mood: bool}
        choices:
          heads: {type: bool, default: false}
          moody: {by: gm, type: bool, default: d2 == 1}
        actions:
          show: {do: [mood = choose(moody), shown = choose(heads)]}
        scenarios:
          bout:
            cast: [blue, red]
            do: [at_once: [call: everyone.show]]
            report:
              wins: red.shown == blue.shown
              own: red.shown == red.mood
              other: red.shown == blue.mood
    """)
    assert duel(rules, only_best=True).best == pytest.approx(1 / 2)
    assert duel(rules, "own", against=[], only_best=True).best == 1
    assert duel(rules, "other", against=[], only_best=True).best == pytest.approx(1 / 2)


def race(steps, until="spot != 0"):
    return rules_from(f"""
        shared: {{spot: int}}
        choices: {{go: {{type: bool, default: true}}}}
        actions:
          dares: {{returns: bool, do: [return: choose(go)]}}
        scenarios:
          bout:
            cast: [red, blue]
            repeat: [{steps}]
            until: {until}
            report: {{wins: spot == 1}}
    """)


IN_TURN = "{call: red.dares, as: reds}, {call: blue.dares, as: blues}"
AT_ONCE = f"{{at_once: [{IN_TURN}]}}"


def test_where_both_can_wait_the_one_who_needs_an_ending_must_move():
    """Red's move wins one time in three, and blue's loses two times in three."""
    steps = "{when: reds, do: spot = d3}, {when: blues and not reds, do: 'spot = max(1, d3 - 1)'}"
    found = duel(race(f"{IN_TURN}, {steps}"), only_best=True)
    assert found.best == pytest.approx(1 / 3, abs=1e-9)
    assert (found.error <= 1e-9, found.can_stall, found.never_ends) == (True, True, 0)


def test_a_rival_who_gains_by_stalling_does_so():
    found = duel(race(f"{IN_TURN}, {{when: reds and blues, do: spot = d2}}"), only_best=True)
    assert (found.best, found.never_ends) == (0, 1)


def test_what_is_certain_is_exactly_so_though_it_takes_a_mix():
    """Red wins as soon as the two agree, which a coin brings about in the end."""
    found = duel(race(f"{AT_ONCE}, {{when: reds == blues, do: spot = 1}}"), only_best=True)
    assert (found.best, found.never_ends) == (1, 0)


def test_bounds_that_do_not_meet_are_given_as_bounds():
    """Hide or run: red comes ever nearer to a sure win, and no strategy has it."""
    steps = f"{AT_ONCE}, {{when: reds or blues, do: spot = (if reds and blues then 2 else 1)}}"
    rules = race(steps)
    found = duel(rules)
    assert 0.999 < found.bounds[0] < found.bounds[1] == 1
    assert not found.is_tight and found.error >= (found.bounds[1] - found.bounds[0]) / 2
    (words, *_) = describe(found, Style()).blocks
    assert "between 99.9" in words.sentences[0] and "'rounds'" in words.fix


def test_the_mean_of_rounds():
    """A bold round ends it half the time and a timid one a sixth. Blue can add a sixth."""
    ends = "d6 <= (if reds then 3 else 1) + (if blues then 0 else 1)"
    rules = race(f"{IN_TURN}, {{when: {ends}, do: spot = 1}}")
    alone = duel(rules, "mean_rounds", "min", against=[])
    assert (alone.best, alone.worst, alone.default) == pytest.approx((2, 6, 2), abs=1e-9)
    assert duel(rules, "mean_rounds", "max", only_best=True).best == pytest.approx(3, abs=1e-9)


def test_the_mean_of_rounds_where_play_can_go_on_for_ever():
    rules = race(f"{IN_TURN}, {{when: reds and d4 == 1, do: spot = 1}}")
    found = duel(rules, "mean_rounds", "min", against=[], options=True)
    assert (found.best, found.worst) == (pytest.approx(4, abs=1e-9), None)
    assert [each.worth for each in found.options] == [float("inf"), 0]
    json.dumps(found.to_json(), allow_nan=False)
    with pytest.raises(scathe.ScatheError, match="may never end"):
        duel(rules, "mean_rounds", "max", against=[])
    matching = race(f"{AT_ONCE}, {{when: reds == blues, do: spot = 1}}")
    assert duel(matching, "mean_rounds", "min").best == pytest.approx(2, abs=1e-9)


@pytest.mark.parametrize(
    ("sides", "words"),
    [
        ({"against": ["red"]}, "red cannot play on both sides"),
        ({"against": ["bleu"]}, "no character is called 'bleu'"),
        ({}, "no choice to search for blue"),
    ],
)
def test_sides_that_cannot_be_played_say_why(sides, words):
    with pytest.raises(scathe.ScatheError, match=words):
        duel(pennies(f"{RED}, let blues = true"), **sides)


def test_odds_and_simulation_follow_the_defaults():
    rules = pennies(f"{RED}, {BLUE}", "d3 > 1")
    assert scathe.odds(rules, "bout").report["wins"][True] == Fraction(5, 9)
    estimate = scathe.odds(rules, "bout", method="estimate", trials=20_000, seed=1)
    assert estimate.report["wins"][True] == pytest.approx(5 / 9, abs=0.02)


def test_tuning_makes_a_duel_fair_between_good_players():
    """Two heads always win, and two tails with a chance of t. The game is worth t / (1 + t)."""
    rules = rules_from(f"""
        constants: {{luck: 1}}
        choices: {{heads: {{type: bool, default: false}}}}
        actions:
          show: {{returns: bool, do: [return: choose(heads)]}}
        scenarios:
          bout:
            cast: [red, blue]
            do: [at_once: [{RED}, {BLUE}], let lucky = d4 <= luck]
            report: {{wins: reds == blues and (reds or lucky)}}
    """)
    found = scathe.tune(rules, "bout", {"luck": "1..4"}, "wins=50%", against="blue")
    assert found.to_json()["against"] == "blue"
    assert (found.settings, found.reached) == ({"luck": "4"}, pytest.approx(1 / 2))
    values = [each["value"] for each in found.to_json()["points"]]
    assert values == pytest.approx([1 / 5, 2 / 6, 3 / 7, 4 / 8])
    assert scathe.tune(rules, "bout", {"luck": "1..4"}, "wins=50%").settings == {"luck": "2"}


def test_the_command_gives_words_rules_a_table_and_a_picture(cli, tmp_path):
    game, rules, picture = FOLDER / "three-guards.yaml", tmp_path / "mix.yaml", tmp_path / "o.svg"
    asked = ["best", game, "--max", "red_wins", "--for", "red", "--against", "blue", "--options"]
    told = cli(*asked, "--set", "full_health=2", "--write", rules, "--plot", picture).out
    assert "shove is never needed" in told and "The best opening for blue is" in told
    assert "pick([" in rules.read_text("utf-8") and "worth" in picture.read_text("utf-8")
    assert "stance for red: worth,shove" in cli(*asked, "--only-best", "--csv").out


def test_a_side_of_several_has_plans_that_are_nearly_alike():
    """Two against two, where the fallen still declare. The bounds must meet all the same."""
    rules = rules_from("""
        enums: {move: [cut, parry, feint]}
        sheet: {plan: move, health: {type: int, default: 2, min: 0}}
        choices: {stance: {type: move, default: cut}}
        formulas:
          beats: if plan == cut then feint else if plan == feint then parry else cut
          foes: "[one for one in enemies where one.health > 0]"
        actions:
          declare: {do: [plan = choose(stance)]}
          strike:
            do:
              - when: health > 0 and count(foes) > 0
                do: [let foe = first(foes), {when: foe.plan == beats, do: foe.health -= d2}]
        profiles: {fighter: {}}
        scenarios:
          bout:
            cast: {a: {like: fighter, copies: 2}, b: {like: fighter, copies: 2}}
            sides: {red: [a], blue: [b]}
            repeat: [at_once: [call: everyone.declare], call: everyone.strike]
            until: sum(one.health for one in red) == 0 or sum(one.health for one in blue) == 0
            report: {wins: sum(one.health for one in red) > 0}
    """)
    found = duel(rules, only_best=True)
    assert found.error <= 1e-10 and 0.5 < found.best < 0.7
    assert len(found.opening["red"]) == 9 and "cut + parry" in found.opening["red"]
