"""Replacing a restored database's seeds, which players may have been shown since its backup."""

from collections.abc import Callable

from sqlalchemy import delete, select, update

from ginrummy.server.store import log, tallies
from ginrummy.server.store.database import Database
from ginrummy.server.store.matches import standing
from ginrummy.server.store.schema import commitments, hands, invites, matches
from ginrummy.table.records import MatchKind, Table

Renew = Callable[[Table], Table | None]


def replace_seeds(db: Database, now: float, new_seed: Callable[[], str], renew: Renew) -> int:
    """All in one transaction. `renew` gives a match as it is to be, or None to leave it.

    Returns how many hands were dealt again.
    """
    again = 0
    with db.writing() as connection:
        db.lock(connection)
        connection.execute(delete(commitments))
        unused = select(invites.c.match).where(invites.c.expires_at.is_not(None))
        for match_id in connection.scalars(unused).all():
            connection.execute(update(invites).filter_by(match=match_id).values(seed=new_seed()))
            marked = update(matches).filter_by(id=match_id)
            connection.execute(marked.values(restored_at=now, restored_hand=1))
        dealt = select(matches.c.id).where(matches.c.kind != MatchKind.PRACTICE.value)
        for match_id in connection.scalars(dealt).all():
            before = log.replay_current(connection, match_id)
            if before is None or (after := renew(before)) is None or after.restored is None:
                continue
            marks = {"restored_at": after.restored.at, "restored_hand": after.restored.hand}
            row = standing(after) | marks
            del row["played_at"]  # nobody has played
            connection.execute(update(matches).filter_by(id=match_id).values(row))
            this = {"match": match_id, "number": before.match.number}
            if after.match.hand is before.match.hand:
                seeded = update(hands).filter_by(**this).values(next_seed=after.secrets.next_seed)
                connection.execute(seeded)
                continue
            connection.execute(delete(hands).filter_by(**this))  # with its moves and aids
            log.append(connection, None, after)
            again += 1
            if before.seq:  # the computer may have ended the hand with its first move
                tallies.count(connection, before, after)
    return again
