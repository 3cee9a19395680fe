"""Taking in a match that was played on a device: the pool replays it, and the worker stores it."""

import json
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from ginrummy.language import _, one_of
from ginrummy.players.levels import LEVELS
from ginrummy.server.errors import TooLarge
from ginrummy.server.services.nesting import require_shallow
from ginrummy.server.store import matches, offline
from ginrummy.server.store.database import Database
from ginrummy.table.errors import Invalid, WrongMoment
from ginrummy.table.journal import Journal, replay
from ginrummy.table.records import Table

# Far beyond real play. They bound a replay, and what the coach is given to judge later.
MOST_HANDS = 500
MOST_MOVES = 500  # that stand in one hand, by both players
EARLIEST = datetime(2026, 1, 1, tzinfo=UTC).timestamp()  # no release wrote a journal before


class Checked(NamedTuple):
    played: offline.Played
    started_at: float  # both by the device's clock
    played_at: float


def check(text: bytes) -> Checked:
    """Read and replay a journal. It needs neither the database nor the engine."""
    try:
        journal: Journal = json.loads(text)
    except (RecursionError, ValueError):
        raise Invalid(_("The request is not valid JSON.")) from None
    if isinstance(journal, dict):
        require_shallow("terms", journal.get("terms"))  # a refusal quotes them
    played = offline.rows_of(journal, _within_limits(replay(journal)))
    if journal["level"] not in LEVELS:
        typed, names = f"{journal['level']!r:.40}", one_of(LEVELS)
        raise Invalid(_("Unknown level {typed}: choose from {names}.", typed=typed, names=names))
    if played.table.match.winner is None:
        raise Invalid(_("This match is not finished, so it cannot join your history yet."))
    return Checked(played, journal["started_at"], journal["played_at"])


def _within_limits(tables: Iterator[Table]) -> Iterator[Table]:
    for table in tables:
        match = table.match
        if match.number > MOST_HANDS:
            raise TooLarge(
                _("A match played offline may have at most {most} hands.", most=MOST_HANDS)
            )
        if len(match.hand.history) > MOST_MOVES:
            raise TooLarge(
                _(
                    "Hand {hand} is too long: one played offline may have at most {most} moves.",
                    hand=match.number,
                    most=MOST_MOVES,
                )
            )
        yield table


def keep(db: Database, asker: str, checked: Checked) -> bool:
    """Add it to the visitor's history. False if it is there already."""
    table = checked.played.table
    played_at = _plausible(checked.played_at, time.time())
    if offline.add(db, asker, checked.played, _plausible(checked.started_at, played_at), played_at):
        return True
    if (held := matches.load(db, asker, table.id)) is None:
        raise WrongMoment(_("This match's id is already in someone else's history."))
    if held.table != table:
        raise WrongMoment(_("Your history already has a different match with this one's id."))
    return False


def _plausible(claimed: float, latest: float) -> float:
    return float(claimed) if EARLIEST <= claimed <= latest else latest
