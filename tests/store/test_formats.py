"""What was saved by an earlier version opens, and what a later one saved is refused untouched."""

import json

import pytest

from bot.app import build_services
from bot.boards.pages import Champions
from bot.cli import main
from bot.clock import Clock
from bot.core import Member, Posting
from bot.features.mirrors.model import Mirror
from bot.features.mirrors.service import MirrorService
from bot.match.setup import Setup
from bot.match.state import Kind, Lobby, Pick
from bot.match.summary import summarise
from bot.rules.state import Outcome
from bot.servers.state import Server
from bot.settings import Shards
from tests.harness.databases import FIXTURES, administer, migrated, restore, run_script
from tests.harness.endings import ended, last_words

SERVER, GAMES, LOUNGE = 1456074443980800005, 1456074443980800008, 1456074523672576001
ANN, BOB, CAT, MOD = (
    Member(1456074443980800000 + n, name, name) for n, name in ((9, "Ann"), (10, "Bob"), (11, "Cat"), (13, "Mod"))
)
AT_WAR, LOBBY = 1456074511089664000, 1456074536255488000
FINISHED = {
    1456074448175104000: Outcome("all-cards", (1,), rounds=66, battles=7),
    1456074473340928000: Outcome("limit", (2,), rounds=40, battles=2),
    1456074494312448000: Outcome("all-cards", (0,), rounds=57, battles=7),
}


@pytest.fixture
def old_file(tmp_path):
    restore(tmp_path / "karas.db", "0001")
    return tmp_path / "karas.db"


@pytest.fixture
async def old(old_file, sqlite_url, caplog):
    database = await migrated(sqlite_url)
    yield build_services(database, Clock())
    await database.close()
    # What cannot be read is rebuilt with a warning, which must not pass for opening.
    assert not [record for record in caplog.get_records("call") if record.levelname in ("WARNING", "ERROR")]


async def standings(services, board, *columns):
    page = await services.boards.page(SERVER, board, "all", 1, [])
    return {row.standing.name: tuple(getattr(row.standing, column) for column in columns) for row in page.rows}


async def test_the_first_database_keeps_its_settings_seasons_and_boards(old):
    assert await old.servers.get(SERVER) == Server(SERVER, 2, Setup("quick", "auto", {"face_down": 2}), "lt", GAMES)
    assert (await old.boards.page(SERVER, "wins", "all", 1, [])).champions == (Champions(1, (BOB,)),)
    assert await standings(old, "wins", "matches", "wins", "luck", "wars", "biggest_pot") == {
        "Ann": (2, 1, 420, 5, 13),
        "Bob": (2, 0, -2100, 1, 8),
        "Cat": (1, 1, 1680, 2, 9),
    }
    assert (await old.boards.profile(SERVER, ANN, BOB)).form == ("loss", "win")


async def test_its_finished_matches_still_play_to_their_results(old):
    for match_id, outcome in FINISHED.items():
        saved = await old.match_repository.get(match_id)
        assert (saved.state.outcome, summarise(saved.state.deal).outcome, saved.settled) == (outcome, outcome, True)


async def test_its_lobby_is_as_it_was_left(old):
    lobby, shown = await old.match_repository.get(LOBBY)

    assert await old.match_repository.needing_a_task(Shards()) == [AT_WAR]
    assert (type(lobby), lobby.setup) == (Lobby, Setup("classic", "auto", {"face_down": 2}))
    assert [(seat.kind, seat.member) for seat in lobby.seats] == [
        (Kind.PERSON, CAT),
        (Kind.PERSON, MOD),
        (Kind.BOT, None),
    ]
    assert shown.posting == Posting(1456074536255488001, 1767225622)


