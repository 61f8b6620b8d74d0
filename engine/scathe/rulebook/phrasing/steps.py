"""Steps as nested prose."""

from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from scathe.rulebook.document import Item
from scathe.rulebook.phrasing.grammar import PHRASE, PRODUCT
from scathe.rulebook.phrasing.noun_phrases import is_use_of
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import Text, capital, joined, plain, sentence
from scathe.semantics import tree
from scathe.semantics.tree import Step, Steps
from scathe.semantics.types import BOOL, INT
from scathe.support.wording import spoken

_LONGEST_LINE = 150  # past this, the steps under a heading get a line each
_AS_MANY = "as many levels as "
_ASSIGNMENTS = {
    "+": ("add ", " to ", "increase "),
    "-": ("subtract ", " from ", "reduce "),
    "append": ("add ", " to ", ""),
    "extend": ("add ", " to ", ""),
    "remove": ("remove ", " from ", ""),
}


def procedure(phrases: Phrases, steps: Steps) -> list[Item]:
    """An item for each step, except that conditions gained or lost together share one."""
    return [
        item if item.children else item._replace(text=sentence(item.text))
        for item in _clauses(phrases, steps)
    ]


def headed(phrases: Phrases, head: Text, steps: Steps) -> Item:
    """`head`, and then its steps: on the same line if they are few and plain."""
    if not any(map(tree.blocks_of, steps)) and (
        len(steps) < 2 or not any(map(_names_a_value, steps))
    ):
        clauses = [item.text for item in _clauses(phrases, steps)] or [["nothing happens"]]
        line = [*head, ": ", *joined(clauses, "; ")]
        if len(clauses) == 1 or len(plain(line)) <= _LONGEST_LINE:
            return Item(sentence(line))
    return Item(capital([*head, ":"]), procedure(phrases, steps))


def _names_a_value(step: Step) -> bool:
    match step:
        case tree.Let() | tree.Run(result=tree.Variable()):
            return True
    return False


def _clauses(phrases: Phrases, steps: Steps) -> Iterator[Item]:
    for verb, run in groupby(steps, lambda step: _own_signal(step)[0]):
        if verb:
            names = (_own_signal(step)[1] for step in run)
            yield Item([f"{verb} ", *phrases.names.links("conditions", names)])
        else:
            yield from (item for step in run for item in _step(phrases, step))


def _own_signal(step: Step) -> tuple[str, str]:
    match step:
        case tree.Signal(verb="gain" | "lose", who=tree.Self(), lasts=None, level=None):
            return step.verb, step.name
    return "", ""


def _step(phrases: Phrases, step: Step) -> list[Item]:
    text: Text
    match step:
        case tree.Branch():
            return list(_branch(phrases, step))
        case tree.Loop():
            return [headed(phrases, _loop_head(phrases, step), step.steps)]
        case tree.While(test, steps):
            return [headed(phrases, ["for as long as ", *phrases.test(test)], steps)]
        case tree.AtOnce(steps):
            head = "at the same time and in secret, showing the answers only when all are in:"
            return [Item(capital([head]), procedure(phrases, steps))]
        case tree.Play():
            text = [f"play “{spoken(step.name)}” to its end"]
            text += [", and call its report ", phrases.variable(step.result)] if step.result else []
        case tree.Let(variable, value):
            text = [*_obtain(phrases, value), phrases.variable(variable)]
        case tree.Assign():
            text = _assignment(phrases, step)
        case tree.Run():
            text = _run(phrases, step)
        case tree.Signal():
            text = _signal(phrases, step)
        case tree.Return(cancels=True):
            text = ["the action is cancelled"]
        case tree.Return(value):
            result = value and ["; the result is ", *phrases.answer(value, "whether ")]
            text = ["stop here", *(result or [])]
        case tree.Say(template):
            text = ["say “", *phrases.template(template), "”"]
        case tree.Expect(test):
            text = ["it must be true that ", *phrases.test(test)]
        case _:
            assert_never(step)
    return [Item(text)]


def _branch(phrases: Phrases, step: tree.Branch) -> Iterator[Item]:
    for at, case in enumerate(step.cases):
        if case.test:
            head = ["otherwise, if " if at else "if ", *phrases.test(case.test)]
            yield headed(phrases, head, case.steps)
        elif case.steps:
            yield headed(phrases, ["otherwise" if at else "always"], case.steps)


