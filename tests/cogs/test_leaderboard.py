"""`/war leaderboard`."""

from bot.boards.ranking import Standing
from bot.store import standings
from tests.harness.reading import embed_of, fields, rows
from tests.harness.sim import controls, labels, said, text_of
from tests.harness.world import person

CHANCE = "War is pure luck, not skill"


async def test_a_match_played_at_the_table_is_on_the_public_board_and_its_bot_is_not(sim):
    await sim.slash(sim.ann, "start")
    for member, label in ((sim.bob, "Join"), (sim.ann, "Add bot"), (sim.ann, "Deal")):
        await sim.press(member, label)
    await sim.slash(sim.mod, "stop")
    recap = sim.text

    board = await sim.slash(sim.cat, "leaderboard")

    assert not board.ephemeral
    assert embed_of(board).title == "Wins · all time"
    assert sorted(row.partition(" ")[2] for row in rows(board)) == [
        f"{name} · 1 win" if f"**{name}** wins!" in recap else f"{name} · 0 wins" for name in ("Ann", "Bob")
    ]
    assert fields(board) == {"Your place": "Cat · not on this board yet"}
    assert labels(board.response) == []


async def test_each_board_ranks_by_its_own_measure(sim, past):
    await past.win(sim.ann, sim.bob, times=2, pick=(sim.cat, 0))
    await past.draw(sim.ann, sim.bob)
    await past.win(sim.ann, sim.bob, pick=(sim.mod, 1))
    await past.win(sim.bob, sim.ann)
    await past.win(sim.cat, sim.mod)

    boards = {
        name: await sim.slash(sim.bob, "leaderboard", board=name)
        for name in ("wins", "luck", "streak", "wars", "predictions")
    }

    assert rows(boards["wins"]) == [
        "🥇 Ann · 3 wins",
        "🥈 Cat · 1 win",
        "🥈 Bob · 1 win",
        "`#4` Mod · 0 wins",
    ]
    assert embed_of(boards["wins"]).footer.text == f"{CHANCE}"
    assert rows(boards["luck"]) == ["🥇 Ann · +1.00", "`#2` Bob · −1.00"]
    assert fields(boards["luck"])["Your place"] == "`#2` Bob · −1.00 · 1 win · 5 matches"
    assert fields(boards["wars"])["Your place"] == "🥈 Bob · 1 war · Biggest pot: 5"
    assert rows(boards["streak"]) == ["🥇 Ann · 3 wins", "🥈 Cat · 1 win", "🥈 Bob · 1 win"]
    assert rows(boards["wars"]) == [
        "🥇 Ann · 3 wars",
        "🥈 Cat · 1 war",
        "🥈 Bob · 1 war",
    ]
    assert rows(boards["predictions"]) == ["🥇 Cat · +100 points", "`#2` Mod · −50 points"]


async def test_a_period_leaves_out_older_matches(sim, past):
    await past.win(sim.ann, sim.bob, times=2, days_ago=40)
    await past.win(sim.cat, sim.bob)

    for period, title, leader in (
        ("all", "all time", "Ann"),
        ("month", "this month", "Cat"),
        ("week", "this week", "Cat"),
    ):
        board = await sim.slash(sim.ann, "leaderboard", period=period)
        assert embed_of(board).title == f"Wins · {title}"
        assert rows(board)[0].startswith(f"🥇 {leader}")
        assert ("not on this board yet" in fields(board)["Your place"]) == (period != "all")


async def test_an_empty_board_says_how_to_get_on_it(sim, past):
    await past.win(sim.ann)
    for board, invitation in {
        "wins": "Play a friend to get on this board.",
        "streak": "Play a friend to get on this board.",
        "wars": "Play a friend to get on this board.",
        "luck": "It takes 5 matches, not counting Tactics.",
        "predictions": "Find a match with `/war watch`, and press Predict.",
    }.items():
        assert rows(await sim.slash(sim.ann, "leaderboard", board=board)) == [invitation]


async def test_pages_turn_across_a_restart_and_keep_the_callers_rank(sim, past):
    for number in range(11):
        await past.win(person(number, f"Guest{number}"), sim.ann)
    first = await sim.slash(sim.ann, "leaderboard", period="month")
    assert [row.split()[0] for row in rows(first)] == ["🥇"] * 10
    assert fields(first)["Your place"] == "`#12` Ann · 0 wins · 11 matches · 0%"
    assert [(button.label, button.disabled) for button in controls(sim.table())[:2]] == [
        ("Previous", True),
        ("Next", False),
    ]
    first_rows = rows(first)

    await sim.restart()
    await sim.press(sim.bob, "Next")

    assert sim.table().id == first.response.id
    assert sim.title == "Wins · this month"
    assert rows(sim.table()) == ["🥇 Guest10 · 1 win", "`#12` Ann · 0 wins"]
    assert fields(sim.table())["Your place"] == "`#12` Ann · 0 wins · 11 matches · 0%\nBob · not on this board yet"
    assert [button.disabled for button in controls(sim.table())[:2]] == [False, True]

    await sim.press(sim.ann, "Previous")
    assert rows(sim.table()) == first_rows


