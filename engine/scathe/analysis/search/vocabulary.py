"""What a rule could test and what it could answer, as expressions that the checker has passed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from typing import Any, NamedTuple

from scathe.analysis.policy.terms import (
    bare_options,
    fresh,
    names_taken,
    option_text,
    options_text,
    parts_of,
    picking,
    sheet_text,
)
from scathe.diagnostics import Problems, ScatheError
from scathe.ir.passes.pipeline import Pipeline
from scathe.ir.slots import ROUND_SLOT
from scathe.model import ruleset as model
from scathe.model.written import typed_in
from scathe.semantics import tree, types
from scathe.semantics.checking.checker import check_ruleset
from scathe.semantics.flow.dependencies import CHOOSES, ROLLS, reads_of
from scathe.semantics.program import Choice, Program
from scathe.semantics.types import BOOL, CHARACTER, ListType, RecordType, Type

_MOST_FACTS, _MOST_KEYS, _MOST_MEMBERS = 150, 30, 12
_WEIGHED = 3  # keys, of which each two are also set over each other


class RuleTerm(NamedTuple):
    """A fact to test, or an answer. The one with no text is the default in force."""

    text: str
    is_answer: bool = False
    type: Type = types.INT
    value: Any = None  # of an answer that is a constant
    guard: str = ""  # what must hold for that constant to be on offer
    key: str = ""  # the number by which an answer picks its option
    uses_inputs: bool = True

    @property
    def is_worked_out(self) -> bool:
        return bool(self.text) and self.value is None


DEFAULT = RuleTerm("", is_answer=True)
Vocabulary = Mapping[str, list[RuleTerm]]  # by choice; each list begins with `DEFAULT`
Parts = Iterator[tuple[str, Type, bool]]  # a number or a test, and whether play changes it


class Candidates:
    """The terms that may matter to a scenario, whose searched choices the pipeline leaves open."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, program = pipeline, pipeline.program
        self._reached = {name.rpartition(":")[2] for name in pipeline.whole.module}
        inputs = (slot for each in program.choices.values() for slot in each.inputs)
        self._taken = names_taken(pipeline) | {slot.variable.name for slot in inputs}
        self._one = fresh("one", self._taken)

    def terms(self, choice: Choice) -> list[RuleTerm]:
        """The plainest come first, since the first is kept of those that always agree."""
        given = [(slot.variable.name, slot.variable.type) for slot in choice.inputs]
        asked = [part for name, type_ in given for part in self._parts(name, type_, True)]
        if choice.options:
            asked.append((f"count({bare_options(choice)})", types.INT, True))
        asked += self._extremes(choice)
        common = [*self._sheet(""), *self._formulas(), *self._others()]
        if self._pipeline.scenario.rounds or self._pipeline.follows(ROUND_SLOT):
            common.append((tree.ROUND_NUMBER, types.INT, True))
        hidden = {name for name, _ in given}
        facts = [RuleTerm(text, False, type_) for text, type_, _ in asked][: _MOST_FACTS // 2]
        facts += [RuleTerm(t, False, type_, uses_inputs=t in hidden) for t, type_, _ in common]
        return [DEFAULT, *self._answers(choice), *facts[:_MOST_FACTS]]

    def weighed(self, choice: Choice, keys: list[str]) -> list[RuleTerm]:
        """Answers that pick by one number over another, such as harm done for each hit point."""
        return [
            self._picking(choice, "highest", f"{top} / max(1, {bottom})")
            for top, bottom in permutations(keys[:_WEIGHED], 2)
        ]

    def _sheet(self, prefix: str) -> Parts:
        pipeline, conditions = self._pipeline, self._pipeline.program.conditions
        slots = sorted(pipeline.sliced.slots.items(), key=lambda s: s[0] not in pipeline.changed)
        for slot, type_ in slots:
            if (name := sheet_text(prefix, slot, type_)) and pipeline.follows(slot):
                yield from self._parts(name, type_, slot in pipeline.changed)
        for name, condition in conditions.items():
            if condition.test and f"holds.{name}" in self._reached:
                yield prefix + name, BOOL, False

    def _parts(self, text: str, type_: Type, changes: bool) -> Parts:
        blank = types.blank_value(type_)
        for part, kind, _ in parts_of(self._pipeline, text, type_, blank, _MOST_MEMBERS):
            yield from self._sheet(f"{part}.") if kind is CHARACTER else [(part, kind, changes)]

    def _plain_formulas(self) -> Iterator[tuple[str, Type]]:
        program = self._pipeline.program
        for name, formula in program.formulas.items():
            is_sure = not program.graph.effects.get(name, set()) & {ROLLS, CHOOSES}
            if is_sure and not formula.inputs and f"formula.{name}" in self._reached:
                yield name, formula.value.type

    def _formulas(self, prefix: str = "") -> Parts:
        for name, type_ in self._plain_formulas():
            yield from self._parts(prefix + name, type_, False) if type_ is not CHARACTER else ()

    def _others(self) -> Parts:
        """Totals over the designer's own lists of characters, and over the sides or the rest."""
        if self._pipeline.characters == 1:
            return
        one = self._one
        lists = [name for name, type_ in self._plain_formulas() if type_ == ListType(CHARACTER)]
        if any(start.side for start in self._pipeline.scenario.cast):
            lists += [word for word in tree.FELLOWS if word not in self._taken]
        else:
            lists.append(f"everyone where {one} != self")
        changing = [(text, type_) for text, type_, changes in self._sheet(f"{one}.") if changes]
        for text, type_ in sorted(changing, key=lambda each: each[1] is BOOL):
            for source in lists:
                if type_ is not BOOL:
                    yield f"sum({text} for {one} in {source})", type_, True
                elif " where " not in source:
                    yield f"count({one} for {one} in {source} where {text})", types.INT, True

    def _keys(self, choice: Choice) -> list[tuple[str, Type, bool]]:
        if choice.type is not CHARACTER and not isinstance(choice.type, RecordType):
            return []
        keys = [*self._parts(self._one, choice.type, True)]
        keys += self._formulas(f"{self._one}.") if choice.type is CHARACTER else ()
        numbers, tests = ([k for k in keys if (k[1] is BOOL) == is_test] for is_test in (0, 1))
        return numbers[:_MOST_KEYS] + tests[:_MOST_KEYS]

    def _extremes(self, choice: Choice) -> Parts:
        for key, type_, changes in self._keys(choice):
            for end in ("min", "max") if changes and type_ is not BOOL else ():
                yield f"{end}({key} for {self._one} in {options_text(choice)})", type_, True

    def _picking(self, choice: Choice, end: str, key: str) -> RuleTerm:
        return RuleTerm(picking(choice, self._one, end, key), True, choice.type)

    def _answers(self, choice: Choice) -> Iterator[RuleTerm]:
        type_ = choice.type
        if type_ is BOOL or types.members_of(type_):
            values = (False, True) if type_ is BOOL else range(len(types.members_of(type_)))
            yield from (constant_answer(choice, value) for value in values)
            return
        ends = ("min", "max") if types.is_numeric(type_) else ("first", "last")
        yield from (RuleTerm(f"{end}({bare_options(choice)})", True, type_) for end in ends)
        for key, kind, _ in self._keys(choice):
            for end in ("lowest", "highest"):
                yield self._picking(choice, end, key)._replace(key=key * (kind is not BOOL))


def constant_answer(choice: Choice, value: Any) -> RuleTerm:
    text = option_text(choice, value)
    offered = _when_offered(choice.options, value) if choice.options else True
    if not isinstance(offered, str):
        offered = "" if offered else f"{text} in {options_text(choice)}"
    return RuleTerm(text, True, choice.type, value, offered)


def _when_offered(options: tree.Expr, value: Any) -> bool | str | None:
    """Always, never, or just when a test holds. None if the options do not show it plainly."""
    match options:
        case tree.Literal(value=tuple() as items):
            return value in items
        case tree.Operation(operator="list", operands=items):
            known = [each.value for each in items if isinstance(each, tree.Literal)]
            return True if value in known else (False if len(known) == len(items) else None)
        case tree.Operation(operator="..", operands=[tree.Literal() as a, tree.Literal() as b]):
            return bool(a.value <= value <= b.value)
        case tree.Operation(operator="+", operands=[first, second]):
            both = _when_offered(first, value), _when_offered(second, value)
            return True if True in both else both[both[0] is False] if False in both else None
        case tree.Operation(operator="if", operands=[test, then, otherwise]):
            both = _when_offered(then, value), _when_offered(otherwise, value)
            text = " ".join(test.span.text.split())
            if both == (True, False):
                return f"({text})" if {"or", "if"} & {*text.split()} else text
            if both == (False, True):
                return f"not {text}" if text.isidentifier() else f"not ({text})"
            return both[0] if both[0] == both[1] else None
    return None


class Checked(NamedTuple):
    """A program with a formula for each term that is worked out, and the terms that it passed."""

    program: Program
    vocabulary: Vocabulary
    formulas: dict[tuple[str, RuleTerm], str]  # by choice and term


def checked(program: Program, vocabulary: Vocabulary) -> Checked:
    """A term fails if, say, the designer has taken the name of a function that it uses."""
    ruleset, stem = program.ruleset, "term"
    while any(name.startswith(stem) for name in (*program.names.kinds, *program.names.members)):
        stem += "_"
    while True:
        names: dict[tuple[str, str], str] = {}
        formulas: dict[tuple[str, RuleTerm], str] = {}
        added: dict[str, model.Formula] = {}
        for choice, terms in vocabulary.items():
            for term in (each for each in terms if each.is_worked_out):
                about = term.text, choice * term.uses_inputs
                name = formulas[choice, term] = names.setdefault(about, f"{stem}{len(names)}")
                value = typed_in(term.text, name)
                inputs = ruleset.choices[choice].inputs if term.uses_inputs else ()
                added[name] = model.Formula(
                    name=name, span=value.span, inputs=inputs, type=None, value=value
                )
        problems = Problems()
        try:
            widened = replace(ruleset, formulas=ruleset.formulas | added, examples={})
            program = check_ruleset(widened, problems)
            errors = [each for each in problems.sorted() if each.severity == "error"]
        except ScatheError as error:  # too many to list
            errors = [*error.diagnostics]
        if not (failed := {each.span.source.name for each in errors if each.span} & {*added}):
            problems.raise_errors()
            formulas = {
                key: name for key, name in formulas.items() if _is_fair(program, *key, name)
            }
            vocabulary = {
                choice: [t for t in terms if not t.is_worked_out or (choice, t) in formulas]
                for choice, terms in vocabulary.items()
            }
            return Checked(program, vocabulary, formulas)
        vocabulary = {
            choice: [term for term in terms if formulas.get((choice, term)) not in failed]
            for choice, terms in vocabulary.items()
        }


def _is_fair(program: Program, choice: str, term: RuleTerm, formula: str) -> bool:
    """Whether it keeps off what others change at once with this choice."""
    unseen = program.unseen.get(choice, set())
    return not unseen or term.text in program.sheet or not unseen & reads_of(program, [formula])
