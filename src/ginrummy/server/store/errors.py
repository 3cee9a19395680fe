"""What to say when the database fails."""

from ginrummy.server.errors import Unavailable

_LOCKED = "The database is locked by another program"
_TROUBLES = (  # SQLite's result codes and PostgreSQL's SQLSTATEs, as messages may be translated
    (("SQLITE_BUSY", "55P03", "40P01"), _LOCKED),
    (("SQLITE_FULL", "53100"), "The database is full"),
    (("SQLITE_IOERR", "58030"), "The database cannot be written: its disk is full or failing"),
    (("SQLITE_READONLY", "25006"), "The database is read-only"),
)
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")
_DAMAGED = "The database is damaged: whoever runs this server must restore it from a backup."


class DatabaseDown(Unavailable):
    """Visitors get the kind of trouble. The driver's words, in `cause`, are for the operator."""

    def __init__(self, cause: str, code: str = "") -> None:
        known = (text for signs, text in _TROUBLES if code.startswith(signs))
        trouble = next(known, "The database is down")
        self.cause, self.code = cause, code
        self.locked = trouble == _LOCKED
        self.damaged = code.startswith(_DAMAGE)  # waiting will not mend it
        passing = f"{trouble}. Your match is safe; try again shortly."
        super().__init__(_DAMAGED if self.damaged else passing)
