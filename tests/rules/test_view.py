import random
from itertools import chain

from ginrummy import Card
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Kind
from tests.rules.helpers import random_hands


def seen_by(hand, seat):
    """Worked out from the deck and the moves, not from the view."""
    dealt = Hand.deal(hand.rules, hand.deck, hand.dealer).hands[seat]
    moved = [a.card for a in hand.history if a.seat == seat or a.kind is not Kind.STOCK]
    return {*dealt, hand.upcard, *moved}


def cards_in(value):
    if isinstance(value, tuple):
        return set().union(*map(cards_in, value))
    return {value} if isinstance(value, Card) else set()


def positions_in_play(seed):
    return [hand for hand in chain(*random_hands(25, seed)) if hand.result is None][::5]


def test_a_view_is_the_same_when_the_hidden_cards_are_reshuffled():
    rng, changed = random.Random(1), 0
    for hand in positions_in_play(seed=1):
        for seat in (0, 1):
            hidden = sorted(set(hand.deck) - seen_by(hand, seat))
            swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
            other = Hand.deal(hand.rules, [swap.get(card, card) for card in hand.deck], hand.dealer)
            for action in hand.history:
                other = other.play(action.move)
            assert Match.at(other).view(seat) == Match.at(hand).view(seat)
            changed += set(other.hands[1 - seat]) != set(hand.hands[1 - seat])
    assert changed > 100


def test_a_view_names_the_cards_seen_and_no_others():
    for hand in positions_in_play(seed=2):
        for seat in (0, 1):
            view, seen = Match.at(hand).view(seat), seen_by(hand, seat)
            assert cards_in(view) == seen
            assert set(view.unseen) == set(hand.deck) - seen
            assert view.legal == (hand.legal_moves if hand.turn == seat else ())
