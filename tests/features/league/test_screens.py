"""The league as members and managers see it, in SimCord."""

import json

from sqlalchemy import update

from bot.cli import main
from bot.store.schema import league_schedules
from tests.features.duels.visits import accepted, choose
from tests.features.league.screens import cards, signed_up, started, text, to_league_time, visit
from tests.harness.sim import controls, labels, pinged, private, said, text_of


def six(sim):
    return [sim.ann, sim.bob, sim.cat, *map(sim.member, ("Dan", "Eve", "Fay"))]


def public(sim):
    return [message for message in sim.channel.history() if not message.flags.ephemeral]


async def test_the_sign_up_is_posted_at_once_and_answers_in_private(sim):
    role = sim.guild.create_role("Players", mentionable=True)
    await signed_up(sim, sim.ann, role=role)
    assert (labels(sim.table()), pinged(sim, "roles")) == (["Enter", "Leave"], [[role.id]])
    assert "Entrants: 2 of 60" in said(await sim.press(sim.bob, "Enter"))
    assert "You are not in the next league." in said(await sim.press(sim.bob, "Leave"))
    assert len(public(sim)) == 1


async def test_five_duels_take_five_presses_and_the_day_has_one_message_with_one_ping_each(sim):
    members = six(sim)
    await started(sim, *members)
    assert (pinged(sim), len(sim.table().attachments)) == ([sorted(member.id for member in members)], 1)
    screen, presses = await visit(sim, sim.ann)
    assert (presses, text(screen).count("✅ `")) == (5, 5)
    await sim.press(sim.ann, "Switch my pings off", screen)
    await to_league_time(sim)
    assert (sim.title, len(public(sim)), sim.tasks()) == ("League · Day 2 of 15", 3, [])
    assert pinged(sim)[1:] == [sorted(member.id for member in members[1:])]
    assert "You missed 1 round" in said(await sim.press(sim.bob, "Your moves"))
    assert "You missed" not in said(await sim.press(sim.ann, "Your moves"))


async def test_a_changed_choice_shows_to_nobody_else(sim):
    await started(sim, sim.ann, sim.bob, sim.cat)
    screen, _ = await visit(sim, sim.ann)

    async def seen_by_others():
        screens = [private(await sim.slash(sim.mod, "league"))]
        for member in (sim.bob, sim.cat):
            for option in controls(await summary(member))[0].options:
                await sim.answered(await member.select(opened := await summary(member), [option.value]))
                screens.append(opened)
        return [(text(each), labels(each), [await file.read() for file in each.attachments]) for each in screens]

    async def summary(member):
        await sim.press(member, "My league duels", opened := private(await sim.press(member, "Your moves")))
        return opened

    before = await seen_by_others()
    await sim.answered(await sim.ann.select(screen, [controls(screen)[0].options[0].value]))
    await sim.press(sim.ann, lowest := cards(screen)[0], screen)
    assert f"✅ `{lowest}`" in text(screen)
    assert await seen_by_others() == before


async def test_yesterdays_button_counts_for_nothing_and_shows_today(sim):
    await started(sim, sim.ann, sim.bob, sim.cat)
    screen = private(await sim.press(sim.ann, "Your moves"))
    await to_league_time(sim)
    await sim.press(sim.ann, cards(screen)[0], screen)
    assert "did not count" in text(screen)
    assert "Round 2: choose" in text(screen)
    assert "Your card" not in text(screen)


async def test_an_onlooker_sees_every_division_and_can_enter_the_next_league(sim):
    await started(sim, *six(sim), *(sim.member(f"Guest{number}") for number in range(7)))
    assert labels(sim.table()) == ["Your moves", "Divisions", "Not playing? Enter"]
    assert "You have no duels" in said(await sim.press(sim.mod, "Your moves"))
    screen = private(await sim.press(sim.mod, "Divisions"))
    first = await screen.attachments[0].read()
    await sim.answered(await sim.mod.select(screen, [controls(screen)[0].options[2].value]))
    assert await screen.attachments[0].read() != first
    await sim.press(sim.mod, "Enter the next league", screen)
    assert "You are in the next league. The next one starts two days after this one ends." in text(screen)


async def test_without_pictures_the_table_is_text_and_a_name_stays_text(sim):
    await sim.slash(sim.mod, "war-admin settings", pictures=False)
    await started(sim, sim.ann, sim.bob, sim.member("Eve", nick="@everyone **"))
    await to_league_time(sim)
    assert (sim.table().attachments, sim.text.count(" cards\n")) == ([], 3)
    assert "@everyone" not in sim.text


