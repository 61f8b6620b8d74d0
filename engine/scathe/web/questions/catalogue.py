"""The questions under each scenario: what each form holds, and how it is put to the engine."""

from fractions import Fraction
from itertools import count
from typing import Any

import scathe
from scathe.api.odds import unshown
from scathe.api.questions import cost_names, narrowed, read_number
from scathe.diagnostics import problem
from scathe.reports.answers import best, matchups, odds, rounds, sensitivity, sweep, tune
from scathe.support import limits
from scathe.support.wording import number_text
from scathe.web.questions.forms import Asking, Field, Form, Offered, Typed

_MOST_WHOLE_STEPS = 60
_MOST_DECIMAL_STEPS = 20


def _cast(offer: Offered) -> dict[str, str]:
    whom = {
        "": "The first side, or whoever chooses",
        **offer.menu.characters,
        "everyone": "Everyone",
    }
    return whom if len(offer.menu.characters) > 1 and offer.choices else {}


def _rivals(offer: Offered) -> dict[str, str]:
    cast = offer.menu.characters
    return {"": "The defaults", **cast} if len(cast) > 1 and offer.choices else {}


def _sides(character: str, against: str) -> dict[str, Any]:
    return {"characters": [character] * bool(character), "against": [against] * bool(against)}


def _read_aim(typed: Typed, offer: Offered) -> Typed:
    """Nothing in the rules says which reports are good news, so no aim is taken for granted."""
    if typed["aim"] not in ("max", "min"):
        message = "good play may raise this measure or lower it"
        raise problem("arguments", message, None, "say which under Play to")
    return typed


def _best(
    asking: Asking, aim: Any, measure: str, choice: str, options: str, **sides: str
) -> object:
    # An estimate is for one side and weighs no options, whatever the odds above are found by.
    needs_states = options or sides.get("against")
    return scathe.best(
        asking.rules,
        asking.scenario,
        measure,
        aim,
        choices=[choice] * bool(choice),
        options=bool(options),
        **_sides(**sides),
        method="decimal" if needs_states else asking.approach.method,
        trials=asking.approach.trials,
        seed=asking.approach.seed,
        progress=unshown(asking.progress),
    )


def _read_target(typed: Typed, offer: Offered) -> Typed:
    """As on the command line, but that a chance of more than 1 can only be a percentage."""
    measure, target = typed["measure"], typed["target"]
    is_chance = measure not in offer.menu.means
    if read_number(target.removesuffix("%") if is_chance else target) is None:
        message = f"'{target}' is no target for this measure" if target else "there is no target"
        fix = "give a chance, as in 25%" if is_chance else "give a mean, as in 3.5"
        raise problem("arguments", message, None, fix)
    if is_chance and "/" not in target and (bare := read_number(target) or 0) >= 1:
        if bare == 1:
            raise problem("arguments", f"'{target}' has two meanings", None, "write 1% or 100%")
        target += "%"
    values, unit = _range(typed, offer)
    return {
        "number": typed["number"],
        "values": values,
        "unit": unit,
        "goal": f"{measure}={target}",
        **{name: typed[name] for name in ("over", "play", "character", "against")},
    }


def _tune(
    asking: Asking,
    number: str,
    values: str,
    unit: str,
    goal: str,
    over: str,
    play: Any,
    **sides: str,
) -> object:
    field = dict([over.partition("=")[::2]] * bool(over))
    rules, name, how = asking.rules, asking.scenario, asking.how | _sides(**sides)
    if play or any(sides.values()):
        how["method"] = "decimal"
    found = scathe.tune(rules, name, {number: values}, goal, over=field, best=play or None, **how)
    return narrowed(found, Fraction(unit), asking.progress)


def _opponents(offer: Offered) -> dict[str, str]:
    """The first contender's come last, since the rows begin on those."""
    first = tuple(f"{who}=" for who in offer.contenders[:1])
    return dict(sorted(offer.lineups.items(), key=lambda each: each[0].startswith(first)))


def _matchups(asking: Asking, measure: str, aim: Any, rows: str, columns: str, cost: str) -> object:
    return scathe.matchups(
        asking.rules,
        asking.scenario,
        measure,
        rows,
        columns,
        cost=cost or None,
        direction=aim,
        **asking.how,
    )


def _sweep(asking: Asking, number: str, values: str) -> object:
    try:
        return scathe.sweep(asking.rules, asking.scenario, {number: values}, **asking.how)
    except scathe.SweepError as error:
        if not error.sweep.points:
            raise
        return error.sweep


def _sensitivity(asking: Asking, measure: str) -> object:
    return scathe.sensitivity(asking.rules, asking.scenario, measure, **asking.how)


def _given(asking: Asking, ending: str) -> object:
    label, _, outcome = ending.partition("=")
    return scathe.odds(asking.rules, asking.scenario, given={label: outcome}, **asking.how)


