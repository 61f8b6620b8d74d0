"""Trials played by native code, on every core. A trial that it cannot finish goes to Python."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache, partial

from scathe.analysis.exact.chain import Progress
from scathe.analysis.simulation.trials import TABULATED_WORK, PythonTrials, Tally
from scathe.backends.native.codegen import CodeGenerator
from scathe.backends.native.instance import FUEL, Compiled, Instance, Table
from scathe.backends.native.kernel.simulation import FULL_HEAP
from scathe.backends.native.recipes import recipe
from scathe.host import host
from scathe.host.interface import NoMemory, Pause, Trap
from scathe.ir.lowering.scenarios import most_rounds
from scathe.ir.passes.pipeline import Pipeline
from scathe.ir.slots import Layout
from scathe.semantics.dice.distributions import TooLarge, distribution
from scathe.support import limits
from scathe.syntax.dice import Pool

_SMALLEST_BLOCK, _LARGEST_BLOCK = 2_000, 1_000_000
_UNFINISHED_TRIALS = 2_000
_MOST_ENTRIES = 2_000_000
_PILOT_TRIALS, _PILOT_FUEL = 200, 1_000_000
_FUEL_WORK = 0.0003


def play_trials(
    player: "Player", trials: int, seed: int, progress: Progress | None
) -> Tally | None:
    """None if too many never end, since each of those is played to the limit of rounds."""
    size = min(max(-(-trials // (2 * host().cores())), _SMALLEST_BLOCK), _LARGEST_BLOCK)
    tally, blocks = Tally(), (range(trials)[at : at + size] for at in range(0, trials, size))
    jobs = [partial(player.play, seed, block) for block in blocks]
    results = host().spread(jobs, lambda done: progress(done, trials) if progress else None)
    # Blocks are taken in order, so the first failure is always the same one.
    with closing(results):
        for block in results:
            tally.add(block)
            if tally.unfinished > _UNFINISHED_TRIALS:
                return None
    return tally


class Player:
    """A block's tally depends on nothing but the seed and the numbers of its trials."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        module, slots = pipeline.sliced
        self._compiled = Compiled(pipeline, CodeGenerator(module, Layout(slots)), ["play"])
        self._tabulate = lru_cache(maxsize=1024)(alias_table)
        self._python: PythonTrials | None = None
        self._python_lock = host().lock()

    def work_of(self, trials: int) -> float:
        """About the least that so many take, as an allowance counts it, from one short call."""
        with suppress(NoMemory), closing(self._start(0, lambda: None)) as instance, suppress(Trap):
            instance["Control.fuel"] = _PILOT_FUEL
            instance.call("play", _PILOT_TRIALS)
            fuel = (_PILOT_FUEL - instance["Control.fuel"]) / max(1, instance["Trials.current"])
            return float(_FUEL_WORK * fuel * trials)
        return 0

    def play(self, seed: int, block: range, tell: Callable[[int], None]) -> Tally:
        tally, trial = Tally(), block.start

        def pause() -> None:
            tell(trial - block.start)

        def goes_on() -> bool:
            pause()
            return trial < block.stop and tally.unfinished <= _UNFINISHED_TRIALS

        try:
            while goes_on():
                with closing(self._start(seed, pause)) as instance:
                    while goes_on() and not _is_full(instance):
                        trial = self._play(instance, seed, trial, block.stop, tally, pause)
                    tally.add(_tally_of(instance))
        except NoMemory:
            while goes_on():
                self._take_over(seed, trial, [], tally, pause)
                trial += 1
        return tally

    def _start(self, seed: int, pause: Pause) -> Instance:
        instance = Instance(self._compiled, self._tabulate, pause)
        instance["Trials.seed"] = (seed + 2**63) % 2**64 - 2**63
        instance["Trials.most_rounds"] = (
            most_rounds(self._pipeline.scenario) or limits.STATED_ROUNDS
        )
        instance["Trials.most_turns"] = limits.STATED_ROUNDS
        return instance

    def _play(
        self, instance: Instance, seed: int, first: int, end: int, tally: Tally, pause: Pause
    ) -> int:
        """It gives the trial to go on from."""
        instance["Trials.current"], instance["Control.fuel"] = first, FUEL
        try:
            instance.call("play", end)
            return int(instance["Trials.current"])
        except Trap:
            trial: int = instance["Trials.current"]
        is_long = instance["Trials.rounds"] > limits.ROUNDS and not self._pipeline.scenario.rounds
        if is_long or instance["Trials.turns"] < 0:
            tally.unfinished += 1
        else:
            totals = list(instance.read("rolled", 0, instance["Trials.rolls"]))
            self._take_over(seed, trial, totals, tally, pause)
        return trial + 1

    def _take_over(
        self, seed: int, trial: int, totals: list[int], tally: Tally, pause: Pause
    ) -> None:
        """With the dice rolled so far. Fresh ones would favour the runs that stay small."""
        with self._python_lock:
            self._python = self._python or PythonTrials(self._pipeline, self._pipeline.sliced)
            self._python.random.seed(f"{seed} {trial}")
            self._python.play(tally, totals, watch=pause)


def _is_full(instance: Instance) -> bool:
    is_crowded = instance["Heap.top"] >= FULL_HEAP or instance.entries > _MOST_ENTRIES
    return bool(is_crowded or instance["Memory.is_full"])


def _tally_of(instance: Instance) -> Tally:
    words = instance.read("reports", 0, instance["Trials.reported"])
    reports = Counter({instance.report(word): instance.item("heap", word - 1) for word in words})
    return Tally(reports, instance["Trials.all_rounds"], instance["Trials.squared_rounds"])


def alias_table(pool: Pool) -> Table | None:
    """Each entry is equally likely, and stands for its own total or else its alias."""
    try:
        weights = distribution(pool, TABULATED_WORK)
    except TooLarge:
        return ([0, *words], [], []) if (words := recipe(pool)) else None
    totals, whole = list(weights), sum(weights.values())
    shares, aliases = [ways * len(totals) for ways in weights.values()], list(totals)
    short = [at for at, share in enumerate(shares) if share < whole]
    spare = [at for at, share in enumerate(shares) if share > whole]
    while short:
        at, giver = short.pop(), spare[-1]
        aliases[at] = totals[giver]
        shares[giver] -= whole - shares[at]
        if shares[giver] <= whole:
            spare.pop()
            short += [giver] * (shares[giver] < whole)
    return [len(totals), *totals], [0.0, *(share / whole for share in shares)], [0, *aliases]
