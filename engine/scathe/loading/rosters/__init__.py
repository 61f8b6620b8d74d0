"""Rosters: the rows of a spreadsheet as profiles."""
