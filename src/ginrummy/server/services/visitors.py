"""A visitor's own data: reaching it from another device, the settings, and deletion."""

import json
import secrets
import time
import unicodedata
from hashlib import sha256
from typing import Any

from ginrummy.language import _
from ginrummy.server.errors import NotFound
from ginrummy.server.services import Services
from ginrummy.server.services.nesting import require_shallow
from ginrummy.server.store import joining, visitors
from ginrummy.server.store.database import Database
from ginrummy.server.store.joining import Claim
from ginrummy.table.errors import Invalid, WrongMoment

CODE_SECONDS = 10 * 60
SETTINGS_BYTES = 4096
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_KEY_LETTERS = "3479ACDEFHJKMNPRTWXY"  # none looks like another letter or digit
_CODE_GROUPS, _KEY_GROUPS = 3, 6  # of four: 60 and 103 bits
_AS_TYPED = str.maketrans("OIL", "011")


def _digest(code: str) -> str:
    """Of its letters and digits alone, however they were typed."""
    typed = unicodedata.normalize("NFKC", code).upper().translate(_AS_TYPED)
    return sha256("".join(filter(str.isalnum, typed)).encode()).hexdigest()


def _random_groups(letters: str, groups: int) -> str:
    return "-".join("".join(secrets.choice(letters) for _ in range(4)) for _ in range(groups))


def issue_code(db: Database, asker: str) -> str:
    """A code that joins another device to this one's visitor. It replaces the device's last."""
    code = _random_groups(_CODE_LETTERS, _CODE_GROUPS)
    joining.save_code(db, asker, _digest(code), CODE_SECONDS)
    return code


def issue_key(db: Database, asker: str) -> tuple[str, float]:
    """Like a code that lasts, with when it was made. It replaces the visitor's last."""
    key, now = _random_groups(_KEY_LETTERS, _KEY_GROUPS), time.time()
    joining.save_key(db, asker, _digest(key), now)
    return key, now


def claim(db: Database, asker: str, code_or_key: str) -> None:
    match joining.claim(db, asker, _digest(code_or_key)):
        case Claim.UNKNOWN_CODE if sum(map(str.isalnum, code_or_key)) > 4 * _CODE_GROUPS:
            raise NotFound(_("That key is mistyped, or has been replaced or deleted."))
        case Claim.UNKNOWN_CODE:
            raise NotFound(_("That code is wrong, has expired or has been used."))
        case Claim.SAME_DEVICE:
            raise WrongMoment(_("That code was made on this device: enter it on the other one."))
        case Claim.ALREADY_JOINED:
            raise WrongMoment(
                _("That code is from a device that already shares this one's matches.")
            )


def save_settings(db: Database, asker: str, settings: dict[str, Any]) -> None:
    try:
        size = len(json.dumps(settings, ensure_ascii=False, allow_nan=False).encode())
    except ValueError:
        raise Invalid(_("settings: they hold a number or a character that JSON lacks.")) from None
    require_shallow("settings", settings)
    if size > SETTINGS_BYTES:
        raise Invalid(
            _(
                "settings: at most {most} bytes, and these have {size}.",
                most=SETTINGS_BYTES,
                size=size,
            )
        )
    visitors.save_settings(db, asker, settings)


def forget(services: Services, asker: str) -> None:
    """Nobody can reach the visitor's data once this returns. A short history is gone, too."""
    visitors.forget(services.db, asker)
    services.upkeep.sweep()
