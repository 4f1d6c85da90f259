"""Pictures of a match: a scene goes in, a PNG comes out. Safe to call from any thread."""

from io import BytesIO

from bot.ui.pictures.recap import draw_recap
from bot.ui.pictures.scenes import Scene, TableScene
from bot.ui.pictures.table import draw_table, warm_up

__all__ = ["render", "warm_up"]

# As quick as level 1 and smaller. Higher levels save a few kilobytes for several times the CPU.
COMPRESS_LEVEL = 2


def render(scene: Scene) -> bytes:
    picture = draw_table(scene) if isinstance(scene, TableScene) else draw_recap(scene)
    png = BytesIO()
    picture.save(png, "PNG", compress_level=COMPRESS_LEVEL)
    return png.getvalue()
