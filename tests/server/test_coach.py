"""Hints, reviews and the record of mistakes, over HTTP."""

import json

import pytest

from ginrummy.rules.cards import DECK, codes
from tests.support import decks
from tests.support.servers import Server, wait_until
from tests.support.visitors import Visitor


@pytest.fixture(scope="module")
def coached(tmp_path_factory):
    """Every match is gin for 92 if you take and knock, and then a shuffled hand."""
    with Server(tmp_path_factory.mktemp("coach-routes"), [decks.gin()], engine=True) as server:
        yield server


@pytest.fixture
def you(coached):
    visitor = Visitor(coached)
    visitor.start()
    return visitor


def hint(visitor):
    return visitor.get(f"{visitor.path}/hint")


def reviewed_progress(visitor):
    return wait_until(lambda: (found := visitor.get("/api/progress"))["pending"] == 0 and found)


def test_a_hint_marks_the_match_and_changes_nothing_else(you):
    advice = hint(you)
    assert advice["move"] == "take"
    assert "Taking 4♥ and knocking with K♣ is gin." in advice["reasons"]
    best, other = advice["options"]
    assert best == {"move": "take", "loss": 0, "grade": "best", "reasons": advice["reasons"]}
    assert (other["move"], other["loss"] > 2, bool(other["reasons"])) == ("pass", True, True)
    assert you.stored() == you.view | {"hinted": True}
    assert you.play("take")["hinted"]


def test_asking_between_hands_is_not_taking_a_hint(you):
    you.play("take", "knock Kc")
    assert hint(you)["move"] == "deal"
    assert not you.stored()["hinted"]


def test_a_match_played_by_the_hints_has_no_mistakes(you):
    while you.view["legal"]:
        you.play(hint(you)["move"])
    over = you.http.get(f"{you.path}/hint")
    assert (over.status_code, "is over" in over.json()["detail"]) == (409, True)

    review = you.get(f"{you.path}/review")
    assert [hand["number"] for hand in review["hands"]] == [*range(1, you.view["hand_number"] + 1)]
    assert review["hands"][-1]["chances"][-1] == (you.view["winner"] == "you")
    assert review["summary"].endswith("mistakes 0.")
    [match] = reviewed_progress(you)["mistakes"]
    assert (match["match"], match["hinted"]) == (you.view["id"], True)
    assert match["loss_per_decision"] > 0.5  # none of that play was the visitor's own
    assert "help" in you.get(f"{you.path}/summary")["headline"]


def test_a_review_steps_through_the_hand_with_both_hands_face_up(you):
    you.play("pass", "stock", "discard Td")
    assert you.http.get(f"{you.path}/hands/1/review").status_code == 409
    assert you.get(f"{you.path}/review")["hands"] == []
    view = you.finish_hand()

    review = you.get(f"{you.path}/hands/1/review")
    steps, (passed, wrecked, *_) = review["steps"], review["decisions"]
    assert review["result"] == view["result"]
    assert (steps[0]["event"], steps[0]["stock"], steps[0]["pile_top"]) == (None, 31, "4h")
    assert [steps[-1][key] for key in ("pile", "pickups")] == [view["pile"], view["pickups"]]
    assert review["games_before"] == [{"you": 0, "computer": 0, "winner": None}]
    assert [laid["deadwood"] for laid in steps[0]["hands"].values()] == [10, 67]
    for step, event in zip(steps[1:], view["events"], strict=True):
        assert step["event"] == event | {"card": event["card"] or step["event"]["card"]}
        assert step["event"]["card"]
    assert (passed["step"], passed["played"], passed["best"]) == (0, "pass", "take")
    assert (wrecked["step"], wrecked["played"]) == (3, "discard Td")  # the draw was forced
    assert (wrecked["grade"], bool(wrecked["reasons"])) == ("blunder", True)
    assert review["mistakes"] >= passed["loss"] + wrecked["loss"] - 0.01 > 0
    assert review["luck"] == pytest.approx(sum(step["luck"] for step in steps), abs=0.2)
    assert steps[0]["luck_reasons"][1].startswith("Your opponent was dealt no meld, 67 deadwood")
    assert review["costliest"] == max(review["decisions"], key=lambda made: made["loss"])["step"]


