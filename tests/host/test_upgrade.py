"""The bot starts on a database that an earlier release left in mid-play, and everything in it goes on.

It is seen from outside, and through the columns that release 1.1.0 had. One process serves a whole database.
"""

import asyncio
import json
import re
from contextlib import asynccontextmanager

from discord.utils import snowflake_time

from bot.rules.game import play_out
from bot.rules.record import read_deal, read_outcome, read_record
from tests.harness.databases import restore
from tests.harness.release import PATIENCE_SECONDS, OldServer
from tests.host.upgrade import Left, World, bring_to_the_present, copy_unmigrated, query


@asynccontextmanager
async def upgraded(discord, karas, url):
    # The loopback can answer a heartbeat before discord.py has noted it, which then warns of a slow connection.
    discord.gateway.heartbeat_seconds = 3600
    async with karas(DATABASE_URL=url) as bot:
        await bot.ready()
        yield
        # The bot survives its own bugs and sets aside what it cannot read, so only the log would tell.
        assert not re.search("WARNING|ERROR|Traceback", bot.output)


async def test_all_that_release_1_2_0_left_goes_on(discord, karas, tmp_path, sqlite_url, any_url):
    restore(tmp_path / "karas.db", "1.2.0")
    if any_url != sqlite_url:
        await copy_unmigrated(sqlite_url, any_url)
    # A puzzle and a duel's wait are tied to their date, so the clock goes to the database.
    (left,) = await query(any_url, "SELECT max(touched_at) AS at FROM matches")
    discord.clock.set(left["at"] + 5)
    world = World(discord)
    await world.put_back(any_url)

    async with upgraded(discord, karas, any_url):
        await asyncio.gather(
            the_lobby_is_dealt(world),
            # Ann had chosen the joker. Bob's lowest card is an 8.
            the_saved_choice_is_played(world, (15, 8)),
            the_mirror_follows_its_match(world),
            the_heat_leads_to_a_final(world, rounds_left={8, 9, 10}),
            the_duel_plays_the_saved_choice(world),
            the_challenge_is_accepted(world),
            the_puzzle_is_solved_at_the_first_try(world),
        )
    owners = await query(any_url, "SELECT DISTINCT channel_id, owner_kind FROM matches")
    kinds = {"lobby": "table", "tactics": "table", "cup": "heat", "duel": "duel", "challenge": "duel"}
    assert {tuple(row.values()) for row in owners} == {(world.channels[name].id, kinds[name]) for name in kinds}

    discord.clock.set(world.weekly_cup_at - 10)
    async with upgraded(discord, karas, any_url):
        await asyncio.gather(the_weekly_cup_opens_when_due(world), the_daily_post_goes_out_when_due(world))


async def test_all_that_release_1_1_0_left_goes_on(discord, karas, tmp_path, sqlite_url, any_url):
    restore(tmp_path / "karas.db", "1.1.0")
    bring_to_the_present(discord, tmp_path / "karas.db")
    if any_url != sqlite_url:
        await copy_unmigrated(sqlite_url, any_url)
    world = World(discord)
    await world.put_back(any_url)
    await world.put_back_installs_and_role()
    boards_of_the_finished = "SELECT * FROM standings WHERE period = 'all' AND name IN ('Cat', 'Dan') ORDER BY name"
    before = await query(any_url, boards_of_the_finished)

    async with upgraded(discord, karas, any_url):
        await asyncio.gather(
            the_lobby_is_dealt(world),
            # Ann had chosen the ace from 8, A and a joker. Bob's lowest card is a 10.
            the_saved_choice_is_played(world, (14, 10)),
            the_paused_table_goes_on(world),
            plays_on(world.matches["private"], world.ann, to_round=2),
            *(gives_its_record(world, name) for name in ("played", "tactics_played", "tactics_skipped")),
            the_heat_leads_to_a_final(world, rounds_left={12, 13, 14, 15}),
            the_sign_up_starts_when_due(world),
            the_weekly_cup_opens_when_due(world),
        )
        await discord.until(lambda: world.role.members == [world.champion], PATIENCE_SECONDS)
        for name in ("lobby", "tactics", "played", "cup", "sign_up", "dm"):
            assert "Deal" in (await asks_for_a_table(world.ann, world.channels[name])).labels

    after = await query(any_url, boards_of_the_finished)
    assert len(before) == 2 and all(old.items() <= new.items() for old, new in zip(before, after, strict=True))


