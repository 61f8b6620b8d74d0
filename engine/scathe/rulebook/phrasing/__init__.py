"""Names, expressions and steps in English."""
