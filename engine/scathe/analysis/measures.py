"""Single figures that know how sure they are, and one figure followed through several odds."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from math import hypot, inf, nextafter
from typing import Any, Literal, NamedTuple, assert_never, get_args

from scathe.analysis.results import (
    ENOUGH_TRIALS,
    Answer,
    DecimalOdds,
    Estimate,
    Method,
    caveats_json,
    is_number,
    is_truth,
    outcome_text,
    wilson,
)
from scathe.diagnostics import problem
from scathe.support import limits
from scathe.support.wording import fraction_text

METHODS_BY_ROUGHNESS: tuple[Method, ...] = get_args(Method)


class Figure(NamedTuple):
    """A chance or a mean, and how it was found. An estimate's `interval` is at 95%.

    A mean has none if too few trials vary. If none of many did, it `is_steady`.
    """

    value: Fraction | float
    is_chance: bool = True
    method: Method = "exact"
    interval: tuple[float, float] | None = None
    is_steady: bool = False

    @property
    def bounds(self) -> tuple[Fraction | float, Fraction | float]:
        """Where the true figure lies, as far as that is known."""
        if self.method == "decimal":
            slack = limits.DECIMAL_ERROR * max(1, abs(float(self.value)))
            return self.value - slack, self.value + slack
        return self.interval or (
            (self.value, self.value) if self.method == "exact" or self.is_steady else (-inf, inf)
        )

    @property
    def number(self) -> str | float:
        """As JSON holds it."""
        return fraction_text(Fraction(self.value)) if self.method == "exact" else float(self.value)

    def mirrored(self, about: Fraction) -> "Figure":
        ends = self.interval and (2 * about - self.interval[1], 2 * about - self.interval[0])
        return self._replace(value=2 * about - self.value, interval=ends)

    def to_json(self) -> dict[str, Any]:
        return {"value": self.number} | ({"interval": [*self.interval]} if self.interval else {})


Direction = Literal["max", "min"]  # whether more of a measure is wanted, or less


def check_direction(direction: str) -> None:
    if direction not in get_args(Direction):
        message = f"no direction is called '{direction}'"
        raise problem("arguments", message, None, "give 'max' or 'min'")


class Measure(NamedTuple):
    """Which figure of a set of odds is meant."""

    kind: Literal[
        "chance",
        "mean",
        "mean rounds",
        "unfinished",
        "cut off",
        "depth reached",
        "played cut off",
        "given",
    ]
    label: str = ""
    outcome: Any = None

    @property
    def is_chance(self) -> bool:
        return self.kind not in ("mean", "mean rounds")

    @property
    def title(self) -> str:
        if self.kind == "given":
            return "given ending"
        if self.kind == "depth reached":
            return f"depth of {self.outcome} reached"
        if self.kind == "played cut off":
            return f"{self.outcome} cut off"
        if self.kind != "chance":
            return f"{self.kind} {self.label}".strip()
        if self.outcome is True:
            return self.label
        return f"{self.label} = {outcome_text(self.outcome)}"

    def to_json(self) -> dict[str, Any]:
        outcome = None if self.outcome is None else outcome_text(self.outcome)
        return {"measure": self.kind, "label": self.label, "outcome": outcome}


class Series(NamedTuple):
    """A measure in each of several odds. None is a figure that does not exist."""

    measure: Measure
    figures: list[Figure | None]


def share_of(answer: Answer, share: Fraction | float, *, is_all: bool) -> Figure:
    """`is_all` is whether it holds every run, which a rounded sum cannot tell."""
    if answer.exact:
        return Figure(share)
    share = 1.0 if is_all else min(float(share), nextafter(1, 0))
    interval = answer.interval(share) if isinstance(answer, Estimate) else None
    return Figure(share, True, answer.method, interval)


def _chance(share: Fraction | float, trials: int, method: Method) -> Figure:
    return Figure(share, True, method, wilson(round(share * trials), trials) if trials else None)


def chance_of(answer: Answer, label: str, outcomes: Iterable[Any]) -> Figure:
    chances = answer.report[label]
    shares = [chances[each] for each in outcomes if each in chances]
    is_all = len(shares) == len(chances) and not answer.unfinished
    return share_of(answer, sum(shares), is_all=is_all)


def mean_of(answer: Answer, label: str) -> Figure | None:
    chances = answer.report[label]
    if (mean := chances.mean()) is None:
        return None
    if not isinstance(answer, Estimate):
        return Figure(mean, False, answer.method)
    finished, unusual = answer.spread(label)
    is_steady = finished >= ENOUGH_TRIALS and not unusual
    return Figure(mean, False, answer.method, answer.mean_interval(label), is_steady)


def _rounds_of(answer: Answer) -> Figure | None:
    if answer.mean_rounds is None:
        return None
    if (ends := answer.rounds_interval) and ends[0] == ends[1]:
        return Figure(answer.mean_rounds, False, answer.method, is_steady=True)
    return Figure(answer.mean_rounds, False, answer.method, ends)


def _unfinished_of(answer: Answer) -> Figure:
    if answer.trials:
        return _chance(answer.unfinished, answer.trials, answer.method)
    is_all = bool(answer.unfinished) and not any(answer.report.values())
    return share_of(answer, answer.unfinished, is_all=is_all)


def figure_of(measure: Measure, answer: Answer | None) -> Figure | None:
    kind, label, outcome = measure
    if answer is None or (label and label not in answer.report):
        return None
    match kind:
        case "chance":
            # True and 1 are one key to Python.
            is_alike = is_truth(next(iter(answer.report[label]), outcome)) == is_truth(outcome)
            return chance_of(answer, label, [outcome] * is_alike)
        case "mean":
            return mean_of(answer, label)
        case "mean rounds":
            return _rounds_of(answer)
        case "unfinished":
            return _unfinished_of(answer)
        case "cut off":
            return share_of(answer, answer.cut_off, is_all=answer.cut_off == 1)
        case "depth reached" | "played cut off":
            share = getattr(answer, kind.replace(" ", "_")).get(outcome, 0)
            return share_of(answer, share, is_all=share == 1)
        case "given":
            given = answer.given
            return given and _chance(given.chance, given.trials, answer.method)
        case _:
            assert_never(kind)


def roughest(methods: Iterable[Method]) -> Method:
    return max(methods, key=METHODS_BY_ROUGHNESS.index, default="exact")


def gain(before: Figure, after: Figure) -> Figure:
    method = roughest([before.method, after.method])
    return Figure(after.value - before.value, after.is_chance, method)


def noise(one: Figure, other: Figure) -> float:
    """How far apart they could be if the truth were one figure, by Newcombe's sum of intervals."""
    low, high = (one, other) if one.value <= other.value else (other, one)
    return hypot(low.bounds[1] - low.value, high.value - high.bounds[0])


