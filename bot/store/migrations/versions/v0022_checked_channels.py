"""Which hidden channels a manager has confirmed for the champion's role. A cup may now be cancelled as `too_few`."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("champion_roles", sa.Column("checked", sa.Text()))
    # Which channels those managers were shown is unknown, so they are asked once more.
    op.execute("UPDATE champion_roles SET checked = '[]' WHERE confirmed")
    op.drop_column("champion_roles", "confirmed")
