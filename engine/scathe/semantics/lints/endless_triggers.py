"""Triggers that are certain to set each other off for ever. Play limits all the others."""

from scathe.diagnostics import Problems, Span
from scathe.semantics import tree
from scathe.semantics.program import Program
from scathe.support import limits

_STEPS = 1_000


class _Stop(Exception):
    def __init__(self, endless_at: Span | None = None) -> None:
        self.endless_at = endless_at


def check_triggers(program: Program, problems: Problems) -> None:
    conditions = program.conditions.values()
    if any(held.triggers and (held.test or held.implied_by) for held in conditions):
        return  # then steps have effects that a dry run cannot see
    reported: set[str] = set()
    for name, condition in program.conditions.items():
        if name in reported or not condition.triggers:
            continue
        run = _DryRun(program)
        moments = [
            ("emit", event) for event in condition.triggers if event in program.ruleset.events
        ]
        try:
            for verb, subject in [("gain", name), *moments, ("lose", name)]:
                run.signal(verb, subject, condition.entry.span, 0)
        except _Stop as stop:
            if stop.endless_at and not run.touched & reported:
                reported |= run.touched
                message = f"the triggers of '{name}' never end (the limit is {limits.CASCADE})"
                problems.error(
                    "limit", message, stop.endless_at, "put this step under an 'if' that ends it"
                )


class _DryRun:
    """Plays unconditional steps on a character with no conditions, and stops at any other."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.held: set[str] = set()
        self.touched: set[str] = set()
        self.left = _STEPS

    def signal(self, verb: str, name: str, span: Span, depth: int) -> None:
        if depth > limits.CASCADE:
            raise _Stop(span)
        conditions = self.program.conditions
        if verb == "emit":
            if len(self.held) > 1 or any(conditions[held].lasts for held in self.held):
                raise _Stop
            for held in list(self.held):
                self.steps(conditions[held].triggers.get(name, ()), depth + 1)
        elif name in conditions and conditions[name].level:
            raise _Stop  # whether it starts or stops holding depends on numbers
        elif name in conditions and (name in self.held) != (verb == "gain"):
            self.held ^= {name}
            self.touched.add(name)
            moment = "gained" if verb == "gain" else "lost"
            self.steps(conditions[name].triggers.get(moment, ()), depth + 1)

    def steps(self, steps: tree.Steps, depth: int) -> None:
        for step in steps:
            self.left -= 1
            if self.left < 0:
                raise _Stop
            match step:
                case tree.Signal(who=tree.Self()):
                    self.signal(step.verb, step.name, step.span, depth)
                case tree.Let() | tree.Assign() | tree.Say():
                    pass
                case _:
                    raise _Stop
