"""`/war-admin remove` and `/war-admin excluded`, as a manager and an excluded member see them."""

import re

from tests.features.puzzles.lines import MONDAY, solve, turn_to
from tests.harness.browser import IDLE
from tests.harness.phone import NICKNAMES, Phone
from tests.harness.reading import fields, record_of, rows
from tests.harness.sim import controls, labels, private, said
from tests.harness.world import as_member, columns_naming, contents

UNDONE = "<@{}> is no longer excluded, and any earlier results are back."


async def question_about(sim, member):
    return private(await sim.slash(sim.mod, "war-admin remove", member=member))


async def exclude(sim, member):
    await sim.press(sim.mod, "Exclude", question := await question_about(sim, member))
    return question


async def board(sim, **options):
    return rows(await sim.slash(sim.cat, "leaderboard", **options))


async def test_a_manager_first_sees_the_latest_ranked_matches_and_their_opponents(sim, past):
    await past.win(sim.ann, sim.cat, times=2, days_ago=3)
    await past.win(sim.ann, sim.bob, times=2, days_ago=2)
    await past.draw(sim.ann, sim.cat)
    await past.win(sim.bob, sim.ann)
    await past.win(sim.ann)
    await sim.forget(sim.cat)
    before = await contents(sim.database)

    question = await question_about(sim, sim.ann)

    assert question.content == "**Ann** (Ann)"
    assert [re.sub(r" · <t:\d+:R>", "", line) for line in rows(question)] == [
        "4 wins · 6 matches · 67%",
        "Latest ranked opponents:",
        *("✖️ Bob", "🤝 Player 2", "🏆 Bob", "🏆 Bob", "🏆 Player 2"),
    ]
    assert labels(question) == ["Exclude", "Delete results"]
    assert await contents(sim.database) == before
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    assert "Name a person" in said(await sim.slash(sim.mod, "war-admin remove", member=robot))


async def test_nothing_counts_for_them_until_it_is_undone_and_then_their_earlier_results_are_back(sim, past):
    await past.win(sim.ann, sim.bob, times=2)
    before = await board(sim)
    await exclude(sim, sim.ann)
    await sim.restart()
    await past.win(sim.ann, sim.bob, times=4)

    assert await board(sim) == ["`#1` Bob · 0 wins"]
    assert "2 matches" in record_of(await sim.slash(sim.bob, "stats"))
    assert record_of(await sim.slash(sim.ann, "stats")) == "Ann is excluded from this server's boards."
    assert fields(await sim.slash(sim.ann, "leaderboard"))["Your place"] == "Ann · excluded by a manager"
    assert "Places" not in fields(await sim.details(sim.ann))

    question = await question_about(sim, sim.ann)
    assert rows(question)[0] == "2 wins · 2 matches · 100%"
    await sim.press(sim.mod, "Undo exclusion", question)
    assert (question.content, question.embeds, await board(sim)) == (UNDONE.format(sim.ann.id), [], before)


async def test_the_table_says_who_is_not_counted_and_two_others_still_make_it_ranked(sim):
    note = "Excluded from this server's boards, so not counted: **Ann**."
    await exclude(sim, sim.ann)
    await sim.slash(sim.ann, "start")
    await sim.press(sim.bob, "Join")
    assert note in sim.text and "Deal to practise" in sim.text
    await sim.press(sim.cat, "Join")
    assert note in sim.text and "practise" not in sim.text
    await sim.press(sim.ann, "Deal")
    await sim.restart()
    await sim.slash(sim.mod, "stop")

    assert note in sim.text and "Practice" not in sim.text
    assert sorted(line.split()[1] for line in await board(sim)) == ["Bob", "Cat"]


async def test_a_match_against_them_is_still_one_between_two_people(sim):
    """It is practice, but neither may take the other's choices away, and a rematch waits for both."""
    await exclude(sim, sim.ann)
    await sim.dealt(sim.ann, sim.bob, preset="tactics")
    assert "Tactics with an excluded member does not count" in said(await sim.press(sim.cat, "Predict"))
    await sim.slash(sim.ann, "stop")
    assert await sim.open_matches()
    await sim.slash(sim.bob, "stop")
    assert "Practice does not count." in sim.text and "Bots" not in sim.text

    await sim.press(sim.ann, "Rematch")
    assert "wants a rematch" in sim.text


async def test_tactics_with_them_is_not_rated_and_the_lobby_warns_of_that(sim):
    await exclude(sim, sim.ann)
    await sim.slash(sim.bob, "start", preset="tactics")
    for member in (sim.cat, sim.ann):
        assert "Not rated" not in sim.text
        await sim.press(member, "Join")
    assert "Not rated: an excluded member has a seat." in sim.text


