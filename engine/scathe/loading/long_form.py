"""Short forms spelt out, so that paths and the model see one form of everything.

Each function leaves a long form as it is, and leaves a wrong shape for the schema to report.
"""

import re
from collections.abc import Callable

from scathe.diagnostics import Problems
from scathe.loading.yaml_text.reader import duplicate
from scathe.model.ruleset import PROSE
from scathe.model.written import Mapping, Pair, Scalar, Sequence, Written

Expander = Callable[[Written], Written]


def expand_entry(section: str, value: Written) -> Written:
    return _ENTRIES[section](value)


def expand_section(section: str, value: Written, problems: Problems) -> Written:
    if section == "events":
        value = _named(value, problems)
    for pair in value.as_mapping().pairs.values() if section in ("scenarios", "examples") else ():
        if cast := pair.value.as_mapping().get("cast"):
            _named(cast, problems)
    return _each(_ENTRIES[section])(value)


def _named(value: Written, problems: Problems) -> Written:
    """A list of names, as a mapping in which each holds nothing."""
    if not isinstance(value, Sequence) or len(value.as_scalars()) < len(value.items):
        return value
    pairs: dict[str, Pair] = {}
    for name in value.as_scalars():
        if name.text in pairs:
            problems.add(duplicate(name, pairs[name.text].key.span))
        else:
            pairs[name.text] = Pair(name, name.as_mapping())
    return Mapping(pairs, value.span)


def _is_blank(value: Written) -> bool:
    return value.span.start == value.span.end and isinstance(value, Scalar)


def _list(value: Written) -> Written:
    return value if _is_blank(value) else Sequence(value.as_items(), value.span)


def _under(key: str, value: Written) -> Mapping:
    return Mapping({key: Pair(Scalar(key, value.span), value)}, value.span)


def _short(key: str) -> Expander:
    return lambda value: value if isinstance(value, Mapping) else _under(key, value)


def _keyed(expand: Callable[[Mapping], Written], otherwise: Expander = lambda v: v) -> Expander:
    """For a place that holds keys. A blank holds none, and `otherwise` takes any other value."""

    def expand_any(value: Written) -> Written:
        if isinstance(value, Mapping):
            return expand(value)
        return value.as_mapping() if _is_blank(value) else otherwise(value)

    return expand_any


def _with(value: Mapping, expanders: dict[str, Expander]) -> Mapping:
    pairs = dict(value.pairs)
    for name in expanders.keys() & pairs.keys():
        pairs[name] = Pair(pairs[name].key, expanders[name](pairs[name].value))
    return Mapping(pairs, value.span)


def _each(expand: Expander) -> Expander:
    return _keyed(lambda value: _with(value, dict.fromkeys(value.pairs, expand)))


def _keys(**expanders: Expander) -> Expander:
    return _keyed(lambda value: _with(value, expanders))


_slots = _each(_short("type"))
_with_inputs = _keys(inputs=_slots)
_start = _keys(conditions=lambda held: held if isinstance(held, Mapping) else _list(held))


def _steps(value: Written) -> Written:
    """A list, even of one step."""
    if _is_blank(value):
        return value
    return Sequence(tuple(map(_step, value.as_items())), value.span)


def _step(step: Written) -> Written:
    if not isinstance(step, Mapping):
        return step
    return _with(step, {"then": _steps, "else": _steps, "do": _steps, "cases": _cases})


def _cases(value: Written) -> Written:
    return _steps(value) if isinstance(value, Sequence) else value


def _cast(value: Written) -> Written:
    return _each(_start)(_named(value, Problems()))  # `expand_section` tells of a repeated name


_TYPE = re.compile(r"text|int|number|bool|character|dice|list of \w+")


def _record(value: Mapping) -> Written:
    if "fields" not in value.pairs:
        # `description: text` declares a field; `description: A cut.` describes the record.
        prose = {
            name: pair
            for name, pair in value.pairs.items()
            if name in PROSE and (given := value.scalar(name)) and not _TYPE.fullmatch(given.text)
        }
        value = Mapping(prose | _under("fields", value.without(*prose)).pairs, value.span)
    return _with(value, {"fields": _slots})


