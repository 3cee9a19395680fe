"""Inviting a friend by a link, and joining by one."""

import re
import secrets
import time
import unicodedata
from contextlib import suppress

from ginrummy.rules.variants import Rules
from ginrummy.server.errors import Invalid, NotFound, Unavailable, WrongMoment
from ginrummy.server.services import friends
from ginrummy.server.services.dealer import NO_COMMITMENT, OTHER_MATCH, Dealer
from ginrummy.server.services.history import History, NotJoined
from ginrummy.server.store import commitments, invites
from ginrummy.server.store.database import Database
from ginrummy.server.store.friends import has_played, open_matches, unlist
from ginrummy.server.store.invites import Found
from ginrummy.server.store.matches import Matches, new_match_id
from ginrummy.server.store.records import Invite, MatchKind, Pov

LIFE_SECONDS = 7 * 24 * 60 * 60
NAME_LENGTH = 24
MOST_LISTED = 30
_TOKEN = re.compile(r"[0-9a-f]{24}")  # no punctuation, which a messenger might take for its own
_DIRECTION_MARKS = dict.fromkeys(
    [0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF]
)
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # Hangul's fillers, and the like


def _is_visible(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category[0] not in "MZ" and category != "Cf" and letter not in _BLANK_LETTERS


def clean_name(typed: str | None) -> str | None:
    """Without spare spaces, or the marks that would turn the words around it back to front."""
    name = unicodedata.normalize("NFC", " ".join((typed or "").translate(_DIRECTION_MARKS).split()))
    if len(name) > NAME_LENGTH:
        raise Invalid(f"name: at most {NAME_LENGTH} characters, and this has {len(name)}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Invalid("name: it holds a character that cannot be shown.")
    if name and not any(map(_is_visible, name)):
        raise Invalid("name: it has no visible character.")
    return name or None


class Invites:
    def __init__(self, db: Database, matches: Matches, history: History, dealer: Dealer) -> None:
        self._db, self._matches, self._history, self._dealer = db, matches, history, dealer

    def create(
        self, asker: str, rules: Rules, name: str | None, commitment: str | None, nonce: str
    ) -> Pov | Invite:
        """A new invite; or, for a commitment that is sent again, what it has led to."""
        db, name = self._db, clean_name(name)
        seed = commitments.promised_seed(db, commitment) if commitment else self._dealer.new_seed()
        if seed is not None:
            token, expires_at = secrets.token_hex(12), time.time() + LIFE_SECONDS
            invite = Invite(token, new_match_id(), rules, name, seed, nonce, expires_at)
            if invites.create(db, asker, invite, commitment):
                return invite
        match_id = commitments.match_dealt_from(db, asker, commitment or "", MatchKind.FRIEND)
        if match_id is None:
            raise Invalid(NO_COMMITMENT)
        made = self.match(asker, match_id)
        if isinstance(made, Invite) and (made.rules, made.nonce) != (rules, nonce):
            raise Invalid(OTHER_MATCH)
        return made

    def match(self, asker: str, match_id: str) -> Pov | Invite:
        """A match as it stands, dealt or not."""
        try:
            return self._history.match(asker, match_id)
        except NotJoined as waiting:
            return waiting.invite

    def mark_seen(self, pov: Pov) -> None:
        with suppress(Unavailable):  # it only stays in the list
            unlist(self._db, pov)

    def find(self, asker: str, token: str) -> Found:
        if _TOKEN.fullmatch(token) and (found := invites.by_token(self._db, asker, token)):
            return found
        raise NotFound("This link is incomplete, has expired or was withdrawn: ask for a new one.")

    def join(self, asker: str, token: str, name: str | None, nonce: str) -> Pov | Invite:
        """Take the free seat, and deal. Whoever has a seat already gets that one."""
        name = clean_name(name)
        while not (found := self.find(asker, token)).seated:
            if found.used:
                raise WrongMoment("This table is full: someone has already joined by this link.")
            invite = found.invite
            seed, nonces = invite.seed, (invite.nonce, nonce)
            stored = friends.deal_first(self._dealer, invite.match, invite.rules, seed, nonces)
            self._matches.join(asker, stored, name)
        return self.match(asker, found.invite.match)

    def withdraw(self, invite: Invite) -> bool:
        """False if a friend has just joined."""
        return invites.withdraw(self._db, invite.match)

    def unused_page(self, asker: str, after: tuple[str, ...]) -> list[tuple[tuple[str], Invite]]:
        """For the download: each comes with the key to go on from."""
        page = invites.unused_after(self._db, asker, "".join(after), MOST_LISTED)
        return [((invite.match,), invite) for invite in page]

    def open_matches(self, asker: str) -> list[tuple[Pov | Invite, float]]:
        """Those against friends, each with when it was last played."""
        found = []
        for match_id, played_at in open_matches(self._db, asker, MOST_LISTED):
            try:
                found.append((self.match(asker, match_id), played_at))
            except NotFound:
                continue  # its link has expired
        return found

    def has_played(self, asker: str) -> bool:
        return has_played(self._db, asker)
