"""What a request does to a match. Each function gives the table as it is afterwards."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ginrummy.language import _
from ginrummy.rules.cards import Card, CardError
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.moves import DEAL, IllegalMove, MalformedMove, Move
from ginrummy.rules.shuffle import join_nonces
from ginrummy.rules.variants import Rules
from ginrummy.table import friends
from ginrummy.table.computer import Computer, answer
from ginrummy.table.dealer import Dealer
from ginrummy.table.errors import Invalid, NotNow
from ginrummy.table.records import (
    NO_NONCES,
    NO_SECRETS,
    MatchKind,
    Pov,
    Practice,
    Restored,
    Table,
    new_match_id,
)

STAND_IN = "expert"  # for a friend, in practice


class MoveRequest(NamedTuple):
    seq: int  # of the view that the player saw
    text: str
    melds: Sequence[Sequence[str]] | None = None
    nonce: str = ""  # for a deal

    def parse(self) -> Move:
        move = Move.parse(self.text)
        if self.melds is None:
            return move
        return move._replace(melds=tuple(tuple(map(Card.from_code, meld)) for meld in self.melds))


class Change(NamedTuple):
    after: Table
    rematch: Table | None = None


def start(
    rules: Rules, level: str, seed: str, nonce: str, dealer: Dealer, computer: Computer
) -> Pov:
    deal, hidden = dealer.deal(1, seed, nonce)
    match = Match.start(rules, *deal)
    table = Table(new_match_id(), MatchKind.COMPUTER, (None, level), match, hidden)
    return Pov(answer(table, computer), 0)


def practise(source: Pov, step: int, copied: Practice, computer: Computer) -> Pov:
    """A copy of a finished hand up to a step, from the same seat or the other."""
    steps = len(source.match.hand.history)
    if step >= steps:
        raise Invalid(_("That hand's steps run from 0 to {last}.", last=steps - 1))
    match = _rewind(source.match, step)
    if copied.swapped:  # the scores stay with the cards, and the habits go with the players
        match = match._replace(habits=match.habits[::-1])
    seat, level = source.seat ^ copied.swapped, source.level or STAND_IN
    levels = (level, None) if seat else (None, level)
    table = Table(new_match_id(), MatchKind.PRACTICE, levels, match, NO_SECRETS, copied)
    return Pov(answer(table, computer), seat)


def move(pov: Pov, request: MoveRequest, dealer: Dealer, computer: Computer) -> Change:
    """The player's move, and the computer's answer."""
    word, rematch = request.text.strip(), None
    if not friends.still_stands(pov, word, request.seq):
        _check_seq(pov, request.seq)
    try:
        match word if pov.friends else None:
            case friends.RESIGN:
                after = friends.resign(pov)
            case friends.REMATCH:
                after, rematch = friends.ask_for_rematch(dealer, pov, request.nonce)
            case friends.DECLINE | friends.WITHDRAW:
                after = friends.call_off_rematch(pov, word)
            case _:
                after = answer(unanswered(pov, request.parse(), request.nonce, dealer), computer)
    except (CardError, IllegalMove, MalformedMove) as error:
        raise Invalid(str(error)) from None
    return Change(counted(after), rematch)


def take_back(pov: Pov, seq: int, earlier: Mapping[int, Match] | None = None) -> Change:
    """Go back to before the player's last move, and the computer's answer to it.

    `earlier` is the match at each of the table's `steps`, which spares replaying the hand.
    """
    _check_seq(pov, seq)
    if reason := pov.takeback_refusal:
        raise NotNow(reason, pov)
    table, step = pov.table, pov.table.steps[-1]
    match, steps = earlier[step] if earlier else _rewind(pov.match, step), table.steps[:-1]
    return Change(counted(table._replace(match=match, steps=steps, takebacks=table.takebacks + 1)))


def leave(pov: Pov) -> Table:
    """A friend who deletes their data resigns, so that the other does not wait for ever."""
    table = friends.resign(pov) if pov.match.winner is None else pov.table
    return counted(table._replace(nonces=NO_NONCES))


def reseed(table: Table, now: float, leap: int, dealer: Dealer, computer: Computer) -> Table | None:
    """After a restore, no seed may be one that has been shown. None if it has none to come.

    A hand in play is dealt again. `seq` leaps, so that no move from before the restore counts.
    """
    match, hand = table.match, table.match.hand
    over = match.winner is not None
    if over and (table.kind is not MatchKind.FRIEND or table.rematch):
        return None
    table = table._replace(seq=table.seq and table.seq + leap)  # 0 is "not begun"
    if over or hand.result:
        hidden = table.secrets._replace(next_seed=dealer.new_seed())
        return table._replace(secrets=hidden, restored=Restored(now, match.number + 1))
    deal, hidden = dealer.deal(match.number, dealer.new_seed(), table.secrets.nonce)
    dealing = deal.first_dealer if match.number == 1 else hand.dealer
    match = match._replace(hand=Hand.deal(match.rules, deal.deck, dealing))
    table = table._replace(match=match, secrets=hidden, restored=Restored(now, match.number))
    return answer(table, computer)


def _check_seq(pov: Pov, seq: int) -> None:
    if seq != pov.table.seq:
        raise NotNow(_("The match has moved on; this is how it stands now."), pov)


def counted(table: Table) -> Table:
    """As one more change by a visitor."""
    return table._replace(seq=table.seq + 1)


def unanswered(pov: Pov, move: Move, nonce: str, dealer: Dealer) -> Table:
    """After the player's move alone."""
    table, match = pov.table, pov.match
    if pov.waiting:
        raise IllegalMove(_("It is not your turn."))
    if move != DEAL or match.hand.result is None:
        return table._replace(match=match.play(move), steps=(*table.steps, len(match.hand.history)))
    if table.kind is MatchKind.PRACTICE:
        raise IllegalMove(_("A practice match ends with its hand."))
    if pov.friends and match.winner is None:
        noted, both = friends.ready(pov, nonce)
        if both is None:
            return noted
        nonce = join_nonces(*both)
    seed = table.secrets.next_seed or dealer.new_seed()
    deal, hidden = dealer.deal(match.number + 1, seed, nonce)
    return table._replace(match=match.deal(deal.deck), secrets=hidden, steps=(), nonces=NO_NONCES)


def _rewind(match: Match, step: int) -> Match:
    """The match after the first `step` actions of its hand."""
    played = match.hand
    hand = Hand.deal(played.rules, played.deck, played.dealer)
    for action in played.history[:step]:
        hand = hand.play(action.move)
    return match._replace(hand=hand)
