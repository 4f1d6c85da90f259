"""A league played through its pure transitions, with no database."""

import random
from dataclasses import replace

from bot.core import Act, Place
from bot.features.league.model import duels, rounds
from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.model.state import DAYS, Stage
from bot.features.league.service.leagues import Moves
from tests.harness.limits import BIG_ID
from tests.harness.world import utc

NOW = utc(2030, 6, 12, 12)
SIGN_UP = LeagueSchedule(guild_id=BIG_ID, channel_id=BIG_ID, language="en", minute=18 * 60, zone="UTC").planned(NOW)


class Paper:
    def __init__(self, members, language="en", seed=1):
        self.members, self.chance, self.schedule = members, random.Random(seed), SIGN_UP.with_round(NOW)
        entrants = [rounds.Entrant(member, -number) for number, member in enumerate(members)]
        self.league = rounds.draw(BIG_ID - 1000, BIG_ID, entrants, None, self.chance.random)
        place = Place(BIG_ID, BIG_ID, language, True)
        self.matches = {
            duel.match_id: duels.deal(self.league, duel, place, self.chance.randbytes(32), NOW).state
            for duel in self.league.duels
        }

    def moves(self, member):
        player = self.league.player(member.id)
        return Moves(self.league, player, [self.matches[duel.match_id] for duel in self.league.duels_of(player)])

    def choose(self, member):
        own, number = self.moves(member), self.league.rounds + 1
        for match in own.awaiting:
            rank = self.chance.choice(match.story.game.hands[own.seat_in(match)].open).rank
            self.matches[match.id] = duels.choose(match, Act(member, NOW, b""), number, rank).state
        players = (replace(each, chose_in=number) if each == own.player else each for each in self.league.players)
        self.league = replace(self.league, players=tuple(players))

    def play_day(self, away=()):
        for member in self.members:
            if member not in away:
                self.choose(member)
        league, scores = rounds.close_round(self.league), {}
        for duel in league.lagging:
            change = duels.follow(league, duel, self.matches[duel.match_id], self.chance.random, NOW)
            self.matches[duel.match_id], scores[duel] = change.state, change.events_of(duels.Scored)[0].score
        scored = tuple(replace(duel, score=scores.get(duel, duel.score)) for duel in league.duels)
        self.league = replace(league, duels=scored, stage=Stage.FINISHED if league.rounds == DAYS else league.stage)
