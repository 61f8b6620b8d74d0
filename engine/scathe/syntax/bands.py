"""Bands: the whole numbers and ranges that label a table's rows, as books print them."""

import re
from math import inf
from typing import NamedTuple

from scathe.support import limits
from scathe.syntax.nodes import Mistake

BAND_FIX = "write a whole number or a range, such as 7, 3-4, 13+ or '2 or less'"

_TYPESET = str.maketrans(
    dict.fromkeys("−–—―‐‑‒﹣－~～〜", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | {"＋": "+", "…": "..", "＜": "<", "＞": ">"}
    | dict.fromkeys("≤≦⩽", "<=")
    | dict.fromkeys("≥≧⩾", ">=")
)
_NUMBER = r"([+-]?\d+)"
_OR = r"(?:or|and|&|oder|und|ou|et|o|y|e|of|en|eller|lub|i|nebo|tai|или|и)"
_BELOW = (
    rf"(?:{_OR} ?(?:less|lower|fewer|below|under|worse|weniger|niedriger|moins|menos|meno|menor"
    r"|minder|lager|mindre|lägre|mniej|méně|vähemmän|меньше|менее|ниже|-)|以下|이하)"
)
_ABOVE = (
    rf"(?:{_OR} ?(?:more|higher|greater|above|over|better|up|mehr|höher|plus|más|mas|mais|più"
    r"|mayor|meer|hoger|mer|mere|högre|więcej|více|enemmän|больше|более|выше|\+)|plus|以上|이상)"
)
_TO = r"(?:\.\.\.?|-|---?(?= )|to|through|thru|bis|à|a|al|até|tot|till|til|do|до)"
# A doubled dash after a number with no sign is a typewriter's en dash.
_RANGES = r"(\d+)---?(\d+)", rf"{_NUMBER} ?{_TO} ?{_NUMBER}"
_SEPARATOR = re.compile(r"[,，、]|(?<=\d) (?:or|and|&) (?=[-−+]?\d)", re.IGNORECASE)
_TOO_LONG = re.compile(rf"\d{{{limits.DIGITS + 1}}}")
# Each open form: its pattern, whether it runs upward, and the distance to its first member.
_OPEN = [
    (rf"{_NUMBER} ?(?:\+|\.\.|{_ABOVE})", True, 0),
    (rf"(?:>=|=>|at least|ab) ?{_NUMBER}", True, 0),
    (rf"(?:>|over|above|(?:more|greater|higher) than) ?{_NUMBER}", True, 1),
    (rf"{_NUMBER} ?(?:-|{_BELOW})", False, 0),
    (rf"(?:<=|=<|\.\.|up to|at most|bis) ?{_NUMBER}", False, 0),
    (rf"(?:<|under|below|(?:less|lower|fewer) than) ?{_NUMBER}", False, -1),
]


class Band(NamedTuple):
    """The whole numbers from `low` to `high`. `None` is an open end."""

    low: int | None
    high: int | None

    @property
    def least(self) -> float:
        """The low end for comparing, with an open one as infinity."""
        return -inf if self.low is None else self.low

    @property
    def greatest(self) -> float:
        return inf if self.high is None else self.high

    def holds(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)

    def __str__(self) -> str:
        if self.low is None:
            return "any number" if self.high is None else f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low}{'..' if self.low < 0 else '-'}{self.high}"


def parse_bands(text: str) -> tuple[Band, ...]:
    """A band, or several with commas between. Raises `Mistake`."""
    if len(text) <= limits.DIGITS and text.isdecimal():
        return (Band(_percentile(text), _percentile(text)),)
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Mistake("this band is too long", 0, len(text), "use a range", "limit")
    return tuple(_parse_band(part, len(text)) for part in _SEPARATOR.split(text))


def _parse_band(written: str, length: int) -> Band:
    text = " ".join(written.translate(_TYPESET).lower().split())
    if _TOO_LONG.search(text):
        message = f"this number has more than the limit of {limits.DIGITS} digits"
        raise Mistake(message, 0, length, "use a smaller number", "limit")
    if re.fullmatch(_NUMBER, text):
        return Band(_percentile(text), _percentile(text))
    if match := re.fullmatch(_RANGES[0], text) or re.fullmatch(_RANGES[1], text):
        low, high = int(match[1]), _percentile(match[2]) if int(match[1]) >= 0 else int(match[2])
        if low > high:
            message = f"the band '{written.strip()}' runs backwards"
            raise Mistake(message, 0, length, f"write '{Band(high, low)}'", "reversed-band")
        return Band(low, high)
    for pattern, upward, distance in _OPEN:
        if match := re.fullmatch(pattern, text):
            end = _percentile(match[1]) + distance
            return Band(end, None) if upward else Band(None, end)
    raise Mistake(f"'{written.strip()}' is not a band", 0, length, BAND_FIX, "band")


def _percentile(digits: str) -> int:
    """Percentile dice print their top result as 00, and three dice theirs as 000."""
    return int(10 ** len(digits)) if digits in ("00", "000") else int(digits)
