"""Whole fights against hand-written WebAssembly and Storm, in CPU time over all threads."""

from collections.abc import Callable
from functools import partial
from math import sqrt

from contenders import handwritten_warband, storm
from timing import GAMES, SCATHE, Timed, best, duration, process, report, require, succeeded, timed

import scathe

TRIALS = 500_000
WARBAND_HOLDS = 0.84569727609  # solved apart from scathe, in tests/games/large.json
BRIDGE = GAMES / "troll-bridge.yaml"
MOST_GROWTH, GOAL_GROWTH = 15, 10
CROWD = """
format: 1
id: crowd
constants: {size: 20}
sheet: {health: {type: int, default: 30, min: 0}, friend: character}
conditions:
  down: {while: health == 0, triggers: {gained: [gain: marked]}}
  marked: {}
profiles: {anyone: {}}
actions:
  suffer: {do: [health -= d6]}
scenarios:
  hail:
    cast: {one: {like: anyone, copies: size}}
    repeat: [call: everyone.suffer]
    rounds: 9
    report: {fallen: count(c for c in everyone where c.marked)}
"""
CAMPAIGNS = """
format: 1
id: campaigns
extends: fifth-edition
scenarios:
  fresh_each_time:
    do: let won = 0
    repeat: [{play: ambush, as: fight}, {when: fight.wins, do: won += 1}]
    rounds: 10
    report: {victories: won}
  one_party:
    cast: {hero: {like: fighter}, healer: {like: cleric}}
    do: let fit = true
    repeat:
      - healer.potions = 1
      - {play: ambush, as: fight}
      - fit = fight.wins and not fight.someone_dies
      - for: c in everyone where fit
        do: [c.hit_points += 1, call: c.long_rest]  # nobody rests at 0
    until: not fit
    rounds: 10
    report: {goes_on: fit}
"""


def measure() -> None:
    _simulation()
    _campaigns()
    _against_storm()
    _growth()
    _commands()


def _faster(work: str, figures: str, ratio: float, floor: float, goal: float) -> None:
    reached = "reached" if ratio >= goal else "not reached"
    report(
        work,
        f"{figures}; {ratio:.2f}× as fast",
        f"goal {goal} {reached}; floor {floor:.2g}",
        ratio >= floor,
    )


def _trials(game: str, scenario: str) -> Timed:
    return timed(scathe.simulate, scathe.load(GAMES / f"{game}.yaml"), scenario, TRIALS, 1)


def _is_near(share: float, chance: float) -> bool:
    """Within five standard errors, if both are estimates."""
    return abs(share - chance) < 5 * sqrt(2 * chance * (1 - chance) / TRIALS) + 5 / TRIALS


def _simulation() -> None:
    ours, theirs = best(
        3, partial(_trials, "warband", "last_stand"), partial(timed, handwritten_warband, TRIALS)
    )
    shares = [count / TRIALS for count in theirs.result]
    require(_is_near(shares[0], WARBAND_HOLDS), "the hand-written trials stray from the odds")
    for left, share in enumerate(shares):
        found = ours.result.report["goblins_left"][left]
        require(_is_near(found, share), f"the trials disagree on {left} goblins left")
    figures = f"{TRIALS / ours.seconds:,.0f} a second; by hand {TRIALS / theirs.seconds:,.0f}"
    report("warband trials", f"{figures}; {ours.seconds / theirs.seconds:.1f}× as long")
    (ours,) = best(2, partial(_trials, "firefight", "four_on_four"))
    report("firefight trials", f"{TRIALS / ours.seconds:,.0f} a second")


def _campaigns() -> None:
    """Fights a second. One party's campaign ends early if it loses, so its fights are counted."""
    rules, sessions = scathe.load("campaigns.yaml", content=CAMPAIGNS), 50_000
    runs = ("ambush", 10 * sessions), ("fresh_each_time", sessions), ("one_party", sessions)
    alone, *played = best(2, *(partial(timed, scathe.simulate, rules, *run, 1) for run in runs))
    wins = played[0].result.report["victories"].mean() / 10
    require(_is_near(wins, alone.result.report["wins"][True]), "a played fight has other odds")
    pace = 10 * sessions / alone.seconds
    for work, run in zip(("ten sessions, fresh", "ten sessions, one party"), played, strict=True):
        own = run.result.mean_rounds * sessions / run.seconds
        _faster(work, f"{own:,.0f} fights a second; singly {pace:,.0f}", own / pace, 0.5, 0.5)


