"""Sharing a finished hand. Whoever has the link sees that hand as its owner does, and no other."""

from ginrummy.language import _
from ginrummy.server.errors import NotFound
from ginrummy.server.services import history
from ginrummy.server.store import shares
from ginrummy.server.store.database import Database
from ginrummy.table.records import Pov


def share(db: Database, asker: str, match_id: str, number: int) -> str:
    """The hand's token, which is the same until it is withdrawn."""
    if token := shares.save(db, history.finished_hand(db, asker, match_id, number)):
        return token
    raise NotFound(_("That match has been deleted."))


def source(db: Database, token: str) -> tuple[str, str, int]:
    """The link's owner, as an asker, with the match and the hand."""
    found = shares.find(db, token)
    if found is None:
        raise NotFound(_("No hand is shared at that link: it may have been withdrawn."))
    owner, link = found
    return owner, link.match, link.hand


def practised(db: Database, asker: str, token: str) -> Pov | None:
    match_id = shares.practice_of(db, asker, token)
    return history.match(db, asker, match_id) if match_id else None
