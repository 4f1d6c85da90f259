"""The tables. A change here needs a migration; a test compares the two.

Times are seconds since 1970. Members' ids and names appear only in columns named `member_id`,
`opener_id`, `name` and `username`, never inside JSON, so that they can be erased.
"""

from enum import StrEnum, auto
from typing import Any

from sqlalchemy import Column, Index, MetaData, Table, TextClause, false, text, true
from sqlalchemy.types import BigInteger, Boolean, Double, Integer, Text, TypeEngine

metadata = MetaData()
# As text, because a partial index serves only the queries that repeat its condition literally.
IS_OPEN = text("status IN ('lobby', 'playing')")
NOT_SHOWN = text("NOT shown")
IS_MOVING = {
    "matches": text("status = 'playing' AND paused_at IS NULL AND slow_wait IS NULL"),
    "cups": text("status = 'playing'"),
}
IS_OPEN_CHALLENGE = text("status = 'lobby' AND slow_wait IS NOT NULL AND NOT challenge")
DECLINED = "declined"
"""The `kind` of a row of `seats` that is no seat, but names someone who gave theirs up."""


class Status(StrEnum):
    """The stage of a match or a cup, as `status` names it. A sign-up is a lobby."""

    LOBBY = auto()
    PLAYING = auto()
    FINISHED = auto()
    CANCELLED = auto()
    SET_ASIDE = auto()
    """Stored in a form that cannot be read."""


def key(name: str, kind: type[TypeEngine[Any]] = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, nullable=False)


def counter(name: str, kind: type[TypeEngine[Any]] = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default="0")


def partial_index(name: str, where: TextClause, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=where, postgresql_where=where)


def state_indexes(table: str) -> list[Index]:
    """For matches and for cups. They let a start skip every row that has ended or only waits."""
    return [
        partial_index(f"open_{table}", IS_OPEN, "guild_id", "channel_id"),
        partial_index(f"moving_{table}", IS_MOVING[table], "id"),
        partial_index(f"{table}_to_show", NOT_SHOWN, "id"),
    ]


servers = Table(
    "servers",
    metadata,
    key("guild_id"),
    required("season", Integer),
    required("defaults", Text),
    Column("language", Text),
    Column("games_channel_id", BigInteger),
    Column("left_at", Double),
    Column("pictures", Boolean, nullable=False, server_default=true()),
    # When its commands were last used, if it has them without the bot.
    Column("used_at", Double),
    Column("zone", Text),
)

matches = Table(
    "matches",
    metadata,
    key("id"),
    required("format", Integer),
    required("version", Integer),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    required("language", Text),
    required("pictures", Boolean),
    required("status", Text),
    required("setup", Text),
    required("challenge", Boolean),
    Column("rematch_of", BigInteger),
    Column("cause", Text),
    Column("deal", Text),
    Column("seal", Text),
    required("step", Integer),
    required("attention", Text),
    Column("outcome", Text),
    required("touched_at", Double),
    Column("dealt_at", Double),
    Column("ended_at", Double),
    Column("message_id", BigInteger),
    Column("posted_at", Double),
    required("shown", Boolean),
    Column("text_only", Boolean, nullable=False, server_default=false()),
    Column("personal", Boolean, nullable=False, server_default=false()),
    Column("tokens_only", Boolean, nullable=False, server_default=false()),
    Column("private", Boolean, nullable=False, server_default=false()),
    Column("choices", Text, nullable=False, server_default="[]"),
    # The fields of its `Owner`, if that has any.
    Column("owner", Text),
    Column("paused_at", Double),
    Column("chosen_by", Text, nullable=False, server_default="[]"),
    Column("cut_short_at", Integer),
    Column("capped_pairs", Text, nullable=False, server_default="[]"),
    Column("slow_wait", Text),
    # By seat number, the message that holds that seat's latest ping.
    Column("pinged_in", Text, nullable=False, server_default="{}"),
    Column("owner_kind", Text, nullable=False, server_default="table"),
    partial_index("open_challenges", IS_OPEN_CHALLENGE, "guild_id"),
    Index("matches_by_server", "guild_id"),
    Index("matches_by_format", "format"),
    *state_indexes("matches"),
)

