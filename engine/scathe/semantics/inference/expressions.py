"""Syntax to typed expressions."""

from collections.abc import Sequence
from itertools import chain
from typing import assert_never

from scathe.diagnostics import ScatheError, Span, problem
from scathe.loading.profiles import group_of
from scathe.model.ruleset import Ruleset
from scathe.model.written import TRUTHS, Scalar
from scathe.semantics import tree, types
from scathe.semantics.inference import builtins, calls, dice_functions, functions, operators
from scathe.semantics.inference.fitting import (
    faulty,
    list_of,
    refuse_band,
    require,
    require_ordered,
)
from scathe.semantics.inference.typer import Typer, split_call, symbols_of, word_of
from scathe.semantics.names import VARYING, Names, Scope, misuse
from scathe.semantics.tree import Expr, Field, Literal, Operation, Self, Variable
from scathe.semantics.types import BOOL, CHARACTER, INT, UNKNOWN, EnumType, ListType, PerType, Type
from scathe.support.wording import listing
from scathe.syntax import nodes
from scathe.syntax.dice import Pool
from scathe.syntax.notation import foreign_dice
from scathe.syntax.parser import parse_expression

_SPECIAL_WORDS = ("true", "false", "self", "nobody", "everyone", *tree.BY_SIDE, tree.ROUND_NUMBER)


