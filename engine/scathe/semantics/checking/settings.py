"""Whom a starting value that was set reaches, in the scenarios that are asked."""

from collections.abc import Collection, Iterator

from scathe.diagnostics import Diagnostic, ScatheError, advice, problem
from scathe.loading.profiles import COPIES, LIKE, lineage
from scathe.loading.settings import called, places, target_of
from scathe.model import ruleset as model
from scathe.model.written import Pair, spans_in
from scathe.semantics import tree
from scathe.semantics.checking.played_scenarios import with_played
from scathe.semantics.flow.usage import used_by
from scathe.semantics.program import Program, Scenario, cast_names, places_of
from scathe.support.wording import listing, suggest


def _reached(program: Program, scenario: Scenario, setting: Pair) -> list[str] | None:
    """The names of those whom it changes. None for a setting that is no character's own."""
    ruleset, name = program.ruleset, setting.key.text
    who, (key, *_) = target_of(ruleset, name)
    if places(ruleset, name) or key in ruleset.shared:
        return None
    entry, names = scenario.entry, cast_names(scenario.cast)
    meant = called(ruleset, entry, who) if who else []
    if key in (LIKE, COPIES) and key not in ruleset.names_in_starts:
        is_heir = key == LIKE and any(who in lineage(ruleset, start) for start in entry.cast)
        return None if meant or is_heir else []
    starts = [*zip(names, (start.written for start in scenario.cast), strict=True)]
    # A group that has no copies this time would be changed if it had.
    starts += scenario.absent
    return [name for name, written in starts if written and _has(written, setting)]


def _has(start: model.Start, setting: Pair) -> bool:
    """By where its parts were written, since two settings may say the same."""
    own = {span.source for span in spans_in([setting])}
    given = spans_in([*start.fields, *start.held(), *start.levels])
    return any(span.source in own for span in given)


def _is_left_out(program: Program, scenarios: list[Scenario], setting: Pair) -> bool:
    """Whether they play a scenario with its default for this input. Raises if each gives it."""
    name, given = setting.key.text, []
    for step in tree.steps_of(tree.Play, *(each.all_steps for each in scenarios)):
        inputs = [slot.variable.name for slot in program.scenarios[step.name].inputs]
        if name in inputs:
            given.append(dict(step.arguments).get(inputs.index(name)))
    if given and all(given) and given[0]:
        message = f"setting '{name}' changes nothing, because 'play' gives it here"
        fix = "leave it out of the brackets, or give it an input of the scenario that plays"
        raise problem("arguments", message, given[0].span, fix)
    return bool(given)


def require_effect(program: Program, setting: Pair, asked: Collection[str]) -> None:
    """An answer that is headed with a setting must be one that the setting could move."""
    ruleset, name = program.ruleset, setting.key.text
    scenarios = [program.scenarios[each] for each in asked if each in program.scenarios]
    scenarios += [staging.as_cast for each in scenarios for staging in program.staged_by(each)]
    who, (key, *_) = target_of(ruleset, name)
    where = listing([f"'{each}'" for each in asked], "or", most=5) or "an expression"
    owners = [path[1] for path in places(ruleset, name) if path[0] == "scenarios"]
    if owners and not {*owners} & {*asked} and not _is_left_out(program, scenarios, setting):
        message = f"'{name}' is an input of '{owners[0]}', not of {where}"
        own = [slot.name for each in scenarios for slot in each.entry.inputs]
        own += [
            slot.name
            for each in asked
            if each in ruleset.tables
            for slot in ruleset.tables[each].inputs
        ]
        raise problem(
            "unknown-name", message, setting.key.span, suggest(name, own) or "leave it out"
        )
    if not (scenarios or who) or any(_reached(program, each, setting) != [] for each in scenarios):
        return
    code, why, fix = "arguments", f"{who} is not in {where}", "leave it out"
    heirs = [
        start.name.text if start.name else ""
        for scenario in scenarios
        for start in scenario.entry.cast
        if who in lineage(ruleset, start)
    ]
    if who is None or any(places_of(scenario, who) for scenario in scenarios):
        why = f"other settings give everyone whom it names their own '{key}'"
    elif any(called(ruleset, scenario.entry, who) for scenario in scenarios):
        code, why, fix = "out-of-bounds", f"there are too few copies for a {who}", "add copies"
    elif heirs:
        why = f"in {where}, everyone who is like {who} has their own '{key}'"
        fix = f"set {'.'.join(filter(None, [heirs[0], name.partition('.')[2]]))} instead"
        if key == COPIES and key not in ruleset.names_in_starts:
            why = "a profile has no copies"
    elif cast := [each for s in scenarios for each in cast_names(s.cast, "") if each]:
        why = f"nobody in {where} is like {who}" if who in ruleset.profiles else why
        fix = f"name one of {listing(list(dict.fromkeys(cast)), 'or', most=8)}, or leave it out"
    raise problem(code, f"'{name}' changes nobody: {why}", setting.key.span, fix)


def idle_note(program: Program, name: str, asked: Collection[str]) -> list[Diagnostic]:
    """Says so, if this sets a constant or a field that none of these scenarios can meet."""
    key = name if name in program.constants else target_of(program.ruleset, name).path[0]
    is_value = key in program.constants or (
        key in program.fields and not places(program.ruleset, name)
    )
    if not (is_value and asked) or any(
        key in used_by(program, program.scenarios[s]) for s in asked
    ):
        return []
    where = listing([f"'{each}'" for each in asked], "or", most=5)
    message = f"'{name}' changes nothing: no rule in {where} uses '{key}'"
    fix = "to find the numbers that matter, " + advice.ask("sensitivity")
    return [Diagnostic("setting", message, None, fix, "note")]


def cast_notes(
    program: Program, settings: list[str], asked: Collection[str]
) -> Iterator[Diagnostic]:
    """Says whom a starting value changed in the scenarios asked, if it names nobody."""
    ruleset = program.ruleset
    targets = {name: target_of(ruleset, name) for name in settings if not places(ruleset, name)}
    asked = with_played(ruleset, asked)
    for title in asked:
        scenario = program.scenarios[title]
        for name, (who, path) in targets.items():
            if who or path[0] in ruleset.shared:
                continue
            apart = (each.who for each in targets.values() if each.path == path)
            others = {at for each in apart if each for at in places_of(scenario, each) or ()}
            whom = [each for at, each in enumerate(cast_names(scenario.cast)) if at not in others]
            if whom[1:]:
                message = f"'{name}' is set for {listing(whom)} in '{title}'"
                fix = f"to set it for only one of them, write {whom[0]}.{name}"
                yield Diagnostic("setting", message, None, fix, "note")
    applied = {pair.key.text: pair for pair in ruleset.settings}
    for name, (who, _) in targets.items() if asked else ():
        is_cast = who and any(places_of(program.scenarios[t], who) is not None for t in asked)
        try:
            if who and not is_cast and who not in ruleset.profiles:
                message = f"'{name}' changes nobody: {who} is not in {listing([*asked], 'or')}"
                yield Diagnostic("setting", message, None, "leave it out", "note")
            elif who and name in applied:  # for any use, and so never held against these
                require_effect(program, applied[name], asked)
        except ScatheError as error:
            first = error.diagnostics[0]
            yield Diagnostic("setting", first.message, None, first.fix, "note")
