"""The members whom a server has excluded, and the seats and picks that they had meanwhile."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.create_table(
        "exclusions",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("member_id", sa.BigInteger(), primary_key=True, autoincrement=False),
    )
    for table in ("seats", "picks"):
        op.add_column(table, sa.Column("excluded", sa.Boolean(), nullable=False, server_default=sa.false()))
