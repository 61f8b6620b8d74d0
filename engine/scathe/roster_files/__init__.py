"""Spreadsheets of characters: reading their rows, and writing a fight for their columns."""

from scathe.loading.rosters.rows import RosterSheet


def read_listings(data: bytes, name: str) -> list[RosterSheet]:
    """One for each sheet or table that has headings, and rows under them."""
    # The formats are slow to import, and most rulesets have no roster.
    from scathe.roster_files.reading import listings_in

    return listings_in(data, name)
