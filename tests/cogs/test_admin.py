"""`/war-admin`."""

import discord

from tests.harness.reading import embed_of, fields, record_of, rows
from tests.harness.sim import labels, private, said, text_of
from tests.harness.world import contents

HOUSE_RULES = {
    "jokers": (False, "There are no jokers"),
    "ties": ("any", "Any tie means war"),
    "winner": ("table", "even a bystander's"),
    "face_down": (3, "3 cards face down"),
    "shuffle": (False, "keep their order"),
    "short": ("lose", "you are out"),
    "limit": (77, "after 77 rounds"),
}


async def settings(sim, **options):
    return said(await sim.slash(sim.mod, "war-admin settings", **options))


async def new_lobby(sim, at=None, **options):
    await sim.slash(sim.ann, "start", at, **options)
    text = text_of(sim.table(at))
    await sim.slash(sim.ann, "stop", at)
    return text


async def test_settings_add_up_survive_a_restart_and_shape_new_tables(sim):
    wanted = {"preset": ("party", "Party"), "pace": ("manual", "Every card waits")} | HOUSE_RULES
    shown = await settings(sim)
    for option, (value, phrase) in wanted.items():
        assert phrase not in shown
        shown = await settings(sim, **{option: value})
    await sim.restart()

    for text in (shown, await new_lobby(sim)):
        assert [phrase for _, phrase in wanted.values() if phrase not in text] == []


async def test_a_host_may_override_the_house_rules_and_a_manager_may_clear_them(sim):
    await settings(sim, preset="classic", face_down=3, limit=77)

    lobby = await new_lobby(sim, limit=0, preset="quick")
    assert all(phrase in lobby for phrase in ("Quick", "3 cards face down", "Take every card"))

    await settings(sim, clear="rules")
    lobby = await new_lobby(sim)
    assert all(phrase in lobby for phrase in ("Classic", "Take every card"))
    assert "face down" not in lobby


async def test_a_servers_language_is_spoken_at_every_new_table_but_not_in_private_replies(sim):
    assert "Language\nLietuvių" in await settings(sim, language="lt")
    assert "take a seat" not in await new_lobby(sim)
    assert (await sim.slash(sim.ann, "start")).response.embeds[0].title.startswith("Karas")
    assert said(await sim.slash(sim.ann, "stop")) == "Cancelled before the start."

    assert "Each host's own" in await settings(sim, language="host")
    assert "take a seat" in await new_lobby(sim)


async def test_with_a_games_channel_matches_open_only_there_and_in_its_threads(sim):
    games = sim.guild.create_text_channel("games")
    await sim.played(sim.ann, sim.bob)
    for parent in (games, sim.channel):
        await sim.env.bot.get_channel(parent.id).create_thread(name="side", type=discord.ChannelType.public_thread)
    assert f"Matches open only in {games.mention} and its threads." in await settings(sim, channel=games)

    refusal = f"Matches open only in {games.mention} and its threads."
    assert said(await sim.press(sim.ann, "Rematch")) == refusal
    for elsewhere in (sim.channel, sim.channel.threads[0]):
        assert said(await sim.slash(sim.ann, "start", elsewhere)) == refusal
    for allowed in (games, games.threads[0]):
        assert "take a seat" in await new_lobby(sim, allowed)
    assert not (await sim.slash(sim.ann, "leaderboard")).ephemeral

    assert "Any channel" in await settings(sim, clear="channel")
    assert "take a seat" in await new_lobby(sim)


async def test_deleting_the_games_channel_lets_matches_open_anywhere(sim):
    games, other = map(sim.guild.create_text_channel, ("games", "other"))
    await settings(sim, channel=games)
    for deleted, left in ((other, games.mention), (games, "Any channel")):
        sim.env.backend.delete_channel(deleted.id)
        await sim.wait(1)
        assert left in await settings(sim)


