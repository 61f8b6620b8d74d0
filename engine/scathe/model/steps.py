"""The steps of an action, row, trigger, scenario or example."""

from __future__ import annotations

from typing import NamedTuple

from scathe.diagnostics import Span
from scathe.model.written import Scalar, Written


class Command(NamedTuple):
    """A one-line step. The verb is `assign`, or the key that it was written under."""

    verb: str
    value: Written
    result: Scalar | None = None
    lasts: Scalar | None = None


class Case(NamedTuple):
    test: Scalar | None
    steps: tuple[Step, ...]
    span: Span


class Branch(NamedTuple):
    """An `if` or a `cases`: the first case whose test holds, or that has none, is run."""

    verb: str
    cases: tuple[Case, ...]


class Loop(NamedTuple):
    header: Scalar
    steps: tuple[Step, ...]


Step = Command | Branch | Loop
