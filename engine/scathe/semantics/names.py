"""The ruleset's namespace, its declared types, and the local names of one place in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, cast

from scathe.diagnostics import Problems, ScatheError, Span, problem
from scathe.model import ruleset as model
from scathe.model.prose import is_prose
from scathe.model.written import Scalar
from scathe.semantics import types
from scathe.semantics.tree import Definition, Expr, Operation, Variable
from scathe.semantics.types import UNKNOWN, EnumType, ListType, PerType, RecordType, Type
from scathe.support import limits
from scathe.support.graphs import components
from scathe.support.wording import closest, suggest, with_article
from scathe.syntax.dice import Die
from scathe.syntax.parser import is_name

KINDS = {
    "constants": "constant",
    "records": "record",
    "dice": "die",
    "sheet": "sheet field",
    "shared": "shared field",
    "formulas": "formula",
    "modifiers": "modifier",
    "tables": "table",
    "conditions": "condition",
    "choices": "choice",
    "actions": "action",
}
Declared = (
    model.Slot
    | model.Record
    | model.Die
    | model.Formula
    | model.Modifier
    | model.Table
    | model.Condition
    | model.Choice
    | model.Action
)  # an entry of those sections, which share one namespace
VARYING = ("sheet field", "shared field", "formula")  # the kinds whose value play can move
MOMENTS = ("gained", "lost", "expired")

_TYPE_WORDS = {"integer": "int", "boolean": "bool", "string": "text", "str": "text"}
_TYPE_WORDS |= {"float": "number", "list": "list of int"}
_SUGGESTIONS = 50

Inputs = tuple[tuple[model.Slot, Variable], ...]


class Signature(NamedTuple):
    """What a caller needs to know of an entry."""

    inputs: Inputs
    type: Type
    keys: tuple[Type, ...] = ()


class Names:
    def __init__(self, ruleset: model.Ruleset, problems: Problems) -> None:
        self.ruleset = ruleset
        self.problems = problems
        self.kinds: dict[str, str] = {}
        self.entries: dict[str, Declared] = {}
        self.enums: dict[str, EnumType] = {}
        self.records: dict[str, RecordType] = {}
        self.scenarios: dict[str, Signature] = {}  # those that are typed so far
        self.dice: dict[str, Die] = {}
        self.members: dict[str, list[EnumType]] = {}
        self.tags = {tag.text for action in ruleset.actions.values() for tag in action.tags}
        self.used: set[str] = set()
        self.definitions: dict[Operation, Definition] = {}  # typed afresh for each call
        self.holes: dict[str, tuple[Type | None, dict[str, Variable]]] = {}  # by unknown word
        self.has_nobody = False
        self.has_round_number = False
        self.signature: Callable[[str], Signature]
        self.record_default: Callable[[str, str], Expr | None]
        self._suggestions = 0
        self._declare_entries()
        self._declare_enums()
        self._declare_records()

    def suggest(self, word: str, known: Iterable[str], otherwise: str = "") -> str:
        """A fix for an unknown name. Searching is slow, so only the first few get one."""
        self._suggestions += 1
        if self._suggestions > _SUGGESTIONS and len(self.kinds) > 500:
            return otherwise or "check its spelling"
        fix = suggest(word, known, otherwise)
        self.used.update(re.findall("^did you mean '(.*)'", fix))
        return fix

    def lacks(self, owner: object, word: str, span: Span, known: Iterable[str]) -> ScatheError:
        """The error for a member or a field that a type does not have."""
        fix = self.suggest(word, known)
        return problem("unknown-name", f"'{owner}' has no '{word}'", span, fix)

    def enum(self, written: Scalar) -> EnumType | None:
        """None if there is no such enum, which is then reported."""
        word = written.text
        self.used.add(word)
        if word not in self.enums and word not in self.ruleset.broken:
            fix = self.suggest(word, self.enums) or "declare it under 'enums'"
            self.problems.error("unknown-name", f"no enum is called '{word}'", written.span, fix)
        return self.enums.get(word)

    def require_name(self, name: str, span: Span) -> None:
        if not is_name(name):
            mended = "_".join(re.findall(r"\w+", name))
            fix = "start it with a letter, and avoid dice and words such as 'if' and 'in'"
            fix = f"write '{mended}'" if is_name(mended) else fix
            self.problems.error("bad-name", f"'{name}' cannot be a name", span, fix)

    def inputs(self, slots: Iterable[model.Slot]) -> Inputs:
        return tuple((s, Variable(s.name, self.slot_type(s), s.span, "input")) for s in slots)

    def slot_type(self, slot: model.Slot) -> Type:
        type_ = self.type_of(slot.type) if slot.type else UNKNOWN
        if slot.per is None:
            return type_
        enum = self.enum(slot.per)
        return PerType(type_, enum) if enum and type_ is not UNKNOWN else UNKNOWN

    def type_of(self, written: Scalar) -> Type:
        text = " ".join(written.text.split())
        name = text.removeprefix("list of ")
        self.used.add(name)
        found = self.enums.get(name) or self.records.get(name) or types.DECLARABLE.get(name)
        if found:
            return found if name == text else ListType(found)
        if name.startswith("list of "):
            fix = "make a record that holds the inner list"
            self.problems.error("type-mismatch", "a list cannot hold lists", written.span, fix)
        elif name not in self.ruleset.broken and name not in self.ruleset.records:
            known = [*types.DECLARABLE, *self.enums, *self.ruleset.records]
            fix = self.suggest(_TYPE_WORDS.get(name.lower(), name), known)
            if name == "list":
                fix = "say what it holds, as in 'list of int'"
            elif re.fullmatch(r"-?\d+|true|false", name):
                fix = f"write '{{type: {'bool' if name.isalpha() else 'int'}, default: {name}}}'"
            where = written.part(len(written.text) - len(name), len(written.text))
            self.problems.error("unknown-name", f"no type is called '{name}'", where, fix)
        return UNKNOWN

    def _declare_entries(self) -> None:
        for section, kind in KINDS.items():
            for name, entry in self.ruleset.section(section).items():
                self.require_name(name, entry.span)
                if name in self.kinds:
                    _clash(self.problems, entry, self.kinds[name], self.entries[name])
                else:
                    self.kinds[name], self.entries[name] = kind, cast(Declared, entry)
        for name, profile in self.ruleset.profiles.items():
            self.require_name(name, profile.span)
        for name, event in self.ruleset.events.items():
            self.require_name(name, event.span)
            if name in MOMENTS:
                message = f"'{name}' is already a trigger of every condition"
                self.problems.error("bad-name", message, event.span, "choose another name")

    def _declare_enums(self) -> None:
        for name, entry in self.ruleset.enums.items():
            self.require_name(name, entry.span)
            if name in self.ruleset.records:
                _clash(self.problems, entry, "record", self.ruleset.records[name])
            members: dict[str, None] = {}
            for member in entry.members:
                self.require_name(member.text, member.span)
                if member.text in members:
                    message = f"'{member.text}' is listed twice"
                    self.problems.error("duplicate-name", message, member.span, "remove one")
                members[member.text] = None
            # An overlay may remove a member without a thought for its description.
            changes = (c.path for c in self.ruleset.changes if c.path[:2] == ("enums", name))
            is_intact = entry.meanings and all(is_prose(self.ruleset, path) for path in changes)
            for meaning in entry.meanings if is_intact else ():
                if meaning.name not in members:
                    message = f"'{name}' has no member '{meaning.name}'"
                    self.problems.error(
                        "unknown-name", message, meaning.span, suggest(meaning.name, list(members))
                    )
            if not members:
                self.problems.error("shape", f"'{name}' is empty", entry.span, "give it a member")
            self.enums[name] = EnumType(name, tuple(members) or ("?",))
            for word in members:
                self.members.setdefault(word, []).append(self.enums[name])

    def _declare_records(self) -> None:
        records = self.ruleset.records

        def inner(name: str) -> list[str]:
            words = [slot.type.text.split()[-1:] for slot in records[name].fields if slot.type]
            return [word[0] for word in words if word and word[0] in records]

        for group in components(records, inner):
            entry = records[group[0]]
            if len(group) > 1 or entry.name in inner(entry.name):
                message = f"the record '{entry.name}' holds itself"
                self.problems.error("cycle", message, entry.span, "remove the field that does so")
                continue
            for slot in entry.fields:
                self.require_name(slot.name, slot.span)
            fields = {slot.name: self.slot_type(slot) for slot in entry.fields}
            # Each level counts, so that a chain of one-field records has a limit too.
            size = 2 * sum(map(types.size_of, fields.values()))
            if size > limits.VALUE_SIZE:
                message = f"'{entry.name}' could hold more than {limits.VALUE_SIZE:,} values"
                self.problems.error("limit", message, entry.span, "nest fewer lists and records")
                continue
            self.records[entry.name] = RecordType(entry.name, fields, max(size, 1))


class Scope:
    """The local names at one place, and where its problems go."""

    def __init__(self, names: Names, problems: Problems) -> None:
        self.names = names
        self.problems = problems
        self.locals: dict[str, Variable] = {}
        self.declared: list[Variable] = []
        self.looping = False
        self.cancelling: Type | None = None  # the result of the action that `cancel` would end
        self.may_play = False  # in the steps of a scenario or an example
        self.cast: Sequence[str] = ()  # the characters of a game in progress

    def child(self) -> Scope:
        inner = Scope(self.names, self.problems)
        vars(inner).update(vars(self), locals=dict(self.locals))
        return inner

    def declare(self, variable: Variable) -> Variable:
        name = variable.name
        if not is_name(name):
            self.names.require_name(name, variable.span)
        if kind := self.names.kinds.get(name):
            fix = "choose another name for this one"
            _clash(self.problems, variable, kind, self.names.entries[name], fix)
            variable.read = True
            self.names.used.add(name)
        self.locals[name] = variable
        self.declared.append(variable)
        return variable

    def require_levels(self, name: str, span: Span) -> None:
        if not self.names.ruleset.conditions[name].levels:
            fix = f"add 'levels: {{max: 3}}' to '{name}', or leave the level out"
            raise problem("missing-key", f"the condition '{name}' has no levels", span, fix)

    def require_all(self, what: str, named: Iterable[Scalar], known: Collection[str]) -> None:
        for name in named:
            self.names.used.add(name.text)
            if name.text not in known:
                self.problems.absorb(self.unknown(what, name.text, name.span, known))

    def unknown(self, what: str, word: str, span: Span, known: Iterable[str]) -> ScatheError:
        """The error for a name that is not there. It is empty if the cause is already reported."""
        if word in self.names.ruleset.broken:
            return ScatheError([])
        kind = self.names.kinds.get(word)
        if kind and kind != what:
            message = f"'{word}' is {with_article(kind)}, not {with_article(what)}"
            self.names.used.add(word)
            fix = _INSTEAD.get(kind, "use it in an expression").format(word)
            return problem("type-mismatch", message, span, fix)
        faulty = closest(word, self.names.ruleset.broken)  # and so not among the known
        fix = self.names.suggest(word, [*known, *filter(None, [faulty])])
        if not fix or (what in _SECTIONS and not fix.startswith("did you mean")):
            declare = f"declare it under '{_SECTIONS.get(what, f'{what}s')}'"
            fix = f"{declare}, or {fix}" if fix else declare
        return problem("unknown-name", f"no {what} is called '{word}'", span, fix)


_SECTIONS = {kind: section for section, kind in KINDS.items()}
_INSTEAD = {
    "action": "run it with 'call: {}'",
    "table": "roll on it with 'roll: {0}', and put 'as: result' under that to name what comes up;"
    " or read a row with {0}[…]",
    "choice": "ask it with choose({})",
    "condition": "give it with 'gain: {0}', or end it with 'lose: {0}'",
    "die": "roll it with 'let result = dice(1, {})'",
    "record": "make one with {}(…)",
}


def _clash(
    problems: Problems, new: model.Entry | Variable, kind: str, first: model.Entry, fix: str = ""
) -> None:
    message = f"'{new.name}' is already the name of {with_article(kind)}"
    problems.error("duplicate-name", message, new.span, fix or "rename one of them", first.span)


def misuse(kind: str, name: str, span: Span) -> ScatheError:
    message = f"'{name}' is {with_article(kind)}, which has no value of its own"
    return problem("type-mismatch", message, span, _INSTEAD[kind].format(name))
