"""Reads and writes the move log. Everything here blocks: sockets and views go through `db`."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from rooms import clock, db
from rooms.game import Game, Step, Work
from rooms.models import Move, MovesPruned, Room, RoomDeleted
from rooms.retries import Request
from rooms.rules import Command, Event, S, Said, V
from rooms.runtime import codec

RECENT_CHAT = 50
IMMINENT = 60
"""Seconds. A room with something due this soon has its alarm set again by every move."""


def head(game: Game[S, V], room_id: int) -> Step[S, V]:
    """The room's present state. Raises `Room.DoesNotExist`."""
    if game.has_journal and (last := deque(steps(game, room_id), maxlen=1)):
        return last[0]
    found = db.execute(
        "SELECT (SELECT roster FROM rooms_move WHERE room_id = move.room_id"
        f" AND seq = move.roster_seq), {','.join(db.Row._fields)}"
        " FROM rooms_move move WHERE room_id = %s ORDER BY seq DESC LIMIT 1",
        [room_id],
    )
    for roster, *row in found:
        return codec.from_row(game, db.Row._make(row), roster)
    raise Room.DoesNotExist(room_id)


def heads(game: Game[S, V], room_ids: QuerySet[Any, Any]) -> list[Step[S, V]]:
    """The present states of many rooms, in no order. Without a journal, it takes one query."""
    if game.has_journal:
        return [head(game, room.pk) for room in Room.objects.filter(pk__in=room_ids)]
    last = Move.objects.filter(room=OuterRef("pk")).order_by("-seq").values("pk")[:1]
    latest = Room.objects.filter(pk__in=room_ids).values(last=Subquery(last))
    holder = Move.objects.filter(room=OuterRef("room"), seq=OuterRef("roster_seq"))
    moves = Move.objects.filter(pk__in=latest).annotate(held=Subquery(holder.values("roster")))
    rows = moves.values_list("held", *db.Row._fields)
    return [codec.from_row(game, db.Row._make(row), roster) for roster, *row in rows]


def steps(
    game: Game[S, V], room_id: int, after: int = 0, until: int | None = None, using: str = "default"
) -> Iterator[Step[S, V]]:
    """The room's history, in order, from `seq` `after` + 1 up to and including `until`.

    Raises `MovesPruned` if any of it has been removed.
    """
    moves = Move.objects.using(using).filter(room=room_id).order_by("seq")
    moves = moves if game.has_journal else moves.filter(seq__gt=after)
    found = _steps(game, moves if until is None else moves.filter(seq__lte=until))
    if not game.has_journal and pruned_to(room_id, using) > after:  # Asked after they are read.
        raise MovesPruned
    return (step for step in found if step.seq > after)


def pruned_to(room_id: int, using: str = "default") -> int:
    """The `seq` after which the room's history is whole: 0, unless it has been pruned."""
    rooms = Room.objects.using(using).filter(pk=room_id)
    return rooms.values_list("pruned_to", flat=True).first() or 0


def since(head: Step[S, V]) -> tuple[list[Step[S, V]], int]:
    """The steps after this one, and the presence stamp."""
    found = db.execute(
        f"SELECT roll_stamp, {','.join(db.Row._fields)} FROM rooms_room LEFT JOIN rooms_move"
        " ON room_id = rooms_room.id AND seq > %s WHERE rooms_room.id = %s ORDER BY seq",
        [head.seq, head.room_id],
    )
    if not found:
        raise RoomDeleted
    rows = [columns for _, *columns in found if columns[0]]
    return list(_decoded(head.game, rows, head)), found[0][0]


def since_each(heads: Sequence[Step[S, V]]) -> dict[int, list[Step[S, V]]]:
    """The steps after each of these, by room, in one query. Rooms that have none are left out."""
    if not heads:
        return {}
    known = {head.room_id: head for head in heads}
    found = db.execute(
        f"SELECT {','.join(db.Row._fields)} FROM (VALUES {','.join(['(%s,%s)'] * len(heads))})"
        " known JOIN rooms_move ON room_id = column1 AND seq > column2 ORDER BY room_id, seq",
        [number for head in heads for number in (head.room_id, head.seq)],
    )
    return {
        room_id: list(_decoded(known[room_id].game, rows, known[room_id]))
        for room_id, rows in groupby(found, itemgetter(0))
    }


