"""A package, so that its shared tab closes when its tests end."""
