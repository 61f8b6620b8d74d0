"""What could come next on a line that is being typed in play."""

import re
from typing import NamedTuple

import scathe
from scathe.api.play import Session
from scathe.cli.shell import words
from scathe.cli.shell.commands import addressed
from scathe.cli.shell.views import COMMANDS, kind_text
from scathe.diagnostics import ScatheError

Offers = dict[str, str]  # each word, and a note on it


class Completions(NamedTuple):
    """The offers replace the `typed` end of the line."""

    typed: str
    offers: Offers


def complete(session: Session, line: str) -> Completions:
    who, text = addressed(session, line.lstrip())
    typed = re.split(r"[^\w/]" if re.fullmatch(r"/\w*", text) else r"\W", text)[-1]
    before = text[: len(text) - len(typed)]
    offers = _offers(session, who, before, typed)
    fitting = {key: note for key, note in offers.items() if key.lower().startswith(typed.lower())}
    return Completions(typed, fitting)


def _offers(session: Session, who: str | None, before: str, typed: str) -> Offers:
    menu = session.menu
    runnables = menu.runnables
    cast = dict.fromkeys(session.game.characters, "character")
    if not before:
        return _openers(session, who, typed)
    first, *rest = words.split(before) or [""]
    if first in ("run", "/run", "roll", "/roll") and first not in runnables and rest:
        first, *rest = rest
    if first in runnables:
        return _inputs(runnables[first], rest)
    rules = {name: each.kind for name, each in runnables.items()}
    match first.removeprefix("/"):
        case "switch" | "remove" | "sheet" | "actions":
            return {} if rest else cast
        case "gain" | "lose" as verb:
            held = session.game[who or session.acting].conditions
            return {
                name: entry.description
                for name, entry in menu.conditions.items()
                if not entry.test and (verb == "gain" or name in held)
            }
        case "add":
            if not rest or rest[-1] == "like=":
                return dict.fromkeys(menu.profiles, "profile")
            if rest[-1].endswith("="):
                field = menu.fields.get(rest[-1].rstrip("= "))
                return dict.fromkeys((field and field.options) or (), "")
            fields = {f"{name}=": entry.description for name, entry in menu.fields.items()}
            return ({"like=": "a profile", "copies=": "how many"} if menu.profiles else {}) | fields
        case "side":
            return {} if rest else dict.fromkeys(session.game.sides, "side") | {"none": "no side"}
        case "dice":
            return {"physical": "type each face", "auto": "rolled for you"}
        case "run":
            return rules
        case "help":
            return rules | {name: why for name, (_, why) in COMMANDS.items()}
        case "rule":
            return rules | dict(menu.kinds)
        case "save" | "rename":
            return {}
    return (
        menu.members | {name: kind for name, kind in menu.kinds.items() if kind != "action"} | cast
    )


def _openers(session: Session, who: str | None, typed: str) -> Offers:
    if typed.startswith("/"):
        return {f"/{name}": why for name, (_, why) in COMMANDS.items()}
    runnables = session.menu.runnables
    offers = {
        offer.name: f"not now: {offer.refusal}" if offer.refusal else offer.description
        for offer in session.game[who or session.acting].actions
    }
    offers |= {
        name: each.kind for name, each in runnables.items() if each.kind in ("table", "event")
    }
    offers |= {name: why for name, (_, why) in COMMANDS.items() if name not in runnables}
    if not who:
        offers |= {f"{name}:": "character" for name in session.game.characters}
    fields = [*session.game.sheet, *session.game.shared] if typed else []
    return {name: session.menu.kinds[name] for name in fields} | offers


def _inputs(runnable: scathe.Offer, typed: list[str]) -> Offers:
    if typed and typed[-1].endswith("="):
        name = typed[-1].rstrip("= ")
        options = next((each.options for each in runnable.inputs if each.name == name), None)
        return dict.fromkeys(options or (), name)
    try:
        given = words.match_inputs(runnable.name, runnable.inputs, typed)
    except ScatheError:
        return {}
    free = [each for each in runnable.inputs if each.name not in given]
    values = dict.fromkeys(free[0].options or (), free[0].name) if free else {}
    return values | {f"{each.name}=": kind_text(each) for each in free}
