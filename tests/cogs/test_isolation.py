"""Nothing from one server can be seen or changed from another."""

from types import SimpleNamespace

import discord
import pytest

from bot.boards.ranking import BOARDS
from bot.delivery.payload import as_new
from bot.features.cups.ui.buttons import CupButton
from bot.features.duels.ui.buttons import DuelButton
from bot.features.league.ui.buttons import LeagueButton
from bot.features.mirrors.ui import MirrorButton
from bot.features.progress.ui.buttons import ProfileButton
from bot.features.puzzles.ui.buttons import PuzzleButton
from bot.features.setup.ui.buttons import SetUpButton
from bot.features.solo.ui import SoloButton
from bot.ui.controls import Action, Button, Control, Menu, Option, parse
from bot.ui.frame import Frame
from tests.features.cups.crowd import signed_up
from tests.features.league.screens import started as league_started
from tests.harness.reading import fields, record_of
from tests.harness.sim import controls, private, said, text_of
from tests.harness.world import contents, rows_of_server

MENUS = {Action.PRESET: "party", Action.LEVEL: "hard", Action.PICK: "0"}
DETAILS = {
    Action.CHOOSE: ("1", "low"),
    DuelButton.CHOOSE: ("1", "14"),
    SoloButton.CHOOSE: ("1", "14"),
    SoloButton.SET_LEVEL: ("hard",),
    SoloButton.RESTART: ("hard",),
    Action.CONFIRM_PICK: ("0", "50"),
    Action.PICK: ("50", "50"),
}
CUP_ACTIONS = set(CupButton) - {CupButton.ASK_SKIP, CupButton.SKIP, CupButton.CONFIRM_ROLE}
OF_THE_PRESSERS_SERVER = {Action.PAGE, Action.WATCH_PAGE, Action.RESET, Action.REMOVE, Action.FORGET, Action.DISMISS}
OF_THE_PRESSERS_SERVER |= {
    CupButton.CONFIRM_ROLE,
    DuelButton.POST,
    DuelButton.CHALLENGE,
    DuelButton.LIST,
    DuelButton.PINGS,
    *ProfileButton,
}
OF_THE_PRESSERS_SERVER |= {Action.EXCLUDE, Action.READMIT, Action.READMIT_LISTED, Action.EXCLUDED_PAGE}
OF_THE_PRESSERS_SERVER |= {*LeagueButton, *SetUpButton, Action.SET_UP}
NAME_NO_MATCH = {Action.PLAY_BOT, SoloButton.START}
NAME_NO_MATCH |= {Action.BOARD_MENU, Action.PERIOD_MENU}
NAME_NO_MATCH |= {Action.HOME, Action.OPEN_TABLE, Action.BOARDS, Action.DAILY, Action.OPEN_CUP, Action.WATCH}
NAME_NO_MATCH |= {Action.WHOLE_HOME, Action.COMMANDS, Action.PRIVACY, Action.ASK_FORGET, Action.GUIDE}
NAME_NO_MATCH |= {DuelButton.NEW, DuelButton.NEXT}


@pytest.fixture
async def abroad(sim):
    """Another server, where Ann is a member too, and may do anything."""
    guild = sim.env.create_guild("Abroad")
    boss = guild.create_role("Boss", permissions=discord.Permissions(administrator=True))
    place = SimpleNamespace(channel=guild.create_text_channel("war"), ann=guild.add_member(sim.ann.user, roles=[boss]))
    await sim.env.settle()
    return place


async def at_home(sim):
    return rows_of_server(await contents(sim.database), sim.guild.id)


async def press_carried(sim, abroad, control):
    """Press a control with this id, on a message in the other server."""
    value = str(control.subject) if control.action is DuelButton.OPEN else MENUS.get(control.action)
    item = Menu("Carried", control, (Option(value, value, value),)) if value else Button("Carried", control)
    message = await sim.env.bot.get_channel(abroad.channel.id).send(**as_new(Frame(content="Carried", rows=((item,),))))
    if value:
        return await abroad.ann.select(message, [value], custom_id=control.id)
    return await abroad.ann.click(message, custom_id=control.id)


