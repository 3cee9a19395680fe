"""What to say when the database fails."""

from ginrummy.language import N_, _
from ginrummy.server.errors import Unavailable

# SQLite's result codes and PostgreSQL's SQLSTATEs, as their messages may be translated.
_LOCKED = ("SQLITE_BUSY", "55P03", "40P01")
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")
_TROUBLES = {
    _LOCKED: N_("The database is locked by another program."),
    ("SQLITE_FULL", "53100"): N_("The database is full."),
    ("SQLITE_IOERR", "58030"): N_("The database cannot be written: its disk is full or failing."),
    ("SQLITE_READONLY", "25006"): N_("The database is read-only."),
    ("",): N_("The database is down."),
}


class DatabaseDown(Unavailable):
    """Visitors get the kind of trouble. The driver's words, in `cause`, are for the operator."""

    def __init__(self, cause: str, code: str = "") -> None:
        self.cause, self.code = cause, code
        self.locked = code.startswith(_LOCKED)
        self.damaged = code.startswith(_DAMAGE)  # waiting will not mend it
        trouble = next(text for codes, text in _TROUBLES.items() if code.startswith(codes))
        super().__init__(
            _("The database is damaged: whoever runs this server must restore it from a backup.")
            if self.damaged
            else " ".join([_(trouble), _("Your match is safe; try again shortly.")])
        )
