"""Short forms spelt out, so that paths and the model see one form of everything.

Each function leaves a long form as it is, and leaves a wrong shape for the schema to report.
"""

from collections.abc import Callable

from scathe.diagnostics import Problems
from scathe.loading.yaml_reader import duplicate
from scathe.model.ruleset import PROSE
from scathe.model.written import Mapping, Pair, Scalar, Sequence, Written

Expander = Callable[[Written], Written]


def is_blank(value: Written) -> bool:
    return isinstance(value, Scalar) and value.span.start == value.span.end


def expand_entry(section: str, value: Written) -> Written:
    return _ENTRIES[section](value)


def expand_section(section: str, value: Written, problems: Problems) -> Written:
    if section == "events" and isinstance(value, Sequence):
        pairs: dict[str, Pair] = {}
        for name in value.items:
            if isinstance(name, Scalar) and name.text in pairs:
                problems.add(duplicate(name, pairs[name.text].key.span))
            elif isinstance(name, Scalar):
                pairs[name.text] = Pair(name, Mapping({}, name.span))
        return Mapping(pairs, value.span)
    return _each(_ENTRIES[section])(value)


def as_list(value: Written) -> Written:
    return (
        value if isinstance(value, Sequence) or is_blank(value) else Sequence((value,), value.span)
    )


def _under(key: str, value: Written) -> Mapping:
    return Mapping({key: Pair(Scalar(key, value.span), value)}, value.span)


def _short(key: str) -> Expander:
    return lambda value: value if isinstance(value, Mapping) else _under(key, value)


def _each(expand: Expander) -> Expander:
    def expand_each(value: Written) -> Written:
        if isinstance(value, Mapping):
            pairs = {name: Pair(key, expand(inner)) for name, (key, inner) in value.pairs.items()}
            return Mapping(pairs, value.span)
        return Mapping({}, value.span) if is_blank(value) else value

    return expand_each


def _keys(**expanders: Expander) -> Expander:
    def expand(value: Written) -> Written:
        if not isinstance(value, Mapping):
            return Mapping({}, value.span) if is_blank(value) else value
        pairs = dict(value.pairs)
        for name in expanders.keys() & pairs.keys():
            pairs[name] = Pair(pairs[name].key, expanders[name](pairs[name].value))
        return Mapping(pairs, value.span)

    return expand


_slots = _each(_short("type"))
_with_inputs = _keys(inputs=_slots)
_start = _keys(conditions=as_list)


def _record(value: Written) -> Written:
    if isinstance(value, Mapping) and "fields" not in value.pairs:
        # `description: text` declares a field; `description: A cut.` describes the record.
        prose = {
            name: pair
            for name, pair in value.pairs.items()
            if name in PROSE and isinstance(pair.value, Scalar) and pair.value.text != "text"
        }
        value = Mapping(prose | _under("fields", value.without(*prose)).pairs, value.span)
    return _keys(fields=_slots)(value)


def _terms(value: Written) -> Written:
    if isinstance(value, Sequence):
        return value._replace(items=tuple(map(_short("value"), value.items)))
    return _short("value")(value)


def column_names(table: Mapping) -> list[str]:
    columns = table.get("columns")
    if isinstance(columns, Mapping):
        return list(columns.pairs)
    return ["value"] if "type" in table.pairs else []


def key_count(table: Mapping) -> int:
    keys = table.get("key")
    return len(keys.items) if isinstance(keys, Sequence) else 1


def holds_rows(row: Mapping, keys_left: int, columns: list[str]) -> bool:
    """Whether this is the rows of a further key, not one row for all the keys that are left."""
    return keys_left > 0 and bool(row.pairs) and not row.pairs.keys() & {"text", "do", *columns}


def _table(value: Written) -> Written:
    table = _keys(inputs=_slots, columns=_slots, key=as_list)(value)
    if not isinstance(table, Mapping):
        return table
    columns = column_names(table)
    declared = table.get("columns")
    needed = columns
    if isinstance(declared, Mapping):
        slots = {name: pair.value for name, pair in declared.pairs.items()}
        needed = [n for n, s in slots.items() if isinstance(s, Mapping) and not s.get("default")]
    bare = needed[0] if len(needed) == 1 else "text"

    def rows(keys_left: int) -> Expander:
        def row(value: Written) -> Written:
            if not isinstance(value, Mapping):
                return Mapping({}, value.span) if is_blank(value) else _under(bare, value)
            return rows(keys_left - 1)(value) if holds_rows(value, keys_left, columns) else value

        return _each(row)

    return _keys(rows=rows(key_count(table) - 1))(table)


_ENTRIES: dict[str, Expander] = {
    "constants": _short("value"),
    "enums": _short("members"),
    "records": _record,
    "sheet": _short("type"),
    "formulas": lambda value: _with_inputs(_short("value")(value)),
    "modifiers": _keys(inputs=_slots, terms=_each(_short("value"))),
    "tables": _table,
    "conditions": _keys(implies=as_list, forbids=as_list, allows=as_list, modifies=_each(_terms)),
    "choices": _with_inputs,
    "events": lambda value: _keys()(value if is_blank(value) else _short("description")(value)),
    "actions": _keys(inputs=_slots, tags=as_list, requires=as_list),
    "scenarios": _keys(
        inputs=_slots, start=_start, cast=_each(_start), report=_each(_short("value"))
    ),
    "examples": _keys(start=_start, cast=_each(_start), rolls=as_list, expect=as_list),
}
