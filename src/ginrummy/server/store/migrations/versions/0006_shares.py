"""Links to finished hands."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    hand = ["hands.match", "hands.number"]
    op.create_table(
        "shares",
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("shared_at", sa.Double, nullable=False),
        sa.Column("match", sa.Text, nullable=False),
        sa.Column("hand", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.UniqueConstraint("match", "hand", "seat", name="uq_shares_match"),
        sa.PrimaryKeyConstraint("token", name="pk_shares"),
        sa.ForeignKeyConstraint(["device"], ["devices.id"], "fk_shares_device", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["match", "hand"], hand, "fk_shares_match", ondelete="CASCADE"),
    )
    op.create_index("ix_shares_device", "shares", ["device", "shared_at"])
