"""One rule of pings for every kind of challenge."""

import pytest

from bot.service import clean_up
from bot.settings import Shards
from tests.features.duels.visits import DAY, HOUR, pings_during
from tests.harness.sim import labels, pinged, private, said
from tests.harness.world import contents

KINDS = ["duel", "start"]


async def challenge(sim, kind, sender=None, opponent=None):
    """Returns whether it pinged, and otherwise what the sender was told."""
    await sim.wait(20)
    before, opponent = len(pinged(sim)), opponent or sim.bob
    result = await sim.slash(sender or sim.ann, kind, opponent=opponent)
    assert f"<@{opponent.id}>" in result.response.content
    if pinged(sim)[before:] == [[opponent.id]]:
        assert not result.followups
        return True
    return said(result)


async def withdraw(sim, sender=None):
    await sim.press(sender or sim.ann, "Withdraw" if "Withdraw" in labels(sim.table()) else "Cancel")


async def decline(sim):
    await sim.press(sim.bob, "Decline" if "Decline" in labels(sim.table()) else "Cancel")


@pytest.mark.parametrize("second", KINDS)
@pytest.mark.parametrize("first", KINDS)
async def test_a_sender_pings_a_member_once_an_hour_whatever_the_kind_and_the_restarts(sim, first, second):
    assert await challenge(sim, first) is True
    await withdraw(sim)
    await sim.restart()
    await sim.idle(HOUR - 120)
    assert "not ping **Bob**, who has had an invitation in the last hour" in await challenge(sim, second)
    await withdraw(sim)
    await sim.idle(90)
    assert await challenge(sim, second) is True


async def test_other_senders_and_other_members_are_not_held_to_that_hour(sim):
    for sender, opponent in ((sim.ann, sim.bob), (sim.cat, sim.bob), (sim.ann, sim.cat), (sim.bob, sim.ann)):
        assert await challenge(sim, "start", sender, opponent) is True
        await withdraw(sim, sender)


async def test_a_challenge_that_was_taken_up_frees_the_next_ping(sim):
    await challenge(sim, "duel")
    await sim.press(sim.bob, "Accept")
    assert await challenge(sim, "start") is True
    await sim.press(sim.bob, "Join")
    await sim.slash(sim.mod, "stop")
    assert await pings_during(sim, sim.press(sim.ann, "Rematch")) == [[sim.bob.id]]
    await withdraw(sim)
    assert "in the last hour" in await challenge(sim, "start")


@pytest.mark.parametrize(("first", "second"), [("duel", "start"), ("start", "start"), ("start", "duel")])
async def test_a_decline_stops_the_pings_for_a_day(sim, first, second):
    await challenge(sim, first)
    await decline(sim)
    await sim.idle(DAY - 120)
    assert "**Bob**, who declined" in await challenge(sim, second)
    await withdraw(sim)
    await sim.idle(90)
    assert await challenge(sim, second) is True


async def test_giving_up_a_seat_in_a_rematch_is_a_decline(sim):
    await sim.played(sim.ann, sim.bob)
    await sim.press(sim.ann, "Rematch")
    await sim.press(sim.bob, "Leave")
    await withdraw(sim)
    await sim.idle(2 * HOUR)
    assert "who declined" in await challenge(sim, "duel")


@pytest.mark.parametrize("kind", KINDS)
async def test_nothing_pings_a_member_whose_pings_are_off(sim, kind):
    await sim.played(sim.ann, sim.bob, sim.cat)
    await sim.press(sim.bob, "Switch my pings off", private(await sim.slash(sim.bob, "duels")))
    told = said(await sim.press(sim.ann, "Rematch"))
    assert (pinged(sim), "**Bob**, who has switched pings off" in told, "Cat" in told) == ([[sim.cat.id]], True, False)
    await withdraw(sim)
    assert "switched pings off" in await challenge(sim, kind)


async def test_a_late_rematch_says_that_it_pinged_nobody(sim):
    await sim.played(sim.ann, sim.bob)
    await sim.idle(HOUR)
    assert "did not ping **Bob**. Only the first rematch" in said(await sim.press(sim.ann, "Rematch"))


async def test_a_refused_challenge_uses_up_no_ping_and_a_thread_is_no_way_round_the_rule(sim):
    await sim.slash(sim.cat, "start")
    for told in (False, True):
        refusal = private(await sim.slash(sim.ann, "start", opponent=sim.bob))
        await sim.press(sim.ann, "Open another table", refusal)
        assert (pinged(sim), "did not ping **Bob**" in refusal.content) == ([[sim.bob.id]], told)


async def test_erasing_oneself_resets_nothing_and_silences_nobody_who_played_before(sim):
    await sim.played(sim.cat, sim.mod)
    await challenge(sim, "duel")
    await decline(sim)
    await sim.forget(sim.ann)
    assert [row["opener_id"] for row in (await contents(sim.database))["invitations"]] == [None]
    await sim.played(sim.ann, sim.mod)
    assert "who declined" in await challenge(sim, "duel")
    assert await challenge(sim, "duel", sim.cat) is True


async def test_the_clean_up_deletes_an_invitation_once_it_has_lapsed(sim):
    await challenge(sim, "duel")
    await decline(sim)
    await challenge(sim, "duel", sim.cat)
    for seconds, left in ((HOUR, [True]), (DAY, [])):
        await sim.idle(seconds)
        await clean_up.sweep(sim.env.bot.services, Shards(), {sim.guild.id})
        assert [row["declined"] for row in (await contents(sim.database))["invitations"]] == left
