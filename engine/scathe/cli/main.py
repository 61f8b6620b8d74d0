"""Picks the command, and turns its errors into messages and an exit status.

Whatever takes time to import is imported inside `main`, where Ctrl-C is caught.
"""

import codecs
import errno
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from keyword import iskeyword
from types import ModuleType

# Each command is `define(parser)` and `run(arguments) -> int` in the module of its name, which is
# imported only when it is used.
COMMANDS = {
    "list": "list the bundled games",
    "show": "show a ruleset's entries, and where each part came from",
    "new": "start a ruleset or a house rule",
    "check": "find the faults in rulesets and tables",
    "test": "run a ruleset's examples",
    "roll": "roll an expression",
    "run": "run one action, table or event, and show why each thing happened",
    "play": "keep a game open at the table",
    "odds": "give the odds of a scenario, table or expression",
    "simulate": "estimate a scenario's odds",
    "compare": "set rulesets side by side",
    "best": "find how well a scenario can be played, and by what rule",
    "tune": "find the number that gives the odds you want",
    "sensitivity": "rank a scenario's numbers by how much they matter",
    "matchups": "set each unit against each, and rank them",
    "import": "turn a bare table into a ruleset or an overlay",
    "export": "write a rulebook or tables for other tools",
    "serve": "open the workbench in a browser",
    "publish": "write the workbench as one file, for anyone with a browser",
    "lsp": "serve an editor, over standard input and output",
}
# They do little but load, and hold nothing large that only a collection would free.
_BRIEF = ("check", "roll", "run", "show")
# Their values may start with a minus sign, which argparse would take for an option.
_SIGNED_OPTIONS = ("--rolls", "--expr", "--roll")
# Stand-ins for a terminal whose encoding lacks our symbols.
_PLAIN = {"−": "-", "–": "-", "→": "->", "…": "...", "≈": "~", "±": "+/-", "×": "x", "·": "-"}
_PLAIN |= dict.fromkeys("█▉▊▋▌", "#") | dict.fromkeys("▍▎▏", " ")


def main(argv: Sequence[str] | None = None) -> int:
    # Loading makes many objects and no garbage, so collecting often only costs time.
    gc.set_threshold(50_000)
    try:
        _prepare_streams()
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        _drop_unwritable_output()
        # Windows calls a write to a closed pipe an invalid argument.
        if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):
            from scathe.cli.output import print_error
            from scathe.diagnostics import problem

            what = f"use '{error.filename}'" if error.filename else "finish"
            message = f"cannot {what}: {error.strerror or error}"
            fix = "check the paths, and the room on the disk"
            with suppress(OSError):
                print_error(problem("file", message, None, fix))
        return 1


def script() -> None:
    """The `scathe` command."""
    # bs4 only decodes files here, and its CSS selectors would take a tenth of start-up to import.
    sys.modules.setdefault("soupsieve", ModuleType("soupsieve"))
    status = main()
    gc.freeze()  # spares the interpreter a last collection of everything as it exits
    sys.exit(status)


def _run(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        return _overview(words)

    from argparse import ArgumentParser

    from scathe.cli.output import error_json, print_error, print_json
    from scathe.diagnostics import ScatheError

    name = words[0]
    if name in _BRIEF:
        gc.set_threshold(200_000)  # more than loading a large game makes
    summary = COMMANDS[name]
    module = import_module(f"scathe.cli.commands.{name}{'_' * iskeyword(name)}")
    parser = ArgumentParser(
        prog=f"scathe {name}", description=f"{summary.capitalize()}.", allow_abbrev=False
    )
    module.define(parser)
    arguments = parser.parse_intermixed_args(_joined(words[1:]))
    arguments.usage_error = parser.error
    try:
        return int(module.run(arguments))
    except ScatheError as error:
        print_error(error)
        if getattr(arguments, "json", False):
            print_json(error_json(error))
        return 1


def _prepare_streams() -> None:
    """Redirected output is UTF-8 everywhere, though Windows would make it cp1252 or the like."""
    codecs.register_error("scathe.plain", _plainly)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started the command
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), encoding="utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="scathe.plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _PLAIN.get(error.object[error.start], "?"), error.start + 1


def _drop_unwritable_output() -> None:
    """Python would try it again as it exits, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
    from argparse import ArgumentParser, RawDescriptionHelpFormatter

    lines = [f"  {name:<13}{summary}" for name, summary in COMMANDS.items()]
    parser = ArgumentParser(
        prog="scathe",
        usage="scathe COMMAND [options]",
        description="Write a rule once, then check it, play it and know its exact odds.",
        epilog="\n".join(["commands:", *lines, "", "'scathe COMMAND --help' explains each one."]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if words and not words[0].startswith("-"):
        from scathe.support.wording import suggest

        parser.error(f"no command is called '{words[0]}'; {suggest(words[0], COMMANDS)}")
    if parser.parse_args(words).version:
        from importlib.metadata import version

        print(f"scathe {version('scathe')}")
        return 0
    parser.print_help(sys.stderr)
    return 2
