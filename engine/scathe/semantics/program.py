"""A checked ruleset: each entry of the model beside its typed tree."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from scathe.diagnostics import Diagnostic, Problems, Span
from scathe.model import ruleset as model
from scathe.semantics import tree
from scathe.semantics.contents import Contents
from scathe.semantics.forbidden_actions import ForbiddenActions
from scathe.semantics.names import Names
from scathe.semantics.tree import Expr, Local, Slot, Steps, Template, Variable, expressions_in
from scathe.semantics.types import BOOL, Type, members_of
from scathe.support.frozen import Frozen
from scathe.syntax.bands import Band

Roots = Iterator[Expr | None]


def slot_parts(*slots: Slot) -> Roots:
    for slot in slots:
        yield from (slot.default, slot.low, slot.high)


class Formula(NamedTuple):
    entry: model.Formula
    inputs: tuple[Slot, ...]
    value: Expr

    def roots(self) -> Roots:
        yield from (*slot_parts(*self.inputs), self.value)


class Term(NamedTuple):
    entry: model.Term
    label: str
    value: Expr
    when: Expr | None
    condition: str | None  # the condition that adds it

    @property
    def kind(self) -> str:
        """Empty for a term that stacks with all others."""
        return " ".join(self.entry.kind.text.lower().split()) if self.entry.kind else ""


class Modifier(NamedTuple):
    entry: model.Modifier
    inputs: tuple[Slot, ...]
    terms: tuple[Term, ...]
    type: Type

    def roots(self) -> Roots:
        yield from slot_parts(*self.inputs)
        for term in self.terms:
            yield from (term.when, term.value)


class Key(NamedTuple):
    """A table's roll, or one of its keys. One without a `value` is given in [ ]."""

    name: str
    type: Type
    value: Expr | None

    @property
    def members(self) -> tuple[str, ...]:
        """The words for its values, in the order of their bands. Numbers have none."""
        return ("false", "true") if self.type is BOOL else members_of(self.type)

    @property
    def variable(self) -> Variable | None:
        """The input that it simply is, if it is one."""
        return self.value.variable if isinstance(self.value, Local) else None


class Arm(NamedTuple):
    """The values of one key that lead to a row's position, or to the arms of the next key.

    Enum members and bools are bands of one number. `else` has no bands.
    """

    entry: model.Row
    bands: tuple[Band, ...] | None
    row: int | None = None
    arms: tuple["Arm", ...] = ()


class Row(NamedTuple):
    entry: model.Row
    label: str
    cells: dict[str, Expr]
    steps: Steps


class Table(NamedTuple):
    entry: model.Table
    inputs: tuple[Slot, ...]
    keys: tuple[Key, ...]
    arms: tuple[Arm, ...]
    rows: tuple[Row, ...]
    row: Variable  # `row`, as the steps of a row see it

    @property
    def steps(self) -> Steps:
        """Those of all its rows."""
        return tuple(step for row in self.rows for step in row.steps)

    def cell_roots(self) -> Roots:
        yield from slot_parts(*self.inputs)
        for row in self.rows:
            yield from row.cells.values()

    def row_roots(self) -> Roots:
        yield from (*self.cell_roots(), *expressions_in(self.steps))

    def roots(self) -> Roots:
        yield from (key.value for key in self.keys)
        yield from self.row_roots()


class Condition(NamedTuple):
    entry: model.Condition
    test: Expr | None
    implied_by: tuple[str, ...]
    lasts: dict[str, Expr]
    triggers: dict[str, Steps]
    level: Slot | None  # its bounds, if it has levels
    fades: dict[str, Expr]
    before: dict[str, Steps]  # for reading only: they run as part of each action's steps

    def roots(self) -> Roots:
        yield from (self.test, *self.lasts.values(), *self.fades.values())
        yield self.level.high if self.level else None
        for steps in self.triggers.values():
            yield from expressions_in(steps)


class Choice(NamedTuple):
    entry: model.Choice
    inputs: tuple[Slot, ...]
    type: Type
    ask: Template
    options: Expr | None
    default: Expr
    own: tuple[Expr, ...] = ()  # the defaults that starts give their characters instead

    def roots(self) -> Roots:
        asked = tree.placeholders(self.ask)
        yield from (*slot_parts(*self.inputs), *asked, self.options, self.default, *self.own)


class Action(NamedTuple):
    entry: model.Action
    inputs: tuple[Slot, ...]
    requires: tuple[Expr, ...]
    type: Type
    steps: Steps  # first those of the conditions that step in before it, then its own
    own_steps: Steps

    def roots(self) -> Roots:
        yield from (*slot_parts(*self.inputs), *self.requires, *expressions_in(self.steps))

    @property
    def preceded_by(self) -> list[str]:
        """The conditions that step in before it."""
        first = self.steps[: len(self.steps) - len(self.own_steps)]
        tests = (test for step in first for test in tree.operands_of(step))
        return list(dict.fromkeys(held.name for held in tree.walk_for(tree.Holds, tests)))


