"""`/war leaderboard`."""

from tests.harness.reading import embed_of, fields, rows
from tests.harness.sim import controls, labels, text_of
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
        f"{name} · 1 win · 1 match · 100%" if f"**{name}** wins!" in recap else f"{name} · 0 wins · 1 match · 0%"
        for name in ("Ann", "Bob")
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
        "🥇 Ann · 3 wins · 5 matches · 60%",
        "🥈 Cat · 1 win · 1 match · 100%",
        "🥈 Bob · 1 win · 5 matches · 20%",
        "`#4` Mod · 0 wins · 1 match · 0%",
    ]
    assert embed_of(boards["wins"]).footer.text == f"{CHANCE}"
    assert rows(boards["luck"]) == ["🥇 Ann · +1.00 · 3 wins · 5 matches", "`#2` Bob · −1.00 · 1 win · 5 matches"]
    assert rows(boards["streak"]) == ["🥇 Ann · 3 wins in a row", "🥈 Cat · 1 win in a row", "🥈 Bob · 1 win in a row"]
    assert rows(boards["wars"]) == [
        "🥇 Ann · 3 wars · Biggest pot: 5",
        "🥈 Cat · 1 war · Biggest pot: 5",
        "🥈 Bob · 1 war · Biggest pot: 5",
    ]
    assert rows(boards["predictions"]) == ["🥇 Cat · +100 points · 2 picks", "`#2` Mod · −50 points · 1 pick"]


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
        "wins": "Play a friend: `/war start`.",
        "streak": "Play a friend: `/war start`.",
        "wars": "Play a friend: `/war start`.",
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
    assert [(button.label, button.disabled) for button in controls(sim.table())] == [
        ("Previous", True),
        ("Next", False),
    ]
    first_rows = rows(first)

    await sim.restart()
    await sim.press(sim.bob, "Next")

    assert sim.table().id == first.response.id
    assert sim.title == "Wins · this month"
    assert rows(sim.table()) == ["🥇 Guest10 · 1 win · 1 match · 100%", "`#12` Ann · 0 wins · 11 matches · 0%"]
    assert fields(sim.table())["Your place"] == "`#12` Ann · 0 wins · 11 matches · 0%\nBob · not on this board yet"
    assert [button.disabled for button in controls(sim.table())] == [False, True]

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
    assert labels(sim.table()) == []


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
