"""Between friends, both agree to each deal and to a rematch, and either may resign."""

from ginrummy.language import _
from ginrummy.rules.match import Match
from ginrummy.rules.moves import IllegalMove
from ginrummy.rules.shuffle import join_nonces
from ginrummy.rules.variants import Rules
from ginrummy.table.dealer import Dealer
from ginrummy.table.records import NO_NONCES, CalledOff, MatchKind, Pov, Table, new_match_id

DEAL, RESIGN = "deal", "resign"
REMATCH, DECLINE, WITHDRAW = "rematch", "decline", "withdraw"


def deal_first(
    dealer: Dealer, match_id: str, rules: Rules, seed: str, nonces: tuple[str, str]
) -> Table:
    deal, hidden = dealer.deal(1, seed, join_nonces(*nonces))
    match = Match.start(rules, *deal)
    return Table(match_id, MatchKind.FRIEND, (None, None), match, hidden, seq=1)


def still_stands(pov: Pov, word: str, seq: int) -> bool:
    """Whether a move that was sent with another `seq` than the match's is to be played."""
    if not pov.friends:
        return False
    if word == RESIGN:
        return pov.match.winner is None and seq > 0  # with 0, it was to withdraw the link
    # Both may press at once: then all that was missed is that the other is ready.
    yours, theirs = (pov.table.nonces[seat] for seat in (pov.seat, 1 - pov.seat))
    just_ready = seq == pov.table.seq - 1 and yours is None and theirs is not None
    return just_ready and word == (DEAL if pov.match.winner is None else REMATCH)


def resign(pov: Pov) -> Table:
    return pov.table._replace(match=pov.match.resign(pov.seat), nonces=NO_NONCES)


def ready(pov: Pov, nonce: str) -> tuple[Table, tuple[str, str] | None]:
    """The match with this seat's nonce noted; and both seats', if the other's was there."""
    hosts, joiners = pov.table.nonces
    hosts, joiners = (hosts, nonce) if pov.seat else (nonce, joiners)
    both = None if hosts is None or joiners is None else (hosts, joiners)
    return pov.table._replace(nonces=(hosts, joiners)), both


def ask_for_rematch(dealer: Dealer, pov: Pov, nonce: str) -> tuple[Table, Table | None]:
    """The finished match; and once both have asked, a new one from the seed that it left unused."""
    if pov.match.winner is None:
        raise IllegalMove(_("Finish this match before asking for a rematch."))
    if pov.table.nonces[pov.seat] is not None:
        raise IllegalMove(_("You have already asked for a rematch."))
    if pov.friends[1 - pov.seat].left:
        raise IllegalMove(_("Your friend has deleted their data: send a new link to play again."))
    table, both = ready(pov, nonce)
    table = table._replace(called_off=None)
    if both is None or (seed := table.secrets.next_seed) is None:
        return table, None
    rematch = deal_first(dealer, new_match_id(), pov.match.rules, seed, both)
    return table._replace(rematch=rematch.id), rematch


def call_off_rematch(pov: Pov, word: str) -> Table:
    """Decline the other's request, or withdraw one's own."""
    if word == DECLINE and pov.table.rematch_asker != 1 - pov.seat:
        raise IllegalMove(_("Your friend is not asking for a rematch."))
    if word == WITHDRAW and pov.table.rematch_asker != pov.seat:
        raise IllegalMove(_("You have no request for a rematch to withdraw."))
    return pov.table._replace(nonces=NO_NONCES, called_off=CalledOff(word, pov.seat))
