"""Gin Rummy for researchers: a PettingZoo environment, and a win rate against the levels.

It needs the extra `env`. The names listed here are public; see docs/research.md.
"""

from ginrummy.env.aec import env
from ginrummy.env.evaluation import win_rate

__all__ = ["env", "win_rate"]
