"""The speed targets. Each is a ratio between servers measured in the same run."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path

from benchmarks import chart, servers, tables
from benchmarks.load import Entrant, Plan, play, seat
from benchmarks.servers import Server
from benchmarks.tables import SEATS, Blackjack

CHART = servers.ROOT / "docs" / "images" / "speed.svg"


def judge(what: str, value: float, *, at_least: float = 0, at_most: float = float("inf")) -> None:
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    verdict = "met" if at_least <= value <= at_most else "MISSED"
    print(f"{what}: {value:.2f} ({target}: {verdict})", flush=True)


@asynccontextmanager
async def parlour_and_sample() -> AsyncIterator[tuple[Server, Path]]:
    """Parlour, and a file with one of its notifications, of average size, for the others."""
    with servers.parlour() as parlour:
        [table], frames = await seat(parlour, Blackjack, 1), []
        table.listen()
        for _ in range(500):
            await table.move()
            frames.append(table.frame)
        table.close()
        average = sum(map(len, frames)) / len(frames)
        notifications = [frame for frame in frames if b'"data":' not in frame]
        sample = parlour.folder / "sample.json"
        size = sample.write_bytes(min(notifications, key=lambda frame: abs(len(frame) - average)))
        print(f"The frame to each seat is {size:,} bytes on average.")
        yield parlour, sample


async def peers(plan: Plan) -> None:
    """Blackjack on 50 tables, beside boardgame.io, Colyseus and a bare relay."""
    async with parlour_and_sample() as (parlour, sample):
        with (
            servers.node("boardgame.cjs", sample) as boardgame,
            servers.node("colyseus.cjs", sample) as colyseus,
            servers.relay(sample) as relay,
        ):
            entrants = [
                Entrant("Parlour, every move on disk", parlour, Blackjack),
                Entrant("boardgame.io, in memory", boardgame, tables.BoardgameIo),
                Entrant("Colyseus, in memory", colyseus, tables.Colyseus),
                Entrant("Bare ASGI relay", relay, tables.Relay),
            ]
            ours, theirs, _, floor = await plan.race(*entrants)
    CHART.write_text(chart.draw(entrants), encoding="utf-8")
    judge("Moves a CPU second, to boardgame.io's", theirs.cpu_us / ours.cpu_us, at_least=2.5)
    judge("p99, to boardgame.io's", ours.p99_ms / theirs.p99_ms, at_most=1)
    judge("CPU a move, to the relay's", ours.cpu_us / floor.cpu_us, at_most=5)


async def alone(plan: Plan) -> None:
    """One table, where no commit is shared."""
    async with parlour_and_sample() as (parlour, sample):
        with servers.node("boardgame.cjs", sample) as boardgame:
            ours, theirs = await plan.race(
                Entrant("Parlour, one table", parlour, Blackjack, 1),
                Entrant("boardgame.io, one table", boardgame, tables.BoardgameIo, 1),
            )
    judge("p50, to boardgame.io's", ours.p50_ms / theirs.p50_ms, at_most=2)


async def idle(plan: Plan) -> None:
    """With 10,000 more sockets, seated at 2,000 tables where nobody plays."""
    with servers.parlour() as quiet, servers.parlour() as crowded:
        idlers = await seat(crowded, Blackjack, 10)
        before = crowded.memory()
        idlers += await seat(crowded, Blackjack, 10_000 // SEATS)
        each = (crowded.memory() - before) / 10_000
        without, beside = await plan.race(
            Entrant("Parlour", quiet, Blackjack),
            Entrant("Parlour, 10,000 idle sockets", crowded, Blackjack),
        )
        for table in idlers:
            table.close()
    judge("CPU a move, to that with none idle", beside.cpu_us / without.cpu_us, at_most=1.2)
    judge("KB of memory a socket", each / 1000, at_most=25)


async def stored(plan: Plan) -> None:
    """What a move takes on disk, and what a million stored ones do to speed."""
    with servers.parlour() as new, servers.parlour() as old:
        seated = await seat(old, Blackjack, 50)
        with closing(sqlite3.connect(old.database, isolation_level=None, timeout=60)) as database:
            size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            [[before]] = database.execute(size)
            moves = len(await play(seated, plan.seconds))
            [[after]] = database.execute(size)
            for table in seated:
                table.close()
            await asyncio.to_thread(_copy_games, old.database, 1_000_000)
        empty, full = await plan.race(
            Entrant("Parlour", new, Blackjack),
            Entrant("Parlour, a million moves stored", old, Blackjack),
        )
    judge("CPU a move, to that with none stored", full.cpu_us / empty.cpu_us, at_most=1.1)
    judge("KB on disk a move, with indexes and results", (after - before) / moves / 1000, at_most=1)


def _copy_games(path: Path, moves: int) -> None:
    """Repeats the games that were really played, in new rooms, until the log is this long."""
    with closing(sqlite3.connect(path, isolation_level=None, timeout=60)) as database:
        [[rooms]] = database.execute("SELECT MAX(id) FROM rooms_room")
        names = database.execute("SELECT name FROM pragma_table_info('rooms_move')")
        rest = ", ".join(name for [name] in names if name not in ("id", "room_id"))
        while database.execute("SELECT MAX(id) FROM rooms_move").fetchone()[0] < moves:
            [[last]] = database.execute("SELECT MAX(id) FROM rooms_room")
            database.executescript(
                f"INSERT INTO rooms_room (id, game, alarm_seq, roll_stamp, pruned_to)"
                f" SELECT id + {last}, game, 0, 0, 0 FROM rooms_room WHERE id <= {rooms};"
                f"INSERT INTO rooms_move (room_id, {rest})"
                f" SELECT room_id + {last}, {rest} FROM rooms_move WHERE room_id <= {rooms};"
            )
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def maze(plan: Plan) -> None:
    """A shift or a move over REST, with its push to two sockets."""
    with servers.parlour() as parlour, servers.stock_django() as stock:
        ours, theirs = await plan.race(
            Entrant("Parlour, a maze move", parlour, tables.Maze, 10),
            Entrant("Stock DRF, a JWT's user", stock, tables.StockView, 10),
        )
    judge("CPU a request, to the stock view's", ours.cpu_us / theirs.cpu_us, at_most=1)


async def programs(plan: Plan) -> None:
    """The same application under `parlour serve`, unmodified uvicorn, and daphne."""
    application = "config.asgi:application"
    options = "--ws websockets-sansio --ws-per-message-deflate false --log-level warning"
    with (
        servers.parlour() as ours,
        servers.parlour(f"-m uvicorn {application} {options}") as uvicorn,
        servers.parlour(f"-m daphne {application} --verbosity 0") as daphne,
    ):
        await plan.race(
            Entrant("parlour serve", ours, Blackjack),
            Entrant("Unmodified uvicorn", uvicorn, Blackjack),
            Entrant("Daphne", daphne, Blackjack),
        )


async def spectators(plan: Plan) -> None:
    """What each of 100 spectators adds to a move at one table."""
    async with parlour_and_sample() as (parlour, sample):
        with servers.relay(sample) as relay:
            unwatched, watched, few, many = await plan.race(
                Entrant("Parlour", parlour, Blackjack, 1),
                Entrant("Parlour, 100 watching", parlour, partial(Blackjack, spectators=100), 1),
                Entrant("Relay", relay, tables.Relay, 1),
                Entrant("Relay, 100 watching", relay, partial(tables.Relay, spectators=100), 1),
            )
    added = (watched.cpu_us - unwatched.cpu_us) / (many.cpu_us - few.cpu_us)
    judge("CPU a spectator, in relay sends", added, at_most=1.5)


async def soak(plan: Plan) -> None:
    """Ten minutes of tables that open, play for a moment, and are abandoned."""
    with servers.parlour() as parlour:
        opened, memory = 0, []
        for minute in range(1, 11):
            until = time.monotonic() + 60
            while time.monotonic() < until:
                # At a steady pace, so that as many rooms are idle at each reading.
                pace = asyncio.create_task(asyncio.sleep(2))
                batch = await seat(parlour, Blackjack, 10)
                await play(batch, 0.1)
                for table in batch:
                    table.close()
                opened += len(batch)
                await pace
            memory.append(parlour.memory() / 1e6)
            print(f"Minute {minute}: {opened:,} tables so far, {memory[-1]:.1f} MB", flush=True)
    judge("Memory in the last minute, to the third", memory[-1] / memory[2], at_most=1.05)


SCENARIOS: dict[str, Callable[[Plan], Awaitable[None]]] = {
    scenario.__name__: scenario
    for scenario in (peers, alone, idle, stored, maze, programs, spectators, soak)
}
