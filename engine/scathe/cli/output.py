"""Printing. Text from rule files passes through here, so it stays text in a terminal."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from scathe.diagnostics import Diagnostic, ScatheError
from scathe.reports.renderers.text_columns import aligned
from scathe.support.wording import fraction_text, printable

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36"}
_TRACE_LINES = 200


def say(text: object = "", stream: TextIO | None = None) -> None:
    _write(printable(str(text)), stream or sys.stdout)


def _write(text: str, stream: TextIO) -> None:
    if stream is not sys.stdout:
        sys.stdout.flush()  # keeps the two in order where they go to one file
    print(text, file=stream)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, default=fraction_text))


def error_json(error: ScatheError) -> dict[str, Any]:
    trace = {"trace": error.trace.to_json()} if error.trace else {}
    return {"diagnostics": [each.to_json() for each in error.diagnostics], **trace}


def print_diagnostics(diagnostics: Iterable[Diagnostic], stream: TextIO | None = None) -> None:
    stream = stream or sys.stderr
    for diagnostic in diagnostics:
        text = str(diagnostic)
        if stream.isatty() and not os.environ.get("NO_COLOR"):
            colour = rf"\033[{_COLOURS[diagnostic.severity]}m\g<0>\033[0m"
            text = re.sub(r"\A\S+|\^+$", colour, text, flags=re.MULTILINE)
        _write(text + "\n", stream)


def print_error(error: ScatheError) -> None:
    """The play that led to an error, if any, and then the error."""
    if error.trace:
        lines = str(error.trace).splitlines()
        earlier = [f"… {len(lines) - _TRACE_LINES:,} earlier lines"] * (len(lines) > _TRACE_LINES)
        say("\n".join([*earlier, *lines[-_TRACE_LINES:], ""]), sys.stderr)
    print_diagnostics(error.diagnostics)


def columns(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    return "\n".join(aligned(rows, indent=indent))
