"""Properties of every frame, whatever the deal, the names and the language."""

import re
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.core import Act, Address, Member, Place
from bot.delivery.payload import as_edit, message
from bot.features.mirrors.model import Mirror
from bot.features.mirrors.ui import mirror_frame
from bot.locales import languages, words
from bot.match import lobby, play, predictions
from bot.match.rivalry import Rivalry, Series
from bot.match.setup import Setup
from bot.match.state import Attention, Cause, Kind, Lobby, MatchHeader, Pick, Seat
from bot.match.summary import summarise
from bot.match.view import play_view, recap_view
from bot.rules.record import Record
from bot.ui.live_list import live_frame
from bot.ui.match import match_frame
from bot.ui.names import Names, escaped
from bot.ui.recap import announcement_frame, record_frame
from bot.ui.spectating import offer_frame, picked_frame
from tests.harness.hiding import with_other_hidden_cards
from tests.harness.limits import BIG_ID, HOSTILE, assert_fits, names
from tests.harness.sim import said, text_of
from tests.harness.strategies import deals


@st.composite
def lobbies(draw):
    deal, name = draw(deals(max_cards=60)), draw(names)
    members = [Member(BIG_ID + n, f"{name}{n}", f"{'_' * 31}{n}") for n in range(deal.seats)]
    seats = tuple(Seat(Kind.PERSON, member, capped=draw(st.booleans())) for member in members)
    options = asdict(deal.rules) | {"cards": deal.cards}
    setup = Setup(pace=draw(st.sampled_from(["live", "manual"])), options=options)
    place = Place(BIG_ID, BIG_ID, draw(st.sampled_from(sorted(languages()))), draw(st.booleans()))
    return Lobby(MatchHeader(BIG_ID, place, setup, seats), touched_at=0), Act(members[0], 0, deal.secret)


def states(match, act, steps=40):
    """A busy match at each of its first steps: a crowd on every seat, a player away, a vote to skip."""
    match = lobby.deal(match, act).state
    picks = tuple(Pick(seat.member, n, 50, 0, capped=True) for n, seat in enumerate(match.seats) for _ in range(100))
    match = replace(match, picks=picks)
    for _ in range(steps):
        yield replace(match, attention=Attention(away=frozenset({1}), skips=frozenset({0})))
        if match.story.game.outcome:
            return
        match = play.step(match)


def every_frame(match, act):
    _, mirror = words(match.place.language), Mirror(BIG_ID, BIG_ID, BIG_ID, BIG_ID, None, True)
    kept, address = tuple(replace(seat, kind=Kind.KEPT) for seat in match.seats[1:]), Address(BIG_ID, BIG_ID, BIG_ID)
    yield match_frame(match, 2.5)
    yield match_frame(replace(match.with_header(seats=match.seats[:1] + kept), challenge=True), 2.5)
    yield match_frame(lobby.close(match, Cause.IDLE, 0).state, 2.5)
    yield live_frame([], [(match, address)] * 30, 1, _)
    for state in states(match, act):
        view = play_view(state)
        yield (
            mirror_frame(view, match_frame(view, 2.5), address, mirror)
            if state.story.steps % 5 == 4
            else match_frame(view, 2.5)
        )
    summary = summarise(state.deal)
    ended = play.finished(state, summary, Cause.OFF_SCREEN, 0)
    yield offer_frame(view, dict.fromkeys(range(len(state.seats)), predictions.FULL_POINTS), _)
    yield picked_frame(view, state.picks[0], _)
    everyone = Series(999, {seat.member.id: 999 for seat in match.seats})
    yield match_frame(recap_view(ended, summary, Rivalry(everyone, everyone, 999, 999)), 2.5)
    yield announcement_frame(ended, ended.outcome, address, _)
    yield record_frame(ended, Record(ended.deal, ended.deal.seal, ended.outcome), _)


@pytest.mark.slow
@settings(max_examples=60)
@given(lobbies())
def test_no_frame_breaks_a_size_limit(opened):
    for frame in every_frame(*opened):
        assert_fits(frame)


