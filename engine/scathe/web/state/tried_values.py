"""What is under *Try a change*. It outlasts a restart."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

import scathe
from scathe.diagnostics import Diagnostic
from scathe.editor import tunables
from scathe.host.store import StateFolder

Values = dict[str, str]

_KEPT_RULES = 12


class InputRefused(scathe.ScatheError):
    def __init__(self, scenario: str, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.scenario = scenario


class TriedValues:
    """Each dictionary is replaced, never changed, since a page may be reading it."""

    def __init__(self, store: StateFolder) -> None:
        self._store, self._stored = store, store.recall("odds")
        self.constants = _values(self._stored, "constants")
        self.others = _values(self._stored, "others")  # starting values and choices
        self.adopted = _values(self._stored, "adopted")  # rules of thumb, by choice
        inputs = _part(self._stored, "inputs")
        self.inputs = {scenario: _values(inputs, scenario) for scenario in inputs}
        self.misfits: dict[str, Diagnostic] = {}  # set aside until the rules suit them
        self.passed_over: dict[str, list[Diagnostic]] = {}  # by scenario, on the last `set`
        self.unkept: scathe.ScatheError | None = None
        self._tuned: WeakKeyDictionary[scathe.Rules, dict[Hashable, scathe.Rules]]
        self._tuned = WeakKeyDictionary()
        self._followed: object = None

    @property
    def count(self) -> int:
        return sum(map(len, [self.constants, self.others, self.adopted, *self.inputs.values()]))

    @property
    def _every(self) -> Values:
        return self.constants | self.others | self.adopted

    @property
    def settings(self) -> Values:
        return without(self._every, self.misfits)

    def set(
        self, rules: scathe.Rules, constants: Values, others: Values, inputs: dict[str, Values]
    ) -> None:
        """`inputs` are by scenario. A value that does not fit raises, and nothing changes."""
        # A constant or an input that was typed among the others moves to its own field.
        changed = _changed(tunables.constants(rules), constants | others)
        rest = without(others, _with_fields(rules))
        adopted = without(self.adopted, rest)
        aside = {(name, text) for name, text in self._every.items() if name in self.misfits}
        every = (changed | rest | adopted).items()
        tuned = self.applied(rules, dict(each for each in every if each not in aside))
        self.inputs, self.passed_over = _inputs(tuned, self.inputs | inputs, others)
        self.constants, self.others, self.adopted = changed, rest, adopted

    def add(self, rules: scathe.Rules, scenario: str, values: Values) -> None:
        """Constants, starting values or this scenario's inputs, on top of what is being tried."""
        others = self.others | without(values, _with_fields(rules))
        inputs = {scenario: self.inputs.get(scenario, {}) | values}
        self.set(rules, self.constants | values, others, inputs)

    def adopt(self, rules: scathe.Rules, choices: Values) -> Values:
        """Gives the settings that they displace. A rule for several displaces one of theirs."""
        displaced = {
            name: text
            for name, text in self.settings.items()
            if any(tunables.covers(rules, choice, name) for choice in choices)
        }
        self.applied(rules, without(self.settings, displaced) | choices)
        self.drop(*displaced, *choices)
        self.adopted = self.adopted | choices
        return displaced

    def drop(self, *names: str) -> None:
        self.constants, self.others, self.adopted = (
            without(each, names) for each in (self.constants, self.others, self.adopted)
        )

    def reset(self) -> None:
        self.drop(*self._every)
        self.inputs, self.passed_over = {}, {}

    def forget_fitting(self) -> None:
        self.drop(*self.settings)
        self.inputs, self.passed_over = {}, {}

    def follow(self, saved: scathe.Rules) -> scathe.Rules:
        """Gives the rules as changed. A value that the file has caught up with is forgotten."""
        self.constants = _changed(tunables.constants(saved), self.constants)
        defaults = tunables.choice_defaults(saved)
        self.adopted = {k: rule for k, rule in self.adopted.items() if defaults.get(k) != rule}
        self.inputs = {
            each.name: given
            for each in tunables.scenarios(saved)
            if (given := _changed(each.inputs, self.inputs.get(each.name, {})))
        }
        if self._followed != (saved, every := self._every):
            self.misfits = _misfits(every, partial(self.applied, saved))
            self._followed = saved, every
        parts = {part: getattr(self, part) for part in ("constants", "others", "adopted", "inputs")}
        if (now := {part: each for part, each in parts.items() if each}) != (self._stored or {}):
            self.unkept, self._stored = self._store.keep("odds", now), now
        return self.applied(saved, self.settings)

    def applied(self, rules: scathe.Rules, settings: Values) -> scathe.Rules:
        """The latest few are kept, since each open question may have settings of its own."""
        if not settings:
            return rules
        kept, key = self._tuned.setdefault(rules, {}), tuple(settings.items())
        kept[key] = kept.pop(key) if key in kept else rules.with_settings(settings)
        for old in list(kept)[:-_KEPT_RULES]:
            del kept[old]
        return kept[key]


