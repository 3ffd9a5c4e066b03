"""A room in memory, and the one path that every move takes.

Memory is only a cache. A move made from a stale state loses to the log's constraint and is tried
again, and a refusal or a read is checked against the log first.
"""

import asyncio
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Generic

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError

from rooms import clock, db, log
from rooms.game import Game, Step
from rooms.models import RoomDeleted
from rooms.presence import PresenceState, read_presence
from rooms.retries import Request
from rooms.rules import Command, Refusal, S, V
from rooms.runtime import codec, tasks
from rooms.runtime.heartbeat import Heartbeat
from rooms.runtime.notices import NewMove, Notice

if TYPE_CHECKING:
    from rooms.viewer import Viewer

ABSENCE = 60.0
"""Seconds for which a player must be disconnected before the others may move on without them."""


class Overtaken(Refusal):
    def __init__(self) -> None:
        super().__init__("overtaken", "The game has moved on", 409)


class Room(Generic[S, V]):
    def __init__(
        self,
        head: Step[S, V],
        presence: PresenceState,
        heartbeat: Heartbeat,
        changed: Callable[["Room[S, V]", NewMove | None], None],
    ) -> None:
        self.id = head.room_id
        self.game: Game[S, V] = head.game
        self.head = head
        """The last step known here. It may be stale: `read` gives one that is not."""
        self.presence = presence
        self.heartbeat = heartbeat
        self.is_deleted = False
        """As of the last `read`. From then on, reads and moves raise `RoomDeleted`."""
        self.viewers: dict[Viewer[S, V], None] = {}
        self.unshown_steps: list[Step[S, V]] = []
        """Committed steps that some viewer here may not have been shown."""
        self._changed = changed
        self._lock = asyncio.Lock()

    async def read(self) -> Step[S, V]:
        async with self._lock:
            await self._catch_up()
            return self.head

    async def publish(self) -> None:
        """Tells every viewer now of moves made with `log.play`, which the next check would find."""
        await self.read()
        self._changed(self, None)

    async def play(
        self,
        command: Command,
        request: Request | None = None,
        *,
        version: int | None = None,
        arrive: Callable[[], PresenceState] | None = None,
    ) -> Step[S, V]:
        """Makes a move and returns it once it is on disk, or raises `Refusal`.

        A repeated request returns its first step, and an ignored command the present one. With
        `version`, the move is made only from that version. `arrive` joins the move's transaction.
        """
        async with self._lock:
            while True:
                before = self.head
                try:
                    if version is not None and version != before.version:
                        raise Overtaken
                    after = before.then(command, request)
                    if after is not before:
                        await self._commit(before, after, arrive)
                        return after
                    failure = None
                except (Refusal, IntegrityError, ObjectDoesNotExist) as error:
                    if isinstance(error, db.Unavailable):
                        raise
                    failure = error

                missed = await self._catch_up()
                conflict = isinstance(failure, IntegrityError)
                if conflict and missed and missed[0].move_id == after.move_id:
                    self._changed(self, None)
                    return after  # It was stored, and only the database's answer was lost.
                if request and (first := await db.read(log.find_request, self.game, request)):
                    return first
                if not missed:
                    if failure:
                        raise failure
                    return before

    def deadline(self, step: Step[S, V]) -> float | None:
        """The time that players count down to at this step, if there is one."""
        wait = next((wait for wait in step.waits if wait.is_deadline), None)
        if wait and step.repeated and step.at < self.heartbeat.up_since:
            return wait.since + wait.seconds  # As in the first reply, before the downtime.
        return self.heartbeat.due(wait) if wait else None

    def absent_since(self, player: str) -> float | None:
        """When the player's absence began, as of the last `read`, or None if they are connected.

        Downtime is no absence, so this is never before the service last came back.
        """
        if player in self.presence.present:
            return None
        up_since = self.heartbeat.up_since if self.heartbeat.is_beating else clock.now()
        return max(self.presence.left_at.get(player, 0), up_since)

    def require_absent(self, player: str, since: float = 0) -> None:
        """Refuses unless the player has been disconnected for a minute, as of the last `read`.

        No time before `since` counts: a player who has no socket may be playing over REST.
        """
        left_at = self.absent_since(player)
        if left_at is None or clock.now() < max(left_at, since) + ABSENCE:
            raise Refusal("not_absent", "That player has not been disconnected for a minute", 409)

    def is_behind(self, seq: int, stamp: int) -> bool:
        return seq > self.head.seq or stamp > self.presence.stamp

    def receive(self, notice: Notice) -> None:
        """Shows another worker's moves: at once if they come next, and otherwise from the log."""
        if not self._lock.locked():
            self._take_moves(notice)
        if self.is_behind(notice.seq, notice.stamp):
            tasks.spawn(self._catch_up_with(notice))
        else:
            self.notify_viewers()

    async def refresh(self) -> None:
        """Reads the log, and shows viewers what was new."""
        await self.read()
        self.notify_viewers()

    def notify_viewers(self) -> None:
        """Shows the viewers on this worker whatever they have not seen."""
        for viewer in list(self.viewers):
            viewer.catch_up()
        self.unshown_steps.clear()

    def add_viewer(self, viewer: "Viewer[S, V]") -> None:
        self.viewers[viewer] = None
        self._changed(self, None)

    def remove_viewer(self, viewer: "Viewer[S, V]") -> None:
        self.viewers.pop(viewer, None)
        self._changed(self, None)

    def presence_changed(self, presence: PresenceState) -> None:
        """Announces a change of presence that this worker has written."""
        self._update_presence(presence)
        self._changed(self, None)

    async def _commit(
        self, before: Step[S, V], after: Step[S, V], arrive: Callable[[], PresenceState] | None
    ) -> None:
        row, side_writes = codec.to_row(after), log.side_writes(before, after)

        def with_arrival() -> PresenceState | None:
            if side_writes:
                side_writes()
            return arrive() if arrive else None

        work = with_arrival if arrive else side_writes
        try:
            presence = await db.append(row, work)
        except db.Unavailable:
            # The commit may have happened all the same. If so this conflicts, and `play` sees why.
            presence = await db.append(row, work)
        self._advance([after])
        if arrive:
            self._update_presence(presence)
        self._changed(self, NewMove(before.move_id, row, after.frames))

    def _take_moves(self, notice: Notice) -> None:
        if notice.stamp <= self.presence.stamp:  # A move's frames say who is present.
            for follows, row, frames in notice.moves:
                if follows == self.head.move_id and row.format == self.game.format:
                    step = codec.from_row(self.game, row, row.roster, self.head)
                    step.frames = frames
                    self._advance([step])

    async def _catch_up_with(self, notice: Notice) -> None:
        async with self._lock:
            self._take_moves(notice)
            if self.is_behind(notice.seq, notice.stamp):
                await self._catch_up()
        self.notify_viewers()

    async def _catch_up(self) -> Sequence[Step[S, V]]:
        try:
            missed, presence = await db.read(self._read_changes, self.head, self.presence)
        except RoomDeleted:
            self.is_deleted = True
            self._changed(self, None)
            raise
        self._update_presence(presence)
        if missed:
            self._advance(missed)
        return missed

    def _read_changes(
        self, head: Step[S, V], presence: PresenceState
    ) -> tuple[list[Step[S, V]], PresenceState]:
        missed, stamp = log.since(head)
        if stamp > presence.stamp:
            # The moves again, so that nobody is present whose move to sit down is yet to be read.
            presence = read_presence(self.id)
            missed, _ = log.since(head)
        return missed, presence

    def _advance(self, steps: Sequence[Step[S, V]]) -> None:
        if not self.viewers:
            self.unshown_steps.clear()
        self.unshown_steps += steps
        self.head = steps[-1]

    def _update_presence(self, presence: PresenceState) -> None:
        if presence.stamp > self.presence.stamp:
            self.presence = presence


def latest_counters(room_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """Each room's last `seq` and its presence stamp: the cheap way to ask "anything new?"."""
    rows = db.execute(
        "SELECT id, (SELECT MAX(seq) FROM rooms_move WHERE room_id = rooms_room.id), roll_stamp"
        f" FROM rooms_room WHERE id IN ({','.join(['%s'] * len(room_ids))})",
        list(room_ids),
    )
    return {room_id: (seq, stamp) for room_id, seq, stamp in rows}