def _rounds(asking: Asking, most: str) -> object:
    return scathe.odds_by_round(
        asking.rules, asking.scenario, int(most) if most else None, **asking.how
    )


def _read_rounds(typed: Typed, offer: Offered) -> Typed:
    most = _number(typed, "rounds", is_whole=True)
    return {"most": "" if most is None else str(most)}


def _number(typed: Typed, name: str, *, is_whole: bool) -> Fraction | None:
    if not (text := typed[name]):
        return None
    if (number := read_number(text)) is None or (is_whole and number.denominator > 1):
        message = f"{name.title()} takes a {'whole ' * is_whole}number, not '{text}'"
        raise problem("arguments", message, None, "give one, or leave it empty")
    return number


def _range(typed: Typed, offer: Offered) -> tuple[str, str]:
    """The values to try, and the least difference between two that is worth telling.

    An end that is left empty lies some way off the value on screen.
    """
    if (number := offer.numbers.get(typed["number"])) is None:
        message = f"there is no number called '{typed['number']}' to vary"
        raise problem("unknown-name", message, None, "pick one from the list")
    is_whole = number.type == "int"
    low, high, step = (_number(typed, name, is_whole=is_whole) for name in ("from", "to", "step"))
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


_MEASURE = Field("measure", "Measure", lambda offer: offer.menu.measures)
_RANGE = (
    Field("number", "Vary", lambda offer: offer.numbers_used),
    *(Field(name.lower(), name) for name in ("From", "To", "Step")),
)
_OVER = Field(
    "over", "Average over", lambda offer: offer.lineups and {"": "Nothing", **_opponents(offer)}
)
_PLAYS = {"": "The defaults", "max": "Best, to raise it", "min": "Best, to lower it"}
_PLAY = Field("play", "Play", lambda offer: _PLAYS if offer.choices else {})
_SIDES = Field("character", "For", _cast), Field("against", "Against", _rivals)
_IN_ORDER = [
    Form(
        "best",
        "Best play",
        "How well can it be played, and by what simple rule?",
        (
            Field("aim", "Play to", lambda _: {"": "Choose…", "max": "Raise", "min": "Lower"}),
            _MEASURE,
            Field("choice", "Choices", lambda offer: offer.choices),
            *_SIDES,
            Field("options", "Options", lambda _: {"": "Leave out", "yes": "Weigh each"}),
        ),
        _best,
        lambda found, offer: best.describe(found, offer.style),
        fits=lambda offer: offer.choices,
        read=_read_aim,
        unit="part",
    ),
    Form(
        "tune",
        "Tune a number",
        "What number gives the odds that I want?",
        (_MEASURE, Field("target", "Target", hint="% or mean"), *_RANGE, _OVER, _PLAY, *_SIDES),
        _tune,
        lambda found, offer: tune.describe(found, offer.style),
        fits=lambda offer: offer.numbers,
        read=_read_target,
        unit="value",
    ),
    Form(
        "sweep",
        "Sweep a number",
        "How do the odds move as one number does?",
        _RANGE,
        _sweep,
        lambda found, offer: sweep.describe(offer.subject, found, offer.style),
        fits=lambda offer: offer.numbers,
        read=lambda typed, offer: {"number": typed["number"], "values": _range(typed, offer)[0]},
        unit="value",
    ),
    Form(
        "sensitivity",
        "What matters",
        "Which of my numbers matter?",
        (_MEASURE,),
        _sensitivity,
        lambda found, offer: sensitivity.describe(found, offer.style),
        fits=lambda offer: offer.constants or offer.stats,
        unit="step",
    ),
    Form(
        "matchups",
        "Matchups",
        "How does each do against each, and is any never worth taking?",
        (
            _MEASURE,
            Field("aim", "Better is", lambda _: {"max": "Higher", "min": "Lower"}),
            Field("rows", "Rows", lambda offer: offer.lineups),
            Field("columns", "Columns", _opponents),
            Field("cost", "Cost", lambda offer: {"": "None", **cost_names(offer.rules)}),
        ),
        _matchups,
        lambda found, offer: matchups.describe(found, offer.style),
        fits=lambda offer: offer.lineups and offer.contenders[1:],
        unit="cell",
    ),
    Form(
        "given",
        "Given an ending",
        "Among the runs that end one way, how likely is the rest?",
        (Field("ending", "Ending", lambda offer: offer.menu.endings),),
        _given,
        lambda found, offer: odds.describe(offer.subject, found, offer.style, offer.odds),
        fits=lambda offer: len(offer.notes.labels) > 1 and offer.menu.endings,
    ),
    Form(
        "rounds",
        "By round",
        "In which round does it happen?",
        (Field("rounds", "Rounds"),),
        _rounds,
        lambda found, offer: rounds.describe(offer.subject, found, offer.style),
        fits=lambda offer: offer.menu.has_rounds,
        read=_read_rounds,
        is_asked_at_once=True,
    ),
]
FORMS = {form.name: form for form in _IN_ORDER}
