"""`scathe sensitivity`."""

from argparse import ArgumentParser, Namespace

import scathe
from scathe.cli import answer_output, question_options
from scathe.cli.output import print_diagnostics
from scathe.cli.progress import progress_bar
from scathe.reports.answers.sensitivity import describe


def define(parser: ArgumentParser) -> None:
    about = "one such as dies, wound=severe or mean_rounds, or else every report"
    question_options.add_question_arguments(
        parser, "SCENARIO", question_options.ONLY_ONE, measure=about
    )
    question_options.add_answer_options(parser)


def run(arguments: Namespace) -> int:
    request, measure = question_options.read_measured_request(arguments)
    subject = question_options.one_scenario(request, arguments)
    print_diagnostics(request.rules.notes(subject.name, settings=request.settings))
    with progress_bar("odds") as progress:
        how = question_options.query_options(request, subject, arguments)
        found = scathe.sensitivity(request.rules, subject.name, measure, progress=progress, **how)
    answer_output.present(request, subject, found, describe, arguments)
    return question_options.status_after(
        s.error for each in found.levers for s in each.steps if s and s.error
    )
