"""Rulesets side by side: the odds that they share, and what differs in their rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from scathe.analysis.batches import results_of
from scathe.analysis.exact.chain import Progress
from scathe.analysis.measures import Figure, gain, is_noise, measures
from scathe.analysis.methods import TRIALS, approach_of
from scathe.analysis.queries.subjects import is_bare, named
from scathe.analysis.results import Answer, outcome_text
from scathe.comparison.differences import Difference, differences, tokens
from scathe.comparison.table_differences import TableDifference, compare_tables
from scathe.diagnostics import Diagnostic, ScatheError, problem
from scathe.model.ruleset import Table
from scathe.model.written import inline
from scathe.semantics.checked_rules import Rules
from scathe.support.wording import plural, suggest

# The error where a ruleset cannot give the odds, and None where it lacks the scenario.
OddsOrError = Answer | ScatheError | None


@dataclass(frozen=True)
class RuleChanges:
    """How one ruleset differs from the first."""

    rules: list[Difference]
    tables: list[TableDifference]
    prose: list[Difference]
    examples: list[Difference]

    def to_json(self) -> dict[str, Any]:
        return {kind: [each.to_json() for each in found] for kind, found in vars(self).items()}


@dataclass(frozen=True)
class Comparison:
    """`scenarios` has a result for each of `names`, and `changes` an entry for each but the first.

    A result is the odds, the ScatheError that stopped them, or None for a missing scenario.
    """

    names: list[str]
    scenarios: dict[str, list[OddsOrError]]
    changes: dict[str, RuleChanges]
    notes: list[Diagnostic] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        scenarios = {name: _scenario_json(results) for name, results in self.scenarios.items()}
        changes = [{"ruleset": name, **found.to_json()} for name, found in self.changes.items()]
        answers = (each for results in self.scenarios.values() for each in parted(results)[0])
        return {
            "exact": all(each.exact for each in answers if each),
            "rulesets": self.names,
            "scenarios": scenarios,
            "differences": changes,
        }


def compare(
    *rulesets: Rules,
    scenarios: Sequence[str] | None = None,
    method: str = "exact",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Each ruleset against the first, over the `scenarios` named or all that two of them have.

    `progress(done, total)` counts the odds worked out, and may raise to abandon the work.
    """
    if len(rulesets) < 2:
        raise problem("arguments", "a comparison needs two rulesets or more", None, "give another")
    uses = Counter(name for rules in rulesets for name in rules.scenarios)
    for name in scenarios or ():
        if name not in uses:
            fix = suggest(name, uses) or "these have none; leave the name out"
            raise problem("unknown-name", f"no scenario is called '{name}'", None, fix)
    shared = [name for name in uses if uses[name] > 1]
    asked = shared if scenarios is None else list(dict.fromkeys(scenarios))
    approach = approach_of(method, trials, seed)
    tasks = {
        (name, at): partial(named(rules, name).odds, rules, approach, {})
        for name in asked
        for at, rules in enumerate(rulesets)
        if name in rules.scenarios
    }
    found = dict(zip(tasks, results_of([*tasks.values()], progress, are_alike=False), strict=True))
    results = {name: [found.get((name, at)) for at in range(len(rulesets))] for name in asked}
    names = _names(rulesets)
    others = zip(names[1:], rulesets[1:], strict=True)
    changes = {name: _changes(rulesets[0], new) for name, new in others}
    notes = dict.fromkeys(note for rules in rulesets if asked for note in rules.notes(*asked))
    return Comparison(names, results, changes, list(notes))


def _names(rulesets: Sequence[Rules]) -> list[str]:
    """The shortest way of naming them that tells them all apart."""
    flags = [
        list(zip(rules.arguments[1::2], rules.arguments[2::2], strict=True)) for rules in rulesets
    ]
    common = set(flags[0]).intersection(*flags[1:])
    extras = [[word for flag, word in own if (flag, word) not in common] for own in flags]
    ids = [Path(rules.arguments[0]).name if is_bare(rules) else rules.id for rules in rulesets]
    paths = [rules.arguments[0] for rules in rulesets]
    for stems in (ids, paths):
        longer = [" ".join([stem, *extra]) for stem, extra in zip(stems, extras, strict=True)]
        for names in (stems, longer):
            if len(set(names)) == len(names):
                return names
    return [f"{name} ({number})" for number, name in enumerate(ids, 1)]


