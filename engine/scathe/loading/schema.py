"""Holding written values to the JSON Schemas, with errors that point at the key."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, assert_never

from scathe.diagnostics import Problems, Span
from scathe.loading.bundled import schema_path
from scathe.model import written
from scathe.model.written import Address, Mapping, Pair, Scalar, Written
from scathe.support.wording import closest, listing, shortened, suggest

_ENUMERATED = ("format", "save", "stack", "by")
_SHAPES = {"string": "a single value", "array": "a list", "object": "keys with values"}
_REPAIR_ROUNDS = 4
_TYPES = {str: "string", list: "array", dict: "object", type(None): "null"}


class Validated(NamedTuple):
    """The value with its misspelt keys mended, and the paths that are still faulty."""

    value: Written
    faulty: list[Address]


def validate(value: Written, schema: str, problems: Problems, part: str = "") -> Validated:
    """Report every fault of shape. A misspelt key is read as meant, so it hides no other."""
    for round_ in range(_REPAIR_ROUNDS):
        faults = _Faults(value, problems, may_mend=round_ + 1 < _REPAIR_ROUNDS)
        errors = list(_errors(value, schema, part))
        for error in sorted(errors, key=lambda error: error.validator == "required"):
            faults.report(error)
        if not faults.renames:
            break
        for path, (old, new) in sorted(faults.renames, key=lambda found: -len(found[0])):
            value = _renamed(value, path, old, new)
    return Validated(value, faults.faulty)


@cache
def load_schema(name: str = "ruleset") -> Any:
    return json.loads(schema_path(name).read_text("utf-8"))


def _errors(value: Written, name: str, part: str) -> Iterator[Any]:
    """jsonschema is slow to import and to run, so it sees only the parts that have faults."""
    schema = load_schema(name)
    whole, shape = schema["$defs"][part] if part else schema, _shape(value, "")
    if not _fits(shape, whole, schema["$defs"]):
        yield from _validator_class(name)(whole).iter_errors(shape)


@cache
def _validator_class(name: str) -> Any:
    import jsonschema

    defs = load_schema(name)["$defs"]

    def reference(validator: Any, ref: str, instance: Any, _: Any) -> Iterator[Any]:
        target = defs[ref.rpartition("/")[2]]
        if not _fits(instance, target, defs):
            yield from validator.descend(instance, target)

    extend: Callable[..., Any] = jsonschema.validators.extend
    return extend(jsonschema.Draft202012Validator, {"$ref": reference})


def _fits(value: Any, schema: Any, defs: Any) -> bool:
    """Whether jsonschema would find no fault. It knows only the keywords that our schemas use."""
    if isinstance(schema, bool):
        return schema
    kind = _TYPES[type(value)]
    for keyword, wanted in schema.items():
        match keyword:
            case "type":
                fits = kind in wanted
            case "$ref":
                fits = _fits(value, defs[wanted.rpartition("/")[2]], defs)
            case "if":
                branch = "then" if _fits(value, wanted, defs) else "else"
                fits = _fits(value, schema.get(branch, True), defs)
            case "enum":
                fits = value in wanted
            case "items" if kind == "array":
                fits = all(_fits(item, wanted, defs) for item in value)
            case "properties" if kind == "object":
                fits = all(_fits(value[key], wanted[key], defs) for key in value if key in wanted)
            case "additionalProperties" if kind == "object":
                named = schema.get("properties", ())
                fits = all(_fits(value[key], wanted, defs) for key in value if key not in named)
            case "required" if kind == "object":
                fits = all(key in value for key in wanted)
            case "minItems" if kind == "array":
                fits = len(value) >= wanted
            case "minProperties" if kind == "object":
                fits = len(value) >= wanted
            case _:
                continue
        if not fits:
            return False
    return True


def _shape(value: Written, key: str) -> object:
    """The value as JSON, with its texts blanked."""
    match value:
        case Scalar() if key in _ENUMERATED:
            return value.text
        case Scalar():
            return None if value.span.start == value.span.end else ""
        case written.Sequence():
            return [_shape(item, "") for item in value.items]
        case Mapping():
            return {name: _shape(pair.value, name) for name, pair in value.pairs.items()}
    assert_never(value)


class _Faults:
    def __init__(self, root: Written, problems: Problems, may_mend: bool) -> None:
        self.root = root
        self.problems = problems
        self.may_mend = may_mend
        self.faulty: list[Address] = []
        self.renames: list[tuple[Address, tuple[str, str]]] = []
        self.with_unknown_keys: set[Address] = set()

    def report(self, error: Any) -> None:
        path = tuple(error.absolute_path)
        value, key = _find(self.root, path)
        name, where = f"'{key.text}'" if key else "the file", (key or value).span
        if path and isinstance(path[-1], int):
            name, where = f"this item of {name}", value.span
        if error.validator == "additionalProperties":
            self.unknown_keys(path, value.as_mapping(), name, list(error.schema["properties"]))
            return
        if error.validator == "required":
            if path not in self.with_unknown_keys:
                self.missing_keys(error, name, where)
        elif error.validator == "enum":
            options = list(dict.fromkeys(map(str, error.validator_value)))
            text = written.inline(value)
            message = f"{name} cannot be '{shortened(text)}'"
            self.problems.error("shape", message, value.span, suggest(text, options))
        elif error.validator == "type":
            self.wrong_shape(error, value, name, where)
        else:
            self.problems.error("shape", f"{name} is empty", where, "give it at least one entry")
        self.faulty.append(path)

    def unknown_keys(self, path: Address, value: Mapping, name: str, known: list[str]) -> None:
        self.with_unknown_keys.add(path)
        free = [key for key in known if key not in value.pairs]
        for key, pair in value.pairs.items():
            if key in known:
                continue
            fix = f"the keys here are {listing(known, most=30)}"
            meant = None
            if "cases" in known and (advice := _misplaced_test(key)):
                fix = advice
            elif meant := closest(key, free):
                free.remove(meant)
                fix = f"did you mean '{meant}'?"
            elif not path and "profiles" in known and pair.value.as_mapping().pairs:
                fix = (
                    f"if '{key}' is a kind of character, indent it under 'profiles:'; "
                    "a field goes under 'sheet:', and a named value under 'constants:'"
                )
            elif " " in key:
                fix = "a colon inside a text starts a new key; put the whole text in quotes"
            self.problems.error("unknown-key", f"{name} has no key '{key}'", pair.key.span, fix)
            if meant and self.may_mend:
                self.renames.append((path, (key, meant)))
            else:
                self.faulty.append((*path, key))

    def missing_keys(self, error: Any, name: str, where: Span) -> None:
        for key in error.validator_value:
            if key not in error.instance:
                hint = error.schema["properties"][key]["description"]
                message = f"{name} needs '{key}'"
                self.problems.error("missing-key", message, where, f"add '{key}'. {hint}")

    def wrong_shape(self, error: Any, value: Written, name: str, where: Span) -> None:
        allowed = error.validator_value
        wanted = listing([text for kind, text in _SHAPES.items() if kind in allowed], "or")
        fix = error.schema.get("description", f"write {wanted}")
        if error.instance is None:
            self.problems.error("shape", f"{name} has no value", where, fix)
            return
        if name == "'expect'" and value.as_mapping().pairs:
            fix = "write a test for each, as in '[health == 2]'"
        elif "string" in allowed and value.span.text[:1] in "{[":
            fix = f"put a text that starts with '{value.span.text[:1]}' in quotes"
        elif "string" in allowed and value.as_mapping().pairs:
            fix = "a colon inside a text starts a new key; put the whole text in quotes"
        elif allowed == "array":
            fix = "put each item on a line of its own that starts with '- '"
        self.problems.error("shape", f"{name} should be {wanted}", value.span, fix)


def _misplaced_test(key: str) -> str:
    """Advice for a step written as other languages would have it."""
    if re.match(r"elif|else ?if", key):
        return "for more than two branches use 'cases:', with 'when' and 'do' in each"
    if re.match(r"(if|for) ", key):
        word, _, rest = key.partition(" ")
        return f"write '{word}: {rest}', and under it '{'then' if word == 'if' else 'do'}:'"
    return ""


def _find(value: Written, path: Address) -> tuple[Written, Scalar | None]:
    key = None
    for part in path:
        if isinstance(part, int):
            value = value.as_items()[part]
        else:
            key, value = value.as_mapping().pairs[part]
    return value, key


def _renamed(value: Written, path: Address, old: str, new: str) -> Written:
    if path and isinstance(at := path[0], int):
        items = list(value.as_items())
        items[at] = _renamed(items[at], path[1:], old, new)
        return written.Sequence(tuple(items), value.span)
    mapping = value.as_mapping()
    if path:
        key, inner = mapping.pairs[str(path[0])]
        return mapping.with_value(key, _renamed(inner, path[1:], old, new))
    mended = Pair(Scalar(new, mapping.pairs[old].key.span), mapping.pairs[old].value)
    pairs = (mended if key == old else pair for key, pair in mapping.pairs.items())
    return mapping._replace(pairs={pair.key.text: pair for pair in pairs})
