"""A participant's whole path, and the monitor, on a phone."""

from zipfile import ZipFile

from django.contrib.auth import get_user_model
from playwright.sync_api import expect

from studies.export import files as export
from studies.models import Study
from studies.spec import files, notation
from studies.visits import admission
from tests.studies.taking_part import (
    EXAMPLES,
    PAGES,
    Visitor,
    create,
    exported,
    play_round,
    seated,
    table,
)
from tests.support.browser import check

HUMAN_DICTATOR = '[[treatments]]\nname = "x3"\ndictator = "human"\nreceiver = "agent"\n'


def press(page, name):
    """Waits for the page's scripts too, since a button is shown before they have run."""
    button = page.get_by_role("button", name=name, exact=True)
    button.wait_for()
    button.page.wait_for_load_state()
    button.click()


def arrives_at(page, heading, picture=None):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    if picture:
        check(page, f"study-{picture}")


def send(page, amount):
    page.get_by_label("Amount to send").fill(amount)
    press(page, "Continue")
    press(page, "Confirm")


def test_a_person_from_prolific_goes_from_consent_to_their_code(clock, server, visit):
    fields = notation.parse((EXAMPLES / "multipliers.toml").read_text())
    fields |= {"slug": "giving", "agent_key": "a-secret-key"} | notation.parse(HUMAN_DICTATOR)
    fields["questions"][0]["name"] = "closest"  # As a method of the page's form is called.
    study, _ = admission.store(files.study(fields | {"completion_codes": {"completed": "C1ABC"}}))
    page = visit(server, "/study/giving/?PROLIFIC_PID=5f3a&STUDY_ID=s1&SESSION_ID=x9")
    arrives_at(page, "Before you begin", "consent")
    press(page, "I agree to take part")
    arrives_at(page, "Instructions", "instructions")
    press(page, "Continue")
    page.get_by_label("The researchers").check()
    press(page, "Continue")
    expect(page.get_by_role("alert")).to_contain_text("not right")
    arrives_at(page, "Check your understanding", "checks")
    page.get_by_label("One of us, chosen at random").check()
    press(page, "Continue")
    arrives_at(page, "Finding you a partner", "lobby")

    agent = Visitor(server, "a1", is_agent=True)
    arrives_at(page, "Your decision", "decision")
    expect(page.get_by_text("You are paired with a computer program.")).to_be_visible()
    send(page, "3,55")
    arrives_at(page, "The result", "result")
    press(page, "Continue")
    arrives_at(page, "Waiting for the other participant")
    agent.finish_round()
    arrives_at(page, "A few last questions", "questions")
    page.get_by_label("Your age").fill("thirty")
    press(page, "Continue")
    expect(page.get_by_label("Your age")).to_have_accessible_error_message("Give a number.")
    page.get_by_label("Your age").fill("30")
    press(page, "Continue")
    arrives_at(page, "Thank you", "completed")

    for each in (page, visit(server, "/study/giving/?PROLIFIC_PID=5f3a")):
        expect(each.locator("#bonus")).to_have_text("£0.65")  # 6.45 units: the half goes up.
        expect(each.get_by_role("link", name="Return to Prolific")).to_have_attribute(
            "href", "https://app.prolific.com/submissions/complete?cc=C1ABC"
        )
    assert exported(study, "bonuses.csv") == "5f3a,0.65\n"
    row = table(study, "participants.csv")[0]
    wanted = ["bonus", "prolific_session_id", "check_attempts", "closest", "age"]
    assert [row[column] for column in wanted] == ["0.65", "x9", "2", "The researchers", "30"]


def test_a_receiver_with_no_id_keeps_their_place_by_cookie_and_is_told_why_it_ended(
    clock, server, visit
):
    tables = '[[treatments]]\nname = "x3"\ndictator = "agent"\n'
    study = create("rounds = 2\npay = 'random_round'", tables)
    page = visit(server, "/study/giving/")
    arrives_at(page, "Finding you a partner")
    agent = Visitor(server, "a1", is_agent=True)
    arrives_at(page, "The other participant is deciding", "awaiting")
    page.reload()
    arrives_at(page, "The other participant is deciding")
    seated(agent)[0].decide(2)
    agent.finish_round()
    press(page, "Continue")
    expect(page.get_by_text("Round 2 of 2")).to_be_visible()
    clock.advance(121)
    arrives_at(page, "Your partner has left", "partner-left")
    expect(page.locator("#bonus")).to_have_text("£1.10")
    expect(page.get_by_role("link")).to_have_count(0)
    assert len(table(study, "participants.csv")) == 2
    assert exported(study, "bonuses.csv") == ""


def test_those_who_cannot_or_will_not_take_part_are_told_so(server, visit):
    study = create(PAGES + "require_id = true")
    visit.excuse("status of 400")
    page = visit(server, "/study/giving/")
    arrives_at(page, "This link is incomplete", "bad-link")
    page.goto("/study/giving/?participant=p1")
    press(page, "I do not agree")
    press(page, "Leave")
    arrives_at(page, "You have not taken part")
    admission.close(study)
    page.goto("/study/giving/?participant=p2")
    arrives_at(page, "This study has closed", "closed")


def test_staff_watch_a_study_fill_and_download_it(clock, server, visit):
    get_user_model().objects.create_superuser("boss", password="a long password")
    create(places=6)
    page = visit(server, "/console/studies/giving/monitor/")
    page.get_by_label("Username").fill("boss")
    page.get_by_label("Password").fill("a long password")
    check(page, "console-sign-in")
    press(page, "Sign in")
    expect(page.get_by_role("heading", name="0 of 6 completed")).to_be_visible()

    play_round(Visitor(server, "p1"), Visitor(server, "p2"), amount=5)
    dictator, _ = seated(Visitor(server, "p3"), Visitor(server, "a1", is_agent=True))
    expect(page.get_by_text(f"Waiting for {dictator.name} to decide")).to_be_visible()
    expect(page.get_by_role("heading", name="2 of 6 completed")).to_be_visible()
    expect(page.get_by_text("2 of 2 connected")).to_be_visible()
    expect(page.get_by_role("img", name="100%: 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0")).to_be_visible()
    expect(page.get_by_text("2 for the next payment")).to_be_visible()
    check(page, "study-monitor")

    page.get_by_role("link", name="Payments").click()
    press(page, "Make a payment")
    with page.expect_download() as download:
        page.get_by_role("link", name="no Prolific study").click()
    assert sorted(download.value.path().read_text().split()) in (
        ["p1,0.50", "p2,1.50"],
        ["p1,1.50", "p2,0.50"],
    )
    check(page, "console-payments")

    page.get_by_role("link", name="Data").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    with ZipFile(download.value.path()) as archive:
        assert archive.namelist() == export.names(Study.objects.get())
        assert len(archive.read("decisions.csv").splitlines()) == 3
    page.get_by_role("link", name="Monitor").click()
    press(page, "Close the study")
    press(page, "Close it")
    expect(page.get_by_text("Closed", exact=True)).to_be_visible()
    page.get_by_role("link", name="Design").click()
    expect(page.get_by_text("its terms are frozen")).to_be_visible()
