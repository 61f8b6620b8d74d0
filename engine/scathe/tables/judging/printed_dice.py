"""Bands that show what is printed on the dice, where that is not the number rolled."""

import re

from scathe.diagnostics import Diagnostic, ScatheError, advice
from scathe.support.wording import plural
from scathe.tables.detection.drafts import Draft
from scathe.tables.grids import note, warning
from scathe.tables.notation.foundry_dice import to_foundry
from scathe.tables.notation.labels import band_in, bands_of, is_date
from scathe.tables.notation.numbering import extent, look_like_d66
from scathe.tables.notation.rolls import TableRoll, results
from scathe.tables.weighing import doubt

_TWO_FACES = re.compile(r"([1-6]) ?[-–,] ?([1-6])")
_TENS = re.compile(r"\btens\b", re.IGNORECASE)
_DAY_NUMBERS = range(36_526, 55_000)  # how a spreadsheet counts the days of this century


def settled(draft: Draft, roll: TableRoll | None) -> tuple[list[str], TableRoll | None]:
    """Each line's band as the number that the roll gives, and the roll that the bands imply."""
    if draft.bands != "printed":
        return _laid_out(draft, roll), roll
    _refuse_dates(draft, roll)
    bands = [band_in(line.band.text) or line.band.text for line in draft.lines]
    if len(bands) > 1 and re.fullmatch(r"\d+ ?[-–]", bands[-1]):
        # At the foot of a rising table, '13-' trails off upward.
        last = extent(bands[-1]).low
        if last > max(extent(band).high for band in bands[:-1]):
            bands[-1] = f"{last}+"
    if len(bands) > 1 and re.fullmatch(r"[-–]\d+", bands[0]):
        # At the head of one, '-3' leads up to 3, if the dice or the next band say so.
        top, following = int(bands[0][1:]), extent(bands[1]).low
        never = (
            roll is not None and roll.reach is not None and not roll.inputs and roll.reach.low > 0
        )
        if following > 1 and (never or abs(following - top - 1) < 2):
            bands[0] = f"{top} or less"
    if roll is None and look_like_d66([extent(band) for band in bands]):
        message = "this table names no dice, but its bands are those of a d66"
        fix = "put the dice in its header, or name them: " + advice.use("roll", "d66")
        draft.doubts.append(note("no-dice", message, draft.span, fix))
        return bands, TableRoll("d66", draft.span, origin="the look of its bands")
    if roll is None:
        return _zero_as_top(bands, 10) if bands[-1].endswith(("-0", "–0")) else bands, None
    if roll.text == "d66" and len(bands) > 6 and all(map(_TWO_FACES.fullmatch, bands)):
        bands = [band[0] + band[-1] for band in bands]
    if roll.text in ("d10", "d100", "d1000"):
        printed, bands = bands, _zero_as_top(bands, int(roll.text[1:]))
        if draft.tool == "Foundry" and bands != printed:
            _warn_of_zero(draft, printed, bands, roll)
    read = _digit_dice(draft, bands, roll)
    if draft.tool == "Foundry":
        _warn_of_digits(draft, bands, read)
    return bands, read


def _laid_out(draft: Draft, roll: TableRoll | None) -> list[str]:
    """The bands of a table that prints none."""
    bands = [line.band.text for line in draft.lines]
    if draft.bands != "order" or roll is None:
        return bands
    if roll is draft.roll:
        message = f"this list names no dice, so its {len(bands)} rows are taken as equally likely"
        fix = "put its die in its header, or give each row a weight"
        draft.doubts.append(note("no-dice", message, draft.span, fix))
    faces = list(results(roll)[: len(bands)])
    faces += range(max(faces, default=0) + 1, max(faces, default=0) + 1 + len(bands) - len(faces))
    return list(map(str, faces))


def _warn_of_zero(draft: Draft, printed: list[str], bands: list[str], roll: TableRoll) -> None:
    at = next(at for at, band in enumerate(bands) if band != printed[at])
    top, alone = roll.text[1:], printed[at] == "0"
    message = (
        f"0 is read here as {top}, but Foundry never rolls 0, so there this result is"
        f" {'never drawn' if alone or printed[at].endswith('-0') else 'drawn less often'},"
        f" and a {top} is rolled again"
    )
    fix = f"give {top} a range, and start at 1"
    draft.doubts.append(warning("ambiguous-table", message, draft.lines[at].band.span, fix))


