"""Playing a friend: two browsers, one of them a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import spills
from tests.support.reviews import deal_check_is
from tests.support.table import PHONE, Table
from tests.support.table_friends import FRIEND_DECKS, HIDE_TAB, invite, join, turn_comes
from tests.support.visitors import Friends, Visitor

MARKUP = "<i>A♠</i>&"
FORGET_NONCE = """(match) => {
    const key = `ginrummy.deals.${match}`, record = JSON.parse(localStorage[key]);
    record.hands[1].nonces = ["another"];
    localStorage[key] = JSON.stringify(record);
}"""
# Makes the quarter of a second after a friend's move last until `endPause` is called.
PROLONG_PAUSE = """() => {
    const real = setTimeout;
    setTimeout = (then, ms) => (ms === 250 ? (window.endPause = then) : real(then, ms));
}"""


def quick_move(view):
    if not (left := view["after_discard"]):
        return "stock" if "stock" in view["legal"] else "pass"
    card = min(left, key=left.get)
    return f"{'knock' if card in view['knocks'] else 'discard'} {card}"


def finish_hand(*tables):
    """Play the hand out behind the pages' backs."""
    path = f"{tables[0].url}/api/matches/{tables[0].match()}"
    while True:
        for table in tables:
            view = table.page.request.get(path).json()
            while view["legal"] and not view["result"]:
                move = {"seq": view["seq"], "move": quick_move(view)}
                view = table.page.request.post(f"{path}/moves", data=move).json()
            if view["result"]:
                return


def test_a_whole_match_and_a_rematch_between_a_desktop_and_a_phone(serve, new_page):
    server = serve(*FRIEND_DECKS)
    host = Table(new_page(permissions=["clipboard-read"]), server.url)
    link = invite(host, "  North ")
    expect(host["loopback"]).to_contain_text("will not work on another device")
    host.page.evaluate("void (window.board = navigator.clipboard)")
    host.page.evaluate("delete Navigator.prototype.clipboard")  # as on plain http
    host.press("invite-copy")
    assert host.page.evaluate("board.readText()") == link
    host.page.goto(link)  # the host takes no seat by opening it
    turn_comes(host, "invited")

    guest = join(new_page(**PHONE), f"{link}).", MARKUP, touch=True)
    turn_comes(host, "offer")
    expect(host.page).to_have_title("● Your turn · Gin Rummy")
    expect(guest.page).to_have_title("Waiting for North · Gin Rummy")
    host.says(presence_text="Here")
    assert host["last-turn"].text_content().replace("\u2060", "") == f"{MARKUP} dealt hand 1"
    assert host["last-turn"].locator("i, .chip").count() == 0
    guest.press("pile")
    expect(guest["prompt"]).to_contain_text("not your turn")
    for key, refusal in {"h": "Hints", "u": "Takebacks"}.items():
        host.page.keyboard.press(key)
        host.says(prompt=f"{refusal} are off against a friend.")

    host.press("pile")
    guest.says(last_turn="North took 2♠", prompt="North’s turn…")
    host.press("knock", "knock", "next")
    host.says(next="Waiting…")
    guest.says(award="North scores 55", afterword="North is ready to go on.")
    guest.phase()
    guest.press("next", "pile", "knock", "next")
    expect(host["afterword"]).to_contain_text("is ready to go on")
    host.phase()
    host.press("next", "pass")
    turn_comes(guest, "offer")
    guest.press("pile", "knock")
    guest.says(headline="You win the match, 184–55", afterword="Matches won: you 1, North 0.")
    assert guest.sheet()[-1] == "Total of 100|184|55"
    guest.close_dialog()

    first = host.match()
    host.phase()
    host.press("next")
    expect(guest["afterword"]).to_contain_text("North wants a rematch.")
    guest.press("next")
    turn_comes(host, "offer")
    assert first != host.match() == guest.match()
    host.press("menu", "menu-resign", "confirm-resign")
    guest.says(
        headline="North resigns. You win the match", afterword="Matches won: you 2, North 0."
    )
    assert guest.cards("#shown-opponent .card") == []
    guest.phase()
    guest.press("menu", "menu-sheet")
    expect(guest["sheet"]).to_contain_text("North resigned, so you won the match")


