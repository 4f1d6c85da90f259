"""The real `karas demo`, played by clicking in headless Chromium."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.browser import IDLE, PATIENCE_SECONDS, PICTURE_LOADED, REVISION, launch_options
from tests.harness.loopback.forking import CAN_FORK, Fork
from tests.harness.loopback.process import CHECKOUT

ROUND = re.compile(r"Round \d")
ZONE = ZoneInfo("Asia/Kathmandu")
"""Its minutes differ from those of UTC, and of the machine."""
WHOLE = 0.95
"""Of a message in view: its margin may be cut off."""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@contextmanager
def running_demo(folder, start):
    settings = {"PYTHONPATH": str(CHECKOUT), "TMPDIR": str(folder), "KARAS_REVEAL_SECONDS": "1"}
    process = start(["demo", "--no-browser"], folder, os.environ | settings)
    with process.stdout:
        try:
            said = ""
            while not (url := re.search(r"http://127\.0\.0\.1:\S+", said)):
                said += (line := process.stdout.readline())
                assert line, f"the demo exited: {said}"
            yield process, url[0]
        finally:
            process.kill()
            process.wait(PATIENCE_SECONDS)


def plainly(args, cwd, env):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([sys.executable, "-m", "bot", *args], cwd=cwd, env=env, text=True, **pipes)


def ending(process):
    """The exit code, and whatever was printed after the address."""
    return process.wait(PATIENCE_SECONDS), process.stdout.read()


@pytest.fixture
def start():
    return Fork if CAN_FORK else plainly


@pytest.fixture
def page(tmp_path, start):
    options = launch_options()
    # Playwright runs an event loop of its own, so it must not outlive one test.
    with running_demo(tmp_path, start) as (process, url), sync_playwright() as playwright:
        browser = playwright.chromium.launch(**options)
        page, errors = browser.new_page(viewport={"width": 1280, "height": 720}, timezone_id=ZONE.key), []
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        yield page
        browser.close()
        process.terminate()
        assert (ending(process), errors) == ((0, ""), [])


def channel(page):
    return page.get_by_role("log")


def messages(page):
    return channel(page).locator(".channel-message")


def button(page, label):
    return channel(page).get_by_role("button", name=label, exact=True).last


def idle(page):
    page.wait_for_function(IDLE)


def expect_a_picture(page):
    page.wait_for_function(PICTURE_LOADED)


def view_as(page, name):
    idle(page)
    before = page.evaluate("window.simcordPreview.viewerId")
    page.get_by_role("combobox", name="Viewing as").select_option(label=name)
    page.wait_for_function("before => window.simcordPreview.viewerId !== before", arg=before)


def type_command(page, command):
    idle(page)
    page.get_by_role("textbox", name="Message", exact=True).fill(command)
    page.get_by_role("option", name=command).first.click()


def send(page):
    page.get_by_role("button", name="Send", exact=True).click()


def use(page, command):
    """Send a command, and wait for its answer."""
    before = messages(page).count()
    type_command(page, command)
    send(page)
    expect(messages(page)).to_have_count(before + 1)
    idle(page)
    return messages(page).last


def choose_the_whole_pack(page):
    """So that no deal ends before the test does."""
    channel(page).get_by_role("combobox", name="Preset").click()
    page.get_by_role("option", name="Classic").click()
    expect(channel(page)).to_contain_text("27 cards each")


def hold(page, label):
    """Press a button and do not let go. If the table moves as the pointer lands, try again."""
    while page.evaluate("document.querySelector('.component-button:active')?.textContent") != label:
        page.mouse.move(0, 0)
        page.mouse.up()
        idle(page)
        button(page, label).hover()
        page.mouse.down()


def refusals(page, act):
    """Why the preview did not pass a click on to the bot, if it did not."""
    with page.expect_response(lambda answer: '"kind":"click"' in (answer.request.post_data or "")) as answer:
        act()
    return [each["code"] for each in answer.value.json()["diagnostics"]]


@pytest.mark.parametrize("start", [plainly])
def test_a_newcomer_opens_a_table_and_flips_every_card_against_a_bot_to_the_recap(page):
    type_command(page, "/war start")
    page.get_by_role("option", name="pace").click()
    page.get_by_role("option", name="Manual").click()
    page.get_by_role("button", name=re.compile(r"\+\d+ more")).click()
    page.get_by_role("option", name="limit").click()
    page.keyboard.type("3")
    send(page)
    button(page, "Deal").click()

    flips = 0
    while True:
        expect(channel(page)).to_contain_text(re.compile("To flip|Match over"))
        if not (waiting := re.search(".*To flip", channel(page).text_content(), re.DOTALL)):
            break
        expect(button(page, "Flip")).to_be_in_viewport()
        assert refusals(page, button(page, "Flip").click) == []
        expect(channel(page)).not_to_contain_text(waiting[0])
        flips += 1

    assert flips >= 3
    expect(channel(page)).to_contain_text(re.compile(r"wins!|A draw"))
    expect_a_picture(page)
    expect(button(page, "Rematch")).to_be_in_viewport()


def test_a_newcomer_runs_a_cup_to_its_champion(page):
    use(page, "/war cup")
    button(page, "Enter").click()
    expect(channel(page)).to_contain_text("Entrants: 1 of 100")
    button(page, "Start").click()
    expect(channel(page)).to_contain_text("Heat 1 · ")
    expect(button(page, "Predict")).to_be_in_viewport()
    type_command(page, "/war stop")
    send(page)
    expect(channel(page)).to_contain_text("Practice cup · Champion")
    expect(button(page, "Where do I stand?")).to_be_in_viewport()


def test_five_people_fill_a_real_cup_whose_times_are_in_the_viewers_zone(page):
    sent = use(page, "/war cup").locator("time").first
    local = datetime.fromisoformat(sent.get_attribute("datetime")).astimezone(ZONE)
    expect(sent).to_contain_text(f"{local.hour % 12 or 12}:{local.minute:02}")

    for number, name in enumerate(("Jonas", "Rūta", "Mantas", "Eglė", "Ona"), 1):
        view_as(page, name)
        button(page, "Enter").click()
        expect(channel(page)).to_contain_text(f"Entrants: {number} of 100")
    button(page, "Start").click()
    expect(button(page, "Predict")).to_be_visible()
    expect(channel(page)).not_to_contain_text("Practice cup")


def test_two_viewers_share_a_match_and_find_it_on_the_leaderboard(page):
    use(page, "/war start")
    view_as(page, "Jonas")
    button(page, "Join").click()
    expect(channel(page)).to_contain_text("Seats: 2 of 10")
    view_as(page, "Ona")
    choose_the_whole_pack(page)
    button(page, "Deal").click()
    expect(channel(page)).to_contain_text(ROUND)

    button(page, "Skip to end").click()
    expect(channel(page)).to_contain_text("Votes to skip to the end: 1 of 2")
    view_as(page, "Jonas")
    button(page, "Skip to end").click()
    expect(channel(page)).to_contain_text("Match over")

    type_command(page, "/war leaderboard")
    send(page)
    expect(channel(page)).to_contain_text(re.compile("Ona · . wins?.*Jonas · . wins? · 1 match", re.DOTALL))


def test_a_click_that_the_table_overtakes_counts_unless_another_button_has_taken_its_place(page):
    use(page, "/war start")
    other_tab = page.context.browser.new_page()
    other_tab.set_default_timeout(PATIENCE_SECONDS * 1000)
    other_tab.goto(page.evaluate("performance.getEntriesByType('navigation')[0].name"))
    choose_the_whole_pack(page)
    idle(other_tab)

    hold(page, "Join")
    button(other_tab, "Deal").click()
    expect(channel(other_tab)).to_contain_text(ROUND)
    assert refusals(page, page.mouse.up) == ["stale-revision"]

    expect_a_picture(page)
    hold(page, "Skip to end")
    other_tab.wait_for_function(f"seen => {REVISION} > seen + 1", arg=other_tab.evaluate(REVISION))
    assert refusals(page, page.mouse.up) == []
    expect(channel(page)).to_contain_text("the players voted")


def test_the_welcome_leads_to_the_help(page):
    command = channel(page).locator("code").first.text_content()
    assert command == "/war help"
    expect(use(page, command)).to_contain_text("Only you can see this")


def test_a_command_opens_a_table_from_the_keyboard(page):
    command = "/war start"
    idle(page)
    page.get_by_role("textbox", name="Message", exact=True).fill(command)
    expect(page.get_by_role("option", name=command)).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("option", name="opponent")).to_be_visible()
    page.keyboard.press("Enter")
    expect(button(page, "Deal")).to_be_in_viewport()


def test_a_guest_may_deal_within_a_minute_by_the_clock_on_the_page(page):
    use(page, "/war start")
    view_as(page, "Jonas")
    button(page, "Join").click()
    expect(use(page, "/war deal").locator(".discord-timestamp")).to_have_text(re.compile(r"in (\d+ seconds|1 minute)$"))


def test_a_refused_command_is_no_failure_and_offers_no_thread(page):
    use(page, "/war start")
    refusal = use(page, "/war start")

    expect(refusal).to_contain_text("Only you can see this")
    assert page.evaluate("window.simcordPreview.lastAction.settlement") == "settled"
    expect(page.locator("#inspector-count")).to_be_hidden()
    expect(refusal.locator(".component-button")).to_have_count(0)


def test_a_channel_goes_by_its_name_and_a_link_jumps_to_the_table(page):
    use(page, "/war start")
    table = messages(page).nth(1)
    for _ in range(2):
        expect(use(page, "/war watch")).to_contain_text("#war")
    link = use(page, "/war start").get_by_role("link")
    expect(link).to_have_text("#war › 💬")
    assert not re.search(r"\d{17}", page.locator("#preview-workspace").inner_text())

    # If the link were followed, it would find no network.
    page.context.route("https://**", lambda route: route.abort())
    expect(table).not_to_be_in_viewport(ratio=WHOLE)
    link.click()
    expect(table).to_be_in_viewport(ratio=WHOLE)
    assert page.context.pages == [page]


def test_a_change_of_viewer_keeps_the_table_in_view_and_a_new_answer_still_shows(page):
    # Tall enough for the table in any state.
    page.set_viewport_size({"width": 1280, "height": 900})
    use(page, "/war start")
    table = messages(page).nth(1)
    choose_the_whole_pack(page)
    button(page, "Deal").click()
    for _ in range(3):
        use(page, "/war watch")
    expect(table).not_to_be_in_viewport(ratio=WHOLE)

    for viewer in ("Jonas", "Ona"):
        view_as(page, viewer)
        expect_a_picture(page)
        page.wait_for_function(f"seen => {REVISION} > seen", arg=page.evaluate(REVISION))
        idle(page)
        expect(table).to_be_in_viewport(ratio=WHOLE)

    expect(use(page, "/war watch")).to_be_in_viewport(ratio=WHOLE)


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_demo_quietly_and_leaves_no_file(tmp_path, stop):
    with running_demo(tmp_path, plainly) as (process, _url):
        assert list(tmp_path.rglob("demo.db"))
        process.send_signal(stop)
        assert ending(process) == (0, "")
    assert list(tmp_path.iterdir()) == []


def test_a_newcomer_chooses_tactics_and_a_level_and_plays_a_round(page):
    use(page, "/war start")
    for menu, option in (("Preset", "Tactics"), ("Bots", "Bots: hard")):
        idle(page)
        channel(page).get_by_role("combobox", name=menu).click()
        page.get_by_role("option", name=option).click()
    idle(page)
    button(page, "Deal").click()
    expect(channel(page)).to_contain_text("Round 1: choose")
    expect(channel(page)).to_contain_text("hard")
    idle(page)
    button(page, "High").click()
    expect(channel(page)).to_contain_text("Round 1 of 15")
    expect_a_picture(page)


def test_a_newcomer_plays_a_card_of_the_puzzle(page):
    puzzle = use(page, "/war daily")
    expect(puzzle).to_contain_text("Only that solves the puzzle")
    expect_a_picture(page)
    puzzle.locator(".component-button").first.click()
    expect(puzzle).to_contain_text("You drew")


def test_on_a_phone_next_day_moves_the_clock_and_the_times_on_show_and_tables_still_run(page):
    def clock():
        return datetime.fromisoformat(page.locator("#demo-clock").get_attribute("datetime"))

    page.set_viewport_size({"width": 360, "height": 740})
    use(page, "/war duel")
    view_as(page, "Jonas")
    button(page, "Accept").click()
    deadline = messages(page).last.locator(".discord-timestamp").last
    expect(deadline).to_have_text("in 2 days")
    before, next_day = clock(), page.get_by_role("button", name="Next day")

    for control in (next_day, page.get_by_role("combobox", name="Viewing as")):
        expect(control).to_be_in_viewport(ratio=1)
    next_day.click()
    expect(next_day).to_be_enabled()
    assert (clock() - before).days == 1
    expect(deadline).to_have_text("in 24 hours")

    use(page, "/war start")
    choose_the_whole_pack(page)
    button(page, "Deal").click()
    expect(messages(page).last).to_contain_text(re.compile(r"Round [2-9]"))
