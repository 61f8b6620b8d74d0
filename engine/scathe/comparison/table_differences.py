"""Two tables compared roll by roll, however their bands are cut."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, assert_never

from scathe.analysis.measures import merged
from scathe.analysis.queries.as_scenario import FIRST_ROW
from scathe.analysis.queries.subjects import row_text
from scathe.analysis.queries.table_odds import roll_odds
from scathe.analysis.results import long_repr, outcome_text
from scathe.comparison.differences import Difference, tokens
from scathe.diagnostics import ScatheError
from scathe.model import ruleset as model
from scathe.model.ruleset import PROSE
from scathe.model.steps import Branch, Command, Loop, Step
from scathe.model.written import inline
from scathe.semantics import tree
from scathe.semantics.checked_rules import Rules
from scathe.semantics.display import to_python
from scathe.semantics.program import Arm, Table
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.ranges.plain_values import plain_value
from scathe.semantics.table_rows import row_chances, stretched
from scathe.semantics.types import INT, is_numeric
from scathe.support.wording import fraction_text, number_text
from scathe.syntax.bands import Band, parse_bands
from scathe.syntax.nodes import Mistake


class _Lead(NamedTuple):
    """Where a key's value leads: to a row's position, to the arms of the next key, or nowhere."""

    row: int | None = None
    arms: tuple[Arm, ...] = ()


Paired = tuple[str, Band | None, int | None, int | None]
Branches = Iterator[tuple[str, Band | None, _Lead, _Lead]]


class ChangedRolls(NamedTuple):
    """Rolls or keys that give one result before and another after. None is no row at all."""

    rolls: str
    before: str | None
    after: str | None


class Shift(NamedTuple):
    """A result whose chance has changed."""

    result: str
    before: Fraction
    after: Fraction

    def __repr__(self) -> str:
        return "Shift(result={}, before={}, after={})".format(*map(long_repr, self))


@dataclass(frozen=True)
class TableDifference:
    """`inputs` are the values assumed, for the odds, of inputs that have no default."""

    name: str
    stretches: list[ChangedRolls]
    shifts: list[Shift]
    inputs: dict[str, str]

    def to_json(self) -> dict[str, Any]:
        odds = [
            {"result": result, "before": fraction_text(before), "after": fraction_text(after)}
            for result, before, after in self.shifts
        ]
        rolls = [stretch._asdict() for stretch in self.stretches]
        return {"name": self.name, "rolls": rolls, "odds": odds, "inputs": self.inputs}


class _Side:
    def __init__(self, rules: Rules, name: str) -> None:
        self.table = table = rules.program.tables[name]
        rows = [(row.entry, _effects(row.entry, table.entry)) for row in table.rows]
        self.results = [
            " | ".join(filter(None, [" ".join(row.text.split()), effects])) for row, effects in rows
        ]
        self.workings = [(_bands(row), tokens(effects)) for row, effects in rows]
        self.meanings = [tokens(result) for result in self.results]
        ranges = Ranges(rules.program)
        needed = (slot for slot in table.inputs if slot.default is None)
        self.inputs = {slot.variable.name: slot.low or plain_value(ranges, slot) for slot in needed}
        self.totals: dict[int, Fraction] | None = None
        self.chances: list[Fraction] | None = None
        if table.entry.roll:
            with suppress(ScatheError):  # without odds, the rows can still be compared
                totals = roll_odds(rules, table, self.inputs).report[FIRST_ROW]
                by_row = row_chances(table, totals)
                self.totals = totals
                self.chances = [Fraction(by_row.get(at, 0)) for at in range(len(table.rows))]

    def result(self, target: int | None) -> str | None:
        return None if target is None else self.results[target] or "(nothing)"


def compare_tables(
    old: Rules, old_name: str, new: Rules, new_name: str
) -> tuple[TableDifference, list[Difference]]:
    """The changes in what is rolled, and apart from them those in the rows' notes."""
    first, second = _Side(old, old_name), _Side(new, new_name)
    stretches = []
    notes: dict[Difference, None] = {}
    for rolls, band, before, after in _pairs(first.table, second.table):
        if before is not None and after is not None:
            rows = first.table.rows[before].entry, second.table.rows[after].entry
            # Where a row has effects its text describes them. Where it has none, the text is all.
            is_reworded = bool(rows[0].steps) and first.workings[before] == second.workings[after]
            for key in (*PROSE, "text") if is_reworded else PROSE:
                words = [" ".join(getattr(row, key).split()) or None for row in rows]
                if words[0] != words[1]:
                    path = ("tables", new_name, "rows", second.table.rows[after].label, key)
                    notes[Difference(path, words[0], words[1], is_prose=True)] = None
            if is_reworded or first.meanings[before] == second.meanings[after]:
                continue
        elif before is after or _is_never_rolled(band, (first, before), (second, after)):
            continue
        stretches.append(ChangedRolls(rolls, first.result(before), second.result(after)))
    shifts = _shifts(first, second)
    name = new_name if old_name == new_name else f"{old_name} → {new_name}"
    assumed = first.inputs | second.inputs if shifts else {}
    inputs = {key: _as_typed(value) for key, value in assumed.items()}
    return TableDifference(name, stretches, shifts, inputs), list(notes)


