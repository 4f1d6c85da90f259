"""What private matches against a bot add to a member's progress, as the member sees it."""

import re

import pytest

from tests.features.solo.screens import cards, opened, press, text
from tests.harness.ladder import climb, ladder_of, secret_that
from tests.harness.sim import labels, private, said, text_of
from tests.harness.world import DAY, as_member, columns_naming, contents

WIN, LOSS = 0, 1


@pytest.fixture(autouse=True)
def even_luck(sim, monkeypatch):
    monkeypatch.setattr("bot.service.match_repository.luck", lambda: 0.5)


async def play_out(sim, screen):
    while cards(screen):
        await press(sim, screen, cards(screen)[-1])
    return text(screen)


async def first_win(sim):
    sim.secret = secret_that(WIN, "easy")
    await play_out(sim, screen := await opened(sim))
    return screen


async def test_a_first_win_earns_a_star_and_a_feat_and_leads_to_the_next_level(sim):
    screen = await first_win(sim)
    assert "First win at this level: easy." in text(screen) and "New feat: **Clean sweep**." in text(screen)
    assert "count" not in text(screen)
    percent = re.search(r"Accuracy: (\d+%)", said(await sim.press(sim.ann, "Review", screen)))[1]
    profile = said(await sim.slash(sim.ann, "stats"))
    assert f"Accuracy is {percent} over 1 match." in profile and "Stars: 1 of 8" in profile

    await press(sim, screen, "Next level: normal")
    assert "**Bartukas** 🤖 normal" in text(screen)
    await press(sim, screen, "Resign", "Resign")
    assert "**Bartukas** 🤖 normal" in text(await opened(sim))


async def test_private_matches_and_tables_make_one_run(sim):
    screen = await first_win(sim)
    sim.secret = secret_that(LOSS, "easy")
    await press(sim, screen, "Rematch")
    assert "Beat Kiškis (easy) 2 times in a row for a second star." in await play_out(sim, screen)
    await climb(sim, "easy", WIN)
    await press(sim, screen, "Rematch")
    recap = await play_out(sim, screen)
    assert "earn the second star" in recap and "★★ easy · Wins: 3 of 4" in recap
    assert "New feat" not in recap and labels(screen)[0] == "Rematch"


async def test_each_way_of_giving_up_is_a_loss_at_the_level_then_played_and_earns_nothing(sim):
    screen = await opened(sim)
    await press(sim, screen, "Resign", "Resign")
    assert "☆☆ easy · Wins: 0 of 1" in text(screen)
    await press(sim, screen, "Rematch", "Change level", "Bartukas · normal")
    await press(sim, screen, cards(screen)[0], "Change level", "Vilkas · hard")
    await sim.idle(7 * DAY + 60)

    assert await ladder_of(sim, sim.ann) == [
        "☆☆ Kiškis easy · Wins: 0 of 1",
        "☆☆ Bartukas normal · Wins: 0 of 1",
        "☆☆ Vilkas hard · Wins: 0 of 1",
        "☆☆ Lapė master",
    ]
    profile = said(await sim.slash(sim.ann, "stats"))
    assert "Accuracy shows after" in profile and "Feats: 0 of 13" in profile


async def test_a_private_match_does_not_open_the_profile_to_the_server_where_it_was_played(sim):
    await first_win(sim)
    seen = text_of((await sim.slash(sim.bob, "stats", member=sim.ann)).response)
    assert not any(word in seen for word in ("Stars", "★", "Accuracy", "Feats", "Practice"))
    assert private(await sim.slash(sim.ann, "stats"))


async def test_erasure_takes_all_that_private_matches_stored(sim):
    screen = await first_win(sim)
    await press(sim, screen, "Rematch")
    ann = as_member(sim.ann)
    tables = {column.partition(".")[0] for column in columns_naming(await contents(sim.database), ann)}
    assert tables >= {"ladders", "accuracies", "feats", "solo_matches"}

    await sim.forget(sim.ann)
    assert columns_naming(await contents(sim.database), ann) == set()
    assert "**Kiškis** 🤖 easy" in text(await opened(sim))
