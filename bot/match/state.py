"""A match, as one immutable value: a `Lobby`, `Playing`, `Finished` or `Cancelled`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar

from bot.core import Caller, Header, Member, Storable
from bot.match.owner import PLAYERS, Owner
from bot.match.setup import Setup, SetupProblem
from bot.match.story import Story
from bot.match.waits import LIVE, LiveWait, SlowWait
from bot.rules.deal import Deal
from bot.rules.options import MIN_SEATS
from bot.rules.state import Choices, Outcome

IDLE_SECONDS = 10 * 60
"""How long a lobby waits for a change."""
PAUSE_SECONDS = 60 * 60
"""How long a paused match waits for a press."""
FIRST_MESSAGE = 0
"""A placeholder for the id of a lobby's first message, until that is posted."""


class Kind(StrEnum):
    PERSON = auto()
    BOT = auto()
    KEPT = auto()
    """For someone who was challenged, or is expected back for a rematch."""


@dataclass(frozen=True, slots=True)
class Seat:
    kind: Kind
    member: Member | None = None
    """None for a bot, and for a person who asked to be forgotten."""
    capped: bool = False
    """The person has had their ranked matches for the day."""
    excluded: bool = False
    """The server has excluded the person, so the boards count this seat as they do a bot's."""

    @property
    def competes(self) -> bool:
        return self.kind is not Kind.BOT and not self.excluded


@dataclass(frozen=True, slots=True)
class Attention:
    """Who is keeping up, as seat numbers."""

    flipped: frozenset[int] = frozenset()
    missed: frozenset[int] = frozenset()
    """Those who did not press in time at the latest step that waited for them."""
    away: frozenset[int] = frozenset()
    skips: frozenset[int] = frozenset()
    chosen: Mapping[int, int] = field(default_factory=dict, repr=False)
    """In Tactics, the rank that each has chosen for the next round. It is secret until the reveal."""


@dataclass(frozen=True, slots=True)
class Pick:
    """A spectator's prediction."""

    member: Member
    seat: int
    stake: int
    """The seat's chance of winning at the time, in whole per cent."""
    at: float
    capped: bool
    """The pick stays off the board, because it is for fun, past the daily cap or `excluded`."""
    excluded: bool = False
    """The server had excluded its member."""


class Cause(StrEnum):
    """Why a lobby was cancelled, or why a match is played out at once."""

    ASKED = auto()
    MODERATOR = auto()
    IDLE = auto()
    NO_PEOPLE = auto()
    TOO_FEW = auto()
    """Some people came to a weekly cup, but not enough."""
    TOO_LONG = auto()
    OFF_SCREEN = auto()
    RATE_LIMITED = auto()
    PAUSED = auto()
    OVERDUE = auto()
    UNPLAYED = auto()
    """A slow match's first round ran out."""
    ERASED = auto()
    """A player erased their data in the first half of a slow match."""


class Unpinged(StrEnum):
    """Why a challenge or a rematch does not ping someone."""

    MUTED = auto()
    DECLINED = auto()
    PINGED_LATELY = auto()
    LATE_REMATCH = auto()


class Chooser(StrEnum):
    """Who picked the card that a seat played in a round of Tactics."""

    PERSON = auto()
    BOT = auto()
    LOT = auto()
    """For a person who let the time pass, or was away. The next three are lots too, but no fault of theirs."""
    OUTAGE = "unheard"
    """Presses could not reach the bot."""
    ONLY_CARD = auto()
    SKIPPED = auto()
    """The match had been cut short."""
    UNKNOWN = auto()
    """The round was played by a release that did not store this."""


Choosers = tuple[Chooser | None, ...]
"""By seat, like `Choices`."""
Pair = tuple[int, int]
"""Two seats, the lower first."""


@dataclass(frozen=True, slots=True)
class MatchHeader(Header):
    """What a match has at every stage. None of it is hidden."""

    setup: Setup
    seats: tuple[Seat, ...]
    owner: Owner = PLAYERS
    wait: LiveWait | SlowWait = LIVE
    rematch_of: int | None = None
    declined: tuple[Member, ...] = ()
    """Who gave up a seat that was kept for them, until the deal."""
    capped_pairs: frozenset[Pair] = frozenset()
    """The pairs of seats that have had the week's rated matches against each other."""
    private: bool = False
    """The server forces the bot's replies to be private, so only the host sees the table."""
    paused_at: float | None = None
    """Since when the table has had no way to change its message."""
    pinged_in: Mapping[int, int] = field(default_factory=dict, compare=False)
    """By member id, the message that holds their latest ping. It is stored by seat, so that erasure covers it."""

    def pinged_by(self, message_id: int | None) -> tuple[int, ...]:
        return tuple(member_id for member_id, holder in self.pinged_in.items() if holder == message_id)


