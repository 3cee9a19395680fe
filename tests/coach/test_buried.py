"""Leaving buried discards out of a position does not bias the chance of an undercut."""

from ginrummy.lab.coach_check.buried import SHOWN, chances_to_knock, gap, quoted


def test_the_top_of_the_pile_gives_the_mean_chance_that_the_whole_pile_does():
    matches = [
        [quoted(*chance) for chance in chances_to_knock(("expert", "expert"), number, seed=3)]
        for number in range(60)
    ]
    for shown in SHOWN:
        found = gap(matches, shown)
        assert found.size > 700
        assert abs(found.mean) < 3
