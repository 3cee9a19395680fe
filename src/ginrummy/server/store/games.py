"""Loading and saving matches. Every read names the device that asks, and finds only its own."""

import re
import time
from collections import defaultdict
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.variants import VARIANTS
from ginrummy.server.errors import Refusal, no_such_match
from ginrummy.server.game import Game, Practice, Secrets
from ginrummy.server.store.batches import Store
from ginrummy.server.store.database import Database, run_plain
from ginrummy.server.store.notation import read_cards, read_moves, write_cards, write_moves
from ginrummy.server.store.schema import commitments, hands, matches, moves
from ginrummy.server.store.visitors import OWN, register

MATCH_ID = re.compile(r"[0-9a-f]{20}")
_MOST_HANDS = 2**31 - 1  # what the column holds

# Statements on the path of a move are built once: building one costs more than running it.
_THIS_MATCH = matches.c.id == bindparam("this")
_HANDS = (
    select(
        *matches.c["id", "rules", "level", "practice", "seq", "hinted"],
        *hands.c["number", "seed", "nonce", "next_seed", "deck", "dealer", "habits"],
        *hands.c["your_score", "computer_score"],
    )
    .join_from(matches, hands)
    .where(_THIS_MATCH, OWN)
)
_CURRENT_HAND = _HANDS.where(hands.c.number == matches.c.hand)
_NUMBERED_HAND = _HANDS.where(hands.c.number == bindparam("number"))
_EVERY_HAND = _HANDS.order_by(hands.c.number)
# Bounded by the seq that was just read, so that the two reads agree without a transaction.
_MOVES = (
    select(moves.c.hand, moves.c.played)
    .where(moves.c.match == bindparam("this"), moves.c.seq <= bindparam("seq"))
    .where(moves.c.hand.between(bindparam("first"), bindparam("last")))
    .order_by(moves.c.hand, moves.c.seq)
)
_ADVANCE = update(matches).where(
    _THIS_MATCH, matches.c.seq == bindparam("old_seq"), matches.c.hinted == bindparam("old_hinted")
)
_FINISH = update(hands).where(
    hands.c.match == bindparam("this"), hands.c.number == bindparam("this_hand")
)
_NEW_MATCH, _NEW_HAND, _NEW_MOVES = insert(matches), insert(hands), insert(moves)


def load(db: Database, device: str, match_id: str) -> Game:
    """A match at its current hand, which is all that is replayed."""
    return _load(db, _CURRENT_HAND, device, match_id)[0]


def load_hands(db: Database, device: str, match_id: str) -> list[Game]:
    """A match as it stood at the end of each hand; the last may be in play."""
    return _load(db, _EVERY_HAND, device, match_id)


def load_finished_hand(db: Database, device: str, match_id: str, number: int) -> Game:
    """A match as it stood at the end of one hand; 409 while that hand is in play."""
    if not 0 < number <= _MOST_HANDS:
        number = 0
    try:
        [game] = _load(db, _NUMBERED_HAND, device, match_id, number=number)
    except Refusal as refusal:
        if refusal.status != 404:
            raise
        load(db, device, match_id)
        raise Refusal(404, "This match has no hand with that number.") from None
    if game.match.hand.result is None:
        raise Refusal(409, "That hand is still being played.")
    return game


def _load(db: Database, query: Any, device: str, match_id: str, **more: int) -> list[Game]:
    if not MATCH_ID.fullmatch(match_id):
        raise no_such_match()
    with db.reading() as connection:
        rows = connection.execute(query, {"this": match_id, "asker": device, **more}).all()
        if not rows:
            raise no_such_match()
        span = {"first": rows[0].number, "last": rows[-1].number, "seq": rows[0].seq}
        log: defaultdict[int, list[str]] = defaultdict(list)
        for number, played in connection.execute(_MOVES, {"this": match_id, **span}).all():
            log[number].append(played)
    return [_replay(row, ",".join(log[row.number])) for row in rows]


def _replay(row: Row[Any], played: str) -> Game:
    hand = Hand.deal(VARIANTS[row.rules], read_cards(row.deck), row.dealer)
    for move in read_moves(played):
        hand = hand.play(move)
    yours, computers = (Habits(*counts) for counts in row.habits)
    return Game(
        id=row.id,
        level=row.level,
        match=Match(hand, row.number, (row.your_score, row.computer_score), (yours, computers)),
        secrets=Secrets(row.seed, row.nonce, row.next_seed),
        seq=row.seq,
        hinted=row.hinted,
        practice=Practice(**row.practice) if row.practice else None,
    )


def create(db: Database, device: str, game: Game, commitment: str | None = None) -> bool:
    """Store a new match, using up its commitment. False if another request used that first."""
    with db.writing() as connection:
        if commitment is not None:
            spend = delete(commitments).where(commitments.c.commitment == commitment)
            if not connection.execute(spend).rowcount:
                return False
        register(db, connection, device)
        row = {
            "id": game.id,
            "device": device,
            "rules": game.match.rules.name,
            "level": game.level,
            "commitment": commitment,
            "practice": game.practice._asdict() if game.practice else None,
            "hinted": False,
            "started_at": time.time(),
        }
        connection.execute(_NEW_MATCH, row | _standing(game))
        _append(connection, game, None)
    return True


def advance(store: Store, before: Game, after: Game) -> bool:
    """Store a move and its answer. False, and nothing stored, if `before` is out of date."""
    guard = {"this": before.id, "old_seq": before.seq, "old_hinted": before.hinted}
    same_hand = after.match.number == before.match.number

    def write(connection: Connection) -> bool:
        if not run_plain(connection, _ADVANCE, guard | _standing(after)):
            return False
        _append(connection, after, len(before.match.hand.history) if same_hand else None)
        return True

    return store(write)


def mark_hinted(db: Database, game: Game) -> None:
    if not game.hinted:
        with db.writing() as connection:
            connection.execute(
                update(matches).where(_THIS_MATCH), {"this": game.id, "hinted": True}
            )


def _standing(game: Game) -> dict[str, Any]:
    yours, computers = game.match.scores
    return {
        "seq": game.seq,
        "hand": game.match.number,
        "your_score": yours,
        "computer_score": computers,
        "winner": game.match.winner,
        "played_at": time.time(),
    }


def _append(connection: Connection, game: Game, stored: int | None) -> None:
    """Add the hand's actions after the first `stored`; with None, the hand itself is new."""
    match, hand = game.match, game.match.hand
    if stored is None:
        deal = {
            "match": game.id,
            "number": match.number,
            "deck": write_cards(hand.deck),
            "dealer": hand.dealer,
            "your_score": match.scores_before[0],
            "computer_score": match.scores_before[1],
            "habits": match.habits,
        }
        connection.execute(_NEW_HAND, deal | game.secrets._asdict())
    played = write_moves(hand.history[stored:])
    row = {"match": game.id, "hand": match.number, "seq": game.seq, "played": played}
    run_plain(connection, _NEW_MOVES, row)
    if result := hand.result:
        ending = {
            "outcome": result.outcome.value,
            "knocker": result.knocker,
            "winner": result.winner,
            "points": result.points,
        }
        connection.execute(_FINISH, {"this": game.id, "this_hand": match.number, **ending})
