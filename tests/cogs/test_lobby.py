import discord
import pytest

from tests.harness.sim import labels, said, text_of

LOBBY = ["Join", "Leave", "Deal", "Cancel", "Rules", "Add bot"]


async def refused(sim, action):
    """The private answer to something that must leave the table as it was."""
    before = sim.table().id, sim.text
    text = said(await action)
    assert (sim.table().id, sim.text) == before
    return text


async def test_start_posts_a_public_lobby_that_explains_the_game(sim):
    result = await sim.slash(sim.ann, "start")
    assert not result.ephemeral
    assert result.response.id == sim.table().id
    assert labels(sim.table()) == LOBBY
    for expected in (
        "**Ann** invites",
        "10 cards each",
        "`10`–`Joker`",
        "1–6 min",
        "against a bot",
        "highest card takes",
    ):
        assert expected in sim.text


async def test_every_option_is_told_in_plain_words_and_sealed_in_the_deal(sim):
    options = {"jokers": False, "ties": "any", "winner": "table", "face_down": 3, "shuffle": False, "short": "lose"}
    await sim.slash(sim.ann, "start", preset="party", pace="manual", cards=31, limit=7, **options)
    for expected in ("15 cards each", "no jokers", "Any tie", "3 cards face down", "bystander", "you are out"):
        assert expected in sim.text
    for expected in ("keep their order", "after 7 rounds", "30 s"):
        assert expected in sim.text
    await sim.press(sim.ann, "Deal")
    (match,) = await sim.open_matches()
    assert match.deal.cards == 30
    assert {name: getattr(match.deal.rules, name) for name in options} == options


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "bots", "expected"),
    [
        ({}, 2, "7 cards each"),
        ({}, 9, "3 cards each"),
        ({}, 4, "try Party"),
        ({"preset": "classic"}, 3, "13 cards each"),
        ({"preset": "classic", "jokers": False}, 1, "26 cards each"),
        ({"preset": "party"}, 5, "10 cards each"),
        ({"preset": "party"}, 0, "after 40 rounds"),
        ({"preset": "party", "limit": 0}, 0, "Take every card"),
    ],
)
async def test_a_preset_fits_the_table(sim, options, bots, expected):
    await sim.slash(sim.ann, "start", **options)
    for _ in range(bots):
        await sim.press(sim.ann, "Add bot")
    assert expected in sim.text


async def test_only_the_host_chooses_the_preset_adds_bots_and_cancels(sim):
    await sim.slash(sim.ann, "start")
    await sim.press(sim.bob, "Join")
    assert "Only the host (**Ann**)" in await refused(sim, sim.bob.select(sim.table(), ["classic"]))
    for label in ("Add bot", "Cancel"):
        assert "Only the host (**Ann**)" in await refused(sim, sim.press(sim.bob, label))

    await sim.answered(await sim.ann.select(sim.table(), ["classic"]))
    assert "**Classic** · 27 cards each" in sim.text
    await sim.press(sim.ann, "Cancel")
    assert (sim.title, labels(sim.table())) == ("This lobby is closed", ["Open a table"])


async def test_commands_do_as_the_buttons(sim):
    await sim.slash(sim.ann, "start")
    for member in (sim.bob, sim.cat):
        assert "You have a seat" in said(await sim.slash(member, "join"))
    assert "no longer in the lobby" in said(await sim.slash(sim.cat, "leave"))
    assert "dealt" in said(await sim.slash(sim.ann, "deal"))
    assert sim.title == "The cards are dealt"
    assert "Bob" in sim.text
    assert "Cat" not in sim.text


async def test_the_next_person_hosts_and_the_last_to_leave_closes_the_lobby(sim):
    await sim.slash(sim.ann, "start")
    await sim.press(sim.ann, "Add bot")
    await sim.press(sim.bob, "Join")
    await sim.press(sim.ann, "Leave")
    assert "**Bob** invites" in sim.text
    await sim.press(sim.bob, "Leave")
    assert "Everyone left" in sim.text


async def test_deal_pressed_alone_plays_a_bot(sim):
    await sim.dealt(sim.ann)
    assert "**Bartukas** 🤖\xa010" in sim.text


