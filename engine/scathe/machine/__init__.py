"""Typed tree to runnable code.

The tree is lowered once to `flow`, which holds every meaning of the format. `slicing` drops what
a question does not need. Two small writers then turn flow into Python: `straight` follows one
roll of the dice, and `branching` follows them all.
"""
