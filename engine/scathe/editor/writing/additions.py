"""New entries that work as they stand, made of what the ruleset has already."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from scathe.analysis.queries.examples import example_results
from scathe.api.rules import Inspection, for_one_thread
from scathe.diagnostics import ScatheError, Source, problem
from scathe.editor.texts import Texts
from scathe.editor.writing.played_turns import Replay, free_name
from scathe.editor.writing.revision import revised
from scathe.model.written import plain
from scathe.play.game import Game
from scathe.play.tracing.trace import Performance
from scathe.semantics import types
from scathe.semantics.checked_rules import Rules
from scathe.semantics.program import Action
from scathe.semantics.tree import Slot

_HARMED = re.compile(r"health|(?:^|_)(?:hp|hits|life|stamina|poise)(?:$|_)")
_HARMS = re.compile(r"attack|strike|hit|damage")
_ACTIONS_TRIED = 20
_SEEDS_TRIED = 4

Check = Callable[[Texts], Inspection]  # of the rules, with these texts in place


class Addition(NamedTuple):
    """`fields` are the words to change, in turn. `advice` says what to do next."""

    section: str
    name: str
    entry: dict[str, Any]
    fields: tuple[str, ...] = ()
    advice: str = ""


class _Fitter:
    """Each kind gives the entry that says most first, and last one that fits any rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.program, self.ruleset = rules, rules.program, rules.program.ruleset
        texts = (source.text for layer in self.ruleset.layers for source in layer.sources)
        self.words = {word for text in texts for word in re.findall(r"\w+", text)}
        self.words |= {*self.ruleset.profiles}
        self.numbers = [k for k, f in self.program.sheet.items() if f.variable.type is types.INT]
        # What play lowers has a floor, and often starts from another field.
        self.numbers.sort(key=lambda k: (not _HARMED.search(k), not self.program.sheet[k].low))
        actions = (each for each in self.program.actions.values() if not each.entry.internal)
        self.actions = sorted(
            actions, key=lambda each: (not _HARMS.search(each.entry.name), not _has_target(each))
        )

    def _name(self, *names: str) -> str:
        """One that is nowhere in the text, so that each place it then stands is the new entry's."""
        return next((k for k in names if k not in self.words), free_name(names[0], self.words))

    def condition(self) -> Iterator[Addition]:
        name, about = self._name("dazed", "shaken", "rattled"), "Say what it means."
        entry: dict[str, Any] = {"description": about}
        if ends := sorted(self.ruleset.events, key=lambda event: "end" not in event):
            entry["lasts"] = {ends[0]: "2"}
        effects: list[dict[str, Any]] = [
            {"modifies": {modifier: "-2"}} for modifier in list(self.ruleset.modifiers)[:1]
        ]
        for action in self.actions[:1]:
            steps = [{"lose": name}] * (not ends) + [{"when": "d6 <= 3", "do": "cancel"}]
            effects.append({"before": {action.entry.name: steps}})
        advice = "The step 'gain: its_name' gives it, in an action or a table's row."
        for effect in (*effects, {}):
            yield Addition("conditions", name, entry | effect, (name, about), advice)

    def table(self) -> Iterator[Addition]:
        name = self._name("injury", "mishap", "misfortune")
        stored = [k for k, each in self.ruleset.conditions.items() if not each.test]
        hurt = [f"{field} -= 1" for field in self.numbers[:1]]
        texts = "Only a scratch.", "A deep cut.", "A knock on the head."
        advice = (
            "Grids shows its rows, and can have an action roll it. The step is 'roll: its_name'."
        )
        effects: list[list[Any]] = [[], hurt, [{"gain": k} for k in stored[-1:]]]
        for steps in (effects, [each[:0] for each in effects]):
            cells = zip(("1-3", "4-5", "6"), texts, steps, strict=True)
            rows = {band: {"text": text, "do": do} if do else text for band, text, do in cells}
            yield Addition("tables", name, {"roll": "d6", "rows": rows}, (name, *texts), advice)

    def action(self) -> Iterator[Addition]:
        name, about = self._name("recover", "rally", "second_wind"), "Say what it does."
        for good in (*(f"{field} += d4" for field in self.numbers[:1]), {"say": "It works."}):
            steps = [{"if": "d20 >= 11", "then": [good], "else": [{"say": "Nothing comes of it."}]}]
            advice = "Try it under Play. Other rules use it with the step 'call: its_name'."
            yield Addition(
                "actions", name, {"description": about, "do": steps}, (name, about), advice
            )

    def profile(self) -> Iterator[Addition]:
        name = self._name("veteran", "champion", "newcomer")
        advice = "A member of a cast takes it with 'like: its_name'. Grids shows every profile."
        for model in list(self.ruleset.profiles.values())[:1]:
            values = {key.text: plain(value) for key, value in model.start.fields}
            yield Addition("profiles", name, values, (name,), advice)
        slots = (self.ruleset.sheet[field] for field in self.numbers[:3])
        values = {each.name: plain(each.value) if each.value else "1" for each in slots}
        yield from (Addition("profiles", name, each, (name,), advice) for each in (values, {}))

    def scenario(self) -> Iterator[Addition]:
        name, about = self._name("trial", "first_try"), "Say what it asks."
        advice = (
            "Odds shows it. Put its steps under 'repeat', with 'rounds: 3', to play them again."
        )
        for game, replay in self._turns():
            likes = dict(zip(game.characters, self._likes(game), strict=True))
            cast = {replay.names[who]: like for who, like in likes.items()}
            start = {"start": cast["self"]} if replay.is_alone else {"cast": cast}
            report = {"_".join(re.findall(r"\w+", k)): k for k, _ in list(replay.outcomes())[:3]}
            entry = {"description": about, **start, "do": [replay.step()], "report": report}
            if report:
                yield Addition(
                    "scenarios", name, {k: v for k, v in entry.items() if v}, (name, about), advice
                )
        total = free_name("total", self.program.names.kinds)
        entry = {
            "description": about,
            "do": [f"let {total} = 2d6"],
            "report": {"high": f"{total} >= 8"},
        }
        yield Addition("scenarios", name, entry, (name, about), advice)

    def example(self) -> Iterator[Addition]:
        for _, replay in self._turns():
            yield _example_of(replay)
        name = free_name("say what must happen", self.ruleset.examples, joint=" ")
        total = free_name("total", self.program.names.kinds)
        entry = {"rolls": ["3", "4"], "do": [f"let {total} = 2d6"], "expect": [f"{total} == 7"]}
        yield Addition("examples", name, entry, (name,))

    def _likes(self, game: Game) -> list[dict[str, str]]:
        profiles = list(self.ruleset.profiles)
        ends = (profiles[:1], profiles[-1:])[: len(game.characters)]
        return [{"like": each[0]} if each else {} for each in ends]

    def _turns(self) -> Iterator[tuple[Game, Replay]]:
        """Actions that new characters can take, with dice on which something comes of them."""
        one, other = (
            free_name(k, self.program.names.kinds, self.ruleset.profiles) for k in ("hero", "rival")
        )
        profiles: list[str | None] = [*self.ruleset.profiles] or [None]
        for action in self.actions[:_ACTIONS_TRIED]:
            needed = (slot for slot in action.inputs if slot.default is None)
            inputs = {slot.variable.name: _some_value(slot, other) for slot in needed}
            with suppress(ScatheError):
                for seed in range(_SEEDS_TRIED):
                    game = Game(self.rules, seed, characters=())
                    game.add(one, like=profiles[0])
                    if _has_target(action):
                        game.add(other, like=profiles[-1])
                    save = Source("this game", game.text().decode())
                    turn = game.perform(action.entry.name, inputs).performance
                    if turn and any((replay := Replay(self.rules, save, turn)).outcomes()):
                        yield game, replay
                        break


