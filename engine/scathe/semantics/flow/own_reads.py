"""What a name is worked out from on the sheet of the same character."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from scathe.semantics import tree
from scathe.semantics.flow.dependencies import targets
from scathe.semantics.program import Program
from scathe.semantics.tree import Expr, Named
from scathe.semantics.types import CHARACTER
from scathe.support.graphs import reachable


def personal(roots: Iterable[Expr | None]) -> Iterator[Named]:
    """The names that are about one character."""
    for named in tree.walk_for(Named, roots):
        is_constant = isinstance(named, tree.Use) and named.kind == "constant"
        if named.owner.type is CHARACTER and not is_constant and not isinstance(named, tree.Shared):
            yield named


def own_reader(program: Program) -> Callable[[str], set[str]]:
    """Gives a name, and all that it is worked out from. A row that is read is `table[]`."""

    @cache
    def direct(name: str) -> list[str]:
        found: list[str] = []
        if condition := program.conditions.get(name):
            found += condition.implied_by
        elif modifier := program.modifiers.get(name):
            found += (term.condition for term in modifier.terms if term.condition)
        for named in personal(program.value_roots(name)):
            if isinstance(named.owner, tree.Self):
                found += targets(program, named)
        return found

    return cache(lambda name: set(reachable([name], direct)))
