import random

import pytest

from ginrummy import OKLAHOMA, STANDARD, Rules, house_rules
from ginrummy.rules.export import SEATS, by_seat, describe_scores
from ginrummy.rules.scoresheet import Account, Scoresheet
from ginrummy.rules.showdown import Outcome
from ginrummy.rules.variants import PRESETS
from tests.rules.helpers import DOCS, card, cases, random_rules


def filled(rules, hands):
    sheet = Scoresheet.blank(rules)
    for winner, points, *outcome in hands:
        sheet = sheet.after(winner, points, *map(Outcome, outcome))
    return sheet


@pytest.mark.parametrize("case", cases("scoresheets"), ids=lambda case: case["id"])
def test_known_sheets(case):
    rules = house_rules("standard", **case["house"])
    sheet = filled(rules, [(who and SEATS.index(who), *rest) for who, *rest in case["hands"]])
    who = {0: "you", 1: "computer", None: None}
    games = [{**by_seat(g.points, SEATS), "winner": who[sheet.game_winner(g)]} for g in sheet.games]
    assert (games, who[sheet.winner]) == (case["games"], case["winner"])
    assert (sheet.settlement and by_seat(sheet.settlement, SEATS)) == case["settlement"]


def test_the_scores_are_those_of_the_first_open_game_and_then_of_the_last():
    sheet = filled(PRESETS["hollywood"], [(0, 60), (1, 5), (0, 45)])
    assert (sheet.scores, sheet.open_games, sheet.entries_for(1)) == ((45, 0), [1, 2], [1])
    sheet = sheet.after(1, 100).after(1, 101)
    assert (describe_scores(sheet, SEATS)["scores"], sheet.winner) == (
        {"you": 0, "computer": 101},
        1,
    )


def test_an_account_spells_out_a_shutout():
    sheet = filled(PRESETS["modern"], [(1, 60), (None, 0), (1, 45)])
    assert sheet.account(sheet.games[0], 1) == Account(105, 2, 50, 100, 255)
    assert sheet.settlement == (0, 510)


def test_extra_boxes_earn_only_the_box_bonus():
    hands = [(0, 30, "undercut"), (1, 100, "gin")]
    sheet = filled(house_rules(gin_boxes=3, undercut_boxes=2), hands)
    assert (sheet.games[0].boxes, sheet.settlement) == ((3, 4), (30, 100))


def test_the_limit_under_an_ace_counts_only_where_the_upcard_sets_the_limit():
    def limits(preset, **terms):
        return [house_rules(preset, **terms).knock_limit(card(up)) for up in ("As", "2h", "Kd")]

    assert limits("oklahoma") == [0, 2, 10]
    assert limits("oklahoma", ace_limit=1) == [1, 2, 10]
    assert limits("standard", ace_limit=1) == [10, 10, 10]
    assert limits("straight", ace_limit=1) == [0, 0, 0]


def test_the_seats_are_treated_alike():
    rng = random.Random(1)
    for _ in range(100):
        sheet = mirror = Scoresheet.blank(random_rules(rng))
        while sheet.winner is None:
            assert sheet.settlement is None
            winner, won = rng.randrange(2), (rng.randint(1, 90), rng.choice(list(Outcome)))
            sheet, mirror = sheet.after(winner, *won), mirror.after(1 - winner, *won)
        assert mirror == sheet.swapped()
        assert (1 - mirror.winner, mirror.settlement[::-1]) == (sheet.winner, sheet.settlement)


def test_the_presets_are_those_of_the_docs():
    rows = [line.split("|")[1:-1] for line in (DOCS / "rules.md").read_text("utf-8").splitlines()]
    head, _, *rows = [[cell.strip(" `") for cell in row] for row in rows if len(row) == 8]
    for column, name in enumerate(head[2:], 2):
        terms = {term: str(value).lower() for term, value in PRESETS[name].terms.items()}
        assert terms == {row[0]: row[column].replace("null", "none") for row in rows}
    assert head[2:] == list(PRESETS)


def test_terms_are_named_after_the_preset_that_they_equal():
    assert house_rules("standard") == STANDARD and isinstance(STANDARD, Rules)
    assert house_rules("classic", **OKLAHOMA.terms) == OKLAHOMA
    assert house_rules("oklahoma", target=151).name == "custom"
    assert house_rules("oklahoma", ace_limit=1).name == "custom"
    for rules in PRESETS.values():
        assert len(rules.stored_terms) == 11 and house_rules(**rules.stored_terms) == rules


@pytest.mark.parametrize(
    ("preset", "terms", "message"),
    [
        ("canasta", {}, "Unknown rules 'canasta'"),
        ("custom", {}, "Unknown rules 'custom'"),
        ("standard", {"preset": 1}, "Unknown term 'preset'"),
        ("standard", {"target": 0}, "'target' must be a whole number from 1 to 500, not 0"),
        ("standard", {"target": True}, "'target' must be"),
        ("standard", {"target": 100.0}, "'target' must be"),
        ("standard", {"target": None}, "'target' must be"),
        ("standard", {"knock_limit": "10"}, 'knock_limit. must be .* or "upcard", not "10"'),
        ("standard", {"spades_double": 1}, "'spades_double' must be true or false"),
        ("standard", {"games": True}, "'games' must be 1 or 3"),
        ("standard", {"shutout": ["all"]}, "'shutout' must be"),
        ("standard", {"shutout": "Points"}, '"none", "bonus", "points" or "all", not "Points"'),
        ("oklahoma", {"ace_limit": 2}, "'ace_limit' must be 0 or 1, not 2"),
        ("oklahoma", {"ace_limit": True}, "'ace_limit' must be 0 or 1, not true"),
        ("oklahoma", {"ace_limit": None}, "'ace_limit' must be 0 or 1, not null"),
        ("modern", {"gin_boxes": 4}, "'gin_boxes' must be a whole number from 0 to 3, not 4"),
        ("modern", {"gin_boxes": "1"}, "'gin_boxes' must be a whole number from 0 to 3, not .1."),
        ("modern", {"undercut_boxes": -1}, "'undercut_boxes' must be .* 0 to 3, not -1"),
        ("modern", {"undercut_boxes": 1.5}, "'undercut_boxes' must be .* 0 to 3, not 1.5"),
        ("modern", {"gin_bonus": 32}, "big gin bonus must be at least the gin bonus of 32"),
    ],
)
def test_a_bad_term_is_named(preset, terms, message):
    with pytest.raises(ValueError, match=message):
        house_rules(preset, **terms)
