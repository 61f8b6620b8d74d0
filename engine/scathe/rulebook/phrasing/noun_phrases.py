"""Typed values in English. `Phrases` adds the tests, which read as clauses."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from string import Formatter
from typing import assert_never

from scathe.rulebook.phrasing.grammar import (
    CLAUSE,
    PHRASE,
    PRODUCT,
    SUM,
    TIGHTNESS,
    WORD,
    Phrase,
    dice_phrase,
    within,
)
from scathe.rulebook.phrasing.naming import LONGEST_LINK, Naming, words
from scathe.rulebook.phrasing.parts_of_speech import article, is_adjective, is_plural
from scathe.rulebook.text import Styled, Text, joined, plain, quoted, runs
from scathe.semantics import tree, types
from scathe.semantics.checking.quotes import value_text
from scathe.semantics.display import show
from scathe.semantics.flow.dependencies import ROLLS, effects_of
from scathe.semantics.inference.builtins import BUILTINS
from scathe.semantics.program import Program
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Variable
from scathe.semantics.types import BOOL, EnumType, ListType, RecordType
from scathe.support.wording import shortened

THE_CHARACTER = "the character"
_LONGEST_VALUE = 30


class NounPhrases(ABC):
    """`for_players` gives a constant as its bare value, and leaves out what was assumed."""

    def __init__(self, program: Program, for_players: bool = False) -> None:
        self.program = program
        self.for_players = for_players
        self.names = Naming(program, for_players)
        self._arguments: dict[Variable, Expr] = {}  # of the formulas that are being spelt out
        self._questions: dict[str, str] = {}

    @abstractmethod
    def _test(self, expr: Expr, holds: bool) -> Phrase: ...

    @abstractmethod
    def _such_that(self, variable: Variable, tests: Sequence[Expr | None]) -> Text: ...

    @cached_property
    def ranges(self) -> Ranges:
        return Ranges(self.program)

    def text(self, expr: Expr, tightness: int = CLAUSE) -> Text:
        return within(self._phrase(expr), tightness)

    def closed(self, expr: Expr) -> Text:
        """For a place with more words after it, which a trailing clause would swallow."""
        phrase = self._phrase(expr)
        said = plain(phrase[0])
        trails = any(mark in said for mark in (", ", " for which ", " whose ", " that "))
        return within(phrase, SUM if trails and not said.endswith("”") else PHRASE)

    def cell(self, expr: Expr) -> Text:
        """A value that stands alone, so that a member or a text needs no quotation marks."""
        match expr:
            case tree.Literal() if expr.type is types.TEXT:
                return [expr.value]
            case tree.Literal() if members := types.members_of(expr.type):
                return [words(members[expr.value])]
            case tree.Operation(operator="list", operands=items) if items:
                return joined(map(self.cell, items))
        return self.answer(expr, "yes if ")

    def answer(self, expr: Expr, before_test: str, before_value: str = "") -> Text:
        """A value that is given or kept. A test reads as a clause, so it needs other words."""
        if before_test == "whether " and isinstance(expr, tree.Local):
            return [before_value, *self.place(expr)]
        return [before_test if _is_test(expr) else before_value, *self.text(expr)]

    def place(self, expr: Expr) -> Text:
        """Something that is assigned to, which is never worded as a test."""
        return self._value(expr)[0]

    def other(self, who: Expr, tightness: int = WORD) -> Text:
        """Nothing for the character whose rule it is."""
        return [] if isinstance(who, tree.Self) else self.text(who, tightness)

    def rolls(self, expr: Expr) -> bool:
        return ROLLS in effects_of(self.program, expr)

    def variable(self, variable: Variable) -> Styled:
        """The initial of a type reads better in full."""
        is_named = isinstance(variable.type, RecordType | EnumType) and variable.role != "input"
        is_initial = is_named and variable.name == str(variable.type)[0]
        return Styled("name", words(str(variable.type) if is_initial else variable.name))

    def template(self, template: tree.Template) -> Text:
        text: Text = []
        for part in template:
            text += [part] if isinstance(part, str) else self._placeholder(part)
        return text

    def arguments(self, use: tree.Use) -> Text:
        inputs = self.program.names.signature(use.name).inputs
        given = [self._labelled(inputs[at][0].name, value) for at, value in use.arguments]
        if use.kind == "choice":  # its question has already named them, or does not need them
            given = [text for text in given if len(text) > 1]
        return _bracketed(given)

    def keys(self, use: tree.Use) -> Text:
        keys = joined((self.text(key, SUM) for key in use.keys), last=" and ")
        return [" for ", *keys] if keys else []

    def times(self, count: Expr) -> Text:
        text = self.closed(count)
        if plain(text) == "1":
            return ["once"]
        if tree.operator_of(count) in ("", "roll") and re.match(r"d?\d", plain(text)):
            return [*text, " times"]
        return ["as many times as ", *text]

    def question(self, use: tree.Use) -> Text:
        if use.name not in self._questions:
            asked = plain(self.template(self.program.choices[use.name].ask))
            self._questions[use.name] = shortened(asked, LONGEST_LINK)
        link = self.names.link("choices", use.name)._replace(text=self._questions[use.name])
        return [*quoted([link]), *self.arguments(use)]

    def chooser(self, use: tree.Use) -> Text:
        who = self.other(use.owner)
        if self.program.choices[use.name].entry.by == "gm":
            return ["the GM", *([" (ruling for ", *who, ")"] if who else [])]
        return [*who, "’s player"] if who else ["the player"]

    def constant_value(self, name: str) -> str:
        """A constant as a short value, if it is one."""
        shown = value_text(self.ranges, self.program.constants[name].default) or ""
        return shown if len(shown) <= _LONGEST_VALUE else ""

    def alternatives(self, items: Expr) -> Text:
        match items:
            case tree.Operation(operator="list", operands=(_, *_)):
                return joined((self.text(item, SUM) for item in items.operands), last=" or ")
            case tree.Operation(operator="if", operands=(test, then, otherwise)):
                first = [*self.alternatives(then), " if ", *self._test(test, True)[0]]
                return [*first, "; otherwise ", *self.alternatives(otherwise)]
        return self.text(items, PHRASE)

    def _placeholder(self, expr: Expr) -> Text:
        match expr:
            case tree.Use(kind="constant") if value := self.constant_value(expr.name):
                return [value]
        return ["[", *self.answer(expr, "whether "), "]"]

    def _labelled(self, name: str, value: Expr) -> Text:
        label = words(name)
        match value:
            case tree.Literal() if value.type is BOOL:
                return [f"{label}: {show(value.value, BOOL)}"]
            case tree.Local(variable=variable) if variable.name == name:
                return self.place(value)
        text = self.answer(value, "whether ")
        return text[1:] if plain(text).lower() == label.lower() else [f"{label}: ", *text]

    def _phrase(self, expr: Expr) -> Phrase:
        return self._test(expr, True) if _is_test(expr) else self._value(expr)

    def _value(self, expr: Expr) -> Phrase:
        match expr:
            case tree.Self():
                return [THE_CHARACTER], WORD
            case tree.Literal():
                return self._literal(expr)
            case tree.Local(variable=variable) if variable in self._arguments:
                return self._phrase(self._arguments[variable])
            case tree.Local():
                return [self.variable(expr.variable)], WORD
            case tree.Operation():
                return self._operation(expr)
            case tree.Member(owner=tree.Use(kind="table") as lookup):
                entry = f"the “{words(expr.name)}” entry"
                return [entry, *self.keys(lookup), " in ", *self._owned(lookup)], WORD
            case tree.Use(kind="constant"):
                return self._constant(expr), WORD
            case tree.Use(kind="choice"):
                return [*self.chooser(expr), "’s answer to ", *self.question(expr)], WORD
            case tree.Use(kind="table"):
                whose = "" if self.other(expr.owner) else "the "
                return [whose, *self._owned(expr), " entry", *self.keys(expr)], WORD
            case tree.Field() | tree.Holds() | tree.Member() | tree.Allowed() | tree.Use():
                return self._owned(expr), WORD
            case tree.Level():
                owner, link = self.other(expr.owner), self.names.link("conditions", expr.name)
                return [*([*owner, "’s"] if owner else ["the"]), " level of ", link], WORD
            case tree.Construct():
                return self._record(expr), WORD
            case tree.Comprehension():
                return self._each(expr), PHRASE
            case _:
                assert_never(expr)

    def _literal(self, expr: tree.Literal) -> Phrase:
        type_ = expr.type
        if type_ is types.POOL and (design := expr.value.groups[0][1].design):
            return ["one ", self.names.link("dice", design.name), " die"], WORD
        if type_ in (types.POOL, types.DICE):
            return dice_phrase(expr.value)
        if type_ is types.TEXT or types.members_of(type_):
            return quoted(self.cell(expr)) if expr.value != "" else ["no text"], WORD
        if isinstance(type_, ListType) and isinstance(type_.item, EnumType) and expr.value:
            return ["every ", self.names.link("enums", type_.item.name)], WORD
        return [value_text(self.ranges, expr) or ""], WORD

    def _constant(self, use: tree.Use) -> Text:
        link, value = self.names.link("constants", use.name), self.constant_value(use.name)
        if not value or types.item_of(use.type):
            return quoted([link])
        shown = Styled("value", value if types.is_numeric(use.type) else f"“{value}”")
        return [shown] if self.for_players else [shown, " (", link, ")"]

    def _name(self, expr: tree.Named) -> Styled:
        match expr:
            case tree.Field():
                return self.names.link("sheet", expr.name)
            case tree.Holds():
                return self.names.link("conditions", expr.name)
            case tree.Use():
                return self.names.link(f"{expr.kind}s", expr.name)
        return Styled("plain", words(expr.name))

    def _given(self, expr: tree.Named) -> Text:
        return self.arguments(expr) if isinstance(expr, tree.Use) else []

    def _owned(self, expr: tree.Named) -> Text:
        owner, name = self.other(expr.owner), self._name(expr)
        is_cell = isinstance(expr.owner.type, RecordType) and expr.owner.type.is_row
        is_label = (
            (expr.type is BOOL and not self._given(expr))
            or (is_cell and expr.name != "total")
            or (owner and is_adjective(name.text))
        )
        noun = quoted([name]) if is_label else [name]
        return [*owner, "’s " * bool(owner), *noun, *self._given(expr)]

    def _operation(self, expr: tree.Operation) -> Phrase:
        """The registry's wording, unless these operands read better in another."""
        match expr.operator, expr.operands:
            case "roll", [dice] if dice.type is types.DICE:
                return ["a roll of ", *self.text(dice, WORD)], WORD
            case "roll" | "dice_sum", [dice]:
                return self._phrase(dice)
            case "dice_sum", [dice, tree.Operation(operator="negate", operands=[less])]:
                return [*self.text(dice, SUM), " − ", *self.text(less, PRODUCT)], SUM
            case "dice_of", [count, tree.Literal(type=types.POOL, value=pool)]:
                many, die = self.text(count, WORD), self.names.link("dice", str(pool))
                return [*many, " ", die, " die" if plain(many) == "1" else " dice"], PRODUCT
            case "count", [tree.Comprehension() as items]:
                drawn = self.drawn(items.variable, items.source, items.where)
                return ["the count of every ", *drawn], PHRASE
            case order, [tree.Comprehension() as keys] if order in tree.ORDERS:
                return ["every ", *self.drawn(keys.variable, expr)], CLAUSE
            case "allies" | "enemies" | "own_side", [who]:
                return [*self.text(who, WORD), "’s ", expr.operator.removeprefix("own_")], WORD
            case "per", _:
                return self._per(expr)
            case "list", items:
                return self._listed(items) or ["none"], PHRASE if len(items) > 1 else WORD
            case "/", [tree.Literal(), tree.Literal()]:
                return joined(map(self.text, expr.operands), "/"), PRODUCT
            case "negate", [value] if plain(text := self.text(value, WORD)).startswith("−"):
                return ["−(", *text, ")"], WORD
            case "shift", [member, tree.Operation(operator="negate", operands=[steps])]:
                return [*self.text(member, SUM), " moved down by ", *self.text(steps, SUM)], PHRASE
            case "shift", [member, tree.Literal(value=steps)] if steps < 0:
                return [*self.text(member, SUM), f" moved down by {-steps}"], PHRASE
            case "index", [whole, key] if types.members_of(key.type):
                return [*self.text(whole, WORD), " for ", *self.text(key, WORD)], PHRASE
            case "first" | "last", [tree.Comprehension() as items, *other] if is_use_of(
                items.item, items.variable
            ):
                drawn = self.drawn(items.variable, items.source, items.where)
                fallback = [" (or ", *self.text(other[0]), " if there is none)"] if other else []
                return [f"the {expr.operator} ", *drawn, *fallback], PHRASE
            case "dice", [count, tree.Use(kind="constant") as sides] if self.constant_value(
                sides.name
            ):
                return self._dice(count, self.text(sides))
            case "dice", [count, tree.Literal() as sides]:
                return self._dice(count, self.text(sides))
            case "dice", [tree.Literal(value=1), sides]:
                return ["a die with as many sides as ", *self.text(sides, SUM)], PHRASE
        return self._worded(expr)

    def _dice(self, count: Expr, sides: Text) -> Phrase:
        many, (number, *name) = self.text(count, WORD), runs(sides)
        die: Text = [number._replace(style="value", text=f"d{number.text}"), *name]
        if plain(many).isdigit():
            return ([] if plain(many) == "1" else many) + die, WORD
        return ["as many ", *die, " as ", *many], CLAUSE

    def _worded(self, expr: tree.Operation, wording: str = "") -> Phrase:
        builtin, operands = BUILTINS[expr.operator], expr.operands
        forms = (wording or builtin.wording).split("|")
        form = next((each for each in forms if each.count("{") == len(operands)), forms[-1])
        text: Text = []
        for at, (lead, place, style, _) in enumerate(Formatter().parse(form)):
            text.append(lead)
            if style == "all":
                text += self._listed(operands)
            elif place is not None:
                text += self._operand(operands[int(place or at)], style or "sum")
        return text, TIGHTNESS[builtin.binds]

    def _operand(self, expr: Expr, style: str) -> Text:
        """A style is a tightness, or for a list `items`, `either` or `among`."""
        match style, expr:
            case "items", _:
                items = self.text(expr, PHRASE)
                return items if is_plural(plain(items)) else ["items in ", *items]
            case "among", tree.Use(kind="constant") if self.constant_value(expr.name):
                listed = self.alternatives(self.program.constants[expr.name].default or expr)
                return listed if self.for_players else [*listed, " (", self._name(expr), ")"]
            case "among", _ if tree.operator_of(expr) not in ("list", ".."):
                return ["in ", *self.text(expr, PHRASE)]
        return self.text(expr, TIGHTNESS[style]) if style in TIGHTNESS else self.alternatives(expr)

    def _listed(self, operands: Sequence[Expr]) -> Text:
        return joined((self.text(part, SUM) for part in operands), last=" and ")

    def _per(self, expr: tree.Operation) -> Phrase:
        assert isinstance(expr.type, types.PerType)
        groups: dict[Expr, list[str]] = {}
        for member, value in zip(expr.type.enum.members, expr.operands, strict=True):
            groups.setdefault(value, []).append(words(member))
        if len(groups) == 1:
            return self._phrase(expr.operands[0])
        parts = ([*self.text(v, SUM), f" for {', '.join(names)}"] for v, names in groups.items())
        return joined(parts, "; "), CLAUSE

    def _record(self, expr: tree.Construct) -> Text:
        # Defaults are written with the record, not here.
        start, end = expr.span.start, expr.span.end
        given = [
            self._labelled(name, value)
            for name, value in expr.fields.items()
            if value.span.source is expr.span.source and start <= value.span.start < end
        ]
        link = self.names.link("records", str(expr.type))
        return [f"{article(link.text)} ", link, *_bracketed(given)]

    def _each(self, expr: tree.Comprehension) -> Text:
        drawn = self.drawn(expr.variable, expr.source, expr.where)
        if is_use_of(expr.item, expr.variable):
            return ["every ", *drawn]
        return [*self.text(expr.item, SUM), " for each ", *drawn]

    def drawn(self, variable: Variable, source: Expr, *tests: Expr | None) -> Text:
        """One of the items that a loop or a comprehension visits, without its article."""
        match source:
            case tree.Operation(operands=[tree.Comprehension() as keys]) if end := tree.ORDERS.get(
                source.operator
            ):
                one = self.drawn(keys.variable, keys.source, keys.where)
                order = [f" (taking the {end} value of ", *self.text(keys.item, SUM), " first)"]
                return [*one, *self._such_that(variable, tests), *order]
        name, items = self.variable(variable), self.text(source, PHRASE)
        among: Text = [] if plain(items) == f"every {name.text}" else [" in ", *items]
        if among and plain(items).startswith("every "):
            among = [" (any ", *items[1:], ")"] if len(items) == 2 else [" among ", *items]
        return [name, *among, *self._such_that(variable, tests)]


def is_use_of(expr: Expr, variable: Variable) -> bool:
    return isinstance(expr, tree.Local) and expr.variable is variable


def _is_test(expr: Expr) -> bool:
    return expr.type is BOOL and not isinstance(expr, tree.Literal)


def _bracketed(parts: list[Text]) -> Text:
    joint = "; " if any(", " in plain(part) for part in parts) else ", "
    return [" (", *joined(parts, joint), ")"] if parts else []
