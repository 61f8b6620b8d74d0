"""Entries in their long form, already held to the schema, to model entries."""

from collections.abc import Callable
from typing import Any

from scathe.diagnostics import Diagnostic, ScatheError, problem
from scathe.loading.long_form import column_names, holds_rows, key_count
from scathe.loading.steps import build_steps
from scathe.model import ruleset as model
from scathe.model.written import TRUTHS, Mapping, Pair, Scalar, Written
from scathe.support import limits
from scathe.support.wording import suggest


def build_entry(section: str, pair: Pair, own_keys: tuple[str, ...] = ()) -> model.Entry:
    """`own_keys` are not prose here, since the designer has named something so."""
    return _BUILDERS[section](pair.value.as_mapping(), _prose(pair, own_keys))


def text_of(mapping: Mapping, key: str) -> str:
    value = mapping.scalar(key)
    return value.text.strip() if value else ""


def scalars(value: Written | None) -> tuple[Scalar, ...]:
    return value.as_scalars() if value else ()


def braced(mapping: Mapping, *keys: str) -> model.Braced:
    return tuple((key, _required(mapping, key)) for key in keys if "{" in text_of(mapping, key))


def _prose(pair: Pair, hidden: tuple[str, ...] = (), *more: str) -> dict[str, Any]:
    entry = pair.value.as_mapping()
    prose = {key: text_of(entry, key) for key in (*model.PROSE, *more) if key not in hidden}
    return {"name": pair.key.text, "span": pair.key.span, "braced": braced(entry, *prose), **prose}


def _required(entry: Written, key: str) -> Scalar:
    """A single value that the schema demands."""
    return entry.as_mapping().pairs[key].value.as_scalars()[0]


def _flag(entry: Mapping, key: str) -> bool:
    value = entry.scalar(key)
    if value and value.text.lower() not in TRUTHS:
        message = f"'{key}' cannot be '{value.text}'"
        raise problem("type-mismatch", message, value.span, "write true or false")
    return value is not None and TRUTHS[value.text.lower()]


def _depth(entry: Mapping) -> int | None:
    value = entry.scalar("depth")
    if value and value.text not in map(str, range(1, limits.RECURSION + 1)):
        fix = f"write a whole number from 1 to {limits.RECURSION}"
        raise problem("limit", f"'depth' cannot be '{value.text}'", value.span, fix)
    return int(value.text) if value else None


def _only_one(entry: Mapping, first: str, *others: str) -> None:
    for other in others:
        if first in entry.pairs and other in entry.pairs:
            message = f"'{other}' does not go with '{first}'"
            raise problem("shape", message, entry.pairs[other].key.span, "remove one of them")


def _needs(entry: Mapping, prose: dict[str, Any], *keys: str) -> None:
    if not entry.pairs.keys() & keys:
        wanted = " or ".join(f"'{key}'" for key in keys)
        raise problem("missing-key", f"'{prose['name']}' needs {wanted}", prose["span"], "add one")


def _beside(entry: Mapping, key: str, *needed: str) -> None:
    """A key that means nothing without one of these."""
    if pair := entry.pairs.get(key):
        _needs(entry, {"name": key, "span": pair.key.span}, *needed)


def _slot(entry: Mapping, prose: dict[str, Any]) -> model.Slot:
    return model.Slot(
        **prose,
        type=entry.scalar("type"),
        per=entry.scalar("per"),
        value=entry.get("value") or entry.get("default"),
        low=entry.get("min"),
        high=entry.get("max"),
    )


def _slots(entry: Mapping, key: str) -> tuple[model.Slot, ...]:
    return tuple(_slot(pair.value.as_mapping(), _prose(pair)) for pair in entry.pairs_of(key))


def _enum(entry: Mapping, prose: dict[str, Any]) -> model.Enum:
    meanings = tuple(
        model.Entry(
            name=key.text,
            span=key.span,
            description=text.text.strip(),
            braced=(("description", text),),
        )
        for key, value in entry.pairs_of("meanings")
        for text in value.as_scalars()
    )
    return model.Enum(**prose, members=scalars(entry.get("members")), meanings=meanings)


def _die(entry: Mapping, prose: dict[str, Any]) -> model.Die:
    faces = entry.pairs["faces"].value.as_items()
    return model.Die(**prose, faces=faces, symbols=entry.scalar("symbols"))


def _formula(entry: Mapping, prose: dict[str, Any]) -> model.Formula:
    inputs, value = _slots(entry, "inputs"), entry.pairs["value"].value
    return model.Formula(**prose, inputs=inputs, type=entry.scalar("type"), value=value)