class Start(NamedTuple):
    """One character at the outset. Fields not in `values` take their defaults.

    The `values` of the first of a cast, and of `Program.start`, may name shared fields too.
    """

    variable: Variable | None
    values: dict[str, Expr]
    conditions: tuple[str, ...]
    levels: Mapping[str, Expr] = {}  # 1 if left out; at 0 the condition does not hold
    defaults: Mapping[str, Expr] = {}  # by choice; each is among that choice's `own`
    side: str = ""
    written: model.Start | None = None  # laid over its profiles

    def roots(self) -> Roots:
        yield from (*self.values.values(), *self.levels.values())


def cast_names(cast: Iterable[Start], unnamed: str = "self") -> list[str]:
    """`unnamed` stands for the lone character of a scenario or example that has no cast."""
    return [start.variable.name if start.variable else unnamed for start in cast]


class Scenario(NamedTuple):
    entry: model.Scenario
    inputs: tuple[Slot, ...]
    cast: tuple[Start, ...]
    steps: Steps
    kept: tuple[Variable, ...]  # the inputs and names that last from round to round
    repeat: Steps | None
    until: Expr | None
    rounds: Expr | None
    reports: dict[str, Expr]
    sizes: tuple[Expr, ...] = ()  # the `copies` that gave the cast its groups
    groups: Mapping[str, tuple[int, ...]] = {}  # the places in the cast of each, and of each side
    absent: tuple[tuple[str, model.Start], ...] = ()  # the groups that have no copies

    def roots(self) -> Roots:
        yield from self.sizes
        yield from (*slot_parts(*self.inputs), self.until, self.rounds, *self.reports.values())
        yield from (value for start in self.cast for value in start.roots())
        yield from expressions_in(self.all_steps)

    @property
    def all_steps(self) -> Steps:
        return self.steps + (self.repeat or ())


def places_of(scenario: Scenario, name: str) -> tuple[int, ...] | None:
    """Where a character, a group or a side is in the cast. None if nobody is called that."""
    names = cast_names(scenario.cast)
    return (names.index(name),) if name in names else scenario.groups.get(name)


class Copies(NamedTuple):
    """A group whose size is known only as its scenario is played."""

    counter: Variable
    size: Expr
    least: int
    members: tuple[int, ...]  # all that it could have


class Staging(Frozen):
    """A scenario as a `play` step casts it.

    `names` and `defaults` go by place, and so cover its callers' characters too. Groups go by
    position in its own `cast`.
    """

    scenario: Scenario
    cast: tuple[Start, ...]
    places: tuple[int, ...]  # of each of the cast
    names: tuple[str, ...]  # none for the one character of a scenario that has no cast
    defaults: tuple[Mapping[str, Expr], ...]
    first_fresh: int
    groups: Mapping[str, tuple[int, ...]]  # and sides
    varying: dict[str, Copies]
    plays: dict[tree.Play, "Staging"]  # filled in after it is made

    @property
    def as_cast(self) -> Scenario:
        return self.scenario._replace(cast=self.cast)

    def roots(self) -> Roots:
        return self.as_cast.roots()

    def copy_at(self, position: int) -> tuple[Copies, int] | None:
        """For one who may be missing: its group, and the size that it takes for it to be there."""
        for copies in self.varying.values():
            if position in copies.members[copies.least :]:
                return copies, copies.members.index(position) + 1
        return None


class Claim(NamedTuple):
    """A chance that an example states. A percentage is right to within its last digit."""

    chance: Fraction
    margin: Fraction


class Example(NamedTuple):
    entry: model.Example
    cast: tuple[Start, ...]
    answers: dict[str, tuple[Expr, ...]]
    steps: Steps
    expect: tuple[Expr, ...]
    odds: dict[str, dict[Any, Claim]]
    mean_rounds: Fraction | None
    unfinished: Fraction | None

    @property
    def all_steps(self) -> Steps:
        return self.steps

    def roots(self) -> Roots:
        yield from (*expressions_in(self.steps), *self.expect)
        yield from (value for start in self.cast for value in start.roots())
        yield from (answer for answers in self.answers.values() for answer in answers)


Rule = Formula | Modifier | Table | Condition | Choice | Action


class DependencyGraph(NamedTuple):
    """Vertices are entry names, `round_number`, and `table[]` for a row that is only read."""

    edges: dict[str, dict[str, Span]]
    effects: dict[str, set[str]]


