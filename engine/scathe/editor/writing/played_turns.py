"""A turn of play as an example: how things stood, the dice and answers, and what came of it."""

import json
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from scathe.diagnostics import Source
from scathe.loading.rosters.cells import name_of
from scathe.play.game import Game
from scathe.play.new_characters import FIRST_CHARACTER
from scathe.play.tracing.trace import Performance
from scathe.semantics import tree, types
from scathe.semantics.checked_rules import Rules
from scathe.semantics.display import to_json, to_python
from scathe.semantics.program import input_slots
from scathe.semantics.types import ListType, PerType, RecordType, Type
from scathe.syntax.parser import is_name


def free_name(name: str, *taken: Container[str], joint: str = "_") -> str:
    """The name, with a number if one of those collections holds it."""
    names = (name if n == 1 else f"{name}{joint}{n}" for n in range(1, 10**9))
    return next(each for each in names if not any(each in one for one in taken))


class Replay:
    """The turn, played again from a save under these rules."""

    def __init__(self, rules: Rules, save: Source, turn: Performance) -> None:
        self.program, self.turn = rules.program, turn
        self.before, self.after = Game(rules, saved=save), Game(rules, saved=save)
        self.result = self.after.perform(
            turn.name, turn.inputs, character=turn.character, rolls=turn.rolls, answers=turn.answers
        ).result
        self.names: dict[str, str] = {}
        for name in self.before.characters:
            word = name if is_name(name) else name_of(name) or FIRST_CHARACTER
            taken = (self.names.values(), self.program.names.kinds, self.before.sides)
            self.names[name] = free_name(word, *taken)
        self.is_alone = len(self.names) == 1 and not self.before.sides
        if self.is_alone:
            self.names = dict.fromkeys(self.names, "self")

    def example(self) -> dict[str, Any]:
        rolls = [*self._rolls_at_start(), *self.turn.rolls]
        answers = {
            name: [self._written(each, self.program.choices[name].type) for each in given]
            for name, given in self.turn.answers.items()
        }
        step, tests = self.step(), [test for _, test in self.outcomes()]
        returns = self.turn.name in self.program.actions and self.result is not None
        if returns:
            step["as"] = result = free_name("result", self.program.names.kinds, self.names.values())
            type_ = self.program.names.signature(self.turn.name).type
            tests += [test for _, test in self._tests(result, self.result, None, type_)]
        parts = self.cast() | {
            "rolls": list(map(str, rolls)),
            "answers": answers,
            "do": [*self._timers(), step],
            "expect": tests or [test for _, test in self.outcomes(only_changes=False)][:3],
        }
        return {key: value for key, value in parts.items() if value}

    def cast(self) -> dict[str, Any]:
        shared = self._values(self.before.shared, self.program.shared)
        starts = {word: self._start(name) for name, word in self.names.items()}
        sides = {k: [self.names[name] for name in side] for k, side in self.before.sides.items()}
        parts = {"start": shared, "cast": starts, "sides": sides}
        if self.is_alone:
            parts = {"start": shared | starts["self"]}
        return {key: value for key, value in parts.items() if value}

    def step(self) -> dict[str, str]:
        name, kinds = self.turn.name, self._input_types()
        typed = {
            key: self._expression(text, types.TEXT)
            if kinds.get(key) is types.TEXT
            else self.names.get(str(text), str(text))
            for key, text in self.turn.inputs.items()
        }
        table = self.program.tables.get(name)
        declared = list(kinds)[: len(table.inputs)] if table else list(kinds)
        keys = [typed.pop(key) for key in kinds if key not in declared and key in typed]
        given = [text if declared == [key] else f"{key} = {text}" for key, text in typed.items()]
        use = self._of(self.turn.character, name) + f"({', '.join(given)})" * bool(given)
        verb = "call" if name in self.program.actions else "roll" if table else "emit"
        return {verb: use + f"[{', '.join(keys)}]" * bool(keys)}

    def outcomes(self, *, only_changes: bool = True) -> Iterator[tuple[str, str]]:
        """Each thing that changed, with a test of what it became."""
        for field, now in self.after.shared.items():
            was = self.before.shared[field] if only_changes else None
            yield from self._tests(field, now, was, self.program.shared[field].variable.type)
        for name in self.names:
            old, new = self.before[name], self.after[name]
            for field, now in new.sheet.items():
                was = old.sheet[field] if only_changes else None
                type_ = self.program.sheet[field].variable.type
                yield from self._tests(self._of(name, field), now, was, type_)
            had, has = old.conditions, new.conditions
            for held in self.program.conditions:
                place, level = self._of(name, held), new.levels.get(held)
                if level and level != old.levels.get(held):
                    yield f"{place}.level", f"{place}.level == {level}"
                elif (held in had) != (held in has):
                    yield place, "not " * (held in had) + place

    def _input_types(self) -> Mapping[str, Type]:
        if self.turn.name not in {*self.program.actions, *self.program.tables}:
            return {}
        slots = input_slots(self.program, self.turn.name)
        return {slot.variable.name: slot.variable.type for slot in slots}

    def _of(self, character: str, name: str) -> str:
        return name if self.is_alone else f"{self.names[character]}.{name}"

    def _start(self, name: str) -> dict[str, Any]:
        who = self.before[name]
        start = self._values(who.sheet, self.program.sheet)
        for choice, profile in who.followed.items():
            start[choice] = self.program.profiles[profile].defaults[choice].span.text.strip("\"'")
        if any(each in who.levels for each in who.gained):
            start["conditions"] = {each: str(who.levels.get(each, "true")) for each in who.gained}
        elif who.gained:
            start["conditions"] = who.gained
        return start

    def _values(self, values: dict[str, Any], fields: Mapping[str, tree.Slot]) -> dict[str, Any]:
        """Without those that are sure to start so anyway."""
        found = {}
        for name, value in values.items():
            type_, default = fields[name].variable.type, fields[name].default
            usual = default.value if isinstance(default, tree.Literal) else None
            usual = types.blank_value(type_) if default is None else usual
            is_set = name in self.program.start.values
            if is_set or usual is None or to_python(usual, type_) != value:
                found[name] = self._written(value, type_)
        return found

    def _rolls_at_start(self) -> list[int]:
        """A condition that is held from the start may roll for how long it lasts."""
        return [
            face
            for name in self.names
            if (timed := self.before[name].lasts)
            for face in self._rolled_for(list(timed))[len(self._rolled_for([])) :]
        ]

    def _rolled_for(self, conditions: list[str]) -> list[int]:
        faces: list[int] = []
        game = Game(self.before.rules, characters=())

        def roll(die: str, sides: Sequence[int]) -> int:
            faces.append(min(sides))
            return faces[-1]

        game.roller = roll
        game.add(FIRST_CHARACTER, dict.fromkeys(conditions, True))
        return faces

    def _timers(self) -> Iterator[dict[str, str]]:
        """A start gives a condition its whole time, of which some may have gone."""
        for name in self.names:
            for held, left in self.before[name].lasts.items():
                whole = {
                    k.text: v.span.text for k, v in self.program.ruleset.conditions[held].lasts
                }
                if len(left) == 1 and whole != {event: str(count) for event, count in left.items()}:
                    level = {"level": "0"} if held in self.before[name].levels else {}
                    yield {"gain": self._of(name, held), "lasts": str(*left.values())} | level

    def _tests(self, place: str, now: Any, was: Any, type_: Type) -> Iterator[tuple[str, str]]:
        if now == was or type_ is types.DICE:
            return
        if isinstance(type_, PerType):
            for member, each in now.items():
                yield from self._tests(f"{place}[{member}]", each, was and was[member], type_.item)
        elif type_ is types.BOOL:
            yield place, "not " * (not now) + place
        elif now == []:
            yield f"count({place})", f"count({place}) == 0"
        else:
            yield place, f"{place} == {self._expression(now, type_)}"

    def _written(self, value: Any, type_: Type) -> Any:
        if isinstance(type_, ListType):
            return [self._written(each, type_.item) for each in value]
        if isinstance(type_, PerType):
            return {member: self._written(each, type_.item) for member, each in value.items()}
        if isinstance(type_, RecordType):
            return {key: self._written(each, type_.fields[key]) for key, each in value.items()}
        return value if type_ is types.TEXT else self._expression(value, type_)

    def _expression(self, value: Any, type_: Type) -> str:
        if isinstance(type_, ListType):
            return f"[{', '.join(self._expression(each, type_.item) for each in value)}]"
        if isinstance(type_, RecordType):
            fields = (f"{k} = {self._expression(v, type_.fields[k])}" for k, v in value.items())
            return f"{type_.name}({', '.join(fields)})"
        if type_ is types.CHARACTER:
            return self.names.get(value, "nobody")
        if type_ is types.TEXT or isinstance(value, bool):
            return json.dumps(value, ensure_ascii=False)
        return str(to_json(value))
