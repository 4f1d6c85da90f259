"""Usernames on the boards, to tell apart members who share a name.

It also keeps out the versions that cannot read stored match format 2.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table in ("standings", "champions"):
        op.add_column(table, sa.Column("username", sa.Text(), nullable=False, server_default=""))
        latest = (
            f"(SELECT username FROM {source} WHERE member_id = {table}.member_id ORDER BY day DESC LIMIT 1)"
            for source in ("seats", "picks")
        )
        op.execute(f"UPDATE {table} SET username = coalesce({', '.join(latest)}, '')")
