"""What the search for best play found: in plain words, then the figures and the rules of thumb."""

from itertools import groupby
from math import inf

from scathe.analysis.measures import Figure
from scathe.analysis.policy.judging import ENOUGH_KEPT, Rule
from scathe.analysis.queries.best import BestPlay, Option
from scathe.analysis.queries.best_found import BestFound
from scathe.reports.blocks import Aside, Bar, Bars, Block, Prose, Report, Style, Thumb
from scathe.reports.caveats import RANGES, proved, shortfalls_by_play, warning_line
from scathe.reports.figures import decimal_text, marked, rounded
from scathe.reports.titles import ShownNames
from scathe.support.wording import listing, plural, spoken

_SLIGHT = 0.01  # of a chance, or of the mean under best play


def describe(found: BestPlay | BestFound, style: Style) -> Report:
    names = style.names
    return _best_found(found, names) if isinstance(found, BestFound) else _best_play(found, names)


def _best_found(found: BestFound, names: ShownNames) -> Report:
    """By simulation. It is never called best play, which may be better."""
    is_chance = found.measure.is_chance
    own = Figure(found.best_found, is_chance, "estimate", found.interval)
    usual = Figure(found.default, is_chance, "estimate", found.default_interval)
    bars = [Bar("the best found", own), Bar("the defaults", usual)]
    blocks: list[Block] = [
        Prose(_on_search(found, names, marked(own), marked(usual))),
        Bars(names.measure(found.measure), bars),
        *[Thumb(found.rule.choices)] * found.is_better,
    ]
    how = f"An estimate from {plural(found.trials, 'fresh trial')} each, seed {found.seed}."
    by_rule = found.by_rule if found.is_better else None
    left_out = shortfalls_by_play({"the rule": by_rule, "the defaults": found.by_default})
    remarks = [f"{how} {RANGES}", *left_out, *map(warning_line, found.warnings)]
    return Report(blocks, [], names, remarks, found_by="estimate")


def _on_search(found: BestFound, names: ShownNames, own: str, usual: str) -> list[str]:
    choices, what = _choices(found, names), names.in_words(found.measure)
    if found.is_better:
        lines = [
            f"With the best found for {choices}, {what} is {own}, "
            f"against {usual} with the defaults."
        ]
        lines += ["That gain is within the noise of these trials."] * (not found.is_clear)
    else:
        lines = [f"The defaults are the best found for {choices}: {what} is {usual}."]
    why = "There are too many ways to play to follow them all, so short" * found.was_too_large
    lines.append(f"{why or 'Short'} rules were tried by simulation. A better way may exist.")
    if found.can_stall:
        counted = _endless_counts_as(found, names)
        lines.append(f"Some runs did not end. They count against the chooser, as {counted}.")
    return lines


def _choices(found: BestPlay | BestFound, names: ShownNames) -> str:
    return listing([names.quoted(names.setting(each)) for each in found.choices], most=5)


def _endless_counts_as(found: BestPlay | BestFound, names: ShownNames) -> str:
    if found.measure.is_chance:
        return "not " * (not found.never_worth) + names.quoted(names.measure(found.measure))
    return decimal_text(found.never_worth)


def _best_play(found: BestPlay, names: ShownNames) -> Report:
    values = _two_sides(found) if found.sides[1:] else _one_side(found)
    bars = [Bar(name, _figure(found, each)) for name, each in values.items() if each is not None]
    rules = [each for each in (found.rule, found.rule_against) if each and _is_better(found, each)]
    blocks: list[Block] = [
        _summary(found, names),
        Bars(names.measure(found.measure), bars),
        *[Thumb({name: text for each in rules for name, text in each.choices.items()})]
        * bool(rules),
        *_options(found, names),
    ]
    proof = proved(found.states, found.error, "chance" if found.measure.is_chance else "mean")
    if not found.is_tight:
        proof = f"In decimals, over {found.states:,} states. The bounds are proved."
    played = {"best play": found.by_best, "the defaults": found.by_default}
    caveats = [*shortfalls_by_play(played), *map(warning_line, found.warnings)]
    return Report(blocks, [], names, [proof, *caveats], found_by="decimal")


def _at_best(found: BestPlay, title: str) -> dict[str, float | None]:
    if found.is_tight:
        return {title: found.best}
    return {f"{title}, at least": found.bounds[0], f"{title}, at most": found.bounds[1]}


def _one_side(found: BestPlay) -> dict[str, float | None]:
    return _at_best(found, "best play") | {
        "rule of thumb": _value(found, found.rule),
        "the defaults": found.default,
        "worst play": found.worst,
    }


def _two_sides(found: BestPlay) -> dict[str, float | None]:
    own, rival = found.sides
    return _at_best(found, "both at their best") | {
        f"{own} by rule of thumb, {rival} at best": _value(found, found.rule),
        f"{own} by the defaults, {rival} at best": found.defaults_against_best,
        f"{own} at best, {rival} by rule of thumb": _value(found, found.rule_against),
        f"{own} at best, {rival} by the defaults": found.best_against_defaults,
        "both by the defaults": found.default,
    }


def _value(found: BestPlay, rule: Rule | None) -> float | None:
    return rule.value if rule and _is_better(found, rule) else None


def _is_better(found: BestPlay, rule: Rule) -> bool:
    return bool(rule.keeps) and _gains(found, _baseline(found, rule))


def _baseline(found: BestPlay, rule: Rule) -> float | None:
    if not found.sides[1:]:
        return found.default
    return found.defaults_against_best if rule is found.rule else found.best_against_defaults


def _gains(found: BestPlay, baseline: float | None) -> bool:
    return baseline is not None and abs(found.best - baseline) > 2 * found.error


