"""The edition of the puzzle that a play was begun on. Every earlier play is of the first, whatever its number."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("puzzle_plays", sa.Column("edition", sa.Integer(), nullable=False, server_default="1"))