def test_a_reviewed_step_has_the_options_that_the_hint_had(you):
    you.play("pass", "stock")
    advice = hint(you)
    path = f"{you.path}/hands/1/steps"
    assert you.http.get(f"{path}/3").status_code == 409
    you.play("discard Td")
    last = len(you.finish_hand()["events"])
    assert you.get(f"{path}/3") == {key: advice[key] for key in ("options", "holds")}
    for step in (-1, 1, last, 10**30):
        assert you.http.get(f"{path}/{step}").status_code == 404


def test_hand_match_and_progress_agree_and_practice_counts_for_nothing(you):
    you.play("pass", "stock", "discard Td")
    you.finish_hand()
    hand, before = you.get(f"{you.path}/hands/1/review"), reviewed_progress(you)
    match = you.get(f"{you.path}/review")
    assert [match[key] for key in ("luck", "mistakes", "summary")] == [
        hand[key] for key in ("luck", "mistakes", "summary")
    ]
    assert match["hands"][0]["chances"] == [step["chance"] for step in hand["steps"]]
    [series] = before["mistakes"]
    assert series["decisions"] == len(hand["decisions"])
    mean = hand["mistakes"] / len(hand["decisions"])
    assert series["loss_per_decision"] == pytest.approx(
        mean, abs=0.000501
    )  # a tie rounds either way

    you.practise(step=0, swap=False)
    you.play(hint(you)["move"], "knock Kc")
    assert you.http.get(f"{you.path}/hint").status_code == 409
    assert you.get(f"{you.path}/review")["mistakes"] == 0
    assert you.get("/api/progress") == before


def wrecked_hand(visitor):
    visitor.start()
    visitor.play("pass", "stock", "discard Td")
    visitor.finish_hand()
    return f"{visitor.path}/hands/1/review"


def test_earlier_mistakes_lower_the_chance_of_winning_but_never_change_a_review(coached):
    you = Visitor(coached)
    older, newer = wrecked_hand(you), wrecked_hand(you)
    reviewed_early = you.get(newer)
    you.get(older)
    assert you.get(newer) == reviewed_early

    def chance_at_the_deal(visitor):
        visitor.start()
        visitor.play("take", "knock Kc")
        return visitor.get(f"{visitor.path}/hands/1/review")["steps"][0]["chance"]

    assert chance_at_the_deal(you) < chance_at_the_deal(Visitor(coached))


@pytest.mark.parametrize("terms", [{}, {"rules": "hollywood", "house": {"knock_limit": "upcard"}}])
def test_a_view_is_a_request_for_the_analysis_that_the_hint_gives(coached, terms):
    you = Visitor(coached)
    you.start(**terms)
    for move in ("pass", "stock", "discard Td"):
        advice, answer = hint(you), coached.client().post("/api/analysis", json=you.view)
        assert all(answer.json()[key] == advice[key] for key in ("options", "holds"))
        assert sorted(option["move"] for option in advice["options"]) == sorted(you.view["legal"])
        seen = {*you.view["hand"], *you.view["pile"], *you.view["pickups"]}
        assert advice["holds"].keys() == set(codes(DECK)) - seen
        you.play(move)


POSITION = {"rules": "standard", "hand": "A♥ 2h 3h 7c 7d 7s 9d 10d Jd Kc", "pile": ["Ks", "4h"]}


def test_a_position_is_analysed_without_its_order_of_play(coached):
    answer = Visitor(coached).post(
        "/api/analysis", POSITION | {"pickups": ["5s"], "stock": 30}, 200
    )
    assert [option["move"] for option in answer["options"]] == ["take", "stock"]
    assert sum(answer["holds"].values()) == pytest.approx(9, abs=0.05)


