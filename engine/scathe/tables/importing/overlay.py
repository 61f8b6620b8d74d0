"""An overlay that puts a bare table in the place of one of a ruleset's tables."""

from scathe.diagnostics import Diagnostic, Problems, problem
from scathe.loading.bundled import schema_line
from scathe.loading.yaml_text import writer
from scathe.model.ruleset import SECTIONS, Row, Ruleset, Slot, Table
from scathe.model.written import TRUTHS, Written, inline, plain
from scathe.support.wording import listing, plural
from scathe.tables.exporting.flattening import is_banded, portable_roll
from scathe.tables.importing.rule_file import band_keys, declaration
from scathe.tables.names import identifier
from scathe.tables.notation.labels import band_in, bands_of


def overlay_text(
    found: Ruleset, new: Table, base: Ruleset, old: Table, extends: str, problems: Problems
) -> str:
    """Only the rows and the dice change, so whatever calls the old table can call the new."""
    if not is_banded(old):
        keys = listing([key.text for key in old.keys])
        message = f"'{old.name}' is looked up by {keys}, so a table of bands cannot replace it"
        raise problem("table-format", message, old.span, "patch its rows in an overlay instead")
    path = f"tables.{old.name}"
    patch: dict[str, object] = {}
    add: dict[str, object] = {}
    if roll := _new_roll(new, base, old, problems):
        patch[f"{path}.roll"] = roll
        known = {slot.name for slot in old.inputs}.union(*map(base.section, SECTIONS[:-4]))
        if inputs := {s.name: declaration(s) for s in new.inputs if s.name not in known}:
            add[f"{path}.inputs"] = inputs
    rows = _Rows(new, base, old)
    if rows.added:
        add[f"{path}.columns"] = {slot.name: declaration(slot) for slot in rows.added}
    patch[f"{path}.rows"] = dict(zip(band_keys(new), map(rows.written, new.rows), strict=True))
    rows.report(problems)
    stale = [f"{path}.{key}" for key in ("description", "assumed") if getattr(old, key)]
    title = f"{base.title}: {new.title or old.label}"
    name = f"{base.id}-{found.id if new.title else old.name}"
    header: dict[str, object] = {"format": "1", "id": name, "title": title, "extends": extends}
    changes = {"remove": stale, "add": add, "patch": patch}
    parts: list[dict[str, object]] = [{verb: what} for verb, what in changes.items() if what]
    return writer.document([schema_line()], header, *parts)


def _new_roll(new: Table, base: Ruleset, old: Table, problems: Problems) -> str:
    """The roll to patch in, or nothing to keep the old one."""
    if new.roll is None:
        return ""
    if old.roll is None:
        message = f"the rules look '{old.name}' up by a number, so {new.roll.text} is not rolled"
        fix = "change the steps that use the table if it should be"
        problems.warning("replaced-table", message, new.roll.span, fix)
        return ""
    before = portable_roll(old, base)
    if before and before.text == new.roll.text:
        return ""
    was = inline(old.roll)
    bands = [band for row in new.rows for band in bands_of(row.name)]
    open_ended = any(b.low is None for b in bands) and any(b.high is None for b in bands)
    if before and before.text.split()[0] == new.roll.text and (open_ended or old.clamp):
        message = f"'{old.name}' keeps its roll, {was}, since the dice are the same"
        fix = f"patch 'tables.{old.name}.roll' to drop the modifier"
        problems.add(Diagnostic("replaced-table", message, new.roll.span, fix, "note"))
        return ""
    if before is None or len(before.text.split()) > 1:
        message = f"'{old.name}' rolled {was}, and now rolls {new.roll.text}"
        fix = "to keep a modifier, add it to the overlay's roll and leave the end rows open"
        problems.warning("replaced-table", message, new.roll.span, fix)
    return new.roll.text


