"""Picks the command, and turns its errors into messages and an exit status."""

import gc
import io
import os
import re
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from scathe.cli.output import print_error, print_json
from scathe.diagnostics import ScatheError, problem
from scathe.diagnostics.wording import suggest

# Each command is `define_NAME(parser)` and `run_NAME(arguments) -> int` in its module, which is
# imported only when it is used.
COMMANDS = {
    "list": ("listing", "list the bundled games"),
    "show": ("showing", "show a ruleset's entries, and where each part came from"),
    "new": ("starting", "start a ruleset or a house rule"),
    "check": ("checking", "find the faults in rulesets and tables"),
    "test": ("testing", "run a ruleset's examples"),
    "roll": ("running", "roll an expression"),
    "run": ("running", "run one action, table or event, and show why each thing happened"),
    "play": ("playing", "keep a game open at the table"),
    "odds": ("odds", "give the exact odds of a scenario, table or expression"),
    "simulate": ("simulating", "estimate a scenario's odds"),
    "compare": ("comparing", "set rulesets side by side"),
    "import": ("tables", "turn a bare table into a ruleset or an overlay"),
    "export": ("tables", "write a rulebook or tables for other tools"),
    "serve": ("serving", "open the workbench in a browser"),
}
# Their values may start with a minus sign, which argparse would take for an option.
_SIGNED_OPTIONS = ("--rolls", "--expr", "--roll")


def main(argv: Sequence[str] | None = None) -> int:
    # Loading makes many objects and no garbage, so collecting often only costs time.
    gc.set_threshold(50_000)
    words = list(sys.argv[1:] if argv is None else argv)
    for stream_name in ("stdin", "stdout", "stderr"):
        if getattr(sys, stream_name) is None:  # closed by whoever started the command
            setattr(sys, stream_name, io.TextIOWrapper(io.BytesIO(), encoding="utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if not words or words[0] not in COMMANDS:
        return _overview(words)
    name = words[0]
    module_name, summary = COMMANDS[name]
    module = import_module(f"scathe.cli.{module_name}")
    parser = ArgumentParser(
        prog=f"scathe {name}", description=f"{summary.capitalize()}.", allow_abbrev=False
    )
    getattr(module, f"define_{name}")(parser)
    arguments = parser.parse_intermixed_args(_joined(words[1:]))
    arguments.usage_error = parser.error
    try:
        status: int = getattr(module, f"run_{name}")(arguments)
        sys.stdout.flush()
    except ScatheError as error:
        print_error(error)
        if getattr(arguments, "json", False):
            trace = {"trace": error.trace.to_json()} if error.trace else {}
            print_json({"diagnostics": [each.to_json() for each in error.diagnostics], **trace})
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            what = f"use '{error.filename}'" if error.filename else "finish"
            message = f"cannot {what}: {error.strerror or error}"
            print_error(problem("file", message, None, "check the paths, and the room on the disk"))
        _settle_output()
        return 1
    return status


def script() -> None:
    """The `scathe` command."""
    status = main()
    gc.freeze()  # spares the interpreter a last collection of everything as it exits
    sys.exit(status)


def _settle_output() -> None:
    """Drops what cannot be written, which Python would try again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _joined(words: list[str]) -> list[str]:
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in _SIGNED_OPTIONS and not word.startswith("--"):
            joined[-1] += f"={word}"
        elif re.match(r"-[\d(]|-d[\d%]", word):
            joined.append(f" {word}")  # with a space, argparse takes it for a value
        else:
            joined.append(word)
    return joined


def _overview(words: list[str]) -> int:
    lines = [f"  {name:<10}{summary}" for name, (_, summary) in COMMANDS.items()]
    parser = ArgumentParser(
        prog="scathe",
        usage="scathe COMMAND [options]",
        description="Write a rule once, then check it, play it and know its exact odds.",
        epilog="\n".join(["commands:", *lines, "", "'scathe COMMAND --help' explains each one."]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if words and not words[0].startswith("-"):
        parser.error(f"no command is called '{words[0]}'; {suggest(words[0], COMMANDS)}")
    if parser.parse_args(words).version:
        from importlib.metadata import version

        print(f"scathe {version('scathe')}")
        return 0
    parser.print_help(sys.stderr)
    return 2
