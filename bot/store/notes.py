"""What the process remembers between starts."""

from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.database import Database
from bot.store.schema import notes


async def recall(database: Database, topic: str) -> str | None:
    async with database.read() as connection:
        value: str | None = await connection.scalar(select(notes.c.value).where(notes.c.topic == topic))
    return value


async def remember(database: Database, topic: str, value: str) -> None:
    new = (sqlite.insert(notes) if database.file else postgresql.insert(notes)).values(topic=topic, value=value)
    async with database.write() as connection:
        await connection.execute(new.on_conflict_do_update(index_elements=["topic"], set_={"value": value}))
