"""One figure in words. Every report goes through these, so each says how sure it is."""

from fractions import Fraction

from scathe.analysis.measures import Figure, gain, is_noise, noise
from scathe.support.wording import fraction_text, percent

_SHORT_DENOMINATOR = 10**8


def decimal_text(value: Fraction | float) -> str:
    if value and -0.01 < value < 0.01:
        return f"{float(value):.2g}"
    hundredths = abs(round(value * 100))
    return f"{'-' * (value < 0)}{hundredths // 100}.{hundredths % 100:02}"


def rounded(figure: Figure) -> str:
    return percent(figure.value, 2) if figure.is_chance else decimal_text(figure.value)


def detail(figure: Figure, fractions: bool = False) -> str:
    """An estimate's interval, or an exact figure's fraction unless it is too long to be of use."""
    if figure.interval:
        return " to ".join(rounded(figure._replace(value=end)) for end in figure.interval)
    if figure.method != "exact":
        return ""
    value = Fraction(figure.value)
    return fraction_text(value) if fractions or value.denominator < _SHORT_DENOMINATOR else ""


def marked(figure: Figure) -> str:
    return "≈" * (figure.method == "estimate") + rounded(figure)


def in_prose(figure: Figure, fractions: bool) -> str:
    """A figure with its detail, to stand in a sentence."""
    text, more = marked(figure), detail(figure, fractions)
    if figure.interval and not figure.is_chance:
        return f"{text} ± {decimal_text((figure.interval[1] - figure.interval[0]) / 2)}"
    if more.lstrip("-").isdigit():
        return text if figure.is_chance else more
    return f"{text} ({more})" if more else text


def cell(figure: Figure | None, fractions: bool) -> str:
    """A figure in a grid, where its neighbours may have been found in another way."""
    if figure is None:
        return "-"
    if figure.interval:
        return f"{marked(figure)} ({detail(figure)})"
    return (fractions and detail(figure, True)) or marked(figure)


def change(before: Figure | None, after: Figure | None, fractions: bool) -> str:
    """Only exact figures can be known to be the same."""
    if before is None or after is None:
        return "-"
    moved, _, method, *_ = gain(before, after)
    if is_noise(before, after):
        return {"exact": "same", "decimal": "≈0", "estimate": "within noise"}[method]
    sign, size = ("+", moved) if moved > 0 else ("-", -moved)
    if method == "exact" and fractions:
        return sign + fraction_text(Fraction(size))
    scale, unit = (100, " pts") if after.is_chance else (1, "")
    if method != "estimate" or not noise(before, after):
        return f"{'≈' * (method == 'estimate')}{sign}{decimal_text(size * scale)}{unit}"
    return (
        f"≈{sign}{decimal_text(size * scale)} ± {decimal_text(noise(before, after) * scale)}{unit}"
    )
