"""Reading a workbook with a real spreadsheet program: Gnumeric's `ssconvert`."""

import csv
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.harness.sim import private


async def exported(sim):
    (file,) = private(await sim.slash(sim.mod, "war-admin export")).message.attachments
    assert file.filename.endswith(".xlsx")
    return sheets_of(await file.read())


def sheets_of(data):
    """Each sheet's rows by its name, as the program shows them once it has calculated every formula.

    Without the program the test is skipped, except in CI.
    """
    if not shutil.which("ssconvert"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Gnumeric's ssconvert is not on PATH")
    with TemporaryDirectory() as folder:
        Path(folder, "in.xlsx").write_bytes(data)
        command = ["ssconvert", "--recalc", "--export-file-per-sheet", "in.xlsx", "%n %s.csv"]
        environment = os.environ | {"LC_ALL": "C.UTF-8", "HOME": folder, "GSETTINGS_BACKEND": "memory"}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=True)
        assert not done.stderr
        files = sorted(Path(folder).glob("*.csv"), key=lambda file: int(file.name.split()[0]))
        return {file.stem.partition(" ")[2]: list(csv.reader(file.read_text("utf-8").splitlines())) for file in files}
