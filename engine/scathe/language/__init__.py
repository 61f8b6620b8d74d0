"""The expression language: grammar, syntax tree, types, bands, dice and their distributions."""
