"""Leaving buried discards out of a position does not bias the chance of an undercut."""

from ginrummy.lab.coach_check.buried import SHOWN, chances_to_knock, gap, quoted, section


def test_the_top_of_the_pile_gives_the_mean_chance_that_the_whole_pile_does():
    matches = [
        [quoted(*chance) for chance in chances_to_knock(("expert", "expert"), number, seed=3)]
        for number in range(60)
    ]
    for shown in SHOWN:
        found = gap(matches, shown)
        assert found.size > 700
        assert abs(found.mean) < 3


def test_the_section_has_a_row_for_each_level():
    rows = [line.split(" | ") for line in section(1, seed=3).splitlines() if " | all | " in line]
    *levels, everyone = [int(row[2]) for row in rows]
    assert (len(levels), sum(levels)) == (4, everyone)
