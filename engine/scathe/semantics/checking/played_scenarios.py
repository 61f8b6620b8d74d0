"""Who takes part each time one scenario plays another, worked out before anything runs.

Every character has a place. Those who are made fresh take the places after their caller's, so
scenarios that are played one after another use the same ones.
"""

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import NamedTuple

from scathe.diagnostics import Problems, ScatheError, problem
from scathe.loading.profiles import group_of
from scathe.model.ruleset import Ruleset
from scathe.model.steps import played_in
from scathe.semantics import tree
from scathe.semantics.checking.casts import type_cast
from scathe.semantics.flow.own_reads import personal
from scathe.semantics.names import Scope
from scathe.semantics.program import Copies, Example, Program, Scenario, Staging, Start, cast_names
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Play, Slot, Variable
from scathe.semantics.types import INT
from scathe.semantics.value_sets import ValueSet
from scathe.support import limits
from scathe.support.graphs import components


def with_played(ruleset: Ruleset, names: Iterable[str]) -> list[str]:
    """These names, each after the scenarios that it plays, however deeply."""

    def played(name: str) -> list[str]:
        entry = ruleset.scenarios.get(name)
        steps = entry.steps + (entry.repeat or ()) if entry else ()
        return [each for each in played_in(steps) if each in ruleset.scenarios]

    return [name for group in components(names, played) for name in group]


def stage_plays(program: Program, problems: Problems) -> None:
    for entry in program.played():
        if any(tree.steps_of(Play, entry.all_steps)):
            cast, ranges = entry.cast, Ranges(program)
            if isinstance(entry, Scenario):
                ranges.given(entry.inputs)
            names, defaults = tuple(cast_names(cast, "")), tuple(each.defaults for each in cast)
            root = _Caller(entry, cast, tuple(range(len(cast))), names, defaults)
            with problems.gathering():
                program.stagings |= _Stager(program, problems).plays(root, ranges)


class _Caller(NamedTuple):
    """As a `Staging`, for the scenario or example that is asked."""

    scenario: Scenario | Example
    cast: tuple[Start, ...]
    places: tuple[int, ...]
    names: tuple[str, ...]
    defaults: tuple[Mapping[str, tree.Expr], ...]


class _Stager:
    def __init__(self, program: Program, problems: Problems) -> None:
        self.program, self.problems = program, problems
        self._left = limits.STAGINGS

    def plays(self, caller: _Caller | Staging, ranges: Ranges) -> dict[Play, Staging]:
        """`ranges` knows the caller's inputs. Steps that are cast alike share a staging."""
        entry = caller.scenario
        if isinstance(entry, Scenario):
            most = ranges.of(entry.rounds).high if entry.rounds else inf
            ranges.in_rounds(tree.expressions_in(entry.repeat or ()), most)
            ranges.in_rounds(tree.expressions_in(entry.steps), 0)
        found, alike = {}, dict[object, Staging]()
        for step in tree.steps_of(Play, entry.all_steps):
            played, inner = self.program.scenarios[step.name], Ranges(self.program)
            given, bounds = dict(step.arguments), []
            for at, slot in enumerate(played.inputs):
                value = ranges.of(given[at]) if at in given else _default(inner, slot)
                bounds.append(inner.take(slot, value)[:2])
            key = step.name, step.who and step.who.variable, *bounds
            if key not in alike:
                alike[key] = self._staging(caller, step, played, inner)
            found[step] = alike[key]
        return found

    def _staging(
        self, caller: _Caller | Staging, step: Play, played: Scenario, ranges: Ranges
    ) -> Staging:
        if (left := self._left - 1) < 0:
            message = f"scenarios are played in more than the limit of {limits.STAGINGS} ways"
            raise problem("limit", message, step.span, "play one in a loop, or nest fewer")
        self._left = left
        sizes = dict(self._sizes(step, played, ranges))
        cast, groups = self._cast(step, played, {name: s.high for name, s in sizes.items()})
        varying = {}
        for (name, size), expr in zip(sizes.items(), played.sizes, strict=True):
            if size.low < size.high:
                count = Variable(f"copies of {name}", INT, expr.span, "copies")
                self.program.copy_counts.append(count)
                varying[name] = Copies(count, expr, max(0, size.low), groups[name])
        known = dict(zip(cast_names(caller.cast, ""), caller.places, strict=True))
        if not cast[0].variable:
            known[""] = _subject(caller, step, played)
        places, names, defaults = [], list(caller.names), list(caller.defaults)
        for name, start in zip(cast_names(cast, ""), cast, strict=True):
            if name not in known:
                _refuse_near_miss(name, known, step)
                known[name] = len(names)
                names.append(name)
                defaults.append({})
            places.append(place := known[name])
            defaults[place] = {**start.defaults, **defaults[place]}
        if len(names) > limits.CHARACTERS:
            message = f"this brings the cast past the limit of {limits.CHARACTERS} characters"
            raise problem("limit", message, step.span, "use fewer copies")
        staging = Staging(
            played,
            cast,
            tuple(places),
            tuple(names),
            tuple(defaults),
            len(caller.names),
            groups,
            varying,
            {},
        )
        _require_named(staging, step)
        self._note_shared(caller, step, played)
        staging.plays.update(self.plays(staging, ranges))
        return staging

    def _sizes(
        self, step: Play, played: Scenario, ranges: Ranges
    ) -> Iterator[tuple[str, ValueSet]]:
        for name, expr in zip(played.groups, played.sizes, strict=False):
            size = ranges.of(expr)
            if size.high < 0:
                message = f"there cannot be {size.high} copies of '{name}'"
                raise problem("out-of-bounds", message, step.span, "raise it")
            if size.high > limits.CHARACTERS:
                read = [each.variable.name for each in tree.walk_for(tree.Local, [expr])]
                word = next(iter(read), "it")
                message = f"the copies of '{name}' could pass the limit of {limits.CHARACTERS}"
                if size.high == inf:
                    message = f"nothing limits how many copies of '{name}' this could make"
                fix = f"give the input '{word}' a 'max', or cap it, as in '{word} = min(…, 6)'"
                raise problem("limit", message, step.span, fix)
            yield name, size

    def _cast(
        self, step: Play, played: Scenario, sizes: dict[str, int]
    ) -> tuple[tuple[Start, ...], Mapping[str, tuple[int, ...]]]:
        """With every copy that there could be. Those that it has by itself are not typed again."""
        if all(len(played.groups[name]) == size for name, size in sizes.items()):
            return played.cast, played.groups
        if not any(sizes.values()) and len(played.cast) == sum(
            len(played.groups[n]) for n in sizes
        ):
            raise _nobody(step)
        scope, entry = Scope(self.program.names, Problems()), played.entry
        scope.locals = {slot.variable.name: slot.variable for slot in played.inputs}
        cast = type_cast(self.program, scope, entry.cast, played.inputs, entry.sides, sizes)
        scope.problems.raise_errors()
        typed = dict(zip(cast_names(played.cast), played.cast, strict=True))
        named = zip(cast_names(cast.starts), cast.starts, strict=True)
        return tuple(typed.get(name, start) for name, start in named), cast.groups

    def _note_shared(self, caller: _Caller | Staging, step: Play, played: Scenario) -> None:
        own = caller.cast[0].values
        for name in played.cast[0].values.keys() & self.program.shared.keys() - own.keys():
            message = f"'{name}' is shared, so '{step.name}' does not start it again"
            fix = f"set it in a step under 'do' in '{step.name}', or give it here under 'start'"
            self.problems.warning("played-cast", message, step.span, fix)


