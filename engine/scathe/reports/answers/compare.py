"""Rulesets side by side: a report for each scenario, and then one of what differs."""

from collections.abc import Iterator
from difflib import unified_diff

from scathe.analysis.measures import Figure, headline, is_noise, measures, roughest
from scathe.comparison.comparisons import Comparison, OddsOrError, RuleChanges, parted
from scathe.comparison.differences import Difference
from scathe.diagnostics import ScatheError
from scathe.reports.blocks import Aside, Block, Column, FigureGrid, Listing, Report, Style
from scathe.reports.caveats import basis
from scathe.reports.renderers.terminal import with_settings
from scathe.reports.renderers.text_columns import aligned
from scathe.support.wording import listing

_MOST_NUMBERS = 12
_ONE_LINE = 100


def describe(found: Comparison, style: Style) -> list[Report]:
    changes = [
        block
        for name, each in found.changes.items()
        for block in _changes(f"from {found.names[0]} to {name}", each)
    ]
    scenarios = [_scenario(*each, found.names, style) for each in found.scenarios.items()]
    return [*scenarios, Report(changes, [], style.names)]


def errors_in(found: Comparison) -> list[ScatheError]:
    """Each one once, though several sides may meet it."""
    errors = (error for results in found.scenarios.values() for error in parted(results)[1])
    return list({str(error): error for error in errors if error}.values())


def _scenario(name: str, results: list[OddsOrError], sides: list[str], style: Style) -> Report:
    answers, errors = parted(results)
    every = measures(answers)
    groups = headline(every, len(every) if style.whole else _MOST_NUMBERS)
    columns = [Column(style.names.measure(m), figures) for group in groups for m, figures in group]
    grid = FigureGrid(name, "", sides, columns, "bars", is_turned=True, has_changes=True)
    blocks: list[Block] = [grid if columns else Listing(name, [])]
    pairs = ((each.figures[0], other) for each in columns for other in each.figures[1:])
    if any(a and b and "estimate" in (a.method, b.method) and is_noise(a, b) for a, b in pairs):
        blocks.append(
            Aside("A change within noise is too small for these trials to tell from none.")
        )
    methods = {answer.method for answer in answers if answer}
    is_alike = len(methods) == 1
    remarks = []
    for side, answer, error in zip(sides, answers, errors, strict=True):
        if answer and not is_alike:
            remarks += [f"{side}: {line}" for line in ["Exact."] * answer.exact + basis([answer])]
        if error:
            remarks.append(f"no odds for {side}: {error.diagnostics[0].message}")
        elif not answer:
            remarks.append(f"{side} has no such scenario")
    shared = [*filter(None, answers)] * is_alike
    return Report(blocks, shared, style.names, remarks, roughest(methods), name)


def _changes(title: str, changes: RuleChanges) -> Iterator[Block]:
    if changes.rules:
        yield Listing(f"Rules, {title}", [line for each in changes.rules for line in _lines(each)])
    for table in changes.tables:
        rows = []
        for rolls, before, after in table.stretches:
            rows += [[rolls, "was", before or "(no row)"], ["", "now", after or "(no row)"]]
        heading = f"Table {table.name}, {title}"
        yield from [Listing(heading, aligned(rows))] * bool(rows)
        if columns := [Column(text, [Figure(a), Figure(b)]) for text, a, b in table.shifts]:
            corner, sides = with_settings("odds", table.inputs), ["before", "after"]
            yield FigureGrid(heading, corner, sides, columns, "", is_turned=True, has_changes=True)
    if not (changes.rules or changes.tables):
        yield Listing(f"No rule changes {title}.", [])
    if changes.prose:
        yield Listing(f"Wording only, {title}", [f"  {each.place}" for each in changes.prose])
    if changes.examples:
        names = dict.fromkeys(f"'{each.path[:2][-1]}'" for each in changes.examples)
        yield Listing(f"Examples that differ, {title}", [f"  {listing(list(names), most=3)}"])


def _lines(difference: Difference) -> list[str]:
    place, before, after = difference.place, difference.before, difference.after
    if before is None or after is None:
        text, verb = before or after or "", "removed" if after is None else "added"
        # A whole entry is named, not printed.
        if len(difference.path) == 2 and ("\n" in text or text == "{}"):
            return [f"  {place}: {verb}"]
        if "\n" not in text:
            return [f"  {place}: {verb} {text}"]
        return [f"  {place}: {verb}", *(f"      {line}" for line in text.split("\n"))]
    line = f"  {place}: {before} → {after}"
    if "\n" not in line and len(line) <= _ONE_LINE and not before.startswith("- "):
        return [line]
    edits = list(unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm=""))[3:]
    marks = {"-": "was", "+": "now", " ": ""}
    shown = ["    …" if edit[0] == "@" else f"    {marks[edit[0]]:3}  {edit[1:]}" for edit in edits]
    return [f"  {place}:", *shown]
