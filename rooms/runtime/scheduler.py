"""Makes the moves that happen by themselves: deadlines, bots' turns and expiry.

Alarms are in the database and every worker watches them all. One claims an alarm and does the work:
if it can, one that has a viewer of the room. Should two make the same move, the log keeps one. A
wait that fails, or whose bot is still thinking, holds up none of the room's others.
"""

import logging
from collections.abc import Awaitable, Callable, Collection, Container
from typing import Any

from rooms import clock, db, log
from rooms.apps import game_named
from rooms.game import Game, Step
from rooms.models import Room as StoredRoom
from rooms.models import RoomDeleted
from rooms.rules import Bot, Command, Wait
from rooms.runtime import bots, tasks
from rooms.runtime.heartbeat import Heartbeat
from rooms.runtime.room import Overtaken, Room

logger = logging.getLogger(__name__)

PERIOD = 0.1
ALARMS_PER_CHECK = 500
CLAIM = 2.0
"""Seconds after which a claimed alarm is due again, in case its worker has died."""
RETRY_DELAY = 10.0
"""Seconds before a wait that failed is tried again."""
_INTERRUPTIONS = (Overtaken, RoomDeleted, db.Unavailable)
"""These are not errors in the game. The alarm has been set again, is gone, or is claimed."""


class Scheduler:
    def __init__(
        self,
        heartbeat: Heartbeat,
        load: Callable[[Game[Any, Any], int], Awaitable[Room[Any, Any]]],
        watched: Container[int],
    ) -> None:
        self._heartbeat = heartbeat
        self._load = load
        self._watched = watched
        self._was_due: Container[int] = ()
        """At the last check. A worker with no viewer of a room lets one check go by."""
        self._running: set[int] = set()
        self._thinking: set[tuple[int, str]] = set()
        """The room and player of each slow bot that is at work."""
        self._uninstalled: set[str] = set()
        """Games whose alarms are left as they are, for a server that has the game."""

    async def check(self) -> None:
        due = await db.read(
            db.execute_prepared,
            "SELECT id, game FROM rooms_room WHERE alarm <= %s"
            f"{' AND game <> %s' * len(self._uninstalled)} ORDER BY alarm LIMIT %s",
            [clock.now(), *self._uninstalled, ALARMS_PER_CHECK],
        )
        games = {
            room_id: game
            for room_id, name in due
            if (game := self._installed(name)) and room_id not in self._running
        }
        wanted = [each for each in games if each in self._watched or each in self._was_due]
        self._was_due = games
        if wanted and self._heartbeat.is_beating:
            for room_id in await db.write(_claim, wanted):
                self._running.add(room_id)
                tasks.spawn(self._handle_alarm(room_id, games[room_id]))

    async def _handle_alarm(self, room_id: int, game: Game[Any, Any]) -> None:
        try:
            await self._run_due_waits(await self._load(game, room_id))
        except _INTERRUPTIONS:
            pass
        except Exception:
            logger.exception("The alarm of room %s failed", room_id)
            await db.write(
                StoredRoom.objects.filter(pk=room_id).update, alarm=clock.now() + RETRY_DELAY
            )
        finally:
            self._running.discard(room_id)

    def _installed(self, name: str) -> Game[Any, Any] | None:
        try:
            return game_named(name)
        except LookupError:
            if name not in self._uninstalled:
                logger.warning("The game %s is not installed, so its rooms are paused", name)
                self._uninstalled.add(name)
            return None

    async def _run_due_waits(self, room: Room[Any, Any]) -> None:
        """Tries each wait that has run out, earliest first, until one makes a move."""
        step = await room.read()
        if not self._heartbeat.is_beating:
            return None
        now = clock.now()
        if step.due is None or step.due > now:
            return await db.write(log.set_alarm, step, step.due)
        timetable = [(self._due(room, wait, now), wait.then) for wait in step.waits]
        timetable.sort(key=lambda entry: entry[0])
        overdue = [then for due, then in timetable if due <= now]
        later = [due for due, _ in timetable if due > now]
        if not overdue:
            return await db.write(log.set_alarm, step, later[0])

        slow_bots = []
        for then in overdue:
            if isinstance(then, Bot) and then.slow:
                slow_bots.append(then)
            elif await _try_move(room, step, then):
                return None
        await db.write(log.set_alarm, step, min([now + RETRY_DELAY, *later]))
        for bot in slow_bots:
            if (room.id, bot.player) not in self._thinking:
                self._thinking.add((room.id, bot.player))
                tasks.spawn(self._think(room, step, bot))
        return None

    async def _think(self, room: Room[Any, Any], step: Step[Any, Any], bot: Bot) -> None:
        try:
            try:
                await _try_move(room, step, bot)
            finally:
                self._thinking.discard((room.id, bot.player))
        except Overtaken:  # Its next turn may have been passed over while it thought of this one.
            await db.write(log.set_alarm, room.head, room.head.due)

    def _due(self, room: Room[Any, Any], wait: Wait, now: float) -> float:
        due = self._heartbeat.due(wait)
        if wait.absent is None:
            return due
        left_at = (
            now
            if wait.absent in room.presence.present
            else room.presence.left_at.get(wait.absent, 0)
        )
        return max(due, left_at + wait.seconds)


async def _try_move(room: Room[Any, Any], step: Step[Any, Any], then: Command | Bot) -> bool:
    """Makes a wait's move and returns True, or logs why the game could not."""
    try:
        if isinstance(then, Bot):
            then = await bots.think(then, step.view(then.player))
        if (await room.play(then, version=step.version)).version == step.version:
            raise RuntimeError(f"{then.kind} did not end its wait")
    except _INTERRUPTIONS:
        raise
    except Exception:
        logger.exception("A wait in room %s failed", room.id)
        return False
    return True


def _claim(room_ids: Collection[int]) -> list[int]:
    """Puts off those of these alarms that are still due. Each is returned to one worker only."""
    due = StoredRoom.objects.filter(pk__in=room_ids, alarm__lte=clock.now()).order_by("alarm")
    claimed = list(
        due.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)
    )
    StoredRoom.objects.filter(pk__in=claimed).update(alarm=clock.now() + CLAIM)
    return claimed
