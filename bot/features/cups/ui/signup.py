"""A cup before its draw."""

from discord import ButtonStyle

from bot.core import Address
from bot.features.cups.model.format import FEWEST_PEOPLE, MOST_ENTRANTS, field_size, heats_of, likely_seconds
from bot.features.cups.model.state import CalledOff, Cup, SignUp
from bot.features.cups.ui.buttons import CupButton
from bot.features.cups.ui.entrants import entrants_names, names_that_fit
from bot.locales import Words
from bot.match.state import Cause
from bot.ui import house_rules, phrases
from bot.ui.controls import Button, Control, open_cup_button, open_table_button, table_url
from bot.ui.frame import Colour, Frame, Prompt, dotted, lines, mentions, paragraphs, relative, role_mention
from bot.ui.names import bold, told_apart


def signup_frame(cup: SignUp, _: Words, reveal_seconds: float) -> Frame:
    names, people, size = entrants_names(cup, _), len(cup.entrants), field_size(len(cup.entrants))
    summary = dotted(
        f"**{phrases.preset_name(cup.setup.preset, _)}**",
        _.plural("{n} heat and a final", "{n} heats and a final", len(heats_of(size))),
        _("about {minutes} min", minutes=max(1, round(sum(likely_seconds(cup.setup, size, reveal_seconds)) / 60))),
    )
    gist = _("Your cards play even if you are away.")
    if cup.setup.tactics:
        gist = _("You choose a card every round, so be here.")
    practice = _.plural(
        "With fewer than {n} person, bots fill a practice cup, with no title.",
        "With fewer than {n} people, bots fill a practice cup, with no title.",
        FEWEST_PEOPLE,
    )
    buttons = (
        Button(_("Enter"), Control(CupButton.ENTER, cup.id), ButtonStyle.primary),
        Button(_("Leave"), Control(CupButton.LEAVE, cup.id)),
        Button(_("Start"), Control(CupButton.START, cup.id), ButtonStyle.success),
        Button(_("Cancel"), Control(CupButton.CANCEL, cup.id), ButtonStyle.danger),
    )
    return Frame(
        content=invitation(cup, _),
        pinged_roles=(cup.role_id,) if cup.role_id and cup.pings else (),
        title=_("War cup: sign-up"),
        description=paragraphs(
            # A hundred names take two screens of a phone, so all the rest stands by the buttons.
            f"🪑 {names_that_fit([names[number] for number in range(people)], _)}" if people else None,
            lines(
                summary,
                " ".join([_("Win your heat to reach the final."), gist, *house_rules.variants(cup.setup.rules, _)]),
                holder(cup, _),
            ),
            lines(
                f"💡 {needs_people(_) if cup.needs_more else practice}" if people < FEWEST_PEOPLE else None,
                f"⏳ {countdown(cup, _)}",
            ),
        ),
        footer=_("Entrants: {taken} of {most}", taken=people, most=MOST_ENTRANTS[cup.setup.preset]),
        colour=Colour.GOLD,
        rows=(buttons,),
    )


def invitation(cup: SignUp, _: Words) -> str:
    host_id = cup.header.host_id
    text = _("{host} invites you to a cup.", host=f"<@{host_id}>") if host_id else _("A cup is open to all.")
    return f"🏆 {role_mention(cup.role_id)} {text}" if cup.role_id else f"🏆 {text}"


def holder(cup: SignUp, _: Words) -> str | None:
    if not cup.title_holder:
        return None
    names = told_apart([cup.title_holder, *(seat.member for seat in cup.entrants if seat.member)])
    return "👑 " + _("{name} holds the title.", name=bold(names[cup.title_holder.id]))


def countdown(cup: SignUp, _: Words) -> str:
    return _("The cup starts {when}.", when=relative(cup.starts_at))


def open_cup_prompt(cup: Cup, message: Address, _: Words) -> Prompt:
    """For the home."""
    channel, button = f"<#{message.channel_id}>", Button(_("Go to the cup"), table_url(message))
    if isinstance(cup, SignUp):
        text = _("A cup in {channel} is open to all.", channel=channel)
        return Prompt(f"🏆 {text} {countdown(cup, _)}", button, cup.starts_at)
    return Prompt("🏆 " + _("A cup is being played in {channel}.", channel=channel), button)


def entered(cup: SignUp, _: Words) -> str:
    return f"{_('You are in! I will ping you for your heat.')} {countdown(cup, _)}"


def needs_people(_: Words) -> str:
    return _.plural("This cup needs at least {n} person.", "This cup needs at least {n} people.", FEWEST_PEOPLE)


def too_few_frame(cup: CalledOff, _: Words) -> Frame:
    came = [seat.member for seat in cup.entrants if seat.member]
    return Frame(
        content=mentions(came),
        pings=tuple(member.id for member in came),
        title=_("This cup is cancelled"),
        description=lines(needs_people(_), _("Thank you for coming! You can still play: press **Open a table**.")),
        colour=Colour.GREY,
        rows=((open_table_button(_),),),
    )


def called_off_frame(cup: CalledOff, _: Words) -> Frame:
    if cup.cause is Cause.TOO_FEW:
        return too_few_frame(cup, _)
    why = {
        Cause.NO_PEOPLE: _("Nobody entered."),
        Cause.MODERATOR: _("Cancelled by a moderator."),
        Cause.OVERDUE: _("I was offline at the start, and now it is too late."),
    }.get(cup.cause, _("Cancelled before the start."))
    return Frame(
        content=why,
        title=_("This cup is cancelled"),
        description=_("`/war cup` opens a new cup."),
        colour=Colour.GREY,
        rows=((open_cup_button(_),),),
    )
