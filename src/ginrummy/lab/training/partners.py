"""Players with marked styles: sparring partners to learn from, and probes to look for holes."""

from collections.abc import Callable

from numpy.random import Generator

from ginrummy.lab.training.styles import Style, style

_AT_ONCE = {"by_rote": True, "late_limit": 10}

GREEDY = style(simple=True, **_AT_ONCE)  # plays as `baseline` does

_TRACKS: dict[str, dict[str, float]] = {
    "knock-at-once": {**_AT_ONCE},
    "gin-only": {"by_rote": True, "hunts_gin": True},
    "never-take": {"never_takes": True},
    "bait": {"bait": 8},
}
_SOUND = {"simple": True, "foresight": 3, "caution": 0.4, "by_rote": True}
# To look for holes with: each track followed by sound rules of thumb, and by the net itself.
PROBES = {
    name: style(**{**_SOUND, "late_limit": 0 if name == "gin-only" else 10, **track})
    for name, track in _TRACKS.items()
} | {f"net-{name}": style(**track) for name, track in _TRACKS.items()}


def _rules_of_thumb(rng: Generator) -> dict[str, float]:
    return {
        "simple": True,
        "foresight": rng.uniform(0.5, 6),
        "caution": rng.uniform(0, 1) * (rng.random() < 0.8),
        "thrift": int(rng.integers(5, 10)) * (rng.random() < 0.25),
    }


def _patience(rng: Generator) -> dict[str, float]:
    late_limit = int(rng.integers(1, 6)) if rng.random() < 0.25 else 0
    return {"by_rote": True, "knock_turns": int(rng.integers(0, 7)), "late_limit": late_limit}


def _quick_knocker(rng: Generator) -> Style:
    if rng.random() < 0.6:
        return style(**_rules_of_thumb(rng), **_AT_ONCE)
    return style(temperature=rng.uniform(0.1, 1.5), bait=4 * (rng.random() < 0.2), **_AT_ONCE)


def _gin_hunter(rng: Generator) -> Style:
    if rng.random() < 0.7:
        return style(**_rules_of_thumb(rng), **_patience(rng))
    return style(temperature=rng.uniform(0.1, 1.5), hunts_gin=rng.random() < 0.5, **_patience(rng))


# Each family's share of the matches, and how to draw one of it.
SPARRING: dict[str, tuple[float, Callable[[Generator], Style]]] = {
    "greedy": (0.11, lambda _: GREEDY),
    "quick knocker": (0.10, _quick_knocker),
    "gin hunter": (0.24, _gin_hunter),
}
