"""Each kind of entry, as blocks of a book."""
