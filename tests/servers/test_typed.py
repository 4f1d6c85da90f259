"""Times and zones, as managers type them."""

import re
from zoneinfo import ZoneInfo

import discord
import pytest
from babel import Locale

from bot.servers.refusal import ServerReason, ServerRefusal
from bot.servers.schedule import read_minute
from bot.ui.zones import MAJOR, countries, read_zone, suggestions
from tests.harness.sim import said
from tests.harness.world import refused, utc

WINTER, SUMMER = utc(2027, 1, 15, 12), utc(2027, 7, 15, 12)
TIMES = {
    "19:30": (
        "19:30",
        " 19.30 ",
        "1930",
        "7:30 PM",
        "19h30",
        "19 h 30",
        "19:30:00",
        "１９：３０",
        "7.30p",
        "19.30 val.",
    ),
    "20:00": ("20", "20h", "20:00h", "20 hs", "2000 hrs", "20 Uhr", "8p", "8pm", "8 p. m.", "8 o'clock pm"),
    "12:00": ("noon", "12 Noon", "midday", "12pm"),
    "00:00": ("midnight", "12 a.m.", "0", "0h"),
    "09:05": ("9:05", "905", "9:05a"),
}


@pytest.mark.parametrize("meant", TIMES)
def test_a_time_is_read_as_people_write_it(meant):
    read = {typed: "{:02}:{:02}".format(*divmod(read_minute(typed), 60)) for typed in TIMES[meant]}
    assert read == dict.fromkeys(TIMES[meant], meant)


@pytest.mark.parametrize("typed", ["24:00", "19:60", "13p", "0 am", "8 tonight", "9:5", "1 noon", "-1", "h", "20 CET"])
def test_what_is_no_clear_time_is_refused(typed):
    with refused(ServerReason.BAD_TIME):
        read_minute(typed)


CLEAR = {
    "America/New_York": ("EST", "edt", "ET", "Eastern Time", "US/Eastern", "america/new york", " New York"),
    "America/Los_Angeles": ("PT", "PST", "Pacific"),
    "Europe/Berlin": ("CET", "CEST", "Germany", "Deutschland", "MEZ"),
    "America/Sao_Paulo": ("São Paulo", "sao paulo"),
    "Asia/Kolkata": ("India", "Indien", "Calcutta", "Asia/Calcutta", "UTC+5:30", "+0530"),
    "Europe/Istanbul": ("Istanbul", "İstanbul", "Turkey", "Türkiye"),
    "Europe/Kyiv": ("Kiev", "Europe/Kiev", "Ukraine"),
    "Europe/London": ("UK", "U.K.", "England", "BST"),
    "Europe/Vilnius": ("Lithuania", "Europe/Vilnius · Lithuania · 14:00"),
    "Asia/Tokyo": ("Japan", "JST", "GMT+9"),
    "UTC": ("utc", "Etc/UTC"),
}


@pytest.mark.parametrize("zone", CLEAR)
@pytest.mark.parametrize("now", [WINTER, SUMMER])
def test_one_clear_meaning_is_suggested_first_and_accepted_as_typed(zone, now):
    for typed in CLEAR[zone]:
        assert read_zone(typed, "de", now) == zone, typed
        assert "·" in typed or next(iter(suggestions(typed, "de", now))) == zone, typed


@pytest.mark.parametrize(
    ("typed", "now", "first", "also"),
    [
        ("UTC+2", WINTER, "Africa/Johannesburg", "Europe/Athens"),
        ("UTC+2", SUMMER, "Africa/Johannesburg", "Europe/Berlin"),
        ("gmt -5", WINTER, "America/Bogota", "America/New_York"),
        ("GMT", SUMMER, "UTC", "Europe/London"),
        ("CST", WINTER, "America/Chicago", "Asia/Shanghai"),
        ("IST", WINTER, "Asia/Kolkata", "Europe/Dublin"),
        ("USA", WINTER, "America/New_York", "America/Los_Angeles"),
        ("Brazil", WINTER, "America/Sao_Paulo", "America/Manaus"),
    ],
)
def test_several_meanings_are_suggested_and_none_is_guessed(typed, now, first, also):
    found = list(suggestions(typed, "en-US", now))
    assert (found[0], also in found[:5]) == (first, True)
    with pytest.raises(ServerRefusal) as refusal:
        read_zone(typed, "en-US", now)
    assert {first, also} <= set(refusal.value.reason.zones[:4])


@pytest.mark.parametrize(
    ("typed", "language", "zone"),
    [
        ("KIBRIS", "tr", "Asia/Nicosia"),
        ("kibris", "tr", "Asia/Nicosia"),
        ("Wlochy", "pl", "Europe/Rome"),
        ("WŁOCHY", "pl", "Europe/Rome"),
        ("Faeroerne", "da", "Atlantic/Faroe"),
        ("Duc", "vi", "Europe/Berlin"),
        # Each of these would be another place, or several, if other scripts were folded as far.
        ("Samara", "ru", "Europe/Samara"),
        ("Rome", "ja", "Europe/Rome"),
        ("मिंस्क", "hi", "Europe/Minsk"),
    ],
)
def test_letters_that_do_not_decompose_match_their_plain_forms(typed, language, zone):
    assert zone in suggestions(typed[:-1], language, WINTER)
    assert read_zone(typed, language, WINTER) == zone


@pytest.mark.slow
async def test_the_option_asks_for_a_country_and_every_country_finds_its_zones(sim):
    admin = sim.env.bot.tree.get_command("war-admin")
    asked = {admin.get_command(name).get_parameter("zone").description for name in ("daily", "cup-night")}
    assert asked == {"The server's time zone. Type your country, and choose from the list"}
    for country in set(countries().values()) - {""}:
        found = suggestions(Locale("en").territories[country], "en-US", WINTER)
        assert country in {countries()[zone] for zone in found}


def test_a_suggestion_shows_its_country_and_its_time_now():
    assert suggestions("Lietu", "lt", WINTER) == {"Europe/Vilnius": "Europe/Vilnius · Lietuva · 14:00"}
    assert next(iter(suggestions("Indi", "en-GB", SUMMER).values())) == "Asia/Kolkata · India · 17:30"


def test_every_zone_that_can_be_suggested_is_accepted_by_its_name():
    assert all(countries()[zone] for zone in MAJOR if zone != "UTC")
    assert [zone for zone in countries() if ZoneInfo(read_zone(zone, "en-US", WINTER)).key != zone] == []


@pytest.mark.slow
def test_every_language_of_discords_has_suggestions_that_fit():
    for locale in discord.Locale:
        labels = suggestions("", locale.value, WINTER).values()
        assert [bool(re.fullmatch(r".{3,92} · \d\d:\d\d", label)) for label in labels] == [True] * 25


async def test_a_refusal_says_what_to_type(sim):
    async def answer(zone):
        return said(await sim.slash(sim.mod, "war-admin daily", time="noon", zone=zone))

    for unknown in ("Kaunas", "???", "UTC+25", "Etc/GMT+2", "../../etc/passwd"):
        assert "Type your country" in await answer(unknown)
    assert "such as: `America/New_York` · `America/Chicago`" in await answer("United States")
    assert "Every day, 12:00 · `Europe/Istanbul`" in await answer("Istanbul")
