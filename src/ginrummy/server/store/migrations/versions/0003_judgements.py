"""Each seat's mistakes in a hand, for the rating and the leaks."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "judgements",
        sa.Column("match", sa.Text, nullable=False),
        sa.Column("hand", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("engine", sa.Text, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("unaided", sa.Integer, nullable=False),
        sa.Column("stake", sa.Double, nullable=False),
        sa.Column("mistakes", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("match", "hand", "seat", name="pk_judgements"),
        sa.ForeignKeyConstraint(
            ["match", "hand"],
            ["hands.match", "hands.number"],
            "fk_judgements_match",
            ondelete="CASCADE",
        ),
    )