seats = Table(
    "seats",
    metadata,
    key("match_id"),
    key("number", Integer),
    required("guild_id", BigInteger),
    required("kind", Text),
    Column("member_id", BigInteger),
    Column("name", Text),
    Column("username", Text),
    required("capped", Boolean),
    # The UTC day whose cap this seat counts against.
    Column("day", Text),
    # A bit for each seat that this one was rated against, or will be if everyone plays.
    counter("rated_against"),
    Column("excluded", Boolean, nullable=False, server_default=false()),
    Index("seats_by_member", "member_id", "day"),
)

picks = Table(
    "picks",
    metadata,
    key("match_id"),
    key("member_id"),
    required("guild_id", BigInteger),
    required("name", Text),
    required("username", Text),
    required("seat", Integer),
    required("stake", Integer),
    required("at", Double),
    required("capped", Boolean),
    # Empty for a pick that is for fun, which counts against no cap.
    required("day", Text),
    Column("excluded", Boolean, nullable=False, server_default=false()),
    Index("picks_by_member", "member_id", "day"),
)

# Each member's latest private match against a bot. The key keeps them to one at a time, across processes.
solo_matches = Table(
    "solo_matches",
    metadata,
    key("member_id"),
    required("match_id", BigInteger),
    Index("solo_matches_by_match", "match_id"),
)

# Those who want no pings from slow duels, the league, challenges or rematches.
muted_members = Table("muted_members", metadata, key("member_id"))

# A challenge or a rematch that pinged a member, or that they declined. Its sender may not ping them again `until`.
invitations = Table(
    "invitations",
    metadata,
    key("member_id"),
    key("match_id"),
    # Null once the sender has been erased.
    Column("opener_id", BigInteger),
    required("declined", Boolean),
    required("at", Double),
    required("until", Double),
)

mirrors = Table(
    "mirrors",
    metadata,
    key("id"),
    required("match_id", BigInteger),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    Column("opener_id", BigInteger),
    required("pictures", Boolean),
    Column("message_id", BigInteger),
    Column("posted_at", Double),
    required("closed", Boolean),
)

cups = Table(
    "cups",
    metadata,
    key("id"),
    required("version", Integer),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    required("language", Text),
    required("pictures", Boolean),
    required("text_only", Boolean),
    required("status", Text),
    required("setup", Text),
    Column("opener_id", BigInteger),
    required("official", Boolean),
    Column("role_id", BigInteger),
    required("starts_at", Double),
    required("bouts", Text),
    # Also true for any other cup that gave no title, so the title and the role stay where they are.
    required("practice", Boolean),
    required("stopped", Boolean),
    Column("cause", Text),
    # Who won the title. A practice cup gives none.
    Column("member_id", BigInteger),
    Column("ended_at", Double),
    Column("message_id", BigInteger),
    Column("posted_at", Double),
    # The milestone at which its message was posted.
    required("edition", Integer),
    required("shown", Boolean),
    Column("pinged_role_id", BigInteger),
    Index("cups_by_server", "guild_id", "ended_at"),
    *state_indexes("cups"),
)

entrants = Table(
    "entrants",
    metadata,
    key("cup_id"),
    key("number", Integer),
    required("guild_id", BigInteger),
    required("kind", Text),
    Column("member_id", BigInteger),
    Column("name", Text),
    Column("username", Text),
    Index("entrants_by_member", "member_id"),
)

results = Table(
    "results",
    metadata,
    key("match_id"),
    key("member_id"),
    required("guild_id", BigInteger),
    required("season", Integer),
    required("ended_at", Double),
    required("ranked", Boolean),
    required("counted", Boolean),
    required("verdict", Text),
    required("luck", Integer),
    required("wars_won", Integer),
    required("biggest_pot", Integer),
    required("lowest", Integer),
    required("cards", Integer),
    # Only for a rated match. They cannot be recounted once an opponent has been erased.
    Column("rating", Integer),
    Column("rating_change", Integer),
    Column("tactics", Boolean, nullable=False, server_default=false()),
    Index("results_by_member", "member_id", "guild_id", "season", "ended_at"),
)

