"""A match as a JSON document that anyone can check (see docs/fair-deals.md).

It holds only what `rules.verify` can derive again, so that no field has to be taken on trust.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ginrummy.rules.cards import codes
from ginrummy.rules.hand import Hand, Result
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Action
from ginrummy.rules.shuffle import commitment
from ginrummy.rules.variants import Rules

FORMAT = "ginrummy-match"
VERSION = 1
SEATS = ("you", "computer")

Document = dict[str, Any]


class DealtHand(NamedTuple):
    hand: Hand
    seed: str | None  # None for a deck that no shuffle made, which cannot be verified
    nonce: str = ""


def export_match(rules: Rules, dealt: Iterable[DealtHand]) -> Document:
    """The finished hands of a match, from its first on. A hand in play is left out."""
    hands = []
    match: Match | None = None
    for number, (hand, seed, nonce) in enumerate(dealt, 1):
        if hand.result is None:
            break
        match = Match(hand, number, match.scores if match else (0, 0))
        hands.append(
            {
                **describe_deal(hand, number, seed, nonce),
                "moves": [describe_action(action) for action in hand.history],
                "result": describe_result(hand, hand.result),
                "scores": by_seat(match.scores),
            }
        )
    return {**describe_match(rules, match), "hands": hands}


def describe_match(rules: Rules, match: Match | None) -> Document:
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules.name,
        "target": rules.target,
        "scores": by_seat(match.scores if match else (0, 0)),
        "winner": _who(match.winner if match else None),
    }


def describe_deal(hand: Hand, number: int, seed: str | None, nonce: str) -> Document:
    return {
        "number": number,
        "seed": seed,
        "commitment": None if seed is None else commitment(seed),
        "nonce": nonce,
        "deck": codes(hand.deck),
        "dealer": SEATS[hand.dealer],
    }


def describe_action(action: Action) -> Document:
    described: Document = {"who": SEATS[action.seat], "move": str(action.move)}
    if action.melds is not None:
        described["melds"] = [codes(meld) for meld in action.melds]
    return described


def describe_result(hand: Hand, result: Result) -> Document:
    return {
        "outcome": str(result.outcome),
        "knocker": _who(result.knocker),
        "winner": _who(result.winner),
        "points": result.points,
        "hands": by_seat(codes(sorted(cards)) for cards in hand.hands),
    }


def by_seat(pair: Iterable[object]) -> Document:
    return dict(zip(SEATS, pair, strict=True))


def _who(seat: int | None) -> str | None:
    return None if seat is None else SEATS[seat]
