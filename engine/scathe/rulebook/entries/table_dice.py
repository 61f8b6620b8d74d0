"""A table's roll as a bare table's header writes it: dice, numbers and named modifiers."""

from collections.abc import Iterator
from itertools import islice

from scathe.rulebook.phrasing.naming import words
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.semantics import tree
from scathe.semantics.program import Table
from scathe.semantics.tree import Expr

_MOST_TERMS = 12
_DEEPEST = 3  # formulas inside formulas are spelt out only so far


def bare_dice(phrases: Phrases, table: Table) -> str:
    roll = table.keys[0].value
    if not table.entry.roll or roll is None:
        return ""
    found = list(islice(_terms(phrases, roll, 1, 0), _MOST_TERMS + 1))
    if len(found) > _MOST_TERMS:
        return table.entry.roll.text
    text = ""
    for sign, expr in sorted(found, key=lambda each: each[0] < 0 or not phrases.rolls(each[1])):
        term = _term(phrases, expr)
        is_minus = (sign < 0) != term.startswith("−")
        text += f" {'−' if is_minus else '+'} {term.removeprefix('−')}"
    return text.removeprefix(" + ").strip()


def _terms(phrases: Phrases, expr: Expr, sign: int, depth: int) -> Iterator[tuple[int, Expr]]:
    match expr:
        case tree.Operation(operator="+" | "-", operands=(first, *rest)):
            yield from _terms(phrases, first, sign, depth)
            for part in rest:
                yield from _terms(phrases, part, -sign if expr.operator == "-" else sign, depth)
        case tree.Operation(operator="negate", operands=(negated,)):
            yield from _terms(phrases, negated, -sign, depth)
        case tree.Use(kind="formula") if depth < _DEEPEST and phrases.rolls(expr):
            yield from _terms(phrases, phrases.program.formulas[expr.name].value, sign, depth + 1)
        case _:
            yield sign, expr


def _term(phrases: Phrases, expr: Expr) -> str:
    written = " ".join(expr.span.text.split())
    match expr:
        case tree.Operation(operator="if"):
            return f"({written})"
        case _ if phrases.rolls(expr) or isinstance(expr, tree.Literal):
            return written
        case tree.Use(kind="constant"):
            return phrases.constant_value(expr.name) or words(expr.name)
        case tree.Operation(operator="index", operands=(whole, _)):
            return _term(phrases, whole)
        case tree.Named(name=name) | tree.Local(variable=tree.Variable(name=name)):
            return words(name)
    return f"({written})"
