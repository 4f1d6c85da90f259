"""Karas installed outside the checkout. Its dependencies are borrowed from this environment, to stay offline."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.harness.club import Club
from tests.harness.loopback import BotProcess
from tests.harness.loopback.process import CHECKOUT

PACKAGES = ("bot", "cogs")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    (wheel,) = source.glob("dist/*.whl")
    return wheel


def as_git_url(source):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "Copy the working tree"]):
        run(*git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def package_files(root):
    files = (file for package in PACKAGES for file in (root / package).rglob("*"))
    return {file.relative_to(root) for file in files if file.is_file() and file.suffix != ".pyc"}


@pytest.fixture(params=[as_wheel, as_git_url])
def installed(request, tmp_path):
    """The `karas` script of a new environment, whose source is gone."""
    source, home = tmp_path / "source", tmp_path / "venv"
    for package in PACKAGES:
        shutil.copytree(CHECKOUT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    venv.create(home, symlinks=True)
    (site,) = home.glob("lib/python*/site-packages")
    # Python reads no .pth file in a folder that is added this way, so the editable checkout stays out of sight.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    python, offline = home / "bin" / "python", ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    run(python, "-Im", "pip", "install", "--ignore-installed", *offline, request.param(source), cwd=tmp_path)
    assert package_files(site) == package_files(source)
    shutil.rmtree(source)
    found = run(python, "-Ic", "import bot, cogs; print(*bot.__path__, *cogs.__path__, sep='\\n')", cwd=tmp_path)
    assert list(map(Path, found.splitlines())) == [site / package for package in PACKAGES]
    return home / "bin" / "karas"


async def test_the_installed_bot_survives_a_kill_with_no_round_missing_and_one_result(discord, installed, tmp_path):
    club = Club(discord)
    async with BotProcess(discord, tmp_path, command=[installed], KARAS_REVEAL_SECONDS=1) as bot:
        await bot.ready()
        await club.deal(limit=6)
        await bot.kill()

        await bot.start()
        await bot.ready()
        await club.reaches_its_end()
        assert max(club.rounds) == 6
        assert await club.matches_counted() == {"ann": 1, "bob": 1}
        assert await bot.terminate() == 0
    assert "resumed 1 tables" in bot.output and "Traceback" not in bot.output