def test_both_browsers_check_every_deal_of_a_match_and_of_its_rematch(serve, new_page):
    host = Table(new_page(), serve().url)
    host.choose("level", "friend")
    host.press("friend-own")
    host.term("target").fill("500")
    host.press("own-play")
    expect(host["friend-rules"]).to_have_value("custom")
    host.press("invite")
    page = new_page()
    page.add_init_script("crypto.getRandomValues(new Uint8Array(1))")  # not the host's nonces
    both = host, guest = host, join(page, host["invite-link"].input_value())
    assert guest.view()["target"] == 500
    for hand, resigning in ((1, False), (2, True), (1, False)):
        for table in both:
            expect(table["last-turn"]).to_contain_text(f"dealt hand {hand}")
        finish_hand(*both)
        for table in both:
            deal_check_is(table, "passed")
            assert table.phase() == "over"
        if resigning:
            guest.press("menu", "menu-resign", "confirm-resign")
        for table in both:
            table.says(next="Rematch" if resigning else "Next hand")
            table.phase()
            table.press("next")
    rematch = guest.match()
    for table in both:
        table.page.goto(f"{table.url}/deals")
        expect(table["verdict"]).to_contain_text("This deal passed its check")
        expect(table["verdict"]).to_contain_text("If one of you does")
        expect(table["deck"]).to_contain_text("Dealt to your friend")

    # As if the server had shuffled without the guest's nonce.
    guest.page.evaluate(FORGET_NONCE, rematch)
    guest.page.reload()
    expect(guest["verdict"]).to_contain_text("did not use the random number that this browser sent")


@pytest.mark.usefixtures("failed_requests")
def test_lost_answers_a_restart_and_a_hidden_tab_lose_no_move(serve, new_page):
    server = serve(*FRIEND_DECKS)
    host = Table(new_page(), server.url)
    page = new_page()
    lost = []

    def lose_first_answer(route):
        if route.request.method == "GET" or route.request.url in lost:
            return route.fallback()
        lost.append(route.request.url)
        route.fetch()
        return route.abort()

    for path in ("**/api/invites/*", "**/moves"):
        page.route(path, lose_first_answer)
    guest = join(page, invite(host, "North"), "South")
    second = Table(page.context.new_page(), page.url)
    turn_comes(host, "offer")
    host.press("pass")
    turn_comes(guest, "offer")
    guest.press("pile")
    assert (len(lost), guest.own_moves()) == (2, ["take"])
    turn_comes(second, "discard")

    server.kill()
    expect(host["prompt"]).to_contain_text("Connection lost")
    second.hit(second.card("Kh"))
    second.hit(second["pile"])
    server.start()
    host.says(last_turn="South took 2♠ and discarded K♥", prompt="Draw from the stock, or take K♥.")
    assert guest.own_moves() == ["take", "discard Kh"]
    turn_comes(host, "draw")

    second.page.close()
    guest.page.evaluate(HIDE_TAB, True)
    host.press("stock")
    host.discard("Kc")
    expect(guest.page).to_have_title("● Your turn · Gin Rummy")
    guest.page.goto(f"{server.url}/rules")
    guest.page.goto(f"{server.url}/?opponent=computer")
    guest.says(awaited_text="North is waiting for you.")
    guest.phase()
    guest.choose("level", "friend")
    expect(guest["open-matches"].locator("a")).to_have_text(["North Your turn Standard, 0–0"])

    host.press("menu", "menu-resign", "confirm-resign")
    host.says(next="Rematch")
    host.phase()
    host.press("next")
    host.says(next="Waiting…")
    guest.page.reload()
    guest.says(awaited_text="North wants a rematch.")


def test_a_press_as_the_turn_comes_does_not_count_and_a_friend_who_leaves_is_away(serve, new_page):
    server, page = serve(*FRIEND_DECKS), new_page()
    host = Table(new_page(), server.url)
    guest = join(page, invite(host))
    turn_comes(host, "offer")
    page.evaluate(PROLONG_PAUSE)
    host.press("pass")
    guest.says(last_turn="Friend passed")
    guest["pile"].click()
    page.evaluate("endPause()")
    assert guest.own_moves() == []
    host.says(presence_text="Here")
    page.goto(f"{server.url}/rules")
    host.says(presence_text="Away", prompt="Friend is away. The match will wait.")


@pytest.mark.usefixtures("failed_requests")
def test_a_link_shows_its_terms_or_why_it_is_no_good(serve, page, axe_violations):
    server = serve()
    friends = Friends(server, "classic", join=False, house={"target": 250})
    link = f"{server.url}/join?invite={friends.host.view['invite']}"
    page.goto(link)
    expect(page.locator("h1")).to_have_text("North invites you to Gin Rummy")
    expect(page.locator("#terms")).to_have_text("Classic (target: 250).")
    page.get_by_label("Your name").fill("\u200b\u3164")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That name has no visible character.")
    page.get_by_label("Your name").fill("x" * 25)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("at most 24 characters")
    assert (axe_violations(page), spills(page)) == ([], [])

    Visitor(server).post(friends.link, {}, 200)
    page.get_by_label("Your name").fill("Late")
    page.keyboard.press("Enter")
    for _ in ("on pressing Join", "on opening"):
        expect(page.locator("#content h2")).to_have_text("This table is full")
        page.reload()

    host = Table(page, server.url)
    link = invite(host)
    host.press("withdraw")
    host.says(prompt="You withdrew the invitation.")
    for dead in (link, link[:-3], f"{server.url}/join"):
        page.goto(dead)
        expect(page.locator("#content h2")).to_have_text("This link is no longer good")
