"""`scathe simulate`."""

from argparse import ArgumentParser, Namespace

import scathe
from scathe.cli import options, question_options
from scathe.cli.commands.odds import add_sweep_option, answer_each, answer_sweep, print_answers
from scathe.cli.output import say
from scathe.support.wording import listing


def define(parser: ArgumentParser) -> None:
    question_options.add_question_arguments(parser, expressions=True)
    add_sweep_option(parser)
    about = "also show one run that ends this way, as in dies=yes"
    question_options.add_ending_option(parser, "--sample", about)
    question_options.add_answer_options(parser, method="estimate")


def run(arguments: Namespace) -> int:
    wanted = options.distinct(arguments, arguments.sample)
    over = options.distinct(arguments, arguments.sweep)
    if wanted and arguments.expr is not None:
        arguments.usage_error(
            "--sample needs a scenario; 'scathe roll' shows one expression's dice"
        )
    if wanted and (over or arguments.csv):
        arguments.usage_error("--sample cannot go with --sweep or --csv")
    request = question_options.read_request(arguments, over)
    if over:
        return answer_sweep(request, over)
    approach = question_options.approach_from(arguments)
    answers, results = answer_each(request, approach)
    if wanted:
        name, outcome = request.subject.name, {**request.subject.given, **wanted}
        run = scathe.sample(request.set_rules(), name, outcome, approach.trials, approach.seed)
        results[name]["sample"] = run.to_json()
        if not arguments.json:
            ending = listing([f"{label}={value}" for label, value in outcome.items()])
            say(f"\nOne run that ends with {ending}:\n\n{run}")
    print_answers(answers, results, arguments)
    return 0
