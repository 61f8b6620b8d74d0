"""Figures laid out for the page. These arrange figures; they work none out."""
