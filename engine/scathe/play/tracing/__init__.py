"""Traces: what happened in play, and why, in words."""
