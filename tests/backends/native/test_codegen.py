"""Native code agrees with Python and with the oracle, and hands over what it cannot do."""

import json
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import scathe
from oracle import agreement
from oracle.dice import Failure
from oracle.random_rules import SCENARIOS, random_ruleset
from scathe.analysis.methods import Solving
from scathe.analysis.simulation import estimates, native_trials
from scathe.analysis.simulation.trials import PythonTrials, Tally
from scathe.backends.native.codegen import CodeGenerator
from scathe.backends.native.instance import FUEL, Compiled, Instance
from scathe.host import host
from scathe.host.interface import Trap
from scathe.ir.passes.pipeline import Pipeline
from scathe.ir.slots import Layout
from scathe.support import limits
from support import GAMES, rules_from

SEEDS = range(100, 125)


@cache
def generated(seed):
    return scathe.inspect("random.yaml", content=random_ruleset(seed)).rules


@pytest.fixture
def one_by_one(monkeypatch):
    monkeypatch.setattr(estimates, "_BULK_WORK", 0)


def assert_within(found, report, unfinished=0):
    assert found.error <= 1e-9
    assert abs(Fraction(found.unfinished) - unfinished) <= found.error
    for label, chances in report.items():
        for outcome in {*chances, *found.report[label]}:
            assert (
                abs(Fraction(found.report[label][outcome]) - chances.get(outcome, 0)) <= found.error
            )


def test_decimal_odds_are_within_their_error_of_the_oracle(monkeypatch):
    monkeypatch.setattr(Solving, "_rounded", lambda *_: pytest.fail("Python answered"))
    compared = 0
    for seed, name in product(filter(generated, SEEDS), SCENARIOS):
        exact = agreement.brute_force(generated(seed), name)
        if isinstance(exact, Failure):
            with pytest.raises(scathe.ScatheError) as caught:
                scathe.odds(generated(seed), name, method="decimal")
            assert caught.value.trace is not None
        elif exact:
            found = scathe.odds(generated(seed), name, method="decimal")
            assert_within(found, exact.report, exact.unfinished)
            assert found.mean_rounds == pytest.approx(exact.mean_rounds)
            compared += 1
    assert compared > len(SEEDS)


def native_runs(pipeline, trials):
    """The dice and the report of each trial that native code finishes."""
    module, slots = pipeline.sliced
    compiled = Compiled(pipeline, CodeGenerator(module, Layout(slots)), ["play"])
    for trial in range(trials):
        instance = Instance(compiled, native_trials.alias_table)
        instance["Trials.current"], instance["Trials.most_rounds"] = trial, 200
        instance["Control.fuel"] = FUEL
        try:
            instance.call("play", trial + 1)
            totals = list(instance.read("rolled", 0, instance["Trials.rolls"]))
            yield totals, instance.report(instance.item("reports", 0))
        except Trap:
            pass
        instance.close()


def assert_runs_agree(rules, name, trials):
    pipeline = Pipeline(rules.program, rules.program.scenarios[name])
    python, finished = PythonTrials(pipeline, pipeline.sliced), 0
    for totals, report in native_runs(pipeline, trials):
        python.play(tally := Tally(), totals, lambda: None)
        assert (list(tally.reports), python.given) == ([report], [])
        finished += 1
    return finished


def test_the_same_dice_give_the_same_report_in_both_back_ends():
    finished = 0
    for seed in filter(generated, SEEDS):
        finished += assert_runs_agree(generated(seed), SCENARIOS[seed % len(SCENARIOS)], 8)
    assert finished > 4 * len(SEEDS)


@pytest.mark.parametrize(
    ("game", "name"),
    [(GAMES / "firefight.yaml", "four_on_four"), ("age-of-magic", "whole_battle")],
)
def test_whole_games_stay_in_native_code(game, name):
    assert assert_runs_agree(scathe.load(game), name, 30) == 30


@pytest.mark.parametrize("base", [2**30, 2**31, 2**53, 2**62, 2**63, 2**64])
@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("base + die", lambda base, die: base + die),
        ("-base - die", lambda base, die: -base - die),
        ("(base - 3) * die", lambda base, die: (base - 3) * die),
        ("(base + die) / 3", lambda base, die: Fraction(base + die, 3)),
        ("-3 / (base + die) + 1", lambda base, die: Fraction(-3, base + die) + 1),
        ("mod(3 - base, die - 5)", lambda base, die: (3 - base) % (die - 5)),
    ],
)
def test_numbers_near_the_end_of_a_word_are_right(base, text, meaning, one_by_one):
    rules = rules_from(f"""
        sheet: {{base: {{type: int, default: {base - 2}}}}}
        scenarios:
          s: {{do: [let die = d4], report: {{value: "{text}"}}}}
    """)
    values = [meaning(base - 2, die) for die in (1, 2, 3, 4)]
    chances = {value: Fraction(values.count(value), 4) for value in values}
    assert_within(scathe.odds(rules, "s", method="decimal"), {"value": chances})
    assert scathe.simulate(rules, "s", 60, 1).report["value"].keys() == chances.keys()