def _warn_of_digits(draft: Draft, bands: list[str], roll: TableRoll) -> None:
    """Foundry takes a formula literally, where a book means a die for each digit."""
    literal = re.fullmatch(r"1?d(\d+)", draft.label.text, re.IGNORECASE)
    if not literal or (roll.text != "d66" and "*" not in roll.text):
        return
    # Foundry rolls again where there is no result, so only a range that crosses a ten gains.
    crosses = any(extent(band).low // 10 != extent(band).high // 10 for band in bands)
    effect = "so its odds differ from these" if crosses else "and rolls again between the ranges"
    message = (
        f"'{literal[0]}' is read here digit by digit, but Foundry rolls one"
        f" {literal[1]}-sided die, {effect}"
    )
    fix = f"write the formula as {to_foundry(roll.text)}"
    draft.doubts.append(warning("ambiguous-table", message, roll.span, fix))


def _zero_as_top(bands: list[str], top: int) -> list[str]:
    """A d10 shows its ten as 0, and percentile dice their hundred as 00."""
    parts = [part for band in bands for part in bands_of(band)]
    if any(part.low is None or part.low < 0 or part.holds(top) for part in parts):
        return bands
    read = []
    for band in bands:
        if re.fullmatch("0+", band):
            band = str(top)
        elif ending := re.fullmatch(r"(\d*[1-9]\d*)(\D+)0", band):
            band = f"{ending[1]}{ending[2]}{top}"
        elif opening := re.fullmatch(r"0+ ?(?:[-–—]|to) ?(\d+)", band):
            last = int(opening[1])
            band = f"{top}, 1" + (f"-{last}" if last > 1 else "")
        read.append(band)
    return read


def _digit_dice(draft: Draft, bands: list[str], roll: TableRoll) -> TableRoll:
    """Tell a die of 66 or 88 sides from dice that are read as tens and units."""
    ends = [end for band in bands for end in extent(band)]
    low, high = min(ends), max(ends)
    # Only a book's d66 begins with '11 or less'.
    is_open = any(band.low is None for text in bands for band in bands_of(text))
    low = 1 if is_open and (draft.tool or roll.text not in ("d66", "2d6")) else low
    one_die = low < 11 if draft.tool else (low, high) == (1, 66)
    if roll.text == "d66" and "*" not in draft.label.text and one_die:
        return roll._replace(text="dice(1, 66)")
    if (two := _tens_and_units(bands, roll)) and not draft.told_roll:
        fix = f"write the dice as {to_foundry(two) if draft.tool == 'Foundry' else two}"
        if not any(_TENS.search(line.text) for line in draft.lead.prose[-2:]):
            draft.doubts.append(
                doubt(roll.text, f"tens and units, {two}", "a plain roll", roll.span, fix)
            )
        return roll._replace(text=two)
    digits = re.fullmatch(r"d([3468]{2,3})", roll.text)
    if digits and digits[1] != "66" and str(low) == "1" * len(digits[1]):
        places = [" * 100", " * 10", ""][-len(digits[1]) :]
        terms = [f"d{sides}{place}" for sides, place in zip(digits[1], places, strict=True)]
        return roll._replace(text=" + ".join(terms))
    if plain := re.fullmatch(r"dice\(1, (?!66\))(\d+)\)", roll.text):
        return roll._replace(text=f"d{plain[1]}")
    return roll


def _tens_and_units(bands: list[str], roll: TableRoll) -> str:
    """Two dice read as digits, if the bands keep to their faces and lie beyond the dice named."""
    named = re.fullmatch(r"2?d(\d\d?)", roll.text)
    if not named or len(bands) < 2:
        return ""
    ends = [end for band in bands for end in extent(band)]
    sides = int(named[1])
    for face in (3, 4, 6, 8):
        astray = sum(not (0 < end // 10 <= face and 0 < end % 10 <= face) for end in ends)
        beyond = sum(end > sides * (1 + (roll.text[0] == "2")) for end in ends)
        if sides in (face, face * face) and astray <= 2 < beyond and max(ends) > 10 * face:
            return "d66" if face == 6 else f"d{face} * 10 + d{face}"
    return ""


def _refuse_dates(draft: Draft, roll: TableRoll | None) -> None:
    small = roll.reach is not None and roll.reach.high < 10_000 if roll else False
    dates = [
        band
        for band, _ in draft.lines
        if is_date(band.text)
        or (small and not draft.tool and extent(band.text).low in _DAY_NUMBERS)
    ]
    if not dates:
        return
    first = dates[0]
    others = f", and {plural(len(dates) - 1, 'more row')} too" if len(dates) > 1 else ""
    message = f"a spreadsheet has turned this band into the date '{first.text}'{others}"
    fix = "format the column as text and type the bands again, or write them as '1 to 2'"
    raise ScatheError([Diagnostic("spreadsheet-date", message, first.span, fix)])