def is_noise(one: Figure, other: Figure) -> bool:
    """Whether they cannot be told apart."""
    margin = noise(one, other)
    return -margin <= one.value - other.value <= margin


def sureness_json(answers: Collection[Answer]) -> dict[str, Any]:
    """How the roughest of these was found."""
    found: dict[str, Any] = {"method": roughest(each.method for each in answers)}
    for each in answers:
        if isinstance(each, DecimalOdds):
            found["error"] = max(each.error, found.get("error", 0))
        elif isinstance(each, Estimate):
            found |= {"trials": each.given.trials if each.given else each.trials, "seed": each.seed}
    is_exact = found["method"] == "exact"
    return {
        "exact": is_exact,
        **found,
        **caveats_json(answers, fraction_text if is_exact else float),
    }


def shortfalls(answers: Iterable[Answer | None]) -> list[Measure]:
    """The ways in which some of their runs did not play out."""
    found: list[Measure] = []
    for each in filter(None, answers):
        found += [Measure("unfinished")] * bool(each.unfinished)
        found += [Measure("cut off")] * bool(each.cut_off)
        found += [Measure("depth reached", "", name) for name in each.depth_reached]
        found += [Measure("played cut off", "", name) for name in each.played_cut_off]
    return list(dict.fromkeys(found))


def measures(answers: Sequence[Answer | None]) -> list[Series]:
    """Each label's outcomes and mean, then the mean rounds and the runs that fall short."""
    found = [Measure("given")]
    for label in merged(answer.report for answer in answers if answer):
        sides = [answer.report.get(label, ()) for answer in answers if answer]
        by_text = [{outcome_text(key): key for key in side} for side in sides]
        known = {text: key for keys in by_text for text, key in keys.items()}
        outcomes = [known[text] for text in merged(by_text)]
        if all(map(is_number, outcomes)):
            outcomes.sort()
        elif all(map(is_truth, outcomes)):
            outcomes = [False, True]
        found += [*(Measure("chance", label, each) for each in outcomes), Measure("mean", label)]
    found.append(Measure("mean rounds"))
    found += shortfalls(answers)
    series = (Series(each, [figure_of(each, answer) for answer in answers]) for each in found)
    return [each for each in series if any(each.figures)]


def headline(found: list[Series], most_numbers: int) -> list[list[Series]]:
    """The figures worth reading, by label: no `false`, and of many numbers only the mean."""
    groups: dict[tuple[str, str], list[Series]] = {}
    for each in found:
        _, label, outcome = each.measure
        if outcome is not False:
            groups.setdefault((label, "" if label else each.measure.title), []).append(each)
    return [
        [each for each in group if not is_number(each.measure.outcome)]
        if sum(is_number(each.measure.outcome) for each in group) > most_numbers
        else group
        for group in groups.values()
    ]


def merged(orders: Iterable[Iterable[str]]) -> list[str]:
    """Every name once, each new one placed before the known name that followed it."""
    known: dict[str, None] = {}
    for order in orders:
        ahead: dict[str, list[str]] = {}
        pending: list[str] = []
        for name in order:
            if name not in known:
                pending.append(name)
            elif pending:
                ahead[name], pending = pending, []
        if ahead:
            known = {each: None for name in known for each in (*ahead.get(name, ()), name)}
        known |= dict.fromkeys(pending)
    return list(known)
