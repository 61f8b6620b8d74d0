"""Whether the steps of an `at_once` keep from each other what they choose.

They do if none writes what another reads or writes, and none rolls but in a choice's default. Then
their order makes no difference, and they can be run one after another.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from scathe.diagnostics import Problems
from scathe.semantics import tree
from scathe.semantics.flow.footprints import Footprint, Who
from scathe.semantics.program import Program
from scathe.semantics.tree import Variable
from scathe.support.wording import shortened

_AFTER = "do that in a step after the 'at_once'"


def check_secrecy(program: Program, step: tree.AtOnce, problems: Problems) -> None:
    prints = [Footprint(program, (each,), _heads(each)) for each in step.steps]
    loops = [*map(tree.secret_loop, step.steps)]
    for each, footprint, span in zip(step.steps, prints, step.spans, strict=True):
        for message, fix in _faults(program, each, footprint):
            problems.error("at-once", message, span, fix)
    for first, second in combinations_with_replacement(range(len(prints)), 2):
        one, other = prints[first], prints[second]
        if first == second and not loops[first]:
            continue
        for writer, reader in ((one, other), (other, one)):
            fields = {name for _, name in writer.writes if isinstance(name, str)}
            for choice in reader.choices:
                program.unseen.setdefault(choice, set()).update(fields)
        loop = loops[first] if first == second else None
        if clash := _clash(one, other, loop) or _clash(other, one, loop):
            name, verb = clash
            whom = (
                "each character in this step" if first == second else "one step of this 'at_once'"
            )
            message = f"{whom} changes '{name}', which another {verb}"
            fix = f"name each answer with 'as', or keep it on its chooser's own sheet, and {_AFTER}"
            problems.error("at-once", message, step.spans[second], fix)


def _heads(step: tree.Step) -> list[tree.Expr | None]:
    """What decides who takes part, in a step that is for several."""
    if (loop := tree.secret_loop(step)) is None:
        return []
    inside = set(tree.expressions_in(loop.steps))
    return [root for root in tree.expressions_in((step,)) if root not in inside]


def _faults(program: Program, step: tree.Step, footprint: Footprint) -> Iterator[tuple[str, str]]:
    """What it may not do, whatever the others do, each with its fix."""
    if any(tree.steps_of(tree.Return, (step,))):
        yield "a step in 'at_once' cannot end the action", _AFTER
    if Footprint(program, roots=_heads(step)).choices:
        fix = "choose that in a step before it"
        yield "who takes part in 'at_once' cannot be chosen in it", fix
    for each in footprint.steps:
        if isinstance(each, tree.AtOnce):
            yield "one 'at_once' cannot run inside another", "list all their steps in one"
        elif isinstance(each, tree.While | tree.Play):
            yield "'while' and 'play' cannot run inside 'at_once'", _AFTER
    for roll in footprint.rolls:
        message = f"this rolls '{shortened(roll.span.text)}', and only a choice's default"
        yield message + " may roll in 'at_once'", "roll before it, or after it"


def _clash(writer: Footprint, other: Footprint, loop: tree.Loop | None) -> tuple[str, str] | None:
    """With a `loop`, the two are turns of it."""

    def are_apart(who: Who, whose: Who) -> bool:
        """Two names from a cast are two characters, and so are two that act in different steps."""
        if who == whose:
            return loop is not None and who is loop.variable
        return all(
            each in step.actors or (isinstance(each, Variable) and each.role == "fixed")
            for step, each in ((writer, who), (other, whose))
        )

    for who, name in writer.writes:
        if loop and name in writer.own_names:
            continue
        for verb, touched in (("changes too", other.writes), ("reads", other.reads)):
            if any(name == each and not are_apart(who, whose) for whose, each in touched):
                return name if isinstance(name, str) else name.name, verb
    return None
