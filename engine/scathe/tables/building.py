"""From the tables found in a file to the model."""

import re
from collections import Counter

from scathe.diagnostics import Diagnostic, Problems, advice
from scathe.model.ruleset import PROSE, Reading, Row, Ruleset, Slot, Table
from scathe.model.written import Pair, Scalar
from scathe.support.wording import capitalised, shortened, spoken
from scathe.tables.detection import weights
from scathe.tables.detection.drafts import Draft
from scathe.tables.judging.choosing import Chosen
from scathe.tables.judging.printed_dice import settled
from scathe.tables.names import UniqueNames
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.numbering import extent
from scathe.tables.surveying.coverage import coverages

_ROW_KEYS = (*PROSE, "text", "do", "rows", "value", "roll")
_CAPTION = re.compile(r"table(?: \d[\d.–-]*)? ?[-–—:.] ?", re.IGNORECASE)


def build(chosen: list[Chosen], file_title: str, problems: Problems) -> dict[str, Table]:
    names = UniqueNames(name for _, roll, *_ in chosen if roll for name, _ in roll.inputs)
    titles = [_title(draft, alone=len(chosen) == 1) or file_title for draft, *_ in chosen]
    uses = Counter(titles)
    tables = {}
    for (draft, roll, *_), title in zip(chosen, titles, strict=True):
        above = [_without_dice(heading) for heading in draft.lead.headings]
        parent = next((text for text in reversed(above) if text != title), "")
        name = names.claim(f"{parent} {title}" if uses[title] > 1 else title, "table")
        with problems.gathering():
            tables[name] = _table(draft, roll, name, title, problems)
            _check_weights(draft, tables[name], problems)
    return tables


def _check_weights(draft: Draft, table: Table, problems: Problems) -> None:
    if len(draft.weights) != len(draft.lines) or (draft.tool and weights.match_widths(draft)):
        return
    alone = Ruleset(id="", title="", tables={table.name: table})
    chances = {row.span: row.chance for row in coverages(alone, Problems())[table.name].rows}
    if chances:
        by_line = [chances.get(line.band.span, 0) for line in draft.lines]
        for doubt in weights.disagreements(draft, by_line):
            problems.add(doubt)


def _title(draft: Draft, *, alone: bool) -> str:
    headings = [text for heading in draft.lead.headings if (text := _without_dice(heading))]
    if headings and (draft.lead.own or draft.tool):
        return headings[-1]
    headers = [_without_dice(cell) for cell in draft.headers[:1]]
    label = _without_dice(draft.label) if draft.bands == "printed" else ""
    if not (draft.tool or keywords.ROLL.search(label) or keywords.TOTAL.search(label)):
        headers.append(label if len(label) > 2 else "")
    telling = [h for h in headers if re.search(r"[^\W\d]", h) and not keywords.RESULT.fullmatch(h)]
    header = telling[0] if telling else ""
    if headings and (alone or not header):
        return headings[-1]
    return header


def _without_dice(heading: Scalar) -> str:
    text = heading.text
    for mention in rolls.mentions(heading):
        if note := _note(heading):
            text = text.removesuffix(f"({note})")
        elif mention.bracketed:
            text = re.sub(r"[(\[（][^(\[（]*$", "", mention.before) + mention.after.lstrip()[1:]
        elif not mention.before.strip() or not mention.after.strip():
            text = mention.before + mention.after
            lead, colon, last = text.rpartition(":")
            text = lead if colon and keywords.ROLL.fullmatch(last.strip()) else text
        break
    caption = _CAPTION.match(text)
    return shortened(text[caption.end() if caption else 0 :], 200).strip(" -–—:#")


def _note(heading: Scalar) -> str:
    """What a heading says in brackets, where that names dice and is more than a word or two."""
    _, bracket, note = heading.text.partition(" (")
    is_note = bracket and note.endswith(")") and len(note.split()) > 3 and rolls.DIE.search(note)
    return note[:-1] if is_note else ""


