"""The ways in which YAML surprises people, each with its own advice."""

import re

import yaml

from scathe.diagnostics import Problems, ScatheError, Source, Span, problem
from scathe.model.written import Scalar, Written
from scathe.support import limits

FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")

_ODD_SPACE = re.compile(r"(?m)(?:^[ -]*|:)([^\S \t\n])")
# What a key that stands under a value was meant to be, going by the line above it.
_LINES_ABOVE = (
    (r" *- if:", "put 'then:' under the 'if', and the steps under that"),
    (r" *(- for|- when):", "put 'do:' under it, and the steps under that"),
    (r" *[\d<>].*?: ", "give the row 'text:' and 'do:', each on a line of its own under its band"),
    (r" *-?[^:]*$", "the line above may lack a colon, or a space after its '-'"),
)
_IN_QUOTES = 'put the whole text in straight double quotes (")'


def explain(error: yaml.MarkedYAMLError, source: Source, brackets: list[int]) -> ScatheError:
    reason = error.problem or ""
    assert error.problem_mark
    at = min(error.problem_mark.index, len(source.text))
    opened = error.context_mark.index if error.context_mark else at
    context = error.context or ""
    line = source.line(source.locate(at)[0])
    before = source.text[line.start : at]

    def report(message: str, offset: int, fix: str) -> ScatheError:
        return problem("yaml", message, Span(source, offset, offset + 1), fix)

    if "nesting depth" in reason:  # newer versions of libyaml look ahead and find it first
        return too_deep(Span(source, at, at + 1))
    indent = line.text[: len(line.text) - len(line.text.lstrip())]
    if "\t" in indent or source.text.startswith("\t", at):
        tab = line.start + line.text.index("\t")
        return report("YAML cannot indent with a tab", tab, "use spaces in place of tabs")
    if odd := odd_space(Span(source, source.line(max(1, line.line - 1)).start, line.end)):
        return odd
    if line.text.lstrip().startswith("```"):
        return report("this is a Markdown code fence, not YAML", at, "delete the lines with ```")
    if curly := re.search(r"(?:^|[:,[{-] *)([“‘„])", line.text):
        fix = 'replace them with straight quotes (")'
        return report("curly quotes are not quotes to YAML", line.start + curly.start(1), fix)
    first = source.text[opened : opened + 1]
    if first and first in "*&!%@`>|" and context.startswith("while scanning"):
        fix = _IN_QUOTES + (", or write a band as '10+'" if first == ">" else "")
        return report(f"a leading '{first}' has a special meaning in YAML", opened, fix)
    if "quoted scalar" in context or "escape" in reason:
        if "escape" in reason:
            fix = "write \\\\ for a backslash, or use single quotes"
            return report("a backslash is special inside double quotes", at, fix)
        return report("this quote is never closed", opened, "add the closing quote")
    if "mapping values are not allowed" in reason:
        if ": " in before or before.rstrip().endswith(":"):
            return report("a colon inside a text starts a new key", at, _IN_QUOTES)
        fix = "line it up with the keys around it; if it is part of a text, " + _IN_QUOTES
        above = source.text[: line.start].rstrip().rpartition("\n")[2]
        fix = next((advice for pattern, advice in _LINES_ABOVE if re.match(pattern, above)), fix)
        return report("this key is indented under a value, not under a key", at, fix)
    if "could not find expected ':'" in reason:
        fix = "write 'key: value', with a space after the colon, or indent it to continue a text"
        return report("this line has no colon after its key", opened, fix)
    if "flow" in context or (brackets and brackets[-1] < line.start):
        if brackets and ("flow node" in context or "flow" not in context):
            opened, first = brackets[-1], source.text[brackets[-1]]
        if source.text[at : at + 1] in ("[", "{") and opened >= line.start:
            fix = "put this value in quotes, or give each key a line of its own"
            return report(f"a '{source.text[at]}' inside brackets ends the value", at, fix)
        if source.text.startswith(":", at) and opened >= line.start:
            return report("a comma is missing before this key", at, "put ', ' between the keys")
        return report(f"this '{first}' is never closed", opened, "close it, or quote its values")
    if leading := re.search(r"(?::|^ *-) +([\"'{[*&])", before):
        message = f"a value that starts with '{leading[1]}' cannot go on after it closes"
        return report(message, line.start + leading.start(1), _IN_QUOTES + " or single ones")
    if "sequence entries are not allowed" in reason:
        fix = "start the list on the next line, or " + _IN_QUOTES
        return report("a '- ' here starts a list", at, fix)
    if "<document start>" in reason and (top := re.match(r"(?: *(?:#.*)?\n)* +", source.text)):
        return report("this line is indented too far", top.end(), "remove the spaces at its start")
    if "block" in context:
        fix = "line it up with the entries that it belongs with; each step starts with '- '"
        return report("this line is not indented like those around it", at, fix)
    return report(f"YAML cannot read this ({reason})", at, _IN_QUOTES)


