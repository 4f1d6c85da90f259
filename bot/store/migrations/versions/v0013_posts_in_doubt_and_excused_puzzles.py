"""A daily post that may have gone out, puzzles that the bot was down for, and those that outlast a change of zone."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("daily_posts", sa.Column("tried_day", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("daily_posts", sa.Column("tried_at", sa.Double(), nullable=False, server_default="0"))
    op.create_table(
        "judged_puzzles",
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("excused", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "kept_puzzles",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("until", sa.Double(), nullable=False),
    )
