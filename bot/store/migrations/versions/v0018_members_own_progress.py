"""A member's ladder, accuracy and feats become their own. The ladders of their servers are merged."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.types import TypeEngine

revision = "0018"
down_revision = "0017"

BATCH_ROWS = 2000
"""Each statement reads only this many results, so that none nears PostgreSQL's time limit."""
BATCH_END = sa.text(
    "SELECT max(match_id) FROM"
    " (SELECT match_id FROM results WHERE match_id > :after ORDER BY match_id LIMIT :rows) AS batch"
)
AGAINST_ONE_BOT = sa.text(
    "SELECT r.member_id, m.setup, m.dealt_at, m.id, r.verdict = 'win' AND m.cause IS NULL AS won"
    " FROM results r JOIN matches m ON m.id = r.match_id"
    " WHERE r.match_id > :after AND r.match_id <= :until AND m.id > :after AND m.id <= :until"
    " AND r.tactics AND NOT r.ranked AND m.owner_kind = 'table'"
    " AND (SELECT count(*) FROM seats s WHERE s.match_id = m.id AND s.kind = 'bot') = 1"
)

Attempt = tuple[float, int, bool]
"""When the match was dealt, its id, and whether it was won."""


def upgrade() -> None:
    ladders = op.create_table(
        "ladders",
        key("member_id", sa.BigInteger()),
        key("level", sa.Text()),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("recent", sa.Text(), nullable=False),
        sa.Column("first_star_in", sa.BigInteger()),
        sa.Column("second_star_in", sa.BigInteger()),
    )
    op.create_table(
        "accuracies",
        key("member_id", sa.BigInteger()),
        key("match_id", sa.BigInteger()),
        sa.Column("ended_at", sa.Double(), nullable=False),
        sa.Column("lost", sa.Double(), nullable=False),
        sa.Column("lost_by_lots", sa.Double(), nullable=False),
        sa.Column("whole", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "feats",
        key("member_id", sa.BigInteger()),
        key("feat", sa.Text()),
        sa.Column("earned_in", sa.BigInteger(), nullable=False),
    )

    attempts: dict[tuple[int, str], list[Attempt]] = defaultdict(list)
    for member_id, setup, dealt_at, match_id, won in old_results():
        # A damaged row is left out.
        if isinstance(member_id, int) and isinstance(dealt_at, float) and (level := standard_level(setup)):
            attempts[member_id, level].append((dealt_at, match_id, bool(won)))
    rows = [{"member_id": member, "level": level} | score(sorted(each)) for (member, level), each in attempts.items()]
    for start in range(0, len(rows), BATCH_ROWS):
        op.bulk_insert(ladders, rows[start : start + BATCH_ROWS])


def old_results() -> Iterator[Any]:
    connection, after = op.get_bind(), -1
    while (until := connection.scalar(BATCH_END, {"after": after, "rows": BATCH_ROWS})) is not None:
        yield from connection.execute(AGAINST_ONE_BOT, {"after": after, "until": until}).all()
        after = until


@cache
def standard_level(text: str) -> str | None:
    """The bot's level, if the setup has ten cards each and fifteen rounds."""
    try:
        setup = json.loads(text)
        options, level = setup.get("options", {}), setup.get("level", "normal")
        standard = options.get("cards", 20) // 2 == 10 and options.get("limit", 15) == 15
    except (ValueError, TypeError, AttributeError):
        return None
    return level if standard and level in ("easy", "normal", "hard", "master") else None


def score(attempts: list[Attempt]) -> dict[str, Any]:
    wins = [won for _, _, won in attempts]
    runs = (match_id for at, (_, match_id, _) in enumerate(attempts) if sum(wins[max(0, at - 3) : at + 1]) >= 3)
    return {
        "wins": sum(wins),
        "matches": len(wins),
        "recent": json.dumps([(dealt_at, won) for dealt_at, _, won in attempts[-8:]]),
        "first_star_in": next((match_id for _, match_id, won in attempts if won), None),
        "second_star_in": next(runs, None),
    }


def key(name: str, kind: TypeEngine[Any]) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)
