"""The first files of a new game, for `scathe new` and the workbench's first page."""
