"""A view sent for analysis gets the advice that play gave, in any hand of any match."""

import pytest

from tests.support.servers import Server
from tests.support.visitors import Friends, Visitor

MATCHES = [
    ("standard", "beginner", {"target": 500}),
    ("oklahoma", "intermediate", {"target": 500}),
    ("hollywood", "advanced", {}),
    ("modern", "expert", {"target": 400, "knock_limit": 7, "next_dealer": "loser"}),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("one-verdict"), engine=True) as server:
        yield server


def options(you, view):
    return you.post("/api/analysis", view, 200)["options"]


def play_comparing(you):
    """To the end of the hand. Returns whether any answer would have differed without the habits."""
    differing = False
    while you.view["result"] is None:
        hint = you.get(f"{you.path}/hint")["options"]
        assert options(you, you.view) == hint
        differing = differing or options(you, you.view | {"habits": None}) != hint
        you.play()
    return differing


@pytest.mark.parametrize(("rules", "level", "house"), MATCHES)
def test_a_view_gets_the_options_of_its_hint(server, rules, level, house):
    you = Visitor(server)
    you.start(rules, level, house=house)
    for _ in range(2):
        you.finish_hand()
        you.play("deal")
    assert you.view["habits"]["hands"] == 2
    assert play_comparing(you)

    you.practise(3, swap=level in ("beginner", "advanced"))
    assert play_comparing(you)


def test_a_friends_view_gets_the_options_of_its_review(server):
    friends = Friends(server, "hollywood")
    friends.finish_hand()
    while friends.host.view["result"]:
        friends.play("deal")
    seen = []
    while friends.host.view["result"] is None:
        seen.append((friends.on_turn, friends.on_turn.view))
        friends.play()
    assert {you for you, _ in seen} == set(friends.both)
    for step, (you, view) in enumerate(seen):
        assert options(you, view) == you.get(f"{you.path}/hands/2/steps/{step}")["options"]
