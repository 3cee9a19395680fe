"""A match as a JSON document that anyone can check (see docs/fair-deals.md).

It holds only what `rules.verify` can derive again, so that no field has to be taken on trust.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ginrummy.rules.cards import codes
from ginrummy.rules.hand import Hand, Result
from ginrummy.rules.moves import Action
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.shuffle import commitment

FORMAT = "ginrummy-match"
VERSION = 3
DOWNLOAD_FORMAT = "ginrummy-visitor"  # all that is kept about a visitor
DOWNLOAD_VERSION = 1
# Part of the format, and so never translated or reworded.
OFFLINE_NOTE = "Played offline and dealt on the player's device, so no deal can be checked."

Document = dict[str, Any]
Names = tuple[str, str]  # what a document calls seats 0 and 1

SEATS: Names = ("you", "computer")
FRIENDS: tuple[Names, Names] = (("you", "friend"), ("friend", "you"))  # by the seat that is "you"


class DealtHand(NamedTuple):
    hand: Hand
    seed: str | None  # None for a deck that no committed shuffle made, which cannot be verified
    nonce: str = ""


def describe_hand(dealt: DealtHand, number: int, sheet: Scoresheet, names: Names) -> Document:
    """A finished hand, and the sheet after it."""
    hand, seed, nonce = dealt
    return {
        **describe_deal(hand, number, seed, nonce, names),
        "moves": [describe_action(action, names) for action in hand.history],
        "result": hand.result and describe_result(hand, hand.result, names),
        **describe_scores(sheet, names),
    }


def describe_match(sheet: Scoresheet, names: Names, offline: bool = False) -> Document:
    rules, settlement = sheet.rules, sheet.settlement
    described = {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules.name,
        "target": rules.target,
        **describe_scores(sheet, names),
        "winner": _who(sheet.winner, names),
        "house": rules.terms,
        "settlement": settlement and by_seat(settlement, names),
    }
    if names in FRIENDS:
        resigned = _who(sheet.resigned, names)
        described |= {"opponent": "friend", "host": names[0], "resigned": resigned}
    if offline:
        described |= {"offline": True, "note": OFFLINE_NOTE}
    return described


def describe_scores(sheet: Scoresheet, names: Names) -> Document:
    games = [
        {**by_seat(game.points, names), "winner": _who(sheet.game_winner(game), names)}
        for game in sheet.games
    ]
    return {"scores": by_seat(sheet.scores, names), "games": games}


def describe_deal(hand: Hand, number: int, seed: str | None, nonce: str, names: Names) -> Document:
    return {
        "number": number,
        "seed": seed,
        "commitment": None if seed is None else commitment(seed),
        "nonce": nonce,
        "deck": codes(hand.deck),
        "dealer": names[hand.dealer],
    }


def describe_action(action: Action, names: Names) -> Document:
    described: Document = {"who": names[action.seat], "move": str(action.move)}
    if action.melds is not None:
        described["melds"] = [codes(meld) for meld in action.melds]
    return described


def describe_result(hand: Hand, result: Result, names: Names) -> Document:
    return {
        "outcome": str(result.outcome),
        "knocker": _who(result.knocker, names),
        "winner": _who(result.winner, names),
        "points": result.points,
        "hands": by_seat((codes(sorted(cards)) for cards in hand.hands), names),
    }


def by_seat(pair: Iterable[object], names: Names) -> Document:
    return dict(zip(names, pair, strict=True))


def _who(seat: int | None, names: Names) -> str | None:
    return None if seat is None else names[seat]