def test_an_impossible_position_is_refused_with_its_cause(coached):
    you = Visitor(coached)
    for changes, cause in [
        ({"pile": ["Kc"]}, "Kc is in the hand and in the pile."),
        ({"stock": 31}, "the stock has at most 30, not 31"),
        ({"hand": [7]}, "The hand cannot be read. Cards are read from text"),
        ({"house": {"target": 0}}, "'target' must be"),
        ({"level": "wizard"}, "level: "),
        ({"rules": "hollywood", "games": [{"you": 2**63}, {}, {}]}, "No score can be above 1000."),
        ({"scores": {"computer": 2**63}}, "No score can be above 1000."),
        ({"games": [{"you": 1.5}]}, "Scores are whole numbers"),
        ({"games": 7}, "games"),
        ({"stock": 2**63}, "the stock has at most 30"),
    ]:
        assert cause in you.post("/api/analysis", POSITION | changes, 422)["detail"]


@pytest.mark.parametrize("field", ["hand", "games", "house"])
def test_a_position_that_is_nested_without_end_is_refused(coached, field):
    body = json.dumps({**POSITION, field: {"target": "DEEP"}})
    body = body.replace('"DEEP"', "[" * 600 + "]" * 600)
    headers = {"Content-Type": "application/json"}
    refused = Visitor(coached).http.post("/api/analysis", content=body, headers=headers)
    assert refused.status_code == 422
    assert refused.json()["detail"] == f"{field}: nested too deeply; at most 20 levels."


def test_a_download_has_the_mistakes_of_hands_that_nothing_has_judged(coached):
    you = Visitor(coached)
    wrecked_hand(you)
    first, second = you.get("/api/visitor/export"), you.get("/api/visitor/export")
    assert first["matches"][0]["mistakes"] == second["matches"][0]["mistakes"] != []


def test_any_number_of_typed_cards_is_read_in_order(coached):
    you = Visitor(coached)
    assert you.post("/api/cards", {"text": "K♠ 10d, Ac to Qc"}, 200)["cards"][:3] == [
        "Ks",
        "Td",
        "Ac",
    ]
    assert "11d" in you.post("/api/cards", {"text": "11d"}, 422)["detail"]


def test_a_stranger_or_a_missing_hand_is_not_found(coached, you):
    you.play("take", "knock Kc")
    stranger = Visitor(coached)
    stranger.start()
    for route in ("hint", "review", "hands/1/review", "hands/1/steps/0"):
        assert stranger.http.get(f"{you.path}/{route}").status_code == 404
    for number in (0, 2, 10**30):
        assert you.http.get(f"{you.path}/hands/{number}/review").status_code == 404


def test_the_coach_waits_for_the_engine_and_redoes_another_engines_reviews(serve, db, sql):
    server = serve([decks.gin()], db=db, engine=True, cold=True)
    you = Visitor(server)
    you.start()
    you.play("take", "knock Kc")
    for route in ("hint", "review", "hands/1/review"):
        response = you.http.get(f"{you.path}/{route}")
        assert (response.status_code, response.json()["warming_up"]) == (503, True)
    for missing in (f"{you.path}/hands/9/review", f"/api/matches/{'0' * 20}/review"):
        assert you.http.get(missing).status_code == 404
    assert you.post("/api/analysis", POSITION, 503)["warming_up"]
    assert you.get("/api/progress")["pending"] == 1

    server.warm_up()
    fresh = reviewed_progress(you)
    assert fresh["mistakes"][0]["loss_per_decision"] == 0
    review = you.get(f"{you.path}/review")
    sql("UPDATE analyses SET loss = 8, decisions = 99")
    assert you.get(f"{you.path}/review")["mistakes"] == 8
    assert reviewed_progress(you)["mistakes"][0]["decisions"] == 99
    sql("UPDATE analyses SET engine = 'older'")
    assert reviewed_progress(you) == fresh
    assert sql("SELECT loss, luck FROM analyses") == [(0, review["luck"])]  # it is not lost
    assert you.get(f"{you.path}/review") == review