# This season's totals, kept with every result, so that a board costs the same after any number of matches.
standings = Table(
    "standings",
    metadata,
    key("guild_id"),
    key("period", Text),
    key("member_id"),
    required("name", Text),
    Column("username", Text, nullable=False, server_default=""),
    required("matches", Integer),
    required("wins", Integer),
    required("draws", Integer),
    required("luck", Integer),
    required("run", Integer),
    required("streak", Integer),
    required("wars", Integer),
    required("biggest_pot", Integer),
    required("picks", Integer),
    required("points", Integer),
    counter("tactics_matches"),
    counter("tactics_wins"),
    counter("titles"),
    counter("finals"),
    counter("puzzles"),
    counter("puzzle_points"),
    # The rest is kept only in the row of the whole season.
    counter("rating"),
    counter("rated_matches"),
    counter("opponents"),
    counter("skill", Double),
    counter("uncertainty", Double),
    Index("standings_by_member", "member_id"),
)

# The hall of fame: a row for each holder of a `Title`. A month's podium also has second and third places.
titles = Table(
    "titles",
    metadata,
    key("guild_id"),
    key("kind", Text),
    key("board", Text),
    key("number"),
    key("member_id"),
    required("name", Text),
    required("username", Text),
    required("place", Integer),
    Column("score", Integer),
    Column("decided_at", Double),
    Index("titles_by_member", "member_id"),
)

# The latest month whose titles were given. It names nobody, so an erasure never has them given again.
ended_months = Table(
    "ended_months",
    metadata,
    key("guild_id"),
    required("month", Integer),
    # The ordinal of the date whose daily post was to name its winners.
    Column("named_on", Integer),
)

# Who is kept off a server's boards. A member's erasure leaves these rows, or anyone could lift their own exclusion.
exclusions = Table("exclusions", metadata, key("guild_id"), key("member_id"))

cup_nights = Table(
    "cup_nights",
    metadata,
    key("guild_id"),
    required("channel_id", BigInteger),
    required("language", Text),
    required("weekday", Integer),
    required("minute", Integer),
    required("preset", Text),
    required("minutes", Integer),
    Column("role_id", BigInteger),
    required("enabled", Boolean),
    required("empty_weeks", Integer),
    required("next_at", Double),
    required("next_cup_id", BigInteger),
    Column("last_cup_id", BigInteger),
)

daily_posts = Table(
    "daily_posts",
    metadata,
    key("guild_id"),
    required("channel_id", BigInteger),
    required("language", Text),
    required("minute", Integer),
    Column("role_id", BigInteger),
    required("enabled", Boolean),
    required("next_at", Double),
    required("last_day", Integer),
    required("unanswered", Integer),
    counter("tried_day"),
    counter("tried_at", Double),
)

league_schedules = Table(
    "league_schedules",
    metadata,
    key("guild_id"),
    required("channel_id", BigInteger),
    required("language", Text),
    required("minute", Integer),
    Column("role_id", BigInteger),
    required("enabled", Boolean),
    required("next_at", Double),
    Column("opened_at", Double),
    Column("announced_in", BigInteger),
    required("idle_days", Integer),
    Column("round_began_at", Double),
    Column("notice", Text),
    required("notice_at", Double),
    Column("tried_at", Double),
)

# Who is entered for a server's next league. An entry outlasts the start, so a player stays in for the league after.
league_entries = Table(
    "league_entries",
    metadata,
    key("guild_id"),
    key("member_id"),
    required("name", Text),
    required("username", Text),
    required("active_at", Double),
    Index("league_entries_by_member", "member_id"),
)

# This and the next two hold each server's latest league.
leagues = Table(
    "leagues",
    metadata,
    key("guild_id"),
    required("id", BigInteger),
    required("stage", Text),
    required("rounds", Integer),
    required("delayed", Boolean),
)

