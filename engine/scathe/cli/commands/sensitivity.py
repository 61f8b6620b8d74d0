"""`scathe sensitivity`."""

from argparse import ArgumentParser, Namespace

import scathe
from scathe.cli import answer_output, question_options
from scathe.reports.answers.sensitivity import describe


def define(parser: ArgumentParser) -> None:
    about = "one such as dies, wound=severe or mean_rounds, or else every report"
    question_options.add_question_arguments(parser, measure=about)
    question_options.add_answer_options(parser)


def run(arguments: Namespace) -> int:
    request, measure = question_options.read_measured_request(arguments)
    request.print_notes()
    found = request.ask(("odds",), scathe.sensitivity, measure)
    answer_output.present(request, found, describe)
    steps = (step for lever in found.levers for step in lever.steps)
    return question_options.status_after(step.error for step in steps if step and step.error)
