"""SQLite on a disk that is wiped."""

import os
from pathlib import Path

import pytest

from bot.host import disks
from tests.harness.endings import ended, last_words


@pytest.fixture
def unmounted(tmp_path):
    if any(os.path.ismount(each) and each not in disks.NO_VOLUMES for each in (tmp_path, *tmp_path.parents[:-1])):
        pytest.skip("the temporary folder is on a volume")


async def test_no_database_is_created_there_unless_the_host_allows_it_and_one_that_is_there_opens(
    karas, tmp_path, unmounted
):
    line = await last_words(karas(RENDER="true"))
    assert all(part in line for part in ("Render wipes", "DATABASE_URL", "volume", "KARAS_ALLOW_DATA_LOSS=true"))
    doctor = await ended(karas("doctor", RENDER="true"))
    assert f"FIX   {line.removeprefix('karas: ')}" in doctor.output and "will be created" not in doctor.output
    assert not list(tmp_path.iterdir())

    trying = {"RENDER": "true", "KARAS_ALLOW_DATA_LOSS": "True"}
    assert (await ended(karas("doctor", **trying))).returncode == 0
    async with karas(**trying) as bot:
        await bot.ready()
    assert "WARNING bot.host.process: Render wipes" in bot.output

    async with karas(RENDER="true", LOG_LEVEL="CRITICAL") as bot:
        await bot.ready()
    assert "CRITICAL bot.host.process: Render wipes" in bot.output


async def test_an_empty_file_is_no_database(karas, tmp_path, unmounted):
    (tmp_path / "karas.db").touch()
    assert "no database is created" in await last_words(karas(KARAS_IMAGE=1, KARAS_ALLOW_DATA_LOSS=0))


async def test_the_setting_is_true_or_false(karas):
    assert "KARAS_ALLOW_DATA_LOSS must be true or false" in await last_words(karas(KARAS_ALLOW_DATA_LOSS="maybe"))


async def test_postgresql_is_not_refused(karas, postgres_url):
    assert "rejected" in await last_words(karas(DYNO="worker.1", DATABASE_URL=postgres_url, DISCORD_TOKEN="not.it"))


@pytest.mark.parametrize(
    ("variables", "mounts", "file", "said", "certain"),
    [
        ("", "/", "/data/karas.db", None, None),
        ("RENDER", "/", "/data/karas.db", "Render wipes /data/karas.db at a restart", True),
        ("RAILWAY_PROJECT_ID", "/ /other", "/data/karas.db", "Railway wipes", True),
        ("K_SERVICE", "/", "/data/karas.db", "Cloud Run wipes", True),
        ("REPLIT_DEPLOYMENT", "/ /data", "/data/karas.db", "Replit wipes", True),
        ("DYNO", "/ /app", "/app/karas.db", "Heroku or Dokku wipes", True),
        ("DYNO", "/ /app/storage", "/app/storage/karas.db", "unless /app/storage is a persistent volume", False),
        ("DYNO DOKKU_APP_TYPE", "/ /data", "/data/karas.db", "Dokku wipes", False),
        ("FLY_APP_NAME KARAS_IMAGE", "/ /data", "/data/war/karas.db", "unless /data is a persistent volume", False),
        ("KARAS_IMAGE", "/", "/data/karas.db", "Docker wipes", True),
        ("KARAS_IMAGE", "/ /data", "/data/karas.db", None, None),
    ],
)
def test_on_a_known_host_only_a_volume_may_last(monkeypatch, variables, mounts, file, said, certain):
    for name in disks.HOSTS:
        monkeypatch.setenv(name, "1" if name in variables.split() else "")
    monkeypatch.setattr(os.path, "ismount", lambda folder: str(folder) in mounts.split())

    risk = disks.risk_to(Path(file))

    assert (said in risk.text and risk.certain == certain) if said else risk is None
