"""Who owns a match is stored apart from how it waits."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("matches", sa.Column("owner_kind", sa.Text(), nullable=False, server_default="table"))
    op.execute(
        "UPDATE matches SET owner_kind = CASE WHEN duel IS NULL THEN 'heat' ELSE 'duel' END"
        " WHERE duel IS NOT NULL OR heat IS NOT NULL"
    )
    op.alter_column("matches", "heat", new_column_name="owner")
    op.alter_column("matches", "duel", new_column_name="slow_wait")
