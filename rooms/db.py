"""Database access from the event loop: a few readers, and one writer that groups commits.

These threads keep their connections. Django's own `sync_to_async` would share one thread among
all sockets, or open a connection for each request.
"""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

import msgspec
from django.conf import settings
from django.db import (
    InterfaceError,
    InternalError,
    OperationalError,
    connection,
    connections,
    transaction,
)

from rooms import wire
from rooms.rules import Refusal
from rooms.runtime import meters

P = ParamSpec("P")
T = TypeVar("T")
logger = logging.getLogger(__name__)

SNAPSHOT = "snapshot"
"""The alias on which a transaction sees one moment, and blocks no writer."""
READERS = 3
MAX_BATCH = 500
BUSY_BATCH = 3
"""After a commit of so many writes, the next ones gather for `settings.COMMIT_PAUSE`."""
BACKOFF = 1.0
"""Seconds for which everything is refused at once, after the database has failed slowly."""
OUTAGE = (OperationalError, InterfaceError, InternalError)
"""What an outage raises. So do some faulty statements: `is_outage` tells them apart."""
# PostgreSQL's codes for a fault of the server or the connection, or their first two characters.
_SERVER_FAULTS = ("08", "25006", "25P03", "28", "3D", "40", "53", "55P03", "57", "58", "F0", "XX")
_CONTENTION = {"40P01", "55P03"}  # PostgreSQL's deadlock_detected and lock_not_available.

sqlite3.register_adapter(msgspec.Raw, wire.encode)


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__("unavailable", "The database is unavailable. Try again shortly.", 503)


class Row(NamedTuple):
    """The columns of `rooms.models.Move`."""

    room_id: int
    seq: int
    version: int
    move_id: int
    at: float
    format: int
    kind: str
    command: str
    events: str
    state: str
    roster: str
    roster_seq: int
    request_key: str | None
    request_digest: str


@dataclass(slots=True)
class _Write:
    row: Row | None
    work: Callable[[], object] | None
    done: asyncio.Future[Any]
    result: object = None
    error: Exception | None = None


_readers = ThreadPoolExecutor(READERS, "reader")
_writer = ThreadPoolExecutor(1, "writer")
_priority_writer = ThreadPoolExecutor(1, "priority-writer")
_queues: dict[asyncio.AbstractEventLoop, list[_Write]] = {}
_last_report = _refusing_until = 0.0


