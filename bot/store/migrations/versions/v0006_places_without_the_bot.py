"""A table may stand where the bot is not, and a server may have the commands without the bot."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for name in ("personal", "tokens_only", "private"):
        op.add_column("matches", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("servers", sa.Column("used_at", sa.Double()))
