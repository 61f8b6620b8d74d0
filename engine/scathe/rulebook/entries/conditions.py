"""A condition as how it starts, its effect and how it ends, gathered from the whole ruleset."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scathe.model.written import Scalar
from scathe.rulebook.document import Facts, Item, facts, lines
from scathe.rulebook.entries.modifiers import term_as_effect
from scathe.rulebook.entries.tables import row_keys
from scathe.rulebook.phrasing.grammar import PHRASE, SUM
from scathe.rulebook.phrasing.naming import words
from scathe.rulebook.phrasing.noun_phrases import THE_CHARACTER
from scathe.rulebook.phrasing.parts_of_speech import ordinal
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.phrasing.steps import has_come, headed, some_levels
from scathe.rulebook.text import Text, joined, plain
from scathe.semantics import tree
from scathe.semantics.flow.usage import named_in
from scathe.semantics.program import Condition, Modifier, Term
from scathe.semantics.tree import Expr, Steps

_MOMENTS = {"gained": "begins", "lost": "ends", "expired": "runs out"}
_MOST_ROWS = 8


class _Cause(NamedTuple):
    """What gains or loses a condition: a rule, or else the trigger of a condition at a moment."""

    rule: Text
    held: str = ""
    moment: str = ""
    is_sure: bool = False
    lasts: Expr | None = None  # in place of the condition's own count
    rows: Sequence[str] = ()  # if the rule is a table


_Signal = tuple[str, str, Expr | None]  # gain, lose or emit; what; and for how long


def _signals(steps: Steps) -> list[_Signal]:
    found = tree.steps_of(tree.Signal, steps)
    return list(dict.fromkeys((step.verb, step.name, step.lasts) for step in found))


class Conditions:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.names = phrases.names
        self.terms: dict[str, list[tuple[Modifier, Term]]] = defaultdict(list)
        self._causes: dict[tuple[str, str], list[_Cause]] = defaultdict(list)
        for cause, (verb, name, lasts) in self._rules():
            self._causes[verb, name].append(cause._replace(lasts=lasts))
        for modifier in phrases.program.modifiers.values():
            for term in modifier.terms:
                if term.condition:
                    self.terms[term.condition].append((modifier, term))
        self._refused: dict[str, list[str]] = defaultdict(list)
        for name, action in phrases.program.actions.items():
            for test in (part for each in action.requires for part in tree.chain(each, "and")):
                match test:
                    case tree.Operation(
                        operator="not", operands=[tree.Holds(owner=tree.Self()) as held]
                    ):
                        self._refused[held.name].append(name)

    def facts(self, condition: Condition) -> list[Facts]:
        name, phrases = condition.entry.name, self.phrases
        effects = lines(*self._limits(condition))
        for modifier, term in self.terms[name]:
            text = [*term_as_effect(phrases, modifier, term), *self.names.described(term.entry)]
            effects.append(Item(text, notes=self.names.assumption(term.entry)))
        effects += (headed(phrases, *each) for each in self._procedures(condition))
        return facts(
            ("How it starts", lines(*self._starts(condition))),
            ("Effect", effects or lines(["none of its own"])),
            ("How it ends", lines(*self._ends(condition))),
            ("See also", lines(joined(self._readers[name]))),
        )

    @cached_property
    def _readers(self) -> dict[str, list[Text]]:
        """The rules that test each condition."""
        program = self.phrases.program
        readers: dict[str, list[Text]] = defaultdict(list)
        for section in ("actions", "tables", "conditions", "modifiers", "formulas"):
            for name, rule in getattr(program, section).items():
                for held in named_in(program.contents.of[rule.entry]):
                    if held in program.conditions and held != name:
                        readers[held].append([self.names.link(section, name)])
        return readers

    def _rules(self) -> Iterator[tuple[_Cause, _Signal]]:
        program = self.phrases.program
        for name, action in program.actions.items():
            cause = _Cause([self.names.link("actions", name)])
            yield from ((cause, signal) for signal in _signals(action.steps))
        for name, table in program.tables.items():
            rows = defaultdict(list)
            for row, keys in zip(table.rows, row_keys(self.phrases, table), strict=True):
                for signal in _signals(row.steps):
                    rows[signal].append(" / ".join(keys))
            for signal, labels in rows.items():
                yield _Cause([self.names.link("tables", name)], rows=labels), signal
        for name, condition in program.conditions.items():
            for moment, steps in condition.triggers.items():
                sure = _sure_signals(steps)
                for signal in _signals(steps):
                    yield _Cause([], name, moment, signal[:2] in sure), signal

    def _moment(self, moment: str, held: Sequence[str] = ()) -> Text:
        """When a trigger of these conditions runs. Without any, it is that of the one at hand."""
        if moment in _MOMENTS:
            links = self.names.links("conditions", held, " or ")
            return ["when ", *(links or ["it"]), f" {_MOMENTS[moment]}"]
        during = [" while ", *self._is(held)] if held else []
        return ["at ", *self.names.event(moment), *during]

    def _procedures(self, condition: Condition) -> Iterator[tuple[Text, Steps]]:
        """Its steps before actions and its triggers, each with when it runs."""
        for word, steps in condition.before.items():
            if word in self.phrases.program.names.tags:
                yield [f"before any “{words(word)}” action"], steps
            else:
                yield ["before ", self.names.link("actions", word)], steps
        yield from ((self._moment(moment), steps) for moment, steps in condition.triggers.items())

    def _is(self, conditions: Sequence[str], holds: bool = True) -> Text:
        return [f"{THE_CHARACTER} ", *self.phrases.being(conditions, " or ", holds)]

    def _through(self, causes: list[_Cause], name: str) -> list[Text]:
        rules = _rules_among(causes)
        moments: dict[tuple[str, bool, bool], dict[str, None]] = defaultdict(dict)
        for cause in causes:
            if cause.held:
                moments[cause.moment, cause.is_sure, cause.held == name][cause.held] = None
        through: list[Text] = [["through ", *joined(rules, last=" or ")]] if rules else []
        return through + [
            ["" if is_sure else "possibly ", *self._moment(moment, [] if is_own else list(held))]
            for (moment, is_sure, is_own), held in moments.items()
        ]

    def _starts(self, condition: Condition) -> list[Text]:
        name = condition.entry.name
        starts = self._through(self._causes["gain", name], name)
        if condition.test:
            starts.append(["when ", *self.phrases.test(condition.test)])
        if condition.implied_by:
            starts.append(["when ", *self._is(condition.implied_by)])
        return starts or [["when the GM gives it"]]

    def _ends(self, condition: Condition) -> list[Text]:
        name = condition.entry.name
        gains = self._causes["gain", name]
        ends = self._durations(condition, gains)
        ends += [["gaining it again never shortens that"]] * condition.entry.keeps_longer
        ends += [["when it has faded to level 0"]] * bool(condition.fades)
        ends += self._through(self._causes["lose", name], name)
        if condition.test:
            ends.append(["when ", *self.phrases.test(condition.test, holds=False)])
        elif condition.implied_by and not gains:
            return [["when ", *self._is(condition.implied_by, holds=False)]]
        if condition.implied_by:
            first: list[Text] = ends or [["once it is gained, no rule here ends it"]]
            return [*first, ["it cannot end while ", *self._is(condition.implied_by)]]
        return ends or [["no rule here ends it"]]

    def _durations(self, condition: Condition, gains: list[_Cause]) -> list[Text]:
        """A rule that gives its own count is named. The usual count may never be used."""
        own: dict[str, tuple[Text, list[_Cause]]] = {}
        for cause in gains:
            for event in condition.lasts if cause.lasts else ():
                assert cause.lasts
                text = self._duration(event, cause.lasts)
                own.setdefault(plain(text), (text, []))[1].append(cause)
        found: list[Text] = [
            [*text, ", if it was gained ", *joined(self._through(causes, ""), " or ")]
            for text, causes in own.values()
        ]
        if not gains or any(cause.lasts is None for cause in gains):
            otherwise = "otherwise, " * bool(found)
            found += ([otherwise, *self._duration(*each)] for each in condition.lasts.items())
        return found

    def _duration(self, event: str, count: Expr) -> Text:
        if nth := ordinal(plain(self.phrases.text(count, SUM))):
            return [f"at the {nth} ", *self.names.event(event)]
        return ["when ", *has_come(self.phrases, event, count)]

    def _limits(self, condition: Condition) -> list[Text]:
        """Its levels, the conditions that come with it, and the actions that it rules out."""
        entry = condition.entry
        found = self._levels(condition)
        if entry.implies:
            verb, *rest = self.phrases.being([name.text for name in entry.implies])
            also = "is also " if verb == "is " else "also has the "
            found.append([f"{THE_CHARACTER} {also}", *rest])
        if entry.forbids:
            found.append(["no ", *self._actions(entry.forbids, " or ")])
        if refused := self._refused[entry.name]:
            found.append(["it rules out ", *self.names.links("actions", refused)])
        if not entry.can_act:
            link, actions = self.names.link, self.phrases.program.actions
            exempt: list[Text] = [
                [link("actions", word) if word in actions else f"“{words(word)}” actions"]
                for word, _ in entry.allows or ()
            ]
            found.append(["no actions", " except " * bool(exempt), *joined(exempt, last=" and ")])
        elif entry.allows is not None:
            kinds = self._actions(entry.allows, " and ")
            found.append(["only ", *kinds] if kinds else ["no actions of any kind"])
        return found

    def _actions(self, named: tuple[Scalar, ...], joint: str) -> Text:
        """Each word is a tag, or else an action's name."""
        program = self.phrases.program
        own = [w for w, _ in named if w in program.actions and w not in program.names.tags]
        tagged = _tagged([word for word, _ in named if word not in own], joint)
        links: list[Text] = [[self.names.link("actions", word)] for word in own]
        return joined([tagged] * bool(tagged) + links, last=joint)

    def _levels(self, condition: Condition) -> list[Text]:
        if not (condition.level and condition.entry.levels):
            return []
        is_sum, high = condition.entry.levels.stack == "sum", condition.level.high
        stacking = "its levels add up" if is_sum else "only its highest level counts"
        found: list[Text] = [
            [stacking, *([", to at most ", *self.phrases.text(high, PHRASE)] if high else [])]
        ]
        for event, count in condition.fades.items():
            fall = some_levels(self.phrases, count)
            found.append(["it falls by ", *fall, " at each ", *self.names.event(event)])
        return found