async def test_a_page_that_has_gone_since_its_button_was_made_gives_the_last_page(sim, past):
    for number in range(6):
        await past.win(person(number, f"Winner{number}"), person(10 + number, "Loser"))
    await sim.slash(sim.ann, "leaderboard")
    await past.services.servers.end_season(sim.guild.id, 1)

    await sim.press(sim.ann, "Next")

    assert "Play a friend" in sim.text
    assert "Page" not in sim.text
    assert fields(sim.table())["Past champions"] == "Season 1: Winner0, Winner1, Winner2 and 3 others"
    assert labels(sim.table()) == ["Open a table"]


async def test_a_departed_member_stays_readable_under_their_latest_nickname_and_nobody_is_pinged(sim, past):
    dora = sim.member("dora", nick="@everyone <@1>")
    await past.win(dora, sim.ann)
    await sim.played(dora, sim.ann)
    sim.guild.remove_member(dora)

    board = (await sim.slash(sim.ann, "leaderboard")).response.message

    assert "**@\u200beveryone \\<@\u200b1\\>** · " in text_of(board)
    assert "dora" not in text_of(board)
    assert (board.content, board.mentions, board.mention_everyone) == (
        "At the top: **@\u200beveryone \\<@\u200b1\\>**",
        [],
        False,
    )


async def choose(sim, member, message, menu, value):
    (custom_id,) = (each.custom_id for each in controls(message) if getattr(each, "placeholder", None) == menu)
    return await sim.answered(await member.select(message, [value], custom_id=custom_id))


def chosen(message):
    return [option.label for menu in controls(message) for option in getattr(menu, "options", ()) if option.default]


async def test_the_menus_reach_every_board_and_period_and_each_keeps_the_others_choice(sim, past):
    await past.win(sim.ann, sim.bob, times=2)
    await sim.slash(sim.ann, "leaderboard")
    assert chosen(sim.table()) == ["Wins", "All time"]

    await choose(sim, sim.bob, sim.table(), "Period", "week")
    await choose(sim, sim.bob, sim.table(), "Boards", "streak")
    assert (sim.title, chosen(sim.table())) == ("Longest streak · this week", ["Longest streak", "This week"])
    assert fields(sim.table())["Your place"] == "🥇 Ann · 2 wins in a row\nBob · not on this board yet"
    await choose(sim, sim.bob, sim.table(), "Period", "last_month")
    assert (sim.title, rows(sim.table())) == ("Longest streak · last month", ["Nobody was on this board last month."])

    shown = {}
    for option in controls(sim.table())[-2].options:
        await choose(sim, sim.ann, sim.table(), "Boards", option.value)
        shown[option.label] = chosen(sim.table())
    assert len(shown) == 9 and all(label == now[0] for label, now in shown.items())
    assert [label for label, now in shown.items() if len(now) == 1] == ["Tactics rating", "Hall of fame"]


async def test_with_no_option_it_opens_a_board_that_has_an_entry(sim, past):
    async def opened(**options):
        return embed_of(await sim.slash(sim.ann, "leaderboard", **options)).title

    assert await opened() == "Wins · all time"
    async with sim.database.write() as connection:
        solver = Standing(sim.cat.id, "Cat", "Cat", puzzles=1, puzzle_points=4)
        await standings.add(connection, sim.guild.id, [("all", solver)])
    assert [await opened(), await opened(board="wins")] == ["Daily puzzle · all time", "Wins · all time"]
    await past.win(sim.ann, sim.bob)
    assert await opened() == "Wins · all time"


async def test_an_empty_boards_button_leads_to_what_would_fill_it(sim):
    board = await sim.slash(sim.ann, "leaderboard", board="daily")
    assert "puzzle" in said(await sim.press(sim.bob, "Daily puzzle", board.response))
    board = await sim.slash(sim.ann, "leaderboard")
    await sim.press(sim.bob, "Open a table", board.response)
    assert "Join" in labels(sim.table())


async def test_nobody_with_a_negative_score_is_at_the_top(sim, past):
    await past.win(sim.ann, sim.bob, pick=(sim.cat, 1))
    board = await sim.slash(sim.ann, "leaderboard", board="predictions")
    assert (board.response.content, rows(board)) == ("Nobody has a score above zero.", ["`#1` Cat · −50 points"])
