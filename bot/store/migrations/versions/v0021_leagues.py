"""Each server's league: its schedule, its entries, and its latest players and duels."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def key(name: str, kind: type[sa.Integer] = sa.BigInteger) -> sa.Column[Any]:
    return sa.Column(name, kind(), primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "league_schedules",
        key("guild_id"),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("minute", sa.Integer(), nullable=False),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.Column("next_at", sa.Double(), nullable=False),
        sa.Column("opened_at", sa.Double()),
        sa.Column("announced_in", sa.BigInteger()),
        sa.Column("idle_days", sa.Integer(), nullable=False),
        sa.Column("round_began_at", sa.Double()),
        sa.Column("notice", sa.Text()),
        sa.Column("notice_at", sa.Double(), nullable=False),
        sa.Column("tried_at", sa.Double()),
    )
    op.create_table(
        "league_entries",
        key("guild_id"),
        key("member_id"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("active_at", sa.Double(), nullable=False),
    )
    op.create_index("league_entries_by_member", "league_entries", ["member_id"])
    op.create_table(
        "leagues",
        key("guild_id"),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("delayed", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "league_players",
        key("guild_id"),
        key("number", sa.Integer),
        sa.Column("member_id", sa.BigInteger()),
        sa.Column("name", sa.Text()),
        sa.Column("username", sa.Text()),
        sa.Column("division", sa.Integer(), nullable=False),
        sa.Column("came_from", sa.Integer()),
        sa.Column("chose_in", sa.Integer(), nullable=False),
        sa.Column("missed", sa.Integer(), nullable=False),
        sa.Column("out_in", sa.Integer()),
        sa.Column("place_before", sa.Integer(), nullable=False),
    )
    op.create_index("league_players_by_member", "league_players", ["member_id"])
    op.create_table(
        "league_duels",
        key("guild_id"),
        key("match_id"),
        sa.Column("first_player", sa.Integer(), nullable=False),
        sa.Column("second_player", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("first_holds", sa.Integer(), nullable=False),
        sa.Column("second_holds", sa.Integer(), nullable=False),
        sa.Column("swing", sa.Integer(), nullable=False),
        sa.Column("result", sa.Text()),
    )
