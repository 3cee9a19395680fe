"""Finding a visitor's matches and hands. Every other service starts here, and so from a seat."""

from ginrummy.rules.export import FRIENDS, SEATS, DealtHand, Document, export_match
from ginrummy.server.errors import Invalid, NotFound, WrongMoment
from ginrummy.server.services.queues import Sliced
from ginrummy.server.store import history, invites, visitors
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import FinishedHand, Listed
from ginrummy.server.store.matches import MATCH_ID, Matches
from ginrummy.server.store.records import Invite, MatchKind, Pov

HANDS_A_SLICE = 10
_NO_MATCH = "You have no match with that id."  # the same for someone else's as for none at all


class NotJoined(WrongMoment):
    def __init__(self, invite: Invite) -> None:
        super().__init__("Nobody has joined this match yet.")
        self.invite = invite


class History:
    def __init__(self, db: Database, matches: Matches) -> None:
        self._db, self._matches = db, matches

    def match(self, asker: str, match_id: str) -> Pov:
        """A match as it stands."""
        if pov := self._matches.load(asker, match_id):
            return pov
        if MATCH_ID.fullmatch(match_id) and (invite := invites.unused(self._db, asker, match_id)):
            raise NotJoined(invite)
        if pov := self._matches.load(asker, match_id):  # a friend has joined just now
            return pov
        raise NotFound(_NO_MATCH)

    def latest(self, asker: str) -> Pov | None:
        """The match that was last dealt or played, against the computer, practice apart."""
        match_id = visitors.latest_match(self._db, asker)
        return self._matches.load(asker, match_id) if match_id else None

    def hands(self, pov: Pov, first: int, last: int) -> list[Pov]:
        """The match as it stood at the end of each of these hands, or stands in the current one."""
        if hands := self._matches.load_hands(pov, first, last):
            return hands
        raise NotFound(_NO_MATCH)  # it has just been deleted

    def finished_hand(self, asker: str, match_id: str, number: int) -> Pov:
        pov = self.match(asker, match_id)
        if not 1 <= number <= pov.match.number:
            raise NotFound("This match has no hand with that number.")
        resigned = pov.match.resigned is not None
        if number < pov.match.number or resigned:
            [pov] = self.hands(pov, number, number)
        if pov.match.hand.result is None:
            state = "was not played to its end" if resigned else "is still being played"
            raise WrongMoment(f"That hand {state}.")
        return pov

    def results(self, asker: str, match_id: str) -> tuple[Pov, list[FinishedHand]]:
        """A match, and how each of its finished hands ended."""
        pov = self.match(asker, match_id)
        return pov, history.finished_hands(self._db, pov)

    def page(self, asker: str, before: str | None, limit: int) -> list[Listed]:
        """Counted matches, newest first, from just after the match `before`."""
        place = None if before is None else history.find(self._db, asker, before)
        if before is not None and place is None:
            raise Invalid("before: give the `next` of the previous page.")
        return history.newest(self._db, asker, place, limit)

    def export(self, asker: str, match_id: str) -> Sliced[Document]:
        pov = self.match(asker, match_id)
        if pov.stored.kind is MatchKind.PRACTICE:
            raise WrongMoment(
                "A practice hand has no deal of its own: export the match that it came from."
            )
        return (yield from self.export_of(pov))

    def export_of(self, pov: Pov) -> Sliced[Document]:
        dealt: list[DealtHand] = []
        current = pov.match.number
        for first in range(1, current, HANDS_A_SLICE):
            dealt += map(_dealt, self.hands(pov, first, min(first + HANDS_A_SLICE, current) - 1))
            yield
        names = FRIENDS[pov.seat] if pov.friends else SEATS
        return export_match(pov.match.rules, [*dealt, _dealt(pov)], names, pov.match.resigned)


def _dealt(pov: Pov) -> DealtHand:
    return DealtHand(pov.match.hand, pov.stored.secrets.seed, pov.stored.secrets.nonce)
