"""The tables. A change here needs a migration; a test holds the two equal.

Times are seconds since 1970. Seats are 0 and 1. `table.notation` has the formats of text columns.
"""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

_KEYED = text("recovery_key IS NOT NULL")

# A device is a browser with a cookie. A visitor is the devices that a code or a key has joined.
devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    # Its SHA-256. Null once the visitor is deleted, until all their rows have been removed.
    Column("cookie", Text, index=True, unique=True),
    Column("visitor", Text, nullable=False, index=True),
    Column("seen_at", Double, nullable=False),  # its last new match, puzzle or transfer
    Column("latest", Text),  # of its matches but practice, the one last dealt or played
    Column("first_seen_at", Double),  # null if that was before release 1.2
    Column("recovery_key", Text),  # the SHA-256 of one that was made here and still holds
    Column("key_made_at", Double),
    Column("settings", Text),  # a JSON object, on one of a visitor's devices at most
    Index(None, "recovery_key", sqlite_where=_KEYED, postgresql_where=_KEYED),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("terms", Text, nullable=False),
    Column("commitment", Text, unique=True),  # the one that the client sent, to spot a resend
    Column("practice", JSON(none_as_null=True)),  # the hand that this one copies
    Column("seq", Integer, nullable=False),  # how many times visitors have changed it
    Column("hand", Integer, nullable=False),  # the current hand's number; 0 until a friend joins
    Column("sheet", Text, nullable=False),  # the scores now
    Column("hinted", Boolean, nullable=False),
    Column("takebacks", Integer, nullable=False),
    Column("played_at", Double, nullable=False),
    Column("nonce_0", Text),  # by seat: a friend's for the next deal, once they are ready for it
    Column("nonce_1", Text),
    Column("rematch", Text),  # its id
    Column("called_off", Text),  # of a rematch: "decline" or "withdraw", and the seat that did
    Column("restored_at", Double),  # when a restore last replaced its seeds
    Column("restored_hand", Integer),  # the first hand that got a new one
    Column("offline", Boolean, nullable=False, server_default=false()),  # played on a device
)

_OPEN = text("open IS NOT NULL")

