"""Every state of a scenario, cut at each roll, choice and round, and found by native code."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NoReturn

from scathe.analysis.allowance import Allowance, unbounded
from scathe.analysis.exact.chain import Progress
from scathe.analysis.exact.odds import SizeEstimate
from scathe.analysis.numeric.forecast import BYTE_WORK, EFFORT_WORK, VERDICT_WORK, Explored
from scathe.analysis.refusals import sample_size, too_many
from scathe.analysis.simulation.trials import BeyondWords, PythonTrials, Tally
from scathe.backends.native.instance import FUEL, Compiled, Instance, Table
from scathe.backends.native.kernel.base import PAUSED
from scathe.backends.native.kernel.graph import CHOICE, ENDING, ROLL
from scathe.backends.native.resumable import Frame, ResumableGenerator
from scathe.diagnostics import ScatheError, problem
from scathe.host.interface import NoMemory, Trap
from scathe.ir.passes.pipeline import Pipeline
from scathe.ir.slots import Layout, SlotKey
from scathe.semantics.dice.distributions import TooLarge
from scathe.support import limits
from scathe.syntax.dice import Pool

_EXPORTS = (
    *("find_start", "explore", "bytes_held", "survey", "met_by", "end_search", "unpack"),
    *("parent_of", "value_toward", "find_components", "begin_flow", "flow", "forget_flow"),
)
_SEARCHING = (
    *("drop_leavers", "forget_leavers", "collapse_end_components", "make_space", "fix_replies"),
    *("begin_bounds", "bound_values", "is_sure_of", "follow_best", "drop_unused"),
)
# The work by the end of each stage. The first is too small to tell the size of the whole.
_STAGES = (5_000, 250_000, 900_000, VERDICT_WORK)
_LATER_STAGES = 3  # each is so many times the one before
_SURVEYED = 0.3  # of a stage
_NARROW = 1.1  # the most nodes for each that is expanded
_EXPLORED = 0.95  # of an allowance, which leaves some to solve with
_UNAFFORDABLE = "they take too long to find"
_LEAST_SLICE = 2_000
_START_WORK, _TEXT_WORK = 25_000, 0.35  # to compile the kernel, and a character of the rules
_WALK_WORK, _CALL_WORK = 0.1, 40  # a step of a survey, and a primitive that Python works out
_SURVEY_STEPS = 1 << 18
_SURVEY_DEPTHS = (0, 16, 64)
_NODE_BYTES = 50, 80  # apart from its key and edges, once solved: for odds, and for best play
_EXACT_WEIGHTS = 2**53


class StateGraph:
    """It is explored in stages of growing work. Nodes are numbered from 0, the start."""

    def __init__(
        self, pipeline: Pipeline, progress: Progress | None, allowance: Allowance | None = None
    ) -> None:
        """Raises `BeyondWords`. Anything that it does may raise `Spent`, given an `allowance`."""
        self.pipeline = pipeline
        self.allowance = allowance or unbounded()
        self.is_complete = False
        self._obstacle = ""  # why there are too many states, once that is known
        self.may_suffice = True  # whether nearly all runs may stay within what is explored
        self._fewest = 1
        self._progress = progress
        self.stage = 0
        self._paid = 0.0  # for exploring
        module, slots = pipeline.merged
        self._generator = ResumableGenerator(module, Layout(slots))
        self.choices = self._generator.choices  # by the numbers that the kernel has for them
        exports = _EXPORTS + _SEARCHING * bool(pipeline.search.choices)
        try:
            compiled = Compiled(pipeline, self._generator, exports)
            self.kernel = Instance(
                compiled, self._tabulate, on_call=partial(self.allowance.charge, _CALL_WORK)
            )
        except NoMemory:
            raise BeyondWords from None
        self.allowance.spent += _START_WORK + _TEXT_WORK * compiled.size
        self.kernel["Solver.slack"] = 1.0
        self.kernel["Search.node_bytes"] = _NODE_BYTES[bool(pipeline.search.choices)]

    @property
    def is_hopeless(self) -> bool:
        return bool(self._obstacle)

    @property
    def nodes(self) -> int:
        return int(self.kernel["Graph.nodes"])

    @property
    def size(self) -> SizeEstimate:
        is_too_large = self._obstacle not in ("", _UNAFFORDABLE)
        rounds = int(self.kernel["Graph.rounds"])
        return SizeEstimate(rounds, self.nodes, self.is_complete, is_too_large, self.sample)

    def run(self, function: str, *arguments: float) -> Any:
        """Call the kernel for something that may take long, until it no longer pauses."""
        while True:
            self.kernel["Control.fuel"] = FUEL
            try:
                result = self.kernel.call(function, *arguments)
            except Trap:
                if self.kernel["Memory.is_full"]:
                    raise self._out_of_memory() from None
                raise
            if result != PAUSED:
                return result
            if self._progress:
                self._progress(self.nodes, None)

    def _out_of_memory(self) -> ScatheError:
        entry = self.pipeline.scenario.entry
        message = f"the memory here ran out at {self.nodes:,} states of '{entry.name}'"
        return problem("limit", message, entry.span, "make it smaller, or ask for an estimate")

    def fits(self) -> bool:
        """Whether all of it is within the limits. It is explored until that is known.

        One that will not fit is told within a few seconds, and `refusal` says why.
        """
        while not (self.is_complete or self.is_hopeless):
            self.grow()
        return self.is_complete

    def grow(self) -> None:
        """One more stage. Raises `Unplayable` if the rules can fail."""
        later = max(0, self.stage + 1 - len(_STAGES))
        goal = _STAGES[self.stage - later] * _LATER_STAGES**later
        most = self._paid + _EXPLORED * max(0, self.allowance.left)
        # A survey is of no use in the first stage, or in the last that an allowance pays for.
        is_last, is_surveyed = goal >= most, self.stage and goal < most
        try:
            if not self.stage:
                self.run("find_start")
            self.run("forget_flow")
            self.stage += 1
            until = goal - _SURVEYED * (goal - self._paid) if is_surveyed else min(goal, most)
            self.is_complete = self._work_until(until, "explore")
            if self.is_complete:
                self.run("end_search")
            elif is_surveyed:
                self._survey(self._paid + _LEAST_SLICE if self._can_wait else goal)
            elif is_last:
                self._obstacle = _UNAFFORDABLE
        except Trap:
            self._hand_over()

    @property
    def _extent(self) -> Explored:
        counts = (self.kernel[f"Search.{name}"] for name in ("expanded", "depth", "effort"))
        expanded, depth, effort = counts
        held, fewest = self.run("bytes_held"), max(self._fewest, self.nodes)
        return Explored(self.nodes, max(1, expanded), depth, effort, held, fewest)

    @property
    def _can_wait(self) -> bool:
        """Whether a first survey may be a mere glance.

        Walks scatter the nodes, and all later work on a narrow graph then misses the cache. One is
        seldom refused so early, so this pays unless there is an allowance to save.
        """
        is_narrow = self.nodes < _NARROW * self.kernel["Search.expanded"]
        return self.stage == 2 and is_narrow and not self.allowance.is_bounded

    def _work_until(self, goal: float, function: str) -> bool:
        """Whether it came to its end. Effort and memory each get half of the work that is left."""
        is_over, now = False, self._extent
        while not is_over and now.work < goal and now.held < limits.GRAPH_BYTES:
            half = max(goal - now.work, _LEAST_SLICE) / 2
            most_bytes = min(now.held + int(half / BYTE_WORK), limits.GRAPH_BYTES)
            is_over = self.run(function, now.effort + int(half / EFFORT_WORK), most_bytes)
            now = self._extent
            self.allowance.spent += now.work - self._paid
            self._paid = now.work
            if now.effort > limits.GRAPH_EFFORT:
                break
        return bool(is_over)

    def _hand_over(self) -> NoReturn:
        """Python tells a failure of the rules from a number that is too large for a word."""
        python = PythonTrials(self.pipeline, self.pipeline.merged)
        python.random.seed(0)
        python.play(Tally(), self._way_to_trap(), lambda: None)
        raise BeyondWords

    def _survey(self, goal: float) -> None:
        """Random walks meet the same nodes less often the more there are: Chao's estimate."""
        before = self.nodes
        self.kernel["Survey.steps"] = _SURVEY_STEPS
        self._work_until(goal, "survey")
        steps = _SURVEY_STEPS - self.kernel["Survey.steps"]
        self.allowance.spent += _WALK_WORK * steps
        self.may_suffice = self.nodes - before <= steps // 50
        for depth in _SURVEY_DEPTHS:
            once, twice = (self.run("met_by", walks, depth) for walks in (1, 2))
            self._fewest = max(self._fewest, once + once**2 // (2 * twice + 2))
        extent = self._extent
        is_dear = extent.least_work > self._paid + 1.5 * self.allowance.left
        self._obstacle = extent.obstacle() or _UNAFFORDABLE * is_dear

    def _way_to_trap(self) -> list[int]:
        """The total of each roll, and the place of each answer."""
        call, kinds = self.kernel.call, self.kernel.read("kinds", 0, self.nodes)
        node, values = self.kernel["Search.current"], []
        if node >= 0 and kinds[node] in (ROLL, CHOICE):
            values.append(self.kernel["Search.value"])
        while node > 0:
            child, node = node, call("parent_of", node)
            if kinds[node] in (ROLL, CHOICE):
                values.append(call("value_toward", node, child))
        return values[::-1]

    def _tabulate(self, pool: Pool) -> Table | None:
        with suppress(TooLarge):
            weights = self.allowance.distribution(pool)
            whole = sum(weights.values())
            if whole <= _EXACT_WEIGHTS:
                return [len(weights), *weights], [whole, *weights.values()], []
            # Each chance is rounded, and so is each sum of them.
            self.kernel["Solver.slack"] = max(self.kernel["Solver.slack"], len(weights) + 1.0)
            return [len(weights), *weights], [1.0, *(w / whole for w in weights.values())], []
        return None

    def _unpacked(self, node: int) -> list[int]:
        return list(self.kernel.read("unpacked", 0, self.kernel.call("unpack", node)))

    def endings(self) -> dict[int, int]:
        """The nodes where a run ends, each with the word of its report."""
        pairs = self.kernel.read("endings", 0, self.kernel["Search.endings"]).tolist()
        return dict(zip(pairs[::2], pairs[1::2], strict=True))

    def slots_at(self, node: int) -> dict[tuple[SlotKey, int], Any]:
        """By slot and character."""
        layout = self._generator.layout
        places = layout.places(self.pipeline.characters)
        personal = len(places) - len(layout.shared)
        words = zip(places[personal:] + places[:personal], self._unpacked(node), strict=False)
        return {place: self.decode(word, layout.slots[place[0]]) for place, word in words}

    def stop_at(self, node: int) -> tuple[Frame, int, dict[object, Any]]:
        """What the rules stopped at, what for, and the variables that are live there."""
        *stack, number, subject = self._unpacked(node)
        frame = self._generator.frames[number]
        words = zip(frame.saved[::-1], stack[::-1], strict=False)
        return frame, subject, {each: self.decode(word, each.type) for each, word in words}

    def decode(self, word: int, type_: Any) -> Any:
        return self.kernel.words.decode(word, type_, self.kernel.items_of)

    def sample(self, size: int) -> list[dict[tuple[SlotKey, int], Any]]:
        """The slots of some nodes, spread over all that are found."""
        spread = Random(0).sample(range(self.nodes), min(size, self.nodes))
        return [self.slots_at(node) for node in spread if self.kernel.item("kinds", node) != ENDING]

    def refusal(self, what: str, instead: str) -> ScatheError:
        name = self.pipeline.scenario.entry.name
        message = f"the {what} of '{name}' are past the limit of states: {self._obstacle}"
        return too_many(self.pipeline, message, self.sample(sample_size(self.pipeline)), instead)
