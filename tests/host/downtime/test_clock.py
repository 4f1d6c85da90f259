"""Discord's clock beside the machine's, and what each kind of gap does to the uptime."""

from math import inf

import pytest

from bot.host.timekeeping import FRESH_SECONDS, DiscordClock
from bot.service.uptime import DEAD_GATEWAY_SECONDS
from tests.harness.world import DAY, HOME
from tests.host.downtime.host import HOUR, Machine


@pytest.fixture
def any_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def machine():
    return Machine()


@pytest.fixture
def clock(machine):
    clock = DiscordClock(machine)
    assert not clock.confirmed
    clock.note_date(machine.true_time, clock.read())
    return clock


def test_a_date_confirms_the_time_only_for_a_while(machine, clock):
    machine.true_time += FRESH_SECONDS - 1
    assert clock.confirmed
    machine.true_time += 1
    assert not clock.confirmed


@pytest.mark.parametrize("error", [-365 * DAY, 10, 365 * DAY])
def test_setting_the_machines_date_moves_nothing_and_asks_for_a_new_date(machine, clock, error):
    machine.date_error = error
    assert (clock.now(), clock.confirmed) == (machine.true_time, False)
    clock.note_date(machine.true_time, clock.read())
    assert (clock.now(), clock.confirmed) == (machine.true_time, True)


@pytest.mark.parametrize("frozen", [False, True])
def test_an_answer_from_before_a_sleep_neither_confirms_the_time_nor_sets_it_back(machine, clock, frozen):
    date, asked = machine.true_time, clock.read()
    machine.true_time += 9 * HOUR
    machine.frozen_seconds += 9 * HOUR * frozen
    clock.note_date(date, asked)
    assert not clock.confirmed
    clock.note_date(machine.true_time, clock.read())
    clock.note_date(date, asked)
    assert (clock.now(), clock.confirmed) == (machine.true_time, True)


def test_a_slow_answer_does_not_set_the_time_back(machine, clock):
    date, asked = machine.true_time, clock.read()
    machine.true_time += 14
    clock.note_date(date, asked)
    assert clock.now() == machine.true_time


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize(("seconds", "deaf"), [(20, 0), (9 * HOUR, DEAD_GATEWAY_SECONDS)])
async def test_after_a_sleep_a_tables_time_starts_again_once_the_gateway_is_sure(host, frozen, seconds, deaf):
    uptime = host.services.uptime
    host.sleep(seconds, frozen=frozen)
    assert uptime.online_since(HOME) >= host.clock.monotonic()
    host.tick(0)
    assert uptime.online_since(HOME) == host.clock.monotonic() + deaf
    for connected in (False, True):
        uptime.note(1, 0, connected=connected)
    assert uptime.online_since(HOME) == host.clock.monotonic()


async def test_a_press_that_was_not_saved_stops_the_deadlines_but_restarts_no_other_tables_time(host):
    uptime, began = host.services.uptime, host.clock.now()
    online_since = uptime.online_since(HOME)
    await host.run(100)
    host.tick(30)
    uptime.note_failed_save()
    host.tick(10)
    assert (uptime.up_since(HOME), uptime.online_since(HOME)) == (inf, online_since)
    await host.run(0)
    host.tick(50)
    assert await uptime.downtime(HOME, began) == 40
