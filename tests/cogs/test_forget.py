"""`/war forget`, and the bot's removal from a server."""

from tests.harness.reading import rows
from tests.harness.sim import labels, private, said, text_of
from tests.harness.world import DAY, as_member, columns_naming, contents, rows_of_server

ERASE = "Erase my data"


async def test_a_member_is_erased_only_after_confirming_and_old_buttons_no_longer_name_them(sim):
    await sim.played(sim.ann, sim.bob)
    recap = sim.table()
    dismissed, confirmed = [private(await sim.slash(sim.ann, "forget")) for _ in range(2)]
    await sim.press(sim.ann, "Keep everything", dismissed)
    assert dismissed.content == "Nothing was changed."
    assert columns_naming(await contents(sim.database), as_member(sim.ann))

    question = confirmed.content
    await sim.press(sim.ann, ERASE, confirmed)

    done, backups = confirmed.content.splitlines()
    assert (done, labels(confirmed)) == ("Done. Karas has forgotten you, everywhere.", [])
    assert "backup of your data goes in 7 days" in backups and backups in question
    (row,) = rows(await sim.slash(sim.bob, "leaderboard"))
    assert "Bob" in row
    assert "`0` **Player 1** · `1` **Bob**" in said(await sim.press(sim.bob, "Record", recap))
    await sim.press(sim.bob, "Rematch", recap)
    assert "Ann" not in sim.text
    assert not columns_naming(await contents(sim.database), as_member(sim.ann))


async def test_forgetting_is_refused_to_a_seated_member_even_if_they_sat_down_after_asking(sim):
    question = private(await sim.slash(sim.ann, "forget"))
    await sim.slash(sim.ann, "start")

    assert "You have a seat in an open match" in said(await sim.slash(sim.ann, "forget"))
    assert "You have a seat in an open match" in said(await sim.press(sim.ann, ERASE, question))

    await sim.slash(sim.ann, "leave")
    await sim.press(sim.ann, ERASE, question)
    assert not columns_naming(await contents(sim.database), as_member(sim.ann))


async def test_a_challenge_cannot_keep_a_member_from_being_forgotten(sim):
    await sim.slash(sim.bob, "start", opponent=sim.ann)
    assert "⏳\xa0**Ann**" in sim.text

    await sim.press(sim.ann, ERASE, private(await sim.slash(sim.ann, "forget")))

    assert "Ann" not in sim.text
    assert str(sim.ann.id) not in text_of(sim.table())
    assert "Wait, or Deal" in sim.text


async def test_the_running_bot_deletes_a_servers_data_thirty_days_after_its_removal(sim, past, monkeypatch):
    await past.win(sim.ann, sim.bob)
    sim.env.backend.remove_guild(sim.guild.id)
    await sim.wait(1)
    removed_at = sim.clock.now()

    for days, kept in ((29, True), (30, False)):
        monkeypatch.setattr(sim.clock, "now", lambda days=days: removed_at + days * DAY)
        await sim.restart()
        assert bool(rows_of_server(await contents(sim.database), sim.guild.id)) == kept
