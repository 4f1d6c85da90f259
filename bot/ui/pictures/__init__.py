"""Pictures of a match or a cup: a scene goes in, a PNG comes out. Safe to call from any thread."""

from bot.ui.pictures.bracket import draw_bracket
from bot.ui.pictures.png import encode
from bot.ui.pictures.recap import draw_recap
from bot.ui.pictures.scenes import BracketScene, RecapScene, Scene, TableScene
from bot.ui.pictures.table import draw_table, warm_up

__all__ = ["render", "warm_up"]


def render(scene: Scene) -> bytes:
    match scene:
        case TableScene():
            return encode(draw_table(scene))
        case RecapScene():
            return encode(draw_recap(scene))
        case BracketScene():
            return encode(draw_bracket(scene))
