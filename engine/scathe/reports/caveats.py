"""How figures were found, and what they leave out, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, Context
from pathlib import PurePath

from scathe.analysis.measures import Measure, figure_of, shortfalls
from scathe.analysis.results import ENOUGH_TRIALS, Answer, DecimalOdds, Estimate, warnings_in
from scathe.diagnostics import Diagnostic
from scathe.reports.figures import marked
from scathe.support import limits
from scathe.support.wording import capitalised, listing, plural

RANGES = "Each range is a 95% confidence interval."


def basis(answers: Sequence[Answer]) -> list[str]:
    """A line for each way in which these were found. Each view marks exact odds its own way.

    Then comes a line for each thing that they leave out.
    """
    lines = []
    if decimals := [each for each in answers if isinstance(each, DecimalOdds)]:
        states, error = max(d.states for d in decimals), max(d.error for d in decimals)
        lines.append(proved(states, error, up_to=len(decimals) > 1))
    estimates = [each for each in answers if isinstance(each, Estimate)]
    for each in estimates:
        trials = plural(each.given.trials if each.given else each.trials, "trial")
        if each.given:
            fewest = min(other.trials for other in estimates)
            trials += f", of which {'as few as ' * (len(estimates) > 1)}{fewest:,} ended that way"
        lines.append(f"An estimate from {trials}, seed {each.seed}. {RANGES}")
    lines += shortfall_lines(answers)
    lines += (line for each in estimates for line in _thin_evidence(each))
    counts = Counter(str(found) for each in answers for found in warnings_in([each]))
    for found in warnings_in(answers):
        # A test that is always false at one end of a sweep says nothing of the rest.
        some, line = counts[str(found)], warning_line(found)
        lines.append(f"In {some:,} of {len(answers):,} cases: " * (some < len(answers)) + line)
    return list(dict.fromkeys(lines))


def proved(states: int, error: float, what: str = "chance", *, up_to: bool = False) -> str:
    over = "up to " * up_to + plural(states, "state")
    bound = Context(1, ROUND_CEILING).create_decimal(repr(error))  # one digit, rounded up
    return f"In decimals, over {over}. Each {what} is within {bound:g}."


def shortfall_lines(answers: Sequence[Answer]) -> Iterator[str]:
    for measure in shortfalls(answers):
        figures = [figure for each in answers if (figure := figure_of(measure, each))]
        most = max(figures, key=lambda figure: figure.value)
        share = "up to " * any(each.value != most.value for each in figures) + marked(most)
        yield capitalised(_shortfall(measure, share, most.method == "estimate"))


def shortfalls_by_play(ways: dict[str, Answer | None]) -> Iterator[str]:
    for way, odds in ways.items():
        if odds:
            yield from (f"With {way}: {line}" for line in shortfall_lines([odds]))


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
