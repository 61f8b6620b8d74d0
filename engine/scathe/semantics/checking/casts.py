"""Who is in a scenario or an example, and what each of them starts with."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from scathe.diagnostics import problem
from scathe.loading.profiles import COPIES, copies_apart, copy_name, group_of, take, with_profile
from scathe.loading.start_settings import with_start_settings
from scathe.model import ruleset as model
from scathe.model.written import Pair, Scalar, Written, inline
from scathe.semantics.inference import values
from scathe.semantics.inference.steps import require_stored
from scathe.semantics.names import Scope
from scathe.semantics.program import Program, Start
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Literal, Named, Self, Slot, Variable, walk_for
from scathe.semantics.types import CHARACTER, INT, UNKNOWN, ListType
from scathe.support import limits


class Cast(NamedTuple):
    starts: tuple[Start, ...]
    sizes: tuple[Expr, ...]  # of its groups
    groups: dict[str, tuple[int, ...]]  # and sides
    absent: tuple[tuple[str, model.Start], ...]


def type_cast(
    program: Program,
    scope: Scope,
    written: tuple[model.Start, ...],
    inputs: Sequence[Slot] = (),
    sides: Iterable[Pair] = (),
    sizes: Mapping[str, int] | None = None,
) -> Cast:
    """Declares its names in `scope`. The first start also holds the shared fields' values.

    `sizes` are those of its groups, where they are not what the inputs' defaults make them.
    """
    ruleset, gathered = program.ruleset, _Gathering(program, scope, inputs, sizes or {})
    for start in written:
        own = _unshared(ruleset, start)
        with scope.problems.gathering():
            if start.name or len(written) == 1:
                gathered.enter(own)
            else:
                _refuse_beside_cast(own)
    if not gathered.members:
        if not scope.problems.has_errors:
            fix = "have at least one copy, or another character"
            scope.problems.error("shape", "this cast has nobody in it", gathered.sizes[0].span, fix)
        gathered.members.append((model.Start(), None))
    for side in sides:
        gathered.side(*side)
    distinct = {id(start): start for start, _ in gathered.members}  # copies are typed once
    typed = {
        key: _whole_start(program, scope, each, gathered.constants)
        for key, each in distinct.items()
    }
    first, *others = (
        typed[id(start)]._replace(variable=name, side=gathered.sides.get(at, ""))
        for at, (start, name) in enumerate(gathered.members)
    )
    shared = _values(program, scope, _shared_pairs(scope, written))
    starts = first._replace(values=shared | first.values), *others
    return Cast(starts, tuple(gathered.sizes), gathered.groups, tuple(gathered.absent))


def _is_shared(ruleset: model.Ruleset, pair: Pair) -> bool:
    return pair.key.text in ruleset.shared


def _unshared(ruleset: model.Ruleset, start: model.Start) -> model.Start:
    own = tuple(pair for pair in start.fields if not _is_shared(ruleset, pair))
    return start if own == start.fields else start._replace(fields=own)


def _refuse_beside_cast(start: model.Start) -> None:
    for key in (*(pair.key for pair in start.fields), *start.conditions):
        message = f"beside a cast, 'start' holds only shared fields, and '{key.text}' is not one"
        raise problem("shape", message, key.span, "give it to a member of the cast")


def _shared_pairs(scope: Scope, written: tuple[model.Start, ...]) -> Iterable[Pair]:
    """Any member may give one, if no other differs. `start`, where settings go, wins."""
    found: dict[str, Pair] = {}
    for start in sorted(written, key=lambda start: start.name is None):
        for pair in (each for each in start.fields if _is_shared(scope.names.ruleset, each)):
            name, old = pair.key.text, found.get(pair.key.text)
            if old and start.name and inline(old.value) != inline(pair.value):
                message = f"'{name}' is shared, so it cannot start with two values"
                fix = "give it once, under 'start' beside the cast"
                scope.problems.error(
                    "duplicate-key", message, pair.key.span, fix, related=old.key.span
                )
            found[name] = pair
    return found.values()


class _Gathering:
    """The members of a cast so far, with each group spelt out."""

    def __init__(
        self, program: Program, scope: Scope, inputs: Sequence[Slot], given: Mapping[str, int]
    ) -> None:
        self.given = given
        self.program = program
        self.scope = scope
        self.inputs = inputs
        self.members: list[tuple[model.Start, Variable | None]] = []
        self.sizes: list[Expr] = []
        self.groups: dict[str, tuple[int, ...]] = {}
        self.absent: list[tuple[str, model.Start]] = []
        self.sides: dict[int, str] = {}  # by place in the cast
        self._side_names: set[str] = set()
        self._named: dict[str, Scalar] = {}

    def enter(self, start: model.Start) -> None:
        ruleset, name = self.program.ruleset, start.name
        start, copies = take(ruleset, start, COPIES)
        if copies and not name:
            fix = "write 'cast', and under it a name with these keys"
            raise problem("shape", "only a member of a cast can have copies", copies.key.span, fix)
        if name and copies:
            self._group(name, start, copies)
        else:
            self.members.append(
                (_resolved(self.scope, start), name and self._declare(name.text, name))
            )

    def _group(self, name: Scalar, start: model.Start, copies: Pair) -> None:
        ruleset, first = self.program.ruleset, len(self.members)
        apart = copies_apart(ruleset, start)
        start = take(ruleset, start, *apart)[0]
        size = self.given[name.text] if name.text in self.given else self._size(copies)
        plain = _resolved(self.scope, start)
        self.absent += [(name.text, plain)] * (size == 0)
        for number in range(1, (1 if size is None else size) + 1):
            word, own = copy_name(name.text, number), plain
            if pair := apart.pop(word, None):
                if not pair.value.as_mapping().pairs:
                    fix = f"give it fields of its own, as in '{word}: {{field: 1}}'"
                    self.scope.problems.error("shape", f"'{word}' is a copy", pair.key.span, fix)
                with self.scope.problems.gathering():
                    given = pair.value.as_mapping().pairs.values()
                    own = _resolved(self.scope, with_start_settings(ruleset, given, start))
            self.members.append((own, self._declare(word, name)))
        sources = [source for layer in ruleset.layers for source in layer.sources]
        for key, _ in apart.values():
            if size is not None and key.span.source in sources:
                message = f"'{name.text}' has too few copies for there to be a '{key.text}'"
                self.scope.problems.warning("unused", message, key.span, "raise 'copies'")
        self._declare_list(name, range(first, len(self.members)), is_known=size is not None)

    def side(self, name: Scalar, members: Written) -> None:
        places = {each.name: (at,) for at, (_, each) in enumerate(self.members) if each}
        lists = {key: at for key, at in self.groups.items() if key not in self._side_names}
        known, problems = places | lists, self.scope.problems
        taken: list[int] = []
        for member in members.as_scalars():
            if member.text not in known and group_of(member.text) not in lists:
                if not problems.has_errors:  # or else it may be a member that was left out
                    fix = self.scope.names.suggest(member.text, known) or "add it under 'cast'"
                    message = f"nobody in the cast is called '{member.text}'"
                    problems.error("unknown-name", message, member.span, fix)
            elif member.text not in known:
                message = f"there are too few copies for there to be a '{member.text}'"
                problems.warning("unused", message, member.span, "raise 'copies'")
            at = known.get(member.text, ())
            if old := next((self.sides[each] for each in at if each in self.sides), None):
                message = f"'{member.text}' is already on the side '{old}'"
                problems.error("duplicate-name", message, member.span, "list each character once")
            self.sides |= dict.fromkeys(at, name.text)
            taken += at
        if name.text in self._named:
            message = f"'{name.text}' is already the name of one of the cast"
            problems.error("duplicate-name", message, name.span, "give the side another name")
        else:
            self._side_names.add(name.text)
            self._declare_list(name, taken)

    def _declare_list(self, name: Scalar, places: Iterable[int], is_known: bool = True) -> None:
        group, self.groups[name.text] = self._declare(name.text, name), tuple(places)
        group.role, group.type = "group", ListType(CHARACTER) if is_known else UNKNOWN
        group.origin = Literal(group.type, name.span, self.groups[name.text])

    @cached_property
    def constants(self) -> dict[str, Variable]:
        """The names of the whole cast as values, for rules that run outside its own steps."""
        found = {name: self.scope.locals[name] for name in self.groups}
        for at, (_, each) in enumerate(self.members):
            if each:
                place = Literal(CHARACTER, each.span, at)
                found[each.name] = Variable(each.name, CHARACTER, each.span, "group", place)
        return found

    def _size(self, copies: Pair) -> int | None:
        """None if it is faulty."""
        self.sizes.append(expr := values.expression(self.scope, copies.value, INT))
        size, problems = Ranges(self.program).given(self.inputs).of(expr).only, self.scope.problems
        if expr.type is UNKNOWN:
            return None
        if size is None:
            message = "the number of copies must be known before play begins"
            fix = "work it out from numbers, constants and the scenario's inputs"
            problems.error("impure", message, expr.span, fix)
        elif size < 0:
            problems.error("out-of-bounds", f"there cannot be {size} copies", expr.span, "raise it")
        elif len(self.members) + size > limits.CHARACTERS:
            message = f"the cast is larger than the limit of {limits.CHARACTERS} characters"
            problems.error("limit", message, expr.span, "use fewer copies")
        else:
            return int(size)
        return None

    def _declare(self, word: str, written: Scalar) -> Variable:
        if first := self._named.get(word):
            message = f"two of the cast are called '{word}'"
            fix = f"rename one; to set a copy apart, put '{word}: {{…}}' beside 'copies'"
            self.scope.problems.error(
                "duplicate-name", message, written.span, fix, related=first.span
            )
        self._named[word] = written
        return self.scope.declare(Variable(word, CHARACTER, written.span, "fixed", read=True))


def _resolved(scope: Scope, start: model.Start) -> model.Start:
    """Laid over its profile, if that can be done. The profile's own check tells of its faults."""
    ruleset = scope.names.ruleset
    with scope.problems.gathering():
        return _unshared(ruleset, take(ruleset, with_profile(ruleset, start), COPIES)[0])
    return model.Start(start.name)


