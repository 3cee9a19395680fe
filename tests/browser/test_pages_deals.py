"""The browser's own check of a deal, and the page that shows it."""

import json
import re
from hashlib import sha256
from random import Random

import pytest
from playwright.sync_api import expect

from ginrummy.rules.cards import codes
from ginrummy.rules.export import SEATS
from ginrummy.rules.shuffle import commitment, shuffle
from ginrummy.rules.verify import verify_match
from tests.support.pages import become, faces, leave_table_at, refused, spills, visit
from tests.support.servers import Server
from tests.support.table import Table
from tests.support.visitors import Visitor, sensible_move

NONCE = "chosen-by-the-browser"
OTHER_SEED = "5" * 64
AS_ON_PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"
CALL = """async ([module, name, calls]) => {
    const found = await import(`/static/common/fair/${module}.js`);
    return calls.map((values) => found[name](...values));
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("deals")) as server:
        yield server


@pytest.fixture(scope="module")
def player(server):
    """Has finished one hand. `dealt` is the view with which it began."""
    visitor = Visitor(server)
    visitor.dealt = visitor.start(nonce=NONCE, **visitor.post("/api/commitments"))
    visitor.finish_hand()
    return visitor


def call(page, module, name, *calls):
    return page.evaluate(CALL, [module, name, [list(values) for values in calls]])


@pytest.fixture
def witness(page, server, player):
    """A browser that saw the player's hand being dealt, on the page that checks it."""
    become(page, player)
    visit(page, f"{server.url}/melds")
    call(page, "record", "remember", (player.view["id"], 1, player.dealt["commitment"], NONCE))
    call(page, "record", "witness", (player.dealt,))
    return page


def marks(page):
    return page.eval_on_selector_all(".checks .mark", "marks => marks.map((m) => m.ariaLabel)")


def test_the_hash_and_the_shuffle_equal_pythons(page, server):
    page.goto(f"{server.url}/melds")
    texts = [("x" * length,) for length in range(200)] + [("é♠🂡",)]
    hashes = [sha256(text.encode()).hexdigest() for (text,) in texts]
    assert call(page, "shuffle", "commitmentOf", *texts) == hashes

    rng = Random(1)
    inputs = [(rng.randbytes(32).hex(), "n♣"[n % 2] * (n % 65)) for n in range(200)]
    deals = [shuffle(seed, nonce) for seed, nonce in inputs]
    assert call(page, "shuffle", "shuffle", *inputs) == [
        {"deck": codes(deck), "firstDealer": SEATS[dealer]} for deck, dealer in deals
    ]


def test_a_hand_played_at_the_table_checks_out_without_crypto_subtle(page, server, axe_violations):
    page.add_init_script(AS_ON_PLAIN_HTTP)
    table = Table(page, server.url)
    view = table.view()
    dealt = view["hand"]
    while not view["result"]:
        move = {"seq": view["seq"], "move": sensible_move(view)}
        view = page.request.post(f"{server.url}/api/matches/{view['id']}/moves", data=move).json()
    page.reload()
    expect(table["deal-check"]).to_have_attribute("data-status", "passed")

    page.goto(table.url + table["deal-check"].get_attribute("href"))
    expect(page.locator("#verdict h2")).to_have_text("This deal was fair")
    assert page.evaluate("crypto.subtle") is None
    assert marks(page) == ["Passed"] * 4
    assert faces(page, "#deck") == view["result"]["proof"]["deck"]
    assert set(faces(page, "h3:text-is('Dealt to you') + ol")) == set(dealt)

    page.get_by_text("The numbers").click()
    expect(page.get_by_text(view["result"]["proof"]["seed"])).to_be_visible()
    assert spills(page) == []
    assert axe_violations(page) == []


def other_seed(hand):
    hand["seed"] = OTHER_SEED


def other_seed_with_its_commitment(hand):
    hand.update(seed=OTHER_SEED, commitment=commitment(OTHER_SEED))


def other_nonce(hand):
    hand["nonce"] = "chosen-by-the-server"


def two_undrawn_cards_swapped(hand):
    hand["deck"][-2:] = reversed(hand["deck"][-2:])


def other_dealer(hand):
    hand["dealer"] = SEATS[1 - SEATS.index(hand["dealer"])]


def a_card_up_the_sleeve(hand):
    hand["result"]["hands"]["computer"][0] = hand["deck"][-1]


def test_each_kind_of_cheating_is_caught(witness, server, player):
    served = {}
    witness.route("**/export", lambda route: route.fulfill(json=served))
    for cheat, complaint in {
        other_seed: "The seed is not the one that the server committed to",
        other_seed_with_its_commitment: "The seed is not the one that the server committed to",
        other_nonce: "did not use the random number that this browser sent",
        two_undrawn_cards_swapped: "The deck is not the one",
        other_dealer: "The first dealer is not the one",
        a_card_up_the_sleeve: "did not come from that deck",
    }.items():
        served.update(player.get(f"{player.path}/export"))
        cheat(served["hands"][0])
        visit(witness, f"{server.url}/deals")
        expect(witness.locator("#verdict h2")).to_have_text("This deal failed its check")
        expect(witness.locator(".checks .failed").first).to_contain_text(complaint)


