"""No lost, withheld or shared cookie costs a history, and none brings back a deleted one."""

import pytest

from tests.support.releases import restore
from tests.support.visitors import BROWSER, Friends, Visitor

CHOICES = {"rules": "standard", "level": "beginner"}
MOZILLA = {"User-Agent": BROWSER["User-Agent"]}
SETTINGS = "/api/visitor/settings"


def browser(server, **options):
    return Visitor(server, headers=BROWSER, **options)


def played(visitor):
    visitor.start()
    return visitor.play()["id"]


def listed(visitor):
    return {match["id"] for match in visitor.get("/api/matches")["matches"]}


def set_by(response):
    """The cookies of an answer, each as its name, its value and its attributes."""
    lines = (line.split("; ") for line in response.headers.get_list("set-cookie"))
    return [(*pair.split("="), attributes) for pair, *attributes in lines]


def without_cookies(you, server):
    """A visit that sends none of `you`'s. What it is given lands in the same jar."""
    visit = Visitor(server, headers=you.http.headers)
    yield visit
    you.http.cookies.update(visit.http.cookies)


def test_the_visit_after_one_without_the_cookie_finds_both_histories(server):
    you = browser(server)
    matches = {played(you)}
    you.http.put(SETTINGS, json={"settings": {"felt": "wine", "name": "North"}})
    for _ in range(3):
        for visit in without_cookies(you, server):
            matches.add(played(visit))
            visit.http.put(SETTINGS, json={"settings": {"speed": "fast"}})
    assert listed(you) == listed(you) == matches
    assert you.get(SETTINGS)["settings"] == {"felt": "wine", "name": "North", "speed": "fast"}
    assert len(set(map(you.http.cookies.get, you.http.cookies))) == 1


def test_the_match_dealt_to_a_visit_without_the_cookie_does_not_hide_the_one_in_progress(server):
    you = browser(server)
    match = played(you)
    for visit in without_cookies(you, server):
        visit.start()
    newest_first = "; ".join(f"{name}={token}" for name, token in [*you.http.cookies.items()][::-1])
    assert you.http.get("/api/table", headers={"Cookie": newest_first}).json()["latest"] == match


def test_a_program_that_swaps_or_drops_its_cookie_joins_nobody(plain_server):
    program, other = Visitor(plain_server), Visitor(plain_server)
    played(program)
    theirs = played(other)
    program.http.cookies.update(other.http.cookies)
    assert listed(program) == listed(other) == {theirs}
    del program.http.cookies["ginrummy"]
    assert listed(program) == set()


def test_the_cookie_of_a_release_is_never_overwritten_in_a_browser(serve, db):
    [cookie, *_] = restore("1.1.0", db)[0]["cookies"]
    server = serve(db=db)
    before = listed(Visitor(server, cookies={"ginrummy": cookie}))
    [(name, token, _)] = set_by(browser(server).http.post("/api/matches", json=CHOICES))
    assert name != "ginrummy"
    assert listed(browser(server, cookies={"ginrummy": cookie, name: token})) == before != set()


def test_deleting_on_another_port_is_final_there_and_spares_the_history_here(serve):
    first, second = serve(), serve()
    you = browser(first)
    match = played(you)
    you.http.base_url = second.url
    played(you)
    held = dict(you.http.cookies)
    assert you.http.delete("/api/visitor").status_code == 200
    assert listed(you) == listed(browser(second, cookies=held)) == set()
    you.http.base_url = first.url
    assert listed(you) == {match}


def test_deleting_in_a_browser_leaves_the_cookie_that_an_older_server_may_need(plain_server):
    old = Visitor(plain_server)
    played(old)
    you = browser(plain_server, cookies=old.http.cookies)
    you.get("/api/table")  # which gives it a cookie of this server's own
    own = set(you.http.cookies) - {"ginrummy"}
    removed = {name for name, *_ in set_by(you.http.delete("/api/visitor"))}
    assert removed == own != set()
    assert listed(old) == set()


def test_a_deletion_reaches_the_history_under_each_cookie_of_the_browser(server, sql):
    you = browser(server)
    played(you)
    for visit in without_cookies(you, server):
        played(visit)
    you.http.delete("/api/visitor")
    assert (dict(you.http.cookies), sql("SELECT * FROM matches")) == ({}, [])


def test_a_server_that_moves_to_another_port_keeps_its_visitors(serve, db):
    you = browser(serve(db=db))
    match = played(you)
    you.http.base_url = serve(db=db).url
    assert listed(you) == {match}


@pytest.mark.parametrize("header", ["Origin", "Referer"])
def test_an_https_page_gets_a_secure_cookie_which_no_later_answer_weakens(plain_server, header):
    over_tls = {header: "https://gin.example", "Host": "gin.example", **MOZILLA}
    made = set_by(plain_server.client().post("/api/matches", json=CHOICES, headers=over_tls))
    sent = {
        "Cookie": "; ".join(f"{name}={token}" for name, token, _ in made),
        "Host": "gin.example",
    }
    renewed = set_by(plain_server.client().get("/api/table", headers=sent | MOZILLA))
    assert renewed == made
    assert {attributes[-1] for *_, attributes in made} == {"Secure"}


@pytest.mark.parametrize(
    ("url", "secure"), [("https://a.example", True), ("http://a.example", False)]
)
def test_a_public_https_address_makes_cookies_secure(serve, url, secure):
    made = set_by(serve(public_url=url).client().post("/api/matches", json=CHOICES))
    assert {"Secure" in attributes for *_, attributes in made} == {secure}


def test_over_https_a_cookie_that_a_neighbouring_site_could_plant_joins_nothing(serve, db):
    old, other_old = (visitor["cookies"][0] for visitor in restore("1.1.0", db))
    server = serve(db=db)
    stranger = Visitor(server)
    theirs = played(stranger)
    over_tls = {**BROWSER, "Origin": "https://gin.example"}
    [(name, token, _)] = set_by(
        server.client().post("/api/matches", json=CHOICES, headers=over_tls)
    )
    planted = {"ginrummy": stranger.http.cookies["ginrummy"], name: token}
    assert listed(browser(server, cookies=planted)) == set()
    assert listed(browser(server, cookies={"ginrummy": old, name: token})) != set()
    assert listed(stranger) == {theirs}
    before = listed(Visitor(server, cookies={"ginrummy": other_old}))
    listed(browser(server, cookies={"ginrummy": other_old, name: token}))
    assert listed(Visitor(server, cookies={"ginrummy": other_old})) == before


def test_a_browser_that_keeps_no_cookie_is_told_so_and_takes_no_seat(plain_server):
    pair = Friends(plain_server, join=False)
    invite = {"rules": "standard", "opponent": "friend", **pair.host.post("/api/commitments")}
    for path, body in {pair.link: {}, "/api/matches": invite}.items():
        assert "Allow cookies" in browser(plain_server).post(path, body, 403)["detail"]
    assert not pair.joiner.get(pair.link)["full"]
    assert "nothing was deleted" in browser(plain_server).http.delete("/api/visitor").text


def test_a_browser_on_plain_http_is_sent_to_the_public_https_address(serve):
    you = browser(serve(public_url="https://gin.example"))
    assert "its https address" in you.post("/api/invites/any", {}, 403)["detail"]
