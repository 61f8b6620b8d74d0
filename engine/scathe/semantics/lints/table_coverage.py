"""Gaps, overlaps and unreachable rows, judged against what a roll or key can really be."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from scathe.diagnostics import Diagnostic, Problems, Span
from scathe.diagnostics.report import Severity
from scathe.semantics import tree
from scathe.semantics.inference.tables import UNREADABLE
from scathe.semantics.program import Arm, Key, Program, Table
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.table_rows import band_between, stretched, untaken
from scathe.semantics.tree import Expr
from scathe.semantics.types import INT, UNKNOWN
from scathe.semantics.value_sets import ValueSet
from scathe.support.frozen import Frozen
from scathe.support.wording import listing, percent, shortened
from scathe.syntax.bands import Band

_MOST_VALUES = 1_000

_Hole = tuple[Band, Arm | None, Arm | None]  # with the rows below and above it


class _Demand(NamedTuple):
    """Values that a table must have rows for, and the expression that gives them."""

    spread: ValueSet
    expr: Expr | None = None
    text: str = ""
    lookup: Span | None = None


def check_coverage(program: Program, ranges: Ranges, problems: Problems) -> None:
    lookups: dict[str, list[tree.Use]] = defaultdict(list)
    for use in program.contents.expressions(tree.Use):
        if use.keys:
            lookups[use.name].append(use)
    usual = Ranges(program, usual=True)
    for name, table in program.tables.items():
        _Coverage(program, table, lookups[name], ranges, usual, problems).check(table.arms, ())


def _within(bands: list[Band], band: Band) -> list[Band]:
    ends = [(max(each.least, band.least), min(each.greatest, band.greatest)) for each in bands]
    return [band_between(low, high) for low, high in ends if low <= high]


class _Coverage(Frozen):
    program: Program
    table: Table
    lookups: list[tree.Use]
    ranges: Ranges
    usual: Ranges
    problems: Problems

    def check(self, arms: tuple[Arm, ...], path: tuple[str, ...]) -> None:
        key = self.table.keys[len(path)]
        for arm in arms:
            if arm.arms:
                self.check(arm.arms, (*path, arm.entry.name))
        if not arms or any(arm.bands == UNREADABLE for arm in arms):
            return
        if key.value and any(expr.type is UNKNOWN for expr in tree.walk([key.value])):
            return
        bands = stretched(arms, self.table.entry.clamp and key.type is INT)
        demands = self._demands(key, len(path), bands)
        subject = f"'{self.table.entry.name}'" + f" under {' / '.join(path)}" * bool(path)
        rest = next((arm for arm in arms if arm.bands is None), None)
        holes = list(self._sweep(bands, demands, key, subject))
        for demand in demands if rest is None else ():
            self._report_gaps(holes, demand, key, subject)
        if rest and key.type is not INT and not any(demands[0].spread.within(h[0]) for h in holes):
            message = f"the other rows of {subject} leave nothing for 'else'"
            self.problems.warning("unreachable-row", message, rest.entry.span, "remove it")
        if key.value and key.type is INT:
            self._report_unreachable(arms, demands, key)

    def _demands(self, key: Key, level: int, bands: list[tuple[Band, Arm]]) -> list[_Demand]:
        if key.type is not INT:
            return [_Demand(ValueSet(0, len(key.members) - 1, sure=True))]
        demands = []
        if key.value:
            demands.append(_Demand(self.ranges.of(key.value), key.value, shortened(key.name)))
        for expr in (use.keys[level] for use in self.lookups if use.keys[level].type is INT):
            demands.append(
                _Demand(self.ranges.of(expr), expr, shortened(expr.span.text), expr.span)
            )
        if demands or not bands:
            return demands
        self.program.doubtful.add(self.table.entry.name)
        low, high = min(band.least for band, _ in bands), max(band.greatest for band, _ in bands)
        return [_Demand(ValueSet(low, high, sure=True))]

    def _sweep(
        self, bands: list[tuple[Band, Arm]], demands: list[_Demand], key: Key, subject: str
    ) -> Iterator[_Hole]:
        """Reports overlaps, and yields each hole."""
        reach, below = -inf, None
        for band, arm in sorted(bands, key=lambda pair: (pair[0].least, pair[0].greatest)):
            if band.least > reach + 1:
                yield band_between(reach + 1, band.least - 1), below, arm
            elif (
                below and below is not arm and band.least <= reach and not self.table.entry.overlap
            ):
                shared = band_between(band.least, min(reach, band.greatest))
                self._report_overlap(shared, below, arm, demands, key, subject)
            if band.greatest > reach:
                reach, below = band.greatest, arm
        if reach < inf:
            yield band_between(reach + 1, inf), below, None

    def _report_overlap(
        self, shared: Band, one: Arm, other: Arm, demands: list[_Demand], key: Key, subject: str
    ) -> None:
        first, second = sorted((one.entry, other.entry), key=lambda row: row.span.start)
        for demand in demands:
            if part := demand.spread.within(shared):
                message = f"{subject} has two rows for {_in_words(part, key, 'and')}"
                fix = self._how_often(demand, shared) + f"narrow '{first.name}' or '{second.name}'"
                values = _values(part, key)
                self.problems.add(
                    Diagnostic(
                        "table-overlap", message, second.span, fix, "error", values, first.span
                    )
                )
                return

    def _report_gaps(self, holes: list[_Hole], demand: _Demand, key: Key, subject: str) -> None:
        doubts = []
        for hole, below, above in holes:
            part = demand.spread.within(hole)
            if part is None:
                continue
            self.program.doubtful.add(self.table.entry.name)
            is_end = hole.low is None or hole.high is None
            if not part.sure or (part.size == inf and is_end and demand.expr):
                # Only the part that the dice reach unaided is certain.
                usual = self.usual.of(demand.expr) if demand.expr else part
                certain = usual.within(hole) if usual.sure and usual.points else None
                if certain is None:
                    doubts.append(part)
                    continue
                part = certain
            near = below or above
            beside = above or below
            assert near and beside
            fix = f"widen '{near.entry.name}' or add a row '{band_between(part.low, part.high)}'"
            if key.type is not INT:
                fix = f"add a row for {_in_words(part, key, 'and')}, or an 'else'"
            elif is_end and demand.expr is key.value and demand.expr:
                fix += ", or check that the dice are the right ones"
            message = f"{subject} has no row for {_in_words(part, key, 'or')}"
            fix = self._how_often(demand, hole) + fix
            span = demand.lookup or beside.entry.span
            self.problems.add(
                Diagnostic("table-gap", message, span, fix, "error", _values(part, key))
            )
        if doubts and demand.expr:
            words = listing([_in_words(part, key, "or") for part in doubts], "and for", most=4)
            message = f"{subject} has no row for {words}, which {demand.text} may give"
            fix = "open the end rows, as in '2-' and '13+'; a rule file may also say 'clamp: true'"
            values = tuple(value for part in doubts for value in _values(part, key))
            self.problems.add(
                Diagnostic("table-gap", message, demand.expr.span, fix, "warning", values)
            )

    def _report_unreachable(self, arms: tuple[Arm, ...], demands: list[_Demand], key: Key) -> None:
        spread = demands[0].spread
        reachable, open_ = set(), [Band(None, None)]
        for band, arm in stretched(arms, self.table.entry.clamp):
            free = _within(open_, band) if self.table.entry.overlap else [band]
            if any(demand.spread.within(part) for demand in demands for part in free):
                reachable.add(id(arm))
            if self.table.entry.overlap:
                open_ = [b for each in open_ for b in untaken([band], each.least, each.greatest)]
        for arm in arms:
            if not arm.bands or id(arm) in reachable:
                continue
            beyond = all(b.greatest < spread.low or b.least > spread.high for b in arm.bands)
            severity: Severity = "warning" if beyond else "error"
            fix = f"{demands[0].text} skips these numbers; change the band or the dice"
            if any(spread.within(band) for band in arm.bands):
                fix = "the rows above it take all its numbers; move it up"
            elif beyond:
                whole = band_between(spread.low, spread.high)
                fix = f"{demands[0].text} gives {whole}; if a modifier is meant, add it to the roll"
            band = arm.bands[0]
            values = _values(ValueSet(band.least, band.greatest), key)
            message = f"row '{arm.entry.name}' of '{self.table.entry.name}' can never come up"
            self.problems.add(
                Diagnostic("unreachable-row", message, arm.entry.span, fix, severity, values)
            )

    def _how_often(self, demand: _Demand, band: Band) -> str:
        if demand.expr is None:
            return ""
        usual = self.usual.of(demand.expr)
        part = usual.within(band) if usual.points and usual.only is None else None
        if part is None:
            return ""
        defaults = " (all else at its default)" if demand.spread.reads else ""
        chance = percent(min(1.0, round(sum(part.listed().values()), 12)))
        return f"{demand.text} lands there {chance} of the time{defaults}; "


def _values(part: ValueSet, key: Key) -> tuple[int | str, ...]:
    if part.size == inf:
        return ()
    numbers = sorted(part.points) if part.points else range(part.low, part.high + 1)
    found = tuple(islice(numbers, _MOST_VALUES))
    if key.type is INT:
        return found
    return tuple(key.members[number] for number in found)


def _in_words(part: ValueSet, key: Key, joint: str) -> str:
    if key.type is INT and part.size > 6:
        band = band_between(part.low, part.high)
        if band.high is None and band.low is not None:
            return f"{band.low} or more"
        return str(band) if band.low is None else f"{band.low} to {band.high}"
    return listing(_values(part, key), joint)
