"""`scathe odds`."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from typing import Any

import scathe
from scathe.api.odds import Answer, Approach, Subject, sweep_subject
from scathe.cli import answer_output, options, question_options
from scathe.cli.output import error_json, print_diagnostics, print_error, say
from scathe.cli.progress import progress_bar
from scathe.cli.question_options import Request
from scathe.diagnostics import problem
from scathe.reports.answers import odds, rounds, sweep
from scathe.reports.blocks import Prose, Report, Style
from scathe.reports.renderers import spreadsheets
from scathe.reports.renderers.terminal import heading
from scathe.support.wording import listing

Answers = list[tuple[Subject, Answer]]

_PROGRESS_WORDS = "trials", "states", "--method estimate is quicker"
_WHY_AN_ESTIMATE = (
    "note: this is too large to follow in full; --method decimal says why, and what would help"
)


def define(parser: ArgumentParser) -> None:
    about = "if left out, every scenario, or every table of a file that has no scenarios"
    question_options.add_question_arguments(
        parser, "SCENARIO_OR_TABLE", about, tables=True, expressions=True
    )
    add_sweep_option(parser)
    about = "also give the odds after each of N rounds, or until 99%% of runs have ended"
    parser.add_argument(
        "--by-round", nargs="?", type=int, default=SUPPRESS, metavar="N", help=about
    )
    question_options.add_answer_options(parser)


def add_sweep_option(parser: ArgumentParser) -> None:
    about = "ask again for each value, as in dc=8..14, size=10..50:10 or luck=0,3; at most twice"
    options.add_pairs(parser, "--sweep", "NAME=VALUES", about)


def run(arguments: Namespace) -> int:
    over = options.distinct(arguments, arguments.sweep)
    by_round = "by_round" in arguments
    if by_round and (over or arguments.given or arguments.expr is not None):
        arguments.usage_error("--by-round cannot go with --sweep, --given or --expr")
    every = not (by_round or arguments.given)
    request = question_options.read_request(arguments, over, every)
    if by_round:
        return _answer_rounds(request)
    if over:
        return answer_sweep(request, over)
    answers, results = answer_each(request, question_options.approach_from(arguments))
    print_answers(answers, results, arguments)
    return int(len(answers) < len(request.subjects))


def answer_each(request: Request, approach: Approach) -> tuple[Answers, dict[str, Any]]:
    """Prints text as it comes, and gives the answers and the JSON. One failure stops no other."""
    asked, arguments = request.subjects, request.arguments
    inputs = {name for subject in asked for name in subject.inputs}
    shared = {name: value for name, value in request.settings.items() if name not in inputs}
    rules = request.rules.with_settings(
        shared, [each.name for each in asked if each.kind != "expression"]
    )
    print_diagnostics(rules.notes(*(subject.name for subject in asked)))
    answers: Answers = []
    results: dict[str, Any] = {}
    for subject in asked:
        own = {name: value for name, value in request.settings.items() if name in subject.inputs}
        try:
            with progress_bar(*_PROGRESS_WORDS) as progress:
                found = subject.odds(rules, approach, own, progress)
        except scathe.ScatheError as error:
            if len(asked) == 1:
                raise
            print_error(error)
            results[subject.name] = error_json(error)
            continue
        results[subject.name] = (
            answer_output.json_of(rules, subject, found) if arguments.json else {}
        )
        head = [""] * (2 if answers else 0) + heading(subject, shared | own)
        answer_output.tell(head, partial(_describe, [(subject, found)]), arguments)
        if approach.method == "auto" and found.method == "estimate" and not arguments.json:
            say(_WHY_AN_ESTIMATE, sys.stderr)
        answers.append((subject, found))
    if answers:
        answer_output.draw(request.title, partial(_describe, answers), arguments)
    return answers, results


def _describe(answers: Answers, style: Style) -> list[Report]:
    return [odds.describe(subject, found, style) for subject, found in answers]


def print_answers(answers: Answers, results: dict[str, Any], arguments: Namespace) -> None:
    every = {"exact": all(found.exact for _, found in answers), "results": results}
    answer_output.give(
        lambda: every if len(results) > 1 else next(iter(results.values())),
        partial(_describe, answers),
        arguments,
        partial(spreadsheets.odds_csv, answers),
    )


def answer_sweep(request: Request, over: dict[str, str]) -> int:
    if request.subjects[1:]:
        fix = f"name one of {listing([each.name for each in request.subjects], 'or', most=30)}"
        raise problem("arguments", "say what to sweep", None, fix)
    subject, approach = request.subject, question_options.approach_from(request.arguments)
    with progress_bar("points") as progress:
        found = sweep_subject(request.rules, subject, over, request.settings, approach, progress)
    failure = scathe.SweepError(found) if found.failures else None
    print_diagnostics(found.notes)
    describe, csv = partial(sweep.describe, subject), partial(spreadsheets.sweep_csv, found)
    answer_output.present(request, found, describe, csv=csv, failure=failure)
    return int(bool(failure))


def _answer_rounds(request: Request) -> int:
    subject = request.subject
    print_diagnostics(request.set_rules().notes(subject.name))
    found = request.ask(_PROGRESS_WORDS, scathe.odds_by_round, request.arguments.by_round)

    def describe(found: scathe.ByRound, style: Style) -> Report:
        report = rounds.describe(subject, found, style)
        end = odds.describe(subject, found.odds, style)
        return replace(report, blocks=[*report.blocks, Prose(["In the end:"]), *end.blocks])

    csv = partial(spreadsheets.rounds_csv, found)
    answer_output.present(request, found, describe, csv=csv)
    return 0
