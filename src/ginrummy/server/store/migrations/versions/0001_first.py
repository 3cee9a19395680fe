"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.types import TypeEngine

revision = "0001"
down_revision = None


def _required(kind: type[TypeEngine[Any]], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: type[TypeEngine[Any]], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _owner(table: str, columns: list[str], owner: list[str]) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(columns, owner, f"fk_{table}_{columns[0]}", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "devices",
        *_required(sa.Text, "id", "visitor"),
        *_required(sa.Double, "seen_at"),
        sa.PrimaryKeyConstraint("id", name="pk_devices"),
    )
    op.create_index("ix_devices_visitor", "devices", ["visitor"])
    op.create_table(
        "matches",
        *_required(sa.Text, "id", "device", "rules", "level"),
        *_optional(sa.Text, "commitment"),
        *_optional(sa.JSON, "practice"),
        *_required(sa.Integer, "seq", "hand", "your_score", "computer_score"),
        *_optional(sa.Integer, "winner"),
        *_required(sa.Boolean, "hinted"),
        *_required(sa.Double, "started_at", "played_at"),
        sa.PrimaryKeyConstraint("id", name="pk_matches"),
        sa.UniqueConstraint("commitment", name="uq_matches_commitment"),
        _owner("matches", ["device"], ["devices.id"]),
    )
    op.create_index("ix_matches_device", "matches", ["device", "started_at"])
    op.create_table(
        "hands",
        *_required(sa.Text, "match", "nonce", "deck"),
        *_required(sa.Integer, "number", "dealer", "your_score", "computer_score"),
        *_required(sa.JSON, "habits"),
        *_optional(sa.Text, "seed", "next_seed", "outcome"),
        *_optional(sa.Integer, "knocker", "winner", "points"),
        sa.PrimaryKeyConstraint("match", "number", name="pk_hands"),
        _owner("hands", ["match"], ["matches.id"]),
    )
    op.create_table(
        "moves",
        *_required(sa.Text, "match"),
        *_required(sa.Integer, "hand", "seq"),
        *_required(sa.Text, "played"),
        sa.PrimaryKeyConstraint("match", "hand", "seq", name="pk_moves"),
        _owner("moves", ["match", "hand"], ["hands.match", "hands.number"]),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "reviews",
        *_required(sa.Text, "match", "engine"),
        *_required(sa.Integer, "hand", "decisions"),
        *_required(sa.Double, "loss", "luck"),
        *_required(sa.JSON, "chances"),
        sa.PrimaryKeyConstraint("match", "hand", name="pk_reviews"),
        _owner("reviews", ["match", "hand"], ["hands.match", "hands.number"]),
    )
    op.create_table(
        "commitments",
        *_required(sa.Text, "commitment", "seed"),
        *_required(sa.Double, "expires_at"),
        sa.PrimaryKeyConstraint("commitment", name="pk_commitments"),
    )
    op.create_table(
        "transfer_codes",
        *_required(sa.Text, "digest", "device"),
        *_required(sa.Double, "expires_at"),
        sa.PrimaryKeyConstraint("digest", name="pk_transfer_codes"),
        _owner("transfer_codes", ["device"], ["devices.id"]),
    )
    op.create_index("ix_transfer_codes_device", "transfer_codes", ["device"])
    op.create_table("ballast", *_required(sa.Text, "filler"))
