"""`scathe compare`."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

import scathe
from scathe.cli import answer_output, options, question_options
from scathe.cli.output import print_diagnostics, print_error, say
from scathe.cli.progress import progress_bar
from scathe.cli.question_options import load_unset, split_words
from scathe.reports.answers.compare import describe, errors_in
from scathe.support.wording import listing


def define(parser: ArgumentParser) -> None:
    about = (
        "rulesets or bare tables, each set against the first; "
        "a single one is set against itself as --with and --set change it"
    )
    parser.add_argument("rulesets", nargs="+", metavar="RULESET", help=about)
    parser.add_argument("words", nargs="*", metavar="name=value", help="set this on every side")
    parser.add_argument(
        "--scenario", action="append", metavar="NAME", help="only this scenario; may be repeated"
    )
    options.add_ruleset_options(parser, tables=True)
    question_options.add_answer_options(parser)


def run(arguments: Namespace) -> int:
    sides, how = _sides(arguments), question_options.approach_from(arguments)._asdict()
    with progress_bar("odds") as progress:
        found = scathe.compare(*sides, scenarios=arguments.scenario, progress=progress, **how)
    print_diagnostics(found.notes)
    reports = partial(describe, found)
    is_apart = not found.scenarios and any(rules.scenarios for rules in sides)
    answer_output.tell(["They share no scenario."] * is_apart, reports, arguments)
    answer_output.draw(listing(found.names), reports, arguments)
    answer_output.give(found.to_json, reports, arguments)
    for error in (errors := errors_in(found)):
        say("", sys.stderr)
        print_error(error)
    # Rules that fail are wrong. A limit or a missing input only matters if it was asked for.
    codes = {error.diagnostics[0].code for error in errors}
    return int(bool(codes if arguments.scenario else codes - {"limit", "arguments"}))


def _sides(arguments: Namespace) -> list[scathe.Rules]:
    names, pairs = split_words([*arguments.rulesets, *arguments.words])
    everywhere = options.distinct(arguments, pairs)
    if names.count("-") > 1:
        arguments.usage_error("only one side can come from standard input")
    if len(names) > 1:
        settings = options.distinct(arguments, [*pairs, *arguments.settings])
        return _set([(load_unset(name, arguments), settings) for name in names], arguments)
    if not names or not (arguments.overlays or arguments.settings):
        arguments.usage_error("name two rulesets, or one with a change given by --with or --set")
    first = load_unset(names[0], arguments, overlays=[])
    if names[0] == "-" and arguments.overlays:
        arguments.usage_error("--with needs a ruleset in a file, not on standard input")
    second = load_unset(names[0], arguments) if arguments.overlays else first
    changed = everywhere | options.distinct(arguments, arguments.settings)
    return _set([(first, everywhere), (second, changed)], arguments)


def _set(
    sides: list[tuple[scathe.Rules, dict[str, str]]], arguments: Namespace
) -> list[scathe.Rules]:
    """Settings are for the scenarios compared, where a ruleset has any of them."""
    found = []
    for rules, settings in sides:
        asked = [name for name in arguments.scenario or rules.scenarios if name in rules.scenarios]
        found.append(rules.with_settings(settings, asked or None))
    return found
