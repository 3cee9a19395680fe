"""The chance that a knock is undercut, by the level that is defending."""

from math import exp

# The engine expects a defender who sits on a low hand. Beginner seldom has one, and Intermediate
# knocks with it at once. These are changes to the log-odds; `ginrummy coach-check` fits them.
SHIFTS = {"beginner": -1.6, "intermediate": -1.5, "advanced": 0.0, "expert": 0.0}


def shifted(chance: float, shift: float) -> float:
    weight = chance * exp(shift)
    return weight / (weight + 1 - chance)
