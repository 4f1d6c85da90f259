"""The same quiet tables, run by the code of an earlier release. CPU times compare only within one run."""

import io
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from bench.load.figures import loads, quiet_figures
from bench.load.hall import hall_of
from bench.load.report import Figure, Skipped
from bench.load.scenarios import TABLES
from bench.load.window import watch
from tests.loopback.process import CHECKOUT

COMMIT = "8790cbe"
PACKAGES = ("bot", "cogs")
# The checkout is installed under the same names, so the measured process itself says which code it imported.
LAUNCH = "import bot.cli, cogs; print(*bot.__path__, *cogs.__path__, sep='\\n'); raise SystemExit(bot.cli.main())"


async def release(seconds: float) -> list[Figure]:
    with TemporaryDirectory() as folder:
        export(folder)
        async with hall_of(TABLES, command=[sys.executable, "-c", LAUNCH], PYTHONPATH=folder) as hall:
            if not {str(Path(folder, package)) for package in PACKAGES} <= set(hall.bot.output.splitlines()):
                raise RuntimeError(f"The process did not import the code of commit {COMMIT} from {folder}")
            await hall.deal_classics()
            quiet = await watch(hall, seconds)
            return quiet_figures(hall, quiet) + loads(quiet)


def export(folder: str) -> None:
    git = ["git", "-C", CHECKOUT]
    try:
        subprocess.run([*git, "cat-file", "-e", f"{COMMIT}^{{commit}}"], check=True, capture_output=True)
    except FileNotFoundError:
        raise Skipped(f"git is not installed, so commit {COMMIT} cannot be exported") from None
    except subprocess.CalledProcessError:
        raise Skipped(f"this checkout has no commit {COMMIT}") from None
    archive = subprocess.check_output([*git, "archive", "--format=zip", COMMIT, *PACKAGES])
    with ZipFile(io.BytesIO(archive)) as files:
        files.extractall(folder)