def test_the_check_holds_the_server_to_what_it_showed(witness, player):
    def status(view=player.view):
        return call(witness, "check", "checkDeal", (view,))[0]["status"]

    match, undrawn = player.view["id"], player.view["result"]["proof"]["deck"][-1]
    call(witness, "record", "remember", (match, 1, commitment(OTHER_SEED), "from-a-second-tab"))
    assert status() == "passed"

    events = [
        {**event, "card": undrawn} if event["action"] == "stock" else event
        for event in player.view["events"]
    ]
    assert status({**player.view, "events": events}) == "failed"
    assert status({**player.view, "upcard": undrawn}) == "failed"
    call(witness, "record", "witness", ({**player.dealt, "hand": [undrawn]},))
    assert status() == "failed"


def test_a_deal_from_another_device_is_neither_vouched_for_nor_blamed(page, server, player):
    become(page, player)
    visit(page, f"{server.url}/deals")
    expect(page.locator("#verdict h2")).to_have_text("This deal can be only partly checked")
    assert marks(page) == ["Not known", "Not known", "Passed", "Passed"]

    match = player.view["id"]
    call(page, "record", "remember", (match, 1, player.dealt["commitment"], "came-too-late"))
    call(page, "record", "overtaken", (match, 1))
    visit(page, f"{server.url}/deals")
    assert marks(page) == ["Passed", "Not known", "Passed", "Passed"]


def test_the_record_outlasts_full_storage_and_keeps_the_latest_matches(page, server):
    page.goto(f"{server.url}/melds")
    page.evaluate("let now = 0; Date.now = () => ++now; localStorage['ginrummy.deals.0'] = '{'")
    call(page, "record", "remember", *[(str(match), 1, "hash", "n") for match in range(301)])
    noted = {"commitment": "hash", "nonces": ["n"]}
    assert call(page, "record", "recall", ("0", 1), ("1", 1), ("300", 1)) == [{}, noted, noted]

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    call(page, "record", "remember", ("late", 1, "hash", "n"))
    assert call(page, "record", "recall", ("late", 1)) == [noted]


def test_doubters_get_the_export_and_the_other_seat(witness, server, player):
    visit(witness, f"{server.url}/deals?match={player.view['id']}&hand=1")
    with witness.expect_download() as download:
        witness.get_by_role("link", name="Download the match").click()
    document = json.loads(download.value.path().read_text())
    verify_match(document)
    assert document == player.get(f"{player.path}/export")

    computers = faces(witness, "h3:text-is('Dealt to the computer') + ol")
    witness.get_by_role("button", name="Play this hand from the other seat").click()
    expect(witness).to_have_url(re.compile(r"/\?match="))
    assert set(Table(witness, witness.url).cards()) == set(computers)

    witness.goto(witness.url.replace("/?", "/deals?"))
    expect(witness).to_have_url(f"{server.url}/deals?match={player.view['id']}&hand=1")


def test_the_pages_keep_to_the_match_left_at_the_table(page, server):
    visitor = Visitor(server)
    visitor.start("oklahoma", "intermediate")
    older = visitor.finish_hand()["id"]
    visitor.start("classic", house={"target": 250})
    newer = visitor.finish_hand()["id"]
    untouched = visitor.start()["id"]
    become(page, visitor)

    leave_table_at(page, server, older)
    for path in ("/deals", "/rules", "/strategy", "/melds", "/data", f"/deals?match={newer}"):
        visit(page, server.url + path)
        ways_back = page.locator('a[href="/"], a[href^="/?"]').all()
        assert {link.get_attribute("href") for link in ways_back} == {f"/?match={older}"}
    visit(page, f"{server.url}/deals")
    expect(page.locator("#subject h2")).to_have_text("Hand 1 of Oklahoma against Intermediate")
    expect(page.locator("#subject p")).to_contain_text("This is the match at your table.")

    leave_table_at(page, server, untouched)
    visit(page, f"{server.url}/deals")
    expect(page.locator("#subject h2")).to_contain_text("Classic (target: 250) against Beginner")
    expect(page.locator("#subject p")).to_contain_text("This is not the match at your table.")
    page.get_by_role("link", name="Back to the table").click()
    expect(page).to_have_url(f"{server.url}/?match={untouched}")


def test_there_is_nothing_to_check_before_a_hand_ends_or_in_a_strangers_match(
    page, server, player, console_errors
):
    visit(page, f"{server.url}/deals")
    expect(page.get_by_role("heading", name="No deal to check yet")).to_be_visible()
    expect(page.get_by_role("heading", name="What it does not")).to_be_visible()
    visit(page, f"{server.url}/deals?match={player.view['id']}")
    expect(page.get_by_role("heading", name="That match was not found")).to_be_visible()
    refused(console_errors, 404)
