"""What a cell in the first column says: a band, a spoilt band, a weight or a date."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from scathe.model.written import TRUTHS, Scalar
from scathe.support import limits
from scathe.syntax.bands import Band, parse_bands
from scathe.syntax.nodes import Mistake

_LONGEST = 200
# A quick test that most results fail: a band has a digit, after no more than a few short words.
_OPENING = re.compile(r"[\W_]*(?:(?:up|at|ab|bis|over|above|under|below|\w+ than)\D{0,8})?\d", re.I)
_DECORATION = "*_`'\"“”†‡§⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈ%#()[]: \u00a0"
_FOOTNOTES = re.compile(r"(?<=[\w+*])(?: ?\[\^?(?:note )?[\w*†‡]{1,3}\]|\^\w{1,2}\^?)+$")
_RANGE_INSIDE = re.compile(r"(\D*)(\d+) ?(?:[-–—]|to) ?(\d+)(\D*)")
_NO_WORDS = re.compile(
    r"[\W\d_]*|[-+−]?\d*d\d+(?: ?[-+] ?\d+)?|:[\w+-]+:|https?://\S+|\S+\.(?:png|jpe?g|svg|webp|gif)",
    re.IGNORECASE,
)
_MEASURE = re.compile(r"[\d\s+–-]+[\"”'’]")  # inches or feet
_WEIGHT = re.compile(
    r"[x×~≈]?(\d{1,9}|(?=[.,]\d))(?:[.,](\d{1,18})| ?(?:/|in) ?([1-9]\d{0,8}))? ?(%)?[x×]?"
)
_SCIENTIFIC = re.compile(r"\d[.,]\d{1,18}[eE][-+]\d\d?|\d[eE][-+]\d\d")
_FINEST = 10_000
_THOUSANDS = re.compile(r"(?<!\d)\d{1,2},(?!100\b)\d{3}(?!\d)")
_MONTH = (
    r"(?:janv?|ene|gen|févr?|febr?|fev|mars?|mär|mrz|mrt|apr|avr|abr|may|mai|mei|maj|mag|june?|juin"
    r"|giu|july?|juil|lug|aug|août|ago|sept?|set|oct|okt|ott|out|nov|dec|déc|dez|dic|january"
    r"|february|march|april|august|september|october|november|december"
    r"|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)\.?"
)
_DATE = re.compile(
    rf"\d\d?[-./ ] ?{_MONTH}(?:[-./ ]\d{{2,4}})?|{_MONTH}[-./ ] ?\d\d?(?:,? \d{{4}})?"
    r"|(?:\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2\d{4}|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d)"
    r"(?:[ T]\d\d?:\d\d.{0,9})?|\d\d?月\d\d?日",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 16)
def band_in(text: str) -> str | None:
    """The band that a cell holds, without bold marks, footnote signs or a list's full stop."""
    if len(text) < 10 and text.isdecimal():
        return text
    if len(text) > _LONGEST or not _OPENING.match(text) or _THOUSANDS.search(text):
        return None
    if _MEASURE.fullmatch(text):
        return None
    text = _FOOTNOTES.sub("", " ".join(text.removeprefix('="').split())).strip(_DECORATION)
    text = re.sub(r" ?\((?=[^\W\d])", " ", text)  # '1 (or less)'
    text = re.sub(r"(?<=\d)(?:\.0*|,0+(?<!,00)|%(?= ?[-–]))(?![\d.])", "", text).strip(_DECORATION)
    try:
        parse_bands(text)
    except Mistake as mistake:
        return text if mistake.code == "reversed-band" else _opened_range(text)
    return text


def _opened_range(text: str) -> str | None:
    """A range that also runs on past one end, as '10-12+' and '≤2-4' do."""
    if not (parts := _RANGE_INSIDE.fullmatch(text)) or int(parts[2]) >= int(parts[3]):
        return None
    try:
        (band,) = parse_bands(parts[1] + parts[3] + parts[4])
    except (Mistake, ValueError):
        return None
    if band.high is None:
        return f"{parts[2]}+"
    return f"{parts[3]} or less" if band.low is None else None


def remarked_band(text: str) -> tuple[str, str] | None:
    """The band and the remark in a label such as 'Natural 20', '1 (fumble)' or '3/4'."""
    if len(text) > _LONGEST:
        return None
    if re.fullmatch(r"\d{1,3}(?: ?/ ?\d{1,3})+", text):
        numbers = [int(part) for part in text.split("/")]
        rising = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        return (f"{numbers[0]}-{numbers[-1]}", "") if rising else None
    if (noted := re.fullmatch(r"([^()]+)(\([^()]+\))", text)) and (band := band_in(noted[1])):
        return band, noted[2]
    natural = re.fullmatch(r"nat(?:ural|\.)? ?(\d{1,3})", text, re.IGNORECASE)
    return (natural[1], "") if natural else None


@lru_cache(maxsize=1 << 16)
def bands_of(band: str) -> tuple[Band, ...]:
    """What a band covers. One that runs backwards covers what it would if turned round."""
    try:
        return parse_bands(band)
    except Mistake:
        numbers = [int(digits[:30]) for digits in re.findall(r"\d+", band)] or [0]
        return (Band(min(numbers), max(numbers)),)


def bands_in(text: str) -> tuple[Band, ...]:
    """What a cell covers. One that holds no band counts as 0."""
    return bands_of(band_in(text) or "0")


def is_range(text: str) -> bool:
    return any(band.low != band.high for band in bands_in(text))


def is_date(text: str) -> bool:
    return 3 < len(text) < 40 and _DATE.fullmatch(text) is not None


@lru_cache(maxsize=1 << 16)
def is_label(text: str) -> bool:
    return bool(text) and (band_in(text) is not None or is_date(text))


def has_words(column: Iterable[str]) -> bool:
    """Whether a column holds more than numbers, dice, icons, and yes or no."""
    return any(text.lower() not in TRUTHS and not _NO_WORDS.fullmatch(text) for text in column)


def is_dash(text: str) -> bool:
    """Whether a cell is empty, or holds only the dash that books print for nothing."""
    return not text.strip("-–—−―")


def weight_in(text: str) -> Fraction | None:
    """The number in '3', '0,25', '25%', '1/6' or '1 in 6'."""
    if _SCIENTIFIC.fullmatch(text):
        return Fraction(text.replace(",", ".")).limit_denominator(limits.SIDES)
    if not (found := _WEIGHT.fullmatch(text)):
        return None
    number = Fraction(f"{found[1] or 0}.{found[2] or 0}") / int(found[3] or 1)
    # A spreadsheet writes a third as 0.333333333333333.
    return number.limit_denominator(_FINEST) / (100 if found[4] else 1)


def rounding_of(cell: Scalar) -> float:
    """By how much of the whole a chance may have been rounded."""
    found = _WEIGHT.fullmatch(cell.text)
    places = len(found[2] or "") if found else 0
    is_share = found and not found[4] and found[1] in ("", "0") and places
    return 0.1**places / (1 if is_share else 100)
