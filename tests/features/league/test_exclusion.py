"""An excluded member and the league."""

from bot.features.league.model.state import DAYS
from bot.features.league.model.table import champions
from tests.features.league.host import Host
from tests.features.league.screens import started, text, to_league_time, visit
from tests.harness.reading import rows
from tests.harness.sim import private, said
from tests.harness.world import ANN, BOB, CAT, DAN, HOME

FOUR = [ANN, BOB, CAT, DAN]


async def manage(sim, member, label):
    await sim.press(sim.mod, label, private(await sim.slash(sim.mod, "war-admin remove", member=member)))


async def test_they_are_out_and_unnamed_and_can_enter_the_next_only_once_it_is_undone(sim):
    await sim.slash(sim.mod, "war-admin settings", pictures=False)
    await started(sim, sim.ann, sim.bob, sim.cat, sim.mod)
    for member in (sim.ann, sim.bob, sim.cat, sim.mod):
        await visit(sim, member)
    await to_league_time(sim)
    assert "takes them out of the league" in said(await sim.slash(sim.mod, "war-admin remove", member=sim.cat))

    await manage(sim, sim.cat, "Exclude")
    await to_league_time(sim)
    assert "Cat" not in sim.text and str(sim.cat.id) not in sim.text and " · out" in sim.text
    assert "Cat" not in text((await visit(sim, sim.ann))[0])
    assert "Cat" not in str(rows(await sim.slash(sim.ann, "leaderboard")))
    overview = private(await sim.slash(sim.cat, "league"))
    assert said(await sim.press(sim.cat, "Enter the next league", overview)).startswith("A manager has excluded you")

    await manage(sim, sim.cat, "Undo exclusion")
    assert "**Cat** · out" in said(await sim.slash(sim.ann, "league"))
    await sim.press(sim.cat, "Your moves", own := private(await sim.slash(sim.cat, "league")))
    assert "without a choice" not in text(own) and "Defeat" in text(own)
    await sim.press(sim.cat, "Enter the next league", overview)
    assert "Cat" in [each.name for each in (await sim.env.bot.cogs["Leagues"]._leagues.overview(sim.guild.id)).entered]


async def test_undoing_gives_a_champion_back_their_title_and_their_place_in_the_table(database, chance):
    async def titles():
        return (await host.services.boards.profile(HOME, champion, ANN)).league_titles

    host = Host(database)
    await host.start(FOUR)
    await host.play_days(DAYS, FOUR)
    won = await host.league()
    champion = champions(won)[0].member

    await host.leagues.put_out(HOME, champion.id)
    await host.services.servers.exclude(HOME, champion.id)
    overview = await host.leagues.overview(HOME)
    assert (overview.league.player(champion.id), champion in overview.entered, await titles()) == (None, False, 0)

    await host.services.servers.lift_exclusion(HOME, champion.id)
    assert (await host.league(), await titles()) == (won, 1)