def _pairs(old: Table, new: Table) -> list[Paired]:
    """Each stretch of keys over which neither table changes row, with the two rows."""
    are_numbers = [key.type is INT for key in old.keys]
    if are_numbers != [key.type is INT for key in new.keys]:
        # Keys of different kinds share no values, so only rows written alike are paired.
        return _by_label(old, new, [], "")

    def walk(a: _Lead, b: _Lead, path: tuple[str, ...], band: Band | None) -> Iterator[Paired]:
        if not (a.arms or b.arms):
            yield " / ".join(path), band, a.row, b.row
            return
        split = _by_number if are_numbers[len(path)] else _by_member
        for label, stretch, left, right in split((a, b), (old, new), len(path)):
            yield from walk(left, right, (*path, label), stretch)

    pairs = list(walk(_Lead(arms=old.arms), _Lead(arms=new.arms), (), None))
    # No key leads to a row if earlier rows take them all.
    return pairs + _by_label(old, new, pairs, " (never reached)")


def _by_label(old: Table, new: Table, paired: list[Paired], remark: str) -> list[Paired]:
    """The rows that are not yet `paired`."""
    seen = {pair[2] for pair in paired}, {pair[3] for pair in paired}
    before, after = (
        {row.label: at for at, row in enumerate(table.rows) if at not in taken}
        for table, taken in zip((old, new), seen, strict=True)
    )
    return [(k + remark, None, before.get(k), after.get(k)) for k in merged([before, after])]


def _by_number(leads: tuple[_Lead, _Lead], tables: tuple[Table, Table], depth: int) -> Branches:
    bands = [
        stretched(lead.arms, table.entry.clamp) if lead.arms else []
        for lead, table in zip(leads, tables, strict=True)
    ]
    edges = {band.low for side in bands for band, _ in side if band.low is not None}
    edges |= {band.high + 1 for side in bands for band, _ in side if band.high is not None}
    cuts = sorted(edges)
    left, right = (_painted(lead, side, cuts) for lead, side in zip(leads, bands, strict=True))
    low = None
    for at, cut in enumerate([*cuts, None]):
        if cut is None or (left[at], right[at]) != (left[at + 1], right[at + 1]):
            band, low = Band(low, None if cut is None else cut - 1), cut
            yield str(band), band, left[at], right[at]


def _by_member(leads: tuple[_Lead, _Lead], tables: tuple[Table, Table], depth: int) -> Branches:
    sides = []
    for lead, table in zip(leads, tables, strict=True):
        members = table.keys[depth].members
        painted = _painted(lead, stretched(lead.arms, False), list(range(len(members) + 1)))
        sides.append(defaultdict(_Lead, zip(members, painted[1:], strict=False)))
    alike: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for member in merged(sides):
        alike[tuple((side[member].row, id(side[member].arms)) for side in sides)].append(member)
    for names in alike.values():
        yield ", ".join(names), None, sides[0][names[0]], sides[1][names[0]]


