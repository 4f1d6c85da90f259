"""The table in play. It has to fit a phone, so the text says only what the picture does not."""

from collections import Counter

from bot.locales import Words
from bot.match.view import PlayView
from bot.ui import commentary, flips, phrases, tactics
from bot.ui.controls import Action, Button, Control
from bot.ui.frame import Colour, Frame, Picture, dotted, lines
from bot.ui.names import Names
from bot.ui.pictures.scenes import Role
from bot.ui.scenery import alt_text, caption, role_of, table_scene

MARKS = {Role.TAKER: "🏆", Role.FIGHTER: "⚔️", Role.OUT: "💀", Role.PLAYER: "▫️", Role.BYSTANDER: "▫️"}
TRAIL_CARDS = 3


def table_frame(table: PlayView, _: Words, *, call_up: str | None = None, skip_action: str = Action.SKIP) -> Frame:
    """`call_up` is the first frame's headline, for a match that had no lobby."""
    names, picture = Names(table, _), None
    if table.place.pictures:
        scene = table_scene(table, names, _)
        picture = Picture(scene, alt_text(scene, _))
    turn = tactics if table.rules.tactics else flips
    news: list[str | None] = []
    asides: list[str | None] = []
    headline, calling_up = turn.opening(table, _), not table.reveal and call_up
    if calling_up:
        headline, news = calling_up, [headline if table.rules.tactics else predict_now(table, _)]
    if reveal := table.reveal:
        headline = commentary.headline(table, reveal, names, _)
        news = [tactics.missed(table, names, _), *commentary.news(table, reveal, names, _)]
        asides = commentary.asides(table, reveal, names, _)
    calls = lines(turn.prompt(table, names, _), skipping(table, _), last_call(table, _))
    if table.rules.tactics:
        # The marks beside the open cards already say who is away.
        asides.append(crowd(table, names, _))
    else:
        asides += [flips.away(table, names, _), crowd(table, names, _), flips.hint(table, _)]
    if not picture:
        description = lines(seats(table, names, _), *news, *asides, calls)
    elif len(table.hands) <= turn.ROOMY_SEATS:
        description = lines(score(table, names), fitted(news, asides, room=2), calls)
    else:
        # A taller picture, or the open cards, leave less room.
        description = lines(fitted(news, asides, room=1), calls) or leader(table, names, _)
    skip = Button(_("Skip to end"), Control(skip_action, table.id), disabled=table.over)
    return Frame(
        # Members who have link previews off see no embed.
        content=headline,
        pings=tuple(member.id for member in table.people.values()) if calling_up and table.pings else (),
        title=dotted(caption(table, _), commentary.war_name(table, _)),
        description=description,
        footer=phrases.seal(table.seal, _),
        colour=Colour.WAR if table.warred else Colour.FELT,
        picture=picture,
        rows=turn.rows(table, (predict_button(table, Control(Action.PREDICT, table.id), _), skip), _),
    )


def fitted(news: list[str | None], asides: list[str | None], room: int) -> str:
    """All of the news, and the first asides if there is room for more lines."""
    said = list(filter(None, news))
    return lines(*[*said, *filter(None, asides)][: max(room, len(said))])


def score(table: PlayView, names: Names) -> str:
    return dotted(*(f"{names[seat]}\N{NO-BREAK SPACE}{hand.held}" for seat, hand in enumerate(table.hands)))


def leader(table: PlayView, names: Names, _: Words) -> str:
    most = max(hand.held for hand in table.hands)
    leaders = [seat for seat, hand in enumerate(table.hands) if hand.held == most]
    return dotted(f"👑 {names.several(leaders)}", phrases.cards(most, _))


def seats(table: PlayView, names: Names, _: Words) -> str:
    """The whole round, for a table with no picture."""
    pot = _("Pot: {cards}", cards=phrases.cards(table.reveal.pot, _)) if table.reveal else None
    return lines(*(seat_line(table, seat, names, _) for seat in range(len(table.hands))), pot)


def seat_line(table: PlayView, seat: int, names: Names, _: Words) -> str:
    hand, role = table.hands[seat], role_of(table, seat)
    trail = " → ".join(phrases.card(card) for card in hand.face_up[-TRAIL_CARDS:])
    who = " ".join(filter(None, (MARKS[role], trail, names.with_level(seat), "👑" if seat == table.leader else None)))
    at_stake = _.plural("{n} face down", "{n} face down", hand.face_down) if hand.face_down and table.fighters else None
    return dotted(who, phrases.cards(hand.held, _), at_stake, tactics.open_cards(table, seat))


def skipping(table: PlayView, _: Words) -> str | None:
    votes, needed = table.skip_votes
    return "⏩ " + _("Votes to skip to the end: {votes} of {needed}", votes=votes, needed=needed) if votes else None


def last_call(table: PlayView, _: Words) -> str | None:
    if not table.awaits_pick:
        return None
    return phrases.timed("🔮 " + _("Only bots are left. Predict to watch on."), table.ends_at)


def predict_now(table: PlayView, _: Words) -> str | None:
    return "🔮 " + _("Predict the winner now!") if table.owner.counts and not table.picks else None


def crowd(table: PlayView, names: Names, _: Words) -> str | None:
    if not (backed := [pick.seat for pick in table.picks if table.hands[pick.seat].owned]):
        return None
    favourite, count = Counter(backed).most_common(1)[0]
    return "🔮 " + _("Picks for {name}: {count} of {total}", name=names[favourite], count=count, total=len(backed))


def predict_button(table: PlayView, control: Control, _: Words) -> Button:
    return Button(_("Predict"), control, disabled=not table.picks_open)
