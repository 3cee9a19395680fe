"""Inviting a friend by a link, and joining by one."""

import re
import secrets
import time
import unicodedata
from contextlib import suppress

from ginrummy.language import _
from ginrummy.rules.variants import Rules
from ginrummy.server.errors import NotFound, Unavailable
from ginrummy.server.services import Services, history, play
from ginrummy.server.store import invites, matches
from ginrummy.server.store.database import Database
from ginrummy.server.store.friends import unlist
from ginrummy.server.store.invites import Found
from ginrummy.table import friends
from ginrummy.table.errors import Invalid, WrongMoment
from ginrummy.table.records import Invite, MatchKind, Pov, new_match_id

LIFE_SECONDS = 7 * 24 * 60 * 60
NAME_LENGTH = 24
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
        raise Invalid(
            _(
                "name: at most {most} characters, and this has {length}.",
                most=NAME_LENGTH,
                length=len(name),
            )
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Invalid(_("name: it holds a character that cannot be shown."))
    if name and not any(map(_is_visible, name)):
        raise Invalid(_("name: it has no visible character."))
    return name or None


def create(
    services: Services,
    asker: str,
    rules: Rules,
    name: str | None,
    commitment: str | None,
    nonce: str,
) -> Pov | Invite:
    """A new invite; or, for a commitment that is sent again, what it has led to."""
    name = clean_name(name)
    if seed := play.seed_for(services, commitment):
        token, expires_at = secrets.token_hex(12), time.time() + LIFE_SECONDS
        invite = Invite(token, new_match_id(), rules, name, seed, nonce, expires_at)
        if invites.create(services.db, asker, invite, commitment):
            return invite
    match_id = play.started_from(services, asker, commitment, MatchKind.FRIEND)
    made = history.any_match(services.db, asker, match_id)
    if isinstance(made, Invite) and (made.rules, made.nonce) != (rules, nonce):
        raise play.OtherMatch
    return made


def withdraw(db: Database, _asker: str, invite: Invite) -> bool:
    """False if a friend has just joined."""
    return invites.withdraw(db, invite.match)


def mark_seen(db: Database, _asker: str, pov: Pov) -> None:
    with suppress(Unavailable):  # it only stays in the list
        unlist(db, pov)


def find(db: Database, asker: str, token: str) -> Found:
    if _TOKEN.fullmatch(token) and (found := invites.by_token(db, asker, token)):
        return found
    raise NotFound(_("This link is incomplete, has expired or was withdrawn: ask for a new one."))


def join(services: Services, asker: str, token: str, name: str | None, nonce: str) -> Pov | Invite:
    """Take the free seat, and deal. Whoever has a seat already gets that one."""
    db, name = services.db, clean_name(name)
    while not (found := find(db, asker, token)).seated:
        if found.used:
            raise WrongMoment(_("This table is full: someone has already joined by this link."))
        invite = found.invite
        seed, nonces = invite.seed, (invite.nonce, nonce)
        table = friends.deal_first(services.dealer, invite.match, invite.rules, seed, nonces)
        matches.join(db, asker, table, name)
    return history.any_match(db, asker, found.invite.match)