def _changes(old: Rules, new: Rules) -> RuleChanges:
    before, after = old.program.ruleset.tables, new.program.ruleset.tables
    pairs = [(name, name) for name in after if name in before]
    if is_bare(old) or is_bare(new):
        gone = [name for name in before if name not in after]
        added = [name for name in after if name not in before]
        # A bare table takes its name from its heading or its file, so the name means little.
        if len(gone) == len(added) == 1:
            pairs.append((gone.pop(), added.pop()))
        found = [Difference(("tables", name), _size(before[name]), None) for name in gone]
        found += [Difference(("tables", name), None, _size(after[name])) for name in added]
        found += [each for a, b in pairs for each in _headers(before[a], after[b])]
    else:
        found = differences(old, new)
    tables = []
    for old_name, new_name in pairs:
        table, notes = compare_tables(old, old_name, new, new_name)
        tables += [table] if table.stretches or table.shifts else []
        found += notes
    examples = [each for each in found if each.path[0] == "examples"]
    rest = [each for each in found if each.path[0] != "examples"]
    rules, prose = ([each for each in rest if each.is_prose is kind] for kind in (False, True))
    return RuleChanges(rules, tables, prose, examples)


def _size(table: Table) -> str:
    return plural(len(table.rows), "row") + (f" on {inline(table.roll)}" if table.roll else "")


def _headers(before: Table, after: Table) -> list[Difference]:
    """All that a bare table has besides its rows."""
    old, new = (inline(table.roll) if table.roll else None for table in (before, after))
    found = []
    if tokens(old or "") != tokens(new or ""):
        found.append(Difference(("tables", after.name, "roll"), old, new))
    if before.description.split() != after.description.split():
        words = before.description or None, after.description or None
        found.append(Difference(("tables", after.name, "description"), *words, is_prose=True))
    return found


def parted(results: Sequence[OddsOrError]) -> tuple[list[Answer | None], list[ScatheError | None]]:
    """Each side's odds, and each side's error."""
    pairs = [(None, each) if isinstance(each, ScatheError) else (each, None) for each in results]
    return [answer for answer, _ in pairs], [error for _, error in pairs]


def _scenario_json(results: list[OddsOrError]) -> dict[str, Any]:
    """Each change has the shape of the odds, and holds the difference from the first's."""
    answers, errors = parted(results)
    changes, noise = _changes_json(answers, lambda *pair: gain(*pair).number), {}
    if any(each and each.method == "estimate" for each in answers):
        noise = {"within_noise": _changes_json(answers, is_noise)}
    shown = [
        {"diagnostics": [each.to_json() for each in error.diagnostics]}
        if error
        else answer and answer.to_json()
        for answer, error in zip(answers, errors, strict=True)
    ]
    return {"results": shown, "changes": changes, **noise}


def _changes_json(
    answers: list[Answer | None], change_of: Callable[[Figure, Figure], object]
) -> list[dict[str, Any] | None]:
    changes: list[dict[str, Any] | None] = [
        {"report": {}} if at and answers[0] and each else None for at, each in enumerate(answers)
    ]
    for (kind, label, outcome), (first, *others) in measures(answers):
        for change, other in zip(changes[1:], others, strict=True):
            if change is None or first is None or other is None:
                continue
            if kind in ("depth reached", "played cut off"):
                change.setdefault(kind.replace(" ", "_"), {})[outcome] = change_of(first, other)
            elif not label:
                change[kind.replace(" ", "_")] = change_of(first, other)
            elif kind == "mean":
                change["report"].setdefault(label, {})["mean"] = change_of(first, other)
            elif first.value or other.value:
                by_outcome = change["report"].setdefault(label, {}).setdefault("odds", {})
                by_outcome[outcome_text(outcome)] = change_of(first, other)
    return changes
