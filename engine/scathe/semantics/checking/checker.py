"""Types every entry of a ruleset, then runs the checks that need the whole of it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import TypeVar, assert_never

from scathe.diagnostics import Problems, Span
from scathe.model import ruleset as model
from scathe.model.written import Scalar, Written, inline
from scathe.semantics import types
from scathe.semantics.checking import quotes
from scathe.semantics.checking.bare_numbers import check_bare_numbers
from scathe.semantics.checking.casts import type_cast, type_profile
from scathe.semantics.checking.played_scenarios import stage_plays, with_played
from scathe.semantics.checking.purity import check_purity
from scathe.semantics.checking.scenarios import type_example, type_scenario
from scathe.semantics.checking.steps import check_all_steps
from scathe.semantics.dice.own_dice import declare_dice
from scathe.semantics.flow.dependencies import check_cycles, trace_dependencies
from scathe.semantics.inference import tables, values
from scathe.semantics.inference.conditions import ConditionTyper
from scathe.semantics.inference.fitting import faulty
from scathe.semantics.inference.steps import always_returns, type_steps
from scathe.semantics.lints.bare_names import check_bare_names
from scathe.semantics.lints.case_gaps import check_case_gaps
from scathe.semantics.lints.endless_loops import check_loops
from scathe.semantics.lints.endless_triggers import check_triggers
from scathe.semantics.lints.exact_tests import check_exact_tests
from scathe.semantics.lints.impossible_values import check_values
from scathe.semantics.lints.lost_changes import check_lost_changes
from scathe.semantics.lints.played_casts import check_played_casts
from scathe.semantics.lints.rolled_once import check_rolled_once
from scathe.semantics.lints.rolled_twice import check_rolled_twice
from scathe.semantics.lints.table_coverage import check_coverage
from scathe.semantics.lints.thresholds import judged_tests
from scathe.semantics.lints.unused import check_unused
from scathe.semantics.names import Declared, Inputs, Names, Scope, Signature
from scathe.semantics.program import Action, Choice, Formula, Key, Modifier, Program, Term
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Slot, Steps, Variable
from scathe.semantics.types import BOOL, INT, NOTHING, NUMBER, UNKNOWN, ListType, Type
from scathe.support.graphs import components

T = TypeVar("T")

_DEMAND_DEPTH = 12


def check_ruleset(ruleset: model.Ruleset, problems: Problems) -> Program:
    """The result may be run only if `problems` has no errors."""
    used: set[str] = set()
    if quoted := quotes.quoted_names(ruleset):
        # Whatever is wrong with these constants is reported when all is typed, below.
        early = _Checker(ruleset, Problems())
        early.type_signatures(
            sorted(quoted & ruleset.constants.keys() & early.names.entries.keys())
        )
        ruleset = quotes.with_quotes_filled(ruleset, early.program, problems)
        used = early.names.used
    checker = _Checker(ruleset, problems)
    checker.names.used |= used
    program = checker.type_all()
    if not problems.has_errors:
        stage_plays(program, problems)
    trace_dependencies(program)
    check_cycles(program, problems)
    check_purity(program, problems)
    check_all_steps(program, problems)
    ranges = Ranges(program)
    check_coverage(program, ranges, problems)
    check_values(program, ranges, problems)
    if not problems.has_errors:
        tests = judged_tests(program)
        check_exact_tests(ranges, tests, problems)
        check_case_gaps(program, ranges, problems)
        check_rolled_twice(ranges, tests, problems)
        check_bare_names(program, problems)
        check_bare_numbers(program, ranges, problems)
        check_lost_changes(program, problems)
        check_played_casts(program, problems)
        check_rolled_once(program, problems)
        check_loops(program, ranges, problems)
    check_triggers(program, problems)
    check_unused(program, problems)
    return program


class _Checker:
    def __init__(self, ruleset: model.Ruleset, problems: Problems) -> None:
        self.ruleset = ruleset
        self.problems = problems
        self.names = Names(ruleset, problems)
        self.names.signature = self.signature
        self.names.record_default = self.record_default
        declare_dice(self.names)
        self.program = Program(ruleset, self.names)
        self._signatures: dict[str, Signature] = {}
        self._defaults: dict[tuple[str, str], Expr] = {}  # by record and field
        self._pending: list[object] = []
        self._inputs = cache(self._declare_inputs)
        self._opened: dict[model.Entry, tuple[Scope, tuple[Slot, ...]]] = {}
        self._keys: dict[str, tuple[Key, ...]] = {}
        self._terms: dict[str, list[tuple[model.Condition | None, model.Term]]] = defaultdict(list)
        for name, modifier in ruleset.modifiers.items():
            self._terms[name] += ((None, term) for term in modifier.terms)
        self._conditions = ConditionTyper(self.scope())
        for condition in ruleset.conditions.values():
            for term in condition.modifies:
                self._terms[term.name].append((condition, term))

    def scope(self) -> Scope:
        scope = Scope(self.names, self.problems)
        scope.declared = self.program.variables
        return scope

    def type_signatures(self, names: Iterable[str]) -> None:
        # Typing what an entry mentions before the entry keeps `signature` from recursing far.
        for group in components(names, self._mentions):
            for name in reversed(group):
                self.signature(name)

    def type_all(self) -> Program:
        program = self.program
        self.type_signatures(self.names.entries)
        for name, entry in self.names.entries.items():
            with self.problems.gathering():
                self._type_body(name, entry)
        (program.start,) = type_cast(program, self.scope(), (self.ruleset.start,)).starts
        for name, profile in self.ruleset.profiles.items():
            program.profiles[name] = type_profile(program, self.scope(), profile)
        scenarios = self.ruleset.scenarios
        typed = {
            name: type_scenario(program, self.scope(), scenarios[name])
            for name in with_played(self.ruleset, scenarios)
        }
        program.scenarios = {name: typed[name] for name in scenarios}
        for name, example in self.ruleset.examples.items():
            program.examples[name] = type_example(program, self.scope(), example)
        return program

    def _mentions(self, name: str) -> Iterator[str]:
        written: list[Written | None] = []
        match entry := self.names.entries[name]:
            case model.Formula(value=value):
                written = [value]
            case model.Slot(value=constant) if name in self.ruleset.constants:
                written = [constant]
            case model.Modifier():
                written = [part for _, t in self._terms[name] for part in (t.value, t.when)]
            case model.Table():
                written = [entry.roll, *entry.keys]
        for slot in getattr(entry, "inputs", ()) if written else ():
            written += [slot.value, slot.low, slot.high]
        words = re.findall(r"\w+", " ".join(map(inline, filter(None, written))))
        return (word for word in words if word in self.names.entries)

    def _demand(self, key: object, work: Callable[[], T], span: Span) -> T | None:
        """None if the work needs itself. Cycles are reported later, from the typed tree."""
        if key in self._pending:
            return None
        if len(self._pending) > _DEMAND_DEPTH:
            fix = "break the loop, or give one of them a 'type'"
            self.problems.error("cycle", "this is in a long loop of definitions", span, fix)
            return None
        self._pending.append(key)
        found = work()
        self._pending.pop()
        return found

    def signature(self, name: str) -> Signature:
        if name not in self._signatures:
            entry = self.names.entries[name]
            inputs = self._inputs(entry)
            if (type_ := self._demand(name, lambda: self._result_type(entry), entry.span)) is None:
                count = (len(entry.keys) or 1) if isinstance(entry, model.Table) else 0
                return Signature(inputs, UNKNOWN, (UNKNOWN,) * count)
            keys = tuple(key.type for key in self._keys.get(name, ()))
            self._signatures[name] = Signature(inputs, type_, keys)
        return self._signatures[name]

    def record_default(self, record: str, field: str) -> Expr | None:
        if known := self._defaults.get(key := (record, field)):
            return known
        entry = self.ruleset.records.get(record)
        slot = next((slot for slot in entry.fields if slot.name == field), None) if entry else None
        if slot is None or (written := slot.value) is None:
            return None
        type_ = self.names.records[record].fields[field]
        if found := self._demand(
            key, partial(values.value, self.scope(), written, type_), slot.span
        ):
            return self._defaults.setdefault(key, found)
        fix = "give a plain value"
        self.problems.error("cycle", "this default needs itself", written.span, fix)
        return faulty(written.span)

    def _declare_inputs(self, entry: model.Entry) -> Inputs:
        return self.names.inputs(getattr(entry, "inputs", ()))

    def _open(self, entry: model.Entry) -> tuple[Scope, tuple[Slot, ...]]:
        """A scope that holds the entry's inputs."""
        if entry not in self._opened:
            scope = self.scope()
            self._opened[entry] = scope, values.inputs(scope, self._inputs(entry))
        return self._opened[entry]

    def _declared(self, written: Scalar | None) -> Type | None:
        return self.names.type_of(written) if written else None

    def _result_type(self, entry: Declared) -> Type:
        """Types as much of the entry as it takes to know what it gives."""
        name, program = entry.name, self.program
        match entry:
            case model.Slot() if entry.value and self.names.kinds[name] == "constant":
                declared = self._declared(entry.type)
                value = values.value(self.scope(), entry.value, declared)
                variable = Variable(name, declared or value.type, entry.span, "fixed")
                program.constants[name] = Slot(variable, value, None, None)
                return variable.type
            case model.Slot():
                return self.names.slot_type(entry)
            case model.Formula():
                (scope, inputs), declared = self._open(entry), self._declared(entry.type)
                value = values.expression(scope, entry.value, declared)
                program.formulas[name] = Formula(entry, inputs, value)
                return declared or value.type
            case model.Modifier():
                program.modifiers[name] = self._modifier(entry)
                return program.modifiers[name].type
            case model.Table():
                self._keys[name] = tables.type_keys(self._open(entry)[0], entry)
                return tables.row_type(self.scope(), entry)
            case model.Choice():
                return self.names.type_of(entry.type)
            case model.Action():
                return self._declared(entry.returns) or NOTHING
            case model.Condition() | model.Record() | model.Die():
                return BOOL
            case _:
                assert_never(entry)

    def _type_body(self, name: str, entry: Declared) -> None:
        program, type_ = self.program, self.signature(name).type
        match entry:
            case model.Slot() if name in program.constants:
                variable, value = program.constants[name][:2]
                program.constants[name] = values.bounded(self.scope(), entry, variable, value)
            case model.Slot():
                field = values.slot(self.scope(), entry, Variable(name, type_, entry.span, "fixed"))
                fields = (
                    program.shared if self.names.kinds[name] == "shared field" else program.sheet
                )
                fields[name] = field  # it stands even if it can have no blank value
                default = field.default or values.blank(self.scope(), type_, entry.span)
                fields[name] = field._replace(default=default)
            case model.Record():
                for slot in entry.fields if name in self.names.records else ():
                    self.record_default(name, slot.name)
            case model.Table():
                if keys := self._keys.get(name):
                    scope, inputs = self._open(entry)
                    program.tables[name] = tables.type_table(scope, entry, inputs, keys, type_)
            case model.Condition():
                program.conditions[name] = self._conditions.condition(entry)
            case model.Choice():
                program.choices[name] = self._choice(entry, type_)
            case model.Action():
                program.actions[name] = self._action(entry, type_)
            case model.Formula() | model.Modifier() | model.Die():
                pass  # typed whole for their signatures
            case _:
                assert_never(entry)

    def _modifier(self, entry: model.Modifier) -> Modifier:
        scope, inputs = self._open(entry)
        terms = tuple(
            Term(
                term,
                term.title or (condition.label if condition else term.name),
                values.expression(scope, term.value, NUMBER),
                values.expression(scope, term.when, BOOL) if term.when else None,
                condition.name if condition else None,
            )
            for condition, term in self._terms[entry.name]
        )
        for kind in filter(None, (term.entry.kind for term in terms if entry.stack != "sum")):
            message = f"only the {entry.stack} term of '{entry.name}' counts, so none has a 'kind'"
            self.problems.error("shape", message, kind.span, "remove it, or the modifier's 'stack'")
        found = {term.value.type for term in terms}
        return Modifier(entry, inputs, terms, NUMBER if NUMBER in found else INT)

    def _choice(self, entry: model.Choice, type_: Type) -> Choice:
        scope, inputs = self._open(entry)
        if isinstance(type_, ListType):
            fix = "ask once for each item, inside a 'for'"
            self.problems.error("type-mismatch", "an answer cannot be a list", entry.type.span, fix)
            type_ = UNKNOWN
        options = None
        if entry.options:
            options = values.value(
                scope, entry.options, type_ if type_ is UNKNOWN else ListType(type_)
            )
        elif isinstance(type_, types.RecordType):
            fix = "add 'options', the list to choose from"
            self.problems.error("missing-key", f"'{entry.name}' needs 'options'", entry.span, fix)
        ask = values.template(scope, entry.ask) if entry.ask else (f"{entry.label}?",)
        return Choice(entry, inputs, type_, ask, options, values.value(scope, entry.default, type_))

    def _action(self, entry: model.Action, type_: Type) -> Action:
        scope, inputs = self._open(entry)
        requires = tuple(values.expression(scope, need.test, BOOL) for need in entry.requires)
        first: Steps = ()
        with self.problems.gathering():
            first = self._conditions.stepping_in(entry, scope, type_)
        known_problems = len(self.problems)
        steps = type_steps(scope.child(), entry.steps, type_)
        if (
            type_ is not NOTHING
            and not always_returns(steps)
            and known_problems == len(self.problems)
        ):
            message = f"'{entry.name}' can end without a result"
            self.problems.error("return", message, entry.span, "end every path with 'return: …'")
        return Action(entry, inputs, requires, type_, first + steps, steps)
