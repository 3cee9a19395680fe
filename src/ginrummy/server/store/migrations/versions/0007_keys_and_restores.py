"""Recovery keys, settings, rematches that are called off, and restores."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in ("recovery_key", "settings"):
        op.add_column("devices", sa.Column(name, sa.Text))
    for name in ("first_seen_at", "key_made_at"):
        op.add_column("devices", sa.Column(name, sa.Double))
    only = sa.text("recovery_key IS NOT NULL")
    op.create_index(
        "ix_devices_recovery_key",
        "devices",
        ["recovery_key"],
        sqlite_where=only,
        postgresql_where=only,
    )
    op.add_column("matches", sa.Column("called_off", sa.Text))
    op.add_column("matches", sa.Column("restored_at", sa.Double))
    op.add_column("matches", sa.Column("restored_hand", sa.Integer))
    # A request for a rematch now stays listed until it is answered.
    op.execute(
        """UPDATE seats SET open = true WHERE device IS NOT NULL AND match IN (
            SELECT id FROM matches WHERE seq > 0 AND (nonce_0 IS NULL) <> (nonce_1 IS NULL))"""
    )
