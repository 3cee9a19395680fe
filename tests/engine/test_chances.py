"""Match chances are worked out for the terms in force."""

from random import Random

import numpy as np
import pytest

from ginrummy import STANDARD, house_rules
from ginrummy.players import chances
from ginrummy.players.chances import MatchModel, hand_odds, rough_endings, solve
from ginrummy.players.engine import appraise, sheet_chance, shipped
from ginrummy.rules.cards import DECK
from ginrummy.rules.match import Match, next_dealer
from ginrummy.rules.moves import TAKE
from ginrummy.rules.scoresheet import Scoresheet
from tests.rules.helpers import random_rules


def simulated(sheet, first_dealer, rng, matches=1500):
    """Seat 0's share of matches on the real score sheet, with hands drawn from the model's odds."""
    odds = hand_odds(shipped().model.endings, sheet.rules)
    results, totals, wins = list(np.ndindex(odds.shape)), odds.cumsum().tolist(), 0
    for _ in range(matches):
        now, dealer = sheet, first_dealer
        while now.winner is None:
            [(dealer_won, points)] = rng.choices(results, cum_weights=totals)
            winner = dealer if dealer_won else 1 - dealer
            now, dealer = now.after(winner, points), next_dealer(sheet.rules, dealer, winner)
        wins += now.winner == 0
    return wins / matches


def test_chances_follow_from_the_results_of_hands():
    odds = np.zeros((2, 51))
    odds[:, 50] = 0.5
    table = solve(odds, STANDARD, edge=0.75).table[0]
    assert table[50, 1] == pytest.approx(0.75)
    assert table[100, 100] == pytest.approx(0.75**2 + 2 * 0.75**2 * 0.25)
    assert (table[0, 7], table[7, 0]) == (1, 0)


@pytest.mark.parametrize(
    ("rule", "chance"),
    [
        ("winner", 0.8 * (0.8 + 0.2 * 0.2) + 0.2 * 0.2 * 0.8),
        ("loser", 0.8 * (0.2 + 0.8 * 0.8) + 0.2 * 0.8 * 0.2),
        ("alternate", 0.8 * (0.2 + 0.8 * 0.8) + 0.2 * 0.2 * 0.8),
    ],
)
def test_chances_follow_the_deal(rule, chance):
    odds = np.zeros((2, 51))
    odds[:, 50] = 0.2, 0.8  # the dealer wins four hands in five
    assert solve(odds, house_rules(next_dealer=rule)).table[1, 100, 100] == pytest.approx(chance)


@pytest.mark.parametrize("seed", range(8))
def test_chances_agree_with_matches_played_on_the_score_sheet(seed):
    rng = Random(seed)
    terms = random_rules(rng).terms | {"games": 3 if seed % 2 else 1, "target": 60 + 60 * seed}
    sheet = Scoresheet.blank(house_rules(**terms))
    for _ in range(1 + seed):
        sheet = sheet.after(int(rng.random() < 0.3), rng.randint(5, 55))
    chance = sheet_chance(sheet, 0, dealer=1)
    assert chance == pytest.approx(simulated(sheet, 1, rng), abs=0.05)
    assert chance + sheet_chance(sheet, 1, dealer=1) == pytest.approx(1)


def test_a_lead_counts_for_less_in_a_longer_match_and_an_edge_for_more():
    targets = [house_rules(target=target) for target in (150, 250, 500)]
    leads = [sheet_chance(Scoresheet.at(rules, (100, 0)), 0) for rules in targets]
    edges = [sheet_chance(Scoresheet.blank(rules), 0, edge=0.6) for rules in targets]
    assert 1 > leads[0] > leads[1] > leads[2] > 0.6
    assert 0.6 < edges[0] < edges[1] < edges[2] < 1


def test_two_games_of_hollywood_decide_the_match():
    sheet = Scoresheet.blank(house_rules("hollywood")).after(1, 10).after(1, 100)
    assert sheet.winner is None
    assert (sheet_chance(sheet, 0), sheet_chance(sheet, 1)) == (0, 1)


def test_tables_are_kept_but_not_without_bound():
    model = MatchModel(rough_endings())
    first = model.chances(house_rules(target=500))
    assert model.chances(house_rules(target=500)) is first
    for target in range(490, 500):
        model.chances(house_rules(target=target))
    assert model.chances(house_rules(target=500)) is not first


def test_a_hand_solves_its_table_once_however_many_terms_are_in_play(monkeypatch):
    solved = []
    monkeypatch.setattr(chances, "solve", lambda *given: solved.append(given) or solve(*given))
    weights = shipped()._replace(model=MatchModel(shipped().model.endings))
    terms = [house_rules("hollywood", target=500, gin_bonus=bonus) for bonus in range(30, 38)]
    matches = [Match.start(rules, DECK, dealer=1) for rules in terms]
    first = [appraise(match.view(0), weights=weights) for match in matches]
    for match, options in zip(matches, first, strict=True):
        assert appraise(match.view(0), weights=weights) == options
        appraise(match.play(TAKE).view(0), weights=weights)
    assert len(solved) == len(terms)
