"""Hints and reviews, built on the Expert engine.

The modules named here load it. Written as `coach.hints`, each is imported on its first use, so
that a server's page is up before its engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ginrummy.coach import hints, mistakes, review, verdicts
    from ginrummy.coach.puzzles import fairness
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(".puzzles.fairness" if name == "fairness" else f".{name}", __name__)


__all__ = ["fairness", "hints", "mistakes", "review", "verdicts"]
