"""Helpers that several test files share."""

from functools import cache
from pathlib import Path
from textwrap import dedent

import scathe

ROOT = Path(__file__).parent.parent
GAMES = ROOT / "tests" / "games"
EMBER = GAMES / "ember.yaml"
SAID_EXACT = ["", "The figures are exact, and rounded only to print."]
HEADER = "format: 1\nid: test\n"

# For the bundled games and those in the repository. Rules never change, so tests may share them.
loaded = cache(scathe.load)


def rules_from(body, **options):
    """A ruleset from its sections. The body starts on line 3."""
    return scathe.load("test.yaml", content=HEADER + dedent(body).lstrip("\n"), **options)


def diagnostics_of(body, **options):
    return scathe.check("test.yaml", content=HEADER + dedent(body).lstrip("\n"), **options)
