"""`scathe run`."""

import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from copy import copy
from pathlib import Path

import scathe
from scathe.api.play import FIRST_CHARACTER, Session, entrants, idle_settings
from scathe.cli import options
from scathe.cli.changes import after_run
from scathe.cli.output import print_diagnostics, print_json, say
from scathe.cli.prompts import play_through
from scathe.diagnostics import problem
from scathe.support.wording import listing


def define(parser: ArgumentParser) -> None:
    parser.add_argument("ruleset", metavar="RULESET", help=options.RULESET_OR_TABLE_HELP)
    about = "an action, table, event, formula or modifier; not needed if there is only one table"
    parser.add_argument("name", nargs="?", metavar="NAME", help=about)
    about = "its inputs; a value may be dice, as in damage=2d6"
    parser.add_argument("inputs", nargs="*", metavar="input=value", help=about)
    options.add_dice_options(parser)
    about = "carry on the game in this file, and save to it"
    parser.add_argument("--save", type=Path, metavar="FILE", help=about)
    parser.add_argument("--as", dest="character", metavar="NAME", help="the character who acts")
    about = "add a new character first; NAME=PROFILE starts them from a profile"
    options.add_repeated(parser, "--add", "NAME", about)
    options.add_pairs(parser, "--side", "NAME=SIDE", "put a character on a side first")
    about = "answer a choice; repeat it for each time that it is asked"
    options.add_pairs(parser, "--answer", "CHOICE=VALUE", about)
    about = "ask nothing; choices take their defaults"
    parser.add_argument("--defaults", action="store_true", help=about)
    options.add_ruleset_options(parser, tables=True)
    options.add_json_option(parser)


def run(arguments: Namespace) -> int:
    rules = options.load_ruleset(arguments.ruleset, arguments, examples=False)
    name, inputs = _request(rules, arguments)
    first = arguments.character or FIRST_CHARACTER
    session = Session(rules, arguments.save, arguments.seed, dict.fromkeys([first, *arguments.add]))
    session.asks = sys.stdin.isatty() and not (arguments.defaults or arguments.json)
    if session.is_resumed:
        tell_of_save(session.game, arguments)
    answers = defaultdict(list)
    for choice, answer in arguments.answer:
        answers[choice].append(answer)
    before = session.game

    def move(game: scathe.Game) -> scathe.Trace:
        nonlocal before
        # Another run may have made the file by now, so this is settled only under the lock.
        if session.is_resumed:
            game.reseed(arguments.seed)
        game.admit(arguments.add if session.is_resumed else _named(session, name, inputs))
        for character, side in arguments.side:
            game.set_side(character, side or None)
        before = copy(game)
        who = arguments.character
        return game.perform(name, inputs, character=who, rolls=arguments.rolls, answers=answers)

    trace, game = play_through(session, name, move), session.game
    assert trace is not None
    if session.unsaved:
        raise session.unsaved
    tell_of_idle_settings(session, arguments)
    who = arguments.character or game.characters[0]
    if arguments.json:
        cast = {
            each: {"sheet": game[each].sheet, "conditions": game[each].conditions}
            | ({"levels": levels} if (levels := game[each].levels) else {})
            | ({"side": side} if (side := game[each].side) else {})
            for each in game.characters
        }
        whole = {"characters": cast, **({"shared": game.shared} if game.shared else {})}
        print_json({**cast[who], "result": trace.result, **whole, "trace": trace.to_json()})
        return 0
    say(trace)
    if changed := list(after_run(before, game)):
        say("\n".join(["", *changed]))
    return 0


def _request(rules: scathe.Rules, arguments: Namespace) -> tuple[str, dict[str, str]]:
    name, words = arguments.name, arguments.inputs
    if name is None or "=" in name:
        if len(rules.tables) != 1 or rules.actions:
            fix = f"name one of {listing(rules.actions + rules.tables, 'or', most=30)}"
            raise problem("arguments", "say what to run", None, fix)
        name, words = rules.tables[0], [name, *words] if name else words
    if stray := [word for word in words if word.find("=") < 1]:
        arguments.usage_error(f"write '{stray[0]}' as input=value")
    return name, options.distinct(arguments, map(options.assignment, words))


def tell_of_save(game: scathe.Game, arguments: Namespace) -> None:
    print_diagnostics(game.warnings)
    ignored = [key for key, _ in arguments.settings if key.partition(".")[0] in game.sheet]
    if ignored and not arguments.add:
        note = f"note: --set {listing(ignored)} applies to new characters, not to saved ones"
        say(note, sys.stderr)
    if ignored := [key for key, _ in arguments.settings if key.partition(".")[0] in game.shared]:
        say(f"note: --set {listing(ignored)} applies to a new game, not to a saved one", sys.stderr)


def tell_of_idle_settings(session: Session, arguments: Namespace) -> None:
    added = entrants(session.rules, arguments.add)
    if idle := idle_settings(
        session.rules, added if session.is_resumed else session.game.characters
    ):
        note = f"note: --set {listing(idle)} changes nobody here"
        say(f"{note}; only a new character of that name takes its starting values", sys.stderr)


def _named(session: Session, name: str, inputs: dict[str, str]) -> list[str]:
    """A new game starts with everyone whom the action's inputs name."""
    action = session.menu.runnables.get(name)
    wanted = action.inputs if action and action.kind == "action" else ()
    given = [
        inputs[each.name] for each in wanted if each.type == "character" and each.name in inputs
    ]
    known = ("self", "nobody", *session.game.characters)
    return [each for each in dict.fromkeys(given) if each not in known]