@dataclass(frozen=True, slots=True)
class BaseMatch(Storable):
    header: MatchHeader

    @property
    def setup(self) -> Setup:
        return self.header.setup

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.header.seats

    @property
    def owner(self) -> Owner:
        return self.header.owner

    @property
    def wait(self) -> LiveWait | SlowWait:
        return self.header.wait

    @property
    def holds_channel(self) -> bool:
        return self.open and self.wait.live and self.owner.run_by_players and not self.header.private

    @property
    def has_message(self) -> bool:
        return self.owner.has_message

    @property
    def people(self) -> dict[int, Member]:
        """Those who sit here, by seat. The first is the host."""
        seats = enumerate(self.seats)
        return {number: seat.member for number, seat in seats if seat.kind is Kind.PERSON and seat.member}

    @property
    def between_people(self) -> bool:
        return sum(seat.kind is not Kind.BOT for seat in self.seats) >= 2

    @property
    def ranked(self) -> bool:
        return self.owner.counts and sum(seat.competes for seat in self.seats) >= 2

    @property
    def has_review(self) -> bool:
        return self.setup.tactics and len(self.seats) == 2

    @property
    def on_boards(self) -> bool:
        return self.ranked and not self.place.personal

    def reachable_by(self, caller: Caller) -> bool:
        return self.seat_of(caller.member) is not None if self.owner.players_only else caller.can_reach(self.place)

    def seat_of(self, member: Member) -> int | None:
        """Their seat, taken or kept."""
        seats = enumerate(self.seats)
        return next((number for number, seat in seats if seat.member and seat.member.id == member.id), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Lobby(BaseMatch):
    touched_at: float
    """The time of the latest change."""
    challenge: bool = False
    unpinged: Mapping[int, Unpinged] = field(default_factory=dict, compare=False)
    """By member id, for the answer to whoever opened it. This is not stored."""
    pressed_at: Mapping[int, float] = field(default_factory=dict, compare=False)
    """When each member last acted, since the game became Tactics. This is not stored either."""

    @property
    def closes_at(self) -> float:
        """When the lobby closes for being idle, if it is at a table."""
        return self.touched_at + IDLE_SECONDS

    @property
    def due_at(self) -> float | None:
        return self.wait.deadline(self.closes_at)

    @property
    def most_seats(self) -> int:
        return min(self.setup.most_seats, self.setup.cards(self.setup.most_seats))

    @property
    def has_room(self) -> bool:
        seats = len(self.seats) + 1
        return seats <= min(self.setup.most_seats, self.setup.cards(seats))

    @property
    def problem(self) -> SetupProblem | None:
        return self.setup.problem(max(len(self.seats), MIN_SEATS))

    @property
    def kept_for(self) -> list[Member]:
        return [seat.member for seat in self.seats if seat.kind is Kind.KEPT and seat.member]

    @property
    def host(self) -> Member | None:
        return next(iter(self.people.values()), None)

    def welcomes(self, member: Member) -> bool:
        """Whether it is worth pointing the member to it: it is public, is no challenge, and has a seat for them."""
        return self.holds_channel and self.has_room and not self.kept_for and self.seat_of(member) is None

    def hosted_by(self, member: Member) -> bool:
        return self.host is not None and self.host.id == member.id


@dataclass(frozen=True, slots=True, kw_only=True)
class Playing(BaseMatch):
    """The only stage with anything to hide. The ui gets a `PlayView` of it."""

    deal: Deal
    dealt_at: float
    story: Story = field(repr=False)
    """Only its choices and its number of steps are stored. The rest is replayed from the deal."""
    chosen_by: tuple[Choosers, ...] = ()
    """For each round of the story's choices."""
    attention: Attention = Attention()
    picks: tuple[Pick, ...] = ()
    stopped: bool = False
    """A moderator or an organiser has asked for the end."""
    pings: bool = field(default=False, compare=False)
    """The first frame notifies the players who are called up. This is not stored, so a restart cannot repeat that."""

    @property
    def due_at(self) -> float | None:
        if self.owner.keeps_time:
            return None
        paused_at = self.header.paused_at
        return self.wait.deadline(None if paused_at is None else paused_at + PAUSE_SECONDS)

    @property
    def present(self) -> set[int]:
        """The people who hold cards and are not away."""
        hands = self.story.game.hands
        return {seat for seat in self.people if hands[seat].owned} - self.attention.away

    @property
    def has_players(self) -> bool:
        return any(self.story.game.hands[seat].owned for seat in self.people)


@dataclass(frozen=True, slots=True, kw_only=True)
class Finished(BaseMatch):
    deal: Deal
    dealt_at: float
    outcome: Outcome
    steps: int
    picks: tuple[Pick, ...]
    cause: Cause | None
    """Why steps were skipped, if any were."""
    ended_at: float
    choices: tuple[Choices, ...] = ()
    chosen_by: tuple[Choosers, ...] = ()
    cut_short_at: int | None = None
    """The last step that was shown, if the rest were skipped. Releases up to 1.1.0 did not store it."""

    open: ClassVar[bool] = False

    @property
    def due_at(self) -> float | None:
        """A slow match may still owe the ping that announces its end."""
        return self.wait.next_ping_at


@dataclass(frozen=True, slots=True, kw_only=True)
class Cancelled(BaseMatch):
    cause: Cause
    ended_at: float

    open: ClassVar[bool] = False


Match = Lobby | Playing | Finished | Cancelled
