"""A visitor's own data: carrying it to another device, downloading it and deleting it."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from ginrummy.coach.leaks import JudgedHand
from ginrummy.rules.export import Document
from ginrummy.server.errors import NotFound, WrongMoment
from ginrummy.server.services.history import History
from ginrummy.server.services.queues import Sliced
from ginrummy.server.services.upkeep import Upkeep
from ginrummy.server.store import aids, history, judgements, reviews, shares, visitors
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import Listed
from ginrummy.server.store.records import MatchKind, Pov
from ginrummy.server.store.visitors import Claim

CODE_SECONDS = 10 * 60
MATCHES_A_PAGE = 50
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_CODE_LENGTH = 12  # 60 bits
_AS_TYPED = str.maketrans("OIL", "011", "-–")
_NOTHING_TO_JOIN = {
    Claim.SAME_DEVICE: "That code was made on this device: enter it on the other one.",
    Claim.ALREADY_JOINED: "That code is from a device that already shares this one's matches.",
}


class KeptMatch(NamedTuple):
    """All that is kept about a match, from the visitor's seat."""

    listed: Listed
    pov: Pov
    export: Document | None  # None in practice
    reviews: dict[int, reviews.Summary]
    aids: list[aids.Aid]
    judged: dict[int, JudgedHand]  # finished hands, by number
    shares: list[shares.Share]


def _digest(code: str) -> str:
    plain = "".join(code.upper().translate(_AS_TYPED).split())
    return sha256(plain.encode(errors="replace")).hexdigest()


class Visitors:
    def __init__(self, db: Database, history: History, upkeep: Upkeep) -> None:
        self._db, self._history, self._upkeep = db, history, upkeep

    def issue_code(self, asker: str) -> str:
        """A code that joins another device to this one's visitor. It replaces the device's last."""
        letters = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        visitors.save_code(self._db, asker, _digest(letters), CODE_SECONDS)
        return "-".join(letters[at : at + 4] for at in range(0, _CODE_LENGTH, 4))

    def claim_code(self, asker: str, code: str) -> None:
        claim = visitors.claim_code(self._db, asker, _digest(code))
        if claim is Claim.UNKNOWN_CODE:
            raise NotFound("That code is wrong, has expired or has been used.")
        if claim is not Claim.JOINED:
            raise WrongMoment(_NOTHING_TO_JOIN[claim])

    def is_known(self, asker: str) -> bool:
        return visitors.is_known(self._db, asker)

    def matches(self, asker: str, after: Listed | None) -> list[Listed]:
        """A page of all the visitor's matches, oldest first. NotFound if deleted since the last."""
        page = history.oldest(self._db, asker, after.place if after else None, MATCHES_A_PAGE)
        if after and not page:
            self._history.match(asker, after.id)
        return page

    def kept(self, asker: str, listed: Listed) -> Sliced[KeptMatch]:
        pov, export = self._history.match(asker, listed.id), None
        if pov.stored.kind is not MatchKind.PRACTICE:
            export = yield from self._history.export_of(pov)
        summaries, helped = reviews.of_match(self._db, pov), aids.of_match(self._db, listed.id)
        [stored] = judgements.of_matches(self._db, [listed])
        judged = {number: hand for number, (hand, _) in sorted(stored.items()) if hand.finished}
        links = shares.of_match(self._db, pov)
        return KeptMatch(listed, pov, export, summaries, helped, judged, links)

    def forget(self, asker: str) -> None:
        """Nobody can reach the visitor's data once this returns. A short history is gone, too."""
        visitors.forget(self._db, asker)
        self._upkeep.sweep()
