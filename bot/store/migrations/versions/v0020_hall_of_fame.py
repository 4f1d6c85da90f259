"""One table of titles, with the champions of past seasons and cups, and each server's latest month that has ended."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

INSERT = "INSERT INTO titles (guild_id, kind, board, number, member_id, name, username, place, decided_at) "
SEASONS = "SELECT guild_id, 'season', board, season, member_id, name, username, 1, NULL FROM champions"
CUPS = (
    "SELECT c.guild_id, 'cup', '', c.id, c.member_id, min(e.name), coalesce(min(e.username), ''), 1, c.ended_at"
    " FROM cups c JOIN entrants e ON e.cup_id = c.id AND e.member_id = c.member_id"
    " WHERE c.status = 'finished' AND NOT c.practice AND e.name IS NOT NULL"
    " GROUP BY c.guild_id, c.id, c.member_id, c.ended_at"
)


def upgrade() -> None:
    op.create_table(
        "titles",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("board", sa.Text(), primary_key=True),
        sa.Column("number", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("member_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer()),
        sa.Column("decided_at", sa.Double()),
    )
    op.create_index("titles_by_member", "titles", ["member_id"])
    op.execute(INSERT + SEASONS)
    op.execute(INSERT + CUPS)
    op.drop_table("champions")
    op.create_table(
        "ended_months",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("named_on", sa.Integer()),
    )
