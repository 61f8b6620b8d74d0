"""Finding the line to mend, which is often not the line where YAML or the schema gave up.

Small edits are tried on the lines around a fault. Those that make them sound name the slip. Where
they give different rules only the writer can choose, so each is offered and none is a quick fix.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from yaml import YAMLError

from scathe.diagnostics import Diagnostic, Problems, ScatheError, Source, Span
from scathe.loading.yaml_text.reader import parser_for, read_yaml
from scathe.model.written import Written, plain
from scathe.support import limits
from scathe.support.wording import shortened

_KEY = r"^ *(?:- +)?[\w<][^:=\"'#\[{]*?"
_OPEN_QUOTE = re.compile(r"""(?:"(?:[^"\\]|\\.)*+"|(?<=\w)'|'(?:[^']|'')*+'|(?! #)[^"'])*+(["'])""")
_NO_SPACE = "this colon has no space after it"
# A pattern in one line, what takes the place of its group, and the message. These show in the line.
_SEEN = (
    (_KEY + r"(:)(?=\S)", ": ", _NO_SPACE),
    (r"[{,] *\w+(:)(?=\S)", ": ", _NO_SPACE),
    (r"^ *(-)[^\s-]", "- ", "this dash has no space after it"),
    (r'[:-] +(#[^\s"\\][^"\\]*)$', r'"\1"', "everything from this '#' on is a comment"),
    (r"(?<=[^\s,:{])() +\w+: (?=[^{]*\})", ",", "a comma is missing here"),
)
# These fit many a line that is right as it stands, as does a change of indentation.
_GUESSED = (
    (r"^ *?(  )[^\s-]", "- ", "this item has no dash before it"),
    (r"^ *()[^\s-]", "- ", "this item has no dash before it"),
    (_KEY + r"( ?= ?)", ": ", "a key takes a colon, not '='"),
    (r"(?<=[^\s:=-])()(?= [^=]|$)", ":", "this key has no colon after it"),
)
_LEAD = re.compile(r"( *)(?:- +)*")
_NEARBY_LINES = 40
_LONGEST_LINE = 500
_MOST_BRACKETS = 500  # the C parser's time grows with the square of their depth
_MOST_PLACES = 8  # in one line, for one kind of edit
_MOST_OFFERED = 4
_SIGNS = ("yaml", "shape", "unknown-key", "missing-key", "duplicate-key")

Lines = dict[int, str]
Columns = dict[int, tuple[int, int]]


class _Edit(NamedTuple):
    line: int
    start: int
    end: int
    new: str
    message: str = ""  # empty for a change of indentation

    def applied(self, lines: Lines) -> Lines:
        old = lines[self.line]
        return lines | {self.line: old[: self.start] + self.new + old[self.end :]}


def blame(faults: list[Diagnostic], is_sound: Callable[[Written], bool]) -> Diagnostic | None:
    """The slip in one line that explains the first of a file's errors, if there is one."""
    first = faults[0]
    if not first.span or first.code not in _SIGNS or re.fullmatch(r"[^\S \n]", first.span.text):
        return None  # a tab or an odd space is the slip itself
    source = first.span.source
    lines = _surroundings(source.text.split("\n"), first.span.line)
    edits = _search(lines, first.span.line, is_sound, may_guess="did you mean" not in first.fix)
    # Any stray 'key: value' passes as an entry somewhere else, so moving it proves nothing.
    is_stray = first.code in ("unknown-key", "duplicate-key") and len(faults) == 1
    is_stray = is_stray and not lines.get(first.span.line, "").endswith(":")
    if not edits or (is_stray and edits[0].line == first.line and not edits[0].message):
        return None
    return _explained(edits, source, lines)


