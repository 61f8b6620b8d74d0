"""A `while` step that is certain never to end, once it has begun."""

from scathe.diagnostics import Problems
from scathe.semantics import tree
from scathe.semantics.flow.footprints import Footprint
from scathe.semantics.inference.builtins import COMPARISONS
from scathe.semantics.lints.thresholds import as_change
from scathe.semantics.program import Program
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Operation, Variable
from scathe.semantics.types import CHARACTER, is_numeric
from scathe.support.wording import shortened

# The ways that a value may move from turn to turn. A test falls by turning false.
Ways = set[int]
_RISES, _FALLS = 1, -1
_WORK = 50_000  # each loop may reach all the rules, so after this much the rest are not judged
_HARMLESS = {*COMPARISONS, "+", "-", "*", "negate", "and", "or", "not", "if", "min", "max"}


def check_loops(program: Program, ranges: Ranges, problems: Problems) -> None:
    work = _WORK
    for step in program.contents.steps(tree.While):
        if (loop := _Loop(step, ranges, work)).is_endless():
            test = shortened(step.test.span.text)
            message = f"this loop never ends once it begins: nothing in it can make '{test}' false"
            fix = "add a step that changes what it tests, or test what its steps do change"
            problems.warning("endless-loop", message, step.test.span, fix)
            if loop.only_counts():
                program.only_counting.add(step.test)
        if (work := loop.work) < 0:
            return


def _reversed(ways: Ways) -> Ways:
    return {-way for way in ways}


class _Loop:
    def __init__(self, step: tree.While, ranges: Ranges, work: int) -> None:
        self.step, self.ranges, self.program = step, ranges, ranges.program
        footprint = Footprint(self.program, (step,))
        self.work = work - footprint.size
        self.reached = footprint.steps
        self.written = {name for _, name in footprint.writes}

    def is_endless(self) -> bool:
        may_leave = any(tree.steps_of(tree.Return, self.step.steps))
        # What a played scenario changes is not followed, nor what goes through a list's member.
        is_unclear = tree.of_kind(tree.Play, self.reached) or any(map(_list_of, self.written))
        if may_leave or is_unclear or self.ranges.of(self.step.test).only == 0:
            return False
        return _FALLS not in self._ways(self.step.test)

    def only_counts(self) -> bool:
        """Whether its steps set nothing off, and could fail only by a number growing too large."""
        own = list(tree.walk_steps(self.step.steps))
        tests = [] if self._is_still(self.step.test) else [self.step.test]
        parts = tree.walk([*tests, *tree.expressions_in(self.step.steps)])
        return (
            len(self.reached) == 1 + len(own)
            and all(map(_is_plain, own))
            and all(_cannot_fail(part) and part not in self.program.refused for part in parts)
        )

    def _ways(self, expr: Expr) -> Ways:
        if self.ranges.of(expr).only is not None:
            return set()
        match expr:
            case Operation(operator="and" | "or" | "+" | "min" | "max"):
                return set().union(*map(self._ways, expr.operands))
            case Operation(operator="not" | "negate", operands=[only]):
                return _reversed(self._ways(only))
            case (
                Operation(operator=">" | ">=" | "-", operands=[up, down])
                | Operation(operator="<" | "<=", operands=[down, up])
            ):
                return self._ways(up) | _reversed(self._ways(down))
            case tree.Field() if is_numeric(expr.type) and self._is_still(expr.owner):
                return self._counted(expr.name, self.program.fields[expr.name])
            case tree.Local(variable=each) if is_numeric(expr.type) and not _list_of(each):
                return self._counted(each, each.origin)
        return set() if self._is_still(expr) else {_RISES, _FALLS}

    def _counted(self, counter: str | Variable, origin: object) -> Ways:
        """The ways that the steps move a field, on anyone's sheet, or a local name."""
        ways: Ways = set()
        bounds = (origin.low, origin.high) if isinstance(origin, tree.Slot) else ()
        # A bound that has moved pulls the counter back when it is next written.
        is_steady = all(self.ranges.of(bound).only is not None for bound in bounds if bound)
        for step in tree.of_kind(tree.Assign, self.reached):
            if counter == (step.field.name if step.field else step.local):
                operator, amount = as_change(step)
                if operator not in ("+", "-") or not is_steady:
                    return {_RISES, _FALLS}
                low, high = self.ranges.of(amount)[:2]
                moves = {way for way, end in ((_FALLS, low), (_RISES, high)) if way * end > 0}
                ways |= moves if operator == "+" else _reversed(moves)
        return ways

    def _is_still(self, expr: Expr) -> bool:
        if self.work < 0:
            return False
        footprint = Footprint(self.program, (tree.Expect(expr),))
        self.work -= footprint.size
        read = {_list_of(name) or name for _, name in footprint.reads}
        return not (footprint.rolls or footprint.choices or read & self.written)


def _list_of(name: str | Variable) -> str:
    """The field that a loop's member is an item of, if it is one."""
    match name:
        case Variable(role="listed", origin=tree.Field(name=field)):
            return field
    return ""


def _is_plain(step: tree.Step) -> bool:
    if isinstance(step, tree.Assign):
        return step.operator in ("=", "+", "-", "*")
    return isinstance(step, tree.Let | tree.Branch | tree.Say)


def _cannot_fail(part: Expr) -> bool:
    match part:
        case tree.Self() | tree.Local(variable=Variable(role="fixed")):
            return True
        case tree.Literal() | tree.Local() | tree.Field() | tree.Use(kind="constant"):
            return part.type is not CHARACTER  # who may be nobody
        case Operation(operator="roll", operands=[tree.Literal()]):
            return True
    return tree.operator_of(part) in _HARMLESS
