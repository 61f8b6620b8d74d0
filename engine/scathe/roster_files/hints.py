"""Sending a sheet of characters, which has no table to roll on, to the command that takes it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from scathe.diagnostics import ScatheError
from scathe.host.portable import command_line
from scathe.roster_files import read_listings
from scathe.roster_files.columns import stats_in


@contextmanager
def pointing_to_rosters(data: bytes, name: str) -> Iterator[None]:
    try:
        yield
    except ScatheError as error:
        first = error.diagnostics[0]
        if first.code != "no-table" or not _has_characters(data, name):
            raise
        command = command_line("scathe", "new", "fight.yaml", "--from", name)
        fix = f"its rows look like characters; list it under 'rosters', or run: {command}"
        raise ScatheError([replace(first, fix=fix)]) from None


def _has_characters(data: bytes, name: str) -> bool:
    """Rows with names, and several columns of figures or one that a fight would use."""
    with suppress(ScatheError):
        for stats in map(stats_in, read_listings(data, name)):
            figures = [each for each in stats.columns if each.type != "text"]
            if "health" in stats.parts or (not stats.named_by and len(figures) > 1):
                return True
    return False
