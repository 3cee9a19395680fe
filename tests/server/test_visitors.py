"""People's data: keeping it apart, moving it, downloading it and deleting it."""

from concurrent.futures import ThreadPoolExecutor

from ginrummy.rules.verify import verify_match
from ginrummy.server.store.schema import metadata
from tests.support import decks
from tests.support.servers import wait_until
from tests.support.visitors import Visitor


def with_a_match(server, **options):
    visitor = Visitor(server, **options)
    visitor.start()
    visitor.play()
    return visitor


def listed(visitor):
    return {match["id"] for match in visitor.get("/api/matches")["matches"]}


def test_no_route_shows_a_stranger_that_a_match_exists(serve, db):
    server = serve([decks.gin()], db=db)
    owner, stranger = Visitor(server), with_a_match(server)
    owner.start()
    owner.play("take", "knock Kc")
    routes = [
        (method, path)
        for path, methods in owner.get("/openapi.json")["paths"].items()
        for method in methods
        if "{id}" in path
    ]
    assert len(routes) >= 5
    for method, path in routes:
        body = {"seq": owner.view["seq"], "move": "deal"} if method == "post" else None
        for http in (stranger.http, server.client()):
            real, imagined = (
                http.request(method, path.format(id=match_id, n=1, step=0), json=body)
                for match_id in (owner.view["id"], "0" * 20)
            )
            assert (real.status_code, real.text) == (404, imagined.text), path
    assert owner.stored() == owner.view
    assert owner.view["id"] not in stranger.http.get("/api/visitor/export").text


def test_the_cookie_is_stored_only_as_a_hash(server, sql):
    token = with_a_match(server).http.cookies["ginrummy"]
    assert token not in str([sql(f"SELECT * FROM {table}") for table in metadata.tables])
    [(stored,)] = sql("SELECT cookie FROM devices")
    assert listed(Visitor(server, cookies={"ginrummy": stored})) == set()


def test_a_code_merges_two_histories_and_carries_the_match_in_progress(server):
    phone, laptop = with_a_match(server), with_a_match(server)
    both = {phone.view["id"], laptop.view["id"]}
    code = laptop.post("/api/visitor/code")["code"]
    phone.start()  # as the page does on opening
    phone.post("/api/visitor/claim", {"code": f" {code.lower().replace('-', ' ')}\n"}, 200)
    assert listed(phone) == listed(laptop) == both
    phone.view = phone.get("/api/table")["match"]
    assert phone.view == laptop.view
    assert phone.play() == laptop.stored()

    tablet = Visitor(server)
    tablet.post("/api/visitor/claim", {"code": phone.post("/api/visitor/code")["code"]}, 200)
    assert listed(tablet) == both


def test_a_code_works_once_even_when_claimed_all_at_once(server):
    body = {"code": with_a_match(server).post("/api/visitor/code")["code"]}
    with ThreadPoolExecutor(6) as pool:
        claims = pool.map(lambda _: server.client().post("/api/visitor/claim", json=body), range(6))
    assert sorted(claim.status_code for claim in claims) == [200] + [404] * 5


def test_a_code_that_would_join_nothing_is_refused_and_stays_good(server):
    phone, laptop, tablet = with_a_match(server), Visitor(server), Visitor(server)
    laptop.post("/api/visitor/claim", phone.post("/api/visitor/code"), 200)
    code = phone.post("/api/visitor/code")
    for _ in range(6):  # more than the wrong codes that one address may send
        assert "made on this device" in phone.post("/api/visitor/claim", code, 409)["detail"]
        assert "already shares" in laptop.post("/api/visitor/claim", code, 409)["detail"]
    tablet.post("/api/visitor/claim", code, 200)
    assert listed(tablet) == {phone.view["id"]}


def test_a_code_expires_and_a_new_one_replaces_it(server, sql):
    you, other = with_a_match(server), Visitor(server)
    replaced, expired = you.post("/api/visitor/code"), you.post("/api/visitor/code")
    other.post("/api/visitor/claim", replaced, 404)
    sql(f"UPDATE transfer_codes SET expires_at = expires_at - {expired['expires_in']}")
    other.post("/api/visitor/claim", expired, 404)


def test_wrong_codes_are_limited_and_right_ones_are_not(serve):
    server = serve()
    you = with_a_match(server)
    for _ in range(12):
        Visitor(server).post("/api/visitor/claim", you.post("/api/visitor/code"), 200)
    guesses = [you.http.post("/api/visitor/claim", json={"code": "AAAA"}) for _ in range(20)]
    assert [guess.status_code for guess in guesses[:10]] == [404] * 10
    assert guesses[-1].status_code == 429
    assert int(guesses[-1].headers["Retry-After"]) >= 1


def test_the_download_holds_every_match(server):
    you = Visitor(server)
    assert you.get("/api/visitor/export")["matches"] == []
    you.start()
    views = [you.finish_match(), you.practise(), you.start()]
    matches = you.get("/api/visitor/export")["matches"]
    assert [match["view"] for match in matches] == views
    verify_match(matches[0]["export"])
    assert len(matches[0]["export"]["hands"]) == views[0]["hand_number"]


def test_deleting_removes_every_row_of_the_visitor_and_no_other(serve, db, sql):
    server = serve(db=db, engine=True)

    def rows():
        return {table: sql(f"SELECT * FROM {table}") for table in metadata.tables}

    with_a_match(server)
    before = rows()
    phone, laptop = with_a_match(server), with_a_match(server)
    phone.post("/api/visitor/claim", laptop.post("/api/visitor/code"), 200)
    laptop.post("/api/visitor/code")
    phone.finish_hand()
    phone.get("/api/progress")
    phone.get(f"{phone.path}/review")
    assert sql("SELECT * FROM analyses WHERE luck IS NOT NULL")
    phone.practise()
    assert phone.http.delete("/api/visitor").status_code == 200
    assert "ginrummy" not in phone.http.cookies
    assert laptop.send().status_code == 404
    assert rows() == before
    assert listed(laptop) == set()
    laptop.start()
    assert {laptop.play()["id"]} == listed(laptop)


def test_nothing_of_a_deleted_match_stays_in_sqlites_files(serve):
    server = serve()
    with_a_match(server)
    you = with_a_match(server)
    traces = [you.view["id"].encode(), you.finish_hand()["result"]["proof"]["seed"].encode()]

    def found():
        files = b"".join(path.read_bytes() for path in server.folder.glob("ginrummy.db*"))
        return [trace for trace in traces if trace in files]

    assert found() == traces
    you.http.delete("/api/visitor")
    wait_until(lambda: not found(), seconds=20)
