"""Signs that a table's numbers are, or are not, the results of a roll."""

import re
from typing import NamedTuple

from scathe.support.wording import shortened
from scathe.tables.detection.drafts import Draft
from scathe.tables.detection.layouts import is_only_roll, names_roll
from scathe.tables.notation import keywords
from scathe.tables.notation.labels import band_in, bands_of, has_words, is_date, is_range
from scathe.tables.notation.numbering import is_ordered, joins, look_like_d66, slips
from scathe.tables.notation.rolls import DIE, TableRoll

_COMMAND = re.compile(r"\w+ (?:(?:off|up|out|down) )?(?:an?|the|your|each|all) ", re.IGNORECASE)
_NUMBERING = re.compile(r"#|n[or°º]?\.?|num(?:ber)?|d|", re.IGNORECASE)
_GOODS = re.compile(r"items?|weapons?|armou?r|gear|equipment|objects?|goods", re.IGNORECASE)
_CHANCE = re.compile(r"(?!weight|gewicht|poids|peso)\w+(?: ?\(?%\)?)?", re.IGNORECASE)
_SHEET = "its rows read as characters and their figures"

NEVER = -40  # outweighs any signs together


class Sign(NamedTuple):
    """Something that counts for a table being rolled, or with a reason against it."""

    weight: float
    holds: bool
    against: str = ""


def of_table(draft: Draft, own: TableRoll | None, *, is_given: bool, is_hinted: bool) -> list[Sign]:
    """The signs of a table with bands or weights. `own` is the roll that it names or implies."""
    label = draft.label
    if draft.bands == "weights" and not draft.tool:
        is_goods = any(_GOODS.fullmatch(header.text) for header in draft.headers[:1])
        return [
            Sign(5, True),
            Sign(-2, is_goods, "its weights may be what things weigh"),
            Sign(-4, is_sheet(draft) and not _CHANCE.fullmatch(label.text), _SHEET),
        ]
    if draft.tool or draft.bands == "grid":
        return [Sign(10, True)]
    dense, leads, ranged = is_dense(draft), bands_lead(draft), has_ranges(draft)
    said = says_rolled(draft) or (dense and look_like_d66(draft.extents))
    named = said or bool(own)
    is_list = is_plain_list(draft) and not (named or is_given)
    is_bonuses = draft.listed and all(line.band.text.startswith("+") for line in draft.lines)
    other = f"the numbers under '{shortened(label.text)}' do not look like rolls"
    needed = "its numbers are rolls to reach, as in a test, and do not choose a row"
    return [
        Sign(10 if own else 6 if is_only_roll(label) else 4, named),
        Sign(2, dense),
        Sign(1, dense and is_die(draft)),
        Sign(1, dense and is_die(draft) and is_unnamed(draft) and (ranged or not draft.listed)),
        Sign(-0.5, not dense and not named, "its numbers do not run on as those of a roll do"),
        Sign(-3, is_list and _is_mere_list(draft)),
        Sign(-3, is_bonuses and not (named or is_given), "its numbers read as bonuses"),
        Sign(-4 if leads else -7, is_sheet(draft), _SHEET),
        Sign(-8, not (named or leads or ranged)),
        Sign(-9, not named and counts_other_things(draft), other),
        Sign(-12, is_list and _reads_as_steps(draft, is_hinted), "it reads as steps to follow"),
        Sign(NEVER, _charts_figures(draft, own), "it reads as a chart of figures"),
        Sign(NEVER - 1, _lists_needed_rolls(draft), needed),
    ]


def of_list(draft: Draft, roll: TableRoll | None, is_guess: bool) -> list[Sign]:
    """The signs of rows with no numbers. `roll` is named for them, though it may not suit."""
    if roll:
        return [Sign(2, True), Sign(2, not is_guess)]
    by_lot = any(keywords.RANDOM.search(line.text) for line in draft.lead.prose[-1:])
    faceless = "it has no numbers, and no die with a face for each row"
    return [
        Sign(2, True),
        Sign(2, not draft.listed and _is_introduced_as_random(draft)),
        Sign(NEVER, draft.listed and not by_lot, faceless),
        Sign(NEVER - 1, len(draft.headers) != 1, "none of its columns holds numbers to roll"),
    ]


def looks_like_a_table(draft: Draft) -> bool:
    """Most lists in a document are only lists."""
    if not draft.listed or draft.label.text:
        return True
    if draft.shape == "bullets" or len(draft.lines) < 2:
        return any(DIE.search(cell.text) for cell in draft.lead.prose[-1:])
    numbered = draft.shape == "numbered" and is_die(draft)
    return numbered or has_ranges(draft) or _is_introduced_as_random(draft)


def is_sheet(draft: Draft) -> bool:
    """Whether it has names and such figures as hit points, and no ranges that meet end to end."""
    if not any(keywords.STAT.search(header.text) for header in draft.headers[1:]):
        return False
    ends, columns = draft.extents, list(zip(*(line.cells for line in draft.lines), strict=True))
    worded = [sum(has_words([cell.text]) for cell in cells) * 2 > len(cells) for cells in columns]
    stats = (
        keywords.STAT.search(h.text) for h, w in zip(draft.headers, worded, strict=True) if not w
    )
    is_tiled = draft.bands == "printed" and has_ranges(draft) and joins(ends) * 3 >= len(ends) - 1
    return worded[0] and any(stats) and not is_tiled


