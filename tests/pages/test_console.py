"""Writing a study in the console, previewing it, and printing its screens."""

import pytest
from django.contrib.auth import get_user_model
from playwright.sync_api import expect

from rooms.models import Room
from studies import adapter
from studies.models import Study
from tests.console.researchers import GIVING, Researcher, picture
from tests.pages.test_study import press
from tests.studies.taking_part import create
from tests.support.browser import DESKTOP, before_script, check


@pytest.fixture
def page(transactional_db, server, visit):
    ada = Researcher("ada")
    page = visit(server, "/", DESKTOP)
    session = {"name": "sessionid", "value": ada.cookies["sessionid"].value}
    page.context.add_cookies([session | {"url": page.url}])
    return page


def edit(page, old, new):
    text = page.get_by_label("Study file")
    text.fill(text.input_value().replace(old, new))


def opened_by(page, name):
    with page.context.expect_page() as opening:
        press(page, name)
    return opening.value


def choose_image(page, name, content):
    file = {"name": name, "mimeType": "image/png", "buffer": content}
    page.locator("[name=image]").set_input_files(file)


def test_a_study_is_written_and_no_edit_is_lost(page):
    page.goto("/console/")
    page.get_by_role("link", name="New study").click()
    check(page, "console-library")
    page.get_by_role("link", name="dictator-slider").click()
    edit(page, "places = 40", "places = 5")
    expect(page.locator("#report")).to_contain_text("places must be an even number")
    press(page, "Save")
    expect(page.get_by_text("Not saved. Your text is still here.")).to_be_visible()
    check(page, "console-not-saved")
    edit(page, "places = 5", "places = 6")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_text("Saved as giving.")).to_be_visible()

    choose_image(page, "huge.png", bytes(3_000_000))
    expect(page.get_by_text("huge.png is over 2 MB")).to_be_visible()
    choose_image(page, "chart.png", picture())
    page.get_by_label("Alternative text").fill("A grey chart")
    press(page, "Upload")
    cursor = "(area) => area.setSelectionRange(...Array(2).fill(area.value.indexOf('You will')))"
    page.get_by_label("Study file").evaluate(cursor)
    press(page, "Insert at the cursor")
    expect(page.get_by_text("Saved as giving.")).to_be_hidden()
    Study.objects.update(source="# From another tab\n" + Study.objects.get().source)
    press(page, "Save")
    expect(page.get_by_text("changed since you opened it")).to_be_visible()
    press(page, "Replace the other version")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    expect(page.get_by_role("heading", name="No mistakes")).to_be_visible()
    check(page, "console-design")
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text() == Study.objects.get().source

    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    press(page, "Save")
    expect(page.locator("#refusal")).to_contain_text("You have been signed out")
    page.context.add_cookies(cookies)
    page.get_by_role("link", name="Sharing").click()
    check(page, "console-sharing")
    page.get_by_role("link", name="My studies").click()
    check(page, "console-home")

    page.goto("/study/giving/")
    check(page, "console-look-first")
    page.get_by_role("link", name="Preview").click()
    page.get_by_label("Begin with consent and instructions").check()
    image = page.frame_locator("[title$=dictator]").get_by_role("img", name="A grey chart")
    expect(image).to_have_js_property("naturalWidth", 300)
    page.get_by_label("Begin with consent and instructions").uncheck()
    dictator = page.frame_locator("[title$=dictator]")
    dictator.get_by_label("Amount to send").fill("3")
    press(dictator, "Continue")
    press(dictator, "Confirm")
    expect(page.frame_locator("[title$=receiver]").get_by_text("sent 3 of 10")).to_be_visible()
    assert not Study.objects.get().is_frozen


def test_an_unsaved_draft_is_previewed_and_printed(page):
    page.goto("/console/new/")
    text = adapter.library()["trust"].text.replace("stake = 10", "stake = 20")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Study file").set_input_files(file)
    press(page, "Open the file")
    expect(page.get_by_role("heading", name="No mistakes")).to_be_visible()
    check(page, "console-new")

    preview = opened_by(page, "Preview")
    sender, receiver = (preview.frame_locator(f"[title$={r}]") for r in ("sender", "receiver"))
    sender.get_by_label("Points to send").fill("21")
    press(sender, "Submit")
    expect(sender.get_by_role("alert")).to_contain_text("20")
    sender.get_by_label("Points to send").fill("15")
    press(sender, "Submit")
    expect(receiver.get_by_text("so 45 arrived")).to_be_visible()
    expect(sender.locator("#language-menu")).to_have_count(0)
    check(preview, "console-preview")
    preview.get_by_role("region", name="receiver").get_by_label("Scripted").check()
    press(sender, "Continue")
    expect(sender.get_by_text("You have completed the study.")).to_be_visible()
    assert preview.evaluate("localStorage.length") == 0

    appendix = opened_by(page, "Appendix")
    expect(appendix.get_by_role("button", name="Print")).to_be_enabled()
    screen = appendix.get_by_role("figure", name="Stage send_back, for the receiver")
    expect(screen.get_by_label("Points to return")).to_be_visible()
    check(appendix, "console-appendix")
    assert not Study.objects.exists()
    assert not Room.objects.exists()


def test_the_appendix_keeps_a_studys_language_and_direction(page):
    page.goto("/console/new/library/dictator")
    edit(page, 'language = "en"', 'language = "ar"')
    screen = opened_by(page, "Appendix").get_by_role("figure").first.locator("[lang=ar]")
    expect(screen).to_have_css("direction", "rtl")


def test_a_press_before_the_script_has_run_still_asks_first(page):
    create()
    Study.objects.update(owner=get_user_model().objects.get())
    with before_script(page, GIVING + "monitor/", "dialog.js"):
        page.get_by_role("button", name="Close the study").dblclick()
    expect(page.get_by_role("dialog", name="Close this study?")).to_be_visible()
    expect(page.locator("dialog")).to_have_count(1)
    assert not Study.objects.get().closed_at
    press(page, "Close it")
    expect(page.get_by_text("Closed", exact=True)).to_be_visible()
