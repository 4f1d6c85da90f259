"""One interaction, and the ways to answer it."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar, cast

import discord

from bot.clock import Clock
from bot.core import NO_SERVER, Caller, Member, PlaceKind
from bot.delivery.errors import REQUEST_ERRORS, Code
from bot.delivery.fallback import send_with_fallback
from bot.delivery.payload import as_edit, as_new, modal
from bot.locales import words
from bot.servers.refusal import ServerReason, ServerRefusal
from bot.ui.controls import Control, Form
from bot.ui.frame import Frame
from bot.ui.invites import invite_url
from bot.ui.names import plain
from bot.ui.refusals.calls import BotLacks, CallReason, CallRefusal, NeedsInstall
from cogs.common.cooldown import Cooldown
from cogs.common.places import bot_is_in_channel, bot_is_in_server, is_personal

PATIENCE_SECONDS = 1.5
"""Discord waits 3 s for an answer. After this long without one, the interaction is deferred.

In a crowd, hundreds of deferrals fall due together, and take up to a second to send."""
COUNT = "([0-9]{1,3})"
THREAD_PERMISSIONS = ("create_public_threads", "send_messages_in_threads")

T = TypeVar("T")


class Call:
    def __init__(self, interaction: discord.Interaction, clock: Clock, disruptions: Cooldown) -> None:
        self.interaction = interaction
        self.disruptions = disruptions
        """Limits what other members cannot ignore: a challenge's ping, a new thread, a table posted anew."""
        self.words = words(interaction.locale.value)
        self._late = False
        self._answered = False
        self._thinking_publicly = False
        self._thinking_privately = False
        self._expects_whisper = not interaction.message
        self._menu_to_reset = interaction.message if "values" in (interaction.data or {}) else None
        """The message whose menu was used, until this call has edited it."""
        self._watchdog = asyncio.create_task(self._defer_when_late(clock))

    @staticmethod
    def of(interaction: discord.Interaction) -> "Call":
        """The call that `cogs.common.dispatch` began for a command."""
        call: Call = interaction.extras[Call]
        return call

    @cached_property
    def caller(self) -> Caller:
        interaction = self.interaction
        if not interaction.channel_id:
            raise CallRefusal(CallReason.OUT_OF_DATE)
        return Caller(
            as_member(interaction.user),
            interaction.guild_id or NO_SERVER,
            interaction.channel_id,
            parent_id=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None,
            language=self.words.code,
            pictures=interaction.app_permissions.attach_files,
            moderates=interaction.permissions.manage_messages or interaction.permissions.manage_guild,
            place_kind=place_kind(interaction),
        )

    @property
    def thread_parent(self) -> discord.TextChannel | None:
        """Where the bot could open a thread for another table, if anywhere."""
        if not bot_is_in_server(self.interaction):
            return None
        channel = self.interaction.channel
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        allowed = all(getattr(self.interaction.app_permissions, name) for name in THREAD_PERMISSIONS)
        return parent if allowed and isinstance(parent, discord.TextChannel) and not parent.is_news() else None

    @property
    def right_to_post(self) -> str:
        """The name of the permission that posting here takes."""
        return "send_messages_in_threads" if self.caller.parent_id else "send_messages"

    @property
    def on_private_message(self) -> bool:
        """Whether this is a press on a message that only the member sees."""
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    @property
    def may_answer_publicly(self) -> bool:
        """Others see an answer to a private message as a reply to a deleted one, so a post in the channel is better."""
        return not self.on_private_message or self.caller.place.tokens_only

    def chosen(self, allowed: Iterable[T]) -> T:
        """The option that was picked in a menu."""
        values = dict(self.interaction.data or {}).get("values")
        for option in allowed:
            if values == [str(option)]:
                return option
        raise CallRefusal(CallReason.OUT_OF_DATE)

    def chosen_id(self) -> int:
        """The id that was picked in a menu whose values are ids."""
        match dict(self.interaction.data or {}).get("values"):
            case [str(value)] if value.isdecimal() and int(value) < 2**63:
                return int(value)
        raise CallRefusal(CallReason.OUT_OF_DATE)

    def chosen_member(self) -> Member | None:
        """The person who was picked in a menu of members, or None for a bot."""
        key, data = str(self.chosen_id()), cast(dict[str, Any], self.interaction.data)
        if not (user := data.get("resolved", {}).get("users", {}).get(key)):
            raise CallRefusal(CallReason.OUT_OF_DATE)
        name = data["resolved"].get("members", {}).get(key, {}).get("nick") or user.get("global_name") or ""
        return (
            None if user.get("bot") else Member(int(key), name if plain(name) else user["username"], user["username"])
        )

    @property
    def form_values(self) -> dict[str, Any]:
        """What was entered on a form, by question: a text, or a list where several can be chosen."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        given = (label.get("component", {}) for label in data.get("components", ()))
        return {each.get("custom_id"): each.get("values", each.get("value")) for each in given}

    def answers(self, meanings: Mapping[str, Mapping[str, object]]) -> dict[str, object]:
        """What was chosen on a form of radio buttons, by question."""
        try:
            return {name: meanings[name][str(value)] for name, value in self.form_values.items()}
        except KeyError:
            raise CallRefusal(CallReason.OUT_OF_DATE) from None

    def require_bot_permissions(self, *names: str) -> None:
        if lacking := [name for name in names if not getattr(self.interaction.app_permissions, name)]:
            raise CallRefusal(BotLacks(lacking))

    def require_server(self) -> None:
        if self.caller.place.personal:
            raise self.needs_install(of_bot=False)

    def require_manager(self) -> None:
        self.require_server()
        # A server can override who sees a command, so Discord's own check is not enough.
        if not self.interaction.permissions.manage_guild:
            raise ServerRefusal(ServerReason.NOT_A_MANAGER)

    def managed_server(self) -> discord.Guild:
        """For a manager's command that needs the bot in their server."""
        self.require_manager()
        if not (guild := self.interaction.client.get_guild(self.caller.guild_id)):
            raise self.needs_install(of_bot=True)
        return guild

    def require_bot(self) -> None:
        if self.caller.place.tokens_only:
            if bot_is_in_server(self.interaction):
                raise CallRefusal(CallReason.NOT_IN_THREAD)
            raise self.needs_install(of_bot=True)

    def needs_install(self, *, of_bot: bool) -> CallRefusal:
        return CallRefusal(NeedsInstall(of_bot, invite_url(self.interaction.application_id)))

    def require_room_for_table(self) -> None:
        if not self.caller.place.tokens_only:
            self.require_bot_permissions("view_channel", self.right_to_post, "embed_links")
        elif self.caller.guild_id:
            # A reply needs no right to post, and a direct message has no rights to lack.
            self.require_bot_permissions("embed_links")

    async def unanswered(self) -> discord.Interaction | None:
        """The interaction, if its first response is still to give. The caller must then give it."""
        if self._late:
            await self._watchdog
        self._watchdog.cancel()
        return None if self._answered or self.interaction.response.is_done() else self.interaction

    async def public_reply(self) -> discord.Interaction | None:
        """Like `unanswered`, for a message that everyone will see."""
        return await self.unanswered() if self.may_answer_publicly else None

    async def defer(self) -> None:
        """Acknowledge a press without a word, or promise a command a public answer."""
        if await self.unanswered():
            await self._respond(self.interaction.response.defer)
            self._thinking_publicly = self.interaction.type is discord.InteractionType.application_command

    async def promise_message(self) -> bool:
        """Promise a new message as the answer, to a press too. Returns whether everyone will see it."""
        if not await self.unanswered():
            raise CallRefusal(CallReason.TOO_LATE)
        answer = await self.interaction.response.defer(thinking=True)
        self._thinking_publicly = not (answer and answer.is_ephemeral())
        return self._thinking_publicly

    def expect_whisper(self) -> None:
        """The answer to this press will be a new private message. Knowing that, a late one needs no follow-up."""
        self._expects_whisper = True

    async def promise_whisper(self) -> None:
        """Like `defer`, for an answer that only the member will see."""
        self.expect_whisper()
        if await self.unanswered():
            await self._defer_privately()

    def answer_in_private(self) -> Callable[[Frame], Awaitable[None]]:
        """Returns how to answer: a private message is replaced, and a public one stays. Call it before slow work."""
        if self.on_private_message:
            return self.show
        self.expect_whisper()
        return self.whisper

    def hand_over(self) -> None:
        """The promised message is now a table's, so no later answer may touch it."""
        self._thinking_publicly = False

    async def ask(self, form: Form) -> None:
        """A form can only be the first response."""
        if not await self.unanswered():
            raise CallRefusal(CallReason.TOO_LATE)
        await self._respond(lambda: self.interaction.response.send_modal(modal(form)))

    async def show(self, frame: Frame | str) -> None:
        """Replace the pressed message, or give the answer that `defer` promised."""
        await send_with_fallback(self._show, as_frame(frame))

    async def whisper(self, frame: Frame | str) -> None:
        """Answer so that only the member sees it."""
        # The answer matters more than the menu.
        with suppress(*REQUEST_ERRORS):
            await self._reset_menu()
        await send_with_fallback(self._whisper, as_frame(frame))

    async def _reset_menu(self) -> None:
        """Until its message is edited, a menu shows a refused choice, and choosing that again sends nothing.

        The edit changes nothing, so it cannot undo a frame that a table has sent since the press.
        """
        if pressed := self._menu_to_reset:
            kept = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pressed.mentions)
            await self._edit(lambda: {"allowed_mentions": kept})

    async def _edit(self, arguments: Callable[[], dict[str, Any]]) -> None:
        """`arguments` is called for each attempt, since a file can be read only once."""
        if self.interaction.message and await self.unanswered():
            await self._respond(lambda: self.interaction.response.edit_message(**arguments()))
        else:
            await self.defer()
            await self.interaction.edit_original_response(**arguments())
            self._thinking_publicly = self._thinking_privately = False
        self._menu_to_reset = None

    async def _show(self, frame: Frame, png: bytes | None) -> None:
        await self._edit(lambda: as_edit(frame, png))

    async def _whisper(self, frame: Frame, png: bytes | None) -> None:
        # Discord rations follow-ups by channel, so the first response is used whenever it is still to give.
        if await self.unanswered():
            send = self.interaction.response.send_message
            await self._respond(lambda: send(**as_new(frame, png), ephemeral=True))
            return
        if self._thinking_privately:
            await self._show(frame, png)
            return
        if self._thinking_publicly:
            # A follow-up would take the place of "thinking", and be as public. Deleting that first can void the token.
            await self.interaction.edit_original_response(content="…")
        await self.interaction.followup.send(**as_new(frame, png), ephemeral=True)
        if self._thinking_publicly:
            await self.interaction.delete_original_response()

    async def _defer_when_late(self, clock: Clock) -> None:
        await clock.sleep(PATIENCE_SECONDS)
        self._late = True
        with suppress(*REQUEST_ERRORS):
            await self._defer_privately()

    async def _defer_privately(self) -> None:
        thinking = self._expects_whisper
        await self._respond(lambda: self.interaction.response.defer(ephemeral=True, thinking=thinking))
        self._thinking_privately = thinking

    async def _respond(self, send: Callable[[], Awaitable[object]], *, may_retry: bool = True) -> None:
        """Give the first response. discord.py retries after a 5xx, but not after a lost connection."""
        try:
            await send()
        except discord.HTTPException as error:
            # An attempt that seemed to fail has arrived.
            if error.code != Code.ALREADY_ANSWERED:
                raise
        except REQUEST_ERRORS:
            if not may_retry:
                raise
            await self._respond(send, may_retry=False)
        self._answered = True


def place_kind(interaction: discord.Interaction) -> PlaceKind:
    if is_personal(interaction):
        return PlaceKind.PERSONAL
    return PlaceKind.WITH_BOT if bot_is_in_channel(interaction) else PlaceKind.WITHOUT_BOT


def as_member(user: discord.User | discord.Member) -> Member:
    return Member(user.id, user.display_name if plain(user.display_name) else user.name, user.name)


def as_frame(frame: Frame | str) -> Frame:
    return Frame(content=frame) if isinstance(frame, str) else frame


def details(control: Control, pattern: str) -> tuple[str, ...]:
    """The pattern's groups in what follows the subject of a button's id. A button that does not fit it is refused."""
    if not (found := re.fullmatch(pattern, ":".join(control.detail))):
        raise CallRefusal(CallReason.OUT_OF_DATE)
    return found.groups()
