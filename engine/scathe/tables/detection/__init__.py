"""Finding the tables in a grid, whatever their layout."""