def _painted(lead: _Lead, bands: list[tuple[Band, Arm]], cuts: list[int]) -> list[_Lead]:
    """Where each gap between cuts leads. Where rows overlap, the first as written wins."""
    otherwise = next((_lead(arm) for arm in lead.arms if arm.bands is None), _Lead(lead.row))
    found = [otherwise] * (len(cuts) + 1)
    for (low, high), arm in reversed(bands):
        start = 0 if low is None else bisect_left(cuts, low) + 1
        end = len(found) if high is None else bisect_left(cuts, high + 1) + 1
        found[start:end] = [_lead(arm)] * (end - start)
    return found


def _lead(arm: Arm) -> _Lead:
    return _Lead(arm.row, arm.arms)


def _as_typed(value: tree.Expr) -> str:
    match value:
        case tree.Self():
            return "self"
        case tree.Literal() if is_numeric(value.type):
            return number_text(value.value)
        case tree.Literal():
            return outcome_text(to_python(value.value, value.type))
    return value.span.text


def _is_never_rolled(band: Band | None, *sides: tuple[_Side, int | None]) -> bool:
    """Whether a live row merely spans these numbers, as 11-26 spans 17 to 20 on a d66."""
    if band is None or band.low is None or band.high is None or band.high - band.low > 100:
        return False
    return all(
        side.totals is not None
        and not side.table.inputs
        and not any(total in side.totals for total in range(band.low, band.high + 1))
        and (row is None or bool(side.chances and side.chances[row]))
        for side, row in sides
    )


def _shifts(first: _Side, second: _Side) -> list[Shift]:
    """Rows are matched by what they say, or else by their band."""
    if first.chances is None or second.chances is None:
        return []
    old, new = ({row_text(row.entry) for row in side.table.rows} for side in (first, second))
    common = (old & new) - {""}
    names: dict[str, str] = {}
    totals: list[dict[str, Fraction]] = []
    for table, chances in ((first.table, first.chances), (second.table, second.chances)):
        totals.append(defaultdict(Fraction))
        for row, chance in zip(table.rows, chances, strict=True):
            text = row_text(row.entry)
            key = f"text {text}" if text in common else f"band {_bands(row.entry)}"
            names[key] = text if text in common else f"{row.label} {text}".strip()
            totals[-1][key] += chance
    shifts = (Shift(names[key], totals[0][key], totals[1][key]) for key in merged(totals))
    return [shift for shift in shifts if shift.before != shift.after]


def _bands(row: model.Row) -> object:
    try:
        return parse_bands(row.name)
    except Mistake:
        return tokens(row.name)


def _effects(row: model.Row, table: model.Table) -> str:
    """A row's columns and steps, on one line."""
    given = {key.text: value for key, value in row.cells}
    parts = []
    for column in sorted(table.columns, key=lambda column: column.name):
        value = given.get(column.name, column.value)
        if value is not None and inline(value):
            parts.append(inline(value) if table.single else f"{column.name}: {inline(value)}")
    if row.steps:
        parts.append(f"do: {_steps(row.steps)}")
    return " | ".join(parts)


def _steps(steps: tuple[Step, ...]) -> str:
    return "; ".join(map(_step, steps))


def _step(step: Step) -> str:
    match step:
        case Command():
            verb, value, *beside = step
            words = ["" if verb == "assign" else verb, inline(value)]
            # By its fields, so that a key added beside a step cannot be passed over.
            for key, part in zip(step._fields[2:], beside, strict=True):
                words += ["as" if key == "result" else key, inline(part)] if part else []
            return " ".join(words).strip()
        case Branch(_, cases):
            return " else ".join(
                (f"if {inline(case.test)} " if case.test else "") + f"({_steps(case.steps)})"
                for case in cases
            )
        case Loop(header, steps, verb):
            return f"{verb} {inline(header)} ({_steps(steps)})"
        case _:
            assert_never(step)
