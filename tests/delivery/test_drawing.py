"""Where pictures are drawn."""

import threading

from bot.delivery import payload as drawing
from bot.ui.pictures.scenes import ChanceScene, RecapScene, TableScene
from tests.harness.sim import private


async def test_charts_are_drawn_off_the_event_loop_for_a_table_and_for_a_press_alike(sim, monkeypatch):
    render, on_the_loop = drawing.render, set()

    def noting(scene):
        on_the_loop.add((type(scene), threading.current_thread() is threading.main_thread()))
        return render(scene)

    monkeypatch.setattr(drawing, "render", noting)
    await sim.dealt(sim.ann, sim.bob, preset="tactics")
    for player in (sim.ann, sim.bob):
        await sim.press(player, "Skip to end")
    await sim.wait(3)
    assert private(await sim.press(sim.ann, "Review")).attachments
    assert on_the_loop == {(TableScene, True), (RecapScene, False), (ChanceScene, False)}
