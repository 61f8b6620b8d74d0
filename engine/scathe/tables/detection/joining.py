"""The parts of a table that was split across columns, pages or subheadings."""

from scathe.tables.detection.drafts import Draft
from scathe.tables.notation import rolls
from scathe.tables.notation.labels import bands_in
from scathe.tables.notation.numbering import clashes, extents, look_like_d66, reach, slips
from scathe.tables.weighing import CLOSE, SLIP, doubt

_MOST_ROWS = 200  # on each side of a join


def rejoined(drafts: list[Draft]) -> list[Draft]:
    whole = drafts[:1]
    for draft in drafts[1:]:
        first = whole[-1]
        gain = _gain(first, draft) if _match(first, draft) else -SLIP
        if abs(gain) < CLOSE or draft.adjoins:
            rival, taken = ("a table of its own", "the rest of the last")[:: 1 if gain > 0 else -1]
            fix = "give a table its own heading and dice, and its parts the same header"
            span = draft.lines[0].band.span if draft.adjoins else draft.span
            draft.doubts.append(doubt("this table", taken, rival, span, fix))
            first.doubts += draft.doubts[-1:] * draft.adjoins  # either may be passed over
        if gain <= 0:
            whole.append(draft)
            continue
        first.lines += draft.lines
        first.weights = first.weights + draft.weights if draft.weights else []
        first.doubts += draft.doubts
        titles = [title.text for title in draft.lead.own_heading]
        first.description = "\n".join(filter(None, [first.description, *titles, draft.description]))
        first.spent += [draft.label, *draft.headers, *draft.spent]
    return whole


def _match(first: Draft, draft: Draft) -> bool:
    """Whether their columns are such that they could be one table."""
    return (
        not (first.objection or draft.objection or first.tool or draft.tool)
        and first.bands == draft.bands == "printed"
        and (len(first.headers), first.shape) == (len(draft.headers), draft.shape)
        and draft.label.text.casefold() in ("", first.label.text.casefold())
        and first.span.source is draft.span.source
    )


def _gain(first: Draft, draft: Draft) -> float:
    """What it costs to read them as two tables, less what it costs to read them as one."""
    had = extents(line.band for line in first.lines[-_MOST_ROWS:])
    own = extents(line.band for line in draft.lines[:_MOST_ROWS])
    if not had or not own:
        return -SLIP
    reached, start, shared = reach(had).high, min(own).low, clashes(had + own)
    is_beside = draft.lines[0].band.span.start < first.lines[-1].band.span.start
    is_beside |= draft.lines[0].band.span.line == first.lines[0].band.span.line
    tops = [roll.reach.high for roll in rolls.in_header(first.label) if roll.reach]
    two = SLIP * (slips(had) + slips(own))
    is_midway = start > min(had).low and (start >= min(4, max(had).low) or not shared)
    two += 2 * SLIP * (is_midway and not (start == 11 and look_like_d66(own)))
    is_open = any(band.high is None for band in bands_in(first.lines[-1].band.text))
    two += SLIP * any(top > reached and not is_open for top in tops) + 1.5 * is_beside
    one = SLIP * max(shared, slips(had + own)) + 2 * SLIP * (start > 2 * abs(reached) + 10)
    one += 0 if is_beside else 1.5 * draft.lead.own + (not draft.label.text)
    return two - one
