"""`scathe check`."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import scathe
from scathe.api.folders import inspect_folder, is_collection, stamps, wait_for_save
from scathe.cli.options import add_json_option, add_ruleset_options, inspect_ruleset
from scathe.cli.output import print_diagnostics, print_json, say
from scathe.support.wording import listing, plural


def define(parser: ArgumentParser) -> None:
    about = "bundled ids, rule files, bare tables, folders of them, or - for standard input"
    parser.add_argument("paths", nargs="+", metavar="PATH_OR_ID", help=about)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--watch", action="store_true", help="check again whenever a file is saved")
    add_ruleset_options(parser, tables=True)
    add_json_option(parser)


def run(arguments: Namespace) -> int:
    if arguments.watch and "-" in arguments.paths:
        arguments.usage_error("--watch needs files, not standard input")
    watched = [Path(name) for name in (*arguments.paths, *arguments.overlays)]
    while True:
        before = stamps(watched) if arguments.watch else {}
        checked = list(_inspect_all(arguments))
        status = _report(checked, arguments)
        if not arguments.watch:
            return status
        watched = list(
            dict.fromkeys([*watched, *(file for _, found in checked for file in found.files)])
        )
        # A file saved while it was being checked must still count as changed.
        before = stamps(watched) | before
        say("Watching for changes. Press Ctrl+C to stop.", sys.stderr)
        try:
            wait_for_save(watched, before)
        except KeyboardInterrupt:
            return status
        say(f"\n--- {time.strftime('%H:%M:%S')} ---", sys.stderr)


def _inspect_all(arguments: Namespace) -> Iterable[tuple[str, scathe.Inspection]]:
    for name in dict.fromkeys(arguments.paths):
        if is_collection(Path(name)):
            yield from inspect_folder(
                Path(name), lambda path: inspect_ruleset(str(path), arguments)
            )
        else:
            yield name, inspect_ruleset(name, arguments)


def _report(checked: list[tuple[str, scathe.Inspection]], arguments: Namespace) -> int:
    # A base's faults are told once, however many of its overlays are checked.
    told: dict[tuple[str | None, int | None, int | None, str], scathe.Diagnostic] = {}
    for name, found in checked:
        fresh = {(d.file, d.line, d.column, d.message): d for d in found.diagnostics}
        if not arguments.json:
            print_diagnostics((d for key, d in fresh.items() if key not in told), sys.stdout)
            for table, reading in found.readings.items():
                parts = (f"  {part + ':':6} {words}" for part, words in reading._asdict().items())
                say("\n".join([f"'{table}' is read with", *parts]))
            say(f"{name}: {_verdict(found)}")
        told |= fresh
    if arguments.json:
        tables = [
            {"name": table, "rows": rows, "file": name}
            | ({"read": read._asdict()} if (read := found.readings.get(table)) else {})
            for name, found in checked
            for table, rows in found.tables.items()
        ]
        print_json({"tables": tables, "diagnostics": [each.to_json() for each in told.values()]})
    failing = ("error", "warning") if arguments.strict else ("error",)
    return int(any(each.severity in failing for each in told.values()))


def _verdict(found: scathe.Inspection) -> str:
    counts = Counter(each.severity for each in found.diagnostics)
    verdict = (
        listing([plural(counts[kind], kind) for kind in ("error", "warning") if counts[kind]])
        or "no problems"
    )
    if found.tables:
        verdict += (
            f" ({plural(len(found.tables), 'table')}, {plural(sum(found.tables.values()), 'row')})"
        )
    if any(each.code == "no-table" and each.severity == "note" for each in found.diagnostics):
        verdict += "; not everything was checked, as the notes say"
    return verdict
