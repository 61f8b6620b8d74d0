"""A `play` whose characters are not the ones that its author seems to have in mind."""

from collections.abc import Mapping

from scathe.diagnostics import Problems
from scathe.semantics import tree
from scathe.semantics.flow.own_reads import personal
from scathe.semantics.flow.usage import used_by
from scathe.semantics.program import Program, Staging, Start, cast_names
from scathe.semantics.tree import Play, Steps
from scathe.support.wording import listing

_CODE = "played-cast"


def check_played_casts(program: Program, problems: Problems) -> None:
    for scenario in program.scenarios.values():
        born = dict(enumerate(scenario.cast))
        _check_starts(program, scenario.all_steps, program.stagings, born, set(), problems)
        for step in tree.steps_of(Play, scenario.all_steps):
            staging = program.stagings[step]
            if min(staging.places) < staging.first_fresh:
                continue
            own = {name for start in scenario.cast for name in _given(program, start)}
            own |= {named.name for named in personal(scenario.roots())}
            if own & used_by(program, staging.scenario):
                _warn_of_strangers(cast_names(scenario.cast, ""), step, staging, problems)


def _given(program: Program, start: Start) -> list[str]:
    return [*(name for name in start.values if name in program.sheet), *start.conditions]


def _check_starts(
    program: Program,
    steps: Steps,
    stagings: Mapping[Play, Staging],
    born: Mapping[int, Start],
    written: set[str],
    problems: Problems,
) -> None:
    """`born` has each place's own start, and `written` what earlier steps have changed."""
    seen: set[Staging] = set()
    for step in tree.walk_steps(steps):
        match step:
            case tree.Assign(field=tree.Field(name=name)) | tree.Signal(name=name):
                written = written | {name}
            case Play() if (staging := stagings[step]) not in seen:
                seen.add(staging)
                cast = dict(zip(staging.places, staging.cast, strict=True))
                for place in sorted(cast.keys() & born.keys()):
                    kept = {*_given(program, born[place]), *written}
                    if lost := [n for n in _given(program, cast[place]) if n not in kept]:
                        _warn_of_start(staging.names[place], lost, step, problems)
                        break
                inner = staging.scenario.all_steps
                _check_starts(program, inner, staging.plays, {**cast, **born}, written, problems)


def _warn_of_start(who: str, lost: list[str], step: Play, problems: Problems) -> None:
    who, names = who or "the character", listing([f"'{name}'" for name in lost], most=4)
    message = f"{who} joins '{step.name}' as they stand, without the {names} that it gives them"
    fix = f"start {who} with the same values or profile in both scenarios"
    problems.warning(_CODE, message, step.span, fix)


def _warn_of_strangers(names: list[str], step: Play, staging: Staging, problems: Problems) -> None:
    who = listing(names, most=4) if all(names) else "this scenario's character"
    message = f"'{step.name}' makes its whole cast afresh, so nothing in it happens to {who}"
    fix = f"use the same name in both casts, such as '{cast_names(staging.cast)[0]}'"
    problems.warning(_CODE, message, step.span, fix)
