"""An upgrade from release 1.0.0, seen from outside: its database goes on, and all that it offered is still there.

Ids are spelled out as that release wrote them, and nothing here imports the application.
"""

import json
import re
from pathlib import Path

import pytest

from tests.harness.databases import FIXTURES
from tests.harness.release import (
    OldServer,
    breaks,
    old_message,
    press,
    rows_of,
    setting_names,
    slash_commands,
    terminal_commands,
)

# A board's wording may change, and its rows may not.
REWORDED = {
    "Nobody has played 5 matches yet. Grab a friend: `/war start`.": "It takes 5 matches, not counting Tactics.",
    "No calls yet. Find a match with `/war watch`, press Predict, and the top spot may be yours.": (
        "Find a match with `/war watch`, and press Predict."
    ),
    "Your rank": "Your place",
    "biggest pot": "Biggest pot:",
}
AS_RELEASED = (FIXTURES / "release-1.0.0.json").read_text("utf-8")
RELEASED = json.loads(re.sub("|".join(map(re.escape, REWORDED)), lambda found: REWORDED[found[0]], AS_RELEASED))


@pytest.fixture
def just_posted():
    """The stored messages are old, so a table that changes moves to a new one."""
    return False


@pytest.fixture
async def old(discord, karas, tmp_path, just_posted):
    server = OldServer(discord, tmp_path, just_posted=just_posted)
    async with karas() as bot:
        await bot.ready()
        yield server
        # The bot survives its own bugs and rebuilds what it cannot read, so only the log would tell.
        assert not re.search("WARNING|ERROR|Traceback", bot.output)


async def answer(interaction):
    return (await interaction.reply()).text


def rounds(*frames):
    return {int(found[1]) for frame in frames if (found := re.search(r"Round (\d+)", frame.title))}


def as_shown_now(boards):
    """Without the footer. Only the reader's own row has every figure, and an empty board has no such row."""
    shown = {}
    for name, (title, *lines, _footer) in boards.items():
        rows, rest = lines[: lines.index("Your place")], lines[lines.index("Your place") :]
        brief = (" · ".join(row.removesuffix(" in a row").split(" · ")[:2]) for row in rows)
        shown[name] = [title, *brief, *(rest if "**" in rows[0] else ())]
    return shown


def is_recap(frame):
    return "Rematch" in frame.labels


async def test_the_match_at_war_goes_on_to_the_end_that_was_sealed(old):
    assert await old.boards() == as_shown_now(RELEASED["boards"])
    # Cat has picked Bob already, and is told so.
    assert "Bob" in await answer(press(old.cat, old.at_war, "karas:predict:1456074511089664000"))

    first_flip = await press(old.ann, old.at_war, "karas:flip:1456074511089664000")
    table = await old.shows(old.games, lambda frame: rounds(frame) == {1})
    assert not first_flip.replies
    while not is_recap(frame := table.latest):
        for player in (old.ann, old.bob):
            await press(player, table, "karas:flip:1456074511089664000")
        await old.shows(old.games, lambda latest: latest is not frame)

    assert rounds(*old.frames(old.games)) == set(range(1, 9))
    assert all("61a63942736a85b17aaa54b90e28c909" in frame.text for frame in old.frames(old.games))
    assert "**Bob** wins" in table.text
    await old.shows(old.lounge, lambda mirrored: mirrored.title == table.title)
    assert await old.boards() == as_shown_now(RELEASED["boards_after_the_war"])


@pytest.mark.parametrize("just_posted", [False, True], ids=["after a long stop", "after a quick restart"])
async def test_the_lobby_is_dealt_and_played_to_its_end(old, just_posted):
    room = old.side_room

    await press(old.ann, old.lobby, "karas:join:1456074536255488000")
    table = await old.shows(room, lambda frame: all(name in frame.text for name in ("Cat", "Mod", "Ann")))
    assert (table is old.lobby) == just_posted
    await press(old.mod, table, "karas:leave:1456074536255488000")
    await press(old.cat, table, "karas:preset:1456074536255488000", choosing="party")
    await press(old.cat, table, "karas:add_bot:1456074536255488000")
    await old.shows(room, lambda frame: "Mod" not in frame.text and "**Party**" in frame.text)
    await press(old.cat, table, "karas:deal:1456074536255488000")
    await old.shows(room, rounds)

    offer = await press(old.mod, table, "karas:predict:1456074536255488000").reply()
    assert len(offer.controls[0]["options"]) == 4, "Cat, Ann and two bots"
    without_stakes = "karas:pick:1456074536255488000"
    assert "is out of date" in await answer(press(old.mod, offer, without_stakes, choosing="0"))
    await press(old.mod, offer, offer.controls[0]["custom_id"], choosing="0")
    await old.until(lambda: "Your pick" in offer.text and "Cat" in offer.text)

    await old.until(lambda: 2 in rounds(*old.frames(room)))
    for player in (old.cat, old.ann):
        await press(player, table, "karas:skip:1456074536255488000")
    await old.shows(room, is_recap)
    assert room.messages == [table]


