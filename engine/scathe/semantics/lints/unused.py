"""What is declared, but that nothing uses, gives or matches."""

import re
from collections import Counter

from scathe.diagnostics import Problems, Span
from scathe.semantics import tree
from scathe.semantics.names import KINDS
from scathe.semantics.program import Program
from scathe.support.wording import closest

_KINDS_COMPARED = 50


def check_unused(program: Program, problems: Problems) -> None:
    ruleset = program.ruleset
    own = set(ruleset.layers[-1].sources) if ruleset.layers else set()
    # After an error, a name that is mentioned twice may be used by what could not be read.
    texts = [source.text for layer in ruleset.layers for source in layer.sources]
    mentions = Counter(re.findall(r"\w+", " ".join(texts)) if problems.has_errors else ())

    def warn(code: str, name: str, message: str, span: Span, fix: str) -> None:
        if span.source in own and mentions[name] < 2:
            problems.warning(code, message, span, fix)

    kinds = {**KINDS, "enums": "enum", "events": "event"}
    del kinds["actions"], kinds["conditions"]
    if not ruleset.actions:  # then its tables and formulas are there to be run by name
        del kinds["tables"], kinds["formulas"], kinds["modifiers"]
    # A spreadsheet may hold figures that only a question reads, such as a cost.
    rows = (ruleset.profiles[row.text] for each in ruleset.rosters.values() for row in each.rows)
    tabled = {pair.key.text for profile in rows for pair in profile.start.fields}
    for section, kind in kinds.items():
        for name, entry in ruleset.section(section).items():
            if name not in program.names.used and name not in tabled:
                message = f"the {kind} '{name}' is never used"
                warn("unused", name, message, entry.span, "use it or remove it")
    for name, action in ruleset.actions.items():
        if action.internal and name not in program.names.used:
            fix = "call it, or drop 'internal'"
            warn("unused", name, f"nothing calls '{name}'", action.span, fix)
    for variable in program.variables:
        if not variable.read:
            message, fix = f"'{variable.name}' is never used", "use it or remove it"
            if variable.written:
                message = f"'{variable.name}' is changed, but never used after that"
                fix = "it is only a copy; change the field itself, or remove it"
            warn("unused", variable.name, message, variable.span, fix)
    _check_kinds(program, problems)
    given = _conditions_given(program)
    for name, condition in ruleset.conditions.items():
        if name not in given:
            fix = f"add 'gain: {name}' to a step, or give it a 'while'"
            warn("never-gained", name, f"nothing can give '{name}'", condition.span, fix)
        for tag in (*condition.forbids, *(condition.allows or ())):
            is_known = tag.text in program.names.tags or tag.text in ruleset.actions
            if not is_known and not ruleset.broken and tag.span.source in own:
                message, fix = _no_such_tag(program, tag.text)
                problems.warning("unknown-name", message, tag.span, fix)
        for moment, _ in condition.triggers:
            if moment.text == "expired" and not condition.lasts:
                fix = "give it 'lasts', or use 'lost'"
                warn("unused", "", f"'{name}' never expires", moment.span, fix)


def _no_such_tag(program: Program, word: str) -> tuple[str, str]:
    fix = program.names.suggest(word, [*sorted(program.names.tags), *program.actions])
    fix = fix if "did you" in fix else f"add 'tags: [{word}]' to an action"
    return f"no action has the tag '{word}'", fix


def _check_kinds(program: Program, problems: Problems) -> None:
    """A misspelt kind would stack without a word."""
    terms = [term for modifier in program.modifiers.values() for term in modifier.terms]
    uses = Counter(term.kind for term in terms if term.kind)
    common = [kind for kind, _ in uses.most_common(_KINDS_COMPARED)]
    for term in terms:
        is_lone = uses[term.kind] == 1 and term.kind in common
        meant = is_lone and closest(term.kind, common[: common.index(term.kind)])
        if meant and term.entry.kind:
            message = f"no other term is of the kind '{term.kind}', so it stacks with '{meant}'"
            fix = f"did you mean '{meant}'?"
            problems.warning("unknown-name", message, term.entry.kind.span, fix)


def _conditions_given(program: Program) -> set[str]:
    signals = tree.steps_of(tree.Signal, *(each.steps for each in program.examples.values()))
    given = {
        step.name
        for step in (*program.contents.steps(tree.Signal), *signals)
        if step.verb == "gain"
    }
    given.update(name for start in program.starts()[1:] for name in start.conditions)
    return given | {
        name for name, held in program.conditions.items() if held.test or held.implied_by
    }
