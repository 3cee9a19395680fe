"""Help earns nothing: the same deals are played with a habit and without, over HTTP."""

from random import Random

import pytest

from ginrummy.rules.cards import DECK
from ginrummy.rules.shuffle import Deal
from tests.support.decks import Stacked
from tests.support.servers import Server, wait_until
from tests.support.visitors import Visitor, sensible_move

HANDS = 6


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    shuffled = (Random(seed).sample(DECK, len(DECK)) for seed in range(HANDS))
    decks = [Stacked(Deal(tuple(deck), 1), ()) for deck in shuffled]
    with Server(tmp_path_factory.mktemp("help"), decks, engine=True) as server:
        yield server


def plays(you):
    you.play()


def hint(you):
    return you.get(f"{you.path}/hint")["move"]


def ignores_hints(you):
    if you.view["after_discard"]:
        hint(you)
    you.play()


def follows_hints(you):
    you.play(hint(you) if you.view["after_discard"] else None)


def repeats(you):
    if not you.play()["result"]:
        you.take_back()
        you.play()


def mends(you):
    """First throws another card, and then thinks better of it."""
    if cards := [c for c in you.view["after_discard"] or () if c not in sensible_move(you.view)]:
        if not you.play(f"discard {cards[0]}")["result"]:
            you.take_back()
            you.play()
    else:
        you.play()


def progress_of(server, habit, after=0):
    """The habit begins after so many hands. Expert answers the same moves in the same way."""
    you = Visitor(server)
    you.start(level="expert", house={"target": 500})
    for number in range(HANDS):
        if number:
            you.play("deal")
        while not you.view["result"]:
            (habit if number >= after else plays)(you)
    found = wait_until(lambda: (answer := you.get("/api/progress"))["pending"] == 0 and answer)
    return found | {"loss": found["mistakes"][0]["loss_per_decision"], "you": you}


@pytest.fixture(scope="module")
def alone(server):
    return progress_of(server, plays)


def test_a_move_that_is_taken_back_still_counts(server, alone):
    repeated, mended = progress_of(server, repeats), progress_of(server, mends)
    assert (repeated["rating"], repeated["loss"]) == (alone["rating"], alone["loss"])
    assert mended["rating"]["value"] < alone["rating"]["value"] - 100
    assert mended["loss"] > alone["loss"] + 0.2


@pytest.mark.parametrize("habit", [ignores_hints, follows_hints])
def test_hints_at_every_discard_raise_no_rating_and_look_no_better(server, alone, habit):
    always, later = progress_of(server, habit), progress_of(server, habit, after=3)
    assert (always["rating"], always["decisions_needed"] >= 10) == (None, True)
    assert later["rating"]["value"] <= alone["rating"]["value"]
    assert (always["loss"] > 1, later["loss"] >= alone["loss"]) == (True, True)


def test_a_hint_or_two_cost_next_to_nothing(server, alone):
    def asks_twice(you):
        if len(you.view["events"]) < 2 and you.view["hand_number"] in (2, 5):
            hint(you)
        you.play()

    found = progress_of(server, asks_twice)
    assert found["mistakes"][0]["hinted"]
    assert 0 <= alone["rating"]["value"] - found["rating"]["value"] <= 25


def test_hinted_moves_do_not_raise_the_chance_of_winning(server, alone):
    def chances(found):
        you = found["you"]
        return [hand["chances"][0] for hand in you.get(f"{you.path}/review")["hands"]]

    # The two play the same moves at the same scores.
    pairs = [*zip(chances(progress_of(server, ignores_hints)), chances(alone), strict=True)]
    assert all(helped <= own for helped, own in pairs)
    assert pairs[0][0] < pairs[0][1] and pairs[2][0] < pairs[2][1]
