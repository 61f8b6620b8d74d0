"""Everything in a ruleset that has a name."""

from collections.abc import Iterator
from typing import NamedTuple

from scathe.diagnostics import Span
from scathe.editor.texts import file_of
from scathe.model import ruleset as model
from scathe.semantics import types
from scathe.semantics.inference.builtins import FUNCTIONS
from scathe.semantics.program import Program
from scathe.semantics.types import Type

# The path of its declaration, so that it is the same in a base and in each overlay on that.
Key = tuple[str, ...]

# The kind of what an entry declares inside itself, by the key that it is under.
PARTS = {"inputs": "input", "fields": "field", "columns": "column", "report": "report"}


class Symbol(NamedTuple):
    """A built-in has no `span`. `calls` has each way to call it, with that way's inputs."""

    key: Key
    kind: str
    span: Span | None
    type: Type | None = None
    entry: model.Entry | None = None
    calls: tuple[tuple[str, tuple[str, ...]], ...] = ()
    doc: str = ""

    @property
    def name(self) -> str:
        return self.key[-1]

    @property
    def signature(self) -> str:
        is_told = self.type not in (None, types.NOTHING, types.UNKNOWN)
        forms = [form for form, _ in self.calls] or [self.name]
        return " or ".join(forms) + (f": {self.type}" if is_told else "")


BUILT_IN = {
    name: Symbol(
        ("functions", name),
        "built-in",
        None,
        forms[0].result,
        calls=tuple((form.signature, tuple(form.parameters)) for form in forms),
        doc="Gives " + "; or ".join(form.doc for form in forms) + ".",
    )
    for name, forms in FUNCTIONS.items()
}


def declared(program: Program) -> Iterator[Symbol]:
    """Entries and their parts, then tags, then the local names that are left."""
    ruleset = program.ruleset
    for section in model.SECTIONS:
        for entry in ruleset.section(section).values():
            yield _entry(program, section, entry)
            yield from _parts(program, (section, entry.name), entry)
    for action in ruleset.actions.values():
        yield from (Symbol(("tags", tag.text), "tag", tag.span) for tag in action.tags)
    for variable in program.variables:
        span = variable.span
        key = ("locals", str(file_of(span.source)), str(span.start), variable.name)
        yield Symbol(key, "local name", span, variable.type)


def _entry(program: Program, section: str, entry: model.Entry) -> Symbol:
    names, name = program.names, entry.name
    symbol = Symbol((section, name), section.removesuffix("s"), entry.span, None, entry)
    if names.entries.get(name) is entry:
        symbol = symbol._replace(kind=names.kinds[name], type=names.signature(name).type)
    if symbol.kind in ("record", "die"):
        symbol = symbol._replace(type=None)
    if slots := getattr(entry, "inputs", ()) or getattr(entry, "fields", ()):
        inputs = [f"{slot.name}: {names.slot_type(slot)}" for slot in slots]
        call = f"{name}({', '.join(inputs)})", tuple(slot.name for slot in slots)
        symbol = symbol._replace(calls=(call,))
    return symbol._replace(doc=entry.description)


def _parts(program: Program, owner: Key, entry: model.Entry) -> Iterator[Symbol]:
    for key, part in entry.parts():
        if key not in PARTS:
            continue
        if isinstance(part, model.Slot):
            type_ = program.names.slot_type(part)
        else:
            type_ = program.scenarios[entry.name].reports[part.name].type
        kind, doc = PARTS[key], part.description
        yield Symbol((*owner, key, part.name), kind, part.span, type_, part, doc=doc)
    meanings = {each.name: each.description for each in getattr(entry, "meanings", ())}
    for member in getattr(entry, "members", ()):
        enum = program.names.enums[entry.name]
        symbol = Symbol((*owner, "members", member.text), "member", member.span, enum)
        yield symbol._replace(doc=meanings.get(member.text, ""))
    for start in getattr(entry, "cast", ()):
        if name := start.name:
            yield Symbol((*owner, "cast", name.text), "character", name.span, types.CHARACTER)
    for side, _ in getattr(entry, "sides", ()):
        yield Symbol(
            (*owner, "sides", side.text), "side", side.span, types.ListType(types.CHARACTER)
        )
