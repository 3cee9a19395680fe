"""Which of the library's puzzles is the daily one, and which are kept back for the days to come."""

from datetime import date, datetime, timedelta
from functools import cache

from ginrummy.coach.puzzles.library import library
from ginrummy.rules.variants import STANDARD

_KEPT_BACK = 190  # days: the dailies come round again, so the library can only keep its distance
# Release 1.1.0 went through the whole library by the day's ordinal. Going on from where it stood
# on this day repeats none of its dailies.
_FIRST_DAY = date(2026, 12, 30)
_WEST, _EAST = timedelta(hours=-12), timedelta(hours=14)  # the furthest time zones


@cache
def _rota() -> list[str]:
    ids = list(library())
    start = _FIRST_DAY.toordinal() % len(ids)
    in_turn = ids[start:] + ids[:start]
    return [each for each in in_turn if library()[each].position.split()[0] == STANDARD.name]


def daily(day: date) -> str:
    return _rota()[(day - _FIRST_DAY).days % len(_rota())]


def _dailies_from(first: date, days: int) -> set[str]:
    start, rota = (first - _FIRST_DAY).days, _rota()
    return {rota[(start + ahead) % len(rota)] for ahead in range(min(days, len(rota)))}


def dates_on_earth(now: datetime) -> list[date]:
    """The two or three dates that it is somewhere, earliest first. `now` is in UTC."""
    return sorted({(now + shift).date() for shift in (_WEST, timedelta(), _EAST)})


def on_offer(now: datetime, day: date) -> list[str]:
    """What the library may set a player whose date is `day`. The latest dailies come first."""
    dates = [*dates_on_earth(now), day]
    first, last = min(dates), max(dates)
    coming = _dailies_from(first, (last - first).days + _KEPT_BACK)
    ids = list(library())
    start = ids.index(daily(first))
    return [each for each in reversed(ids[start:] + ids[:start]) if each not in coming]