def _size(knight: int, troll: int, flask: int) -> dict[str, int]:
    return {"knight_max": knight, "troll_max": troll, "flask": flask}


def _decimal(*size: int) -> Timed:
    ask = partial(scathe.odds, settings=_size(*size), method="decimal")
    return timed(ask, scathe.load(BRIDGE), "crossing")


def _best(*size: int) -> Timed:
    ask = partial(scathe.best, settings=_size(*size), only_best=True)
    return timed(ask, scathe.load(BRIDGE), "crossing", "wins")


def _against_storm() -> None:
    _best(12, 15, 1)  # start-up is left out, as it is for Storm
    ours, theirs = best(5, partial(_decimal, 300, 380, 4), partial(storm, 300, 380, 4))
    _versus("decimals, 300, 380, 4", ours, ours.result.report["wins"][True], theirs)
    ours, theirs = best(5, partial(_best, 100, 130, 3), partial(storm, 100, 130, 3, "best"))
    _versus("best play, 100, 130, 3", ours, ours.result.best, theirs)


def _versus(work: str, ours: Timed, chance: float, theirs: Timed) -> None:
    require(abs(chance - theirs.result) < 2e-6, f"{work} differs from Storm")
    figures = f"{duration(ours.seconds)}; Storm {duration(theirs.seconds)}"
    _faster(work, figures, theirs.seconds / ours.seconds, 1, 2)


def _growth() -> None:
    _tenfold("ten times the states", partial(_decimal, 200, 200, 1), partial(_decimal, 632, 632, 1))
    rules = scathe.load("crowd.yaml", content=CROWD)
    small, large = (partial(scathe.simulate, settings={"size": size}) for size in (20, 200))
    _tenfold(
        "ten times the cast",
        *(partial(timed, each, rules, "hail", 20_000, 1) for each in (small, large)),
    )


def _tenfold(work: str, *sizes: Callable[[], Timed]) -> None:
    small, large = (each.seconds for each in best(3, *sizes))
    reached = "reached" if large / small <= GOAL_GROWTH else "not reached"
    figures = f"{duration(small)} to {duration(large)}; {large / small:.1f}× as long"
    report(
        work,
        figures,
        f"goal {GOAL_GROWTH} {reached}; at most {MOST_GROWTH}",
        large / small <= MOST_GROWTH,
    )


def _commands() -> None:
    """Whole commands, by the clock."""
    ogre = "odds", GAMES / "ogre-duel.yaml", "ogre_duel"
    (run,) = best(3, partial(succeeded, *SCATHE, *ogre))
    require("3.04%" in run.output, "the ogre duel has other odds")
    report("the ogre duel, by auto", duration(run.seconds), "about 2 s", run.seconds < 2.5)
    firefight = "odds", GAMES / "firefight.yaml", "four_on_four", "--method", "decimal"
    for work, words in (
        ("refusing fractions", (*ogre, "--json")),
        ("refusing decimals", firefight),
    ):
        (run,) = best(3, partial(process, *SCATHE, *words))
        require("past the limit" in run.output, f"{work} gave an answer")
        report(work, duration(run.seconds), "about 2 s", run.seconds < 2.5)
    for work, most, words in (
        (
            "2 million round states",
            1500,
            ("odds", "knight_max=1415", "troll_max=1415", "--method", "decimal"),
        ),
        (
            "all of best, 300, 380, 4",
            2000,
            ("best", "knight_max=300", "troll_max=380", "flask=4", "--max", "wins"),
        ),
    ):
        run = succeeded(*SCATHE, words[0], BRIDGE, "crossing", *words[1:])
        report(
            work,
            f"{duration(run.seconds)}; {run.megabytes:.0f} MB",
            f"under {most} MB",
            run.megabytes < most,
        )
