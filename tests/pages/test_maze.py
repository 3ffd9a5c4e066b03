"""The Shifting Maze, played in browsers."""

import json
import re
from datetime import timedelta

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect
from rest_framework_simplejwt.tokens import AccessToken

from accounts.models import User
from maze.rules import lobby
from maze.rules.board import STRAIGHT, square_at
from maze.rules.state import Token
from rooms import pruning
from tests.accounts.players import bearer
from tests.maze.people import Person, begin
from tests.pages.listening import LISTEN, heard, hears
from tests.support.browser import DESKTOP, OUTAGE, PHONE, check

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 580}}
ARROW_TARGETS = """() => [...document.querySelectorAll(".arrow")].filter((arrow) => {
    const box = arrow.getBoundingClientRect();
    const board = arrow.closest(".board").getBoundingClientRect();
    const left = Math.min(Math.max(board.left + 1, box.x), board.right - 41);
    const top = Math.min(Math.max(board.top + 1, box.y), board.bottom - 41);
    return [[0, 0], [40, 0], [0, 40], [40, 40]].every(([x, y]) =>
        arrow.contains(document.elementFromPoint(left + x, top + y)));
}).length"""
"""Counts the arrows that answer a touch anywhere in a square of 40 px."""


@pytest.fixture
def short_game(monkeypatch):
    """The host plays first, and corridors run along the rows: three tokens, one each turn."""
    set_up, start = lobby.set_up, lobby.start

    def prepared(colors, random):
        places = {0: (2, 5), 1: (4, 0), 20: (2, 1)}
        tokens = tuple(Token(number, square_at(*at)) for number, at in places.items())
        return replace(set_up(colors, random), board=(STRAIGHT,) * 49, spare=0xA, tokens=tokens)

    def in_order(maze, player, moment):
        pawns = [seat.color for seat in maze.roster.seats]
        started = start(maze, player, moment)
        return replace(started, roster=maze.roster, position=prepared(pawns, moment.random))

    monkeypatch.setattr(lobby, "start", in_order)


@pytest.fixture
def browser_of(server, visit):
    """Opens a page on which a `Person` is signed in."""

    def open_page(person, game, **options):
        account = {"username": person.name, "displayName": person.name.title()}
        account |= {"token": person.token}
        page = visit(server, None, **options)
        page.add_init_script(f"localStorage['parlour.account'] = `{json.dumps(account)}`")
        page.goto(f"/maze/#{game.lstrip('/')}")
        return page

    return open_page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def square(page, row, col):
    """Rows and columns are counted from 1, as the page does."""
    return page.get_by_role("button", name=f"Row {row}, column {col}:")


def prompt(page):
    return page.get_by_role("region", name="Turn")


