"""Spreadsheets of characters: reading their rows, and writing a fight for their columns."""
