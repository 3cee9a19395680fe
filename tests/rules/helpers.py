"""Known cases, stacked decks and random play."""

import json
import random
from pathlib import Path

from ginrummy import STANDARD, Card, house_rules, parse_cards
from ginrummy.rules.cards import DECK
from ginrummy.rules.export import SEATS, DealtHand, describe_hand, describe_match
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.moves import BIG_GIN, Kind, Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.shuffle import shuffle
from ginrummy.rules.variants import PRESETS, TERM_VALUES

CASES = Path(__file__).parents[1] / "cases"
DOCS = Path(__file__).parents[2] / "docs"
KNOCKER = "9c Tc Jc 4d 4h 4s Ah 2h 3h 5s"  # three melds and a five
HOPELESS = "Qh Ks Jd 9s 8h 7d 6c 3d 2s 3c"  # 68 points, and nothing to lay off on KNOCKER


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
        if BIG_GIN in legal and rng.random() < care:
            move = BIG_GIN
        elif move.card and rng.random() < care:
            left = deadwood_after_discards(hand.hands[hand.turn], hand.taken)
            move = min(legal, key=lambda m: (left.get(m.card, 99), m.kind is not Kind.KNOCK))
        hand = hand.play(move)
        yield hand


def random_rules(rng):
    """A preset one time in three, and otherwise any terms at all."""
    if rng.random() < 1 / 3:
        return rng.choice(list(PRESETS.values()))
    terms = {
        term: rng.choice([*values.numbers, *values.others]) for term, values in TERM_VALUES.items()
    }
    terms["big_gin_bonus"] = rng.choice([None, rng.randint(terms["gin_bonus"], 100)])
    return house_rules("standard", **terms)


def random_hands(count, seed):
    """Hands under random terms, from careless to careful, each as the list of its positions."""
    rng = random.Random(seed)
    for _ in range(count):
        hand = Hand.deal(random_rules(rng), rng.sample(DECK, 52), rng.randrange(2))
        yield list(positions(hand, rng, care=rng.choice([0, 0.9, 1])))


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


def export_match(rules, dealt):
    """The finished hands of a match against the computer, as a server exports them."""
    hands, sheet = [], Scoresheet.blank(rules)
    for number, each in enumerate(dealt, 1):
        if result := each.hand.result:
            sheet = sheet.after(result.winner, result.points, result.outcome)
            hands.append(describe_hand(each, number, sheet, SEATS))
    return {**describe_match(sheet, SEATS), "hands": hands}
