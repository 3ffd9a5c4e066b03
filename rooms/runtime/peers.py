"""Which other workers have viewers of this worker's rooms, and the notices that they are owed.

A worker that starts or stops watching a room says so to the room's group, and the watchers answer.
After that they write to each other directly, many rooms to a message. A room whose viewers are all
on one worker sends nothing.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from channels.layers import BaseChannelLayer

from rooms.runtime import tasks
from rooms.runtime.notices import NewMove, Notice, seal
from rooms.runtime.room import Room

AnyRoom = Room[Any, Any]

BUSY_PAUSE = 0.04
"""Seconds between the messages of a worker with several rooms in play, since a message costs more
than a move in it. All workers send at the same multiples of it, so that a reader is woken once."""


class _Queue:
    """Rooms that have changed, each with its new moves."""

    def __init__(self) -> None:
        self._rooms: dict[AnyRoom, list[NewMove]] = {}
        self._is_filled = asyncio.Event()

    def put(self, room: AnyRoom, move: NewMove | None = None) -> None:
        self._rooms.setdefault(room, []).extend([move] if move else [])
        self._is_filled.set()

    async def take_all(self) -> Collection[tuple[AnyRoom, list[NewMove]]]:
        await self._is_filled.wait()
        self._is_filled.clear()
        rooms, self._rooms = self._rooms, {}
        return rooms.items()


class Peers:
    """It lasts as long as `channel`: after a failure of the layer, a new one starts afresh.

    Groups and watchers are written to by separate tasks, so a crowd's arrival delays no move.
    """

    def __init__(self, layer: BaseChannelLayer, channel: str) -> None:
        self._layer = layer
        self._channel = channel
        self._watchers: dict[int, set[str]] = {}
        """For each room whose group this worker has joined, the others' channels."""
        self._for_groups, self._for_watchers = _Queue(), _Queue()

    def tell(self, room: AnyRoom, move: NewMove | None = None) -> None:
        """Queues a notice of the room, if anybody may want one. This never blocks."""
        if not (room.viewers and room.id in self._watchers):
            self._for_groups.put(room, move)
        elif self._watchers[room.id]:
            self._for_watchers.put(room, move)

    def introduce(self, room: AnyRoom) -> None:
        """Tells the room's whole group again that this worker watches it."""
        self._for_groups.put(room)

    def heard(self, room: AnyRoom, notice: Notice) -> None:
        watchers = self._watchers.get(room.id)
        if watchers is None or notice.reply_to == self._channel:
            return
        if not notice.is_watching:
            watchers.discard(notice.reply_to)
        elif notice.wants_answer or notice.reply_to not in watchers:
            watchers.add(notice.reply_to)
            self.tell(room)

    async def write_to_groups(self) -> None:
        while True:
            for room, moves in await self._for_groups.take_all():
                await self._join_or_leave(room)
                await self._send_to_group(self._notice(room, moves, wants_answer=True))

    async def write_to_watchers(self) -> None:
        while True:
            notices = [self._notice(*each) for each in await self._for_watchers.take_all()]
            await self._send_to_watchers(notices)
            if len(notices) > 1:
                await asyncio.sleep(BUSY_PAUSE - time.time() % BUSY_PAUSE)

    async def _join_or_leave(self, room: AnyRoom) -> None:
        if room.viewers and room.id not in self._watchers:
            await self._layer.group_add(_group(room.id), self._channel)
            self._watchers[room.id] = set()
            tasks.spawn(room.refresh())  # For what was sent before the group was joined.
        elif not room.viewers and room.id in self._watchers:
            del self._watchers[room.id]
            await self._layer.group_discard(_group(room.id), self._channel)

    def _notice(self, room: AnyRoom, moves: list[NewMove], wants_answer: bool = False) -> Notice:
        counters, is_watching = (room.head.seq, room.presence.stamp), room.id in self._watchers
        return Notice(room.id, *counters, moves, self._channel, is_watching, wants_answer)

    async def _send_to_watchers(self, notices: Collection[Notice]) -> None:
        """Sends one message for each worker or one for each room, whichever makes fewer."""
        by_channel = defaultdict(list)
        for notice in notices:
            for channel in self._watchers.get(notice.room_id, ()):
                by_channel[channel].append(notice)
        if len(notices) < len(by_channel):
            for notice in notices:
                await self._send_to_group(notice)
        else:
            for channel, theirs in by_channel.items():
                await self._layer.send(channel, seal(theirs))

    async def _send_to_group(self, notice: Notice) -> None:
        await self._layer.group_send(_group(notice.room_id), seal([notice]))


def _group(room_id: int) -> str:
    return f"room.{room_id}"
