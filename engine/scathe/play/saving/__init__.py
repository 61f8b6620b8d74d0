"""Saves: what they hold, their text, and their place on disk."""
