"""No translation is wrong, one that is missing reads English, and each reader gets the right language."""

import asyncio
import shutil

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from bot import locales
from bot.locales import COMMAND_CONTEXT, FOLDER, forms, languages, words
from bot.rules.cards import JOKER
from bot.ui import phrases
from cogs.common.options import LABELS
from tests.harness.loopback.errors import ApiError
from tests.harness.loopback.forking import ForkedBot
from tests.harness.loopback.validation import check_commands
from tools import language
from tools.mismatches import CODE_SPAN, Menu, mismatches

CARDS = ("{n} card", "{n} cards")
HINT = "Try `/war start` with `preset:Tactics`."
TACTICS = {LABELS["preset"]["tactics"]: "Taktik: wähle", "Tactics: choose your cards, up to 25 people": "Taktik"}

each_language = pytest.mark.parametrize("code", [path.stem for path in locales.files()])


@pytest.fixture(scope="module")
def strings():
    return asyncio.run(language.template())


@pytest.fixture(scope="module")
def menu():
    return asyncio.run(language.command_menu())


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    """Writes a file into a folder of languages that starts empty."""

    def add(code, *translations, **details):
        with (tmp_path / f"{code}.po").open("wb") as file:
            write_po(file, catalog_of(code, *translations, **details))
        languages.cache_clear()
        return tmp_path / f"{code}.po"

    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    yield add
    languages.cache_clear()


def catalog_of(code, texts, in_menu=(), fuzzy=()):
    catalog = language.start(code)
    for context, translations in ((None, texts), (COMMAND_CONTEXT, dict(in_menu))):
        for english, text in translations.items():
            catalog.add(english, text, context=context, flags=["fuzzy"] * (english in fuzzy))
    return catalog


def keys(messages):
    return {(message.context, forms(message.id)) for message in messages if message.id}


@each_language
def test_no_translation_has_other_placeholders_plurals_or_commands_than_it_should(code, menu):
    assert code in language.CODES
    wrong = mismatches(code, language.read(FOLDER / f"{code}.po"), menu)
    assert [(message.id, fault) for message, fault in wrong] == []


@pytest.mark.parametrize(("code", "text"), [("en", "1,000.5"), ("pt-BR", "1.000,5"), ("lt", "1\u00a0000,5")])
def test_numbers_are_written_as_in_that_language(code, text):
    assert words(code).decimal(1000.5, "#,##0.#") == text


def test_the_english_names_only_commands_and_options_that_exist(strings, menu):
    names = {message.id: message.id for message in strings if message.context}
    english = Menu(menu, "de", catalog_of("de", {}, names))
    spans = [span for message in strings for text in forms(message.id) for span in CODE_SPAN.findall(text)]
    assert list(map(english.spelling, spans)) == spans != []


@pytest.mark.parametrize(
    ("english", "text", "fault"),
    [
        ("Round {number}", "Runde {nummer}", "placeholders"),
        ("Round {number}", "Runde {number:>9}", "placeholders"),
        ("Round {number}", "Runde {number", "expected '}'"),
        (CARDS, ("{n} Karte", ""), "plural forms"),
        (CARDS, ("eine Karte", "{n} Karten"), "placeholders"),
        (HINT, "`/krieg start`, `modus:Taktik`", "backticks"),
        (HINT, "`/war start`, `preset:Taktik`", "backticks"),
        (HINT, "`/war start`, `modus:Tactics`", "backticks"),
        ("Try `/war begin`.", "`/war begin`", "no command"),
    ],
)
def test_a_mismatch_is_found_unless_it_is_marked_fuzzy(english, text, fault, menu):
    translations = {HINT: "`/war start` mit `modus:Taktik`", "Join": "", english: text}, {"preset": "modus"} | TACTICS
    ((message, found),) = mismatches("de", catalog_of("de", *translations), menu)
    assert message.id == english
    assert fault in found
    assert mismatches("de", catalog_of("de", *translations, fuzzy=[english]), menu) == []


def test_a_reworded_choice_breaks_no_text_that_names_it(menu):
    assert mismatches("de", catalog_of("de", {HINT: "`/war start`, `modus:Taktik`"}, {"preset": "modus"}), menu) == []


def test_the_plural_rule_of_another_language_is_found(menu):
    ((_header, fault),) = mismatches("pl", catalog_of("de", {}), menu)
    assert "nplurals=3" in fault


def test_the_menu_meets_the_rules_of_discord_and_only_lithuanian_renames_commands(menu):
    check_commands(menu)
    commands = [*menu, *(command for top in menu for command in top.get("options", ()))]
    assert {code for command in commands for code in command.get("name_localizations", ())} == {"lt"}


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        (
            [
                {"name": f"o{n}", "choices": [{"name": "a", "name_localizations": {"de": "a" * 100}, "value": 1}] * 25}
                for n in range(4)
            ],
            "exceeds 8000",
        ),
        (
            [{"name": "a", "name_localizations": {"de": "b"}}, {"name": "b", "name_localizations": {"de": "c"}}],
            "name of another",
        ),
    ],
)
def test_discord_refuses_a_command_for_its_translations_alone(options, fault):
    with pytest.raises(ApiError, match=fault):
        check_commands([{"name": "war", "description": "War", "options": [o | {"description": "x"} for o in options]}])