league_players = Table(
    "league_players",
    metadata,
    key("guild_id"),
    key("number", Integer),
    Column("member_id", BigInteger),
    Column("name", Text),
    Column("username", Text),
    required("division", Integer),
    Column("came_from", Integer),
    required("chose_in", Integer),
    required("missed", Integer),
    # The round, or 0 for a player who was erased or removed.
    Column("out_in", Integer),
    required("place_before", Integer),
    Index("league_players_by_member", "member_id"),
)

league_duels = Table(
    "league_duels",
    metadata,
    key("guild_id"),
    key("match_id"),
    required("first_player", Integer),
    required("second_player", Integer),
    required("rounds", Integer),
    required("first_holds", Integer),
    required("second_holds", Integer),
    required("swing", Integer),
    Column("result", Text),
)

champion_roles = Table(
    "champion_roles",
    metadata,
    key("guild_id"),
    required("role_id", BigInteger),
    Column("opener_id", BigInteger),
    required("settled_at", Double),
    Column("member_id", BigInteger),
    # A JSON list of the hidden channels that a manager has confirmed.
    Column("checked", Text),
)

# A member's own, wherever they play. `choices` has a hexadecimal digit for each card of each try, and
# `edition` says which of that day's puzzles they were played on.
puzzle_plays = Table(
    "puzzle_plays",
    metadata,
    key("member_id"),
    key("number", Integer),
    required("choices", Text),
    required("tries", Integer),
    required("solved", Boolean),
    Column("edition", Integer, nullable=False, server_default="1"),
)

# Who opened a recent puzzle in a server.
puzzle_entries = Table(
    "puzzle_entries",
    metadata,
    key("guild_id"),
    key("number", Integer),
    key("member_id"),
    required("name", Text),
    required("username", Text),
    # Set when a solve is counted. `remove` and `reset` clear the tries and leave the time, so it never counts twice.
    Column("tries", Integer),
    Column("counted_at", Double),
    Index("puzzle_entries_by_member", "member_id", "number"),
)

# The puzzles that anybody opened in a server. It names nobody, so no erasure breaks the server's streak.
puzzle_days = Table("puzzle_days", metadata, key("guild_id"), key("number", Integer), required("solved", Boolean))

# Whether the bot was down for so much of a closed puzzle's time that missing it ends no streak.
judged_puzzles = Table("judged_puzzles", metadata, key("number", Integer), required("excused", Boolean))

# The puzzles that were open when a server changed its zone, and until when they would have stayed so.
kept_puzzles = Table("kept_puzzles", metadata, key("guild_id"), key("number", Integer), required("until", Double))

# The place is a server, or the channel of a direct message.
puzzle_shares = Table("puzzle_shares", metadata, key("member_id"), key("number", Integer), key("place_id"))

# This and the next two are a member's own, wherever they play. The ids of matches in them may outlive those matches.
ladders = Table(
    "ladders",
    metadata,
    key("member_id"),
    key("level", Text),
    required("wins", Integer),
    required("matches", Integer),
    required("recent", Text),
    Column("first_star_in", BigInteger),
    Column("second_star_in", BigInteger),
)

accuracies = Table(
    "accuracies",
    metadata,
    key("member_id"),
    key("match_id"),
    required("ended_at", Double),
    required("lost", Double),
    required("lost_by_lots", Double),
    required("whole", Boolean),
)

# `earned_in` is the id of a match or a league, or a puzzle's number, according to the feat.
feats = Table("feats", metadata, key("member_id"), key("feat", Text), required("earned_in", BigInteger))

holders = Table(
    "holders",
    metadata,
    key("channel_id"),
    required("guild_id", BigInteger),
    required("kind", Text),
    required("subject", BigInteger),
    Index("holders_by_subject", "subject"),
)

deadlines = Table(
    "deadlines",
    metadata,
    key("kind", Text),
    key("subject"),
    required("guild_id", BigInteger),
    required("set_at", Double),
    required("due_at", Double),
    required("wake_at", Double),
    required("failures", Integer),
    Index("deadlines_by_time", "wake_at"),
)

uptimes = Table(
    "uptimes", metadata, key("shard_count"), key("shard", Integer), key("since", Double), required("until", Double)
)

# What the process remembers between starts.
notes = Table("notes", metadata, key("topic", Text), required("value", Text))
