"""One analysis of a hand from a seat, in place of a review and a judgement."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_SAME = "j.match = r.match AND j.hand = r.hand AND j.seat = r.seat"


def upgrade() -> None:
    op.create_table(
        "analyses",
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
        sa.Column("effort", sa.JSON),
        sa.Column("loss", sa.Double),
        sa.Column("luck", sa.Double),
        sa.Column("chances", sa.JSON),
        sa.PrimaryKeyConstraint("match", "hand", "seat", name="pk_analyses"),
        sa.ForeignKeyConstraint(
            ["match", "hand"],
            ["hands.match", "hands.number"],
            "fk_analyses_match",
            ondelete="CASCADE",
        ),
    )
    # No row has its effort, so each is an "earlier" engine's, to be worked out again when wanted.
    op.execute(
        f"""INSERT INTO analyses
        SELECT j.match, j.hand, j.seat, 'earlier', j.seq,
            j.finished, j.decisions, j.unaided, j.stake, j.mistakes, NULL, NULL, NULL, NULL
        FROM judgements j WHERE NOT EXISTS (SELECT 1 FROM reviews r WHERE {_SAME})"""
    )
    op.execute(
        f"""INSERT INTO analyses
        SELECT r.match, r.hand, r.seat, 'earlier',
            coalesce(j.seq, 0), true, r.decisions, coalesce(j.unaided, 0), coalesce(j.stake, 1),
            coalesce(j.mistakes, '[]'), NULL, r.loss, r.luck, r.chances
        FROM reviews r LEFT JOIN judgements j ON {_SAME} AND j.finished"""
    )
    op.drop_table("judgements")
    op.drop_table("reviews")