async def read(query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a function that only reads. Raises `Unavailable` if the database is.

    For a socket, build the queryset inside it. A `filter` on the event loop makes Django give that
    socket a connection object of its own, which it never uses and always keeps.
    """

    def attempt(is_last: bool = False) -> T:
        if (began := time.monotonic()) < _refusing_until:
            raise Unavailable
        try:
            return query(*args, **kwargs)
        except Exception as error:
            if not is_outage(error):
                raise
            _drop_connection(began)
            if is_last:
                raise report_outage(error) from None
        return attempt(is_last=True)  # A kept connection may date from before a restart.

    return await asyncio.get_running_loop().run_in_executor(_readers, attempt)


async def write(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a function in a transaction, and returns once that is on disk.

    The transaction is shared with other writes, and is rolled back and tried again if one of them
    raises. So `work` must be quick, and change nothing but the database.
    """
    result: T = await append(None, lambda: work(*args, **kwargs))
    return result


async def write_at_once(work: Callable[[], T]) -> T:
    """Like `write`, but behind no queue, unless the database takes only one writer at a time."""
    if connection.vendor == "sqlite":
        return await write(work)
    loop = asyncio.get_running_loop()
    alone = _Write(None, work, loop.create_future())
    await loop.run_in_executor(_priority_writer, _commit, [alone])
    if alone.error:
        raise alone.error
    return cast(T, alone.result)


def append(row: Row | None, work: Callable[[], object] | None) -> asyncio.Future[Any]:
    """Adds a row to the log, with `work` in its transaction. A conflict is an `IntegrityError`."""
    loop = asyncio.get_running_loop()
    if loop not in _queues:
        _queues[loop] = []
        loop.call_soon(_commit_next, loop)  # Others may come in this turn of the loop.
    done = loop.create_future()
    _queues[loop].append(_Write(row, work, done))
    return done


def insert(rows: Sequence[Row]) -> None:
    """Adds rows to the log, in one order on every worker, so that two batches cannot deadlock."""
    insert_into("rooms_move", [row._asdict() for row in sorted(rows, key=attrgetter("room_id"))])


def insert_into(table: str, rows: Sequence[Mapping[str, object]], on_conflict: str = "") -> None:
    """One plain statement for all the rows. `bulk_create` would cost more than the rest of a move.

    The value for a JSON column is one that `wire.raw` has encoded.
    """
    if not rows:
        return
    names = '"' + '","'.join(rows[0]) + '"'
    parameters: list[object]
    if connection.vendor == "postgresql":  # The same statement for any number of rows.
        source = f"SELECT {names} FROM json_populate_recordset(NULL::{table}, %s)"
        parameters = [wire.encode(rows)]
    else:
        source = "VALUES " + ",".join([f"({','.join(['%s'] * len(rows[0]))})"] * len(rows))
        parameters = [value for row in rows for value in row.values()]
    conflict = on_conflict and f" ON CONFLICT {on_conflict}"
    execute_prepared(f"INSERT INTO {table} ({names}) {source}{conflict}", parameters)


def execute(sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Plain SQL, for the few statements that run on every move or many times a second."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


def execute_prepared(sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """As `execute`, for SQL whose text seldom changes. PostgreSQL then parses it only once."""
    run = getattr(connection, "execute_prepared", execute)
    return run(sql, parameters)


def is_outage(error: Exception) -> bool:
    """Whether the database has failed, as opposed to rejecting one statement."""
    if not isinstance(error, OUTAGE):
        return False
    if sqlstate := _sqlstate(error):
        return sqlstate.startswith(_SERVER_FAULTS)
    return getattr(error.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR


def _sqlstate(error: Exception) -> str | None:
    return getattr(error.__cause__, "sqlstate", None)


def location() -> str:
    """Names the database, for commands to print: by default it depends on the current folder."""
    name = connection.settings_dict["NAME"]
    return f"{name} (PARLOUR_DATA)" if connection.vendor == "sqlite" else f"PostgreSQL's {name}"


def disconnect() -> None:
    """Waits for running work, then closes every kept connection."""
    all_busy = threading.Barrier(READERS)

    def close_reader() -> None:
        all_busy.wait()  # So that each thread gets one of these.
        connections.close_all()

    closing = [_readers.submit(close_reader) for _ in range(READERS)]
    closing += [thread.submit(connections.close_all) for thread in (_writer, _priority_writer)]
    for job in closing:
        job.result()


def _commit_next(loop: asyncio.AbstractEventLoop) -> None:
    """Commits whatever gathered during the last commit, until nothing has."""
    waiting = [each for each in _queues[loop] if not each.done.cancelled()]
    if batch := waiting[:MAX_BATCH]:
        _queues[loop] = waiting[MAX_BATCH:]
        _writer.submit(_commit_and_answer, loop, batch)
    else:
        del _queues[loop]


def _commit_and_answer(loop: asyncio.AbstractEventLoop, batch: list[_Write]) -> None:
    try:
        _commit(batch)
    except Exception as error:  # Unanswered, this batch would hold up every later one.
        for each in batch:
            each.error = error
    loop.call_soon_threadsafe(_answer, loop, batch)


def _answer(loop: asyncio.AbstractEventLoop, batch: list[_Write]) -> None:
    for each in batch:
        if each.done.cancelled():
            continue
        if each.error:
            each.done.set_exception(each.error)
        else:
            each.done.set_result(each.result)
    if len(batch) >= BUSY_BATCH and settings.COMMIT_PAUSE:
        loop.call_later(settings.COMMIT_PAUSE, _commit_next, loop)
    else:
        _commit_next(loop)


def _commit(batch: list[_Write]) -> None:
    failure: Exception = Unavailable()
    if (began := time.monotonic()) >= _refusing_until:
        try:
            return _store(batch)
        except Exception as error:
            if len(batch) > 1 and (not is_outage(error) or _sqlstate(error) in _CONTENTION):
                return _commit_in_halves(batch)
            failure = error
            if is_outage(error):
                _drop_connection(began)
                failure = report_outage(error)
    for each in batch:
        each.error = failure
    return None


def _commit_in_halves(batch: list[_Write]) -> None:
    """So that a conflict or a faulty statement fails only its own write, in few commits."""
    middle = len(batch) // 2
    _commit(batch[:middle])
    _commit(batch[middle:])


def _store(batch: list[_Write]) -> None:
    began, rows = time.monotonic(), [each.row for each in batch if each.row]
    if not any(each.work for each in batch):
        insert(rows)  # One statement is its own transaction.
    else:
        with transaction.atomic():
            if len(batch) > 1 and connection.vendor == "postgresql":
                # Two workers' batches may want the same rows in opposite orders.
                execute_prepared("SET LOCAL lock_timeout = '50ms'")
            if rows:
                insert(rows)
            for each in batch:
                each.result = each.work() if each.work else None
            # If some work hid an SQL error, Django would roll back and report nothing.
            connection.validate_no_broken_transaction()
    if rows:
        meters.MOVES.inc(len(rows))
        meters.COMMITS.observe(time.monotonic() - began)


def _drop_connection(began: float) -> None:
    """Drops this thread's connection. After a slow failure, queued work is refused at once."""
    global _refusing_until
    connections.close_all()
    if time.monotonic() - began > BACKOFF:
        _refusing_until = time.monotonic() + BACKOFF


def report_outage(error: Exception) -> Unavailable:
    """Logs an outage, now and then, and returns the refusal that goes with it."""
    global _last_report
    if time.time() - _last_report > 10:
        _last_report = time.time()
        # Later lines may quote a statement.
        logger.error("The database is unavailable: %s", str(error).partition("\n")[0])
    return Unavailable()
