"""Neither ruff nor import-linter can match a module by the start of its name."""

import re
from pathlib import Path

FORBIDDEN = re.compile(r"^ *(?:from|import) (?:bench\b|(?:tests\b|\.).*\b(?:test_\w+|conftest)\b).*", re.MULTILINE)


def test_no_module_here_imports_a_test_module_a_conftest_or_a_benchmark():
    files = Path(__file__).parent.rglob("*.py")
    found = [f"{file.name}: {line}" for file in files for line in FORBIDDEN.findall(file.read_text("utf-8"))]
    assert found == [], "move what is shared to tests/harness/, or to a helper beside its users"