def _obtain(phrases: Phrases, value: tree.Expr) -> Text:
    """The words before the name that a value is given."""
    match value:
        case tree.Operation(operator="roll", operands=[dice]):
            return ["roll ", *phrases.text(dice), " and call it "]
        case tree.Operation(operator="faces" | "symbols" as kind, operands=[dice]):
            return ["roll ", *phrases.text(dice), f", and call the {kind} "]
        case tree.Use(kind="choice"):
            asked = [*phrases.chooser(value), " ", *phrases.question(value)]
            return ["ask ", *asked, " and call the answer "]
        case tree.Literal():
            return ["start with ", *phrases.text(value), " as "]
        case tree.Local() | tree.Field() if value.type is not BOOL:
            return ["make a copy of ", *phrases.text(value), " and call it "]
        case tree.Comprehension():
            return ["list ", *phrases.text(value), ", and call that "]
        case tree.Construct():
            return ["write down ", *phrases.text(value), ", and call that "]
    return [*phrases.answer(value, "note whether ", "work out "), ", and call that "]


def _assignment(phrases: Phrases, step: tree.Assign) -> Text:
    place, value = phrases.place(step.place), step.value
    if step.operator == "=":
        return ["set ", *place, " to ", *phrases.answer(value, "whether ")]
    if step.operator == "*":
        return ["multiply ", *place, " by ", *phrases.text(value)]
    verb, preposition, other_verb = _ASSIGNMENTS[step.operator]
    if other_verb and (tree.operator_of(value) not in ("", "roll")):
        return [other_verb, *place, " by ", *phrases.text(value)]
    return [verb, *phrases.closed(value), preposition, *place]


def _loop_head(phrases: Phrases, loop: tree.Loop) -> Text:
    if loop.chosen:
        member, source = phrases.variable(loop.variable), phrases.text(loop.source, PHRASE)
        return ["change that same ", member, " in ", *source]
    match loop.source:
        case tree.Operation(operator="..", operands=(tree.Literal(value=1) as one, times)):
            inner = tree.walk(tree.expressions_in(loop.steps))
            if one.type is INT and not (
                loop.where or any(is_use_of(e, loop.variable) for e in inner)
            ):
                return ["do this ", *phrases.times(times)]
    return ["for each ", *phrases.drawn(loop.variable, loop.source, loop.where)]


def _signal(phrases: Phrases, step: tree.Signal) -> Text:
    who = phrases.other(step.who, PHRASE)
    if step.verb == "emit":
        return ["trigger ", *phrases.names.event(step.name), " for " * bool(who), *who]
    verb = f" {step.verb}s " if who else f"{step.verb} "
    text: Text = [*who, verb, phrases.names.link("conditions", step.name)]
    if step.level:
        levels = phrases.program.conditions[step.name].entry.levels
        if step.verb == "gain" and levels and levels.stack == "highest":
            text += [" at level ", *phrases.text(step.level, PRODUCT)]
        else:
            count, *rest = some_levels(phrases, step.level)
            if count == _AS_MANY:
                text[-1:] = ["as many levels of ", text[-1], " as ", *rest]
            else:
                text[-1:-1] = [count, *rest, " of "]
    if step.lasts is None:
        return text
    (moment,) = phrases.program.conditions[step.name].lasts
    return [*text, " until ", *has_come(phrases, moment, step.lasts)]


def has_come(phrases: Phrases, event: str, count: tree.Expr) -> Text:
    return [*phrases.names.event(event), " has come ", *phrases.times(count)]


def some_levels(phrases: Phrases, count: tree.Expr) -> Text:
    text = phrases.text(count, PRODUCT)
    if not plain(text)[0].isdigit():
        return [_AS_MANY, *text]
    return [*text, " level" if plain(text) == "1" else " levels"]


def _run(phrases: Phrases, step: tree.Run) -> Text:
    use = step.use
    verb = "resolve"
    if use.kind == "table":
        is_rolled = phrases.program.tables[use.name].entry.roll and not use.keys
        verb = "roll on" if is_rolled else "apply"
    who = phrases.other(use.owner, PHRASE)
    link = phrases.names.link(f"{use.kind}s", use.name)
    text: Text = [*(["have ", *who, " "] if who else []), f"{verb} ", link]
    text += [*phrases.arguments(use), *phrases.keys(use)]
    if step.result:
        name = phrases.variable(step.result)
        text += [", and note the " if name.text == "result" else ", and call the result ", name]
    return text
