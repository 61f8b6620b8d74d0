"""The commands of `scathe play`."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import scathe
from scathe.api.play import MisfitError, Move, Session
from scathe.cli.changes import after_play, held
from scathe.cli.output import print_diagnostics, say
from scathe.cli.prompts import Read, play_through
from scathe.cli.shell import views, words
from scathe.cli.shell.views import COMMANDS
from scathe.cli.shell.words import refusal
from scathe.diagnostics import problem
from scathe.reports.catalogue.annotated_yaml import annotated
from scathe.reports.catalogue.origins import Catalogue
from scathe.support import limits
from scathe.support.wording import listing, suggest

_ALIASES = {"exit": "quit", "characters": "who", "show": "rule"}
_ROLLING = ("gain", "lose", "roll", "run", "do")
_TAKE_NOTHING = ("who", "undo", "reload", "quit")
_EDIT = re.compile(r"(\w+)(?:\.\w+|\[[^\]]*\])*\s*[-+]?=(?!=)")
_CALL = re.compile(r"(\w+)\((.*)\)", re.DOTALL)
_DICE = re.compile(r"\d*d(\d|%|f\b)", re.IGNORECASE)


class TypedLine(NamedTuple):
    """One typed line. `text` is what follows the character's name and the command."""

    line: str
    who: str
    text: str
    rolls: str | None


def addressed(session: Session, line: str) -> tuple[str | None, str]:
    """The character that a line begins with, as in `name: …`, and the rest of it."""
    name, colon, rest = line.partition(":")
    who = session.character(words.unquoted(name.strip())) if colon else None
    return (who, rest.lstrip()) if who else (None, line)


def _new_name(typed: list[str], command: str) -> str:
    name = " ".join(map(words.unquoted, typed))
    if not name or ":" in name:
        raise refusal("a character needs a name, with no colon", f"write {COMMANDS[command][0]}")
    return name


def mending(text: str) -> tuple[int, str | None]:
    """`2 skull` as the misfit's position and its new value, which is None to reset it."""
    if not (found := re.fullmatch(r"(\d{1,9})\s+(.+)", text)):
        raise refusal("say which misfit, and how", "write mend N VALUE, or mend N reset")
    return int(found[1]) - 1, None if found[2] == "reset" else words.unquoted(found[2])


