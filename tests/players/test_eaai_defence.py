"""What we declare as the defender, given that the EAAI referee lays off greedily."""

from itertools import chain
from random import Random

import pytest

from ginrummy import parse_cards
from ginrummy.lab.eaai.defence import deadwood_after_layoffs, defence
from ginrummy.rules.cards import DECK
from ginrummy.rules.melds import best_arrangement
from tests.rules import brute_force


def melds(text):
    return tuple(map(parse_cards, text.split("/")))


@pytest.mark.parametrize(
    ("knocker", "left"), [("9c Tc Jc / Qd Qh Qs", 0), ("Qd Qh Qs / 9c Tc Jc", 10)]
)
def test_a_card_goes_on_the_first_meld_that_it_fits(knocker, left):
    assert deadwood_after_layoffs(melds(knocker), parse_cards("Kc Qc")) == left


@pytest.mark.parametrize(
    ("knocker", "declared"),
    [
        ("Tc Jc Qc / 5d 5h 5s / 2d 3d 4d", "7c 7d 7h"),  # 9c and 8c go on the run
        ("Tc Jc Qc / 5d 5h 5s / Ad 2d 3d 4d", "7c 8c 9c"),  # gin: nothing can be laid off
    ],
)
def test_cards_meant_for_layoffs_are_left_out_of_the_melds(knocker, declared):
    held = parse_cards("7c 8c 9c 7d 7h Ks Qh Js 2s Ah")
    assert defence(melds(knocker), held) == melds(declared)


def test_no_declaration_leaves_less_than_ours():
    rng, withheld = Random(1), 0
    crowded = [card for card in DECK if 4 <= card.rank <= 9]  # so that melds and layoffs overlap
    for _ in range(150):
        cards = rng.sample(crowded, 19)
        shown, held = list(best_arrangement(cards[:9]).melds), tuple(cards[9:])
        rng.shuffle(shown)
        left = deadwood_after_layoffs(shown, set(held) - set(chain(*defence(shown, held))))
        assert left == min(
            deadwood_after_layoffs(shown, loose) for _, loose in brute_force.declarations(held)
        )
        withheld += left < deadwood_after_layoffs(shown, best_arrangement(held).unmelded)
    assert withheld
