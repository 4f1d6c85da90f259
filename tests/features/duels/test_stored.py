"""What the database of revisions 0014 and 0015 holds opens whole, and so does a resigned duel's record."""

from functools import partial

from bot.cli import main
from bot.features.duels.model import duel_pings
from bot.match import lobby, slow
from bot.match.state import FIRST_MESSAGE, Cause, Unpinged
from tests.harness.databases import FIXTURES, migrated, restore
from tests.harness.world import ANN, BOB, CAT, World, contents


async def test_endings_pings_and_invitations_are_as_they_were_left(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0014")
    world = World(await migrated(sqlite_url))
    resigned, erased, playing, live = [
        (await world.services.match_repository.get(each)).state for each in (1, 2, 3, 1000)
    ]
    world.ids = iter([2000])
    again = await world.open(BOB, partial(lobby.challenge, opponent=CAT))
    await world.database.close()

    assert (resigned.outcome.end, slow.wait_of(resigned).resigned, erased.cause) == ("forfeit", True, Cause.ERASED)
    assert (playing.header.pinged_by(3), duel_pings.unanswered_messages(playing)) == ((ANN.id,), {3})
    assert (list(slow.wait_of(playing).held), slow.wait_of(playing).put_off_at is not None) == ([1], True)
    assert (live.header.pinged_by(FIRST_MESSAGE), again.unpinged) == ((BOB.id,), {CAT.id: Unpinged.DECLINED})


def test_a_resigned_duels_record_verifies(capsys):
    assert main(["replay", str(FIXTURES / "record-resigned.json")]) == 0
    assert "seat 1 wins, as the other gave up. Rounds: 8" in capsys.readouterr().out


async def test_each_stored_match_keeps_its_owner_and_its_wait(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0015")
    world = World(await migrated(sqlite_url))
    ids = sorted(row["id"] for row in (await contents(world.database))["matches"])
    found = [(await world.services.match_repository.get(each)).state for each in ids]
    await world.database.close()
    assert {(match.owner.kind, match.wait.live) for match in found} == {
        ("duel", False),
        ("table", True),
        ("heat", True),
    }
