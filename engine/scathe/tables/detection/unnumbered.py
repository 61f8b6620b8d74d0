"""Tables that print no bands: lists with weights, and lists whose rows are equally likely."""

import re
from itertools import pairwise
from pathlib import PurePath

from scathe.diagnostics import advice
from scathe.model.written import Scalar
from scathe.support.wording import shortened
from scathe.tables.detection import weights
from scathe.tables.detection.drafts import Draft, Line
from scathe.tables.detection.grouping import weighted_groups
from scathe.tables.detection.layouts import is_only_roll, lead_under, main_first, names_roll
from scathe.tables.grids import Cells, Lead, blank, filled
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.labels import has_words, is_label, is_range, weight_in
from scathe.tables.weighing import doubt, doubt_about

_RANGE = re.compile(r"\b\d+[-–]\d+\b(?! [a-z])")
_DIE_SIZES = (4, 6, 8, 10, 12, 20, 36, 100)


def by_weight(block: list[Cells], lead: Lead) -> list[Draft]:
    """Tables of weights, each under a header that says so."""
    rows = [row for row in block if row]
    wide = [at for at, row in enumerate(rows) if len(filled(row)) > 1]
    starts = [at for at in wide if weights.is_header(rows[at])] or wide[:1]
    if not starts or any(is_label(cell.text) for at in wide if at < starts[0] for cell in rows[at]):
        return []
    drafts: list[Draft] = []
    above = rows[: starts[0]]
    for start, end in pairwise([*starts, len(rows)]):
        body = rows[start:end]
        cut = max(at for at, row in enumerate(body) if len(filled(row)) > 1) + 1
        cut = cut if end < len(rows) else len(body)
        if any(weight_in(cell.text) for cell in body[0]):
            body, cut = [[blank(cell.span) for cell in body[0]], *body], cut + 1
        here = lead_under(above, lead.passed() if drafts else lead)
        for above, header, own, spent, _ in weighted_groups(body[0], body[1:cut]):
            if not (draft := _weighted(header, own, lead_under(above, here))):
                return []
            draft.spent += spent
            drafts.append(draft)
        above = body[cut:]
    return drafts


def by_order(block: list[Cells], lead: Lead, *, headed: bool) -> list[Draft]:
    """A list with no numbers, or the reason why these rows are none."""
    rows = [row for row in block if row]
    if len(rows) < 2:
        is_header = rows and len(filled(rows[0])) > 1 and any(map(is_only_roll, rows[0]))
        return [passed_over(rows, lead)] if is_header else []
    if len(rows[0]) == 1:
        titled = not headed and len(rows) > 3 and not block[block.index(rows[0]) + 1]
        start = int(titled)
    else:
        start = next((at for at, row in enumerate(rows) if len(filled(row)) > 1), 0)
    if len(rows) - start < 3 or (len(rows[0]) > 1 and any(map(names_roll, rows[start]))):
        return [passed_over(rows[start:], lead)]
    return [in_order(rows[start:], lead_under(rows[:start], lead), headed=headed)]


def passed_over(rows: list[Cells], lead: Lead) -> Draft:
    label = next(filter(names_roll, rows[0]), None)
    cause = f"no cell under '{shortened(label.text)}'" if label else "none of its columns"
    objection = f"{cause} holds a number or a range to roll"
    label = label or [*filled(rows[0]), *rows[0]][0]
    return Draft(label, [], [], lead, objection=objection, spent=[c for row in rows for c in row])


def _weighted(header: Cells, body: list[Cells], lead: Lead) -> Draft | None:
    """The table, if it has weights or chances and no column of rolls."""
    body = [row for row in body if len(filled(row)) > 1 or has_words(c.text for c in row)]
    at = weights.column_in(header, body)
    others = [
        place for place in range(len(header)) if place != at and any(r[place].text for r in body)
    ]
    if at is None or not others or any(_is_rolls(header, body, place) for place in others):
        return None
    if any(is_range(row[at].text) for row in body):
        return None  # percentile bands
    spent = [*header, *(cell for row in body if _is_total(row) for cell in row)]
    body = [row for row in body if not _is_total(row)]
    others = main_first(others, header, body)
    lines = [Line(row[at], [row[place] for place in others]) for row in body]
    draft = Draft(header[at], [header[place] for place in others], lines, lead, spent=spent)
    if weights.weighs_goods(header, at):
        draft.objection = f"'{shortened(header[at].text)}' seems to be what things weigh"
    else:
        weights.check_total(draft, [row[at] for row in body])
    if not draft.objection:
        weights.lay_out(draft, [row[at] for row in body])
    return draft


def _is_rolls(header: Cells, body: list[Cells], at: int) -> bool:
    ranges = sum(is_range(row[at].text) for row in body)
    return is_only_roll(header[at]) or (at == 0 and (ranges > 0 or names_roll(header[at])))


def _is_total(row: Cells) -> bool:
    words = [cell.text.lower().strip(":") for cell in row if has_words([cell.text])]
    return words in (["total"], ["sum"], ["summe"], ["gesamt"])


def in_order(rows: list[Cells], lead: Lead, *, headed: bool) -> Draft:
    """A line for each row, numbered from 1. The first row is the header if `headed`."""
    first, doubts = rows[0], []
    if not headed:
        plain = (
            len(first) > 1 or names_roll(first[0]) or bool(keywords.RESULT.search(first[0].text))
        )
        plain |= _names_file(first[0])
        headed = plain or (len(rows) - 1 in _DIE_SIZES and len(rows) not in _DIE_SIZES)
        if not plain:
            rival, taken = ("a row", "the list's title")[:: 1 if headed else -1]
            fix = "head the list with 'Result' or with its die, or give " + advice.option("header")
            doubts.append(doubt(f"'{shortened(first[0].text)}'", taken, rival, first[0].span, fix))
    holding = [cell for row in rows for cell in row if _RANGE.search(cell.text)]
    if len(holding) * 2 >= len(rows):
        taken, rival = "one of several equal rows", "a row with its band in it"
        doubts.append(doubt_about(holding[0], taken, rival, "begin each row with its band"))
    header = first if headed else [blank(first[0].span)]
    body = rows[headed:]
    label = blank(header[0].span)
    if len(header) == 1 and (found := next(rolls.mentions(header[0]), None)) and not found.before:
        label = Scalar(found.roll.text, found.roll.span)
        header = [Scalar(found.after.strip(" -–—:"), header[0].span)]
    places = main_first(list(range(len(header))), header, body)
    lines = [
        Line(Scalar(str(face), filled(row)[0].span), [row[at] for at in places])
        for face, row in enumerate(body, 1)
    ]
    draft = Draft(label, [header[at] for at in places], lines, lead, doubts=doubts, bands="order")
    draft.roll = rolls.one_die(len(lines), draft.span)._replace(origin="its number of rows")
    return draft


def _names_file(cell: Scalar) -> bool:
    stem = PurePath(cell.span.source.name).stem
    return len(cell.text) > 3 and stem.casefold().startswith(cell.text.casefold())
