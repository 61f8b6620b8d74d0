"""What figures leave out, in words. `figures.basis` puts these under every answer."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from scathe.analysis.measures import Figure, Measure, figure_of, shortfalls
from scathe.analysis.results import ENOUGH_TRIALS, Answer, Estimate, warnings_in
from scathe.diagnostics import Diagnostic
from scathe.support import limits
from scathe.support.wording import capitalised, listing, plural


def caveat_lines(answers: Sequence[Answer], shown: Callable[[Figure], str]) -> Iterator[str]:
    yield from shortfall_lines(answers, shown)
    for each in answers:
        yield from _thin_evidence(each) if isinstance(each, Estimate) else ()
    counts = Counter(str(found) for each in answers for found in warnings_in([each]))
    for found in warnings_in(answers):
        # A test that is always false at one end of a sweep says nothing of the rest.
        some = counts[str(found)]
        yield f"In {some:,} of {len(answers):,} cases: " * (some < len(answers)) + warning_line(
            found
        )


def shortfall_lines(answers: Sequence[Answer], shown: Callable[[Figure], str]) -> Iterator[str]:
    for measure in shortfalls(answers):
        figures = [figure for each in answers if (figure := figure_of(measure, each))]
        most = max(figures, key=lambda figure: figure.value)
        share = "up to " * any(each.value != most.value for each in figures) + shown(most)
        yield capitalised(_shortfall(measure, share, most.method == "estimate"))


def shortfalls_by_play(
    ways: dict[str, Answer | None], shown: Callable[[Figure], str]
) -> Iterator[str]:
    for way, odds in ways.items():
        yield from (
            f"With {way}: {line}" for line in shortfall_lines([odds] if odds else [], shown)
        )


def warning_line(found: Diagnostic) -> str:
    fix = f"; {found.fix}" if found.fix else ""
    # A whole path would crowd the line, and tell a plot's readers about its author's disk.
    place = f"{PurePath(found.file or '').name}:{found.line}:{found.column}"
    return f"{capitalised(found.severity)} at {place}: {found.message}{fix}."


def _shortfall(measure: Measure, share: str, is_estimate: bool) -> str:
    if measure.kind == "cut off":
        return f"{share} of runs were cut off by 'rounds', and count as they stood."
    if measure.kind == "depth reached":
        return (
            f"in {share} of runs, '{measure.outcome}' reached its 'depth' and a call was skipped."
            " Raise that 'depth' if the rule should go on."
        )
    if measure.kind == "played cut off":
        return f"in {share} of runs, '{measure.outcome}' was cut off by its 'rounds'."
    if is_estimate:
        return (
            f"{share} of trials were still going after {limits.ROUNDS:,} rounds. Each chance's"
            " range allows for any ending of those, and means leave them out."
        )
    return f"{share} of runs never end. They have no outcome, and means leave them out."


def _thin_evidence(found: Estimate) -> Iterator[str]:
    if found.trials < ENOUGH_TRIALS:
        yield f"It rests on only {plural(found.trials, 'trial')}, too few to give means a margin."
        return
    bare = [
        label
        for label, chances in found.report.items()
        if chances.mean() is not None and not found.mean_interval(label)
    ]
    if bare:
        yield (
            f"Too few trials differ in {listing(bare, most=5)} to give the mean a margin."
            " A rare outcome could move it far."
        )