def _tagged(tags: list[str], joint: str) -> Text:
    """The actions with these tags. A tag such as `bonus_action` needs no noun after it."""
    names = list(map(words, tags))
    parts: list[Text] = [[f"{name}s"] for name in names if name.endswith("action")]
    quoted: list[Text] = [[f"“{name}”"] for name in names if not name.endswith("action")]
    if quoted:
        parts.append([*joined(quoted, last=joint), " actions"])
    return joined(parts, last=joint)


def _rules_among(causes: list[_Cause]) -> list[Text]:
    """Each rule once, and a table with all the rows that count."""
    found: dict[tuple[str, bool], tuple[Text, dict[str, None]]] = {}
    for cause in causes:
        if cause.rule:
            _, rows = found.setdefault((plain(cause.rule), bool(cause.rows)), (cause.rule, {}))
            rows |= dict.fromkeys(cause.rows)
    return [
        [*rule, f" ({', '.join(rows) if len(rows) <= _MOST_ROWS else 'several results'})"]
        if rows
        else rule
        for rule, rows in found.values()
    ]


def _sure_signals(steps: Steps) -> set[tuple[str, str]]:
    """What these steps gain or lose for their own character, whatever else is so."""
    signals = (step for step in steps if isinstance(step, tree.Signal))
    return {(step.verb, step.name) for step in signals if isinstance(step.who, tree.Self)}
