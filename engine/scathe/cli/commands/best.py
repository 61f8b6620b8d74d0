"""`scathe best`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import scathe
from scathe.api.overlays import require_writable, write_overlay
from scathe.cli import answer_output, question_options
from scathe.cli.output import print_diagnostics, say
from scathe.cli.progress import progress_bar
from scathe.reports.answers.best import describe


def define(parser: ArgumentParser) -> None:
    question_options.add_question_arguments(
        parser, "SCENARIO", question_options.ONLY_ONE, given=False
    )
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
    parser.add_argument("--choice", action="append", default=[], metavar="NAME", help=about)
    about = "search only for this character, group or side; the first side unless given"
    parser.add_argument("--for", action="append", default=[], dest="who", metavar="WHO", help=about)
    about = "let this character, group or side play its best to move the measure the other way"
    parser.add_argument("--against", action="append", default=[], metavar="WHO", help=about)


def run(arguments: Namespace) -> int:
    request = question_options.read_request(arguments)
    subject = question_options.one_scenario(request, arguments)
    if arguments.write:
        require_writable(request.rules, arguments.write, overwrite=arguments.force)
    approach = question_options.approach_from(arguments)
    print_diagnostics(request.rules.notes(subject.name, settings=request.settings))
    with progress_bar("parts of the search", "states") as progress:
        found = scathe.best(
            request.rules,
            subject.name,
            arguments.min if arguments.max is None else arguments.max,
            "min" if arguments.max is None else "max",
            settings=request.settings,
            choices=arguments.choice,
            characters=arguments.who,
            against=arguments.against,
            options=arguments.options,
            only_best=arguments.only_best,
            **approach._asdict(),
            progress=progress,
        )

    def save() -> None:
        rival = found.rule_against if isinstance(found, scathe.BestPlay) else None
        rules = [each for each in (found.rule, rival) if each]
        if arguments.write and not rules:
            say(f"{arguments.write} is not written, as there is no rule to put in it", sys.stderr)
        elif arguments.write:
            adopted = request.rules.with_settings(request.settings, [subject.name])
            for rule in rules:
                adopted = adopted.with_settings(rule.choices, [subject.name])
            write_overlay(adopted, arguments.write, overwrite=arguments.force)
            say(f"Wrote {arguments.write}", sys.stderr)

    answer_output.present(request, subject, found, describe, arguments, save)
    return 0