def _search(
    lines: Lines, at: int, is_sound: Callable[[Written], bool], may_guess: bool
) -> list[_Edit]:
    """One edit for each rule that may have been meant, the likeliest first."""
    size = sum(map(len, lines.values())) + 1
    if size > limits.SLIP_SEARCH // 5:
        return []
    as_it_is = _read(lines)
    if as_it_is is not None and is_sound(as_it_is):
        return []
    nearby = sorted(lines, key=lambda number: abs(number - at))
    nearby = [number for number in nearby if len(lines[number]) < _LONGEST_LINE]
    columns = {number: _columns(lines[number]) for number in sorted(nearby[:_NEARBY_LINES])}

    def readings(edits: Iterator[_Edit]) -> list[tuple[_Edit, Written]]:
        tried = islice(edits, limits.SLIP_SEARCH // size)
        return [(e, read) for e in tried if (read := _read(e.applied(lines))) is not None]

    def rank(edit: _Edit) -> tuple[int, bool, int]:
        moved = columns | {edit.line: _columns(edit.applied(lines)[edit.line])}
        return _raggedness(moved), not edit.message, abs(len(edit.new) - edit.end + edit.start)

    seen = readings(edit for number in nearby for edit in _seen(number, lines[number]))
    found = [each for each in seen if is_sound(each[1])] or seen * (as_it_is is None)
    if may_guess and not found:
        guessed = readings(e for n in nearby[:_NEARBY_LINES] for e in _guessed(n, lines, columns))
        found = [each for each in guessed if each[1] != as_it_is and is_sound(each[1])]
    meanings: dict[str, _Edit] = {}
    for edit, document in sorted(found, key=lambda each: rank(each[0])):
        meanings.setdefault(repr(plain(document)), edit)
    return list(meanings.values())


def _read(lines: Lines) -> Written | None:
    text, found = "\n".join(lines.values()), Problems()
    try:
        # Most edits mend nothing, and the C parser alone tells that ten times as fast.
        is_shallow = text.count("[") + text.count("{") < _MOST_BRACKETS
        if is_shallow and hasattr(parser := parser_for(text), "raw_parse"):
            parser.raw_parse()
        document = read_yaml(Source("", text), found)
    except (ScatheError, YAMLError, UnicodeError):
        return None
    return None if found else document


def _surroundings(lines: list[str], at: int) -> Lines:
    """The entries around a line, under their section's name, without blanks and comments."""
    full = {n: text for n, text in enumerate(lines, 1) if text.strip()[:1] not in ("", "#")}
    if any(re.search(r"[:,[-] *\*\w", text) for text in full.values()):
        return full  # an alias may need any of the others
    indents = {number: _columns(text)[0] for number, text in full.items()}
    step = min(filter(None, indents.values()), default=0)
    starts = [number for number, indent in indents.items() if indent <= step + 1]
    # An open quote is found only at the next one, or below it.
    quotes = [n for n, text in full.items() if n < at and _OPEN_QUOTE.match(text)]
    before = bisect_right(starts, quotes[-1] if quotes else at)
    first = starts[max(0, before - 3)] if starts else 0
    last = next(iter(starts[bisect_right(starts, at) + 1 :]), len(lines) + 1)
    section = max((n for n in starts if n <= first and not indents[n]), default=first)
    return {n: text for n, text in full.items() if n == section or first <= n < last}


def _columns(text: str) -> tuple[int, int]:
    """Where a line starts, and where it starts after any dash."""
    lead = _LEAD.match(text)
    return (lead.end(1), lead.end()) if lead else (0, 0)


def _matching(number: int, text: str, pattern: str, new: str, message: str) -> Iterator[_Edit]:
    for match in islice(re.finditer(pattern, text), _MOST_PLACES):
        yield _Edit(number, *match.span(1), match.expand(new), message)


def _seen(number: int, text: str) -> Iterator[_Edit]:
    kinds = list(_SEEN)
    value_end = r"(?<=\S)()(?=[,\]}]| +#| *$)"
    if quote := _OPEN_QUOTE.match(text):
        kinds.append((value_end, quote[1], "this quote is never closed"))
    for opener, closer in ("[]", "{}"):
        if text.count(opener) > text.count(closer):
            kinds.append((value_end, closer, f"this '{opener}' is never closed"))
        elif text.count(opener) < text.count(closer):
            kinds.append((r"[:-] +()", opener, f"the '{closer}' in this line is never opened"))
    for kind in kinds:
        yield from _matching(number, text, *kind)


def _guessed(number: int, lines: Lines, columns: Columns) -> Iterator[_Edit]:
    text = lines[number]
    for pattern, new, message in _GUESSED:
        # A key ends before any colon that the line has.
        yield from _matching(number, re.sub(r": .*|:$", ":", text), pattern, new, message)
    indent = _columns(text)[0]
    used = {column for other, both in columns.items() if other != number for column in both}
    for wanted in sorted(used | {0, indent + 1, indent + 2}, key=lambda c: abs(c - indent))[:7]:
        above = (lines[n] for n in reversed(columns) if n < number and columns[n][0] < wanted)
        # A text of several lines would swallow any key.
        hides_key = re.search(r" [>|][-+]?$", next(above, "")) and re.match(r" *\w+:", text)
        if wanted != indent and not hides_key:
            yield _Edit(number, 0, indent, " " * wanted)


def _raggedness(columns: Columns) -> int:
    """How many times the lines step in by other than their usual amount, or by one space."""
    steps = Counter(b[0] - a[1] for a, b in pairwise(columns.values()) if b[0] > a[1])
    return steps.total() - max(steps.values(), default=0) + steps[1]


def _explained(edits: list[_Edit], source: Source, lines: Lines) -> Diagnostic:
    first, *others = edits
    line = source.line(first.line)
    old = Span(source, line.start + first.start, line.start + first.end)
    message, where = first.message, old._replace(end=min(max(old.end, old.start + 1), line.end))
    if not message:
        message = f"this line is indented too {'little' if len(first.new) > first.end else 'far'}"
        where = line._replace(start=old.end)
    ways = [_advice(first, lines)]
    for other in others[: _MOST_OFFERED - 1]:
        place = f"on line {other.line} " * (other.line != first.line)
        ways.append(place + _advice(other, lines))
    ways += ["mend another line near it"] * (len(edits) > _MOST_OFFERED)
    fix = "; or, for a different rule, ".join(filter(None, [ways[0], "; or ".join(ways[1:])]))
    return Diagnostic("yaml", message, where, fix, edit=None if others else (old, first.new))


def _advice(edit: _Edit, lines: Lines) -> str:
    if not edit.message:
        more = len(edit.new) - edit.end
        spaces = "one space" if abs(more) == 1 else f"{abs(more)} spaces"
        return f"{'add' if more > 0 else 'remove'} {spaces} at its start to line it up"
    mended = edit.applied(lines)[edit.line].strip()
    takes_indent = (edit.new, edit.end - edit.start) == ("- ", 2)
    outdent = ", with the dash two spaces to the left" * takes_indent
    return f"write '{shortened(mended, _LONGEST_LINE)}'{outdent}"
