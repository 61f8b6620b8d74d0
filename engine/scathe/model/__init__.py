"""A ruleset as frozen, typed dataclasses. Every value remembers where it was written."""