async def test_its_match_at_war_goes_on_to_the_end_that_was_sealed(old):
    match = (await old.match_repository.get(AT_WAR)).state
    assert (match.people, match.story.game.rounds, match.story.game.fighters) == ({0: ANN, 1: BOB}, 1, (0, 1))
    assert match.deal.seal == "61a63942736a85b17aaa54b90e28c909d0d94877c95a18ca0bea8836ef993935"
    assert match.picks == (Pick(CAT, seat=1, stake=50, at=1767225620, capped=False),)
    assert await MirrorService(old).needing_a_task(Shards()) == [
        Mirror(1456074532061184000, AT_WAR, SERVER, LOUNGE, CAT.id, True, Posting(1456074532061184001, 1767225621))
    ]

    assert (await old.match_repository.finish(match, None)).outcome == Outcome("all-cards", (1,), rounds=8, battles=3)
    assert await standings(old, "wins", "matches", "wins") == {"Ann": (3, 1), "Bob": (3, 1), "Cat": (1, 1)}
    assert await standings(old, "predictions", "picks", "points") == {"Cat": (1, 50)}


async def test_the_second_database_opens_and_its_match_goes_on(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0002")
    database = await migrated(sqlite_url)
    services = build_services(database, Clock())
    stopped, playing = [(await services.match_repository.get(match_id)).state for match_id in (1000, 1002)]
    await services.match_repository.finish(playing, None)
    page = await services.boards.page(7_000_001, "wins", "all", 1, [])
    await database.close()

    assert (stopped.outcome.rounds, stopped.cause) == (10_000, "rate_limited")
    assert (playing.story.steps, playing.deal.seal[:16]) == (3, "8ec6248946eac0a3")
    assert {row.standing.username: row.standing.matches for row in page.rows} == {
        "ann.user": 1,
        "bob.user": 1,
        "cat.user": 2,
    }


async def test_the_third_database_keeps_its_setting_and_its_pick(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0003")
    database = await migrated(sqlite_url)
    services = build_services(database, Clock())
    server, (match, _) = await services.servers.get(7_000_001), await services.match_repository.get(1000)
    await database.close()

    assert (server.pictures, match.place.text_only, [pick.capped for pick in match.picks]) == (False, True, [True])


def test_the_records_of_format_2_verify(capsys):
    assert main(["replay", str(FIXTURES / "record-2-tactics.json")]) == 0
    assert "Verified" in capsys.readouterr().out
    assert main(["replay", "--json", str(FIXTURES / "record-2.json")]) == 0
    assert json.loads(capsys.readouterr().out)["rounds"] == 10_000


def test_the_first_record_verifies(capsys):
    assert main(["replay", "--json", str(FIXTURES / "record-1.json")]) == 0

    replayed = json.loads(capsys.readouterr().out)
    assert "".join(map(str, replayed.pop("takers"))) == "2201110202121002100222110022121202200000"
    assert replayed == {
        "end": "limit",
        "winners": [2],
        "rounds": 40,
        "battles": 2,
        "seal": "72a2478a7d483f7a87b173d81bbfe8073282c901feaf97f492aa375adf7f5500",
    }


@pytest.mark.parametrize(
    "change",
    ["UPDATE alembic_version SET version_num = '9999'", f"UPDATE matches SET format = 9999 WHERE id = {AT_WAR}"],
    ids=["schema", "match"],
)
async def test_a_newer_sqlite_database_is_refused_untouched(discord, karas, old_file, change):
    run_script(old_file, change)
    before = old_file.read_bytes()

    assert "from a newer Karas" in await last_words(karas())
    doctor = await ended(karas("doctor", DISCORD_TOKEN=None))
    assert "from a newer Karas" in doctor.output
    assert old_file.read_bytes() == before
    assert not discord.requests and list(old_file.parent.iterdir()) == [old_file]


async def test_a_newer_postgresql_database_is_refused_untouched(karas, postgres_url):
    await (await migrated(postgres_url)).close()
    await administer(postgres_url, "UPDATE alembic_version SET version_num = '9999'")

    assert "from a newer Karas" in await last_words(karas(DATABASE_URL=postgres_url))
    assert await administer(postgres_url, "SELECT * FROM alembic_version") == [("9999",)]
    assert not await administer(postgres_url, "SELECT * FROM notes")
