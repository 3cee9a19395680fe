import hashlib
import random
import re
from collections import Counter
from math import sqrt

from ginrummy import OKLAHOMA
from ginrummy.rules.cards import codes
from ginrummy.rules.shuffle import commitment, shuffle
from tests.rules.helpers import DOCS, random_export


def documented_shuffle(seed, nonce):
    """Steps 2 to 6 of docs/fair-deals.md, with nothing from the game."""
    blocks = (hashlib.sha256(f"{seed}:{nonce}:{n}".encode()).digest() for n in range(10))
    stream = list(b"".join(blocks))

    def below(n):
        while (byte := stream.pop(0)) >= 256 - 256 % n:
            pass
        return byte % n

    deck = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
    for i in range(51, 0, -1):
        j = below(i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck, ["you", "computer"][below(2)]


def test_the_documented_test_vector():
    page = (DOCS / "fair-deals.md").read_text(encoding="utf-8")
    vector = dict(re.findall(r"^\| ([\w ]+) \| `(.+)` \|$", page, re.MULTILINE))
    seed, nonce, deck = vector["Seed"], vector["Nonce"], vector["Deck"].split()
    assert commitment(seed) == vector["Commitment"]
    assert hashlib.sha256(f"{seed}:{nonce}:0".encode()).hexdigest() == vector["First 32 bytes"]
    assert documented_shuffle(seed, nonce) == (deck, vector["First dealer"])
    assert (codes(shuffle(seed, nonce).deck), shuffle(seed, nonce).first_dealer) == (deck, 1)


def test_a_checker_that_follows_the_docs_accepts_an_export():
    other = {"you": "computer", "computer": "you"}
    for seed in range(5):
        dealer = None
        for hand in random_export(OKLAHOMA, seed)["hands"]:
            deck, first_dealer = documented_shuffle(hand["seed"], hand["nonce"])
            dealer = dealer or first_dealer
            assert hashlib.sha256(hand["seed"].encode()).hexdigest() == hand["commitment"]
            assert (hand["deck"], hand["dealer"]) == (deck, dealer)

            held = {other[dealer]: set(deck[:10]), dealer: set(deck[10:20])}
            sources = {"take": [deck[20]], "stock": deck[:20:-1]}
            for step in hand["moves"]:
                verb, _, card = step["move"].partition(" ")
                if card:
                    held[step["who"]].remove(card)
                    sources["take"].append(card)
                elif verb != "pass":
                    held[step["who"]].add(sources[verb].pop())
            assert held == {who: set(cards) for who, cards in hand["result"]["hands"].items()}
            dealer = dealer if hand["result"]["outcome"] == "wall" else other[dealer]


def test_the_shuffle_is_uniform():
    # One seed with counting nonces is the least random input that the shuffle can get.
    seed, deals = random.Random(1).randbytes(32).hex(), 20_000
    places, neighbours, dealers = Counter(), Counter(), Counter()
    for nonce in range(deals):
        deck, dealer = shuffle(seed, str(nonce))
        places.update(enumerate(deck))
        neighbours[deck[:2]] += 1
        dealers[dealer, deck[0]] += 1

    def deviations(counts, cells, freedom, scale=1):
        """Chi-squared, in standard deviations from its mean."""
        expected = counts.total() / cells
        chi_squared = sum(count**2 for count in counts.values()) / expected - counts.total()
        return abs(chi_squared * scale - freedom) / sqrt(2 * freedom)

    # Each deal fills every place and uses every card, which takes freedom from the table.
    assert deviations(places, 52 * 52, 51 * 51, scale=51 / 52) < 3.5
    assert deviations(neighbours, 52 * 51, 52 * 51 - 1) < 3.5
    assert deviations(dealers, 2 * 52, 2 * 52 - 1) < 3.5
