"""Running a ruleset's own examples."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from scathe.analysis.methods import exact, exact_or_decimal
from scathe.analysis.queries.odds import query_named
from scathe.analysis.results import outcome_of, outcome_text
from scathe.backends.python.traced import machine_for
from scathe.diagnostics import Diagnostic, ScatheError, Span, problem
from scathe.model.written import inline
from scathe.play.coverage import Coverable, targets
from scathe.play.scripted import play_example
from scathe.play.tracing.trace import Trace
from scathe.semantics.checked_rules import Rules
from scathe.semantics.program import Example
from scathe.support.wording import fraction_text, percent


@dataclass(frozen=True)
class ExampleResult:
    """`failure` is None if the example passed."""

    name: str
    failure: Diagnostic | None = None
    trace: Trace | None = None


@dataclass(frozen=True)
class ExampleReport:
    """`unreached` warns of each row or branch in the ruleset's own files that no example plays."""

    results: list[ExampleResult]
    unreached: list[Diagnostic]

    @property
    def failures(self) -> list[ExampleResult]:
        return [result for result in self.results if result.failure]


def run_examples(rules: Rules) -> ExampleReport:
    marks: dict[Rules, set[object]] = {}
    results = list(example_results(rules, rules.program.examples, marks))
    return ExampleReport(results, _unreached(rules, marks))


def example_results(
    rules: Rules, names: Iterable[str], marks: dict[Rules, set[object]]
) -> Iterator[ExampleResult]:
    """One at a time. `marks` gains what each one reaches."""
    variants: dict[tuple[tuple[str, str], ...], Rules] = {(): rules}
    for name in names:
        example = rules.program.examples[name]
        settings = tuple((key.text, inline(value)) for key, value in example.entry.settings)
        try:
            if settings not in variants:
                variants[settings] = rules.with_pairs(example.entry.settings)
            variant = variants[settings]
            example = variant.program.examples[name]
            if example.entry.scenario:
                _check_odds(variant, example, example.entry.scenario.text)
                yield ExampleResult(name)
                continue
        except ScatheError as error:
            yield ExampleResult(name, error.diagnostics[0], error.trace)
            continue
        failure, trace, reached = play_example(machine_for(variant), example)
        marks.setdefault(variant, set()).update(reached)
        yield ExampleResult(name, failure, trace)


def _unreached(rules: Rules, marks: dict[Rules, set[object]]) -> list[Diagnostic]:
    reached: set[Coverable] = set()
    for variant, found in marks.items():
        reached.update(target for mark, target in targets(variant.program) if mark in found)
    own = rules.program.ruleset.layers[-1].sources
    missed = {target for _, target in targets(rules.program) if target.span.source in own} - reached
    return [
        Diagnostic("unreached", f"no example reaches {text}", span, "add one that does", "warning")
        for text, span in sorted(
            missed, key=lambda t: (own.index(t.span.source), t.span.start, t.description)
        )
    ]


def _check_odds(rules: Rules, example: Example, name: str) -> None:
    entry, scenario = example.entry, rules.program.scenarios[name]
    question = query_named(rules, name)
    margins = [margin for claims in example.odds.values() for _, margin in claims.values()]
    is_rough = all(margins) and not (entry.mean_rounds or entry.unfinished)
    found = exact_or_decimal(question) if is_rough else exact(question)
    spans = {label.text: claim.span for label, claim in entry.odds}
    for label, claims in example.odds.items():
        for value, (chance, margin) in claims.items():
            outcome = outcome_of(value, scenario.reports[label].type, scenario)
            actual = Fraction(found.report[label][outcome])
            if abs(actual - chance) <= margin:
                continue
            what = f"{label} = {outcome_text(outcome)} to have odds"
            if not found.exact:
                message = f"expected {what} {percent(chance, 4)}, but found {percent(actual, 4)}"
                raise problem("expectation", message, spans[label], "that is in decimals")
            _same(what, chance, actual, spans[label], f"that is {percent(actual, 2)}")
    if entry.mean_rounds:
        _same("mean rounds", example.mean_rounds, found.mean_rounds, entry.mean_rounds.span)
    if entry.unfinished:
        _same("unfinished", example.unfinished, found.unfinished, entry.unfinished.span)


def _same(
    what: str,
    expected: Fraction | None,
    actual: Fraction | float | None,
    span: Span,
    note: str = "",
) -> None:
    if expected != actual:
        wanted, found = (
            "none" if each is None else fraction_text(Fraction(each)) for each in (expected, actual)
        )
        raise problem("expectation", f"expected {what} {wanted}, but found {found}", span, note)
