"""The values that a form's From, To and Step stand for."""

from fractions import Fraction
from itertools import count

import scathe
from scathe.api.questions import read_number
from scathe.diagnostics import problem
from scathe.support import limits
from scathe.support.wording import number_text
from scathe.web.questions.forms import Offered, Typed

_MOST_WHOLE_STEPS = 60
_MOST_DECIMAL_STEPS = 20


def typed_number(typed: Typed, name: str, *, is_whole: bool) -> Fraction | None:
    if not (text := typed[name]):
        return None
    if (number := read_number(text)) is None or (is_whole and number.denominator > 1):
        message = f"{name.title()} takes a {'whole ' * is_whole}number, not '{text}'"
        raise problem("arguments", message, None, "give one, or leave it empty")
    return number


def values_to_try(typed: Typed, offer: Offered) -> tuple[str, str]:
    """The values to try, and the least difference between two that is worth telling.

    An end that is left empty lies some way off the value on screen.
    """
    if (number := offer.numbers.get(typed["number"])) is None:
        message = f"there is no number called '{typed['number']}' to vary"
        raise problem("unknown-name", message, None, "pick one from the list")
    is_whole = number.type == "int"
    names = "from", "to", "step"
    low, high, step = (typed_number(typed, name, is_whole=is_whole) for name in names)
    if low is None or high is None:
        now = Fraction(
            min(scathe.expression_odds(number.default or "0", offer.rules).report["result"])
        )
        size = abs(int(now))
        reach = Fraction(max(4, min(size, 10), size // 2) if is_whole else abs(now) or 1)
        if high is None:
            high = (now if low is None else max(now, low)) + reach
        if low is None:
            start = min(now, high)
            low = start - (reach if start < 0 else min(start, reach))
    if low > high:
        raise problem("arguments", "From is above To", None, "swap them")
    unit = step
    if step is None:
        most, least = (_MOST_WHOLE_STEPS, 0) if is_whole else (_MOST_DECIMAL_STEPS, -limits.DIGITS)
        sizes = ((digit, Fraction(10) ** power) for power in count(least) for digit in (1, 2, 5))
        digit, power = next(each for each in sizes if each[0] * each[1] * most >= (high - low or 1))
        step = digit * power
        unit = Fraction(1) if is_whole else power if digit == 5 else power / 10
        low = low if typed["from"] else low // step * step
    if step <= 0 or (high - low) / step >= limits.SWEEP_POINTS:
        message = f"Step must be above 0, and give at most {limits.SWEEP_POINTS:,} values"
        raise problem("limit", message, None, "make it larger, or leave it empty")
    values = "{}..{}:{}".format(*map(number_text, (low, high, step)))
    is_short = not typed["step"] and (high - low) % step
    return values + f",{number_text(high)}" * bool(is_short), str(unit)
