"""Seats, stored terms and score sheets, takebacks, tallies, and deletion in slices."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_STANDARD = {
    "target": 100,
    "knock_limit": 10,
    "spades_double": False,
    "gin_bonus": 25,
    "undercut_bonus": 25,
    "big_gin_bonus": None,
    "box_bonus": 0,
    "game_bonus": 0,
    "shutout": "none",
    "next_dealer": "alternate",
    "games": 1,
}
_OKLAHOMA = _STANDARD | {"target": 150, "knock_limit": "upcard", "spades_double": True}
_ENDINGS = {  # for seat 0, where every visitor has sat so far
    "hands": "outcome IS NOT NULL",
    "gin": "outcome = 'gin' AND knocker = 0",
    "knock": "outcome = 'knock' AND knocker = 0",
    "undercut": "outcome = 'undercut' AND knocker = 1",
    "was_undercut": "outcome = 'undercut' AND knocker = 0",
    "wall": "outcome = 'wall'",
}


def upgrade() -> None:
    _extend_devices()
    _extend_matches()
    _create_seats()
    _create_tallies()
    _create_aids()
    _key_reviews_by_seat()
    _drop_replaced_columns()
    op.rename_table("ballast", "probes")


def _extend_devices() -> None:
    op.add_column("devices", sa.Column("cookie", sa.Text))
    op.add_column("devices", sa.Column("latest", sa.Text))
    op.execute(
        """UPDATE devices SET cookie = id, latest = (
            SELECT id FROM matches WHERE device = devices.id AND practice IS NULL
            ORDER BY played_at DESC LIMIT 1)"""
    )
    op.create_index("ix_devices_cookie", "devices", ["cookie"], unique=True)


def _sheet(table: str, match: str, before: str) -> str:
    """SQL for a row's sheet. Points that no hand accounts for, as in practice, are one box."""

    def boxes(seat: int, score: str) -> str:
        return f"""(SELECT CASE WHEN count(*) = 0 AND {table}.{score} > 0 THEN 1 ELSE count(*) END
            FROM hands AS won WHERE won.match = {match} AND won.winner = {seat} AND {before})"""

    parts = ("your_score", "computer_score", boxes(0, "your_score"), boxes(1, "computer_score"))
    return " || ' ' || ".join(parts)


def _extend_matches() -> None:
    for name in ("kind", "terms", "sheet"):
        op.add_column("matches", sa.Column(name, sa.Text))
    op.add_column("matches", sa.Column("takebacks", sa.Integer))
    fill = f"""UPDATE matches SET
        kind = CASE WHEN practice IS NULL THEN 'computer' ELSE 'practice' END,
        terms = CASE rules WHEN 'standard' THEN :standard WHEN 'oklahoma' THEN :oklahoma END,
        sheet = {_sheet("matches", "matches.id", "true")},
        takebacks = 0"""
    standard, oklahoma = (
        json.dumps(terms, sort_keys=True, separators=(",", ":")) for terms in (_STANDARD, _OKLAHOMA)
    )
    op.execute(sa.text(fill).bindparams(standard=standard, oklahoma=oklahoma))

    op.add_column("hands", sa.Column("sheet", sa.Text))
    sheet = _sheet("hands", "hands.match", "won.number < hands.number")
    op.execute(f"UPDATE hands SET sheet = {sheet}")


def _create_seats() -> None:
    op.create_table(
        "seats",
        sa.Column("match", sa.Text, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("device", sa.Text),
        sa.Column("level", sa.Text),
        sa.Column("counted", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("match", "seat", name="pk_seats"),
        sa.ForeignKeyConstraint(["match"], ["matches.id"], "fk_seats_match", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["device"], ["devices.id"], "fk_seats_device", ondelete="SET NULL"),
        sqlite_with_rowid=False,
    )
    op.execute(
        """INSERT INTO seats
        SELECT id, 0, device, NULL, practice IS NULL AND seq > 0, started_at FROM matches
        UNION ALL SELECT id, 1, NULL, level, false, started_at FROM matches"""
    )
    op.create_index("ix_seats_device", "seats", ["device", "counted", "started_at", "match"])


def _create_tallies() -> None:
    counts = ("matches", "won", "lost", "won_with_help", *_ENDINGS)
    op.create_table(
        "tallies",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("device", "terms", "opponent")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in counts),
        sa.PrimaryKeyConstraint("device", "terms", "opponent", name="pk_tallies"),
        sa.ForeignKeyConstraint(
            ["device"], ["devices.id"], "fk_tallies_device", ondelete="CASCADE"
        ),
    )
    # Every counted match has a hand 1, and so counts once.
    match = ["number = 1", *(f"number = 1 AND matches.winner = {seat}" for seat in (0, 1))]
    match.append("number = 1 AND matches.winner = 0 AND hinted")
    sums = (f"sum(CASE WHEN {test} THEN 1 ELSE 0 END)" for test in (*match, *_ENDINGS.values()))
    op.execute(
        f"""INSERT INTO tallies SELECT device, terms, level, {", ".join(sums)}
        FROM matches JOIN hands ON hands.match = matches.id
        WHERE practice IS NULL AND seq > 0 GROUP BY device, terms, level"""
    )


def _create_aids() -> None:
    op.create_table(
        "aids",
        sa.Column("match", sa.Text, nullable=False),
        sa.Column("hand", sa.Integer, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("match", "hand", "step", "kind", name="pk_aids"),
        sa.ForeignKeyConstraint(
            ["match", "hand"], ["hands.match", "hands.number"], "fk_aids_match", ondelete="CASCADE"
        ),
    )
    op.execute(
        """INSERT INTO aids SELECT matches.id, number, -1, 'hint'
        FROM matches JOIN hands ON hands.match = matches.id WHERE hinted"""
    )


def _key_reviews_by_seat() -> None:
    op.add_column("reviews", sa.Column("seat", sa.Integer, nullable=False, server_default="0"))
    with op.batch_alter_table("reviews") as reviews:
        reviews.alter_column("seat", server_default=None)
        reviews.drop_constraint("pk_reviews", type_="primary")
        reviews.create_primary_key("pk_reviews", ["match", "hand", "seat"])


def _drop_replaced_columns() -> None:
    op.drop_index("ix_matches_device", "matches")
    with op.batch_alter_table("matches") as matches:
        matches.drop_constraint("fk_matches_device", type_="foreignkey")
        for name in ("device", "level", "started_at", "rules", "winner"):
            matches.drop_column(name)
        for name in ("your_score", "computer_score"):
            matches.drop_column(name)
        for name in ("kind", "terms", "sheet", "takebacks"):
            matches.alter_column(name, nullable=False)
    with op.batch_alter_table("hands") as hands:
        for name in ("your_score", "computer_score"):
            hands.drop_column(name)
        hands.alter_column("sheet", nullable=False)
