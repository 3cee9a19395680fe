"""A visitor's own data: reaching it from another device, the settings, the download, deletion."""

import json
import secrets
import time
import unicodedata
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from ginrummy.coach.leaks import JudgedHand
from ginrummy.rules.export import Document
from ginrummy.server.errors import Invalid, NotFound, WrongMoment
from ginrummy.server.services.history import History
from ginrummy.server.services.queues import Sliced
from ginrummy.server.services.upkeep import Upkeep
from ginrummy.server.store import aids, history, joining, judgements, reviews, shares, visitors
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import Listed
from ginrummy.server.store.joining import Claim
from ginrummy.server.store.records import MatchKind, Pov

CODE_SECONDS = 10 * 60
MATCHES_A_PAGE = 50
SETTINGS_BYTES, SETTINGS_DEPTH = 4096, 20
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_KEY_LETTERS = "3479ACDEFHJKMNPRTWXY"  # none looks like another letter or digit
_CODE_GROUPS, _KEY_GROUPS = 3, 6  # of four: 60 and 103 bits
_AS_TYPED = str.maketrans("OIL", "011")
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
    """Of its letters and digits alone, however they were typed."""
    typed = unicodedata.normalize("NFKC", code).upper().translate(_AS_TYPED)
    return sha256("".join(filter(str.isalnum, typed)).encode()).hexdigest()


def _random_groups(letters: str, groups: int) -> str:
    return "-".join("".join(secrets.choice(letters) for _ in range(4)) for _ in range(groups))


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while boxes := [box for box in level if isinstance(box, dict | list)]:
        level = [each for box in boxes for each in (box.values() if isinstance(box, dict) else box)]
        depth += 1
    return depth


class Visitors:
    def __init__(self, db: Database, history: History, upkeep: Upkeep) -> None:
        self._db, self._history, self._upkeep = db, history, upkeep

    def issue_code(self, asker: str) -> str:
        """A code that joins another device to this one's visitor. It replaces the device's last."""
        code = _random_groups(_CODE_LETTERS, _CODE_GROUPS)
        joining.save_code(self._db, asker, _digest(code), CODE_SECONDS)
        return code

    def issue_key(self, asker: str) -> tuple[str, float]:
        """Like a code that lasts, with when it was made. It replaces the visitor's last."""
        key, now = _random_groups(_KEY_LETTERS, _KEY_GROUPS), time.time()
        joining.save_key(self._db, asker, _digest(key), now)
        return key, now

    def key_made_at(self, asker: str) -> float | None:
        return joining.key_made_at(self._db, asker)

    def claim(self, asker: str, code_or_key: str) -> None:
        claim = joining.claim(self._db, asker, _digest(code_or_key))
        if claim is Claim.UNKNOWN_CODE:
            if sum(map(str.isalnum, code_or_key)) > 4 * _CODE_GROUPS:
                raise NotFound("That key is mistyped, or has been replaced or deleted.")
            raise NotFound("That code is wrong, has expired or has been used.")
        if claim is not Claim.JOINED:
            raise WrongMoment(_NOTHING_TO_JOIN[claim])

    def reunite(self, askers: Sequence[str], doubtful: Sequence[str]) -> None:
        """One browser holds all these cookies, so they are one visitor's."""
        joining.reunite(self._db, askers, doubtful)

    def settings(self, asker: str) -> dict[str, Any]:
        return visitors.settings(self._db, asker)

    def save_settings(self, asker: str, settings: dict[str, Any]) -> None:
        try:
            size = len(json.dumps(settings, ensure_ascii=False, allow_nan=False).encode())
        except ValueError:
            raise Invalid("settings: they hold a number or a character that JSON lacks.") from None
        if _depth(settings) > SETTINGS_DEPTH:
            raise Invalid(f"settings: nested too deeply; at most {SETTINGS_DEPTH} levels.")
        if size > SETTINGS_BYTES:
            raise Invalid(f"settings: at most {SETTINGS_BYTES} bytes, and these have {size}.")
        visitors.save_settings(self._db, asker, settings)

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
