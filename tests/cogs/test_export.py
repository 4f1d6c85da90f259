"""`/war-admin export`."""

import asyncio
from datetime import UTC, datetime

import discord
import pytest

from bot.boards.ranking import BOARDS
from bot.delivery.workbook import SLICE_ROWS, workbook
from bot.locales import languages
from bot.servers.state import Server
from bot.ui.sheets import Sheet, board_sheet, hall_sheet
from tests.harness.sim import private, said
from tests.harness.spreadsheet import exported, sheets_of
from tests.harness.world import person

AWKWARD = ["=1+1", "+2", "-3", "@SUM(A1)", "{=1+1}", "007", "1/2", "TRUE", "http://a.b", "<r><t>x</t></r>", "Ž🃏&\"'"]


async def each_of(sheets):
    for sheet in sheets:
        yield sheet


async def test_a_spreadsheet_program_reads_the_boards_and_the_hall_of_fame(sim, past):
    await past.win(sim.cat, sim.mod)
    await sim.env.bot.services.servers.end_season(sim.guild.id, 1)
    await past.win(sim.ann, sim.bob, times=5, pick=(sim.cat, 1))

    sheets = await exported(sim)

    ann, bob, cat = ([each.name, each.name, str(each.id)] for each in (sim.ann, sim.bob, sim.cat))
    assert sheets["Wins"] == [
        ["Period", "Place", "Name", "Username", "Discord ID", "Wins", "Matches"],
        *(
            row
            for period in ("season 2", "this month", "this week")
            for row in ([period, "1", *ann, "5", "5"], [period, "2", *bob, "0", "5"])
        ),
    ]
    assert sheets["Luck"][1:3] == [["season 2", "1", *ann, "2.5", "5"], ["season 2", "2", *bob, "-2.5", "5"]]
    assert sheets["Predictions"][1] == ["season 2", "1", *cat, "-250", "5"]
    assert sheets["Cups"][1:] == []
    assert [f"{datetime.fromtimestamp(sim.clock.now(), UTC):%Y/%m/%d}", "Season 1", "Wins", *cat] in sheets[
        "Hall of fame"
    ]


async def test_names_and_ids_stay_text(sim, past):
    members = [person(number, name) for number, name in enumerate(AWKWARD, 1)]
    for member in members:
        await past.win(member, sim.ann)
    rows = [row[2:5] for row in (await exported(sim))["Wins"] if row[:2] == ["all time", "1"]]
    assert rows == [[member.name, member.username, str(member.id)] for member in members]


async def test_it_leaves_out_the_excluded_and_other_servers(sim, past):
    await past.win(sim.ann, sim.bob)
    await sim.env.bot.services.servers.end_season(sim.guild.id, 1)
    await past.win(sim.ann, sim.bob)
    await past.played(person(1, "Stranger"), person(2, "Traveller"))
    await sim.env.bot.services.servers.exclude(sim.guild.id, sim.ann.id)
    cells = {cell for rows in (await exported(sim)).values() for row in rows for cell in row}
    assert cells & {"Ann", "Bob", "Stranger", "Traveller"} == {"Bob"}


async def test_every_language_has_a_name_for_each_sheet():
    for _ in languages().values():
        sheets = [*(board_sheet(board, {}, Server(1), _) for board in BOARDS), hall_sheet([], Server(1), _)]
        names = [sheet.name.replace("'", "’") for sheet in sheets]
        assert list(sheets_of(await workbook(each_of(sheets)))) == names


async def test_other_tasks_run_between_slices_of_a_long_sheet():
    taken, seen = [], []
    rows = (taken.append(number) or (number,) for number in range(10 * SLICE_ROWS))
    writing = asyncio.create_task(workbook(each_of([Sheet("Long", ["Number"], rows)])))
    while len(taken) < 10 * SLICE_ROWS:
        await asyncio.sleep(0)
        seen.append(len(taken))
    await writing
    assert seen == [SLICE_ROWS * number for number in range(1, 11)]


async def test_a_manager_gets_it_only_twice_a_minute(sim):
    answers = [said(await sim.slash(sim.mod, "war-admin export")) for _ in range(3)]
    assert [answer.split()[0] for answer in answers] == ["Here", "Here", "Slow"]


async def test_a_file_over_discords_limit_is_not_sent(sim, monkeypatch):
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda self: 1000, lambda self, limit: None))
    answer = private(await sim.slash(sim.mod, "war-admin export"))
    assert answer.content.startswith("The file would have 0.1 MB, and Discord allows only")
    assert not answer.message.attachments


@pytest.mark.parametrize(("status", "code"), [(413, 40005), (403, 400001)])
async def test_a_file_that_discord_refuses_gets_a_clear_answer(sim, status, code):
    sim.env.inject_error("POST", "/interactions/*/callback", status=status, code=code, times=1)
    assert said(await sim.slash(sim.mod, "war-admin export")).startswith("Discord refused the file.")
