"""Fitting the rating to players of known strength, and checking it and the leaks on others."""
