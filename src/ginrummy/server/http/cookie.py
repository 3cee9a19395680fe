"""The visitor's cookie: a random token, of which only the hash is ever stored.

A browser may withhold its cookie for a while, and shares it among all the ports of a host. So each
token has a cookie of its own name, with the port in it: a new one overwrites no other, and a server
removes only its own. A browser that shows several tokens is one visitor. A program, which may well
swap tokens on purpose, has just the one plain cookie.
"""

import re
import secrets
from hashlib import sha256

PLAIN = "ginrummy"  # the name that programs know, and that browsers got before release 1.2
LIFE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow
MOST_TOKENS = 8  # joined at once; the rest wait for a later request
# Only this very host can set such a cookie, and only over https, where alone it comes back.
_GUARDED = "__Host-"
_COOKIE = re.compile(
    rf"(?:^|; *)({PLAIN}|(?:{_GUARDED})?{PLAIN}-\d*-[0-9a-f]{{8}})=([\w-]{{43}}) *(?=;|$)", re.ASCII
)


def digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Cookies:
    """Those of ours that came with a request, and what to set in answer."""

    def __init__(self, headers: dict[bytes, bytes], secure: bool) -> None:
        self._sent: list[tuple[str, str]] = _COOKIE.findall(
            headers.get(b"cookie", b"").decode("latin-1")
        )
        port = headers.get(b"host", b"").rpartition(b":")[2]
        self._prefix = f"{PLAIN}-{port.decode() if port.isdigit() else ''}-"
        signs = b"origin" in headers, b"Mozilla/" in headers.get(b"user-agent", b"")
        self._browser, self._program = all(signs), not any(signs)  # a browser's GET is neither
        self.needs_https = secure and headers.get(b"origin", b"").startswith(b"http:")
        guarded = {token for name, token in self._sent if name.startswith(_GUARDED)}
        self._secure = secure or bool(guarded)
        if self._program and (plain := [cookie for cookie in self._sent if cookie[0] == PLAIN]):
            self._sent, guarded = plain[:1], set()
        tokens = list(dict.fromkeys(token for _, token in self._sent))
        self.tokens = [token for token in tokens if token in guarded or not guarded][:MOST_TOKENS]
        # Beside a guarded one, these may have been planted by a site under the same domain.
        self.doubtful = [token for token in tokens if guarded and token not in guarded]
        del self.doubtful[MOST_TOKENS:]

    @property
    def sent(self) -> bool:
        return bool(self._sent)

    @property
    def withheld(self) -> bool:
        """Whether a browser has sent none."""
        return self._browser and not self._sent

    def mint(self) -> None:
        self.tokens = [secrets.token_urlsafe(32)]

    def renewal(self) -> list[bytes]:
        """Headers that keep the first token, and drop this server's cookies for the others."""
        if not self.tokens:
            return []
        token = self.tokens[0]
        own = f"{_GUARDED if self._secure else ''}{self._prefix}{digest(token)[:8]}"
        plain = (PLAIN, token) in self._sent or not (self._sent or self._browser)
        kept = [self._header(PLAIN, token)] if plain else []
        if plain and self._program:
            return kept
        spent = [name for name in self._own(self.tokens) if name != own]
        return [*kept, self._header(own, token), *map(self._header, spent)]

    def removal(self) -> list[bytes]:
        """In a browser the plain one stays: it may be all that leads to another port's history."""
        return [*map(self._header, self._own(self.tokens) + ([] if self._browser else [PLAIN]))]

    def _own(self, tokens: list[str]) -> list[str]:
        names = (name for name, token in self._sent if token in tokens)
        return [name for name in names if name.removeprefix(_GUARDED).startswith(self._prefix)]

    def _header(self, name: str, token: str = "") -> bytes:
        life = LIFE_SECONDS if token else 0
        header = f"{name}={token}; Max-Age={life}; Path=/; HttpOnly; SameSite=Strict"
        return (f"{header}; Secure" if self._secure else header).encode()
