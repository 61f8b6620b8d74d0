"""Saying why odds are out of reach, and what would bring them within it."""

from collections import defaultdict
from typing import Any

from scathe.diagnostics import ScatheError, advice, problem
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.passes.pipeline import Pipeline
from scathe.ir.slots import SlotKey
from scathe.semantics.types import DICE, INT, POOL, blank_value
from scathe.support.wording import listing

State = dict[tuple[SlotKey, int], Any]

_SAMPLE = 600  # states, from which the causes are read
_NAMED = 4
_MOST_REPORTS = 8
_EXPLODING = ("explode", "explode_on", "explode_pool", "explode_pool_on", "penetrate")
_DEEP = 10  # explosions, past which a die's totals are mostly ones that nobody will see


def sample_size(pipeline: Pipeline) -> int:
    """A large cast has long states, and each of its characters shows the same causes."""
    return max(_SAMPLE // 15, min(_SAMPLE, 2 * _SAMPLE // pipeline.characters))


def estimate_instead(command: str) -> str:
    return "for an estimate, " + advice.ask("simulate", command)


def too_long(pipeline: Pipeline, states: int, instead: str) -> ScatheError:
    entry = pipeline.scenario.entry
    message = (
        f"the exact odds of '{entry.name}' are past the limit of work: fractions take too long"
        f" over its {states:,} states"
    )
    fix = "for odds with a proved error, " + advice.use("method", "decimal") + "; "
    fix += estimate_instead(instead)
    return problem("limit", message, entry.span, _shorter_chains(pipeline) + fix)


def too_many(
    pipeline: Pipeline, what: str, sample: list[State], instead: str, may_fit: bool = False
) -> ScatheError:
    """`what` says which odds are past which limit, and `sample` has some of the states."""
    entry, fix = pipeline.scenario.entry, estimate_instead(instead)
    if may_fit:
        fix = "to follow far more states, " + advice.use("method", "decimal") + "; " + fix
    chains = _shorter_chains(pipeline)
    if not (spreads := _spreads(pipeline, sample)):
        return problem("limit", what, entry.span, chains + fix)
    worst = list(spreads)[:_NAMED]
    each = f" for each of {pipeline.characters} characters" * (pipeline.characters > 1)
    named = [f"{slot.name} ({len(spreads[slot]):,} values or more)" for slot in worst]
    remedy = _remedy(pipeline, worst[0], len(spreads[worst[0]]) / len(sample))
    message = f"{what}; the states multiply by {listing(named)}{each}"
    return problem("limit", message, entry.span, f"{chains}{remedy}; " + fix)


def _shorter_chains(pipeline: Pipeline) -> str:
    """The start of a fix, if dice that matter can explode on and on."""
    every = (op for function in pipeline.sliced.module.values() for op in function.operations)
    if not any(map(_explodes_deeply, every)):
        return ""
    return (
        "dice that may explode many times have hundreds of totals, so give each a small depth,"
        " as in explode(d6, depth = 2); "
    )


def _explodes_deeply(op: ops.Op) -> bool:
    known = [each for each in map(ops.constant, op.operands) if each]
    if ops.primitive_of(op) in tuple(map(p.placed, _EXPLODING)):
        return all(each.value > _DEEP for each in known if each.type is INT)
    pools = (each.value for each in known if each.type in (POOL, DICE))
    return any(die.depth > _DEEP for pool in pools for _, die in pool.groups)


def _spreads(pipeline: Pipeline, sample: list[State]) -> dict[SlotKey, set[Any]]:
    """The values of each slot that differs between states, those with the most first."""
    # The variables of a question about an expression or a table are not the designer's.
    is_written = pipeline.scenario.entry.name in pipeline.program.scenarios
    kinds = ("field", "timer", "round", "variable") if is_written else ("field", "timer")
    values: dict[SlotKey, set[Any]] = defaultdict(set)
    for place in sample[0] if sample else ():
        slot, found = place[0], {state[place] for state in sample}
        # Any slot is blank before the start has set it, and once nothing more will read it.
        unset = set() if slot in pipeline.changed else {blank_value(pipeline.merged.slots[slot])}
        if slot.kind in kinds and len(found - unset) > 1:
            values[slot] |= found
    return dict(sorted(values.items(), key=lambda item: -len(item[1])))


def _remedy(pipeline: Pipeline, slot: SlotKey, share: float) -> str:
    """`share` is how many of the sampled states this slot alone tells apart."""
    scenario = pipeline.scenario
    for label in list(scenario.reports)[: _MOST_REPORTS * (len(scenario.reports) > 1)]:
        others = {name: report for name, report in scenario.reports.items() if name != label}
        if not Pipeline(pipeline.program, scenario._replace(reports=others)).follows(slot):
            return f"only the report '{label}' needs {slot.name}, so leave that report out"
    field = pipeline.program.sheet.get(slot.name)
    is_wide = share > 0.25 and field is not None and field.variable.type is INT
    remedy = _smaller_question(pipeline, slot, is_wide)
    if is_wide and field and not field.high:
        # Health that only falls has no 'max' either, and gains nothing from one.
        cap = "give it a 'max' at the most that you care about"
        return f"{remedy}; if {slot.name} keeps growing, {cap}"
    return remedy


def _smaller_question(pipeline: Pipeline, slot: SlotKey, is_wide: bool) -> str:
    if pipeline.characters > 2:
        return "each character multiplies the states again, which is why large fights are estimated"
    if is_wide and pipeline.program.sheet[slot.name].high:
        return f"count {slot.name} in larger units: half the numbers give half the states"
    if pipeline.scenario.repeat is not None:
        return "the states grow with each round, so ask about the first few with a small 'rounds'"
    return f"roll fewer or smaller dice into {slot.name}"