def _terms(entry: Mapping, key: str) -> tuple[model.Term, ...]:
    return tuple(
        model.Term(
            **_prose(Pair(name, term)),
            value=_required(term, "value"),
            when=term.as_mapping().scalar("when"),
            kind=term.as_mapping().scalar("kind"),
        )
        for name, value in entry.pairs_of(key)
        for term in value.as_items()
    )


def _modifier(entry: Mapping, prose: dict[str, Any]) -> model.Modifier:
    inputs, terms = _slots(entry, "inputs"), _terms(entry, "terms")
    return model.Modifier(
        **prose, inputs=inputs, stack=text_of(entry, "stack") or "sum", terms=terms
    )


def _table(entry: Mapping, prose: dict[str, Any]) -> model.Table:
    _needs(entry, prose, "roll", "key")
    _only_one(entry, "roll", "key")
    _only_one(entry, "columns", "type")
    if not 1 <= key_count(entry) <= limits.TABLE_KEYS:
        message = f"a table takes from 1 to {limits.TABLE_KEYS} keys"
        raise problem("limit", message, entry.pairs["key"].key.span, "change the list")
    columns = _slots(entry, "columns")
    if single := entry.scalar("type"):
        columns = (model.Slot(name="value", span=single.span, type=single),)
    faults: list[Diagnostic] = []
    rows = _rows(entry.pairs_of("rows"), key_count(entry) - 1, column_names(entry), faults)
    if faults:
        raise ScatheError(faults)
    return model.Table(
        **prose,
        rows=rows,
        roll=entry.scalar("roll"),
        keys=scalars(entry.get("key")),
        inputs=_slots(entry, "inputs"),
        columns=columns,
        single=bool(single),
        clamp=_flag(entry, "clamp"),
        overlap=_flag(entry, "overlap"),
        depth=_depth(entry),
    )


def _rows(
    pairs: tuple[Pair, ...], keys_left: int, columns: list[str], faults: list[Diagnostic]
) -> tuple[model.Row, ...]:
    rows = []
    known = [*columns, "text", "do", *model.PROSE]
    for pair in pairs:
        row = pair.value.as_mapping()
        if holds_rows(row, keys_left, columns):
            inner = _rows(tuple(row.pairs.values()), keys_left - 1, columns, faults)
            rows.append(model.Row(name=pair.key.text, span=pair.key.span, rows=inner))
            continue
        for name, (key, value) in row.pairs.items():
            if name not in known:
                fix = "declare it under 'columns', or put a text that holds a colon in quotes"
                message = f"the table has no column '{name}'"
                faults.append(
                    Diagnostic("unknown-key", message, key.span, suggest(name, known, fix))
                )
            elif name == "text" and name not in columns and not row.scalar(name):
                fix = "put steps under 'do:', or put the whole text in quotes"
                faults.append(
                    Diagnostic("shape", "a row's text should be one text", value.span, fix)
                )
        rows.append(
            model.Row(
                **_prose(pair, tuple(columns), "text"),
                cells=tuple(p for name, p in row.pairs.items() if name in columns and name != "do"),
                steps=build_steps(row.get("do")),
            )
        )
    return tuple(rows)


def _condition(entry: Mapping, prose: dict[str, Any]) -> model.Condition:
    _beside(entry, "fades", "levels")
    _beside(entry, "keeps_longer", "lasts")
    return model.Condition(
        **prose,
        test=entry.scalar("while"),
        implies=scalars(entry.get("implies")),
        modifies=_terms(entry, "modifies"),
        forbids=scalars(entry.get("forbids")),
        allows=scalars(entry.get("allows")) if "allows" in entry.pairs else None,
        can_act="can_act" not in entry.pairs or _flag(entry, "can_act"),
        before=_triggers(entry, "before"),
        lasts=entry.pairs_of("lasts"),
        keeps_longer=_flag(entry, "keeps_longer"),
        levels=_levels(entry.pairs["levels"]) if "levels" in entry.pairs else None,
        fades=entry.pairs_of("fades"),
        triggers=_triggers(entry, "triggers"),
    )


def _triggers(entry: Mapping, key: str) -> tuple[model.Trigger, ...]:
    return tuple(model.Trigger(name, build_steps(steps)) for name, steps in entry.pairs_of(key))


def _levels(pair: Pair) -> model.Levels:
    keys = pair.value.as_mapping()
    return model.Levels(keys.scalar("max"), text_of(keys, "stack") or "sum", pair.key.span)


def _choice(entry: Mapping, prose: dict[str, Any]) -> model.Choice:
    return model.Choice(
        **prose,
        inputs=_slots(entry, "inputs"),
        by=text_of(entry, "by") or "player",
        ask=entry.scalar("ask"),
        type=_required(entry, "type"),
        options=entry.get("options"),
        default=entry.pairs["default"].value,
    )


