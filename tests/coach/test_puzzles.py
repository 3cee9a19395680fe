"""Puzzles: their notation, what the shipped library promises, and which mistakes make one."""

from collections import Counter
from random import Random

import pytest

from ginrummy import house_rules
from ginrummy.cli import _run
from ginrummy.coach.hints import advice_of, advise
from ginrummy.coach.leaks import Leak
from ginrummy.coach.mistakes import decisions
from ginrummy.coach.puzzles.fairness import from_mistake, is_explained, is_right, judge_of
from ginrummy.coach.puzzles.library import PATH, Difficulty, library, load
from ginrummy.coach.puzzles.position import puzzle_id, read_view, write_position
from ginrummy.coach.verdicts import Judge
from ginrummy.lab.arena import play_match
from ginrummy.lab.puzzles.guesses import guess_hands
from ginrummy.lab.puzzles.plain import plain_moves
from ginrummy.lab.puzzles.rollouts import Rollouts, lead_of
from ginrummy.players.levels import player
from ginrummy.rules.cards import mask_of
from ginrummy.rules.hand import Hand
from ginrummy.rules.melds import least_deadwood
from ginrummy.rules.moves import Move
from ginrummy.table.computer import plain_move

# A-2-3♣ 444 QQQ with 9♦ K♠ loose, after drawing the king.
OPENING = "standard 0-0 c 7h Ac2c3cQc4d9dQd4hQh4sKs yp.cp.ysKs"


@pytest.fixture(scope="module")
def shipped():
    return [(entry, judge_of(entry.position)) for entry in library().values()]


@pytest.mark.parametrize(
    "rules", [house_rules("hollywood"), house_rules("oklahoma", target=60, big_gin_bonus=40)]
)
def test_a_position_keeps_all_that_either_seat_saw(rules):
    *_, finished = play_match(rules, (player("intermediate"),) * 2, "positions")
    hand = finished.hand
    match = finished._replace(hand=Hand.deal(rules, hand.deck, hand.dealer))
    for action in hand.history:
        seen, read = match.view(action.seat), read_view(write_position(match.view(action.seat)))
        assert (sorted(read.hand), set(read.legal)) == (sorted(seen.hand), set(seen.legal))
        for key in ("rules", "pile", "pickups", "stock", "taken", "score", "opponent_score"):
            assert getattr(read, key) == getattr(seen, key), key
        assert write_position(read) == write_position(seen)
        match = match.play(action.move)


@pytest.mark.parametrize(("seat", "opponent"), [(0, "beginner"), (1, "friend")])
def test_a_position_with_its_opponent_gets_the_advice_of_the_match(seat, opponent):
    *_, finished = play_match(house_rules("hollywood"), (player("intermediate"),) * 2, "positions")
    views = [view for _, view, _ in decisions(finished, seat)][-6:]
    assert views[0].opponent_habits.hands > 1
    for view in views:
        judge = judge_of(write_position(view, opponent))
        assert (judge.opponent, judge.view.opponent_habits) == (opponent, view.opponent_habits)
        assert advice_of(judge).as_json() == advise(view, opponent).as_json()


def test_an_id_is_the_same_in_every_release():
    assert puzzle_id(OPENING) == "d6120848e2b9"


def test_the_library_is_large_varied_and_small():
    entries = load(PATH)
    assert len(library()) == len(entries) >= 500
    assert PATH.stat().st_size < 300_000
    kinds = Counter((entry.theme, entry.difficulty) for entry in entries)
    assert min(kinds[theme, level] for theme in Leak for level in Difficulty) >= 5


def test_in_each_the_best_move_leads_by_four_points_and_the_coach_says_why(shipped):
    for entry, judge in shipped:
        best, following = judge.ranked()[:2]
        assert (str(best), judge.view.multiplier) == (entry.best, 1)
        assert judge.loss(following) >= 4
        assert entry.played_out >= max(2, 2.49 * entry.error)
    # A refit of the coach may tip a few.
    assert sum(is_explained(judge, judge.best.move) for _, judge in shipped[:100]) >= 95


def test_least_deadwood_play_solves_at_most_a_third(shipped):
    ways = (
        plain_moves,
        lambda view: [plain_move(view)],
        lambda view: [player("baseline")(view, Random(0))._replace(melds=None)],
    )
    for way in ways:
        assert 3 * sum(judge.best.move in way(judge.view) for _, judge in shipped) <= len(shipped)


def test_fresh_rollouts_agree(shipped):
    rng, gaps = Random(0), []
    for _, judge in shipped[:60]:
        following = judge.ranked()[1]
        gaps += Rollouts(judge, rng).gaps([following], guess_hands(judge, 30, rng))[following]
    lead = lead_of(gaps)
    assert lead.points - 2 * lead.error > 3


def test_guessed_hands_fit_what_was_seen_and_are_as_good_as_believed(shipped):
    judge = next(judge for _, judge in shipped if judge.view.pickups and judge.view.stock < 20)
    view, hands = judge.view, guess_hands(judge, 500, Random(0))
    pickups, seen = mask_of(view.pickups), mask_of(view.hand + view.pile)
    assert {(hand.bit_count(), hand & pickups, hand & seen) for hand in hands} == {(10, pickups, 0)}
    believed = sum(judge.beliefs[c].held_as_deadwood * c.points for c in view.unseen + view.pickups)
    assert sum(map(least_deadwood, hands)) / 500 == pytest.approx(believed, rel=0.2)


def test_only_a_clear_mistake_makes_a_puzzle_and_a_close_move_is_right():
    view = read_view(OPENING)
    assert from_mistake(view, Move.parse("discard 2c"), "friend").startswith(f"{OPENING} ")
    assert from_mistake(view, Judge(view, "").best.move, "friend") is None
    level = judge_of("standard 0-0 c 7h Ac2c3c6c4d9d4hJh4s8sKs yp.cp.ysKs")
    assert sum(is_right(level, move) for move in level.view.legal) > 1


def test_the_command_makes_the_same_library_from_the_same_seed(tmp_path, capsys):
    files = [tmp_path / name for name in ("one.csv", "two.csv")]
    for file in files:
        assert _run(["puzzles", str(file), "--seed", "1", "--size", "0.01"]) == 0
    assert files[0].read_bytes() == files[1].read_bytes()
    assert len({entry.theme for entry in load(files[0])}) == 3
    assert "| all | 3 | 0 |" in capsys.readouterr().out
    assert _run(["puzzles", str(tmp_path / "missing" / "library.csv")]) == 2
