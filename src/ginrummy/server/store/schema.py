"""The tables. A change here needs a migration; a test holds the two equal.

Times are seconds since 1970. Seats are 0 (the visitor) and 1 (the computer).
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
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# A device is a cookie. A visitor is the devices that a transfer code has joined.
devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),  # the cookie's SHA-256
    Column("visitor", Text, nullable=False, index=True),
    Column("seen_at", Double, nullable=False),  # its last new match or transfer
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("device", Text, ForeignKey("devices.id", ondelete="CASCADE"), nullable=False),
    Column("rules", Text, nullable=False),
    Column("level", Text, nullable=False),
    Column("commitment", Text, unique=True),  # the one that the client sent, to spot a resend
    Column("practice", JSON(none_as_null=True)),  # the hand that this one copies
    Column("seq", Integer, nullable=False),  # how many moves the visitor has made
    Column("hand", Integer, nullable=False),  # the current hand's number
    Column("your_score", Integer, nullable=False),
    Column("computer_score", Integer, nullable=False),
    Column("winner", Integer),
    Column("hinted", Boolean, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("played_at", Double, nullable=False),
    Index(None, "device", "started_at"),
)

# A deal, with all that earlier hands left behind, so that it can be replayed by itself.
hands = Table(
    "hands",
    metadata,
    Column("match", Text, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("seed", Text),  # null if the deck was not shuffled here
    Column("nonce", Text, nullable=False),
    Column("next_seed", Text),  # null in practice
    Column("deck", Text, nullable=False),
    Column("dealer", Integer, nullable=False),
    Column("your_score", Integer, nullable=False),  # before this hand
    Column("computer_score", Integer, nullable=False),
    Column("habits", JSON, nullable=False),
    Column("outcome", Text),  # this and the rest: null while the hand is in play
    Column("knocker", Integer),
    Column("winner", Integer),
    Column("points", Integer),
)

# Append-only. A row is one move by the visitor, or a deal, with the computer's answer.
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

# What the coach made of a finished hand. It can be worked out again, and is for a new engine.
reviews = Table(
    "reviews",
    metadata,
    Column("match", Text, primary_key=True),
    Column("hand", Integer, primary_key=True, autoincrement=False),
    Column("engine", Text, nullable=False),
    Column("decisions", Integer, nullable=False),
    Column("loss", Double, nullable=False),
    Column("luck", Double, nullable=False),
    Column("chances", JSON, nullable=False),
    ForeignKeyConstraint(["match", "hand"], ["hands.match", "hands.number"], ondelete="CASCADE"),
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
ballast = Table("ballast", metadata, Column("filler", Text, nullable=False))
