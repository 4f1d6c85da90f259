"""A server may have its tables without pictures."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("servers", sa.Column("pictures", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("matches", sa.Column("text_only", sa.Boolean(), nullable=False, server_default=sa.false()))
