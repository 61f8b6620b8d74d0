"""A table as the workbench shows it, and mending its bands there."""