async def test_one_spanish_serves_spain_and_latin_america_under_the_english_names(add_language, menu):
    add_language("es", {"Join": "Unirse"}, {"war": "guerra", menu[0]["description"]: "Juega", "preset": "modo"})
    war, *_ = await language.command_menu()
    preset = next(option for option in war["options"][0]["options"] if option["name"] == "preset")
    assert not war["name_localizations"]
    assert war["description_localizations"] == {"es-ES": "Juega", "es-419": "Juega"}
    assert preset["name_localizations"] == {"es-ES": "modo", "es-419": "modo"}
    assert {words(locale)("Join") for locale in ("es", "es-ES", "es-419")} == {"Unirse"}


def test_the_settings_offer_every_language_by_its_own_name(menu):
    settings = next(command for command in menu[1]["options"] if command["name"] == "settings")
    choices = next(option["choices"] for option in settings["options"] if option["name"] == "language")
    offered = {choice["value"]: choice["name"] for choice in choices}
    assert offered.keys() == {"host", *languages()}
    assert (offered["en"], offered["lt"]) == ("English", "Lietuvių")


@pytest.mark.parametrize(
    ("cards", "fuzzy"), [(("", "", ""), ()), (("{n} a", "", ""), ()), (("{n} a", "{n} b", "{n} c"), [CARDS])]
)
def test_a_plural_that_is_not_translated_follows_the_english_rule(add_language, cards, fuzzy):
    add_language("ru", {CARDS: cards}, fuzzy=fuzzy)
    assert [words("ru").plural(*CARDS, n) for n in (0, 1, 21)] == ["0 cards", "1 card", "21 cards"]


def test_a_text_that_is_missing_empty_or_fuzzy_reads_english_and_is_listed(add_language):
    path = add_language(
        "de", {"Join": "Mitspielen", "Deal": "", "Flip": "Alt"}, {"pace": "alt"}, fuzzy=["Flip", "pace"]
    )
    texts, strings = ["Join", "Deal", "Flip", "Leave"], Catalog()
    assert [*map(words("de"), texts), words("de").command("pace")] == ["Mitspielen", "Deal", "Flip", "Leave", None]
    for text in texts:
        strings.add(text)
    assert [message.id for message in language.lacking("de", language.read(path), strings)] == texts[1:]


def test_turkish_keeps_the_dot_on_a_capital_i_and_german_its_capitals(add_language):
    add_language("tr", {})
    add_language("de", {})
    assert (words("tr").upper("ikili ılık"), words("tr").capitalised("ilk")) == ("İKİLİ ILIK", "İlk")
    assert words("de").capitalised("in Saison 2") == "In Saison 2"


async def test_a_start_compiles_no_language_unless_one_has_changed_and_then_each_once(
    sim, add_language, menu, monkeypatch
):
    async def work_of_a_start():
        compiled.clear()
        languages.cache_clear()
        before = len(sim.env.http_requests)
        await sim.restart()
        return compiled, sum(request.method == "PUT" for request in sim.env.http_requests[before:])

    compile_catalog, compiled = locales.compile_catalog, []
    monkeypatch.setattr(locales, "compile_catalog", lambda path: compiled.append(path.stem) or compile_catalog(path))
    for text in ("Spiele", "Spiel"):
        add_language("de", {"Join": "Mitspielen"}, {menu[0]["description"]: text})
        assert await work_of_a_start() == (["de"], 1)
        assert (words("de")("Join"), compiled) == ("Mitspielen", ["de"])
    assert await work_of_a_start() == ([], 0)


@pytest.mark.parametrize(
    "text",
    ["0 kortų", "1 korta", "2 kortos", "9 kortos", "10 kortų", "11 kortų", "12 kortų", "21 korta", "102 kortos"],
)
def test_lithuanian_counts_in_three_forms(text):
    assert phrases.cards(int(text.split()[0]), words("lt")) == text


def test_lithuanian_counts_negative_points_and_writes_a_decimal_comma():
    assert phrases.points(-21, words("lt")) == "−21 taškas"
    assert words("lt").decimal(1.5) == "1,5"


def test_lithuanian_calls_the_ranks_by_their_traditional_names():
    assert " ".join(phrases.rank_name(rank, words("lt")) for rank in range(2, 16)) == (
        "dviakė triakė keturakė penkakė šešakė septynakė aštuonakė devynakė dešimtakė"
        " bartukas dama karalius tūzas džokeris"
    )


