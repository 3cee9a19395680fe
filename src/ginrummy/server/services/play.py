"""Dealing and playing. A call returns only what is already stored."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ginrummy.rules.cards import Card, CardError
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.moves import DEAL, IllegalMove, MalformedMove, Move
from ginrummy.rules.shuffle import join_nonces
from ginrummy.rules.variants import Rules
from ginrummy.server.errors import Invalid, WrongMoment
from ginrummy.server.services import friends
from ginrummy.server.services.dealer import NO_COMMITMENT, OTHER_MATCH, Dealer
from ginrummy.server.services.history import History
from ginrummy.server.services.opponents import ENGINE_LEVEL, Opponents
from ginrummy.server.store import commitments
from ginrummy.server.store.database import Database
from ginrummy.server.store.matches import Matches, new_match_id
from ginrummy.server.store.records import NO_NONCES, MatchKind, Pov, Practice, Secrets, StoredMatch

NOT_YOUR_TURN = "It is not your turn."


class NotNow(WrongMoment):
    """A move or takeback that does not fit the match. `pov` is how the match stands."""

    def __init__(self, reason: str, pov: Pov) -> None:
        super().__init__(reason)
        self.pov = pov


class MoveRequest(NamedTuple):
    text: str
    melds: Sequence[Sequence[str]] | None = None
    nonce: str = ""  # for a deal
    tab: str = ""  # the page that sent it

    def parse(self) -> Move:
        move = Move.parse(self.text)
        if self.melds is None:
            return move
        return move._replace(melds=tuple(tuple(map(Card.from_code, meld)) for meld in self.melds))


class Change(NamedTuple):
    after: StoredMatch
    rematch: StoredMatch | None = None


class Play:
    def __init__(
        self, db: Database, matches: Matches, history: History, opponents: Opponents, dealer: Dealer
    ) -> None:
        self._db, self._matches, self._history = db, matches, history
        self._opponents, self._dealer = opponents, dealer

    def commit(self) -> str:
        return commitments.promise(self._db, self._dealer.new_seed())

    def start(
        self, asker: str, rules: Rules, level: str, commitment: str | None, nonce: str
    ) -> Pov:
        """Deal a new match; or, for a commitment that is sent again, find the one it dealt."""
        db, dealer = self._db, self._dealer
        seed = commitments.promised_seed(db, commitment) if commitment else dealer.new_seed()
        if seed is not None:
            deal, hidden = dealer.deal(1, seed, nonce)
            pov = self._seat(MatchKind.COMPUTER, 0, level, Match.start(rules, *deal), hidden)
            if self._matches.create(asker, pov, commitment):
                return pov
        match_id = commitments.match_dealt_from(db, asker, commitment or "", MatchKind.COMPUTER)
        if match_id is None:
            raise Invalid(NO_COMMITMENT)
        pov = self._history.match(asker, match_id)
        [first] = self._history.hands(pov, 1, 1)
        if (pov.match.rules, pov.level, first.stored.secrets.nonce) != (rules, level, nonce):
            raise Invalid(OTHER_MATCH)
        return pov

    def practise(self, asker: str, match_id: str, number: int, step: int, swap: bool) -> Pov:
        """Copy a finished hand up to a step, from the same seat or the other."""
        source = self._history.finished_hand(asker, match_id, number)
        return self.copy(asker, source, step, Practice(match_id, number, swap))

    def copy(self, asker: str, source: Pov, step: int, copied: Practice) -> Pov:
        """A practice match from a finished hand. Expert takes the place of a friend."""
        steps = len(source.match.hand.history)
        if step >= steps:
            raise Invalid(f"That hand's steps run from 0 to {steps - 1}.")
        match = _rewind(source.match, step)
        if copied.swapped:  # the scores stay with the cards, and the habits go with the players
            match = match._replace(habits=match.habits[::-1])
        seat, hidden = source.seat ^ copied.swapped, Secrets(None, "", None)
        level = source.level or ENGINE_LEVEL
        pov = self._seat(MatchKind.PRACTICE, seat, level, match, hidden, copied)
        self._matches.create(asker, pov)
        return pov

    def _seat(
        self,
        kind: MatchKind,
        seat: int,
        level: str,
        match: Match,
        hidden: Secrets,
        practice: Practice | None = None,
    ) -> Pov:
        """A new match with the visitor in one seat and a level in the other."""
        levels = (level, None) if seat else (None, level)
        match = self._opponents.answer(match, levels)
        return Pov(StoredMatch(new_match_id(), kind, levels, match, hidden, practice), seat)

    def move(self, asker: str, match_id: str, seq: int, request: MoveRequest) -> Pov:
        """Play the visitor's move and the computer's answer."""
        word = request.text.strip()

        def play(pov: Pov) -> Change:
            try:
                if pov.friends and word == friends.RESIGN:
                    return Change(friends.resign(pov))
                if pov.friends and word == friends.REMATCH:
                    return Change(*friends.ask_for_rematch(self._dealer, pov, request.nonce))
                if pov.friends and word in (friends.DECLINE, friends.WITHDRAW):
                    return Change(friends.call_off_rematch(pov, word))
                after = self._play(pov, request.parse(), request.nonce)
            except (CardError, IllegalMove, MalformedMove) as error:
                raise Invalid(str(error)) from None
            return Change(after._replace(match=self._opponents.answer(after.match, after.levels)))

        def in_time(pov: Pov) -> bool:
            return pov.stored.seq == seq or friends.still_stands(pov, word, seq)

        return self._advance(asker, match_id, in_time, play, request.tab)

    def take_back(self, asker: str, match_id: str, seq: int) -> Pov:
        """Go back to before the visitor's last move, and the computer's answer to it."""
        return self._advance(asker, match_id, lambda pov: pov.stored.seq == seq, _take_back)

    def _advance(
        self,
        asker: str,
        match_id: str,
        in_time: Callable[[Pov], bool],
        change: Callable[[Pov], Change],
        tab: str = "",
    ) -> Pov:
        """The one way in which a match changes: load, change, and store if `seq` still stands."""

        def attempt(pov: Pov) -> Pov | None:
            after, rematch = change(pov)
            after = after._replace(seq=pov.stored.seq + 1)
            return self._matches.advance(asker, pov, after, rematch, tab)

        if (cached := self._matches.cached(asker, match_id)) and in_time(cached):
            with suppress(Invalid, NotNow):  # only the stored match can say what is at fault
                if after := attempt(cached):
                    return after
        while in_time(pov := self._history.match(asker, match_id)):
            if after := attempt(pov):
                return after
        raise NotNow("The match has moved on; this is how it stands now.", pov)

    def _play(self, pov: Pov, move: Move, nonce: str) -> StoredMatch:
        stored, match = pov.stored, pov.match
        if pov.waiting:
            raise IllegalMove(NOT_YOUR_TURN)
        if move != DEAL or match.hand.result is None:
            steps = (*stored.steps, len(match.hand.history))
            return stored._replace(match=match.play(move), steps=steps)
        if stored.secrets.next_seed is None:
            raise IllegalMove("A practice match ends with its hand.")
        if pov.friends and match.winner is None:
            noted, both = friends.ready(pov, nonce)
            if both is None:
                return noted
            nonce = join_nonces(*both)
        deal, hidden = self._dealer.deal(match.number + 1, stored.secrets.next_seed, nonce)
        dealt = match.deal(deal.deck)
        return stored._replace(match=dealt, secrets=hidden, steps=(), nonces=NO_NONCES)


def _take_back(pov: Pov) -> Change:
    if reason := pov.takeback_refusal:
        raise NotNow(reason, pov)
    stored = pov.stored
    match = _rewind(pov.match, stored.steps[-1])
    takebacks = stored.takebacks + 1
    return Change(stored._replace(match=match, steps=stored.steps[:-1], takebacks=takebacks))


def _rewind(match: Match, step: int) -> Match:
    """The match after the first `step` actions of its hand."""
    played = match.hand
    hand = Hand.deal(played.rules, played.deck, played.dealer)
    for action in played.history[:step]:
        hand = hand.play(action.move)
    return match._replace(hand=hand)