class _Rows:
    """The new rows, with the columns and effects that the old table had."""

    def __init__(self, new: Table, base: Ruleset, old: Table) -> None:
        self.new, self.base, self.old = new, base, old
        titles = {identifier(slot.label, "column"): slot.name for slot in old.columns}
        self.column_for = {
            slot.name: next((s.name for s in old.columns if s.name == slot.name), None)
            or titles.get(slot.name, slot.name)
            for slot in new.columns
        }
        had = {slot.name for slot in old.columns}
        self.added = [slot for slot in new.columns if self.column_for[slot.name] not in had]
        if old.single and self.added:
            message = f"'{old.name}' holds one value in each row, so it has no room for columns"
            raise problem("table-format", message, self.added[0].span, "remove the extra columns")
        self.by_text = _unique({row: row.text.casefold() for row in old.rows if row.text})
        self.by_band = _unique({row: bands_of(row.name) for row in old.rows if band_in(row.name)})
        absent = [slot for slot in old.columns if slot.name not in self.column_for.values()]
        self.main = next((slot for slot in absent if self._takes_main_text(slot)), None)
        self.absent = [slot for slot in absent if slot is not self.main]
        self.carried: set[Row] = set()
        self.missing: dict[str, list[Row]] = {}

    def _takes_main_text(self, slot: Slot) -> bool:
        """Whether the new table's results are this column's values, as in '1, Head'."""
        kind = slot.type.text if slot.type else "text"
        values = [self._value(slot, row.text) for row in self.new.rows]
        if kind in self.base.enums:
            members = {member.text for member in self.base.enums[kind].members}
            return sum(value in members for value in values) * 2 > len(values)
        textless = not any(row.text for row in self.old.rows)
        return self.old.single or (textless and slot is self.old.columns[0])

    def _value(self, slot: Slot, text: str) -> str:
        kind = slot.type.text if slot.type else "text"
        if kind in self.base.enums:
            members = {m.text.lower(): m.text for m in self.base.enums[kind].members}
            return members.get("_".join(text.lower().split()), text)
        if kind == "bool" and text.lower() in TRUTHS:
            return text.lower()
        return text if kind == "text" else text.replace("−", "-").replace("–", "-")

    def _twin(self, row: Row) -> Row | None:
        """The old row with the same text. The band decides among several."""
        same_band = self.by_band.get(bands_of(row.name))
        if same_band and same_band.text.casefold() == row.text.casefold():
            return same_band
        return self.by_text.get(row.text.casefold())

    def written(self, row: Row) -> object:
        twin = self._twin(row)
        slots = {slot.name: slot for slot in self.old.columns}
        entry: dict[str, object] = {"text": row.text} if row.text else {}
        if self.main:
            entry = {self.main.name: self._value(self.main, row.text)}
        for key, value in row.cells:
            name, text = self.column_for[key.text], str(plain(value))
            if name not in slots:
                entry[name] = text
            elif text or slots[name].value is None:
                entry[name] = self._value(slots[name], text)
        cells = {key.text: value for key, value in twin.cells} if twin else {}
        for slot in self.absent:
            if slot.name in cells:
                entry[slot.name] = plain(cells[slot.name])
            elif slot.value is None:
                self.missing.setdefault(slot.name, []).append(row)
        if twin and (steps := self._steps(twin)):
            entry["do"] = plain(steps)
            self.carried.add(twin)
        bare = self.old.single or not (self.old.columns or self.added)
        return (
            next(iter(entry.values())) if bare and len(entry) == 1 and "do" not in entry else entry
        )

    def _steps(self, row: Row) -> Written | None:
        here: Written | None = self.base.document
        for key in ("tables", self.old.name, "rows", row.name, "do"):
            here = here.as_mapping().get(key) if here else None
        return here

    def report(self, problems: Problems) -> None:
        name = self.old.name
        for slot in self.absent:
            if rows := self.missing.get(slot.name):
                kind = slot.type.text if slot.type else "text"
                message = f"'{name}' needs the column '{slot.name}', which this table lacks"
                fix = f"add a column headed '{slot.name}', with a value of type {kind} in each row"
                if kind in self.base.enums:
                    members = [member.text for member in self.base.enums[kind].members]
                    fix = f"add a column headed '{slot.name}' that holds {listing(members, 'or')}"
                problems.error("replaced-table", message, rows[0].span, fix)
        if dropped := [row for row in self.old.rows if row.steps and row not in self.carried]:
            bands = listing([row.name for row in dropped])
            message = (
                f"the effects of {plural(len(dropped), 'old row')} of '{name}' ({bands}) are left"
                " out, because no new row has the same text"
            )
            fix = "give the overlay's rows a 'do' for what they should do"
            problems.warning("replaced-table", message, dropped[0].span, fix)


def _unique(keys: dict[Row, object]) -> dict[object, Row | None]:
    """The row for each key, or None where several rows share it."""
    rows: dict[object, Row | None] = {}
    for row, key in keys.items():
        rows[key] = None if key in rows else row
    return rows
