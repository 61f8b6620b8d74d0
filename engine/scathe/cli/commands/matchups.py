"""`scathe matchups`."""

from argparse import ArgumentParser, Namespace
from functools import partial

import scathe
from scathe.cli import answer_output, question_options
from scathe.cli.output import print_diagnostics
from scathe.reports.answers.matchups import describe
from scathe.reports.renderers.spreadsheets import matchups_csv


def define(parser: ArgumentParser) -> None:
    about = f"one such as wins, wound=severe or mean_rounds; {question_options.ONLY_ONE}"
    question_options.add_question_arguments(parser, measure=about)
    about = "what is ranked, as in ours=units, ours=levy,knights or ours.attacks=1..4"
    parser.add_argument("--rows", metavar="NAME=VALUES", help=about)
    about = "what it is set against; with two members or sides and one roster, neither is needed"
    parser.add_argument("--columns", metavar="NAME=VALUES", help=about)
    about = "a row is needless only if one that beats it costs no more of this"
    parser.add_argument("--cost", metavar="FIELD", help=about)
    parser.add_argument("--min", action="store_true", help="less of the measure is better")
    question_options.add_answer_options(parser, exact_json=False)


def run(arguments: Namespace) -> int:
    request, measure = question_options.read_measured_request(arguments)
    found = request.ask(
        ("cells",),
        scathe.matchups,
        measure,
        arguments.rows,
        arguments.columns,
        cost=arguments.cost,
        direction="min" if arguments.min else "max",
    )
    print_diagnostics(found.sweep.notes)
    sheet = partial(matchups_csv, found)
    answer_output.present(request, found, describe, csv=sheet)
    return question_options.status_after(found.sweep.failures.values())
