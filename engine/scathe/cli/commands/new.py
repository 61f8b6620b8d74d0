"""`scathe new`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scathe.cli.output import columns, print_diagnostics, say
from scathe.host.portable import command_line
from scathe.starters.first_drafts import STARTS, start_from_sheet, start_ruleset


def define(parser: ArgumentParser) -> None:
    about = "the file to write, such as my-game.yaml; with no suffix, a folder for it"
    parser.add_argument("path", type=Path, metavar="PATH", help=about)
    about = "a fight between two sides, or a tour of tables and conditions (the default)"
    parser.add_argument("--start", choices=STARTS, help=about)
    about = "write a fight for this spreadsheet, which has a row for each kind of fighter"
    parser.add_argument("--from", dest="sheet", type=Path, metavar="SHEET", help=about)
    about = "write house rules for this bundled id, rule file or folder"
    parser.add_argument("--extends", metavar="RULESET", help=about)
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")


def run(arguments: Namespace) -> int:
    base, start, sheet = arguments.extends, arguments.start, arguments.sheet
    if base is not None and (start or sheet):
        arguments.usage_error("house rules start from --extends alone, without --start or --from")
    if sheet and start == "injuries":
        arguments.usage_error("--from writes a fight; for a table of injuries, run 'scathe import'")
    if sheet:
        made = start_from_sheet(arguments.path, sheet, overwrite=arguments.force)
        print_diagnostics(made.rules.warnings, sys.stderr)
    else:
        made = start_ruleset(
            arguments.path, base, start=start or "injuries", overwrite=arguments.force
        )
    path, scenarios = str(arguments.path), made.rules.scenarios[:1]
    path = f"./{path}" if path.startswith("-") else path
    ideas = [(["check", path, "--watch"], "find faults each time you save")]
    if sheet or start == "fight":
        roster = next(iter(made.rules.program.ruleset.rosters), None)
        swept = f"theirs.like={roster}" if roster else "goblins=1..4"
        ideas.append((["odds", path], "see who wins"))
        ideas.append((["odds", path, "--sweep", swept], "try other foes"))
    elif base is None:
        ideas.append((["test", path], "play its examples"))
        ideas.append((["odds", path, *scenarios], "get exact odds"))
    else:
        changed = [made.constant] if made.constant else []
        about = "see the merged rule" if changed else "list what there is to change"
        ideas.append((["show", path, *changed], about))
        ideas.append((["compare", base, path], "see what the change does"))
    ideas += [(["play", path], "try it at the table"), (["serve", path], "see it as a rulebook")]
    if base is None and not (start or sheet):
        other = "duel.yaml" if made.file.name == "fight.yaml" else "fight.yaml"
        ideas.append((["new", other, "--start", "fight"], "or start from a fight"))
    if made.assumed:
        say("\n  ".join(["Guessed from the columns:", *made.assumed]) + "\n")
    if made.copy:
        say(f"Copied {sheet} to {made.copy}. The rules read that copy, so make your changes there.")
    say(f"Wrote {made.file}. Open it in your editor, and try:\n")
    say(columns([(command_line("scathe", *words), f"# {why}") for words, why in ideas], "  "))
    return 0
