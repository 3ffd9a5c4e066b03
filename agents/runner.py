"""Has a server play the programs that studies have seated. One worker plays each.

A worker's claims last as long as its heartbeat, so those of one that dies pass to another.
"""

import asyncio
import logging

from agents import players
from rooms import db
from rooms.hub import hub
from rooms.models import Worker
from rooms.runtime import tasks
from studies.models import ProgramSeat

logger = logging.getLogger(__name__)

PERIOD = 0.25
RETRY_SECONDS = 10.0


class Runner:
    def __init__(self) -> None:
        self._playing: dict[int, asyncio.Task[None]] = {}

    async def check(self) -> None:
        """Claims the seats that nobody holds, plays its own, and drops any that it has lost."""
        worker = hub.heartbeat.worker
        own, any_free = await db.read(_claims, worker)
        if any_free and hub.heartbeat.is_beating:
            own = await db.write(_claim, worker)
        for seat_id, task in list(self._playing.items()):
            if task.done() or seat_id not in own:
                self._playing.pop(seat_id).cancel()
        for seat_id in own - self._playing.keys():
            self._playing[seat_id] = tasks.spawn(_play(seat_id))


async def _play(seat_id: int) -> None:
    try:
        await players.play(seat_id, stops_if_cannot_call=False)
    except db.Unavailable:
        return  # The next check starts it again.
    except Exception:
        logger.exception("The program of participant %s failed, and will be tried again", seat_id)
        await asyncio.sleep(RETRY_SECONDS)


def _claims(worker: str) -> tuple[set[int], bool]:
    """This worker's seats, and whether any is free."""
    held = db.execute_prepared(
        "SELECT participant_id, worker FROM studies_programseat WHERE is_playing"
    )
    others = {holder for _, holder in held} - {worker}
    any_free = bool(others) and Worker.objects.filter(pk__in=others).count() < len(others)
    return {pk for pk, holder in held if holder == worker}, any_free


def _claim(worker: str) -> set[int]:
    """Of two workers that try at once, the second finds the first one's name in each row."""
    playing = ProgramSeat.objects.filter(is_playing=True)
    playing.exclude(worker__in=Worker.objects.values("pk")).update(worker=worker)
    return _claims(worker)[0]
