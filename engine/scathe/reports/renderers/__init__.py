"""A report as text, as a picture and as CSV. The page renders it in `web`."""