def answered(page):
    """The socket may bring a move before its request is answered, and until then taps are lost."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def take_turn(page, row, col, arrow="Push row 6 right"):
    answered(page)
    button(page, arrow).click()
    square(page, row, col).click()


def enter_as_guest(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Play as a guest").click()


def test_friends_play_a_whole_game_through_a_reload_and_a_restart(server, visit, short_game):
    visit.excuse(OUTAGE)
    ann = visit(server, "/maze/#new")
    ann.get_by_role("radio", name="3 min").check()
    check(ann, "maze-new")
    button(ann, "Create the game").click()
    enter_as_guest(ann, "Ann")
    expect(ann.get_by_role("heading", name="Players")).to_be_visible()
    bob = visit(server, ann.url.lower(), size=DESKTOP, reduced_motion="no-preference")
    enter_as_guest(bob, "<i>Bob</i>")
    expect(bob.get_by_text("Waiting for Ann to start.")).to_be_visible()
    button(bob, "Sit here: white").click()
    button(ann, "Add bot: blue").click()
    expect(ann.get_by_role("list", name="Seats")).to_contain_text(re.compile("Normal bot.*<i>Bob"))
    check(ann, "maze-waiting")
    answered(ann)
    button(ann, "Remove: blue bot").click()
    expect(button(ann, "Add bot: blue")).to_be_visible()
    button(ann, "Start the game").click()

    expect(ann).to_have_title(re.compile("Your turn"))
    expect(bob.get_by_role("timer")).to_have_text(re.compile(r"[23]:\d\d"))
    take_turn(ann, 3, 6)
    expect(bob.locator("#announcer")).to_contain_text(
        "Ann walked to row 3, column 6 and took token 1"
    )
    button(bob, "Push column 4 down").click()
    expect(prompt(bob)).to_contain_text("Token 2 would be in reach")
    button(bob, "Push").click()
    expect(prompt(bob)).to_contain_text("Now walk")
    bob.reload()
    expect(prompt(bob)).to_contain_text("Now walk")
    server.stop()
    expect(ann.locator("#connection")).to_have_text("Reconnecting")
    square(bob, 5, 1).click()
    server.start()
    for page in ann, bob:
        expect(page.locator("#connection")).to_have_text("Connected")
    take_turn(ann, 3, 2)

    expect(ann.get_by_role("region", name="Result")).to_contain_text("You win!Ann26<i>Bob</i>2")
    expect(bob.get_by_role("region", name="Result")).to_contain_text("Ann wins")
    expect(bob.locator("#announcer")).to_contain_text("took token 25.Game over.")
    button(bob, "Rematch").click()
    expect(ann.get_by_text("<i>Bob</i> wants a rematch.")).to_be_visible()
    check(ann, "maze-result")

    button(ann, "Review").click()
    review = ann.get_by_role("region", name="Review")
    expect(review).to_contain_text("0 / 6 The start.")
    expect(square(ann, 3, 3)).to_have_accessible_name(re.compile("red pawn"))
    button(ann, "Step forward").click()
    ann.keyboard.press("ArrowRight")
    expect(review).to_contain_text("2 / 6 You walked to row 3, column 6 and took token 1.")
    expect(square(ann, 3, 6)).to_have_accessible_name(re.compile("red pawn"))
    check(ann, "maze-review")
    ann.get_by_role("slider").press("End")
    button(ann, "Accept").click()
    expect(prompt(bob)).to_contain_text("Your turn")
    expect(prompt(ann)).to_contain_text("<i>Bob</i> is pushing")
    assert ann.url == bob.url


def test_pushes_steps_tokens_and_the_turn_are_heard_until_switched_off(
    server, browser_of, short_game
):
    game, ann, bob = begin(Person(server, "ann"), Person(server, "bob"))
    page = browser_of(bob, game)
    expect(prompt(page)).to_contain_text("is pushing")
    page.evaluate(LISTEN)
    push = {"shiftType": "row", "shiftIndex": 5, "direction": "right", "tile": 0xA}
    ann.post(f"{game}/shift", push)
    hears(page, "push")
    ann.post(f"{game}/move", {"row": 2, "col": 5})
    hears(page, "step step step token turn")
    button(page, "Sounds").click()
    button(page, "Push column 4 down").click()
    expect(prompt(page)).to_contain_text("Token 2 would be")
    assert heard(page) == []


def test_a_colour_chosen_while_arriving_is_kept(server, browser_of):
    game = Person(server, "ann").create(spectators=True)
    bob = browser_of(Person(server, "bob"), "")
    held = []
    bob.route("**/join", lambda route: held.append(route))
    with bob.expect_request("**/join"):
        bob.goto(f"/maze/#{game.lstrip('/')}")
    button(bob, "Sit here: white").click()
    [arrival] = held
    arrival.continue_()
    answered(bob)
    expect(bob.get_by_role("listitem").filter(has_text="white")).to_contain_text("Bob")


def test_a_visitor_plays_a_bot_at_once_resigns_and_plays_again(server, visit, short_game, clock):
    page = visit(server, "/maze/#solo", size=SMALL_PHONE)
    expect(prompt(page)).to_contain_text("Your turn")
    expect(page).to_have_url(re.compile("#[A-Z]{4}$"))
    for part in page.locator(".board"), prompt(page), page.get_by_role("list", name="Scores"):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(ARROW_TARGETS) == 12
    take_turn(page, 3, 6)
    expect(prompt(page)).to_contain_text("Easy bot is pushing")
    clock.advance(2)
    expect(prompt(page)).to_contain_text("Your turn")
    button(page, "Rules").click()
    check(page, "maze-rules")
    page.keyboard.press("Escape")
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.get_by_role("region", name="Result")).to_contain_text(
        re.compile("bot wins.*resigned")
    )
    button(page, "Rematch").click()
    expect(prompt(page)).to_contain_text("Your turn")
    page.get_by_role("link", name="Shifting Maze").click()
    expect(page.get_by_role("link", name="Against the easy bot")).to_have_text(
        ["Against the easy botYour turn", re.compile(r"bot\d+ \w+ \d{4} · Easy botResigned")]
    )
    check(page, "maze-lobby")


def test_a_turn_can_be_played_by_keyboard_alone(server, browser_of, short_game):
    game, ann, _ = begin(Person(server, "ann"), Person(server, "bob"))
    page = browser_of(ann, game, size=DESKTOP)
    expect(button(page, "Spare tile, open right and down")).to_be_visible()
    for key in "r", "Tab", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(prompt(page)).to_contain_text("Push column 4 down?")
    for key in "Escape", "ArrowLeft", "Enter", "Enter":
        page.keyboard.press(key)
    expect(square(page, 3, 3)).to_be_focused()
    answered(page)
    for key in "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_have_text("No corridor leads there.")
    for key in "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(prompt(page)).to_contain_text("You walked to row 3, column 6 and took token 1.")
    assert ann.get(game)["board"][0][1] == 0x9


def test_a_double_tap_acts_once_and_a_push_cannot_be_undone(server, browser_of, short_game):
    game, ann, bob = begin(Person(server, "ann"), Person(server, "bob"))
    ann.take_turn(game)
    assert ann.get(game)["lastShift"] == {"shiftType": "row", "shiftIndex": 1, "direction": "left"}
    page, version = browser_of(bob, game), ann.get(game)["version"]
    button(page, "Push row 2 right").tap(force=True)
    expect(page.get_by_role("alert")).to_have_text("That would undo the last push.")
    button(page, "Push row 6 left").tap()
    box = button(page, "Push").bounding_box()
    button(page, "Push").dblclick()
    expect(prompt(page)).to_contain_text("Now walk")
    answered(page)
    page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
    assert ann.get(game)["version"] == version + 1
    button(page, "Stay here").dblclick()
    expect(prompt(page)).to_contain_text("You stayed.")
    assert ann.get(game)["version"] == version + 2


def test_the_preview_shows_what_the_server_then_allows(server, browser_of, settings):
    settings.SANDBOX = True
    people = [Person(server, name) for name in ("ann", "bob", "cat", "dan")]
    game, first, *_ = begin(*people, seed=7, turnSeconds=300)
    page = browser_of(first, game)
    expect(prompt(page)).to_contain_text("Your turn")
    expect(page.get_by_text("Sandbox", exact=True)).to_be_visible()
    button(page, "Turn").tap()
    button(page, "Push column 4 up").tap()
    check(page, "maze-preview")
    squares = page.get_by_role("group", name="Board")
    previewed = squares.aria_snapshot()
    button(page, "Push column 4 up").tap()
    expect(prompt(page)).to_contain_text("Now walk")
    assert squares.aria_snapshot() == previewed
    allowed = first.get(f"{game}/moves")["squares"]
    expect(squares.get_by_role("button", disabled=False)).to_have_count(len(allowed))
    for each in allowed:
        expect(square(page, each["row"] + 1, each["col"] + 1)).to_be_enabled()


def test_a_spectator_sees_play_and_chat_as_text(server, browser_of, short_game):
    game, ann, _ = begin(Person(server, "ann"), Person(server, "bob"), spectators=True)
    player, gallery = browser_of(ann, game), browser_of(Person(server, "cat"), game, size=DESKTOP)
    expect(gallery.get_by_text("Watching")).to_be_visible()
    player.get_by_label("Message", exact=True).fill("<img src=x onerror=alert(1)>")
    button(player, "Send").click()
    take_turn(player, 3, 6)
    expect(gallery.get_by_role("log")).to_have_text("Ann <img src=x onerror=alert(1)>")
    expect(prompt(gallery)).to_contain_text("Bob is pushing")
    expect(gallery.get_by_role("img", name="Connected")).to_have_count(1)
    expect(gallery.get_by_role("img", name="Away")).to_have_count(1)
    for control in "Send", "Resign", "Push":
        expect(button(gallery, control)).to_be_hidden()


def test_a_link_that_leads_nowhere_says_why(server, visit, browser_of):
    visit.excuse("status of 409")
    ann, bob, cat = (Person(server, name) for name in ("ann", "bob", "cat"))
    page = browser_of(cat, begin(ann, bob)[0])
    expect(page.get_by_role("alert")).to_contain_text("closed to spectators")
    page.goto("/maze/#nonsense")
    expect(page.get_by_role("alert")).to_contain_text("No game has this code")
    check(page, "maze-refused")
    page.get_by_role("link", name="Back to the maze").click()
    game = ann.create()
    page.get_by_label("Game code").fill(f" {game[1:].lower()}")
    button(page, "Join").click()
    button(page, "Leave").click()
    expect(page.get_by_text("No games yet.")).to_be_visible()
    assert ann.get(game)["userCount"] == 1


def test_the_others_move_on_from_an_absent_player_who_cannot_win(
    server, visit, browser_of, short_game, clock
):
    visit.excuse("status of 409")
    game, ann, _ = begin(Person(server, "ann"), Person(server, "bob"))
    page = browser_of(ann, game, size=SMALL_PHONE)
    take_turn(page, 3, 6)
    answered(page)
    expect(button(page, "Move on without them")).to_be_in_viewport(ratio=0.99)
    button(page, "Move on without them").click()
    button(page, "Move on").click()
    expect(page.get_by_role("alert")).to_contain_text("not been disconnected for a minute")
    check(page, "maze-absent")
    clock.advance(60)
    button(page, "Move on without them").click()
    expect(prompt(page)).to_contain_text("Your turn")
    expect(button(page, "Move on without them")).to_be_hidden()
    ann.post(f"{game}/resign")
    result = page.get_by_role("region", name="Result")
    expect(result).to_contain_text(re.compile("Nobody wins.*Bobabsent"))
    button(page, "Review").click()
    expect(page.get_by_role("region", name="Review")).to_contain_text("The start.")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Missed turn, played by a bot. Bob pushed")).to_be_visible()
    check(page, "maze-missed-turn")


def test_a_pruned_game_shows_its_result_and_says_why_it_has_no_review(
    server, visit, browser_of, clock
):
    visit.excuse("status of 410")
    game, first, second = begin(Person(server, "ann"), Person(server, "bob"))
    first.take_turn(game)
    second.post(f"{game}/resign")
    left_open = browser_of(first, game)
    expect(button(left_open, "Review")).to_be_visible()
    answered(left_open)
    clock.advance(3601)
    server.run(pruning.prune(timedelta(hours=1)))
    button(left_open, "Review").click()
    page = browser_of(first, game, size=SMALL_PHONE)
    for each in (left_open, page):
        expect(each.get_by_role("region", name="Review")).to_contain_text("no longer stored")
        expect(button(each, "Review")).to_be_hidden()
        expect(each.get_by_role("slider")).to_be_hidden()
    result = page.get_by_role("region", name="Result")
    expect(result).to_contain_text("You win!")
    check(page, "maze-pruned")
    button(page, "Show the board").click()
    expect(result).to_be_hidden()
    check(page, "maze-pruned-board")
    button(page, "Show the result").click()
    expect(result).to_contain_text("You win!")


def test_namesakes_and_deleted_players_are_named_and_ranked_as_in_the_rating(
    server, browser_of, short_game
):
    people = [Person(server, name) for name in ("ann", "bob", "cat", "dan")]
    User.objects.filter(username__in=["bob", "cat"]).update(display_name="Sam")
    game, ann, bob, cat, _ = begin(*people, turnSeconds=86_399)
    page = browser_of(ann, game, size=SMALL_PHONE)
    timer, score = page.get_by_role("timer"), page.locator("[aria-current] .score")
    expect(timer).to_have_text(re.compile(r"23 h \d\d min"))
    assert score.bounding_box()["x"] + score.bounding_box()["width"] <= timer.bounding_box()["x"]
    check(page, "maze-long-countdown")
    User.objects.get(username="dan").delete()
    expect(page.locator("#announcer")).to_contain_text("Deleted player resigned.")
    bob.post(f"{game}/resign"), cat.post(f"{game}/resign")
    expect(page.locator(".standings bdi")).to_have_text(
        ["Ann", "Sam (blue)", "Sam (green)", "Deleted player"]
    )


def test_your_games_keeps_up_with_offers_and_reaches_every_finished_game(server, browser_of):
    ann, bob = Person(server, "ann"), Person(server, "bob")
    for _ in range(10):
        game, *_ = begin(ann, bob)
        bob.post(f"{game}/resign")
    page = browser_of(ann, "")
    rows = page.get_by_role("link", name="Friday")
    expect(rows).to_have_text([re.compile(r"\d{4} · BobWon")] * 8)
    check(page, "maze-your-games")
    page.clock.install()
    page.reload()
    button(page, "Show older games").click()
    expect(rows).to_have_count(10)
    offer = bob.post(f"{game}/rematch")
    page.clock.fast_forward(10_000)
    expect(rows.first).to_contain_text("Rematch offered")
    rows.first.click()
    expect(page.get_by_text("Bob wants a rematch.")).to_be_visible()
    expect(page.locator("#connection")).to_have_text("Connected")
    bob.post(f"/{offer['code']}/leave")
    page.clock.fast_forward(5000)
    expect(button(page, "Rematch")).to_be_visible()


def test_a_link_works_with_the_punctuation_of_its_sentence(server, browser_of):
    game, ann, _ = begin(Person(server, "ann"), Person(server, "bob"))
    page = browser_of(ann, f"{game}).")
    expect(prompt(page)).to_contain_text("Your turn")
    link = page.url
    page.get_by_role("link", name="Shifting Maze").click()
    page.get_by_label("Game code").fill(f"({link}».")
    button(page, "Join").click()
    expect(prompt(page)).to_contain_text("Your turn")


def test_the_shortcut_works_on_a_russian_keyboard(server, browser_of, short_game):
    game, ann, _ = begin(Person(server, "ann"), Person(server, "bob"))
    page = browser_of(ann, game, size=DESKTOP)
    expect(button(page, "Spare tile, open right and down")).to_be_visible()
    page.locator("body").dispatch_event("keydown", {"key": "к", "code": "KeyR"})
    expect(page.get_by_role("button", name="Spare tile")).to_have_accessible_name(
        re.compile("left")
    )


def sign_in_again(page):
    dialog = page.get_by_role("dialog", name="Sign in again")
    expect(dialog.get_by_label("Username")).to_have_value("ann")
    dialog.get_by_label("Password").fill("open sesame")
    button(dialog, "Sign in").click()


def test_a_move_made_with_an_expired_token_waits_for_the_password(
    server, visit, browser_of, short_game
):
    visit.excuse("status of 403")
    game, ann, _ = begin(Person(server, "ann"), Person(server, "bob"))
    page = browser_of(ann, game)
    button(page, "Push row 6 right").click()
    expired = AccessToken(ann.token)
    expired.set_exp(lifetime=-timedelta(seconds=1))
    page.evaluate(
        """(token) => {
            const account = JSON.parse(localStorage["parlour.account"]);
            localStorage["parlour.account"] = JSON.stringify({ ...account, token });
        }""",
        str(expired),
    )
    square(page, 3, 6).click()
    expect(page.get_by_role("dialog", name="Sign in again")).to_be_visible()
    expect(page.locator(".board")).to_be_visible()
    check(page, "maze-sign-in-again")
    sign_in_again(page)
    expect(prompt(page)).to_contain_text("You walked to row 3, column 6 and took token 1.")
    assert not User.objects.filter(is_guest=True).exists()


def test_whoever_declines_to_sign_in_again_can_come_back_to_the_game(server, visit, browser_of):
    visit.excuse("status of 403")
    ann = Person(server, "ann")
    page = browser_of(ann, begin(ann, Person(server, "bob"))[0])
    expect(page.locator("#connection")).to_have_text("Connected")
    server.http.delete("/api/account/token", headers=bearer(ann.token))
    page.get_by_role("dialog", name="Sign in again").press("Escape")
    expect(page.get_by_role("alert")).to_contain_text("You are signed out")
    button(page, "Sign in").click()
    sign_in_again(page)
    expect(prompt(page)).to_be_visible()


def test_the_home_page_lists_a_rematch_offer(server, browser_of):
    ann, bob = Person(server, "ann"), Person(server, "bob")
    game, *_ = begin(ann, bob)
    bob.post(f"{game}/resign"), bob.post(f"{game}/rematch")
    page = browser_of(ann, "")
    page.goto("/")
    page.get_by_role("link", name="rematch offered").click()
    expect(button(page, "Accept")).to_be_visible()
