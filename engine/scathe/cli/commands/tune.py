"""`scathe tune`."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

import scathe
from scathe.api.overlays import require_writable
from scathe.cli import answer_output, options, question_options
from scathe.cli.commands.best import add_chooser_options, choosers, write_answer
from scathe.cli.output import print_diagnostics
from scathe.reports.answers.tune import describe


def define(parser: ArgumentParser) -> None:
    question_options.add_question_arguments(parser)
    about = "the values to try, as in dc=2..19 or size=10..50:10; once or twice"
    options.add_pairs(parser, "--vary", "NAME=VALUES", about, required=True)
    about = "the odds wanted, as in dies=25%%, wound=severe=10%%, damage=3.5 or mean_rounds=4"
    parser.add_argument("--target", required=True, metavar="MEASURE=NUMBER", help=about)
    about = "aim the mean of the measure over these values, as in theirs=units"
    options.add_pairs(parser, "--over", "NAME=VALUES", about)
    about = "aim at the value under best play that raises (max) or lowers (min) the measure"
    parser.add_argument("--best", nargs="?", const="max", choices=("max", "min"), help=about)
    add_chooser_options(parser)
    parser.add_argument("--write", type=Path, metavar="FILE", help="save the answer as an overlay")
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    question_options.add_answer_options(parser)


def run(arguments: Namespace) -> int:
    vary = options.distinct(arguments, arguments.vary)
    over = options.distinct(arguments, arguments.over)
    request = question_options.read_request(arguments, [*vary, *over])
    if arguments.write:
        require_writable(request.rules, arguments.write, overwrite=arguments.force)
    how = choosers(arguments) | {"best": arguments.best}
    found = request.ask(("points",), scathe.tune, vary, arguments.target, over=over, **how)
    print_diagnostics(found.sweep.notes)
    changes = [request.settings | found.settings] if found.is_decided else []
    save = partial(write_answer, request, changes, "value")
    answer_output.present(request, found, describe, save)
    return question_options.status_after(found.sweep.failures.values())
