"""The line over each example and scenario: whether it passes, or its odds."""

from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path

from scathe.analysis.measures import headline, measures
from scathe.analysis.queries.examples import example_results
from scathe.analysis.queries.odds import odds
from scathe.analysis.results import Answer
from scathe.api.rules import inspect
from scathe.diagnostics import Diagnostic, ScatheError
from scathe.reports.figures import marked
from scathe.support.wording import plural, shortened, spoken

WITH_LENSES = ("examples", "scenarios")

_TRIALS = 10_000
_MOST_FIGURES = 5
_LONGEST_MESSAGE = 120
_PASSES = "✓ passes"


def lens_titles(
    main: Path, texts: Mapping[Path, str], wanted: Mapping[str, list[str]]
) -> Iterator[tuple[str, str, str]]:
    """One at a time, each after its section and name. Rules with errors give none."""
    if not (rules := inspect(main, unsaved=texts).rules):
        return
    names = [name for name in wanted["examples"] if name in rules.program.examples]
    for each in example_results(rules, names, {}):
        yield "examples", each.name, _failed("fails", each.failure) if each.failure else _PASSES
    for name in wanted["scenarios"]:
        try:
            title = _figures(odds(rules, name, method="auto", trials=_TRIALS, seed=1))
        except ScatheError as error:
            title = _failed("no odds", error.diagnostics[0])
        yield "scenarios", name, title


def _failed(verdict: str, failure: Diagnostic) -> str:
    return f"✗ {verdict}: {shortened(failure.message, _LONGEST_MESSAGE)}"


def _figures(answer: Answer) -> str:
    parts: list[str] = []
    caveats: list[str] = []  # never cut off the end of the line
    for measure, figures in chain(*headline(measures([answer]), most_numbers=0)):
        kept = caveats if measure.is_chance and not measure.label else parts
        kept += [f"{spoken(measure.title)} {marked(each)}" for each in figures if each]
    if answer.warnings:
        caveats.append(plural(len(answer.warnings), "warning"))
    if parts[_MOST_FIGURES:]:
        parts[_MOST_FIGURES:] = ["…"]
    return " · ".join(parts + caveats) or _PASSES
