"""Finding a visitor's matches and hands. Every other service starts here, and so from a seat."""

from ginrummy.language import _
from ginrummy.server.errors import NotFound
from ginrummy.server.store import invites, matches, visitors
from ginrummy.server.store.database import Database
from ginrummy.table.errors import WrongMoment
from ginrummy.table.records import MATCH_ID, Invite, Pov


class NoSuchMatch(NotFound):
    """The same for someone else's as for none at all."""

    def __init__(self) -> None:
        super().__init__(_("You have no match with that id."))


class NotJoined(WrongMoment):
    def __init__(self, invite: Invite) -> None:
        super().__init__(_("Nobody has joined this match yet."))
        self.invite = invite


def any_match(db: Database, asker: str, match_id: str) -> Pov | Invite:
    """A match as it stands, dealt or not."""
    if pov := matches.load(db, asker, match_id):
        return pov
    if MATCH_ID.fullmatch(match_id) and (invite := invites.unused(db, asker, match_id)):
        return invite
    if pov := matches.load(db, asker, match_id):  # a friend has joined just now
        return pov
    raise NoSuchMatch


def match(db: Database, asker: str, match_id: str) -> Pov:
    if isinstance(found := any_match(db, asker, match_id), Invite):
        raise NotJoined(found)
    return found


def latest(db: Database, asker: str) -> Pov | None:
    """The match that was last dealt or played, against the computer, practice apart."""
    match_id = visitors.latest_match(db, asker)
    return matches.load(db, asker, match_id) if match_id else None


def hands(db: Database, pov: Pov, first: int, last: int) -> list[Pov]:
    """The match as it stood at the end of each of these hands, or stands in the current one."""
    if found := matches.load_hands(db, pov, first, last):
        return found
    raise NoSuchMatch  # it has just been deleted


def finished_hand(db: Database, asker: str, match_id: str, number: int) -> Pov:
    pov = match(db, asker, match_id)
    if not 1 <= number <= pov.match.number:
        raise NotFound(_("This match has no hand with that number."))
    resigned = pov.match.resigned is not None
    if number < pov.match.number or resigned:
        [pov] = hands(db, pov, number, number)
    if pov.match.hand.result is None and resigned:
        raise WrongMoment(_("That hand was not played to its end."))
    if pov.match.hand.result is None:
        raise WrongMoment(_("That hand is still being played."))
    return pov
