"""House rules at the table: the menu, the editor and its link, big gin, games and settlements."""

import pytest
from playwright.sync_api import expect

from ginrummy import house_rules
from ginrummy.rules.variants import PRESETS
from tests.support import decks
from tests.support.reviews import deal_check_is
from tests.support.table import PHONE

OWN = house_rules("classic", target=50, knock_limit="upcard").terms
READING_MS = 750
RECORD = """([match, hand, changes]) => {
    const key = `ginrummy.deals.${match}`, record = JSON.parse(localStorage[key]);
    Object.assign(record.hands[hand], changes);
    localStorage[key] = JSON.stringify(record, (_, value) => value ?? undefined);
}"""
CHECK_CARDS = """async (view) =>
    (await import("/static/common/fair/check.js")).checkDeal(view).steps.at(-1).status"""


def fault(table):
    return table["own-dialog"].get_by_role("alert")


def test_own_rules_are_checked_remembered_kept_and_passed_on(sit):
    table = sit(decks.gin(), permissions=["clipboard-read", "clipboard-write"], **PHONE)
    page = table.page
    table.press("rules-menu")
    options = table["rules-options"].locator("button")
    assert options.evaluate_all("all => all.map((one) => one.value)") == [*PRESETS, "custom"]
    expect(table["in-force"]).to_be_empty()
    table.says(in_force_rest="Every term is as in Standard.")
    assert "own-rules.js" not in page.evaluate("JSON.stringify(performance.getEntries())")
    table.close_dialog()

    table.edit_rules("classic", target="5o", knock_limit="upcard", big_gin_bonus="19")
    table.press("own-play")
    expect(fault(table)).to_have_text("Target must be a whole number from 1 to 500.")
    table.term("target").fill(" 050 ")
    table.press("own-copy")
    expect(fault(table)).to_contain_text("Big gin bonus must be at least the gin bonus, 20")
    table.term("big_gin_bonus").fill("")
    table.press("own-copy")
    expect(table["own-status"]).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")

    table.close_dialog()
    page.reload()
    table.phase()
    table.edit_rules()
    table.press("own-play", "pile", "knock")
    table.says(sum="Gin: 20 + 67 = 87", standing="Settlement: you 307, the computer 0")
    assert table.sheet()[-4:] == [
        "Box bonus 20 a box|20|–",
        "Game bonus|100|–",
        "Shutout bonus again|100|–",
        "Settlement|307|0",
    ]
    table.close_dialog()
    for again in ("next", "new-match"):
        before = table.match()
        table.press(again)
        assert table.match() != before
        assert table.view()["house"] == OWN
    table.press("rules-menu")
    limit = table["in-force"].locator("dt:has([href='/rules#knock-limit']) + dd")
    expect(limit).to_have_text("The upcard")
    expect(table["in-force"].locator("dt")).to_have_count(8)
    table.says(in_force_rest="The rest is as in Standard.")
    table.close_dialog()

    table.choose("rules", "straight")
    expect(table["knock"]).to_have_text("Gin")  # not "Knock", for when it is shown
    table.press("pile")
    table.says(limit="Gin only", knock="Gin!")
    page.keyboard.press("b")
    table.says(prompt="These rules have no big gin.")
    under_way = table.view()
    page.evaluate("localStorage.removeItem('ginrummy.house')")
    page.goto(f"{link}&utm_source=mail")
    table.press("own-play", "keep-playing")
    assert table.view() == under_way
    page.goto(link)
    table.press("own-play", "confirm-new")
    assert table.view()["house"] == OWN

    for mangled, sentence in {
        link.partition("&shutout")[0]: "Shutout is missing",
        link.replace("winner", "<b>"): "Next dealer must be one of its choices.",
        f"{link}&target=60": "Target must be a whole number from 1 to 500.",
    }.items():
        page.goto(mangled)
        expect(table["own-dialog"]).to_contain_text(sentence)


@pytest.mark.usefixtures("failed_requests")
def test_an_editor_that_cannot_load_or_copy_says_so(sit):
    table = sit(decks.wall())
    table.page.route("**/api/rules", lambda route: route.abort(), times=1)
    table.choose("rules", "custom")
    table.says(prompt="The rules editor could not be loaded. Try again.")
    table.page.evaluate("delete Navigator.prototype.clipboard")
    table.edit_rules(target="250")
    table.press("own-copy")
    assert "target=250&knock_limit=10" in table["own-link"].input_value()


