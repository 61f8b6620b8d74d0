"""A number typed into a description, which a change to its constant would leave behind."""

import re
from collections import defaultdict

from scathe.diagnostics import Diagnostic, Problems, Span
from scathe.model.prose import descriptions
from scathe.model.written import Scalar
from scathe.semantics import types
from scathe.semantics.checking.quotes import value_text
from scathe.semantics.flow.usage import inherited
from scathe.semantics.program import Program
from scathe.semantics.ranges.analysis import Ranges

# Not a part of a word, of dice or of a longer number. A dash after a digit is no minus.
_NUMBER = re.compile(r"(?<![\w./])(?<!\d[,–−-])[−-]?\d+(?:[./]\d+)?(?![\w/]|[.,–-]\d)")


def check_bare_numbers(program: Program, ranges: Ranges, problems: Problems) -> None:
    found = [
        (name, prose, number)
        for (_, name), prose in descriptions(program.ruleset).items()
        for number in _NUMBER.finditer(prose.text)
    ]
    if not found:
        return
    names = [n for n, slot in program.constants.items() if types.is_numeric(slot.variable.type)]
    by_value: dict[str, int] = defaultdict(int)
    for at, name in enumerate(names):
        value = value_text(ranges, program.constants[name].default) or ""
        by_value[value.replace("−", "-")] |= 1 << at
    used = inherited(program, {name: 1 << at for at, name in enumerate(names)})
    quoted = {
        prose: sum(1 << at for at, name in enumerate(names) if f"{{={name}}}" in prose.text)
        for prose in {prose for _, prose, _ in found if "{=" in prose.text}
    }
    for rule, prose, number in found:
        # One that the description quotes elsewhere is known to its writer, so this is another.
        candidates = used.get(rule, 0) & ~quoted.get(prose, 0)
        # "−2" may be a constant of −2, or a sign before one of 2.
        for sign in (0, 1) if number[0][0] in "−-" else (0,):
            if equal := candidates & by_value.get(number[0][sign:].replace("−", "-"), 0):
                name, is_alone = names[equal.bit_length() - 1], equal.bit_count() == 1
                span = prose.part(number.start() + sign, number.end())
                problems.add(_note(name, span, _edit(prose, span, name) if is_alone else None))
                break


def _note(name: str, span: Span, edit: tuple[Span, str] | None) -> Diagnostic:
    message = f"this {span.text} will not change when '{name}' does"
    fix = f"if it is that constant, write {{={name}}}"
    return Diagnostic("bare-number", message, span, fix, "note", edit=edit)


def _edit(prose: Scalar, number: Span, name: str) -> tuple[Span, str]:
    """Bare text is put in quotes where a brace would start a mapping, or may end one."""
    whole, quote = prose.span, f"{{={name}}}"
    lead = whole.source.text[whole.source.line(whole.line).start : whole.start]
    is_safe = number.start > whole.start and re.fullmatch(r" *description: +", lead)
    if whole.text[0] in "\"'|>&" or (is_safe and not _is_in_braces(whole)):
        return number, quote
    text = whole.source.text
    parts = text[whole.start : number.start], quote, text[number.end : whole.end]
    return whole, "'" + "".join(parts).replace("'", "''") + "'"


def _is_in_braces(span: Span) -> bool:
    return span.source.text[span.end : span.end + 200].lstrip().startswith((",", "}"))
