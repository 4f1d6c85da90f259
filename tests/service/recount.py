"""The boards worked out the slow way: from records and their seats, with none of the code that keeps the totals."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import sinh, sqrt

from bot.rules.game import steps
from bot.rules.record import read_record


def date_of(at):
    return datetime.fromtimestamp(at, UTC).date()


def first_day(period, at):
    day = date_of(at)
    return {"all": None, "month": day.replace(day=1), "week": day - timedelta(days=day.weekday())}[period]


@dataclass
class Call:
    member_id: int
    seat: int
    steps_seen: int
    counts: bool


@dataclass
class Entry:
    """What an onlooker could write down about one match."""

    seats: list
    """Members' ids, and None for a bot."""
    counts_for: set
    excluded: frozenset = frozenset()
    """Those who were excluded at the deal."""
    calls: list = field(default_factory=list)
    struck_off: set = field(default_factory=set)
    record: dict | None = None
    ended_at: float | None = None

    @cached_property
    def replay(self):
        return list(steps(read_record(self.record).deal.begin()))

    @property
    def winners(self):
        return self.record["result"]["winners"]

    @property
    def contenders(self):
        return [one for one in self.seats if one is not None and one not in self.excluded]

    @property
    def practice(self):
        return len(self.contenders) < 2

    def verdict(self, member_id):
        if self.seats.index(member_id) not in self.winners:
            return "loss"
        return "win" if len(self.winners) == 1 else "draw"

    def luck(self, member_id):
        won = Fraction(self.seats.index(member_id) in self.winners, len(self.winners))
        return won - Fraction(1, len(self.seats))

    def pots(self, member_id):
        """The size of each pot that the member took, and whether they went to war for it."""
        seat, at_war = self.seats.index(member_id), False
        for _game, reveal in self.replay:
            at_war = at_war or seat in reveal.tied
            if reveal.taker == seat:
                yield sum(len(hand.laid) for hand in reveal.hands), at_war
            at_war = at_war and reveal.taker is None

    def lowest(self, member_id):
        return min(game.hands[self.seats.index(member_id)].held for game, _ in self.replay if not game.fighters)

    def points(self, call):
        chance = 1 / len(self.seats)
        for game, _ in islice(self.replay, call.steps_seen):
            weights = [hand.owned for hand in game.hands]
            if game.rules.limit:
                left = game.rules.limit - game.rounds + bool(game.fighters)
                weights = [sinh(0.45 * cards / sqrt(left)) for cards in weights]
            chance = weights[call.seat] / sum(weights)
        return 100 * (call.seat in self.winners) - min(max(round(100 * chance), 1), 99)


class Ledger:
    """One server's history."""

    def __init__(self):
        self.season = []
        """This season's matches, in the order that they ended."""
        self.finals = []
        """This season's cups: when each ended, its finalists, and its champion."""
        self.champions = []
        """For each past season, each board's leaders."""
        self.excluded = set()
        self._uses = Counter()

    def within_cap(self, what, member_id, at):
        self._uses[what, member_id, date_of(at)] += 1
        return self._uses[what, member_id, date_of(at)] <= 20

    def dealt(self, seats, at):
        entry = Entry(seats, set(), frozenset(self.excluded))
        if not entry.practice:
            entry.counts_for = {one for one in entry.contenders if self.within_cap("match", one, at)}
        return entry

    def picked(self, entry, member_id, seat, steps_seen, at):
        counts = not entry.practice and member_id not in self.excluded and self.within_cap("pick", member_id, at)
        entry.calls.append(Call(member_id, seat, steps_seen, counts))

    def ended(self, entry, record, at):
        entry.record, entry.ended_at = record, at
        self.season.append(entry)

    def reset(self, everyone):
        self.champions.append({})
        for board in ("wins", "luck", "streak", "wars", "predictions", "cups"):
            rows = self.board(board, "all", 0, everyone).items()
            self.champions[-1][board] = {
                one for one, (rank, score, *_) in rows if rank == 1 and score > ((0, 0) if board == "cups" else 0)
            }
        self.season, self.finals = [], []

    def remove(self, member_id):
        for entry in self.season:
            entry.struck_off.add(member_id)
        for _at, finalists, _champion in self.finals:
            finalists.discard(member_id)
        for leaders in (leaders for season in self.champions for leaders in season.values()):
            leaders.discard(member_id)

    def matches_of(self, member_id):
        return [entry for entry in self.season if member_id in entry.seats and member_id not in entry.struck_off]

    def board(self, board, period, at, everyone):
        """For each member who is listed: their rank, their score, and the figures shown beside it."""
        entries = [entry for entry in self.season if first_day(period, entry.ended_at) == first_day(period, at)]
        finals = [final for final in self.finals if first_day(period, final[0]) == first_day(period, at)]
        rows = {one: cup_figures(one, finals) if board == "cups" else figures(board, one, entries) for one in everyone}
        rows = {one: row for one, row in rows.items() if row and one not in self.excluded}
        return {one: (1 + sum(other[0] > row[0] for other in rows.values()), *row) for one, row in rows.items()}


def cup_figures(member_id, finals):
    champions = [champion for _at, finalists, champion in finals if member_id in finalists]
    return champions and ((champions.count(member_id), len(champions)),)


def figures(board, member_id, entries):
    entries = [entry for entry in entries if member_id not in entry.struck_off]
    played = [entry for entry in entries if member_id in entry.counts_for]
    verdicts = [entry.verdict(member_id) for entry in played]
    if board == "wins":
        return played and (verdicts.count("win"), len(played), verdicts.count("draw"))
    if board == "luck":
        return len(played) >= 5 and (sum(entry.luck(member_id) for entry in played), len(played))
    if board == "streak":
        runs = [run.count("win") for run in " ".join(verdicts).split("loss")]
        return max(runs) and (max(runs), runs[-1])
    if board == "wars":
        pots = [pot for entry in played for pot in entry.pots(member_id)]
        wars = sum(min(10, sum(at_war for _, at_war in entry.pots(member_id))) for entry in played)
        return wars and (wars, max(size for size, _ in pots))
    scores = [
        entry.points(call)
        for entry in entries
        for call in entry.calls
        if call.member_id == member_id and call.counts and len(entry.winners) == 1
    ]
    return scores and (sum(scores), len(scores))
