"""`scathe best`."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import Any

import scathe
from scathe.api.overlays import require_writable, write_overlay
from scathe.cli import answer_output, options, question_options
from scathe.cli.output import say
from scathe.cli.question_options import Request
from scathe.reports.answers.best import describe


def define(parser: ArgumentParser) -> None:
    question_options.add_question_arguments(parser, given=False)
    aims = parser.add_mutually_exclusive_group(required=True)
    about = "what to raise, as in wins, ending=escaped or damage"
    aims.add_argument("--max", metavar="MEASURE", help=about)
    aims.add_argument("--min", metavar="MEASURE", help="what to lower, as in dies or mean_rounds")
    add_chooser_options(parser)
    about = "give each option's share of best play, and what it is worth"
    parser.add_argument("--options", action="store_true", help=about)
    extent = parser.add_mutually_exclusive_group()
    about = "save the rule of thumb as an overlay"
    extent.add_argument("--write", type=Path, metavar="FILE", help=about)
    extent.add_argument("--only-best", action="store_true", help="work out best play alone")
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    question_options.add_answer_options(parser, exact_json=False)


def add_chooser_options(parser: ArgumentParser) -> None:
    about = "search this choice in place of those that are by: player; it may be repeated"
    options.add_repeated(parser, "--choice", "NAME", about)
    about = "search only for this character, group or side; the first side unless given"
    options.add_repeated(parser, "--for", "WHO", about, dest="who")
    about = "let this character, group or side play its best to move the measure the other way"
    options.add_repeated(parser, "--against", "WHO", about)


def choosers(arguments: Namespace) -> dict[str, Any]:
    return {"choices": arguments.choice, "characters": arguments.who, "against": arguments.against}


def run(arguments: Namespace) -> int:
    request = question_options.read_request(arguments)
    if arguments.write:
        require_writable(request.rules, arguments.write, overwrite=arguments.force)
    request.print_notes()
    found = request.ask(
        ("parts of the search", "states"),
        scathe.best,
        arguments.min if arguments.max is None else arguments.max,
        "min" if arguments.max is None else "max",
        options=arguments.options,
        only_best=arguments.only_best,
        **choosers(arguments),
    )
    rival = found.rule_against if isinstance(found, scathe.BestPlay) else None
    chosen = [rule.choices for rule in (found.rule, rival) if rule]
    save = partial(write_answer, request, [request.settings, *chosen] if chosen else [], "rule")
    answer_output.present(request, found, describe, save)
    return 0


def write_answer(request: Request, changes: list[dict[str, str]], what: str) -> None:
    """For --write: an overlay with each of these settings over those before."""
    rules, file = request.rules, request.arguments.write
    if file and not changes:
        say(f"{file} is not written, as there is no {what} to put in it", sys.stderr)
    elif file:
        for settings in changes:
            rules = rules.with_settings(settings, [request.subject.name])
        write_overlay(rules, file, overwrite=request.arguments.force)
        say(f"Wrote {file}", sys.stderr)
