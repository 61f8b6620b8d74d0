"""`{=name}` in prose stands for the current value of a constant.

The sign keeps it apart from braces that are only braces. The model is filled in before it is
checked, so whatever shows a title, a description or a row's text needs to know nothing of this.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from scathe.diagnostics import Diagnostic, Problems
from scathe.model.ruleset import SECTIONS, Entry, Requirement, Ruleset
from scathe.model.written import Scalar
from scathe.semantics import tree, types
from scathe.semantics.display import show
from scathe.semantics.program import Program
from scathe.semantics.ranges.analysis import Ranges
from scathe.support.wording import listing

QUOTE = re.compile(r"\{(?P<sign>=?)\s*(?P<name>\w+)\s*\}")
_LONGEST_VALUE = 200  # it is copied at every quote


def value_text(ranges: Ranges, value: tree.Expr | None) -> str | None:
    """A constant's value as prose gives it. A record or a `per` value has no such form."""
    match value:
        case tree.Literal() if value.type is types.NUMBER and "." in value.span.text:
            return value.span.text
        case tree.Literal():
            return show(value.value, value.type)
        case tree.Operation(operator="list", operands=items):
            texts = [value_text(ranges, item) for item in items]
            return None if None in texts else listing(texts, most=len(texts)) or "none"
    only = None if value is None else ranges.of(value).only
    return None if value is None or only is None else show(only, value.type)


def quoted_names(ruleset: Ruleset) -> set[str]:
    """A quick look at the files, which may find more than their prose quotes but never less."""
    texts = (source.text for layer in ruleset.layers for source in layer.sources)
    found = (quote for text in texts for quote in QUOTE.finditer(text))
    names = {each["name"] for each in found if each["sign"] or each["name"] in ruleset.constants}
    # A constant that gave up its name to an overlay is quoted by the name that it was written with.
    return names | {name for name, slot in ruleset.constants.items() if slot.span.text in names}


def with_quotes_filled(ruleset: Ruleset, typed: Program, problems: Problems) -> Ruleset:
    """`typed` holds the constants of `quoted_names`. A quote that fails is left as written."""
    ranges = Ranges(typed)
    values = {name: value_text(ranges, slot.default) for name, slot in typed.constants.items()}

    def filled(prose: Scalar, found: re.Match[str]) -> str:
        name, value = found["name"], values.get(found["name"])
        if found["sign"] and value is not None and len(value) <= _LONGEST_VALUE:
            typed.names.used.add(name)
            return value
        span = prose.part(*found.span("name"))
        if name in values and not found["sign"]:
            message = f"'{found[0]}' is printed just as it is written"
            fix = f"to print the constant's value, write {{={name}}}"
            problems.add(Diagnostic("quote", message, span, fix, "note"))
        elif name in values and typed.constants[name].variable.type is not types.UNKNOWN:
            fix = "quote a number, a member, a yes or no, or a short text or list"
            problems.warning("quote", f"'{name}' has no short value to quote", span, fix)
        elif found["sign"] and name not in values and name not in ruleset.broken:
            fix = typed.names.suggest(name, list(ruleset.constants))
            fix = fix if "did you" in fix else "declare it under 'constants'"
            problems.warning("quote", f"there is no constant '{name}' to quote", span, fix)
        return found[0]

    def fill(prose: Scalar) -> str:
        return QUOTE.sub(partial(filled, prose), prose.text).strip()

    changes: dict[str, Any] = {key: fill(prose) for key, prose in ruleset.braced}
    for section in SECTIONS:
        entries = ruleset.section(section).items()
        changes[section] = {name: _rewritten(entry, fill) for name, entry in entries}
    return replace(ruleset, **changes)


def _rewritten(holder: Entry | Requirement, fill: Callable[[Scalar], str]) -> Entry | Requirement:
    """With its prose, and that of its parts, filled in afresh from what was written."""
    if isinstance(holder, Requirement):
        return holder._replace(refusal=fill(holder.braced[0][1])) if holder.braced else holder
    changes: dict[str, Any] = {key: fill(prose) for key, prose in holder.braced}
    for key, parts in vars(holder).items():
        has_entries = parts and type(parts) is tuple and isinstance(parts[0], Entry | Requirement)
        if has_entries and (fresh := tuple(_rewritten(part, fill) for part in parts)) != parts:
            changes[key] = fresh
    return replace(holder, **changes) if changes else holder
