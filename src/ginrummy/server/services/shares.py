"""Sharing a finished hand. Whoever has the link sees that hand as its owner does, and no other."""

from ginrummy.server.errors import NotFound
from ginrummy.server.services.history import History
from ginrummy.server.services.play import Play
from ginrummy.server.services.queues import Sliced
from ginrummy.server.services.review import Reviewed, Reviews
from ginrummy.server.store import shares
from ginrummy.server.store.database import Database
from ginrummy.server.store.records import Pov, Practice
from ginrummy.server.store.shares import Share

MOST_LISTED = 100
_NO_LINK = "No hand is shared at that link: it may have been withdrawn."


class Shares:
    def __init__(self, db: Database, history: History, reviews: Reviews, play: Play) -> None:
        self._db, self._history, self._reviews, self._play = db, history, reviews, play

    def share(self, asker: str, match_id: str, number: int) -> str:
        """The hand's token, which is the same until it is withdrawn."""
        token = shares.save(self._db, self._history.finished_hand(asker, match_id, number))
        if token is None:
            raise NotFound("That match has been deleted.")
        return token

    def withdraw(self, asker: str, token: str) -> None:
        if not shares.withdraw(self._db, asker, token):
            raise NotFound("You have shared no hand at that link.")

    def listed(self, asker: str) -> list[Share]:
        return shares.newest(self._db, asker, MOST_LISTED)

    def hand(self, token: str) -> Pov:
        return self._history.finished_hand(*self._source(token))

    def review(self, token: str) -> Sliced[Reviewed]:
        return (yield from self._reviews.hand(*self._source(token)))

    def practise(self, asker: str, token: str) -> Pov:
        """The same deal from the same seat. The copy names the link, and not the match."""
        source = self.hand(token)
        copied = Practice(None, source.match.number, swapped=False, shared=token)
        return self._play.copy(asker, source, 0, copied)

    def practised(self, asker: str, token: str) -> Pov | None:
        match_id = shares.practice_of(self._db, asker, token)
        return self._history.match(asker, match_id) if match_id else None

    def _source(self, token: str) -> tuple[str, str, int]:
        found = shares.find(self._db, token)
        if found is None:
            raise NotFound(_NO_LINK)
        owner, share = found
        return owner, share.match, share.hand
