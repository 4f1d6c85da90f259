"""The month whose winners a daily post names."""

from datetime import date, timedelta

from bot.boards.months import Month
from bot.boards.pages import Holders
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import number_of
from bot.features.puzzles.store import puzzles
from bot.service import Services
from bot.store import hall, months, servers


async def winners_to_name(services: Services, post: DailyPost, day: date) -> tuple[Holders, ...]:
    """End the month if its last puzzle has closed, and note that the post of this day names its winners."""
    guild_id, this_month, now = post.guild_id, Month.of(day), services.clock.now()
    async with services.database.read() as connection:
        ended = await months.latest(connection, guild_id)
        unnamed = ended and post.names(ended, day)
        if not unnamed and not await months.unended(connection, guild_id, ended, this_month.previous):
            return ()
    async with services.database.write(guild_id) as connection:
        calendar = await puzzles.calendar(connection, await servers.load(connection, guild_id), now)
        closed = calendar.has_closed(number_of(this_month.first_day - timedelta(1)))
        through = this_month.previous if closed else this_month.previous.previous
        ended = await months.end(connection, guild_id, through, now)
        if not ended or ended.month > through or not post.names(ended, day):
            return ()
        await months.save(connection, guild_id, ended._replace(named_on=day.toordinal()))
        # A server's very first post passes over old news.
        is_news = post.last_day or ended.month == this_month.previous
        return await hall.of_month(connection, guild_id, ended.month) if is_news else ()