def _default(ranges: Ranges, slot: Slot) -> ValueSet:
    return ranges.of(slot.default) if slot.default else ValueSet()


def _subject(caller: _Caller | Staging, step: Play, played: Scenario) -> int:
    """The place of the one character of a scenario that has no cast."""
    names = cast_names(caller.cast)
    if step.who:
        return caller.places[names.index(step.who.variable.name)]
    signals = tree.steps_of(tree.Signal, played.all_steps)
    is_about_someone = any(personal(played.roots())) or any(signals)
    if names[1:] and (is_about_someone or any(tree.steps_of(Play, played.all_steps))):
        message = f"'{step.name}' has no cast, and nothing says whom it is about"
        raise problem("ambiguous-name", message, step.span, f"write '{names[0]}.{step.name}'")
    return caller.places[0]


def _refuse_near_miss(name: str, known: dict[str, int], step: Play) -> None:
    """One character here and a group there would be strangers, which nobody means."""
    word = name if f"{name}_1" in known else group_of(name)
    if word and (word == name or word in known):
        message = f"'{word}' has copies in one cast and is a single character in the other"
        fix = "give it copies in both, or call it something else in one"
        raise problem("ambiguous-name", message, step.span, fix)


def _require_named(staging: Staging, step: Play) -> None:
    """Everyone whom the scenario names must be sure to be there."""
    names = cast_names(staging.cast)
    sure = {name for at, name in enumerate(names) if not staging.copy_at(at)}
    if not sure:
        raise _nobody(step)
    own = [default for start in staging.cast for default in start.defaults.values()]
    for expr in tree.walk([*staging.roots(), *own]):
        name = ""
        if isinstance(expr, tree.Local) and expr.variable.role == "fixed":
            name = expr.variable.name
        elif isinstance(expr, tree.CastName) and expr.name not in staging.groups:
            name = expr.name
        if name and name not in sure:
            message = f"'{step.name}' names '{name}', and here there may be too few copies for that"
            fix = f"play it with more, or go through them with 'for: each in {group_of(name)}'"
            raise problem("out-of-bounds", message, step.span, fix)


def _nobody(step: Play) -> ScatheError:
    message = f"here the cast of '{step.name}' could have nobody in it"
    return problem("shape", message, step.span, "give its input a 'min' of 1")
