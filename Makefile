# Every target installs what it needs into .venv. Choose the interpreter with `make PYTHON=python3.12 ...`.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test quick lint bench odds pictures language worths chances

run: .venv/installed
	@$(BIN)/karas

demo: .venv/installed-demo
	@$(BIN)/karas demo

# Where bytecode is switched off, every process of the tests would compile the bot again.
test quick: export PYTHONDONTWRITEBYTECODE :=

# The tests wait about as much as they compute, so four workers keep two cores busy.
test: lint
	$(BIN)/pytest -n 4 --dist worksteal

# For the inner loop: no browser, no bot process and no PostgreSQL.
quick: export KARAS_TEST_POSTGRES :=
quick: .venv/installed-dev
	$(BIN)/pytest -n 3 --dist worksteal -m "not slow" -k "not postgres" tests/rules tests/terminal tests/service tests/cogs tests/delivery

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m bench.rules
	$(BIN)/python -m bench.pictures
	$(BIN)/python -m bench.boards
	$(BIN)/python -m bench.predictions
	$(BIN)/python -m bench.tactics
	$(BIN)/python -m bench.review
	$(BIN)/python -m bench.cups
	$(BIN)/python -m bench.puzzles
	$(BIN)/python -m bench.solo
	$(BIN)/python -m bench.copy
	$(BIN)/python -m bench.waiting
	$(BIN)/python -m bench.daily_posts
	$(BIN)/python -m bench.league
	$(BIN)/python -m bench.export
	$(BIN)/python -m bench.load

# Fits the one number in the price of a pick.
odds: .venv/installed-dev
	$(BIN)/python -m tools.odds

# Fits the numbers that the hard bot plays by.
worths: .venv/installed-dev
	$(BIN)/python -m tools.worths

# Fits the chance of winning a duel, which the review and the master bot go by.
chances: .venv/installed-dev
	$(BIN)/python -m tools.chances

# Draws the pictures of the README and the manual.
pictures: .venv/installed-dev
	$(BIN)/python -m tools.animation
	$(BIN)/python -m tools.tactics_picture
	$(BIN)/python -m tools.puzzle_picture
	$(BIN)/python -m tools.league_picture
	$(BIN)/python -m tools.bracket

# Updates every translation, and lists what each lacks. To start a new one: make language CODE=nl
language: .venv/installed-dev
	$(BIN)/python -m tools.language $(CODE)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Karas needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt -e .
	@touch $@

.venv/installed-%: requirements-%.txt .venv/installed
	$(BIN)/pip install --quiet -r $<
	@touch $@

.venv/installed-dev: requirements-demo.txt