def type_profile(program: Program, scope: Scope, profile: model.Profile) -> Start:
    ruleset = program.ruleset
    start, copies = take(ruleset, take(ruleset, profile.start, *model.PROSE)[0], COPIES)
    if copies:
        fix = f"put it in the cast, as in '{{like: {profile.name}, copies: 3}}'"
        scope.problems.error("shape", "a profile cannot have copies", copies.key.span, fix)
    for key, _ in (pair for pair in start.fields if _is_shared(ruleset, pair)):
        message = f"'{key.text}' is shared, and a profile describes one character"
        scope.problems.error(
            "type-mismatch", message, key.span, "set it under a scenario's 'start'"
        )
    return _whole_start(program, scope, _resolved(scope, start), {})


def _whole_start(
    program: Program, scope: Scope, start: model.Start, cast: dict[str, Variable]
) -> Start:
    """With its own defaults for choices, which see the choice's inputs and the `cast` names."""
    typed, defaults = type_start(program, scope, start), {}
    for key, written in start.fields:
        if choice := program.choices.get(key.text):
            inner = scope.child()
            inner.locals = cast | {slot.variable.name: slot.variable for slot in choice.inputs}
            defaults[key.text] = default = values.value(inner, written, choice.type)
            program.choices[key.text] = choice._replace(own=(*choice.own, default))
    return typed._replace(defaults=defaults) if defaults else typed


