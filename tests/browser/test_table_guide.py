"""The guide: what it says of the cards, until when, and the hints beside it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import decks
from tests.support.table import Table
from tests.support.table_tour import LOOSE, MELDS, NO_HOPE, play_to_the_wall

GOAL = "Your goal is melds: three of a rank, or three in a row of one suit."
# The computer throws back each card that it draws: Qd, 8d, 5h and Kd.
TURNS = decks.stacked(
    "9d Td Jd 5c 5s 2h 3s Ac 8h Ks",
    "2c 4c 6c 8s Ts Qs 3d 6d Kh 9h",
    "Jc",
    "Qh Qd 8d 7s 5h Kd",
    script=decks.IDLE,
)
UNTAUGHT = re.compile(r"\b(outs?|live|dead|safe|feeds?|costs?|chance|wall|expected|\d+%)\b", re.I)


def guided(table):
    table.press("menu", "guide-again")
    return table


def test_the_guide_names_each_move_until_it_is_done_right_and_again_after_a_slip(sit):
    table = guided(sit(TURNS))
    table.says(lesson=f"{GOAL} J♣ adds no meld: press Pass.")
    table.press("pass")
    table.says(lesson="5♣ 5♠ are one card short of a set.")
    table.press("stock")
    table.says(lesson="Q♥ is in no meld, so it counts 10 as deadwood: discard it.")
    expect(table["deadwood"]).to_have_attribute("data-before", "44→")
    table.says(deadwood="34")
    table.discard("Ac")
    table.says(lesson="Q♦ lengthens your run: take it.")
    table.press("pile")
    table.says(lesson="Q♥ is in no meld, so it counts 10 as deadwood: discard it.")
    table.discard("Ks")
    table.page.reload()
    table.says(lesson="Look closely at 8♦ before you draw.")
    table.press("stock")
    table.says(
        lesson="8♦ would have made a meld with 9♦ 10♦ J♦ Q♦. Your deadwood is 40, or 30 without Q♥."
    )
    table.press("undo", "pile")
    expect(table["lesson"]).to_contain_text("8♦ is now in a meld.")
    table.press("undo", "stock")
    table.discard("Qh")
    table.says(lesson="5♥ makes a set with 5♣ 5♠: take it.")


def test_the_guide_says_that_a_card_serves_once_and_that_a_taken_one_is_kept(sit):
    deck = decks.stacked("9d Td Jd Qd 9c 2h 3s Ac 6h Ks", LOOSE, "9s", "4s Jh", script=decks.IDLE)
    table = guided(sit(deck))
    table.says(lesson="9♠ makes a set with 9♣ 9♦: take it. A card can be in only one meld.")
    table.press("pass", "stock")
    table.discard("Ks")
    table.press("pile")
    expect(table["lesson"]).to_contain_text("You took J♥, so you must keep it this turn.")
    table.hit(table.card("Jh"))
    assert table["pile"].get_attribute("data-ready") is None


def test_the_guide_stays_until_it_is_dismissed(sit):
    table = guided(sit(decks.knock(), NO_HOPE, decks.wall()))
    table.press("pile")
    expect(table["lesson"]).to_contain_text("is 2, within the limit of 10. Press Knock")
    table.press("knock")
    expect(table["lesson"]).to_contain_text("ends with more than 2. If not, you are undercut")
    table.press("knock", "next")
    expect(table["lesson"]).to_be_visible()
    table.press("guide-stop")
    table.page.reload()
    table.phase()
    expect(table.page.locator(".table-note:visible")).to_have_count(0)


def test_declined_lessons_are_not_offered_again(sit):
    table = sit(decks.wall())
    table.press("guide-decline")
    table.page.reload()
    table.phase()
    expect(table["guide-offer"]).to_be_hidden()


@pytest.mark.parametrize(
    ("deck", "presses", "words"),
    [
        (decks.gin(), 1, "you score a bonus of 25 plus your opponent’s 67 deadwood, 92 in all."),
        (
            decks.knock(),
            2,
            "(laying off), leaving 57. Yours is lower, so you score the difference: 55.",
        ),
        (decks.undercut(), 2, "you are undercut: they score 25 plus the difference, 28 in all."),
    ],
    ids=["gin", "knock", "undercut"],
)
def test_the_guide_explains_the_ending_that_happened(sit, deck, presses, words):
    table = guided(sit(deck))
    table.press("pile", *["knock"] * presses)
    expect(table["afterword"]).to_contain_text(words)


def test_the_guide_says_when_a_meld_was_given_up_to_lay_off(sit):
    yours, theirs = "2s 3s 4s 4c 4h 9d Td Jd Ah Kh", "5c 6c 7c Qc Qd Qs 7h 8h 9h Ks"
    table = guided(sit(decks.stacked(yours, theirs, "2d", script=["take", "knock Ks"])))
    table.press("pass")
    table.says(
        afterword="Your opponent knocked with 2 deadwood."
        " You added 4♣ to their melds (laying off), leaving 15."
        " Theirs is lower, so they score the difference: 13."
        " Your own melds were changed to leave the least."
    )


def test_the_guide_explains_a_doubled_hand(sit):
    spade = decks.stacked(f"{MELDS} Kc", LOOSE, "3s", script=decks.IDLE)
    table = guided(sit(spade, spade))
    table.choose("rules", "oklahoma")
    table.press("pile", "knock", "knock")
    table.says(
        award="You score 128",
        afterword="You knocked with 3 deadwood, and your opponent had 67."
        " Yours is lower, so you score the difference: 64."
        " The upcard, 3♠, was a spade, which doubles that to 128.",
    )


def test_the_guide_explains_the_wall(sit):
    table = guided(sit(NO_HOPE))
    for count in play_to_the_wall(table):
        if count == 3:
            expect(table["lesson"]).to_contain_text("The stock is running out.")
    table.says(afterword="A hand scores only if someone knocks in time.")


def test_hints_use_only_the_lessons_words_while_the_guide_is_on(serve, page):
    table = guided(Table(page, serve(TURNS, engine=True).url))
    table.press("pass", "stock")
    table.discard("Ks")
    table.press("hint")
    table.says(hint_text="Take Q♦. Q♦ makes a meld with 9♦ 10♦ J♦.")
    expect(table["hint-more"]).to_be_hidden()
    table.press("pile", "hint")
    expect(table["hint-text"]).to_contain_text("without it your deadwood is")
    for card in set(table.view()["after_discard"]) - set(table.cards('[data-tag="Hint"]')):
        table.hit(table.card(card))
        assert not UNTAUGHT.search(table["hint-text"].text_content())
    table.hit(table.card("5c"))
    table.says(
        hint_text="Discard 5♣: not as good. It is in no meld, and without it your deadwood is 29."
        " 5♣ 5♠ are one card short of a set."
    )
