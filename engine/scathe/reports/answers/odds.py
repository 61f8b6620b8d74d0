"""One set of odds, alone or beside a baseline."""

from scathe.analysis.measures import Measure, figure_of, headline, is_noise, measures, shortfalls
from scathe.analysis.queries.subjects import Subject
from scathe.analysis.results import Answer
from scathe.reports.blocks import Bar, Block, Distribution, Prose, Report, Style
from scathe.reports.caveats import basis
from scathe.reports.figures import in_prose, marked
from scathe.reports.histograms import kind_of
from scathe.reports.titles import ShownNames


def describe(subject: Subject, found: Answer, style: Style, before: Answer | None = None) -> Report:
    """For odds among the runs that end a given way, `before` is those of all runs."""
    names, remarks = style.names, []
    blocks: list[Block] = []
    if chance := figure_of(Measure("given"), found):
        share = f"Those are {in_prose(chance, style.fractions)} of all runs."
        blocks.append(Prose([share, *([_largest_shift(found, before, names)] if before else [])]))
    for label, chances in found.report.items():
        old = before.report.get(label) if before else None
        beside = before if old is not None and kind_of(old) == kind_of(chances) else None
        blocks.append(Distribution(names.label(label), label, found, beside, subject))
    # Alone, odds leave their other shortfalls to the notes.
    short = (
        shortfalls([found, before]) if before else [Measure("unfinished")] * bool(found.unfinished)
    )
    for measure in [Measure("mean rounds"), *short]:
        if figure := figure_of(measure, found):
            title = names.measure(measure) + " played" * bool(
                found.cut_off and not measure.is_chance
            )
            fate = "never end" * (measure.kind == "unfinished" and found.method != "estimate")
            blocks.append(Bar(title, figure, figure_of(measure, before), fate))
    if before and not found.given and before.method != found.method:
        first = "Exact." if before.exact else basis([before])[0]
        remarks.append(f"Before: {first[0].lower()}{first[1:]}")
    return Report(blocks, [found], names, remarks, name=subject.title)


def _largest_shift(found: Answer, whole: Answer, names: ShownNames) -> str:
    shifts = [
        (each.measure, figure, overall)
        for group in headline(measures([found]), most_numbers=0)
        for each in group
        if (figure := each.figures[0])
        and (overall := figure_of(each.measure, whole))
        and not is_noise(figure, overall)
    ]
    if not shifts:
        return "That makes no difference that shows in the other reports."
    measure, figure, overall = max(
        shifts, key=lambda each: (each[0].is_chance, abs(each[1].value - each[2].value))
    )
    what = names.in_words(measure)
    return f"Among them, {what} is {marked(figure)}, against {marked(overall)} over all runs."
