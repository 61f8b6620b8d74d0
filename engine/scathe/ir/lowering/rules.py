"""Lowering formulas, modifiers, choices, actions and triggers, each to one function."""

from collections.abc import Iterator
from contextlib import contextmanager

from scathe.diagnostics import Diagnostic
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering.assignment import refuse_outside
from scathe.ir.lowering.sides import own_defaults
from scathe.ir.lowering.steps import Body
from scathe.ir.ops import ABSENT, ONE, TRUE, ZERO, Const, Var
from scathe.ir.slots import SlotKey
from scathe.model import ruleset as model
from scathe.semantics import tree
from scathe.semantics.program import Action, Table
from scathe.semantics.tree import Slot
from scathe.semantics.types import CHARACTER, INT, NOTHING
from scathe.support.wording import shortened

_STACKING = {"sum": p.ADD, "highest": p.HIGHEST, "lowest": p.LOWEST}


def declare_inputs(body: Body, slots: tuple[Slot, ...]) -> list[Var]:
    body.locals |= {slot.variable: body.parameter(slot.variable.type) for slot in slots}
    return [body.locals[slot.variable] for slot in slots]


def complete_inputs(body: Body, slots: tuple[Slot, ...]) -> None:
    """Fill in defaults, and check bounds. An input that was not given arrives absent."""
    for slot in slots:
        given = body.locals[slot.variable]
        if slot.default:
            with body.when(body.test(p.IS_ABSENT, given)):
                body.set(given, body.value(slot.default))
        refuse_outside(body, slot, given)


def write_constant(body: Body, name: str) -> None:
    value = body.program.constants[name].default
    assert value
    body.give(body.value(value))


def write_formula(body: Body, name: str) -> None:
    formula = body.program.formulas[name]
    declare_inputs(body, formula.inputs)
    complete_inputs(body, formula.inputs)
    body.give(body.value(formula.value))


def write_modifier(body: Body, name: str) -> None:
    modifier = body.program.modifiers[name]
    declare_inputs(body, modifier.inputs)
    complete_inputs(body, modifier.inputs)
    stack = modifier.entry.stack
    total = body.new(ZERO if stack == "sum" else ABSENT, modifier.type)
    # Of each kind, the highest bonus and the lowest penalty.
    kinds = dict.fromkeys(term.kind for term in modifier.terms if term.kind)
    best = {(kind, end): body.new(ZERO, modifier.type) for kind in kinds for end in (p.MAX, p.MIN)}
    for term in modifier.terms:
        with body.when(body.holds(term.condition, body.me) if term.condition else TRUE):
            mark = body.mark()
            with body.when(body.condition(term.when)) as skipping:
                value = body.value(term.value)
                for way in (p.MAX, p.MIN) if term.kind else (_STACKING[stack],):
                    body.accumulate(best.get((term.kind, way), total), way, value)
                body.trace("term", Const(term), mark, value)
            with body.into(skipping):
                body.trace("term", Const(term), mark, ABSENT)
    for counted in best.values():
        body.accumulate(total, p.ADD, counted)
    if stack != "sum":
        with body.when(body.test(p.IS_ABSENT, total)):
            body.set(total, ZERO)
    body.give(total)


def write_choice(body: Body, name: str) -> None:
    choice = body.program.choices[name]
    inputs = declare_inputs(body, choice.inputs)
    complete_inputs(body, choice.inputs)
    quoted = [body.silent(part) for part in tree.placeholders(choice.ask)]
    options = body.silent(choice.options) if choice.options else ABSENT
    if choice.type is CHARACTER and not choice.options and not body.unit.traced:
        options = body.everyone()
    operands = options, *quoted, *body.passing(body.me, *inputs)
    body.result, default = Var(choice.type), body.unit.function("default", name)
    about = choice, len(quoted), body.unit.staging
    body.emit(ops.Choose((body.result,), operands, (), *about, callee=default))


def write_default(body: Body, name: str) -> None:
    choice = body.program.choices[name]
    declare_inputs(body, choice.inputs)
    body.result, rest = Var(choice.type), body.block
    for is_own, default in own_defaults(body, choice):
        with body.into(rest), body.when(is_own) as rest:
            body.give(body.value(default))
    with body.into(rest):
        body.give(body.value(choice.default))


@contextmanager
def within_depth(body: Body, rule: Action | Table) -> Iterator[None]:
    if rule.entry.depth is None:
        yield
        return
    depth, most = SlotKey("depth", rule.entry.name), Const(rule.entry.depth, INT)
    with body.when(body.test(p.AT_MOST, body.load(depth), most)) as skipping:
        body.change(depth, body.me, p.ADD, ONE)
        yield
        body.change(depth, body.me, p.SUBTRACT, ONE)
    with body.into(skipping):
        if body.result:
            body.give(ABSENT)
        body.event("skip", rule)
        for flag in body.unit.flags("skipped", rule.entry.name):
            body.write(flag, TRUE)


def write_action(body: Body, name: str) -> None:
    program, action = body.program, body.program.actions[name]
    inputs, refused = declare_inputs(body, action.inputs), f"{action.entry.label} is refused: "
    body.result = None if action.type is NOTHING else Var(action.type)
    with within_depth(body, action):
        complete_inputs(body, action.inputs)
        body.event("action", action, *inputs, opens=True)
        for condition, tag in program.forbidding(name):
            barring = program.ruleset.conditions[condition]
            message, fix = refused + forbids_text(barring, tag), _way_out(barring, name)
            failure = Diagnostic("refused", message, barring.span, fix)
            body.fail_if(body.holds(condition, body.me), failure)
        for test, written in zip(action.requires, action.entry.requires, strict=True):
            message = refused + requires_text(test, written.refusal)
            body.require(test, Diagnostic("refused", message, test.span))
        body.action_steps(action.steps)
        body.trace("close")


def _way_out(condition: model.Condition, action: str) -> str:
    ways = [
        f"it holds while {shortened(condition.test.text, 100)}"
        if condition.test
        else f"end '{condition.name}' first",
        f"a rule can test allowed({action}) before it calls, or allowed(who.{action}) for another",
    ]
    if not condition.can_act:
        ways.append(f"if it may happen even so, add '{action}' to the condition's 'allows'")
    return "; ".join(ways)


def forbids_text(condition: model.Condition, tag: str) -> str:
    return f"{condition.label} forbids '{tag}'"


def requires_text(test: tree.Expr, refusal: str) -> str:
    return refusal or f"it requires {shortened(test.span.text, 200)}"


def write_trigger(body: Body, name: str, moment: str) -> None:
    condition = body.program.conditions[name]
    body.cascade = next(t.moment.span for t in condition.entry.triggers if t.moment.text == moment)
    body.event("trigger", condition, Const(moment), opens=True)
    body.steps(condition.triggers[moment])
    body.trace("close")