async def test_they_are_told_why_their_pick_does_not_count(sim):
    await exclude(sim, sim.cat)
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    offer = private(await sim.press(sim.cat, "Predict"))
    await sim.cat.select(offer, ["0"])
    assert "does not count: a manager has excluded you" in offer.content


async def test_deleting_their_results_does_not_lift_it(sim, past):
    await past.win(sim.ann, sim.bob)
    await exclude(sim, sim.ann)
    await sim.press(sim.mod, "Delete results", question := await question_about(sim, sim.ann))
    assert "they stay excluded" in question.content
    assert labels(await question_about(sim, sim.ann)) == ["Undo exclusion"]


async def test_forgetting_leaves_their_id_alone_and_says_so(sim, past):
    kept = "Only your id is kept"
    await past.win(sim.ann, sim.bob)
    await exclude(sim, sim.ann)
    assert kept not in said(await sim.slash(sim.bob, "forget"))

    question = private(await sim.slash(sim.ann, "forget"))
    assert kept in question.content
    await sim.press(sim.ann, "Erase my data", question)
    assert kept in question.content

    assert columns_naming(await contents(sim.database), as_member(sim.ann)) == {"exclusions.member_id"}
    assert f"<@{sim.ann.id}>" in said(await sim.slash(sim.mod, "war-admin excluded"))
    await past.win(sim.ann, sim.bob)
    assert await board(sim) == ["`#1` Bob · 0 wins"]
    assert "1 match" in record_of(await sim.slash(sim.bob, "stats"))


async def test_the_list_has_pages_and_undoes_an_exclusion(sim, past):
    assert said(await sim.slash(sim.mod, "war-admin excluded")).startswith("Nobody is excluded here.")
    await past.win(sim.ann, sim.bob)
    done = await exclude(sim, sim.ann)
    for member_id in range(1, 11):
        await past.services.servers.exclude(sim.guild.id, member_id)
    await past.services.servers.exclude(sim.guild.id + 1, sim.bob.id)

    listed = private(await sim.slash(sim.mod, "war-admin excluded"))
    assert len(controls(listed)[0].options) == 10
    await sim.press(sim.mod, "Next", listed)
    assert listed.content.splitlines()[1:] == ["**Ann** (Ann)", "", "Page 2 of 2"]
    await sim.mod.select(listed, [str(sim.ann.id)])

    assert listed.content.startswith(UNDONE.format(sim.ann.id)) and "Ann" not in listed.content and labels(listed) == []
    assert len(await board(sim)) == 2
    assert said(await sim.press(sim.mod, "Undo exclusion", done)) == "That member is no longer excluded."


async def test_someone_who_is_no_longer_a_manager_can_use_none_of_it(sim, past):
    for member_id in range(1, 11):
        await past.services.servers.exclude(sim.guild.id, member_id)
    done, question = await exclude(sim, sim.ann), await question_about(sim, sim.bob)
    listed = private(await sim.slash(sim.mod, "war-admin excluded"))
    (command,) = [command for command in await sim.env.bot.tree.fetch_commands() if command.name == "war-admin"]
    sim.guild.set_command_permissions(command, {sim.guild.default_role: True})
    await sim.env.bot.get_guild(sim.guild.id).get_role(sim.guild.roles["Mod"].id).delete()
    before = await contents(sim.database)

    for refused in (
        await sim.slash(sim.mod, "war-admin excluded"),
        await sim.press(sim.mod, "Exclude", question),
        await sim.press(sim.mod, "Undo exclusion", done),
        await sim.press(sim.mod, "Next", listed),
        await sim.mod.select(listed, ["1"]),
    ):
        assert (refused.followups or [refused.response])[-1].content == "That takes the Manage Server permission."
    assert await contents(sim.database) == before


async def test_the_question_has_their_puzzles_too_and_each_screen_fits_a_phone(sim, past, page, monkeypatch):
    cheat, *others = (sim.member(f"player{seat}", nick) for seat, nick in enumerate(NICKNAMES))
    for day, other in enumerate(others):
        await past.win(cheat, other, days_ago=day)
        turn_to(past, MONDAY + day)
        await solve(past, as_member(cheat), guild=sim.guild.id)
    screen = await question_about(sim, cheat)
    assert "5 on the first try" in fields(screen)["Daily puzzle"]

    monkeypatch.setattr(sim, "table", lambda: screen)
    async with sim.env.preview(sim.channel, viewers=[sim.mod], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, "exclusion")
        await phone.look("question")
        await sim.press(sim.mod, "Exclude", screen)
        await phone.look("done")
        screen = private(await sim.slash(sim.mod, "war-admin excluded"))
        await phone.look("list")
        screen = await question_about(sim, cheat)
        await phone.look("question-when-excluded")

    assert phone.too_tall("en") == {}
