"""New matches, settings, memory aids, the guide and hints."""

from playwright.sync_api import expect

from tests.support import decks
from tests.support.table import PHONE, Table
from tests.support.table_tour import TAKE_FIRST

COUNT_NOTES = """{
    window.notes = 0;
    OscillatorNode.prototype.start = () => { notes += 1; };
    OscillatorNode.prototype.stop = () => {};
}"""


def colour(table, card):
    return table.card(card).locator(".card").evaluate("(face) => getComputedStyle(face).color")


def test_the_first_match_is_standard_at_intermediate_and_choices_are_remembered(sit):
    table = sit(decks.wall())
    table.says(rules_name="Standard", level_name="Intermediate")
    table.choose("rules", "oklahoma")
    table.choose("level", "advanced")
    table.page.reload()
    table.phase()
    table.press("new-match")
    assert (table.view()["rules"], table.view()["level"]) == ("oklahoma", "advanced")


def test_the_level_menu_says_how_each_level_plays(sit):
    table = sit()
    table.press("level-menu")
    levels = table.page.request.get(f"{table.page.url}api/table").json()["levels"]
    assert len(levels) == 4
    expect(table["level-options"].locator("span")).to_have_text([x["description"] for x in levels])


def test_a_match_under_way_is_left_only_after_asking(sit):
    table = sit(decks.wall())
    table.press("pile")
    before = table.view()
    table.choose("rules", "oklahoma")
    table.press("keep-playing")
    assert table.view() == before
    table.choose("rules", "oklahoma")
    table.press("confirm-new")
    assert (table.view()["rules"], table.view()["seq"]) == ("oklahoma", 0)


def test_the_menu_reaches_every_page_and_the_match_waits(sit):
    table = sit(decks.wall(), **PHONE)
    table.press("pile", "menu")
    cards, page = table.cards(), table.page
    links = table["menu-dialog"].get_by_role("link")
    addresses = links.evaluate_all("links => links.map((link) => link.href)")
    assert [page.request.get(address).status for address in addresses] == [200] * 6
    links.first.tap()
    page.wait_for_url("**/rules")
    page.go_back()
    assert (table.phase(), table.cards()) == ("discard", cards)


def test_the_theme_and_the_deck_are_remembered(sit):
    table = sit(decks.wall())
    assert len({colour(table, card) for card in ("7c", "7d", "Ah", "7s")}) == 2
    table.set("Dark", "Four-colour deck")
    table.page.reload()
    table.phase()
    assert len({colour(table, card) for card in ("7c", "7d", "Ah", "7s")}) == 4
    expect(table.page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_mute_is_remembered(serve, page):
    page.add_init_script(COUNT_NOTES)
    table = Table(page, serve(TAKE_FIRST).url)
    table.press("pile")
    page.wait_for_function("() => notes > 0")
    table.set("Sound")
    page.reload()
    table.discard("Kc")
    table.press("stock", "menu")
    expect(page.get_by_label("Sound")).not_to_be_checked()
    assert page.evaluate("notes") == 0


def test_memory_aids_can_be_switched_on_and_off(sit):
    you, computer = "5c 5d Ah 2h 3h 9d Td Jd Qd Kc", "2c 4c 6c 8s Ts Qs 3d 7d Kh 9h"
    table = sit(decks.stacked(you, computer, "5s", "Ks 2s", script=decks.IDLE), **PHONE)
    expect(table["discards"]).to_be_hidden()
    table.press("pass", "stock")
    table.discard("Kc")
    table.set("Show the discards so far", "Show dead cards you need")
    expect(table["discards"].get_by_label("2 of spades, 5 of spades")).to_be_visible()
    expect(table["dead-outs"].get_by_label("5 of spades")).to_be_visible()
    table.set("Show dead cards you need")
    expect(table["dead-outs"]).to_be_hidden()


def test_the_game_plays_with_storage_blocked(serve, page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"
    )
    table = Table(page, serve(decks.gin()).url)
    table.press("sort-rank", "pile", "knock")
    table.says(headline="Gin!")


def test_the_guide_follows_one_hand(sit):
    table = sit(decks.knock())
    table.press("guide-start")
    expect(table["lesson"]).to_contain_text("Make melds")
    table.press("pile")
    expect(table["lesson"]).to_contain_text("low enough to knock")
    table.press("knock", "knock", "next")
    expect(table.page.locator(".note:visible")).to_have_count(0)
    table.press("menu", "guide-again")
    assert table["guide-note"].get_attribute("hidden") is None


def test_a_declined_guide_is_not_offered_again(sit):
    table = sit(decks.wall())
    table.press("guide-decline")
    table.page.reload()
    table.phase()
    expect(table["guide-offer"]).to_be_hidden()


def test_a_hint_marks_the_move_and_gives_its_reasons(serve, page):
    table = Table(page, serve(decks.gin(), engine=True).url)
    table.press("hint")
    expect(table["hint-note"].locator("strong")).to_have_text("Take 4♥.")
    expect(table["pile"]).to_have_attribute("data-tag", "Hint")
    hint = table.page.request.get(f"{table.page.url}api/matches/{table.view()['id']}/hint").json()
    expect(table["hint-note"].locator("li")).to_have_text(hint["reasons"])

    table.press("pile")
    expect(table["hint-note"]).to_be_hidden()
    table.press("hint")
    expect(table["hint-note"].locator("strong")).to_have_text("Go gin, discarding K♣.")
    assert table.cards('[data-card][data-tag="Hint"]') == ["Kc"]
