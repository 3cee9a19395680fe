"""The rating, the leaks and a match's summary, over HTTP."""

import pytest

from ginrummy.coach.rating import FEWEST_DECISIONS
from tests.support import decks
from tests.support.servers import Server, wait_until
from tests.support.visitors import Friends, Visitor

BLUNDER = ("pass", "stock", "discard Td")  # leaves gin on the pile, and then breaks a run
RATED = ("rating", "ratings", "leaks", "decisions_needed")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Every match is gin for 92 if you take and knock, and then a shuffled hand."""
    with Server(tmp_path_factory.mktemp("rating"), [decks.gin()], engine=True) as server:
        yield server


def progress(visitor):
    return wait_until(lambda: (found := visitor.get("/api/progress"))["pending"] == 0 and found)


def rated(visitor):
    found = progress(visitor)
    return {key: found[key] for key in RATED}


def play_faultlessly(visitor, matches=FEWEST_DECISIONS // 2, level="beginner"):
    for _ in range(matches):
        visitor.start(level=level, house={"target": 50})
        visitor.play("take", "knock Kc")


def blunder(visitor):
    visitor.start(level="expert")
    visitor.play(*BLUNDER)
    visitor.finish_hand()


@pytest.fixture
def you(server):
    """A visitor with just enough decisions for a rating, all of them the best."""
    visitor = Visitor(server)
    play_faultlessly(visitor)
    return visitor


def test_a_rating_comes_with_enough_decisions_and_leaks_with_mistakes(server):
    you = Visitor(server)
    play_faultlessly(you, FEWEST_DECISIONS // 2 - 1)
    assert rated(you) == {"rating": None, "ratings": [], "leaks": [], "decisions_needed": 2}
    play_faultlessly(you, 1)
    best = rated(you)["rating"]
    assert (best["value"], best["against_expert"], best["low"] < 1950) == (2000, 0.5, True)

    blunder(you)
    found = progress(you)
    worse = found["rating"]
    assert worse["low"] < worse["value"] < worse["high"] <= 2000
    assert [point["value"] for point in found["ratings"]] == [2000, worse["value"]]
    assert found["leaks"] == []

    blunder(you)
    blunder(you)
    found, review = progress(you), you.get(f"{you.path}/hands/1/review")
    leaks = {leak["kind"]: leak for leak in found["leaks"]}
    costs = [leak["points_per_hand"] for leak in found["leaks"]]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) * found["leak_hands"] == pytest.approx(3 * review["mistakes"], abs=3)
    missed, broke = (leaks[kind]["example"] for kind in ("misses-pickups", "breaks-combinations"))
    for example in missed, broke:
        [made] = [made for made in review["decisions"] if made["step"] == example["step"]]
        assert (example["played"], example["loss"]) == (made["played"], made["loss"])
        step = review["steps"][example["step"]]
        assert (example["cards"], example["pile_top"]) == (step["hands"]["you"], step["pile_top"])


def test_practice_and_watching_do_not_count_and_a_helped_win_is_apart(you):
    before = rated(you)
    you.practise()
    you.play(*BLUNDER)
    you.finish_hand()
    you.start(house={"target": 50})
    for _ in range(2):
        you.play(you.get(f"{you.path}/hint")["move"])
    assert rated(you) == before

    you.start(house={"target": 50})
    you.play("take")
    you.get(f"{you.path}/hint")
    you.play("knock 4h" if "knock 4h" in you.view["legal"] else "knock Ah")  # against the hint
    found = progress(you)
    assert found["mistakes"][-1]["loss_per_decision"] > 1
    assert (found["rating"]["value"] < 2000, found["leaks"]) == (True, [])
    [record] = found["records"]
    assert (record["won"] + record["lost"], record["won_with_help"]) == (22, record["won"] - 20)
    assert record["won_with_help"] > 0


@pytest.mark.parametrize("then", ["follows hints", "leaves"])
def test_taking_back_a_whole_hand_hides_no_blunder(you, then):
    you.start(house={"target": 50})
    you.play(*BLUNDER)
    for _ in BLUNDER:
        you.take_back()
    while then == "follows hints" and you.view["legal"]:
        you.play(you.get(f"{you.path}/hint")["move"])
    you.start()
    assert rated(you)["rating"]["value"] < 1900


def test_leaving_a_hand_hides_no_blunder_and_a_hand_in_play_shows_none(you):
    before = rated(you)
    you.start()
    left = you.play(*BLUNDER)
    assert rated(you) == before

    you.start()
    blundered = rated(you)
    assert blundered["rating"]["value"] < 1900
    assert blundered["leaks"] == []  # it can still be played on
    assert not any(match["mistakes"] for match in you.get("/api/visitor/export")["matches"])

    for _ in range(3):  # easy first moves, and deals left unplayed
        you.play("take")
        you.start()
        you.start()
    assert rated(you)["rating"] == blundered["rating"]

    you.view = left
    you.play("stock", "discard 7c")
    assert rated(you)["rating"] == blundered["rating"]
    you.start()
    assert rated(you)["rating"]["value"] < blundered["rating"]["value"]


def test_the_summary_of_a_match(server, you):
    assert you.get(f"{you.path}/summary")["rating_before"] is None
    first = you.get(f"{you.path}/summary")
    assert (first["decision"], first["suggested_level"]) == (None, "expert")

    you.start(level="expert", house={"target": 1})
    you.play(*BLUNDER)
    assert you.http.get(f"{you.path}/summary").status_code == 409
    view, path = you.finish_match(), f"{you.path}/summary"
    summary, review = you.get(path), you.get(f"{you.path}/review")
    assert [summary[key] for key in ("winner", "scores")] == [view["winner"], view["scores"]]
    assert [summary[key] for key in ("luck", "mistakes")] == [review["luck"], review["mistakes"]]
    assert (summary["rating_before"], summary["rating"]) == (2000, progress(you)["rating"])
    made = you.get(f"{you.path}/hands/1/review")["decisions"]
    assert summary["decision"]["step"] == max(made, key=lambda one: one["loss"])["step"]

    you.practise()
    you.play("take", "knock Kc")
    assert you.http.get(f"{you.path}/summary").status_code == 409
    assert Visitor(server).http.get(path).status_code == 404
    play_faultlessly(you, 50)
    assert you.get(path) == summary


def test_a_friend_is_rated_by_their_own_moves_even_if_they_resign(server):
    friends = Friends(server)
    host, joiner = friends.both
    dealt = host.view
    play_faultlessly(host)
    before, host.view = rated(host), dealt
    friends.play("pass")
    friends.play("pass")
    friends.play("stock", "discard Td")
    assert rated(host) == before
    host.play("resign")
    assert rated(host)["rating"]["value"] < 1900
    ours, theirs = (friend.get(f"{host.path}/summary") for friend in friends.both)
    assert (ours["resigned"], ours["rating_before"], ours["decision"]) == ("you", 2000, None)
    assert (theirs["winner"], theirs["rating"], theirs["suggested_level"]) == ("you", None, None)
    assert [(r["level"], r["won"]) for r in progress(joiner)["records"]] == [("friend", 1)]
