"""One stacked Oklahoma match that passes through every state of the game page."""

from playwright.sync_api import expect

from tests.support import decks

MELDS = "Ah 2h 3h 7c 7d 7s 9d Td Jd"
LOOSE = "2c 4c 6c 8s Ts Qs 3d 5d Kh 9h"

# Pass, draw and discard Ks, draw As: Kc then knocks with 5 (a run of hearts) or 8 (a set of twos).
TWO_WAYS = decks.stacked(
    "2h 3h 4h 2c 2d 9d Td Jd Qd Kc",
    "5h 6h Kd 9c 9h Qs Js Tc 8c 6d",
    "9s",
    "Ks As",
    script=["take", "discard 8c", "take", "discard 6d", "take", "discard Tc"],
)
# Take the upcard, 8c; the computer then draws Ac and throws it.
TAKE_FIRST = decks.wall()._replace(script=decks.IDLE[1:])
NO_HOPE = decks.stacked(LOOSE, f"{MELDS} Kc", "8c", script=decks.IDLE)
DECKS = [
    TWO_WAYS,
    decks.stacked(
        f"{MELDS} Kc", "2c 3c 4c 4s 5s 6s Qc Qh Qs 5d", "8s", dealer="you", script=decks.IDLE
    ),
    NO_HOPE,
    decks.gin(),
    decks.stacked(f"{MELDS} Kc", LOOSE, "7h", dealer="you", script=decks.IDLE),
]

# As long as a hint gets, to try the layout.
LONG_HINT = {
    "move": "discard Kc",
    "reasons": [
        "It keeps seven outs, the cards that would meld at once: 2♠ A♥ 5♥ 8♦ K♦ K♥ and 10♠.",
        "The computer took 9♠ from the pile and still holds it, so 10♠ and 9♣ are risky to throw.",
        "Knocking now would be undercut about one time in five, as the stock is running low.",
    ],
}


def play_to_the_wall(table):
    """Play NO_HOPE, and yield the stock's count before each draw."""
    table.press("pass")
    for count in range(31, 2, -2):
        yield count
        for key in ("d", "Enter", "Enter"):
            table.page.keyboard.press(key)
            table.phase()


def to_the_knock(table):
    """Play TWO_WAYS up to the turn on which the player may knock."""
    table.press("pass", "stock")
    table.discard("Ks")
    table.press("stock")


def tour(table):
    """Play DECKS, and yield the name of each state on reaching it."""
    table.choose("rules", "oklahoma")
    yield "offer"
    table.press("guide-start", "pass")
    yield "draw"
    table.page.route("**/hint", lambda route: route.fulfill(json=LONG_HINT))
    table.press("stock", "hint")
    expect(table["hint-note"]).to_be_visible()
    table.page.unroute("**/hint")
    yield "hint"
    table.discard("Ks")
    table.press("stock")
    table.hit(table.card("Kc"))
    yield "discard"
    table.press("knock")
    yield "knock choice"
    table.press("knock")
    yield "knock"
    table.press("next", "pile", "knock", "knock")
    yield "undercut"

    table.press("next")
    yield from ("near the wall" for count in play_to_the_wall(table) if count == 3)
    yield "wall"

    table.press("next", "pile")
    table.discard("Kc")
    yield "passing up gin"
    for opener in ("rules-menu", "level-menu", "menu", "new-match"):
        table.press(opener)
        yield opener
        table.page.keyboard.press("Escape")

    table.page.route("**/moves", lambda route: route.abort())
    table.hit(table["knock"])
    expect(table["trouble"]).to_contain_text("Connection lost")
    yield "lost connection"
    table.page.unroute("**/moves")
    table.phase()
    yield "gin"
    table.press("next", "pile", "knock")
    yield "match over"
    table.hit(table.page.locator("#showdown .open-sheet"))
    expect(table["sheet"]).to_contain_text("Total")
    yield "score sheet"
