"""Showing an answer as the options ask: as text, JSON or CSV, and as a picture besides."""

import shutil
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any

from scathe import Rules
from scathe.api.expressions import expression_warnings
from scathe.api.odds import Subject
from scathe.cli.output import error_json, print_diagnostics, print_error, print_json, say
from scathe.cli.question_options import Request
from scathe.diagnostics import ScatheError
from scathe.reports.blocks import Report, Style, footnotes
from scathe.reports.renderers import plots, spreadsheets, terminal

Describe = Callable[[Style], list[Report]]


def present(
    request: Request,
    found: Any,
    describe: Callable[[Any, Style], Report],
    save: Callable[[], None] = lambda: None,
    csv: Callable[[], str] | None = None,
    failure: ScatheError | None = None,
) -> None:
    """All of it, for one question. A failure to draw or `save` comes before any JSON or CSV."""
    subject, arguments = request.subject, request.arguments

    def reports(style: Style) -> list[Report]:
        return [describe(found, style)]

    tell(terminal.heading(subject, request.settings), reports, arguments)
    if failure:
        print_error(failure)
    draw(request.title, reports, arguments)
    save()
    failed = error_json(failure) if failure else {}
    give(lambda: json_of(request.rules, subject, found) | failed, reports, arguments, csv)


def json_of(rules: Rules, subject: Subject, found: Any) -> dict[str, Any]:
    rows = {"rows": subject.rows} if subject.rows else {}
    warnings = expression_warnings(rules, subject.name) if subject.kind == "expression" else []
    told = {"warnings": [each.to_json() for each in warnings]} if warnings else {}
    return {"name": subject.name, **found.to_json(), **rows, **told}


def tell(head: Sequence[str], describe: Describe, arguments: Namespace) -> None:
    if not (arguments.json or arguments.csv):
        width = shutil.get_terminal_size((100, 24)).columns
        style = Style(arguments.fractions, arguments.all, width)
        say(terminal.text([*head], describe(style), style))


def draw(title: str, describe: Describe, arguments: Namespace) -> None:
    if arguments.plot:
        print_diagnostics(plots.save(title, describe(Style()), arguments.plot))
        say(f"Wrote {arguments.plot}", sys.stderr)


def give(
    json: Callable[[], object],
    describe: Describe,
    arguments: Namespace,
    csv: Callable[[], str] | None = None,
) -> None:
    """A sheet has no room for notes, so they go to the person who asked for it."""
    if arguments.json:
        print_json(json())
    elif arguments.csv:
        reports = describe(Style(whole=True))
        sys.stdout.flush()
        # As bytes, so that it keeps its line ends on Windows.
        sys.stdout.buffer.write((csv() if csv else spreadsheets.figures_csv(reports)).encode())
        for line in footnotes(reports):
            say(line, sys.stderr)
