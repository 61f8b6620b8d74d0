"""The questions that can be asked under each scenario of the Odds view."""
