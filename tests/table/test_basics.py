"""What the guide and the lessons are told about a hand."""

from itertools import combinations

import pytest

from ginrummy.rules.cards import DECK, Card, codes
from ginrummy.rules.melds import best_arrangement, deadwood_after_discards, is_meld
from ginrummy.table.basics import meld_with, partners, spare_card
from ginrummy.table.lessons.position import cards_in

HAND = cards_in("9d Td Jd 7c 7h 7s 2c 3c 6h Ks")


@pytest.mark.parametrize(
    ("card", "meld"),
    [
        ("Qd", "9d Td Jd Qd"),
        ("7d", "7c 7d 7h 7s"),
        ("Ac", "Ac 2c 3c"),
        ("8h", ""),  # 6h 7h 8h would break up the sevens
        ("As", ""),  # lower than the king, but in no meld
    ],
)
def test_the_meld_that_a_card_gives(card, meld):
    assert codes(meld_with(HAND, Card.from_code(card)) or ()) == meld.split()


def test_every_pair_of_cards_has_the_outs_that_meld_with_it():
    for pair in combinations(DECK, 2):
        outs = {card for card in DECK if card not in pair and is_meld((*pair, card))}
        assert [set(found.outs) for found in partners(pair)] == ([outs] if outs else [])


def test_a_card_that_is_gone_is_no_out():
    found = partners(cards_in("Jc Jh 5s 6s"), gone=cards_in("Jd Js 4s"))
    assert [(codes(cards), codes(outs)) for cards, outs in found] == [(["5s", "6s"], ["7s"])]


@pytest.mark.parametrize(
    ("loose", "spare"),
    [("Kc Kh 8s 2d As", "8s"), ("Kc Kh 4s 2d As", "Kc"), ("Qc 9s 5h 2d As", "Qc")],
)
def test_the_spare_card_is_high_and_lone(loose, spare):
    hand = cards_in(f"9d Td Jd 3c 4c 5c {loose}")
    laid = best_arrangement(hand)
    assert str(spare_card(laid, deadwood_after_discards(hand), partners(laid.unmelded))) == spare