def _example_of(replay: Replay) -> Addition:
    title = replay.turn.name.replace("_", " ")
    name = free_name(f"what {title} does", replay.program.ruleset.examples, joint=" ")
    advice = "Problems plays every example, and says if a change to the rules breaks one."
    return Addition("examples", name, replay.example(), (name,), advice)


def _has_target(action: Action) -> bool:
    return any(slot.variable.type is types.CHARACTER for slot in action.inputs)


def _some_value(slot: Slot, other: str) -> str:
    type_ = slot.variable.type
    if members := types.members_of(type_):
        return members[0]
    usual = {"character": other, "bool": "false", "dice": "d6", "text": "it"}
    return usual.get(str(type_), "3" if types.is_numeric(type_) else "[]")


KINDS: dict[str, Callable[[_Fitter], Iterator[Addition]]] = {
    "condition": _Fitter.condition,
    "table": _Fitter.table,
    "action": _Fitter.action,
    "profile": _Fitter.profile,
    "scenario": _Fitter.scenario,
    "example": _Fitter.example,
}


def added(rules: Rules, kind: str, check: Check) -> tuple[Texts, Addition]:
    """A new entry of one of the `KINDS`. It brings no error, and an example passes."""
    return _first_sound(rules, KINDS[kind](_Fitter(for_one_thread(rules))), check)


def turn_as_example(
    rules: Rules, save: bytes, turn: Performance, check: Check
) -> tuple[Texts, Addition]:
    """`save` is the game as it stood before the turn."""
    try:
        replay = Replay(for_one_thread(rules), Source("this game", save.decode()), turn)
        return _first_sound(rules, [_example_of(replay)], check)
    except ScatheError as error:
        message = f"this turn makes no example that passes: {error.diagnostics[0].message}"
        fix = "play it again under the rules as they stand, or use Add in the editor"
        raise problem("expectation", message, None, fix) from None


def _first_sound(rules: Rules, offered: Iterable[Addition], check: Check) -> tuple[Texts, Addition]:
    known = {each.message for each in rules.warnings}
    faults = []
    for each in offered:
        texts = revised(rules.program.ruleset, {(each.section, each.name): each.entry})
        found = check(texts)
        faults = [d for d in found.diagnostics if d.severity == "error" and d.message not in known]
        if found.rules and not faults and each.section == "examples":
            faults = [r.failure for r in example_results(found.rules, [each.name], {}) if r.failure]
        if not faults:
            return texts, each
    raise ScatheError(faults)
