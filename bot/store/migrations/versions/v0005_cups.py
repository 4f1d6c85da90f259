"""Cups with their entrants, a match's place in its cup, and the board of titles."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

IS_OPEN = sa.text("status IN ('lobby', 'playing')")
NOT_SHOWN = sa.text("NOT shown")


def upgrade() -> None:
    op.create_table(
        "cups",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("pictures", sa.Boolean(), nullable=False),
        sa.Column("text_only", sa.Boolean(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("setup", sa.Text(), nullable=False),
        sa.Column("opener_id", sa.BigInteger()),
        sa.Column("official", sa.Boolean(), nullable=False),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("starts_at", sa.Double(), nullable=False),
        sa.Column("bouts", sa.Text(), nullable=False),
        sa.Column("practice", sa.Boolean(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.Column("cause", sa.Text()),
        sa.Column("member_id", sa.BigInteger()),
        sa.Column("ended_at", sa.Double()),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("posted_at", sa.Double()),
        sa.Column("edition", sa.Integer(), nullable=False),
        sa.Column("shown", sa.Boolean(), nullable=False),
    )
    op.create_index(
        "one_open_cup_a_channel", "cups", ["channel_id"], unique=True, sqlite_where=IS_OPEN, postgresql_where=IS_OPEN
    )
    op.create_index("cups_by_server", "cups", ["guild_id", "ended_at"])
    op.create_index("cups_to_show", "cups", ["id"], sqlite_where=NOT_SHOWN, postgresql_where=NOT_SHOWN)
    op.create_table(
        "entrants",
        sa.Column("cup_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("member_id", sa.BigInteger()),
        sa.Column("name", sa.Text()),
        sa.Column("username", sa.Text()),
    )
    op.create_index("entrants_by_member", "entrants", ["member_id"])
    op.add_column("matches", sa.Column("heat", sa.Text()))
    for name in ("titles", "finals"):
        op.add_column("standings", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