async def test_a_finished_match_gives_its_record_and_a_rematch(old):
    record = await press(old.bob, old.recap, "karas:record:1456074473340928000").reply()
    assert json.loads(record.files[0].data) == json.loads((FIXTURES / "record-1.json").read_text("utf-8"))

    # The match at war holds the channel until it ends.
    await press(old.ann, old.at_war, "karas:skip:1456074511089664000")
    await press(old.bob, await old.shows(old.games, rounds), "karas:skip:1456074511089664000")
    await old.shows(old.games, is_recap)

    table = await press(old.ann, old.recap, "karas:rematch:1456074473340928000").reply()
    assert all(name in table.text for name in ("Ann", "Bob", "Cat"))
    for player in (old.bob, old.cat):
        await press(player, old.recap, "karas:rematch:1456074473340928000")
    # A new table speaks the server's Lithuanian, so it is the seal that tells of the deal.
    await old.until(lambda: re.search("[0-9a-f]{32}", table.text))


async def test_the_other_buttons_keep_their_meanings(old):
    mirror = await old.shows(old.lounge, rounds)
    assert "Bob" in await answer(press(old.cat, mirror, "karas:mirror_predict:1456074532061184000"))
    await press(old.cat, mirror, "karas:mirror_close:1456074532061184000")
    await old.shows(old.lounge, lambda frame: "closed" in frame.title)
    await press(old.cat, old.lobby, "karas:cancel:1456074536255488000")
    await old.until(lambda: any("Cancelled" in message.text for message in old.side_room.messages))

    no_longer_written = "karas:another_table:1456074511089664000:party:auto:36:0:any:table:3:0:lose:77"
    assert "out of date" in await answer(press(old.cat, old_message(old.games), no_longer_written))

    async def shown_by(member, custom_id):
        message = old_message(old.chat)
        await press(member, message, custom_id)
        await old.until(lambda: len(message.versions) > 1)
        return message

    assert rows_of(await shown_by(old.ann, "karas:page:1:luck:all")) == as_shown_now(RELEASED["boards"])["luck"]
    assert "Nothing was changed" in (await shown_by(old.mod, "karas:dismiss:0")).text
    assert "forgotten you" in (await shown_by(old.mod, "karas:forget:0")).text
    assert "Season 3" in (await shown_by(old.mod, "karas:reset:2")).text


def test_these_tests_use_every_action_of_the_released_buttons():
    pressed = re.findall(r'"karas:(\w+):', Path(__file__).read_text("utf-8"))
    assert set(pressed) == set(RELEASED["button_actions"])


async def test_the_released_slash_commands_are_all_there(old):
    assert not breaks(RELEASED["slash_commands"], slash_commands(old.discord.commands))


def test_the_released_terminal_commands_are_all_there():
    assert not breaks(RELEASED["terminal_commands"], terminal_commands())


def test_the_released_settings_are_all_there():
    assert set(RELEASED["settings"]) <= set(setting_names())


@pytest.mark.parametrize(
    ("present", "broken"),
    [
        ({"go": {}, "go how": {"type": 3, "choices": ["fast", "slow"]}}, False),
        (
            {
                "go": {},
                "go how": {"type": 3, "choices": ["fast"]},
                "go far": {},
                "new": {},
                "new to": {"required": True},
            },
            False,
        ),
        ({"go": {}}, True),
        ({"go": {}, "go how": {"type": 3, "choices": ["slow"]}}, True),
        ({"go": {}, "go how": {"type": 4, "choices": ["fast"]}}, True),
        ({"go": {}, "go how": {"type": 3, "choices": ["fast"], "required": True}}, True),
        ({"go": {}, "go how": {"type": 3, "choices": ["fast"]}, "go far": {"required": True}}, True),
    ],
)
def test_an_addition_passes_and_a_removal_or_a_change_does_not(present, broken):
    assert bool(breaks({"go": {}, "go how": {"type": 3, "choices": ["fast"]}}, present)) == broken