async def test_the_lobby_and_the_war_of_release_1_0_0_go_on_on_postgresql(
    discord, karas, tmp_path, sqlite_url, postgres_url
):
    old = OldServer(discord, tmp_path)
    bring_to_the_present(discord, tmp_path / "karas.db")
    await copy_unmigrated(sqlite_url, postgres_url)
    war, lobby = Left(1456074511089664000, old.at_war), Left(1456074536255488000, old.lobby)

    async with upgraded(discord, karas, postgres_url):
        assert "already has a table" in (await asks_for_a_table(old.mod, old.games)).text
        await lobby.press(old.cat, "deal")
        await lobby.shows("Flip")
        await asyncio.gather(plays_on(war, old.ann, old.bob, to_round=2), plays_on(lobby, old.cat, old.mod, to_round=1))
        assert "**Bob** wins" in war.message.text
        await old.shows(old.lounge, lambda mirrored: mirrored.title == war.message.title)

    won = await query(postgres_url, f"SELECT member_id, verdict FROM results WHERE match_id = {war.id}")
    assert {row["member_id"]: row["verdict"] for row in won} == {old.ann.id: "loss", old.bob.id: "win"}


async def asks_for_a_table(member, channel):
    return await member.slash(channel, "war start").reply()


async def plays_on(table, *players, to_round):
    """A round is shown that had not been played, and the players then skip to the recap."""
    while to_round not in table.rounds:
        seen = table.message.latest
        for player in players:
            await table.press(player, "flip")
        await table.channel.until(lambda seen=seen: table.message.latest is not seen, PATIENCE_SECONDS)
    for player in players:
        await table.press(player, "skip")
    await table.shows("Record")


async def record_of(table, member):
    answer = await table.press(member, "record").reply()
    return read_record(json.loads(answer.files[0].data))


async def the_lobby_is_dealt(world):
    lobby = world.matches["lobby"]
    assert "already has a table" in (await asks_for_a_table(world.host, lobby.channel)).text
    await lobby.press(world.bob, "join")
    await lobby.shows("**Ann**", "**Bob**")
    await lobby.press(world.ann, "deal")
    await lobby.shows("Flip")
    await plays_on(lobby, world.ann, world.bob, to_round=1)


async def the_saved_choice_is_played(world, ranks):
    table = world.matches["tactics"]
    assert "already has a table" in (await asks_for_a_table(world.host, table.channel)).text
    await table.press(world.bob, "choose", 3, "low")
    await table.shows("Round 4: choose")
    # A lot could play the same card by chance, but only after Ann had been asked again.
    assert not [each for each in table.message.versions if re.search(r"(?s)Round 3: choose.*⏳[^\n]*Ann", each.text)]
    for player in (world.ann, world.bob):
        await table.press(player, "choose", 4, "high")
    await table.shows("Record")

    record = await record_of(table, world.bob)
    assert record.choices[:3] == (*map(tuple, json.loads(table.stored["choices"])), ranks)
    assert record.deal == read_deal(json.loads(table.stored["deal"]))
    assert record.contradiction(play_out(record.deal.begin(), record.choices)[0]) is None


async def the_paused_table_goes_on(world):
    table = world.matches["dm"]
    assert "A table is paused here" in (await asks_for_a_table(world.ann, table.channel)).text
    assert len(table.message.versions) == 1
    await table.press(world.bob, "go_on")
    await table.shows("Flip")
    await plays_on(table, world.ann, world.bob, to_round=4)


async def gives_its_record(world, name):
    table = world.matches[name]
    record = await record_of(table, world.cat)
    assert record.deal == read_deal(json.loads(table.stored["deal"]))
    assert [list(each) for each in record.choices] == json.loads(table.stored["choices"])
    assert record.contradiction(read_outcome(json.loads(table.stored["outcome"]))) is None


