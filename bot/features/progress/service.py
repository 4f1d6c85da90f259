"""Storing what a match or a puzzle adds to a member's progress, and reading it back."""

import asyncio

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.pages import Profile
from bot.core import Change
from bot.features.progress import store
from bot.features.progress.model import feats
from bot.features.progress.model.feats import PUZZLE_FEATS, Feat, NewFeat
from bot.features.progress.model.form import Form, form_of, is_measured, measure
from bot.features.progress.model.progress import Progress
from bot.match.awards import Award, SolvedPuzzle
from bot.match.events import Ended
from bot.match.refusal import MatchRefusal
from bot.match.state import Finished, Match
from bot.service import Services
from bot.service.scheduler import Due

REVIEW_DEADLINE = "review"
"""The kind of a deadline whose subject is a match that has ended, and is still to be reviewed."""


class ProgressService:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._scheduler = services.scheduler
        self._matches = services.match_repository
        # However many matches end at once, their recaps take one connection, and leave the rest for presses.
        self._recap_lock = asyncio.Lock()

    async def of(self, profile: Profile, streak: int) -> Progress:
        member_id = profile.member.id
        return Progress(profile.ladder, await self.form(member_id), await self.feats_of(member_id), streak)

    async def form(self, member_id: int) -> Form | None:
        async with self._database.read() as connection:
            return form_of(await store.measured(connection, member_id))

    async def feats_of(self, member_id: int) -> frozenset[Feat]:
        async with self._database.read() as connection:
            return frozenset(await store.feats_of(connection, member_id))

    async def note_end(self, connection: AsyncConnection, change: Change[Match]) -> None:
        """In the transaction that ends a match. A review is too slow for that, so it is left to a deadline."""
        for ended in change.events_of(Ended):
            match = ended.match
            # By id, so that two matches of the same members cannot deadlock.
            for seat, member in sorted(match.people.items(), key=lambda each: each[1].id):
                await store.add_feats(connection, member.id, feats.match_feats(match, ended.summary, seat), match.id)
            if is_measured(match):
                await self._scheduler.set(connection, REVIEW_DEADLINE, match.id, match.place.guild_id, match.ended_at)

    async def store_review(self, due: Due) -> None:
        """Safe to repeat."""
        try:
            match = (await self._matches.get(due.subject)).state
        except MatchRefusal:
            # The match has been deleted or set aside.
            return
        if not isinstance(match, Finished):
            return
        review = await self._matches.replays.review(match)
        for seat, member in match.people.items():
            if not (measured := measure(match, review, seat)):
                continue
            earned = feats.review_feats(match, review, seat)
            async with self._database.write(match.place.guild_id) as connection:
                if await store.lock_seat(connection, match.id, member.id):
                    await store.add_measured(connection, member.id, match, measured)
                    await store.add_feats(connection, member.id, earned, match.id)

    async def match_awards(self, match: Finished) -> list[tuple[int, Award]]:
        """The feats that this match was the first to earn. The recap may come before the review is stored."""
        found: list[tuple[int, Award]] = []
        for seat, member in match.people.items():
            if not any(feats.may_earn(match, seat, feat) for feat in Feat):
                continue
            async with self._recap_lock, self._database.read() as connection:
                held = await store.feats_of(connection, member.id)
            if set(feats.open_to_review(match, seat)) - held.keys():
                reviewed = feats.review_feats(match, await self._matches.replays.review(match), seat)
                held = dict.fromkeys(reviewed, match.id) | held
            found += [(seat, NewFeat(feat)) for feat in Feat if feat not in PUZZLE_FEATS and held.get(feat) == match.id]
        return found

    async def note_solve(self, connection: AsyncConnection, member_id: int, solved: SolvedPuzzle) -> None:
        await store.add_feats(connection, member_id, feats.puzzle_feats(solved), solved.number)

    async def puzzle_awards(self, connection: AsyncConnection, member_id: int, number: int) -> list[Award]:
        held = await store.feats_of(connection, member_id)
        return [NewFeat(feat) for feat in PUZZLE_FEATS if held.get(feat) == number]

    async def note_league_title(self, connection: AsyncConnection, member_id: int, league_id: int) -> None:
        await store.add_feats(connection, member_id, [Feat.LEAGUE_CHAMPION], league_id)

    async def league_awards(self, connection: AsyncConnection, member_id: int, league_id: int) -> list[Award]:
        held = await store.feats_of(connection, member_id)
        return [NewFeat(Feat.LEAGUE_CHAMPION)] if held.get(Feat.LEAGUE_CHAMPION) == league_id else []