def _enum(value: Written) -> Written:
    """Members written with their descriptions are a list, as overlays expect, and its meanings."""
    enum = value if isinstance(value, Mapping) else _under("members", value)
    members = enum.get("members")
    if not isinstance(members, Mapping):
        return enum
    names = Sequence(tuple(key for key, _ in members.pairs.values()), members.span)
    meanings = Mapping(
        members.pairs | {k.text: Pair(k, v) for k, v in enum.pairs_of("meanings")}, members.span
    )
    return Mapping(
        _with(enum, {"members": lambda _: names}).pairs | _under("meanings", meanings).pairs,
        enum.span,
    )


def _terms(value: Written) -> Written:
    if isinstance(value, Sequence):
        return value._replace(items=tuple(map(_short("value"), value.items)))
    return _short("value")(value)


def column_names(table: Mapping) -> list[str]:
    single = ["value"] if "type" in table.pairs else []
    return [key.text for key, _ in table.pairs_of("columns")] or single


def key_count(table: Mapping) -> int:
    keys = table.get("key")
    return len(keys.as_items()) if keys else 1


def holds_rows(row: Mapping, keys_left: int, columns: list[str]) -> bool:
    """Whether this is the rows of a further key, not one row for all the keys that are left."""
    return keys_left > 0 and bool(row.pairs) and not row.pairs.keys() & {"text", "do", *columns}


def bare_column(table: Mapping) -> str:
    """The one that a row fills when it is written as a single value."""
    optional = {k.text for k, slot in table.pairs_of("columns") if slot.as_mapping().get("default")}
    needed = [name for name in column_names(table) if name not in optional]
    return needed[0] if len(needed) == 1 else "text"


def _table(value: Mapping) -> Written:
    table = _with(value, {"inputs": _slots, "columns": _slots, "key": _list})
    columns, bare = column_names(table), _short(bare_column(table))

    def rows(keys_left: int) -> Expander:
        def row(value: Mapping) -> Written:
            return (
                rows(keys_left - 1)(value)
                if holds_rows(value, keys_left, columns)
                else _with(value, {"do": _steps})
            )

        return _each(_keyed(row, bare))

    return _with(table, {"rows": rows(key_count(table) - 1)})


def _roster(value: Written) -> Written:
    if _is_blank(value):
        return value
    whole = _short("profiles" if isinstance(value, Sequence) else "file")(value)
    return _keys(profiles=_list, skip=_list)(whole)


_ENTRIES: dict[str, Expander] = {
    "constants": _short("value"),
    "enums": _enum,
    "records": _keyed(_record),
    "dice": _short("faces"),
    "sheet": _short("type"),
    "shared": _short("type"),
    "formulas": lambda value: _with_inputs(_short("value")(value)),
    "modifiers": _keys(inputs=_slots, terms=_each(_short("value"))),
    "tables": _keyed(_table),
    "conditions": _keys(
        implies=_list,
        forbids=_list,
        allows=_list,
        modifies=_each(_terms),
        levels=_keyed(lambda levels: levels, _short("max")),
        before=_each(_steps),
        triggers=_each(_steps),
    ),
    "choices": _with_inputs,
    "events": _keyed(lambda event: event, _short("description")),
    "actions": _keys(inputs=_slots, tags=_list, requires=_list, do=_steps),
    "rosters": _roster,
    "profiles": _start,
    "scenarios": _keys(
        inputs=_slots,
        start=_start,
        cast=_cast,
        sides=_each(_list),
        report=_each(_short("value")),
        do=_steps,
        repeat=_steps,
    ),
    "examples": _keys(
        start=_start, cast=_cast, sides=_each(_list), rolls=_list, expect=_list, do=_steps
    ),
}
