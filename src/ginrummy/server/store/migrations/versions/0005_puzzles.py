"""Answers to puzzles, and puzzles from a visitor's own mistakes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _create(
        "puzzle_answers",
        ["source", "occasion", "puzzle"],
        texts=["source", "occasion", "puzzle", "position", "theme", "move"],
        others=[
            sa.Column("solved", sa.Boolean, nullable=False),
            sa.Column("answered_at", sa.Double, nullable=False),
        ],
        indexed=["puzzle", "answered_at"],
    )
    _create(
        "own_puzzles",
        ["match", "hand", "theme"],
        texts=["match", "theme", "played", "puzzle", "position"],
        others=[
            *(sa.Column(name, sa.Integer, nullable=False) for name in ("hand", "step", "misses")),
            sa.Column("due_at", sa.Double),
        ],
        indexed=["puzzle", "due_at"],
    )


def _create(
    table: str, key: list[str], texts: list[str], others: list[sa.Column[Any]], indexed: list[str]
) -> None:
    """A table whose rows belong to a device."""
    op.create_table(
        table,
        *(sa.Column(name, sa.Text, nullable=False) for name in ("device", *texts)),
        *others,
        sa.PrimaryKeyConstraint("device", *key, name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["device"], ["devices.id"], name=f"fk_{table}_device", ondelete="CASCADE"
        ),
    )
    for column in indexed:
        op.create_index(f"ix_{table}_{column}", table, ["device", column])
