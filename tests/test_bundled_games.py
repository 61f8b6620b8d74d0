"""Every bundled game is sound, and its fixed scenarios give what its rule text implies."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, product
from math import comb

import pytest

import scathe
from support import ROOT, loaded

GAMES = [game["id"] for game in scathe.rulesets()]


def report(game, scenario, label, **settings):
    return scathe.odds(loaded(game), scenario, settings=settings).report[label]


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def throws(count):
    return product(range(1, 7), repeat=count)


def test_each_game_is_found_under_its_own_id():
    assert sorted(path.name for path in (ROOT / "rulesets").iterdir()) == GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_game_checks_clean_and_its_examples_reach_every_row_and_branch(game):
    rules = loaded(game)
    examples = scathe.run_examples(rules)
    assert rules.source
    assert examples.results
    assert [str(found) for found in rules.warnings + examples.unreached] == []
    assert [f"{result.name}\n{result.failure}" for result in examples.failures] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_scenario_has_exact_or_decimal_odds_that_sum_to_one(game):
    assert loaded(game).scenarios
    for name in loaded(game).scenarios:
        found = scathe.odds(loaded(game), name, method="auto", trials=1)
        if found.method == "estimate":
            found = scathe.odds(loaded(game), name, method="decimal")
        assert found.method in ("exact", "decimal")
        for chances in found.report.values():
            total = sum(chances.values()) + found.unfinished
            assert total == (1 if found.method == "exact" else pytest.approx(1))


@cache
def simulated(game, scenario, **settings):
    return scathe.simulate(loaded(game), scenario, settings=settings, trials=2000, seed=1)


def estimate(game, scenario, label, **settings):
    found = simulated(game, scenario, **settings)
    return sum(outcome * chance for outcome, chance in found.report[label].items())


@pytest.mark.parametrize(
    ("game", "scenario", "label", "setting", "rising"),
    [
        ("fifth-edition", "ambush", "someone_dies", "goblins", [2, 4, 12]),
        ("fifth-edition", "ambush", "someone_dies", "darkness", [False, True]),
        ("fifth-edition", "ambush", "wins", "goblins", [12, 4, 2]),
        ("fifth-edition", "death_saves", "dies", "exhaustion", [0, 3, 6]),
        ("fifth-edition", "duel", "wins", "hero.exhaustion", [4, 0]),
        ("fifth-edition", "forced_march", "levels", "hours", [1, 4, 8]),
        ("four-degrees", "last_breaths", "dies", "wounded", [0, 1, 2, 3]),
        ("four-degrees", "last_breaths", "dies", "doomed", [0, 2, 4]),
        ("four-degrees", "last_breaths", "dies", "hero_points", [1, 0]),
        ("four-degrees", "on_fire", "dies", "drained", [0, 8]),
        ("four-degrees", "rat_cellar", "someone_falls", "rats", [1, 3, 12]),
        ("four-degrees", "rat_cellar", "wins", "dim_light", [True, False]),
        ("push-your-luck", "one_roll", "panics", "stress", [0, 4, 8]),
        ("push-your-luck", "ambush", "both_fight_on", "raiders", [6, 3, 1]),
        ("bolt-and-blade", "ally_aid", "dies", "delay", [0, 2, 5]),
        ("bolt-and-blade", "run_of_hits", "dies", "fate", [1, 0]),
        ("age-of-magic", "whole_battle", "dies", "casualties", [0, 60, 100]),
        ("status-effects", "one_check", "succeeds", "blind", [True, False]),
        ("gladiators", "one_weak_spot", "dies", "armour.torso", [5, 2, 0]),
        ("air-crew", "two_seater", "spins", "controls_fitted", [True, False]),
        ("ninja", "gauntlet", "survives", "potions", [0, 1, 2]),
    ],
)
def test_a_sweep_moves_the_way_that_a_designer_expects(game, scenario, label, setting, rising):
    figures = [estimate(game, scenario, label, **{setting: value}) for value in rising]
    assert all(low < high for low, high in pairwise(figures)), figures


def test_an_overrun_party_makes_all_its_death_saves():
    """Whoever wakes on a 20 is felled again, so each rolls until dead or stable."""
    dies, wakes = Fraction(3239, 8000), Fraction(1451, 8000)
    either = 1 - (1 - dies / (1 - wakes)) ** 2
    found = estimate("fifth-edition", "ambush", "someone_dies", goblins=12)
    assert found == pytest.approx(float(either), abs=0.04)  # massive damage adds about a point


def test_stress_helps_a_small_pool_and_harms_a_large_one():
    def succeeds(base, stress):
        return report("push-your-luck", "one_roll", "succeeds", base=base, stress=stress)[True]

    assert succeeds(2, 0) < succeeds(2, 2) > succeeds(2, 6)
    assert succeeds(6, 0) > succeeds(6, 1) > succeeds(6, 2)


def test_a_fall_counts_whether_or_not_the_character_drops_prone():
    """Two hits of 12d6 do at least 24 damage to 20 Vitality."""
    settings = {"falls_prone": False, "hits": 2, "damage_dice": 12}
    assert estimate("bolt-and-blade", "run_of_hits", "falls", **settings) == 1


def test_last_breaths_begin_with_a_fall_whatever_the_hit_points():
    dies = partial(report, "four-degrees", "last_breaths", "dies")
    assert dies(hit_points=20, temporary_hit_points=3) == dies()


@pytest.mark.parametrize("dc", [10, 12, 15])
def test_bleeding_out(dc):
    def dies(successes, failures):
        if failures >= 3 or successes >= 3:
            return Fraction(failures >= 3)
        passes, fails = (
            (20 - dc) * dies(successes + 1, failures),
            (dc - 2) * dies(successes, failures + 1),
        )
        return (passes + fails + dies(successes, failures + 2)) / 20

    assert report("bolt-and-blade", "bleed_out", "dies", death_save_dc=dc)[True] == dies(0, 0)


def test_two_death_saves_kill_only_with_a_natural_one(tmp_path):
    overlay = tmp_path / "short.yaml"
    overlay.write_text(
        "format: 1\nid: short\nextends: bolt-and-blade\nadd: {scenarios.bleed_out: {rounds: 2}}\n"
    )
    kills = sum(max(faces) < 10 and 1 in faces for faces in product(range(1, 21), repeat=2))
    assert scathe.odds(scathe.load(overlay), "bleed_out").report["dies"][True] == Fraction(
        kills, 400
    )


def stays_standing(spends):
    """Five d8 hits on 20 Vitality, with two Fate. `spends` lists the answers to choose between."""

    @cache
    def stands(hits, vitality, fate):
        if vitality <= 0 or hits == 0:
            return Fraction(vitality > 0)
        total = 0
        for hit in range(1, 9):
            total += max(
                stands(hits - 1, vitality - (hit // 2 if spent else hit), fate - spent)
                for spent in (spends(hit, vitality, fate) if fate else [False])
            )
        return total / 8

    return stands(5, 20, 2)


def test_fate_is_best_spent_neither_at_once_nor_at_the_last_moment():
    def stands(**settings):
        return report("bolt-and-blade", "when_to_spend_fate", "stands", **settings)[True]

    by_default = stays_standing(lambda hit, left, fate: [fate > 1 and hit // 2 < left <= hit])
    at_the_last = stays_standing(lambda hit, left, fate: [hit >= left])
    at_once = stays_standing(lambda hit, left, fate: [True])
    on_big_hits = stays_standing(lambda hit, left, fate: [hit >= 5])
    best = stays_standing(lambda hit, left, fate: [False, True])
    assert stands() == by_default
    assert stands(spend_fate_on_damage="amount >= vitality") == at_the_last
    assert stands(spend_fate_on_damage=True) == at_once
    assert stands(spend_fate_on_damage="amount >= 5") == on_big_hits
    assert by_default < at_the_last < at_once < on_big_hits < best


def test_leaving_at_a_serious_wound_means_never_fighting_with_a_disability():
    def dies(**settings):
        return report("age-of-magic", "whole_battle", "dies", turns=2, **settings)[True]

    assert dies() == dies(fight_ending_harms="[]")
    assert dies(withdraws_at="critical") < dies(withdraws_at="critical", fight_ending_harms="[]")


@pytest.mark.parametrize(
    ("strong", "vitals", "armour"), [(False, False, 0), (True, True, 0), (True, False, 4)]
)
def test_a_gladiators_injury_roll(strong, vitals, armour):
    tops = {
        2: "glancing",
        4: "harried",
        7: "flesh_wound",
        10: "deep_wound",
        12: "slow_kill",
        99: "killed",
    }
    totals = [sum(dice) + strong + 2 * vitals - armour for dice in throws(2)]
    expected = shares(tops[min(top for top in tops if total <= top)] for total in totals)
    settings = {"strong_blow": strong, "to_vitals": vitals, "armour_value": armour}
    assert report("gladiators", "injury_roll", "band", **settings) == expected


@pytest.mark.parametrize("markers", [0, 2, 5])
def test_hits_on_a_pilot(markers):
    boxes = {4: 1, 5: 1, 6: 2}
    expected = shares(sum(boxes.get(die, 0) for die in dice) >= 3 for dice in throws(markers))
    assert report("air-crew", "pilot_hits", "dies", markers=markers) == expected


def test_coming_round_takes_six_rounds():
    assert scathe.odds(loaded("gunfight"), "come_round").mean_rounds == 6


@pytest.mark.parametrize(
    ("value", "risked"), [(-6, 0), (-5, 0), (-8, 0), (-4, 2), (Fraction(-7, 2), 3), (20, 4)]
)
def test_fatal_wounds_in_battle(value, risked):
    results = [value - 3 * risked + sum(dice) for dice in throws(risked)]
    expected = shares((result <= -6) + (result <= -8) for result in results)
    found = report(
        "age-of-magic", "survival_roll", "fatal_wounds", basic_value=value, dice_risked=risked
    )
    assert found == expected


@pytest.mark.parametrize(
    ("celsius", "minutes", "soaked", "steps"),
    [
        (11, 100_000, False, 0),
        (10, 1440, False, 1),
        (1, 1439, False, 0),
        (0, 960, False, 2),
        (-10, 179, False, 2),
        (0, 30, True, 3),
        (-29, 40, False, 4),
        (-30, 60, False, 5),
    ],
)
def test_exposure_to_cold(celsius, minutes, soaked, steps):
    found = report(
        "status-effects", "exposure", "steps", celsius=celsius, minutes=minutes, soaked=soaked
    )
    assert found == {steps: 1}


def face_to_face(first, second, first_health, second_health):
    """The chance that whoever acts first wins. Each side is the odds of its damage in a turn."""

    @cache
    def wins(mine, theirs):
        def after(dealt, taken):
            return (
                1 if dealt >= theirs else 0 if taken >= mine else wins(mine - taken, theirs - dealt)
            )

        turns = [(a, b) for a, b in product(first, second) if a or b]
        return sum(first[a] * second[b] * after(a, b) for a, b in turns) / (
            1 - first[0] * second[0]
        )

    return wins(first_health, second_health)


def test_a_fifth_edition_duel():
    def damage(sides, armour):
        """Both attack at +5, and add 3 to their damage."""
        found, faces = Counter(), range(1, sides + 1)
        for natural, die, extra in product(range(1, 21), faces, faces):
            dealt = die + extra + 3 if natural == 20 else (die + 3) * (natural + 5 >= armour)
            found[dealt] += 1 / 20 / sides**2
        return found

    fighter, orc = damage(8, 13), damage(12, 18)
    leads = 21 / 40  # their Dexterity is the same, and the fighter takes a tie
    expected = leads * face_to_face(fighter, orc, 12, 15)
    expected += (1 - leads) * (1 - face_to_face(orc, fighter, 15, 12))
    found = scathe.odds(loaded("fifth-edition"), "duel", method="decimal")
    assert found.report["wins"][True] == pytest.approx(expected, abs=1e-9)


def test_a_forced_march():
    """With +2, hour n fails on 7 + n or less. From three levels, either of two dice will do it."""
    levels = {0: Fraction(1)}
    for hour in range(1, 5):
        after = Counter()
        for level, chance in levels.items():
            holds = Fraction(13 - hour, 20) ** (2 if level >= 3 else 1)
            after[level] += chance * holds
            after[level + 1] += chance * (1 - holds)
        levels = after
    assert report("fifth-edition", "forced_march", "levels") == levels


def degree(natural, bonus, dc):
    """From 0 for a critical failure to 3 for a critical success."""
    total = natural + bonus
    plain = (total > dc - 10) + (total >= dc) + (total >= dc + 10)
    return min(3, max(0, plain + (natural == 20) - (natural == 1)))


@pytest.mark.parametrize(
    ("critical", "wounded", "doomed"), [(False, 0, 0), (True, 0, 0), (False, 2, 0), (False, 1, 1)]
)
def test_recovery_checks(critical, wounded, doomed):
    limit = 4 - doomed
    dies = dict.fromkeys(range(-1, limit), 0.0) | {limit: 1.0, limit + 1: 1.0}
    for _, value in product(range(300), range(1, limit)):
        moves = [(2, 1, -1, -2)[degree(natural, 0, 10 + value)] for natural in range(1, 21)]
        dies[value] = sum(dies[value + move] for move in moves) / 20
    settings = {"by_critical": critical, "wounded": wounded, "doomed": doomed}
    found = report("four-degrees", "last_breaths", "dies", **settings)
    assert float(found[True]) == pytest.approx(dies[1 + critical + wounded], abs=1e-12)


@pytest.mark.parametrize("shields", [False, True])
def test_a_four_degrees_duel(shields):
    def damage(strikes, bonus, extra, armour):
        found = {0: 1.0}
        for strike in range(strikes):
            after = Counter()
            for before, natural, die in product(found, range(1, 21), range(1, 9)):
                times = max(0, degree(natural, bonus - 5 * strike, armour) - 1)
                after[before + times * (die + extra)] += found[before] / 160
            found = after
        return found

    warrior, brute = damage(3 - shields, 7, 4, 16), damage(3, 8, 3, 18 + 2 * shields)
    settings = {"raise_shield_now": "attacks_made > 1"} if shields else {}
    found = scathe.odds(loaded("four-degrees"), "duel", settings=settings, method="decimal")
    assert found.report["wins"][True] == pytest.approx(
        face_to_face(warrior, brute, 20, 28), abs=1e-9
    )


def test_the_engine_names_no_game():
    words = [
        "vitality",
        "medicae",
        "berserk",
        "hypotherm",
        "huskarl",
        "downed",
        "death save",
        "gladiator",
    ]
    for path in (ROOT / "engine" / "scathe").rglob("*"):
        if path.is_file() and path.parent.name != "__pycache__":
            text = path.read_text("utf-8").lower()
            assert [word for word in words if word in text] == [], path


@cache
def sixes_among(count):
    """The chance of each number of sixes on so many d6."""
    return {k: Fraction(comb(count, k) * 5 ** (count - k), 6**count) for k in range(count + 1)}


@cache
def stress_dice(count):
    """The chance of each number of sixes, with and without a 1 beside them."""
    found = []
    for sixes, chance in sixes_among(count).items():
        calm = Fraction(4, 5) ** (count - sixes)
        found += [(sixes, False, chance * calm), (sixes, True, chance * (1 - calm))]
    return found


@pytest.mark.parametrize(("base", "stress"), [(1, 0), (5, 2), (4, 6)])
def test_a_failed_roll_is_pushed_once(base, stress):
    def succeeds(level):
        """A 1 beside the six spoils it if a d6 plus stress is 9 or more."""
        holds = Fraction(sum(die + level < 9 for die in range(1, 7)), 6)
        no_one = Fraction(5, 6) ** level
        clean = no_one - Fraction(5, 6) ** base * Fraction(4, 6) ** level
        any_six = 1 - Fraction(5, 6) ** (base + level)
        return clean + (any_six - clean) * holds

    pushes = Fraction(5, 6) ** base * Fraction(4, 6) ** stress
    found = report("push-your-luck", "one_roll", "succeeds", base=base, stress=stress)
    assert found[True] == succeeds(stress) + pushes * succeeds(stress + 1)


def opens_the_door(answers, needed, tries):
    """Four base dice, with nobody else near. `answers` lists whether one may push a roll."""

    @cache
    def opens(needed, tries, stress=0, shaking=False, frozen=False):
        if needed <= 0 or tries == 0:
            return Fraction(needed <= 0)
        if frozen:
            return opens(needed, tries - 1, stress, shaking)

        @cache
        def settled(successes, panics, level):
            after = partial(opens, needed - successes, tries - 1, level)
            if not panics:
                return after(shaking)
            totals = range(level + 1, level + 7)
            goes_on = sum(after(shaking or total == 7) for total in totals if total <= 8)
            freezes = sum(total in (9, 10) for total in totals)
            return (goes_on + freezes * opens(needed, tries - 1, level, shaking, True)) / 6

        @cache
        def with_stress_dice(successes, count):
            return sum(
                q * settled(successes + extra, panics, stress + 1)
                for extra, panics, q in stress_dice(count)
            )

        def pushed(hits, stress_hits):
            return sum(
                p * with_stress_dice(hits + stress_hits + more, stress + 1 - stress_hits)
                for more, p in sixes_among(4 - shaking - hits).items()
            )

        total = 0
        for hits, p in sixes_among(4 - shaking).items():
            for stress_hits, panics, q in stress_dice(stress):
                total += (p * q) * max(
                    pushed(hits, stress_hits)
                    if push
                    else settled(hits + stress_hits, panics, stress)
                    for push in ([False] if panics else answers(hits + stress_hits))
                )
        return total

    return opens(needed, tries)


def test_pushing_is_best_done_neither_always_nor_only_on_a_failure():
    on_a_failure = opens_the_door(lambda successes: [successes == 0], 12, 8)
    always = opens_the_door(lambda successes: [True], 12, 8)
    by_thumb = opens_the_door(lambda successes: [successes <= 2], 12, 8)
    best = opens_the_door(lambda successes: [False, True], 12, 8)
    assert report("push-your-luck", "the_jammed_door", "escapes")[True] == on_a_failure
    found = scathe.best(loaded("push-your-luck"), "the_jammed_door", "escapes", only_best=True)
    assert found.best == pytest.approx(float(best), abs=1e-9)
    assert on_a_failure < always < by_thumb < best
