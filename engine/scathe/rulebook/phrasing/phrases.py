"""Typed expressions in English: tests as clauses, over the values of `NounPhrases`."""

from collections.abc import Sequence
from itertools import islice
from typing import assert_never

from scathe.rulebook.phrasing.grammar import CLAUSE, LOGIC, PHRASE, TEST, WORD, Phrase, within
from scathe.rulebook.phrasing.naming import words
from scathe.rulebook.phrasing.noun_phrases import THE_CHARACTER, NounPhrases, is_use_of
from scathe.rulebook.phrasing.parts_of_speech import article, as_predicate, is_adjective, is_plural
from scathe.rulebook.text import Styled, Text, joined, plain, quoted, runs
from scathe.semantics import tree, types
from scathe.semantics.flow.dependencies import CHOOSES, ROLLS, effects_of
from scathe.semantics.inference.builtins import BUILTINS, COMPARISONS
from scathe.semantics.tree import Expr, Variable

_LARGEST_SPELT_OUT = 14  # parts of a formula that is given in place of its name
_LARGEST_ARGUMENT = 2
_LARGEST_REPEATED = 6
_MOST_NESTED = 2


class Phrases(NounPhrases):
    _nested = 0  # formulas that are being spelt out

    def test(self, expr: Expr, holds: bool = True) -> Text:
        return self._test(expr, holds)[0]

    def occasion(self, test: Expr | None) -> Text:
        """When a term counts. A test of which member it is given needs no subject."""
        match test:
            case None:
                return []
            case (
                tree.Operation(operator="==", operands=[tree.Local(), tree.Literal() as members])
                | tree.Operation(
                    operator="in",
                    operands=[tree.Local(), tree.Operation(operator="list") as members],
                )
            ) if types.members_of(test.operands[0].type):
                return [" for ", *self.alternatives(members)]
        return [" when ", *self.test(test)]

    def being(self, conditions: Sequence[str], joint: str = " and ", holds: bool = True) -> Text:
        """What follows a subject that is in these conditions."""
        listed = self.names.links("conditions", conditions, joint)
        if all(is_adjective(link.text) for link in listed if isinstance(link, Styled)):
            return ["is " if holds else "is not ", *listed]
        noun = " conditions" if len(conditions) > 1 and joint == " and " else " condition"
        return ["has the " if holds else "does not have the ", *listed, noun]

    def _test(self, expr: Expr, holds: bool) -> Phrase:
        match expr:
            case tree.Literal():
                return ["always" if expr.value == holds else "never"], WORD
            case tree.Local(variable=variable) if variable in self._arguments:
                return self._test(self._arguments[variable], holds)
            case tree.Operation():
                return self._tested_operation(expr, holds)
            case tree.Holds():
                being = self.being([expr.name], holds=holds)
                return [*self.text(expr.owner, WORD), " ", *being], TEST
            case tree.Allowed():
                what: Text = [f"{article(expr.name)} “{words(expr.name)}” action"]
                if expr.name in self.program.actions:
                    what = [self.names.link("actions", expr.name)]
                may = " may take " if holds else " may not take "
                return [*self.text(expr.owner, WORD), may, *what], TEST
            case tree.Use(kind="choice"):
                return [*self.chooser(expr), f" says {_yes(holds)} to ", *self.question(expr)], TEST
            case tree.Use(kind="constant"):
                now = self.constant_value(expr.name)
                fact = " (which it is)" if now == _yes(holds) else " (which it is not)"
                state = f" is {'on' if holds else 'off'}{fact * bool(now)}"
                return ["the option ", *quoted([self._name(expr)]), state], TEST
            case tree.Use(kind="table"):
                return [*self.place(expr), f" is {_yes(holds)}"], TEST
            case tree.Member(owner=tree.Use(kind="table") as lookup):
                keys = joined((self.text(key, PHRASE) for key in lookup.keys), last=" and ")
                marked = f" is {'' if holds else 'not '}marked “{words(expr.name)}” in "
                return [*keys, marked, *self._owned(lookup)], TEST
            case tree.Use(kind="formula") if spelt_out := self._spelt_out(expr, holds):
                return spelt_out
            case tree.Shared():
                return [*quoted([self._name(expr)]), _applies(holds)], TEST
            case tree.Field() | tree.Member() | tree.Use():
                return self._flag(expr, holds), TEST
            case (
                tree.Local() | tree.Self() | tree.Level() | tree.Construct() | tree.Comprehension()
            ):
                return [*self.place(expr), _applies(holds)], TEST
            case _:
                assert_never(expr)

    def _flag(self, expr: tree.Named, holds: bool) -> Text:
        name, given, who = self._name(expr), self._given(expr), self.other(expr.owner)
        if not given and (predicate := as_predicate(name.text, holds)):
            verb, rest = predicate
            return [*(who or [THE_CHARACTER]), " ", f"{verb} ", name._replace(text=rest)]
        match expr:
            case tree.Field() | tree.Member():
                marked = "is marked " if holds else "is not marked "
                return [*(who or [THE_CHARACTER]), " ", marked, *quoted([name])]
        return [*quoted([name]), *given, _applies(holds), " to " * bool(who), *who]

    def _spelt_out(self, use: tree.Use, holds: bool) -> Phrase | None:
        """A short formula with inputs says more than its name, which is seldom a clause."""
        formula = self.program.formulas[use.name]
        given = {slot.variable: slot.default for slot in formula.inputs if slot.default}
        given |= {formula.inputs[at].variable: value for at, value in use.arguments}
        if (
            not given
            or self.other(use.owner)
            or effects_of(self.program, use) & {ROLLS, CHOOSES}
            or self._nested >= _MOST_NESTED
            or not _is_within(formula.value, _LARGEST_SPELT_OUT)
            or any(not _is_within(v, _LARGEST_ARGUMENT) for v in given.values())
        ):
            return None
        outer, self._arguments = self._arguments, self._arguments | given
        self._nested += 1
        phrase = self._test(formula.value, holds)
        self._nested -= 1
        self._arguments = outer
        return phrase

    def _tested_operation(self, expr: tree.Operation, holds: bool) -> Phrase:
        match expr.operator, expr.operands:
            case "not", [denied]:
                return self._test(denied, not holds)
            case "and" | "or", _:
                return self._chained(expr, holds), LOGIC
            case ">" | "==" | "!=", [
                tree.Operation(operator="count", operands=[items]),
                tree.Literal(value=0),
            ]:
                return self._exists(items, holds == (expr.operator != "=="))
            case operator, [left, right] if operator in COMPARISONS:
                said = operator if holds else COMPARISONS[operator].opposite
                return self._compared(said, left, right)
            case "any", [tree.Comprehension() as items]:
                return self._exists(items, holds, items.item)
            case "all", [tree.Comprehension() as items]:
                failing = tree.Operation(types.BOOL, expr.span, "not", (items.item,))
                return self._exists(items, not holds, failing)
            case "index", [whole, key] if types.members_of(key.type):
                flag = quoted(self.text(whole))
                return [*flag, _applies(holds), " to ", *self.text(key, WORD)], TEST
            case "if", [test, then, otherwise] if _is_within(test, _LARGEST_REPEATED):
                first = self._both((test, True), (then, holds))
                return [*first, " or ", *self._both((test, False), (otherwise, holds))], LOGIC
            case "if", [test, then, otherwise]:
                first = [*within(self._test(then, holds), LOGIC), " if ", *self.text(test, LOGIC)]
                return [*first, ", otherwise ", *self.test(otherwise, holds)], CLAUSE
        if denial := BUILTINS[expr.operator].denial:
            return self._worded(expr, "" if holds else denial)
        return [*within(self._operation(expr), PHRASE), f" is {_yes(holds)}"], TEST

    def _both(self, *tests: tuple[Expr, bool]) -> Text:
        return ["(", *_linked([within(self._test(*each), TEST) for each in tests], " and "), ")"]

    def _chained(self, expr: tree.Operation, holds: bool) -> Text:
        joint, other = (" and ", " or ") if (expr.operator == "and") == holds else (" or ", " and ")
        phrases = [self._test(part, holds) for part in tree.chain(expr, expr.operator)]
        clauses = []
        for at, (text, level) in enumerate(phrases, 1):
            # Nothing follows the last part, and a formula may be spelt out with the same joint.
            is_last = at == len(phrases) and level == CLAUSE and plain(text).startswith("there is ")
            is_alike = (
                level == LOGIC and other not in plain(text) and "there is " not in plain(text)
            )
            clauses.append(text if is_last or is_alike else within((text, level), TEST))
        return _linked(clauses, joint)

    def _compared(self, operator: str, left: Expr, right: Expr) -> Phrase:
        comparison = COMPARISONS[operator]
        verb = comparison.order if types.members_of(left.type) else comparison.sign
        if left.type is types.BOOL and left.parts() and right.parts():
            verb = "is the same as" if operator == "==" else "differs from"
        subject, other = (
            ["whether ", *self.text(side, TEST)]
            if side.type is types.BOOL and side.parts()
            else self.closed(side)
            for side in (left, right)
        )
        if left.type is types.INT and self._is_plural(left):
            verb = verb.replace("is", "are", 1)
        if operator == "!=" and right.type is types.CHARACTER and plain(other) == "nobody":
            verb, other = "is", ["somebody"]
        return [*subject, " ", f"{verb} ", *other], TEST

    def _is_plural(self, subject: Expr) -> bool:
        match subject:
            case ((tree.Named() | tree.Local()) as counted) | tree.Operation(
                operator="index", operands=[counted, _]
            ):
                noun = plain(self.place(counted))
                return is_plural(noun) and " for " not in noun
        return False

    def _exists(self, items: Expr, holds: bool, test: Expr | None = None) -> Phrase:
        match items:
            case tree.Comprehension(variable=variable) if test or items.where:
                one = self.drawn(variable, items.source, items.where, test)
                return [f"there is {article(plain(one)) if holds else 'no'} ", *one], CLAUSE
        some = "something" if holds else "nothing"
        return [f"there is {some} in ", *self.closed(items)], TEST

    def _such_that(self, variable: Variable, tests: Sequence[Expr | None]) -> Text:
        """Relative clauses where each test is about the item alone, as in "whose kind is …"."""
        parts = [part for test in filter(None, tests) for part in tree.chain(test, "and")]
        clauses = [runs(self.text(part, TEST if parts[1:] else LOGIC)) for part in parts]
        name = self.variable(variable)
        uses = sum(is_use_of(part, variable) for part in tree.walk(parts))
        if parts and uses == len(parts) and all(_is_about(name, each) for each in clauses):
            return [" ", *joined(map(_relative, clauses), " and ")]
        return [" for which ", *_linked([[*each] for each in clauses], " and ")] if parts else []


def _is_about(name: Styled, clause: list[Styled]) -> bool:
    return clause[0] == name and plain([*clause[1:3]]).startswith(("’s ", " is ", " has ", " can"))


def _relative(clause: list[Styled]) -> Text:
    _, after, *rest = clause
    return ["whose ", *rest] if after.text == "’s " else ["that", after, *rest]


def _linked(clauses: list[Text], joint: str) -> Text:
    """A subject is not repeated. It ends at the first run that is a lone space."""
    parts: list[Text] = []
    last: list[Styled] = []
    for clause in map(runs, clauses):
        length = next((at for at, run in enumerate(clause[:4]) if run.text == " "), 0)
        subject = clause[:length] if length and clause[0].text != "(" else []
        parts.append([*clause[length + 1 :]] if subject and subject == last else [*clause])
        # After a clause of several parts, the nearest subject may be another.
        last = [] if any(run.text in (" and ", " or ") for run in clause) else subject
    return joined(parts, joint)


def _is_within(expr: Expr, parts: int) -> bool:
    return not list(islice(tree.walk([expr]), parts, parts + 1))


def _applies(holds: bool) -> str:
    return " applies" if holds else " does not apply"


def _yes(holds: bool) -> str:
    return "yes" if holds else "no"
