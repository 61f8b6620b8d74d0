"""Model steps to typed steps."""

import re
from collections.abc import Iterable
from typing import assert_never

from scathe.diagnostics import ScatheError, problem
from scathe.model import steps as model
from scathe.model.written import Scalar, inline
from scathe.semantics import tree, types
from scathe.semantics.inference import calls, values
from scathe.semantics.inference.expressions import ExpressionTyper
from scathe.semantics.inference.fitting import faulty, require
from scathe.semantics.inference.plays import type_play
from scathe.semantics.inference.typer import split_call, word_of
from scathe.semantics.names import Scope
from scathe.semantics.tree import Expr, Field, Local, Steps, Variable
from scathe.semantics.types import BOOL, CHARACTER, INT, NOTHING, UNKNOWN, ListType, Type
from scathe.support.wording import with_article
from scathe.syntax import nodes
from scathe.syntax.parser import parse_assignment, parse_expression, parse_loop


def type_steps(scope: Scope, steps: Iterable[model.Step], returns: Type | None = None) -> Steps:
    """Declares the steps' own names in `scope`. `returns` is None outside an action."""
    typed = []
    for step in steps:
        try:
            typed.append(_step(scope, step, returns))
        except ScatheError as error:
            scope.problems.absorb(error)
            _excuse(scope, step)
    return tuple(typed)


def _excuse(scope: Scope, step: model.Step) -> None:
    """Declare what a faulty step would have, so that its uses are not faults too."""
    if not isinstance(step, model.Command):
        return
    name = step.result.text if step.result else ""
    if (text := inline(step.value)).startswith("let "):
        name = text[4:].partition("=")[0].strip()
    if name:
        scope.locals[name] = Variable(name, UNKNOWN, step.value.span, "let")


def _step(scope: Scope, step: model.Step, returns: Type | None) -> tree.Step:
    match step:
        case model.Branch():
            return tree.Branch(step.verb, tuple(_case(scope, case, returns) for case in step.cases))
        case model.Loop(verb="change"):
            return _change(scope, step, returns)
        case model.Loop(verb="at_once"):
            return _at_once(scope, step, returns)
        case model.Loop(verb="while"):
            inner = scope.child()
            inner.looping = True
            test = values.expression(scope, step.header, BOOL)
            return tree.While(test, type_steps(inner, step.steps, returns))
        case model.Loop():
            inner = scope.child()
            header = ExpressionTyper(inner, step.header).loop(
                values.parsed(step.header, parse_loop)
            )
            inner.looping = True
            return tree.Loop(*header, type_steps(inner, step.steps, returns))
        case model.Command():
            return _command(scope, step, returns)
        case _:
            assert_never(step)


def _at_once(scope: Scope, step: model.Loop, returns: Type | None) -> tree.Step:
    typed = [(own, each.span) for each in step.steps for own in type_steps(scope, [each], returns)]
    if len(typed) == len(step.steps) < 2 and not any(tree.secret_loop(own) for own, _ in typed):
        fix = "list a step for each chooser, or one for several, as in 'call: everyone.declare'"
        scope.problems.error("at-once", "'at_once' needs two steps or more", step.header.span, fix)
    return tree.AtOnce(tuple(own for own, _ in typed), tuple(span for _, span in typed))


def _change(scope: Scope, step: model.Loop, returns: Type | None) -> tree.Step:
    """A loop that writes through to one item: the first that equals a name's value."""
    node, inner = values.parsed(step.header, parse_loop), scope.child()
    typer = ExpressionTyper(inner, step.header)
    word, span = node.variable.word, typer.span(node.variable)
    if not (chosen := scope.locals.get(word)):
        fix = scope.names.suggest(word, scope.locals, f"pick the item first, with 'let {word} = …'")
        raise problem("unknown-name", f"no input or 'let' is called '{word}'", span, fix)
    chosen.read = True
    if node.where or node.order:
        fix = f"move the rest to 'let {word} = first(…)', or use 'for' to change them all"
        raise problem("syntax", "'change' takes just a name and its list", step.header.span, fix)
    member, source, _ = typer.loop(node)
    if member.role != "listed" and source.type is not UNKNOWN:
        fix = "name a field that is a list, as in 'w in wounds'"
        raise problem("type-mismatch", "'change' needs a list on the sheet", source.span, fix)
    wanted = require(scope, Local(chosen.type, span, chosen), member.type)
    is_it = tree.Operation(BOOL, step.header.span, "==", (Local(member.type, span, member), wanted))
    steps = type_steps(inner, step.steps, returns)
    member.read = member.written = True
    chosen.written |= chosen.role in ("input", "let")
    return tree.Loop(member, source, is_it, steps, chosen)


def _case(scope: Scope, case: model.Case, returns: Type | None) -> tree.Case:
    test = values.expression(scope, case.test, BOOL) if case.test else None
    return tree.Case(test, type_steps(scope.child(), case.steps, returns), case.span)