class ExpressionTyper(Typer):
    def unrolled(self, node: nodes.Node, hint: Type | None = None) -> Expr:
        span = self.span(node)
        match node:
            case nodes.Name():
                return self._name(node.word, span, hint)
            case nodes.Number(value=number):
                return Literal(INT if isinstance(number, int) else types.NUMBER, span, number)
            case nodes.Operation():
                return operators.type_operation(self, node, span, hint)
            case nodes.Call():
                return self._call(node, span, hint)
            case nodes.Dice():
                return Literal(types.POOL, span, node.pool)
            case nodes.Text():
                return Literal(types.TEXT, span, node.value)
            case nodes.Member():
                return self._member(node, span)
            case nodes.Index():
                return self._index(node, span)
            case nodes.Conditional():
                test = self.check(node.test, BOOL)
                type_, branches = self.unify([node.then, node.otherwise], hint)
                return Operation(type_, span, "if", (test, *branches))
            case nodes.List():
                for each in node.items:
                    refuse_band(self.span(each))
                type_, items = self.unify(node.items, hint and types.item_of(hint))
                return Operation(list_of(type_, span), span, "list", items)
            case nodes.Comprehension():
                inner = ExpressionTyper(self.scope.child(), self.scalar, self.offset)
                loop = inner.loop(node.loop)
                item = inner.infer(node.item, hint and types.item_of(hint))
                return tree.Comprehension(list_of(item.type, span), span, *loop, item)
            case _:
                assert_never(node)

    def held(self, node: nodes.Node) -> Expr:
        """Dice, whole numbers or a sum of them, as one value. Any other type is left alone."""
        span = self.span(node)
        match node:
            case nodes.Operation(operator="+", operands=(first, second)):
                parts = [self.check(first, types.DICE), self.check(second, types.DICE)]
            case nodes.Operation(operator="-", operands=(first, second)):
                less = self.check(second, INT)
                negated = Operation(less.type, less.span, "negate", (less,))
                parts = [self.check(first, types.DICE), negated]
            case _:
                expr = self.unrolled(node, types.DICE)
                if symbols_of(expr):
                    fix = "hold how many there are as an int, and roll dice(count, …)"
                    raise problem("type-mismatch", "dice with symbols cannot be held", span, fix)
                expr = require(self.scope, expr, INT) if expr.type is types.NUMBER else expr
                if expr.type not in (INT, types.POOL):
                    return expr
                parts = [expr if dice_functions.are_dice(expr) else self.rolled(expr)]
        if any(part.type is UNKNOWN for part in parts):
            return faulty(span)
        whole = Operation(types.DICE, span, "dice_sum", tuple(parts))
        value = builtins.written_out(whole, span)
        return whole if value is None else Literal(types.DICE, span, value)

    def loop(self, node: nodes.ForClause) -> tuple[Variable, Expr, Expr | None]:
        """Declares the loop's member in this typer's scope."""
        if node.order:
            source = self._ordered(node, *node.order)
            return self._member_of(node, source), source, None
        word = word_of(node.source)
        if word in self.names.enums and not types.item_of(self._declared_type(word) or INT):
            source = self._all_members(word, self.span(node.source))
        else:
            source = self.sequence(node.source)
        variable = self._member_of(node, source)
        return variable, source, self.check(node.where, BOOL) if node.where else None

    def _member_of(self, node: nodes.ForClause, source: Expr) -> Variable:
        item = types.item_of(source.type) or UNKNOWN
        listed = isinstance(source, Field) and isinstance(source.type, ListType)
        role = "listed" if listed else "member"
        variable = Variable(node.variable.word, item, self.span(node.variable), role, source)
        self.scope.declare(variable).read = True
        return variable

    def _ordered(self, node: nodes.ForClause, end: str, by: nodes.Node) -> Expr:
        inner = ExpressionTyper(self.scope.child(), self.scalar, self.offset)
        variable, source, where = inner.loop(node._replace(order=None))
        key, span = inner.infer(by), source.span.through(self.span(by))
        if key.type is not BOOL:
            (key,) = require_ordered(self.scope, key.type, (key,))
        keys = tree.Comprehension(list_of(key.type, span), span, variable, source, where, key)
        return Operation(list_of(variable.type, span), span, f"{end}_first", (keys,))

    def _declared_type(self, word: str) -> Type | None:
        if word in self.scope.locals:
            return self.scope.locals[word].type
        if self.names.kinds.get(word) in ("constant", *VARYING):
            return self.names.signature(word).type
        return None

    def _name(self, word: str, span: Span, hint: Type | None) -> Expr:
        enums = self.names.members.get(word, [])
        if hint in enums:
            if self._declared_type(word) is hint:
                message = f"'{word}' is both a member of '{hint}' and a name of its own"
                fix = f"write '{hint}.{word}', or rename it"
                raise problem("ambiguous-name", message, span, fix)
            return Literal(hint, span, hint.members.index(word))
        if variable := self.scope.locals.get(word):
            variable.read = True
            match variable:
                case Variable(role="group", origin=Literal(value=members)):
                    return tree.CastName(variable.type, span, members, word)
            return tree.Local(variable.type, span, variable)
        kind = self.names.kinds.get(word)
        if kind in ("action", "table", "choice", "record") and types.members_of(hint):
            raise self.names.lacks(hint, word, span, types.members_of(hint))
        if kind:
            return self._entry(Self(CHARACTER, span), word, span)
        if word.lower() in TRUTHS and (hint is BOOL or not enums):
            return Literal(BOOL, span, TRUTHS[word.lower()])
        if word == "self":
            return Self(CHARACTER, span)
        if word == "nobody" and (hint is CHARACTER or not enums):
            self.names.has_nobody = True
            return Literal(CHARACTER, span, types.NOBODY)
        if len(enums) == 1:
            self.names.used.add(enums[0].name)
            return Literal(enums[0], span, enums[0].members.index(word))
        if word in self.scope.cast:
            return Literal(CHARACTER, span, self.scope.cast.index(word))
        if word in self.names.enums:
            return self._all_members(word, span)
        if word == "everyone":
            return Operation(ListType(CHARACTER), span, "everyone", ())
        if word in tree.BY_SIDE and not enums and word not in self.names.ruleset.broken:
            return Operation(ListType(CHARACTER), span, word, (Self(CHARACTER, span),))
        if word == tree.ROUND_NUMBER and not enums:
            self.names.has_round_number = True
            return Operation(INT, span, word, ())
        if word in self.names.ruleset.broken or hint is UNKNOWN:
            return faulty(span)
        if enums:
            message = f"'{word}' is in {listing([f'{enum}' for enum in enums])}"
            raise problem("ambiguous-name", message, span, f"say which, as in '{enums[0]}.{word}'")
        raise self._unknown(word, span, hint)

    def _unknown(self, word: str, span: Span, hint: Type | None) -> ScatheError:
        match self.scope.locals.get(group_of(word) or ""):
            case Variable(role="group", type=types.UNKNOWN):
                return ScatheError([])
            case Variable(name=group, role="group", origin=Literal(value=members)):
                message = f"there is no '{word}', since the copies of '{group}' are {len(members)}"
                return problem(
                    "unknown-name", message, span, f"raise 'copies', or use last({group})"
                )
        otherwise = "declare it, or put it in quotes if it is a text"
        near: Sequence[str] = list(self.names.members)
        if options := self.scope.cast if hint is CHARACTER else types.members_of(hint):
            otherwise, near = f"use {listing(options, 'or')}", options
        elif word in builtins.FUNCTIONS:
            return problem("syntax", f"'{word}' needs brackets", span, f"write {word}(…)")
        self.names.holes[word] = hint, dict(self.scope.locals)
        known = chain(self.scope.locals, self.names.kinds, near, _SPECIAL_WORDS)
        dice = foreign_dice(word)
        fix = self.names.suggest(word, known, f"for dice, write {dice}" if dice else otherwise)
        for name, variable in self.scope.locals.items():
            variable.read |= f"'{name}'" in fix
        return problem("unknown-name", f"nothing is called '{word}'", span, fix)

    def _all_members(self, name: str, span: Span) -> Expr:
        self.names.used.add(name)
        enum = self.names.enums[name]
        return Literal(ListType(enum), span, tuple(range(len(enum.members))))

    def _entry(self, owner: Expr, name: str, span: Span) -> Expr:
        kind = self.names.kinds[name]
        self.names.used.add(name)
        if kind in ("sheet field", "shared field"):
            node = Field if kind == "sheet field" else tree.Shared
            return node(self.names.signature(name).type, span, owner, name)
        if kind == "condition":
            return tree.Holds(BOOL, span, owner, name)
        if kind in ("constant", "formula", "modifier"):
            return calls.use(self, owner, name, (), span)
        if kind == "die":
            die = self.names.dice.get(name)
            return Literal(types.POOL, span, Pool(((1, die),))) if die else faulty(span)
        raise misuse(kind, name, span)

    def _member(self, node: nodes.Member, span: Span) -> Expr:
        word, word_span = node.name.word, self.span(node.name)
        if enum := self.names.enums.get(word_of(node.owner)):
            hidden = self._declared_type(enum.name)
            if hidden is not CHARACTER and not isinstance(hidden, types.RecordType):
                self.names.used.add(enum.name)
                if word not in enum.members:
                    raise self.names.lacks(enum, word, word_span, enum.members)
                return Literal(enum, span, enum.members.index(word))
        owner = self.infer(node.owner)
        if isinstance(owner, tree.Holds):
            if word != "level":
                message = f"the condition '{owner.name}' has no '.{word}'"
                fix = self.names.suggest(word, ["level"], f"remove '.{word}'")
                raise problem("type-mismatch", message, word_span, fix)
            self.scope.require_levels(owner.name, word_span)
            return tree.Level(INT, span, owner.owner, owner.name)
        match owner.type:
            case types.UNKNOWN:
                return faulty(span)
            case types.CHARACTER:
                if word in tree.BY_SIDE and word not in self.names.kinds:
                    return Operation(ListType(CHARACTER), span, word, (owner,))
                if word not in self.names.kinds:
                    raise self.scope.unknown("sheet field", word, word_span, self.names.kinds)
                if self.names.kinds[word] == "shared field":
                    self.names.used.add(word)
                    message = f"'{word}' is shared, so it is no one character's"
                    raise problem("type-mismatch", message, span, f"write just '{word}'")
                return self._entry(owner, word, span)
            case types.RecordType(fields=fields):
                if word in fields:
                    return tree.Member(fields[word], span, owner, word)
                message = f"{types.describe(owner.type)} has no '{word}'"
                raise problem("unknown-name", message, word_span, self.names.suggest(word, fields))
            case PerType(item, enum):
                if word in enum.members:
                    key = Literal(enum, word_span, enum.members.index(word))
                    return Operation(item, span, "index", (owner, key))
                fix = self.names.suggest(word, enum.members, f"write '…[{word}]'")
            case ListType(item=types.CHARACTER):
                fix = f"pick one, or go through them with 'for each in {owner.span.text}'"
            case types.Simple() | EnumType() | ListType():
                fix = f"remove '.{word}'"
            case _:
                assert_never(owner.type)
        message = f"{types.describe(owner.type)} has no '.{word}'"
        raise problem("type-mismatch", message, word_span, fix)

    def _call(self, node: nodes.Call, span: Span, hint: Type | None) -> Expr:
        owner, name, name_span = self.reference(node.callee)
        kind = self.names.kinds.get(name)
        if kind in ("formula", "modifier"):
            return calls.use(self, owner, name, node.arguments, span)
        if kind == "record":
            return calls.construct(self, name, node.arguments, span)
        if kind in ("action", "table", "choice"):
            self.names.used.add(name)
            raise misuse(kind, name, name_span)
        # A value cannot be called, so a field named `count` leaves count(…) working.
        if name in builtins.FUNCTIONS and word_of(node.callee):
            return self._builtin(name, node.arguments, span, hint)
        if name in builtins.FUNCTIONS:
            fix = f"put the character inside, as in {name}({owner.span.text}.…)"
            raise problem("syntax", f"'{name}' does not belong to a character", name_span, fix)
        known = chain(self.names.kinds, builtins.FUNCTIONS)
        raise self.scope.unknown("formula", name, name_span, known)

    def _builtin(self, name: str, given: calls.Arguments, span: Span, hint: Type | None) -> Expr:
        arguments = [argument.value for argument in given if argument.name is None]
        function = builtins.FUNCTIONS[name][0]
        if not (function.variadic and len(arguments) == len(given) > 1):
            function = builtins.FUNCTIONS[name][-1]
            words = list(function.parameters)
            bound = calls.bind(self, name, words, given)
            missing = [word for word in words if word not in (*bound, function.optional)]
            calls.require_given(name, missing, span)
            arguments = [bound[word] for word in words if word in bound]
        expected, result = list(function.parameters.values()), function.result
        call = functions.BuiltinCall(
            self, function.operator, arguments, expected, result, span, hint
        )
        expr = function.typing(call)
        if isinstance(expr, Operation):
            for overload in builtins.FUNCTIONS[name]:
                if overload.definition and overload.operator == expr.operator:
                    self.names.definitions[expr] = self._instantiate(overload, expr)
        return expr

    def _instantiate(self, function: builtins.Function, call: Operation) -> tree.Definition:
        """Typed in an empty ruleset, where no name can hide a built-in."""
        scope = Scope(Names(Ruleset(id="", title=""), self.scope.problems), self.scope.problems)
        scope.names.definitions = self.names.definitions
        parameters = tuple(
            scope.declare(Variable(word, operand.type, call.span, "let", operand))
            for word, operand in zip(function.parameters, call.operands, strict=True)
        )
        # Every part of a scalar with no text stands at the whole of its span.
        typer = ExpressionTyper(scope, Scalar("", call.span))
        return parameters, typer.check(parse_expression(function.definition), call.type)

    def _index(self, node: nodes.Index, span: Span) -> Expr:
        callee, _ = split_call(node.owner)
        word = word_of(callee)
        if isinstance(callee, nodes.Member) and callee.name.word in self.names.ruleset.tables:
            # A record's field may share its name with a table.
            is_character = self.infer(callee.owner).type is CHARACTER
            word = callee.name.word if is_character else ""
        if self.names.kinds.get(word) == "table" and word not in self.scope.locals:
            return calls.target(self, node, "table")
        owner = self.sequence(node.owner)
        if len(node.keys) > 1:
            fix = "give one key"
            raise problem("arguments", "only a table takes several keys", span, fix)
        key_type = owner.type.enum if isinstance(owner.type, PerType) else INT
        key = self.check(node.keys[0], UNKNOWN if owner.type is UNKNOWN else key_type)
        return Operation(types.item_of(owner.type) or UNKNOWN, span, "index", (owner, key))
