"""Sending, answering and limiting the challenges to a slow duel."""

import pytest

from tests.features.duels.visits import DAY, accepted, cards, play_rounds, public
from tests.harness.sim import hidden_channel, labels, pinged, private, said, text_of


async def test_a_challenge_pings_once_and_holds_no_channel_or_task(sim):
    await sim.slash(sim.ann, "duel", opponent=sim.bob, days=5)
    challenge = sim.table()
    assert (labels(challenge), "5 days for each move" in sim.text) == (["Accept", "Decline", "Withdraw"], True)
    await sim.restart()
    assert (sim.tasks(), pinged(sim)) == ([], [[sim.bob.id]])
    await sim.played(sim.ann, sim.bob)
    assert len(cards(private(await sim.press(sim.bob, "Accept", challenge)))) == 3


@pytest.mark.parametrize(
    ("who", "button", "why"),
    [
        ("ann", "Accept", "your own"),
        ("cat", "Accept", "That challenge is for someone else"),
        ("ann", "Decline", "That challenge is for someone else"),
        ("mod", "Decline", "That challenge is for someone else"),
        ("bob", "Withdraw", "Only its sender"),
    ],
)
async def test_each_button_is_for_its_own_person(sim, who, button, why):
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    assert why in said(await sim.press(getattr(sim, who), button))
    assert "Accept" in labels(sim.table())


@pytest.mark.parametrize(("who", "why"), [("ann", "withdrawn"), ("mod", "by a moderator")])
async def test_a_challenge_can_be_withdrawn_and_sent_again(sim, who, why):
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    await sim.press(getattr(sim, who), "Withdraw")
    assert (why in sim.text, labels(sim.table())) == (True, ["Slow duel"])
    assert cards(await accepted(sim))


async def test_it_closes_after_three_days_with_the_bot_up(sim):
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    await sim.restart(after=DAY)
    await sim.idle(3 * DAY - 100)
    assert "Accept" in labels(sim.table())
    await sim.idle(200)
    assert ("Nobody accepted" in sim.text, len(public(sim)), pinged(sim)) == (True, 1, [[sim.bob.id]])


async def test_a_deleted_challenge_does_not_come_back_to_say_that_it_closed(sim):
    await sim.slash(sim.ann, "duel")
    sim.env.backend.delete_message(sim.channel.id, sim.table().id)
    await sim.idle(3 * DAY + 1)
    assert (public(sim), "no slow duel here" in said(await sim.slash(sim.ann, "duels"))) == ([], True)


async def test_whoever_declined_is_left_alone_for_a_day_but_may_challenge(sim):
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    await sim.press(sim.bob, "Decline")
    assert "Invitation declined: **Bob**" in sim.text
    await sim.slash(sim.bob, "duel", opponent=sim.ann)
    await sim.press(sim.bob, "Withdraw")
    await sim.idle(DAY - 60)
    assert "was declined" in said(await sim.slash(sim.ann, "duel", opponent=sim.bob))
    await sim.idle(60)
    assert cards(await accepted(sim))


async def test_two_people_have_one_at_a_time_whichever_way_it_is_asked_for(sim):
    await sim.slash(sim.bob, "duel")
    to_anyone = sim.table()
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    assert "already have" in said(await sim.slash(sim.bob, "duel", opponent=sim.ann))
    await sim.press(sim.bob, "Accept")
    assert "already have" in said(await sim.press(sim.ann, "Accept", to_anyone))
    assert cards(private(await sim.press(sim.cat, "Accept", to_anyone)))


async def test_a_member_has_ten_and_challenges_from_others_take_none_of_them(sim):
    await sim.slash(sim.bob, "duel", opponent=sim.ann)
    received = sim.table()
    for number in range(10):
        await sim.slash(sim.ann, "duel", opponent=sim.member(f"Rival{number}"))
        await sim.wait(20)
    assert "here and elsewhere: 10" in said(await sim.slash(sim.ann, "duel", opponent=sim.cat))
    assert "here and elsewhere: 10" in said(await sim.press(sim.ann, "Accept", received))
    assert len(public(sim)) == 11
    await sim.press(sim.ann, "Withdraw")
    assert cards(private(await sim.press(sim.ann, "Accept", received)))


