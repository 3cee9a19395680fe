"""Matches between friends."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("nonce_0", "nonce_1", "rematch"):
        op.add_column("matches", sa.Column(name, sa.Text))
    op.add_column("seats", sa.Column("name", sa.Text))
    op.add_column("seats", sa.Column("wins", sa.Integer))
    op.add_column("seats", sa.Column("present_until", sa.Double))
    op.add_column("seats", sa.Column("open", sa.Boolean))
    only = sa.text("open IS NOT NULL")
    op.create_index(
        "ix_seats_open", "seats", ["device", "started_at"], sqlite_where=only, postgresql_where=only
    )
    op.create_table(
        "invites",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("expires_at", sa.Double),
        *_one_for_each_match("invites"),
    )
    op.create_index("ix_invites_expires_at", "invites", ["expires_at"])
    op.create_table(
        "changes",
        sa.Column("number", sa.Integer, primary_key=True),
        *_one_for_each_match("changes"),
        sa.Column("tab", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    sides = ("winner", "loser")
    op.create_table(
        "wins",
        *(sa.Column(side, sa.Text, primary_key=True) for side in sides),
        sa.Column("matches", sa.Integer, nullable=False),
        *(
            sa.ForeignKeyConstraint([side], ["devices.id"], f"fk_wins_{side}", ondelete="CASCADE")
            for side in sides
        ),
    )
    op.create_index("ix_wins_loser", "wins", ["loser"])


def _one_for_each_match(table: str) -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("match", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["match"], ["matches.id"], f"fk_{table}_match", ondelete="CASCADE"),
        sa.UniqueConstraint("match", name=f"uq_{table}_match"),
    ]
