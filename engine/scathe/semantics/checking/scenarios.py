"""Scenarios and examples: their steps, reports and claims."""

import re
from fractions import Fraction
from typing import Any

from scathe.diagnostics import problem
from scathe.model import ruleset as model
from scathe.model.written import Mapping, Pair, Scalar, Written, inline
from scathe.semantics.checking.casts import type_cast
from scathe.semantics.inference import values
from scathe.semantics.inference.steps import type_steps
from scathe.semantics.names import Scope, Signature
from scathe.semantics.program import Claim, Example, Program, Scenario
from scathe.semantics.tree import Literal
from scathe.semantics.types import BOOL, INT, NUMBER, REPORT_OF, UNKNOWN, RecordType, Type, size_of
from scathe.support import limits

_FRACTION = re.compile(r"(-?\d{1,4000}(?:\.\d{1,30})?)(?: ?/ ?(?!0+$)(\d{1,4000})| ?(%))?")


def type_scenario(program: Program, scope: Scope, entry: model.Scenario) -> Scenario:
    inputs = values.inputs(scope, taken := scope.names.inputs(entry.inputs))
    rounds = values.expression(scope, entry.rounds, INT) if entry.rounds else None
    cast = type_cast(program, scope, entry.cast, inputs, entry.sides)
    scope.may_play = True
    steps = type_steps(scope, entry.steps)
    lasting = [*(slot.variable for slot in inputs), *scope.locals.values()]
    kept = tuple(
        dict.fromkeys(variable for variable in lasting if variable.role in ("input", "let"))
    )
    inner = scope.child()
    inner.looping = True
    repeat = None if entry.repeat is None else type_steps(inner, entry.repeat)
    until = values.expression(scope, entry.until, BOOL) if entry.until else None
    reports = {report.name: values.expression(scope, report.value) for report in entry.reports}
    fields = {label: expr.type for label, expr in reports.items()}
    record = RecordType(REPORT_OF + entry.name, fields, 2 * sum(map(size_of, fields.values())))
    scope.names.scenarios[entry.name] = Signature(taken, record)
    return Scenario(
        entry,
        inputs,
        cast.starts,
        steps,
        kept,
        repeat,
        until,
        rounds,
        reports,
        sizes=cast.sizes,
        groups=cast.groups,
        absent=cast.absent,
    )


def type_example(program: Program, scope: Scope, entry: model.Example) -> Example:
    cast = type_cast(program, scope, entry.cast, sides=entry.sides).starts
    has_symbols = any(die.symbols for die in program.ruleset.dice.values())
    for face in entry.rolls if not has_symbols else ():
        if not re.fullmatch(rf"[+-]?\d{{1,{limits.DIGITS}}}", face.text):
            fix = "list one whole number for each die, as in [4, 1, 6]"
            scope.problems.error("rolls", f"'{face.text}' is not a face of a die", face.span, fix)
    answers = {}
    for key, written in entry.answers:
        with scope.problems.gathering():
            if key.text not in program.choices:
                raise scope.unknown("choice", key.text, key.span, program.choices)
            each = written.as_items()
            type_ = program.choices[key.text].type
            answers[key.text] = tuple(values.value(scope, answer, type_) for answer in each)
    before, scope.may_play = scope.child(), True
    steps = type_steps(scope, entry.steps)
    # After a failure, the names that the steps would have given do not exist.
    expect = tuple(
        values.expression(before if entry.fails else scope, e, BOOL) for e in entry.expect
    )
    odds: dict[str, dict[Any, Claim]] = {}
    mean = unfinished = None
    with scope.problems.gathering():
        if entry.scenario:
            odds = _claimed_odds(program, scope, entry.scenario, entry.odds)
        mean = _fraction(entry.mean_rounds) if entry.mean_rounds else None
        unfinished = _fraction(entry.unfinished) if entry.unfinished else None
    return Example(entry, cast, answers, steps, expect, odds, mean, unfinished)


def _claimed_odds(
    program: Program, scope: Scope, name: Scalar, claims: tuple[Pair, ...]
) -> dict[str, dict[Any, Claim]]:
    if name.text not in program.scenarios:
        raise scope.unknown("scenario", name.text, name.span, program.scenarios)
    reports = program.scenarios[name.text].reports
    odds = {}
    for label, claim in claims:
        if label.text not in reports:
            fix = scope.names.suggest(label.text, reports)
            raise problem(
                "unknown-name", f"'{name.text}' reports no '{label.text}'", label.span, fix
            )
        type_ = reports[label.text].type
        if isinstance(claim, Mapping):
            pairs = claim.pairs.values()
            odds[label.text] = {_outcome(scope, key, type_): _claim(part) for key, part in pairs}
        elif type_ in (BOOL, UNKNOWN):
            odds[label.text] = {True: _claim(claim)}
        else:
            fix = "give the chance of each outcome, as in '{2: 1/36}'"
            raise problem("type-mismatch", f"'{label.text}' is not yes or no", claim.span, fix)
    return odds


def _outcome(scope: Scope, written: Scalar, type_: Type) -> object:
    if type_ is NUMBER:
        return _fraction(written)
    expr = values.value(scope, written, type_)
    if not isinstance(expr, Literal):
        fix = "write the outcome itself, such as true, 3 or a member of an enum"
        raise problem("type-mismatch", "an outcome cannot be worked out", written.span, fix)
    return expr.value


def _claim(written: Written) -> Claim:
    digits = re.fullmatch(r"\d+\.?(\d*) ?%", inline(written))
    return Claim(
        _fraction(written), Fraction(1, 200 * 10 ** len(digits[1])) if digits else Fraction(0)
    )


def _fraction(written: Written) -> Fraction:
    match = _FRACTION.fullmatch(inline(written))
    if not match:
        fix = "write a fraction such as 3/8, a decimal or a percentage"
        raise problem("type-mismatch", "this is not an exact number", written.span, fix)
    return Fraction(match[1]) / (100 if match[3] else int(match[2] or 1))