async def the_heat_leads_to_a_final(world, rounds_left):
    cup, heat = world.cups["cup"], world.matches["cup"]
    assert "A cup is on" in (await asks_for_a_table(world.cat, cup.channel)).text
    await heat.shows("Record")
    assert heat.rounds >= rounds_left
    await ends_with_one_title(world, cup)


async def the_sign_up_starts_when_due(world):
    cup = world.cups["sign_up"]
    assert "A cup is on" in (await asks_for_a_table(world.cat, cup.channel)).text
    await ends_with_one_title(world, cup)
    heats = await query(world.url, f"SELECT dealt_at FROM matches WHERE channel_id = {cup.channel.id}")
    assert min(heat["dealt_at"] for heat in heats) >= cup.stored["starts_at"]


async def ends_with_one_title(world, cup):
    """The cup deals its next match by itself, and its host then has the rest played out."""
    channel = cup.channel
    await channel.until(lambda: any("Skip to end" in each.labels for each in channel.messages), PATIENCE_SECONDS)
    await world.host.slash(channel, "war stop")
    await channel.until(lambda: "Champion" in channel.last_message.title, PATIENCE_SECONDS)
    entrants = f"SELECT member_id FROM entrants WHERE cup_id = {cup.id}"
    boards = f"SELECT name, titles, finals, matches FROM standings WHERE period = 'all' AND member_id IN ({entrants})"
    rows = await query(world.url, f"{boards} ORDER BY titles, finals")
    assert [(row["titles"], row["finals"], row["matches"]) for row in rows] == [
        (0, 0, 1),
        (0, 0, 1),
        (0, 1, 2),
        (1, 1, 2),
    ]
    assert f"**{rows[-1]['name']}** wins the cup!" in channel.last_message.content


async def the_weekly_cup_opens_when_due(world):
    channel = world.channels["weekly"]
    # Release 1.1.0 looks for weekly cups once a minute.
    sign_up = await channel.until(lambda: channel.last_message, 60 + PATIENCE_SECONDS)
    assert snowflake_time(sign_up.id).timestamp() >= world.weekly_cup_at
    await world.cat.press(sign_up, "Enter")
    await channel.until(lambda: "**Cat**" in sign_up.text, PATIENCE_SECONDS)
    assert channel.messages == [sign_up]


async def the_mirror_follows_its_match(world):
    mirror, table = world.mirrors["mirror"], world.matches["tactics"]
    await table.shows("Record")
    await mirror.shows(table.message.title)
    assert mirror.channel.messages == [mirror.message]


async def the_duel_plays_the_saved_choice(world):
    duel = world.matches["duel"]
    position = await duel.press(world.dan, "duel_visit").reply()
    card = next(each["custom_id"] for each in position.controls if ":duel_choose:" in each["custom_id"])
    await world.dan.press(position, card)
    await duel.channel.until(lambda: "Round 2" in position.text, PATIENCE_SECONDS)
    (row,) = await query(world.url, f"SELECT choices FROM matches WHERE id = {duel.id}")
    # Cat had chosen the king.
    assert json.loads(row["choices"]) == [[13, int(card.rpartition(":")[2])]]


async def the_challenge_is_accepted(world):
    challenge = world.matches["challenge"]
    assert "Round 1" in (await challenge.press(world.dan, "duel_accept").reply()).text
    await challenge.shows("Your move")


async def the_puzzle_is_solved_at_the_first_try(world):
    """Bob had played the first two cards of puzzle 31."""
    screen = await world.bob.slash(world.channels["daily"], "war daily").reply()
    for label in ("10", "Joker", "7", "Q"):
        seen = screen.latest
        await world.bob.press(screen, label)
        await screen.channel.until(lambda seen=seen: screen.latest is not seen, PATIENCE_SECONDS)
    assert "Solved on try 1" in screen.text


async def the_daily_post_goes_out_when_due(world):
    channel = world.channels["daily"]
    (post,) = await channel.until(lambda: [each for each in channel.messages if not each.ephemeral], PATIENCE_SECONDS)
    assert "War puzzle 31" in post.text
    # It is due at the same time as the weekly cup.
    assert snowflake_time(post.id).timestamp() >= world.weekly_cup_at
