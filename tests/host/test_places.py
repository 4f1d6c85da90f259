"""The real process where it has only interactions' tokens."""

import json
import re

import pytest

from bot.rules.game import steps
from bot.rules.record import read_record
from tests.harness import plants
from tests.harness.venue import distinct, running, step_on
from tests.host.places import PERSONAL, WITH_BOARDS, challenged, links, place, skipped


async def test_a_quick_match_in_a_dm_shows_every_step_through_a_pause_a_lost_token_and_a_restart(tmp_path):
    async with running(tmp_path, plants.tokens_last_three_seconds, speed=1, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "dm")
        match_id, table = await challenged(venue, channel, ann, bob, pace="auto", cards=52, limit=8)
        await venue.until(lambda: table.labels == ["Go on"])
        assert "Paused" in table.content
        await bob.press(table, "Go on")

        for trouble in (lose_tokens, restart):
            await venue.until(lambda: "Flip" in table.labels)
            await trouble(venue)
            await ann.press(table, table.labels[0])
        while "Go on" in await venue.until(lambda: {"Go on", "Record"} & set(table.labels)):
            shown = len(table.versions)
            await bob.press(table, "Go on")
            await venue.until(lambda shown=shown: len(table.versions) > shown)

        record = read_record(json.loads((await bob.press(table, "Record").reply()).files[0].data))
        played = [(game.rounds, reveal.pot) for game, reveal in steps(record.deal.begin())]
        assert distinct(filter(None, map(step_on, venue.frames[match_id]))) == distinct(played)
        assert not channel.requests


async def lose_tokens(venue):
    pauses = venue.bot.output.count("pauses until")
    venue.discord.expire_tokens()
    await venue.bot.logged(f"(?s)(pauses until.*){{{pauses + 1}}}")


async def restart(venue):
    await venue.restart()
    await venue.until(lambda: venue.sql("SELECT 1 FROM deadlines WHERE kind = 'match'"))


async def test_tactics_in_a_dm_loses_no_choice_and_no_step_to_a_restart_or_a_lost_token(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "dm")
        match_id, table = await challenged(venue, channel, ann, bob, preset="tactics", limit=3)
        for number, trouble in enumerate((restart, lose_tokens, None), 1):
            await venue.until(lambda number=number: f"Round {number}: choose" in table.text)
            await ann.press(table, "High")
            await venue.until(lambda: "✅" in table.text)
            if trouble is restart:
                await restart(venue)
            elif trouble:
                venue.discord.expire_tokens()
            await bob.press(table, "Low")
        await venue.until(lambda: "Record" in table.labels)

        record = read_record(json.loads((await bob.press(table, "Record").reply()).files[0].data))
        games = [record.deal.begin(), *(game for game, _ in steps(record.deal.begin(), record.choices))]
        hands = [game.hands for game in games if not (game.fighters or game.outcome)]
        assert record.choices == tuple((anns.open[-1].rank, bobs.open[0].rank) for anns, bobs in hands)
        played = [(game.rounds, reveal.pot) for game, reveal in steps(record.deal.begin(), record.choices)]
        assert distinct(filter(None, map(step_on, venue.frames[match_id]))) == distinct(played)
        assert not channel.requests


async def test_every_place_plays_moves_its_table_and_survives_a_restart_with_no_channel_route(tmp_path):
    # The first table's players must not count as away by the time that the last is set up.
    async with running(tmp_path, speed=2, user_install=True) as venue:
        tables = []
        for kind in (*PERSONAL, *WITH_BOARDS):
            channel, ann, bob = place(venue.discord, kind)
            _, first = await challenged(venue, channel, ann, bob, pace="manual")
            table = await ann.slash(channel, "war table").reply()
            await venue.until(lambda table=table: "Flip" in table.labels)
            await venue.until(lambda first=first, channel=channel: first not in channel.messages)
            tables.append((kind, channel, ann, bob, table))
        await venue.until(lambda: venue.sql("SELECT count(*) FROM matches WHERE shown") == [(len(tables),)])
        await venue.restart()

        for kind, channel, ann, bob, table in tables:
            await skipped(venue, table, bob, ann)
            assert "the players voted" in table.text
            assert ("Friendly matches" in table.text) == (kind in PERSONAL)
            board = await ann.slash(channel, "war leaderboard").reply()
            await venue.until(lambda board=board: board.text)
            assert ("1 match" in board.text) == (kind in WITH_BOARDS)
            assert not channel.requests


