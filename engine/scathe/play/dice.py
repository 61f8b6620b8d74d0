"""Where the faces of the dice come from in play."""

import os
import re
from collections.abc import Iterable

from scathe.diagnostics import Span, problem
from scathe.model.written import Scalar
from scathe.semantics.display import number_text
from scathe.support import limits
from scathe.support.wording import listing, plural, spoken, with_article
from scathe.syntax.dice import Die

_MASK = 2**64 - 1
_BLANK = "blank"


class SplitMix:
    """SplitMix64. Saves store its state, so it must never change."""

    def __init__(self, seed: int | None = None) -> None:
        self.state = (int.from_bytes(os.urandom(8)) if seed is None else seed) & _MASK

    def next(self) -> int:
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return mixed ^ mixed >> 31

    def face(self, die: Die) -> int:
        """Draws that would favour the low faces are thrown away."""
        fair = 2**64 - 2**64 % die.sides
        while (drawn := self.next()) >= fair:
            pass
        return die.faces[drawn % die.sides]


class Script:
    """Faces given in advance. All of them must be used, and no more asked for."""

    def __init__(self, faces: Iterable[Scalar], span: Span) -> None:
        self._faces = list(faces)
        self._span = span
        self._used = 0

    def face(self, die: Die) -> int:
        if self._used == len(self._faces):
            given = plural(self._used, "face")
            message = f"too few rolls: {die_phrase(die)} is rolled after the {given} given"
            raise problem("rolls", message, self._span, "give one face for each die, in order")
        written = self._faces[self._used]
        self._used += 1
        return read_face(written, die)

    def finish(self) -> None:
        if left := self._faces[self._used :]:
            message = f"too many rolls: nothing used {listing([face.text for face in left])}"
            raise problem("rolls", message, left[0].span, "give one face for each die, in order")


def face_label(die: Die, face: int) -> str:
    """As a trace shows it, and as a person may type it."""
    return ("+".join(die.symbols(face)) or _BLANK) if die.enum else number_text(face)


def read_face(written: Scalar, die: Die) -> int:
    """A face with symbols is given by them, or by its place from 1."""
    text = "100" if written.text == "00" else written.text.replace("−", "-")
    if re.fullmatch(rf"[+-]?\d{{1,{limits.DIGITS}}}", text) and int(text) in die.faces:
        return int(text)
    words = sorted(re.findall(r"\w+", text.lower()))
    for face in die.faces if die.enum else ():
        if sorted(face_label(die, face).lower().split("+")) == words:
            return face
    fix = f"give a face from {die.faces[0]} to {die.faces[-1]}"
    if die.design:
        fix = f"give {listing(list(labelled_faces(die)), 'or', most=20)}"
        fix += f", or the face's place from 1 to {die.sides}" * bool(die.enum)
    fix += ", for the tens and then for the units" if die.kind == "tens" else ""
    raise problem("rolls", f"{die_phrase(die)} cannot show '{written.text}'", written.span, fix)


def labelled_faces(die: Die) -> dict[str, int]:
    """The different faces of a ruleset's own die."""
    return {face_label(die, face): face for face in die.faces} if die.design else {}


def die_phrase(die: Die) -> str:
    return f"{with_article(spoken(str(die)))} die" if die.design else f"a {die}"