class Shell:
    def __init__(self, session: Session, read: Read, load: Callable[[], scathe.Rules]) -> None:
        self.session = session
        self.read = read
        self.load = load
        self.is_open = True
        self.last_seen = 0  # the number of the last entry before this line was typed
        self._told: list[str] = []

    def obey(self, line: str) -> None:
        """Whatever this raises, the game is as it was."""
        if len(line) > limits.EXPRESSION_LENGTH:
            message = (
                f"this line is longer than the limit of {limits.EXPRESSION_LENGTH:,} characters"
            )
            raise problem("limit", message, None, "shorten it")
        if not (line := line.strip()) or line.startswith("#"):
            return
        who, text = addressed(self.session, line)
        text, rolls = words.take_rolls(text)
        request = TypedLine(line, who or self.session.acting, text, rolls)
        if who and not text:
            self._command("switch", request._replace(text=who))
        elif text.startswith("?"):
            self._ask(request._replace(text=text[1:].strip()))
        elif not text.startswith("/") and self._is_edit(text):
            self._edit(request)
        else:
            self._dispatch(request)

    def _is_edit(self, text: str) -> bool:
        match = _EDIT.match(text)
        game = self.session.game
        return bool(match and match[1] in (*game.sheet, *game.shared, *game.characters))

    def _edit(self, request: TypedLine) -> None:
        place, _, value = map(str.strip, request.text.partition("="))
        menu = self.session.menu
        # A comment, or a sign that may belong to the `=`, is for the reader of steps to judge.
        if place in {*menu.fields, *menu.shared, *menu.places} and not re.search(
            r" #|=[+-]", request.text
        ):
            self._play(request, lambda game: game.set(place, value, request.who, request.rolls))
        else:
            self.on_do(request)

    def _dispatch(self, request: TypedLine) -> None:
        session, text = self.session, request.text
        first, rest = (*text.removeprefix("/").split(maxsplit=1), "", "")[:2]
        command = first.lower().removesuffix(":")
        command = _ALIASES.get(command, command)
        if not text.startswith("/") and (found := self._runnable(text)):
            self._run(request, *found)
        elif command in COMMANDS:
            self._command(command, request._replace(text=rest))
        elif session.character(text):
            self._command("switch", request)
        elif _DICE.match(text) or text in session.menu.kinds:
            self._ask(request)
        elif first.lower() == "everyone:":
            fix = f"for an action, type 'do call: everyone.{rest}'; for an event, 'do emit: …'"
            raise problem("unknown-name", "a line is for one character at a time", None, fix)
        elif re.match(r"[^:={]+:", text):
            session.require_character(text.partition(":")[0].strip())
        else:
            known = [*session.menu.runnables, *COMMANDS, *session.game.sheet, *session.game.shared]
            fix = suggest(first.partition("=")[0], known, "type 'actions' or 'help'")
            raise problem(
                "unknown-name", f"no action or command is called '{first or text}'", None, fix
            )

    def _command(self, name: str, request: TypedLine) -> None:
        form = COMMANDS[name][0]
        if request.rolls is not None and name not in _ROLLING:
            raise refusal(f"'{name}' takes no --rolls", f"write {form}")
        is_needed = " " in form and form.split()[1].isupper() and "[" not in form.split()[1]
        if is_needed and not request.text:
            raise refusal(f"'{name}' needs more after it", f"write {form}")
        if name in _TAKE_NOTHING and request.text:
            raise refusal(f"'{name}' takes nothing after it", f"write {form}")
        getattr(self, f"on_{name}")(request)

    def _runnable(self, text: str) -> tuple[scathe.Offer, list[str]] | None:
        if call := _CALL.fullmatch(text):
            text = f"{call[1]} {call[2]}"
        runnables, typed = self.session.menu.runnables, words.split(text)
        found = words.leading(typed, runnables)
        return (runnables[found[0]], typed[found[1] :]) if found else None

    def _run(self, request: TypedLine, runnable: scathe.Offer, typed: list[str]) -> None:
        name, who = runnable.name, request.who
        given = words.match_inputs(name, runnable.inputs, typed)
        missing = [
            each for each in runnable.inputs if each.default is None and each.name not in given
        ]
        for offer in self.session.game[who].actions if missing else ():
            if offer.name == name and offer.refusal:
                raise problem("refused", f"{who} cannot {name} now: {offer.refusal}")
        for each in missing:
            prompt = f"  {each.name} ({views.kind_text(each)}): "
            if not (answer := self.read(prompt, each.options or ()).strip()):
                raise refusal(f"'{name}' needs {each.name}", f"write {views.form(runnable)}")
            given[each.name] = words.value_for(each, answer)
        self._play(
            request, lambda game: game.perform(name, given, character=who, rolls=request.rolls)
        )

    def _ask(self, request: TypedLine) -> None:
        text, who, rolls = request.text, request.who, request.rolls
        if text:
            self._play(request, lambda game: game.ask(text, character=who, rolls=rolls))
        else:
            self.on_help(request)

    def _play(self, request: TypedLine, move: Move) -> None:
        before, self._told = self.session.game, []
        if trace := play_through(self.session, request.line, move, self.read, self._tell):
            self._tell(trace)
        for line in after_play(before, self.session.game):
            say(line)

    def _tell(self, trace: scathe.Trace) -> None:
        """Only what has not been shown for this line yet."""
        lines = str(trace).splitlines()
        same = 0
        while lines[same : same + 1] == self._told[same : same + 1] != []:
            same += 1
        for line in lines[same:]:
            say(line)
        sys.stdout.flush()
        self._told = lines

    def _subject(self, request: TypedLine) -> str:
        name = words.unquoted(request.text)
        return self.session.require_character(name) if name else request.who

    def on_run(self, request: TypedLine) -> None:
        if not (found := self._runnable(request.text)):
            name = request.text.split()[0]
            fix = suggest(name, self.session.menu.runnables)
            raise problem(
                "unknown-name", f"no action, table or event is called '{name}'", None, fix
            )
        self._run(request, *found)

    def on_roll(self, request: TypedLine) -> None:
        found = self._runnable(request.text)
        if found and found[0].kind in ("table", "action"):
            self._run(request, *found)
        else:
            self._ask(request)

    def on_do(self, request: TypedLine) -> None:
        self._play(
            request, lambda game: game.do(request.text, character=request.who, rolls=request.rolls)
        )

    def on_gain(self, request: TypedLine, verb: str = "gain") -> None:
        typed = words.split(request.text)
        known = self.session.menu.conditions
        names: list[str] = []
        level = typed.pop() if typed[1:] and re.fullmatch(r"\d*d?\d+", typed[-1]) else ""
        while typed:
            name, count = words.leading(typed, known) or (typed[0], 1)
            names, typed = [*names, name], typed[count:]
        listed = names[0] if len(names) == 1 else f"[{', '.join(names)}]"
        step = f"{{{verb}: {listed}, level: {level}}}" if level else f"{verb}: {listed}"
        self.on_do(request._replace(text=step))
        if not self._told:
            say("Nothing changes.")

    def on_lose(self, request: TypedLine) -> None:
        self.on_gain(request, "lose")

    def on_actions(self, request: TypedLine) -> None:
        say(views.menu_text(self.session, self._subject(request)))

    def on_sheet(self, request: TypedLine) -> None:
        say(views.sheet_text(self.session, self._subject(request)))

    def on_who(self, request: TypedLine) -> None:
        say(views.cast_text(self.session))

    def on_add(self, request: TypedLine) -> None:
        typed, menu = words.split(request.text), self.session.menu
        first, conditions = words.named(typed[0]) if typed else None, menu.conditions
        is_named = first and first[0] not in (*menu.places, *conditions, "like", "side")
        if first and (is_named or first[1] in menu.profiles):  # NAME=PROFILE, as --add takes it
            typed[:1] = [first[0], f"like={first[1]}"]
        sets = (
            at for at, word in enumerate(typed) if words.named(word) or (at and word in conditions)
        )
        count = next(sets, len(typed))
        name = _new_name(typed[:count], "add")
        settings = words.settings(typed[count:], conditions)
        before = self.session.game.characters
        self._play(request, lambda game: game.add(self.session.character(name) or name, settings))
        joined = [each for each in self.session.game.characters if each not in before] or [name]
        how = f"Act for them with '{joined[0]}: …', or 'switch {joined[0]}'."
        say(f"{listing(joined)} {'join' if joined[1:] else 'joins'}. {how}")

    def on_switch(self, request: TypedLine) -> None:
        self.session.acting = name = self._subject(request)
        say(f"{name}: {held(self.session.game[name])}")

    def on_remove(self, request: TypedLine) -> None:
        name = self._subject(request)
        self._play(request, lambda game: game.remove(name))
        say(f"{name} leaves.")

    def on_side(self, request: TypedLine) -> None:
        if not (side := request.text.strip()):
            raise refusal("say which side", f"write {COMMANDS['side'][0]}")
        self._play(
            request, lambda game: game.set_side(request.who, None if side == "none" else side)
        )

    def on_rename(self, request: TypedLine) -> None:
        old, new = request.who, _new_name(words.split(request.text), "rename")
        taken = self.session.character(new)
        self._play(request, lambda game: game.rename(old, taken if taken and taken != old else new))
        say(f"{old} is now {new}.")

    def on_undo(self, request: TypedLine) -> None:
        before, entry = self.session.game, self.session.undo(self.last_seen)
        say(f"Took back: {entry.label}" if entry else "There is nothing to take back.")
        for line in after_play(before, self.session.game):
            say(line)

    def on_dice(self, request: TypedLine) -> None:
        modes = {"physical": True, "auto": False, "": self.session.real_dice}
        if request.text.lower() not in modes:
            raise refusal(f"dice cannot be '{request.text}'", "write dice physical, or dice auto")
        self.session.real_dice = is_real = modes[request.text.lower()]
        say("Dice are physical: type each face." if is_real else "Dice are rolled for you.")

    def on_rule(self, request: TypedLine) -> None:
        catalogue = Catalogue(self.session.rules)
        say("\n\n".join(annotated(catalogue.merged(*at)) for at in catalogue.find(request.text)))

    def on_reload(self, request: TypedLine) -> None:
        self.session.reload(self.load())
        print_diagnostics(self.session.game.warnings)
        if misfit := self.session.misfit:
            say("The game goes on under the old rules until it fits the new.", sys.stderr)
            if isinstance(misfit, MisfitError) and misfit.misfits:
                say(views.misfits_text(misfit), sys.stderr)
                raise problem("save", "the game does not fit", None, "mend it, or change the sheet")
            raise misfit
        say(f"Reloaded {self.session.rules.title}.")

    def on_mend(self, request: TypedLine) -> None:
        if request.text:
            self.session.mend(*mending(request.text))
        if isinstance(misfit := self.session.misfit, MisfitError) and misfit.misfits:
            say(views.misfits_text(misfit))
        elif misfit:
            raise misfit
        elif not request.text:
            say("The game fits the rules.")

    def on_save(self, request: TypedLine) -> None:
        typed = os.path.expanduser(words.unquoted(request.text))
        file = Path(typed) if request.text else self.session.file
        if file is None:
            raise refusal("this game has no file yet", "name one, as in: save tonight.yaml")
        self.session.save_as(file)
        say(f"Saved to {file}, and will be after every change.")

    def on_help(self, request: TypedLine) -> None:
        command = request.text.lower().removeprefix("/")
        if not request.text:
            say(views.help_text(self.session))
        elif found := self._runnable(request.text):
            say(views.usage_text(found[0]))
        elif command in COMMANDS:
            say("  ".join(COMMANDS[command]))
        else:
            self.on_rule(request)

    def on_quit(self, request: TypedLine) -> None:
        self.is_open = False
