"""A class as its experimenter, its phones and its projector see it during play."""

import pytest
from playwright.sync_api import expect

from studies.labs import control, sessions
from studies.matching.waiting import in_lobby
from studies.models import Study
from tests.console.researchers import Researcher
from tests.pages.test_study import press
from tests.staged.rules.test_market import market
from tests.studies.staged_studies import next_stage
from tests.studies.taking_part import create
from tests.studies.test_control import GENEROUS, LAB, TIMED, started
from tests.support.browser import DESKTOP, check
from tests.support.clients import eventually


@pytest.fixture
def staff_page(transactional_db, server, visit):
    """Opens a page of the first session, as the owner of every study."""
    ada = Researcher("ada")
    context = visit(server, "/", DESKTOP).context
    cookie = {"name": "sessionid", "value": ada.cookies["sessionid"].value}
    context.add_cookies([cookie | {"url": context.pages[0].url}])

    def open_page(path=""):
        Study.objects.update(owner=ada.user)
        page = context.new_page()
        page.goto(f"/console/studies/giving/sessions/1/{path}")
        return page

    return open_page


def check_projector(page, name):
    """Nobody scrolls a projector, whether it is wide or nearly square."""
    for size in ({"width": 1024, "height": 768}, {"width": 1280, "height": 720}):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollHeight") <= size["height"], name
    check(page, f"projector-{name}")


def project(console, title):
    console.get_by_label("On the projector").select_option(label=title)
    press(console, "Show")


def test_a_class_is_paused_told_moved_on_and_shown_its_results(server, visit, staff_page):
    session = sessions.open_session(create(LAB + 'title = "The commons"', TIMED + GENEROUS))
    projector = staff_page("projector/")
    ann = visit(server, session.join_path)
    expect(projector.locator(".head-count")).to_contain_text("Ready: 1")
    bob = visit(server, session.join_path)
    expect(projector.locator(".head-count")).to_contain_text("Ready: 2")
    expect(projector.get_by_text(session.code, exact=True)).to_be_visible()
    check_projector(projector, "joining")
    sessions.start(session)
    console = staff_page()

    ann.get_by_label("Points").fill("7")
    press(console, "Pause")
    expect(ann.get_by_role("heading", name="The session is paused")).to_be_visible()
    expect(ann.get_by_label("Points")).to_be_hidden()
    console.get_by_label("A message to everybody").fill("<i>One</i> moment, 请稍等")
    press(console, "Send to all")
    expect(ann.locator("#messages")).to_contain_text("<i>One</i> moment, 请稍等")
    check(ann, "participant-paused")
    check(console, "console-paused")
    press(bob, "OK")
    bob.reload()
    expect(bob.get_by_role("heading", name="The session is paused")).to_be_visible()
    expect(bob.locator("#messages")).to_be_empty()
    press(console, "Add 2 min")
    press(console, "Resume")
    expect(bob.get_by_role("timer")).to_contain_text("2:")
    expect(ann.get_by_label("Points")).to_have_value("7")
    press(ann, "Submit")
    expect(ann.get_by_text("Keep this page open")).to_be_visible()
    expect(ann.get_by_role("timer")).to_contain_text("2:")
    expect(projector.get_by_role("heading")).to_have_text("Answered: 1 of 2")
    check_projector(projector, "answered")

    leaver = session.participants.order_by("pk").last()
    expect(console.locator(".control-panel a")).to_have_text([leaver.name])
    press(console, "End stage: project, round 1 of 2: give")
    expect(console.get_by_role("heading", name="round 1 of 2: give")).to_be_visible()
    press(console, "End the stage")
    expect(bob.get_by_text("A default answer was used")).to_be_visible()
    expect(ann.get_by_text("You earn 15.8")).to_be_visible()
    person = staff_page(f"people/{leaver.pk}/")
    check(person, "console-person-in-play")
    press(person, "Hand over the seat")
    press(person, "Hand it over")
    expect(bob.get_by_role("heading", name="A program has taken your seat")).to_be_visible()
    press(ann, "Continue")
    ann.get_by_label("Points").fill("3")
    press(ann, "Submit")
    press(ann, "Continue")
    expect(bob.get_by_role("heading", name="A program took your seat")).to_be_visible()

    console.reload()
    for title in ("Given: spread", "Given: mean by round"):
        project(console, title)
        expect(projector.get_by_role("heading", level=1)).to_have_text(title)
        check_projector(projector, title.split()[1])
    for each in session.participants.all():
        assert each.name not in projector.content()
    assert "member" not in projector.content()
    console.get_by_label("A message to everybody").fill("Stay seated")
    press(console, "Send to all")
    expect(ann.locator("#messages")).to_contain_text("Stay seated")


def test_a_market_is_projected_in_the_studys_language(server, staff_page):
    _, members = started(server, create(LAB + 'language = "ar"', market(), places=4), *"abcd")
    for member, stage in zip(members, next_stage(members), strict=True):
        member.socket.send(type="order", phase=stage["phase"], price=60)
    while len(members[0].until("book")["prices"]) < 2:
        pass
    project(staff_page(), "Main: supply, demand and prices")
    projector = staff_page("projector/")
    expect(projector.locator("figcaption")).to_contain_text("الكفاءة: 92.9%")
    check_projector(projector, "market")


def test_a_dictator_sees_at_once_that_a_program_has_replaced_the_receiver(server, visit):
    session = sessions.open_session(create(LAB))
    pages = [visit(server, session.join_path) for _ in range(2)]
    eventually(lambda: in_lobby(session.study).count() == 2)
    sessions.start(session)
    for page in pages:
        expect(page.get_by_text("You are paired with another person.")).to_be_visible()
    [dictator] = [page for page in pages if page.get_by_text("Your decision", exact=True).count()]
    control.hand_over(session, session.participants.get(role="receiver"), "program", "ada")
    expect(dictator.get_by_text("You are paired with a computer program.")).to_be_visible()
    dictator.reload()
    expect(dictator.get_by_text("You are paired with a computer program.")).to_be_visible()
