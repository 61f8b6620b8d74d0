"""What a search by simulation found. It is never called best play, which may be better."""

from scathe.analysis.measures import Figure
from scathe.analysis.queries.best_found import BestFound
from scathe.reports.blocks import Bar, Bars, Block, Report, Style, Thumb, Words
from scathe.reports.caveats import shortfalls_by_play, warning_line
from scathe.reports.figures import marked, rounded
from scathe.reports.titles import Names
from scathe.support.wording import listing, plural


def describe(found: BestFound, style: Style) -> Report:
    names, is_chance = style.names, found.measure.is_chance
    own = Figure(found.best_found, is_chance, "estimate", found.interval)
    usual = Figure(found.default, is_chance, "estimate", found.default_interval)
    blocks: list[Block] = [
        Words(_summary(found, names, own, usual)),
        Bars(
            names.measure(found.measure), [Bar("the best found", own), Bar("the defaults", usual)]
        ),
        *[Thumb(found.rule.choices)] * found.is_better,
    ]
    basis = (
        f"An estimate from {plural(found.trials, 'fresh trial')} each, seed {found.seed}. "
        "Each range is a 95% confidence interval."
    )
    by_rule = found.by_rule if found.is_better else None
    left_out = shortfalls_by_play({"the rule": by_rule, "the defaults": found.by_default}, marked)
    remarks = [basis, *left_out, *map(warning_line, found.warnings)]
    return Report(blocks, [], names, remarks, found_by="estimate")


def _summary(found: BestFound, names: Names, own: Figure, usual: Figure) -> list[str]:
    choices = listing([names.quoted(names.setting(each)) for each in found.choices], most=5)
    what = names.in_words(found.measure)
    if found.is_better:
        lines = [
            f"With the best found for {choices}, {what} is {marked(own)}, "
            f"against {marked(usual)} with the defaults."
        ]
        lines += ["That gain is within the noise of these trials."] * (not found.is_clear)
    else:
        lines = [f"The defaults are the best found for {choices}: {what} is {marked(usual)}."]
    why = "There are too many ways to play to follow them all, so short" * found.was_too_large
    lines.append(f"{why or 'Short'} rules were tried by simulation. A better way may exist.")
    if found.can_stall:
        counted = rounded(usual._replace(value=found.never_worth))
        if found.measure.is_chance:
            counted = "not " * (not found.never_worth) + names.quoted(names.measure(found.measure))
        lines.append(f"Some runs did not end. They count against the chooser, as {counted}.")
    return lines
