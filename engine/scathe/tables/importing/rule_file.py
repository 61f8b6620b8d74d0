"""Bare tables as a rule file, ready for a designer to add effects to."""

from collections import Counter
from collections.abc import Iterator

from scathe.diagnostics import Diagnostic, Span, problem
from scathe.loading.bundled import schema_line
from scathe.loading.yaml_text import writer
from scathe.model.ruleset import Row, Ruleset, Slot, Table
from scathe.model.written import plain
from scathe.support.wording import capitalised, spoken
from scathe.tables.grids import note
from scathe.tables.links import Links, reached
from scathe.tables.names import UniqueNames

_MOST_REPEATS = 200
_DEPTH = "10"


def ruleset_text(found: Ruleset, tables: list[Table], links: Links | None = None) -> str:
    """With `links`, a row that names another table rolls on it, and that table is written too."""
    header: dict[str, object] = {"format": "1", "id": found.id, "title": found.title}
    if found.source:
        header["source"] = found.source
    names = {table: table.name for table in tables}
    free = UniqueNames([*names.values(), *(slot.name for table in tables for slot in table.inputs)])
    reach = {table: reached(links, table) for table in links} if links else {}
    for other in (other for table in tables for other in reach.get(table, ())):
        names[other] = names.get(other) or free.claim(other.name, "table")
    entries = {}
    for table, name in names.items():
        steps: dict[Span, list[object]] = {}
        for link in links[table] if links else ():
            if link.times:
                steps.setdefault(link.row, []).extend([{"roll": names[link.target]}] * link.times)
        # A row's last step may roll its own table again without end, since that nests nothing.
        nests = any({"roll": name} in own[:-1] for own in steps.values())
        nests |= any(table in reach[other] for other in reach.get(table, ()) if other is not table)
        entries[name] = _entry(table, name, steps, nests)
    return writer.document([schema_line()], header, {"tables": entries})


def unwritten(links: Links, tables: list[Table]) -> Iterator[Diagnostic]:
    """A note for each link that `ruleset_text` leaves as words."""
    for link in (link for table in tables for link in links[table] if not link.times):
        cause = "may depend on more than this row" if link.target.roll else "has no dice"
        message = f"the roll on '{link.target.label}' {cause}, so it stays in the text"
        yield note("table-link", message, link.span, "add a 'roll' step where the rule wants one")


def _entry(table: Table, name: str, steps: dict[Span, list[object]], nests: bool) -> object:
    rows = [_row(row, steps.get(row.span, [])) for row in table.rows]
    entry = {
        "title": "" if table.title == capitalised(spoken(name)) else table.title,
        "description": table.description,
        "inputs": {slot.name: declaration(slot) for slot in table.inputs},
        "roll": table.roll.text if table.roll else "",
        "key": "" if table.roll else "int",
        "depth": _DEPTH if nests else "",
        "columns": {slot.name: declaration(slot) for slot in table.columns},
        "rows": dict(zip(band_keys(table), rows, strict=True)),
    }
    return {key: value for key, value in entry.items() if value}


def declaration(slot: Slot) -> object:
    kind = slot.type.text if slot.type else "text"
    long: dict[str, object] = {"title": slot.title} if slot.title else {}
    long["type"] = kind
    if slot.value is not None:
        long["default"] = plain(slot.value)
    return long if len(long) > 1 else kind


def _row(row: Row, steps: list[object]) -> object:
    cells: dict[str, object] = {pair.key.text: plain(pair.value) for pair in row.cells}
    cells |= {"do": steps} if steps else {}
    return {"text": row.text, **cells} if cells else row.text


def band_keys(table: Table) -> list[str]:
    """Each row's band. YAML allows a key once, so a repeated band gains a space each time."""
    seen: Counter[str] = Counter()
    keys = []
    for row in table.rows:
        if seen[row.name] >= _MOST_REPEATS:
            message = f"more than the limit of {_MOST_REPEATS} rows have the band '{row.name}'"
            raise problem("limit", message, row.span, "give each row its own numbers")
        keys.append(row.name + " " * seen[row.name])
        seen[row.name] += 1
    return keys