def without(values: Values, names: Collection[str]) -> Values:
    return {name: text for name, text in values.items() if name not in names}


def _with_fields(rules: scathe.Rules) -> set[str]:
    """The names of the constants and the inputs."""
    inputs = (each for scenario in tunables.scenarios(rules) for each in scenario.inputs)
    return {each.name for each in (*tunables.constants(rules), *inputs)}


def _inputs(
    rules: scathe.Rules, typed: dict[str, Values], others: Values
) -> tuple[dict[str, Values], dict[str, list[Diagnostic]]]:
    """One among the `others` goes to each scenario that it fits. The rest get a note of why not."""
    given, misfits, taken = {}, {}, set[str]()
    for each in tunables.scenarios(rules):
        fit = partial(_fitted, rules, each, typed.get(each.name, {}))
        offered = {i.name: others[i.name] for i in each.inputs if i.name in others}
        misfits[each.name] = _misfits(offered, fit) if offered else {}
        given[each.name] = fit(fitting := without(offered, misfits[each.name]))
        taken.update(fitting)
    notes: dict[str, list[Diagnostic]] = {}
    for scenario, own in misfits.items():
        for name, found in own.items():
            if name not in taken:
                raise InputRefused(scenario, [found])
            message = f"{name}={others[name]} was not given to this scenario: " + found.message
            note = replace(found, message=message, severity="note", span=None, related=None)
            notes.setdefault(scenario, []).append(note)
    return given, notes


def _fitted(
    rules: scathe.Rules, scenario: tunables.ScenarioNotes, typed: Values, more: Values
) -> Values:
    values = _changed(scenario.inputs, typed | more)
    try:
        tunables.with_inputs(rules, {scenario.name: values})
    except scathe.ScatheError as error:
        raise InputRefused(scenario.name, error.diagnostics) from None
    return values


def _misfits(values: Values, attempt: Callable[[Values], object]) -> dict[str, Diagnostic]:
    """All are tried first, since some may fit only together."""
    with suppress(scathe.ScatheError):
        attempt(values)
        return {}
    fitting: Values = {}
    misfits = {}
    for name, text in values.items():
        try:
            attempt(fitting | {name: text})
            fitting[name] = text
        except scathe.ScatheError as error:
            misfits[name] = error.diagnostics[0]
    return misfits


def _changed(known: Sequence[scathe.Input], typed: Mapping[str, str]) -> Values:
    """The typed values that differ from the file's. An empty one means the file's."""
    return {
        each.name: text
        for each in known
        if (text := typed.get(each.name, "").strip()) and text != each.default
    }


def _part(stored: object, key: str) -> dict[str, object]:
    part = stored.get(key) if isinstance(stored, dict) else None
    return part if isinstance(part, dict) else {}


def _values(stored: object, key: str) -> Values:
    return {name: text for name, text in _part(stored, key).items() if isinstance(text, str)}
