"""Whom a message pinged, so that its edits keep the mentions, and who has lately challenged whom."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("matches", sa.Column("pinged_in", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("cups", sa.Column("pinged_role_id", sa.BigInteger()))
    op.create_table(
        "invitations",
        sa.Column("member_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("match_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("opener_id", sa.BigInteger()),
        sa.Column("declined", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("until", sa.Double(), nullable=False),
    )
