"""The dice that a table's header, its heading or the words above it name."""

import re

from scathe.diagnostics import Diagnostic, advice
from scathe.model.written import Scalar
from scathe.support.wording import listing, shortened
from scathe.syntax.nodes import Mistake
from scathe.tables.detection.drafts import Draft
from scathe.tables.judging.evidence import (
    counts_other_things,
    has_ranges,
    is_plain_list,
    is_unnamed,
    says_rolled,
)
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.labels import bands_in
from scathe.tables.notation.rolls import Mention, TableRoll
from scathe.tables.notation.text_lines import BULLET

_UNIT = re.compile(
    r"\s*(?:\w+ )?(?:damage|dmg|hp|hit points?|gp|sp|gold|coins|rounds?|turns?|minutes?|hours?"
    r"|days?|weeks?|months?|years?|feet|ft|miles?|times|system|srd|modern)\b",
    re.IGNORECASE,
)
_ON_THE_TABLE = re.compile(
    r" (?:on|and consult|and check) (?:this table|the (?:table|following|chart))\b", re.IGNORECASE
)
CLOSE_FIT = 0.7
_VERY_CLOSE_FIT = 0.8


def stated(draft: Draft) -> TableRoll | None:
    """The dice that the header or the table's own heading names."""
    label = draft.label
    if draft.tool:
        return _declared(draft)
    found = rolls.in_header(label)
    if len(found) > 1:
        dice = listing([roll.text for roll in found])
        message = f"this header names {dice}, so it is not clear which to roll"
        fix = "keep one in the header, or choose with " + advice.option("roll")
        draft.doubts.append(Diagnostic("ambiguous-table", message, label.span, fix, "warning"))
        return None
    if found or (counts_other_things(draft) and not says_rolled(draft)):
        return found[0] if found else None
    headings = draft.lead.headings
    for depth, heading in enumerate(reversed(headings)):
        for mention in rolls.mentions(heading):
            if _UNIT.match(mention.after):
                continue
            # A list or a table of something else under 'd20 magic' is no d20 table.
            alone = not mention.before.strip() and not mention.after.strip()
            clear = says_rolled(draft) or (not draft.listed and is_unnamed(draft))
            firm = depth == 0 and draft.lead.own and (clear or alone or mention.bracketed)
            firm &= draft.bands != "order" or (len(draft.headers) == 1 and not draft.listed)
            if firm or fit(draft, mention.roll) >= (CLOSE_FIT if depth == 0 else 0.9):
                return mention.roll._replace(origin="its heading")
    return None


def _declared(draft: Draft) -> TableRoll | None:
    if not draft.label.text:
        return None
    try:
        return rolls.formula(draft.label)._replace(origin="its formula")
    except Mistake as mistake:
        if mistake.code == "limit":
            raise draft.label.error(mistake) from None
        message = f"the formula '{shortened(draft.label.text)}' is not used: {mistake.message}"
        fix = f"{mistake.fix}, and give that as " + advice.option("roll")
        draft.doubts.append(Diagnostic("table-format", message, draft.label.span, fix, "warning"))
        return None


def hinted(draft: Draft) -> TableRoll | None:
    """Dice from the prose above the table, or from another header, if they suit the bands."""
    hints: list[tuple[float, TableRoll]] = []
    for line in draft.lead.prose:
        if _is_about_other_things(line, draft):
            continue
        for mention in rolls.mentions(line):
            if _is_instruction(mention):
                # 'Roll 2d6.' and 'Roll 2d6 on this table' are believed even if the bands disagree.
                bare = len(mention.before) < 12 and len(mention.after.strip()) < 3
                bare |= _ON_THE_TABLE.match(mention.after) is not None
                firm = bare and line is draft.lead.prose[-1] and not draft.listed
                firm &= draft.bands != "order" or len(draft.headers) == 1
                hints.append((1 if firm else fit(draft, mention.roll), mention.roll))
            elif not _UNIT.match(mention.after) and (not draft.listed or has_ranges(draft)):
                # In any language, dice that suit the bands this well are meant for them.
                suits = fit(draft, mention.roll) >= _VERY_CLOSE_FIT
                hints.append((CLOSE_FIT * suits, mention.roll))
    for header in draft.headers[:1]:
        for mention in rolls.mentions(header):
            if mention.bracketed or not mention.before:
                hints.append((fit(draft, mention.roll), mention.roll))
    best, roll = max(reversed(hints), key=lambda hint: hint[0], default=(0, None))
    return roll._replace(origin="the words above it") if roll and best >= CLOSE_FIT else None


def _is_about_other_things(line: Scalar, draft: Draft) -> bool:
    """Any list has some count of items, so dice that stand apart from it suit it by chance."""
    is_bulleted = draft.shape == "bullets"
    if not (is_bulleted or is_plain_list(draft)) or _ON_THE_TABLE.search(line.text):
        return False
    if is_bulleted and BULLET.match(line.text) and line is not draft.lead.prose[-1]:
        return True  # an item of an earlier list
    return any(line.span.end < caption.span.start for caption in draft.lead.headings[-1:])


def _is_instruction(mention: Mention) -> bool:
    if _UNIT.match(mention.after):
        return False
    sentence = re.split(r"[.!?] ", mention.before[-60:])[-1]
    opens = not mention.before.strip("*_# ") and len(mention.after) < 60
    return bool(keywords.ROLL.search(sentence)) or mention.bracketed or opens


def fit(draft: Draft, roll: TableRoll) -> float:
    """The share that the table's span and the roll's have in common."""
    if roll.reach is None:
        return 0
    if draft.bands == "order":  # rows with no numbers suit only dice with a result for each
        return float(len(rolls.results(roll)[: len(draft.lines) + 1]) == len(draft.lines))
    low, high = draft.reach
    if len(ends := draft.extents) > 3:  # one slip may lie beyond the dice
        highs = sorted(end.high for end in ends)
        if highs[-2] <= roll.reach.high < high and max(ends).low <= roll.reach.high:
            high = roll.reach.high
    bands = [band for line in draft.lines for band in bands_in(line.band.text)]
    if roll.inputs:
        low, high = max(low, roll.reach.low), min(high, roll.reach.high)
    if any(band.low is None for band in bands):
        low = min(low, roll.reach.low)
    if any(band.high is None for band in bands):
        high = max(high, roll.reach.high)
    shared = min(high, roll.reach.high) - max(low, roll.reach.low) + 1
    return shared / max(1, max(high, roll.reach.high) - min(low, roll.reach.low) + 1)
