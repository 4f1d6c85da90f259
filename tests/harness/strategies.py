"""Any options, any deal."""

from dataclasses import replace

from hypothesis import strategies as st

from bot.rules.cards import rank_count
from bot.rules.deal import Deal, dealt_cards
from bot.rules.options import Rules

rules = st.builds(
    Rules,
    ties=st.sampled_from(["highest", "any"]),
    winner=st.sampled_from(["fighters", "table"]),
    shuffle=st.booleans(),
    jokers=st.booleans(),
    face_down=st.integers(0, 3),
    short=st.sampled_from(["last-card", "lose"]),
    limit=st.none() | st.integers(1, 60) | st.just(10_000),
)


@st.composite
def deals(draw, max_cards=108):
    seats = draw(st.integers(2, 10))
    cards = dealt_cards(draw(st.integers(seats, max_cards)), seats)
    return Deal(draw(rules), seats, cards, draw(st.binary(min_size=32, max_size=32)), draw(st.sampled_from([1, 2])))


@st.composite
def tactics_deals(draw, most_seats=6):
    seats, chosen = draw(st.integers(2, most_seats)), replace(draw(rules), limit=draw(st.integers(1, 40)), tactics=True)
    cards = seats * draw(st.integers(3, rank_count(chosen.jokers)))
    return Deal(chosen, seats, cards, draw(st.binary(min_size=32, max_size=32)), format=2)