def _command(scope: Scope, step: model.Command, returns: Type | None) -> tree.Step:
    if step.verb == "return":
        return _return(scope, step, returns)
    if step.verb == "cancel":
        return _cancel(scope, step)
    text = step.value
    assert isinstance(text, Scalar)
    if step.verb == "assign":
        return _assignment(scope, text)
    if step.verb == "say":
        return tree.Say(values.template(scope, text), text.span)
    if step.verb == "expect":
        return tree.Expect(values.expression(scope, text, BOOL))
    typer, node = ExpressionTyper(scope, text), values.parsed(text, parse_expression)
    if step.verb == "play":
        return type_play(typer, node, step.result)
    match split_call(node)[0]:
        case nodes.Member(owner=nodes.Name(word=word) as owner):
            is_group = word in scope.locals and scope.locals[word].role == "group"
            if is_group or (word in ("everyone", *tree.BY_SIDE) and not typer.is_declared(word)):
                return _for_everyone(typer, owner, node, step)
    return _run(typer, node, step) if step.verb in ("call", "roll") else _signal(typer, node, step)


def _for_everyone(
    typer: ExpressionTyper, owner: nodes.Name, node: nodes.Node, step: model.Command
) -> tree.Step:
    """`everyone.name` is a loop, in whose one step `everyone` is each character in turn.

    So is the same with the name of a group or a side, and with `allies` and `enemies`.
    """
    cast = typer.infer(owner)
    member = Variable("character", CHARACTER, cast.span, "member")
    inner = ExpressionTyper(typer.scope.child(), typer.scalar)
    inner.scope.locals[owner.word] = member
    if step.result:
        raise problem(
            "return", "each character has a result of its own", step.result.span, "use 'for'"
        )
    each = _run(inner, node, step) if step.verb in ("call", "roll") else _signal(inner, node, step)
    return tree.Loop(member, cast, None, (each,))


def _signal(typer: ExpressionTyper, node: nodes.Node, step: model.Command) -> tree.Step:
    scope = typer.scope
    who, name, span = typer.reference(node)
    ruleset = scope.names.ruleset
    if step.verb == "emit":
        if name not in ruleset.events:
            raise scope.unknown("event", name, span, ruleset.events)
    else:
        require_stored(scope, Scalar(name, span), f"'{step.verb}'")
    scope.names.used.add(name)
    if step.lasts and len(ruleset.conditions[name].lasts) != 1:
        message = f"'{name}' must count one event before a step can say how long it lasts"
        fix = "give the condition its usual time, as in 'lasts: {turn_end: 1}'"
        raise problem("missing-key", message, step.lasts.span, fix)
    if step.level:
        scope.require_levels(name, step.level.span)
    lasts, level = (
        values.expression(scope, count, INT) if count else None
        for count in (step.lasts, step.level)
    )
    return tree.Signal(step.verb, who, name, step.value.span, lasts, level)


def require_stored(scope: Scope, name: Scalar, user: str) -> None:
    conditions = scope.names.ruleset.conditions
    if name.text not in conditions:
        raise scope.unknown("condition", name.text, name.span, conditions)
    if conditions[name.text].test:
        message = f"'{name.text}' is computed by its 'while', so {user} cannot set it"
        fix = "change what its 'while' tests, or gain another condition that 'implies' it"
        raise problem("computed-condition", message, name.span, fix)


def _cancel(scope: Scope, step: model.Command) -> tree.Step:
    type_, span = scope.cancelling, step.value.span
    if type_ is None:
        fix = "put it under a condition's 'before'; an action ends itself with 'return'"
        raise problem("return", "there is no action to cancel here", span, fix)
    if type_ is NOTHING:
        return tree.Return(None, cancels=True)
    scope.names.has_nobody |= type_ not in (INT, BOOL)
    return tree.Return(tree.Literal(type_, span, types.blank_value(type_)), cancels=True)


def _return(scope: Scope, step: model.Command, returns: Type | None) -> tree.Step:
    span = step.value.span
    is_bare = not inline(step.value)
    if returns is None:
        fix = "write 'cancel' to end the action" if scope.cancelling else "use 'if' to skip steps"
        raise problem("return", "only an action can 'return'", span, fix)
    if returns is NOTHING and not is_bare:
        fix = "add 'returns:' and a type to the action"
        raise problem("return", "this action declares no result", span, fix)
    if returns is not NOTHING and is_bare:
        scope.problems.error("return", "a result is needed here", span, "write 'return: value'")
    return tree.Return(None if is_bare else values.expression(scope, step.value, returns))


def _run(typer: ExpressionTyper, node: nodes.Node, step: model.Command) -> tree.Step:
    use = calls.target(typer, node, "action" if step.verb == "call" else "table")
    if step.result is None:
        return tree.Run(use, None)
    if use.type is NOTHING:
        fix = f"remove 'as', or give '{use.name}' a 'returns'"
        raise problem("return", f"'{use.name}' has no result to name", step.result.span, fix)
    variable = Variable(step.result.text, use.type, step.result.span, "let")
    return tree.Run(use, typer.scope.declare(variable))