@pytest.mark.parametrize("status", ["lobby", "playing", "finished"])
async def test_no_button_of_a_match_or_its_mirror_works_in_another_server(sim, abroad, status):
    await sim.slash(sim.ann, "start", pace="manual")
    await sim.slash(sim.ann, "watch", sim.guild.create_text_channel("gallery"), channel=sim.channel)
    (mirror,) = (await at_home(sim))["mirrors"]
    if status != "lobby":
        await sim.press(sim.ann, "Deal")
    if status == "finished":
        await sim.slash(sim.mod, "stop")
    await sim.wait(3)
    before = await at_home(sim)
    (match,) = before["matches"]
    assert match["status"] == status

    served = set(sim.env.bot.tree.dispatcher.handlers) - NAME_NO_MATCH
    for action in sorted(served - {*MirrorButton, *CUP_ACTIONS, *PuzzleButton, *OF_THE_PRESSERS_SERVER}):
        answer = await press_carried(sim, abroad, Control(action, match["id"], DETAILS.get(action, ())))
        assert said(answer).startswith("I cannot find that match."), action
        # A member may press only so often.
        await sim.wait(0.5)
    for action in MirrorButton:
        answer = await press_carried(sim, abroad, Control(action, mirror["id"]))
        assert said(answer).startswith("That mirror is closed.")

    assert await at_home(sim) == before


async def test_no_button_of_a_cup_works_in_another_server(sim, abroad):
    await signed_up(sim, [sim.ann, sim.bob])
    before = await at_home(sim)

    for action in sorted(CUP_ACTIONS):
        answer = await press_carried(sim, abroad, Control(action, before["cups"][0]["id"]))
        assert said(answer).startswith("I cannot find that cup."), action
    assert "No match is live" in said(await sim.slash(abroad.ann, "watch", abroad.channel))

    assert await at_home(sim) == before


async def test_a_page_or_reset_button_carried_to_another_server_acts_only_there(sim, past, abroad):
    await past.win(sim.ann, sim.bob)
    before = await at_home(sim)

    await press_carried(sim, abroad, Control(Action.PAGE, 1, ("wins", "all")))
    assert "Play a friend" in text_of(abroad.channel.last_message)
    await press_carried(sim, abroad, Control(Action.RESET, 1))
    assert abroad.channel.last_message.content == "Season 2 has begun."
    for action in (Action.REMOVE, Action.EXCLUDE):
        await press_carried(sim, abroad, Control(action, sim.ann.id))

    assert await at_home(sim) == before


async def test_no_command_shows_or_changes_another_server(sim, past, abroad):
    async def ask(name, **options):
        return await sim.slash(abroad.ann, name, abroad.channel, **options)

    await past.win(sim.ann, sim.bob, pick=(sim.cat, 0))
    await past.services.servers.end_season(sim.guild.id, 1)
    await past.win(sim.ann, sim.bob, times=5, pick=(sim.cat, 0))
    await past.win(sim.ann)
    await sim.slash(sim.mod, "war-admin settings", preset="classic", channel=sim.channel)
    await sim.slash(sim.ann, "start")
    before = await at_home(sim)

    for board in BOARDS:
        assert fields(shown := await ask("leaderboard", board=board)) == {}
        assert shown.response.content == "The board is empty."
    assert fields(await ask("stats")) == {}
    assert "No ranked match yet" in record_of(await abroad.ann.context_menu(abroad.channel, "War stats", abroad.ann))
    assert str(sim.channel.id) not in said(await ask("watch"))
    for name in ("join", "leave", "deal", "stop", "table"):
        assert said(await ask(name)).startswith("No table is open in this channel.")

    await sim.wait(10)
    assert "Quick" in said(await ask("war-admin settings", pace="auto"))
    assert "is not on this server's boards" in said(await ask("war-admin remove", member=abroad.ann))
    await sim.press(abroad.ann, "Start a new season", private(await ask("war-admin reset")))
    assert "**Quick**" in text_of((await ask("start")).response)

    assert await at_home(sim) == before


async def test_no_button_of_a_league_works_in_another_server(sim, abroad):
    await league_started(sim, sim.ann, sim.bob, sim.cat)
    card = controls(private(await sim.press(sim.ann, "Your moves")))[0].custom_id
    await abroad.ann.slash(abroad.channel, "war-admin league", time="9:00", zone="UTC")
    before = await at_home(sim)
    assert "did not count" in said(await press_carried(sim, abroad, parse(card)))
    cancel = Control(LeagueButton.CANCEL, before["leagues"][0]["id"])
    assert "already ended" in said(await press_carried(sim, abroad, cancel))
    assert await at_home(sim) == before