async def test_anyone_seated_may_deal_after_an_idle_minute(sim):
    await sim.slash(sim.ann, "start")
    await sim.press(sim.bob, "Join")
    await sim.wait(55)
    assert "**Ann** deals" in await refused(sim, sim.press(sim.bob, "Deal"))
    await sim.wait(5)
    assert "no seat" in await refused(sim, sim.press(sim.cat, "Deal"))
    await sim.press(sim.bob, "Deal")
    assert sim.title == "The cards are dealt"


async def test_two_simultaneous_deals_deal_once(sim, monkeypatch):
    await sim.slash(sim.ann, "start")
    (match,) = await sim.open_matches()
    # SimCord runs one action at a time, so the first press is held back and both arrive together.
    emit, held = sim.env.backend.emit, []
    monkeypatch.setattr(sim.env.backend, "emit", lambda *event: held.append(event))
    first = await sim.ann.click(sim.table(), label="Deal")
    second = await sim.ann.click(sim.table(), label="Deal")
    monkeypatch.setattr(sim.env.backend, "emit", emit)
    assert not first.acknowledged
    for event in held:
        emit(*event)
    await sim.wait(1)

    assert first.acknowledged
    assert second.acknowledged
    (refusal,) = [each.response for each in (first, second) if each.response and each.response.ephemeral]
    assert "already dealt" in refusal.content
    (dealt,) = await sim.open_matches()
    assert (dealt.id, len(dealt.seats)) == (match.id, 2)
    assert dealt.deal.seal[:32] in sim.text


async def test_an_idle_lobby_expires_and_frees_its_channel(sim):
    await sim.slash(sim.ann, "start")
    await sim.wait(500)
    await sim.press(sim.bob, "Join")
    await sim.wait(590)
    assert labels(sim.table()) == LOBBY
    await sim.wait(15)
    assert "Nobody dealt for 10 min." in sim.text
    assert not (await sim.slash(sim.cat, "start")).ephemeral


async def test_a_lobby_survives_a_restart_with_its_buttons(sim):
    await sim.slash(sim.ann, "start")
    lobby = sim.table()
    await sim.wait(590)
    await sim.restart()
    await sim.wait(50)
    await sim.press(sim.bob, "Join", lobby)
    await sim.press(sim.ann, "Deal", lobby)
    assert (sim.table().id, sim.title) == (lobby.id, "The cards are dealt")


async def test_stop_cancels_a_lobby_for_its_host_or_a_moderator(sim):
    await sim.slash(sim.ann, "start")
    assert "Manage Messages" in await refused(sim, sim.slash(sim.bob, "stop"))
    assert "Cancelled" in said(await sim.slash(sim.mod, "stop"))
    assert "Cancelled by a moderator" in sim.text
    await sim.slash(sim.ann, "start")
    await sim.slash(sim.ann, "stop")
    assert sim.title == "This lobby is closed"


async def test_a_challenge_pings_once_and_deals_when_it_is_accepted(sim):
    await sim.slash(sim.ann, "start", opponent=sim.bob)
    assert [user.id for user in sim.table().mentions] == [sim.bob.id]
    assert "⏳\xa0**Bob**" in sim.text
    assert "Deal now to play a bot" in sim.text
    await sim.slash(sim.cat, "table")
    (posted,) = [r.json for r in sim.env.http_requests if r.method == "POST" and r.path.startswith("/channels")]
    assert not posted["allowed_mentions"].get("users")
    await sim.press(sim.bob, "Join")
    assert (sim.title, sim.table().mentions) == ("The cards are dealt", [])


async def test_a_challenge_goes_with_its_challenger(sim):
    await sim.slash(sim.ann, "start", opponent=sim.bob)
    await sim.press(sim.cat, "Join")
    await sim.press(sim.ann, "Leave")
    assert "challenges" not in sim.text
    assert "Bob" not in sim.text


async def test_a_games_channel_that_was_deleted_while_the_bot_was_down_binds_nobody(sim):
    games = sim.guild.create_text_channel("games")
    await sim.slash(sim.mod, "war-admin settings", channel=games)
    sim.env.backend.subscribers.clear()
    sim.env.backend.delete_channel(games.id)
    await sim.restart()
    assert not (await sim.slash(sim.ann, "start")).ephemeral