class Program:
    """Filled in by the checker, and only read after that."""

    def __init__(self, ruleset: model.Ruleset, names: Names) -> None:
        self.ruleset = ruleset
        self.names = names
        self.forbidding = ForbiddenActions(ruleset, names.tags).forbidding
        self.constants: dict[str, Slot] = {}
        self.sheet: dict[str, Slot] = {}
        self.shared: dict[str, Slot] = {}
        self.fields = ChainMap(self.sheet, self.shared)
        self.formulas: dict[str, Formula] = {}
        self.modifiers: dict[str, Modifier] = {}
        self.tables: dict[str, Table] = {}
        self.conditions: dict[str, Condition] = {}
        self.choices: dict[str, Choice] = {}
        self.actions: dict[str, Action] = {}
        self.profiles: dict[str, Start] = {}
        self.scenarios: dict[str, Scenario] = {}
        self.examples: dict[str, Example] = {}
        self.stagings: dict[tree.Play, Staging] = {}  # of a scenario or example that is asked
        self.copy_counts: list[Variable] = []
        self.start = Start(None, {}, ())
        self.variables: list[Variable] = []  # every local name
        self.graph = DependencyGraph({}, {})
        self.needed_inputs: dict[tuple[model.Table, bool], set[Variable]] = {}
        self.doubtful: set[str] = set()  # tables that may lack a row in play
        self.run_by_key: set[str] = set()  # tables named in a `roll: table[key]`
        self.written_fields: set[str] = set()
        self.walked_lists: set[str] = set()  # fields that a loop writes through to
        self.unseen: dict[str, set[str]] = {}  # by choice: what others change as it is made
        self.only_counting: set[Expr] = set()  # tests of endless loops whose steps show nowhere
        self.refused: dict[Expr | model.Row, Diagnostic] = {}

    def refuse(self, part: Expr | model.Row, error: Diagnostic, problems: Problems) -> None:
        """For a form with two meanings: the file loads, and whatever works out or runs it fails."""
        self.refused[part] = error
        problems.add(replace(error, is_deferred=True))

    def rules(self) -> Iterator[Rule]:
        for section in (self.formulas, self.modifiers, self.tables, self.conditions, self.choices):
            yield from section.values()
        yield from self.actions.values()

    def taking_inputs(self, name: str) -> Formula | Modifier | Table | Choice | Action | None:
        sections = self.actions, self.tables, self.choices, self.formulas, self.modifiers
        return next((section[name] for section in sections if name in section), None)

    def inputs(self) -> list[Slot]:
        """Those of every rule and scenario."""
        owners = *self.rules(), *self.scenarios.values()
        return [slot for owner in owners for slot in getattr(owner, "inputs", ())]

    @cached_property
    def contents(self) -> Contents:
        scenarios = self.scenarios.values()
        roots = [(owner.entry, owner.roots()) for owner in (*self.rules(), *scenarios)]
        return Contents(self.names, roots, [*self.step_lists(), *(s.all_steps for s in scenarios)])

    def value_roots(self, vertex: str) -> Iterable[Expr | None]:
        """What a condition, a formula, a modifier or a `table[]` is worked out from."""
        if condition := self.conditions.get(vertex):
            return [condition.test]
        if vertex.endswith("[]") and vertex[:-2] in self.tables:
            return self.tables[vertex[:-2]].cell_roots()
        rule = self.formulas.get(vertex) or self.modifiers.get(vertex)
        return rule.roots() if rule else ()

    def played(self) -> Iterator[Scenario | Example]:
        yield from self.scenarios.values()
        yield from self.examples.values()

    def staged_by(self, entry: Scenario | Example) -> list[Staging]:
        """All that it plays, however deeply."""
        steps = tree.steps_of(tree.Play, entry.all_steps)
        found = list(dict.fromkeys(self.stagings[step] for step in steps if step in self.stagings))
        for staging in found:
            found += dict.fromkeys(staging.plays.values())
        return found

    def with_staged(self, scenario: Scenario) -> list[Scenario]:
        """It, and all that it plays, as they are cast there."""
        return [scenario, *(staging.as_cast for staging in self.staged_by(scenario))]

    def room_for(self, entry: Scenario | Example) -> int:
        """The most characters that there are at one time."""
        return max([len(entry.cast), *(len(each.names) for each in self.staged_by(entry))])

    def starts(self) -> list[Start]:
        cast = (start for entry in self.played() for start in entry.cast)
        return [self.start, *self.profiles.values(), *cast]

    def starting_value(self, start: Start, field: str) -> Expr | None:
        return start.values.get(field) or self.fields[field].default

    def depths(self) -> dict[str, int]:
        """The actions and tables that state a depth."""
        entries: list[model.Action | model.Table] = [*self.ruleset.actions.values()]
        entries += self.ruleset.tables.values()
        return {entry.name: entry.depth for entry in entries if entry.depth}

    def step_lists(self) -> Iterator[Steps]:
        """The steps of every action, row and trigger."""
        yield from (action.steps for action in self.actions.values())
        yield from (row.steps for table in self.tables.values() for row in table.rows)
        yield from (steps for held in self.conditions.values() for steps in held.triggers.values())


def input_slots(program: Program, name: str) -> list[Slot]:
    """What a person gives to run an entry: its inputs, and any key that a table cannot work out."""
    rule = program.taking_inputs(name)
    assert rule
    slots = list(rule.inputs)
    for key in rule.keys if isinstance(rule, Table) else ():
        if key.value is None:
            word = "key" if key.name in ("int", "bool") else key.name
            word += str(len(slots) + 1) if any(slot.variable.name == word for slot in slots) else ""
            slots.append(Slot(Variable(word, key.type, rule.entry.span, "input"), None, None, None))
    return slots
