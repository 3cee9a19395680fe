"""How each ending is shown, on stacked decks."""

from playwright.sync_api import expect

from tests.support import decks
from tests.support.reviews import deal_check_is, play_the_other_seat
from tests.support.table import Table
from tests.support.table_tour import LOOSE, MELDS, NO_HOPE, TWO_WAYS, play_to_the_wall, to_the_knock

# Notes each different picture of the showdown: how many cards are laid off, the sum, the score.
WATCH_SHOWDOWN = """() => {
    window.pictures = new Set();
    const text = (id) => document.getElementById(id).textContent.trim();
    new MutationObserver(() => document.querySelector(".over") && pictures.add([
        document.querySelectorAll("#shown-you [data-tag]").length, text("sum"), text("score-you"),
    ].join("|"))).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
NOTE_ANIMATIONS = """() => {
    window.animated = new Set();
    addEventListener("animationstart", (event) => animated.add(event.animationName));
}"""


def test_gin_takes_one_press(sit):
    table = sit(decks.gin())
    table.press("pile")
    table.says(knock="Gin!", deadwood="0")
    table.press("knock")
    table.says(headline="Gin!", sum="Gin: 25 + 67 = 92", award="You score 92", score_you="92")
    assert len(table.cards("#shown-opponent .card")) == len(table.cards("#shown-you .card")) == 10
    expect(table["announcer"]).to_contain_text("Gin: 25 + 67 = 92. You score 92.")


def test_layoffs_travel_one_by_one_before_the_sum(sit):
    table = sit(TWO_WAYS, reduced_motion="no-preference")
    table.set("Fast")
    to_the_knock(table)
    table.page.evaluate(WATCH_SHOWDOWN)
    table.press("knock", "knock")
    pictures = table.page.evaluate("[...pictures]")
    assert pictures == ["0||0", "1||0", "2||0", "3||0", "3|Knock: 10 − 5 = 5|5"]
    assert " ".join(table.cards("#shown-you .card")) == "9d Td Jd Qd Kd 2h 3h 4h 5h 6h As 2c 2d"
    table.says(count_opponent="laid off 3 cards, deadwood 10")
    assert table.view()["hand_number"] == 1


def test_a_doubled_undercut_is_spelled_out(sit):
    table = sit(decks.undercut())
    table.says(doubled="", limit="10", target="100")
    table.choose("rules", "oklahoma")
    table.says(doubled="spade hand ×2", limit="8", target="150")
    table.press("pile", "knock", "knock")
    table.says(
        headline="You are undercut",
        sum="Undercut: 25 + (8 − 5) = 28, spade hand ×2 = 56",
        score_opponent="56",
    )


def test_an_ace_means_gin_only_in_oklahoma(sit):
    table = sit(decks.knock(upcard="Ac"))
    table.choose("rules", "oklahoma")
    table.press("pile")
    table.says(limit="Gin only", deadwood="1")
    table["knock"].click(force=True)
    expect(table["prompt"]).to_contain_text("gin only")


def test_the_computer_knocks(sit):
    strong, weak = "Ah 2h 3h 7c 7d 7s 9d Td Jd Kc", "2c 4c 6c 8s Ts Qs 3d 5d Kh 9h"
    table = sit(decks.stacked(weak, strong, "2s", dealer="you", script=["take", "knock Kc"]))
    table.says(headline="Computer knocks", sum="Knock: 67 − 2 = 65", award="Computer scores 65")


def test_the_stock_warns_of_the_wall_and_the_same_dealer_deals_again(sit):
    table = sit(NO_HOPE)
    labels = {
        count: table["stock"].locator(".band").text_content() for count in play_to_the_wall(table)
    }
    assert [labels[count] for count in (9, 7, 3)] == ["Draw", "Wall in 5", "Wall in 1"]
    table.says(headline="No score", award="Computer deals again", score_you="0")
    table.press("next")
    expect(table["side-opponent"].get_by_text("dealt")).to_be_visible()
    expect(table["side-you"].get_by_text("dealt")).to_be_hidden()


def test_the_score_sheet_lists_each_hand_with_its_review(sit):
    table = sit(decks.knock())
    table.press("pile", "knock", "knock")
    review = f"/review?match={table.view()['id']}&hand=1"
    expect(table["review"]).to_have_attribute("href", review)
    table["hand-sheet"].click()
    expect(table["sheet"].locator("tbody tr > *")).to_have_text(["Hand 1 Knock +55", "55", ""])
    expect(table["sheet"].get_by_role("link")).to_have_attribute("href", review)


def test_the_other_seat_is_practice_and_leaves_the_match_alone(serve, page):
    table = Table(page, serve(decks.undercut(), engine=True).url)
    table.press("pile", "knock", "knock")
    before, theirs = table.view(), table.cards("#shown-opponent .card")
    play_the_other_seat(table)
    expect(table["practice"]).to_be_visible()
    assert sorted(table.cards()) == sorted(theirs)

    table.skip_to_the_end(table.match())
    table.says(next="Back to your match")
    table.press("next")
    table.says(headline="You are undercut", next="Next hand")
    assert table.view() == before


def test_a_practice_result_says_that_it_does_not_count(sit):
    second = decks.stacked(f"{MELDS} Kc", LOOSE, "7h", dealer="you", script=decks.IDLE)
    table = sit(decks.gin(), second)
    table.press("pile", "knock", "next", "pile", "knock")
    assert table["showdown"].get_attribute("data-practice") is None
    path = f"{table.url}/api/matches/{table.match()}/hands/2/practice"
    practice = table.page.request.post(path, data={"step": 1}).json()
    table.page.goto(f"{table.url}/?match={practice['id']}")
    table.press("pile", "knock")
    assert table.view()["winner"] == "you"
    expect(table["showdown"]).to_have_attribute("data-moment", "gin")
    for _ in ("as played", "reloaded"):
        table.says(headline="Gin!", award="This was practice: it does not count", score_you="92")
        expect(table["showdown"]).to_have_attribute("data-practice", "")
        expect(table["announcer"]).to_contain_text("This was practice: it does not count")
        expect(table["announcer"]).not_to_contain_text("184")
        table.page.reload()


def test_gin_an_undercut_and_a_won_match_each_have_their_moment(sit):
    undercut = decks.stacked(
        f"{MELDS} Kc", "2c 3c 4c 4s 5s 6s Qc Qh Qs 5d", "8s", dealer="you", script=decks.IDLE
    )
    table = sit(decks.gin(), undercut, decks.knock(), reduced_motion="no-preference")
    table.set("Fast")
    table.page.evaluate(NOTE_ANIMATIONS)
    for moves, moment, animation in (
        (["pile", "knock"], "gin", "hop"),
        (["next", "pile", "knock", "knock"], "undercut", "stamp"),
        (["next", "pile", "knock", "knock"], "match", "fall"),
    ):
        table.press(*moves)
        expect(table["showdown"]).to_have_attribute("data-moment", moment)
        table.page.wait_for_function("(name) => animated.has(name)", arg=animation)
    table.page.reload()
    table.says(next="Play again")
    assert table["showdown"].get_attribute("data-moment") is None


def test_a_deck_that_does_not_match_its_seed_is_called_out(sit):
    def cheat(route):
        view = route.fetch().json()
        view["result"]["proof"]["deck"].reverse()
        route.fulfill(json=view)

    table = sit()
    match = table.view()["id"]
    table.skip_to_the_end(match)
    deal_check_is(table, "passed")
    table.page.route(f"**/api/matches/{match}", cheat)
    table.page.reload()
    table.says(deal_check="⚠ Deal check failed")
