"""A match keeps its choices, and the boards keep ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("matches", sa.Column("choices", sa.Text(), nullable=False, server_default="[]"))
    for name in ("rating", "rating_change"):
        op.add_column("results", sa.Column(name, sa.Integer()))
    for name in ("tactics_matches", "tactics_wins", "rating", "rated_matches", "opponents"):
        op.add_column("standings", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    for name in ("skill", "uncertainty"):
        op.add_column("standings", sa.Column(name, sa.Double(), nullable=False, server_default="0"))
