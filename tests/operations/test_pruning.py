"""`parlour prune` and `PARLOUR_PRUNE_AFTER`: what goes, what stays, and what is said afterwards."""

import asyncio
from datetime import timedelta
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from accounts.models import User
from blackjack.models import Table
from maze.models import Game
from rooms import db, pruning
from rooms.models import Move
from studies.rehearsal import Rehearsal
from studies.spec import files
from studies.visits import admission
from tests.accounts.players import bearer
from tests.blackjack.clients import deal, seat_players
from tests.maze.people import Person, begin
from tests.support.clients import eventually

DAY = 86_400
HOUR = timedelta(hours=1)


@pytest.fixture
def people(server):
    return Person(server, "ann"), Person(server, "bob")


def finished_maze(people, turns=3):
    game, first, second = begin(*people)
    for _ in range(turns):
        first.take_turn(game)
        second.take_turn(game)
    second.post(f"{game}/resign")
    return game


def moves_of(game):
    return Move.objects.filter(room=Game.objects.get(code=game[1:]).room_id).count()


def prune(*arguments):
    call_command("prune", *arguments, stdout=(out := StringIO()))
    return [line.strip() for line in out.getvalue().splitlines()[1:]]


def all_but_the_log():
    kept = [m for m in apps.get_models() if m._meta.app_label != "rooms"]
    return {model: list(model._base_manager.order_by("pk").values()) for model in kept}


def test_only_the_moves_of_old_finished_games_go(clock, server, people, monkeypatch):
    monkeypatch.setattr(pruning, "ROOMS_A_QUERY", 1)
    monkeypatch.setattr(pruning, "MOVES_A_BATCH", 4)
    ann, _ = people
    old, unfinished, talked_of = finished_maze(people), begin(*people)[0], finished_maze(people)
    clock.advance(2 * 3600)
    recent = finished_maze(people)
    ann.connect(talked_of).ask({"type": "chat", "message": "Good game"})
    others = {game: moves_of(game) for game in (unfinished, talked_of, recent)}
    tables, shown, count = all_but_the_log(), ann.get(old), moves_of(old)
    report = ["blackjack: 0 moves of 0 games", f"maze: {count - 1} moves of 1 game"]

    assert prune("--older-than", "1h", "--dry-run") == report
    assert (moves_of(old), len(ann.get(f"{old}/history")["moves"])) == (count, 13)
    assert prune("--older-than", "1h") == report
    assert prune("--older-than", "1h")[1] == "maze: 0 moves of 0 games"

    assert (moves_of(old), all_but_the_log()) == (1, tables)
    assert {game: moves_of(game) for game in others} == others
    server.restart()
    assert ann.get(old) == shown | {"pruned": True}
    assert "pruned" not in ann.get(recent)
    for route in ("history", "review"):
        gone = ann.call("GET", f"{old}/{route}")
        assert (gone.status_code, gone.json()["code"]) == (410, "game_pruned")


def test_a_pruned_game_takes_chat_a_rematch_and_a_deleted_account(clock, server, people):
    ann, bob = people
    game = finished_maze(people)
    ann.connect(game).ask({"type": "chat", "message": "Good game"})
    profile = server.http.get("/api/users/ann/profile", headers=bearer(ann.token))
    clock.advance(3601)
    server.run(pruning.prune(HOUR))
    again = server.http.get("/api/users/ann/profile", headers=bearer(ann.token))
    assert (again.status_code, again.json()) == (200, profile.json())
    assert bob.connect(game).ask({"type": "chat", "message": "Again?"})
    rematch = ann.post(f"{game}/rematch")["code"]
    assert bob.post(f"{game}/rematch")["code"] == rematch
    User.objects.get(username="bob").delete()
    clock.advance(3601)
    server.run(pruning.prune(HOUR))
    server.restart()
    assert (moves_of(game), "bob" in ann.get(game)["displayNames"]) == (1, False)


def test_a_pass_that_is_cut_short_shows_no_part_of_a_history(clock, server, people, monkeypatch):
    game, remove = finished_maze(people), pruning._remove_batch

    def fail_after_one_batch(room, until):
        if until > 4:
            raise db.Unavailable
        return remove(room, until)

    count = moves_of(game)
    clock.advance(3601)
    with monkeypatch.context() as patch:
        patch.setattr(pruning, "MOVES_A_BATCH", 4)
        patch.setattr(pruning, "_remove_batch", fail_after_one_batch)
        with pytest.raises(CommandError, match="Run this again"):
            prune("--older-than", "1h")
    assert moves_of(game) == count - 4
    assert people[0].call("GET", f"{game}/history").status_code == 410
    assert prune("--older-than", "1h")[1] == f"maze: {count - 5} moves of 1 game"


def test_passes_side_by_side_count_each_game_once(clock, server, people):
    moves = sum(moves_of(finished_maze(people)) - 1 for _ in range(2))
    clock.advance(3601)

    async def both():
        return await asyncio.gather(pruning.prune(HOUR), pruning.prune(HOUR))

    first, second = [each["maze"] for each in server.run(both())]
    assert (first.games + second.games, first.moves + second.moves) == (2, moves)


def test_an_expired_table_keeps_its_results_and_its_admin_page(clock, server, admin_client):
    [player] = seat_players(server, 1)
    state = deal(player)
    while state["round_active"]:
        state = player.state("stand")
    clock.advance(3601)
    assert prune("--older-than", "1h")[0] == "blackjack: 0 moves of 0 games"
    clock.advance(DAY)
    player.until(type="game_expired")
    clock.advance(30 * DAY + 1)
    table, count = Table.objects.get(), Move.objects.count()
    assert prune("--older-than", "31d")[0] == "blackjack: 0 moves of 0 games"
    assert prune("--older-than", "30d")[0] == f"blackjack: {count - 1} moves of 1 game"
    assert table.results.count() == 1
    admin_client.force_login(User.objects.get(is_superuser=True))
    page = admin_client.get(f"/admin/blackjack/table/{table.pk}/change/").text
    assert f"The moves up to number {count - 1} have been pruned." in page


@pytest.mark.parametrize("game", ["released/study.toml", "../staged/library/trust.toml"])
def test_studies_are_never_pruned(transactional_db, clock, game):
    study, _ = admission.store(files.read(Path(__file__).parents[1] / game))
    Rehearsal(study, Random(1)).run(lambda completed: None)
    count = Move.objects.count()
    clock.advance(1000 * DAY)
    prune("--older-than", "1h")
    assert Move.objects.count() == count > 0


def test_a_server_prunes_by_itself_only_if_it_is_told_to(
    clock, server, people, settings, monkeypatch, caplog
):
    monkeypatch.setattr(pruning, "PERIOD", 0.05)
    first = finished_maze(people)
    clock.advance(3601)
    second = finished_maze(people)
    server.restart()
    assert people[0].get(f"{first}/history")["moves"]
    server.stop()
    settings.PRUNE_AFTER = HOUR
    server.start()
    eventually(lambda: moves_of(first) == 1)
    eventually(lambda: "Pruned maze: games 1" in caplog.text)
    assert moves_of(second) > 1
    clock.advance(3601)
    eventually(lambda: moves_of(second) == 1)


@pytest.mark.parametrize("age", ["30", "0d", "1.5d", "30m", "a month", "9" * 20 + "d", ""])
def test_an_age_that_is_unclear_is_refused(age):
    with pytest.raises(CommandError, match="days or hours, as in 30d or 12h"):
        prune(f"--older-than={age}")
