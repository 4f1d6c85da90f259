"""Queries on a server's league and its entries."""

from dataclasses import asdict
from typing import Any

import msgspec
from sqlalchemy import BigInteger, Row, and_, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.rating import FIRST_RATING
from bot.core import Member
from bot.features.league.model.duels import LeagueDuel
from bot.features.league.model.rounds import Entrant, pairings
from bot.features.league.model.state import DAYS, Duel, League, Player, Score, Stage
from bot.rules.options import check_number
from bot.store.columns import member_columns, read_number, readable, reading
from bot.store.database import upsert
from bot.store.exclusions import not_excluded
from bot.store.match_rows import read_member
from bot.store.schema import IS_OPEN, league_duels, league_entries, league_players, leagues, matches, standings

SERVER = bindparam("server", type_=BigInteger)
LEAGUE = select(leagues).where(leagues.c.guild_id == SERVER)
PLAYERS = (
    select(league_players, not_excluded(league_players).label("named"))
    .where(league_players.c.guild_id == SERVER)
    .order_by(league_players.c.number)
)
DUELS = select(league_duels).where(league_duels.c.guild_id == SERVER).order_by(league_duels.c.match_id)
SAVE_PLAYER = update(league_players).where(
    league_players.c.guild_id == SERVER, league_players.c.number == bindparam("player")
)
SAVE_SCORE = update(league_duels).where(league_duels.c.guild_id == SERVER, league_duels.c.match_id == bindparam("duel"))
CHANGED_BY_A_ROUND = "missed", "out_in", "place_before"


async def load(connection: AsyncConnection, guild_id: int, *, lock: bool = False) -> League | None:
    """Raises `Damaged`. `lock` makes an erasure in another process wait for this transaction."""
    server = {"server": guild_id}
    if not (row := (await connection.execute(LEAGUE, server)).first()):
        return None
    players = (await connection.execute(PLAYERS.with_for_update() if lock else PLAYERS, server)).all()
    duels = (await connection.execute(DUELS, server)).all()
    with reading(row, *players, *duels):
        return read_league(row, tuple(map(read_player, players)), tuple(map(read_duel, duels)))


def read_league(row: Row[Any], players: tuple[Player, ...], duels: tuple[Duel, ...]) -> League:
    check_number("rounds", row.rounds, 0, DAYS)
    divisions = {player.number: player.division for player in players}
    if not players or list(divisions) != list(range(len(players))):
        raise ValueError("a player is missing")
    if not all(0 <= division < len(players) for division in divisions.values()):
        raise ValueError("a division is impossible")
    if [duel.players for duel in duels] != pairings(players):
        raise ValueError("the duels are not those of the divisions")
    return League(read_number(row.id), row.guild_id, players, duels, Stage(row.stage), row.rounds, row.delayed)


def read_player(row: Row[Any]) -> Player:
    stored = (row.number, row.division, row.chose_in, row.missed, row.place_before)
    number, division, chose_in, missed, place_before = map(read_number, stored)
    came_from, out_in = (None if each is None else read_number(each) for each in (row.came_from, row.out_in))
    member = read_member(row) if row.named else None
    return Player(number, member, division, came_from, chose_in, missed, out_in, place_before)


def read_duel(row: Row[Any]) -> Duel:
    score = msgspec.convert([getattr(row, name) for name in Score._fields], Score)
    return Duel(read_number(row.match_id), (row.first_player, row.second_player), score)


async def replace(connection: AsyncConnection, league: League) -> None:
    """Store a new league in place of the server's last."""
    await drop(connection, league.guild_id)
    server = {"guild_id": league.guild_id}
    await connection.execute(insert(leagues), server | {"id": league.id} | own_columns(league))
    players = [server | asdict(player) | member_columns(player.member) for player in league.players if player.member]
    await connection.execute(insert(league_players), players)
    duels = [
        server
        | {"match_id": duel.match_id, "first_player": duel.players[0], "second_player": duel.players[1]}
        | duel.score._asdict()
        for duel in league.duels
    ]
    await connection.execute(insert(league_duels), duels)


