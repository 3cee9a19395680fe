"""Matches that were played on a device."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    # With a constant default, neither database rewrites the table.
    op.add_column(
        "matches", sa.Column("offline", sa.Boolean, nullable=False, server_default=sa.false())
    )
