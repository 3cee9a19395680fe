"""Whole matches: by mouse, by touch alone and by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import decks
from tests.support.reviews import deal_check_is
from tests.support.table import PHONE, Table
from tests.support.table_tour import LOOSE, MELDS, TWO_WAYS

# A knock, then gin twice, with the fourth seven from the stock.
SHORT_MATCH = [
    TWO_WAYS,
    decks.stacked(f"{MELDS} Kc", LOOSE, "8c", "Ks 7h", dealer="you", script=decks.IDLE),
    decks.stacked(f"{MELDS} Kc", LOOSE, "5s", "7h", script=decks.IDLE),
]
# Gin and a knock, for 147 of Oklahoma's 150, so that a few shuffled hands end the match.
HEAD_START = [
    SHORT_MATCH[1],
    decks.stacked(f"{MELDS} Kc", LOOSE.replace("Qs", "Qd"), "8c", "2s", script=decks.IDLE),
]

FOCUS_RING = """() => {
    const focused = document.activeElement;
    const face = focused.matches("[data-card]") && focused.firstElementChild;
    return focused.matches("button:focus-visible")
        && focused.checkVisibility({visibilityProperty: true})
        && getComputedStyle(face || focused).outlineStyle === "solid";
}"""


def simple_move(view):
    """Knock as soon as possible, and otherwise keep the least deadwood."""
    if view["phase"] != "discard":
        return ("pass" if view["phase"] == "offer" else "stock"), None
    card = min(view["after_discard"], key=view["after_discard"].get)
    if card not in view["knocks"]:
        return "discard", card
    return ("knock" if view["deadwood"] else "gin"), card


def by_pointer(table, move, card):
    if move == "discard":
        table.discard(card)
    else:
        table.press(*{"knock": ["knock", "knock"], "gin": ["knock"]}.get(move, [move]))


def by_keyboard(table, move, card):
    keys = {"pass": "p", "stock": "Enter", "knock": "k k", "gin": "k", "next": "Enter"}.get(move)
    if move == "discard":
        cards = table.cards()
        steps = cards.index(card) - cards.index(table.cards(":focus")[0])
        keys = ("ArrowRight " if steps > 0 else "ArrowLeft ") * abs(steps) + "Space Enter"
    for key in keys.split():
        table.page.keyboard.press(key)
    table.phase()
    assert table.page.evaluate(FOCUS_RING)


def play_match(table, make):
    """Play to the end, holding the page to the server's view."""
    seq = -1
    while not (view := table.view())["winner"]:
        assert view["seq"] > seq
        seq = view["seq"]
        assert sorted(table.cards()) == sorted(view["hand"])
        if view["result"]:
            table.says(score_you=str(view["scores"]["you"]))
            if view["result"]["proof"]:
                deal_check_is(table, "passed")
        make(table, *(("next", None) if view["result"] else simple_move(view)))

    scores = [int(table[name].text_content()) for name in ("score-you", "score-opponent", "target")]
    *totals, target = scores
    assert min(totals) < target <= max(totals)
    winner = "You win" if totals[0] > totals[1] else "Computer wins"
    table.says(headline=f"{winner} the match, {max(totals)}–{min(totals)}", next="Play again")


def seated(page, server, **options):
    return Table(page, server.url, **options)


@pytest.mark.parametrize(
    ("rules", "target", "head_start"),
    [("standard", "100", []), ("oklahoma", "150", HEAD_START)],
)
def test_a_match_by_clicking_with_every_deal_checked(serve, page, rules, target, head_start):
    table = seated(page, serve(*head_start))
    table.choose("rules", rules)
    table.says(target=target)
    play_match(table, by_pointer)
    deal_check_is(table, "passed")

    page.reload()
    expect(table["headline"]).to_have_text(re.compile("the match"))
    table.press("next")
    table.says(score_you="0", score_opponent="0", target=target)
    assert table.view()["hand_number"] == 1


def test_a_match_by_touch_alone(serve, new_page):
    table = seated(new_page(**PHONE), serve(*SHORT_MATCH), touch=True)
    play_match(table, by_pointer)


def test_a_match_by_keyboard_alone_never_loses_the_focus(serve, page):
    table = seated(page, serve(*SHORT_MATCH))
    play_match(table, by_keyboard)