def type_start(program: Program, scope: Scope, start: model.Start) -> Start:
    fields = (pair for pair in start.fields if pair.key.text not in program.ruleset.choices)
    given, conditions = _values(program, scope, fields), []
    for name in start.conditions:
        with scope.problems.gathering():
            require_stored(scope, name, "a start")
            conditions.append(name.text)
    held, levels = dict.fromkeys(conditions), {}
    for name, level in start.levels:
        with scope.problems.gathering():
            if name.text in held:
                scope.require_levels(name.text, level.span)
                levels[name.text] = values.expression(scope, level, INT)
            else:
                require_stored(scope, name, "a start")
    return Start(None, given, tuple(held), levels, written=start)


def _values(program: Program, scope: Scope, pairs: Iterable[Pair]) -> dict[str, Expr]:
    given: dict[str, Expr] = {}
    for key, written in pairs:
        if condition := program.conditions.get(key.text):
            held = f"{{{key.text}: {inline(written)}}}" if condition.level else f"[{key.text}]"
            fix = f"write 'conditions: {held}'"
            scope.problems.error("type-mismatch", f"'{key.text}' is a condition", key.span, fix)
        elif field := program.fields.get(key.text):
            given[key.text] = values.value(scope, written, field.variable.type, field.default)
        else:
            known = [*program.fields, *program.choices, "conditions", "like", COPIES]
            scope.problems.absorb(scope.unknown("sheet field", key.text, key.span, known))
    for expr in walk_for(Named, given.values()):
        if expr.owner.type is CHARACTER and not isinstance(expr.owner, Self):
            message = "a starting value cannot read another character's sheet"
            scope.problems.error("cycle", message, expr.span, "set it with a step under 'do'")
    return given