def _assignment(scope: Scope, text: Scalar) -> tree.Step:
    typer = ExpressionTyper(scope, text)
    target, operator, node = values.parsed(text, parse_assignment)
    if swapped := re.search(
        r"(?<![=<>!+-])(?:(?<= )=[+-]|=[+-](?= ))", text.text[: node.start + 2]
    ):
        sign = swapped[0][1]
        fix = f"write '{sign}=' to change it, or '= {sign}' with a space to set it"
        raise problem("syntax", f"'={sign}' could mean two things", text.part(*swapped.span()), fix)
    word, span = word_of(target), typer.span(target)
    if word and operator == "=" and not _is_known(typer, word):
        known = [*scope.names.ruleset.fields, *scope.locals]
        scope.locals[word] = Variable(word, UNKNOWN, span, "let", read=True)
        fix = scope.names.suggest(word, known, f"write 'let {word} = …' to name a new value")
        raise problem("unknown-name", f"nothing is called '{word}'", span, fix)
    if operator == "let":
        value = typer.infer(node)
        if value.type == ListType(NOTHING):
            fix = "start it from a list that shows its type, such as '[x for x in … where false]'"
            raise problem(
                "type-mismatch", "an empty list does not show what it holds", value.span, fix
            )
        variable = Variable(word, value.type, span, "let", value)
        return tree.Let(scope.declare(variable), value)
    place = _place(typer, target)
    if operator == "=" or place.type is UNKNOWN:
        return tree.Assign(place, "=", typer.check(node, place.type))
    if isinstance(place.type, ListType) and operator != "*=":
        value = typer.infer(node, place.type if isinstance(node, nodes.List) else place.type.item)
        if operator == "+=" and isinstance(value.type, ListType):
            return tree.Assign(place, "extend", require(scope, value, place.type))
        verb = "append" if operator == "+=" else "remove"
        return tree.Assign(place, verb, require(scope, value, place.type.item))
    if not types.is_numeric(place.type):
        fix = "write 'x = shift(x, 1)'" if types.members_of(place.type) else "use '='"
        if place.type is types.DICE:
            fix = f"write '{span.text} = {span.text} {operator[0]} …'"
        if isinstance(place.type, types.PerType):
            fix = f"pick one, as in '…[{place.type.enum.members[0]}]'"
        message = f"'{operator}' does not work on {types.describe(place.type)}"
        raise problem("type-mismatch", message, place.span, fix)
    return tree.Assign(place, operator[0], typer.check(node, place.type))


def _is_known(typer: ExpressionTyper, word: str) -> bool:
    return typer.is_declared(word) or word in typer.names.ruleset.broken


def _place(typer: ExpressionTyper, node: nodes.Node) -> Expr:
    named = typer.scope.locals.get(word_of(node))
    was_read = named is None or named.read
    place = typer.place(node)
    root = tree.root_of(place)
    message, fix = "this cannot be changed", "change a sheet field, an input or a 'let' name"
    match root:
        case _ if root.type is UNKNOWN:
            return faulty(place.span)
        case Field():
            return place
        case Local(variable=Variable(role="input" | "let" | "listed") as variable):
            variable.written = True
            # Changing a copy is no use unless it is read afterwards.
            is_copy = root is not place and variable.role == "let"
            variable.read = variable.role == "listed" or (was_read and not is_copy)
            variable.read |= is_copy and typer.scope.looping
            return place
        case Local(variable=variable):
            message = f"'{variable.name}' cannot be changed here"
            if variable.role == "member":
                fix = (
                    "only a loop straight over a list on the sheet can change its members, "
                    f"or 'change: {variable.name} in' that list"
                )
        case tree.Holds(name=name):
            message, fix = f"'{name}' is a condition", f"write 'gain: {name}' or 'lose: {name}'"
        case tree.Level(name=name):
            message = f"the level of '{name}' changes only when it is gained or lost"
            fix = f"write '{{gain: {name}, level: 1}}' or '{{lose: {name}, level: 1}}'"
        case tree.Use(name=name, kind=kind):
            message = f"'{name}' is {with_article(kind)}, so play cannot change it"
            fix = "move it to 'sheet', or change what it is worked out from"
    raise problem("type-mismatch", message, place.span, fix)


def always_returns(steps: Steps) -> bool:
    return any(map(_returns, steps))


def _returns(step: tree.Step) -> bool:
    match step:
        case tree.Branch(cases=cases):
            return cases[-1].test is None and all(always_returns(case.steps) for case in cases)
        case tree.While(test=tree.Literal(value=True)):  # it has no other way out
            return True
    return isinstance(step, tree.Return)
