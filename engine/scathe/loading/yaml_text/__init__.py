"""YAML as text: reading it with positions, explaining its slips, and writing it."""