async def test_a_reset_asks_first_and_keeps_the_champions_on_show(sim, past):
    await past.win(sim.ann, sim.bob, pick=(sim.cat, 0))
    dismissed, confirmed, repeated = [private(await sim.slash(sim.mod, "war-admin reset")) for _ in range(3)]
    assert dismissed.content.startswith("End season 1?")

    await sim.press(sim.mod, "Keep everything", dismissed)
    assert (dismissed.content, labels(dismissed)) == ("Nothing was changed.", [])
    assert len(rows(await sim.slash(sim.ann, "leaderboard"))) == 2

    await sim.press(sim.mod, "Start a new season", confirmed)
    assert (confirmed.content, labels(confirmed)) == ("Season 2 has begun.", [])
    assert "No ranked match yet" in record_of(await sim.slash(sim.ann, "stats"))
    await past.win(sim.bob, sim.cat)
    assert "already ended" in said(await sim.press(sim.mod, "Start a new season", repeated))

    board = await sim.slash(sim.ann, "leaderboard")
    assert embed_of(board).title == "Wins · season 2"
    assert rows(board) == ["🥇 Bob · 1 win", "`#2` Cat · 0 wins"]
    assert fields(board)["Past champions"] == "Season 1: Ann"
    assert fields(await sim.slash(sim.ann, "leaderboard", board="predictions"))["Past champions"] == "Season 1: Cat"


async def test_a_removed_member_leaves_every_board_and_starts_from_nothing(sim, past):
    await past.win(sim.ann, sim.bob)
    await past.services.servers.end_season(sim.guild.id, 1)
    await past.win(sim.ann, sim.bob, times=2)

    question = private(await sim.slash(sim.mod, "war-admin remove", member=sim.ann))
    assert question.content.startswith("**Ann** (")
    assert len(rows(await sim.slash(sim.bob, "leaderboard"))) == 2
    await sim.press(sim.mod, "Delete results", question)

    assert question.content == "Done. Any new results start from zero."
    board = await sim.slash(sim.bob, "leaderboard", period="week")
    assert rows(board) == ["`#1` Bob · 0 wins"]
    assert "Ann" not in text_of(board.response)
    again = await sim.slash(sim.mod, "war-admin remove", member=sim.ann)
    assert private(again).content == "**Ann** (Ann) is not on this server's boards."
    assert labels(private(again)) == ["Exclude"]
    await past.win(sim.ann, sim.bob)
    assert fields(await sim.details(sim.ann))["Recent matches, latest last"] == "🏆"


async def test_the_bot_checks_manage_server_itself_when_a_server_opens_the_commands_to_all(sim, past):
    await past.win(sim.ann, sim.bob)
    (command,) = [command for command in await sim.env.bot.tree.fetch_commands() if command.name == "war-admin"]
    assert command.default_member_permissions == discord.Permissions(manage_guild=True)
    sim.guild.set_command_permissions(command, {sim.guild.default_role: True})
    question = private(await sim.slash(sim.mod, "war-admin reset"))
    removal = private(await sim.slash(sim.mod, "war-admin remove", member=sim.ann))
    await sim.env.bot.get_guild(sim.guild.id).get_role(sim.guild.roles["Mod"].id).delete()
    before = await contents(sim.database)

    for refused in (
        await sim.slash(sim.bob, "war-admin settings", preset="party"),
        await sim.slash(sim.bob, "war-admin reset"),
        await sim.slash(sim.bob, "war-admin export"),
        await sim.slash(sim.bob, "war-admin remove", member=sim.ann),
        await sim.press(sim.mod, "Start a new season", question),
        await sim.press(sim.mod, "Delete results", removal),
    ):
        assert said(refused) == "That takes the Manage Server permission."
    assert await contents(sim.database) == before


async def test_settings_show_only_the_house_rules_that_were_set(sim):
    assert "House rules\nNone\n" in await settings(sim)
    assert "House rules\n• A tie for highest means war.\nLanguage" in await settings(sim, ties="highest")


async def test_a_server_can_have_its_tables_and_mirrors_in_text_alone(sim):
    assert "Pictures\nOff" in await settings(sim, pictures=False)
    gallery = sim.guild.create_text_channel("gallery")
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    await sim.slash(sim.cat, "watch", gallery, channel=sim.channel)
    await sim.restart()
    for member in (sim.ann, sim.bob):
        await sim.press(member, "Flip")
    await sim.wait(1)
    for table in (sim.table(), sim.table(gallery)):
        assert not table.attachments
        assert "Pot: 2 cards" in text_of(table)
    await sim.slash(sim.mod, "stop")
    assert not sim.table().attachments and "🥇" in sim.text

    await settings(sim, pictures=True)
    await sim.dealt(sim.ann)
    assert sim.table().attachments
