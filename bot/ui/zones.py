"""Finding a time zone by whatever people call it: its city, a country, an abbreviation or an offset."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from anyascii import anyascii
from babel import Locale
from babel.core import get_global

from bot.core import DAY_SECONDS
from bot.locales import ENGLISH
from bot.servers.refusal import ServerReason, ServerRefusal, SeveralZones
from bot.ui.frame import dotted

MOST_SUGGESTIONS = 25
OFFSET = re.compile(r"(?:utc|gmt)? *([-+−]) *([0-9]{1,2})(?:[:.]?([0-9]{2}))?", re.IGNORECASE)
# Other scripts are not transliterated, since different places would then share a name: ロメ (Lomé) would be Rome.
LATIN_LETTERS = re.compile("[\u00c0-\u02ff]+")
# No data says that EST means New York rather than Panama. Where a name fits one of these, it means no other zone.
# fmt: off
MAJOR = (
    "UTC", "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "America/Sao_Paulo",
    "America/Mexico_City", "Europe/London", "Europe/Berlin", "Europe/Madrid", "Europe/Athens", "Europe/Kyiv",
    "Europe/Moscow", "Europe/Istanbul", "Asia/Dubai", "Asia/Kolkata", "Asia/Jakarta", "Asia/Shanghai", "Asia/Tokyo",
    "Australia/Sydney", "Pacific/Auckland", "Africa/Lagos", "Africa/Johannesburg", "America/Argentina/Buenos_Aires",
    "America/Bogota", "America/Toronto", "America/Halifax", "America/Santiago", "America/Manaus", "America/Tijuana",
    "America/Anchorage", "Pacific/Honolulu", "Europe/Lisbon", "Europe/Dublin", "Asia/Jerusalem", "Asia/Yekaterinburg",
    "Asia/Makassar", "Australia/Brisbane", "Australia/Adelaide", "Australia/Perth",
)
# fmt: on
OTHER_COUNTRY_NAMES = {
    "US": ("US", "USA", "United States of America"),
    "GB": ("UK", "Britain", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland"),
    "AE": ("UAE",),
    "KR": ("Korea",),
    "NL": ("Holland",),
}


def suggestions(typed: str, language: str, now: float) -> dict[str, str]:
    """The likeliest zones first, each with its label. `language` is any of Discord's."""
    wanted, names, locale = folded(typed), names_in(language), Locale.parse(language, sep="-")
    beginning = {zone for name, zones in names.items() if name.startswith(wanted) for zone in zones}
    inside = {zone for name, zones in names.items() if f" {wanted}" in name for zone in zones}
    found = meanings(typed, language, now) + [zone for some in (beginning, inside) for zone in ranked(some)]
    return {
        zone: dotted(zone, locale.territories.get(countries()[zone]), f"{local(now, zone):%H:%M}")
        for zone in list(dict.fromkeys(found))[:MOST_SUGGESTIONS]
    }


def read_zone(typed: str, language: str, now: float) -> str:
    """Its IANA name. Refuses unless all that it may mean keep the same time for the coming year."""
    # A client may send a suggestion's label in place of its value.
    if not (found := meanings(typed.partition("·")[0], language, now)):
        raise ServerRefusal(ServerReason.BAD_ZONE)
    likeliest, *others = one_for_each_clock([zone for zone in found if zone in MAJOR] or found, now)
    if others:
        raise ServerRefusal(SeveralZones(one_for_each_clock(found, now)))
    return likeliest


def one_for_each_clock(zones: list[str], now: float) -> tuple[str, ...]:
    by_clock: dict[tuple[timedelta | None, ...], str] = {}
    for zone in zones:
        by_clock.setdefault(offsets(zone, now), zone)
    return tuple(by_clock.values())


def meanings(typed: str, language: str, now: float) -> list[str]:
    """The zones that the whole text names."""
    if not (offset := OFFSET.fullmatch(typed.strip())):
        return ranked(names_in(language).get(folded(typed), set()))
    ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) * (1 if offset[1] == "+" else -1)
    found = ranked({zone for zone in countries() if local(now, zone).utcoffset() == ahead})
    # An offset is truest of the places that keep it all year.
    return sorted(found, key=lambda zone: (zone not in MAJOR, len(set(offsets(zone, now, every=30))) > 1))


def ranked(zones: set[str]) -> list[str]:
    return [zone for zone in countries() if zone in zones]


def local(at: float, zone: str) -> datetime:
    return datetime.fromtimestamp(at, ZoneInfo(zone))


def offsets(zone: str, now: float, every: int = 1) -> tuple[timedelta | None, ...]:
    """On each day of the coming year, or on one in `every`."""
    return tuple(local(now + day * DAY_SECONDS, zone).utcoffset() for day in range(0, 366, every))


def folded(text: str) -> str:
    """Without case, accents or punctuation, and with plain letters for those that do not decompose, such as ł and ı."""
    bare = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    plain = LATIN_LETTERS.sub(lambda letters: anyascii(letters[0]), bare).casefold().replace(".", "")
    # Letters, digits and marks. A regular expression's \w would drop the marks, which are vowels in Hindi and Thai.
    return " ".join("".join(each if unicodedata.category(each)[0] in "LNM" else " " for each in plain).split())


def tzdata_table(name: str) -> list[list[str]]:
    text = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]


@cache
def countries() -> dict[str, str]:
    """Each zone that is named for a place, with its country. Others, such as Etc/GMT+2, mislead."""
    return dict.fromkeys(MAJOR, "") | {zone: country for country, _where, zone, *_ in tzdata_table("zone.tab")}


@cache
def names_in(language: str) -> dict[str, set[str]]:
    """The zones that go by each name, in that language or in English."""
    names = defaultdict(set)
    for zone, name in (*tzdata_names(), *babel_names(ENGLISH), *babel_names(language)):
        if wanted := folded(name):
            names[wanted].add(zone)
    return dict(names)


def tzdata_names() -> Iterator[tuple[str, str]]:
    country_names = dict(tzdata_table("iso3166.tab"))
    # Karas's first year will do, since an abbreviation is still used after its zone has dropped it.
    seasons = [datetime(2026, month, 1, tzinfo=UTC).timestamp() for month in (1, 7)]
    for zone, country in countries().items():
        abbreviations = [name for at in seasons if (name := local(at, zone).tzname() or "").isalpha()]
        for name in (*abbreviations, country_names.get(country, ""), *OTHER_COUNTRY_NAMES.get(country, ())):
            yield zone, name
    for alias, zone in (*get_global("zone_aliases").items(), *((zone, zone) for zone in (*countries(), "Etc/UTC"))):
        if (zone := "UTC" if zone in ("Etc/UTC", "Etc/GMT") else zone) in countries():
            yield from ((zone, alias), (zone, alias.rpartition("/")[2]))


def babel_names(language: str) -> Iterator[tuple[str, str]]:
    locale = Locale.parse(language, sep="-")
    for zone, country in countries().items():
        yield zone, locale.territories.get(country, "")
        yield zone, locale.time_zones.get(zone, {}).get("city", "")
        region = locale.meta_zones.get(get_global("meta_zones").get(zone), {})
        yield from ((zone, name) for width in ("short", "long") for name in region.get(width, {}).values())
