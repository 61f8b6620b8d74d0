"""Which entries can play a part in a scenario or an expression, read from the typed tree."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_

from scathe.diagnostics import Diagnostic
from scathe.model.prose import RULES
from scathe.model.written import spans_in
from scathe.semantics import tree
from scathe.semantics.flow.dependencies import targets
from scathe.semantics.program import Condition, Program, Scenario, slot_parts
from scathe.semantics.tree import Expr, Steps
from scathe.support.graphs import components

_OF_ENTRIES = tree.Field | tree.Use | tree.Holds | tree.Level
_MOVE_NO_FIGURE = ("quote", "bare-number", "undescribed", "unused")

# What can happen in a run: an entry is `used`, a condition `held`, or an event `emitted`.
Fact = tuple[str, str]


def used_by(program: Program, scenario: Scenario) -> set[str]:
    """The constants, fields and rules that a run may meet. It may hold too many, never too few."""
    usage = _Usage(program)
    for each in program.with_staged(scenario):
        usage.read(each.roots(), each.all_steps)
        usage.learn(("held", name) for start in each.cast for name in start.conditions)
    # A computed condition acts with nobody naming it only by its triggers.
    for name, condition in program.conditions.items():
        usage.learn([("held", name)] * bool(condition.test and condition.triggers))
    return {name for kind, name in usage.settled() if kind == "used"}


def named_in(parts: Iterable[Expr]) -> list[str]:
    """The constants, fields and rules that are named among these."""
    return list(dict.fromkeys(each.name for each in parts if isinstance(each, _OF_ENTRIES)))


def inherited(program: Program, marks: Mapping[str, int]) -> dict[str, int]:
    """Each rule's mark, a set of bits, joined with those of what its description must speak for.

    That is the constants, formulas and internal actions that it uses, and theirs in turn. A
    condition speaks for the terms that it adds to a modifier.
    """
    parts = {rule.entry.name: [*program.contents.of[rule.entry]] for rule in program.rules()}
    for name, modifier in program.modifiers.items():
        parts[name] = tree.walk(slot_parts(*modifier.inputs))
        for term in modifier.terms:
            parts[term.condition or name] += tree.walk([term.when, term.value])
    for name, slot in program.fields.items():
        parts[name] = tree.walk([slot.low, slot.high])
    inner = {*program.constants, *program.formulas}
    inner |= {name for name, action in program.actions.items() if action.entry.internal}
    uses = {name: [n for n in named_in(own) if n in inner] for name, own in parts.items()}
    found = dict(marks)
    for group in components(uses, lambda name: (each for each in uses[name] if each in uses)):
        reached = (found.get(each, 0) for name in group for each in (name, *uses[name]))
        found |= dict.fromkeys(group, reduce(or_, reached))
    return found


def warnings_on(
    program: Program, scenario: Scenario, diagnostics: Iterable[Diagnostic]
) -> tuple[Diagnostic, ...]:
    """Those that lie in the scenario, or in a rule that it uses, wherever an overlay put it."""
    placed = [(d, d.span) for d in diagnostics if d.span and d.code not in _MOVE_NO_FIGURE]
    if not placed or not (document := program.ruleset.document):
        return ()
    used, played = used_by(program, scenario), program.with_staged(scenario)
    sections = ("constants", "choices", *RULES)
    entries = [
        pair for name in sections for pair in document.pairs_of(name) if pair.key.text in used
    ]
    entries += (
        pair
        for name in ("scenarios", "tables")  # a table's odds are put as a scenario
        for pair in document.pairs_of(name)
        if any(pair.key.span == each.entry.span for each in played)
    )
    lines = {
        (source, line)
        for source, start, end in spans_in(entries)
        for line in range(source.locate(start)[0], source.locate(end)[0] + 1)
    }
    # A start's values may stand in a profile, or in a setting.
    starts = (start for each in played for start in each.cast)
    given = filter(None, (value for start in starts for value in start.roots()))
    lines |= {(value.span.source, value.span.line) for value in given}
    return tuple(each for each, span in placed if (span.source, span.line) in lines)


class _Usage:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._facts: set[Fact] = set()
        self._fresh: list[Fact] = []
        self._waiting: dict[Fact, list[tuple[Steps, list[Expr | None]]]] = defaultdict(list)

    def settled(self) -> set[Fact]:
        while self._fresh:
            kind, name = fact = self._fresh.pop()
            if kind == "used":
                self._use(name)
            elif kind == "held":
                self._hold(name, self._program.conditions[name])
            for steps, roots in self._waiting.pop(fact, ()):
                self._once(fact, steps, roots)
        return self._facts

    def learn(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if fact not in self._facts:
                self._facts.add(fact)
                self._fresh.append(fact)

    def read(self, roots: Iterable[Expr | None], steps: Steps = ()) -> None:
        """`roots` include the expressions of the steps."""
        names = (name for expr in tree.walk(roots) for name in targets(self._program, expr))
        self.learn(("used", name.removesuffix("[]")) for name in names)
        kinds = {"gain": "held", "lose": "used", "emit": "emitted"}
        self.learn((kinds[step.verb], step.name) for step in tree.steps_of(tree.Signal, steps))

    def _once(self, fact: Fact, steps: Steps, roots: list[Expr | None]) -> None:
        if fact in self._facts:
            self.read([*roots, *tree.expressions_in(steps)], steps)
        else:
            self._waiting[fact].append((steps, roots))

    def _use(self, name: str) -> None:
        program = self._program
        if slot := program.constants.get(name) or program.fields.get(name):
            self.read(slot_parts(slot))
        elif condition := program.conditions.get(name):
            self.learn([("held", name)] * bool(condition.test))
            self.learn(("used", other) for other in condition.implied_by)
        elif modifier := program.modifiers.get(name):
            self.read(slot_parts(*modifier.inputs))
            for term in modifier.terms:
                self.learn([("used", term.condition)] if term.condition else [])
                needs = ("held", term.condition) if term.condition else ("used", name)
                self._once(needs, (), [term.when, term.value])
        elif rule := program.taking_inputs(name):
            self.read(rule.roots(), getattr(rule, "steps", ()))
            if name in program.actions:
                self.learn(("used", condition) for condition, _ in program.forbidding(name))

    def _hold(self, name: str, condition: Condition) -> None:
        self.learn([("used", name), *(("held", each.text) for each in condition.entry.implies)])
        self.read([condition.test, condition.level and condition.level.high])
        self.read(condition.lasts.values())
        for event, levels in condition.fades.items():
            self._once(("emitted", event), (), [levels])
        for moment, steps in condition.triggers.items():
            is_event = moment in self._program.ruleset.events
            self._once(("emitted", moment) if is_event else ("held", name), steps, [])