def _action(entry: Mapping, prose: dict[str, Any]) -> model.Action:
    requires = entry.get("requires")
    return model.Action(
        **prose,
        inputs=_slots(entry, "inputs"),
        tags=scalars(entry.get("tags")),
        requires=tuple(map(_requirement, requires.as_items() if requires else ())),
        returns=entry.scalar("returns"),
        depth=_depth(entry),
        internal=_flag(entry, "internal"),
        steps=build_steps(entry.get("do")),
    )


def _requirement(item: Written) -> model.Requirement:
    (test,) = item.as_scalars() or (_required(item, "that"),)
    entry = item.as_mapping()
    return model.Requirement(test, text_of(entry, "else"), braced(entry, "else"))


def _cast(entry: Mapping) -> tuple[model.Start, ...]:
    cast = entry.pairs_of("cast")
    if len(cast) > limits.CHARACTERS:
        message = f"the cast is larger than the limit of {limits.CHARACTERS} characters"
        raise problem("limit", message, entry.pairs["cast"].key.span, "use fewer")
    starts = [_start(None, start.as_mapping())] if (start := entry.get("start")) else []
    starts += [_start(name, own.as_mapping()) for name, own in cast]
    return tuple(starts) or (model.Start(),)


def _start(name: Scalar | None, start: Mapping) -> model.Start:
    fields = tuple(start.without("conditions").pairs.values())
    held = start.get("conditions")
    items = held.as_items() if held else ()
    levels = (pair for item in items for pair in item.as_mapping().pairs.values())
    return model.Start(name, fields, scalars(held)).holding(*levels)


def _roster(entry: Mapping, prose: dict[str, Any]) -> model.Roster:
    _needs(entry, prose, "file", "profiles")
    for key in ("table", "name", "columns", "skip", "like"):
        _beside(entry, key, "file")
    return model.Roster(**prose, file=entry.scalar("file"), listed=scalars(entry.get("profiles")))


def _scenario(entry: Mapping, prose: dict[str, Any]) -> model.Scenario:
    _beside(entry, "repeat", "until", "rounds")
    if entry.pairs.keys() & {"until", "rounds"}:
        _needs(entry, prose, "repeat")
    reports = entry.pairs_of("report")
    return model.Scenario(
        **prose,
        reports=tuple(
            model.Report(**_prose(p), value=_required(p.value, "value")) for p in reports
        ),
        inputs=_slots(entry, "inputs"),
        cast=_cast(entry),
        sides=entry.pairs_of("sides"),
        steps=build_steps(entry.get("do")),
        repeat=build_steps(entry.get("repeat")) if "repeat" in entry.pairs else None,
        until=entry.scalar("until"),
        rounds=entry.scalar("rounds"),
    )


def _example(entry: Mapping, prose: dict[str, Any]) -> model.Example:
    _only_one(
        entry, "scenario", "start", "cast", "sides", "rolls", "answers", "do", "fails", "expect"
    )
    claims = ("odds", "mean_rounds", "unfinished")
    if "scenario" in entry.pairs:
        _needs(entry, prose, *claims)
    elif entry.pairs.keys() & claims:
        _needs(entry, prose, "scenario")
    else:
        _needs(entry, prose, *(("do",) if "fails" in entry.pairs else ("expect", "do")))
    return model.Example(
        **prose,
        settings=entry.pairs_of("set"),
        cast=_cast(entry),
        sides=entry.pairs_of("sides"),
        rolls=scalars(entry.get("rolls")),
        answers=entry.pairs_of("answers"),
        steps=build_steps(entry.get("do")),
        fails=entry.scalar("fails"),
        expect=scalars(entry.get("expect")),
        scenario=entry.scalar("scenario"),
        odds=entry.pairs_of("odds"),
        mean_rounds=entry.scalar("mean_rounds"),
        unfinished=entry.scalar("unfinished"),
    )


_BUILDERS: dict[str, Callable[[Mapping, dict[str, Any]], model.Entry]] = {
    "constants": _slot,
    "enums": _enum,
    "records": lambda entry, prose: model.Record(**prose, fields=_slots(entry, "fields")),
    "dice": _die,
    "sheet": _slot,
    "shared": _slot,
    "formulas": _formula,
    "modifiers": _modifier,
    "tables": _table,
    "conditions": _condition,
    "choices": _choice,
    "events": lambda entry, prose: model.Entry(**prose),
    "actions": _action,
    "rosters": _roster,
    "profiles": lambda entry, prose: model.Profile(**prose, start=_start(None, entry)),
    "scenarios": _scenario,
    "examples": _example,
}
