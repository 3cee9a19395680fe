import json
from itertools import islice
from random import Random

import pytest

from ginrummy import OKLAHOMA, STANDARD, IllegalMove
from ginrummy.lab import arena
from ginrummy.lab.contest import Played, interval
from ginrummy.players import advanced, baseline, beginner
from tests.players import helpers
from tests.players.helpers import ginrummy, refusal


@pytest.mark.parametrize("rules", [STANDARD, OKLAHOMA], ids=lambda rules: rules.name)
def test_a_match_is_yielded_at_the_end_of_each_hand_until_it_is_won(rules):
    states = list(arena.play_match(rules, (advanced.choose, baseline.choose), "1"))
    assert [match.number for match in states] == list(range(1, len(states) + 1))
    assert all(match.hand.result for match in states)
    assert [max(match.scores) >= rules.target for match in states].index(True) == len(states) - 1
    assert len({match.hand.deck for match in states}) == len(states)


def test_a_seat_is_dealt_the_same_cards_whoever_plays_even_after_a_wall():
    def scored_deal(number, players):
        states = arena.play_match(STANDARD, players, "1")
        hands = (match.hand for match in states if match.hand.result.winner is not None)
        hand = next(islice(hands, number - 1, None))
        return hand.deck, hand.dealer

    def stalls_once(view, rng):
        first_hand = view.opponent_habits.hands == 0
        return (helpers.drifter if first_hand else baseline.choose)(view, rng)

    plain, walled = (baseline.choose,) * 2, (stalls_once,) * 2
    assert scored_deal(1, walled) != scored_deal(1, plain)
    assert scored_deal(2, walled) == scored_deal(2, plain)


def test_a_player_splits_every_pair_with_itself():
    assert arena.run(beginner.choose, beginner.choose, STANDARD, matches=10, seed=1).wins == 5


def test_wins_are_the_first_players_in_either_seat():
    assert arena.run(baseline.choose, helpers.drifter, STANDARD, matches=5, seed=1).wins == 5
    assert arena.run(helpers.drifter, baseline.choose, STANDARD, matches=5, seed=1).wins == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_illegal_move_stops_the_arena_and_names_the_player(jobs):
    with pytest.raises(IllegalMove, match="throws_back"):
        arena.run(helpers.throws_back, baseline.choose, STANDARD, matches=4, seed=1, jobs=jobs)


@pytest.mark.parametrize(("pairs", "sweeps"), [(10, 0.5), (100, 0.1), (100, 0.5), (100, 1.0)])
def test_the_interval_holds_the_truth_19_times_in_20_however_alike_a_pairs_matches_are(
    pairs, sweeps
):
    rng, won, lost = Random(1), Played(True, 1), Played(False, 1)
    kinds, odds = [(won, won), (lost, lost), (won, lost)], [0.7 * sweeps, 0.3 * sweeps, 1 - sweeps]
    truth = odds[0] + odds[2] / 2
    intervals = [interval(rng.choices(kinds, odds, k=pairs)) for _ in range(2000)]
    assert 0.93 < sum(low <= truth <= high for low, high in intervals) / 2000 < 0.98


def test_a_clean_sweep_is_not_taken_for_a_certainty():
    low, high = interval([(Played(True, 1),) * 2] * 5)
    assert low < 0.7
    assert high == 1


def test_the_command_gives_one_result_for_a_seed_with_any_number_of_jobs():
    options = "arena", "advanced", "beginner", "--matches", 9, "--rules", "oklahoma", "--json"
    one, two = (ginrummy(*options, "--seed", 5, "--jobs", jobs) for jobs in (1, 2))
    result = json.loads(one.stdout)
    tally = arena.run(advanced.choose, beginner.choose, OKLAHOMA, matches=9, seed=5)
    assert result == json.loads(two.stdout)
    assert (result["matches"], result["wins"], result["hands"]) == (9, tally.wins, tally.hands)
    assert result["interval"] == pytest.approx(tally.interval, abs=1e-4)
    assert "9/9" in two.stderr


def test_a_run_without_a_seed_prints_the_one_that_repeats_it():
    options = "arena", "baseline", "beginner", "--matches", 2, "--jobs", 1
    report = ginrummy(*options).stdout
    seed = report.split("seed: ")[1].split(",")[0]
    assert "of 2 against beginner" in report
    assert ginrummy(*options, "--seed", seed).stdout == report


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("beginner wizard", "unknown player 'wizard'"),
        ("beginner baseline --rules canasta", "Unknown rules 'canasta'"),
        (
            'beginner baseline --house {"target":501}',
            "'target' must be a whole number from 1 to 500",
        ),
        ('beginner baseline --house {"jokers":2}', "Unknown term 'jokers'"),
        ("beginner baseline --house target=250", "--house is not valid JSON"),
        ("beginner baseline --house [250]", "--house is not a JSON object"),
        ("beginner baseline --matches 0", "--matches"),
        ("beginner baseline --jobs 0", "--jobs"),
    ],
)
def test_bad_usage_is_refused_in_a_line(args, cause):
    assert cause in refusal(ginrummy("arena", *args.split()))
