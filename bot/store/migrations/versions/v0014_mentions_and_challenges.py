"""Whom a message pinged, so that its edits keep the mentions."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("matches", sa.Column("pinged_in", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("cups", sa.Column("pinged_role_id", sa.BigInteger()))