def says_rolled(draft: Draft) -> bool:
    label = draft.label
    return names_roll(label) or (bool(keywords.TOTAL.fullmatch(label.text)) and is_dense(draft))


def counts_other_things(draft: Draft) -> bool:
    return bool(
        keywords.NOT_ROLLED.search(draft.label.text)
        or keywords.COUNT_OF_DICE.search(draft.label.text)
    )


def is_unnamed(draft: Draft) -> bool:
    """Whether the header over the numbers says nothing about what they count."""
    titled = not any(header.text for header in draft.headers)
    return titled or _NUMBERING.fullmatch(draft.label.text) is not None


def has_ranges(draft: Draft) -> bool:
    return any(is_range(line.band.text) for line in draft.lines)


def is_die(draft: Draft) -> bool:
    return has_ranges(draft) or draft.reach in [(1, sides) for sides in (4, 6, 8, 10, 12, 20, 100)]


def bands_lead(draft: Draft) -> bool:
    """Whether the numbers stand before the rest of their row, as a price or a score does not."""
    band, cells = draft.lines[0]
    return all(band.span.start <= cell.span.start for cell in cells if cell.text)


def is_unbroken(draft: Draft) -> bool:
    """Whether a table that is looked up by its first column could raise no false alarm."""
    ends = draft.extents
    return bands_lead(draft) and joins(ends) + 1 == len(draft.lines) == len(ends) > 1


def is_dense(draft: Draft) -> bool:
    """Whether the bands cover much of their span in order, as prices and years do not."""
    ends = draft.extents
    if any(is_date(line.band.text) for line in draft.lines):
        return len(ends) > 0 or not draft.label.text
    low, high = draft.reach
    covered = sum(end.high - end.low + 1 for end in ends)
    bands = [line.band for line in draft.lines]
    # Single numbers under some unknown word need a stronger case.
    needed = 0.5 if is_unnamed(draft) or has_ranges(draft) or look_like_d66(ends) else 0.8
    near_zero = abs(low) <= 111 or keywords.TOTAL.fullmatch(draft.label.text) is not None
    if len(ends) > 3 and near_zero and slips(ends) <= 1:
        return True
    return len(ends) > 1 and near_zero and is_ordered(bands) and covered > needed * (high - low)


def _charts_figures(draft: Draft, roll: TableRoll | None) -> bool:
    """Whether it gives figures for each count of dice, or has shares where bands should be."""
    bands = [line.band.text for line in draft.lines]
    if all(band.endswith("%") for band in bands) and not has_ranges(draft):
        return roll is None
    if not roll or roll.inputs or not roll.reach or has_words(c.text for c in draft.cells):
        return False
    return is_unbroken(draft) and sum(end.low > roll.reach.high for end in draft.extents) > 1


def _lists_needed_rolls(draft: Draft) -> bool:
    """Whether the numbers are what must be rolled to succeed, as '2+', '3+' and '4+' are."""
    bands = [bands_of(band)[0] for line in draft.lines if (band := band_in(line.band.text))]
    upward, downward = (sum(band[end] is None for band in bands) for end in (1, 0))
    if max(upward, downward) > max(1, len(bands) / 2):
        return True
    nested = any(len({band[end] for band in bands}) == 1 < len(set(bands)) for end in (0, 1))
    if nested and not bands_lead(draft):
        return True
    closed = any(None not in band and band.low != band.high for band in bands)
    label = draft.label.text
    said = keywords.NEEDED.search(label) or (keywords.TEST.search(label) and not bands_lead(draft))
    return bool(said) and not closed and not is_unbroken(draft)


def _is_mere_list(draft: Draft) -> bool:
    """Whether to call a slip in its numbering a fault would likely be a false alarm."""
    if draft.shape == "headings" or is_unbroken(draft) or _is_called(keywords.TABLE, draft):
        return draft.shape == "headings"
    sentences = sum(line.cells[0].text.endswith(".") for line in draft.lines if line.cells)
    stands_alone = draft.reach.high > 4 and is_die(draft) and not draft.lead.prose
    return sentences * 2 > len(draft.lines) and not stands_alone


def _reads_as_steps(draft: Draft, is_hinted: bool) -> bool:
    """Whether a numbered list is introduced as things to do, one after another."""
    commands = sum(bool(_COMMAND.match(c.text)) for line in draft.lines for c in line.cells[:1])
    told = commands * 4 > len(draft.lines) * 3 and not (
        is_hinted or _is_called(keywords.TABLE, draft)
    )
    return told or _is_called(keywords.STEP, draft)


def _is_called(word: re.Pattern[str], draft: Draft) -> bool:
    return any(word.search(c.text) for c in (*draft.lead.headings[-1:], *draft.lead.prose[-1:]))


def is_plain_list(draft: Draft) -> bool:
    """Whether it is numbered '1.', '2.', '3.', as any list might be."""
    marked = any(line.band.span.text.endswith((".", ")")) for line in draft.lines)
    counted = draft.shape == "headings" or (draft.shape == "numbered" and marked)
    return counted and not has_ranges(draft) and not look_like_d66(draft.extents)


def _is_introduced_as_random(draft: Draft) -> bool:
    above = (*draft.lead.own_heading, *draft.lead.prose[-2:], *draft.headers)
    return any(
        word.search(line.text) for line in above for word in (keywords.ROLL, keywords.RANDOM, DIE)
    )
