"""Which of a file's tables are rolled, with what dice, and why the others are not."""

from math import inf
from typing import NamedTuple

from scathe.diagnostics import Problems, advice
from scathe.support.wording import listing, plural
from scathe.tables.detection.drafts import Draft
from scathe.tables.detection.layouts import names_roll
from scathe.tables.grids import note, warning
from scathe.tables.judging import evidence
from scathe.tables.judging.evidence import NEVER, Sign
from scathe.tables.judging.named_dice import CLOSE_FIT, fit, hinted, stated
from scathe.tables.notation import rolls
from scathe.tables.notation.numbering import joins, slips
from scathe.tables.notation.rolls import TableRoll
from scathe.tables.weighing import CLOSE, SLIP, doubt

_PLAIN = 4  # a table whose signs weigh this much is rolled
_LIKELY = 1  # and one with this much, if the file has no plain one
_MOST_NOTES = 20
_UNSAID = "nothing says that it is rolled"


class Chosen(NamedTuple):
    draft: Draft
    roll: TableRoll | None
    weight: float = _PLAIN
    against: str = ""  # the heaviest sign that it is not rolled


def choose(
    drafts: list[Draft], given: TableRoll | None, problems: Problems
) -> tuple[list[Chosen], list[Chosen]]:
    """The tables to keep, and those that are passed over with a note."""
    judged = [_judged(draft, given) for draft in drafts]
    plain = [each.draft for each in judged if each.weight >= _PLAIN]
    # A list that is numbered like a rolled one, but for a slip, is likely to be rolled too.
    sizes = {(len(d.lines), d.reach.high) for d in plain if d.shape == "numbered"}
    for at, each in enumerate(judged):
        rows, top = len(each.draft.lines), each.draft.reach.high
        near = {(rows, top), (rows, top - 1), (rows, top + 1), (rows - 1, top), (rows + 1, top)}
        is_twin = (rows, top) in sizes or (near & sizes and slips(each.draft.extents))
        follows_plain = each.draft.adjoins and judged[at - 1].weight >= _PLAIN
        if follows_plain or (is_twin and each.draft.shape == "numbered"):
            judged[at] = each._replace(weight=each.weight + 3)
    bar: float = _PLAIN if plain else _LIKELY
    kept = [each for each in judged if each.weight >= bar]
    for draft, _, weight, against in kept:
        if against and weight < _LIKELY + CLOSE:
            fix = "if it is rolled, give it bands with its dice over them, as in 'd6'"
            draft.doubts.append(doubt("this", "a roll table", f"none: {against}", draft.span, fix))
    kept = kept or _lookups([each for each in judged if each.weight > NEVER / 2], given)
    taken = {id(each) for each in kept}
    bar = bar if kept else inf
    passed = [
        each
        for each in judged
        if id(each) not in taken
        if evidence.looks_like_a_table(each.draft)
        or _is_narrow(each, bar)
        or not (kept or each.draft.shape == "bullets")
    ]
    _tell(passed, bar, problems)
    return kept, passed


def _is_narrow(each: Chosen, bar: float) -> bool:
    """Whether it fell just short of being checked, and would not pass."""
    ends = each.draft.extents
    runs_on = joins(ends) > 0 or evidence.has_ranges(each.draft)
    return each.weight >= bar - SLIP and not each.against and runs_on and slips(ends) > 0


def _lookups(judged: list[Chosen], given: TableRoll | None) -> list[Chosen]:
    """In a file with nothing better, the tables that cannot raise a false alarm."""
    if given and len(judged) == 1:
        return judged
    tables = (e for e in judged if not e.draft.listed and not evidence.is_sheet(e.draft))
    return [each for each in tables if evidence.is_unbroken(each.draft)]


def _judged(draft: Draft, given: TableRoll | None) -> Chosen:
    if draft.objection:
        return Chosen(draft, None, NEVER, draft.objection)
    if draft.told_roll and draft.bands in ("printed", "order"):
        return Chosen(draft, draft.told_roll)
    if draft.corrected and draft.bands != "weights":
        return Chosen(draft, stated(draft) or given or hinted(draft) or draft.roll)
    own = stated(draft) if draft.tool or draft.bands in ("printed", "order") else None
    if draft.bands == "order":
        roll = own or (given if given and len(draft.headers) == 1 else hinted(draft))
        roll = roll or (given if given and fit(draft, given) else None)
        if roll and draft.listed and len(draft.lines) * 3 < len(rolls.results(roll)[:999]) * 2:
            roll = None
        is_guess = roll is not None and roll is given and not fit(draft, roll)
        return _weighed(draft, roll or draft.roll, evidence.of_list(draft, roll, is_guess))
    if own := own or draft.roll:
        _tell_of_other_dice(draft, own, given)
    hint = None if own else hinted(draft)
    suits = 5 if hint else 3 if given and fit(draft, given) >= CLOSE_FIT else 0
    signs = evidence.of_table(draft, own, is_given=bool(given), is_hinted=bool(hint))
    return _weighed(draft, own or given or hint, [Sign(suits, True), *signs])


def _weighed(draft: Draft, roll: TableRoll | None, signs: list[Sign]) -> Chosen:
    signs = [sign for sign in signs if sign.holds]
    against = min(signs, default=Sign(0, True)).against
    return Chosen(draft, roll, sum(sign.weight for sign in signs), against)


def _tell_of_other_dice(draft: Draft, own: TableRoll, given: TableRoll | None) -> None:
    if draft.told_roll:
        message = f"its rows are laid out on {own.text}, so other dice do not apply to it"
        draft.doubts.append(warning("ambiguous-table", message, own.span, "give each row a band"))
    elif given and own.text != given.text:
        message = f"this table has its own dice, {own.text}, so "
        message += advice.option("roll") + " does not apply to it"
        fix = "to check it against other dice, give them as " + advice.option("dice")
        draft.doubts.append(warning("ambiguous-table", message, own.span, fix))


def _tell(passed: list[Chosen], bar: float, problems: Problems) -> None:
    passed = sorted(passed, key=lambda each: (not names_roll(each.draft.label), -each.weight))
    for each in passed[:_MOST_NOTES]:
        draft = each.draft
        kind = "list" if draft.listed else "table"
        message = f"this {kind} is not checked, because {each.against or _UNSAID}"
        fix = "if it is rolled, give each row a band of its own, under dice such as 'd6'"
        # Where dice head a column that cannot be read, a roll table is surely lost.
        matters = not draft.lines and not draft.tool and bool(rolls.DIE.fullmatch(draft.label.text))
        if _is_narrow(each, bar):
            message, matters = f"{message}; if it is, its bands have a gap or an overlap", True
        problems.add((warning if matters else note)("no-table", message, draft.span, fix))
    if others := [each.draft.span for each in passed[_MOST_NOTES:]]:
        lines = listing(sorted(span.line for span in others), most=200)
        count = plural(len(others), "more table")
        message = f"{count} went unchecked for such reasons, at line {lines}"
        problems.add(note("no-table", message, others[0], ""))