def _table(
    draft: Draft, roll: rolls.TableRoll | None, name: str, title: str, problems: Problems
) -> Table:
    bands, roll = settled(draft, roll)
    for doubt in draft.doubts:
        problems.add(doubt)
    span = draft.span
    if roll is None:
        low, high = draft.reach
        message = f"'{name}' names no dice, so it is checked only from {low} to {high}"
        fix = "put the dice in its header, or name them: " + advice.use("roll", "2d6")
        problems.add(Diagnostic("no-dice", message, span, fix, "note"))
    names = UniqueNames(_ROW_KEYS)
    columns = []
    for place, header in enumerate(draft.headers[1:], 2):
        wanted = f"{header.text} column" if header.text.lower() in _ROW_KEYS else header.text
        column = names.claim(wanted if re.search(r"\w", wanted) else f"column {place}", "column")
        heading = _unless_implied(header.text, column)
        columns.append(
            Slot(name=column, span=header.span, title=heading, type=Scalar("text", span))
        )
    rows = [
        Row(
            name=band,
            span=line.band.span,
            text=line.cells[0].text if line.cells else "",
            cells=tuple(
                Pair(Scalar(column.name, cell.span), cell)
                for column, cell in zip(columns, line.cells[1:], strict=True)
            ),
        )
        for band, line in zip(bands, draft.lines, strict=True)
    ]
    is_across = len({row.span.line for row in rows}) < len(rows)
    if is_across and not draft.tool and draft.bands == "printed":
        rows.sort(key=lambda row: extent(row.name))
    inputs = [
        Slot(
            name=modifier,
            span=roll.span,
            title=_unless_implied(words, modifier),
            type=Scalar("int", roll.span),
            value=Scalar("0", roll.span),
        )
        for modifier, words in (roll.inputs if roll else ())
        if roll
    ]
    about = [*map(_note, draft.lead.headings[-1:]), draft.description, _main_header(draft, title)]
    return Table(
        name=name,
        span=span,
        title=title,
        description="\n".join(filter(None, about)),
        rows=tuple(rows),
        roll=Scalar(roll.text, roll.span) if roll else None,
        keys=() if roll else (Scalar("int", span),),
        inputs=tuple(inputs),
        columns=tuple(columns),
        reading=_reading(draft, roll),
    )


def _reading(draft: Draft, roll: rolls.TableRoll | None) -> Reading:
    ends = [draft.lines[0], draft.lines[-1]]
    printed = _first_and_last([line.band for line in ends], "{}")
    if draft.tool:
        printed += f" from the {draft.tool} ranges"
    elif draft.label.text:
        printed += f" under '{shortened(draft.label.text)}'"
    bands = {
        "printed": printed,
        "weights": "laid out by weight",
        "order": "counted down the list",
        "grid": "one for each cell",
    }
    text = _first_and_last([cell for line in ends for cell in line.cells[:1]], "'{}'")
    if draft.headers and draft.headers[0].text and draft.shape != "headings":
        text += f" under '{shortened(draft.headers[0].text)}'"
    dice = f"{roll.text}, from {roll.origin}" if roll else "none"
    return Reading(dice, bands[draft.bands], text or "none")


def _first_and_last(cells: list[Scalar], form: str) -> str:
    return " … ".join(dict.fromkeys(form.format(shortened(cell.text, 30)) for cell in cells))


def _main_header(draft: Draft, title: str) -> str:
    """A row's text has no header of its own, so one that tells something is kept in words."""
    header = draft.headers[0].text if draft.headers else ""
    telling = len(header.split()) > 2 or (len(draft.headers) > 1 and header)
    if not telling or keywords.RESULT.fullmatch(header) or _without_dice(draft.headers[0]) == title:
        return ""
    return f"Each row's text is under '{header}'."


def _unless_implied(title: str, name: str) -> str:
    return "" if title in (name, capitalised(spoken(name))) else title
