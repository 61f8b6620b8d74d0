"""Saves: a game's shared fields, its characters and its dice generator, as YAML."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from scathe.backends.python.traced import machine_for
from scathe.diagnostics import Diagnostic, Problems, ScatheError, Source, advice, problem
from scathe.ir.slots import SlotKey
from scathe.loading.entries import scalars, text_of
from scathe.loading.schema import validate
from scathe.loading.yaml_text.writer import dump
from scathe.model.written import TRUTHS, Mapping, Pair, Scalar, Sequence, Written, inline, plain
from scathe.play.character import Character
from scathe.play.dice import SplitMix
from scathe.play.saving.mending import MisfitError
from scathe.play.saving.save_text import parse
from scathe.play.state import State
from scathe.play.turn import Turn
from scathe.semantics import tree, types
from scathe.semantics.checked_rules import Rules, settings_of
from scathe.semantics.checking.user_input import written_dice
from scathe.semantics.display import to_json
from scathe.semantics.flow import dependencies
from scathe.semantics.inference.values import per_value
from scathe.semantics.program import Program, Start
from scathe.semantics.types import EnumType, ListType, PerType, RecordType, Type
from scathe.support import limits
from scathe.support.wording import listing, shortened, suggest

VERSION = 1
_DIGITS = rf"\d{{1,{limits.DIGITS + 1}}}"


def _house_rules(rules: Rules) -> list[str]:
    """A setting that only starts a character is no rule: the sheet has what came of it."""
    ruleset = rules.program.ruleset
    settings = dict(settings_of(rules))
    changed = sorted(settings.keys() & {*ruleset.constants, *ruleset.choices})
    return [layer.id for layer in ruleset.layers[1:]] + [f"{n}={settings[n]}" for n in changed]


def write_save(state: State, rules: Rules) -> bytes:
    save = {
        "save": VERSION,
        "ruleset": rules.program.ruleset.layers[0].id,
        **_if_any(house_rules=_house_rules(rules)),
        "generator": f"{state.generator:016x}",
        **_if_any(shared=to_json(state.values(None)) | state.shared_aside),
        "characters": {name: _saved_character(state, who) for who, name in enumerate(state.cast)},
    }
    return dump(save, typed=True).encode()


def _saved_character(state: State, who: int) -> dict[str, Any]:
    character, aside = Character(state, who), state.set_aside.get(state.cast[who], {})
    return {
        "sheet": to_json(character.sheet) | aside.get("sheet", {}),
        "conditions": character.gained + aside.get("conditions", []),
    } | _if_any(
        side=character.side,
        defaults=aside.get("defaults", {}) | character.followed,
        levels=aside.get("levels", {}) | _if_any(**character.gained_levels),
        lasts=character.lasts | aside.get("lasts", {}),
    )


def _if_any(**parts: object) -> dict[str, Any]:
    return {key: value for key, value in parts.items() if value}


def read_save(rules: Rules, source: Source) -> tuple[State, list[Diagnostic]]:
    """The saved state, and warnings of what the rules no longer know."""
    problems, machine, document = Problems(), machine_for(rules), parse(source).as_mapping()
    if "save" not in document.pairs:
        fix = "name a save, or a new file"
        raise problem("save", "this is not a scathe save", document.span, fix)
    if re.fullmatch(r"[2-9]|[1-9]\d+", version := text_of(document, "save")):
        message = f"this save is in version {version}, and this scathe reads {VERSION}"
        raise problem("format", message, document.pairs["save"].value.span, "upgrade scathe")
    validate(document, "save", problems)
    problems.raise_errors()
    ids = [layer.id for layer in machine.program.ruleset.layers]
    if text_of(document, "ruleset") not in ids:
        message = f"this save is for '{text_of(document, 'ruleset')}', not '{ids[0]}'"
        fix = f"open it with that ruleset; if the ruleset was renamed, write '{ids[0]}' here"
        span = document.pairs["ruleset"].value.span
        raise MisfitError([Diagnostic("save", message, span, fix, values=(ids[0],))], document)
    then, now = [each.text for each in scalars(document.get("house_rules"))], _house_rules(rules)
    if then and then != now:
        message = f"this game was saved with the house rules {listing(then)}, and goes on with "
        fix = "to keep to them, open it with the same overlays and settings"
        fix += advice.at_terminal(", as --with and --set")
        span = document.pairs["house_rules"].value.span
        problems.warning("save", message + (listing(now) if now else "none"), span, fix)
    if not re.fullmatch(r"[0-9a-fA-F]{16}", text_of(document, "generator")):
        span = document.pairs["generator"].value.span
        raise problem("save", "the generator's state is damaged", span, "write any 16 digits")
    state, generator = State(machine), SplitMix(int(text_of(document, "generator"), 16))
    characters = document.pairs_of("characters")
    for name, _ in characters:
        try:
            state.join(name.text)
        except ScatheError as error:
            raise ScatheError([replace(error.diagnostics[0], span=name.span)]) from None
    turn, movable = Turn(state, generator.face), _with_movable_bounds(machine.program)
    with problems.gathering():
        _SaveReader(turn, 0, movable, problems).shared(document)
    for who, (_, character) in enumerate(characters):
        with problems.gathering():
            _SaveReader(turn, who, movable, problems).character(character.as_mapping())
    if problems.has_errors:
        raise MisfitError(problems.sorted(), document)
    turn.look()
    state.generator = generator.state
    return state, problems.sorted()


def _with_movable_bounds(program: Program) -> set[str]:
    """Fields and levels with a bound that play can move, and that may so rightly be past it."""
    levels = {name: held.level for name, held in program.conditions.items() if held.level}
    return {
        name
        for name, field in {**program.fields, **levels}.items()
        for bound in filter(None, (field.low, field.high))
        if dependencies.READS_SHEET in dependencies.effects_of(program, bound)
        or dependencies.reads_of(program, [bound]) & {*program.fields, *program.conditions}
    }


class _SaveReader:
    def __init__(self, turn: Turn, who: int, movable: set[str], problems: Problems) -> None:
        self.movable = movable
        self.turn = turn
        self.who = who
        self.problems = problems
        self.program: Program = turn.program
        self.aside: dict[str, Any] = defaultdict(dict, conditions=[])

    def shared(self, save: Mapping) -> None:
        given = self._fields("shared field", self.program.shared, save.pairs_of("shared"))
        self._start(self.turn.start_shared, Start(None, given, ()))
        self.turn.state.shared_aside = self.aside["sheet"]

    def _start(self, fill_in: Callable[..., None], start: Start) -> None:
        """A start stops at the first value that is out of bounds, and each is to be named."""
        unbounded = set(self.movable)
        names = {given.span: name for name, given in {**start.values, **start.levels}.items()}
        while True:
            try:
                return fill_in(start, unbounded=unbounded)
            except ScatheError as error:
                span = error.diagnostics[0].span
                if span not in names or names[span] in unbounded:
                    raise
                self.problems.absorb(error)
                unbounded.add(names[span])

    def _fields(
        self, what: str, known: dict[str, tree.Slot], pairs: tuple[Pair, ...]
    ) -> dict[str, tree.Expr]:
        given = dict(self.program.start.values)
        for key, value in pairs:
            if field := known.get(key.text):
                with self.problems.gathering():
                    given[key.text] = self._value(value, field.variable.type, field.default)
            else:
                self._set_aside(what, key, known)
                self.aside["sheet"][key.text] = plain(value)
        return given

    def character(self, written: Mapping) -> None:
        program, state = self.program, self.turn.state
        given = self._fields("field", program.sheet, written.pairs_of("sheet"))
        held = []
        for name in scalars(written.get("conditions")):
            if name.text in program.conditions and not program.conditions[name.text].test:
                held.append(name.text)
            else:
                self._set_aside("stored condition", name, program.conditions)
                self.aside["conditions"].append(name.text)
        timers = self._timers(written, held)
        # A saved timer stands in for `lasts`, which may roll dice.
        fresh = [name for name in held if not timers.get(name)]
        start = Start(None, given, tuple(fresh), self._levels(written, held))
        start = start._replace(defaults=self._defaults(written), side=text_of(written, "side"))
        self._start(partial(self.turn.start, who=self.who), start)
        for condition, counts in timers.items():
            state.set(SlotKey("held", condition), self.who, True)
            for event, left in counts.items():
                state.set(SlotKey("timer", condition, event), self.who, left)
        state.set_aside[state.cast[self.who]] = self.aside

    def _defaults(self, written: Mapping) -> dict[str, tree.Expr]:
        found = {}
        for key, value in written.pairs_of("defaults"):
            profile = self.program.profiles.get(inline(value))
            if profile and key.text in profile.defaults:
                found[key.text] = profile.defaults[key.text]
                continue
            self.aside["defaults"][key.text] = plain(value)
            message = f"no profile '{inline(value)}' has a default for '{key.text}'"
            self.problems.warning(
                "save", f"{message}; it stays in the save, unused", key.span, "delete it"
            )
        return found

    def _levels(self, written: Mapping, held: list[str]) -> dict[str, tree.Expr]:
        """A condition that had no levels when it was saved is at 1."""
        one = tree.Literal(types.INT, written.span, 1)
        levels: dict[str, tree.Expr] = {n: one for n in held if self.program.conditions[n].level}
        for key, value in written.pairs_of("levels"):
            if key.text in levels:
                level = self._count(value, "a level")
                levels[key.text] = tree.Literal(types.INT, value.span, level)
                continue
            self.aside["levels"][key.text] = plain(value)
            if key.text not in self.aside["conditions"]:
                why = "has no levels in these rules" if key.text in held else "is not held"
                message = f"'{key.text}' {why}; its level stays in the save, unused"
                self.problems.warning("save", message, key.span, "delete it")
        return levels

    def _timers(self, written: Mapping, held: list[str]) -> dict[str, dict[str, int]]:
        timers = {}
        for key, value in written.pairs_of("lasts"):
            left = value.as_mapping().pairs
            if key.text in held and left.keys() == self.program.conditions[key.text].lasts.keys():
                timers[key.text] = {event: self._count(pair.value) for event, pair in left.items()}
            elif key.text in self.aside["conditions"]:
                self.aside["lasts"][key.text] = plain(value)
            else:
                message = (
                    f"the time left on '{key.text}' ({inline(value)}) no longer fits the rules"
                )
                self.problems.warning("save", message, key.span, "it lasts as the rules now say")
        return timers

    def _count(self, written: Written, what: str = "the time left") -> int:
        count: int = self._plain(written, types.INT)
        if count < 1:
            raise problem("save", f"{what} must be at least 1", written.span, "raise it")
        return count

    def _set_aside(self, what: str, name: Scalar, known: Collection[str]) -> None:
        message = f"the rules have no {what} '{name.text}'; it stays in the save, unused"
        if name.text in known:
            fix = "the rules now compute it with 'while', so delete it"
        elif name.text in self.program.fields:
            is_shared = name.text in self.program.shared
            fix = "move it under 'shared'" if is_shared else "move it to each character's 'sheet'"
        else:
            fix = suggest(name.text, known, "rename or delete it")
        self.problems.warning("save", message, name.span, fix)

    def _value(self, written: Written, type_: Type, default: tree.Expr | None = None) -> tree.Expr:
        """A save holds plain values, never expressions. Parts that it lacks take their defaults."""
        span = written.span
        if isinstance(type_, ListType) and isinstance(written, Sequence):
            if len(written.items) > limits.LIST_LENGTH:
                raise problem("limit", "this list is past the limit of length", span, "shorten it")
            items = tuple(self._value(item, type_.item) for item in written.items)
            return _folded(tree.Operation(type_, span, "list", items))
        if not isinstance(written, Mapping) or not isinstance(type_, PerType | RecordType):
            return tree.Literal(type_, span, self._plain(written, type_))
        parts = type_.fields
        for name, pair in written.pairs.items():
            if name not in parts:
                fix = suggest(name, parts, "rename or delete it here, or put it back in the rules")
                free = tuple(part for part in parts if part not in written.pairs)
                message = f"'{type_.enum if isinstance(type_, PerType) else type_}' has no '{name}'"
                raise ScatheError([Diagnostic("save", message, pair.key.span, fix, values=free)])
        given = {name: self._value(pair.value, parts[name]) for name, pair in written.pairs.items()}
        if isinstance(type_, PerType):
            rest = default or tree.Literal(type_, span, types.blank_value(type_))
            return _folded(per_value(type_, given, rest, span))
        for name in [name for name in parts if name not in given]:
            if (value := self.program.names.record_default(type_.name, name)) is None:
                fix = "add it here, or give it a default in the rules"
                raise problem("save", f"this {type_} needs '{name}'", span, fix)
            given[name] = value
        return _folded(tree.Construct(type_, span, {name: given[name] for name in parts}))

    def _plain(self, written: Written, type_: Type) -> Any:
        text = written.text if isinstance(written, Scalar) else None
        cast = self.turn.state.cast
        known: dict[str, Any] = {}
        if isinstance(type_, EnumType):
            known = {member: at for at, member in enumerate(type_.members)}
        elif type_ is types.CHARACTER:
            known = dict.fromkeys(("null", "nobody"), types.NOBODY)
            if written.span.text != "null":  # a character of that name is written in quotes
                known |= {name: at for at, name in enumerate(cast)}
        elif type_ is types.BOOL and text:
            known, text = TRUTHS, text.lower()
        if text in known:
            return known[text]
        if text and type_ is types.DICE and (dice := written_dice(self.program, text)):
            return dice
        if text is not None and type_ is types.TEXT:
            return text
        if text and types.is_numeric(type_) and re.fullmatch(rf"[+-]?{_DIGITS}", text):
            return int(text)
        if (
            text
            and type_ is types.NUMBER
            and re.fullmatch(rf"-?{_DIGITS}(\.|/(?!0+$)){_DIGITS}", text)
        ):
            return Fraction(text)
        message = f"'{shortened(inline(written))}' is not {types.describe(type_)}"
        fix = suggest(text or "", known) or "correct it"
        options = ("yes", "no") if type_ is types.BOOL else tuple(k for k in known if k != "null")
        raise ScatheError([Diagnostic("save", message, written.span, fix, values=options)])


def _folded(expr: tree.Expr) -> tree.Expr:
    """One literal in place of many, so that a long save compiles to little."""
    literals = [part for part in expr.parts() if isinstance(part, tree.Literal)]
    if len(literals) < len(list(expr.parts())):
        return expr
    return tree.Literal(expr.type, expr.span, tuple(part.value for part in literals))
