"""What the process remembers between starts."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database, upsert
from bot.store.schema import notes


async def recall(database: Database, topic: str) -> str | None:
    async with database.read() as connection:
        return await read(connection, topic)


async def remember(database: Database, topic: str, value: str) -> None:
    async with database.write() as connection:
        await write(connection, topic, value)


async def read(connection: AsyncConnection, topic: str) -> str | None:
    value: str | None = await connection.scalar(select(notes.c.value).where(notes.c.topic == topic))
    return value


async def write(connection: AsyncConnection, topic: str, value: str) -> None:
    await upsert(connection, notes, {"topic": topic, "value": value})
