"""The search by simulation. Each rule that it finds is judged by solving the game under it."""

import json
from fractions import Fraction

import pytest

import scathe
from scathe.analysis.queries import best_found
from scathe.reports.answers.best import describe
from scathe.reports.blocks import Style
from scathe.reports.renderers.spreadsheets import figures_csv
from scathe.reports.renderers.terminal import text
from support import GAMES, rules_from

BRIDGE = scathe.load(GAMES / "troll-bridge.yaml")
RAID = """
    sheet: {health: {type: int, min: 0}, harm: int}
    formulas: {foes: "[c for c in enemies where c.health > 0]"}
    choices:
      target: {by: player, type: character, options: foes, default: first(foes)}
    actions:
      turn:
        do:
          if: health > 0 and any(foes) and d6 > 2
          then: [let foe = choose(target), foe.health -= harm]
    scenarios:
      s:
        cast:
          hero: {health: HERO, harm: 1}
          FOES
        sides: {good: [hero], bad: [a, b, c]}
        repeat: {call: everyone.turn}
        until: not any(hero.foes) or hero.health == 0
        report: {wins: hero.health > 0}
"""


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(best_found, "WORK", best_found.WORK // 40)


def search(rules, measure="wins", direction="max", name="s", **how):
    how = {"method": "estimate", "seed": 1, "trials": 20_000} | how
    return scathe.best(rules, name, measure, direction, **how)


def solved(rules, found, label="wins", name="s"):
    return scathe.odds(rules, name, settings=found.rule.choices, method="decimal").report[label]


def raid(hero, *foes):
    cast = (f"{who}: {{health: {h}, harm: {d}}}" for who, (h, d) in zip("abc", foes, strict=True))
    return rules_from(RAID.replace("HERO", str(hero)).replace("FOES", "\n          ".join(cast)))


def one_choice(choice, steps, report, more=""):
    return rules_from(f"""
        {more}
        choices: {{pick_one: {{by: player, {choice}}}}}
        scenarios: {{s: {{do: {steps[:-1]}, "let score = {report}"], report: {{wins: score}}}}}}
    """)


def test_it_keeps_most_of_a_known_gain_and_its_intervals_hold_the_truth():
    default, best = 0.612438553237, 0.685812061555  # by Storm
    found = search(BRIDGE, name="crossing")
    true = solved(BRIDGE, found, name="crossing")[True]
    assert (true - default) / (best - default) > 0.7
    assert found.interval[0] < true < found.interval[1]
    assert found.default_interval[0] < default < found.default_interval[1]
    assert found.is_clear
    assert "draughts > 0" in found.rule.choices["move"]  # as the options have it


def test_a_seed_repeats_it_on_any_number_of_cores(monkeypatch):
    from scathe.host import host

    first = search(BRIDGE, name="crossing")
    monkeypatch.setattr(type(host()), "cores", lambda self: 1)
    assert search(BRIDGE, name="crossing").to_json() == first.to_json()


@pytest.mark.parametrize(
    ("hero", "foes", "words"),
    [
        (12, [(5, 1), (3, 1), (1, 1)], "by lowest one.health"),
        (18, [(2, 1), (2, 4), (2, 2)], "by highest one.harm"),
        (135, [(2, 1), (3, 6), (12, 7)], "one.harm / max(1, one.health)"),
    ],
)
def test_it_chooses_a_target(hero, foes, words):
    """The least harm is taken by felling foes in the order of their harm for each hit point."""
    rules = raid(hero, *foes)
    found, top = search(rules), scathe.best(rules, "s", "wins", method="decimal")
    assert [*found.rule.choices] == ["good.target"]
    assert (solved(rules, found)[True] - top.default) / (top.best - top.default) > 0.9
    assert (
        words in found.rule.choices["good.target"] or "last(" in found.rule.choices["good.target"]
    )


def test_it_finds_a_move_that_only_sets_up_another():
    """The defaults never feint, so they never show that a second feint is wasted."""
    rules = scathe.load(GAMES / "two-sides" / "crossed-swords.yaml")
    found = search(rules, "red_wins", name="bout", characters=["red"])
    top = scathe.best(rules, "bout", "red_wins", characters=["red"], method="decimal")
    true = solved(rules, found, "red_wins", "bout")[True]
    assert (true - top.default) / (top.best - top.default) > 0.7


def test_it_reaches_into_played_scenarios():
    """The potion is kept for the harder bout unless the first is lost: 3/4 + 1/4 × 1/4."""
    rules = rules_from("""
        sheet: {potions: int}
        choices: {drink: {by: player, type: bool, inputs: {won: bool}, default: true}}
        scenarios:
          bout:
            inputs: {needs: {type: int, default: 2}}
            cast: [ogre, hero]
            do:
              - let won = d4 >= needs
              - when: hero.potions > 0 and choose(hero.drink(won))
                do: [hero.potions -= 1, won = true]
            report: {wins: won}
          s:
            cast: {hero: {potions: 1}, squire: {}}
            do: [{play: bout(2), as: one}, {play: bout(4), as: two}]
            report: {wins: one.wins and two.wins}
    """)
    assert solved(rules, search(rules))[True] == pytest.approx(13 / 16)


def test_it_picks_a_record_by_a_field():
    more = "records: {card: {fields: {rank: int, suit: int}}}"
    choice = "type: card, inputs: {hand: list of card}, options: hand, default: first(hand)"
    hand = ", ".join(["card(rank = d6, suit = d4)"] * 3)
    rules = one_choice(choice, f'["let c = choose(pick_one([{hand}]))"]', "c.rank", more)
    rule = "first(one for one in hand by highest one.rank)"
    assert search(rules).rule.choices == {"pick_one": rule}


def test_it_finds_a_threshold_on_an_input():
    """A second d10 is worth 5.5, so it is taken on a first of 5 or less, for a mean of 6.75."""
    steps = '[let got = d10, "let kept = if choose(pick_one(got)) then d10 else got"]'
    rules = one_choice("type: bool, inputs: {shown: int}, default: false", steps, "kept")
    found = search(rules)
    assert found.rule.choices == {"pick_one": "shown <= 5"}
    assert found.interval[0] < 6.75 < found.interval[1]
    assert search(rules, direction="min").rule.choices == {"pick_one": "shown > 5"}


def test_a_number_is_given_only_where_it_is_on_offer():
    """The nearest bid to 3 wins most, and the options stop short of it on a low roll."""
    choice = "type: int, inputs: {most: int}, options: 1..most, default: 1"
    rules = one_choice(choice, '["let bid = choose(pick_one(d6))"]', "d4 > abs(bid - 3)")
    assert solved(rules, search(rules))[True] == pytest.approx(Fraction(2 + 3 + 4 * 4, 24))


def test_a_fact_that_can_fail_is_left_alone():
    more = "sheet: {luck: int}\n        formulas: {share: 12 / luck}"
    steps = '[luck = d4 - 1, "let low = luck > 0 and share > 0", let bold = choose(pick_one)]'
    rules = one_choice(
        "type: bool, default: false", steps, "bold == (luck > 1) or (low and d20 == 1)", more
    )
    assert solved(rules, search(rules))[True] == 1


def test_defaults_that_cannot_be_bettered_are_kept_and_said_to_be():
    rules = one_choice(
        "type: bool, default: true", "[let bold = choose(pick_one)]", "bold and d2 == 1"
    )
    found = search(rules)
    assert (found.is_better, found.rule.choices) == (False, {"pick_one": "true"})
    assert found.best_found == found.default
    assert "The defaults are the best found" in text([], [describe(found, Style())], Style())


def test_runs_that_never_end_count_against_the_chooser():
    rules = rules_from("""
        sheet: {left: bool}
        choices: {leave: {by: player, type: bool, default: false}}
        scenarios:
          s: {repeat: [left = choose(leave)], until: left, report: {wins: left}}
    """)
    found = search(rules)
    assert (found.default, found.best_found, found.rule.choices) == (0, 1, {"leave": "true"})
    assert found.to_json()["never_ending_counts_as"] == 0


def test_it_can_lower_the_mean_of_rounds():
    found = search(BRIDGE, "mean_rounds", "min", "crossing")
    true = scathe.odds(BRIDGE, "crossing", settings=found.rule.choices, method="decimal")
    top = scathe.best(BRIDGE, "crossing", "mean_rounds", "min", method="decimal")
    assert (true.mean_rounds - top.default) / (top.best - top.default) > 0.9


def test_a_failure_under_another_answer_is_told():
    steps = '["let share = 1 / (if choose(pick_one) then d2 - 1 else 1)"]'
    with pytest.raises(scathe.ScatheError, match="under some way of choosing"):
        search(one_choice("type: bool, default: false", steps, "share > d2 - 1"))


def test_choosers_without_sides_are_not_played_as_one():
    rules = scathe.load(GAMES / "firefight.yaml")
    with pytest.raises(scathe.ScatheError, match="nothing says whose side"):
        search(rules, "crew_wins", name="four_on_four", trials=1_000)


def test_a_fight_that_does_not_fit_is_searched_and_never_called_best_play(
    monkeypatch,
):
    monkeypatch.setattr(scathe.support.limits, "GRAPH_EFFORT", 10_000)
    rules, told = scathe.load("fifth-edition"), []
    found = scathe.best(
        rules, "rash_or_wary", "wins", seed=1, trials=5_000, progress=lambda *now: told.append(now)
    )
    assert isinstance(found, scathe.BestFound)
    parts = [done for done, total in told if total]
    assert parts == sorted(parts) and parts[-1] == 100
    report = describe(found, Style())
    for shown in (text([], [report], Style()), figures_csv([report])):
        assert "the best found" in shown and "best play" not in shown
    assert "best" not in json.loads(json.dumps(found.to_json()))
    for how, advice in (
        ({"method": "decimal"}, "--method estimate"),
        ({"options": True}, "leave out --options"),
        ({"against": ["raiders"], "choices": ["target"]}, "leave out --against"),
    ):
        with pytest.raises(scathe.ScatheError, match="past the limit") as refusal:
            scathe.best(rules, "rash_or_wary", "wins", **how)
        assert advice in refusal.value.diagnostics[0].fix


def test_an_estimate_is_for_one_side():
    with pytest.raises(scathe.ScatheError, match="cannot work out two sides"):
        search(raid(5, (1, 1), (1, 1), (1, 1)), against=["bad"])
