"""Which entries each edition has, and in which chapters."""
