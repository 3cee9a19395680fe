"""A match's result, the wins at each level and the best hand, none of which needs the engine."""

from operator import itemgetter

from ginrummy.players.levels import LEVELS
from tests.support import decks
from tests.support.visitors import Friends, Visitor

COUNTS = itemgetter("won", "won_with_help", "lost")


def played(wins):
    assert [each["level"] for each in wins] == [*LEVELS, "friend"]
    return {each["level"]: COUNTS(each) for each in wins if any(COUNTS(each))}


def best(visitor):
    found = visitor.get("/api/best-hand")
    assert found["next"] is None
    return found["best_hand"] and itemgetter("match", "hand", "points")(found["best_hand"])


def test_a_result_has_the_best_hand_and_the_wins_while_the_engine_loads(serve, db):
    you = Visitor(serve([decks.knock(), decks.big_gin("you")], db=db, cold=True))
    you.start("modern")
    you.play("take", "knock Kc", "deal")
    assert you.http.get(f"{you.path}/result").status_code == 409
    view = you.play("take", "biggin")
    assert you.http.get(f"{you.path}/summary").status_code == 503
    result = you.get(f"{you.path}/result")
    assert (result["winner"], result["scores"]["you"], result["hands"]) == ("you", 55 + 98, 2)
    assert result["best_hand"] == {
        "match": view["id"],
        "hand": 2,
        "level": "beginner",
        "outcome": "big_gin",
        "points": 98,
        "cards": view["result"]["arrangements"]["you"],
    }

    you.start(house={"target": 1})
    you.play("take")
    you.take_back()
    you.play("take", "knock Kc")
    wins = you.get(f"{you.path}/result")["wins"]
    assert (played(wins), you.get("/api/progress")["wins"]) == ({"beginner": (2, 1, 0)}, wins)


def test_the_best_hand_is_the_first_of_ones_own_on_any_device_and_never_practice(serve, db):
    losing = serve([decks.undercut()], db=db, cold=True)
    phone = Visitor(losing)
    assert best(phone) is None
    phone.start(house={"target": 1})
    phone.play("take", "knock Kc")
    assert best(phone) is phone.get(f"{phone.path}/result")["best_hand"] is None

    server = serve([decks.gin()], db=db, cold=True)
    phone, laptop = Visitor(server, cookies=phone.http.cookies), Visitor(server)
    for visitor in (laptop, phone):
        visitor.start(house={"target": 1})
        visitor.play("take", "knock Kc")
    first = laptop.view["id"], 1, 92
    assert best(phone) == (phone.view["id"], 1, 92)
    phone.post("/api/visitor/claim", {"code": laptop.post("/api/visitor/code")["code"]}, 200)
    assert best(phone) == best(laptop) == first
    assert played(laptop.get("/api/progress")["wins"]) == {"beginner": (2, 0, 1)}

    other = Visitor(server)
    other.start(house={"gin_bonus": 50})
    other.play("take", "knock Kc")
    phone.view = phone.post(
        f"/api/shared/{other.post(f'{other.path}/hands/1/share')['token']}/practice"
    )
    assert phone.play("take", "knock Kc")["result"]["points"] == 117
    assert best(phone) == first
    assert phone.http.get(f"{phone.path}/result").status_code == 409
    assert phone.http.get(f"/api/best-hand?before={other.view['id']}").status_code == 422


def test_whoever_wins_by_a_resignation_is_not_told_of_a_loss(serve):
    friends = Friends(serve([decks.gin()], engine=True))
    ahead, behind = friends.on_turn, friends.waiting
    friends.play("take", "knock Kc")
    ahead.play("resign")
    lost, won = (friend.get(f"{ahead.path}/result") for friend in (ahead, behind))
    assert (lost["best_hand"]["points"], played(lost["wins"])) == (92, {"friend": (0, 0, 1)})
    assert (won["best_hand"], played(won["wins"])) == (None, {"friend": (1, 0, 0)})
    headline = behind.get(f"{ahead.path}/summary")["headline"]
    assert behind.get(f"{ahead.path}/review")["summary"].startswith(headline)


def test_a_released_databases_wins_and_best_hand_agree_with_its_matches(released, serve, db):
    server = serve(db=db, cold=True)
    for visitor in released:
        you = Visitor(server, cookies={"ginrummy": visitor["cookies"][-1]})
        matches = you.get("/api/matches")["matches"]
        hands = [
            hand for m in matches for hand in you.get(f"/api/matches/{m['id']}/sheet")["hands"]
        ]
        most = max((hand["points"] for hand in hands if hand["winner"] == "you"), default=None)
        assert (best(you) or [None])[-1] == most
        for each in you.get("/api/progress")["wins"]:
            won = [m for m in matches if (m["level"], m["winner"]) == (each["level"], "you")]
            assert COUNTS(each)[:2] == (len(won), sum(match["hinted"] for match in won))
