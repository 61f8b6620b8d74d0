"""Games, their traces and saves, and running a ruleset's examples."""
