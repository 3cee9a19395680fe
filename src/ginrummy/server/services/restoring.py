"""Making a restored database fit to play from: no seed in it may be one that has been shown."""

import random
import time
from collections.abc import Callable
from ctypes import c_bool

from ginrummy.players.levels import Player
from ginrummy.rules.hand import Hand
from ginrummy.server.errors import WarmingUp
from ginrummy.server.services.dealer import Dealer
from ginrummy.server.services.opponents import Opponents, load_player
from ginrummy.server.store.database import Database
from ginrummy.server.store.records import MatchKind, Restored, StoredMatch
from ginrummy.server.store.reseeding import replace_seeds

# To a `seq` that no page has, so that its move is refused, even if this backup was restored before.
SEQ_LEAPS = range(100_000, 1_000_000)


def reseed(db: Database, players: Callable[[str], Player] = load_player) -> int:
    """Deal each hand in play again, and renew every seed to come. Gives how many were dealt."""
    dealer, opponents, now = Dealer(), Opponents(players, c_bool()), time.time()
    dealt, leap = 0, random.choice(SEQ_LEAPS)

    def renew(stored: StoredMatch) -> StoredMatch | None:
        nonlocal dealt
        match, hand = stored.match, stored.match.hand
        over = match.winner is not None
        if over and (stored.kind is not MatchKind.FRIEND or stored.rematch):
            return None
        stored = stored._replace(seq=stored.seq and stored.seq + leap)  # 0 is "not begun"
        if over or hand.result:
            hidden = stored.secrets._replace(next_seed=dealer.new_seed())
            return stored._replace(secrets=hidden, restored=Restored(now, match.number + 1))
        deal, hidden = dealer.deal(match.number, dealer.new_seed(), stored.secrets.nonce)
        dealing = deal.first_dealer if match.number == 1 else hand.dealer
        match = match._replace(hand=Hand.deal(match.rules, deal.deck, dealing))
        try:
            match = opponents.answer(match, stored.levels)
        except WarmingUp:  # the engine is loaded only if Expert has to move
            opponents.prepare_engine()
            match = opponents.answer(match, stored.levels)
        dealt += 1
        return stored._replace(match=match, secrets=hidden, restored=Restored(now, match.number))

    replace_seeds(db, now, dealer.new_seed, renew)
    return dealt
