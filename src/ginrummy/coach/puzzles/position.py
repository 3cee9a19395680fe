"""A position as one line of text, which holds all that the player can see and nothing else.

The line is the terms, the score, the dealer, the upcard, the hand and the order of play:

    standard 12-40 c 7h 2c3c4c9dTd4h8h5s6sKs yp.cp.ysKs.ydQd.cs.cd9c

One from a player's own match goes on with the opponent (a level, or "friend") and their habits:

    ... against=beginner habits=1,6,0,0,1,4,0,2,1,0,3,27

Such lines are stored with answers, so they are read for ever.
"""

import json
from hashlib import sha256
from typing import Any

from ginrummy.coach.analysis import read_position
from ginrummy.rules.cards import codes
from ginrummy.rules.habits import Habits
from ginrummy.rules.moves import Kind
from ginrummy.rules.variants import CUSTOM
from ginrummy.rules.view import View

_SEATS = {"y": "you", "c": "computer"}
_ACTIONS = {kind[0]: kind.value for kind in (Kind.TAKE, Kind.PASS, Kind.STOCK, Kind.DISCARD)}
_PLAIN_WORDS = 6


def write_position(view: View, opponent: str | None = None) -> str:
    """The habits are written only with an `opponent`."""
    rules, seat = view.rules, view.seat
    own_terms = json.dumps(rules.stored_terms, separators=(",", ":"))
    terms = own_terms if rules.name == CUSTOM else rules.name
    games = ",".join(f"{game.points[seat]}-{game.points[1 - seat]}" for game in view.sheet.games)
    play = ".".join(
        f"{'yc'[who != seat]}{kind[0]}{'' if kind is Kind.PASS else card or ''}"
        for who, kind, card, _ in view.history
    )
    hand = "".join(codes(sorted(view.hand)))
    line = f"{terms} {games} {'yc'[view.dealer != seat]} {view.upcard} {hand} {play or '-'}"
    if opponent is None:
        return line
    return f"{line} against={opponent} habits={','.join(map(str, view.opponent_habits))}"


def _trailing(position: str) -> dict[str, str]:
    return dict(word.split("=") for word in position.split()[_PLAIN_WORDS:])


def opponent_in(position: str) -> str | None:
    return _trailing(position).get("against")


def read_view(position: str) -> View:
    """As the analysis board sees it: from seat 0."""
    terms, games, dealer, upcard, hand, play = position.split()[:_PLAIN_WORDS]
    request: dict[str, Any] = {"house": json.loads(terms)} if "{" in terms else {"rules": terms}
    scores = (map(int, game.split("-")) for game in games.split(","))
    request |= {
        "games": [{"you": yours, "computer": theirs} for yours, theirs in scores],
        "dealer": _SEATS[dealer],
        "upcard": upcard,
        "hand": [hand[at : at + 2] for at in range(0, len(hand), 2)],
        "events": [
            {"who": _SEATS[word[0]], "action": _ACTIONS[word[1]], "card": word[2:] or None}
            for word in play.split(".")
            if word != "-"
        ],
    }
    counts = _trailing(position).get("habits")
    habits = Habits(*map(int, counts.split(","))) if counts else Habits()
    return read_position(request).view._replace(opponent_habits=habits)


def puzzle_id(position: str) -> str:
    """It depends on the position alone, so no other library can give it another meaning."""
    return sha256(position.encode()).hexdigest()[:12]