async def test_what_needs_a_server_or_the_bot_says_so_with_the_invite_link(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        for kind in (*PERSONAL, *WITH_BOARDS):
            channel, ann, _ = place(venue.discord, kind)
            asked = [("cup", {})] + [(name, {}) for name in ("leaderboard", "watch") if kind in PERSONAL]
            asked += [("watch", {"channel": channel})] * kind.startswith("server")
            for name, options in asked:
                answer = await ann.slash(channel, f"war {name}", **options).reply()
                assert answer.ephemeral
                if kind == "private thread":
                    assert "Mention me first" in answer.text
                    continue
                assert "scope=bot" in links(answer)["Add to a server"], (kind, name)
            assert "How to play" in (await ann.slash(channel, "war rules").reply()).text
            await ann.slash(channel, "war start")
            busy = await ann.slash(channel, "war start").reply()
            assert busy.labels == ["Open another table"] * (kind == "private thread")
            assert ("/@me/" in busy.text) == (kind in ("dm", "group"))


async def turned(venue, member, message, *pressed):
    """The private message, after presses that each replace it."""
    for label in pressed:
        shown = len(message.versions)
        await member.press(message, label)
        await venue.until(lambda shown=shown: len(message.versions) > shown)
    return message


async def test_the_home_offers_nothing_that_its_place_would_refuse(tmp_path):
    answers = {"Play a bot": "Choose a card", "Open a table": "take a seat", "My profile": "War stats"}
    answers |= {"Slow duel": "Choose your opponent", "Boards": "all time", "Watch": "is open"}
    async with running(tmp_path, user_install=True) as venue:
        alone = venue.discord.add_guild().add_member("ann")
        places = {kind: place(venue.discord, kind)[:2] for kind in (*PERSONAL, *WITH_BOARDS)}
        for kind, (channel, ann) in {**places, "with the bot": (venue.discord.add_dm(alone), alone)}.items():
            first = await ann.slash(channel, "war help").reply()
            assert ("Friends can join" in first.text) == (kind != "with the bot"), kind
            home = await turned(venue, ann, first, "More")
            offered = [label for label in home.labels if label not in ("How to play", "Commands", "Privacy")]
            expected = {"Daily puzzle", "Play a bot", "Open a table", "My profile"}
            expected |= set() if kind == "with the bot" else {"Slow duel"}
            assert set(offered) == expected | ({"Boards", "Watch"} if kind in WITH_BOARDS else set()), kind
            # Whether there is a puzzle depends on the date, and not on the place.
            for label in offered[1:]:
                answer = await ann.press(home, label).reply()
                await venue.until(lambda answer=answer: answer.text)
                assert answers[label] in answer.text, kind
            listed = (await turned(venue, ann, home, "Commands")).text
            assert ("/war leaderboard" in listed, "/war duel`" in listed) == (
                kind in WITH_BOARDS,
                "Slow duel" in expected,
            )
            assert "/war cup" not in listed or kind == "private thread", kind


@pytest.mark.parametrize("switched_on", [False, True])
async def test_the_user_install_is_registered_and_offered_only_if_the_application_has_it(tmp_path, switched_on):
    async with running(tmp_path, user_install=switched_on) as venue:
        commands = {command["name"]: command for command in venue.discord.commands}
        assert commands["war"]["integration_types"] == [0, 1][: 1 + switched_on]
        assert commands["war"]["contexts"] == [0, 1, 2][: 2 + switched_on]
        assert (commands["war-admin"]["integration_types"], commands["war-admin"]["contexts"]) == ([0], [0])
        ann = venue.discord.add_guild().add_member("ann")
        channel = venue.discord.add_dm(ann)
        offered = links(await turned(venue, ann, await ann.slash(channel, "war help").reply(), "More", "Commands"))
        assert ["integration_type=1" in url for url in offered.values()] == [False, True][: 1 + switched_on]

        table = await ann.slash(channel, "war start", opponent=venue.discord.me, pace="manual").reply()
        await skipped(venue, table, ann)
        assert not channel.requests


async def test_where_replies_are_forced_private_only_a_bot_is_offered(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "server without karas")
        channel.forces_private = True
        bob.install()
        table = await ann.slash(channel, "war start", opponent=bob, pace="manual").reply()
        await venue.until(lambda: "only play a bot" in table.text)
        await venue.until(lambda: venue.sql("SELECT private AND shown FROM matches") == [(1,)])
        await venue.restart()
        for command in ("war join", "war table"):
            assert "No table is open" in (await bob.slash(channel, command).reply()).text
        await ann.press(table, "Deal")
        await venue.until(lambda: "Flip" in table.labels)
        await skipped(venue, table, ann)
        assert "Practice" in table.text


async def test_a_table_that_only_its_host_sees_holds_no_channel_and_gives_way_to_their_next(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "server without karas")
        channel.forces_private = True
        bob.install()
        tables = []
        for host in (ann, bob, ann):
            tables.append(await host.slash(channel, "war start", pace="manual").reply())
            await venue.until(lambda: "only play a bot" in tables[-1].text)
        first, bobs, second = tables
        await venue.until(lambda: "This lobby is closed" in first.text)

        await ann.slash(channel, "war deal")
        await venue.until(lambda: "Flip" in second.labels)
        assert bobs.labels == ["Deal", "Rules", "Cancel"]
        channel.forces_private = False
        (cat := channel.guild.add_member("cat")).install()
        assert "Join" in (await cat.slash(channel, "war start").reply()).labels


async def test_a_shared_table_never_moves_into_a_private_reply(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "server without karas")
        _, table = await challenged(venue, channel, ann, bob, pace="manual")
        channel.forces_private = True
        answer = await ann.slash(channel, "war table").reply()
        await venue.until(lambda: "cannot move the table" in answer.text)
        await skipped(venue, table, bob, ann)


async def test_a_table_belongs_to_the_process_that_receives_its_events(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        for shard in (None, 0, 1):
            guild = shard is not None and venue.discord.add_guild(has="nothing")
            ann = guild.add_member("ann") if guild else venue.discord.add_user("ann")
            ann.install()
            await ann.slash(guild.add_channel() if guild else venue.discord.add_dm(ann), "war start")
        await venue.bot.kill()
        venue.sql("UPDATE matches SET shown = false")
        # The last server is moved to the second of two shards, and the one before it to the first.
        _, first, second = (match_id for (match_id,) in venue.sql("SELECT id FROM matches ORDER BY id"))
        for match_id, guild_id in ((first, 2 << 22), (second, 3 << 22)):
            venue.sql("UPDATE matches SET guild_id = ? WHERE id = ?", guild_id, match_id)
        for shard, tables in ((0, 2), (1, 1)):
            venue.bot.env |= {"SHARD_COUNT": "2", "SHARD_IDS": str(shard)}
            await venue.bot.start()
            assert int(re.search(r"\d+", (await venue.bot.logged(r"resumed \d+ tables"))[0])[0]) == tables
            await venue.bot.kill()


async def test_a_server_without_the_bot_keeps_its_settings_and_boards(tmp_path):
    async with running(tmp_path) as venue:
        channel, ann, bob = place(venue.discord, "server without the bot")
        manager = channel.guild.add_member("mod", permissions=["manage_guild"])
        assert f"<#{channel.id}>" in (await manager.slash(channel, "war-admin settings", channel=channel).reply()).text
        _, table = await challenged(venue, channel, ann, bob, pace="manual")
        await skipped(venue, table, ann, bob)
        # The sweep at the start is what takes note of the servers that the bot has left.
        gone = "SELECT guild_id FROM servers WHERE left_at IS NOT NULL"
        await venue.bot.kill()
        venue.sql("INSERT INTO servers (guild_id, season, defaults) VALUES (1, 1, '{}')")
        await venue.restart()
        assert await venue.until(lambda: venue.sql(gone)) == [(1,)]


@pytest.mark.parametrize("had_the_bot", [False, True])
async def test_a_guests_presses_make_no_server_of_a_place_that_only_a_members_install_reaches(tmp_path, had_the_bot):
    async with running(tmp_path, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "server without karas")
        if had_the_bot:
            venue.sql(
                "INSERT INTO servers (guild_id, season, defaults, left_at) VALUES (?, 1, '{}', 1e10)", channel.guild.id
            )
        before = venue.sql("SELECT * FROM servers")
        _, table = await challenged(venue, channel, ann, bob, pace="manual")
        await skipped(venue, table, ann, bob)
        rematch = await bob.press(table, "Rematch").reply()
        await ann.press(rematch, "Join")
        await venue.until(lambda: "Flip" in rematch.labels)
        await skipped(venue, rematch, ann, bob)
        assert "Friendly matches" in rematch.text
        assert "Rematches" in rematch.text
        assert (venue.sql("SELECT * FROM servers"), venue.sql("SELECT * FROM standings")) == (before, [])


async def test_two_commands_at_once_leave_one_table_and_nothing_thinking(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "dm")
        bob.install()
        await challenged(venue, channel, ann, bob, pace="manual")
        callbacks = [f"/interactions/{each.slash(channel, 'war table').id}/" for each in (ann, bob)]
        requests = venue.discord.requests
        await venue.until(lambda: all(any(one.path.startswith(path) for one in requests) for path in callbacks))
        await venue.until(lambda: ["Flip" in message.labels for message in channel.messages] == [True])


async def test_a_long_limit_on_one_token_ends_with_the_next_press_and_a_removed_embed_is_explained(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "dm")
        _, table = await challenged(venue, channel, ann, bob, pace="manual")
        venue.discord.faults.rate_limit("PATCH", "/webhooks/*", retry_after=3000)
        await ann.press(table, "Flip")
        await venue.bot.logged("rate limited")
        await bob.press(table, "Flip")
        await venue.until(lambda: "Round 1" in table.title)

        table.embed_removed = True
        assert "`/war table` brings it back" in (await ann.press(table, "Skip to end").reply()).text
