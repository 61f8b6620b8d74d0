"""A save as YAML text: where each of its values stands, and the comments that a person added."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from scathe.diagnostics import Problems, ScatheError, Source, Span
from scathe.loading.yaml_text.reader import read_yaml
from scathe.model.written import Address, Scalar, Written, walk
from scathe.support import limits


def parse(source: Source) -> Written:
    # Only its size limits a save. What the reader warns of is a slip in rules, but mere text here.
    slips = Problems()
    document = read_yaml(source, slips, most_nodes=len(source.text) + limits.ALIASED_NODES + 1)
    slips.raise_errors()
    return document


def with_comments(text: str, earlier: Source) -> str:
    """A save with each comment of an earlier one: by the same value, or else by what held it."""
    try:
        old, new = parse(earlier), parse(Source("", text))
    except ScatheError:
        return text
    old_cast, cast = (
        [k.text for k, _ in d.as_mapping().pairs_of("characters")] for d in (old, new)
    )
    renamed = renamings(old_cast, cast)
    homes = {at: span.line for at, span in _anchors(new)}
    lines, above = [*text.split("\n")[:-1], ""], defaultdict(list)
    for at, comment, is_beside in _comments(old, earlier):
        if at[:1] == ("characters",) and at[1:]:
            at = ("characters", renamed.get(str(at[1]), at[1]), *at[2:])
        while at and at not in homes:
            at, is_beside = at[:-1], False
        row = homes.get(at, len(lines)) - 1
        if is_beside:
            lines[row] += f"  {comment}"
        else:
            above[row].append(" " * (len(lines[row]) - len(lines[row].lstrip())) + comment)
    return "\n".join(each for row, line in enumerate(lines) for each in (*above[row], line))


def renamings(before: list[str], after: list[str]) -> dict[str, str]:
    """A new name in the place of one that has gone is the same character."""
    pairs = zip(before, after, strict=True) if len(before) == len(after) else ()
    return {old: new for old, new in pairs if old not in after and new not in before}


def _anchors(document: Written) -> Iterator[tuple[Address, Span]]:
    """A name in a list is known by itself, since its position moves."""
    for at, span, value in walk(document):
        is_name = isinstance(at[-1], int) and isinstance(value, Scalar)
        yield ((*at[:-1], value.span.text.strip("'\"")) if is_name else at), span


def _comments(document: Written, source: Source) -> Iterator[tuple[Address, str, bool]]:
    """Each comment, the value that it is about, and whether it stands beside that or above it."""
    bare = list(source.text)
    for _, key, value in walk(document):
        for span in {key, value.span} - (set() if isinstance(value, Scalar) else {value.span}):
            bare[span.start : span.end] = span.text.replace("#", "x")
    firsts: dict[int, Address] = {}
    for at, span in _anchors(document):
        firsts.setdefault(span.line, at)
    rows = sorted(firsts)
    for found in re.finditer("#.*", "".join(bare)):
        row = source.locate(found.start())[0]
        after = bisect_left(rows, row)
        at = firsts[rows[after]] if after < len(rows) else ()
        yield at, source.text[found.start() : found.end()].rstrip(), row in firsts
