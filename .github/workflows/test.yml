name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: All tests on Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # The oldest that Karas supports, and the newest release.
        python: ["3.11", "latest"]
    # .ci/run is for root on Debian, which these images are.
    container:
      image: python:${{ matrix.python }}
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  start:
    name: A match on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -r requirements-dev.txt -e .
      - run: karas --version
      - run: pytest tests/host/test_any_system.py

  image:
    name: The image
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag karas .
      - run: docker run --rm karas karas --version
      - name: Its user is not root, and may write to /data
        run: docker run --rm karas sh -c 'id -u | grep -vx 0 && touch /data/karas.db'
      - run: cp .env.example .env && docker compose --profile postgres config --quiet
