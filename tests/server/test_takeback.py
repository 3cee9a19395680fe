"""Taking a move back."""

import pytest

from ginrummy.rules.verify import verify_match
from tests.support import decks
from tests.support.visitors import Visitor

COUNTERS = ("seq", "started", "takebacks")


def position(view):
    return {key: value for key, value in view.items() if key not in COUNTERS}


def test_each_takeback_undoes_one_move_and_its_answer(serve, db, sql):
    server, other = (serve([decks.wall()], db=db) for _ in range(2))
    you = Visitor(server)
    views = [you.start(), you.play("pass"), you.play("stock")]
    you.play("discard Kc")
    log = sql("SELECT played FROM moves ORDER BY seq")
    assert [view["can_take_back"] for view in views] == [False, True, True]
    for number, earlier in enumerate(reversed(views), 1):
        view = you.take_back()
        assert position(view) == position(earlier)
        assert (view["seq"], view["takebacks"]) == (3 + number, number)
        assert you.get(f"{other.url}{you.path}") == view  # replayed from the log
    assert "no move in this hand" in you.take_back(409)["detail"]
    assert sql("SELECT played FROM moves ORDER BY seq") == log + [("takeback",)] * 3
    assert position(you.play("pass", server=other)) == position(views[1])
    assert you.get("/api/matches")["matches"][0]["takebacks"] == 3


def test_a_takeback_at_the_wrong_moment_answers_with_the_view(serve):
    you = Visitor(serve([decks.knock(), decks.wall()]))
    you.start()
    view = you.play("take")
    stale = you.post(f"{you.path}/takeback", {"seq": 0}, 409)
    assert stale == view | {"detail": "The match has moved on; this is how it stands now."}
    assert not you.play("knock Kc")["can_take_back"]
    assert "hand is over" in you.take_back(409)["detail"]
    dealt = you.play("deal")
    assert "no move in this hand" in you.take_back(409)["detail"]
    assert you.view == dealt


@pytest.mark.parametrize("swap", [False, True])
def test_practice_goes_back_no_further_than_it_began(plain_server, swap):
    you = Visitor(plain_server)
    you.start()
    you.finish_hand()
    begun = you.practise(step=2, swap=swap)
    you.play()
    assert position(you.take_back()) == position(begun)
    you.take_back(409)


def test_the_export_holds_only_the_moves_that_stood(plain_server):
    you = Visitor(plain_server)
    you.start()
    you.play(you.view["legal"][0])
    you.take_back()
    view = you.finish_hand()
    export = you.get(f"{you.path}/export")
    verify_match(export)
    assert len(export["hands"][0]["moves"]) == len(view["events"])


def test_which_decisions_had_help_is_kept(serve, db):
    you = Visitor(serve([decks.gin()], db=db, engine=True))
    you.start()
    you.play("pass")
    you.take_back()
    you.play("take")
    for _ in range(2):
        you.get(f"{you.path}/hint")
    you.play("knock Kc")
    [match] = you.get("/api/visitor/export")["matches"]
    assert match["aids"] == [
        {"hand": 1, "step": 0, "kind": "takeback"},
        {"hand": 1, "step": 1, "kind": "hint"},
    ]
    [mistakes] = you.get("/api/progress")["mistakes"]
    assert (mistakes["hinted"], mistakes["takebacks"]) == (True, 1)
