"""What the commands that ask for odds share: which rules, what to ask, and how to answer."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import scathe
from scathe.api.expressions import expression_warnings
from scathe.api.odds import METHODS, TRIALS, Approach, Subject, approach_of, subjects
from scathe.cli import options
from scathe.cli.output import print_diagnostics
from scathe.cli.progress import progress_bar
from scathe.diagnostics import problem
from scathe.host.portable import command_line
from scathe.reports.renderers.plots import picture_format
from scathe.reports.renderers.terminal import with_settings
from scathe.support.wording import listing

Own = ParamSpec("Own")
Found = TypeVar("Found")

ONLY_ONE = "not needed if there is only one"
_SETTING = re.compile(r"\s*[^\W\d][\w.\[\]]*\s*=")


@dataclass(frozen=True)
class Request:
    """The settings are not yet applied, since some may be a table's inputs."""

    rules: scathe.Rules
    subjects: list[Subject]  # only `odds` asks about several
    settings: dict[str, str]
    arguments: Namespace

    @property
    def subject(self) -> Subject:
        return self.subjects[0]

    @property
    def title(self) -> str:
        parts = [self.rules.title] if self.rules.files or self.subjects[1:] else []
        if not self.subjects[1:]:
            parts = [*([] if subjects.is_bare(self.rules) else parts), self.subject.title]
        return with_settings(": ".join(parts), self.settings)

    def ask(
        self,
        bar: tuple[str, ...],
        question: Callable[Concatenate[scathe.Rules, str, Own], Found],
        *asked: Own.args,
        **own: Own.kwargs,
    ) -> Found:
        """With the keywords that the questions share, under a `progress_bar` of these words."""
        own.update(approach_from(self.arguments)._asdict(), settings=self.settings)
        if self.subject.given:
            own["given"] = self.subject.given
        with progress_bar(*bar) as progress:
            own["progress"] = progress
            return question(self.rules, self.subject.name, *asked, **own)

    def set_rules(self) -> scathe.Rules:
        return self.rules.with_settings(self.settings, [self.subject.name])

    def print_notes(self) -> None:
        print_diagnostics(self.rules.notes(self.subject.name, settings=self.settings))


def add_question_arguments(
    parser: ArgumentParser,
    name: str = "SCENARIO",
    about: str = ONLY_ONE,
    *,
    measure: str = "",
    tables: bool = False,
    expressions: bool = False,
    given: bool = True,
) -> None:
    source = options.RULESET_OR_TABLE_HELP if tables else options.RULESET_HELP
    parser.add_argument(
        "ruleset", nargs="?" if expressions else None, metavar="RULESET", help=source
    )
    parser.add_argument("name", nargs="?", metavar=name, help=about)
    if measure:
        parser.add_argument("measure", nargs="?", metavar="MEASURE", help=measure)
    parser.add_argument("words", nargs="*", metavar="name=value", help="the same as --set")
    parser.set_defaults(expr=None, given=[])
    if expressions:
        about = "ask about an expression; the ruleset is optional"
        parser.add_argument("--expr", metavar="EXPRESSION", help=about)
    if given:
        about = "count only the runs that end this way, as in dies=no"
        add_ending_option(parser, "--given", about)
    options.add_ruleset_options(parser, tables=tables)


def add_ending_option(parser: ArgumentParser, flag: str, about: str) -> None:
    options.add_pairs(parser, flag, "LABEL=OUTCOME", about, action="extend", nargs="+")


def add_answer_options(
    parser: ArgumentParser, method: str | None = None, exact_json: bool = True
) -> None:
    """How to find the answer and how to show it. With a `method`, there is no other to choose."""
    parser.set_defaults(method=method if exact_json else "auto", fractions=False)
    if not method:
        about = "auto is the first of the others that fits; it is the default"
        about += ", but for JSON" * exact_json
        parser.add_argument("--method", type=str.lower, choices=METHODS, help=about)
        parser.add_argument("--fractions", action="store_true", help="show every exact fraction")
    about = f"for an estimate; {TRIALS:,} unless given"
    parser.add_argument("--trials", type=_count, default=TRIALS, metavar="N", help=about)
    parser.add_argument("--seed", type=int, metavar="N", help="give the same estimate every time")
    parser.add_argument("--all", action="store_true", help="list in full what would be cut short")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw a .png or .svg chart")
    shapes = parser.add_mutually_exclusive_group()
    shapes.add_argument("--json", action="store_true", help="print JSON")
    shapes.add_argument("--csv", action="store_true", help="print CSV")


def _count(text: str) -> int:
    if not re.fullmatch(r"-?\d{1,30}|\d{1,3}([,_]\d{3}){1,9}", text):
        raise ArgumentTypeError(f"write '{text}' as a whole number, such as 1000000")
    return int(text.replace(",", ""))


def approach_from(arguments: Namespace) -> Approach:
    """Programs rely on fractions, so JSON is exact unless they ask otherwise."""
    method = arguments.method or ("exact" if arguments.json else "auto")
    if arguments.plot:
        picture_format(arguments.plot)  # a bad name is refused before the work
    return approach_of(method, arguments.trials, arguments.seed)


