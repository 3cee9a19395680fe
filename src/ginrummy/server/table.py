"""Dealing and playing. A call returns only what is already stored."""

import secrets
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from ginrummy.rules.cards import Card, CardError
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.moves import DEAL, IllegalMove, MalformedMove, Move
from ginrummy.rules.variants import Rules
from ginrummy.server.dealer import Dealer
from ginrummy.server.errors import Refusal
from ginrummy.server.game import Game, Practice, Secrets
from ginrummy.server.opponents import Opponents
from ginrummy.server.store import commitments, games
from ginrummy.server.store.batches import Batches, Store
from ginrummy.server.store.database import Database, DatabaseDown
from ginrummy.server.views import view

Melds = Sequence[Sequence[str]] | None
REMEMBERED_GAMES = 2048


class MoveRequest(NamedTuple):
    seq: int
    text: str
    melds: Melds
    nonce: str


def _new_id() -> str:
    return secrets.token_hex(10)


class Table:
    def __init__(self, db: Database, opponents: Opponents, dealer: Dealer) -> None:
        self._db = db
        self._batches = Batches(db)
        self._opponents = opponents
        self._dealer = dealer
        # Spares a move the read and the replay. It may be stale: the write finds that out.
        self._recent: dict[tuple[str, str], Game] = {}
        self._recent_lock = Lock()
        self.served = 0  # moves and deals

    def commit(self) -> str:
        return commitments.promise(self._db, self._dealer.new_seed())

    def start(
        self, device: str, rules: Rules, level: str, commitment: str | None, nonce: str
    ) -> Game:
        """Deal a new match; or, for a commitment that is sent again, find the one it dealt."""
        db, dealer = self._db, self._dealer
        seed = (
            dealer.new_seed() if commitment is None else commitments.promised_seed(db, commitment)
        )
        if seed is not None:
            deal, hidden = dealer.deal(1, seed, nonce)
            match = self._opponents.answer(Match.start(rules, *deal), level)
            game = Game(_new_id(), level, match, hidden)
            if games.create(db, device, game, commitment):
                return self._remember(device, game)
        match_id = commitments.match_dealt_from(db, device, commitment or "")
        if match_id is None:
            raise Refusal(422, "That commitment is unknown, expired or used: ask for a new one.")
        first, *later = games.load_hands(db, device, match_id)
        if (first.match.rules, first.level, first.secrets.nonce) != (rules, level, nonce):
            raise Refusal(422, "That commitment has dealt another match: ask for a new one.")
        return later[-1] if later else first

    def practise(self, device: str, match_id: str, number: int, step: int, swap: bool) -> Game:
        """Copy a finished hand up to a step, from the same seat or the other."""
        source = games.load_finished_hand(self._db, device, match_id, number)
        played = source.match.hand
        if step >= len(played.history):
            raise Refusal(422, f"That hand's steps run from 0 to {len(played.history) - 1}.")
        hand = Hand.deal(played.rules, played.deck, played.dealer ^ swap)
        for action in played.history[:step]:
            hand = hand.play(action.move)
        yours, computers = source.match.scores_before
        scores = (computers, yours) if swap else (yours, computers)
        match = source.match._replace(hand=hand, scores_before=scores)
        game = Game(
            id=_new_id(),
            level=source.level,
            match=self._opponents.answer(match, source.level),
            secrets=Secrets(None, "", None),
            practice=Practice(match_id, number, swap),
        )
        games.create(self._db, device, game)
        return self._remember(device, game)

    def move(self, device: str, match_id: str, request: MoveRequest) -> Game:
        """Play the visitor's move and the computer's answer, if `seq` is still the latest."""
        store = self._batches.write
        if after := self._move_from_memory(device, match_id, request, store):
            return after
        while (game := games.load(self._db, device, match_id)).seq == request.seq:
            if after := self._advance(game, request, store):
                return self._remember(device, after)
        raise Refusal(409, "The match has moved on; this is how it stands now.", extra=view(game))

    def move_at_once(self, device: str, match_id: str, request: MoveRequest) -> Game | None:
        """Like `move` if that needs no read and no wait; otherwise None, with nothing changed."""
        if not self._batches.quick:
            return None
        return self._move_from_memory(device, match_id, request, self._batches.write_at_once)

    def _move_from_memory(
        self, device: str, match_id: str, request: MoveRequest, store: Store
    ) -> Game | None:
        recent = self._recent.get((device, match_id))
        if recent is None or recent.seq != request.seq:
            return None
        try:
            after = self._advance(recent, request, store)
        except DatabaseDown:
            raise
        except Refusal:
            return None  # only the stored match can say whether the seq or the move is at fault
        return self._remember(device, after) if after else None

    def _advance(self, game: Game, request: MoveRequest, store: Store) -> Game | None:
        try:
            after = self._play(game, _read_move(request.text, request.melds), request.nonce)
        except (CardError, IllegalMove, MalformedMove) as error:
            raise Refusal(422, str(error)) from None
        match = self._opponents.answer(after.match, game.level)
        after = after._replace(match=match, seq=game.seq + 1)
        return after if games.advance(store, game, after) else None

    def _play(self, game: Game, move: Move, nonce: str) -> Game:
        if move != DEAL or game.match.hand.result is None:
            return game._replace(match=game.match.play(move))
        if game.secrets.next_seed is None:
            raise IllegalMove("A practice match ends with its hand.")
        deal, hidden = self._dealer.deal(game.match.number + 1, game.secrets.next_seed, nonce)
        return game._replace(match=game.match.deal(deal.deck), secrets=hidden)

    def _remember(self, device: str, game: Game) -> Game:
        with self._recent_lock:
            self.served += 1
            self._recent.pop((device, game.id), None)  # so that it goes back in as the newest
            if game.match.winner is None:
                self._recent[device, game.id] = game
            if len(self._recent) > REMEMBERED_GAMES:
                del self._recent[next(iter(self._recent))]
        return game


def _read_move(text: str, melds: Melds) -> Move:
    move = Move.parse(text)
    if melds is None:
        return move
    return move._replace(melds=tuple(tuple(map(Card.from_code, meld)) for meld in melds))