async def test_a_challenge_can_be_declined(sim):
    await sim.slash(sim.ann, "start", opponent=sim.bob)
    await sim.press(sim.bob, "Cancel")
    assert sim.title == "This lobby is closed"


async def test_a_host_who_will_not_wait_deals_without_the_challenged(sim):
    await sim.slash(sim.ann, "start", opponent=sim.bob)
    await sim.press(sim.cat, "Join")
    await sim.press(sim.ann, "Deal")
    assert "Cat" in sim.text
    assert "Bob" not in sim.text


async def test_naming_karas_deals_against_a_bot_at_once(sim):
    karas = simcord_user(sim, sim.env.backend.bot_user)
    await sim.slash(sim.ann, "start", opponent=karas)
    assert sim.title == "The cards are dealt"
    assert "🤖" in sim.text


def simcord_user(sim, user):
    return type(sim.ann)(sim.env, sim.guild, type(sim.guild.owner)(sim.env, user))


async def test_neither_oneself_nor_another_bot_can_be_challenged(sim):
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    assert "yourself" in said(await sim.slash(sim.ann, "start", opponent=sim.ann))
    assert "Other bots" in said(await sim.slash(sim.ann, "start", opponent=robot))
    assert "No table" in said(await sim.slash(sim.ann, "join"))


async def test_a_second_start_is_refused_with_a_link_to_the_table(sim):
    await sim.slash(sim.ann, "start")
    assert sim.table().jump_url in await refused(sim, sim.slash(sim.bob, "start"))


async def test_a_seat_is_taken_once_and_only_a_taken_seat_is_left(sim):
    await sim.slash(sim.ann, "start")
    assert "already have a seat" in await refused(sim, sim.press(sim.ann, "Join"))
    assert "no seat" in await refused(sim, sim.press(sim.bob, "Leave"))
    assert "no seat" in await refused(sim, sim.slash(sim.bob, "deal"))


async def test_a_full_table_takes_nobody_more(sim):
    await sim.slash(sim.ann, "start")
    for _ in range(9):
        await sim.press(sim.ann, "Add bot")
    assert "full" in await refused(sim, sim.press(sim.bob, "Join"))
    assert "full" in await refused(sim, sim.press(sim.ann, "Add bot"))


async def test_a_table_takes_no_more_players_than_it_has_cards(sim):
    await sim.slash(sim.ann, "start", cards=2)
    await sim.press(sim.bob, "Join")
    assert "only 2 cards" in await refused(sim, sim.press(sim.cat, "Join"))


async def test_a_dealt_table_takes_nobody_more(sim):
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    assert "already dealt" in await refused(sim, sim.slash(sim.cat, "join"))
    assert "already dealt" in await refused(sim, sim.slash(sim.ann, "deal"))


@pytest.mark.parametrize("command", ["join", "leave", "deal", "stop", "table"])
async def test_a_table_command_needs_a_table(sim, command):
    assert "No table is open" in said(await sim.slash(sim.ann, command))


@pytest.mark.parametrize(("permission", "name"), [("embed_links", "Embed Links"), ("send_messages", "Send Messages")])
async def test_a_missing_permission_is_named(sim, permission, name):
    denied = {sim.guild.me: discord.PermissionOverwrite(**{permission: False})}
    channel = sim.guild.create_text_channel("quiet", overwrites=denied)
    assert f"**{name}**" in said(await sim.slash(sim.ann, "start", channel))
    assert await sim.open_matches() == []


async def test_a_table_opens_in_a_voice_channels_chat(sim):
    voice = sim.guild.create_voice_channel("lounge")
    await sim.dealt(sim.ann, at=voice)
    assert "The cards are dealt" in text_of(sim.table(voice))


async def test_the_rules_are_private(sim):
    assert "At a new table here" in said(await sim.slash(sim.bob, "rules"))
    await sim.slash(sim.ann, "start", face_down=2)
    assert "2 cards face down" in said(await sim.slash(sim.bob, "rules"))