def split_words(words: Iterable[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """The names, and the `name=value` words that are not files."""
    names, settings = [], []
    for word in words:
        if _SETTING.match(word) and not os.path.exists(word):
            settings.append(options.assignment(word))
        else:
            names.append(word)
    return names, settings


def read_request(arguments: Namespace, swept: Iterable[str] = (), every: bool = False) -> Request:
    """About an expression or one scenario. With `every`, it may be a table, or all there is."""
    given = [word for word in (arguments.ruleset, arguments.name) if word is not None]
    names, pairs = split_words([*given, *arguments.words])
    settings = options.distinct(arguments, [*pairs, *arguments.settings])
    has_expression = arguments.expr is not None
    if names and re.match(r"\d*[dD][\d%fF]+(k[hl]\d+)?($|[ +*<>=-])", names[0]):
        _refuse_bare_dice(names, arguments)
    if has_expression and arguments.given:
        arguments.usage_error("--given needs a scenario, whose reports it narrows")
    if has_expression and names[1:]:
        arguments.usage_error(f"ask about '{names[1]}' or about --expr, not both")
    if names[2:]:
        arguments.usage_error(f"write '{names[2]}' as name=value")
    if names:
        rules = load_unset(names[0], arguments)
    elif not has_expression:
        arguments.usage_error("name a ruleset, or give an expression with --expr")
    elif arguments.overlays or arguments.roll:
        arguments.usage_error("--with needs a ruleset, and --roll a table")
    else:
        rules = subjects.only_constants([*settings, *swept])
    if has_expression:
        print_diagnostics(expression_warnings(rules, arguments.expr))
        return Request(rules, [subjects.of_expression(arguments.expr)], settings, arguments)
    subject = subjects.named(rules, names[1]) if names[1:] else None
    if every:
        return Request(rules, [subject] if subject else subjects.every(rules), settings, arguments)
    return Request(rules, [_one_scenario(rules, subject, arguments)], settings, arguments)


def read_measured_request(arguments: Namespace) -> tuple[Request, str | None]:
    """With the first word that names a report, since `wound=severe` looks like a setting too."""
    typed = (arguments.name, arguments.measure, *arguments.words)
    words = [word for word in typed if word is not None]
    rules = load_unset(arguments.ruleset, arguments)
    has_name = bool(words) and "=" not in words[0]
    if has_name and len(rules.scenarios) == 1 and words[0] not in rules.scenarios:
        has_name = not subjects.is_report(rules, rules.scenarios[0], words[0])
    subject = subjects.named(rules, words.pop(0)) if has_name else None
    name = subject.name if subject else next(iter(rules.scenarios), "")
    measure = next((w for w in words if "=" not in w or subjects.is_report(rules, name, w)), None)
    if measure is not None:
        words.remove(measure)
    stray, pairs = split_words(words)
    if stray:
        arguments.usage_error(f"give one measure, and write '{stray[0]}' as name=value")
    settings = options.distinct(arguments, [*pairs, *arguments.settings])
    return Request(rules, [_one_scenario(rules, subject, arguments)], settings, arguments), measure


def _one_scenario(rules: scathe.Rules, subject: Subject | None, arguments: Namespace) -> Subject:
    """With the ending of --given."""
    if subject is None and len(rules.scenarios) != 1:
        fix = f"name one of {listing(rules.scenarios, 'or', most=30)}"
        if not rules.scenarios:
            fix = "add one under 'scenarios'; 'scathe odds' answers for a table"
        raise problem("arguments", "say which scenario you mean", None, fix)
    if subject and subject.kind == "table":
        fix = f"for its exact odds, run: {rules.command('odds', subject.name)}"
        raise problem("arguments", f"'{subject.name}' is a table, not a scenario", None, fix)
    name = subject.name if subject else rules.scenarios[0]
    return subjects.named(rules, name, options.distinct(arguments, arguments.given))


def load_unset(name: str, arguments: Namespace, **changes: object) -> scathe.Rules:
    """Doubts about how a bare table was read are shown, since they bear on its odds."""
    rules = options.load_ruleset(name, arguments, settings={}, **changes)
    if subjects.is_bare(rules):
        untold = [each for each in rules.warnings if each.code not in options.TOLD_EVERYWHERE]
        print_diagnostics(each for each in untold if each.severity == "warning")
    return rules


def _refuse_bare_dice(names: list[str], arguments: Namespace) -> None:
    is_game = any(game["id"] == names[0] for game in scathe.rulesets())
    if not (is_game or os.path.exists(names[0]) or re.search(r"\.[a-z]+$", names[0])):
        arguments.usage_error(f"to ask about dice, write --expr {command_line(' '.join(names))}")


def status_after(errors: Iterable[scathe.ScatheError]) -> int:
    """A value that a bound refuses is no value to choose, so the answer is whole without it."""
    return int(any(error.diagnostics[0].code != "out-of-bounds" for error in errors))
