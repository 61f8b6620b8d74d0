"""A view of one character: its sheet, its conditions and what it can do."""

from dataclasses import replace
from typing import Any

from scathe.diagnostics import ScatheError
from scathe.ir.lowering import rules
from scathe.ir.lowering.steps import Body
from scathe.ir.slots import SlotKey
from scathe.play.dice import SplitMix
from scathe.play.menu import Offer, offers
from scathe.play.state import State
from scathe.play.turn import Turn
from scathe.semantics import tree
from scathe.semantics.program import Action
from scathe.semantics.tree import Expr


class Character:
    """A character at one moment. It does not follow later play."""

    def __init__(self, state: State, who: int) -> None:
        self.name = state.cast[who]
        self.side = state.side(who)
        self._state = state
        self._who = who
        self._program = state.machine.program
        self._turn = Turn(state, SplitMix(0).face)

    @property
    def sheet(self) -> dict[str, Any]:
        return self._state.values(self._who)

    @property
    def sheet_text(self) -> dict[str, str]:
        """Each field as a person reads it."""
        return self._state.texts(self._who)

    @property
    def conditions(self) -> list[str]:
        """Every condition that holds, implied and computed ones too, in alphabetical order."""
        names = list(self._program.conditions)

        def write(body: Body) -> None:
            body.give(body.listed(body.holds(name, body.me) for name in names))

        held = self._turn.call("conditions", write, self._who)
        return sorted(name for name, holds in zip(names, held, strict=True) if holds)

    @property
    def gained(self) -> list[str]:
        """The conditions that it holds in their own right, in file order."""
        return [name for name in self._program.conditions if self._slot("held", name)]

    @property
    def followed(self) -> dict[str, str]:
        """By choice, the profile whose default this character has."""
        profiles, found = self._program.profiles.items(), {}
        for name, choice in self._program.choices.items():
            if choice.own and (number := self._slot("default", name)):
                own = choice.own[number - 1]
                found[name] = next(key for key, each in profiles if each.defaults.get(name) is own)
        return found

    @property
    def gained_levels(self) -> dict[str, int]:
        """Of every condition that has levels. It is 0 for one that is not gained."""
        conditions = self._program.conditions.items()
        return {name: self._slot("level", name) for name, each in conditions if each.level}

    @property
    def levels(self) -> dict[str, int]:
        """The level of each condition that has levels and holds."""
        levels = self.gained_levels
        held = self.conditions if levels else ()
        return {name: levels[name] or 1 for name in held if name in levels}

    @property
    def lasts(self) -> dict[str, dict[str, int]]:
        """How many of each event a timed condition has left."""
        return {
            name: {event: self._slot("timer", name, event) for event in condition.lasts}
            for name, condition in self._program.conditions.items()
            if condition.lasts and self._slot("held", name)
        }

    @property
    def actions(self) -> list[Offer]:
        """Every action that is not `internal`. Requirements on inputs are judged when it is run."""
        program, held = self._program, set(self.conditions)
        return [
            replace(offer, refusal=self._refusal(action, held))
            for offer in offers(program, self._state.cast, "action")
            if not (action := program.actions[offer.name]).entry.internal
        ]

    def _slot(self, kind: str, name: str, event: str = "") -> Any:
        return self._state.get(SlotKey(kind, name, event), self._who)

    def _refusal(self, action: Action, held: set[str]) -> str:
        program = self._program
        for name, tag in program.forbidding(action.entry.name):
            if name in held:
                return rules.forbids_text(program.ruleset.conditions[name], tag)
        for test, written in zip(action.requires, action.entry.requires, strict=True):
            for part in tree.chain(test, "and"):
                if not self._may_hold(part, action):
                    return rules.requires_text(part, written.refusal)
        return ""

    def _may_hold(self, test: Expr, action: Action) -> bool:
        inputs = {slot.variable for slot in action.inputs}
        if any(part.variable in inputs for part in tree.walk_for(tree.Local, [test])):
            return True
        try:
            return bool(self._turn.evaluate(test, self._who))
        except ScatheError:
            return True  # running it will say what is wrong
