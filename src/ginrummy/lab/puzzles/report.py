"""What a search for puzzles found, as Markdown."""

from statistics import fmean

from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.library import Difficulty
from ginrummy.lab.puzzles.rollouts import lead_of
from ginrummy.lab.puzzles.search import Found, Search
from ginrummy.players.weights import shipped_version

_Z = 1.96
_HEAD = [
    "| Puzzles | Number | Plain play solves | The levels miss | Lead, by the engine "
    "| On the real hidden cards |",
    "| --- | ---: | ---: | ---: | ---: | ---: |",
]


def _row(name: str, found: list[Found]) -> str:
    real, error = lead_of([one.real for one in found])
    cells = (
        name,
        len(found),
        sum(one.plain for one in found),
        f"{fmean(one.missed for one in found):.0%}",
        f"{fmean(one.entry.lead for one in found):.1f}",
        f"{real:.1f} ± {_Z * error:.1f}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def report(seed: int, search: Search) -> str:
    found = search.found
    groups = {
        **{theme.value: [one for one in found if one.entry.theme is theme] for theme in Leak},
        **{d.value: [one for one in found if one.entry.difficulty is d] for d in Difficulty},
        "all": found,
    }
    summary = (
        f"Seed {seed}, weights `{shipped_version()}`. From {search.hands:,} hands, "
        f"{search.played_out:,} positions were played out and {len(found):,} kept."
    )
    rows = [_row(name, group) for name, group in groups.items() if len(group) > 1]
    return "\n".join([summary, "", *_HEAD, *rows])