async def test_a_removed_player_loses_their_duels_which_have_a_record_and_a_review(sim, tmp_path):
    await started(sim, sim.ann, sim.bob, sim.cat)
    for member in (sim.ann, sim.bob, sim.cat):
        await visit(sim, member)
    await to_league_time(sim)
    await sim.press(sim.mod, "Delete results", private(await sim.slash(sim.mod, "war-admin remove", member=sim.cat)))
    screen, _ = await visit(sim, sim.ann)
    assert "Cat" not in text(screen)
    (won,) = [option for option in controls(screen)[0].options if option.description == "Victory by forfeit"]
    await sim.answered(await sim.ann.select(screen, [won.value]))
    assert labels(screen)[:3] == ["My league duels", "Review", "Record"]
    (file,) = private(await sim.press(sim.ann, "Record", screen)).attachments
    (path := tmp_path / "record.json").write_text(json.dumps(json.loads(await file.read())))
    assert main(["replay", str(path)]) == 0
    assert private(await sim.press(sim.ann, "Review", screen)).embeds


async def test_a_friendly_duel_runs_beside_the_leagues_and_erasure_warns_of_both(sim):
    await started(sim, sim.ann, sim.bob, sim.cat)
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    await sim.press(sim.bob, "Accept")
    assert len(controls(private(await sim.slash(sim.ann, "duels")))[0].options) == 1
    warning = said(await sim.slash(sim.ann, "forget"))
    assert "Your 1 slow duel" in warning
    assert "out of your league" in warning


async def test_a_manager_cancels_with_a_confirmation(sim):
    await started(sim, sim.ann, sim.bob, sim.cat)
    screen = private(await sim.slash(sim.mod, "war-admin league"))
    await sim.press(sim.mod, "Cancel this league", screen)
    assert "Day 1" in sim.title
    await sim.press(sim.mod, "Cancel this league", screen)
    assert (sim.title, labels(sim.table())) == ("League over", ["Enter", "Leave"])
    assert "You are in the next league" in text_of(private(await sim.slash(sim.ann, "league")))


async def test_a_server_without_a_league_is_told_who_can_start_one(sim):
    assert "`/war-admin league`" in said(await sim.slash(sim.ann, "league"))


async def test_a_player_who_chose_in_only_some_duels_is_told_where_a_lot_chose(sim):
    await started(sim, sim.ann, sim.bob, sim.cat)
    await visit(sim, sim.bob)
    await visit(sim, sim.cat)
    screen = private(await sim.press(sim.ann, "Your moves"))
    await sim.press(sim.ann, cards(screen)[0], screen)
    await to_league_time(sim)
    screen = private(await sim.press(sim.ann, "Your moves"))
    assert " lot" not in text(screen)
    await sim.press(sim.ann, cards(screen)[0], screen)
    assert " lot" in text(screen)


async def test_a_damaged_schedule_spoils_neither_the_home_nor_another_game(sim, no_logged_errors):
    no_logged_errors.append("league")
    await started(sim, sim.ann, sim.bob, sim.cat)
    duel = await accepted(sim)
    async with sim.database.write() as connection:
        await connection.execute(update(league_schedules).values(minute=-5))
    assert "Play a bot" in labels(private(await sim.slash(sim.bob, "help")))
    assert "Waiting for **Ann**" in text(await choose(sim, sim.bob, duel))


async def test_the_league_takes_the_homes_place_and_leads_back_to_it(sim):
    await started(sim, sim.ann, sim.bob, sim.cat)
    await sim.press(sim.ann, "League", screen := private(await sim.slash(sim.ann, "help")))
    assert "League · Day 1" in text(screen)
    assert "Play a bot" in labels(private(await sim.press(sim.ann, "Home", screen)))


async def test_how_to_play_leads_back_to_the_same_duel(sim):
    await started(sim, sim.ann, sim.bob, sim.cat)
    screen, _ = await visit(sim, sim.ann)
    await sim.answered(await sim.ann.select(screen, [controls(screen)[0].options[1].value]))
    before = text(screen)
    for label in "How to play", "Back":
        await sim.press(sim.ann, label, screen)
    assert "Duel 2 of 2" in before and text(screen) == before


async def test_the_home_offers_a_newcomer_the_sign_up_and_warns_a_player_who_misses_days(sim):
    assert "Set up" in labels(private(await sim.slash(sim.mod, "help")))
    await signed_up(sim, sim.ann, sim.bob)
    assert "Set up" not in labels(private(await sim.slash(sim.mod, "help")))
    await sim.press(sim.cat, "Enter the next league", private(await sim.slash(sim.cat, "help")))
    for _ in range(3):
        await to_league_time(sim)
    assert "You missed 2 rounds" in said(await sim.slash(sim.cat, "help"))
