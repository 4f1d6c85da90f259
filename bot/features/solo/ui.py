"""The frames of a solo match, all of which take turns in one private message."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from discord import ButtonStyle

from bot.features.solo.model import BOT, PLAYER
from bot.locales import Words
from bot.match.ladder import level_above
from bot.match.setup import Level
from bot.match.view import PlayView, RecapView
from bot.ui import house_rules
from bot.ui.controls import Action, Button, Control, Menu, home_button, play_bot_button
from bot.ui.frame import Frame, dotted, lines, paragraphs
from bot.ui.home import Group, Offer
from bot.ui.lobby import level_descriptions
from bot.ui.names import LEVEL_BOTS, Names, bold, level_name
from bot.ui.slow import card_buttons, ended_frame, first_round_help, hand_frame, resign_frame, with_news


class SoloButton(StrEnum):
    # The subject is a match.
    SHOW = "solo_show"
    ASK_RESIGN = "solo_ask_resign"
    RESIGN = "solo_resign"
    LEVELS = "solo_levels"
    # A match, followed by the round and the rank.
    CHOOSE = "solo_choose"
    # A match, followed by the level. The first is offered before any card is played, and the second resigns.
    SET_LEVEL = "solo_set_level"
    RESTART = "solo_restart"
    # Nothing: 0, followed by the level.
    START = "solo_start"


def position_frame(match: PlayView | RecapView, steps: Sequence[PlayView], _: Words) -> Frame:
    """`steps` are those since the member's last card."""
    if isinstance(match, RecapView):
        # After an early end, the last round is old news.
        return with_news(result_frame(match, _), () if match.summary.outcome.early else steps, _)
    others = levels_button(match.id, _), Button(_("Resign"), Control(SoloButton.ASK_RESIGN, match.id))
    rules = first_round_help(match, Control(SoloButton.SHOW, match.id), _)
    frame = hand_frame(match, (*card_buttons(match, PLAYER, SoloButton.CHOOSE), *rules), others, _)
    return with_news(frame, steps, _) if match.reveal else replace(frame, content=welcome(match, _))


def welcome(table: PlayView, _: Words) -> str:
    return lines(
        house_rules.gist(table.rules, _),
        _("Come back with **Play a bot**. A week with no move is a loss."),
    )


def resumed_frame(position: Frame, _: Words) -> Frame:
    note = _("You already have a match against a bot, so here it is.")
    return replace(position, content=lines(note, position.content))


def after_lapse_frame(position: Frame, _: Words) -> Frame:
    note = _("You lost your last match after a week without a move. This is a new one.")
    return replace(position, content=lines(note, position.content))


def result_frame(match: RecapView, _: Words) -> Frame:
    level = match.setup.level
    frame = ended_frame(match, start(level), _)

    def in_private(button: Button | Menu) -> Button | Menu:
        is_next_level = button.target == Control(Action.NEXT_LEVEL, match.id)
        return replace(button, target=start(level_above(level) or level)) if is_next_level else button

    rows = tuple(tuple(map(in_private, row)) for row in frame.rows)
    return replace(frame, rows=(*rows, (levels_button(match.id, _), home_button(_))))


def start(level: Level) -> Control:
    return Control(SoloButton.START, detail=(level,))


def levels_button(match_id: int, _: Words) -> Button:
    return Button(_("Change level"), Control(SoloButton.LEVELS, match_id))


def levels_frame(match: PlayView | RecapView, _: Words) -> Frame:
    """Buttons and not a menu, so that each says in its id whether the member agreed to a loss."""
    playing, resigns = isinstance(match, PlayView), isinstance(match, PlayView) and bool(match.reveal)
    action = SoloButton.RESTART if resigns else SoloButton.SET_LEVEL
    described = level_descriptions(_)
    buttons = tuple(
        Button(
            dotted(LEVEL_BOTS[level], level_name(level, _)),
            Control(action, match.id, (level,)) if playing else start(level),
            ButtonStyle.danger if resigns else ButtonStyle.primary,
            disabled=playing and level == match.setup.level,
        )
        for level in described
    )
    bots = (dotted(f"{bold(LEVEL_BOTS[level])} {level_name(level, _)}", text) for level, text in described.items())
    warning = "⚠️ " + _("This match has begun, so changing the level ends it as a loss.") if resigns else None
    back = Button(_("Play on") if playing else _("Not now"), Control(SoloButton.SHOW, match.id))
    return Frame(
        content=paragraphs(_("Which bot would you like to play?"), lines(*bots), warning),
        rows=(buttons[:2], buttons[2:], (back,)),
    )


def confirm_resign_frame(table: PlayView, _: Words) -> Frame:
    question = _("Resign this match? It ends now as a win for {name}, and a loss for you.", name=Names(table, _)[BOT])
    return resign_frame(table, question, Control(SoloButton.RESIGN, table.id), Control(SoloButton.SHOW, table.id), _)


def offer(_: Words) -> Offer:
    pitch = "🤖 " + _("**Play a bot** at Tactics, where you choose your card every round. Only you see it.")
    return Offer(play_bot_button(_), pitch, Group.ALONE)


def gone_frame(_: Words) -> Frame:
    return Frame(content=_("I cannot find that match. Press **Play a bot** to play on."), rows=((play_bot_button(_),),))


def plain_frame(frame: Frame) -> Frame:
    """For a channel where the bot may not embed."""
    return Frame(content=lines(frame.content, frame.description, frame.footer), rows=frame.rows)
