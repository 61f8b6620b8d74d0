"""Whether each example passes, and each scenario's odds."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from scathe.analysis.measures import Series, headline, measures
from scathe.analysis.queries.examples import example_results
from scathe.analysis.queries.odds import odds
from scathe.diagnostics import Diagnostic, ScatheError
from scathe.editor.language.open_files import Analysis

JUDGED = ("examples", "scenarios")

_TRIALS = 10_000


class Verdict(NamedTuple):
    """An example that passes has neither a `failure` nor `figures`."""

    section: str
    name: str
    failure: Diagnostic | None = None
    figures: tuple[Series, ...] = ()
    warnings: int = 0  # in the rules that the figures rest on


def verdicts(
    main: Path, texts: Mapping[Path, str], wanted: Mapping[str, list[str]]
) -> Iterator[Verdict]:
    """One at a time, for the names that are wanted of each section. Errors give none."""
    if not (rules := Analysis(main, texts, {}).rules):
        return
    names = [name for name in wanted["examples"] if name in rules.program.examples]
    for result in example_results(rules, names, {}):
        yield Verdict("examples", result.name, result.failure)
    for name in wanted["scenarios"]:
        try:
            answer = odds(rules, name, method="auto", trials=_TRIALS, seed=1)
            groups = headline(measures([answer]), most_numbers=0)
            figures = tuple(each for group in groups for each in group)
            yield Verdict("scenarios", name, None, figures, len(answer.warnings))
        except ScatheError as error:
            yield Verdict("scenarios", name, error.diagnostics[0])