# Two for each match. In each sits a device or a level, or nobody yet or any more.
seats = Table(
    "seats",
    metadata,
    Column("match", Text, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("device", Text, ForeignKey("devices.id", ondelete="SET NULL")),
    Column("level", Text),
    # In history and statistics: from the first move on, and never in practice.
    Column("counted", Boolean, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("name", Text),  # this and the rest: only between friends
    Column("wins", Integer),  # matches won against the other, before this one
    Column("present_until", Double),
    Column("open", Boolean),  # true while there is something left to do or to see
    Index(None, "device", "counted", "started_at", "match"),
    Index("ix_seats_open", "device", "started_at", sqlite_where=_OPEN, postgresql_where=_OPEN),
    sqlite_with_rowid=False,
)

# The link to a match between friends.
invites = Table(
    "invites",
    metadata,
    Column("token", Text, primary_key=True),
    Column(
        "match", Text, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, unique=True
    ),
    Column("seed", Text, nullable=False),  # for the first hand
    Column("expires_at", Double, index=True),  # null once someone has joined
)

# How many matches one device has won against another.
wins = Table(
    "wins",
    metadata,
    Column("winner", Text, ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "loser", Text, ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True, index=True
    ),
    Column("matches", Integer, nullable=False),
)

# The order in which matches between friends last changed. SQLite's workers poll it.
changes = Table(
    "changes",
    metadata,
    Column("number", Integer, primary_key=True),
    Column(
        "match", Text, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, unique=True
    ),
    Column("tab", Text, nullable=False),
    sqlite_autoincrement=True,
)

# A deal, with all that earlier hands left behind, so that it can be replayed by itself.
hands = Table(
    "hands",
    metadata,
    Column("match", Text, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("seed", Text),  # null if the deck was not shuffled here
    Column("nonce", Text, nullable=False),
    Column("next_seed", Text),  # null in practice, and offline
    Column("deck", Text, nullable=False),
    Column("dealer", Integer, nullable=False),
    Column("sheet", Text, nullable=False),  # the scores before this hand
    Column("habits", JSON, nullable=False),
    Column("outcome", Text),  # this and the rest: null while the hand is in play
    Column("knocker", Integer),
    Column("winner", Integer),
    Column("points", Integer),
)

# Append-only. A row is a deal or a visitor's move, with the computer's answer; or a takeback.
moves = Table(
    "moves",
    metadata,
    Column("match", Text, primary_key=True),
    Column("hand", Integer, primary_key=True, autoincrement=False),
    Column("seq", Integer, primary_key=True, autoincrement=False),  # the match's, afterwards
    Column("played", Text, nullable=False),
    ForeignKeyConstraint(["match", "hand"], ["hands.match", "hands.number"], ondelete="CASCADE"),
    sqlite_with_rowid=False,
)

# The decisions that a visitor had help with. Step -1 is any in the hand: 1.0.0 did not note which.
aids = Table(
    "aids",
    metadata,
    Column("match", Text, primary_key=True),
    Column("hand", Integer, primary_key=True, autoincrement=False),
    Column("step", Integer, primary_key=True, autoincrement=False),  # the actions before it
    Column("kind", Text, primary_key=True),  # "hint" or "takeback"
    ForeignKeyConstraint(["match", "hand"], ["hands.match", "hands.number"], ondelete="CASCADE"),
)

# Running counts over a device's counted matches, so that progress need not read them all.
tallies = Table(
    "tallies",
    metadata,
    Column("device", Text, ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
    Column("terms", Text, primary_key=True),
    Column("opponent", Text, primary_key=True),  # a level, or "friend"
    *(Column(name, Integer, nullable=False) for name in ("matches", "won", "lost", "hands")),
    Column("won_with_help", Integer, nullable=False),  # of those won: with a hint or a takeback
    *(
        Column(ending, Integer, nullable=False)
        for ending in ("gin", "knock", "undercut", "was_undercut", "wall")
    ),
)

# What the coach made of a seat's play in a hand that is finished or was left. It holds no words,
# and a new engine works it out again.
analyses = Table(
    "analyses",
    metadata,
    Column("match", Text, primary_key=True),
    Column("hand", Integer, primary_key=True, autoincrement=False),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("engine", Text, nullable=False),
    Column("seq", Integer, nullable=False),  # the match's, when the hand was analysed
    Column("finished", Boolean, nullable=False),
    Column("decisions", Integer, nullable=False),
    Column("unaided", Integer, nullable=False),
    Column("stake", Double, nullable=False),
    Column("mistakes", JSON, nullable=False),  # each is [step, kind, loss, aided]
    Column("effort", JSON(none_as_null=True)),  # coach.effort's; null from release 1.1.0
    Column("loss", Double),  # this and the rest: null until the hand is reviewed
    Column("luck", Double),
    Column("chances", JSON(none_as_null=True)),
    ForeignKeyConstraint(["match", "hand"], ["hands.match", "hands.number"], ondelete="CASCADE"),
)

# First answers. Each keeps its position, so that it outlives the library that it came from.
puzzle_answers = Table(
    "puzzle_answers",
    metadata,
    Column("device", Text, ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
    *(Column(name, Text, primary_key=True) for name in ("source", "occasion", "puzzle")),
    *(Column(name, Text, nullable=False) for name in ("position", "theme", "move")),
    Column("solved", Boolean, nullable=False),
    Column("answered_at", Double, nullable=False),
    Index("ix_puzzle_answers_puzzle", "device", "puzzle"),
    Index("ix_puzzle_answers_answered_at", "device", "answered_at"),
)

# A visitor's mistakes that have been looked at for a puzzle, and when each is next due.
own_puzzles = Table(
    "own_puzzles",
    metadata,
    Column("device", Text, ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
    Column("match", Text, primary_key=True),
    Column("hand", Integer, primary_key=True, autoincrement=False),
    Column("theme", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("played", "puzzle", "position")),
    *(Column(name, Integer, nullable=False) for name in ("step", "misses")),
    Column("due_at", Double),
    Index("ix_own_puzzles_puzzle", "device", "puzzle"),
    Index("ix_own_puzzles_due_at", "device", "due_at"),
)

# A link at which anyone can see one finished hand, from one seat.
shares = Table(
    "shares",
    metadata,
    Column("token", Text, primary_key=True),
    Column("device", Text, ForeignKey("devices.id", ondelete="CASCADE"), nullable=False),
    Column("shared_at", Double, nullable=False),
    Column("match", Text, nullable=False),
    Column("hand", Integer, nullable=False),
    Column("seat", Integer, nullable=False),
    UniqueConstraint("match", "hand", "seat"),
    ForeignKeyConstraint(["match", "hand"], ["hands.match", "hands.number"], ondelete="CASCADE"),
    Index(None, "device", "shared_at"),
)

# Seeds that have been promised for a first hand and not used yet.
commitments = Table(
    "commitments",
    metadata,
    Column("commitment", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
)

transfer_codes = Table(
    "transfer_codes",
    metadata,
    Column("digest", Text, primary_key=True),
    Column(
        "device", Text, ForeignKey("devices.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("expires_at", Double, nullable=False),
)

# Written and emptied by the health probe, to see whether a full disk has room again.
probes = Table("probes", metadata, Column("filler", Text, nullable=False))
