"""The daily puzzles, and what the library keeps back for them."""

from datetime import UTC, date, datetime, timedelta

import pytest

from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.library import Difficulty, library
from ginrummy.coach.puzzles.position import read_view
from ginrummy.coach.puzzles.schedule import daily, dates_on_earth, on_offer
from ginrummy.rules.variants import STANDARD

START = date(2030, 1, 1)


def days(first, count):
    return [first + timedelta(ahead) for ahead in range(count)]


def test_every_daily_is_under_standard_rules_and_none_comes_twice_in_a_year():
    ever = set(map(daily, days(date(2025, 1, 1), 2 * len(library()))))
    assert {read_view(library()[puzzle].position).rules for puzzle in ever} == {STANDARD}
    assert len(set(map(daily, days(START, 366)))) == 366


@pytest.mark.parametrize(
    ("hour", "dates"), [(0, [4, 5]), (9, [4, 5]), (10, [4, 5, 6]), (12, [5, 6]), (23, [5, 6])]
)
def test_the_dates_on_earth_run_from_twelve_hours_behind_to_fourteen_ahead(hour, dates):
    assert [day.day for day in dates_on_earth(datetime(2030, 3, 5, hour, tzinfo=UTC))] == dates


@pytest.mark.parametrize("clock_error", [0, -30, 30])
def test_the_library_offers_every_set_and_no_daily_of_the_next_half_year(clock_error):
    for today in days(START, 400):
        now = datetime(today.year, today.month, today.day, 11, tzinfo=UTC)
        own = today + timedelta(clock_error)
        offered = on_offer(now, own)
        coming = days(today - timedelta(1), 186) + days(own, 184)
        assert not set(map(daily, coming)) & set(offered)
        assert len({library()[puzzle][:2] for puzzle in offered}) == len(Leak) * len(Difficulty)


def test_a_daily_joins_the_library_once_its_day_is_over_everywhere():
    assert daily(START) not in on_offer(datetime(2030, 1, 2, 11, tzinfo=UTC), date(2030, 1, 2))
    offered = on_offer(datetime(2030, 1, 2, 12, tzinfo=UTC), date(2030, 1, 2))
    assert daily(START) in offered[:10]
    assert len(offered) > 400
