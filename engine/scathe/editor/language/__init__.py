"""What a text editor asks about the word at its cursor, and about a file."""