@pytest.mark.parametrize("code", ["es", "pt-BR", "it"])
def test_every_text_calls_the_joker_what_its_card_and_its_button_do(code):
    label = phrases.rank_label(JOKER).lower()
    messages = filter(locales.is_translated, language.read(FOLDER / f"{code}.po"))
    texts = [text for each in messages if "joker" in forms(each.id)[0].lower() for text in forms(each.string)]
    assert texts
    assert [text for text in texts if label not in text.lower()] == []


@pytest.mark.parametrize(("code", "stem"), [("es", "campe"), ("pt-BR", "campe"), ("it", "campion")])
def test_a_champion_has_one_name_on_the_bracket_and_on_the_boards(code, stem):
    texts = [words(code)("Champion"), words(code)("Past champions")]
    assert [text for text in texts if stem not in text.lower()] == []


def test_a_locale_with_no_translation_reads_english():
    assert words("tlh")("Join") == words("en-GB")("Join") == "Join"


async def test_a_table_speaks_its_hosts_language_and_a_private_reply_its_readers(discord, tmp_path):
    async with ForkedBot(discord, tmp_path) as bot:
        guild = discord.add_guild()
        ona, ann = guild.add_member("ona", locale="lt"), guild.add_member("ann", locale="en-GB")
        here, there = guild.add_channel("here"), guild.add_channel("there")
        await bot.ready()
        lithuanian = (await ona.slash(here, "war start", pace="manual")).message
        english = (await ann.slash(there, "war start")).message
        assert (lithuanian.title, english.title) == ("Karas: sėsk prie stalo", "War: take a seat")

        assert "You have a seat" in (await ann.slash(here, "war join")).message.text
        assert "Tu jau prie stalo" in (await ona.slash(there, "war join")).message.text
        assert "Only the host" in (await ann.slash(here, "war stop")).message.text
        assert "gali padaryti tik" in (await ona.slash(there, "war stop")).message.text

        await ona.press(lithuanian, "Dalyti")
        await discord.until(lambda: "Versti" in lithuanian.labels, timeout=30)
        await ann.press(lithuanian, "Versti")
        await ona.press(lithuanian, "Versti")
        await discord.until(lambda: "1 raundas" in lithuanian.title, timeout=30)


async def test_a_lobby_that_changes_hands_takes_its_new_hosts_language(discord, tmp_path):
    async with ForkedBot(discord, tmp_path) as bot:
        guild = discord.add_guild()
        ona, ann, here = guild.add_member("ona", locale="lt"), guild.add_member("ann"), guild.add_channel()
        await bot.ready()
        table = (await ona.slash(here, "war start", pace="manual")).message
        for member, command in ((ann, "war join"), (ona, "war leave"), (ann, "war deal")):
            await member.slash(here, command)
        await discord.until(lambda: {"Flip", "Versti"} & set(table.labels), timeout=30)
        assert table.title == "The cards are dealt"


def test_strings_are_found_in_plurals_and_inside_f_strings():
    source = """f"{why} {_('One.')}" + _("Two" " {x}", x=_.plural("{n} a", "{n} as", n))"""
    assert list(language.marked(source)) == ["One.", "Two {x}", ("{n} a", "{n} as")]


def test_a_text_that_is_built_at_run_time_is_refused():
    with pytest.raises(ValueError, match="only a literal text"):
        list(language.marked('_(f"Round {number}")'))


def test_an_update_keeps_translations_marks_reworded_ones_and_drops_the_rest(tmp_path):
    path = shutil.copy(FOLDER / "lt.po", tmp_path / "lt.po")
    strings = Catalog()
    for text in ("Join", "Skip to ends", "Zzzzzz"):
        strings.add(text, locations=[("bot/ui/table.py", 7)])
    language.update(path, strings)

    found = {message.id: (message.string, message.fuzzy) for message in language.read(path) if message.id}
    assert found == {"Join": ("Sėsti", False), "Skip to ends": ("Į pabaigą", True), "Zzzzzz": ("", False)}
    text = path.read_text(encoding="utf-8")
    assert "model-written" in text
    assert "#~" not in text
    assert "table.py:7" not in text


def test_a_new_language_is_one_file_that_keeps_its_glossary(add_language, strings):
    path = add_language("pt-BR", {"Join": "Entrar"})
    glossary = "# war = guerra\n#\n# pot = monte\n"
    path.write_text(path.read_text(encoding="utf-8").replace('msgid ""', f'{glossary}msgid ""', 1), encoding="utf-8")
    lacks = keys(language.unfinished(language.update(path, strings)))
    assert glossary in path.read_text(encoding="utf-8")
    assert {(None, ("Deal",)), (COMMAND_CONTEXT, ("preset",))} <= lacks
    assert not {(None, ("Join",)), (COMMAND_CONTEXT, ("start",))} & lacks

    _ = words("pt-BR")
    assert (_.name, _("Join"), _("Deal"), _.decimal(1.5)) == ("Português (Brasil)", "Entrar", "Deal", "1,5")


def test_turkish_puts_the_per_cent_sign_first():
    assert (words("tr").percent(62), words("de").percent(62)) == ("%62", "62%")
