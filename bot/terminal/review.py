"""`karas review`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from bot.review.choices import Grade, JudgedRound
from bot.review.game import Review, require_reviewable, review_of
from bot.rules.cards import RANK_NAMES
from bot.terminal.game_files import for_each_file, play_and_verify, read_game

SEATS = (0, 1)
COLUMN = 42
JUDGED = (
    "A point is 1% of the chance of winning. Choices are judged against a good player who sometimes slips,"
    " not against the card that came."
)


def main(arguments: Namespace) -> int:
    return for_each_file(arguments, review_file)


def review_file(path: Path, as_json: bool) -> None:
    game, choices, record = read_game(path)
    require_reviewable(game)
    outcome, _ = play_and_verify(game, choices, record)
    review = review_of(game, choices, outcome.winners)
    if review.rough:
        print(f"karas: {path}: these figures are rough, since they are fitted to the default options", file=sys.stderr)
    if as_json:
        chances = [each.options[0].chance for each in review.rounds]
        print(json.dumps({"chances": chances, "losses": [list(map(each.loss, SEATS)) for each in review.rounds]}))
        return
    print(f"round  chance  {'seat 0':<{COLUMN}}seat 1")
    for each, chance in zip(review.rounds, review.chances(0), strict=False):
        print(f"{each.number:>5}  {chance:>5}%  {choice(each, 0):<{COLUMN}}{choice(each, 1)}")
    print(JUDGED)
    for seat in SEATS:
        print(f"{path}: {summary(review, seat)}")


def choice(played: JudgedRound, seat: int) -> str:
    """The open cards with the chosen one in brackets, and any better one."""
    own = played.options[seat]
    names = [RANK_NAMES[rank] for rank in own.ranks]
    at = own.ranks.index(played.played.chosen(seat))
    cards = " ".join([*names[:at], f"[{names[at]}]", *names[at + 1 :]])
    return f"{cards:<11} {comment(played, seat)}".rstrip()


def comment(played: JudgedRound, seat: int) -> str:
    best = RANK_NAMES[played.options[seat].best]
    return {
        Grade.MISTAKE: f"{best} better by {played.points_lost(seat)} points",
        Grade.PUNISHED: f"{best} far better against {RANK_NAMES[played.played.chosen(1 - seat)]}",
        Grade.DOMINATED: f"{best} slightly better",
        Grade.NEARLY_BEST: f"nearly as good as {best}",
        Grade.OUTGUESSED: "out-guessed",
    }.get(played.grade(seat), "")


def summary(review: Review, seat: int) -> str:
    parts, habit = review.parts(seat), review.habit(seat)
    said = (
        f"seat {seat} goes from 50% to {review.result(seat)}%. In points: its mistakes {parts.own_mistakes:+},"
        f" the opponent's {parts.opponents_mistakes:+}, out-guessing {parts.guessing:+}, luck {parts.luck:+}"
    )
    said += f", the early end {parts.early_end:+}." if parts.early_end else "."
    if habit:
        said += f" Habit: {habit.habit.replace('_', ' ')}, {habit.times} times of {habit.occasions}."
    return said + (" It played well." if review.played_well(seat) else "")
