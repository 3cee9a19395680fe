"""The visitor's cookie: a random token, of which only the hash is ever stored."""

import re
import secrets
from hashlib import sha256

NAME = "ginrummy"
LIFE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow
_TOKEN = re.compile(rf"(?:^|; *){NAME}=([\w-]{{43}}) *(?:;|$)".encode())


def read_token(header: bytes) -> bytes | None:
    found = _TOKEN.search(header)
    return found[1] if found else None


def new_token() -> bytes:
    return secrets.token_urlsafe(32).encode()


def digest(token: bytes) -> str:
    return sha256(token).hexdigest()


def set_cookie(token: bytes, secure: bool) -> bytes:
    """The header that sets or renews the cookie; an empty token removes it."""
    life = LIFE_SECONDS if token else 0
    header = f"{NAME}={token.decode()}; Max-Age={life}; Path=/; HttpOnly; SameSite=Strict"
    return (f"{header}; Secure" if secure else header).encode()
