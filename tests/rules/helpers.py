"""Known cases, stacked decks and random play."""

import json
import random
from pathlib import Path

from ginrummy import STANDARD, Card, parse_cards
from ginrummy.rules.cards import DECK
from ginrummy.rules.export import DealtHand, export_match
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.shuffle import shuffle

CASES = Path(__file__).parents[1] / "cases"


def cases(name):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def card(code):
    return Card.from_code(code)


def written(cards):
    return " ".join(map(str, cards))


def stacked(first, second, upcard, stock="", rules=STANDARD):
    """A hand in which seat 0 holds `first` and moves first."""
    top = parse_cards(f"{first} {second} {upcard} {stock}")
    return Hand.deal(rules, top + tuple(c for c in DECK if c not in top), dealer=1)


def played(position, *moves):
    for move in moves:
        position = position.play(Move.parse(move))
    return position


def positions(hand, rng, care=0.0):
    """Every position of a hand under random legal play. With `care`, knocks become common."""
    yield hand
    while legal := hand.legal_moves:
        move = rng.choice(legal)
        if move.card and rng.random() < care:
            left = deadwood_after_discards(hand.hands[hand.turn], hand.taken)
            move = min(legal, key=lambda m: (left[m.card], m.kind is not Kind.KNOCK))
        hand = hand.play(move)
        yield hand


def random_export(rules, seed):
    """The export of a whole match, dealt by the real shuffle."""
    rng, match, dealt = random.Random(seed), None, []
    while match is None or match.winner is None:
        secret, nonce = rng.randbytes(32).hex(), rng.choice(["", "é ♠", rng.randbytes(8).hex()])
        deck, dealer = shuffle(secret, nonce)
        match = match.deal(deck) if match else Match.start(rules, deck, dealer)
        *_, hand = positions(match.hand, rng, care=0.9)
        match = match._replace(hand=hand)
        dealt.append(DealtHand(hand, secret, nonce))
    return export_match(rules, dealt)
