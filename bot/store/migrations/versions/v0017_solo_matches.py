"""Each member's latest private match against a bot."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "solo_matches",
        sa.Column("member_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("match_id", sa.BigInteger(), nullable=False),
    )
    op.create_index("solo_matches_by_match", "solo_matches", ["match_id"])
