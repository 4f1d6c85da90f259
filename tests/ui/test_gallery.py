"""Every kind of frame, in every language: within Discord's limits, and with whole words in its picture."""

import asyncio
import cProfile
import inspect
import re
from dataclasses import astuple, replace
from importlib import import_module
from pkgutil import walk_packages

import pytest
from babel.messages.pofile import write_po

import bot.ui
from bot.locales import Words, forms, languages
from bot.ui.controls import Form, Menu
from bot.ui.frame import Frame
from bot.ui.pictures import fonts, render
from bot.ui.pictures.fonts import has_glyph
from bot.ui.pictures.scenes import Role, TableScene
from tests.harness.gallery import Cast, everything, games
from tests.harness.limits import LONGEST, assert_fits, length
from tools import language

NAMES = tuple(LONGEST[:1])
ALPHABETS = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєії çğıİöşü ąćęłńóśźż čėįšųūž äß áàâãéèêëíìîïñòôõœúùûÿ ¡¿«»„“”’\xa0"
PLACEHOLDER_OR_WORD = re.compile(r"\{.*?\}|([^\W\d]+)")


def scenes_of(frames):
    return {frame.picture.scene for frame in frames if isinstance(frame, Frame) and frame.picture}


def texts_in(value):
    if isinstance(value, tuple):
        return {text for part in value for text in texts_in(part)}
    # A suit is a kind of string, but is drawn as a shape.
    return {value} if type(value) is str else set()


def assert_fits_discord(frame):
    if isinstance(frame, Form):
        options = [option for question in frame.questions for option in question.options]
        limits = [(frame.title, 45), *((question.label, 45) for question in frame.questions)]
        limits += [(question.hint, 100) for question in frame.questions]
        limits += [(text, 100) for option in options for text in (option.label, option.description)]
    else:
        try:
            assert_fits(frame)
        except AssertionError as error:
            error.add_note(f"Too long: {replace(frame, picture=None)}")
            raise
        limits = [(control.placeholder, 150) for row in frame.rows for control in row if isinstance(control, Menu)]
    assert [(text, most) for text, most in limits if length(text) > most] == []


@pytest.fixture
def cut_in(monkeypatch):
    """Draws scenes, and returns the labels that were cut short. Members' names may be, and do not come this way."""
    fit, cut = fonts.fit, set()

    def noting(text, size, room):
        fitted = fit(text, size, room)
        cut.update({text} - {fitted[0]})
        return fitted

    def draw(scenes):
        # What is cached would not be fitted again.
        for each in (fonts.fit_words, *render.registry.values()):
            if hasattr(each, "cache_clear"):
                each.cache_clear()
        for scene in scenes:
            render(scene)
        return sorted(cut)

    monkeypatch.setattr(fonts, "fit", noting)
    return draw


@pytest.fixture(scope="module")
def strings():
    return asyncio.run(language.template())


@pytest.fixture
def longer(strings, tmp_path, monkeypatch):
    """Makes German a language in which every English word is that many times as long."""

    def make(times):
        def stretched(found):
            return (found[1] * 9)[: round(len(found[1]) * times)] if found[1] else found[0]

        catalog = language.start("de")
        for message in strings:
            if message.id and not message.context:
                texts = tuple(PLACEHOLDER_OR_WORD.sub(stretched, text) for text in forms(message.id))
                catalog.add(message.id, texts if message.pluralizable else texts[0])
        with (tmp_path / "de.po").open("wb") as file:
            write_po(file, catalog)
        monkeypatch.setitem(languages(), "de", Words("de", tmp_path / "de.po"))
        return Cast("de", NAMES)

    return make


@pytest.mark.parametrize("code", languages())
def test_every_frame_fits_discord_and_its_picture_has_every_letter(code, cut_in):
    frames = everything(Cast(code, NAMES))
    for frame in frames:
        assert_fits_discord(frame)
    scenes = scenes_of(frames)
    letters = {letter for scene in scenes for text in texts_in(astuple(scene)) for letter in text}
    assert sorted(letter for letter in letters if not has_glyph(letter)) == []
    assert cut_in(scenes) == []


def test_the_gallery_has_every_kind_of_frame_and_picture():
    modules = [import_module(each.name) for each in walk_packages(bot.__path__, "bot.") if ".ui" in each.name]
    functions = {function for module in modules for _name, function in inspect.getmembers(module, inspect.isfunction)}
    makers = {each.__code__ for each in functions if each.__annotations__.get("return") in (Frame, Form, Frame | None)}
    with cProfile.Profile() as profile:
        frames = everything(Cast("en", NAMES))
    called = {entry.code for entry in profile.getstats()}
    assert len(makers) > 50
    assert makers - called == set(), "show these in tests/harness/gallery/, or in their feature's gallery.py"
    scenes = scenes_of(frames)
    assert set(map(type, scenes)) == set(render.registry) - {object}
    assert {seat.role for scene in scenes if isinstance(scene, TableScene) for seat in scene.seats} == set(Role)


def test_the_pictures_have_room_for_words_60_per_cent_longer(longer, cut_in):
    assert cut_in(scenes_of(everything(longer(1.6)))) == []


def test_a_label_that_is_far_too_long_is_noticed(longer, cut_in):
    assert cut_in(scenes_of(games.tactics_match(longer(4))))


def test_the_font_has_the_letters_of_every_language():
    assert [letter for letter in ALPHABETS + ALPHABETS.upper() if not has_glyph(letter)] == []
