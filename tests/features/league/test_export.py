"""The league in `/war-admin export`."""

from bot.features.league.model.table import table
from tests.features.league.screens import signed_up, started, to_league_time, visit
from tests.harness.spreadsheet import exported


async def test_the_sheet_has_the_table_that_members_see(sim):
    members = [sim.ann, sim.bob, sim.cat, sim.member("dan", nick="=1+1")]
    await started(sim, *members)
    for member, pick in zip(members, (0, -1, 0, -1), strict=True):
        await visit(sim, member, pick)
    await to_league_time(sim)
    leagues = sim.env.bot.cogs["Leagues"]._leagues
    await leagues.put_out(sim.guild.id, sim.cat.id)
    await sim.env.bot.services.servers.exclude(sim.guild.id, sim.cat.id)
    *playing, gone = table(await leagues.league(sim.guild.id), 0)

    headings, *rows = (await exported(sim))["League"]

    assert headings[1:] == ["Place", "Name", "Username", "Discord ID", "Points", "Cards"]
    assert {row[2] for row in rows[:-1]} == {"Ann", "Bob", "=1+1"}
    assert [(row[0], row[1], *row[4:]) for row in rows[:-1]] == [
        ("Division 1", *map(str, (each.place, each.player.member.id, each.points, each.cards))) for each in playing
    ]
    assert rows[-1] == ["Division 1", "out", f"Player {gone.player.number + 1}", "", "", "", ""]


async def test_a_server_that_has_had_no_league_gets_no_such_sheet(sim):
    await signed_up(sim, sim.ann)
    assert "League" not in await exported(sim)