async def drop(connection: AsyncConnection, guild_id: int) -> None:
    for table in (league_players, league_duels, leagues):
        await connection.execute(delete(table).filter_by(guild_id=guild_id))


async def save(connection: AsyncConnection, league: League) -> None:
    """The duels' scores are saved with their matches."""
    await connection.execute(update(leagues).filter_by(guild_id=league.guild_id), own_columns(league))
    rows = [
        {"server": league.guild_id, "player": player.number}
        | {each: getattr(player, each) for each in CHANGED_BY_A_ROUND}
        for player in league.players
    ]
    await connection.execute(SAVE_PLAYER, rows)


def own_columns(league: League) -> dict[str, object]:
    return {"stage": league.stage, "rounds": league.rounds, "delayed": league.delayed}


async def cancel(connection: AsyncConnection, guild_id: int) -> None:
    playing = update(leagues).filter_by(guild_id=guild_id, stage=Stage.PLAYING)
    await connection.execute(playing.values(stage=Stage.CANCELLED))


async def save_score(connection: AsyncConnection, guild_id: int, match_id: int, score: Score) -> None:
    await connection.execute(SAVE_SCORE, {"server": guild_id, "duel": match_id} | score._asdict())


async def note_choice(connection: AsyncConnection, guild_id: int, member: Member, round_number: int, at: float) -> bool:
    """Returns False if that round is not open to the member. Also keeps their name and their entry fresh."""
    is_open = LEAGUE.where(leagues.c.stage == Stage.PLAYING, leagues.c.rounds == round_number - 1).exists()
    theirs = update(league_players).filter_by(guild_id=guild_id, member_id=member.id, out_in=None).where(is_open)
    noted = theirs.values(chose_in=round_number, name=member.name, username=member.username)
    if not (await connection.execute(noted, {"server": guild_id})).rowcount:
        return False
    entry = update(league_entries).filter_by(guild_id=guild_id, member_id=member.id)
    await connection.execute(entry.values(name=member.name, username=member.username, active_at=at))
    return True


async def open_matches(connection: AsyncConnection, guild_id: int) -> list[int]:
    theirs = IS_OPEN, matches.c.guild_id == guild_id, matches.c.owner_kind == LeagueDuel.kind
    return list(await connection.scalars(select(matches.c.id).where(*theirs)))


async def playing_in(connection: AsyncConnection, member_id: int) -> list[int]:
    """The servers in whose present league the member is not out."""
    playing = select(leagues.c.guild_id).filter_by(stage=Stage.PLAYING)
    theirs = select(league_players.c.guild_id).filter_by(member_id=member_id, out_in=None)
    return list(await connection.scalars(theirs.where(league_players.c.guild_id.in_(playing))))


async def entrants(connection: AsyncConnection, guild_id: int, *, lock: bool = False) -> list[Entrant]:
    """Those who are entered for the server's next league."""
    entry, total = league_entries.c, standings.c
    theirs = and_(total.guild_id == entry.guild_id, total.period == "all", total.member_id == entry.member_id)
    rating = select(total.rating).where(theirs, total.rated_matches > 0, readable(standings)).scalar_subquery()
    query = select(league_entries, func.coalesce(rating, FIRST_RATING).label("rating"))
    query = query.where(entry.guild_id == guild_id, readable(league_entries)).order_by(entry.member_id)
    rows = await connection.execute(query.with_for_update(of=league_entries) if lock else query)
    return [Entrant(Member(row.member_id, str(row.name), str(row.username)), row.rating) for row in rows]


async def enter(connection: AsyncConnection, guild_id: int, member: Member, at: float) -> None:
    await upsert(connection, league_entries, {"guild_id": guild_id, "active_at": at} | member_columns(member))


async def leave(connection: AsyncConnection, guild_id: int, member_ids: list[int]) -> None:
    theirs = league_entries.c.guild_id == guild_id, league_entries.c.member_id.in_(member_ids)
    await connection.execute(delete(league_entries).where(*theirs))


async def drop_entries(connection: AsyncConnection, guild_id: int, *, idle_since: float) -> None:
    idle = league_entries.c.guild_id == guild_id, league_entries.c.active_at < idle_since
    await connection.execute(delete(league_entries).where(*idle))
