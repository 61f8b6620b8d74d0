"""Model to typed tree: names, types, purity, table coverage and lints."""
