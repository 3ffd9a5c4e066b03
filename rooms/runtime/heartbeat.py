"""This worker's heartbeat, used to detect dead workers and downtime."""

import secrets
import time

from django.conf import settings

from rooms import clock, db, presence
from rooms.models import Presence, Tally, Worker
from rooms.rules import Wait
from rooms.runtime import meters

PERIOD = 1.0
DEAD_AFTER = max(5, settings.DATABASE_SECONDS)
"""Seconds without a beat after which a worker is dead, or the service was down. A beat is a write,
so it is given as long as the database is."""
GRACE = 60.0
"""The most extra seconds that a wait gets after downtime."""
DAY = 86_400


class Heartbeat:
    def __init__(self) -> None:
        self.worker = secrets.token_hex(8)
        self.up_since = clock.now()
        """When the service as a whole last came back."""
        self._run_began = self._last_beat = 0.0

    @property
    def is_beating(self) -> bool:
        """False from a break in service until the next beat has accounted for it."""
        return time.time() - self._last_beat < DEAD_AFTER

    def due(self, wait: Wait) -> float:
        """When a wait runs out, once players have had time to come back from any downtime."""
        return max(wait.since + wait.seconds, self.up_since + min(wait.seconds, GRACE))

    def is_first(self) -> bool:
        """True on one worker, for background work that the others need not repeat. It blocks."""
        return not Worker.objects.filter(pk__lt=self.worker).exists()

    async def beat(self) -> None:
        now = time.time()
        run_began = self._run_began if self.is_beating else now
        up_since = self.up_since if self.is_beating else clock.now()
        # It skips the write queue, or a busy worker would be taken for dead.
        self.up_since = await db.write_at_once(lambda: self._record(now, run_began, up_since))
        self._run_began, self._last_beat = run_began, now

    async def stop(self) -> None:
        await db.write_at_once(lambda: _remove_worker(self.worker))

    def _record(self, now: float, run_began: float, up_since: float) -> float:
        others = db.execute_prepared(
            "SELECT id, up_since, seen FROM rooms_worker WHERE id <> %s", [self.worker]
        )
        # Until then, the others may be coming back from the same outage.
        has_settled = now - run_began > DEAD_AFTER
        for worker, their_up_since, seen in others:
            # Without a shared layer, no second worker can be running.
            if not settings.REDIS_URL or (has_settled and seen < now - DEAD_AFTER):
                _remove_worker(worker)
            elif seen >= run_began:  # It served when this one began, so there was no downtime.
                up_since = min(up_since, their_up_since)
        Worker(pk=self.worker, up_since=up_since, seen=now, readings=meters.read()).save()
        return up_since


def sweep() -> None:
    """Deletes stale presence rows and expired rate-limit counts."""
    # A worker that was taken for dead may have seated somebody, and then died for good.
    unowned = Presence.objects.filter(worker__gt="").exclude(worker__in=Worker.objects.values("pk"))
    for worker in unowned.values_list("worker", flat=True).distinct():
        _remove_worker(worker)
    Presence.objects.filter(worker="", left_at__lt=clock.now() - DAY).delete()
    Tally.objects.filter(expires__lt=clock.now()).delete()


def _remove_worker(worker: str) -> None:
    presence.depart_all(worker, clock.now())
    Worker.objects.filter(pk=worker).delete()
