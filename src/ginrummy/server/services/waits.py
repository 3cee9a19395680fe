"""Waiting for a friend's move. A wait lives on the event loop, with no thread or connection."""

import asyncio
import logging
import random
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cachetools import LRUCache

from ginrummy.language import _
from ginrummy.server.errors import TooMany, Unavailable
from ginrummy.server.services.threads import Threads
from ginrummy.server.store import changes, friends, matches
from ginrummy.server.store.database import Database
from ginrummy.server.store.memory import REMEMBERED_MATCHES, Seated
from ginrummy.table.records import Pov

log = logging.getLogger(__name__)

WAIT_SECONDS = 25
# A seat counts as present for so long from a wait's start: it varies, so that seats which came
# together, as after a restart, do not all renew it together.
PRESENT_SECONDS = 45, 75
LEAVING_SECONDS = 5  # and for so long once the wait is dropped
MOST_FOR_A_SEAT, MOST_FOR_AN_ADDRESS = 10, 500
RECONNECT_SECONDS = 0.5


class Wait:
    """Until `seq` is above `after`, the friend's presence is not `present`, or time is up.

    A move from its own `tab` does not wake it, since the answer to that move shows as much.
    """

    def __init__(
        self, asker: str, match_id: str, after: int, present: bool | None, tab: str | None
    ) -> None:
        self.asker, self.match_id, self.tab = asker, match_id, tab
        self._after, self._present = after, present
        self.deadline = time.time() + WAIT_SECONDS
        self.woken = asyncio.Event()
        self.heard_change = self.ended = False

    def end(self) -> None:
        self.ended = True
        self.woken.set()

    def quiet_seconds(self, seated: Seated) -> float:
        """For how long only an announced change can bring news; 0 if there is some already."""
        now, theirs = time.time(), seated.friends[1 - seated.seat].present_until
        if seated.seq > self._after or self._present not in (None, now < theirs):
            return 0
        return max(0, (min(self.deadline, theirs) if self._present else self.deadline) - now)


class Waits:
    def __init__(self, db: Database, reads: Threads, writes: Threads, most: int) -> None:
        self._db, self._most = db, most
        self._read, self._write = reads.run, writes.run
        # The last look, by match and asker, until a change is heard of.
        self._unchanged = LRUCache[str, dict[str, Seated]](REMEMBERED_MATCHES)
        self._by_match: defaultdict[str, set[Wait]] = defaultdict(set)
        self._by_address: Counter[str | None] = Counter()
        self._count = 0
        self._wanted = threading.Event()
        self._listener: threading.Thread | None = None

    @contextmanager
    def open(self, wait: Wait, address: str | None) -> Iterator[None]:
        """A place among those waiting. The address None has no limit of its own."""
        match_id = wait.match_id
        self._check_room(wait.asker, match_id, address)
        self._listen()
        self._by_match[match_id].add(wait)
        self._by_address[address] += 1
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]
            self._by_match[match_id].remove(wait)
            if not self._by_match[match_id]:
                del self._by_match[match_id]
            if not self._count:
                self._wanted.clear()

    def _check_room(self, asker: str, match_id: str, address: str | None) -> None:
        if self._count >= self._most:
            raise Unavailable(_("Too many players are waiting on this server; try again shortly."))
        if address and self._by_address[address] >= MOST_FOR_AN_ADDRESS:
            raise TooMany(_("Too many players are waiting at your address; try again shortly."))
        if sum(w.asker == asker for w in self._by_match.get(match_id, ())) >= MOST_FOR_A_SEAT:
            raise TooMany(_("You are waiting for this match in too many tabs: close some."))

    async def until_change(self, wait: Wait) -> Pov | None:
        """It gives the match if it has had to load it anyway."""
        # Most waits begin as the last is answered, and so have nothing new to find.
        if seated := self._unchanged.get(wait.match_id, {}).get(wait.asker):
            await self._sleep(wait, seated)
        while not wait.ended:
            wait.woken.clear()  # before looking, so that no change slips in between
            wait.heard_change = False
            seated, news = await self._read(self._look, wait)
            if seated and seated.seq and not wait.heard_change:  # a link is withdrawn unannounced
                self._unchanged.setdefault(wait.match_id, {})[wait.asker] = seated
            if news or not seated:
                return news
            await self._sleep(wait, seated)
        return None

    def _look(self, wait: Wait) -> tuple[Seated | None, Pov | None]:
        """The seat, if it is in a match between friends; and the match, if the wait is over."""
        seated = matches.seated(self._db, wait.asker, wait.match_id)
        if seated is None or not seated.friends:
            return None, None
        if wait.quiet_seconds(seated):
            return seated, None
        news = matches.current(self._db, seated)
        return news and seated, news

    async def _sleep(self, wait: Wait, seated: Seated) -> None:
        if seated.friends[seated.seat].present_until < wait.deadline + LEAVING_SECONDS:
            await self._write(friends.stay, self._db, seated, random.uniform(*PRESENT_SECONDS))
        with suppress(TimeoutError):
            async with asyncio.timeout(wait.quiet_seconds(seated)):
                await wait.woken.wait()

    async def leave(self, wait: Wait) -> None:
        """The wait was dropped. Any other tab of that seat's is woken, and stays."""
        seated = await self._read(matches.seated, self._db, wait.asker, wait.match_id)
        if seated and seated.friends:
            await self._write(friends.stay, self._db, seated, LEAVING_SECONDS)

    def _listen(self) -> None:
        self._wanted.set()
        if self._listener is None:
            loop = asyncio.get_running_loop()
            self._listener = threading.Thread(target=self._relay, args=[loop], daemon=True)
            self._listener.start()

    def _relay(self, loop: asyncio.AbstractEventLoop) -> None:
        while self._wanted.wait() and not loop.is_closed():
            try:
                for notice in changes.listen(self._db, self._wanted):
                    if notice is None:
                        loop.call_soon_threadsafe(self._wake_all)
                    elif notice.match in self._by_match or notice.match in self._unchanged:
                        loop.call_soon_threadsafe(self._wake, *notice)
            except Unavailable:
                pass  # the health probe reports it
            except Exception:
                log.exception("Listening for friends' moves failed; it will start again.")
            time.sleep(RECONNECT_SECONDS)

    def _wake(self, match_id: str, tab: str = "") -> None:
        self._unchanged.pop(match_id, None)
        for wait in self._by_match.get(match_id, ()):
            wait.heard_change = True
            if wait.tab != tab:
                wait.woken.set()

    def _wake_all(self) -> None:
        for match_id in [*self._by_match, *self._unchanged]:
            self._wake(match_id)