def _summary(found: BestPlay, names: ShownNames) -> Prose:
    choices = _choices(found, names)
    what, best = names.in_words(found.measure), _shown(found, found.best)
    if not found.is_tight:
        best = "between {} and {}".format(*_apart(found))
    how = f"With the best answers to {choices}"
    if found.sides[1:]:
        how = f"When {found.sides[0]} and {found.sides[1]} both give the best answers to {choices}"
    lines = [f"{how}, {what} is {best}."]
    if found.default is not None and _gains(found, found.default):
        lines[0] = f"{lines[0][:-1]}, against {_shown(found, found.default)} with the defaults."
    for side, mix in found.opening.items():
        parts = [f"{spoken(option)} {_whole(share)}" for option, share in mix.items() if share]
        lines.append(f"The best opening for {side} is {', '.join(parts)}.")
    lines += _on_rules(found)
    lines += _on_stalling(found, names) if found.can_stall else []
    if found.is_tight:
        return Prose(lines)
    why = "play can go on for ever" if found.can_stall else "play goes on too long"
    return Prose(lines, f"The bounds do not meet, as {why}. Give the scenario 'rounds'.")


def _apart(found: BestPlay) -> list[str]:
    """The bounds, rounded outward to enough places to differ."""
    unit, sign = (100, "%") if found.measure.is_chance else (1, "")
    low, high = (unit * each for each in found.bounds)
    places = next(each for each in range(2, 20) if (high - low) * 10**each >= 1)
    ends = low * 10**places // 1, -(-high * 10**places // 1)
    return [f"{each / 10**places:.{places}f}{sign}" for each in ends]


def _on_rules(found: BestPlay) -> list[str]:
    lines = []
    for side, rule in enumerate([found.rule, found.rule_against]):
        if not rule:
            continue
        whose, gain = "", "that gain"
        if found.sides[1:]:
            whose = f" for {found.sides[side]}"
            gain = "the gain over the defaults, against the best reply"
        share = f"{'' if rule.keeps >= ENOUGH_KEPT else 'only '}{int(100 * rule.keeps + 1e-6)}%"
        if not _gains(found, _baseline(found, rule)):
            lines.append(f"The defaults{whose} already play that well.")
        elif rule.keeps:
            lines.append(f"The rule of thumb{whose or ' below'} keeps {share} of {gain}.")
        else:
            lines.append(f"No short rule was found{whose} that does better than the defaults.")
    return lines


def _on_stalling(found: BestPlay, names: ShownNames) -> list[str]:
    if not found.measure.label:
        return ["Some ways of playing go on for ever, and have no mean."]
    counted = _endless_counts_as(found, names)
    whom = found.sides[0] if found.sides[1:] else "the chooser"
    lines = [f"Some runs can go on for ever. They count against {whom}, as {counted}."]
    if found.never_ends:
        share = rounded(Figure(found.never_ends, method="decimal"))
        lines.append(f"Under best play, {share} of runs never end.")
    elif found.sides[1:] and found.is_tight:
        lines.append("Best play always ends.")
    return lines


def _options(found: BestPlay, names: ShownNames) -> list[Block]:
    if not found.options:
        return []
    sentences: list[str] = []
    charts: list[Block] = []
    for (side, choice), group in groupby(found.options, lambda each: each[:2]):
        options, title = list(group), names.setting(choice)
        whose = f" for {side}" * bool(side)
        sentences += _on_options(found, options, f"In {names.quoted(title)}{whose}", names)
        shares = [Bar(spoken(o.option), Figure(o.share, method="decimal")) for o in options]
        worths = [
            Bar(spoken(each.option), _figure(found, each.worth))
            for each in options
            if each.worth is not None and each.worth < inf
        ]
        charts.append(Bars(f"{title}{whose}: share", shares))
        charts += [Bars(f"{title}{whose}: worth", worths)] * bool(worths)
    about = (
        "An option's share is how often best play takes it. Its worth is how far "
        f"{names.in_words(found.measure)} moves against a side that may never take it."
    )
    if found.can_stall and any(each.worth is None for each in found.options):
        sentences.append("To prove every worth, give the scenario 'rounds'.")
    return [Prose(sentences), *charts, Aside(about)]


def _on_options(found: BestPlay, options: list[Option], where: str, names: ShownNames) -> list[str]:
    slight = _SLIGHT * (1 if found.measure.is_chance else abs(found.best))
    verdicts: dict[str, list[str]] = {"vital": [], "slight": [], "needless": [], "unknown": []}
    for each in options:
        worth, name = each.worth, names.quoted(spoken(each.option))
        kind = "unknown" if worth is None else "slight" if worth < slight else "vital"
        verdicts["needless" if worth == 0 else kind].append(name)
    wordings = {
        "vital": ("cannot be done without",) * 2,
        "slight": ("is needed, but worth little", "are needed, but worth little"),
        "needless": ("is never needed", "are never needed, each taken by itself"),
        "unknown": ("has a worth that could not be proved", "have worths that could not be proved"),
    }
    parts = [
        f"{listing(who, most=6)} {wordings[kind][len(who) > 1]}"
        for kind, who in verdicts.items()
        if who
    ]
    return [f"{where}, {'; '.join(parts)}."]


def _whole(share: float) -> str:
    return f"{100 * share:.0f}%" if 0.005 < share < 0.995 else f"{100 * share:.4g}%"


def _shown(found: BestPlay, value: float) -> str:
    return rounded(_figure(found, value))


def _figure(found: BestPlay, value: float) -> Figure:
    return Figure(value, found.measure.is_chance, "decimal")