async def test_discord_py_sends_the_json_that_a_direct_edit_does(sim, monkeypatch):
    edits = []
    monkeypatch.setattr("bot.delivery.editor.as_edit", lambda *frame: edits.append(frame) or as_edit(*frame))
    await sim.dealt(sim.ann, sim.bob, preset="tactics")
    sent = [each.json for each in sim.env.http_requests if each.method == "PATCH" and "/webhooks/" in each.path]
    assert len(sent) == len(edits) > 1
    for theirs, (frame, png) in zip(sent, edits, strict=True):
        own = message(frame, png)
        for each in theirs["attachments"]:
            each["id"] = str(each["id"])
        assert [each.pop("flags") for each in theirs["embeds"]] == [0]
        theirs["allowed_mentions"] = {
            kind: ids for kind, ids in theirs["allowed_mentions"].items() if ids or kind == "parse"
        }
        assert {part: theirs[part] for part in own} == own


@settings(max_examples=60)
@given(lobbies())
@pytest.mark.slow
def test_no_view_depends_on_a_hidden_card_or_shows_the_secret(opened):
    for state in states(*opened):
        view = play_view(state)
        assert view == play_view(with_other_hidden_cards(state))
        assert state.deal.secret.hex()[:24] not in repr((view, match_frame(view, 2.5)))


@pytest.mark.parametrize("name", HOSTILE)
def test_markdown_reads_a_name_as_its_own_letters(name):
    (inline,) = MarkdownIt("gfm-like").parse(escaped(name))[1:-1]
    assert [(token.type, token.content.replace("\u200b", "")) for token in inline.children] == [("text", name)]
    # Discord's own marks, which that parser does not know.
    assert not re.search(r"(?<!\\)[<|:]|@\w", escaped(name))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a\u202eb\u200f", "ab"),
        ("a\nb\u2028c", "a b c"),
        ("שלום", "\u2068שלום\u2069"),
        ("e" + "\u0301" * 30, "e" + "\u0301" * 3),
        ("👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
    ],
)
def test_a_name_cannot_break_or_turn_its_line(name, shown):
    assert escaped(name) == shown


async def test_a_nickname_stays_text_everywhere(sim):
    nick = "@everyone <@1> `a` ||[b](c)||\u202e"
    host, rival, fan = (sim.member(name, nick=f"{name}{nick}") for name in "xyz")
    seen = []
    await sim.slash(host, "start", opponent=rival, pace="manual")
    seen += [sim.text, said(await sim.press(sim.cat, "Cancel"))]
    await sim.press(rival, "Join")
    menu = (await sim.press(fan, "Predict")).response
    await sim.answered(await fan.select(menu, ["0"]))
    seen += [sim.text, menu.content, said(await sim.press(fan, "Predict")), said(await sim.slash(fan, "watch"))]
    await sim.slash(sim.mod, "stop")
    seen += [sim.text, said(await sim.press(fan, "Record"))]
    for command in ("leaderboard", "stats"):
        seen.append(text_of((await sim.slash(host, command)).response))
    seen.append(said(await sim.slash(sim.mod, "war-admin remove", member=host)))

    for text in seen:
        assert escaped(nick) in text
        assert not re.search(r"@everyone|<@1>|`a`|\|\||\[b\]|\u202e", text)
    assert not any(message.mention_everyone for message in sim.channel.history())


async def test_players_who_share_a_nickname_or_have_a_blank_one_go_by_their_usernames(sim):
    players = [sim.member("one", nick="Sam"), sim.member("two", nick="Sam"), sim.member("three", nick="\u3164")]
    await sim.dealt(*players)
    assert re.findall(r"\*\*(\w+)\*\*", sim.text) == ["one", "two", "three"]


def test_a_list_that_is_cut_short_names_people_before_bots():
    seats = (*[Seat(Kind.BOT)] * 4, Seat(Kind.PERSON, Member(1, "Ann", "ann")))
    match = Lobby(MatchHeader(1, Place(1, 1, "en", True), Setup(), seats), touched_at=0)
    assert Names(match, words("en")).several(range(5)) == "**Ann**, **Bartukas** 🤖, **Dama** 🤖 and 2 others"


async def test_no_nickname_passes_for_another_seat(sim):
    nicknames = {"one": "Sam", "two": "Sam", "three": "one", "four": "Bartukas"}
    host, *others = (sim.member(username, nick=nick) for username, nick in nicknames.items())
    await sim.slash(host, "start")
    for member in others:
        await sim.press(member, "Join")
    await sim.press(host, "Add bot")
    assert re.findall(r"\*\*(\w+)\*\*", re.search("🪑.*", sim.text)[0]) == [*nicknames, "Bartukas"]
