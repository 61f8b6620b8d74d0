"""`scathe list`."""

from argparse import ArgumentParser, Namespace

import scathe
from scathe.cli.options import add_json_option
from scathe.cli.output import columns, print_json, say


def define_list(parser: ArgumentParser) -> None:
    add_json_option(parser)


def run_list(arguments: Namespace) -> int:
    games = scathe.rulesets()
    if arguments.json:
        print_json({"rulesets": games})
    else:
        notes = [f" (house rules for {game['extends']})" * bool(game["extends"]) for game in games]
        say(
            columns(
                [
                    (game["id"], game["title"] + note)
                    for game, note in zip(games, notes, strict=True)
                ]
            )
        )
    return 0
