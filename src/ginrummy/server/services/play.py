"""Dealing and playing: load a match, apply the request at its table, and store it.

A call returns only what is already stored.
"""

from collections.abc import Callable

from ginrummy.language import _
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.variants import Rules
from ginrummy.server.services import Services, history, shares, stakes
from ginrummy.server.services.opponents import ENGINE_LEVEL
from ginrummy.server.store import commitments, matches
from ginrummy.table import play
from ginrummy.table.errors import Invalid
from ginrummy.table.records import MatchKind, Pov, Practice


class OtherMatch(Invalid):
    def __init__(self) -> None:
        super().__init__(_("That commitment has dealt another match: ask for a new one."))


def commit(services: Services, _asker: str) -> str:
    return commitments.promise(services.db, services.dealer.new_seed())


def seed_for(services: Services, commitment: str | None) -> str | None:
    """None if the commitment cannot start a match."""
    if commitment:
        return commitments.promised_seed(services.db, commitment)
    return services.dealer.new_seed()


def started_from(services: Services, asker: str, commitment: str | None, kind: MatchKind) -> str:
    """For a commitment that is sent again: the id of its match."""
    if match_id := commitments.match_dealt_from(services.db, asker, commitment or "", kind):
        return match_id
    raise Invalid(_("That commitment is unknown, expired or used: ask for a new one."))


def start(
    services: Services, asker: str, rules: Rules, level: str, commitment: str | None, nonce: str
) -> Pov:
    """Deal a new match; or, for a commitment that is sent again, find the one it dealt."""
    db = services.db
    if level == ENGINE_LEVEL and services.opponents.engine_ready:
        stakes.require(Scoresheet.blank(rules))  # before the shuffle, which must not be made twice
    if seed := seed_for(services, commitment):
        pov = play.start(rules, level, seed, nonce, services.dealer, services.opponents.move)
        if matches.create(db, asker, pov, commitment):
            return pov
    pov = history.match(db, asker, started_from(services, asker, commitment, MatchKind.COMPUTER))
    [first] = history.hands(db, pov, 1, 1)
    if (pov.match.rules, pov.level, first.table.secrets.nonce) != (rules, level, nonce):
        raise OtherMatch
    return pov


def practise(
    services: Services, asker: str, match_id: str, number: int, step: int, swap: bool
) -> Pov:
    source = history.finished_hand(services.db, asker, match_id, number)
    return _copy(services, asker, source, step, Practice(match_id, number, swap))


def practise_shared(services: Services, asker: str, token: str) -> Pov:
    """The copy names the link, and not the match."""
    source = history.finished_hand(services.db, *shares.source(services.db, token))
    return _copy(services, asker, source, 0, Practice(None, source.match.number, False, token))


def _copy(services: Services, asker: str, source: Pov, step: int, copied: Practice) -> Pov:
    pov = play.practise(source, step, copied, services.opponents.move)
    matches.create(services.db, asker, pov)
    return pov


def move(services: Services, asker: str, match_id: str, request: play.MoveRequest, tab: str) -> Pov:
    """`tab` is the page that sent it."""

    def apply(pov: Pov) -> play.Change:
        return play.move(pov, request, services.dealer, services.opponents.move)

    return _advance(services, asker, match_id, apply, tab)


def take_back(services: Services, asker: str, match_id: str, seq: int) -> Pov:
    return _advance(services, asker, match_id, lambda pov: play.take_back(pov, seq))


def _advance(
    services: Services,
    asker: str,
    match_id: str,
    apply: Callable[[Pov], play.Change],
    tab: str = "",
) -> Pov:
    while not (pov := matches.advance(services.db, asker, match_id, apply, tab)):
        history.match(services.db, asker, match_id)  # which says why, unless it was just dealt
    return pov
