"""A cell as books print it, to what a rule file would hold, or None if it is no such thing."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from scathe.model.written import TRUTHS
from scathe.support.wording import number_text
from scathe.syntax.nodes import Mistake
from scathe.syntax.parser import is_name, parse_expression

_DASHES = str.maketrans("−–—‐‑⁄", "-----/")
_YES, _NO = ("y", "x", "1", "✓", "✔", "☑"), ("n", "0", "✗", "✘", "☐")
# `15 (chain shirt)`, `7 (2d6)`
_REMARK = re.compile(r"([^()]*[^() ]) ?\(([^()]*)\)")
# A sign, a target's `+`, and the marks of a distance.
_PRINTED = re.compile(r"""(?:\+|(-))? ?([\d.,/ ]*\d) ?(?:\+{1,2}|["”″'’′]{1,2}|ft\.?|cm|(%))?""")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
# Any other word may change the roll, as in `1d6 twice`.
_OF_A_KIND = re.compile(
    r"(.*[\d)]) (?:slashing|piercing|bludgeoning|crushing|cutting|impaling|fire|cold|acid|poison"
    r"|lightning|thunder|necrotic|radiant|psychic|force|damage|dmg)(?: damage)?"
)
_DIE = re.compile(r"(?<![a-z])d(?:\d|%|f\b)")


def folded(text: str) -> str:
    """Without its letter case, accents, spacing and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def name_of(title: str) -> str:
    """`Town Guard` is `town_guard`, and `1st Foot` is `the_1st_foot`. Empty, if it has no words."""
    lowered = re.sub("['’]", "", unicodedata.normalize("NFKC", title).lower())
    name = "_".join(re.findall(r"[^\W_]+", lowered))
    return name if is_name(name) or not name else f"the_{name}"


def is_empty(text: str) -> bool:
    return _tidied(text) in ("", "-", "--")


def is_figure(text: str) -> bool:
    return is_empty(text) or number(text) is not None or dice(text) is not None


def truth(text: str) -> str | None:
    word = _tidied(text)
    value = TRUTHS.get(word, True if word in _YES else False if word in _NO else None)
    return None if value is None else str(value).lower()


def whole(text: str) -> str | None:
    """A percentage is its number of points, as for a d100."""
    match = _PRINTED.fullmatch(_bare(text))
    digits = match and re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?", match[2])
    return (match[1] or "") + digits[1] if match and digits else None


def number(text: str) -> str | None:
    """`1,250` is not read, as it is a thousand times more in some countries than in others."""
    if not (match := _PRINTED.fullmatch(_bare(text))):
        return None
    figure = match[2].strip()
    if parts := re.fullmatch(r"(?:(\d{1,20}) )?(\d{1,20}) ?/ ?([1-9]\d{0,20})", figure):
        figure = f"{int(parts[1] or 0) * int(parts[3]) + int(parts[2])}/{parts[3]}"
    elif re.fullmatch(r"\d*[.,]?\d+", figure) and not ("," in figure and is_ambiguous(figure)):
        figure = re.sub(r"^0+(?=\d)", "", "0" + figure.replace(",", "."))
    else:
        return None
    return (match[1] or "") + figure + ("/100" if match[3] else "")


def is_ambiguous(text: str) -> bool:
    return bool(_THOUSANDS.fullmatch(_tidied(text).lstrip("+-")))


def dice(text: str) -> str | None:
    """Of `5 (1d6 + 2)`, which gives the average first, the dice. Of `1d6 fire`, the same."""
    tidy = _tidied(text).replace("×", "*")
    tidy = match[1] if (match := _OF_A_KIND.fullmatch(tidy)) else tidy
    if match := re.fullmatch(r"([1-9]\d?) ?- ?([1-9]\d?)", tidy):
        return _spanning(int(match[1]), int(match[2]))
    parts = match.groups() if (match := _REMARK.fullmatch(tidy)) else ()
    for part in (*parts, tidy):
        is_plain = all(_DIE.search(word) or word.isdigit() for word in re.findall(r"[\w%]+", part))
        if is_plain and _DIE.search(part) and _parses(part):
            return part.removeprefix("+")
    return None if "%" in tidy or tidy.endswith("+") else whole(text)


def _spanning(low: int, high: int) -> str | None:
    """Older books print `2-7` for 1d6 + 1. `3-12` is not read, as it may be 3d4 or 1d10 + 2."""
    fitting = [
        f"{count}d{sides}" + f" + {low - count}" * (low > count)
        for count in range(max(1, low - 3), low + 1)
        for sides in ((2, 3) if low == 1 else ()) + (4, 6, 8, 10, 12, 20)
        if count * (sides - 1) == high - low
    ]
    return fitting[0] if len(fitting) == 1 else None


READERS: dict[str, Callable[[str], str | None]] = {
    "int": whole,
    "number": number,
    "bool": truth,
    "dice": dice,
    "text": str,
}


def _tidied(text: str) -> str:
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    return " ".join(unicodedata.normalize("NFKC", spaced).translate(_DASHES).lower().split())


def _bare(text: str) -> str:
    """Without a remark, an exponent, or marks between thousands that can be nothing else."""
    tidy = match[1] if (match := _REMARK.fullmatch(_tidied(text))) else _tidied(text)
    if re.fullmatch(r"[-+]?\d{1,20}(?:[.,]\d{1,20})?e[-+]?\d\d?", tidy):
        return number_text(Fraction(tidy.replace(",", ".")))
    if (match := _GROUPED.fullmatch(tidy)) and not is_ambiguous(tidy):
        return tidy.replace(match[1], "")
    return tidy


def _parses(text: str) -> bool:
    try:
        parse_expression(text)
    except Mistake:
        return False
    return True