def too_deep(span: Span) -> ScatheError:
    message = f"this nests deeper than the limit of {limits.YAML_DEPTH} levels"
    return problem("limit", message, span, "use fewer brackets, or move inner steps to an action")


def odd_space(span: Span) -> ScatheError | None:
    """A no-break space as indentation or after a colon, which YAML takes for a letter."""
    odd = _ODD_SPACE.search(span.text)
    if odd is None:
        return None
    fix = "retype it; text pasted from a page or a word processor often holds these"
    where = Span(span.source, span.start + odd.start(1), span.start + odd.end(1))
    return problem("yaml", "this is not an ordinary space", where, fix)


def tag(span: Span) -> ScatheError:
    message = "a leading '!' makes a YAML tag, and rule files allow none"
    fix = "write 'not' in an expression, or put a text in quotes"
    start = span.start + max(0, span.text.find("!"))
    return problem("yaml", message, Span(span.source, start, start + 1), fix)


def warn_of_comment(scalar: Scalar, problems: Problems) -> None:
    source, _, end = scalar.span
    if source.text[end + 2 : end + 3].isdigit():
        message = "everything from this '#' on is a comment, not part of the text"
        problems.warning("yaml", message, Span(source, end + 1, end + 2), _IN_QUOTES)


def warn_of_swallowed_step(scalar: Scalar, problems: Problems) -> None:
    """A list item indented under a plain value silently becomes part of that value."""
    source, start, end = scalar.span
    dash = re.search(r"\n *(- )", scalar.span.text)
    if dash and not source.text.startswith(":", end):  # with a colon, YAML itself will refuse it
        fix = "line a step up with the other steps; under a row, write 'text:' and 'do:'"
        where = Span(source, start + dash.start(1), start + dash.start(1) + 1)
        problems.warning("yaml", "this line is read as more of the line above", where, fix)


def rejoin_commas(parts: list[Written], is_mapping: bool, problems: Problems) -> list[Written]:
    """Report commas that cut a value inside { } or [ ], and mend it so that nothing cascades."""
    joined: list[Written] = []
    stride = 2 if is_mapping else 1
    depth = 0
    for index in range(0, len(parts), stride):
        part, value = parts[index], parts[index + stride - 1]
        last = joined[-1] if joined else None
        source, start, end = part.span
        keyless = is_mapping and value.span.start == value.span.end
        keyless = keyless and not source.text.startswith(":", end)
        if isinstance(last, Scalar) and isinstance(part, Scalar) and (keyless or depth > 0):
            comma = source.text.find(",", last.span.end, start)
            if comma >= 0 and (keyless or not is_mapping):
                fix = "put the whole value in quotes, or give each key a line of its own"
                message = f"a comma inside {'{ }' if is_mapping else '[ ]'} ends the value here"
                problems.error("yaml", message, Span(source, comma, comma + 1), fix)
                span = Span(source, last.span.start, end)
                joined[-1] = Scalar(span.text, span)
                depth += _opened(part)
                continue
        joined += parts[index : index + stride]
        depth = _opened(value)
    return joined


def _opened(value: Written) -> int:
    if isinstance(value, Scalar) and len(value.text) == value.span.end - value.span.start:
        return value.text.count("(") - value.text.count(")")
    return 0
