"""Names in a scenario that do not say whose they are, where that could mean two things.

A bare name belongs to the first of the cast. That is plainly meant, unless the rest of the
scenario makes sense only if it speaks of the others too.
"""

from collections.abc import Callable, Iterator
from copy import copy

from scathe.diagnostics import Diagnostic, Problems, Span
from scathe.semantics import tree
from scathe.semantics.flow.cast_reach import FIRST, OTHERS, CastReach
from scathe.semantics.flow.own_reads import own_reader, personal
from scathe.semantics.program import Program, Scenario, cast_names
from scathe.semantics.tree import Expr, Named
from scathe.semantics.types import BOOL, CHARACTER
from scathe.support.wording import shortened


def check_bare_names(program: Program, problems: Problems) -> None:
    own_reads = own_reader(program)
    for scenario in program.scenarios.values():
        if len(scenario.cast) > 1:
            _BareNames(program, scenario, own_reads, problems).check()


def _is_bare(owner: Expr) -> bool:
    return isinstance(owner, tree.Self) and owner.span.text != "self"


class _BareNames:
    def __init__(
        self,
        program: Program,
        scenario: Scenario,
        own_reads: Callable[[str], set[str]],
        problems: Problems,
    ) -> None:
        self.program, self.scenario, self.problems = program, scenario, problems
        self.own_reads = own_reads
        self.steps = scenario.all_steps
        self.results = [scenario.until, *scenario.reports.values()]
        self.roots = [*tree.expressions_in(self.steps), *self.results]
        self.first = cast_names(scenario.cast)[0]

    def check(self) -> None:
        signals = tree.steps_of(tree.Signal, self.steps)
        owners = [*(step.who for step in signals), *(n.owner for n in personal(self.roots))]
        if not any(map(_is_bare, owners)):
            return
        self.reach = CastReach(self.program, self.scenario.cast, self.own_reads)
        self.reach.follow(self.steps)
        is_deliberate = any(map(self._sets_first_apart, self.roots))
        subjects = set()
        for step in tree.walk_steps(self.steps):
            if subject := _subject_of(step):
                subjects.add(subject[0])
                if _is_bare(subject[0]) and not _names_a_character(step):
                    self._check_step(step, *subject, is_deliberate)
        among_all = set(personal(self._worked_out_for_each()))
        given = {n for start in self.scenario.cast[1:] for n in (*start.values, *start.conditions)}
        for named in personal(self.roots) if not is_deliberate else ():
            if _is_bare(named.owner) and named.owner not in subjects:
                reads, is_looped = self.own_reads(named.name), named in among_all
                if reads & self.reach.changed[OTHERS] or (is_looped and reads & given):
                    self._refuse_reading(named, is_looped)

    def _worked_out_for_each(self) -> Iterator[Expr | None]:
        for loop in tree.steps_of(tree.Loop, self.steps):
            if tree.operator_of(loop.source) == "everyone":
                yield from (loop.where, *tree.expressions_in(loop.steps))
        for each in tree.walk_for(tree.Comprehension, self.roots):
            if tree.operator_of(each.source) == "everyone":
                yield each

    def _sets_first_apart(self, root: Expr | None) -> bool:
        """As `strike(orc)`, `orc.strike(self)` and `hp < orc.hp` do."""
        names = list(personal([root]))
        bare = {named.name for named in names if _is_bare(named.owner)}
        return (
            any(named.name in bare and not _is_bare(named.owner) for named in names)
            or any(_is_bare(named.owner) and _takes_a_character(named) for named in names)
            or any(not _is_bare(me) for me in tree.walk_for(tree.Self, [root]))
        )

    def _check_step(self, step: tree.Step, owner: Expr, span: Span, is_deliberate: bool) -> None:
        (own := copy(self.reach)).follow((step,))
        name, reason = shortened(span.text.strip()), ""
        for event in sorted(own.events[FIRST] - self.reach.events[OTHERS]):
            if condition := next(self.reach.waiting_for(event, OTHERS), None):
                reason = f"another's '{condition}' waits for '{event}'"
        for named in personal(self.results) if not (reason or is_deliberate) else ():
            reads = self.own_reads(named.name)
            is_of_others = OTHERS in self.reach.whose(named.owner, FIRST)
            is_still = not reads & self.reach.changed[OTHERS]
            if is_of_others and is_still and reads & own.changed[FIRST]:
                reason = f"nothing else changes '{shortened(named.span.text)}'"
        if reason:
            message = f"'{name}' could be for {self.first} alone or for everyone, and {reason}"
            each = f"'everyone.{name}'"
            if isinstance(step, tree.Assign) or (isinstance(step, tree.Run) and step.result):
                each = f"'each.{name}' under 'for: each in everyone'"
            self._refuse(owner, message, span, f"write {each}, or '{self.first}.{name}'")

    def _refuse_reading(self, named: Named, is_looped: bool) -> None:
        text = shortened(named.span.text)
        whose = "each character's" if is_looped else "anyone's"
        other = f"test 'each.{text}' inside 'any(… for each in everyone)'"
        if is_looped:
            other = f"'each.{text}' under 'for: each in everyone'"
        elif named.type is BOOL:
            other = f"'any(each.{text} for each in everyone)'"
        message = f"'{text}' could be {self.first}'s or {whose}, and those can differ"
        self._refuse(named.owner, message, named.span, f"write '{self.first}.{text}', or {other}")

    def _refuse(self, owner: Expr, message: str, span: Span, fix: str) -> None:
        self.program.refuse(owner, Diagnostic("ambiguous-name", message, span, fix), self.problems)


def _subject_of(step: tree.Step) -> tuple[Expr, Span] | None:
    """Whom a step acts on, and where it says so."""
    match step:
        case tree.Signal():
            return step.who, step.span
        case tree.Run(use=named) | tree.Assign(field=tree.Field() as named):
            return None if isinstance(named, tree.Shared) else (named.owner, named.span)
    return None


def _takes_a_character(named: Named) -> bool:
    arguments = named.arguments if isinstance(named, tree.Use) else ()
    return any(value.type is CHARACTER for _, value in arguments)


def _names_a_character(step: tree.Step) -> bool:
    return isinstance(step, tree.Run) and _takes_a_character(step.use)
