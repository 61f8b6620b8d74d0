"""Which numbers matter: in plain words, then ranked."""

from scathe.analysis.measures import Measure, is_noise
from scathe.analysis.queries.sensitivity import Lever, Sensitivity
from scathe.reports.answers.sweep import refusal
from scathe.reports.blocks import Aside, Block, Prose, Report, Style, Swing, Swings
from scathe.reports.figures import cell, marked
from scathe.reports.titles import ShownNames
from scathe.support.wording import capitalised, listing

_MOST_NAMED = 6


def describe(found: Sensitivity, style: Style) -> Report:
    names = style.names

    def named(constants: list[str], joint: str = "and") -> str:
        most = len(constants) if style.whole else _MOST_NAMED
        return listing([*map(names.setting, constants)], joint, most)

    blocks: list[Block] = []
    for measure, base in found.measures.items():
        swings = [_swing(each, names) for each in _moving(found, measure)]
        blocks += [
            Prose(_summary(found, measure, names)),
            Swings(names.measure(measure), base, swings),
        ]
        if still := _still(found, measure):
            figures = (f for each in still for f in [base, *each.figures] if f)
            is_rough = any(each.method == "estimate" for each in figures)
            verdict = "Within the noise" if is_rough else "No effect"
            blocks.append(Aside(f"{verdict}: {named([each.name for each in still])}."))
    if not found.measures:
        blocks.append(
            Prose(["There is nothing to measure, as no run finishes or no report is left."])
        )
    remarks = [
        refusal({lever.name: step.value}, step.error, names)
        for lever in found.levers
        for step in lever.steps
        if step and step.error
    ]
    if found.unreached:
        remarks.append(f"The scenario never uses {named(found.unreached, 'or')}.")
    if found.unmoved:
        remarks.append(f"Only numbers and bools are moved, so not {named(found.unmoved)}.")
    if found.left_alone:
        remarks.append(
            "Defaults, inputs and played scenarios' casts are not moved, which leaves out"
            f" what they give to {named(found.left_alone)}. To rank one, or a number in a rule,"
            " make it a constant."
        )
    return Report(blocks, found.answers, names, list(dict.fromkeys(remarks)))


def _summary(found: Sensitivity, measure: Measure, names: ShownNames) -> list[str]:
    base = found.measures[measure]
    now = f"{capitalised(names.in_words(measure))} is {cell(base, False)}."
    if not (moving := _moving(found, measure)):
        beyond = " by more than the noise" * (base.method == "estimate")
        beyond += ", among the runs that end" * bool(_moving_endings(found, measure))
        return [f"{now} No step in one number moves it{beyond}."]
    top = moving[0]
    ends = [
        f"{marked(step.figure)} at {step.value}"
        for step in top.steps
        if step and step.figure and not is_noise(base, step.figure)
    ]
    name = names.setting(top.name)
    return [now, f"It depends most on {name}, now {top.value}: it is {listing(ends)}."]


def _swing(lever: Lever, names: ShownNames) -> Swing:
    steps = [step and (step.value, step.figure) for step in lever.steps]
    return Swing(lever.name, names.setting(lever.name), lever.value, steps, lever.effect)


def _moving(found: Sensitivity, measure: Measure) -> list[Lever]:
    """Those whose effect shows, the largest first."""
    return [each for each in found.levers if each.measure == measure and not each.within_noise]


def _still(found: Sensitivity, measure: Measure) -> list[Lever]:
    ending = _moving_endings(found, measure)
    still = [each for each in found.levers if each.measure == measure and each.within_noise]
    return [each for each in still if any(each.figures) and each.name not in ending]


def _moving_endings(found: Sensitivity, measure: Measure) -> list[str]:
    """The settings that move how many runs end, unless that is what is measured."""
    unfinished = Measure("unfinished")
    return [each.name for each in _moving(found, unfinished) if measure != unfinished]