def test_trials_that_python_takes_over_keep_their_dice(one_by_one):
    """Rolling afresh after an overflow would make the large outcome 1 in 4."""
    rules = rules_from("""
        sheet: {x: {type: int, default: 1000000000000}}
        scenarios:
          s: {do: ["x = x * (if d2 == 1 then x else 1)"], report: {large: x > 1000000000000}}
    """)
    assert scathe.simulate(rules, "s", 1000, 1).report["large"][True] == pytest.approx(
        0.5, abs=0.06
    )


@pytest.mark.parametrize("sides", [10**6, 10**12])
def test_a_slow_chain_is_within_its_error(sides):
    """Round a ring of 50, each step has one chance in `sides` to end."""
    exit_ = " and ".join(["d1000 == 1"] * (len(str(sides)) // 3))
    rules = rules_from(f"""
        sheet: {{place: int, over: bool}}
        scenarios:
          s:
            repeat:
              - if: {exit_}
                then: [over = true]
                else: ["place = mod(place + 1, 50)"]
            until: over
            report: {{first: place == 0}}
    """)
    chance = Fraction(1, sides) / (1 - (1 - Fraction(1, sides)) ** 50)
    found = scathe.odds(rules, "s", method="decimal")
    assert_within(found, {"first": {True: chance, False: 1 - chance}})
    assert found.mean_rounds == pytest.approx(sides)


def test_a_long_fair_walk_ends_in_proportion():
    rules = rules_from("""
        sheet: {purse: {type: int, default: 5000}}
        scenarios:
          s:
            repeat: [purse += 2 * d2 - 3]
            until: purse in [0, 20000]
            report: {wins: purse > 0}
    """)
    found = scathe.odds(rules, "s", method="decimal")
    assert_within(found, {"wins": {True: Fraction(1, 4), False: Fraction(3, 4)}})
    assert found.mean_rounds == pytest.approx(5000 * 15000)


def test_runs_that_never_end_are_told_apart():
    rules = rules_from("""
        sheet: {fate: int, flip: bool}
        scenarios:
          s:
            repeat: [flip = not flip, "fate = if fate in 0..1 then d4 else fate"]
            until: fate == 4
            report: {odd: flip}
    """)
    found = scathe.odds(rules, "s", method="decimal")
    assert_within(found, {"odd": {True: Fraction(4, 15), False: Fraction(1, 15)}}, Fraction(2, 3))
    assert found.mean_rounds is None


def test_endless_states_that_grow_ever_less_likely_are_answered():
    rules = rules_from("""
        sheet: {tries: int, done: bool}
        scenarios:
          s:
            repeat: [tries += 1, done = d6 == 6]
            until: done
            report: {odd: "mod(tries, 2) == 1"}
    """)
    found = scathe.odds(rules, "s", method="auto")
    assert_within(found, {"odd": {True: Fraction(6, 11), False: Fraction(5, 11)}})


def test_a_walk_that_may_go_any_distance_is_answered():
    """The chance p of stopping on 0 from 1 has 4p = 0 + 1 + p + (p² + 1 - p)."""
    rules = rules_from("""
        sheet: {purse: {type: int, default: 1}}
        scenarios:
          s: {repeat: [purse += d4 - 3], until: purse <= 0, report: {broke: purse == 0}}
    """)
    found = scathe.odds(rules, "s", method="auto")
    assert found.report["broke"][True] == pytest.approx(2 - 2**0.5, abs=found.error)


def large_cases():
    cases = json.loads((GAMES / "large.json").read_text(encoding="utf-8"))
    return [case for case in cases if not case.get("stretch")]


@pytest.mark.parametrize("case", large_cases(), ids=lambda case: "-".join(case["set"].values()))
def test_large_fights_match_their_known_odds(case):
    rules = scathe.load(GAMES / case["game"])
    found = scathe.odds(rules, case["scenario"], settings=case["set"], method="decimal")
    assert abs(found.report[case["label"]][True] - case["default"]) <= found.error <= 1e-9


def test_auto_takes_the_first_method_that_fits():
    def method(game, name):
        return scathe.odds(scathe.load(GAMES / game), name, method="auto", trials=100).method

    assert method("ogre-duel.yaml", "bleed_out") == "exact"
    assert method("ogre-duel.yaml", "ogre_duel") == "decimal"
    assert method("firefight.yaml", "four_on_four") == "estimate"


def test_a_refusal_names_a_change_that_helps():
    with pytest.raises(scathe.ScatheError) as caught:
        scathe.odds(scathe.load(GAMES / "ogre-duel.yaml"), "ogre_duel")
    assert "--method decimal" in caught.value.diagnostics[0].fix
    rules = rules_from("""
        sheet: {tale: list of int, health: {type: int, default: 60}}
        scenarios:
          s:
            repeat: [let blow = d6, tale += blow, health -= blow]
            until: health <= 0
            report: {overkill: health < 0, story: tale}
    """)
    with pytest.raises(scathe.ScatheError) as caught:
        scathe.odds(rules, "s", method="decimal")
    assert "multiply by tale" in caught.value.diagnostics[0].message
    assert "leave that report out" in caught.value.diagnostics[0].fix


def test_a_seed_gives_one_result_on_any_number_of_cores(monkeypatch):
    rules, found = scathe.load(GAMES / "warband.yaml"), []
    for cores in (1, 3):
        monkeypatch.setattr(type(host()), "cores", lambda self, cores=cores: cores)
        found.append(scathe.simulate(rules, "last_stand", 9000, 7))
    assert found[0] == found[1]
    assert found[0].report["holds"][True] == pytest.approx(0.8457, abs=0.015)


@pytest.mark.parametrize("method", ["decimal", "estimate"])
def test_progress_can_stop_native_work(method):
    def stop(done, total):
        raise KeyboardInterrupt

    rules, size = scathe.load(GAMES / "troll-bridge.yaml"), {"knight_max": 900, "troll_max": 900}
    with pytest.raises(KeyboardInterrupt):
        scathe.odds(
            rules, "crossing", settings=size, method=method, trials=limits.TRIALS, progress=stop
        )


def test_small_work_never_loads_native_code():
    script = """
import sys
from scathe.cli.main import main
for words in (["check"], ["run", "take_damage", "amount=3"], ["odds", "bleed_out"]):
    assert main([words[0], "bolt-and-blade", *words[1:]]) == 0
assert "wasmtime" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_table_that_rolls_itself_again_for_ever_is_a_failure():
    rules = rules_from("""
        sheet: {stuck: bool}
        tables:
          loop:
            roll: min(d2, if stuck then 1 else 2)
            rows: {1: {do: [stuck = true, roll: loop]}, 2: Out.}
        scenarios: {s: {do: [roll: loop], report: {stuck: stuck}}}
    """)
    with pytest.raises(scathe.ScatheError, match="a reroll that never ends"):
        scathe.odds(rules, "s", method="decimal")


def test_dice_too_many_to_tabulate_are_thrown(one_by_one):
    for dice, mean in (("900d100000", 900 * 50000.5), ("keep_highest(900d1000, 450)", 337_600)):
        found = scathe.expression_odds(dice, method="estimate", trials=200, seed=1)
        assert found.report["result"].mean() == pytest.approx(mean, rel=0.006)


def test_a_tally_that_runs_away_is_named():
    rules = rules_from("""
        sheet: {purse: {type: int, default: 3}}
        scenarios:
          s: {repeat: [purse += d4 - 2], until: purse <= 0, report: {broke: purse == 0}}
    """)
    with pytest.raises(scathe.ScatheError, match="if purse keeps growing, give it a 'max'"):
        scathe.odds(rules, "s", method="decimal")


@pytest.mark.parametrize(("claim", "passes"), [("3.04%", True), ("3.10%", False)])
def test_an_example_in_percentages_may_be_met_in_decimals(claim, passes):
    text = (GAMES / "ogre-duel.yaml").read_text(encoding="utf-8")
    text += f"examples:\n  duel: {{scenario: ogre_duel, odds: {{dies: {claim}}}}}\n"
    (result,) = scathe.run_examples(scathe.load("ogre.yaml", content=text)).results
    assert (result.failure is None) == passes
    assert passes or "but found 3.0383%" in result.failure.message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits addresses in this way")
def test_native_code_answers_where_addresses_are_limited():
    script = f"""
import resource, scathe
from scathe.analysis.methods import Solving
from scathe.analysis.simulation.trials import PythonTrials
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
Solving.exact = PythonTrials.play = None
rules = scathe.load({str(GAMES / "warband.yaml")!r})
assert 0.75 < scathe.simulate(rules, "last_stand", 400, 1).report["holds"][True] < 0.93
odds = scathe.odds(scathe.load("bolt-and-blade"), "bleed_out", method="decimal")
assert abs(odds.report["dies"][True] - 3239 / 8000) <= odds.error
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
