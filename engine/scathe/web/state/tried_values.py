"""What is under *Try a change*. It outlasts a restart."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from weakref import WeakKeyDictionary

import scathe
from scathe.editor import tunables
from scathe.host.store import Store

Values = dict[str, str]

_KEPT_RULES = 12


class InputRefused(scathe.ScatheError):
    def __init__(self, scenario: str, error: scathe.ScatheError) -> None:
        super().__init__(error.diagnostics)
        self.scenario = scenario


class Changes:
    """Each dictionary is replaced, never changed, since a page may be reading it."""

    def __init__(self, store: Store) -> None:
        self._store, self._stored = store, store.recall("odds")
        self.constants = _values(self._stored, "constants")
        self.others = _values(self._stored, "others")  # starting values and choices
        self.adopted = _values(self._stored, "adopted")  # rules of thumb, by choice
        inputs = _part(self._stored, "inputs")
        self.inputs = {scenario: _values(inputs, scenario) for scenario in inputs}
        self.misfits: dict[str, scathe.Diagnostic] = {}  # set aside until the rules suit them
        self.unkept: scathe.ScatheError | None = None
        self._tuned: WeakKeyDictionary[scathe.Rules, dict[Hashable, scathe.Rules]]
        self._tuned = WeakKeyDictionary()
        self._followed: object = None

    @property
    def count(self) -> int:
        return sum(map(len, [self.constants, self.others, self.adopted, *self.inputs.values()]))

    @property
    def settings(self) -> Values:
        every = self.constants | self.others | self.adopted
        return {name: text for name, text in every.items() if name not in self.misfits}

    def set(
        self, rules: scathe.Rules, constants: Values, others: Values, inputs: dict[str, Values]
    ) -> None:
        """`inputs` are by scenario. A value that does not fit raises, and nothing changes."""
        known, scenarios = tunables.constants(rules), tunables.scenarios(rules)
        changed = _changed(known, constants | others)
        # A constant or an input that was typed among the others moves to its own field.
        fielded = {i.name for i in [*known, *(i for each in scenarios for i in each.inputs)]}
        rest = {name: text for name, text in others.items() if name not in fielded}
        typed = self.inputs | inputs
        given = {s.name: _changed(s.inputs, typed.get(s.name, {}) | others) for s in scenarios}
        adopted = {name: rule for name, rule in self.adopted.items() if name not in rest}
        aside = [
            (k, v) for k, v in (self.constants | self.others | adopted).items() if k in self.misfits
        ]
        every = (changed | rest | adopted).items()
        tuned = self.applied(rules, dict(each for each in every if each not in aside))
        for name, values in given.items():
            try:
                tunables.with_inputs(tuned, {name: values})
            except scathe.ScatheError as error:
                raise InputRefused(name, error) from None
        self.constants, self.others, self.inputs, self.adopted = changed, rest, given, adopted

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
        self.constants, self.others, self.adopted, self.inputs = {}, {}, {}, {}

    def forget_fitting(self) -> None:
        self.drop(*self.settings)
        self.inputs = {}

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
        if self._followed != (saved, every := self.constants | self.others | self.adopted):
            self.misfits, self._followed = self._misfits(saved, every), (saved, every)
        parts = {part: getattr(self, part) for part in ("constants", "others", "adopted", "inputs")}
        if (now := {part: each for part, each in parts.items() if each}) != (self._stored or {}):
            self.unkept, self._stored = self._store.keep("odds", now), now
        return self.applied(saved, self.settings)

    def _misfits(self, saved: scathe.Rules, every: Values) -> dict[str, scathe.Diagnostic]:
        """All are tried first, since some may fit only together."""
        if not self._refusal(saved, every):
            return {}
        fitting: Values = {}
        misfits = {}
        for name, text in every.items():
            if refusal := self._refusal(saved, fitting | {name: text}):
                misfits[name] = refusal
            else:
                fitting[name] = text
        return misfits

    def _refusal(self, rules: scathe.Rules, settings: Values) -> scathe.Diagnostic | None:
        try:
            self.applied(rules, settings)
        except scathe.ScatheError as error:
            return error.diagnostics[0]
        return None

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