def test_big_gin_is_given_up_only_after_asking(sit):
    table = sit(decks.big_gin(), decks.big_gin(dealer="you"))
    keys = table.page.keyboard
    table.choose("rules", "modern")
    table.press("menu", "guide-again", "pile")
    expect(table["lesson"]).to_contain_text("earns a bonus of 31")
    table.discard("8d")
    table.says(prompt="You have big gin. Discard 8♦ and play on anyway?")
    table.press("back", "plain-gin")
    table.says(prompt="Big gin earns 31. Go plain gin for 25 anyway?")
    assert table.own_moves() == ["take"]
    keys.press("b")
    table.says(headline="Big gin!", sum="Big gin: 31 + 67 = 98")
    expect(table["showdown"]).to_have_attribute("data-moment", "big_gin")
    assert len(table.cards("#shown-you .card")) == 11

    table.phase()
    table.press("next", "pile")
    keys.press("k")
    table.page.wait_for_timeout(READING_MS)
    assert table.own_moves() == ["take"]
    keys.press("k")
    table.says(sum="Gin: 25 + 67 = 92", standing="Settlement: you 680, the computer 0")


def test_hollywood_shows_its_three_games_and_settles_them(sit):
    gin_as_dealer = decks.big_gin(dealer="you")  # plain gin, under these rules
    table = sit(decks.gin(), gin_as_dealer, decks.gin(), gin_as_dealer)
    table.choose("rules", "hollywood")
    table.press("pile", "knock")
    table.says(games="Game 1 · games 0–0", score_you="92")
    table.press("next", "pile", "knock")
    table.says(games="Game 1 · games 1–0", score_you="184", standing="Game 1 went to you.")
    table.press("next")
    table.says(games="Game 2 · games 1–0", score_you="92")
    table.press("pile", "knock", "next", "pile", "knock")
    table.says(
        headline="You win the match, 3 games to 0", standing="Settlement: you 1302, the computer 0"
    )
    assert table.sheet() == [
        "Hand 1 Gin +92|92|||||",
        "Hand 2 Gin +92|184||92|||",
        "Hand 3 Gin +92|||184||92|",
        "Hand 4 Gin +92|||||184|",
        "Total of 100|184|0|184|0|184|0",
        "Won by|✓||✓||✓|",
        "Boxes|2|0|2|0|2|0",
        "Box bonus 25 a box|50|–|50|–|50|–",
        "Game bonus|100|–|100|–|100|–",
        "Shutout bonus again|100|–|100|–|100|–",
        "In all|434|0|434|0|434|0",
    ]
    expect(table["sheet"]).to_contain_text("You: 434 + 434 + 434 = 1302")


def test_the_deal_check_follows_the_next_dealer_and_big_gin(sit):
    table = sit()
    for rule in ("winner", "loser"):
        table.edit_rules(target="500", next_dealer=rule)
        table.press("own-play")
        if table["confirm-new"].is_visible():
            table.press("confirm-new")
        table.skip_to_the_end(table.match())
        table.press("next")
        table.skip_to_the_end(table.match())
        deal_check_is(table, "passed")
    other = {"you": "computer", "computer": "you"}[table.view()["dealer"]]
    table.page.evaluate(RECORD, [table.match(), 2, {"dealer": other}])
    table.page.reload()
    table.says(deal_check="⚠ Deal check failed")

    # The same deck, as if the non-dealer had taken the upcard and declared big gin.
    view = table.view()
    deck, first = view["result"]["proof"]["deck"], other
    hands = {first: [*deck[:10], deck[20]], view["dealer"]: deck[10:20]}
    moves = [("take", deck[20]), ("biggin", None)]
    events = [{"who": first, "action": action, "card": card} for action, card in moves]
    big_gin = {
        **view,
        "id": "unseen",
        "events": events,
        "result": {**view["result"], "hands": hands},
    }
    assert table.page.evaluate(CHECK_CARDS, big_gin) == "passed"
    hands[first].pop()
    assert table.page.evaluate(CHECK_CARDS, big_gin) == "failed"


def test_a_deal_noted_by_the_first_release_passes_after_a_takeback(sit):
    table = sit()
    if table.phase() == "offer":
        table.press("pass")
    table.press("stock")
    table.discard(table.drawn())
    table.press("stock")
    seen = table.drawn()
    table.page.evaluate(RECORD, [table.match(), 1, {"held": table.cards(), "draws": None}])
    table.press("undo", "pile")
    table.discard(next(iter(table.view()["after_discard"])))
    assert seen not in table.cards()
    table.skip_to_the_end(table.match())
    deal_check_is(table, "passed")
