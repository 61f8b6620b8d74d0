"""The questions under each scenario: what each form holds, and how it is put to the engine."""

from fractions import Fraction
from typing import Any

import scathe
from scathe.api.odds import subjects, sweep_subject
from scathe.api.questions import cost_names, narrowed, read_number
from scathe.diagnostics import problem
from scathe.reports.answers import best, matchups, odds, rounds, sensitivity, sweep, tune
from scathe.web.questions.forms import Asking, Form, FormField, Offered, Typed
from scathe.web.questions.ranges import typed_number, values_to_try


def _cast(offer: Offered) -> dict[str, str]:
    cast = offer.menu.characters
    whom = {"": "The first side, or whoever chooses", **cast, "everyone": "Everyone"}
    return whom if cast and offer.choices else {}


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
    asking: Asking, aim: str, measure: str, choice: str, options: str, **sides: str
) -> object:
    # An estimate is for one side and weighs no options, whatever the odds above are found by.
    needs_states = options or sides.get("against")
    return asking.put(
        scathe.best,
        measure,
        aim,
        choices=[choice] * bool(choice),
        options=bool(options),
        method="decimal" if needs_states else asking.approach.method,
        **_sides(**sides),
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
    values, unit = values_to_try(typed, offer)
    kept = {name: typed[name] for name in ("number", "over", "play", "character", "against")}
    return kept | {"values": values, "unit": unit, "goal": f"{measure}={target}"}


def _tune(
    asking: Asking,
    number: str,
    values: str,
    unit: str,
    goal: str,
    over: str,
    play: str,
    **sides: str,
) -> object:
    found = asking.put(
        scathe.tune,
        {number: values},
        goal,
        over=dict([over.partition("=")[::2]] * bool(over)),
        best=play or None,
        method="decimal" if play or any(sides.values()) else asking.approach.method,
        **_sides(**sides),
    )
    return narrowed(found, Fraction(unit), asking.progress)


def _opponents(offer: Offered) -> dict[str, str]:
    """The first contender's come last, since the rows begin on those."""
    first = tuple(f"{who}=" for who in offer.contenders[:1])
    return dict(sorted(offer.lineups.items(), key=lambda each: each[0].startswith(first)))


def _matchups(asking: Asking, measure: str, aim: str, rows: str, columns: str, cost: str) -> object:
    return asking.put(scathe.matchups, measure, rows, columns, cost=cost or None, direction=aim)


def _read_sweep(typed: Typed, offer: Offered) -> Typed:
    return {"number": typed["number"], "values": values_to_try(typed, offer)[0]}


def _sweep(asking: Asking, number: str, values: str) -> object:
    rules, scenario, approach, progress = asking
    subject = subjects.named(rules, scenario)
    return sweep_subject(rules, subject, {number: values}, {}, approach, progress)


def _given(asking: Asking, ending: str) -> object:
    label, _, outcome = ending.partition("=")
    return asking.put(scathe.odds, given={label: outcome})


def _read_rounds(typed: Typed, offer: Offered) -> Typed:
    most = typed_number(typed, "rounds", is_whole=True)
    return {"most": "" if most is None else str(most)}


_MEASURE = FormField("measure", "Measure", lambda offer: offer.menu.measures)
_RANGE = (
    FormField("number", "Vary", lambda offer: offer.numbers_used),
    *(FormField(name.lower(), name) for name in ("From", "To", "Step")),
)
_OVER = FormField(
    "over", "Average over", lambda offer: offer.lineups and {"": "Nothing", **_opponents(offer)}
)
_PLAYS = {"": "The defaults", "max": "Best, to raise it", "min": "Best, to lower it"}
_PLAY = FormField("play", "Play", lambda offer: _PLAYS if offer.choices else {})
_SIDES = FormField("character", "For", _cast), FormField("against", "Against", _rivals)
_IN_ORDER = [
    Form(
        "best",
        "Best play",
        "How well can it be played, and by what simple rule?",
        (
            FormField("aim", "Play to", lambda _: {"": "Choose…", "max": "Raise", "min": "Lower"}),
            _MEASURE,
            FormField("choice", "Choices", lambda offer: offer.choices),
            *_SIDES,
            FormField("options", "Options", lambda _: {"": "Leave out", "yes": "Weigh each"}),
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
        (_MEASURE, FormField("target", "Target", hint="% or mean"), *_RANGE, _OVER, _PLAY, *_SIDES),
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
        read=_read_sweep,
        unit="value",
    ),
    Form(
        "sensitivity",
        "What matters",
        "Which of my numbers matter?",
        (_MEASURE,),
        lambda asking, measure: asking.put(scathe.sensitivity, measure),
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
            FormField("aim", "Better is", lambda _: {"max": "Higher", "min": "Lower"}),
            FormField("rows", "Rows", lambda offer: offer.lineups),
            FormField("columns", "Columns", _opponents),
            FormField("cost", "Cost", lambda offer: {"": "None", **cost_names(offer.rules)}),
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
        (FormField("ending", "Ending", lambda offer: offer.menu.endings),),
        _given,
        lambda found, offer: odds.describe(offer.subject, found, offer.style, offer.odds),
        fits=lambda offer: len(offer.notes.labels) > 1 and offer.menu.endings,
    ),
    Form(
        "rounds",
        "By round",
        "In which round does it happen?",
        (FormField("rounds", "Rounds"),),
        lambda asking, most: asking.put(scathe.odds_by_round, int(most) if most else None),
        lambda found, offer: rounds.describe(offer.subject, found, offer.style),
        fits=lambda offer: offer.menu.has_rounds,
        read=_read_rounds,
        is_asked_at_once=True,
    ),
]
FORMS = {form.name: form for form in _IN_ORDER}
