"""Handling cards: lifting, discarding, double taps, knocking, sorting and the keyboard."""

from playwright.sync_api import expect

from tests.support import decks
from tests.support.table import DOUBLE_TAP_S, PHONE, centre
from tests.support.table_tour import TWO_WAYS, to_the_knock


def drawn_from_the_stock(sit, **options):
    """The player holds three melds, Kc and the Ac just drawn."""
    table = sit(decks.wall(), **options)
    table.press("pass", "stock")
    return table


def discards(table):
    table.phase()
    events = table.view()["events"]
    return [e["card"] for e in events if (e["who"], e["action"]) == ("you", "discard")]


def test_only_the_hand_is_made_of_card_buttons(sit):
    table = drawn_from_the_stock(sit)
    assert sorted(table.cards("[data-card]")) == sorted(table.view()["hand"])
    expect(table.card("Ac")).to_have_accessible_name("ace of clubs, deadwood, just drawn")
    expect(table.card("Td")).to_have_accessible_name("10 of diamonds, in a run")
    assert sorted(table["hand"].locator(".band").all_text_contents()) == ["Run", "Run", "Set"]
    assert table.cards()[-2:] == ["Ac", "Kc"]


def test_a_click_lifts_without_the_server_and_shows_the_deadwood_left(sit):
    table = drawn_from_the_stock(sit)
    table.says(deadwood="1")
    table.page.context.set_offline(True)
    table.card("Ac").click()
    assert table.lifted() == ["Ac"]
    table.says(deadwood="10")
    table["last-turn"].click()
    assert table.lifted() == []


def test_each_way_to_discard(sit):
    table = drawn_from_the_stock(sit)
    ways = [
        lambda card: (card.click(), card.click()),
        lambda card: (card.click(), table["pile"].click()),
        lambda card: card.dblclick(),
        lambda card: table.drag(card, table["pile"]),
        lambda card: (card.click(), table["pile"].dblclick()),
    ]
    thrown = []
    for way in ways:
        thrown.append(table.drawn())
        table.page.wait_for_timeout(DOUBLE_TAP_S * 1000)
        way(table.card(thrown[-1]))
        assert discards(table) == thrown
        assert (table.phase(), table.lifted()) == ("draw", [])
        table.drag(table["stock"], table["hand"])


def test_a_second_tap_within_250_ms_is_ignored(sit):
    table = drawn_from_the_stock(sit, **PHONE)
    table.tap_at(centre(table.card("Ac")), 0, 0.2)
    assert (discards(table), table.lifted()) == ([], ["Ac"])
    table.tap_at(centre(table.card("Kc")), 0, 0.2, 0.3)
    expect(table.card("Kc")).to_have_count(0)
    assert discards(table) == ["Kc"]


def test_a_finger_drags_a_card_to_the_pile(sit):
    table = drawn_from_the_stock(sit, **PHONE)
    screen = table.page.context.new_cdp_session(table.page)
    for kind, target in (("touchStart", table.card("Kc")), ("touchMove", table["pile"])):
        x, y = centre(target)
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(table.card("Kc")).to_have_count(0)
    assert discards(table) == ["Kc"]


def test_what_is_not_allowed_says_why(sit):
    table = sit(decks.wall())
    table.press("stock")
    table.says(prompt="First take the upcard or pass.")
    table.press("pile")
    table.card("8c").dblclick()
    table.says(prompt="You just took that card, so you can't discard it this turn.")
    expect(table["announcer"]).to_contain_text("You just took that card")
    table.press("stock")
    table.says(prompt="You have drawn already, so discard a card or knock.")
    assert discards(table) == []


def test_passing_up_gin_asks_once(sit):
    table = sit(decks.gin()._replace(script=()))
    table.press("pile")
    table.card("Kc").click(click_count=3)
    table.says(prompt="You have gin. Discard K♣ and play on anyway?")
    assert discards(table) == []
    table.press("discard-anyway")
    assert discards(table) == ["Kc"]


def test_backing_out_of_a_knock_leaves_the_hand_as_it_was(sit):
    table = sit(TWO_WAYS)
    to_the_knock(table)
    table.drag(table.card("Kc"), table.card("9d"))
    order, view = table.cards(), table.view()
    table.says(knock="Knock with 5")
    table.press("knock", "other-melds")
    assert table.cards() != order
    table.press("back")
    assert (table.cards(), table.view()) == (order, view)


def test_another_arrangement_can_be_declared(sit):
    table = sit(TWO_WAYS)
    to_the_knock(table)
    table["knock"].dblclick()
    table.says(prompt="Discard K♣ and knock with 5?")
    table.press("other-melds")
    table.says(prompt="Discard K♣ and knock with 8?", deadwood="8")
    table.press("knock")
    assert ["2c", "2d", "2h"] in table.view()["result"]["melds"]
    table.says(sum="Knock: 21 − 8 = 13")


def test_sorting_is_one_press_and_is_remembered(sit):
    table = sit(decks.wall())
    table.press("sort-rank")
    assert " ".join(table.cards()) == "Ah 2h 3h 7c 7d 7s 9d Td Jd Kc"
    table.press("sort-suit")
    table.page.reload()
    table.phase()
    assert " ".join(table.cards()) == "7c Kc 7d 9d Td Jd 7s Ah 2h 3h"


def test_an_order_made_by_hand_outlasts_turns_and_reloads(sit):
    table = sit(decks.wall())
    first, *rest = table.cards()
    table.drag(table.card(first), table.card(rest[4]))
    order = [*rest[:5], first, *rest[5:]]
    assert (table.cards(), table.lifted()) == (order, [])
    table.press("pass", "stock")
    assert table.cards() == [*order, "Ac"]
    table.discard("Kc")
    table.page.reload()
    table.phase()
    assert table.cards() == [card for card in [*order, "Ac"] if card != "Kc"]


def test_keys_move_a_card_and_a_held_key_plays_once(sit):
    table = drawn_from_the_stock(sit)
    keyboard = table.page.keyboard
    for key in ("ArrowDown", "End", "Shift+ArrowLeft", "Shift+ArrowLeft"):
        keyboard.press(key)
    assert table.cards().index("Kc") == 8
    expect(table.card("Kc")).to_be_focused()
    for _ in range(3):
        keyboard.down("Enter")
    keyboard.up("Enter")
    assert (table.lifted(), discards(table)) == (["Kc"], [])
    keyboard.press("Escape")
    assert table.lifted() == []


def test_the_computers_turn_is_shown_and_announced(sit):
    table = sit(TWO_WAYS)
    table.press("pass")
    table.says(last_turn="Computer took 9♠ and discarded 8♣")
    expect(table["stock"]).to_have_accessible_name("Draw 31 cards in the stock")
    expect(table["announcer"]).to_contain_text(
        "You passed. Computer took 9 of spades and discarded 8 of clubs."
    )
    assert table.cards("#pickups .card") == ["9s"]


def test_a_pickup_leaves_the_sidebar_when_it_is_discarded(sit):
    script = ["take", "discard 2c", "stock", "discard 8c"]
    table = sit(decks.wall()._replace(script=tuple(script)))
    table.press("pass")
    assert table.cards("#pickups .card") == ["8c"]
    table.press("stock")
    table.discard("Kc")
    assert table.cards("#pickups .card") == []