async def test_a_waiting_open_challenge_is_offered_first_if_its_channel_can_be_seen(sim):
    hidden = hidden_channel(sim, sim.mod)
    await sim.slash(sim.mod, "duel", hidden)
    await sim.slash(sim.ann, "duel", days=3)
    assert "**Ann** challenges anyone" in sim.text
    elsewhere = sim.guild.create_text_channel("chat")
    offer = private(await sim.slash(sim.bob, "duel", elsewhere, days=7))
    assert ("**Ann** is looking" in text_of(offer), "3 days" in text_of(offer)) == (True, True)
    await sim.press(sim.bob, "Post my own", private(await sim.slash(sim.bob, "duel", elsewhere, days=7)))
    assert "7 days" in text_of(sim.table(elsewhere))

    late = private(await sim.slash(sim.cat, "duel"))
    await sim.press(sim.bob, "Accept", offer)
    assert (len(cards(offer)), labels(sim.table())) == (3, ["Your move"])
    assert "already taken" in said(await sim.press(sim.cat, "Accept", late))
    # Bob's is the only one left, and Ann has a duel with him already.
    await sim.slash(sim.ann, "duel")
    assert "**Ann** challenges anyone" in sim.text


async def test_neither_a_bot_nor_oneself_can_be_challenged(sim):
    assert "yourself" in said(await sim.slash(sim.ann, "duel", opponent=sim.ann))
    assert "two people" in said(await sim.slash(sim.ann, "duel", opponent=sim.env.create_user("Robot", bot=True)))


@pytest.mark.parametrize(
    ("challenged", "presser", "invitation"),
    [
        (False, "ann", "**Ann** challenges anyone"),
        (False, "cat", "{ann}>, **Cat** challenges you"),
        (True, "ann", "{bob}>, **Ann** challenges you"),
        (True, "bob", "{ann}>, **Bob** challenges you"),
        (True, "cat", "**Cat** challenges anyone"),
    ],
)
async def test_a_live_lobby_that_ran_out_offers_a_slow_duel(sim, challenged, presser, invitation):
    await sim.slash(sim.ann, "start", **{"opponent": sim.bob} if challenged else {})
    await sim.idle(11 * 60)
    await sim.press(getattr(sim, presser), "Slow duel")
    assert invitation.format(ann=sim.ann.id, bob=sim.bob.id) in sim.text


async def test_a_lobby_that_nobody_joined_offers_a_waiting_challenge_first(sim):
    await sim.slash(sim.bob, "duel")
    await sim.slash(sim.ann, "start")
    await sim.idle(11 * 60)
    offer = private(await sim.press(sim.ann, "Slow duel"))
    assert "**Bob** is looking" in offer.content
    await sim.press(sim.ann, "Accept", offer)
    assert cards(offer)


async def test_a_member_has_one_open_challenge_in_a_server(sim):
    await sim.slash(sim.ann, "duel")
    elsewhere = sim.guild.create_text_channel("chat")
    assert "already have an open challenge" in said(await sim.slash(sim.ann, "duel", elsewhere, days=5))
    await sim.slash(sim.ann, "duel", elsewhere, opponent=sim.cat)
    assert "challenges you" in text_of(sim.table(elsewhere))
    await sim.press(sim.bob, "Accept")
    await sim.slash(sim.ann, "duel")
    assert "**Ann** challenges anyone" in sim.text


async def test_a_spectators_rematch_asks_before_it_posts_a_challenge(sim):
    await accepted(sim, days=1)
    await play_rounds(sim, 1)
    await sim.idle(DAY)
    question = private(await sim.press(sim.cat, "Rematch"))
    assert (labels(question), len(public(sim))) == (["Post a challenge", "Not now"], 1)
    await sim.press(sim.cat, "Post a challenge", private(await sim.press(sim.cat, "Rematch")))
    assert ("**Cat** challenges anyone" in sim.text, "1 day" in sim.text) == (True, True)
    assert "already have an open challenge" in said(await sim.press(sim.cat, "Post a challenge", question))


async def test_a_menu_challenges_one_member_and_refuses_a_bot(sim):
    eve = sim.member("Eve", nick="Evie")
    home = private(await sim.slash(sim.ann, "help"))
    await sim.press(sim.ann, "More", home)
    screen = private(await sim.press(sim.ann, "Slow duel", home))
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    (refusal,) = (await sim.answered(await sim.ann.select(screen, [robot]))).followups
    assert refusal.ephemeral
    assert "needs two people" in refusal.content
    await sim.answered(await sim.ann.select(screen, [eve]))
    assert (screen.content, pinged(sim)) == ("Your challenge is sent.", [[eve.id]])
    await sim.press(eve, "Accept")
    assert "**Evie**" in sim.text
