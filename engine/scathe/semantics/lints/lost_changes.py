"""Changes that are written down, but would never reach a sheet."""

from contextlib import suppress

from scathe.diagnostics import Diagnostic, Problems
from scathe.semantics import tree
from scathe.semantics.inference.typer import word_of
from scathe.semantics.program import Program, Row
from scathe.semantics.tree import Variable
from scathe.syntax.nodes import Mistake
from scathe.syntax.parser import parse_assignment


def check_lost_changes(program: Program, problems: Problems) -> None:
    for table in program.tables.values() if program.fields else ():
        for row in table.rows:
            if not row.steps and _is_a_step(program, row):
                text = row.entry.text
                message = "this row's text is a step, so it could be meant to happen, or to be read"
                fix = f"write '{{do: [{text}]}}', or '{{do: [say: {text}]}}'"
                error = Diagnostic("lost-change", message, row.entry.span, fix)
                program.refuse(row.entry, error, problems)
    for step in program.contents.steps(tree.Assign):
        if not step.field and not isinstance(step.place, tree.Local) and _is_lost(step.local):
            name = step.local.name
            message = f"'{name}' is a copy, so this could be meant for the sheet, or for the copy"
            fix = f"change the field itself, or an item under 'change: {name} in' its list"
            fix += f"; or use '{name}' afterwards"
            error = Diagnostic("lost-change", message, step.place.span, fix)
            program.refuse(step.value, error, problems)
            step.local.read = True  # so that it is not called unused as well


def _is_a_step(program: Program, row: Row) -> bool:
    if "+=" in row.entry.text or "-=" in row.entry.text:
        with suppress(Mistake):
            return word_of(parse_assignment(row.entry.text)[0]) in program.fields
    return False


def _is_lost(copy: Variable) -> bool:
    """It was taken from a sheet, and nothing reads it once it is changed."""
    if copy.read or copy.role != "let" or not isinstance(copy.origin, tree.Expr):
        return False
    return any(tree.walk_for(tree.Field, [copy.origin]))
