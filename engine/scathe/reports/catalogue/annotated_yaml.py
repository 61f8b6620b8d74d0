"""A merged entry as YAML, with comments that say where its parts came from."""

from collections.abc import Iterator
from pathlib import PurePath
from textwrap import wrap

from scathe.loading.yaml_text.writer import scalar
from scathe.model.written import Address, Scalar, Sequence, Written, inline, parts_of
from scathe.reports.catalogue.origins import Merged, Origin, is_start

YamlLine = tuple[str, str]  # its YAML, and its comment

_COMMENT_COLUMN = 60
_PROSE = ("description", "assumed", "text")
_STEPS = {"do", "then", "else", "repeat", "triggers"}
_PROSE_WIDTH = 96
_DONE = {"new": "declared", "add": "added to", "patch": "patched", "remove": "removed"}


def origin_text(origin: Origin, *, short: bool = False) -> str:
    if origin.file is None:
        return f"--set {origin.setting}"
    place = f"{PurePath(origin.file).name if short else origin.file}:{origin.line}"
    return f"{origin.overlay} ({place})" if origin.overlay else place


def annotated(entry: Merged) -> str:
    """Every key of the entry names its line, and so does any deeper part from another file."""
    lines = list(_Annotator(entry).lines(f"{scalar(entry.name)}:", entry.written, (), "  "))
    widths = [len(text) for text, comment in lines if comment and len(text) <= _COMMENT_COLUMN]
    width = max(widths, default=0)
    head = [f"{entry.section}.{entry.name}, from {origin_text(entry.parts[()])}"]
    for verb, path, origin in entry.edits:
        if verb == "set" and is_start(tuple(path.split("."))):
            head.append(f"at the start: {origin_text(origin)}")
        elif verb != "new":
            head.append(f"{path} is {_DONE.get(verb, verb)} by {origin_text(origin)}")
    body = [
        f"{text:{width}}  # {_one_line(comment)}" if comment else text for text, comment in lines
    ]
    return "\n".join([*(f"# {_one_line(line)}" for line in head), f"{entry.section}:", *body])


def _one_line(comment: str) -> str:
    return " ".join(comment.split())


class _Annotator:
    def __init__(self, entry: Merged) -> None:
        self.parts = entry.parts

    def lines(self, lead: str, value: Written, place: Address, indent: str) -> Iterator[YamlLine]:
        """`lead` is a key with its colon, or a dash."""
        comment = self._comment(place)
        if isinstance(value, Scalar):
            yield from _text_lines(f"{indent}{lead}", value.text, place, indent, comment)
        elif not parts_of(value) or self._fits_one_line(value, place):
            yield f"{indent}{lead} {inline(value)}", comment
        else:
            inner: list[YamlLine] = []
            for key, _, part in parts_of(value):
                opening = "-" if isinstance(key, int) else f"{scalar(key)}:"
                inner += self.lines(opening, part, (*place, key), indent + "  ")
            if lead == "-":
                yield f"{indent}- {inner[0][0].lstrip()}", comment or inner[0][1]
                yield from inner[1:]
            else:
                yield from [(f"{indent}{lead}", comment), *inner]

    def _comment(self, place: Address) -> str:
        origin = self.parts.get(place)
        if not place or origin is None:
            return ""
        is_elsewhere = origin.file != self.parts[place[:-1]].file
        return origin_text(origin, short=True) if len(place) == 1 or is_elsewhere else ""

    def _fits_one_line(self, value: Written, place: Address) -> bool:
        """A short list or mapping of single words from one file, and no steps."""
        is_steps = isinstance(value, Sequence) and not _STEPS.isdisjoint(place)
        if is_steps or not place or isinstance(place[-1], int):
            return False
        return len(inline(value)) <= _COMMENT_COLUMN + 2 and all(
            isinstance(part, Scalar)
            and _is_word(part.text)
            and _is_word(str(key))
            and not self._comment((*place, key))
            for key, _, part in parts_of(value)
        )


def _is_word(text: str) -> bool:
    return scalar(text) == text == _one_line(text) and not set(text) & set(",:?[]{}")


def _text_lines(
    lead: str, text: str, place: Address, indent: str, comment: str
) -> Iterator[YamlLine]:
    is_long = len(lead) + len(text) > (_COMMENT_COLUMN if comment else _PROSE_WIDTH)
    is_tidy = text.isprintable() and text == " ".join(text.split())
    if not (is_long and is_tidy and text and place[-1] in _PROSE):
        yield f"{lead} {scalar(text)}", comment
        return
    yield f"{lead} >-", comment
    width = max(_PROSE_WIDTH - len(indent), _COMMENT_COLUMN)
    for line in wrap(text, width, break_long_words=False, break_on_hyphens=False):
        yield f"{indent}  {line}", ""
