"""The home page."""

import re

from django.apps import apps
from playwright.sync_api import expect

from rooms.apps import game_configs
from tests.accounts.players import bearer, sign_up
from tests.support.browser import DESKTOP, before_script, check


def blackjack_table(server, user_id="ann", **fields):
    socket = server.socket("/ws/blackjack/")
    reply = socket.ask(action="create_game", user_id=user_id, apn_token="-", **fields)
    return socket, reply["data"]["game_id"]


def maze_game(server, token, name="Friday"):
    return server.http.post("/api/games", json={"name": name}, headers=bearer(token)).json()["code"]


def remember(page, **entry):
    script = "async (e) => (await import('/static/parlour/my-games.js')).rememberGame(e)"
    page.evaluate(script, entry)


def join(page, code):
    page.get_by_label("Have a game code?").fill(code)
    page.get_by_role("button", name="Join").click()


def test_every_game_has_a_picture_and_a_one_click_start(server, visit):
    page = visit(server)
    for game in game_configs():
        card = page.get_by_role("article").filter(has_text=game.verbose_name)
        expect(card.locator("img")).not_to_have_js_property("naturalWidth", 0)
        expect(card.locator(".primary")).to_have_attribute("href", game.starts[0][1])
    check(page, "home")


def test_a_game_needs_no_more_than_a_summary_to_have_a_card(server, visit, monkeypatch):
    for name in ["players", "picture", "page", "starts", "home_script"]:
        monkeypatch.delattr(type(apps.get_app_config("maze")), name)
    page = visit(server)
    remember(page, game="maze", id="1", link="/#1", title="Remembered", yourTurn=True)
    page.reload()
    expect(page.get_by_role("link", name="Remembered")).to_contain_text("Your turn")


def test_a_code_leads_to_the_game_that_has_it(server, visit):
    page = visit(server, size=DESKTOP)
    page.route(re.compile(r":\d+/(blackjack|maze)/$"), lambda route: route.fulfill(body="Here"))
    join(page, "?!")
    expect(page.get_by_role("alert")).to_have_text("No game has that code.")
    check(page, "home-wrong-code")
    codes = {
        "blackjack": blackjack_table(server)[1],
        "maze": maze_game(server, sign_up(server, "ada")),
    }
    for game, code in codes.items():
        for typed in f" {code.lower()} ", f"Join me: http://192.168.1.5:8000/{game}/#{code}":
            page.goto("/")
            join(page, typed)
            expect(page).to_have_url(f"/{game}/#{code}")


def test_a_code_survives_a_press_before_the_script_has_run(server, visit):
    page = visit(server, None)
    with before_script(page, "/", "home.js"):
        join(page, "A1B2")
    expect(page.get_by_label("Have a game code?")).to_have_value("A1B2")
    expect(page).to_have_url("/")


def test_a_code_that_two_games_have_offers_both(server, visit, monkeypatch):
    monkeypatch.setattr("blackjack.lookup.new_code", lambda: code)
    code = maze_game(server, sign_up(server, "ada"))
    blackjack_table(server)
    page = visit(server)
    join(page, code)
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_count(2)


def test_wrong_codes_are_limited(server, settings):
    settings.RATE_LIMITS = {"wrong_codes": 1}
    statuses = [server.http.post("/find", json={"code": "9" * 99}).status_code for _ in range(2)]
    assert statuses == [200, 429]


def test_your_games_are_listed_as_they_stand_and_public_tables_are_offered(server, visit):
    socket, mine = blackjack_table(server)
    _, public = blackjack_table(server, "bob", visibility="public")
    blackjack_table(server, "cat")
    page = visit(server)
    for code in [mine, "GONE"]:
        link, title = f"/blackjack/#{code}", f"Table {code}"
        remember(page, game="blackjack", id=code, link=link, title=title, player="ann")
    guest = page.evaluate("async () => (await import('/static/parlour/account.js')).startAsGuest()")
    code = maze_game(server, guest["token"], "<b>Friday</b>")
    socket.ask(action="start_round", game_id=mine)

    page.reload()
    yours = page.get_by_role("region", name="Your games").get_by_role("link")
    expect(yours).to_have_text(
        [re.compile(f"Table {mine}.*Your turn"), re.compile("<b>Friday.*started$")]
    )
    expect(yours.last).to_have_attribute("href", f"/maze/#{code}")
    expect(page).to_have_title("● Your turn · Parlour")
    offered = page.get_by_role("region", name="Open tables").get_by_role("listitem")
    expect(offered).to_have_text([re.compile(f"Table {public}.*1 of 5")])
    check(page, "home-busy")
