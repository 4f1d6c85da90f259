"""The cards that one seat has laid this round."""

from PIL import Image

from bot.ui.pictures.cards import paste_back, paste_face
from bot.ui.pictures.scenes import Role, SeatScene

# How much shows of a card that lies under another, as a fraction of its width.
TIED_PEEK = 0.42
TWO_DIGIT_PEEK = 0.54
BACK_PEEK = 0.14


def draw_laid(canvas: Image.Image, seat: SeatScene, left: int, top: int, room: int, width: int) -> None:
    """Centre the cards, each `width` wide, in the `room` pixels from `left`. Those that no longer count are dim.

    However many battles there were, only the last tied card and one back lie under the showing card, if they fit.
    """
    dim = seat.role in (Role.BYSTANDER, Role.OUT)
    if not seat.face_up:
        if seat.role is not Role.OUT:
            paste_back(canvas, width, (left + (room - width) // 2, top), dim)
        return

    spare = room - width
    tied = 0
    if len(seat.face_up) > 1:
        peek = int(width * (TWO_DIGIT_PEEK if seat.face_up[-2].rank == 10 else TIED_PEEK))
        tied = peek if peek <= spare else 0
    back = int(width * BACK_PEEK) if seat.face_down and spare - tied >= width * BACK_PEEK else 0
    x = left + (spare - tied - back) // 2
    if tied:
        paste_face(canvas, seat.face_up[-2], width, (x, top), dim=True)
    if back:
        paste_back(canvas, width, (x + tied, top), dim)
    paste_face(canvas, seat.face_up[-1], width, (x + tied + back, top), dim)