def recent_chat(game: Game[S, V], room_id: int, until: int | None = None) -> list[Said]:
    said = Move.objects.filter(room=room_id, kind="say").order_by("-seq")
    lines = (said if until is None else said.filter(seq__lte=until))[:RECENT_CHAT]
    events = [event for step in _steps(game, lines) for event in step.events]
    return [event for event in reversed(events) if isinstance(event, Said)]


def find_request(game: Game[S, V], request: Request) -> Step[S, V] | None:
    """The move that this request made before, if it did. Refuses an id used for another."""
    for step in _steps(game, Move.objects.filter(request_key=request.key, room__game=game.name)):
        request.check_repeats(step.request)
        if game.has_journal:  # Its row alone holds only a part of the state.
            step = next(steps(game, step.room_id, step.seq - 1, step.seq))
        step.repeated = True
        return step
    return None


@transaction.atomic(savepoint=False)
def begin(
    game: Game[S, V],
    state: S,
    events: Sequence[Event] = (),
    *,
    version: int = 1,
    request: Request | None = None,
) -> Step[S, V]:
    """Opens a room in this state. Its first step has `seq` 1 and no command."""
    room = Room.objects.create(game=game.name)
    step = Step(game, room.pk, 1, version, clock.now(), None, events, state, 1, request)
    _store(None, step)
    return step


@transaction.atomic(savepoint=False)
def play(game: Game[S, V], room_id: int, command: Command) -> Step[S, V]:
    """Makes a move from a command, the admin, or another app's transaction.

    Viewers see it within a second. Losing a race for the room raises `IntegrityError`.
    """
    return play_after(head(game, room_id), command)


@transaction.atomic(savepoint=False)
def play_after(before: Step[S, V], command: Command) -> Step[S, V]:
    """As `play`, for a caller that already has the room's present step."""
    after = before.then(command)
    if after is not before:
        _store(before, after)
    return after


def side_writes(before: Step[S, V] | None, after: Step[S, V]) -> Work | None:
    """What must be written with a move besides its row. For most moves, nothing."""
    record = after.game.record(before, after)
    if not _moves_alarm(before, after):
        return record

    def work() -> None:
        set_alarm(after, after.due)
        if record:
            record()

    return work


def set_alarm(step: Step[Any, Any], when: float | None) -> None:
    """Sets the room's alarm, unless a later move has."""
    db.execute_prepared(
        "UPDATE rooms_room SET alarm = %s, alarm_seq = %s WHERE id = %s AND alarm_seq <= %s",
        [when, step.seq, step.room_id, step.seq],
    )


def _moves_alarm(before: Step[S, V] | None, after: Step[S, V]) -> bool:
    """A far-off alarm, such as an expiry, is left to fire early, and is set again then."""
    was, due = before.due if before else None, after.due
    if was is None:
        return due is not None
    return was < after.at + IMMINENT or (due is not None and due < was)


def _store(before: Step[S, V] | None, after: Step[S, V]) -> None:
    db.insert([codec.to_row(after)])
    if work := side_writes(before, after):
        work()


def _steps(game: Game[S, V], moves: QuerySet[Move]) -> Iterator[Step[S, V]]:
    return _decoded(game, list(moves.values_list(*db.Row._fields)), using=moves.db)


def _decoded(
    game: Game[S, V],
    rows: Iterable[Iterable[Any]],
    before: Step[S, V] | None = None,
    using: str = "default",
) -> Iterator[Step[S, V]]:
    for columns in rows:
        row = db.Row._make(columns)
        roster = row.roster
        is_known = before and before.roster_seq == row.roster_seq and row.format == game.format
        if not roster and not is_known:
            holder = Move.objects.using(using).filter(room=row.room_id, seq=row.roster_seq)
            roster = holder.values_list("roster", flat=True).get()
        yield (before := codec.from_row(game, row, roster, before))
